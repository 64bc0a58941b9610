//! Numbers, and strings that PHP reads as numbers.

use std::cmp::Ordering;

use super::Constant;
use crate::source::{Feature, Tracked};

#[derive(Clone, Copy)]
pub(crate) enum Number {
    Int(i64),
    Float(f64),
}

impl Number {
    pub fn to_float(self) -> f64 {
        match self {
            Self::Int(value) => value as f64,
            Self::Float(value) => value,
        }
    }

    /// A float that is out of range wraps around.
    pub fn to_int(self) -> i64 {
        match self {
            Self::Int(value) => value,
            Self::Float(value) if value.is_finite() => (value % 2f64.powi(64)) as i128 as i64,
            Self::Float(_) => 0,
        }
    }

    /// Whether nothing is lost if it becomes an integer.
    pub fn is_whole(self) -> bool {
        matches!(self, Self::Int(_)) || self.to_int() as f64 == self.to_float()
    }

    /// PHP takes `NAN` to be greater than everything, on either side.
    pub fn compare(self, other: Self) -> Ordering {
        match (self, other) {
            (Self::Int(left), Self::Int(right)) => left.cmp(&right),
            _ => self.to_float().partial_cmp(&other.to_float()).unwrap_or(Ordering::Greater),
        }
    }
}

impl From<Number> for Constant<'_> {
    fn from(number: Number) -> Self {
        match number {
            Number::Int(value) => Self::Int(value),
            Number::Float(value) => Self::Float(value),
        }
    }
}

fn is_space(byte: &u8) -> bool {
    b" \t\n\r\x0b\x0c".contains(byte)
}

/// The number at the start of a string, and what follows it.
pub(super) fn leading_number(text: &[u8]) -> Option<(Number, &[u8])> {
    let text = &text[text.iter().take_while(|byte| is_space(byte)).count()..];
    let after_digits = |at: usize| at + text[at..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let after_sign = |at: usize| at + usize::from(matches!(text.get(at), Some(b'+' | b'-')));
    let mut end = after_digits(after_sign(0));
    if text.get(end) == Some(&b'.') {
        end = after_digits(end + 1);
    }
    if matches!(text.get(end), Some(b'e' | b'E')) && after_digits(after_sign(end + 1)) > after_sign(end + 1) {
        end = after_digits(after_sign(end + 1));
    }
    let digits = str::from_utf8(&text[..end]).ok()?;
    let number = digits.parse().map(Number::Int).or_else(|_| digits.parse().map(Number::Float)).ok()?;
    Some((number, &text[end..]))
}

/// The number that a whole string spells.
pub(crate) fn numeric_string(text: &[u8], release: Tracked<'_>) -> Option<Number> {
    let (number, rest) = leading_number(text)?;
    (rest.is_empty() || (release.has(Feature::SanerNumericStrings) && rest.iter().all(is_space)))
        .then_some(number)
}
