use std::fmt;

use crate::source::Release;

/// The kind of a token: one of PHP's `T_` constants, or a single character.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TokenKind(pub(crate) u8);

include!(concat!(env!("OUT_DIR"), "/tokens.rs"));

impl TokenKind {
    /// Whether it is white space or a comment.
    pub(crate) fn is_trivia(self) -> bool {
        matches!(self, Self::T_WHITESPACE | Self::T_COMMENT | Self::T_DOC_COMMENT)
    }

    pub(crate) const END: Self = Self(0);

    /// The name that `PhpToken::getTokenName()` gives: `T_STRING`, or the character itself.
    #[inline]
    pub fn name(self) -> &'static str {
        match self {
            Self::T_PAAMAYIM_NEKUDOTAYIM => "T_DOUBLE_COLON",
            _ => self.grammar_name(),
        }
    }

    /// The character, if the token is one.
    #[inline]
    pub fn character(self) -> Option<char> {
        self.0.is_ascii_punctuation().then_some(char::from(self.0))
    }

    #[inline]
    pub(crate) fn grammar_name(self) -> &'static str {
        NAMES[usize::from(self.0)]
    }

    /// Each token of `release` that is always spelt the same, with that spelling. Single characters are not among them.
    pub(crate) fn spellings(release: Release) -> impl Iterator<Item = (Self, &'static str)> {
        let known = ALIASES.iter().filter(move |(_, releases, _)| releases & release.bit() != 0);
        known.filter_map(|&(token, _, alias)| Some((token, alias.strip_prefix('\'')?.strip_suffix('\'')?)))
    }

    /// What `%token` calls it in error messages. A character is its own alias, in single quotes.
    pub(crate) fn alias(self, release: Release) -> Option<&'static str> {
        let found =
            ALIASES.iter().find(|(token, releases, _)| *token == self && releases & release.bit() != 0);
        found.map(|(_, _, alias)| *alias)
    }
}

impl fmt::Debug for TokenKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
