//! Prints results as Markdown.

use crate::corpus::Corpus;
use crate::race::{Contender, race};
use crate::targets::Target;

pub fn heading(title: &str, columns: &[&str]) {
    println!("\n### {title}\n\n| Input | {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len()));
}

pub fn row(input: &str, cells: impl IntoIterator<Item = String>) {
    println!("| {input} | {} |", cells.into_iter().collect::<Vec<_>>().join(" | "));
}

/// Races phast, which comes first, against the others. Prints their speeds and its lead over the fastest,
/// and gives the times.
pub fn race_row(corpus: &Corpus, target: Target, contenders: Vec<Contender<'_>>) -> Vec<f64> {
    let times = race(contenders);
    let lead = times[1..].iter().copied().fold(f64::INFINITY, f64::min) / times[0];
    row(
        &corpus.name,
        times.iter().map(|&time| speed(corpus, time)).chain([target.measured(&corpus.name, lead)]),
    );
    times
}

/// A bar for each speed, the first at full width.
pub fn chart(corpus: &Corpus, names: &[&str], times: &[f64]) -> String {
    let bar = |(name, &time): (&&str, &f64)| {
        format!(
            "{name:<14} {} {}\n",
            "█".repeat((48.0 * times[0] / time).round() as usize),
            speed(corpus, time)
        )
    };
    format!("\n```text\n{}```", names.iter().zip(times).map(bar).collect::<String>())
}

/// In megabytes of source a second.
pub fn speed(corpus: &Corpus, seconds: f64) -> String {
    let speed = corpus.bytes() as f64 / 1e6 / seconds;
    if speed < 10.0 { format!("{speed:.1}") } else { format!("{speed:.0}") }
}
