use crate::ast::raw::{RawNode, Word};
use crate::ast::{Kind, StoredFlags};
use crate::source::Span;

/// The value of a symbol: a child for the tree, some flags, or an open list.
#[derive(Clone, Copy)]
pub(super) struct StackValue<'a> {
    pub word: Word<'a>,
    /// All the symbol's bytes, with any parentheses. For a symbol without tokens, `start` may lie after `end`.
    pub span: Span,
    /// The line that Zend has for the value. A parent takes its line from its first child.
    pub line: u32,
}

pub(super) const NULL: StackValue<'static> = StackValue { word: Word::NULL, span: Span::new(0, 0), line: 0 };

#[inline(always)]
pub(super) fn flags(flags: impl StoredFlags) -> StackValue<'static> {
    StackValue { word: Word::plain(flags.stored().into()), ..NULL }
}

/// The flags of several symbols together.
#[inline(always)]
pub(super) fn joined_flags<const N: usize>(symbols: [StackValue<'_>; N]) -> u16 {
    symbols.iter().fold(0, |all, symbol| all | symbol.word.as_plain().unwrap_or(0) as u16)
}

impl<'a> StackValue<'a> {
    #[inline(always)]
    pub fn flags<F: StoredFlags>(self) -> F {
        F::from_stored(joined_flags([self]))
    }

    /// Sets the node's flags.
    #[inline(always)]
    pub fn with(self, flags: impl StoredFlags) -> Self {
        if let Some(node) = self.word.as_node() {
            node.set_flags(flags.stored());
        }
        self
    }

    #[inline(always)]
    pub fn with_if(self, kind: Kind, flags: impl StoredFlags) -> Self {
        if self.node_of(kind).is_some() { self.with(flags) } else { self }
    }

    /// The same value, with the line that it hands to its parent taken from `earlier`.
    #[inline(always)]
    pub fn on_line_of(self, earlier: Self) -> Self {
        Self { line: earlier.line.min(self.line), ..self }
    }

    /// Makes the node reach from one symbol to another.
    #[inline(always)]
    pub fn over(self, first: Self, last: Self) -> Self {
        self.spanning(first.span.to(last.span))
    }

    #[inline(always)]
    pub fn spanning(self, span: Span) -> Self {
        if let Some(node) = self.word.as_node() {
            node.set_span(span);
        }
        Self { span, ..self }
    }

    #[inline(always)]
    pub fn node_of(self, kind: Kind) -> Option<RawNode<'a>> {
        self.word.as_node().filter(|node| node.header().kind == kind)
    }
}

/// Makes the span of a symbol without tokens a proper empty one, behind the token before it.
#[inline(always)]
pub(super) fn ordered(span: Span) -> Span {
    Span::new(span.start.min(span.end), span.end)
}
