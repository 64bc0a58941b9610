//! The program beside PHP: whole processes that read their files and write to /dev/null.

use std::ffi::OsStr;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::corpus::Corpus;
use crate::race::{Contender, race, timed};
use crate::{table, targets};

pub const PHAST: &str = "target/release/phast";

pub fn check(corpora: &[Corpus]) -> Result<()> {
    build()?;
    let columns = ["phast", "`--jobs 1`", "PHP", "Lead over PHP", "Lead over `--jobs 1`"];
    table::heading("`phast check` beside `php -l` for a small file, else `parse_file`, ms", &columns);
    for corpus in corpora {
        let is_one_small_file = corpus.bytes() < 10_000;
        let php = if is_one_small_file { process("php", ["-l"], corpus) } else { php(corpus, "check") };
        let times = race(vec![
            process(PHAST, ["check"], corpus),
            process(PHAST, ["check", "--jobs", "1"], corpus),
            php,
        ]);
        let (over_php, over_one) = (times[2] / times[0], times[1] / times[0]);
        let leads = match targets::CHECK_PROJECT {
            _ if is_one_small_file => [targets::CHECK_FILE.measured(&corpus.name, over_php), String::new()],
            _ if corpus.files.len() == 1 => [targets::ratio(over_php), String::new()],
            [php, one] => [php.measured(&corpus.name, over_php), one.measured(&corpus.name, over_one)],
        };
        table::row(&corpus.name, times.iter().map(milliseconds).chain(leads));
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
    command.args(args).arg(path(corpus)).stdout(Stdio::null()).stderr(Stdio::null());
    // 1 means that nothing was found, or that a file has an error. The work is done either way.
    timed(move || {
        assert!(
            command.status().is_ok_and(|status| matches!(status.code(), Some(0 | 1))),
            "{command:?} failed"
        )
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
