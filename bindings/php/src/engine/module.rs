//! What PHP calls as it loads the extension, and around each request.

use ext_php_rs::prelude::{ModuleBuilder, php_module};
use ext_php_rs::zend::ModuleEntry;
use ext_php_rs::{info_table_end, info_table_row, info_table_start};
use phast::compat::{PHP_AST_VERSION, constants};

use super::ffi::{self, FAILURE, SUCCESS};
use super::registry::Registry;
use super::{classes, settings};
use crate::{ast_functions, parsing, phast_functions};

#[php_module]
fn get_module(module: ModuleBuilder) -> ModuleBuilder {
    // Phan asks for this name and this version.
    let module = module
        .name("ast")
        .version(PHP_AST_VERSION)
        .startup_function(start)
        .shutdown_function(stop)
        .request_startup_function(start_request)
        .request_shutdown_function(stop_request)
        .info_function(describe);
    let php_ast_constants =
        constants(settings::running_release()).into_iter().map(|constant| (constant.name, constant.value));
    let module = php_ast_constants
        .chain(phast_functions::constants())
        .fold(module, |module, (name, value)| module.constant((&name, i64::from(value), &[])));
    ast_functions::all().into_iter().chain(phast_functions::all()).fold(module, ModuleBuilder::function)
}

extern "C" fn start(_: i32, module_number: i32) -> i32 {
    settings::register(module_number);
    let started = std::panic::catch_unwind(|| {
        Registry::install();
        classes::register()
    });
    if matches!(started, Ok(Ok(()))) { SUCCESS } else { FAILURE }
}

extern "C" fn stop(_: i32, module_number: i32) -> i32 {
    // SAFETY: PHP runs no more scripts, so nothing holds the registry or reads the settings.
    unsafe {
        Registry::uninstall();
        ffi::zend_unregister_ini_entries(module_number);
    }
    SUCCESS
}

extern "C" fn start_request(_: i32, _: i32) -> i32 {
    // What was made while the last request shut down has gone with that request's memory.
    std::mem::forget(classes::take_metadata());
    SUCCESS
}

extern "C" fn stop_request(_: i32, _: i32) -> i32 {
    drop(classes::take_metadata());
    SUCCESS
}

extern "C" fn describe(module: *mut ModuleEntry) {
    info_table_start!();
    info_table_row!("ast support", "enabled");
    info_table_row!("extension version", PHP_AST_VERSION);
    info_table_row!("AST version", parsing::known_versions());
    info_table_row!("parser", concat!("phast ", env!("CARGO_PKG_VERSION")));
    info_table_end!();
    // SAFETY: PHP passes this module's own entry.
    unsafe { ffi::display_ini_entries(module) };
}
