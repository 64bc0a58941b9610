//! The `phast` program.

mod args;
mod commands;
mod exclusions;
mod inputs;
mod ordered;
mod progress;
mod report;
mod run;
mod saving;
mod terminal;
mod walk;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use commands::{cfg, check, compare, dump, find, help, print, rewrite, tokens};

/// Parses PHP exactly as PHP does, into the tree of the php-ast extension
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "\
Examples:
  phast dump index.php                 Print the tree of a file
  phast dump -r 'echo 1 + 2;'          ... or of some code
  phast check src --php 7.4-8.5        Find what `php -l` finds on each release
  phast find 'eval($CODE)' src         Find code by a pattern
  phast compare src                    Prove that real PHP gives the same trees

Exit status: 0; 1 if an input has an error; 2 for a wrong call, an unreadable path or no input.";

#[derive(Subcommand)]
enum Command {
    Dump(dump::Args),
    Check(check::Args),
    Find(find::Args),
    Rewrite(rewrite::Args),
    Tokens(tokens::Args),
    Cfg(cfg::Args),
    Print(print::Args),
    Compare(compare::Args),
    /// Print the completions for a shell
    Completions {
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

fn main() -> ExitCode {
    let result = match Cli::parse().command {
        Command::Dump(args) => dump::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Find(args) => find::run(&args),
        Command::Rewrite(args) => rewrite::run(&args),
        Command::Tokens(args) => tokens::run(&args),
        Command::Cfg(args) => cfg::run(&args),
        Command::Print(args) => print::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Completions { shell } => help::completions(Cli::command(), shell),
        Command::Man => help::man(Cli::command()),
    };
    match result {
        Ok(tally) => tally.exit_code(),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            _ = match error.get_ref().and_then(|it| it.downcast_ref::<report::Shown>()) {
                Some(shown) => write!(anstream::stderr(), "{shown}"),
                None => writeln!(io::stderr(), "phast: {}", phast::OneLine(error.to_string().as_bytes())),
            };
            ExitCode::from(2)
        }
    }
}
