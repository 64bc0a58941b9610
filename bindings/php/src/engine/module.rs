//! What PHP calls as it loads the extension, and around each request.

use ext_php_rs::prelude::{ModuleBuilder, php_module};
use ext_php_rs::zend::ModuleEntry;
use ext_php_rs::{info_table_end, info_table_row, info_table_start};
use phast::AstVersion;
use phast::compat::{PHP_AST_VERSION, constants};

use super::ffi::{self, FAILURE, MODULE_PERSISTENT, SUCCESS};
use super::registry::Registry;
use super::{classes, settings};
use crate::{ast_functions, phast_functions};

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

extern "C" fn start(lifetime: i32, module_number: i32) -> i32 {
    settings::register(module_number);
    let started = std::panic::catch_unwind(|| {
        Registry::install();
        classes::register()
    });
    // `dl()` unloads the library after the request, and a second module would outlive it.
    if lifetime == MODULE_PERSISTENT {
        register_own_name();
    }
    if matches!(started, Ok(Ok(()))) { SUCCESS } else { FAILURE }
}

/// An empty module, so that `extension_loaded('phast')` holds. PIE and Composer's `ext-phast` ask for that.
fn register_own_name() {
    const VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "\0");
    // SAFETY: PHP is starting this module, so it is the current one. Zeroes are a module without hooks, and PHP keeps
    // the entry for as long as it runs.
    unsafe {
        let globals = ffi::ext_php_rs_executor_globals();
        let ast = (*globals).current_module;
        let entry = ModuleEntry {
            size: (*ast).size,
            zend_api: (*ast).zend_api,
            zts: (*ast).zts,
            build_id: (*ast).build_id,
            name: c"phast".as_ptr(),
            version: VERSION.as_ptr().cast(),
            ..std::mem::zeroed()
        };
        ffi::zend_register_internal_module(Box::leak(Box::new(entry)));
        (*globals).current_module = ast;
    }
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
    info_table_row!("AST version", AstVersion::summary());
    info_table_row!("parser", concat!("phast ", env!("CARGO_PKG_VERSION")));
    info_table_end!();
    // SAFETY: PHP passes this module's own entry.
    unsafe { ffi::display_ini_entries(module) };
}
