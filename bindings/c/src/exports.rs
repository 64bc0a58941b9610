//! The functions of the header.
//!
//! A pointer argument is an `Option` of a reference wherever it can be, so null is checked by the types.
//! The header states what C promises for the rest.
#![expect(clippy::missing_safety_doc, reason = "the header states one rule for all pointers")]

use std::ffi::{CStr, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null_mut;

use phast::compat::{View, constants};
use phast::dump::Format;
use phast::{Arena, AstVersion, Kind, Options, Release};

use crate::PhastStatus::{NullArgument, OutOfRange};
use crate::numbering::HEADER_NUMBERING;
use crate::{
    PhastBuffer, PhastBytes, PhastDiagnostic, PhastFinding, PhastItem, PhastOptions, PhastReport,
    PhastResult, PhastStatus, metadata,
};

/// Parses `len` bytes, and keeps a copy of them. `options` may be null.
///
/// With `PHAST_STATUS_OK` and with `PHAST_STATUS_SYNTAX_ERROR`, `*result` is a handle to free with `phast_free`.
/// With any other status it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phast_parse(
    source: *const c_char,
    len: usize,
    options: Option<&PhastOptions>,
    result: *mut *mut PhastResult,
) -> PhastStatus {
    let mut has_error = false;
    // SAFETY: C gives `len` bytes, C strings in the options, and a place for the result.
    let status = unsafe {
        answer(result, || Ok(null_mut()));
        answer(result, || {
            let (source, (options, view)) = (bytes(source, len)?, settings(options)?);
            let parsed = PhastResult::new(source, &options, view);
            has_error = parsed.error().is_some();
            Ok(Box::into_raw(Box::new(parsed)))
        })
    };
    if has_error { PhastStatus::SyntaxError } else { status }
}

/// Frees a result, and all `PhastBytes` that came from it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn phast_free(result: Option<Box<PhastResult>>) {
    drop(result);
}

/// Reads the syntax error. It gives `PHAST_STATUS_OUT_OF_RANGE` if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phast_error(
    result: Option<&PhastResult>,
    error: *mut PhastDiagnostic,
) -> PhastStatus {
    // SAFETY: C gives a place for the answer.
    unsafe { answer(error, || Ok(result.ok_or(NullArgument)?.error().ok_or(OutOfRange)?.into())) }
}

/// Reads a warning or a deprecation, counting from 0. It gives `PHAST_STATUS_OUT_OF_RANGE` after the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phast_warning(
    result: Option<&PhastResult>,
    index: usize,
    warning: *mut PhastDiagnostic,
) -> PhastStatus {
    // SAFETY: C gives a place for the answer.
    unsafe {
        answer(warning, || Ok(result.ok_or(NullArgument)?.warnings().get(index).ok_or(OutOfRange)?.into()))
    }
}

/// Gives the code of the syntax error, such as "unexpected-token". It is never freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phast_error_code(
    result: Option<&PhastResult>,
    code: *mut PhastBytes,
) -> PhastStatus {
    // SAFETY: C gives a place for the answer.
    unsafe { answer(code, || Ok(result.ok_or(NullArgument)?.error().ok_or(OutOfRange)?.code.name().into())) }
}

/// Gives the code of a warning, counting from 0. It is never freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phast_warning_code(
    result: Option<&PhastResult>,
    index: usize,
    code: *mut PhastBytes,
) -> PhastStatus {
    // SAFETY: C gives a place for the answer.
    unsafe {
        answer(code, || {
            Ok(result.ok_or(NullArgument)?.warnings().get(index).ok_or(OutOfRange)?.code.name().into())
        })
    }
}

/// Checks `len` bytes as `php -l` does. Some messages quote `path`. It and `options` may be null.
///
/// With `PHAST_STATUS_OK` and with `PHAST_STATUS_SYNTAX_ERROR`, which here stands for any error, `*report` is a
/// handle to free with `phast_report_free`. With any other status it is null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phast_check(
    source: *const c_char,
    len: usize,
    path: *const c_char,
    options: Option<&PhastOptions>,
    report: *mut *mut PhastReport,
) -> PhastStatus {
    let mut has_error = false;
    // SAFETY: C gives `len` bytes, C strings, and a place for the report.
    let status = unsafe {
        answer(report, || Ok(null_mut()));
        answer(report, || {
            let (source, (options, _)) = (bytes(source, len)?, settings(options)?);
            let found = phast::check(&Arena::new(), source, text(path).unwrap_or(b"string code"), &options);
            has_error = !found.errors.is_empty();
            Ok(Box::into_raw(Box::new(PhastReport(found))))
        })
    };
    if has_error { PhastStatus::SyntaxError } else { status }
}

