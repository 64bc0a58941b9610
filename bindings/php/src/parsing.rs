//! What every function that parses has in common.

use std::cell::Cell;

use ext_php_rs::types::{ZendStr, Zval};
use ext_php_rs::zend::{BailoutGuard, ExecuteData};
use phast::{Arena, AstVersion, Tree};

use crate::engine::arguments::{self, NO_VERSION};
use crate::engine::{self, Exception, Outcome, settings, throw};

/// The name in errors about code that has no file.
pub const NO_FILE: &[u8] = b"string code";

/// The arena is kept for the next call only after a source up to this size, so an idle PHP holds little.
const LONGEST_SOURCE_FOR_A_SPARE_ARENA: usize = 1 << 20;

thread_local! {
    static SPARE_ARENA: Cell<Option<Arena>> = const { Cell::new(None) };
}

/// The code, the version and the filename of a function with the parameters of `parse_code`.
pub fn arguments(call: &ExecuteData) -> Outcome<(&[u8], AstVersion, &[u8])> {
    let (code, number, filename) = arguments::code_version_and_filename(call)?;
    Ok((code.as_bytes(), version(number)?, filename.map_or(NO_FILE, ZendStr::as_bytes)))
}

/// Parses as php-ast does: warnings are raised, and then an error is thrown.
pub fn with_tree<T>(source: &[u8], file: &[u8], work: impl FnOnce(&Tree<'_>) -> Outcome<T>) -> Outcome<T> {
    with_arena(source.len(), |arena| {
        let parsed = phast::parse(arena, source, &settings::options());
        let warnings = parsed.as_ref().map_or_else(|error| &error.warnings[..], |tree| tree.warnings());
        warnings.iter().try_for_each(|warning| engine::raise(warning, file))?;
        work(&parsed.map_err(|error| engine::throw_syntax_error(&error, file))?)
    })
}

/// For the functions that give no tree. They throw a syntax error too, but raise no warnings.
pub fn quietly(
    code: &ZendStr,
    work: impl for<'a> FnOnce(&'a Arena, &Tree<'a>) -> Outcome<Zval>,
) -> Outcome<Zval> {
    with_arena(code.len(), |arena| {
        let parsed = phast::parse(arena, code.as_bytes(), &settings::options());
        work(arena, &parsed.map_err(|error| engine::throw_syntax_error(&error, NO_FILE))?)
    })
}

/// An error handler may parse too, so the arena is taken out of its cell while it is in use.
pub fn with_arena<T>(source_len: usize, work: impl FnOnce(&Arena) -> T) -> T {
    // A fatal error jumps past destructors, but not past the guard's.
    let arena = BailoutGuard::new(SPARE_ARENA.take().unwrap_or_default());
    let result = work(arena.get());
    if source_len <= LONGEST_SOURCE_FOR_A_SPARE_ARENA {
        let mut arena = arena.into_inner();
        arena.reset();
        SPARE_ARENA.set(Some(arena));
    }
    result
}

/// Throws for an unknown version, and raises a deprecation for an old one.
pub fn version(number: i64) -> Outcome<AstVersion> {
    let version = AstVersion::new(number).map_err(|_| {
        let fault = match number {
            NO_VERSION => "No version specified".to_owned(),
            _ => format!("Unknown version {number}"),
        };
        throw(Exception::Logic, &format!("{fault}. {}", AstVersion::summary()))
    })?;
    if version.is_deprecated() {
        engine::deprecate(&format!("Version {version} is deprecated"))?;
    }
    Ok(version)
}
