//! The state of the walk, and how it reports.

use std::cell::{Cell, OnceCell};

use foldhash::HashMap;

use super::Report;
use super::functions::FunctionScope;
use super::model::{Class, ClassId, Function};
use super::namespaces::FileScope;
use crate::ast::{Arena, Child, Field, Node, Tree};
use crate::constants::{Constant, Folder, Folding, Replacement};
use crate::names::{Caseless, Names};
use crate::parser::RepairedError;
use crate::source::{
    Code, ColumnUnit, Diagnostic, Feature, Lines, MAX_ERRORS, Message, Precision, Span, SyntaxError, Tracked,
};

pub(super) struct Checker<'a> {
    pub arena: &'a Arena,
    pub tree: &'a Tree<'a>,
    pub path: &'a [u8],
    pub release: Tracked<'a>,
    /// The releases on which the constants that were operands have the same values.
    pub constants_alike: Cell<u16>,
    pub precision: Precision,
    pub names: Names<'a>,
    /// The line that PHP would give an error now. It is that of the last node that was entered, or one that a rule set.
    pub line: Line,
    /// Keeps only these codes, and skips no code.
    pub only: Option<&'static [Code]>,
    pub report: Report,
    lines: OnceCell<Lines<'a>>,

    pub file: FileScope<'a>,
    pub function: FunctionScope<'a>,
    pub class: Option<ClassId>,
    pub classes: Vec<Class<'a>>,
    /// The classes that PHP knows by name while it compiles. A built-in one is added when it is first asked for.
    pub bound_classes: HashMap<Caseless<'a>, ClassId>,
    pub functions: HashMap<Caseless<'a>, &'a Function<'a>>,

    pub folding: Folding<'a>,
    /// What folding has put in the place of nodes that are still to be compiled, with the line that it was on.
    pub replaced: HashMap<Node<'a>, (Replacement<'a>, Line)>,
    /// The default of a parameter keeps the names of its constants.
    pub keeps_constants: bool,
}

#[derive(Clone, Copy)]
pub(super) enum Line {
    Number(u32),
    /// A literal has no line in the tree. It is counted only if it is needed.
    OfLiteral(Span),
}

impl Line {
    pub fn of(child: Child<'_>) -> Self {
        child.node().map_or_else(
            || Self::OfLiteral(child.span().unwrap_or_default()),
            |node| Self::Number(node.line()),
        )
    }
}

/// Where something was declared.
#[derive(Clone, Copy, Default)]
pub(super) struct Site {
    pub line: u32,
    pub span: Span,
}

impl<'a> Checker<'a> {
    /// Takes out of `alike` each older release that might report something where this one reports nothing.
    pub fn new(arena: &'a Arena, tree: &'a Tree<'a>, path: &'a [u8], alike: &'a Cell<u16>) -> Self {
        Self {
            arena,
            tree,
            path,
            release: Tracked::new(tree.release(), alike),
            constants_alike: Cell::new(u16::MAX),
            precision: Precision(tree.options().precision),
            names: Names::new(tree),
            line: Line::Number(1),
            only: None,
            report: Report::of_parse(tree),
            lines: OnceCell::new(),
            file: FileScope::default(),
            function: FunctionScope::default(),
            class: None,
            classes: Vec::new(),
            bound_classes: HashMap::default(),
            functions: HashMap::default(),
            folding: Folding::default(),
            replaced: HashMap::default(),
            keeps_constants: false,
        }
    }

    pub fn run(mut self) -> Report {
        self.top_statements(self.tree.root().children());
        self.resolve_jumps();
        self.report
    }

    /// Ask only where the answer matters: each question can part releases that could have shared the walk.
    #[inline(always)]
    pub fn has(&self, feature: Feature) -> bool {
        self.release.has(feature)
    }

    /// For a feature that decides only the line, the order or the words of what is reported.
    #[inline(always)]
    pub fn reports_with(&self, feature: Feature) -> bool {
        self.release.untracked.has(feature)
    }

    #[inline(always)]
    pub fn go_to(&mut self, node: Node<'a>) {
        self.line = Line::Number(node.line());
    }

    /// [`descend`](Folder::descend) for work without a result.
    #[inline(always)]
    pub fn deeper(&mut self, span: Span, work: impl FnOnce(&mut Self)) {
        self.descend(span, |this| {
            work(this);
            Some(())
        });
    }

    /// Tells whether a step has found an error: it has if this is higher afterwards.
    pub fn error_count(&self) -> usize {
        self.report.errors.len()
    }

