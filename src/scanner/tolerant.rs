//! What a tolerant parse asks of the scanner.

use super::bytes::line_breaks;
use super::{Scanner, State, TokenKind};
use crate::ast::Arena;
use crate::ast::raw::Word;

impl<'a> Scanner<'a, &'a Arena> {
    /// The next token, with a value and a right line count even if it leaves a failure.
    #[inline]
    pub fn tolerant_token(&mut self) -> TokenKind {
        self.value = Word::NULL;
        let token = self.next_token();
        let is_cut_off = token == TokenKind::T_ENCAPSED_AND_WHITESPACE && self.value.is_null();
        if is_cut_off {
            self.value_is_text(0, 0);
        }
        if is_cut_off || self.failure.is_some() {
            self.line = self.token_line + line_breaks(self.text()) - u32::from(self.owes_line);
        }
        token
    }

    /// Whether the offset and the line are all that [`resume`](Self::resume) needs to go on from here.
    pub fn is_in_plain_code(&self) -> bool {
        self.is_at_code() && self.outer_states.iter().all(|&state| state == State::ST_IN_SCRIPTING)
    }

    /// Whether what comes next is code, perhaps inside a string.
    pub fn is_at_code(&self) -> bool {
        self.state == State::ST_IN_SCRIPTING
    }

    /// Whether what comes next is the text of a string.
    pub fn is_in_string(&self) -> bool {
        !self.is_at_code() && self.state != State::INITIAL && self.state != State::ST_LOOKING_FOR_PROPERTY
    }

    /// Moves a new scanner into code.
    pub fn resume(&mut self, offset: u32, line: u32) {
        (self.state, self.cursor, self.line) = (State::ST_IN_SCRIPTING, offset as usize, line);
    }

    /// Goes on as if `token` stood at the cursor.
    pub fn pretend(&mut self, token: TokenKind) {
        self.begin_token(self.cursor);
        if self.state == State::ST_LOOKING_FOR_PROPERTY {
            self.pop_state();
        }
        match token.character() {
            Some('{') if self.is_at_code() => self.push_state(State::ST_IN_SCRIPTING),
            Some('}') if self.is_at_code() => self.pop_state(),
            Some(']') if self.state == State::ST_VAR_OFFSET => self.pop_state(),
            _ => {}
        }
    }

    /// Makes the last token, which starts with a quote, a plain string that ends at `end` on the same line.
    pub fn end_string_at(&mut self, end: u32) -> TokenKind {
        let opener = 1 + usize::from(self.first_byte().is_ascii_alphabetic());
        self.resume(end, self.token_line);
        self.failure = None;
        self.word(TokenKind::T_CONSTANT_ENCAPSED_STRING, opener)
    }

    /// The bytes that were read twice, to find the ends of heredocs.
    pub fn bytes_read_ahead(&self) -> usize {
        self.heredocs.bytes_read_ahead
    }
}
