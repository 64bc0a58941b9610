use std::ffi::OsString;
use std::io::{self, Write};

use clap::ValueEnum;
use phast::dump::json::push_bytes;
use phast::pattern::Match;
use phast::{ColumnUnit, Lines, OneLine, Pattern, Position};

use super::patterns::LimitArgs;
use super::record::JsonLine;
use crate::args::SourceArgs;
use crate::ordered::Output;
use crate::report;
use crate::run::{Job, Tally, Verdict, on_all_inputs};

/// Find code by a pattern that is PHP, with captures such as $A and ...$REST
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  phast find 'unserialize($DATA)' --where 'DATA is not literal' src
  phast find '$DB->query(...$_)' --inside 'foreach ($_ as $_) { ...$_ }' src

Exit status: 0 if something was found; 1 if not; 2 for a wrong call or an input that could not be searched.")]
pub struct Args {
    /// An expression, statements or a member
    #[arg(allow_hyphen_values = true)]
    pattern: OsString,

    /// How to print the matches
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// Print only how many matches each file has
    #[arg(short, long, conflicts_with_all = ["format", "files_with_matches"])]
    count: bool,

    /// Print only the names of the files that have a match
    #[arg(short = 'l', long, conflicts_with = "format")]
    files_with_matches: bool,

    #[command(flatten)]
    source: SourceArgs,

    #[command(flatten)]
    limits: LimitArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// The place and the first line of each match
    Text,
    /// One line of JSON for each match
    Json,
}

pub fn run(args: &Args) -> io::Result<Tally> {
    let pattern = args.limits.pattern(&args.pattern, &args.source.options())?;
    let tally = on_all_inputs(&args.source.input, || {
        |job: &Job<'_>, out: &mut Output<'_>| search(args, &pattern, job, out)
    })?;
    // A file with a match has passed, and one without is skipped.
    Ok(Tally { failed: usize::from(tally.passed == 0 && tally.skipped > 0), ..tally })
}

fn search(args: &Args, pattern: &Pattern, job: &Job<'_>, out: &mut Output<'_>) -> io::Result<Verdict> {
    let source = job.text();
    let matches = match &job.source {
        Err(error) => Err(error.to_string()),
        Ok(_) if !pattern.may_match(source) => Ok(Vec::new()),
        Ok(_) => {
            let recovered = phast::parse_tolerant(job.arena, source, &args.source.options());
            if let Some(first) = recovered.errors.first() {
                out.complain(job.name, format!("searched as repaired: {}", first.error));
            }
            pattern.find(&recovered.tree).map_err(|error| error.to_string())
        }
    };
    let matches = match matches {
        Ok(matches) => matches,
        Err(cause) => {
            out.complain(job.name, cause);
            return Ok(Verdict::Unreadable);
        }
    };
    if args.count {
        let name = if job.is_one_of_many { format!("{}:", OneLine(job.name)) } else { String::new() };
        writeln!(out, "{name}{}", matches.len())?;
    } else if args.files_with_matches && !matches.is_empty() {
        writeln!(out, "{}", OneLine(job.name))?;
    } else if !matches.is_empty() {
        let lines = Lines::new(source, ColumnUnit::Bytes);
        for found in &matches {
            let position = lines.position(found.span.start);
            match args.format {
                Format::Text => report::print(out, &report::found(job.name, source, position, found.span))?,
                Format::Json => write_json(job, found, position, out)?,
            }
        }
    }
    Ok(if matches.is_empty() { Verdict::Skipped } else { Verdict::Passed })
}

fn write_json(job: &Job<'_>, found: &Match<'_>, position: Position, out: &mut Output<'_>) -> io::Result<()> {
    let mut line = JsonLine::begin(job, out);
    for (key, number) in [
        ("line", position.line),
        ("column", position.column),
        ("start", found.span.start),
        ("end", found.span.end),
    ] {
        write!(line.key(key).text, "{number}")?;
    }
    push_bytes(&mut line.key("text").text, &job.text()[found.span.range()]);
    line.key("captures").object(|text| {
        for (index, capture) in found.captures.iter().enumerate() {
            text.extend((index > 0).then_some(b','));
            push_bytes(text, capture.name.as_bytes());
            text.extend(if capture.is_list { &b":["[..] } else { b":" });
            for (index, node) in capture.nodes.iter().enumerate() {
                text.extend((index > 0).then_some(b','));
                push_bytes(text, node.text());
            }
            text.extend(capture.is_list.then_some(b']'));
        }
    });
    line.end(&[])
}
