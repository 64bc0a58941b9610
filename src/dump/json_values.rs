//! Strings and floats in JSON.

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::scanner::continues_label;
use crate::source::{Precision, Release, format_float};

/// Appends `bytes` as a JSON string, or as `{"base64":"…"}` if they are not UTF-8.
#[inline]
pub fn push_bytes(out: &mut Vec<u8>, bytes: &[u8]) {
    // Most strings are short names, for which the general way costs several times as much.
    if bytes.iter().all(|&byte| continues_label(byte, Release::Php85) && byte.is_ascii()) {
        out.push(b'"');
        out.extend_from_slice(bytes);
        return out.push(b'"');
    }
    let Ok(text) = str::from_utf8(bytes) else {
        out.extend_from_slice(format!(r#"{{"base64":"{}"}}"#, BASE64_STANDARD.encode(bytes)).as_bytes());
        return;
    };
    out.push(b'"');
    for piece in json_escape::escape_str(text) {
        out.extend_from_slice(piece.as_bytes());
    }
    out.push(b'"');
}

/// It always has a `.` or an exponent, or else is an object.
pub(crate) fn float(value: f64) -> String {
    if value.is_finite() {
        format!("{value:?}")
    } else {
        format!(r#"{{"float":"{}"}}"#, format_float(value, Precision::EXACT))
    }
}
