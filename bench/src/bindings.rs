//! The extension and the FFI binding beside php-ast, each in a PHP of its own with no other extension.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::corpus::Corpus;
use crate::race::race;
use crate::{scripts, table, targets};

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
    memory(corpora, "free", "each tree is freed")?;
    memory(corpora, "keep", "all trees are kept")
}

fn speed(corpora: &[Corpus]) -> Result<()> {
    table::heading(
        "`parse_code` with objects built and freed, MB/s",
        &["Extension", "php-ast", "FFI binding", "Extension's lead", "FFI's"],
    );
    for corpus in corpora {
        let contenders = vec![
            scripts::php(corpus, &EXTENSION, "parse-90")?,
            scripts::php(corpus, &PHP_AST, "parse-90")?,
            scripts::php(corpus, &FFI, "ffi-90")?,
        ];
        let times = race(contenders);
        let leads = [(targets::EXTENSION, times[0]), (targets::FFI, times[2])];
        let leads = leads.map(|(target, time)| target.measured(&corpus.name, times[1] / time));
        table::row(&corpus.name, times.iter().map(|&time| table::speed(corpus, time)).chain(leads));
    }
    Ok(())
}

fn memory(corpora: &[Corpus], mode: &str, in_words: &str) -> Result<()> {
    table::heading(
        &format!("Peak memory with `parse_file` when {in_words}, MB"),
        &["Extension: PHP's heap", "Extension: process", "php-ast: PHP's heap", "php-ast: process"],
    );
    for corpus in corpora {
        let mut cells = Vec::new();
        for settings in [EXTENSION, PHP_AST] {
            let script = ["-d", "memory_limit=-1", "bench/memory.php", mode];
            let output = Command::new("php").args(settings).args(script).arg(&corpus.folder).output()?;
            for bytes in String::from_utf8(output.stdout)?.split(' ') {
                cells.push(format!("{:.1}", bytes.parse::<f64>()? / 1e6));
            }
        }
        table::row(&corpus.name, cells);
    }
    Ok(())
}
