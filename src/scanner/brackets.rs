//! Pairs brackets, so that an error can name the one that is open.

use super::{Mode, Scanner, TokenKind};
use crate::source::message;

#[derive(Clone, Copy)]
pub(super) struct OpenBracket {
    character: u8,
    line: u32,
}

impl<'a, M: Mode<'a>> Scanner<'a, M> {
    #[inline(always)]
    pub(super) fn open_bracket(&mut self, character: u8, token: TokenKind) -> TokenKind {
        if M::PAIRS_BRACKETS {
            self.brackets.push(OpenBracket { character, line: self.line });
        }
        token
    }

    #[inline(always)]
    pub(super) fn close_bracket(&mut self, closer: u8) -> TokenKind {
        match self.brackets.last() {
            _ if !M::PAIRS_BRACKETS => {}
            // In ASCII a closer comes one or two places after its opener, and far from the others.
            Some(open) if closer.wrapping_sub(open.character) <= 2 => drop(self.brackets.pop()),
            _ => return self.unpaired(Some(closer), TokenKind(closer)),
        }
        TokenKind(closer)
    }

    pub(super) fn end_of_file(&mut self) -> TokenKind {
        self.cursor = self.source.len();
        if self.brackets.is_empty() { TokenKind::END } else { self.unpaired(None, TokenKind::END) }
    }

    #[cold]
    fn unpaired(&mut self, closer: Option<u8>, token: TokenKind) -> TokenKind {
        let open = self.brackets.last().map(|open| (char::from(open.character), open.line));
        let message = match (open, closer.map(char::from)) {
            _ if self.is_tolerant => return token,
            (Some((opener, line)), None) if line == self.line => message::unclosed_bracket(opener),
            (Some((opener, line)), None) => message::unclosed_bracket_on_line(opener, line),
            (Some((opener, line)), Some(closer)) if line == self.line => {
                message::mismatched_bracket(opener, closer)
            }
            (Some((opener, line)), Some(closer)) => message::mismatched_bracket_on_line(opener, line, closer),
            (None, Some(closer)) => message::unmatched_bracket(closer),
            (None, None) => return token,
        };
        self.faulty(message, token)
    }
}
