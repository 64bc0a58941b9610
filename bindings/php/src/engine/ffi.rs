//! The parts of PHP's API that ext-php-rs does not bind. They serve PHP 8.1 and later.

use std::ffi::{c_char, c_int, c_void};

pub use ext_php_rs::ffi::*;

pub const SUCCESS: c_int = 0;
pub const FAILURE: c_int = -1;
pub const MODULE_PERSISTENT: c_int = 1;
pub const EH_THROW: c_int = 1;
pub const REPORT_ERRORS: c_int = 8;
pub const PHP_STREAM_FREE_CLOSE: c_int = 3;
pub const PHP_STREAM_COPY_ALL: usize = usize::MAX;

#[repr(C)]
pub struct ErrorHandling {
    pub handling: c_int,
    pub exception: *mut zend_class_entry,
}

/// The start of `zend_fiber_context`.
#[repr(C)]
pub struct FiberContext {
    /// The handle, the kind, the function and, from 8.2, the clean-up function.
    _head: [*const c_void; if cfg!(php82) { 4 } else { 3 }],
    pub stack: *const FiberStack,
}

/// The start of `zend_fiber_stack`, which PHP's headers leave opaque.
#[repr(C)]
pub struct FiberStack {
    pub lowest_address: usize,
}

unsafe extern "C" {
    pub static spl_ce_LogicException: *mut zend_class_entry;
    pub static spl_ce_RuntimeException: *mut zend_class_entry;

    pub fn zend_parse_parameters(count: u32, types: *const c_char, ...) -> c_int;
    pub fn zend_error(level: c_int, format: *const c_char, ...);
    pub fn zend_error_zstr_at(level: c_int, file: *const zend_string, line: u32, message: *const zend_string);
    pub fn zend_replace_error_handling(mode: c_int, class: *mut zend_class_entry, saved: *mut ErrorHandling);
    pub fn zend_restore_error_handling(saved: *mut ErrorHandling);
    pub fn zend_update_property(
        scope: *const zend_class_entry,
        object: *mut zend_object,
        name: *const c_char,
        name_len: usize,
        value: *mut zval,
    );
    #[cfg(php82)]
    pub fn zend_add_attribute(
        attributes: *mut *mut HashTable,
        name: *mut zend_string,
        argument_count: u32,
        flags: u32,
        offset: u32,
        line: u32,
    ) -> *mut c_void;

    pub fn zend_memory_usage(real: bool) -> usize;
    pub fn zend_ini_string(name: *const c_char, name_len: usize, original: c_int) -> *const c_char;
    pub fn zend_unregister_ini_entries(module_number: c_int);
    pub fn zend_register_internal_module(module: *mut zend_module_entry) -> *mut zend_module_entry;
    pub fn display_ini_entries(module: *mut zend_module_entry);

    pub fn _zend_hash_init(table: *mut HashTable, size: u32, destructor: *const c_void, persistent: bool);
    pub fn zend_hash_destroy(table: *mut HashTable);
    pub fn zend_hash_real_init_packed(table: *mut HashTable);

    pub fn _php_stream_open_wrapper_ex(
        path: *const c_char,
        mode: *const c_char,
        options: c_int,
        opened_path: *mut *mut zend_string,
        context: *mut c_void,
    ) -> *mut php_stream;
    pub fn _php_stream_copy_to_mem(
        stream: *mut php_stream,
        most: usize,
        persistent: bool,
    ) -> *mut zend_string;
    // 8.6 drops the underscore from the stream functions that have no further parameters in a debug build.
    #[cfg_attr(php86, link_name = "php_stream_free")]
    pub fn _php_stream_free(stream: *mut php_stream, options: c_int) -> c_int;
}
