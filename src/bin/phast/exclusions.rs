//! What `--exclude` leaves out.

use std::io;
use std::path::Path;

use globset::{Glob, GlobSet, GlobSetBuilder};
use path_clean::PathClean;

#[derive(Clone)]
pub struct Exclusions(GlobSet);

impl Exclusions {
    pub fn new(arguments: &[String]) -> io::Result<Self> {
        let working_folder = globset::escape(&std::env::current_dir()?.to_string_lossy());
        let mut globs = GlobSetBuilder::new();
        // A name may have a comma, so the whole argument counts too.
        for pattern in arguments
            .iter()
            .flat_map(|list| split_outside_braces(list).chain([&list[..]]))
            .filter(|it| !it.is_empty())
        {
            let real = Path::new(pattern).canonicalize().ok().filter(|_| !Path::new(pattern).is_symlink());
            let real = real.map(|path| globset::escape(&path.to_string_lossy()).into());
            for spelling in [Path::new(pattern).clean(), Path::new(&working_folder).join(pattern).clean()]
                .into_iter()
                .chain(real)
            {
                let glob = Glob::new(&spelling.to_string_lossy());
                globs.add(
                    glob.map_err(|error| io::Error::other(format!("--exclude {pattern}: {}", error.kind())))?,
                );
            }
        }
        globs.build().map(Self).map_err(io::Error::other)
    }

    /// `path` is in the folder `root`, whose real path is `real_root`.
    pub fn has(&self, path: &Path, root: &Path, real_root: &Path) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let within = path.strip_prefix(root).unwrap_or(path);
        let absolute = std::path::absolute(path).unwrap_or_default().clean();
        let name = Path::new(path.file_name().unwrap_or_default());
        [&*path.clean(), within, name, &absolute, &real_root.join(within)]
            .iter()
            .any(|spelling| self.0.is_match(spelling))
    }
}

fn split_outside_braces(list: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0;
    list.split(move |character| {
        depth += i32::from(character == '{') - i32::from(character == '}');
        character == ',' && depth == 0
    })
}
