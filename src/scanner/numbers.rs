//! The values of numbers.

use super::{Mode, Scanner, TokenKind};
use crate::ast::raw::Word;
use crate::source::{Feature, message};

impl<'a, M: Mode<'a>> Scanner<'a, M> {
    #[inline(never)]
    pub(super) fn integer(&mut self) -> TokenKind {
        let text = self.text();
        if text[0] != b'0' {
            return self.digits(text, 10);
        }
        let Some(bad_digit) = text.iter().position(|digit| b"89".contains(digit)) else {
            return self.digits(text, 8);
        };
        const DIGITS_THAT_ALWAYS_FIT: usize = 19;
        let mut listed = self.digits(&text[..bad_digit], 8);
        if text.len() > DIGITS_THAT_ALWAYS_FIT && !self.release.has(Feature::BadOctalByValue) {
            listed = TokenKind::T_DNUMBER;
        }
        self.faulty(message::invalid_number(), listed)
    }

    pub(super) fn prefixed_integer(&mut self, radix: u32) -> TokenKind {
        self.digits(&self.text()["0x".len()..], radix)
    }

    /// An integer that is too large becomes a float.
    #[inline(always)]
    fn digits(&mut self, text: &[u8], radix: u32) -> TokenKind {
        let mut digits = text.iter().filter_map(|&digit| char::from(digit).to_digit(radix));
        let exact =
            digits.try_fold(0_i64, |value, digit| value.checked_mul(radix.into())?.checked_add(digit.into()));
        let Some(value) = exact else { return self.give_float(overflowed(text, radix)) };
        self.give_integer(value, TokenKind::T_LNUMBER)
    }

    #[inline(never)]
    pub(super) fn float(&mut self) -> TokenKind {
        self.give_float(if M::PARSING { decimal(self.text()) } else { 0.0 })
    }

    pub(super) fn integer_offset(&mut self) -> TokenKind {
        match str::from_utf8(self.text()).ok().and_then(|digits| digits.parse().ok()) {
            Some(value) => self.give_integer(value, TokenKind::T_NUM_STRING),
            None => self.word(TokenKind::T_NUM_STRING, 0),
        }
    }

    #[inline(always)]
    fn give_integer(&mut self, value: i64, token: TokenKind) -> TokenKind {
        if let Some(arena) = self.mode.arena() {
            self.value = Word::int(arena, value, self.span());
        }
        token
    }

    fn give_float(&mut self, value: f64) -> TokenKind {
        if let Some(arena) = self.mode.arena() {
            self.value = Word::float(arena, value, self.span());
        }
        TokenKind::T_DNUMBER
    }
}

fn decimal(text: &[u8]) -> f64 {
    let text = str::from_utf8(text).unwrap_or_default();
    text.parse().or_else(|_| text.replace('_', "").parse()).unwrap_or(f64::NAN)
}

/// Outside base ten PHP rounds after each digit, so the result is not always the nearest float.
#[cold]
fn overflowed(text: &[u8], radix: u32) -> f64 {
    if radix == 10 {
        return decimal(text);
    }
    // In binary and octal it adds the character, and rounds again when it takes the '0' away.
    let bias = if radix == 16 { 0.0 } else { f64::from(b'0') };
    let digits = text.iter().filter_map(|&digit| char::from(digit).to_digit(radix));
    digits.fold(0.0, |value, digit| value * f64::from(radix) + (f64::from(digit) + bias) - bias)
}
