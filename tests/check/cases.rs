//! A case on either side of each check, against the recorded answers of `php -l`.

use std::collections::HashSet;

use phast::{Code, ErrorClass, Release, Report};
use serde_json::Value;

use crate::check;

fn codes(report: &Report) -> Vec<Code> {
    let errors = report.errors.iter().map(|found| found.error.code);
    errors.chain(report.warnings.iter().map(|warning| warning.code)).collect()
}

/// Each code with the program that has it, and the one that has not.
pub fn cases() -> impl Iterator<Item = (&'static str, [String; 2])> {
    let lines = include_str!("cases.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| {
        let (code, program) = line.split_once(' ').unwrap();
        let side = |side| {
            let pieces = program.split(['‹', '›']).map(|piece| piece.split('¦').nth(side).unwrap_or(piece));
            format!("<?php {}", pieces.collect::<String>().replace('↵', "\n"))
        };
        (code, [side(0), side(1)])
    })
}

#[test]
fn the_first_error_and_the_warnings_are_phps() {
    let records =
        include_str!("cases.jsonl").lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let (records, sources) =
        (Vec::from_iter(records), Vec::from_iter(cases().flat_map(|(_, sources)| sources)));
    assert!(
        records.iter().map(|record| record["source"].as_str().unwrap()).eq(&sources),
        "record cases.jsonl again"
    );
    let mut differences = Vec::new();
    for (record, source) in records.iter().zip(&sources) {
        let mut theirs = Vec::new();
        for &release in Release::ALL.iter().filter(|&&release| release <= Release::default()) {
            if let Some(messages) = record["since"][release.to_string()].as_array() {
                theirs = messages.iter().map(|message| message.as_str().unwrap()).collect();
            }
            let report = check(source, release);
            let mut ours =
                Vec::from_iter(report.warnings.iter().map(|it| format!("{}: {it}", it.level.name())));
            if let Some(first) = report.errors.first().map(|found| &found.error) {
                // PHP stops there, and phast may find more warnings.
                ours.retain(|warning| theirs.contains(&&warning[..]));
                ours.push(format!(
                    "{} error: {first}",
                    if first.class == ErrorClass::ParseError { "Parse" } else { "Fatal" }
                ));
            }
            if ours != theirs {
                differences.push(format!("{source:?} on {release}: {ours:?}, not {theirs:?}"));
            }
        }
    }
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn each_case_has_its_code_on_one_side_only() {
    for (name, sources) in cases() {
        let has_it =
            |source: &str, release| codes(&check(source, release)).iter().any(|code| code.name() == name);
        let separates = |&release: &Release| has_it(&sources[0], release) && !has_it(&sources[1], release);
        assert!(Release::ALL.iter().any(separates), "{name}: {sources:?}");
    }
}

#[test]
fn each_check_has_a_case() {
    let named: HashSet<&str> = cases().map(|(name, _)| name).collect();
    let of_parser = include_str!("../../src/source/catalogue/syntax.txt");
    let is_of_parser = |name: &str| of_parser.lines().any(|line| line.split(['(', '.']).next() == Some(name));
    let missing = Vec::from_iter(
        Code::all().map(Code::name).filter(|name| !named.contains(name) && !is_of_parser(name)),
    );
    assert!(missing.is_empty(), "{missing:?}");
}
