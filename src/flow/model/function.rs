use std::fmt;

use super::{Block, Operation, Value, Variable, present};
use crate::ast::{Field, Kind, Node};
use crate::flow::store::{FunctionRow, Script};
use crate::names::Names;

handle! {
    /// One graph: `{main}`, or a function, method, closure or property hook.
    Function: FunctionRow<'s>, in functions
}

/// What sort of code a [`Function`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FunctionKind {
    /// The file's own statements.
    Main,
    /// A named function.
    Function,
    /// A method. One without a body has only its parameters and a return.
    Method,
    /// `function () {}`
    Closure,
    /// `fn () => 1`
    ArrowFunction,
    /// The `get` or `set` of a property.
    Hook,
}

impl Script<'_> {
    /// The graph of the file's own statements.
    pub fn main(&self) -> Function<'_> {
        Function::new(self, 0)
    }

    /// `{main}`, then all the others in the order of the source.
    pub fn functions(&self) -> impl ExactSizeIterator<Item = Function<'_>> {
        self.functions_in_source_order.iter().map(|&id| Function::new(self, id))
    }
}

impl<'s> Function<'s> {
    /// Its place in [`Script::functions`].
    pub fn index(self) -> usize {
        self.row().position as usize
    }

    /// What sort of code this is.
    pub fn kind(self) -> FunctionKind {
        match self.node().kind() {
            Kind::FuncDecl => FunctionKind::Function,
            Kind::Method => FunctionKind::Method,
            Kind::Closure => FunctionKind::Closure,
            Kind::ArrowFunc => FunctionKind::ArrowFunction,
            Kind::PropertyHook => FunctionKind::Hook,
            _ => FunctionKind::Main,
        }
    }

    /// `{main}`, `App\f`, `App\User::save`, `App\User::$name::get`, or `{anonymous}#1` for the first closure.
    pub fn name(self) -> Vec<u8> {
        let declared = |node| self.script.names.declared(node).map(|name| name.full.to_vec());
        let class = || self.class().and_then(declared).unwrap_or_else(|| b"class@anonymous".to_vec());
        let own = self.node().child(Field::Name).bytes().unwrap_or_default();
        match self.kind() {
            FunctionKind::Main => b"{main}".to_vec(),
            FunctionKind::Function => declared(self.node()).unwrap_or_default(),
            FunctionKind::Method => [&class()[..], b"::", own].concat(),
            FunctionKind::Hook => {
                [&class()[..], b"::$", self.row().property.bytes().unwrap_or_default(), b"::", own].concat()
            }
            FunctionKind::Closure | FunctionKind::ArrowFunction => {
                format!("{{anonymous}}#{}", self.row().closure_number).into()
            }
        }
    }

    /// Whether `name` is its name, or the end of that after a `\` or `::`, in any letter case.
    pub fn is_named(self, name: impl AsRef<[u8]>) -> bool {
        let (own, name) = ([b"\\", &self.name()[..]].concat(), name.as_ref());
        let Some(start) = own.len().checked_sub(name.len()) else { return false };
        own[start..].eq_ignore_ascii_case(name) && matches!(own[..start], [] | [.., b'\\' | b':'])
    }

    /// Its declaration, or the root of the tree for `{main}`.
    pub fn node(self) -> Node<'s> {
        self.row().node
    }

    /// The declaration of the class that it is written in.
    pub fn class(self) -> Option<Node<'s>> {
        self.row().class
    }

    /// The function whose code declares it.
    pub fn parent(self) -> Option<Function<'s>> {
        present(self.row().parent).map(|id| Function::new(self.script, id))
    }

    /// The block that runs first. It has no predecessors.
    pub fn entry(self) -> Block<'s> {
        Block::new(self.script, self.first_block())
    }

    /// The blocks, breadth first from the entry. Code that cannot be reached has none.
    pub fn blocks(self) -> impl ExactSizeIterator<Item = Block<'s>> + DoubleEndedIterator + Clone {
        self.row().blocks.clone().map(move |id| Block::new(self.script, id))
    }

    /// The block with this [`index`](Block::index).
    pub fn block(self, index: usize) -> Option<Block<'s>> {
        self.row().blocks.clone().nth(index).map(|id| Block::new(self.script, id))
    }

    /// The phis and operations of all blocks.
    pub fn operations(self) -> impl Iterator<Item = Operation<'s>> {
        self.blocks().flat_map(|block| block.phis().chain(block.operations()))
    }

    /// All SSA values, by their [`index`](Value::index).
    pub fn values(self) -> impl ExactSizeIterator<Item = Value<'s>> {
        self.row().values.clone().map(move |id| Value::new(self.script, id))
    }

    /// The variables that its source names, parameters first.
    pub fn variables(self) -> impl Iterator<Item = Variable<'s>> {
        let is_named = move |&id: &u32| self.script.variables[id as usize].name.is_some();
        self.row().variables.clone().filter(is_named).map(move |id| Variable::new(self.script, id))
    }

    pub(in crate::flow) fn script(self) -> &'s Script<'s> {
        self.script
    }

    pub(in crate::flow) fn names(self) -> &'s Names<'s> {
        &self.script.names
    }

    pub(super) fn first_block(self) -> u32 {
        self.row().blocks.start
    }

    pub(super) fn first_value(self) -> u32 {
        self.row().values.start
    }
}

impl fmt::Debug for Function<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.name()))
    }
}

impl fmt::Debug for Script<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.functions()).finish()
    }
}

impl FunctionKind {
    /// As in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Main => "main",
            Self::Function => "function",
            Self::Method => "method",
            Self::Closure => "closure",
            Self::ArrowFunction => "arrowFunction",
            Self::Hook => "hook",
        }
    }
}
