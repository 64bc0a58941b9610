//! What holds for any bytes. The inputs are the project's cases, damaged at random from a fixed seed.

use fastrand::Rng;
use phast::{Arena, Options, Release};

fn damaged_cases(count: usize) -> impl Iterator<Item = (Vec<u8>, Options)> {
    let mut paths: Vec<_> =
        std::fs::read_dir("tests/cases").unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().unwrap() == "php");
    paths.sort();
    let sources: Vec<Vec<u8>> = paths.iter().map(|path| std::fs::read(path).unwrap()).collect();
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
fn tokens_add_up_to_the_source() {
    // PHP 7.3 leaves bad characters out.
    for (source, options) in damaged_cases(5000).filter(|(_, options)| options.release != Release::Php73) {
        let texts: Vec<&[u8]> =
            phast::tokens(&source, &options).unwrap().map(|token| &source[token.span.range()]).collect();
        assert_eq!(texts.concat(), source);
    }
}

#[test]
fn any_bytes_give_a_tree_or_an_error_within_the_source() {
    let mut trees = 0;
    for (source, options) in damaged_cases(5000) {
        match phast::parse(&Arena::new(), &source, &options) {
            Ok(tree) => {
                let json = tree.dump(phast::dump::Format::Json).unwrap();
                assert!(serde_json::from_slice::<serde_json::Value>(&json).is_ok());
                assert!(tree.root().descendants().all(|node| source.get(node.span().range()).is_some()));
                trees += 1;
            }
            Err(error) => assert!(source.get(error.span.range()).is_some(), "{error:?}"),
        }
    }
    assert!((1000..4000).contains(&trees), "{trees}");
}

/// The scanner reads through a window that moves in steps. No token may depend on where its edge falls.
#[test]
fn comments_before_the_code_change_nothing() {
    // The offset of `__halt_compiler` is the one value that moves.
    let outcome =
        |source: &[u8], options| crate::outcome(source, &options).split("offset:").next().unwrap().to_owned();
    for (shift, (source, options)) in damaged_cases(2200).enumerate() {
        if let Some(code) = source.strip_prefix(b"<?php\n") {
            let moved =
                [&b"<?php\n"[..], &b"/**/ ".repeat(shift / 5), &b" ".repeat(shift % 5), code].concat();
            assert_eq!(outcome(&moved, options), outcome(&source, options));
        }
    }
}
