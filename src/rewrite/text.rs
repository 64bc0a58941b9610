//! What the tree does not say of its source: tokens, comments and lines.

use foldhash::HashMap;

use crate::ast::{Child, Tree};
use crate::comments::CommentKind;
use crate::scanner::{Token, TokenKind as T, line_breaks, tokens};
use crate::source::{Options, Span};

/// The file that is rewritten, and each other source that lends a part.
pub(super) struct Texts<'a> {
    own: Text<'a>,
    others: HashMap<*const [u8], Text<'a>>,
}

impl<'a> Texts<'a> {
    pub fn new(tree: &Tree<'a>, sources: &[&'a [u8]]) -> Self {
        let mut others = HashMap::default();
        for &source in sources {
            others.entry(std::ptr::from_ref(source)).or_insert_with(|| Text::new(source, &tree.options()));
        }
        Self { own: Text::new(tree.source(), &tree.options()), others }
    }

    pub fn own(&self) -> &Text<'a> {
        &self.own
    }

    /// A child that was built has none.
    pub fn of(&self, child: Child<'a>) -> Option<&Text<'a>> {
        let source = std::ptr::from_ref(child.source());
        if std::ptr::eq(source, self.own.source) { Some(&self.own) } else { self.others.get(&source) }
    }
}

pub(super) struct Text<'a> {
    pub source: &'a [u8],
    /// Without what the parser never sees: white space, comments, `<?php` and PHP 7's bad characters.
    tokens: Vec<Token>,
    /// Each without a line break at its end.
    pub comments: Vec<Span>,
}

pub(super) fn is(token: Option<Token>, character: char) -> bool {
    token.and_then(|token| token.kind.character()) == Some(character)
}

pub(super) fn is_kind(token: Option<Token>, kinds: &[T]) -> bool {
    token.is_some_and(|token| kinds.contains(&token.kind))
}

pub(super) fn span_of(child: Child<'_>) -> Span {
    child.span().unwrap_or_default()
}

