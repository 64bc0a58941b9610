//! The functions of the namespace `ast`, as php-ast has them.

use ext_php_rs::args::Arg;
use ext_php_rs::builders::FunctionBuilder;
use ext_php_rs::flags::DataType;
use ext_php_rs::types::Zval;
use ext_php_rs::zend::ExecuteData;
use phast::compat::{Metadata, metadata};
use phast::{AstVersion, Kind};

use crate::engine::classes::{self, METADATA, NODE};
use crate::engine::{self, Exception, Outcome, arguments, function, settings, throw};
use crate::{parsing, reading, values};

pub fn all() -> [FunctionBuilder<'static>; 6] {
    let (int, string) = (|name| Arg::new(name, DataType::Long), |name| Arg::new(name, DataType::String));
    let node = DataType::object(NODE.name);
    [
        as_parse_code(function!("ast\\parse_code", parse_code), NODE.name),
        function!("ast\\parse_file", parse_file)
            .arg(string("filename"))
            .arg(int("version"))
            .returns(node, false, false),
        function!("ast\\get_kind_name", get_kind_name).arg(int("kind")).returns(
            DataType::String,
            false,
            false,
        ),
        function!("ast\\kind_uses_flags", kind_uses_flags).arg(int("kind")).returns(
            DataType::Bool,
            false,
            false,
        ),
        function!("ast\\get_metadata", get_metadata).returns(DataType::Array, false, false),
        function!("ast\\get_supported_versions", get_supported_versions)
            .not_required()
            .arg(Arg::new("exclude_deprecated", DataType::Bool).default("false"))
            .returns(DataType::Array, false, false),
    ]
}

/// Gives a function the parameters of `parse_code`, and a class to return.
pub fn as_parse_code(function: FunctionBuilder<'static>, class: &'static str) -> FunctionBuilder<'static> {
    function
        .arg(Arg::new("code", DataType::String))
        .arg(Arg::new("version", DataType::Long))
        .not_required()
        .arg(Arg::new("filename", DataType::String).default("'string code'"))
        .returns(DataType::object(class), false, false)
}

pub fn kind_name(kind: Option<Kind>, number: i64) -> Outcome<Zval> {
    let kind = kind.ok_or_else(|| throw(Exception::Logic, &format!("Unknown kind {number}")))?;
    Ok(values::string(kind.name()))
}

fn parse_code(call: &ExecuteData) -> Outcome<Zval> {
    let (code, version, file) = parsing::arguments(call)?;
    parse(code, version, file)
}

fn parse_file(call: &ExecuteData) -> Outcome<Zval> {
    let (filename, version) = arguments::filename_and_version(call)?;
    let version = parsing::version(version)?;
    parse(engine::read_file(filename)?.as_bytes(), version, filename.as_bytes())
}

fn parse(source: &[u8], version: AstVersion, file: &[u8]) -> Outcome<Zval> {
    parsing::with_tree(source, file, |tree| engine::build(tree, version, |_, _, _| {}))
}

fn get_kind_name(call: &ExecuteData) -> Outcome<Zval> {
    let number = arguments::int(call)?;
    kind_name(kind_numbered(number), number)
}

fn kind_uses_flags(call: &ExecuteData) -> Outcome<Zval> {
    Ok(values::boolean(kind_numbered(arguments::int(call)?).is_some_and(Kind::uses_flags)))
}

fn get_metadata(call: &ExecuteData) -> Outcome<Zval> {
    arguments::none(call)?;
    let entry = |Metadata { kind, number, flags, flags_combinable, .. }| {
        let flags = values::list(flags.iter().map(values::string));
        let properties =
            [values::int(number), values::string(kind.name()), flags, values::boolean(flags_combinable)];
        (number.into(), METADATA.object(properties))
    };
    Ok(classes::kept_metadata(|| values::map(metadata(settings::running_release()).map(entry))))
}

fn get_supported_versions(call: &ExecuteData) -> Outcome<Zval> {
    let excludes_deprecated = arguments::optional_bool(call)?;
    let versions = AstVersion::ALL.iter().filter(|version| !(excludes_deprecated && version.is_deprecated()));
    Ok(values::list(versions.map(|version| values::int(version.number()))))
}

/// php-ast reads only 16 bits.
fn kind_numbered(number: i64) -> Option<Kind> {
    reading::kind_numbered((number as u16).into()).filter(|kind| kind.is_in_php_ast())
}
