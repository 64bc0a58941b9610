//! Works out the escapes of double quotes, backticks and heredocs.

use super::bytes::line_breaks;
use super::{Mode, Scanner, TokenKind};
use crate::source::{Message, message};

impl<'a, M: Mode<'a>> Scanner<'a, M> {
    /// Counts the lines of `text`. If it has escapes, sets the value of `token` to what it stands for.
    ///
    /// `quote` is the one that can be escaped; a heredoc gives the backslash, as it has none.
    #[inline(never)]
    pub(super) fn unescape(&mut self, text: &[u8], quote: u8, token: TokenKind) -> TokenKind {
        let mut value = Vec::new();
        let (mut copied, mut counted) = (0, 0);
        while let Some(distance) = memchr::memchr(b'\\', &text[copied..]) {
            let backslash = copied + distance;
            value.reserve(text.len() - copied);
            value.extend_from_slice(&text[copied..backslash]);
            let escape = decode(&text[backslash + 1..], quote, &mut value);
            if !matches!(escape, Ok(Escape { has_overflowed: false, .. })) {
                self.line += line_breaks(&text[std::mem::replace(&mut counted, backslash)..backslash]);
            }
            let Escape { len, has_overflowed } = match escape {
                Ok(escape) => escape,
                Err(message) => return self.faulty(message, token),
            };
            copied = backslash + 1 + len;
            if has_overflowed {
                self.report(message::octal_escape_overflow(&text[backslash..copied]), self.span());
            }
        }
        self.line += line_breaks(&text[counted..]);
        if copied > 0 {
            value.extend_from_slice(&text[copied..]);
            self.value_is_copy_of(&value);
        }
        token
    }
}

struct Escape {
    /// The bytes that it takes after the backslash.
    len: usize,
    has_overflowed: bool,
}

/// Appends what the escape at the start of `rest`, which follows a backslash, stands for.
fn decode(rest: &[u8], quote: u8, value: &mut Vec<u8>) -> Result<Escape, Message> {
    let (code, len) = match *rest {
        [b'n', ..] => (0x0a, 1),
        [b'r', ..] => (0x0d, 1),
        [b't', ..] => (0x09, 1),
        [b'v', ..] => (0x0b, 1),
        [b'e', ..] => (0x1b, 1),
        [b'f', ..] => (0x0c, 1),
        [same, ..] if [b'\\', b'$', quote].contains(&same) => (same.into(), 1),
        [b'0'..=b'7', ..] => leading_number(rest, 8, 3),
        [b'x' | b'X', digit, ..] if digit.is_ascii_hexdigit() => {
            let (code, digits) = leading_number(&rest[1..], 16, 2);
            (code, 1 + digits)
        }
        [b'u', b'{', ..] => return code_point(&rest[2..], value),
        _ => (b'\\'.into(), 0),
    };
    value.push(code as u8);
    Ok(Escape { len, has_overflowed: code > 0xff })
}

/// The number that `text` starts with, and how many digits it has.
fn leading_number(text: &[u8], radix: u32, most_digits: usize) -> (u32, usize) {
    let digits = text.iter().take(most_digits).map_while(|&digit| char::from(digit).to_digit(radix));
    digits.fold((0_u32, 0), |(number, count), digit| {
        (number.saturating_mul(radix).saturating_add(digit), count + 1)
    })
}

fn code_point(text: &[u8], value: &mut Vec<u8>) -> Result<Escape, Message> {
    let (code, digits) = leading_number(text, 16, usize::MAX);
    if digits == 0 || text.get(digits) != Some(&b'}') {
        return Err(message::invalid_codepoint());
    }
    match char::from_u32(code) {
        Some(character) => value.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        // PHP encodes a surrogate like any other code point.
        None if code <= 0xffff => {
            value.extend([0xed, 0x80 | (code >> 6 & 0x3f) as u8, 0x80 | (code & 0x3f) as u8])
        }
        None => return Err(message::invalid_codepoint_too_large()),
    }
    Ok(Escape { len: "u{}".len() + digits, has_overflowed: false })
}
