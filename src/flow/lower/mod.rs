//! From the tree to drafts, one function at a time, in the order in which Zend evaluates.

mod assignments;
mod branches;
mod calls;
mod declarations;
mod exceptions;
mod expressions;
mod globals;
mod jumps;
mod places;
mod scope;
mod statements;

use foldhash::HashMap;

use super::draft::{Draft, DraftOperand, Label};
use super::signatures::Signatures;
use super::ssa::Converter;
use super::store::{Constant, FunctionRow, Id, NONE, Script};
use super::{Declarations, MAX_DEPTH, MAX_OPERANDS};
use crate::ast::{Child, Kind, Node, Tree, typed};
use crate::check;
use crate::source::{Diagnostic, Message, Release, SyntaxError, message};

/// Each arrow function captures all that those within it name, so nesting them takes quadratic time and room.
const CAPTURE_STEPS: usize = 200_000;
const CAPTURE_STEPS_A_BYTE: usize = 16;

struct Lowerer<'a> {
    /// Until its jumps have been checked.
    unchecked: Option<Tree<'a>>,
    script: Script<'a>,
    source: &'a [u8],
    release: Release,
    signatures: Signatures<'a>,
    /// The declarations that `{main}` starts with and has not passed yet, the next one last.
    hoisted: Vec<Node<'a>>,
    /// For each name, the last function that had such a variable, and its index there.
    interned: HashMap<&'a [u8], (u32, u32)>,
    globals: globals::Globals<'a>,
    /// The first error. Lowering goes on after it, so that no step needs to check.
    error: Option<SyntaxError>,
    depth: u32,
    capture_steps_left: usize,

    draft: Draft<'a>,
    function: Current,
    jumps: jumps::Jumps<'a>,
    /// Where a `?->` in the present chain goes on null, and the temporary of the chain's result.
    short_circuit: Option<(Label, Id)>,

    // Stacks that nested constructs share, so that none allocates.
    waiting: Vec<DraftOperand>,
    changed: Vec<DraftOperand>,
    links: Vec<places::Link<'a>>,
    unvisited: Vec<Node<'a>>,
}

/// The function that is being lowered.
#[derive(Default)]
struct Current {
    index: u32,
    returns_reference: bool,
    has_return_type: bool,
    /// The variables before this one are the parameters.
    parameters_end: usize,
}

impl<'a> Script<'a> {
    /// Builds the graphs of a file.
    ///
    /// # Errors
    ///
    /// PHP's own `CompileError` for code whose flow has no meaning, such as a `break` or a `goto` with no
    /// target. The same class for a tree beyond [`MAX_DEPTH`] or [`MAX_OPERANDS`].
    pub fn new(tree: &Tree<'a>) -> Result<Self, SyntaxError> {
        Self::build(tree, None)
    }

    /// The same for a file of a program whose declarations are all known. A call then has its
    /// [`callee`](super::Call::callee), and gives new versions only to what that takes by reference.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn linked(tree: &Tree<'a>, declarations: &'a Declarations) -> Result<Self, SyntaxError> {
        Self::build(tree, Some(declarations))
    }

    fn build(tree: &Tree<'a>, declarations: Option<&'a Declarations>) -> Result<Self, SyntaxError> {
        let mut lowerer = Lowerer::new(tree, declarations);
        let mut converter = Converter::default();
        // `{main}` is lowered first, which finds the others, and converted last, since they show which of
        // its variables are globals.
        lowerer.lower_function(0)?;
        let mut main = std::mem::take(&mut lowerer.draft);
        let mut next = 1;
        while next < lowerer.script.functions.len() as u32 {
            lowerer.lower_function(next)?;
            scope::expand(&mut lowerer.draft, lowerer.script.operands.len());
            converter.convert(&mut lowerer.draft, next, &mut lowerer.script);
            next += 1;
        }
        lowerer.globals.mark_in(&mut main);
        scope::expand(&mut main, lowerer.script.operands.len());
        converter.convert(&mut main, 0, &mut lowerer.script);
        lowerer.script.sort_by_source();
        Ok(lowerer.script)
    }

    fn sort_by_source(&mut self) {
        self.declarations.sort_by_key(|declaration| declaration.node.span().start);
        let mut order: Vec<u32> = (0..self.functions.len() as u32).collect();
        order[1..].sort_by_key(|&index| self.functions[index as usize].node.span().start);
        let mut closures = 0;
        for (position, &index) in (0..).zip(&order) {
            let function = &mut self.functions[index as usize];
            closures += u32::from(matches!(function.node.kind(), Kind::Closure | Kind::ArrowFunc));
            (function.position, function.closure_number) = (position, closures);
        }
        self.functions_in_source_order = order;
    }
}

