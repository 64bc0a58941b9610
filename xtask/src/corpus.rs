//! Real code for the benchmark and the comparisons, from Debian's packages.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use walkdir::WalkDir;
use xshell::{Shell, cmd};

struct Corpus {
    name: &'static str,
    packages: &'static [&'static str],
    /// Whether a PHP file of the packages belongs to it, by its path.
    takes: fn(&str) -> bool,
}

/// Stands for itself and the components that it depends on.
const SYMFONY: &str = "php-symfony";

const CORPORA: [Corpus; 8] = [
    Corpus { name: "wordpress", packages: &["wordpress"], takes: |_| true },
    Corpus { name: "mediawiki", packages: &["mediawiki", "mediawiki-classes"], takes: |_| true },
    Corpus { name: "symfony", packages: &[SYMFONY], takes: |path| !is_intl_data(path) },
    Corpus { name: "intl-data", packages: &["php-symfony-intl"], takes: is_intl_data },
    // Nothing is tuned on these.
    Corpus { name: "dokuwiki", packages: &["dokuwiki"], takes: |_| true },
    Corpus { name: "phpmyadmin", packages: &["phpmyadmin"], takes: |_| true },
    Corpus { name: "roundcube", packages: &["roundcube-core"], takes: |_| true },
    Corpus { name: "zoneminder", packages: &["zoneminder"], takes: |_| true },
];

fn is_intl_data(path: &str) -> bool {
    path.contains("Intl/Resources/data/")
}

/// Leaves a corpus alone if it is there already.
pub fn fetch(shell: &Shell) -> Result<()> {
    let root = shell.create_dir("target/corpus")?;
    for corpus in CORPORA.iter().filter(|corpus| !root.join(corpus.name).exists()) {
        eprintln!("Fetching {}", corpus.name);
        let partial = root.with_file_name("corpus-partial");
        shell.remove_path(&partial)?;
        let (unpacked, kept) = (shell.create_dir(partial.join("unpacked"))?, partial.join("kept"));
        unpack(shell, corpus.packages, &unpacked)
            .context("the corpus needs Debian, after `apt-get update`")?;
        for entry in WalkDir::new(&unpacked) {
            let entry = entry?;
            let path = entry.path().strip_prefix(&unpacked)?;
            let name = path.to_string_lossy();
            if entry.file_type().is_file() && name.ends_with(".php") && (corpus.takes)(&name) {
                let target = kept.join(path.strip_prefix("usr/share").unwrap_or(path));
                fs::create_dir_all(target.parent().unwrap_or(&kept))?;
                fs::rename(entry.path(), target)?;
            }
        }
        fs::rename(kept, root.join(corpus.name))?;
        shell.remove_path(partial)?;
    }
    Ok(())
}

fn unpack(shell: &Shell, packages: &[&str], folder: &Path) -> Result<()> {
    let mut packages: Vec<String> = packages.iter().map(|&package| package.into()).collect();
    if packages == [SYMFONY] {
        let depends = cmd!(shell, "apt-cache depends --important {SYMFONY}").read()?;
        packages.extend(
            depends.split_whitespace().filter(|word| word.starts_with("php-symfony-")).map(String::from),
        );
    }
    let _inside = shell.push_dir(folder);
    cmd!(shell, "apt-get download -qq -o APT::Sandbox::User=root {packages...}").quiet().run()?;
    for archive in shell.read_dir(".")? {
        cmd!(shell, "dpkg-deb --extract {archive} .").quiet().run()?;
    }
    Ok(())
}
