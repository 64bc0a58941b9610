//! Source to tokens. The rules are generated from `zend_language_scanner.l`; the modules here are what
//! its actions call. Knows nothing of the grammar.

mod brackets;
mod bytes;
mod casts;
mod comments;
mod escapes;
mod heredocs;
mod kind;
mod numbers;
mod search;
mod strings;
mod tags;
mod tokens;
mod tolerant;

#[allow(warnings, clippy::all)]
mod generated {
    use fearless_simd::prelude::*;

    use super::bytes::*;
    use super::kind::named::*;
    use super::search::{Bytes, Stop, between};
    use super::{Mode, SKIPPED, Scanner, TokenKind};
    include!(concat!(env!("OUT_DIR"), "/scanner.rs"));
}

pub(crate) use bytes::{continues_label, line_break_of, line_breaks, starts_label};
use generated::State;
pub use kind::TokenKind;
pub(crate) use search::with_bit_instructions;
use search::{Splats, Stop};
pub use tokens::{Token, Tokens, tokens};

use crate::ast::raw::Word;
use crate::ast::{Arena, NotedComment};
use crate::source::{Diagnostic, Message, Options, Release, Span, Warning, message};

/// What an action gives when it has no token.
const SKIPPED: TokenKind = TokenKind(u8::MAX);

/// Who the tokens are for. Each mode gets its own copy of the scanner, so none pays for another.
pub(crate) trait Mode<'a> {
    const PARSING: bool;
    const PAIRS_BRACKETS: bool = true;

    /// Where the values of literals go, if they are wanted.
    #[inline(always)]
    fn arena(&self) -> Option<&'a Arena> {
        None
    }

    /// Hears of the white space before a token, which may be empty.
    #[inline(always)]
    fn blanks(&mut self, _: Span, _line: u32) {}
}

/// For the parser: no white space or comments, and literals have values.
impl<'a> Mode<'a> for &'a Arena {
    const PARSING: bool = true;

    #[inline(always)]
    fn arena(&self) -> Option<&'a Arena> {
        Some(self)
    }
}

/// For finding the end of a heredoc: only kinds and failures count.
struct Lookahead;

impl Mode<'_> for Lookahead {
    const PARSING: bool = false;
}

#[derive(Clone)]
pub(crate) struct Scanner<'a, M> {
    pub source: &'a [u8],
    /// Where the last token starts.
    pub start: usize,
    /// Where the last token ends. One past the source once its end has been read.
    pub cursor: usize,
    /// The value of the last token that had one.
    pub value: Word<'a>,
    /// The line on which the last token starts.
    pub token_line: u32,
    /// Zend's idea of the current line.
    pub line: u32,
    /// The last doc comment, until a declaration takes it or a `}` drops it.
    pub doc_comment: Word<'a>,
    /// The exception that PHP has pending.
    pub failure: Option<Diagnostic>,
    pub warnings: Vec<Warning>,
    pub last_comment: Option<&'a NotedComment<'a>>,
    pub release: Release,
    pub mode: M,
    /// A failure stops neither the scanner nor an action, and brackets are left to the parser.
    pub is_tolerant: bool,
    release_bit: u16,
    short_tags: bool,
    /// The last token ended in a line break that counts only from the next token on.
    owes_line: bool,
    state: State,
    outer_states: Vec<State>,
    splats: &'static Splats,
    brackets: Vec<brackets::OpenBracket>,
    heredocs: heredocs::Heredocs<'a>,
}

