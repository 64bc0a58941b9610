use super::{Diagnostic, Span, SyntaxError, message};

/// The longest source that phast reads: 1 GiB. Offsets then fit in 32 bits.
pub const MAX_SOURCE_BYTES: u64 = 1 << 30;

/// The size of the parser's stack, which is PHP's. A bracket takes one place, and most other
/// constructs take a few. A chain such as `a . b . c` or `elseif` takes none.
pub const MAX_NESTING: usize = 10_000;

/// The most errors that are reported for one file.
pub const MAX_ERRORS: usize = 100;

/// The deepest tree that is checked, or that gets a graph. Each link of a chain such as `a . b . c` is one level.
pub const MAX_DEPTH: u32 = 250_000;

/// The most steps that a check takes to fold constants and to compare types. A step is about a byte or an element.
pub const MAX_CHECK_STEPS: usize = 500_000_000;

/// The most steps that a search for a pattern takes in one file. A step compares two nodes.
pub const MAX_MATCH_STEPS: usize = 500_000_000;

/// Refuses a source of `len` bytes if it is too long, so that it need not be read first.
pub(crate) fn check_size(len: u64) -> Result<(), SyntaxError> {
    if len <= MAX_SOURCE_BYTES {
        return Ok(());
    }
    Err(Diagnostic::on_any_release(&message::limit_source_size(), 1, Span::default()).into_error(&[]))
}