/// Frees a report, and all `PhastBytes` that came from it. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn phast_report_free(report: Option<Box<PhastReport>>) {
    drop(report);
}

/// Reads the errors of a report and then its warnings, counting from 0. The first error is that of `php -l`. It
/// gives `PHAST_STATUS_OUT_OF_RANGE` after the last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phast_report_finding(
    report: Option<&PhastReport>,
    index: usize,
    finding: *mut PhastFinding,
) -> PhastStatus {
    // SAFETY: C gives a place for the answer.
    unsafe { answer(finding, || report.ok_or(NullArgument)?.finding(index).ok_or(OutOfRange)) }
}

/// Reads an item. Ids run from `PHAST_ROOT` without gaps, so a loop over them visits the whole tree.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phast_item(
    result: Option<&PhastResult>,
    id: u32,
    item: *mut PhastItem,
) -> PhastStatus {
    // SAFETY: C gives a place for the answer.
    unsafe { answer(item, || result.ok_or(NullArgument)?.items()?.get(id).ok_or(OutOfRange)) }
}

/// Gives the id of a node's child, counting from 0 in php-ast's order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phast_child(
    result: Option<&PhastResult>,
    id: u32,
    index: u32,
    child: *mut u32,
) -> PhastStatus {
    // SAFETY: C gives a place for the answer.
    unsafe { answer(child, || result.ok_or(NullArgument)?.items()?.child(id, index).ok_or(OutOfRange)) }
}

/// Gives the id of the child with this name, such as "expr".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phast_child_named(
    result: Option<&PhastResult>,
    id: u32,
    name: *const c_char,
    child: *mut u32,
) -> PhastStatus {
    // SAFETY: C gives a C string, and a place for the answer.
    unsafe {
        answer(child, || {
            let name = text(name).ok_or(NullArgument)?;
            result.ok_or(NullArgument)?.items()?.child_named(id, name).ok_or(OutOfRange)
        })
    }
}

/// Writes the tree as "text", "text-with-lines", "json", "var-dump" or "serialize".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phast_dump(
    result: Option<&PhastResult>,
    format: *const c_char,
    dump: *mut PhastBuffer,
) -> PhastStatus {
    // SAFETY: C gives a C string, and a place for the answer.
    unsafe {
        answer(dump, || {
            let format = match text(format).ok_or(NullArgument)? {
                b"text" => Format::Text,
                b"text-with-lines" => Format::TextWithLines,
                b"json" => Format::Json,
                b"var-dump" => Format::VarDump,
                b"serialize" => Format::Serialize,
                _ => return Err(OutOfRange),
            };
            Ok(result.ok_or(NullArgument)?.dump(format)?.into())
        })
    }
}

/// Writes php-ast's constants, one a line, as in `ast\AST_CALL=516`. `numbering` is as in `PhastOptions`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phast_constants(numbering: *const c_char, lines: *mut PhastBuffer) -> PhastStatus {
    // SAFETY: C gives a C string or null, and a place for the answer.
    unsafe {
        answer(lines, || {
            let constants = constants(release(numbering, HEADER_NUMBERING)?);
            let lines: Vec<_> =
                constants.iter().map(|constant| format!("{}={}", constant.name, constant.value)).collect();
            Ok(lines.join("\n").into_bytes().into())
        })
    }
}

/// Writes a JSON object. It has `kinds` as from `ast\get_metadata()`, the AST `versions`, those of them that are
/// `deprecated`, and php-ast's `summary` of them. `numbering` is as in `PhastOptions`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phast_metadata(numbering: *const c_char, json: *mut PhastBuffer) -> PhastStatus {
    // SAFETY: C gives a C string or null, and a place for the answer.
    unsafe { answer(json, || Ok(metadata::json(release(numbering, HEADER_NUMBERING)?).into_bytes().into())) }
}

/// Gives the name of a kind. `numbering` is as in `PhastOptions`. The name is never freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phast_kind_name(
    numbering: *const c_char,
    kind: u32,
    name: *mut PhastBytes,
) -> PhastStatus {
    // SAFETY: C gives a C string or null, and a place for the answer.
    unsafe {
        answer(name, || {
            Ok(Kind::from_number(kind, release(numbering, HEADER_NUMBERING)?)
                .ok_or(OutOfRange)?
                .name()
                .into())
        })
    }
}

