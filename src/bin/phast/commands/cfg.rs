use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::ValueEnum;
use phast::flow::{self, Function, Script};

use super::record::{self, JsonLine};
use crate::args::SourceArgs;
use crate::ordered::Output;
use crate::run::{Job, Tally, Verdict, on_all_inputs};
use crate::terminal::Guarded;

/// Print control-flow graphs in SSA form
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  phast cfg -r 'if ($a) { echo 1; }'
  phast cfg --format dot --function User::save User.php | dot -Tsvg > save.svg
  phast cfg --format json src")]
pub struct Args {
    /// How to write the graphs
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// Only the function of this name, such as save, User::save, 'App\run' or '{main}'
    #[arg(long, value_name = "NAME")]
    function: Option<String>,

    #[command(flatten)]
    source: SourceArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// As php-cfg's text printer
    Text,
    /// For Graphviz, one graph a file
    Dot,
    /// One line a file
    Json,
}

pub fn run(args: &Args) -> io::Result<Tally> {
    let (options, is_found) = (args.source.options(), AtomicBool::new(false));
    let tally = on_all_inputs(&args.source.input, || {
        |job: &Job<'_>, out: &mut Output<'_>| {
            let (script, tree) = match job.parse(&options).and_then(|tree| Ok((Script::new(&tree)?, tree))) {
                Ok(built) => built,
                Err(error) => return record::refuse(job, &error, args.format == Format::Json, out),
            };
            let is_wanted =
                |function: &Function<'_>| args.function.as_ref().is_none_or(|name| function.is_named(name));
            let functions: Vec<_> = script.functions().filter(is_wanted).collect();
            is_found.fetch_or(!functions.is_empty(), Ordering::Relaxed);
            write(job, functions, tree.warnings(), args.format, out).map(|()| Verdict::Passed)
        }
    })?;
    match &args.function {
        Some(name) if tally.passed > 0 && !is_found.into_inner() => {
            Err(io::Error::other(format!("no function is named {name}")))
        }
        _ => Ok(tally),
    }
}

fn write(
    job: &Job<'_>,
    functions: Vec<Function<'_>>,
    warnings: &[phast::Warning],
    format: Format,
    out: &mut Output<'_>,
) -> io::Result<()> {
    if format == Format::Json {
        let mut line = JsonLine::begin(job, out);
        flow::write(functions, flow::Format::Json, line.key("functions").writer()?)?;
        return line.end(warnings);
    }
    record::warn(job, warnings, out);
    if functions.is_empty() {
        return Ok(());
    }
    record::heading(job, out)?;
    let format =
        if format == Format::Dot { flow::Format::Dot { file: job.name } } else { flow::Format::Text };
    flow::write(functions, format, &mut Guarded::text(out))
}
