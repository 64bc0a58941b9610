use std::fmt;

use super::{Code, ErrorClass, Level, Message, Release, Severity, Span};

/// What PHP throws for source that it refuses.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct SyntaxError {
    /// What kind of error it is.
    pub code: Code,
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
    /// A second place that explains the error.
    pub related: Option<Related>,
    /// What PHP raised before it came to the error.
    pub warnings: Vec<Warning>,
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on line {}", String::from_utf8_lossy(&self.message), self.line)
    }
}

impl fmt::Debug for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} [{}]: {self} (bytes {:?})", self.class.name(), self.code, self.span)
    }
}

impl std::error::Error for SyntaxError {}

/// A warning, a deprecation or a notice.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Warning {
    /// What kind of warning it is.
    pub code: Code,
    /// PHP's error level.
    pub level: Level,
    /// PHP's message. It may quote the source, so it need not be UTF-8.
    pub message: Vec<u8>,
    /// PHP's line.
    pub line: u32,
    /// The bytes that it is about.
    pub span: Span,
    /// A second place that explains the warning.
    pub related: Option<Related>,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on line {}", String::from_utf8_lossy(&self.message), self.line)
    }
}

impl fmt::Debug for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} [{}]: {self} (bytes {:?})", self.level.name(), self.code, self.span)
    }
}

/// A second place in the same file, such as the first of two declarations.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Related {
    /// What is there: "first declared here".
    pub note: &'static str,
    /// Its line.
    pub line: u32,
    /// Its bytes.
    pub span: Span,
}

/// A message as one release words it, with its place. Users get it as an error or as a warning.
#[derive(Clone)]
pub(crate) struct Diagnostic {
    pub code: Code,
    pub severity: Severity,
    pub text: Vec<u8>,
    pub line: u32,
    pub span: Span,
    pub related: Option<Related>,
}

impl Diagnostic {
    /// Gives nothing if `release` has no such diagnostic.
    pub fn new(message: &Message, release: Release, line: u32, span: Span) -> Option<Self> {
        let (severity, text) = message.on(release)?;
        Some(Self { code: message.code, severity, text, line, span, related: None })
    }

    /// For a message that every release has in the same words, such as that of a limit.
    pub fn on_any_release(message: &Message, line: u32, span: Span) -> Self {
        Self::new(message, Release::default(), line, span).expect("the catalogue has it on every release")
    }

    /// Adds the second place that the catalogue has a note for.
    pub fn related_to(self, message: &Message, line: u32, span: Span) -> Self {
        Self { related: Some(Related { note: message.note(), line, span }), ..self }
    }

    /// Gives the diagnostic back if it is an error.
    pub fn into_warning(self) -> Result<Warning, Self> {
        let Severity::Warning(level) = self.severity else { return Err(self) };
        let Self { code, text: message, line, span, related, .. } = self;
        Ok(Warning { code, level, message, line, span, related })
    }

    pub fn into_error(self, source: &[u8]) -> SyntaxError {
        let Self { code, severity, text: message, line, span, related } = self;
        let class = if let Severity::Error(class) = severity { class } else { ErrorClass::CompileError };
        let before = &source[..source.len().min(span.start as usize)];
        let line_start = memchr::memrchr2(b'\n', b'\r', before).map_or(0, |at| at + 1);
        let column = (before.len() - line_start + 1) as u32;
        SyntaxError { code, class, message, line, column, span, related, warnings: Vec::new() }
    }
}
