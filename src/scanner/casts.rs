//! The casts that PHP has deprecated or removed.

use super::{Mode, Scanner, TokenKind};
use crate::source::Level;

impl<'a, M: Mode<'a>> Scanner<'a, M> {
    pub(super) fn long_cast(&mut self, long: &str, short: &str, token: TokenKind) -> TokenKind {
        let message = format!("Non-canonical cast ({long}) is deprecated, use the ({short}) cast instead");
        self.warn(Level::Deprecated, message, self.span());
        token
    }

    pub(super) fn deprecated_real_cast(&mut self) -> TokenKind {
        self.warn(Level::Deprecated, "The (real) cast is deprecated, use (float) instead", self.span());
        TokenKind::T_DOUBLE_CAST
    }

    pub(super) fn removed_real_cast(&mut self) -> TokenKind {
        if !M::PARSING {
            return TokenKind::T_DOUBLE_CAST;
        }
        self.fail("The (real) cast has been removed, use (float) instead", TokenKind::T_DOUBLE_CAST)
    }
}
