//! Makes the `children` arrays at their final size, full of nulls, with no hashing and no growing.

use std::cell::UnsafeCell;

use ext_php_rs::types::Zval;

use super::ffi::{self, Bucket, HashTable, zend_string};
use super::slot::Slot;

pub const LIST_STRIDE: usize = if cfg!(php82) { size_of::<Zval>() } else { size_of::<Bucket>() };

/// Goes through the values of a new array, last to first.
#[derive(Clone, Copy)]
pub struct Cursor {
    pub next: Slot,
    pub stride: usize,
}

impl Cursor {
    #[inline(always)]
    pub fn advance(&mut self) -> Slot {
        let slot = self.next;
        self.next = Slot(slot.0.wrapping_byte_sub(self.stride));
        slot
    }

    /// The array must be live, and have its final number of values.
    #[inline(always)]
    unsafe fn over(table: *mut HashTable, stride: usize) -> Self {
        // SAFETY: the array is live. Its values start here, whether it is packed or not.
        unsafe {
            let first = cfg_select! {
                php82 => (*table).__bindgen_anon_1.arData,
                _ => (*table).arData,
            };
            let end = first.byte_add((*table).nNumUsed as usize * stride);
            Self { next: Slot(end.wrapping_byte_sub(stride).cast()), stride }
        }
    }
}

/// The keys of one kind's children, ready hashed.
pub struct Template(Box<UnsafeCell<HashTable>>);

impl Template {
    /// The keys must be interned, differ, and outlive every copy.
    pub unsafe fn new(keys: impl Iterator<Item = *mut zend_string>) -> Self {
        // SAFETY: zeroes are a valid C struct, which PHP then initialises.
        unsafe {
            let template = Self(Box::new_zeroed().assume_init());
            let table = template.0.get();
            ffi::_zend_hash_init(table, ffi::HT_MIN_SIZE, std::ptr::null(), true);
            for key in keys {
                ffi::zend_hash_add_new(table, key, &mut Zval::null());
            }
            // PHP copies an immutable array with one `memcpy`.
            (*table).gc.u.type_info |= ffi::GC_IMMUTABLE;
            // It writes in place to an array that has only one owner.
            (*table).gc.refcount = 2;
            template
        }
    }

    /// The template itself, as an immutable array.
    #[inline(always)]
    pub fn shared(&self) -> *mut HashTable {
        self.0.get()
    }

    #[inline(always)]
    pub fn copy(&self) -> (*mut HashTable, Cursor) {
        // SAFETY: the template is a valid array, which PHP only reads.
        unsafe {
            let table = ffi::zend_array_dup(self.0.get());
            (table, Cursor::over(table, size_of::<Bucket>()))
        }
    }
}

impl Drop for Template {
    fn drop(&mut self) {
        // SAFETY: the array is ours, and copies share nothing with it.
        unsafe { ffi::zend_hash_destroy(self.0.get()) };
    }
}

/// A packed array of `len` nulls. PHP rounds the room up to a power of two, and relies on that later.
#[inline(always)]
pub fn list(len: u32) -> (*mut HashTable, Cursor) {
    // SAFETY: the array has room for `len` values, and each is written before PHP can see it.
    unsafe {
        let table = ffi::_zend_new_array(len);
        ffi::zend_hash_real_init_packed(table);
        ((*table).nNumUsed, (*table).nNumOfElements, (*table).nNextFreeElement) = (len, len, len.into());
        let start = Cursor::over(table, LIST_STRIDE);
        let mut cursor = start;
        for index in (0..len).rev() {
            let slot = cursor.advance();
            slot.set_null();
            if cfg!(not(php82)) {
                let bucket = slot.0.cast::<Bucket>();
                ((*bucket).h, (*bucket).key) = (index.into(), std::ptr::null_mut());
            }
        }
        (table, start)
    }
}

pub fn empty_array() -> &'static HashTable {
    // SAFETY: PHP never changes it.
    unsafe { &ffi::zend_empty_array }
}
