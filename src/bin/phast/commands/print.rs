use std::io::{self, Write};

use phast::dump::json::{self, Expected, Origin, Record};
use phast::{AstVersion, Release};

use super::record;
use crate::args::InputArgs;
use crate::ordered::Output;
use crate::run::{Job, Tally, Verdict, on_all_inputs};
use crate::terminal::Guarded;

/// Print a file with regular spacing, or a tree in JSON as PHP
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  phast print index.php
  phast print -r 'if($a)echo(1+2)*3;'
  phast dump --format json index.php | my-tool | phast print --from-json -")]
pub struct Args {
    /// Read trees in JSON, not PHP: lines of `dump --format json`, or bare nodes
    #[arg(long, conflicts_with = "code")]
    from_json: bool,

    /// The release of PHP, such as 7.4 or 8.2.7 [default: 8.5, or what a line of JSON says]
    #[arg(long, value_name = "X.Y")]
    php: Option<Release>,

    /// The version of php-ast's format that a bare node has. A line says its own
    #[arg(long, value_name = "N", requires = "from_json")]
    ast_version: Option<AstVersion>,

    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: &Args) -> io::Result<Tally> {
    let mut input = args.input.clone();
    if args.from_json && input.extension.is_empty() {
        input.extension = vec!["json".into(), "jsonl".into()];
    }
    on_all_inputs(&input, || {
        |job: &Job<'_>, out: &mut Output<'_>| {
            if args.from_json && job.source.is_ok() {
                return from_json(job, args, out);
            }
            match job.parse(&input.options(args.php.unwrap_or_default())) {
                Ok(tree) => write(job, tree.print().map_err(|error| error.to_string()), out),
                Err(error) => record::refuse(job, &error, false, out),
            }
        }
    })
}

fn from_json(job: &Job<'_>, args: &Args, out: &mut Output<'_>) -> io::Result<Verdict> {
    const NO_DATA: &str = "the JSON does not say what follows __halt_compiler();";
    let (expected, mut verdict) = (Expected { release: args.php, version: args.ast_version }, None);
    for (number, record) in (1..).zip(json::read_records(job.arena, job.text(), expected)) {
        let printed = match record {
            Ok(Record { lacks_halt_data: true, origin: Origin::BareNode, .. }) => {
                Err(format!(r#"{NO_DATA} put the node in a line as "ast", beside "data""#))
            }
            Ok(Record { root, release, lacks_halt_data, .. }) => {
                // phast 0.1 did not store the data, and its lines must still open.
                if lacks_halt_data {
                    out.complain(job.name, format!("tree {number}, {NO_DATA} nothing is printed there"));
                }
                phast::print_file(root, &args.input.options(release)).map_err(|error| error.to_string())
            }
            Err(error) => Err(error.to_string()),
        };
        let result = write(job, printed.map_err(|error| format!("tree {number}, {error}")), out)?;
        verdict = verdict.filter(|&earlier| earlier == Verdict::Failed).or(Some(result));
    }
    verdict.map_or_else(|| write(job, Err("there is no JSON in it".into()), out), Ok)
}

fn write(job: &Job<'_>, printed: Result<Vec<u8>, String>, out: &mut Output<'_>) -> io::Result<Verdict> {
    match printed {
        Ok(source) => {
            record::heading(job, out)?;
            Guarded::text(out).write_all(&source).map(|()| Verdict::Passed)
        }
        Err(error) => {
            out.complain(job.name, error);
            Ok(Verdict::Failed)
        }
    }
}
