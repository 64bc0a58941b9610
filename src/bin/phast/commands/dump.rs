use std::io::{self, ErrorKind, Write};

use clap::ValueEnum;
use phast::compat::View;
use phast::names::Names;
use phast::{AstVersion, Tree, dump};

use super::record::{self, JsonLine};
use crate::args::SourceArgs;
use crate::ordered::Output;
use crate::report;
use crate::run::{Job, Tally, Verdict, on_all_inputs};
use crate::terminal::Guarded;

/// Print the tree that php-ast gives
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  phast dump --lines index.php
  phast dump --format json --php 7.4 --ast-version 70 src
  phast dump --format var-dump -r 'echo 1;'")]
pub struct Args {
    /// How to write the tree
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// The version of php-ast's format: 70, 80, 85, 90, 100, 110 or 120; 50 and 60 are deprecated
    #[arg(long, value_name = "N", default_value_t)]
    ast_version: AstVersion,

    /// Show line numbers in the text format, as AST_DUMP_LINENOS does
    #[arg(long)]
    lines: bool,

    /// Show the full name of each name and declaration, in the text and json formats
    #[arg(long)]
    resolve_names: bool,

    #[command(flatten)]
    source: SourceArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// As ast_dump() in php-ast's util.php
    Text,
    /// One line a file, with errors and warnings
    Json,
    /// As PHP's var_dump()
    VarDump,
    /// As PHP's serialize(), with a newline after each file
    Serialize,
}

pub fn run(args: &Args) -> io::Result<Tally> {
    if args.resolve_names && !matches!(args.format, Format::Text | Format::Json) {
        return Err(io::Error::other("--resolve-names needs --format text or json"));
    }
    if args.ast_version.is_deprecated() {
        _ = writeln!(io::stderr(), "phast: AST version {} is deprecated", args.ast_version);
    }
    let (view, options) = (View::new(args.source.php, args.ast_version), args.source.options());
    let format = match args.format {
        Format::Text if args.lines => dump::Format::TextWithLines,
        Format::Text => dump::Format::Text,
        Format::Json => dump::Format::Json,
        Format::VarDump => dump::Format::VarDump,
        Format::Serialize => dump::Format::Serialize,
    };
    on_all_inputs(&args.source.input, || {
        |job: &Job<'_>, out: &mut Output<'_>| match job.parse(&options) {
            Ok(tree) if args.format == Format::Json => write_json(job, &tree, &view, args, out),
            Ok(tree) => write_plain(job, &tree, &view, format, args, out),
            Err(error) => record::refuse(job, &error, args.format == Format::Json, out),
        }
    })
}

fn write_json(
    job: &Job<'_>,
    tree: &Tree<'_>,
    view: &View,
    args: &Args,
    out: &mut Output<'_>,
) -> io::Result<Verdict> {
    let mut line = JsonLine::begin(job, out);
    let names = args.resolve_names.then(|| Names::new(tree));
    dump::write_with_names(tree.root(), view, dump::Format::Json, names.as_ref(), line.key("ast").writer()?)?;
    line.end(tree.warnings()).map(|()| Verdict::Passed)
}

fn write_plain(
    job: &Job<'_>,
    tree: &Tree<'_>,
    view: &View,
    format: dump::Format,
    args: &Args,
    out: &mut Output<'_>,
) -> io::Result<Verdict> {
    tree.warnings().iter().for_each(|warning| out.message(&report::warning(job.name, warning)));
    record::heading(job, out)?;
    let names = args.resolve_names.then(|| Names::new(tree));
    match dump::write_with_names(tree.root(), view, format, names.as_ref(), &mut Guarded(&mut *out)) {
        Err(error) if error.kind() == ErrorKind::InvalidInput => {
            out.complain(job.name, error);
            return Ok(Verdict::Failed);
        }
        written => written?,
    }
    if format != dump::Format::VarDump {
        out.write_all(b"\n")?;
    }
    Ok(Verdict::Passed)
}
