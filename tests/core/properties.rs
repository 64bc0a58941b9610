//! The fuzz targets' invariants, on the project's cases damaged at random from a fixed seed.

use fastrand::Rng;
use phast::dump::Format;
use phast::{Arena, Options, Release};

use crate::invariants;

fn cases() -> Vec<Vec<u8>> {
    let mut paths: Vec<_> =
        std::fs::read_dir("tests/cases").unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().unwrap() == "php");
    paths.sort();
    paths.iter().map(|path| std::fs::read(path).unwrap()).collect()
}

fn damaged(sources: Vec<Vec<u8>>, count: usize) -> impl Iterator<Item = (Vec<u8>, Options)> {
    let mut rng = Rng::with_seed(1);
    (0..count).map(move |_| {
        let mut source = rng.choice(&sources).unwrap().clone();
        for _ in 0..rng.usize(..3) {
            let (at, other) = (rng.usize(..=source.len()), rng.choice(&sources).unwrap());
            let scrap = match rng.u8(..3) {
                0 => vec![rng.u8(..)],
                1 => other[rng.usize(..other.len())..].iter().copied().take(rng.usize(..12)).collect(),
                _ => Vec::new(),
            };
            source.splice(at..source.len().min(at + rng.usize(..4)), scrap);
        }
        source.truncate(rng.usize(..source.len() * 8));
        (source, Options::default().release(*rng.choice(Release::ALL).unwrap()))
    })
}

#[test]
fn many_damaged_cases_parse_and_many_do_not() {
    let parses =
        |(source, options): &(Vec<u8>, Options)| phast::parse(&Arena::new(), source, options).is_ok();
    assert!((200..800).contains(&damaged(cases(), 1000).filter(parses).count()));
}

#[test]
fn tokens_add_up_to_the_source() {
    damaged(cases(), 5000).for_each(|(source, options)| invariants::tokens(&source, &options));
}

#[test]
fn any_bytes_give_a_tree_or_an_error_within_the_source() {
    damaged(cases(), 5000).for_each(|(source, options)| invariants::parse(&source, &options));
}

#[test]
fn any_bytes_give_a_tree_when_tolerated() {
    damaged(cases(), 500).for_each(|(source, options)| invariants::tolerant(&source, &options));
}

#[test]
fn what_parses_prints_as_the_same_tree() {
    damaged(cases(), 2000).for_each(|(source, options)| invariants::print(&source, &options));
}

#[test]
fn what_parses_has_sound_graphs_or_is_refused() {
    damaged(cases(), 2000).for_each(|(source, options)| invariants::flow(&source, &options));
}

#[test]
fn damaged_json_is_refused_or_prints_as_php() {
    let as_json = |source: &Vec<u8>| {
        phast::parse(&Arena::new(), source, &Options::default()).unwrap().dump(Format::Json).unwrap()
    };
    let trees = cases().iter().map(as_json).collect();
    damaged(trees, 1000).for_each(|(text, options)| invariants::json(&text, &options));
}

/// The scanner reads a vector at a time. No token may depend on where the edge of one falls.
#[test]
fn comments_before_the_code_change_nothing() {
    // The offset of `__halt_compiler` is the one value that moves.
    let outcome =
        |source: &[u8], options| crate::outcome(source, &options).split("offset:").next().unwrap().to_owned();
    for (shift, (source, options)) in damaged(cases(), 2200).enumerate() {
        if let Some(code) = source.strip_prefix(b"<?php\n") {
            let moved =
                [&b"<?php\n"[..], &b"/**/ ".repeat(shift / 5), &b" ".repeat(shift % 5), code].concat();
            assert_eq!(outcome(&moved, options), outcome(&source, options));
        }
    }
}

#[test]
fn the_check_takes_whatever_parses() {
    damaged(cases(), 2000).for_each(|(source, options)| invariants::check(&source, &options));
}
