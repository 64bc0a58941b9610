//! Shares what one tree repeats. PHP copies a string or an array before it changes one that is shared,
//! so a script cannot tell.

use std::hash::BuildHasher;
use std::mem::offset_of;
use std::ptr::null_mut;

use rustc_hash::FxBuildHasher;

use super::ffi::{self, HashTable, zend_string};
use super::tables::Template;

/// Longer strings are mostly comments and messages, which seldom repeat.
const LONGEST_SHARED: usize = 40;
const ENTRIES: usize = 512;

/// The latest string for each hash. It owns none: the tree that is being built keeps them alive.
pub struct Strings([Entry; ENTRIES]);

#[derive(Clone, Copy)]
struct Entry {
    hash: u64,
    string: *mut zend_string,
    /// `['name' => $string]`, once a node has needed it.
    name_table: *mut HashTable,
}

impl Strings {
    pub fn new() -> Self {
        Self([Entry { hash: 0, string: null_mut(), name_table: null_mut() }; ENTRIES])
    }

    /// A new reference to a string. It must go into the tree, and the tree must outlive `self`'s use.
    #[inline(always)]
    pub unsafe fn string(&mut self, bytes: &[u8]) -> *mut zend_string {
        if bytes.len() > LONGEST_SHARED {
            return new_string(bytes, 1);
        }
        // SAFETY: the tree keeps every entry's string alive.
        unsafe {
            let string = self.entry(bytes).string;
            (*string).gc.refcount += 1;
            string
        }
    }

    /// As [`string`](Self::string), for the children of a variable or a name. `template` has the one key.
    #[inline(always)]
    pub unsafe fn name_table(&mut self, bytes: &[u8], template: &Template) -> *mut HashTable {
        // SAFETY: the tree keeps every entry's string and array alive.
        unsafe {
            let entry = self.entry(bytes);
            if entry.name_table.is_null() {
                let (table, cursor) = template.copy();
                (*entry.string).gc.refcount += 1;
                cursor.next.set_string(entry.string);
                entry.name_table = table;
            } else {
                (*entry.name_table).gc.refcount += 1;
            }
            entry.name_table
        }
    }

    /// The caller must add a reference to the entry's string.
    #[inline(always)]
    unsafe fn entry(&mut self, bytes: &[u8]) -> &mut Entry {
        let hash = FxBuildHasher.hash_one(bytes);
        let entry = &mut self.0[hash as usize % ENTRIES];
        // SAFETY: the tree keeps the string alive.
        let known = unsafe { entry.string.as_ref() };
        if entry.hash != hash || known.is_none_or(|known| known.as_bytes() != bytes) {
            *entry = Entry { hash, string: new_string(bytes, 0), name_table: null_mut() };
        }
        entry
    }
}

/// Always a counted string. ext-php-rs's own constructor gives interned ones for the shortest.
#[inline(always)]
fn new_string(bytes: &[u8], references: u32) -> *mut zend_string {
    const GC_NOT_COLLECTABLE: u32 = 1 << 4;
    let size = (offset_of!(zend_string, val) + bytes.len() + 1).next_multiple_of(align_of::<zend_string>());
    // SAFETY: the block has room for the header, the bytes and a NUL.
    unsafe {
        let string = ffi::_emalloc(size).cast::<zend_string>();
        ((*string).gc.refcount, (*string).gc.u.type_info) = (references, ffi::IS_STRING | GC_NOT_COLLECTABLE);
        ((*string).h, (*string).len) = (0, bytes.len());
        let text = (&raw mut (*string).val).cast::<u8>();
        text.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
        text.add(bytes.len()).write(0);
        string
    }
}
