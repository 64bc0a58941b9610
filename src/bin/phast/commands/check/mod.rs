mod annotations;
mod composer;
mod findings;
mod formats;
mod releases;

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use annotations::Annotation;
use clap::ValueEnum;
use composer::{Choice, Projects};
use findings::Findings;
use phast::{Arena, OneLine};
use releases::{Releases, in_words};

use super::record::JsonLine;
use crate::args::InputArgs;
use crate::ordered::Output;
use crate::report::{self, counted};
use crate::run::{Job, Tally, Verdict, judge_all_inputs};

/// Report what `php -l` reports, for any release: errors, warnings and deprecations
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  phast check src tests
  phast check . --php 7.4-8.5 --deny-warnings
  git diff --name-only --diff-filter=d main -- '*.php' | phast check --files-from -
  phast check . --format github")]
pub struct Args {
    /// How to report
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// The releases of PHP that must accept the code: 8.2, 7.4,8.5, 7.4-8.5 or '^8.1' [default: those that the
    /// nearest composer.json allows, or else 8.5]
    #[arg(long, value_name = "RELEASES")]
    php: Vec<Releases>,

    /// Find only what PHP's parser finds, and not what its compiler does
    #[arg(long)]
    syntax_only: bool,

    /// Fail for a warning, a deprecation or a notice too
    #[arg(long)]
    deny_warnings: bool,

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
    /// A report of code quality for GitLab
    Gitlab,
    /// Checkstyle's XML
    Checkstyle,
    /// SARIF 2.1.0
    Sarif,
}

/// What the threads of one run share.
struct Run<'a> {
    args: &'a Args,
    projects: Projects,
    /// How many files were checked for each choice of releases.
    choices: Mutex<BTreeMap<Choice, usize>>,
    with_only_warnings: AtomicUsize,
    /// For the formats that are one document, each with the position of its file.
    annotations: Mutex<Vec<(usize, Annotation)>>,
}

pub fn run(args: &Args) -> io::Result<Tally> {
    let named = args.php.iter().flat_map(|releases| &releases.0).copied().collect();
    let (choices, with_only_warnings, annotations) = Default::default();
    let run = Run { args, projects: Projects::new(named), choices, with_only_warnings, annotations };
    let tally = judge_all_inputs(&args.input, || {
        let (run, mut arena) = (&run, Arena::new());
        move |job: &Job<'_>, out: &mut Output<'_>| run.check(job, &mut arena, out)
    })?;
    let summary = run.summary(tally);
    let mut annotations = run.annotations.into_inner().unwrap_or_else(PoisonError::into_inner);
    annotations.sort_by_key(|&(position, _)| position);
    let annotations = Vec::from_iter(annotations.into_iter().map(|(_, annotation)| annotation));
    let document = match args.format {
        Format::Text => return report::summary(&summary).map(|()| tally),
        Format::Json | Format::Github => None,
        Format::Gitlab => Some(formats::gitlab(&annotations)),
        Format::Checkstyle => Some(formats::checkstyle(&annotations)),
        Format::Sarif => Some(formats::sarif(&annotations, tally.unreadable == 0)),
    };
    document.map_or(Ok(()), |document| report::summary(&document))?;
    _ = writeln!(io::stderr(), "{summary}");
    Ok(tally)
}

impl Run<'_> {
    fn check(&self, job: &Job<'_>, arena: &mut Arena, out: &mut Output<'_>) -> io::Result<Verdict> {
        let choice = match self.projects.choice_for(job.path) {
            Ok(choice) => choice,
            Err(cause) => {
                out.complain(job.name, cause);
                return Ok(Verdict::Unreadable);
            }
        };
        let releases = releases::allowed_by_first_line(job.text(), &choice.releases);
        if releases.is_empty() {
            if self.args.format == Format::Json {
                let mut line = JsonLine::begin(job, out);
                line.key("skipped").text.extend(b"true");
                line.end(&[])?;
            }
            return Ok(Verdict::Skipped);
        }
        *self.choices.lock().unwrap_or_else(PoisonError::into_inner).entry(choice).or_default() += 1;
        let findings = Findings::of(job, &releases, self.args, arena);
        match self.args.format {
            Format::Text => findings.write_text(job, out)?,
            Format::Json => findings.write_json(job, out)?,
            Format::Github => annotations::of(&findings, job)
                .iter()
                .try_for_each(|it| writeln!(out, "{}", formats::github(it)))?,
            _ => {
                let found = annotations::of(&findings, job).into_iter().map(|it| (job.position, it));
                self.annotations.lock().unwrap_or_else(PoisonError::into_inner).extend(found);
            }
        }
        let has_only_warnings = findings.errors.is_empty() && !findings.warnings.is_empty();
        self.with_only_warnings.fetch_add(has_only_warnings.into(), Ordering::Relaxed);
        let is_failed = !findings.errors.is_empty() || (has_only_warnings && self.args.deny_warnings);
        Ok(if is_failed { Verdict::Failed } else { Verdict::Passed })
    }

    fn summary(&self, tally: Tally) -> String {
        let with_warnings = self.with_only_warnings.load(Ordering::Relaxed);
        let with_errors = tally.failed - if self.args.deny_warnings { with_warnings } else { 0 };
        let errors = if self.args.syntax_only { "syntax errors" } else { "errors" };
        let mut result =
            if with_errors == 0 { format!("no {errors}") } else { format!("{with_errors} with {errors}") };
        let others = [
            (with_warnings, "with only warnings"),
            (tally.skipped, "skipped for `// lint`"),
            (tally.unreadable, "unreadable"),
        ];
        result.extend(
            others.iter().filter(|(count, _)| *count > 0).map(|(count, words)| format!(", {count} {words}")),
        );

        let described = |(choice, &count): (&Choice, &usize)| {
            let source = choice
                .manifest
                .as_ref()
                .map(|path| format!(", as {} allows", OneLine(path.as_os_str().as_encoded_bytes())));
            format!(
                "{} for PHP {}{}",
                counted(count, "file"),
                in_words(&choice.releases),
                source.unwrap_or_default()
            )
        };
        let choices =
            Vec::from_iter(self.choices.lock().unwrap_or_else(PoisonError::into_inner).iter().map(described));
        match &choices[..] {
            [only] => format!("Checked {only}: {result}."),
            _ => {
                let lines: String = choices.iter().map(|choice| choice.clone() + ".\n").collect();
                format!("{lines}Checked {}: {result}.", counted(tally.passed + tally.failed, "file"))
            }
        }
    }
}
