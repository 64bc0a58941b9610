//! Every kind of diagnostic. The data is in the folder `catalogue`, from which the build makes [`Code`] and the
//! functions of [`message`].

use std::fmt;

use super::Release;
use super::severity::{ErrorClass, Level, Severity};

macro_rules! codes {
    ($($(#[$doc:meta])* $variant:ident,)*) => {
        /// The kind of an error or a warning. It is the same on every release, however PHP words it there.
        ///
        /// ```
        /// use phast::Code;
        ///
        /// let error = phast::parse(&phast::Arena::new(), b"<?php 089;", &Default::default()).unwrap_err();
        /// assert_eq!((error.code, error.code.name()), (Code::InvalidNumber, "invalid-number"));
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[$doc])* $variant,)*
        }
    };
}

include!(concat!(env!("OUT_DIR"), "/catalogue.rs"));

struct Entry {
    parameters: &'static [&'static str],
    /// What is said of the second place, or nothing.
    note: &'static str,
    wordings: &'static [Wording],
}

/// How some releases word a diagnostic.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Wording {
    releases: u16,
    /// Whether it is an error or a warning there.
    pub severity: Severity,
    /// The message, with a `{name}` for each part that varies.
    pub text: &'static str,
}

impl Wording {
    /// The releases that have this wording, oldest first.
    pub fn releases(self) -> impl Iterator<Item = Release> {
        Release::ALL.iter().copied().filter(move |release| self.releases & release.bit() != 0)
    }
}

impl Code {
    /// Every code.
    pub fn all() -> impl Iterator<Item = Code> {
        ENTRIES.iter().map(|&(code, ..)| code)
    }

    /// The stable name, as JSON has it: `duplicate-parameter`.
    pub fn name(self) -> &'static str {
        ENTRIES[self as usize].1
    }

    /// Whether the source is past one of phast's limits, rather than wrong.
    pub fn is_limit(self) -> bool {
        self.name().starts_with("limit-")
    }

    /// All the ways in which PHP words it.
    pub fn wordings(self) -> impl Iterator<Item = Wording> {
        ENTRIES[self as usize].2.iter().flat_map(|entry| entry.wordings).copied()
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// An entry of the catalogue with its arguments. It is not yet worded for a release.
#[derive(Clone)]
pub(crate) struct Message {
    pub code: Code,
    entry: &'static Entry,
    arguments: Vec<Vec<u8>>,
}

impl Message {
    #[cold]
    fn new(code: Code, entry: usize, arguments: &[&dyn Argument]) -> Self {
        // PHP formats C strings, which end at a NUL byte.
        let up_to_nul = |mut bytes: Vec<u8>| {
            bytes.truncate(memchr::memchr(0, &bytes).unwrap_or(bytes.len()));
            bytes
        };
        let arguments = arguments.iter().map(|argument| up_to_nul(argument.to_bytes())).collect();
        Self { code, entry: &ENTRIES[code as usize].2[entry], arguments }
    }

    pub fn note(&self) -> &'static str {
        self.entry.note
    }

    /// Those that have it in some wording, by their bits.
    pub fn releases(&self) -> u16 {
        self.entry.wordings.iter().fold(0, |all, wording| all | wording.releases)
    }

    /// The severity and the text, if `release` has this diagnostic.
    pub fn on(&self, release: Release) -> Option<(Severity, Vec<u8>)> {
        let wording = self.entry.wordings.iter().find(|wording| wording.releases & release.bit() != 0)?;
        let mut pieces = wording.text.split('{');
        let mut text = Vec::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let placeholder = piece.split_once('}').and_then(|(name, rest)| {
                let index = self.entry.parameters.iter().position(|&parameter| parameter == name)?;
                Some((&self.arguments[index][..], rest))
            });
            let (argument, rest) = placeholder.unwrap_or((b"{", piece));
            text.extend_from_slice(argument);
            text.extend_from_slice(rest.as_bytes());
        }
        Some((wording.severity, text))
    }
}

/// What a message can quote.
pub(crate) trait Argument {
    fn to_bytes(&self) -> Vec<u8>;
}

impl<T: Argument + ?Sized> Argument for &T {
    fn to_bytes(&self) -> Vec<u8> {
        (**self).to_bytes()
    }
}

macro_rules! arguments {
    ($value:ident => $bytes:expr; $($type:ty),*) => {$(
        impl Argument for $type {
            fn to_bytes(&self) -> Vec<u8> {
                let $value = self;
                $bytes
            }
        }
    )*};
}

arguments!(bytes => bytes.to_vec(); [u8], Vec<u8>, std::borrow::Cow<'_, [u8]>);
arguments!(value => value.to_string().into_bytes(); str, String, char, u8, u32, i64, usize);
