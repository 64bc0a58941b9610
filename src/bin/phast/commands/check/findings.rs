//! What several releases say of one file, with each fault once.

use std::collections::HashMap;
use std::hash::Hash;
use std::io;

use phast::dump::json::Object;
use phast::{Arena, Code, ColumnUnit, Lines, Options, Related, Release, RepairedError, Report, Warning};

use super::Args;
use super::releases::in_words;
use crate::commands::record::JsonLine;
use crate::ordered::Output;
use crate::report;
use crate::run::Job;

/// A fault in the words of the newest of the releases that have it.
pub struct Found<T> {
    pub fault: T,
    releases: Vec<Release>,
}

#[derive(Default)]
pub struct Findings {
    pub errors: Vec<Found<RepairedError>>,
    pub warnings: Vec<Found<Warning>>,
    /// For a file with errors: all the releases that accept it.
    accepted_by: Vec<Release>,
    passes_without_short_tags: bool,
    release_count: usize,
}

impl Findings {
    pub fn of(job: &Job<'_>, releases: &[Release], args: &Args, arena: &mut Arena) -> Self {
        let mut findings = Self { release_count: releases.len(), ..Self::default() };
        let source = match &job.source {
            Ok(source) => *source,
            Err(too_long) => {
                findings.errors.push(Found { fault: too_long.clone().into(), releases: releases.into() });
                return findings;
            }
        };
        let mut refused_by = Vec::new();
        arena.reset();
        let reports = match args.syntax_only {
            true => Vec::from_iter(releases.iter().map(|&release| {
                arena.reset();
                phast::check_syntax(arena, source, &args.input.options(release))
            })),
            false => phast::check_releases(
                arena,
                source,
                job.name,
                &args.input.options(Release::default()),
                releases,
            ),
        };
        for (&release, Report { errors, warnings, .. }) in releases.iter().zip(reports) {
            refused_by.extend(errors.first().map(|_| release));
            merge(&mut findings.errors, errors, release, |it| it.error.span.start);
            merge(&mut findings.warnings, warnings, release, |it| (it.code, it.span.start));
        }
        if releases.len() > 1 {
            findings.errors.sort_by_key(|found| found.fault.error.span.start);
            // What was deprecated and is now refused is one fault too.
            let refused = Vec::from_iter(
                findings.errors.iter().map(|it| (it.fault.error.code, it.fault.error.span.start)),
            );
            findings.warnings.retain(|it| !refused.contains(&(it.fault.code, it.fault.span.start)));
        }
        findings.warnings.sort_by_key(|found| found.fault.span.start);
        if !refused_by.is_empty() {
            let mut passes = |options: Options| {
                arena.reset();
                let tree = phast::parse(arena, source, &options.skips_shebang(!args.syntax_only));
                tree.is_ok_and(|tree| {
                    args.syntax_only || phast::check_tree(arena, &tree, job.name).errors.is_empty()
                })
            };
            let accepts = |release: &Release| {
                !refused_by.contains(release)
                    && (releases.contains(release) || passes(args.input.options(*release)))
            };
            findings.accepted_by = Release::ALL.iter().copied().filter(accepts).collect();
            findings.passes_without_short_tags = !args.input.no_short_tags
                && releases.iter().all(|&release| passes(args.input.options(release).short_tags(false)));
        }
        findings
    }

