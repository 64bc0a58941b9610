//! Compares our scanner and grammar with those of a release of PHP.

mod automata;
mod departures;
mod facts;
mod upstream;

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::codegen::automaton::Automaton;
use crate::codegen::grammar::Grammar;
use crate::codegen::lexicon::Lexicon;
use crate::codegen::release::Release;
use crate::codegen::{GRAMMAR_FILE, SCANNER_FILE};

/// List what differs between our .l and .y and those of a release of PHP
#[derive(clap::Args)]
pub struct Args {
    /// The release that the sources are of
    #[arg(long, value_name = "X.Y")]
    php: Release,
    /// A checkout or an unpacked archive of php-src
    php_src: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let path = |name| args.php_src.join("Zend").join(name);
    let read = |name| {
        fs::read_to_string(path(name)).with_context(|| format!("cannot read {}", path(name).display()))
    };
    let grammar = Grammar::derive(&crate::read_definition(GRAMMAR_FILE)?, args.php)?;
    let lexicon = Lexicon::read(&crate::read_definition(SCANNER_FILE)?)?;

    let theirs =
        [upstream::grammar_facts(&read(GRAMMAR_FILE)?)?, upstream::scanner_facts(&read(SCANNER_FILE)?)]
            .concat();
    let ours = [facts::of_grammar(&grammar), facts::of_scanner(&lexicon, args.php)].concat();
    let mut unlisted = 0;
    for difference in facts::differences(&theirs, &ours) {
        match departures::reason_for(&difference) {
            Some(reason) => println!("{difference}\n    meant: {reason}"),
            None => {
                println!("{difference}");
                unlisted += 1;
            }
        }
    }
    println!(
        "Compared {} facts of upstream's with ours for PHP {}: {unlisted} unlisted differences.",
        theirs.len(),
        args.php
    );
    ensure!(unlisted == 0, "the grammars differ");

    match bison_report(&path(GRAMMAR_FILE))? {
        Some(report) => println!(
            "The automata agree in all {} states.",
            automata::compare(&report, &Automaton::new(grammar)?)?
        ),
        None => println!("The automata were not compared, since Bison is not installed."),
    }
    Ok(())
}

fn bison_report(grammar: &Path) -> Result<Option<String>> {
    let folder = xshell::Shell::new()?.create_temp_dir()?;
    let (parser, report) = (folder.path().join("parser.c"), folder.path().join("parser.xml"));
    let mut bison = Command::new("bison");
    match bison.args(["--warnings=none", "--xml", "--output"]).arg(parser).arg(grammar).status() {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        status => ensure!(status?.success(), "Bison failed"),
    }
    Ok(Some(fs::read_to_string(report)?))
}
