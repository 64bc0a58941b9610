//! Runs the grammar's actions over the patched tokens, and flags the nodes that the patches changed.

use super::patches::{EXPRESSION, Origin, Patch, Reader, SEMICOLON, Token};
use super::states::shape;
use crate::ast::raw::{RawNode, Word};
use crate::ast::{Arena, Kind, Node, Tree};
use crate::parser::Parser;
use crate::parser::driver::TokenSource;
use crate::parser::lists::is_open_list;
use crate::parser::op::Op;
use crate::parser::stack_value::StackValue;
use crate::scanner::{Scanner, TokenKind};
use crate::source::{Diagnostic, MAX_ERRORS, Options, Span};

pub(super) struct Built<'a> {
    pub tree: Tree<'a>,
    /// The errors that the scanner and the actions went on after.
    pub tolerated: Vec<Diagnostic>,
    /// See [`Reader::in_html`].
    pub in_html: Vec<[bool; 2]>,
}

pub(super) fn build<'a>(
    arena: &'a Arena,
    source: &'a [u8],
    options: &Options,
    patches: &[Patch],
) -> Option<Built<'a>> {
    let mut parser = Parser::new(arena, source, options);
    parser.scanner.is_tolerant = true;
    let mut replay = Replay {
        patches,
        reader: Reader::default(),
        token: Token { kind: TokenKind::END, origin: Origin::Source, after: 0, span: Span::default() },
        depth: 0,
        unclaimed: Vec::new(),
        repaired: Vec::new(),
        member: None,
        tolerated: Vec::new(),
    };
    let root = parser.run_on(&mut replay)?.word.as_node()?;
    replay.note_failure(&mut parser);
    let is_root_repaired = !replay.unclaimed.is_empty() || replay.token.origin != Origin::Source;
    // Actions overwrite flags, so this one is set last.
    for node in replay.repaired.into_iter().chain(is_root_repaired.then_some(root)) {
        node.set_flags(node.header().flags | Node::REPAIRED);
    }
    let Scanner { warnings, last_comment, .. } = parser.scanner;
    let tree = Tree::new(arena, root, (source, *options), warnings, last_comment);
    Some(Built { tree, tolerated: replay.tolerated, in_html: replay.reader.in_html })
}

struct Replay<'a, 'p> {
    patches: &'p [Patch],
    reader: Reader<'a>,
    /// The last that was read.
    token: Token,
    /// The number of symbols on the stack.
    depth: usize,
    /// Patched tokens that no node holds yet, each with the depth of its symbol.
    unclaimed: Vec<(usize, TokenKind)>,
    repaired: Vec<RawNode<'a>>,
    /// A skipped member is parsed as `use A;`. This node then takes the place of that.
    member: Option<Word<'a>>,
    tolerated: Vec<Diagnostic>,
}

impl<'a> TokenSource<'a> for Replay<'a, '_> {
    #[inline(always)]
    fn read(&mut self, parser: &mut Parser<'a>) -> TokenKind {
        self.note_failure(parser);
        self.token = self.reader.next(&mut parser.scanner, self.patches);
        self.note_failure(parser);
        self.token.kind
    }

    #[inline(always)]
    fn shift(&mut self, parser: &mut Parser<'a>) -> StackValue<'a> {
        self.depth += 1;
        let word = if self.token.origin == Origin::Source {
            parser.scanner.value
        } else {
            self.patched_value(parser)
        };
        StackValue { word, span: self.token.span, line: parser.scanner.token_line }
    }

    #[inline(always)]
    fn reduced(&mut self, parser: &mut Parser<'a>, reduction: Op, value: StackValue<'a>) -> Option<Word<'a>> {
        self.depth = self.depth + 1 - shape(reduction).0;
        if self.unclaimed.last().is_some_and(|&(depth, _)| depth >= self.depth) {
            self.claim(parser, value);
        }
        self.member.take_if(|_| value.node_of(Kind::UseTrait).is_some())
    }
}

impl<'a> Replay<'a, '_> {
    #[cold]
    fn patched_value(&mut self, parser: &Parser<'a>) -> Word<'a> {
        let token = self.token;
        let leaf = |kind| parser.make(kind, 0, parser.scanner.token_line, token.span, &[]).word;
        match (token.origin, token.kind) {
            (Origin::Skipped, EXPRESSION) => leaf(Kind::Skipped),
            (Origin::Skipped, _) => *self.member.insert(leaf(Kind::Skipped)),
            (
                Origin::Inserted | Origin::RestOfStandIn,
                EXPRESSION | TokenKind::T_STRING | TokenKind::T_VARIABLE,
            ) => leaf(Kind::Missing),
            (Origin::RestOfStandIn, _) => Word::NULL,
            _ => {
                self.unclaimed.push((self.depth, token.kind));
                parser.scanner.value
            }
        }
    }

    /// The patched tokens that were just reduced belong to `value`'s node. Without one, they wait for its parent.
    #[cold]
    fn claim(&mut self, parser: &Parser<'a>, value: StackValue<'a>) {
        let first = self.unclaimed.partition_point(|&(depth, _)| depth < self.depth);
        let Some((_, token)) = self.unclaimed.drain(first..).next_back() else { return };
        // `echo a, b;` is a list of statements, and the last one has the semicolon.
        let holder = if token == SEMICOLON && is_open_list(value) {
            parser.items(value).last().and_then(|last| last.as_node())
        } else {
            value.word.as_node()
        };
        match holder {
            Some(node) => self.repaired.push(node),
            None => self.unclaimed.push((self.depth, token)),
        }
    }

    #[inline(always)]
    fn note_failure(&mut self, parser: &mut Parser<'a>) {
        if parser.scanner.failure.is_some() {
            let has_room = self.tolerated.len() < MAX_ERRORS;
            self.tolerated.extend(parser.scanner.failure.take().filter(|_| has_room));
        }
    }
}
