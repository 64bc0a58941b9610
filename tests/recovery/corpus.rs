//! Checks on real code, which `.ci/steps/50-recovery` runs after `cargo xtask corpus`.

use std::path::{Path, PathBuf};

use phast::{Arena, Options, Release, Token};

use crate::invariants::{self, stray_child};
use crate::support::declarations;

/// The corpus, or the folder in `PHAST_CORPUS`.
fn files() -> Vec<(PathBuf, Vec<u8>)> {
    let root = std::env::var_os("PHAST_CORPUS").map_or("target/corpus".into(), PathBuf::from);
    let entries = walkdir::WalkDir::new(root).sort_by_file_name().into_iter().map(Result::unwrap);
    let paths = entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path());
    let files: Vec<_> =
        paths.map(|path| (std::fs::read(&path).unwrap(), path)).map(|(text, path)| (path, text)).collect();
    assert!(!files.is_empty(), "run `cargo xtask corpus` first");
    files
}

/// Deletes one such token, so that the file no longer parses.
fn broken(
    source: &[u8],
    character: char,
    options: &Options,
    random: &mut fastrand::Rng,
) -> Option<(Vec<u8>, Token)> {
    let arena = Arena::new();
    let mut tokens: Vec<Token> = phast::tokens(source, options).ok()?.collect();
    tokens.retain(|token| token.kind.character() == Some(character));
    random.shuffle(&mut tokens);
    let without = |token: Token| {
        ([&source[..token.span.range().start], &source[token.span.range().end..]].concat(), token)
    };
    tokens.into_iter().take(8).map(without).find(|(text, _)| phast::parse(&arena, text, options).is_err())
}

#[test]
#[ignore = "needs the corpus"]
fn one_deleted_token_gives_one_error_and_loses_no_function() {
    const FILES: usize = 1000;
    let mut files = files();
    files.retain(|(path, _)| !path.starts_with(Path::new("target/corpus/intl-data")));
    let mut random = fastrand::Rng::with_seed(1);
    for release in [Release::default(), Release::Php74] {
        let options = Options::default().release(release);
        for character in [';', ')', '}'] {
            random.shuffle(&mut files);
            let (mut tried, mut mended, mut restored) = (0, 0, 0);
            for (path, source) in &files {
                let arena = Arena::new();
                let Ok(whole) = phast::parse(&arena, source, &options) else { continue };
                let Some((text, token)) = broken(source, character, &options, &mut random) else { continue };
                let recovered = phast::parse_tolerant(&arena, &text, &options);
                assert_eq!(stray_child(&recovered.tree), None, "{}", path.display());
                if recovered.errors.len() == 1
                    && declarations(recovered.tree.root()) == declarations(whole.root())
                {
                    mended += 1;
                } else {
                    let repairs: Vec<_> = recovered
                        .errors
                        .iter()
                        .take(3)
                        .map(|found| (found.error.line, &found.repair))
                        .collect();
                    println!("  {}:{}: {repairs:?}", path.display(), token.line);
                }
                let shape = |root: phast::Node| {
                    root.descendants().map(|node| (node.kind(), node.children().len())).collect::<Vec<_>>()
                };
                restored += usize::from(shape(recovered.tree.root()) == shape(whole.root()));
                tried += 1;
                if tried == FILES {
                    break;
                }
            }
            println!(
                "PHP {release}, `{character}`: {mended} of {tried} mended, {restored} to the original shape"
            );
            assert!(tried == FILES && mended * 100 >= FILES * 95);
        }
    }
}

#[test]
#[ignore = "needs the corpus"]
fn spans_nest_and_recovery_is_sound_on_every_release() {
    let mut random = fastrand::Rng::with_seed(2);
    for (path, source) in files() {
        for &release in Release::ALL {
            let (arena, options) = (Arena::new(), Options::default().release(release));
            match phast::parse(&arena, &source, &options) {
                Ok(tree) => assert_eq!(stray_child(&tree), None, "PHP {release}: {}", path.display()),
                Err(_) => invariants::tolerant(&source, &options),
            }
        }
        let (start, release) =
            (random.usize(..=source.len()), Release::ALL[random.usize(..Release::ALL.len())]);
        let end = if random.bool() { source.len() } else { source.len().min(start + random.usize(..40)) };
        invariants::tolerant(
            &[&source[..start], &source[end..]].concat(),
            &Options::default().release(release),
        );
    }
}
