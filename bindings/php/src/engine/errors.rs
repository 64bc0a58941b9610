//! Exceptions, warnings and deprecations.

use std::ffi::c_int;

use ext_php_rs::types::ZendStr;
use phast::{ErrorClass, Level, SyntaxError, Warning};

use super::ffi;
use crate::values;

/// An exception is pending in PHP, so the function must return.
pub struct Thrown;

pub type Outcome<T> = Result<T, Thrown>;

#[derive(Clone, Copy)]
pub enum Exception {
    Logic,
    Runtime,
    Value,
    Syntax(ErrorClass),
}

pub fn throw(exception: Exception, message: &str) -> Thrown {
    throw_object(exception, message.as_bytes());
    Thrown
}

/// The exception names the parsed file and its line, not the caller's.
pub fn throw_syntax_error(error: &SyntaxError, file: &[u8]) -> Thrown {
    let object = throw_object(Exception::Syntax(error.class), &error.message);
    for (property, value) in [(c"file", &mut values::string(file)), (c"line", &mut values::int(error.line))] {
        // SAFETY: the object is the pending exception, and `Error` declares both properties.
        unsafe {
            ffi::zend_update_property(
                ffi::zend_ce_error,
                object,
                property.as_ptr(),
                property.count_bytes(),
                value,
            );
        }
    }
    Thrown
}

/// Raises what PHP's own parser would have. It fails if an error handler throws.
pub fn raise(warning: &Warning, file: &[u8]) -> Outcome<()> {
    let level = match warning.level {
        Level::Deprecated => ffi::E_DEPRECATED,
        _ => ffi::E_COMPILE_WARNING,
    };
    let (file, message) = (ZendStr::new(file, false), ZendStr::new(&warning.message, false));
    // SAFETY: both strings outlive the call.
    unsafe { ffi::zend_error_zstr_at(level as c_int, file.as_ptr(), warning.line, message.as_ptr()) };
    check_for_exception()
}

/// Raises a deprecation in the name of the running function. It fails if an error handler throws.
pub fn deprecate(message: &str) -> Outcome<()> {
    let (level, len) = (ffi::E_DEPRECATED as c_int, message.len() as c_int);
    // SAFETY: the format takes a length and that many bytes.
    unsafe { ffi::php_error_docref(std::ptr::null(), level, c"%.*s".as_ptr(), len, message.as_ptr()) };
    check_for_exception()
}

pub(super) fn check_for_exception() -> Outcome<()> {
    // SAFETY: the globals always exist.
    let exception = unsafe { (*ffi::ext_php_rs_executor_globals()).exception };
    if exception.is_null() { Ok(()) } else { Err(Thrown) }
}

fn throw_object(exception: Exception, message: &[u8]) -> *mut ffi::zend_object {
    let message = ZendStr::new(message, false);
    // SAFETY: PHP sets these classes before it loads an extension, and ends its strings with NUL.
    unsafe {
        let class = match exception {
            Exception::Logic => ffi::spl_ce_LogicException,
            Exception::Runtime => ffi::spl_ce_RuntimeException,
            Exception::Value => ffi::zend_ce_value_error,
            Exception::Syntax(ErrorClass::ParseError) => ffi::zend_ce_parse_error,
            Exception::Syntax(_) => ffi::zend_ce_compile_error,
        };
        ffi::zend_throw_exception(class, message.as_bytes().as_ptr().cast(), 0)
    }
}