impl<'a> Lowerer<'a> {
    fn new(tree: &Tree<'a>, declarations: Option<&'a Declarations>) -> Self {
        let mut script = Script::empty(tree, declarations);
        script.functions.push(FunctionRow::new(tree.root(), None, Child::NULL, NONE));
        Self {
            unchecked: Some(tree.clone()),
            script,
            source: tree.source(),
            release: tree.release(),
            signatures: Signatures::new(tree.release(), declarations),
            capture_steps_left: CAPTURE_STEPS + CAPTURE_STEPS_A_BYTE * tree.source().len(),
            hoisted: Vec::new(),
            interned: HashMap::default(),
            globals: globals::Globals::default(),
            error: None,
            depth: 0,
            draft: Draft::default(),
            function: Current::default(),
            jumps: jumps::Jumps::default(),
            short_circuit: None,
            waiting: Vec::new(),
            changed: Vec::new(),
            links: Vec::new(),
            unvisited: Vec::new(),
        }
    }

    fn lower_function(&mut self, index: u32) -> Result<(), SyntaxError> {
        let node = self.script.functions[index as usize].node;
        self.draft.start(node.span().len() as usize);
        self.jumps = jumps::Jumps::reusing(&mut self.jumps);
        self.function = Current { index, ..Current::default() };
        self.deeper(node, |this| this.function_body(node));
        self.has_room(0, node);
        self.draft.finish();
        self.globals.collect_from(&self.draft, &self.script.constants);
        self.error.take().map_or(Ok(()), Err)
    }

    /// Every step down the tree goes through here, which moves to a new stack before the old one is full.
    #[inline(always)]
    fn deeper<T: Default>(&mut self, node: Node<'a>, work: impl FnOnce(&mut Self) -> T) -> T {
        const LEVELS_BETWEEN_CHECKS: u32 = 16;
        self.depth += 1;
        let is_checked = self.depth % LEVELS_BETWEEN_CHECKS == 1 || self.draft.operands.len() > MAX_OPERANDS;
        let result = if is_checked { self.checked(node, work) } else { work(self) };
        self.depth -= 1;
        result
    }

    #[cold]
    #[inline(never)]
    fn checked<T: Default>(&mut self, node: Node<'a>, work: impl FnOnce(&mut Self) -> T) -> T {
        if self.depth > MAX_DEPTH {
            self.fail(node, message::limit_graph_depth(MAX_DEPTH));
        }
        if !self.has_room(0, node) {
            return T::default();
        }
        stacker::maybe_grow(256 << 10, 8 << 20, || work(self))
    }

    /// Whether to go on, with this many more operands.
    fn has_room(&mut self, more: usize, node: Node<'a>) -> bool {
        if self.script.operands.len() + self.draft.operands.len() + self.waiting.len() + more > MAX_OPERANDS {
            self.fail(node, message::limit_graph_size(MAX_OPERANDS));
        }
        self.error.is_none()
    }

    /// Few files have a jump that may be wrong, so only those pay for the check. Tells whether to go on.
    #[cold]
    fn check_jumps(&mut self) -> bool {
        if let Some(tree) = self.unchecked.take().filter(|_| self.error.is_none()) {
            self.error = check::flow_error(&tree);
        }
        self.error.is_none()
    }

    #[cold]
    fn fail(&mut self, node: Node<'a>, message: Message) {
        if self.error.is_none() {
            let found = Diagnostic::new(&message, self.release, node.line(), node.span());
            self.error = found.map(|found| found.into_error(self.source));
        }
    }

    #[inline]
    fn constant(&mut self, constant: Constant<'a>) -> Id {
        super::pages::reserve(&mut self.script.constants, 1);
        self.script.constants.push(constant);
        Id::Constant(self.script.constants.len() as u32 - 1)
    }

    #[inline]
    fn variable(&mut self, name: &'a [u8]) -> Id {
        let (function, variable) = self.interned.entry(name).or_insert((NONE, NONE));
        if *function != self.function.index {
            *function = self.function.index;
            *variable = self.draft.variable(Some(name), globals::marks_of(name));
        }
        Id::Variable(*variable)
    }

    /// Visits `root`, and what is below each node for which `visit` says so, in the order of the tree.
    fn search(&mut self, root: Child<'a>, mut visit: impl FnMut(&mut Self, Node<'a>) -> bool) {
        let floor = self.unvisited.len();
        self.unvisited.extend(root.node());
        while self.unvisited.len() > floor
            && let Some(node) = self.unvisited.pop()
        {
            if visit(self, node) {
                self.unvisited.extend(node.nodes().rev());
            }
        }
    }
}

/// Lets a step that was cut short by an error give a value.
impl Default for Id {
    fn default() -> Self {
        Self::NULL
    }
}

/// The name of a variable that is not `$$x`.
#[inline(always)]
fn variable_name(node: Node<'_>) -> Option<&[u8]> {
    typed::Var::cast(node)?.name().bytes()
}
