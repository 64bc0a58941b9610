//! Lets a walk recurse as deep as a tree is.

/// Runs `work`, on a new stack if this one is nearly used up. `depth` counts the levels of the recursion.
#[inline]
pub(crate) fn with_stack<T>(depth: usize, work: impl FnOnce() -> T) -> T {
    // Asking costs more than a level does.
    if depth.is_multiple_of(16) { stacker::maybe_grow(256 << 10, 8 << 20, work) } else { work() }
}
