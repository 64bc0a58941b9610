//! What a tolerant parse of broken code costs.

use std::hint::black_box;

use anyhow::Result;
use phast::{Arena, Options};

use crate::corpus::Corpus;
use crate::damage::{self, DAMAGES};
use crate::race::{Contender, race, timed};
use crate::table;

const SIZES: [(&str, std::ops::Range<usize>); 4] = [
    ("under 2 KB", 0..2_000),
    ("2 to 10 KB", 2_000..10_000),
    ("10 to 50 KB", 10_000..50_000),
    ("over 50 KB", 50_000..usize::MAX),
];
const MOST_FILES: usize = 300;
const RACED_KEYSTROKES: usize = 60;
const EDITORS: [(&str, bool); 2] = [("The editor closes brackets", true), ("It does not", false)];

pub fn recovery(corpora: &[Corpus]) -> Result<()> {
    let files = Vec::from_iter(corpora.iter().flat_map(Corpus::texts).map(str::as_bytes));
    one_error(corpora);
    quality(&files);
    hostile();
    Ok(())
}

fn quality(files: &[&[u8]]) {
    table::heading(
        "Recovery from one damaged token",
        &["Files", "One error, other methods kept", "Edits that do not parse"],
    );
    for sort in DAMAGES {
        let tally = damage::one_token(files, sort, 3000);
        let mended = format!("{:.1}%", tally.percent(tally.mended));
        table::row(&format!("{sort:?}"), [tally.tried.to_string(), mended, tally.with_bad_text.to_string()]);
    }
    table::heading(
        "Recovery while a method is typed",
        &["Keystrokes", "Another method is lost", "Most errors"],
    );
    for (name, closes_brackets) in EDITORS {
        let tally = damage::typing(files, closes_brackets, 10);
        let losing = format!("{:.2}%", tally.percent(tally.losing));
        table::row(name, [tally.tried.to_string(), losing, tally.most_errors.to_string()]);
    }
}

pub fn keystrokes(corpora: &[Corpus]) -> Result<()> {
    table::heading("The worst keystroke in a class of 5,000 lines, µs", &["Plain", "Worst", "Times slower"]);
    let sound = [damage::long_class(corpora.iter().flat_map(Corpus::texts).map(str::as_bytes))];
    for (name, closes_brackets) in EDITORS {
        // One timing may have been disturbed, so the slowest race again.
        let slowest = damage::slowest_keystrokes(&sound[0], closes_brackets, RACED_KEYSTROKES);
        let contenders = slowest.chunks(1).map(|text| each(text, tolerant));
        let times = race(std::iter::once(each(&sound, plain)).chain(contenders).collect());
        let worst = times.iter().copied().fold(0.0, f64::max);
        let cells = [times[0], worst].map(|time| format!("{:.0}", time * 1e6));
        table::row(
            name,
            cells.into_iter().chain([crate::targets::KEYSTROKE.measured(name, worst / times[0])]),
        );
    }
    Ok(())
}

fn plain(arena: &Arena, text: &[u8]) {
    _ = black_box(phast::parse(arena, text, &Options::default()));
}

fn one_error(corpora: &[Corpus]) {
    table::heading(
        "A tolerant parse with one `;`, `)` or `}` deleted, and a plain parse of the sound file, µs a file",
        &["Plain", "Tolerant", "Times slower"],
    );
    for (name, size) in SIZES {
        let texts: Vec<&str> =
            corpora.iter().flat_map(Corpus::texts).filter(|text| size.contains(&text.len())).collect();
        let sample = texts.iter().step_by(texts.len().div_ceil(MOST_FILES).max(1)).enumerate();
        let (sound, broken): (Vec<_>, Vec<_>) = sample
            .filter_map(|(index, text)| Some((text.as_bytes().to_vec(), break_one(text, index)?)))
            .unzip();
        let times = race(vec![each(&sound, plain), each(&broken, tolerant)]);
        let per_file = times.iter().map(|time| format!("{:.1}", time * 1e6 / sound.len() as f64));
        table::row(name, per_file.chain([crate::targets::TOLERANT.measured(name, times[1] / times[0])]));
    }
}

/// `index` picks the character, and spreads the places over the file.
fn break_one(text: &str, index: usize) -> Option<Vec<u8>> {
    let (text, character) = (text.as_bytes(), [';', ')', '}'][index % 3]);
    let tokens = phast::tokens(text, &Options::default()).ok()?;
    let places: Vec<_> = tokens.filter(|token| token.kind.character() == Some(character)).collect();
    let gone = places.get(places.len() * (index * 37 % 100) / 100)?.span.range();
    let broken = [&text[..gone.start], &text[gone.end..]].concat();
    phast::parse(&Arena::new(), &broken, &Options::default()).is_err().then_some(broken)
}

fn hostile() {
    table::heading("A tolerant parse of 1 MB of hostile input", &["Errors", "Seconds"]);
    let filled = |piece: &str, bytes: usize| piece.repeat(bytes / piece.len());
    let noise = (0..1_000_000_u32)
        .map(|at| char::from(b' ' + (at.wrapping_mul(at).wrapping_mul(2_654_435_761) >> 24) as u8 % 95));
    // The noise must not leave the code, or start a comment that hides the rest.
    let inputs = [
        ("An error on every line", filled("f(1;\n", 1_000_000)),
        ("Noise", noise.collect::<String>().replace(['?', '#', '*'], "\n")),
        ("Errors beyond repair, far apart", filled(&(filled("1;", 9_000) + "= = = = = = = =;"), 1_000_000)),
        (
            "Errors in one long string",
            format!("\"{}\";", filled(&(filled("$a", 9_000) + "{$a b}"), 1_000_000)),
        ),
        (
            "Errors in an unindented block",
            format!("{{\n{}}}", filled(&(filled("1;", 9_000) + "f(;"), 1_000_000)),
        ),
        ("Errors in deep nesting", "[".repeat(9_000) + &filled(&(filled("1,", 9_000) + "1 1,"), 1_000_000)),
        ("Errors in open heredocs", filled(&format!("<<<A\n{}{{$a b ", filled("$a", 9_000)), 1_000_000)),
    ];
    for (name, code) in inputs {
        let source = [format!("<?php {code}").into_bytes()];
        let errors = phast::parse_tolerant(&Arena::new(), &source[0], &Options::default()).errors.len();
        table::row(name, [errors.to_string(), format!("{:.3}", race(vec![each(&source, tolerant)])[0])]);
    }
}

fn tolerant(arena: &Arena, text: &[u8]) {
    black_box(phast::parse_tolerant(arena, text, &Options::default()));
}

fn each(texts: &[Vec<u8>], parse: fn(&Arena, &[u8])) -> Contender<'_> {
    let mut arena = Arena::new();
    timed(move || {
        for text in texts {
            arena.reset();
            parse(&arena, text);
        }
    })
}
