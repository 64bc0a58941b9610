//! What `token_get_all` gives.

use super::{Mode, Scanner, State, TokenKind, with_bit_instructions};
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
    Ok(Tokens { scanner: Scanner::new(source, options, Listing::new()), given: 0, until_data: None })
}

/// The iterator that [`tokens`] gives.
#[derive(Clone)]
pub struct Tokens<'a> {
    scanner: Scanner<'a, Listing>,
    /// How many tokens of the listing's batch have been given out.
    given: usize,
    /// After `__halt_compiler`: how many more tokens come before the rest is data.
    until_data: Option<u8>,
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    #[inline]
    fn next(&mut self) -> Option<Token> {
        if self.given == self.scanner.mode.len {
            self.refill();
        }
        let listing = &self.scanner.mode;
        let token = (self.given < listing.len).then_some(listing.batch[self.given % BATCH])?;
        self.given += 1;
        Some(token)
    }

    #[inline]
    fn fold<B, F: FnMut(B, Token) -> B>(mut self, mut folded: B, mut step: F) -> B {
        loop {
            let listing = &self.scanner.mode;
            folded = listing.batch[self.given..listing.len].iter().copied().fold(folded, &mut step);
            self.refill();
            if self.scanner.mode.len == 0 {
                return folded;
            }
        }
    }
}

impl Tokens<'_> {
    /// Leaves the batch empty only at the end.
    fn refill(&mut self) {
        (self.given, self.scanner.mode.len) = (0, 0);
        with_bit_instructions(
            #[inline(always)]
            || self.scan_batch(),
        );
    }

    #[inline(always)]
    fn scan_batch(&mut self) {
        // One round lists a token, the white space before it and at most two things more.
        const ROUND: usize = 4;
        let mut cursor = self.scanner.cursor;
        while self.scanner.mode.len + ROUND < BATCH {
            let kind;
            (kind, cursor) = self.scanner.token_from(cursor);
            let span = Span::new(self.scanner.start as u32, cursor as u32);
            // Until 7.3 PHP leaves a bad character out.
            let is_listed = kind != TokenKind::END && kind != TokenKind::T_ERROR;
            self.scanner.mode.push_if(is_listed, Token { kind, line: self.scanner.token_line, span });
            if kind == TokenKind::END {
                return;
            }
            if kind == TokenKind::T_HALT_COMPILER || self.until_data.is_some() {
                cursor = self.count_down_to_data(kind);
            }
        }
    }

    /// Gives the new cursor.
    #[cold]
    fn count_down_to_data(&mut self, kind: TokenKind) -> usize {
        use TokenKind as T;
        let is_counted =
            ![T::T_WHITESPACE, T::T_OPEN_TAG, T::T_COMMENT, T::T_DOC_COMMENT, T::T_ERROR].contains(&kind);
        self.until_data = Some(self.until_data.map_or(3, |count| count - u8::from(is_counted)));
        let scanner = &mut self.scanner;
        if self.until_data.take_if(|count| *count == 0).is_some() {
            let span = Span::new(scanner.cursor as u32, scanner.source.len() as u32);
            // PHP gives the data the line of the token before.
            scanner
                .mode
                .push_if(!span.is_empty(), Token { kind: T::T_INLINE_HTML, line: scanner.token_line, span });
            (scanner.cursor, scanner.state) = (scanner.source.len(), State::INITIAL);
        }
        scanner.cursor
    }
}

const BATCH: usize = 128;

/// The scanner's mode for `token_get_all`: every byte is in a token, and errors do not stop it.
///
/// It lists a batch at a time, so that whether white space comes next is never a branch.
#[derive(Clone)]
struct Listing {
    batch: [Token; BATCH],
    len: usize,
}

impl Listing {
    fn new() -> Self {
        Self { batch: [Token { kind: TokenKind::END, line: 0, span: Span::default() }; BATCH], len: 0 }
    }

    #[inline(always)]
    fn push_if(&mut self, is_wanted: bool, token: Token) {
        self.batch[self.len % BATCH] = token;
        self.len += usize::from(is_wanted);
    }
}

impl Mode<'_> for Listing {
    const PARSING: bool = false;
    const PAIRS_BRACKETS: bool = false;

    #[inline(always)]
    fn blanks(&mut self, span: Span, line: u32) {
        self.push_if(span.start != span.end, Token { kind: TokenKind::T_WHITESPACE, line, span });
    }
}

impl std::fmt::Debug for Tokens<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Tokens").field("offset", &self.scanner.cursor).finish_non_exhaustive()
    }
}
