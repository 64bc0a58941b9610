//! Trees and code as PHP source.

use ext_php_rs::types::Zval;
use ext_php_rs::zend::ExecuteData;
use phast::compat::View;
use phast::{Arena, Child, Options, TreeError};

use super::refusal;
use crate::engine::{Outcome, arguments, holding, on_known_stack, settings};
use crate::{parsing, reading, values};

type Source = Result<Vec<u8>, TreeError>;

pub fn print_file(call: &ExecuteData) -> Outcome<Zval> {
    print(call, |root, options| phast::print_file(root, options))
}

pub fn print_fragment(call: &ExecuteData) -> Outcome<Zval> {
    print(call, |root, options| phast::print_fragment(root, options))
}

pub fn format_code(call: &ExecuteData) -> Outcome<Zval> {
    let code = arguments::string(call)?;
    string_or_error(parsing::with_tree(code.as_bytes(), parsing::NO_FILE, |tree| {
        Ok(on_known_stack(|| tree.print()))
    })?)
}

fn print(call: &ExecuteData, printer: fn(Child<'_>, &Options) -> Source) -> Outcome<Zval> {
    let (root, version) = arguments::value_and_version(call)?;
    let (version, options) = (parsing::version(version)?, settings::options());
    let view = View::new(options.release, version).numbered_as(settings::running_release());
    string_or_error({
        let arena = Arena::new();
        reading::read(root, &arena, &view).and_then(|root| on_known_stack(|| printer(root, &options)))
    })
}

fn string_or_error(source: Source) -> Outcome<Zval> {
    Ok(holding(source.map_err(refusal("Cannot print the tree "))?, |source| values::string(source)))
}
