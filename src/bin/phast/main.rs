//! The `phast` program.

mod args;
mod commands;
mod inputs;
mod ordered;
mod progress;
mod report;
mod run;
mod terminal;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use args::{Cli, Command};
use clap::Parser;

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Dump(args) => commands::dump::run(&args),
        Command::Check(args) => commands::check::run(&args),
        Command::Tokens(args) => commands::tokens::run(&args),
        Command::Cfg(args) => commands::cfg::run(&args),
        Command::Print(args) => commands::print::run(&args),
        Command::Compare(args) => commands::compare::run(&args),
        Command::Completions { shell } => commands::help::completions(shell),
        Command::Man => commands::help::man(),
    };
    match result {
        Ok(tally) => tally.exit_code(),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            _ = writeln!(io::stderr(), "phast: {}", phast::OneLine(error.to_string().as_bytes()));
            ExitCode::from(2)
        }
    }
}
