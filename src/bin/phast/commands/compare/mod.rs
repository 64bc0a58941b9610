mod difference;
mod lint;
mod php;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use phast::compat::View;
use phast::{AstVersion, Code, OneLine, Options, Release, SyntaxError, Warning, dump};
use php::{Answer, Php};

use crate::args::InputArgs;
use crate::ordered::Output;
use crate::report::counted;
use crate::run::{Job, Tally, Verdict, judge_all_inputs};

/// Check that a real PHP gives the same trees, errors and warnings
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  phast compare src
  phast compare --php-binary php8.4 --ast-version 90 vendor
  phast compare --lint src

Exit status: 0; 1 if a file differs; 2 for a wrong call, an unreadable path or an unusable PHP.")]
pub struct Args {
    /// The PHP to run. phast reads the files as that release
    #[arg(long, value_name = "PATH", default_value = "php")]
    php_binary: PathBuf,

    /// Compare `phast check` with `php -l`, which needs no extension, and not the trees with php-ast's
    #[arg(long, conflicts_with = "ast_version")]
    lint: bool,

    /// The version of php-ast's format [default: the newest that both have]
    #[arg(long, value_name = "N")]
    ast_version: Option<AstVersion>,

    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: &Args) -> io::Result<Tally> {
    if args.lint {
        let (tally, version, known) = lint::run(&args.php_binary, &args.input)?;
        return summarize(tally, &format!("`php -l` of PHP {version}"), known);
    }
    let comparison = Comparison::new(args)?;
    // One PHP does all the work unless more are asked for.
    let input = InputArgs { jobs: args.input.jobs.or(Some(NonZeroUsize::MIN)), ..args.input.clone() };
    let tally =
        judge_all_inputs(&input, || |job: &Job<'_>, out: &mut Output<'_>| comparison.compare(job, out))?;

    let Comparison { other_side, view, known, .. } = comparison;
    summarize(tally, &format!("{other_side}, AST version {}", view.version()), known.into_inner())
}

fn summarize(tally: Tally, other_side: &str, known: usize) -> io::Result<Tally> {
    let files = counted(tally.passed + tally.failed, "file");
    let mut summary = format!("Compared {files} with {other_side}: {} differ", tally.failed);
    summary.extend((known > 0).then(|| format!(", and {known} only for a known reason")));
    crate::report::summary(&(summary + "."))?;
    Ok(tally)
}

struct Comparison<'a> {
    args: &'a Args,
    options: Options,
    view: View,
    other_side: String,
    /// How the other side shows trees, if its php-ast is from before a change in that.
    older_view: Option<View>,
    idle: Mutex<Vec<Php>>,
    known: AtomicUsize,
}

impl<'a> Comparison<'a> {
    fn new(args: &'a Args) -> io::Result<Self> {
        let mut php = Php::start(&args.php_binary, !args.input.no_short_tags)?;
        let other_side = format!("PHP {} and php-ast {}", php.version, php.extension_version);
        let release: Release = php.version.parse().map_err(io::Error::other)?;
        let version = php
            .ast_versions
            .iter()
            .copied()
            .filter(|&had| args.ast_version.is_none_or(|wanted| wanted == had))
            .max();
        let version =
            version.ok_or_else(|| io::Error::other(format!("{other_side} do not have that AST version")))?;
        php.choose(version)?;
        let view = View::new(release, version);
        let older_view = if php.extension_version.starts_with("1.0.") {
            Some(view.clone().keeping_calls().without_true_type())
        } else {
            (!php.ast_versions.contains(&AstVersion::CURRENT)).then(|| view.clone().keeping_calls())
        };
        Ok(Self {
            args,
            options: args.input.options(release),
            view,
            other_side,
            older_view,
            idle: Mutex::new(vec![php]),
            known: AtomicUsize::new(0),
        })
    }

    fn compare(&self, job: &Job<'_>, out: &mut Output<'_>) -> io::Result<Verdict> {
        let name = OneLine(job.name);
        let Some(theirs) = self.their_answer(job.text())? else {
            return writeln!(out, "{name}: PHP crashed").map(|()| Verdict::Failed);
        };
        let ours = self.our_answer(job, &self.view)?;
        if theirs == ours {
            return Ok(Verdict::Passed);
        }
        if let Some(reason) = self.known_reason(job, &theirs, &ours)? {
            self.known.fetch_add(1, Ordering::Relaxed);
            return writeln!(out, "{name}: known: {reason}").map(|()| Verdict::Passed);
        }
        let ours = self.older_view.as_ref().map_or(Ok(ours), |view| self.our_answer(job, view))?;
        writeln!(out, "{name}: {}", difference::describe(&theirs, &ours, self.options.release))?;
        Ok(Verdict::Failed)
    }

    fn known_reason(&self, job: &Job<'_>, theirs: &Answer, ours: &Answer) -> io::Result<Option<String>> {
        if let Some(view) = &self.older_view
            && *theirs == self.our_answer(job, view)?
        {
            return Ok(Some("an older php-ast leaves `exit` or `clone` a call, or `true` a name".into()));
        }
        let without_line = |answer: &Answer| {
            answer.result.rsplit(|&byte| byte == b' ').skip(1).map(<[u8]>::to_vec).collect::<Vec<_>>()
        };
        let error = job.parse(&self.options).err();
        let is_at_heredoc_start = error.is_some_and(|error| {
            let text = job.text().get(error.span.range()).unwrap_or_default();
            error.code == Code::HeredocIndentation && text.windows(3).take(2).any(|start| start == b"<<<")
        });
        let is_line_only = self.options.release >= Release::Php80
            && is_at_heredoc_start
            && without_line(theirs) == without_line(ours);
        Ok(is_line_only.then(|| "PHP gives a meaningless line for this heredoc".into()))
    }

    /// Gives nothing if PHP dies on this source. The next one gets a new PHP.
    fn their_answer(&self, source: &[u8]) -> io::Result<Option<Answer>> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop();
        let mut php = match waiting {
            Some(php) => php,
            None => {
                let mut php = Php::start(&self.args.php_binary, self.options.short_tags)?;
                php.choose(self.view.version()).map(|()| php)?
            }
        };
        let answer = php.parse(source).ok();
        idle().extend((answer.is_some() && !php.has_ended).then_some(php));
        Ok(answer)
    }

    fn our_answer(&self, job: &Job<'_>, view: &View) -> io::Result<Answer> {
        let displayed = |warnings: &[Warning]| {
            let line = |Warning { level, message, line, .. }: &Warning| {
                let place = format!(" in string code on line {line}\n");
                [b"\n", level.name().as_bytes(), b": ", message, place.as_bytes()].concat()
            };
            warnings.iter().flat_map(line).collect()
        };
        match job.parse(&self.options) {
            Ok(tree) => {
                let mut result = Vec::new();
                dump::write(tree.root(), view, dump::Format::Serialize, &mut result)?;
                Ok(Answer { result, warnings: displayed(tree.warnings()) })
            }
            Err(SyntaxError { class, message, line, warnings, .. }) => Ok(Answer {
                result: [class.name().as_bytes(), b": ", &message, format!(" on line {line}").as_bytes()]
                    .concat(),
                warnings: displayed(&warnings),
            }),
        }
    }
}
