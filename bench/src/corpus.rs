use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::Result;
use walkdir::WalkDir;

#[derive(Clone)]
pub struct Corpus {
    pub name: String,
    pub folder: PathBuf,
    pub files: Vec<File>,
}

#[derive(Clone)]
pub struct File {
    pub path: PathBuf,
    pub text: Rc<str>,
}

impl Corpus {
    pub fn new(folder: &Path, files: Vec<File>) -> Self {
        let corpus = Self {
            name: folder.file_name().unwrap_or_default().to_string_lossy().into(),
            folder: folder.into(),
            files,
        };
        eprintln!("{}: {} files, {:.1} MB", corpus.name, corpus.files.len(), corpus.bytes() as f64 / 1e6);
        corpus
    }

    /// Leaves out the files that any contender cannot read, so that all do the same work.
    pub fn load(folder: &Path, all_accept: fn(&str) -> bool) -> Result<Self> {
        let mut files = Vec::new();
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let path = entry?.into_path();
            if path.is_file() {
                match String::from_utf8(fs::read(&path)?) {
                    Ok(text) if all_accept(&text) => files.push(File { path, text: text.into() }),
                    _ => eprintln!("Left out {}", path.display()),
                }
            }
        }
        Ok(Self::new(folder, files))
    }

    pub fn bytes(&self) -> usize {
        self.texts().map(str::len).sum()
    }

    pub fn only(&self, is_kept: impl Fn(&str) -> bool) -> Self {
        Self {
            files: self.files.iter().filter(|file| is_kept(&file.text)).cloned().collect(),
            ..self.clone()
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|file| &*file.text)
    }
}
