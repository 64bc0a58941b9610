use super::Release;
use super::float::DEFAULT_PRECISION;

/// The settings of PHP that change how source is read.
///
/// ```
/// let options = phast::Options::default().release(phast::Release::Php74).short_tags(false);
/// assert_eq!(options.release, phast::Release::Php74);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The release whose syntax is read. The default is 8.5.
    pub release: Release,
    /// PHP's `short_open_tag`: whether `<?` opens code. On by default, as in PHP.
    pub short_tags: bool,
    /// Whether a first line that starts with `#!` is left out, as PHP does for the script that it runs or lints.
    /// Off by default, as in php-ast.
    pub skips_shebang: bool,
    /// PHP's `precision`: the digits of a float that is folded into a string, as in `1.5 . 'a'`. The default is 14,
    /// and -1 means as many as give the float back.
    pub precision: i16,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            release: Release::default(),
            short_tags: true,
            skips_shebang: false,
            precision: DEFAULT_PRECISION,
        }
    }
}

impl Options {
    /// The same options for another release.
    #[must_use]
    pub const fn release(self, release: Release) -> Self {
        Self { release, ..self }
    }

    /// The same options with `short_open_tag` on or off.
    #[must_use]
    pub const fn short_tags(self, short_tags: bool) -> Self {
        Self { short_tags, ..self }
    }

    /// The same options, with a first line that starts with `#!` left out or not.
    #[must_use]
    pub const fn skips_shebang(self, skips_shebang: bool) -> Self {
        Self { skips_shebang, ..self }
    }

    /// The same options with another `precision`.
    #[must_use]
    pub const fn precision(self, precision: i16) -> Self {
        Self { precision, ..self }
    }
}
