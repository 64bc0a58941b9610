//! Runs the grammar's actions over patched tokens, and marks what the patches did.

use super::patches::{EXPRESSION, Origin, Patch, Reader, SEMICOLON, Token};
use super::states::shape;
use crate::ast::raw::{RawNode, Word};
use crate::ast::{Arena, Kind, Node, Tree};
use crate::parser::Parser;
use crate::parser::lists::is_open_list;
use crate::parser::op::{self, Op};
use crate::parser::reductions::REDUCTIONS;
use crate::parser::slot::Slot;
use crate::parser::stack::Top;
use crate::parser::table::Table;
use crate::scanner::{Scanner, TokenKind};
use crate::source::{Diagnostic, MAX_ERRORS, Options};

/// Gives the tree, and the errors that the scanner and the actions let pass.
pub(super) fn build<'a>(
    arena: &'a Arena,
    source: &'a [u8],
    options: &Options,
    patches: &[Patch],
) -> Option<(Tree<'a>, Vec<Diagnostic>)> {
    let mut parser = Parser::new(arena, source, options);
    parser.scanner.forgives = true;
    let mut builder = Builder {
        parser,
        depth: 0,
        unmarked: Vec::new(),
        repaired: Vec::new(),
        member: None,
        forgiven: Vec::new(),
    };
    let root = builder.run(patches)?.word.as_node()?;
    // Actions overwrite flags, so the marks go on last.
    for node in builder.repaired {
        node.set_flags(node.header().flags | Node::REPAIRED);
    }
    let Scanner { warnings, last_comment, .. } = builder.parser.scanner;
    Some((Tree::new(arena, root, (source, *options), warnings, last_comment), builder.forgiven))
}

struct Builder<'a> {
    parser: Parser<'a>,
    /// The number of symbols on the stack.
    depth: usize,
    /// Patched tokens that no node holds yet, each with the depth of its symbol.
    unmarked: Vec<(usize, TokenKind)>,
    repaired: Vec<RawNode<'a>>,
    /// What takes the place of the `use` that stands in for a skipped member.
    member: Option<Word<'a>>,
    forgiven: Vec<Diagnostic>,
}

impl<'a> Builder<'a> {
    fn run(&mut self, patches: &[Patch]) -> Option<Slot<'a>> {
        let (table, mut reader) = (self.parser.table, Reader::default());
        let (mut top, mut op) = (self.parser.stack.start(), Table::start(self.parser.scanner.release));
        let mut lookahead = None;
        loop {
            op = match op {
                ..op::FIRST_PRODUCTION => {
                    top.set_state(op);
                    let token = lookahead.get_or_insert_with(|| {
                        self.note_failure();
                        let token = reader.next(&mut self.parser.scanner, patches);
                        self.note_failure();
                        token
                    });
                    table.at(token.kind.0.into(), op)
                }
                op::FIRST_PRODUCTION..op::RENAME => {
                    (top, op) = self.reduce(top, op);
                    op
                }
                op::RENAME..op::EAGER => table.at((op - op::RENAME).into(), top.state_before()),
                op::EAGER..op::ERROR => {
                    top.set_state(op - op::EAGER);
                    table.at(0, op - op::EAGER)
                }
                op::ERROR => return None,
                op::ACCEPT => {
                    self.note_failure();
                    let is_repaired = !self.unmarked.is_empty() || lookahead?.origin != Origin::Source;
                    self.repaired.extend(top.under(0).word.as_node().filter(|_| is_repaired));
                    return Some(top.under(0));
                }
                op::SHIFT.. => {
                    top = self.shift(top, lookahead.take()?)?;
                    op & !op::SHIFT
                }
                _ => return None,
            };
        }
    }

    #[inline(always)]
    fn shift(&mut self, top: Top<'a>, token: Token) -> Option<Top<'a>> {
        self.depth += 1;
        let word = if token.origin == Origin::Source {
            self.parser.scanner.value
        } else {
            self.patched_value(token)
        };
        self.parser.stack.push(top, Slot { word, span: token.span, line: self.parser.scanner.token_line })
    }

    #[cold]
    fn patched_value(&mut self, token: Token) -> Word<'a> {
        let leaf = |kind| self.parser.make(kind, 0, self.parser.scanner.token_line, token.span, &[]).word;
        match (token.origin, token.kind) {
            (Origin::Skipped, EXPRESSION) => leaf(Kind::Skipped),
            (Origin::Skipped, _) => *self.member.insert(leaf(Kind::Skipped)),
            (
                Origin::Inserted | Origin::RestOfStandIn,
                EXPRESSION | TokenKind::T_STRING | TokenKind::T_VARIABLE,
            ) => leaf(Kind::Missing),
            (Origin::RestOfStandIn, _) => Word::NULL,
            _ => {
                self.unmarked.push((self.depth, token.kind));
                self.parser.scanner.value
            }
        }
    }

    #[inline(always)]
    fn reduce(&mut self, top: Top<'a>, reduction: Op) -> (Top<'a>, Op) {
        let (top, op) = REDUCTIONS[usize::from(reduction - op::FIRST_PRODUCTION)](&mut self.parser, top);
        self.depth = self.depth + 1 - shape(reduction).0;
        if self.member.is_some() || self.unmarked.last().is_some_and(|&(depth, _)| depth >= self.depth) {
            self.mark(top);
        }
        (top, op)
    }

    /// Gives the marks of the symbols just reduced to their node, or else hands them on.
    #[cold]
    fn mark(&mut self, top: Top<'a>) {
        let symbol = top.under(0);
        if let Some(word) = self.member.take_if(|_| symbol.node_of(Kind::UseTrait).is_some()) {
            // The state of the top is set only when the driver enters it.
            top.replace::<1>(Slot { word, ..symbol });
        }
        let first = self.unmarked.partition_point(|&(depth, _)| depth < self.depth);
        let Some((_, token)) = self.unmarked.drain(first..).next_back() else { return };
        // `echo a, b;` is a list of statements, and the last one has the semicolon.
        let holder = if token == SEMICOLON && is_open_list(symbol) {
            self.parser.items(symbol).last().and_then(|last| last.as_node())
        } else {
            symbol.word.as_node()
        };
        match holder {
            Some(node) => self.repaired.push(node),
            None => self.unmarked.push((self.depth, token)),
        }
    }

    #[inline(always)]
    fn note_failure(&mut self) {
        if self.parser.scanner.failure.is_some() {
            let has_room = self.forgiven.len() < MAX_ERRORS;
            self.forgiven.extend(self.parser.scanner.failure.take().filter(|_| has_room));
        }
    }
}
