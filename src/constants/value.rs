//! PHP's values, as far as a compiler can know them, and the conversions between them.

use std::borrow::Cow;
use std::fmt;

use indexmap::IndexMap;

use super::numeric::{Number, leading_number};
use crate::ast::Arena;
use crate::source::{Precision, format_float};

/// The value of a constant expression.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Constant<'a> {
    /// `null`
    Null,
    /// `true` or `false`
    Bool(bool),
    /// An integer.
    Int(i64),
    /// A float.
    Float(f64),
    /// A string.
    String(Text<'a>),
    /// An array.
    Array(Array<'a>),
}

/// A string of bytes. Joining two copies nothing, so a long chain of `.` takes time in proportion.
#[derive(Clone, Copy)]
pub struct Text<'a>(Pieces<'a>);

#[derive(Clone, Copy)]
enum Pieces<'a> {
    One(&'a [u8]),
    /// With their length together.
    Two(&'a (Text<'a>, Text<'a>, usize)),
}

impl<'a> Text<'a> {
    /// The bytes.
    pub fn bytes(self) -> Cow<'a, [u8]> {
        if let Pieces::One(bytes) = self.0 {
            return bytes.into();
        }
        let (mut bytes, mut pending) = (Vec::with_capacity(self.len()), vec![self]);
        while let Some(text) = pending.pop() {
            match text.0 {
                Pieces::One(piece) => bytes.extend_from_slice(piece),
                Pieces::Two(&(left, right, _)) => pending.extend([right, left]),
            }
        }
        bytes.into()
    }

    pub(crate) fn len(self) -> usize {
        match self.0 {
            Pieces::One(bytes) => bytes.len(),
            Pieces::Two(&(.., len)) => len,
        }
    }

    pub(crate) fn joined(self, right: Self, arena: &'a Arena) -> Self {
        match (self.len(), right.len()) {
            (0, _) => right,
            (_, 0) => self,
            (first, second) => Self(Pieces::Two(arena.bump.alloc((self, right, first + second)))),
        }
    }

    pub(crate) fn in_one_piece(self, arena: &'a Arena) -> &'a [u8] {
        match self.bytes() {
            Cow::Borrowed(bytes) => bytes,
            Cow::Owned(bytes) => arena.bump.alloc_slice_copy(&bytes),
        }
    }
}

impl<'a> From<&'a [u8]> for Constant<'a> {
    #[inline]
    fn from(bytes: &'a [u8]) -> Self {
        Self::String(Text(Pieces::One(bytes)))
    }
}

impl fmt::Debug for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.bytes().escape_ascii())
    }
}

/// The key of an element. A string such as `'1'` has become an integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key<'a> {
    /// An integer.
    Int(i64),
    /// A string.
    String(&'a [u8]),
}

impl<'a> Key<'a> {
    pub(super) fn of_string(bytes: &'a [u8]) -> Self {
        let is_canonical = matches!(bytes, [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..]);
        let int = is_canonical.then(|| str::from_utf8(bytes).ok()?.parse().ok()).flatten();
        int.filter(|&int| int != i64::MIN).map_or(Self::String(bytes), Self::Int)
    }
}

/// An array. Few are ever read, so it holds its elements as they were written, where a key may repeat.
#[derive(Clone, Copy)]
pub struct Array<'a>(pub(super) &'a [(Key<'a>, Constant<'a>)]);

impl<'a> Array<'a> {
    /// The elements, in PHP's order.
    pub fn elements(self) -> impl ExactSizeIterator<Item = (Key<'a>, Constant<'a>)> {
        self.to_map().into_iter()
    }

    /// The value of one element.
    pub fn get(self, key: Key<'_>) -> Option<Constant<'a>> {
        self.0.iter().rfind(|(known, _)| *known == key).map(|&(_, value)| value)
    }

    pub(super) fn to_map(self) -> IndexMap<Key<'a>, Constant<'a>> {
        self.0.iter().copied().collect()
    }
}

impl fmt::Debug for Array<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.elements()).finish()
    }
}

impl<'a> Constant<'a> {
    /// As `(bool)`.
    pub fn to_bool(self) -> bool {
        match self {
            Self::Null => false,
            Self::Bool(value) => value,
            Self::Int(value) => value != 0,
            Self::Float(value) => value != 0.0,
            Self::String(text) => text.len() > 1 || (text.len() == 1 && *text.bytes() != *b"0"),
            Self::Array(array) => !array.0.is_empty(),
        }
    }

    /// As `(string)`.
    pub(crate) fn to_text(self, arena: &'a Arena, precision: Precision) -> Text<'a> {
        let copied = |text: String| &*arena.bump.alloc_slice_copy(text.as_bytes());
        Text(Pieces::One(match self {
            Self::String(text) => return text,
            Self::Null | Self::Bool(false) => b"",
            Self::Bool(true) => b"1",
            Self::Int(value) => copied(value.to_string()),
            Self::Float(value) => copied(format_float(value, precision)),
            Self::Array(_) => b"Array",
        }))
    }

    pub(super) fn to_number(self) -> Number {
        match self {
            Self::Int(value) => Number::Int(value),
            Self::Float(value) => Number::Float(value),
            Self::String(text) => leading_number(&text.bytes()).map_or(Number::Int(0), |(number, _)| number),
            _ => Number::Int(self.to_bool().into()),
        }
    }

    /// As `(int)`.
    pub(crate) fn to_int(self) -> i64 {
        match (self, self.to_number()) {
            (Self::String(_), Number::Float(value)) if value.is_finite() => value as i64,
            (_, number) => number.to_int(),
        }
    }

    /// How much work it is to read the value once.
    pub(crate) fn size(self) -> usize {
        match self {
            Self::String(text) => text.len(),
            Self::Array(array) => array.0.len(),
            _ => 0,
        }
    }

    /// As PHP's messages name its type.
    pub(crate) fn type_name(self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool(_) => "bool",
            Self::Int(_) => "int",
            Self::Float(_) => "float",
            Self::String(_) => "string",
            Self::Array(_) => "array",
        }
    }

    /// Newer messages tell `true` from `false`.
    pub(crate) fn value_name(self) -> &'static str {
        match self {
            Self::Bool(true) => "true",
            Self::Bool(false) => "false",
            _ => self.type_name(),
        }
    }

    /// Reads a value from the tables of built-ins.
    pub(crate) fn of_table(text: &'static str) -> Option<Self> {
        Some(match text.split_at_checked(1)? {
            ("s", "\x0b") => b"\n"[..].into(),
            ("s", text) => text.as_bytes().into(),
            ("b", digit) => Self::Bool(digit == "1"),
            ("i", "-9223372036854775807-1") => Self::Int(i64::MIN),
            ("i", digits) => Self::Int(digits.parse().ok()?),
            ("d", digits) => Self::Float(digits.parse().ok()?),
            _ => Self::Null,
        })
    }
}
