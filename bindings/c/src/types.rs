//! The plain values that cross the interface.

use std::ffi::c_char;

use phast::{Span, SyntaxError, Warning};

/// The id of the root of every tree.
pub const PHAST_ROOT: u32 = 0;

/// How a call went.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PhastStatus {
    /// It did what was asked.
    Ok = 0,
    /// The source has a syntax error, so there is no tree. `phast_error` has the error.
    SyntaxError = 1,
    /// A pointer was null.
    NullArgument = 2,
    /// There is no such id, index, name, format or error.
    OutOfRange = 3,
    /// `release` or `numbering` names no release that phast knows.
    UnknownRelease = 4,
    /// php-ast has no such AST version.
    UnknownAstVersion = 5,
    /// The tree is over the depth limit of the indented formats.
    TooDeep = 6,
    /// A fault in phast itself.
    InternalError = 7,
}

/// How to parse. All zeroes give the defaults.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PhastOptions {
    /// The release whose syntax is read, such as "8.2". Null is phast's default.
    pub release: *const c_char,
    /// The release whose numbers kinds and flags get. Null gives those of this header's constants.
    pub numbering: *const c_char,
    /// php-ast's AST version. 0 is 120, or 130 for PHP 8.6.
    pub ast_version: u32,
    /// As PHP's `short_open_tag=0`: `<?` does not open code.
    pub no_short_tags: bool,
    /// PHP's `precision`, for a float that is folded into a string. 0 is 14, and -1 as many digits as it takes.
    pub precision: i16,
}

/// Bytes that phast owns. They may hold NUL, and do not end with one. `data` is never null.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PhastBytes {
    /// The first byte.
    pub data: *const c_char,
    /// How many there are.
    pub len: usize,
}

/// Bytes that the caller owns, and frees with `phast_buffer_free`. A NUL follows them.
#[repr(C)]
pub struct PhastBuffer {
    /// The first byte.
    pub data: *mut c_char,
    /// How many there are, without the NUL.
    pub len: usize,
}

/// A range of bytes in the source.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PhastSpan {
    /// The offset of the first byte.
    pub start: u32,
    /// The offset just past the last byte.
    pub end: u32,
}

/// What an item of a tree is.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PhastType {
    /// A child that is left out.
    Null = 0,
    /// A node with named children.
    Node = 1,
    /// A node with numbered children.
    List = 2,
    /// An integer.
    Int = 3,
    /// A float.
    Float = 4,
    /// A name or a string.
    String = 5,
}

/// A node, a scalar or null. The fields that do not apply are zero or empty.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PhastItem {
    /// What it is.
    pub r#type: PhastType,
    /// A node's kind, such as `PHAST_AST_CALL`.
    pub kind: u32,
    /// A node's flags, such as `PHAST_FLAG_NAME_FQ`.
    pub flags: u32,
    /// php-ast's `lineno` of a node.
    pub line: u32,
    /// php-ast's `endLineno` of a declaration.
    pub end_line: u32,
    /// How many children a node has.
    pub child_count: u32,
    /// Where it stands in the source.
    pub span: PhastSpan,
    /// Its name in its parent, such as "expr". It is empty in a list.
    pub key: PhastBytes,
    /// The name of a node's kind, such as "AST_CALL".
    pub kind_name: PhastBytes,
    /// The value of a string.
    pub string_value: PhastBytes,
    /// The value of an integer.
    pub int_value: i64,
    /// The value of a float.
    pub float_value: f64,
}

/// A syntax error, a warning or a deprecation.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct PhastDiagnostic {
    /// "ParseError", "CompileError", "Warning", "Deprecated" or "Notice".
    pub category: PhastBytes,
    /// PHP's message.
    pub message: PhastBytes,
    /// PHP's line.
    pub line: u32,
    /// The bytes that it is about.
    pub span: PhastSpan,
}

impl From<&[u8]> for PhastBytes {
    fn from(bytes: &[u8]) -> Self {
        // Rust's empty slices dangle, and C may not pass such a pointer on.
        let data = if bytes.is_empty() { c"".as_ptr() } else { bytes.as_ptr().cast() };
        Self { data, len: bytes.len() }
    }
}

impl From<&str> for PhastBytes {
    fn from(text: &str) -> Self {
        text.as_bytes().into()
    }
}

impl From<Vec<u8>> for PhastBuffer {
    fn from(mut bytes: Vec<u8>) -> Self {
        let len = bytes.len();
        bytes.reserve_exact(1);
        bytes.push(0);
        Self { data: Box::into_raw(bytes.into_boxed_slice()).cast(), len }
    }
}

impl From<Span> for PhastSpan {
    fn from(Span { start, end }: Span) -> Self {
        Self { start, end }
    }
}

impl From<&SyntaxError> for PhastDiagnostic {
    fn from(SyntaxError { class, message, line, span, .. }: &SyntaxError) -> Self {
        Self { category: class.name().into(), message: message[..].into(), line: *line, span: (*span).into() }
    }
}

impl From<&Warning> for PhastDiagnostic {
    fn from(Warning { level, message, line, span, .. }: &Warning) -> Self {
        Self { category: level.name().into(), message: message[..].into(), line: *line, span: (*span).into() }
    }
}
