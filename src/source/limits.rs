use super::{ErrorClass, Span, SyntaxError};

/// The longest source that phast reads: 1 GiB. Offsets then fit in 32 bits.
pub const MAX_SOURCE_BYTES: u64 = 1 << 30;

/// The size of the parser's stack, which is PHP's. A bracket takes one place, and most other
/// constructs take a few. A chain such as `a . b . c` or `elseif` takes none.
pub const MAX_NESTING: usize = 10_000;

/// Refuses a source of `len` bytes if it is too long, so that it need not be read first.
pub(crate) fn check_size(len: u64) -> Result<(), SyntaxError> {
    if len <= MAX_SOURCE_BYTES {
        return Ok(());
    }
    let message = "the source is over the size limit of 1 GiB";
    Err(SyntaxError::new(ErrorClass::ParseError, message.into(), 1, Span::default(), &[]))
}
