//! The program beside PHP: whole processes that read their files and write to /dev/null.

use std::ffi::OsStr;
use std::process::{Command, Stdio};
use std::{fs, path};

use anyhow::{Context, Result, ensure};

use crate::corpus::Corpus;
use crate::race::{Contender, race, timed};
use crate::{table, targets};

pub const PHAST: &str = "target/release/phast";

/// Debian's `php -l` takes only one file.
const PHP_85: &str = "target/php-8.5";

pub fn check(corpora: &[Corpus]) -> Result<()> {
    build()?;
    let mut install = Command::new("micromamba");
    install
        .args(["create", "--quiet", "--yes", "--channel", "conda-forge", "php=8.5", "--prefix"])
        .arg(path::absolute(PHP_85)?);
    ensure!(fs::exists(PHP_85)? || install.status()?.success(), "PHP 8.5 could not be installed");
    let columns =
        ["One thread", "`php -l`", "Two cores", "7.4 to 8.6", "Lead", "Gain of two cores", "Cost of eight"];
    table::heading("`phast check` beside PHP 8.5, ms", &columns);
    for corpus in corpora {
        let mut lint = Command::new(format!("{PHP_85}/bin/php"));
        lint.args(["-n", "-d", "memory_limit=-1", "-l"]).args(corpus.files.iter().map(|file| &file.path));
        let ours = |jobs, releases| process(PHAST, ["check", "--jobs", jobs, "--php", releases], corpus);
        // 255 means that a file has an error.
        let times = race(vec![ours("1", "8.5"), silently(lint, 255), ours("2", "8.5"), ours("1", "7.4-8.6")]);
        let ratios = [times[1] / times[0], times[0] / times[2], times[3] / times[0]];
        let targets =
            if corpus.files.len() == 1 { &[targets::CHECK_FILE][..] } else { &targets::CHECK_PROJECT };
        let ratios = targets.iter().zip(ratios).map(|(target, ratio)| target.measured(&corpus.name, ratio));
        table::row(&corpus.name, times.iter().map(milliseconds).chain(ratios));
    }
    Ok(())
}

pub fn listing(corpora: &[Corpus]) -> Result<()> {
    build()?;
    table::heading("`phast tokens --jobs 1`, ms", &["Text", "JSON", "Lead"]);
    for corpus in corpora {
        let times = race(
            ["text", "json"]
                .map(|format| process(PHAST, ["tokens", "--jobs", "1", "--format", format], corpus))
                .into(),
        );
        let lead = targets::LISTING.measured(&corpus.name, times[1] / times[0]);
        table::row(&corpus.name, times.iter().map(milliseconds).chain([lead]));
    }
    Ok(())
}

pub fn dump(corpora: &[Corpus]) -> Result<()> {
    build()?;
    table::heading("`phast dump --jobs 1` beside PHP, ms", &["Format", "phast", "PHP", "Lead"]);
    for corpus in corpora {
        for (format, target) in ["text", "json", "serialize"].into_iter().zip(targets::DUMPS) {
            let times = race(vec![
                process(PHAST, ["dump", "--jobs", "1", "--format", format], corpus),
                php(corpus, format),
            ]);
            let lead = target.measured(&corpus.name, times[1] / times[0]);
            table::row(
                &corpus.name,
                [format.into()].into_iter().chain(times.iter().map(milliseconds)).chain([lead]),
            );
        }
    }
    Ok(())
}

/// `corpora` is an input and ten times that input.
pub fn tenfold(corpora: &[Corpus]) -> Result<()> {
    build()?;
    table::heading(
        "Ten times the input",
        &["ms, 5 MB", "ms, 50 MB", "MB, 5 MB", "MB, 50 MB", "Time", "Memory"],
    );
    let commands = [
        "check",
        "dump",
        "dump --format json --spans",
        "dump --format var-dump",
        "dump --resolve-names",
        "tokens",
        "print",
        "cfg",
        "cfg --link",
    ];
    for command in commands {
        let times = race(corpora.iter().map(|corpus| process(PHAST, command.split(' '), corpus)).collect());
        let peaks: Vec<f64> =
            corpora.iter().map(|corpus| peak_megabytes(command, corpus)).collect::<Result<_>>()?;
        let name = format!("`{command}`");
        let growth = [&times, &peaks].map(|pair| targets::TENFOLD.measured(&name, pair[1] / pair[0]));
        table::row(
            &name,
            times.iter().map(milliseconds).chain(peaks.iter().map(|peak| format!("{peak:.0}"))).chain(growth),
        );
    }
    Ok(())
}

pub fn build() -> Result<()> {
    ensure!(
        Command::new("cargo").args(["build", "--quiet", "--release"]).status()?.success(),
        "phast does not build"
    );
    Ok(())
}

/// A file is named itself, as a user would name it.
fn path(corpus: &Corpus) -> &OsStr {
    if let [only] = &corpus.files[..] { only.path.as_os_str() } else { corpus.folder.as_os_str() }
}

pub fn process<'a>(
    program: &str,
    args: impl IntoIterator<Item = &'a str>,
    corpus: &Corpus,
) -> Contender<'static> {
    let mut command = Command::new(program);
    command.args(args).arg(path(corpus));
    // 1 means that nothing was found, or that a file has an error. The work is done either way.
    silently(command, 1)
}

fn silently(mut command: Command, other_status: i32) -> Contender<'static> {
    command.stdout(Stdio::null()).stderr(Stdio::null());
    timed(move || {
        let status = command.status().ok().and_then(|status| status.code());
        assert!(status == Some(0) || status == Some(other_status), "{:?} failed", command.get_program());
    })
}

fn php(corpus: &Corpus, task: &str) -> Contender<'static> {
    process("php", ["-d", "memory_limit=-1", "-d", "zend.enable_gc=0", "bench/command.php", task], corpus)
}

fn peak_megabytes(command: &str, corpus: &Corpus) -> Result<f64> {
    let mut time = Command::new("time");
    time.args(["-f", "%M", PHAST]).args(command.split(' ')).arg(path(corpus)).stdout(Stdio::null());
    let report =
        String::from_utf8(time.output().context("the benchmark needs Debian's package `time`")?.stderr)?;
    Ok(report.lines().last().unwrap_or_default().parse::<f64>()? * 1024.0 / 1e6)
}

pub fn milliseconds(seconds: &f64) -> String {
    if *seconds < 0.1 { format!("{:.1}", seconds * 1e3) } else { format!("{:.0}", seconds * 1e3) }
}
