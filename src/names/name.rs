//! What a name resolves to.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::ast::Arena;

/// The three sorts of thing that have names. Each has its own imports and its own rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Symbol {
    /// A class, interface, trait or enum.
    Class,
    /// A function.
    Function,
    /// A constant outside of a class.
    Constant,
}

impl Symbol {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Class, Self::Function, Self::Constant];

    /// In lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Class => "class",
            Self::Function => "function",
            Self::Constant => "constant",
        }
    }
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resolved<'a> {
    /// The sort of thing that is named.
    pub symbol: Symbol,
    /// The full name. `self`, `parent` and `static` stay as they are written.
    pub full: FullName<'a>,
    /// The global name that PHP tries at run time if nothing is called `full`.
    pub fallback: Option<&'a [u8]>,
}

impl Resolved<'_> {
    /// Whether either candidate is `name`, a full name without a leading backslash.
    ///
    /// Letter case counts only in the last part of a constant's name, as it does in PHP, and not in
    /// `true`, `false` and `null`.
    pub fn may_be(&self, name: impl AsRef<[u8]>) -> bool {
        let name = name.as_ref();
        let exact_from = match self.symbol {
            Symbol::Constant if !is_literal(name) => memchr::memrchr(b'\\', name).unwrap_or(0),
            _ => name.len(),
        };
        let is_name = |candidate: FullName<'_>| {
            candidate.byte_len() == name.len()
                && candidate.bytes().zip(name).enumerate().all(|(index, (byte, wanted))| {
                    if index < exact_from { byte.eq_ignore_ascii_case(wanted) } else { byte == *wanted }
                })
        };
        is_name(self.full) || self.fallback.is_some_and(|global| is_name(global.into()))
    }

    /// Whether this is `self`, `parent` or `static`, whose class depends on where the code runs.
    pub fn is_relative_class(&self) -> bool {
        self.symbol == Symbol::Class && matches!(self.full.pieces, [[], [], name] if is_relative_class(name))
    }
}

#[inline]
pub(super) fn is_relative_class(name: &[u8]) -> bool {
    [&b"self"[..], b"parent", b"static"].iter().any(|word| name.eq_ignore_ascii_case(word))
}

/// The compiler fills these in without a look at the namespace.
pub(crate) fn is_literal(name: &[u8]) -> bool {
    [&b"true"[..], b"false", b"null"].iter().any(|word| name.eq_ignore_ascii_case(word))
}

/// A name with its namespace and no leading backslash. It points into the source, so it costs no memory.
///
/// Two are equal if their bytes are. [`Display`](fmt::Display) replaces bytes that are not UTF-8.
#[derive(Clone, Copy)]
pub struct FullName<'a> {
    /// Those that are not empty are joined by backslashes.
    pieces: [&'a [u8]; 3],
}

impl<'a> FullName<'a> {
    #[inline]
    pub(super) fn new(pieces: [&'a [u8]; 3]) -> Self {
        Self { pieces }
    }

    /// The bytes of the name.
    pub fn to_vec(self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.byte_len());
        self.chunks().for_each(|chunk| bytes.extend_from_slice(chunk));
        bytes
    }

    /// The part after the last backslash.
    pub fn last_part(self) -> &'a [u8] {
        last_part(self.pieces.into_iter().rfind(|piece| !piece.is_empty()).unwrap_or_default())
    }

    /// The name, if the source has it in one piece. Every name without a namespace is.
    #[inline]
    pub(crate) fn as_one_piece(self) -> Option<&'a [u8]> {
        match self.pieces {
            [[], [], name] | [[], name, []] => Some(name),
            _ => None,
        }
    }

    /// The name in one piece.
    #[inline]
    pub(crate) fn in_arena(self, arena: &'a Arena) -> &'a [u8] {
        self.as_one_piece().unwrap_or_else(|| {
            let mut bytes = bumpalo::collections::Vec::with_capacity_in(self.byte_len(), &arena.bump);
            self.chunks().for_each(|chunk| bytes.extend_from_slice_copy(chunk));
            bytes.into_bump_slice()
        })
    }

    fn chunks(self) -> impl Iterator<Item = &'a [u8]> {
        self.pieces.into_iter().filter(|piece| !piece.is_empty()).flat_map(|piece| [b"\\", piece]).skip(1)
    }

    fn bytes(self) -> impl Iterator<Item = u8> {
        self.chunks().flatten().copied()
    }

    fn byte_len(self) -> usize {
        self.chunks().map(<[u8]>::len).sum()
    }
}

pub(crate) fn last_part(name: &[u8]) -> &[u8] {
    name.rsplit(|&byte| byte == b'\\').next().unwrap_or(name)
}

impl<'a> From<&'a [u8]> for FullName<'a> {
    #[inline]
    fn from(name: &'a [u8]) -> Self {
        Self::new([b"", b"", name])
    }
}

impl PartialEq for FullName<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.bytes().eq(other.bytes())
    }
}

impl Eq for FullName<'_> {}

impl Hash for FullName<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_vec().hash(state);
    }
}

impl fmt::Display for FullName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.to_vec()))
    }
}

impl fmt::Debug for FullName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\"{}\"", self.to_vec().escape_ascii())
    }
}

/// A key in which the case of ASCII letters does not count.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Caseless<'a>(pub &'a [u8]);

impl PartialEq for Caseless<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(other.0)
    }
}

impl Eq for Caseless<'_> {}

impl Hash for Caseless<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        // This also makes some bytes that are no letters hash alike, which does no harm.
        let mut write = |word: u64| state.write_u64(word | u64::from_le_bytes([0x20; 8]));
        match (self.0.last_chunk(), self.0.first_chunk().zip(self.0.last_chunk())) {
            (Some(last), _) => {
                self.0.as_chunks().0.iter().chain([last]).for_each(|&word| write(u64::from_le_bytes(word)))
            }
            (_, Some((&first, &last))) => {
                write(u64::from(u32::from_le_bytes(first)) << 32 | u64::from(u32::from_le_bytes(last)))
            }
            _ => write(self.0.iter().fold(0, |word, &byte| word << 8 | u64::from(byte))),
        }
    }
}
