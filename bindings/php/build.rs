//! Tells the compiler which PHP the extension is built for.

#[allow(dead_code, reason = "the library uses the rest")]
#[path = "../../src/source/release.rs"]
mod release;

use anyhow::{Context, Result, ensure};
use ext_php_rs_build::{PHPInfo, emit_check_cfg, emit_php_cfg_flags, emit_rerun_if_env_changed, find_php};

fn main() -> Result<()> {
    let php = PHPInfo::get(&find_php()?)?;
    // A debug build gives further parameters to the stream functions.
    ensure!(!php.debug()?, "the extension cannot be built for a debug build of PHP");
    let version = php.version()?;
    version
        .parse::<release::Release>()
        .context("the numbers of php-ast's constants are not known for this PHP")?;
    // PHP's symbols are found only once it loads the extension.
    if std::env::var("CARGO_CFG_TARGET_OS")? == "macos" {
        println!("cargo::rustc-cdylib-link-arg=-Wl,-undefined,dynamic_lookup");
    }
    emit_rerun_if_env_changed();
    emit_check_cfg();
    emit_php_cfg_flags(php.zend_version()?.try_into()?);
    println!("cargo:rustc-env=PHP_VERSION={version}");
    Ok(())
}
