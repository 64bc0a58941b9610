use std::ptr::null_mut;

use ext_php_rs::boxed::ZBox;
use ext_php_rs::types::ZendStr;

use super::errors::{Outcome, Thrown, check_for_exception};
use super::ffi;

/// Reads through PHP's streams, so that wrappers and `open_basedir` hold. A warning becomes a `RuntimeException`.
pub fn read_file(path: &ZendStr) -> Outcome<ZBox<ZendStr>> {
    let mut saved = ffi::ErrorHandling { handling: 0, exception: null_mut() };
    // SAFETY: PHP ends its strings with NUL. The stream is closed once, and the string that was read is ours.
    let contents = unsafe {
        ffi::zend_replace_error_handling(ffi::EH_THROW, ffi::spl_ce_RuntimeException, &raw mut saved);
        let (path, mode) = (path.as_bytes().as_ptr().cast(), c"rb".as_ptr());
        let stream = ffi::_php_stream_open_wrapper_ex(path, mode, ffi::REPORT_ERRORS, null_mut(), null_mut());
        let contents = (!stream.is_null()).then(|| {
            let contents = ffi::_php_stream_copy_to_mem(stream, ffi::PHP_STREAM_COPY_ALL, false);
            ffi::_php_stream_free(stream, ffi::PHP_STREAM_FREE_CLOSE);
            if contents.is_null() { ZendStr::new("", false) } else { ZBox::from_raw(contents) }
        });
        ffi::zend_restore_error_handling(&raw mut saved);
        contents
    };
    check_for_exception()?;
    contents.ok_or(Thrown)
}
