use std::io::{self, Write};

use phast::compat::View;
use phast::dump::json;
use phast::{AstVersion, Options, TreeError};

use super::record;
use crate::args::SourceArgs;
use crate::ordered::Output;
use crate::run::{Job, Tally, Verdict, on_all_inputs};
use crate::terminal::Guarded;

/// Print the tree as PHP source, in PER style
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

    /// The version of php-ast's format that the JSON has
    #[arg(long, value_name = "N", default_value_t, requires = "from_json")]
    ast_version: AstVersion,

    #[command(flatten)]
    source: SourceArgs,
}

pub fn run(args: &Args) -> io::Result<Tally> {
    let (view, options) = (View::new(args.source.php, args.ast_version), args.source.options());
    let mut input = args.source.input.clone();
    if args.from_json && input.extension.is_empty() {
        input.extension = vec!["json".into(), "jsonl".into()];
    }
    on_all_inputs(&input, || {
        |job: &Job<'_>, out: &mut Output<'_>| {
            if args.from_json && job.source.is_ok() {
                return from_json(job, &view, &options, out);
            }
            match job.parse(&options) {
                Ok(tree) => write(job, tree.print().map_err(|error| error.to_string()), out),
                Err(error) => record::refuse(job, &error, false, out),
            }
        }
    })
}

fn from_json(job: &Job<'_>, view: &View, options: &Options, out: &mut Output<'_>) -> io::Result<Verdict> {
    let mut verdict = None;
    for (index, tree) in json::read(job.arena, job.text(), view).enumerate() {
        let printed = tree.and_then(|root| phast::print_file(root, options));
        let result =
            write(job, printed.map_err(|error: TreeError| format!("tree {}, {error}", index + 1)), out)?;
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
