//! Turns patches into changes to the text, which must scan as the patched tokens do.

use super::patches::{Change, Patch, StandIn};
use crate::ast::Arena;
use crate::scanner::{TokenKind, tokens};
use crate::source::{Options, Release, Span};

/// One change that a repair makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Edit {
    /// A token is invented, or a space that keeps two apart.
    Insert {
        /// The offset just behind the token before it.
        at: u32,
        /// Its text. An invented name, variable, expression or end of a heredoc has none.
        text: &'static str,
    },
    /// A token is left out, or a part of a merge conflict.
    Delete(Span),
    /// Statements or members are left out. The tree has a [`Kind::Skipped`](crate::Kind::Skipped) for them.
    Skip(Span),
}

impl Edit {
    /// The bytes that it takes away. For an insertion there are none.
    pub fn span(self) -> Span {
        match self {
            Self::Insert { at, .. } => Span::new(at, at),
            Self::Delete(span) | Self::Skip(span) => span,
        }
    }

    fn text(self) -> &'static str {
        if let Self::Insert { text, .. } = self { text } else { "" }
    }
}

/// In the order of the source, each with the number of its error.
pub(super) fn of(
    patches: &[Patch],
    in_html: &[[bool; 2]],
    source: &[u8],
    release: Release,
) -> Vec<(usize, Edit)> {
    let mut edits = Vec::new();
    for (&Patch { at, change, error }, &[was_in_html, is_in_html]) in patches.iter().zip(in_html) {
        let insert = |at: u32, text: &'static str| Edit::Insert { at, text };
        let mut add = |edit: Edit| edits.push((error, edit));
        match change {
            Change::Insert(token) => {
                let text = spelling(token, release).unwrap_or_default();
                match was_in_html.then(|| code_after_tag(source, at, release)) {
                    None => add(insert(at, text)),
                    Some(Some(code)) => add(insert(code, text)),
                    Some(None) => ["<?php ", text, " ?>"].into_iter().for_each(|text| add(insert(at, text))),
                }
            }
            Change::Delete(span) | Change::Skip(span, _) => {
                add(if let Change::Delete(_) = change { Edit::Delete(span) } else { Edit::Skip(span) });
                let starts_in_html = was_in_html && span.start == at;
                let is_body = matches!(change, Change::Skip(_, StandIn::Body));
                let texts = [
                    (starts_in_html && !is_in_html, "<?php "),
                    (is_body, ";"),
                    (!starts_in_html && is_in_html, "?>"),
                ];
                texts
                    .into_iter()
                    .filter(|&(is_due, _)| is_due)
                    .for_each(|(_, text)| add(insert(span.end, text)));
            }
            Change::Gap(span) if span.is_empty() => {}
            Change::Gap(span) => add(Edit::Delete(span)),
            Change::Close(text) => add(insert(at, text)),
            Change::Quote(span) => add(insert(span.start, quote_at_end(&source[span.range()]))),
        }
    }
    edits.sort_by_key(|(_, edit)| edit.span().start);
    with_spaces(&edits, source)
}

/// If an opening tag stands at `at`: where the code behind it starts.
fn code_after_tag(source: &[u8], at: u32, release: Release) -> Option<u32> {
    let mut tokens = tokens(&source[at as usize..], &Options::default().release(release)).ok()?;
    let tag = tokens
        .next()
        .filter(|tag| tag.kind == TokenKind::T_OPEN_TAG && tag.span.len() as usize != "<?php".len())?;
    Some(at + tokens.find(|token| !token.kind.is_trivia()).map_or(tag.span.end, |token| token.span.start))
}

/// Adds a space wherever two tokens would fuse into another.
fn with_spaces(edits: &[(usize, Edit)], source: &[u8]) -> Vec<(usize, Edit)> {
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || b"_\\$".contains(&byte) || !byte.is_ascii();
    let is_operator = |byte: u8| b"+-*/%=<>!&|^?:.".contains(&byte);
    let fuses = |left: u8, right: u8| {
        let is_number = (left.is_ascii_digit() && right == b'.') || (left == b'.' && right.is_ascii_digit());
        (is_word(left) && is_word(right)) || (is_operator(left) && is_operator(right)) || is_number
    };
    let (mut spaced, mut last, mut end) = (Vec::new(), b' ', 0);
    for (index, &(error, edit)) in edits.iter().enumerate() {
        let (span, text) = (edit.span(), edit.text().as_bytes());
        let space = |at| (error, Edit::Insert { at, text: " " });
        last = if span.start > end { source[span.range().start - 1] } else { last };
        spaced.extend(
            text.first().filter(|&&first| fuses(last, first) && first != b'<').map(|_| space(span.start)),
        );
        spaced.push((error, edit));
        (last, end) = (text.last().copied().unwrap_or(last), span.end);
        let is_source_next =
            edits.get(index + 1).is_none_or(|(_, next)| next.span().start > end) && !text.ends_with(b"?>");
        let next =
            source.get(end as usize).filter(|_| is_source_next && edit != Edit::Insert { at: end, text: "" });
        spaced.extend(next.filter(|&&next| fuses(last, next)).map(|_| space(end)));
    }
    spaced
}

/// Whether the edits give code that parses. Those that lack some text cannot be tried, and pass.
pub(super) fn hold(edits: &[(usize, Edit)], source: &[u8], options: &Options) -> bool {
    let (mut text, mut copied) = (Vec::with_capacity(source.len() + 16), 0);
    for &(_, edit) in edits {
        match source.get(copied..edit.span().range().start) {
            _ if matches!(edit, Edit::Insert { text: "", .. }) => return true,
            Some(kept) => text.extend_from_slice(kept),
            None => return false,
        }
        text.extend_from_slice(edit.text().as_bytes());
        copied = edit.span().range().end;
    }
    text.extend_from_slice(&source[copied..]);
    crate::parser::parse(&Arena::new(), &text, options).is_ok()
}

pub(super) fn quote_at_end(string: &[u8]) -> &'static str {
    if string.ends_with(b"\"") { "\"" } else { "'" }
}

/// The text of a token that has only one.
pub(super) fn spelling(token: TokenKind, release: Release) -> Option<&'static str> {
    match token.alias(release) {
        Some(alias) => alias.strip_prefix('\'')?.strip_suffix('\''),
        None => Some(token.name()),
    }
}
