//! What the tree does not say of its source: tokens, comments and lines.

use super::span_in;
use crate::ast::{Child, Tree};
use crate::comments::CommentKind;
use crate::scanner::{Token, TokenKind, tokens};
use crate::source::Span;

pub(super) struct Text<'a> {
    pub source: &'a [u8],
    /// Without what the parser never sees: white space, comments, `<?php` and PHP 7's bad characters.
    tokens: Vec<Token>,
    comments: Vec<Span>,
    pub line_break: &'static str,
}

impl<'a> Text<'a> {
    pub fn new(tree: &Tree<'a>) -> Self {
        use TokenKind as T;
        let source = tree.source();
        let counts = |it: &Token| {
            !matches!(
                it.kind,
                T::T_WHITESPACE | T::T_COMMENT | T::T_DOC_COMMENT | T::T_OPEN_TAG | T::T_BAD_CHARACTER
            )
        };
        let line_break = match memchr::memchr2(b'\n', b'\r', source).map(|at| &source[at..]) {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        };
        let tokens = tokens(source, &tree.options()).into_iter().flatten().filter(counts).collect();
        Self { source, tokens, comments: tree.comment_spans(), line_break }
    }

    /// The tokens that end by `offset`, the nearest first.
    pub fn before(&self, offset: u32) -> impl Iterator<Item = Token> + Clone {
        self.tokens[..self.tokens.partition_point(|token| token.span.end <= offset)].iter().rev().copied()
    }

    /// The tokens that start at `offset` or later.
    pub fn after(&self, offset: u32) -> impl Iterator<Item = Token> + Clone {
        self.tokens[self.tokens.partition_point(|token| token.span.start < offset)..].iter().copied()
    }

    pub fn is_after(&self, offset: u32, character: char) -> bool {
        self.before(offset).next().is_some_and(|token| token.kind.character() == Some(character))
    }

    /// The span with the pairs of parentheses around it, as far as they lie in `outer`.
    pub fn with_parentheses(&self, span: Span, outer: Span) -> Span {
        let pairs = self.before(span.start).zip(self.after(span.end));
        let is_pair = |(left, right): &(Token, Token)| {
            (left.kind.character(), right.kind.character()) == (Some('('), Some(')'))
                && outer.contains(left.span.to(right.span))
        };
        pairs.take_while(is_pair).last().map_or(span, |(left, right)| left.span.to(right.span))
    }

    pub fn starts_outside_tags(&self, span: Span) -> bool {
        let first = self.after(span.start).next().map(|token| token.kind);
        matches!(first, Some(TokenKind::T_INLINE_HTML | TokenKind::T_OPEN_TAG_WITH_ECHO))
    }

    pub fn ends_outside_tags(&self, span: Span) -> bool {
        let last = self.before(span.end).next().map(|token| token.kind);
        matches!(last, Some(TokenKind::T_INLINE_HTML | TokenKind::T_CLOSE_TAG))
    }

    /// Whether HTML or the text of a string ends at `offset`.
    pub fn ends_text(&self, offset: u32) -> bool {
        let last =
            self.before(offset).next().filter(|token| token.span.end == offset).map(|token| token.kind);
        matches!(last, Some(TokenKind::T_INLINE_HTML | TokenKind::T_ENCAPSED_AND_WHITESPACE))
    }

    /// Whether a heredoc's closing label ends at `offset`, or the `;` right behind one.
    pub fn ends_heredoc(&self, offset: u32) -> bool {
        let end = offset - u32::from(self.source[..offset as usize].ends_with(b";"));
        self.before(end)
            .next()
            .is_some_and(|token| token.span.end == end && token.kind == TokenKind::T_END_HEREDOC)
    }

    /// Whether `child` is one number or quoted string of this source.
    pub fn has_literal(&self, child: Child<'_>) -> bool {
        use TokenKind as T;
        let Some(span) = span_in(self.source, child) else {
            return false;
        };
        // As the name of a class, a string loses a leading backslash.
        self.source.get(span.range().start + 1) != Some(&b'\\')
            && self.after(span.start).next().is_some_and(|token| {
                token.span == span
                    && matches!(token.kind, T::T_LNUMBER | T::T_DNUMBER | T::T_CONSTANT_ENCAPSED_STRING)
            })
    }

    pub fn comments_in(&self, span: Span) -> &[Span] {
        let [first, end] = [span.start, span.end].map(|at| self.comments.partition_point(|it| it.start < at));
        &self.comments[first..end.max(first)]
    }

    /// Where the doc comment right before `offset` starts, or else `offset`.
    pub fn doc_comment_start(&self, offset: u32) -> u32 {
        let gap = Span::new(self.before(offset).next().map_or(0, |token| token.span.end), offset);
        let is_doc = |span: &&Span| CommentKind::of(&self.source[span.range()]) == CommentKind::Doc;
        self.comments_in(gap).iter().rfind(is_doc).map_or(offset, |span| span.start)
    }

    /// The end of a comment that follows `offset` and ends its line, or else `offset`.
    pub fn trailing_comment_end(&self, offset: u32) -> u32 {
        let start = self.skip_blanks(offset);
        let comment = self.comments_in(Span::new(start, start + 1)).first();
        comment.map(|span| span.end).filter(|&end| self.ends_line(end)).unwrap_or(offset)
    }

    pub fn skip_blanks(&self, offset: u32) -> u32 {
        offset + self.source[offset as usize..].iter().take_while(|byte| b" \t".contains(byte)).count() as u32
    }

    pub fn ends_line(&self, offset: u32) -> bool {
        self.is_line_break(self.skip_blanks(offset))
    }

    pub fn is_line_break(&self, offset: u32) -> bool {
        matches!(self.source.get(offset as usize), Some(b'\n' | b'\r'))
    }

    pub fn blanks_start(&self, offset: u32) -> u32 {
        offset
            - self.source[..offset as usize].iter().rev().take_while(|byte| b" \t".contains(byte)).count()
                as u32
    }

    /// Where the line break before `offset` starts, if only indentation follows it.
    pub fn line_break_before(&self, offset: u32) -> Option<u32> {
        let start = self.blanks_start(offset);
        match self.source[..start as usize] {
            [.., b'\r', b'\n'] => Some(start - 2),
            [.., b'\r' | b'\n'] => Some(start - 1),
            _ => None,
        }
    }

    /// The indentation of the line that `offset` is in. Far into a long line, it is not looked for.
    pub fn margin(&self, offset: u32) -> &'a [u8] {
        const FARTHEST: u32 = 512;
        let first = offset.saturating_sub(FARTHEST);
        let found = memchr::memrchr2(b'\n', b'\r', &self.source[Span::new(first, offset).range()]);
        let start = found.map(|at| first + at as u32 + 1);
        start.map_or(&[], |start| &self.source[Span::new(start, self.skip_blanks(start)).range()])
    }
}
