//! What `token_get_all` gives.

use super::{Listing, Scanner, TokenKind};
use crate::source::{Options, Span, SyntaxError, check_size};

/// A token, which may be white space or a comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Token {
    /// Its kind.
    pub kind: TokenKind,
    /// The line on which it starts.
    pub line: u32,
    /// Its bytes.
    pub span: Span,
}

/// The tokens that PHP's `token_get_all` gives for `source`. Broken source has tokens too.
///
/// ```
/// let tokens = phast::tokens(b"<?php echo 1;", &phast::Options::default())?;
/// let names: Vec<&str> = tokens.map(|token| token.kind.name()).collect();
/// assert_eq!(names, ["T_OPEN_TAG", "T_ECHO", "T_WHITESPACE", "T_LNUMBER", ";"]);
/// # Ok::<(), phast::SyntaxError>(())
/// ```
///
/// # Errors
///
/// If the source is longer than [`MAX_SOURCE_BYTES`](crate::MAX_SOURCE_BYTES).
pub fn tokens<'a>(source: &'a [u8], options: &Options) -> Result<Tokens<'a>, SyntaxError> {
    check_size(source.len() as u64)?;
    Ok(Tokens { scanner: Scanner::new(source, options, Listing), until_data: None })
}

/// The iterator that [`tokens`] gives.
#[derive(Clone)]
pub struct Tokens<'a> {
    scanner: Scanner<'a, Listing>,
    /// After `__halt_compiler`: how many more tokens come before the rest is data.
    until_data: Option<u8>,
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        if self.until_data == Some(0) {
            return self.data();
        }
        let kind = self.scanner.next_token();
        match (kind, &mut self.until_data) {
            (TokenKind::END, _) => return None,
            (TokenKind::T_HALT_COMPILER, None) => self.until_data = Some(3),
            (_, None) => {}
            (
                TokenKind::T_WHITESPACE
                | TokenKind::T_OPEN_TAG
                | TokenKind::T_COMMENT
                | TokenKind::T_DOC_COMMENT,
                _,
            ) => {}
            (_, Some(count)) => *count -= 1,
        }
        Some(Token { kind, line: self.scanner.token_line, span: self.scanner.span() })
    }
}

impl Tokens<'_> {
    #[cold]
    fn data(&mut self) -> Option<Token> {
        let span = Span::new(self.scanner.cursor as u32, self.scanner.source.len() as u32);
        self.scanner.cursor = self.scanner.source.len();
        // PHP gives it the line of the token before.
        (!span.is_empty()).then_some(Token {
            kind: TokenKind::T_INLINE_HTML,
            line: self.scanner.token_line,
            span,
        })
    }
}
