//! The instructions of a parse, which the host's other guests do not disturb.

use std::hint::black_box;
use std::io::{Write, stdin};
use std::process::{Command, Stdio};

use anyhow::{Context, Result};
use phast::TokenKind as T;

use crate::corpus::Corpus;
use crate::{table, targets};

/// Before a number of rounds, it makes this program the one that is counted.
pub const FLAG: &str = "--parse-rounds";

pub fn per_token(corpora: &[Corpus]) -> Result<()> {
    table::heading("Instructions of a parse, under cachegrind", &["For a token"]);
    for corpus in corpora {
        let tokens =
            corpus.texts().flat_map(|text| phast::tokens(text.as_bytes(), &Default::default())).flatten();
        let tokens =
            tokens.filter(|it| ![T::T_WHITESPACE, T::T_COMMENT, T::T_DOC_COMMENT].contains(&it.kind)).count();
        let each = (count(corpus, 1)? - count(corpus, 0)?) / tokens as f64;
        table::row(&corpus.name, [targets::INSTRUCTIONS.measured(&corpus.name, each)]);
    }
    Ok(())
}

/// Parses the files that standard input names.
pub fn parse_rounds(rounds: usize) -> Result<()> {
    let files = stdin().lines().map(|path| std::fs::read(path?)).collect::<Result<Vec<_>, _>>()?;
    let mut arena = phast::Arena::new();
    for source in (0..rounds).flat_map(|_| &files) {
        arena.reset();
        black_box(phast::parse(&arena, source, &Default::default())?);
    }
    Ok(())
}

fn count(corpus: &Corpus, rounds: usize) -> Result<f64> {
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"]);
    valgrind.arg(std::env::current_exe()?).args([FLAG, &rounds.to_string()]);
    let mut process = valgrind
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .context("the benchmark needs valgrind")?;
    let mut paths = process.stdin.take().context("no pipe")?;
    corpus.files.iter().try_for_each(|file| writeln!(paths, "{}", file.path.display()))?;
    drop(paths);
    let report = String::from_utf8(process.wait_with_output()?.stderr)?;
    let (_, count) = report.rsplit_once("refs:").with_context(|| format!("valgrind said: {report}"))?;
    Ok(count.trim().replace(',', "").parse()?)
}
