//! Turns the table in `flags.rs` into types.

use super::numbers::Numbers;
use crate::source::Release;

/// A type that holds the flags of some kinds of node. See [`Node::flags`](super::Node::flags).
#[expect(private_bounds, reason = "the schema alone states flag types")]
pub trait FlagType: Copy + StoredFlags {}

/// How a node stores its flags: the same on every release.
pub(crate) trait StoredFlags: Sized {
    const TABLE: FlagTable;
    fn from_stored(bits: u16) -> Self;
    fn stored(self) -> u16;
}

/// For the kinds that have no flags.
impl StoredFlags for () {
    const TABLE: FlagTable = FlagTable { type_name: "", combinable: false, members: &[] };
    fn from_stored(_: u16) {}
    #[inline]
    fn stored(self) -> u16 {
        0
    }
}

pub(crate) struct FlagTable {
    pub type_name: &'static str,
    pub combinable: bool,
    pub members: &'static [FlagMember],
}

pub(crate) struct FlagMember {
    pub stored: u16,
    /// The name in the namespace `ast\flags`, or nothing.
    pub constant: &'static str,
    pub numbers: Numbers,
}

impl FlagTable {
    /// The stored flags that have php-ast's `number`, if any have. Where two flags share a number, one of
    /// the `preferred` members is taken, or else the first.
    pub fn stored(&self, number: u32, release: Release, preferred: u32) -> Option<u16> {
        let mut all = self.members.iter().map(|member| (member.stored, member.numbers.on(release)));
        if !self.combinable && !self.members.is_empty() {
            return all.find(|&(_, known)| known == number).map(|(stored, _)| stored);
        }
        let first = all.clone().enumerate().filter(|(index, _)| preferred >> index & 1 == 1);
        let members = first.map(|(_, member)| member).chain(all);
        let (stored, rest) = members.fold((0, number), |(all, rest), (stored, known)| {
            if rest & known == 0 { (all, rest) } else { (all | stored, rest & !known) }
        });
        (rest == 0).then_some(stored)
    }

    /// php-ast's number for stored flags.
    #[inline]
    pub fn number(&self, stored: u16, release: Release) -> u32 {
        // Few nodes have combinable flags set, and all the others get theirs without a branch.
        if self.combinable as u16 * stored == 0 {
            const NONE: &FlagMember = &FlagMember { stored: 0, constant: "", numbers: Numbers::new(0, &[]) };
            let index = usize::from(stored) | usize::from(self.combinable) << 16;
            return self.members.get(index).unwrap_or(NONE).numbers.on(release);
        }
        let set = self.members.iter().filter(|member| member.stored & stored != 0);
        set.fold(0, |number, member| number | member.numbers.on(release))
    }
}

macro_rules! exclusive_flags {
    ($($(#[$doc:meta])* $name:ident { $($member:ident $constant:literal $numbers:tt $meaning:literal;)* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $name {
            $(#[doc = $meaning] $member,)*
        }

        impl FlagType for $name {}

        impl super::flag_type::StoredFlags for $name {
            const TABLE: FlagTable = FlagTable {
                type_name: stringify!($name),
                combinable: false,
                members: &[$(FlagMember {
                    stored: Self::$member as u16,
                    constant: $constant,
                    numbers: numbers!($numbers),
                }),*],
            };

            #[inline]
            fn from_stored(bits: u16) -> Self {
                const ALL: &[$name] = &[$($name::$member),*];
                ALL[usize::from(bits)]
            }

            #[inline]
            fn stored(self) -> u16 {
                self as u16
            }
        }
    )*};
}
pub(super) use exclusive_flags;

macro_rules! combinable_flags {
    ($($(#[$doc:meta])* $name:ident {
        $($member:ident = $bit:literal $constant:literal $numbers:tt $meaning:literal;)*
    })*) => {$(
        bitflags::bitflags! {
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
            pub struct $name: u16 {
                $(#[doc = $meaning] const $member = 1 << $bit;)*
            }
        }

        impl FlagType for $name {}

        impl super::flag_type::StoredFlags for $name {
            const TABLE: FlagTable = FlagTable {
                type_name: stringify!($name),
                combinable: true,
                members: &[$(FlagMember { stored: 1 << $bit, constant: $constant, numbers: numbers!($numbers) }),*],
            };

            #[inline]
            fn from_stored(bits: u16) -> Self {
                Self::from_bits_retain(bits)
            }

            #[inline]
            fn stored(self) -> u16 {
                self.bits() & Self::all().bits()
            }
        }
    )*};
}
pub(super) use combinable_flags;
