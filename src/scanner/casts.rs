//! The casts that PHP has deprecated or removed.

use super::{Mode, Scanner, TokenKind};
use crate::source::message;

impl<'a, M: Mode<'a>> Scanner<'a, M> {
    pub(super) fn long_cast(&mut self, long: &str, short: &str, token: TokenKind) -> TokenKind {
        self.faulty(message::non_canonical_cast(long, short), token)
    }

    pub(super) fn real_cast(&mut self) -> TokenKind {
        const TOKEN: TokenKind = TokenKind::T_DOUBLE_CAST;
        if M::PARSING { self.faulty(message::real_cast(), TOKEN) } else { TOKEN }
    }
}
