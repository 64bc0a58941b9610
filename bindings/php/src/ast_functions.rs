//! The functions of the namespace `ast`, as php-ast has them.

use ext_php_rs::args::Arg;
use ext_php_rs::builders::FunctionBuilder;
use ext_php_rs::flags::DataType;
use ext_php_rs::types::{ZendStr, Zval};
use ext_php_rs::zend::ExecuteData;
use phast::compat::{Metadata, metadata};
use phast::{AstVersion, Kind, Release};

use crate::engine::classes::{self, METADATA, NODE};
use crate::engine::{self, Exception, Outcome, arguments, function, settings, throw};
use crate::{parsing, values};

pub fn all() -> [FunctionBuilder<'static>; 6] {
    let (int, string) = (|name| Arg::new(name, DataType::Long), |name| Arg::new(name, DataType::String));
    let node = DataType::object(NODE.name);
    [
        function!("ast\\parse_code", parse_code)
            .arg(string("code"))
            .arg(int("version"))
            .not_required()
            .arg(string("filename").default("'string code'"))
            .returns(node, false, false),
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

fn parse_code(call: &ExecuteData) -> Outcome<Zval> {
    let (code, version, filename) = arguments::code_version_and_filename(call)?;
    parsing::parse(
        code.as_bytes(),
        parsing::version(version)?,
        filename.map_or(parsing::NO_FILE, ZendStr::as_bytes),
    )
}

fn parse_file(call: &ExecuteData) -> Outcome<Zval> {
    let (filename, version) = arguments::filename_and_version(call)?;
    let version = parsing::version(version)?;
    parsing::parse(engine::read_file(filename)?.as_bytes(), version, filename.as_bytes())
}

fn get_kind_name(call: &ExecuteData) -> Outcome<Zval> {
    let number = arguments::int(call)?;
    let kind =
        kind_numbered(number).ok_or_else(|| throw(Exception::Logic, &format!("Unknown kind {number}")))?;
    Ok(values::string(kind.name()))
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

/// php-ast reads only 16 bits. The kinds that it lacks are known only where `parse_code` can give them.
fn kind_numbered(number: i64) -> Option<Kind> {
    let kind = Kind::from_number((number as u16).into(), settings::running_release())?;
    (kind.is_in_php_ast() || settings::options().release >= Release::Php86).then_some(kind)
}
