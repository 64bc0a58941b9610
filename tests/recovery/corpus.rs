//! Checks on real code, which `.ci/steps/50-recovery` runs after `cargo xtask corpus`.

use std::path::{Path, PathBuf};

use phast::{Arena, Options, Release, Token};

use crate::damage::{self, DAMAGES, Damage};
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

/// The applications that recovery is not tuned on, or those that `PHAST_APPLICATIONS` lists.
fn applications() -> Vec<Vec<u8>> {
    let names =
        std::env::var("PHAST_APPLICATIONS").unwrap_or("dokuwiki phpmyadmin roundcube zoneminder".into());
    let is_wanted =
        |path: &Path| names.split(' ').any(|name| path.starts_with(Path::new("target/corpus").join(name)));
    files().into_iter().filter(|(path, _)| is_wanted(path)).map(|(_, source)| source).collect()
}

#[test]
#[ignore = "needs the corpus"]
fn any_damaged_token_gives_one_error_and_keeps_the_other_methods() {
    let files = applications();
    let files = Vec::from_iter(files.iter().map(Vec::as_slice));
    let tallies = DAMAGES.map(|damage| (damage, damage::one_token(&files, damage, 3000)));
    for (damage, tally) in &tallies {
        let (mended, with_text, without_edits) =
            (tally.percent(tally.mended), tally.with_text, tally.without_edits);
        println!(
            "{damage:?}: {mended:.1}% mended; {with_text} with full text, {without_edits} without edits"
        );
    }
    for (damage, tally) in tallies {
        assert!(
            tally.percent(tally.mended) >= if damage == Damage::DeletedOpeningBrace { 95.0 } else { 97.0 }
        );
        assert_eq!(tally.with_bad_text, 0);
    }
}

#[test]
#[ignore = "needs the corpus"]
fn files_without_indentation_are_mended_too() {
    let flat = |source: &Vec<u8>| {
        Vec::from_iter(source.split(|&it| it == b'\n').map(<[u8]>::trim_ascii_start)).join(&b'\n')
    };
    let files = Vec::from_iter(applications().iter().map(flat));
    let files = Vec::from_iter(files.iter().map(Vec::as_slice));
    let tallies = DAMAGES.map(|damage| damage::one_token(&files, damage, 1000));
    let mended = tallies.each_ref().map(|tally| tally.percent(tally.mended));
    println!("Without indentation: {mended:.1?}% mended");
    // What a recovery reached that hardly looked at the layout.
    assert!(mended.iter().zip([90.4, 95.5, 78.0, 36.1]).all(|(&mended, least)| mended >= least));
}

#[test]
#[ignore = "needs the corpus"]
fn typing_a_method_loses_no_other() {
    let files = applications();
    let files = Vec::from_iter(files.iter().map(Vec::as_slice));
    let tallies = [true, false].map(|closes_brackets| damage::typing(&files, closes_brackets, 10));
    for tally in &tallies {
        let (losing, most) = (tally.percent(tally.losing), tally.most_errors);
        println!(
            "{} keystrokes: {losing:.2}% lose a method, at most {most} errors, {} without edits",
            tally.tried, tally.without_edits
        );
    }
    for (tally, most_losing) in tallies.iter().zip([1.0, 3.0]) {
        assert!(tally.percent(tally.losing) <= most_losing && tally.most_errors <= 5);
        assert_eq!(tally.with_bad_text, 0);
    }
}

/// The clock only picks the keystrokes. The verdict is by instructions, which a busy machine does not change.
#[test]
#[ignore = "needs the corpus and valgrind"]
fn the_worst_keystroke_costs_at_most_ten_plain_parses() {
    let folder = tempfile::tempdir().unwrap();
    let instructions = |text: &[u8]| {
        std::fs::write(folder.path().join("a.php"), text).unwrap();
        let [once, twice] = [1, 2].map(|times| {
            let mut command = std::process::Command::new("valgrind");
            command.args([
                "--tool=callgrind",
                "--toggle-collect=*::parse_tolerant",
                "--callgrind-out-file=counts",
            ]);
            command
                .args([env!("CARGO_BIN_EXE_phast"), "find", "--jobs=1", "$A <=> $B"])
                .args(vec!["a.php"; times]);
            command.current_dir(&folder).output().unwrap();
            let counts = std::fs::read_to_string(folder.path().join("counts")).unwrap();
            counts.lines().find_map(|line| line.strip_prefix("summary: ")).unwrap().parse::<f64>().unwrap()
        });
        // The first parse also unpacks lrpar's tables.
        twice - once
    };
    let class = damage::long_class(applications().iter().map(Vec::as_slice));
    let slowest = [true, false].into_iter().flat_map(|closes| damage::slowest_keystrokes(&class, closes, 8));
    let ratio = slowest.map(|text| instructions(&text)).fold(0.0, f64::max) / instructions(&class);
    println!("The worst keystroke takes {ratio:.1} times the instructions of a plain parse");
    assert!(ratio <= 10.0);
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
