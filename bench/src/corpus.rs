use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::parsing;

pub struct Corpus {
    pub name: String,
    pub files: Vec<File>,
}

#[derive(Clone)]
pub struct File {
    pub path: PathBuf,
    pub text: String,
}

impl Corpus {
    pub fn bytes(&self) -> usize {
        self.files.iter().map(|file| file.text.len()).sum()
    }

    pub fn only(&self, is_kept: impl Fn(&str) -> bool) -> Self {
        Self {
            name: self.name.clone(),
            files: self.files.iter().filter(|file| is_kept(&file.text)).cloned().collect(),
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| file.text.as_str())
    }
}

pub fn load_all() -> Result<Vec<Corpus>> {
    let folders = WalkDir::new("target/corpus").min_depth(1).max_depth(1).sort_by_file_name();
    folders.into_iter().map(|folder| load(folder.context("run `cargo xtask bench`")?.path())).collect()
}

/// Leaves out the files that any contender cannot read, so that all do the same work.
fn load(folder: &Path) -> Result<Corpus> {
    let (mut files, mut left_out) = (Vec::new(), 0);
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() {
            match String::from_utf8(fs::read(&path)?) {
                Ok(text) if parsing::all_accept(&text) => files.push(File { path, text }),
                _ => left_out += 1,
            }
        }
    }
    let corpus = Corpus { name: folder.file_name().unwrap_or_default().to_string_lossy().into(), files };
    let (name, count, megabytes) = (&corpus.name, corpus.files.len(), corpus.bytes() as f64 / 1e6);
    eprintln!("{name}: {count} files, {megabytes:.1} MB; {left_out} left out");
    Ok(corpus)
}
