//! php.ini, and what else the running PHP decides.

use std::ffi::{CStr, c_int, c_void};
use std::sync::LazyLock;

use ext_php_rs::flags::IniEntryPermission;
use ext_php_rs::zend::{IniEntryDef, IniEntryDefs};
use phast::{Options, Release, UnknownRelease};

use super::ffi::{self, FAILURE, SUCCESS};

const RELEASE: &CStr = c"phast.release";

static ENTRIES: IniEntryDefs<2> = IniEntryDefs::new([
    IniEntryDef { on_modify: Some(check_release), ..IniEntryDef::new(RELEASE, c"", IniEntryPermission::All) },
    IniEntryDef::end(),
]);

pub(super) fn register(module_number: i32) {
    IniEntryDef::register(ENTRIES.as_slice(), module_number);
}

/// The release whose numbers the constants have. The build refuses a PHP that phast does not know.
pub fn running_release() -> Release {
    static RUNNING: LazyLock<Release> = LazyLock::new(|| env!("PHP_VERSION").parse().unwrap_or_default());
    *RUNNING
}

/// What `phast.release`, `short_open_tag` and `precision` say now.
pub fn options() -> Options {
    // SAFETY: the setting is registered at startup, so PHP gives a C string; the globals always exist.
    let (release, short_tags) = unsafe {
        let release = ffi::zend_ini_string(RELEASE.as_ptr(), RELEASE.count_bytes(), 0);
        (release_named(CStr::from_ptr(release).to_bytes()), (*ffi::ext_php_rs_compiler_globals()).short_tags)
    };
    // SAFETY: the globals always exist.
    let precision = unsafe { (*ffi::ext_php_rs_executor_globals()).precision };
    let options = Options::default().release(release.unwrap_or_else(|_| running_release()));
    options.short_tags(short_tags).precision(precision.try_into().unwrap_or(i16::MAX))
}

fn release_named(name: &[u8]) -> Result<Release, UnknownRelease> {
    if name.is_empty() { Ok(running_release()) } else { String::from_utf8_lossy(name).parse() }
}

extern "C" fn check_release(
    _: *mut ffi::zend_ini_entry,
    value: *mut ffi::zend_string,
    _: *mut c_void,
    _: *mut c_void,
    _: *mut c_void,
    _: c_int,
) -> c_int {
    // SAFETY: PHP passes a live string, or null.
    let name = unsafe { value.as_ref() }.map_or(&[][..], |value| value.as_bytes());
    let Err(error) = release_named(name) else { return SUCCESS };
    let message = format!("phast.release: {error}\0");
    // SAFETY: the format takes one C string.
    unsafe { ffi::zend_error(ffi::E_WARNING as c_int, c"%s".as_ptr(), message.as_ptr()) };
    FAILURE
}
