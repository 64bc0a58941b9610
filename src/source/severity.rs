/// Whether a diagnostic stops PHP, and what PHP calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// PHP refuses the file.
    Error(ErrorClass),
    /// PHP says so, and goes on.
    Warning(Level),
}

impl Severity {
    /// The name of the class or of the level.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Error(class) => class.name(),
            Self::Warning(level) => level.name(),
        }
    }
}

/// The class of the exception that PHP throws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorClass {
    /// The source does not fit the scanner or the grammar.
    ParseError,
    /// The source fits the grammar, but PHP refuses it, as for `public public $a`.
    CompileError,
}

impl ErrorClass {
    /// The name of the class in PHP.
    pub const fn name(self) -> &'static str {
        match self {
            Self::ParseError => "ParseError",
            Self::CompileError => "CompileError",
        }
    }
}

/// The level of a [`Warning`](crate::Warning).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Level {
    /// `E_COMPILE_WARNING` or `E_WARNING`
    Warning,
    /// `E_DEPRECATED`
    Deprecated,
    /// `E_NOTICE`
    Notice,
}

impl Level {
    /// The word that PHP prints before the message.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Warning => "Warning",
            Self::Deprecated => "Deprecated",
            Self::Notice => "Notice",
        }
    }
}
