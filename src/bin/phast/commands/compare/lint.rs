//! Holds `phast check` against a live `php -l`.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};

use bstr::ByteSlice;
use phast::{Code, ErrorClass, OneLine, Release};

use super::php::SETTINGS;
use crate::args::InputArgs;
use crate::ordered::Output;
use crate::run::{Job, Tally, Verdict, judge_all_inputs};

/// Prints PHP's version, and the names that only its optional extensions declare.
const INTRODUCTION: &str = r#"
    echo PHP_VERSION;
    $always = ['Core', 'date', 'hash', 'json', 'pcre', 'random', 'Reflection', 'SPL', 'standard'];
    foreach (array_diff(get_loaded_extensions(), $always) as $name) {
        $extension = new ReflectionExtension($name);
        echo ' ', strtolower(implode(' ', array_merge($extension->getClassNames(), array_keys($extension->getFunctions()))));
    }
"#;

/// PHP is told to print these around each message.
const BEFORE: &str = "phast-message-start";
const AFTER: &str = "phast-message-end";

struct Linter<'a> {
    binary: &'a Path,
    input: &'a InputArgs,
    release: Release,
    optional_names: HashSet<&'a str>,
    known: AtomicUsize,
}

/// What one side says of a file, each as PHP displays it.
#[derive(Default)]
struct Answer {
    error: Option<Vec<u8>>,
    warnings: Vec<Vec<u8>>,
}

/// Also gives PHP's version, and how many files differ for a known reason.
pub fn run(binary: &Path, input: &InputArgs) -> io::Result<(Tally, String, usize)> {
    let unusable = |cause: String| {
        io::Error::other(format!("{}: {cause}. Name a PHP with --php-binary", binary.display()))
    };
    let output = Command::new(binary).args(["-n", "-r", INTRODUCTION]).stdin(Stdio::null()).output();
    let introduction = output.map_err(|error| unusable(format!("cannot be run: {error}")))?.stdout;
    let introduction = String::from_utf8_lossy(&introduction);
    let mut words = introduction.split_whitespace();
    let version = words.next().unwrap_or_default();
    let release = version.parse().map_err(|error| unusable(format!("{error}")))?;
    let linter =
        Linter { binary, input, release, optional_names: words.collect(), known: AtomicUsize::new(0) };
    let tally = judge_all_inputs(input, || |job: &Job<'_>, out: &mut Output<'_>| linter.compare(job, out))?;
    Ok((tally, version.into(), linter.known.into_inner()))
}

impl Linter<'_> {
    fn compare(&self, job: &Job<'_>, out: &mut Output<'_>) -> io::Result<Verdict> {
        // A copy serves for every input alike, and its path is easy to take out of the messages.
        let mut copy = tempfile::NamedTempFile::new()?;
        copy.write_all(job.text())?;
        let path = copy.path().canonicalize()?;
        let name = OneLine(job.name);
        let Some(theirs) = self.their_answer(&path, job.name).filter(|_| job.source.is_ok()).transpose()?
        else {
            return writeln!(out, "{name}: PHP crashed").map(|()| Verdict::Failed);
        };
        let mut ours = self.our_answer(job);
        let missing = Vec::from_iter(theirs.warnings.iter().filter(|&warning| {
            ours.warnings
                .iter()
                .position(|own| own == warning)
                .map(|index| ours.warnings.remove(index))
                .is_none()
        }));
        let (their_side, our_side) = match (missing.first(), ours.warnings.first()) {
            _ if theirs.error != ours.error => (theirs.error.as_ref(), ours.error.as_ref()),
            // PHP stops at its first error, and so may give fewer warnings.
            (None, extra) if extra.is_none() || ours.error.is_some() => return Ok(Verdict::Passed),
            (missing, extra) => (missing.copied(), extra),
        };
        let is_known = |message: &Vec<u8>| self.names_optional_extension(message);
        if their_side.is_some_and(is_known) && missing.iter().copied().all(is_known) {
            self.known.fetch_add(1, Ordering::Relaxed);
            return writeln!(out, "{name}: known: this PHP has an optional extension that the file uses")
                .map(|()| Verdict::Passed);
        }
        let shown =
            |side: Option<&Vec<u8>>| side.map_or("nothing".into(), |message| OneLine(message).to_string());
        writeln!(out, "{name}:\n  PHP:   {}\n  phast: {}", shown(their_side), shown(our_side))?;
        Ok(Verdict::Failed)
    }

    fn names_optional_extension(&self, message: &[u8]) -> bool {
        let message = String::from_utf8_lossy(message).to_ascii_lowercase();
        message
            .split(|c: char| !c.is_alphanumeric() && !"_\\$".contains(c))
            .any(|word| self.optional_names.contains(word))
    }

    /// Gives nothing if PHP dies.
    fn their_answer(&self, path: &Path, name: &[u8]) -> Option<io::Result<Answer>> {
        let own_settings = [
            "display_errors=1".into(),
            "fatal_error_backtraces=0".into(),
            "log_errors_max_len=0".into(),
            format!("error_prepend_string={BEFORE}"),
            format!("error_append_string={AFTER}"),
            format!("short_open_tag={}", u8::from(!self.input.no_short_tags)),
        ];
        let settings = SETTINGS
            .into_iter()
            .chain(own_settings.iter().map(String::as_str))
            .flat_map(|setting| ["-d", setting]);
        let output = match Command::new(self.binary)
            .arg("-n")
            .args(settings)
            .arg("-l")
            .arg(path)
            .stdin(Stdio::null())
            .output()
        {
            Ok(output) => output,
            Err(error) => return Some(Err(error)),
        };
        let (mut answer, path) = (Answer::default(), path.as_os_str().as_encoded_bytes());
        for message in output.stdout.split_str(BEFORE).skip(1).filter_map(|rest| rest.split_str(AFTER).next())
        {
            let message = message
                .trim_ascii()
                .replace([b" in ", path, b" on line "].concat(), " on line ")
                .replace(path, name);
            match message.starts_with(b"Fatal error") || message.starts_with(b"Parse error") {
                true => answer.error = Some(message),
                false => answer.warnings.push(message),
            }
        }
        (output.status.success() == answer.error.is_none()).then_some(Ok(answer))
    }

    fn our_answer(&self, job: &Job<'_>) -> Answer {
        let report = phast::check(job.arena, job.text(), job.name, &self.input.options(self.release));
        let displayed = |level: &str, message: &[u8], line| {
            [level.as_bytes(), b": ", message, format!(" on line {line}").as_bytes()].concat()
        };
        let error = report.errors.first().map(|found| {
            let level =
                if found.error.class == ErrorClass::ParseError { "Parse error" } else { "Fatal error" };
            displayed(level, &found.error.message, found.error.line)
        });
        let warnings = report.warnings.iter().filter(|warning| warning.code != Code::WideEncoding);
        Answer {
            error,
            warnings: warnings.map(|it| displayed(it.level.name(), &it.message, it.line)).collect(),
        }
    }
}
