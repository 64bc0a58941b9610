use std::io::{self, ErrorKind, Write};

use clap::ValueEnum;
use phast::compat::View;
use phast::dump::json::Object;
use phast::names::Names;
use phast::{AstVersion, ColumnUnit, Lines, Options, Recovered, RepairedError, SyntaxError, Tree, dump};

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

    /// The version of php-ast's format: 70, 80, 85, 90, 100, 110, 120 or 130; 50 and 60 are deprecated
    /// [default: 120, and 130 for PHP 8.6]
    #[arg(long, value_name = "N")]
    ast_version: Option<AstVersion>,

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
    let version = args.ast_version.unwrap_or(AstVersion::default_for(args.source.php));
    if version.is_deprecated() {
        _ = writeln!(io::stderr(), "phast: AST version {version} is deprecated");
    }
    let (view, options) = (View::new(args.source.php, version), args.source.options());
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
                Err(error) if args.format == Format::Json => {
                    return begin_line(job, &view, out)
                        .error(&error)
                        .end(&error.warnings)
                        .map(|()| Verdict::Failed);
                }
                Err(error) => return record::refuse(job, &error, false, out),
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

/// A line starts by saying what its numbers and kinds mean.
fn begin_line<'a, 'o>(job: &Job<'_>, view: &View, out: &'a mut Output<'o>) -> JsonLine<'a, 'o> {
    let mut line = JsonLine::begin(job, out);
    line.key("php").text.extend(format!("\"{}\"", view.release()).bytes());
    line.key("astVersion").text.extend(view.version().to_string().bytes());
    line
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
        let mut line = begin_line(self.job, self.view, out);
        if self.view.loses_arguments(self.tree.root()) {
            line.key("lostArguments").text.extend(b"true");
        }
        self.write_tree(line.key("ast").writer()?)?;
        if let Some(data) = self.tree.halt_data() {
            dump::json::push_bytes(&mut line.key("data").text, data);
        }
        if !self.errors.is_empty() {
            line.objects("errors", self.errors, |text, error| error.push_members(text))?;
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