/// Frees a buffer's bytes, and sets it to zeroes. Null, and a buffer of zeroes, are ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn phast_buffer_free(buffer: Option<&mut PhastBuffer>) {
    let Some(buffer) = buffer.filter(|buffer| !buffer.data.is_null()) else { return };
    let PhastBuffer { data, len } = std::mem::replace(buffer, PhastBuffer { data: null_mut(), len: 0 });
    // SAFETY: the buffer was made from a boxed slice, with a NUL after its bytes.
    drop(unsafe { Box::from_raw(std::ptr::slice_from_raw_parts_mut(data, len + 1)) });
}

/// Describes a status, as a C string that is never freed.
#[unsafe(no_mangle)]
pub extern "C" fn phast_status_message(status: u32) -> *const c_char {
    const MESSAGES: [(PhastStatus, &CStr); 8] = [
        (PhastStatus::Ok, c"no error"),
        (PhastStatus::SyntaxError, c"the source has a syntax error"),
        (NullArgument, c"an argument is null"),
        (OutOfRange, c"an argument is out of range"),
        (PhastStatus::UnknownRelease, c"unknown PHP release"),
        (PhastStatus::UnknownAstVersion, c"unknown AST version"),
        (PhastStatus::TooDeep, c"the tree is over the depth limit of an indented dump"),
        (PhastStatus::InternalError, c"internal error in phast"),
    ];
    MESSAGES
        .iter()
        .find(|(known, _)| *known as u32 == status)
        .map_or(c"unknown status", |&(_, message)| message)
        .as_ptr()
}

/// Writes what `work` gives to `place`, which must be null or writable. No panic gets past it.
unsafe fn answer<T>(place: *mut T, work: impl FnOnce() -> Result<T, PhastStatus>) -> PhastStatus {
    if place.is_null() {
        return NullArgument;
    }
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(value)) => {
            // SAFETY: the place is writable.
            unsafe { place.write(value) };
            PhastStatus::Ok
        }
        Ok(Err(status)) => status,
        Err(_) => PhastStatus::InternalError,
    }
}

/// The releases in `given` must be null or C strings.
unsafe fn settings(given: Option<&PhastOptions>) -> Result<(Options, View), PhastStatus> {
    let defaults = PhastOptions {
        release: null_mut(),
        numbering: null_mut(),
        ast_version: 0,
        no_short_tags: false,
        precision: 0,
    };
    let given = given.unwrap_or(&defaults);
    // SAFETY: both are null or C strings.
    let (syntax, numbering) =
        unsafe { (release(given.release, Release::default())?, release(given.numbering, HEADER_NUMBERING)?) };
    let version = match given.ast_version {
        0 => AstVersion::default_for(syntax),
        number => AstVersion::new(number.into()).map_err(|_| PhastStatus::UnknownAstVersion)?,
    };
    let options = Options::default().release(syntax).short_tags(!given.no_short_tags);
    let options = if given.precision == 0 { options } else { options.precision(given.precision) };
    Ok((options, View::new(syntax, version).numbered_as(numbering)))
}

/// `name` must be null or a C string.
unsafe fn release(name: *const c_char, default: Release) -> Result<Release, PhastStatus> {
    // SAFETY: it is null or a C string.
    let Some(name) = (unsafe { text(name) }) else { return Ok(default) };
    String::from_utf8_lossy(name).parse().map_err(|_| PhastStatus::UnknownRelease)
}

/// `string` must be null, or a C string that lives for `'a`.
unsafe fn text<'a>(string: *const c_char) -> Option<&'a [u8]> {
    // SAFETY: it is a C string.
    (!string.is_null()).then(|| unsafe { CStr::from_ptr(string) }.to_bytes())
}

/// `start` must be null, or point to `len` bytes that live for `'a`.
unsafe fn bytes<'a>(start: *const c_char, len: usize) -> Result<&'a [u8], PhastStatus> {
    if start.is_null() {
        return Err(NullArgument);
    }
    let len = isize::try_from(len).map_err(|_| OutOfRange)?.unsigned_abs();
    // SAFETY: it points to that many bytes.
    Ok(unsafe { std::slice::from_raw_parts(start.cast(), len) })
}