    /// Only what is reported needs them, so a sound file is not read again.
    pub fn lines<'a>(&self, job: &Job<'a>, unit: ColumnUnit) -> Lines<'a> {
        Lines::new(if self.errors.is_empty() && self.warnings.is_empty() { &[] } else { job.text() }, unit)
    }

    /// Each error with its repair, its second place, and what there is to say about releases.
    pub fn errors_with_notes(
        &self,
        lines: &Lines<'_>,
    ) -> impl Iterator<Item = (&RepairedError, Vec<String>)> {
        self.errors.iter().enumerate().map(|(index, Found { fault, releases })| {
            let mut notes = Vec::from_iter((!fault.repair.is_empty()).then(|| report::repair(fault, lines)));
            notes.extend(fault.error.related.map(related_note));
            notes.extend((self.release_count > 1).then(|| format!("on PHP {}", in_words(releases))));
            if index == 0 {
                notes.extend(
                    (!self.accepted_by.is_empty())
                        .then(|| format!("this parses on PHP {}", in_words(&self.accepted_by))),
                );
                notes.extend(
                    self.passes_without_short_tags.then(|| "this passes with --no-short-tags".into()),
                );
            }
            (fault, notes)
        })
    }

    /// PHP gives some warnings twice, and one is enough to read.
    pub fn warnings_with_notes(&self) -> impl Iterator<Item = (&Warning, Vec<String>)> {
        self.warnings
            .chunk_by(|one, next| {
                (one.fault.span, &one.fault.message) == (next.fault.span, &next.fault.message)
            })
            .map(|same| {
                let Found { fault, releases } = &same[0];
                let on =
                    (releases.len() < self.release_count).then(|| format!("on PHP {}", in_words(releases)));
                (fault, fault.related.map(related_note).into_iter().chain(on).collect())
            })
    }

    pub fn write_text(&self, job: &Job<'_>, out: &mut Output<'_>) -> io::Result<()> {
        for (warning, notes) in self.warnings_with_notes() {
            report::print(out, &(report::warning(job.name, warning) + &report::notes(&notes)))?;
        }
        let lines = self.lines(job, ColumnUnit::Bytes);
        for (found, notes) in self.errors_with_notes(&lines) {
            report::print(out, &report::error_in(job.name, job.text(), &lines, &found.error, &notes))?;
        }
        Ok(())
    }

    pub fn write_json(&self, job: &Job<'_>, out: &mut Output<'_>) -> io::Result<()> {
        let mut line = JsonLine::begin(job, out);
        if let Some(first) = self.errors.first() {
            line.error(&first.fault.error).objects("errors", &self.errors, push_with_releases)?;
            line.key("parsesOn").text.extend(as_array(&self.accepted_by).bytes());
            if self.passes_without_short_tags {
                line.key("passesWithoutShortTags").text.extend(b"true");
            }
        }
        // `warnings` has exactly PHP's own.
        let (hints, warnings): (Vec<_>, Vec<_>) =
            self.warnings.iter().partition(|it| it.fault.code == Code::WideEncoding);
        for (key, found) in
            [("warnings", warnings), ("hints", hints)].into_iter().filter(|(_, found)| !found.is_empty())
        {
            line.objects(key, found, push_with_releases)?;
        }
        line.end(&[])
    }
}

/// Joins each fault to an earlier release's that has the same key.
fn merge<T, K: Hash + Eq>(
    known: &mut Vec<Found<T>>,
    faults: Vec<T>,
    release: Release,
    key: impl Fn(&T) -> K,
) {
    let mut unmatched: HashMap<K, Vec<usize>> = HashMap::new();
    for (index, found) in known.iter().enumerate().rev() {
        unmatched.entry(key(&found.fault)).or_default().push(index);
    }
    for fault in faults {
        match unmatched.get_mut(&key(&fault)).and_then(Vec::pop) {
            Some(index) => {
                known[index].fault = fault;
                known[index].releases.push(release);
            }
            None => known.push(Found { fault, releases: vec![release] }),
        }
    }
}

fn related_note(related: Related) -> String {
    format!("line {}: {}", related.line, related.note)
}

fn push_with_releases(text: &mut Vec<u8>, found: &Found<impl Object>) {
    found.fault.push_members(text);
    text.extend(format!(r#","php":{}"#, as_array(&found.releases)).bytes());
}

fn as_array(releases: &[Release]) -> String {
    serde_json::Value::from_iter(releases.iter().map(Release::to_string)).to_string()
}
