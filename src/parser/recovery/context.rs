//! The surroundings of an error.

use super::indentation::Indentation;
use super::patches::Token;
use super::states::Entry;
use super::trials::Trials;
use crate::scanner::TokenKind;
use crate::source::Span;

/// How many tokens, from the error on, a repair may change.
pub(super) const TOKENS_AHEAD: usize = 7;
/// A context reaches back to the last sound line, within these bounds.
const BYTES_BEHIND: std::ops::RangeInclusive<u32> = 96..=1024;

pub(super) struct ErrorContext {
    pub error: Token,
    /// As they were before the parser saw the error.
    pub stack: Vec<Entry>,
    pub indentation: Indentation,
    /// See [`Indentation::levels`].
    pub levels: Vec<u32>,
    /// The tokens before the error, and the stack before those.
    pub behind: Vec<Token>,
    pub stack_behind: Vec<Entry>,
    /// From the error on. The end of the file repeats to fill them.
    pub ahead: Vec<Token>,
    /// The strings and block comments up to the error. One that is still open runs to the end of the file.
    pub quoted: Vec<Quoted>,
}

#[derive(Clone, Copy)]
pub(super) struct Quoted {
    /// The end of the token before it.
    pub after: u32,
    pub span: Span,
    /// The end of a heredoc's opening token.
    pub heredoc_body: Option<u32>,
}

impl Quoted {
    /// The block comment that follows the token which ends at `after`, if one does.
    pub fn comment_after(source: &[u8], after: u32) -> Option<Self> {
        let rest = source[after as usize..].trim_ascii_start();
        let len =
            memchr::memmem::find(rest.strip_prefix(b"/*")?, b"*/").map_or(rest.len(), |at| at + "/**/".len());
        let start = source.len() - rest.len();
        Some(Self { after, span: Span::new(start as u32, (start + len) as u32), heredoc_body: None })
    }
}

impl Trials<'_> {
    /// Reads up to the error again, since the failed run has reduced its stack on the wrong token.
    pub(super) fn context_of(&mut self, error: Token, sound_line: u32) -> ErrorContext {
        let distance =
            error.after.saturating_sub(sound_line).clamp(*BYTES_BEHIND.start(), *BYTES_BEHIND.end());
        let mut run = self.run_from(error.after.saturating_sub(distance));
        let (stack_behind, patches) = (run.stack.entries.clone(), &self.plan.patches);
        let (mut behind, mut quoted, mut open) = (Vec::with_capacity(128), Vec::<Quoted>::new(), Vec::new());
        loop {
            let token @ Token { kind, after, span, .. } = run.read(patches);
            let comments = std::iter::successors(run.scanner.last_comment, |comment| comment.before);
            let comments = comments.map(|comment| comment.span).take_while(|span| span.start >= after);
            let comments = comments.filter(|span| self.source[span.range()].starts_with(b"/*"));
            quoted.extend(comments.map(|span| Quoted { after, span, heredoc_body: None }));
            let heredoc_body = (kind == TokenKind::T_START_HEREDOC).then_some(span.end);
            match kind {
                TokenKind(b'"' | b'`') | TokenKind::T_START_HEREDOC if run.scanner.is_in_string() => {
                    open.push(quoted.len());
                    quoted.push(Quoted {
                        after,
                        span: Span::new(span.start, self.source.len() as u32),
                        heredoc_body,
                    });
                }
                TokenKind(b'"' | b'`') | TokenKind::T_END_HEREDOC => {
                    open.pop().inspect(|&index| quoted[index].span.end = span.end);
                }
                TokenKind::T_CONSTANT_ENCAPSED_STRING | TokenKind::T_ENCAPSED_AND_WHITESPACE
                    if run.scanner.is_at_code() =>
                {
                    quoted.push(Quoted { after, span, heredoc_body });
                }
                _ => {}
            }
            if token == error || run.take(token).is_some() {
                break;
            }
            behind.push(token);
        }
        quoted.retain(|it| it.span.end > sound_line);
        let tokens = std::iter::once(error).chain(std::iter::repeat_with(|| run.read(patches)));
        let ahead = tokens.take(TOKENS_AHEAD).collect();
        self.charge(&run);
        ErrorContext {
            error,
            stack: run.stack.entries,
            levels: run.indentation.levels(),
            indentation: run.indentation,
            behind,
            stack_behind,
            ahead,
            quoted,
        }
    }
}
