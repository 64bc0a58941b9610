use std::io::{self, Write};

use clap::ValueEnum;
use phast::dump::json::Object;
use phast::{Arena, ColumnUnit, Lines, OneLine, Release, RepairedError, SyntaxError, Warning};

use super::record::JsonLine;
use crate::args::InputArgs;
use crate::ordered::Output;
use crate::report::{self, counted};
use crate::run::{Job, Tally, Verdict, judge_all_inputs};

/// Find all syntax errors, each with its repair
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  phast check src tests
  phast check . --exclude vendor --php 7.4,8.5
  phast check . --format github")]
pub struct Args {
    /// How to report
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// The releases of PHP that must accept the code, such as 8.2 or 7.4,8.5
    #[arg(long, value_name = "X.Y", value_delimiter = ',', default_values_t = [Release::default()])]
    php: Vec<Release>,

    #[command(flatten)]
    input: InputArgs,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Each error with its line of source
    Text,
    /// One line a file
    Json,
    /// Annotations for GitHub Actions
    Github,
}

pub fn run(args: &Args) -> io::Result<Tally> {
    let mut releases = args.php.clone();
    releases.sort_unstable();
    releases.dedup();
    let tally = judge_all_inputs(&args.input, || {
        let mut arena = Arena::new();
        let releases = &releases;
        move |job: &Job<'_>, out: &mut Output<'_>| {
            let findings = Findings::of(job, releases, &args.input, &mut arena);
            match args.format {
                Format::Text => findings.write_text(job, out)?,
                Format::Json => findings.write_json(job, out)?,
                Format::Github => findings.write_github(job, out)?,
            }
            Ok(if findings.errors.is_empty() { Verdict::Passed } else { Verdict::Failed })
        }
    })?;
    let summary = summary(tally, &releases);
    if args.format == Format::Text {
        report::summary(&summary)?
    } else {
        _ = writeln!(io::stderr(), "{summary}")
    }
    Ok(tally)
}

fn summary(Tally { passed, failed, unreadable }: Tally, releases: &[Release]) -> String {
    let errors = if failed == 0 { "no syntax errors".into() } else { format!("{failed} with syntax errors") };
    let unreadable = if unreadable == 0 { String::new() } else { format!(", {unreadable} unreadable") };
    format!(
        "Checked {} for PHP {}: {errors}{unreadable}.",
        counted(passed + failed, "file"),
        in_words(releases)
    )
}

/// What the chosen releases say of one file.
#[derive(Default)]
struct Findings {
    /// Each with the releases that give it.
    errors: Vec<(RepairedError, Vec<Release>)>,
    warnings: Vec<Warning>,
    /// For a file with errors: all the releases that accept it.
    accepted_by: Vec<Release>,
    is_for_many_releases: bool,
}

impl Findings {
    fn of(job: &Job<'_>, releases: &[Release], input: &InputArgs, arena: &mut Arena) -> Self {
        let mut findings = Self { is_for_many_releases: releases.len() > 1, ..Self::default() };
        let mut refused_by = Vec::new();
        for &release in releases {
            arena.reset();
            let errors = match job
                .source
                .clone()
                .map(|source| phast::parse_tolerant(arena, source, &input.options(release)))
            {
                Ok(recovered) => {
                    findings.warnings.extend_from_slice(recovered.tree.warnings());
                    recovered.errors
                }
                Err(too_long) => vec![too_long.into()],
            };
            refused_by.extend(errors.first().map(|_| release));
            errors.into_iter().for_each(|error| findings.add_error(error, release));
        }
        if findings.is_for_many_releases {
            findings.errors.sort_by_key(|(found, _)| found.error.span.start);
        }
        findings.warnings.sort_by(|a, b| (a.span.start, &a.message).cmp(&(b.span.start, &b.message)));
        findings.warnings.dedup();
        if !refused_by.is_empty() {
            let mut parses = |release| {
                arena.reset();
                job.source
                    .as_ref()
                    .is_ok_and(|source| phast::parse(arena, source, &input.options(release)).is_ok())
            };
            let accepts = |release: &Release| {
                !refused_by.contains(release) && (releases.contains(release) || parses(*release))
            };
            findings.accepted_by = Release::ALL.iter().copied().filter(accepts).collect();
        }
        findings
    }

