use std::fmt;
use std::str::FromStr;

use crate::source::{Feature, Release};

/// A version of php-ast's tree format: the second argument of `ast\parse_code()`.
///
/// ```
/// use phast::AstVersion;
/// assert_eq!(AstVersion::default().number(), 120);
/// assert!(AstVersion::new(60).unwrap().is_deprecated());
/// assert!(AstVersion::new(65).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AstVersion(u32);

impl AstVersion {
    /// The version that php-ast calls current.
    pub const CURRENT: Self = Self(120);

    pub(crate) const V120: Self = Self(120);

    /// The newest version. The tree in the arena has its shape.
    pub const NEWEST: Self = Self(130);

    /// What `ast\get_supported_versions()` gives.
    pub const ALL: &[Self] = &[
        Self(50),
        Self(60),
        Self(70),
        Self(80),
        Self(85),
        Self(90),
        Self(100),
        Self(110),
        Self::CURRENT,
        Self::NEWEST,
    ];

    /// The version of a dump for which none is asked: [`CURRENT`](Self::CURRENT), unless that cannot
    /// hold all that `release` can say.
    pub const fn default_for(release: Release) -> Self {
        if release.has(Feature::PartialApplication) { Self::NEWEST } else { Self::CURRENT }
    }

    /// The version with this number.
    ///
    /// # Errors
    ///
    /// If php-ast has no such version.
    pub fn new(number: i64) -> Result<Self, UnknownAstVersion> {
        let known = Self::ALL.iter().find(|version| i64::from(version.0) == number);
        known.copied().ok_or_else(|| UnknownAstVersion(number.to_string()))
    }

    /// The version's number.
    pub const fn number(self) -> u32 {
        self.0
    }

    /// Whether php-ast raises a deprecation for this version.
    pub const fn is_deprecated(self) -> bool {
        self.0 < 70
    }

    /// What php-ast says of its versions, in `phpinfo()` and after the refusal of one.
    pub fn summary() -> String {
        let all = Vec::from_iter(Self::ALL.iter().map(Self::to_string)).join(", ");
        format!("Current version is {}. All versions (including experimental): {{{all}}}", Self::CURRENT)
    }
}

impl Default for AstVersion {
    fn default() -> Self {
        Self::CURRENT
    }
}

impl fmt::Display for AstVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for AstVersion {
    type Err = UnknownAstVersion;

    fn from_str(text: &str) -> Result<Self, UnknownAstVersion> {
        Self::new(text.parse().map_err(|_| UnknownAstVersion(format!("{text:?}")))?)
    }
}

/// A number that is none of [`AstVersion::ALL`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownAstVersion(String);

impl fmt::Display for UnknownAstVersion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = |version: &AstVersion| {
            format!("{version}{}", if version.is_deprecated() { " (deprecated)" } else { "" })
        };
        let known: Vec<String> = AstVersion::ALL.iter().map(shown).collect();
        write!(f, "unknown AST version {}; the known ones are {}", self.0, known.join(", "))
    }
}

impl std::error::Error for UnknownAstVersion {}
