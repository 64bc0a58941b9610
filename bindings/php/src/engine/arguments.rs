//! Reads arguments with PHP's own `zend_parse_parameters`, so coercions and messages are PHP's.

use ext_php_rs::types::{ZendHashTable, ZendStr, Zval};
use ext_php_rs::zend::ExecuteData;

use super::errors::{Outcome, Thrown};
use super::ffi::{self, zend_long};
use crate::values;

/// Stands for a version that was left out, as in php-ast.
pub const NO_VERSION: i64 = -1;

/// Each letter of `$types` must be followed in `$out` by variables of the types that PHP writes for it.
macro_rules! read {
    ($call:expr, $types:literal $(, $out:expr)*) => {
        // SAFETY: `This` holds the number of arguments. What PHP writes lives as long as the call, and
        // `Option<&T>` has the layout of a pointer.
        if unsafe { ffi::zend_parse_parameters($call.This.u2.num_args, $types.as_ptr() $(, &raw mut $out)*) } != ffi::SUCCESS {
            return Err(Thrown);
        }
    };
}

pub fn none(call: &ExecuteData) -> Outcome<()> {
    read!(call, c"");
    Ok(())
}

pub fn int(call: &ExecuteData) -> Outcome<i64> {
    let mut value: zend_long = 0;
    read!(call, c"l", value);
    Ok(value)
}

pub fn optional_bool(call: &ExecuteData) -> Outcome<bool> {
    let mut value = false;
    read!(call, c"|b", value);
    Ok(value)
}

pub fn code_version_and_filename(call: &ExecuteData) -> Outcome<(&ZendStr, i64, Option<&ZendStr>)> {
    let (mut code, mut version, mut filename) = (None::<&ZendStr>, NO_VERSION, None::<&ZendStr>);
    read!(call, c"S|lP", code, version, filename);
    Ok((code.ok_or(Thrown)?, version, filename))
}

pub fn code_and_filename(call: &ExecuteData) -> Outcome<(&ZendStr, Option<&ZendStr>)> {
    let (mut code, mut filename) = (None::<&ZendStr>, None::<&ZendStr>);
    read!(call, c"S|P", code, filename);
    Ok((code.ok_or(Thrown)?, filename))
}

pub fn filename_and_version(call: &ExecuteData) -> Outcome<(&ZendStr, i64)> {
    let (mut filename, mut version) = (None::<&ZendStr>, NO_VERSION);
    read!(call, c"P|l", filename, version);
    Ok((filename.ok_or(Thrown)?, version))
}

pub fn string(call: &ExecuteData) -> Outcome<&ZendStr> {
    let mut value = None::<&ZendStr>;
    read!(call, c"S", value);
    value.ok_or(Thrown)
}

pub fn value_and_version(call: &ExecuteData) -> Outcome<(&Zval, i64)> {
    let (mut value, mut version) = (None::<&Zval>, NO_VERSION);
    read!(call, c"zl", value, version);
    Ok((value.ok_or(Thrown)?, version))
}

pub fn code_offsets_and_unit(call: &ExecuteData) -> Outcome<(&ZendStr, &ZendHashTable, Option<&ZendStr>)> {
    let (mut code, mut offsets, mut unit) = (None::<&ZendStr>, None::<&ZendHashTable>, None::<&ZendStr>);
    read!(call, c"Sh|S", code, offsets, unit);
    Ok((code.ok_or(Thrown)?, offsets.ok_or(Thrown)?, unit))
}

/// One to three strings, and then an array, which is optional after two or more.
pub fn strings_and_array<const N: usize>(
    call: &ExecuteData,
) -> Outcome<([&ZendStr; N], Option<&ZendHashTable>)> {
    let ([mut first, mut second, mut third], mut array) = ([None::<&ZendStr>; 3], None::<&ZendHashTable>);
    match N {
        1 => read!(call, c"Sh", first, array),
        2 => read!(call, c"SS|h", first, second, array),
        _ => read!(call, c"SSS|h", first, second, third, array),
    }
    let strings = Vec::from_iter([first, second, third].into_iter().flatten());
    Ok((strings.try_into().map_err(|_| Thrown)?, array))
}

/// The constructor's arguments in the order of the properties: kind, flags, line and children.
pub(super) fn node_properties(call: &ExecuteData) -> Outcome<[Option<Zval>; 4]> {
    let [mut kind, mut flags, mut line] = [(0 as zend_long, true); 3];
    let mut children = None::<&Zval>;
    read!(call, c"|l!l!a!l!", kind.0, kind.1, flags.0, flags.1, children, line.0, line.1);
    let int = |(value, is_null): (zend_long, bool)| (!is_null).then(|| values::int(value));
    Ok([int(kind), int(flags), int(line), children.map(Zval::shallow_clone)])
}
