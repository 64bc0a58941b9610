//! The functions of the namespace `phast`: what php-ast cannot do.

use ext_php_rs::args::Arg;
use ext_php_rs::builders::FunctionBuilder;
use ext_php_rs::flags::DataType;
use ext_php_rs::types::{ZendStr, Zval};
use ext_php_rs::zend::{BailoutGuard, ExecuteData};
use phast::compat::View;
use phast::{Child, Code, ColumnUnit, Kind, Lines, Options, Recovered, RepairedError, Span, TreeError};

use crate::engine::classes::{DIAGNOSTIC, NODE, RECOVERED, REPAIRED_ERROR, REPORT};
use crate::engine::{self, Exception, Outcome, arguments, function, settings, throw};
use crate::{annotations, ast_functions, parsing, reading, values};

pub fn all() -> [FunctionBuilder<'static>; 8] {
    let (int, string) = (|name| Arg::new(name, DataType::Long), |name| Arg::new(name, DataType::String));
    let returning = |function: FunctionBuilder<'static>, data_type| function.returns(data_type, false, false);
    let of_a_tree = |function: FunctionBuilder<'static>| {
        returning(function.arg(Arg::new("ast", DataType::Mixed)).arg(int("version")), DataType::String)
    };
    [
        ast_functions::as_parse_code(function!("phast\\parse_with_spans", parse_with_spans), NODE.name),
        ast_functions::as_parse_code(function!("phast\\parse_tolerant", parse_tolerant), RECOVERED.name),
        returning(function!("phast\\check", check), DataType::object(REPORT.name))
            .arg(string("code"))
            .not_required()
            .arg(string("filename").default("'string code'")),
        returning(function!("phast\\get_positions", get_positions), DataType::Array)
            .arg(string("code"))
            .arg(Arg::new("offsets", DataType::Array))
            .not_required()
            .arg(string("unit").default("'bytes'")),
        returning(function!("phast\\get_kind_name", get_kind_name).arg(int("kind")), DataType::String),
        of_a_tree(function!("phast\\print_file", |call| print(call, |root, options| phast::print_file(
            root, options
        )))),
        of_a_tree(function!("phast\\print_fragment", |call| print(call, |root, options| {
            phast::print_fragment(root, options)
        }))),
        returning(function!("phast\\format_code", format_code).arg(string("code")), DataType::String),
    ]
}

/// The kinds that php-ast lacks.
pub fn constants() -> impl Iterator<Item = (String, u32)> {
    let kinds = Kind::ALL.iter().filter(|kind| !kind.is_in_php_ast());
    kinds.map(|kind| (format!("phast\\{kind}"), kind.number(settings::running_release())))
}

fn parse_with_spans(call: &ExecuteData) -> Outcome<Zval> {
    let (code, version, file) = parsing::arguments(call)?;
    parsing::with_tree(code, file, |tree| engine::build(tree, version, annotations::add))
}

fn parse_tolerant(call: &ExecuteData) -> Outcome<Zval> {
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

fn check(call: &ExecuteData) -> Outcome<Zval> {
    let (code, file) = arguments::code_and_filename(call)?;
    let file = file.map_or(parsing::NO_FILE, ZendStr::as_bytes);
    parsing::with_arena(code.len(), |arena| {
        let report = BailoutGuard::new(phast::check(arena, code.as_bytes(), file, &settings::options()));
        let errors = report.get().errors.iter().map(|found| &found.error);
        let errors =
            errors.map(|it| diagnostic_object(it.code, it.class.name(), &it.message, it.line, it.span));
        let warnings = report.get().warnings.iter();
        let warnings =
            warnings.map(|it| diagnostic_object(it.code, it.level.name(), &it.message, it.line, it.span));
        Ok(REPORT.object([values::list(errors), values::list(warnings)]))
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

fn get_positions(call: &ExecuteData) -> Outcome<Zval> {
    let (code, offsets, unit) = arguments::code_offsets_and_unit(call)?;
    let unit = match unit.map(ZendStr::as_bytes) {
        None | Some(b"bytes") => ColumnUnit::Bytes,
        Some(b"characters") => ColumnUnit::Characters,
        Some(b"utf-16") => ColumnUnit::Utf16,
        Some(_) => return Err(throw(Exception::Value, "The unit must be 'bytes', 'characters' or 'utf-16'")),
    };
    let lines = Lines::new(code.as_bytes(), unit);
    let position = |offset: &Zval| {
        let offset = offset.dereference().long().and_then(|offset| u32::try_from(offset).ok());
        let offset = offset.filter(|&offset| offset as usize <= code.len());
        let refuse =
            || throw(Exception::Value, "Each offset must be an int from 0 to the length of the code");
        let position = lines.position(offset.ok_or_else(refuse)?);
        Ok(values::list([position.line, position.column].map(values::int)))
    };
    Ok(values::list(offsets.values().map(position).collect::<Outcome<Vec<_>>>()?))
}

fn get_kind_name(call: &ExecuteData) -> Outcome<Zval> {
    let number = arguments::int(call)?;
    ast_functions::kind_name(reading::kind_numbered(number), number)
}

fn print(
    call: &ExecuteData,
    printer: fn(Child<'_>, &Options) -> Result<Vec<u8>, TreeError>,
) -> Outcome<Zval> {
    let (root, version) = arguments::value_and_version(call)?;
    let (version, options) = (parsing::version(version)?, settings::options());
    let view = View::new(options.release, version).numbered_as(settings::running_release());
    let arena = phast::Arena::new();
    let source = reading::read(root, &arena, &view).and_then(|root| printer(root, &options));

    source_or_error(source)
}

fn format_code(call: &ExecuteData) -> Outcome<Zval> {
    let code = arguments::string(call)?;
    source_or_error(parsing::with_tree(code.as_bytes(), parsing::NO_FILE, |tree| Ok(tree.print()))?)
}

fn source_or_error(source: Result<Vec<u8>, TreeError>) -> Outcome<Zval> {
    source
        .map(values::string)
        .map_err(|error| throw(Exception::Value, &format!("Cannot print the tree {error}")))
}
