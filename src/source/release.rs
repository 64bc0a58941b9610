// The build script loads this file too, so it imports nothing from the crate.

use std::fmt;
use std::str::FromStr;

macro_rules! releases {
    ($($variant:ident = $major:literal, $minor:literal;)*) => {
        /// A minor release of PHP.
        ///
        /// ```
        /// use phast::Release;
        /// assert_eq!("8.2.7".parse(), Ok(Release::Php82));
        /// assert_eq!(Release::default().to_string(), "8.5");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Release {
            $(#[doc = concat!("PHP ", $major, ".", $minor)] $variant,)*
        }

        impl Release {
            /// Every release that phast knows, oldest first.
            pub const ALL: &[Release] = &[$(Self::$variant),*];

            /// The major and the minor number.
            pub const fn numbers(self) -> (u8, u8) {
                match self { $(Self::$variant => ($major, $minor),)* }
            }
        }
    };
}

releases! {
    Php70 = 7, 0;
    Php71 = 7, 1;
    Php72 = 7, 2;
    Php73 = 7, 3;
    Php74 = 7, 4;
    Php80 = 8, 0;
    Php81 = 8, 1;
    Php82 = 8, 2;
    Php83 = 8, 3;
    Php84 = 8, 4;
    Php85 = 8, 5;
    Php86 = 8, 6;
}

impl Default for Release {
    /// The newest release that has been checked against real PHP.
    fn default() -> Self {
        Self::Php85
    }
}

impl Release {
    /// This release's place in a set of releases.
    #[inline]
    pub(crate) const fn bit(self) -> u16 {
        1 << self as u16
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (major, minor) = self.numbers();
        write!(f, "{major}.{minor}")
    }
}

impl FromStr for Release {
    type Err = UnknownRelease;

    /// Reads `8.2`, or a full version such as `8.2.7` or `8.5.0RC1`.
    fn from_str(text: &str) -> Result<Self, UnknownRelease> {
        let mut parts = text.splitn(3, '.');
        let mut number = || parts.next()?.parse::<u8>().ok();
        let numbers = number().zip(number());
        let has_valid_patch =
            parts.next().is_none_or(|patch| patch.starts_with(|c: char| c.is_ascii_digit()));
        let known = Self::ALL.iter().find(|release| has_valid_patch && Some(release.numbers()) == numbers);
        known.copied().ok_or_else(|| UnknownRelease(text.to_owned()))
    }
}

/// Text that names none of [`Release::ALL`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownRelease(String);

impl fmt::Display for UnknownRelease {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let known: Vec<String> = Release::ALL.iter().map(Release::to_string).collect();
        write!(f, "unknown PHP release {:?}; the known ones are {}", self.0, known.join(", "))
    }
}

impl std::error::Error for UnknownRelease {}
