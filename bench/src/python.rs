//! The Python module beside tree-sitter-php, each in a Python of its own.

use std::process::Command;

use anyhow::{Result, ensure};

use crate::corpus::Corpus;
use crate::{scripts, table, targets};

const ENVIRONMENT: &str = "target/bench/python";

pub fn python(corpora: &[Corpus]) -> Result<()> {
    let python = format!("{ENVIRONMENT}/bin/python");
    let install = ["-m", "pip", "install", "--quiet", "./bindings/python", "tree-sitter", "tree-sitter-php"];
    ensure!(
        Command::new("python3").args(["-m", "venv", ENVIRONMENT]).status()?.success()
            && Command::new(&python).args(install).status()?.success(),
        "the Python module could not be installed"
    );
    for (task, target) in ["parse", "walk", "find"].into_iter().zip(targets::PYTHON) {
        table::heading(&format!("From Python: {task}, MB/s"), &["phast", "tree-sitter-php", "Lead"]);
        for corpus in corpora {
            let contender = |parser| {
                scripts::contender(corpus, Command::new(&python).args(["bench/contender.py", parser, task]))
            };
            table::race_row(corpus, target, vec![contender("phast")?, contender("tree-sitter")?]);
        }
    }
    Ok(())
}
