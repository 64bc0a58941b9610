//! Asks for huge pages for long lists of rows. Else over half the time for a large graph goes to page faults.

/// A huge page is taken whole, so a shorter list would waste too much.
const SHORTEST: usize = 2 << 20;

/// As [`Vec::reserve`].
#[inline]
pub(super) fn reserve<T>(rows: &mut Vec<T>, additional: usize) {
    if rows.capacity() - rows.len() < additional {
        grow(rows, additional);
    }
}

#[cold]
fn grow<T>(rows: &mut Vec<T>, additional: usize) {
    let capacity = (rows.len() + additional).max(2 * rows.capacity());
    if capacity * size_of::<T>() < SHORTEST {
        return rows.reserve(additional);
    }
    // The advice must come before the rows are copied, which touches the pages.
    let mut moved = Vec::<T>::with_capacity(capacity);
    advise(moved.as_mut_ptr().cast(), capacity * size_of::<T>());
    moved.append(rows);
    *rows = moved;
}

#[cfg(target_os = "linux")]
#[expect(unsafe_code)]
fn advise(start: *mut u8, bytes: usize) {
    // SAFETY: This advice changes neither the contents of the pages nor who may use them. If it is refused, nothing happens.
    unsafe {
        let into_page = start.addr() % libc::sysconf(libc::_SC_PAGESIZE) as usize;
        libc::madvise(start.wrapping_sub(into_page).cast(), bytes + into_page, libc::MADV_HUGEPAGE);
    }
}

#[cfg(not(target_os = "linux"))]
fn advise(_: *mut u8, _: usize) {}
