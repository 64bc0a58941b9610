use std::fmt;

use super::Span;

/// What PHP throws for source that it cannot parse.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SyntaxError {
    /// The class of PHP's exception.
    pub class: ErrorClass,
    /// PHP's message. It may quote the source, so it need not be UTF-8.
    pub message: Vec<u8>,
    /// PHP's line. For a token of several lines this is the one where the token ends.
    pub line: u32,
    /// Where `span` starts in its line, in bytes, counting from 1.
    pub column: u32,
    /// The bytes at fault.
    pub span: Span,
    /// What PHP raised before it came to the error.
    pub warnings: Vec<Warning>,
}

impl SyntaxError {
    pub(crate) fn new(class: ErrorClass, message: Vec<u8>, line: u32, span: Span, source: &[u8]) -> Self {
        let before = &source[..source.len().min(span.start as usize)];
        let line_start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |at| at + 1);
        let column = (before.len() - line_start + 1) as u32;
        Self { class, message, line, column, span, warnings: Vec::new() }
    }
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on line {}", String::from_utf8_lossy(&self.message), self.line)
    }
}

impl fmt::Debug for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {self} (bytes {:?})", self.class.name(), self.span)
    }
}

impl std::error::Error for SyntaxError {}

/// The class of the exception that PHP throws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ErrorClass {
    /// The source does not fit the scanner or the grammar.
    ParseError,
    /// The source fits the grammar, but an action refuses it, as for `public public $a`.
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

/// A warning or a deprecation that PHP raises while it parses.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// PHP's error level.
    pub level: Level,
    /// PHP's message.
    pub message: String,
    /// PHP's line.
    pub line: u32,
    /// The bytes that it is about.
    pub span: Span,
}

/// The level of a [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Level {
    /// `E_COMPILE_WARNING`
    Warning,
    /// `E_DEPRECATED`
    Deprecated,
}

impl Level {
    /// The word that PHP prints before the message.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Warning => "Warning",
            Self::Deprecated => "Deprecated",
        }
    }
}
