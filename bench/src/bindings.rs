//! The extension and the FFI binding beside php-ast, each in a PHP of its own with no other extension.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::corpus::Corpus;
use crate::{php, table};

const EXTENSION: [&str; 3] = ["-n", "-d", "extension=target/release/libphast_php.so"];
const PHP_AST: [&str; 3] = ["-n", "-d", "extension=ast"];
const FFI: [&str; 3] = ["-n", "-d", "extension=ffi"];

pub fn bindings(corpora: &[Corpus]) -> Result<()> {
    let build = ["build", "--quiet", "--release", "-p", "phast-php", "-p", "phast-c"];
    ensure!(
        Command::new("cargo").args(build).status()?.success(),
        "the bindings need php-dev and libclang-dev"
    );
    speed(corpora)?;
    memory(corpora)
}

fn speed(corpora: &[Corpus]) -> Result<()> {
    table::heading(
        "`parse_code` with objects built and freed, MB/s",
        &["Extension", "php-ast", "FFI binding", "Extension's lead"],
    );
    for corpus in corpora {
        let contenders = vec![
            php::contender(corpus, &EXTENSION, "parse-90")?,
            php::contender(corpus, &PHP_AST, "parse-90")?,
            php::contender(corpus, &FFI, "ffi-90")?,
        ];
        table::race_row(corpus, contenders);
    }
    Ok(())
}

fn memory(corpora: &[Corpus]) -> Result<()> {
    table::heading(
        "Peak memory of the PHP process with `parse_code`, MB",
        &[
            "Extension, each tree freed",
            "php-ast, each tree freed",
            "Extension, all kept",
            "php-ast, all kept",
        ],
    );
    for corpus in corpora {
        let mut cells = Vec::new();
        for mode in ["free", "keep"] {
            for settings in [EXTENSION, PHP_AST] {
                let script = ["-d", "memory_limit=-1", "bench/memory.php", mode];
                let folder = format!("target/corpus/{}", corpus.name);
                let output = Command::new("php").args(settings).args(script).arg(folder).output()?;
                let bytes: f64 = String::from_utf8(output.stdout)?.parse()?;
                cells.push(format!("{:.0}", bytes / 1e6));
            }
        }
        table::row(&corpus.name, cells);
    }
    Ok(())
}
