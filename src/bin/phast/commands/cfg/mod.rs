mod clover;

use std::collections::{BTreeMap, HashMap};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use clap::ValueEnum;
use phast::flow::{self, Declarations, Environment, Extras, Function, Script};

use super::record::{self, JsonLine};
use crate::args::SourceArgs;
use crate::inputs::Inputs;
use crate::ordered::Output;
use crate::run::{Job, Tally, Verdict, on_these_inputs};
use crate::terminal::Guarded;

/// Print control-flow graphs in SSA form
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  phast cfg -r 'if ($a) { echo 1; }'
  phast cfg --format dot --function User::save User.php | dot -Tsvg > save.svg
  phast cfg --format json --link --define ABSPATH=/var/www/ src
  phast cfg --format dot --coverage clover.xml src/Cart.php")]
pub struct Args {
    /// How to write the graphs
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// Only the function of this name, such as save, User::save, 'App\run' or '{main}'
    #[arg(long, value_name = "NAME")]
    function: Option<String>,

    /// Take the inputs for a whole program, and link calls to what they declare
    #[arg(long)]
    link: bool,

    /// A constant that is a string, for the values and the targets of includes in JSON
    #[arg(long, value_name = "NAME=VALUE", value_parser = definition)]
    define: Vec<(String, String)>,

    /// Mark each block as run, not run or unknown, by PHPUnit's Clover report
    #[arg(long, value_name = "FILE")]
    coverage: Option<PathBuf>,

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

fn definition(text: &str) -> Result<(String, String), &'static str> {
    let (name, value) = text.split_once('=').ok_or("it must be NAME=VALUE")?;
    Ok((name.trim_start_matches('\\').into(), value.into()))
}

/// What a first pass over the inputs has found.
#[derive(Default)]
struct Program {
    declarations: Declarations,
    /// The sources that cannot be read twice, by their position.
    piped: HashMap<usize, Vec<u8>>,
}

pub fn run(args: &Args) -> io::Result<Tally> {
    let (inputs, options) = (Inputs::new(&args.source.input)?, args.source.options());
    let report = args.coverage.as_deref().map(clover::Report::read).transpose()?;
    let environment =
        args.define.iter().fold(Environment::default(), |all, (name, value)| all.constant(&**name, &**value));
    let program = args.link.then(|| gather(&inputs, &options)).transpose()?;
    let (is_found, is_covered) = (AtomicBool::new(false), AtomicBool::new(false));
    let tally = on_these_inputs(&inputs, || {
        |job: &Job<'_>, out: &mut Output<'_>| {
            let piped = program.as_ref().and_then(|program| program.piped.get(&job.position));
            let tree =
                piped.map_or_else(|| job.parse(&options), |source| phast::parse(job.arena, source, &options));
            let built = tree.and_then(|tree| match &program {
                Some(program) => Ok((Script::linked(&tree, &program.declarations)?, tree)),
                None => Ok((Script::new(&tree)?, tree)),
            });
            let (script, tree) = match built {
                Ok(built) => built,
                Err(error) => return record::refuse(job, &error, args.format == Format::Json, out),
            };
            let is_wanted =
                |function: &Function<'_>| args.function.as_ref().is_none_or(|name| function.is_named(name));
            let functions: Vec<_> = script.functions().filter(is_wanted).collect();
            is_found.fetch_or(!functions.is_empty(), Ordering::Relaxed);

            let needs_path = args.format == Format::Json || report.is_some();
            let path = job.path.filter(|_| needs_path).and_then(|path| path.canonicalize().ok());
            let coverage = report.as_ref().map(|report| {
                let lines = path.as_ref().and_then(|path| report.lines_of(path, tree.source()).transpose());
                let lines =
                    lines.and_then(|lines| lines.inspect_err(|cause| out.complain(job.name, cause)).ok());
                is_covered.fetch_or(lines.is_some(), Ordering::Relaxed);
                script.coverage(tree.source(), lines.unwrap_or(&BTreeMap::new()))
            });
            let environment = path.into_iter().fold(environment.clone(), Environment::file);
            let extras = Extras::default().environment(&environment).coverage(coverage.as_ref());
            write(job, functions, tree.warnings(), (args.format, extras), out).map(|()| Verdict::Passed)
        }
    })?;
    match (&args.function, &args.coverage) {
        _ if tally.passed == 0 => Ok(tally),
        (Some(name), _) if !is_found.into_inner() => {
            Err(io::Error::other(format!("no function is named {name}")))
        }
        (_, Some(report)) if !is_covered.into_inner() => {
            Err(io::Error::other(format!("{}: the report matches none of the inputs", report.display())))
        }
        _ => Ok(tally),
    }
}

fn gather(inputs: &Inputs<'_>, options: &phast::Options) -> io::Result<Program> {
    let program = Mutex::new(Program::default());
    let tally = on_these_inputs(inputs, || {
        |job: &Job<'_>, _: &mut Output<'_>| {
            // A broken file is reported in the second pass. What it declares still counts.
            let (tree, mut own) =
                (phast::parse_tolerant(job.arena, job.text(), options).tree, Declarations::default());
            own.add(job.path.unwrap_or(Path::new(&*String::from_utf8_lossy(job.name))), &tree);
            let mut program = program.lock().expect("no thread panics with the lock");
            program.declarations.merge(own);
            program
                .piped
                .extend((!job.path.is_some_and(Path::is_file)).then(|| (job.position, job.text().into())));
            Ok(Verdict::Passed)
        }
    })?;
    if tally.unreadable > 0 {
        return Err(io::Error::other("calls cannot be linked without all the inputs"));
    }
    Ok(program.into_inner().expect("no thread panics with the lock"))
}

fn write<'s>(
    job: &Job<'_>,
    functions: Vec<Function<'s>>,
    warnings: &[phast::Warning],
    (format, extras): (Format, Extras<'_, 's>),
    out: &mut Output<'_>,
) -> io::Result<()> {
    if format == Format::Json {
        let mut line = JsonLine::begin(job, out);
        flow::write_with(functions, flow::Format::Json, extras, line.key("functions").writer()?)?;
        return line.end(warnings);
    }
    record::warn(job, warnings, out);
    if functions.is_empty() {
        return Ok(());
    }
    record::heading(job, out)?;
    let format =
        if format == Format::Dot { flow::Format::Dot { file: job.name } } else { flow::Format::Text };
    flow::write_with(functions, format, extras, &mut Guarded::text(out))
}
