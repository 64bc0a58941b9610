//! Checks the printer and the rewriter on any number of files.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use phast::{Options, Release};
use walkdir::WalkDir;

#[path = "../../tests/invariants/editing.rs"]
mod editing;
#[path = "../../tests/invariants/printing.rs"]
mod printing;

/// Print each file, also through JSON, make random edits to it, and compare the trees
#[derive(clap::Args)]
pub struct Args {
    /// The releases to read the files as [default: all]
    #[arg(long, value_name = "X.Y", value_delimiter = ',')]
    php: Vec<Release>,
    /// How many sets of random edits each file gets. Every other set is made with comments between the tokens
    #[arg(long, value_name = "N", default_value_t = 2)]
    edits: u64,
    /// Another number gives other edits
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// How many faults are shown
    #[arg(long, value_name = "N", default_value_t = 10)]
    show: usize,
    /// Files and folders. What does not parse is left out
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let releases = if args.php.is_empty() { Release::ALL } else { &args.php };
    let (mut checked, mut failed, mut outcomes) = (0, 0, [0; 3]);
    for entry in args.paths.iter().flat_map(|path| WalkDir::new(path).sort_by_file_name()) {
        let path = entry?.into_path();
        if path.is_dir() {
            continue;
        }
        let source = fs::read(&path)?;
        for &release in releases {
            let arena = phast::Arena::new();
            let Ok(tree) = phast::parse(&arena, &source, &Options::default().release(release)) else {
                continue;
            };
            checked += 1;
            let mut edit =
                |round| check_edits(&tree, args.seed, round).map(|outcome| outcomes[outcome as usize] += 1);
            if let Err(fault) =
                printing::check_all(&arena, &tree).and_then(|()| (0..args.edits).try_for_each(&mut edit))
            {
                failed += 1;
                if failed <= args.show {
                    println!("{} on PHP {release}: {fault}", path.display());
                }
            }
        }
    }
    let [intended, conflicts, unwritable] = outcomes;
    println!("{checked} trees checked, {failed} failed.");
    println!(
        "Sets of edits: {intended} as intended, {conflicts} in conflict, {unwritable} without a source in PHP."
    );
    ensure!(checked > 0 && failed == 0, "the round trip failed");
    Ok(())
}

fn check_edits(tree: &phast::Tree<'_>, seed: u64, round: u64) -> Result<editing::Outcome, String> {
    let mut rng = fastrand::Rng::with_seed(seed << 48 ^ round << 32 ^ tree.source().len() as u64);
    let (arena, options) = (phast::Arena::new(), tree.options());
    let commented = (round % 2 == 1).then(|| editing::with_comments(tree.source(), &options, &mut rng));
    // A comment changes the sense of a few pairs of tokens, such as `yield from`.
    let parsed = commented.as_deref().and_then(|source| phast::parse(&arena, source, &options).ok());
    if let Some(commented) = &parsed {
        printing::check_all(&arena, commented)?;
    }
    let (tree, count) = (parsed.as_ref().unwrap_or(tree), 1 << rng.usize(..4));
    editing::check_edits(&arena, tree, &mut rng, count)
        .map_err(|fault| format!("{fault}\n--- source\n{}", String::from_utf8_lossy(tree.source())))
}