pub(super) fn is_blank(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

pub(super) fn is_line_break(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The indentation of the last line of `text`. Far into a long line, it is not looked for.
pub(super) fn last_margin(text: &[u8]) -> &[u8] {
    const FARTHEST: usize = 512;
    let near = &text[text.len().saturating_sub(FARTHEST)..];
    let line = memchr::memrchr2(b'\n', b'\r', near).map_or(&[][..], |at| &near[at + 1..]);
    &line[..line.iter().take_while(|byte| is_blank(byte)).count()]
}

impl<'a> Text<'a> {
    fn new(source: &'a [u8], options: &Options) -> Self {
        let (mut significant, mut comments) = (Vec::with_capacity(source.len() / 6), Vec::new());
        tokens(source, options).into_iter().flatten().for_each(|token| match token.kind {
            T::T_WHITESPACE | T::T_OPEN_TAG | T::T_BAD_CHARACTER => {}
            T::T_COMMENT | T::T_DOC_COMMENT => {
                let line_break =
                    source[token.span.range()].iter().rev().take_while(|byte| is_line_break(byte)).count();
                comments.push(Span::new(token.span.start, token.span.end - line_break as u32));
            }
            _ => significant.push(token),
        });
        Self { source, tokens: significant, comments }
    }

    pub fn bytes(&self, span: Span) -> &'a [u8] {
        self.source.get(span.range()).unwrap_or_default()
    }

    /// The last token that ends by `offset`.
    pub fn before(&self, offset: u32) -> Option<Token> {
        self.tokens[..self.tokens.partition_point(|token| token.span.end <= offset)].last().copied()
    }

    /// The first token that starts at `offset` or later.
    pub fn after(&self, offset: u32) -> Option<Token> {
        self.tokens.get(self.tokens.partition_point(|token| token.span.start < offset)).copied()
    }

    pub fn previous_end(&self, offset: u32) -> u32 {
        self.before(offset).map_or(0, |token| token.span.end)
    }

    pub fn next_start(&self, offset: u32) -> u32 {
        self.after(offset).map_or(self.source.len() as u32, |token| token.span.start)
    }

    pub fn tokens_in(&self, span: Span) -> &[Token] {
        let rest = &self.tokens[self.tokens.partition_point(|token| token.span.start < span.start)..];
        &rest[..rest.partition_point(|token| token.span.end <= span.end)]
    }

    /// The comments that start in `span`.
    pub fn comments_in(&self, span: Span) -> &[Span] {
        let rest = &self.comments[self.comments.partition_point(|it| it.start < span.start)..];
        &rest[..rest.partition_point(|it| it.start < span.end)]
    }

    fn comment_before(&self, offset: u32) -> Option<Span> {
        self.comments[..self.comments.partition_point(|it| it.end <= offset)].last().copied()
    }

    pub fn is_inside_token(&self, offset: u32) -> bool {
        self.tokens
            .get(self.tokens.partition_point(|token| token.span.end <= offset))
            .is_some_and(|it| it.span.start <= offset)
    }

    pub fn comment_ending_at(&self, offset: u32) -> Option<&'a [u8]> {
        self.comment_before(offset).filter(|it| it.end == offset).map(|it| self.bytes(it))
    }

    /// Whether the scanner is outside PHP's tags at this boundary of two tokens.
    pub fn is_outside_tags(&self, offset: u32) -> bool {
        let last = self.before(offset).filter(|token| token.span.end == offset);
        offset == 0 || is_kind(last, &[T::T_INLINE_HTML, T::T_CLOSE_TAG])
    }

    /// Whether the span ends as a statement does.
    pub fn is_terminated(&self, span: Span) -> bool {
        let last = self.before(span.end);
        !span.is_empty() && (is(last, ';') || is_kind(last, &[T::T_CLOSE_TAG, T::T_INLINE_HTML]))
    }

    /// The span with the pairs of parentheses around it, as far as they lie in `bounds`, less the outer `spared`.
    pub fn with_parentheses(&self, span: Span, bounds: Span, spared: usize) -> Span {
        let (before, after) =
            self.tokens.split_at(self.tokens.partition_point(|token| token.span.start < span.start));
        if !is(before.last().copied(), '(') {
            return span;
        }
        let after = &after[after.partition_point(|token| token.span.end <= span.end)..];
        let pairs = before.iter().rev().zip(after).map(|(&left, &right)| (left, right));
        let count = pairs
            .clone()
            .take_while(|&(left, right)| {
                is(Some(left), '(') && is(Some(right), ')') && bounds.contains(left.span.to(right.span))
            })
            .count();
        count
            .checked_sub(spared + 1)
            .and_then(|outermost| pairs.clone().nth(outermost))
            .map_or(span, |(left, right)| left.span.to(right.span))
    }

    /// Where the white space before `offset` starts.
    pub fn space_start(&self, offset: u32) -> u32 {
        let floor = self.previous_end(offset).max(self.comment_before(offset).map_or(0, |it| it.end));
        offset
            - self
                .bytes(Span::new(floor, offset))
                .iter()
                .rev()
                .take_while(|it| it.is_ascii_whitespace())
                .count() as u32
    }

    pub fn space_end(&self, offset: u32) -> u32 {
        let gap = self.bytes(Span::new(offset, self.next_start(offset)));
        offset + gap.iter().take_while(|it| it.is_ascii_whitespace()).count() as u32
    }

    pub fn breaks_before(&self, offset: u32) -> u32 {
        line_breaks(self.bytes(Span::new(self.space_start(offset), offset)))
    }

    pub fn breaks_after(&self, offset: u32) -> u32 {
        line_breaks(self.bytes(Span::new(offset, self.space_end(offset))))
    }

    pub fn margin(&self, offset: u32) -> &'a [u8] {
        last_margin(&self.source[..offset as usize])
    }

    /// Whether the comment is about the whole file, as a licence is.
    fn is_header(&self, comment: Span) -> bool {
        self.comments.first() == Some(&comment) && self.before(comment.start).is_none()
    }

    /// Whether no token parts a doc comment from what starts at `offset`, or it stands within `span`.
    pub fn is_beside(&self, comment: Span, span: Span) -> bool {
        span.contains(comment) || (comment.end <= span.start && self.next_start(comment.end) >= span.start)
    }

    /// Whether a doc comment stands right above `span`, and is about that.
    pub fn is_attached(&self, comment: Span, span: Span) -> bool {
        comment.end <= span.start
            && self.is_beside(comment, span)
            && !(self.is_header(comment) && self.breaks_after(comment.end) > 1)
    }

    /// Where the comments start that stand above `offset` without an empty line, or before it on its line.
    pub fn lead_start(&self, offset: u32) -> u32 {
        let (mut start, mut current, mut breaks) = (offset, offset, 0);
        while let Some(comment) =
            self.comment_before(current).filter(|it| it.end == self.space_start(current))
        {
            let gap = self.breaks_before(current);
            if gap > 1 || (gap == 1 && self.is_header(comment) && line_breaks(self.bytes(comment)) > 0) {
                break;
            }
            (current, breaks) = (comment.start, breaks + gap);
            if breaks == 0 || self.breaks_before(current) > 0 {
                start = current;
            }
        }
        start
    }

    /// The end of the comments that follow `offset` and end its line, or else `offset`.
    pub fn trail_end(&self, offset: u32) -> u32 {
        let mut end = offset;
        while self.breaks_after(end) == 0 && (self.space_end(end) as usize) < self.source.len() {
            let next = self.space_end(end);
            // A doc comment is about what comes after it.
            let is_plain = |comment: &&Span| CommentKind::of(self.bytes(**comment)) != CommentKind::Doc;
            let Some(comment) = self.comments_in(Span::new(next, next + 1)).first().filter(is_plain) else {
                return offset;
            };
            end = comment.end;
        }
        end
    }

    /// What the file adds to the indentation after a `{`.
    pub fn indentation_unit(&self) -> &'a [u8] {
        let unit = |pair: &[Token]| {
            let is_broken = is(Some(pair[0]), '{') && pair[0].line < pair[1].line;
            let (outer, inner) =
                is_broken.then(|| (self.margin(pair[0].span.start), self.margin(pair[1].span.start)))?;
            inner.strip_prefix(outer).filter(|unit| !unit.is_empty())
        };
        let first_margin = || {
            self.tokens
                .iter()
                .take(1000)
                .map(|it| self.margin(it.span.start))
                .find(|it| it.starts_with(b"\t"))
        };
        self.tokens.windows(2).find_map(unit).or_else(|| first_margin().map(|it| &it[..1])).unwrap_or(b"    ")
    }
}
