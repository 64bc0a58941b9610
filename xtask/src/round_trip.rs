//! Checks the printer on any number of files: what it prints must parse to the same tree.

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use phast::{Options, Release};
use walkdir::WalkDir;

#[path = "../../tests/invariants/printing.rs"]
mod printing;

const MOST_SHOWN: usize = 10;

/// Print each file, also through JSON and through rewrites, and compare the trees
#[derive(clap::Args)]
pub struct Args {
    /// The releases to read the files as [default: all]
    #[arg(long, value_name = "X.Y", value_delimiter = ',')]
    php: Vec<Release>,
    /// Files and folders. What does not parse is left out
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let releases = if args.php.is_empty() { Release::ALL } else { &args.php };
    let (mut checked, mut failed) = (0, 0);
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
            if let Err(fault) = printing::check_all(&arena, &tree) {
                failed += 1;
                if failed <= MOST_SHOWN {
                    println!("{} on PHP {release}: {fault}", path.display());
                }
            }
        }
    }
    println!("{checked} trees checked, {failed} failed.");
    ensure!(checked > 0 && failed == 0, "the round trip failed");
    Ok(())
}