    pub fn join(&self, pieces: &[&[u8]]) -> &'a [u8] {
        self.arena.bump.alloc_slice_copy(&pieces.concat())
    }

    /// Reports on the present line, if the release has this diagnostic.
    #[cold]
    pub fn fault(&mut self, message: Message, span: Span) {
        self.refuses(message, span);
    }

    /// The same, and tells whether it is an error on this release.
    #[cold]
    pub fn refuses(&mut self, message: Message, span: Span) -> bool {
        self.add(&message, self.line, span, None)
    }

    #[cold]
    pub fn fault_on(&mut self, line: u32, message: Message, span: Span) {
        self.add(&message, Line::Number(line), span, None);
    }

    /// With a second place. What is built in has none.
    #[cold]
    pub fn conflict(&mut self, message: Message, span: Span, other: Site) {
        self.add(&message, self.line, span, Some(other).filter(|other| other.line > 0));
    }

    fn add(&mut self, message: &Message, line: Line, span: Span, other: Option<Site>) -> bool {
        self.release.is_among(message.releases());
        let Some(mut found) = Diagnostic::new(message, self.release.untracked, self.number_of(line), span)
        else {
            return false;
        };
        if let Some(other) = other {
            found = found.related_to(message, other.line, other.span);
        }
        let errors = &mut self.report.errors;
        match found.into_warning() {
            Ok(warning) => self.report.warnings.push(warning),
            Err(error) => {
                // A second error in the same place only follows from the first, and a limit is passed once.
                let is_repeat = |known: &SyntaxError| {
                    known.span == span || (known.code == error.code && error.code.is_limit())
                };
                let is_wanted = self.only.is_none_or(|codes| codes.contains(&error.code));
                if is_wanted
                    && errors.len() < MAX_ERRORS
                    && !errors.iter().any(|known| is_repeat(&known.error))
                {
                    let error = error.into_error(self.tree.source());
                    errors.push(RepairedError { error, repair: String::new(), edits: Vec::new() });
                }
                return true;
            }
        }
        false
    }

    pub fn number_of(&self, line: Line) -> u32 {
        let span = match line {
            Line::Number(number) => return number,
            Line::OfLiteral(span) => span,
        };
        let source = self.tree.source();
        let line_at =
            |offset| self.lines.get_or_init(|| Lines::new(source, ColumnUnit::Bytes)).position(offset).line;
        let text = &source[span.range()];
        match text.strip_prefix(b"b").or(text.strip_prefix(b"B")).unwrap_or(text) {
            [b'<', b'<', b'<', ..] => line_at(span.start) + 1,
            _ => line_at(span.start),
        }
    }

    /// The place of the name in a declaration.
    pub fn site_of(&self, declaration: Node<'a>) -> Site {
        let name = declaration.child(Field::Name).span();
        Site { line: declaration.line(), span: name.unwrap_or(declaration.span()) }
    }

    /// Folds an expression that is compiled afterwards, so that what is left of it must be remembered.
    pub fn fold_in_place(&mut self, expression: impl Into<Child<'a>>) -> Option<Constant<'a>> {
        let value = self.fold(expression);
        for (node, replacement) in self.folding.replaced.drain(..) {
            let chosen = |child: &Child<'a>| self.folding.chosen.get(&child.node()?).copied();
            let literal =
                std::iter::successors(Some(node.into()), chosen).last().filter(|it| it.node().is_none());
            let line = literal.and_then(Child::span).map_or(self.line, Line::OfLiteral);
            self.replaced.insert(node, (replacement, line));
        }
        value
    }

    /// Folds an expression that is compiled afterwards only if it is not constant.
    #[inline]
    pub fn fold_whole(&mut self, expression: impl Into<Child<'a>>) -> Option<Constant<'a>> {
        let value = self.fold(expression);
        if value.is_none() {
            return self.fold_in_place(Child::NULL);
        }
        self.folding.replaced.clear();
        value
    }
}

impl<'a> Folder<'a> for Checker<'a> {
    fn release(&self) -> Tracked<'a> {
        self.release
    }

    fn precision(&self) -> Precision {
        self.precision
    }

    fn arena(&self) -> &'a Arena {
        self.arena
    }

    #[inline(always)]
    fn folding(&mut self) -> &mut Folding<'a> {
        &mut self.folding
    }

    fn report(&mut self, message: Message, span: Span) {
        self.fault(message, span);
    }

    fn named_constant(&mut self, node: Node<'a>) -> Option<Constant<'a>> {
        self.value_of_named(node)
    }

    fn before_gap(&mut self, element: Node<'a>) {
        if self.reports_with(Feature::GapTakesLineOfElement) {
            self.go_to(element);
        }
    }
}
