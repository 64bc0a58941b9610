//! The functions of the namespace `phast`: what php-ast cannot do.

mod checking;
mod editing;
mod flow;
mod listing;
mod patterns;
mod printing;

use std::fmt::Display;

use ext_php_rs::args::Arg;
use ext_php_rs::builders::FunctionBuilder;
use ext_php_rs::flags::DataType;
use ext_php_rs::types::Zval;
use ext_php_rs::zend::ExecuteData;
use phast::Kind;

use crate::engine::classes::{NODE, RECOVERED, REPORT};
use crate::engine::{self, Exception, Outcome, Thrown, arguments, function, settings, throw};
use crate::{annotations, ast_functions, parsing, reading};

pub fn all() -> [FunctionBuilder<'static>; 15] {
    let (int, string) = (|name| Arg::new(name, DataType::Long), |name| Arg::new(name, DataType::String));
    let array = |name| Arg::new(name, DataType::Array);
    let returning = |function: FunctionBuilder<'static>, data_type| function.returns(data_type, false, false);
    let of_code =
        |function: FunctionBuilder<'static>, data_type| returning(function, data_type).arg(string("code"));
    let of_a_tree = |function: FunctionBuilder<'static>| {
        returning(function.arg(Arg::new("ast", DataType::Mixed)).arg(int("version")), DataType::String)
    };
    [
        ast_functions::as_parse_code(function!("phast\\parse_with_spans", parse_with_spans), NODE.name),
        ast_functions::as_parse_code(
            function!("phast\\parse_tolerant", checking::parse_tolerant),
            RECOVERED.name,
        ),
        of_code(function!("phast\\check", checking::check), DataType::object(REPORT.name))
            .not_required()
            .arg(string("filename").default("'string code'")),
        of_code(function!("phast\\get_positions", listing::positions), DataType::Array)
            .arg(array("offsets"))
            .not_required()
            .arg(string("unit").default("'bytes'")),
        of_code(function!("phast\\get_tokens", listing::tokens), DataType::Array),
        of_code(function!("phast\\get_comments", listing::comments), DataType::Array),
        of_code(function!("phast\\get_names", listing::names), DataType::Array),
        of_code(function!("phast\\get_flow", flow::graphs), DataType::Array),
        of_code(function!("phast\\find", patterns::find), DataType::Array)
            .arg(string("pattern"))
            .not_required()
            .arg(array("limits").default("[]")),
        of_code(function!("phast\\rewrite", patterns::rewrite), DataType::String)
            .arg(string("pattern"))
            .arg(string("replacement"))
            .not_required()
            .arg(array("limits").default("[]")),
        of_code(function!("phast\\edit", editing::edit), DataType::String).arg(array("edits")),
        returning(function!("phast\\get_kind_name", get_kind_name).arg(int("kind")), DataType::String),
        of_a_tree(function!("phast\\print_file", printing::print_file)),
        of_a_tree(function!("phast\\print_fragment", printing::print_fragment)),
        of_code(function!("phast\\format_code", printing::format_code), DataType::String),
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

fn get_kind_name(call: &ExecuteData) -> Outcome<Zval> {
    let number = arguments::int(call)?;
    ast_functions::kind_name(reading::kind_numbered(number), number)
}

/// Throws a `ValueError` with these words before the cause.
fn refusal<E: Display>(words: &str) -> impl Fn(E) -> Thrown {
    move |cause| throw(Exception::Value, &format!("{words}{cause}"))
}
