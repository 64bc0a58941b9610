//! The ways to name several releases: lists, ranges, Composer's constraints and `// lint >= 8.1`.

use std::cmp::Ordering;
use std::ops::Range;
use std::str::FromStr;

use phast::Release;

/// The value of `--php`, oldest first.
#[derive(Clone)]
pub struct Releases(pub Vec<Release>);

impl FromStr for Releases {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.contains(['^', '~', '<', '>', '=', '*', '|', 'x']) {
            return allowed_by_constraint(text).map(Self);
        }
        let mut releases = Vec::new();
        for item in text.split(',') {
            let is_range =
                |(_, last): &(&str, &str)| last.trim_start().starts_with(|c: char| c.is_ascii_digit());
            let (first, last) = item.split_once('-').filter(is_range).unwrap_or((item, item));
            let parse = |text: &str| text.trim().parse::<Release>().map_err(|error| error.to_string());
            let (first, last) = (parse(first)?, parse(last)?);
            if first > last {
                return Err(format!("the range {item} is empty"));
            }
            releases.extend(Release::ALL.iter().filter(|release| (first..=last).contains(release)));
        }
        Ok(Self(releases))
    }
}

/// Major, minor and patch.
type Version = [u64; 3];

const ANY: Range<Version> = [0; 3]..[u64::MAX; 3];

/// The verified releases of which some patch release meets a constraint of Composer's.
pub fn allowed_by_constraint(text: &str) -> Result<Vec<Release>, String> {
    let alternatives =
        text.split('|').filter(|it| !it.is_empty()).map(versions_of).collect::<Option<Vec<_>>>();
    let alternatives = alternatives.ok_or_else(|| format!("{text:?} is no version constraint"))?;
    let is_allowed = |release: &Release| {
        let (major, minor) = release.numbers();
        let patches = [major.into(), minor.into(), 0]..[major.into(), u64::from(minor) + 1, 0];
        *release <= Release::default()
            && alternatives.iter().any(|versions| !shared(versions.clone(), patches.clone()).is_empty())
    };
    let releases = Vec::from_iter(Release::ALL.iter().copied().filter(is_allowed));
    match releases[..] {
        [] => Err(format!("{text:?} allows none of PHP {} to {}", Release::ALL[0], Release::default())),
        _ => Ok(releases),
    }
}

fn shared(left: Range<Version>, right: Range<Version>) -> Range<Version> {
    left.start.max(right.start)..left.end.min(right.end)
}

/// Terms such as `>=7.4 <8.2`, all of which must hold.
fn versions_of(text: &str) -> Option<Range<Version>> {
    if let Some((first, last)) = text.split_once(" - ") {
        return Some(filled(&numbers(first.trim())?)..next_after(&numbers(last.trim())?));
    }
    let mut words = text.split([' ', ',', '\t']).filter(|word| !word.is_empty());
    let mut versions = ANY;
    while let Some(word) = words.next() {
        let (operator, rest) = word.split_at(word.find(|c| !"<>=!^~".contains(c)).unwrap_or(word.len()));
        let version = if rest.is_empty() { words.next()? } else { rest };
        let parts = numbers(version)?;
        let (exact, after_exact) = (filled(&parts), next_after(&filled(&parts)));
        let term = match operator {
            "" | "=" | "==" if version.contains(['*', 'x', 'X']) => exact..next_after(&parts),
            "" | "=" | "==" => exact..after_exact,
            ">=" => exact..ANY.end,
            ">" => after_exact..ANY.end,
            "<" => ANY.start..exact,
            "<=" => ANY.start..after_exact,
            // It leaves out one patch release at most.
            "!=" | "<>" => ANY,
            "^" => exact..next_after(parts.get(..1)?),
            "~" => exact..next_after(parts.get(..parts.len().saturating_sub(1).max(1))?),
            _ => return None,
        };
        versions = shared(versions, term);
    }
    Some(versions)
}

/// The numbers of `v8.1.*` or `8.1.0-dev`.
fn numbers(version: &str) -> Option<Vec<u64>> {
    let version = version.trim_start_matches(['v', 'V']).split(['-', '@', '+']).next()?;
    let parts = version.split('.').take_while(|part| !matches!(*part, "*" | "x" | "X")).take(3);
    parts
        .map(|part| {
            part[..part.find(|c: char| !c.is_ascii_digit()).unwrap_or(part.len())]
                .parse::<u32>()
                .ok()
                .map(u64::from)
        })
        .collect()
}

fn filled(parts: &[u64]) -> Version {
    std::array::from_fn(|index| parts.get(index).copied().unwrap_or(0))
}

/// The first version that does not start with `parts`.
fn next_after(parts: &[u64]) -> Version {
    parts.split_last().map_or(ANY.end, |(last, before)| filled(&[before, &[last + 1]].concat()))
}

/// Those of `releases` that `<?php // lint >= 8.1` leaves. It may follow a line with `#!`.
pub fn allowed_by_first_line(source: &[u8], releases: &[Release]) -> Vec<Release> {
    let limit = limit_in(source);
    let is_allowed = |release: &Release| {
        let Some((wanted, version)) = limit else { return true };
        // php-parallel-lint compares the running PHP's whole version, so 8.1.30 is over 8.1.
        wanted.contains(&[release.numbers().0.into(), release.numbers().1.into(), u64::MAX].cmp(&version))
    };
    releases.iter().copied().filter(is_allowed).collect()
}

fn limit_in(source: &[u8]) -> Option<(&'static [Ordering], Version)> {
    use Ordering::{Equal, Greater, Less};
    let mut lines = source[..source.len().min(256)].split(|&byte| byte == b'\n');
    let line = lines.nth(source.starts_with(b"#!").into()).filter(|line| line.contains(&b'/'))?;
    let line = String::from_utf8_lossy(line).to_ascii_lowercase();
    let rest = ["//", "lint"]
        .iter()
        .try_fold(line.split_once("<?php")?.1, |rest, word| rest.trim_start().strip_prefix(word))?;
    let (operator, version) = rest.split_at(rest.find(|c: char| c.is_ascii_digit())?);
    let wanted: &[Ordering] = match operator.trim() {
        "<" | "lt" => &[Less],
        "<=" | "le" => &[Less, Equal],
        ">" | "gt" => &[Greater],
        ">=" | "ge" => &[Greater, Equal],
        "=" | "==" | "eq" => &[Equal],
        "!=" | "<>" | "ne" => &[Less, Greater],
        _ => return None,
    };
    Some((wanted, filled(&numbers(version.split_whitespace().next()?)?)))
}

/// `7.3, 7.4 and 8.1 to 8.5`. The releases are in order.
pub fn in_words(releases: &[Release]) -> String {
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
