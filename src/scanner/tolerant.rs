//! What a tolerant parse asks of the scanner.

use super::bytes::line_breaks;
use super::{Scanner, State, TokenKind};
use crate::ast::Arena;
use crate::ast::raw::Word;
use crate::source::Span;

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

    pub fn is_in_html(&self) -> bool {
        self.state == State::INITIAL
    }

    /// Moves a new scanner into code.
    pub fn resume(&mut self, offset: u32, line: u32) {
        (self.state, self.cursor, self.line) = (State::ST_IN_SCRIPTING, offset as usize, line);
    }

    /// Goes on as if `token` stood at the cursor, and gives what the parser would see of it.
    pub fn pretend(&mut self, token: TokenKind) -> TokenKind {
        self.begin_token(self.cursor);
        if self.state == State::ST_LOOKING_FOR_PROPERTY {
            self.pop_state();
        }
        match token.character() {
            Some('{') if self.is_at_code() => self.push_state(State::ST_IN_SCRIPTING),
            Some('}') if self.is_at_code() => self.pop_state(),
            Some(']') if self.state == State::ST_VAR_OFFSET => self.pop_state(),
            _ if token == TokenKind::T_CLOSE_TAG => {
                self.state = State::INITIAL;
                return TokenKind(b';');
            }
            _ => {}
        }
        token
    }

    /// Takes the source to end at `end`, so that no string or comment runs past it. Gives the source as it was.
    pub fn stop_at(&mut self, end: usize) -> &'a [u8] {
        let source = self.source;
        std::mem::replace(&mut self.source, &source[..end])
    }

    /// After [`stop_at`](Self::stop_at): goes on at `offset` of the longer source, outside of any string.
    pub fn go_on_at(&mut self, source: &'a [u8], offset: usize) {
        self.line += line_breaks(&source[self.cursor..offset]);
        (self.source, self.cursor, self.failure) = (source, offset, None);
        self.outer_states.retain(|&state| state == State::ST_IN_SCRIPTING);
        if !self.is_in_html() {
            self.state = State::ST_IN_SCRIPTING;
        }
    }

    /// If the last token opens a string without variables that runs to the end of the source, makes it that string.
    pub fn close_plain_string(&mut self, token: TokenKind) -> TokenKind {
        let is_open = match self.state {
            State::ST_IN_SCRIPTING => token == TokenKind::T_ENCAPSED_AND_WHITESPACE,
            State::ST_DOUBLE_QUOTES if token == TokenKind(b'"') => {
                self.content_end(self.cursor, b'"').0 >= self.source.len()
            }
            _ => false,
        };
        if !is_open {
            return token;
        }
        let opener = 1 + usize::from(self.first_byte().is_ascii_alphabetic());
        self.resume(self.source.len() as u32, self.token_line + line_breaks(&self.source[self.start..]));
        self.word(TokenKind::T_CONSTANT_ENCAPSED_STRING, opener)
    }

    /// Makes these bytes the last token, as a string that lacks its opening quote.
    pub fn take_as_string(&mut self, span: Span) -> TokenKind {
        (self.start, self.cursor) = (span.range().start, span.range().end);
        self.value_is_text(0, 1);
        TokenKind::T_CONSTANT_ENCAPSED_STRING
    }

    /// For a reader that wants no values: no heredoc is read twice.
    pub fn leave_heredocs_indented(&mut self) {
        self.heredocs.keeps_indentation = true;
    }
}
