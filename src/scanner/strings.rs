//! Finds the ends of quoted strings.

use super::bytes::{byte, starts_label};
use super::search::Stop;
use super::{Mode, Scanner, State, TokenKind};
use crate::ast::raw::Word;

impl<'a, M: Mode<'a>> Scanner<'a, M> {
    #[inline(always)]
    pub(super) fn single_quoted(&mut self) -> TokenKind {
        let stop = self.next_stop(Stop::InSingleQuotes, self.cursor);
        if byte(self.source, stop) == b'\'' { self.plain_string(stop) } else { self.single_quoted_from(stop) }
    }

    /// A string on one line and without escapes, which most are, is its own value.
    #[inline(always)]
    fn plain_string(&mut self, closing_quote: usize) -> TokenKind {
        let opener = self.cursor - self.start;
        self.cursor = closing_quote + 1;
        self.value_is_text(opener, 1);
        TokenKind::T_CONSTANT_ENCAPSED_STRING
    }

    #[inline(never)]
    fn single_quoted_from(&mut self, mut at: usize) -> TokenKind {
        let (source, first) = (self.source, self.cursor);
        let is_escape = |at: usize| matches!(source[at..], [b'\\', b'\\' | b'\'', ..]);
        let (mut escapes, mut lines) = (0, 0);
        loop {
            at = self.next_stop(Stop::InSingleQuotes, at);
            match source[at..] {
                [b'\'', ..] => break,
                [b'\\', b'\\' | b'\'', ..] => (escapes, at) = (escapes + 1, at + 1),
                [b'\\', ..] | [b'\r', b'\n', ..] => {}
                [_, ..] => lines += 1,
                [] => {
                    self.cursor = source.len();
                    return TokenKind::T_ENCAPSED_AND_WHITESPACE;
                }
            }
            at += 1;
        }
        self.line += lines;
        let token = self.plain_string(at);
        if let Some(arena) = self.mode.arena().filter(|_| escapes > 0) {
            let mut next = first;
            let value = arena.bump.alloc_slice_fill_with(at - first - escapes, |_| {
                next += 1 + usize::from(is_escape(next));
                source[next - 1]
            });
            self.value = Word::bytes(arena, value, self.span());
        }
        token
    }

    /// A string without variables is one token. Any other is read piece by piece.
    #[inline(never)]
    pub(super) fn double_quoted(&mut self) -> TokenKind {
        let opener = self.cursor - self.start;
        let (stop, is_plain) = self.content_end(self.cursor, b'"');
        if self.source.get(stop) != Some(&b'"') {
            self.state = State::ST_DOUBLE_QUOTES;
            return TokenKind(b'"');
        }
        let token = self.plain_string(stop);
        if is_plain { token } else { self.unescape(&self.source[self.start + opener..stop], b'"', token) }
    }

    pub(super) fn string_content(&mut self, quote: u8) -> TokenKind {
        if self.has_read_end() {
            return self.end_of_file();
        }
        let (stop, is_plain) = self.content_end(self.start, quote);
        self.cursor = stop;
        let token = self.word(TokenKind::T_ENCAPSED_AND_WHITESPACE, 0);
        if is_plain { token } else { self.unescape(self.text(), quote, token) }
    }

    /// Where the text from `at` meets `quote`, a variable or the end, and whether it has neither an
    /// escape nor a line break.
    #[inline(always)]
    pub(super) fn content_end(&mut self, mut at: usize, quote: u8) -> (usize, bool) {
        let mut is_plain = true;
        loop {
            at = self.next_stop(Stop::InDoubleQuotes, at);
            let stop = byte(self.source, at);
            if stop == quote || at == self.source.len() || self.starts_variable(at) {
                return (at, is_plain);
            }
            is_plain &= !matches!(stop, b'\\' | b'\n' | b'\r');
            at += 1 + usize::from(stop == b'\\');
        }
    }

    /// Whether `$a`, `${` or `{$` stands at `at`.
    #[inline(always)]
    pub(super) fn starts_variable(&self, at: usize) -> bool {
        match (byte(self.source, at), byte(self.source, at + 1)) {
            (b'$', next) => next == b'{' || starts_label(next, self.release),
            pair => pair == (b'{', b'$'),
        }
    }
}
