use std::io::{self, ErrorKind, Write};

use clap::ValueEnum;
use phast::compat::View;
use phast::names::Names;
use phast::{
    AstVersion, ColumnUnit, Lines, Options, Recovered, Release, RepairedError, SyntaxError, Tree, dump,
};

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

    /// Show the bytes, lines and columns of each node and scalar, in the text and json formats
    #[arg(long)]
    spans: bool,

    /// What the columns of --spans count
    #[arg(long, value_name = "UNIT", value_enum, default_value_t = Columns::Bytes, requires = "spans")]
    columns: Columns,

    /// For broken code, give a partial tree and every error
    #[arg(long)]
    tolerant: bool,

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

#[derive(Clone, Copy, ValueEnum)]
enum Columns {
    Bytes,
    /// Unicode code points
    #[value(alias = "chars")]
    Characters,
    /// UTF-16 code units, as in the Language Server Protocol
    #[value(alias = "utf-16")]
    Utf16,
}

impl Columns {
    fn unit(self) -> ColumnUnit {
        match self {
            Self::Bytes => ColumnUnit::Bytes,
            Self::Characters => ColumnUnit::Characters,
            Self::Utf16 => ColumnUnit::Utf16,
        }
    }
}

pub fn run(args: &Args) -> io::Result<Tally> {
    for (is_given, option) in [(args.resolve_names, "--resolve-names"), (args.spans, "--spans")] {
        if is_given && !matches!(args.format, Format::Text | Format::Json) {
            return Err(io::Error::other(format!("{option} needs --format text or json")));
        }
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
        |job: &Job<'_>, out: &mut Output<'_>| {
            let (tree, errors) = match parse(job, &options, args.tolerant) {
                Ok(parsed) => parsed,
                Err(error) => return record::refuse(job, &error, args.format == Format::Json, out),
            };
            let names = args.resolve_names.then(|| Names::new(&tree));
            let lines = args.spans.then(|| Lines::new(tree.source(), args.columns.unit()));
            let extras = dump::Extras::default().names(&names).spans(&lines);
            let dump = Dump { job, tree: &tree, errors: &errors, view: &view, format, extras };
            if args.format == Format::Json { dump.write_json(out) } else { dump.write_plain(out) }
        }
    })
}

fn parse<'a>(
    job: &Job<'a>,
    options: &Options,
    is_tolerant: bool,
) -> Result<(Tree<'a>, Vec<RepairedError>), SyntaxError> {
    if !is_tolerant {
        return Ok((job.parse(options)?, Vec::new()));
    }
    let Recovered { tree, errors, .. } = phast::parse_tolerant(job.arena, job.source.clone()?, options);
    Ok((tree, errors))
}

/// All that is written for one input.
struct Dump<'d, 'a> {
    job: &'d Job<'a>,
    tree: &'d Tree<'a>,
    errors: &'d [RepairedError],
    view: &'d View,
    format: dump::Format,
    extras: dump::Extras<'d, 'a>,
}

impl Dump<'_, '_> {
    fn write_json(&self, out: &mut Output<'_>) -> io::Result<Verdict> {
        let mut line = JsonLine::begin(self.job, out);
        // What the numbers and the kinds mean, so that no reader takes them for the usual ones.
        if self.view.release() != Release::Php85 {
            line.key("php").text.extend(format!("\"{}\"", self.view.release()).bytes());
        }
        if self.view.version().number() != 120 {
            line.key("astVersion").text.extend(self.view.version().to_string().bytes());
        }
        self.write_tree(line.key("ast").writer()?)?;
        if !self.errors.is_empty() {
            line.objects("errors", self.errors, record::repaired_error_members)?;
        }
        line.end(self.tree.warnings()).map(|()| self.verdict())
    }

    fn write_plain(&self, out: &mut Output<'_>) -> io::Result<Verdict> {
        let (name, source) = (self.job.name, self.job.text());
        record::warn(self.job, self.tree.warnings(), out);
        if !self.errors.is_empty() {
            let lines = Lines::new(source, ColumnUnit::Bytes);
            for found in self.errors {
                out.message(&report::error_in(
                    name,
                    source,
                    &lines,
                    &found.error,
                    &[report::repair(found, &lines)],
                ));
            }
        }
        record::heading(self.job, out)?;
        match self.write_tree(&mut Guarded::text(&mut *out)) {
            Err(error) if error.kind() == ErrorKind::InvalidInput => {
                out.complain(name, error);
                return Ok(Verdict::Failed);
            }
            written => written?,
        }
        if self.format != dump::Format::VarDump {
            out.write_all(b"\n")?;
        }
        Ok(self.verdict())
    }

    fn write_tree(&self, out: &mut dyn Write) -> io::Result<()> {
        dump::write_with(self.tree.root(), self.view, self.format, self.extras, out)
    }

    fn verdict(&self) -> Verdict {
        if self.errors.is_empty() { Verdict::Passed } else { Verdict::Failed }
    }
}
