//! The functions that give errors, where others throw them.

use ext_php_rs::types::{ZendStr, Zval};
use ext_php_rs::zend::ExecuteData;
use phast::{Code, Recovered, RepairedError, Span};

use crate::engine::classes::{DIAGNOSTIC, RECOVERED, REPAIRED_ERROR, REPORT};
use crate::engine::{self, Outcome, arguments, holding, on_known_stack, settings};
use crate::{annotations, parsing, values};

pub fn parse_tolerant(call: &ExecuteData) -> Outcome<Zval> {
    let (code, version, file) = parsing::arguments(call)?;
    parsing::with_arena(code.len(), |arena| {
        let Recovered { tree, errors, .. } = phast::parse_tolerant(arena, code, &settings::options());
        tree.warnings().iter().try_for_each(|warning| engine::raise(warning, file))?;
        let root = engine::build(&tree, version, annotations::add)?;
        Ok(RECOVERED.object([root, values::list(errors.iter().map(error_object))]))
    })
}

fn error_object(RepairedError { error, repair, .. }: &RepairedError) -> Zval {
    let [line, start, end] = [error.line, error.span.start, error.span.end].map(values::int);
    let (class, message) = (values::string(error.class.name()), values::string(&error.message));
    REPAIRED_ERROR.object([
        class,
        message,
        line,
        start,
        end,
        values::string(repair),
        values::string(error.code.name()),
    ])
}

pub fn check(call: &ExecuteData) -> Outcome<Zval> {
    let (code, file) = arguments::code_and_filename(call)?;
    let (file, options) = (file.map_or(parsing::NO_FILE, ZendStr::as_bytes), settings::options());
    parsing::with_arena(code.len(), |arena| {
        holding(on_known_stack(|| phast::check(arena, code.as_bytes(), file, &options)), |report| {
            let errors = report.errors.iter().map(|found| &found.error);
            let errors =
                errors.map(|it| diagnostic_object(it.code, it.class.name(), &it.message, it.line, it.span));
            let warnings = report.warnings.iter();
            let warnings =
                warnings.map(|it| diagnostic_object(it.code, it.level.name(), &it.message, it.line, it.span));
            Ok(REPORT.object([values::list(errors), values::list(warnings)]))
        })
    })
}

fn diagnostic_object(code: Code, severity: &str, message: &[u8], line: u32, span: Span) -> Zval {
    let [line, start, end] = [line, span.start, span.end].map(values::int);
    DIAGNOSTIC.object([
        values::string(code.name()),
        values::string(severity),
        values::string(message),
        line,
        start,
        end,
    ])
}