    fn add_error(&mut self, found: RepairedError, release: Release) {
        let is_same =
            |known: &SyntaxError| (&known.message, known.span) == (&found.error.message, found.error.span);
        match self
            .errors
            .iter_mut()
            .find(|(known, releases)| is_same(&known.error) && !releases.contains(&release))
        {
            Some((_, releases)) => releases.push(release),
            None => self.errors.push((found, vec![release])),
        }
    }

    /// Each error with its repair, and what there is to say about releases.
    fn errors_with_notes(&self, lines: &Lines<'_>) -> impl Iterator<Item = (&SyntaxError, Vec<String>)> {
        self.errors.iter().enumerate().map(|(index, (found, releases))| {
            let refusal = self.is_for_many_releases.then(|| format!("on PHP {}", in_words(releases)));
            let has_way_out = index == 0 && !self.accepted_by.is_empty();
            let way_out = has_way_out.then(|| format!("this parses on PHP {}", in_words(&self.accepted_by)));
            (&found.error, [report::repair(found, lines)].into_iter().chain(refusal).chain(way_out).collect())
        })
    }

    /// Only errors need them, so a sound file is not read again.
    fn lines<'a>(&self, job: &Job<'a>) -> Lines<'a> {
        Lines::new(if self.errors.is_empty() { &[] } else { job.text() }, ColumnUnit::Bytes)
    }

    fn write_text(&self, job: &Job<'_>, out: &mut Output<'_>) -> io::Result<()> {
        for warning in &self.warnings {
            report::print(out, &report::warning(job.name, warning))?;
        }
        let lines = self.lines(job);
        for (error, notes) in self.errors_with_notes(&lines) {
            report::print(out, &report::error_in(job.name, job.text(), &lines, error, &notes))?;
        }
        Ok(())
    }

    fn write_json(&self, job: &Job<'_>, out: &mut Output<'_>) -> io::Result<()> {
        let as_array = |releases: &[Release]| {
            let quoted: Vec<String> = releases.iter().map(|release| format!("\"{release}\"")).collect();
            format!("[{}]", quoted.join(","))
        };
        let mut line = JsonLine::begin(job, out);
        if let Some((first, _)) = self.errors.first() {
            line.error(&first.error).objects("errors", &self.errors, |text, (error, releases)| {
                error.push_members(text);
                text.extend(format!(r#","php":{}"#, as_array(releases)).bytes());
            })?;
            line.key("parsesOn").text.extend(as_array(&self.accepted_by).bytes());
        }
        line.end(&self.warnings)
    }

    fn write_github(&self, job: &Job<'_>, out: &mut Output<'_>) -> io::Result<()> {
        // No line break is left after `OneLine`. `#` is escaped since the runner also obeys `##[`.
        let data = |text: &[u8]| OneLine(text).to_string().replace('%', "%25").replace("##[", "#\\#[");
        let file =
            data(job.name.strip_prefix(b"./").unwrap_or(job.name)).replace(':', "%3A").replace(',', "%2C");
        for Warning { level, message, line, .. } in &self.warnings {
            writeln!(out, "::warning file={file},line={line},title={}::{}", level.name(), data(message))?;
        }
        let lines = self.lines(job);
        for (error @ SyntaxError { class, message, line, .. }, notes) in self.errors_with_notes(&lines) {
            let column = report::column(error, &lines).map(|column| format!(",col={column}"));
            let notes: String = notes.iter().map(|note| format!(" ({note})")).collect();
            let place = format!("file={file},line={line}{}", column.unwrap_or_default());
            writeln!(
                out,
                "::error {place},title={}::{}{}",
                class.name(),
                data(message),
                data(notes.as_bytes())
            )?;
        }
        Ok(())
    }
}

/// `7.3, 7.4 and 8.1 to 8.5`. The releases are in order.
fn in_words(releases: &[Release]) -> String {
    let runs = releases.chunk_by(|&release, &next| release as u8 + 1 == next as u8);
    let mut parts: Vec<String> = Vec::new();
    for run in runs {
        match run {
            [first, _, .., last] => parts.push(format!("{first} to {last}")),
            _ => parts.extend(run.iter().map(Release::to_string)),
        }
    }
    let last = parts.pop().unwrap_or_default();
    if parts.is_empty() { last } else { format!("{} and {last}", parts.join(", ")) }
}
