//! Makes nodes, with the lines that Zend would give them.

use super::Parser;
use super::stack_value::{NULL, StackValue, ordered};
use crate::ast::raw::{Content, RawNode, Word};
use crate::ast::{Kind, StoredFlags};
use crate::source::Span;

impl<'a> Parser<'a> {
    /// A node for the whole production.
    #[inline(always)]
    pub(super) fn node<const N: usize>(&self, kind: Kind, children: [StackValue<'a>; N]) -> StackValue<'a> {
        self.flagged(kind, (), children)
    }

    #[inline(always)]
    pub(super) fn flagged<const N: usize>(
        &self,
        kind: Kind,
        flags: impl StoredFlags,
        children: [StackValue<'a>; N],
    ) -> StackValue<'a> {
        self.make(kind, flags.stored(), self.line_of(&children), self.span, &words(children))
    }

    #[inline(always)]
    pub(super) fn node_on_line<const N: usize>(
        &self,
        line: StackValue<'a>,
        kind: Kind,
        children: [StackValue<'a>; N],
    ) -> StackValue<'a> {
        self.make(kind, 0, line.line, self.span, &words(children))
    }

    /// A node that has the line and the span of its only child.
    #[inline(always)]
    pub(super) fn wrap(&self, kind: Kind, child: StackValue<'a>) -> StackValue<'a> {
        self.make(kind, 0, child.line, child.span, &[child.word])
    }

    #[inline(always)]
    pub(super) fn make(
        &self,
        kind: Kind,
        flags: u16,
        line: u32,
        span: Span,
        children: &[Word<'a>],
    ) -> StackValue<'a> {
        let node = RawNode::new(self.arena(), kind, flags, (line, self.scanner.line), span, children);
        StackValue { word: node.into(), span, line }
    }

    /// The line of the first child that is not null, or else the scanner's.
    #[inline(always)]
    pub(super) fn line_of(&self, children: &[StackValue<'a>]) -> u32 {
        children.iter().find(|child| !child.word.is_null()).map_or(self.scanner.line, |child| child.line)
    }

    #[inline(always)]
    pub(super) fn current_line(&self) -> StackValue<'a> {
        StackValue { line: self.scanner.line, ..NULL }
    }

    /// A string that an action makes, rather than the scanner.
    pub(super) fn string(&self, bytes: &'a [u8], span: Span) -> StackValue<'a> {
        StackValue { word: Word::bytes(self.arena(), bytes, span), span, line: self.scanner.line }
    }

    pub(super) fn empty_string(&self) -> StackValue<'a> {
        self.string(b"", ordered(self.span))
    }

    #[inline(always)]
    pub(super) fn bytes_of(&self, word: Word<'a>) -> Option<&'a [u8]> {
        if let Content::Bytes(bytes, _) = word.content(self.scanner.source) { Some(bytes) } else { None }
    }
}

#[inline(always)]
pub(super) fn words<const N: usize>(values: [StackValue<'_>; N]) -> [Word<'_>; N] {
    let mut words = [Word::NULL; N];
    for (word, value) in words.iter_mut().zip(values) {
        *word = value.word;
    }
    words
}
