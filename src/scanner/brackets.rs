//! Pairs brackets, so that an error can name the one that is open.

use super::{Mode, Scanner, TokenKind};
use crate::source::Feature;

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
    pub(super) fn close_bracket(&mut self) -> TokenKind {
        let closer = self.first_byte();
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
        if self.forgives || !self.release.has(Feature::BracketPairing) {
            return token;
        }
        let mut message = String::new();
        match self.brackets.last() {
            Some(open) => {
                message += &format!("Unclosed '{}'", char::from(open.character));
                message.extend((open.line != self.line).then(|| format!(" on line {}", open.line)));
                message.extend(closer.map(|closer| format!(" does not match '{}'", char::from(closer))));
            }
            None => message.extend(closer.map(|closer| format!("Unmatched '{}'", char::from(closer)))),
        }
        self.fail(message, token)
    }
}