impl<'a, M: Mode<'a>> Scanner<'a, M> {
    pub fn new(source: &'a [u8], options: &Options, mode: M) -> Self {
        Self {
            source,
            start: 0,
            cursor: 0,
            value: Word::NULL,
            token_line: 1,
            line: 1,
            doc_comment: Word::NULL,
            failure: None,
            warnings: Vec::new(),
            last_comment: None,
            release: options.release,
            mode,
            is_tolerant: false,
            release_bit: options.release.bit(),
            short_tags: options.short_tags,
            owes_line: false,
            state: if options.skips_shebang { State::SHEBANG } else { State::INITIAL },
            outer_states: Vec::with_capacity(32),
            splats: Splats::get(),
            brackets: Vec::with_capacity(if M::PAIRS_BRACKETS { 32 } else { 0 }),
            heredocs: heredocs::Heredocs::default(),
        }
    }

    /// After [`TokenKind::END`], or `T_ERROR` with a failure, there is nothing more to read.
    #[inline(never)]
    pub fn next_token(&mut self) -> TokenKind {
        // For one token, choosing the processor's newer instructions would cost more than they save.
        self.token_from(self.cursor).0
    }

    /// The same for a caller that keeps the cursor in a register: takes it, and gives the new one.
    #[inline(always)]
    pub fn token_from(&mut self, mut cursor: usize) -> (TokenKind, usize) {
        loop {
            let token;
            (token, cursor) = if self.state == State::ST_IN_SCRIPTING {
                self.scan_ST_IN_SCRIPTING(cursor)
            } else if self.state == State::ST_LOOKING_FOR_PROPERTY {
                self.scan_ST_LOOKING_FOR_PROPERTY(cursor)
            } else {
                self.scan_outside_code()
            };
            if token != SKIPPED {
                return (token, cursor);
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn scan_outside_code(&mut self) -> (TokenKind, usize) {
        self.line += u32::from(std::mem::take(&mut self.owes_line) && !self.heredocs.is_looking_ahead());
        self.scan_in(self.state, self.cursor)
    }

    /// Gives the start of the token after `at`, with its first byte.
    #[inline(always)]
    fn skip_whitespace(&mut self, at: usize) -> (usize, u8) {
        let line = self.line;
        // Most tokens follow one space or none, and which of the two is too hard to predict for a branch.
        let mut start = at + usize::from(bytes::byte(self.source, at) == b' ');
        let mut first = bytes::byte(self.source, start);
        if first <= generated::LAST_BLANK {
            let lines;
            (start, lines) = Stop::BlanksEnd.find(self.source, start, self.splats);
            (first, self.line) = (bytes::byte(self.source, start), line + lines);
        }
        self.mode.blanks(Span::new(at as u32, start as u32), line);
        (start, first)
    }

    /// The next stop from `at`, or else the end of the source.
    #[inline(always)]
    fn next_stop(&self, stop: Stop, at: usize) -> usize {
        stop.find(self.source, at, self.splats).0
    }

    /// The last token's bytes.
    #[inline(always)]
    pub fn span(&self) -> Span {
        Span::new(self.start as u32, self.cursor as u32)
    }

    #[inline(always)]
    pub fn text(&self) -> &'a [u8] {
        &self.source[self.start..self.cursor]
    }

    /// Leaves the rest of the source unread.
    pub fn halt(&mut self) {
        self.source = &self.source[..self.cursor];
    }

    /// Throws or warns, as this release does, and says whether it threw. A later failure replaces an earlier one.
    #[cold]
    pub fn report(&mut self, message: Message, span: Span) -> bool {
        match Diagnostic::new(&message, self.release, self.line, span).map(Diagnostic::into_warning) {
            Some(Err(error)) => {
                self.failure = Some(error);
                return true;
            }
            Some(Ok(warning)) if M::PARSING => self.warnings.push(warning),
            _ => {}
        }
        false
    }

    /// Reports a fault in `token`. Gives it back, unless that is an error which ends the parse.
    #[cold]
    fn faulty(&mut self, message: Message, token: TokenKind) -> TokenKind {
        let has_thrown = self.report(message, self.span());
        if has_thrown && M::PARSING && !self.is_tolerant { TokenKind::T_ERROR } else { token }
    }

    #[inline(always)]
    fn begin_token(&mut self, start: usize) {
        self.start = start;
        self.token_line = self.line;
    }

    #[inline(always)]
    fn push_state(&mut self, state: State) {
        self.outer_states.push(std::mem::replace(&mut self.state, state));
    }

    #[inline(always)]
    fn pop_state(&mut self) {
        self.state = self.outer_states.pop().unwrap_or(self.state);
    }

    /// Shortens the token to its first bytes.
    #[inline(always)]
    fn keep(&mut self, bytes: usize) {
        self.cursor = self.start + bytes;
    }

    /// Shortens the token by its last bytes.
    #[inline(always)]
    fn give_back(&mut self, bytes: usize) {
        self.cursor -= bytes;
    }

    /// Reads the same bytes again, in the new state.
    #[inline(always)]
    fn rescan(&mut self) -> TokenKind {
        self.keep(0);
        SKIPPED
    }

    #[inline(always)]
    fn first_byte(&self) -> u8 {
        bytes::byte(self.source, self.start)
    }

    /// A token that only a listing shows.
    #[inline(always)]
    fn trivia(&self, token: TokenKind) -> TokenKind {
        if M::PARSING { SKIPPED } else { token }
    }

    /// A token whose value is its text after a prefix.
    #[inline(always)]
    fn word(&mut self, token: TokenKind, prefix: usize) -> TokenKind {
        self.value_is_text(prefix, 0);
        token
    }

    #[inline(always)]
    fn value_is_text(&mut self, before: usize, after: usize) {
        if let Some(arena) = self.mode.arena() {
            self.value =
                Word::slice(arena, self.source, self.start + before, self.cursor - after, before, after);
        }
    }

    fn value_is_copy_of(&mut self, bytes: &[u8]) {
        if let Some(arena) = self.mode.arena() {
            self.value = Word::bytes(arena, arena.bump.alloc_slice_copy(bytes), self.span());
        }
    }

    fn count_lines(&mut self) {
        self.line += bytes::line_breaks(self.text());
    }

    /// Whether the byte that a rule for any byte has matched lies past the source.
    fn has_read_end(&self) -> bool {
        self.cursor > self.source.len()
    }

    fn bad_character(&mut self) -> TokenKind {
        if self.has_read_end() { self.end_of_file() } else { TokenKind::T_BAD_CHARACTER }
    }

    #[cold]
    fn unexpected_character(&mut self, token: TokenKind) -> TokenKind {
        if self.has_read_end() {
            return self.end_of_file();
        }
        let (byte, state) = (self.first_byte(), if self.state == State::ST_VAR_OFFSET { 6_u8 } else { 0 });
        if byte == 0 {
            return self.faulty(message::unexpected_character_nul(), token);
        }
        self.faulty(message::unexpected_character(&[byte][..], byte, state), token)
    }
}
