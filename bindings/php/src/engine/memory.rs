//! Watches `memory_limit` while a result grows. Some releases of PHP report the limit only once a function
//! has returned, and kill the process if it gets far past the limit before that.

use std::cell::Cell;
use std::ffi::c_int;
use std::panic::AssertUnwindSafe;

use ext_php_rs::zend::{CatchError, bailout, try_catch};

use super::ffi;

/// PHP takes memory from the system in chunks of this size, and a larger block on its own.
const CHUNK_BYTES: usize = 2 << 20;
const BYTES_BETWEEN_CHECKS: usize = CHUNK_BYTES / 4;

#[derive(Clone, Copy, Default)]
pub struct MemoryWatch {
    unchecked_bytes: usize,
}

impl MemoryWatch {
    /// Ends the script with PHP's fatal error if about this many bytes more do not fit.
    #[inline(always)]
    pub fn spend(&mut self, bytes: usize) {
        self.unchecked_bytes += bytes;
        if self.unchecked_bytes > BYTES_BETWEEN_CHECKS {
            self.unchecked_bytes = 0;
            check(bytes);
        }
    }
}

/// As [`MemoryWatch::spend`], for all that is not made in the one loop that builds a tree.
pub fn spend(bytes: usize) {
    thread_local!(static WATCH: Cell<MemoryWatch> = const { Cell::new(MemoryWatch { unchecked_bytes: 0 }) });
    let mut watch = WATCH.get();
    watch.spend(bytes);
    WATCH.set(watch);
}

/// Lends `value` to `work`, and frees it even if a fatal error jumps past all destructors. A worker of php-fpm lives
/// on after one.
pub fn holding<T, R>(value: T, work: impl FnOnce(&T) -> R) -> R {
    let outcome = try_catch(AssertUnwindSafe(|| work(&value)));
    drop(value);
    match outcome {
        Ok(result) => result,
        // SAFETY: it goes on with the jump that was under way, and this frame holds nothing more.
        Err(CatchError::Bailout) => unsafe { bailout() },
        Err(panic) => panic!("{panic}"),
    }
}

#[cold]
fn check(bytes: usize) {
    let message = c"Allowed memory size of %zu bytes exhausted (tried to allocate %zu bytes)";
    // SAFETY: the globals always exist, and the format takes two sizes.
    unsafe {
        // No limit is -1, which becomes the largest size.
        let limit = (*ffi::ext_php_rs_process_globals()).memory_limit as usize;
        if ffi::zend_memory_usage(true) + if bytes > CHUNK_BYTES { bytes } else { 0 } > limit {
            ffi::zend_error(ffi::E_ERROR as c_int, message.as_ptr(), limit, bytes);
        }
    }
}
