//! Repairs that CPCT+ cannot see, because they lie before the error or change how the rest is scanned.

use super::patches::{Candidate, Change, Origin, SEMICOLON, Token};
use super::states::{Entry, Probe};
use crate::scanner::TokenKind;
use crate::source::Span;

/// How far a repair other than a `}` may lie before its error.
pub(super) const TOKENS_BEHIND: usize = 16;
pub(super) const BYTES_BEHIND: u32 = 96;
/// How many tokens, from the error on, a repair may change.
pub(super) const TOKENS_AHEAD: usize = 7;

const BEFORE_MEMBER: [TokenKind; 3] =
    [TokenKind::T_OBJECT_OPERATOR, TokenKind::T_NULLSAFE_OBJECT_OPERATOR, TokenKind::T_PAAMAYIM_NEKUDOTAYIM];

/// The surroundings of an error.
pub(super) struct ErrorContext {
    pub error: Token,
    /// As it was before the parser saw the error.
    pub stack: Vec<Entry>,
    pub behind: Vec<Token>,
    /// From the error on. The end of the file repeats to fill them.
    pub ahead: Vec<Token>,
}

impl ErrorContext {
    /// The error and the tokens before it, the nearest first.
    fn backwards(&self) -> impl Iterator<Item = &Token> {
        std::iter::once(&self.error).chain(self.behind.iter().rev().take(TOKENS_BEHIND))
    }
}

pub(super) fn inserting(at: u32, tokens: &[TokenKind]) -> Candidate {
    tokens.iter().map(|&token| (at, Change::Insert(token))).collect()
}

/// The end of a block such as `if (…):`, which takes two tokens.
pub(super) fn block_end(context: &ErrorContext, probe: &Probe<'_>) -> Option<Candidate> {
    use TokenKind as T;
    let ends = [T::T_ENDIF, T::T_ENDFOREACH, T::T_ENDFOR, T::T_ENDWHILE, T::T_ENDSWITCH, T::T_ENDDECLARE];
    let fits = |&end: &TokenKind| probe.allows(&[end, SEMICOLON, context.error.kind]);
    ends.into_iter().find(fits).map(|end| inserting(context.error.after, &[end, SEMICOLON]))
}

/// An editor needs the name behind `$a->` in the tree, whatever is wrong with the rest of the statement.
pub(super) fn member_name(context: &ErrorContext) -> Option<Candidate> {
    let last = context.behind.last().filter(|last| BEFORE_MEMBER.contains(&last.kind))?;
    Some(inserting(last.span.end, &[TokenKind::T_STRING]))
}

/// Ends a line that stops after `->` or inside a string, so that the next line is not taken for its rest.
/// Each candidate comes with the offset from which progress counts.
pub(super) fn unfinished_lines(context: &ErrorContext, source: &[u8]) -> Vec<(Candidate, u32)> {
    let mut found = Vec::new();
    for token in context.backwards().filter(|token| token.origin == Origin::Source) {
        match token.kind {
            kind if BEFORE_MEMBER.contains(&kind) => {
                let next = source[token.span.range().end..].iter().find(|byte| !b" \t".contains(byte));
                if matches!(next, Some(b'\n' | b'\r')) {
                    let name = inserting(token.span.end, &[TokenKind::T_STRING, SEMICOLON]);
                    found.push((name, context.error.span.start));
                }
            }
            TokenKind::T_CONSTANT_ENCAPSED_STRING
            | TokenKind::T_ENCAPSED_AND_WHITESPACE
            | TokenKind(b'"') => {
                found.extend(string_ends(token, source).map(|end| {
                    (vec![(token.after, Change::EndString(Span::new(token.span.start, end)))], end)
                }));
            }
            _ => {}
        }
    }
    found
}

/// If `token` opens a string that its line does not close: the places in the punctuation that ends the line.
fn string_ends(token: &Token, source: &[u8]) -> impl Iterator<Item = u32> + use<> {
    const LONGEST_LINE: usize = 4096;
    const MOST_PUNCTUATION: usize = 6;
    let rest = &source[token.span.range().start..];
    let rest = &rest[..rest.len().min(LONGEST_LINE)];
    let line = rest[..memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len())].trim_ascii_end();
    let text = match line {
        [b'b' | b'B', quote @ (b'\'' | b'"'), text @ ..] | [quote @ (b'\'' | b'"'), text @ ..] => {
            let is_closed = if token.span.len() > 1 {
                token.span.range().len() < line.len()
            } else {
                text.contains(quote)
            };
            (!is_closed).then_some(text)
        }
        _ => None,
    };
    let is_punctuation = |byte: &&u8| b";,)]{ ".contains(byte);
    let ends = text
        .map_or(0, |text| 1 + text.iter().rev().take(MOST_PUNCTUATION).take_while(is_punctuation).count());
    let line_end = token.span.start + line.len() as u32;
    (0..ends as u32).map(move |kept| line_end - kept)
}

/// A token that the parser did not miss at once: `"{$a b"`, or `public f() {}`.
pub(super) fn earlier_tokens(context: &ErrorContext) -> impl Iterator<Item = Candidate> {
    let places = context.backwards().filter(|token| token.is_real());
    let kinds = [SEMICOLON, TokenKind(b')'), TokenKind(b']'), TokenKind(b'}'), TokenKind::T_FUNCTION];
    places.flat_map(move |token| kinds.map(|kind| inserting(token.after, &[kind])))
}
