//! Commands for those who work on phast: `cargo xtask --help`.

mod built_ins;
#[expect(dead_code, reason = "the build script uses the rest")]
#[path = "../../src/codegen/mod.rs"]
mod codegen;
mod corpus;
mod dist;
mod generate;
mod grammar;
mod round_trip;
mod rules;

use std::path::Path;

use anyhow::Result;
use clap::Parser;
use xshell::{Shell, cmd};

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Fetch real PHP code from Debian's packages into target/corpus
    Corpus,
    /// Time phast beside its peers, on that corpus
    Bench {
        /// Only the sections whose names have one of these words
        sections: Vec<String>,
    },
    BuiltIns(built_ins::Args),
    Dist(dist::Args),
    Generate(generate::Args),
    Grammar(grammar::Args),
    RoundTrip(round_trip::Args),
    Rules(rules::Args),
}

fn main() -> Result<()> {
    let task = Task::parse();
    let shell = Shell::new()?;
    shell.change_dir(repository());
    match task {
        Task::Corpus => corpus::fetch(&shell),
        Task::BuiltIns(args) => built_ins::run(&args),
        Task::Dist(args) => dist::run(&shell, &args),
        Task::Generate(args) => generate::run(&args),
        Task::Grammar(args) => grammar::run(&args),
        Task::RoundTrip(args) => round_trip::run(&args),
        Task::Rules(args) => rules::run(&args),
        Task::Bench { sections } => {
            corpus::fetch(&shell)?;
            let build = ["--release", "--manifest-path", "bench/Cargo.toml"];
            Ok(cmd!(shell, "cargo run --quiet {build...} --target-dir target/bench -- {sections...}")
                .run()?)
        }
    }
}

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies in the repository")
}

/// The text of the `.l` or the `.y`.
fn read_definition(name: &str) -> Result<String> {
    Ok(std::fs::read_to_string(repository().join(name))?)
}
