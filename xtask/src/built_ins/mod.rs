//! Writes the tables in `src/built_ins` from what real PHP says of itself.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use indexmap::IndexMap;
use phast::Release;

/// Write the tables of built-in functions, classes and constants
#[derive(clap::Args)]
pub struct Args {
    /// A PHP for each verified release. The optional functions are those of any extension that one of them loads
    #[arg(required = true)]
    binaries: Vec<PathBuf>,
}

/// The rows of a class, a function or a constant: for each member, each of its forms with its releases.
type Group = IndexMap<String, IndexMap<String, Vec<Release>>>;

pub fn run(args: &Args) -> Result<()> {
    let mut outputs = BTreeMap::new();
    for (index, binary) in args.binaries.iter().enumerate() {
        let output =
            Command::new(binary).arg(crate::repository().join("xtask/src/built_ins/reflect.php")).output();
        let output = output.with_context(|| format!("cannot run {}", binary.display()))?;
        let text = String::from_utf8(output.stdout)?;
        ensure!(
            output.status.success(),
            "{} failed: {}",
            binary.display(),
            text.lines().last().unwrap_or("")
        );
        let (release, rows) = text.split_once('\n').context("no output")?;
        outputs.insert((release.parse::<Release>()?, index), rows.to_owned());
    }
    for release in Release::ALL.iter().filter(|&&release| release <= Release::default()) {
        ensure!(outputs.keys().any(|(known, _)| known == release), "no PHP {release} among the arguments");
    }

    let mut tables: BTreeMap<&str, BTreeMap<String, Group>> = BTreeMap::new();
    // The newest release comes first, and so decides the order of a class's members.
    for (&(release, _), rows) in outputs.iter().rev() {
        for line in rows.lines() {
            let [table, key, row] = line.splitn(3, '\t').collect::<Vec<_>>()[..] else {
                anyhow::bail!("bad row: {line}")
            };
            let owner = key.split(' ').next().unwrap_or(key).to_ascii_lowercase();
            let forms =
                tables.entry(table).or_default().entry(owner).or_default().entry(key.into()).or_default();
            forms.entry(row.into()).or_default().push(release);
        }
    }
    for (table, groups) in tables {
        let mut text = String::new();
        for forms in groups.values().flat_map(IndexMap::values) {
            if table == "optional_functions" {
                writeln!(text, "-\t{}", forms.keys().next().context("a key has a row")?)?;
                continue;
            }
            for (row, releases) in forms {
                for run in releases.chunk_by(|&newer, &older| newer as u8 <= older as u8 + 1) {
                    writeln!(text, "{}\t{row}", mark(run[run.len() - 1], run[0]))?;
                }
            }
        }
        std::fs::write(crate::repository().join(format!("src/built_ins/{table}.txt")), text)?;
    }
    Ok(())
}

/// An open end stands for all earlier releases, or all later ones.
fn mark(first: Release, last: Release) -> String {
    let unless =
        |release: Release, end: Release| if release == end { String::new() } else { release.to_string() };
    format!("{}-{}", unless(first, Release::ALL[0]), unless(last, Release::default()))
}
