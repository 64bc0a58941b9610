//! The stack that PHP is running on: a thread's, or a fiber's.

use super::ffi;

/// PHP frees a tree by recursion, with about half of this for each level.
const BYTES_A_LEVEL: usize = 256;
const OWN_STACK_BYTES: usize = 1 << 20;

/// The depth of the deepest tree that PHP can free on this stack.
pub(super) fn deepest_tree() -> usize {
    let remaining = remaining_in_fiber().or_else(stacker::remaining_stack);
    remaining.unwrap_or(OWN_STACK_BYTES) / BYTES_A_LEVEL
}

/// For work that recurses, and calls nothing of PHP's. The library moves to a new stack when its own runs low, but can
/// tell that only on a thread's stack or on one that it made.
pub fn on_known_stack<T>(work: impl FnOnce() -> T) -> T {
    if remaining_in_fiber().is_some() { stacker::grow(OWN_STACK_BYTES, work) } else { work() }
}

fn remaining_in_fiber() -> Option<usize> {
    // SAFETY: the globals always exist. The main context has no stack.
    let lowest = unsafe {
        let context = (*ffi::ext_php_rs_executor_globals()).current_fiber_context.cast::<ffi::FiberContext>();
        context.as_ref()?.stack.as_ref()?.lowest_address
    };
    (&raw const lowest).addr().checked_sub(lowest)
}
