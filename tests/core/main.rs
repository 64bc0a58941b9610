//! The scanner, the parser, the dumps and the commands on them. No test here needs PHP.

mod api;
mod build;
mod cases;
mod cli;
#[path = "../../src/codegen/mod.rs"]
mod codegen;
mod files;
#[path = "../invariants/mod.rs"]
mod invariants;
mod layers;
mod limits;
mod manual;
mod properties;
mod python_nodes;
mod releases;
mod scanner;
#[path = "../support/mod.rs"]
mod support;

use phast::compat::View;
use phast::dump::Format;
use phast::{Arena, AstVersion, Options, Release};
use support::{folder_with, phast, run};

fn on(release: &str) -> Options {
    Options::default().release(release.parse::<Release>().unwrap())
}

/// The tree on one line, or the error, after any warnings: the form of `cases/edges.jsonl`.
fn outcome(source: &[u8], options: &Options) -> String {
    let latin1 = |bytes: &[u8]| bytes.iter().map(|&byte| char::from(byte)).collect::<String>();
    let (warnings, result) = match phast::parse(&Arena::new(), source, options) {
        Ok(tree) => {
            // Before PHP 7.2 the newest php-ast has version 90.
            let version = AstVersion::new(if options.release < Release::Php72 { 90 } else { 120 }).unwrap();
            let (view, mut text) = (View::new(options.release, version), Vec::new());
            phast::dump::write(tree.root(), &view, Format::TextWithLines, &mut text).unwrap();
            let text = latin1(&text);
            let lines: Vec<&str> = text.split("\n    ").map(|line| line.trim_start_matches("    ")).collect();
            (tree.warnings().to_vec(), lines.join(" "))
        }
        Err(error) => {
            let text = format!("{}: {} on line {}", error.class.name(), latin1(&error.message), error.line);
            (error.warnings, text)
        }
    };
    let shown = |warning: &phast::Warning| {
        format!("{}: {} on line {}; ", warning.level.name(), latin1(&warning.message), warning.line)
    };
    warnings.iter().map(shown).collect::<String>() + &result
}
