//! What the benchmark reads: the corpora as they are fetched, and inputs of other sizes made from them.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use phast::TokenKind;
use walkdir::WalkDir;

use crate::corpus::{Corpus, File};

const DATA: &str = "intl-data";
pub const PROJECT: &str = "wordpress";
const UNTUNED: [&str; 4] = ["dokuwiki", "phpmyadmin", "roundcube", "zoneminder"];
const TEMPLATES: &str = "templates";
const SMALL: &str = "2 KB files";
const ONE_SMALL: &str = "one 2 KB file";
const LARGE: &str = "one 50 MB file";
const TENTH_OF_LARGE: &str = "one 5 MB file";

/// Which inputs a section runs on.
#[derive(Clone, Copy)]
pub enum Choice {
    /// Every corpus, the templates, the small files and the large file.
    All,
    /// The three corpora of code that phast is tuned on, the small files and the large file.
    Code,
    /// The applications that phast is not tuned on.
    Untuned,
    /// The small files, a project and the large file.
    Sizes,
    /// The same for a command, where the small input is one file.
    Processes,
    /// One small file, a project, and the applications that phast is not tuned on.
    Checked,
    /// One small file and one of those applications. ast-grep takes seconds for it, and does not read the large file.
    Searched,
    /// That application, a project, the small files and the large file.
    Loaded,
    /// The small files and a project, for a peer that would take minutes on the large file.
    Project,
    /// The large file, after a tenth of it.
    Tenfold,
}

pub struct Inputs(Vec<Corpus>);

impl Inputs {
    pub fn load(all_accept: fn(&str) -> bool) -> Result<Self> {
        let mut all = Vec::new();
        for folder in WalkDir::new("target/corpus").min_depth(1).max_depth(1).sort_by_file_name() {
            all.push(Corpus::load(folder.context("run `cargo xtask bench`")?.path(), all_accept)?);
        }
        let code = || all.iter().filter(|corpus| corpus.name != DATA).flat_map(Corpus::texts);
        let small: Vec<&str> = code().filter(|text| (1536..2560).contains(&text.len())).collect();
        let nearest = small.iter().copied().min_by_key(|text| text.len().abs_diff(2048));
        let made = [
            write(TEMPLATES, code().filter(|text| is_template(text)))?,
            write(SMALL, small)?,
            write(ONE_SMALL, nearest)?,
            write(TENTH_OF_LARGE, [joined(code(), 1).as_str()])?,
            write(LARGE, [joined(code(), 10).as_str()])?,
        ];
        all.extend(made);
        Ok(Self(all))
    }

    pub fn choose(&self, choice: Choice) -> Vec<Corpus> {
        let names: &[&str] = match choice {
            Choice::All => {
                let is_wanted =
                    |corpus: &&Corpus| ![ONE_SMALL, TENTH_OF_LARGE].contains(&corpus.name.as_str());
                return self.0.iter().filter(is_wanted).cloned().collect();
            }
            Choice::Code => &["mediawiki", "symfony", PROJECT, SMALL, LARGE],
            Choice::Untuned => &UNTUNED,
            Choice::Sizes => &[SMALL, PROJECT, LARGE],
            Choice::Processes => &[ONE_SMALL, PROJECT, LARGE],
            Choice::Checked => &[&[ONE_SMALL, PROJECT][..], &UNTUNED].concat(),
            Choice::Searched => &[ONE_SMALL, UNTUNED[1]],
            Choice::Loaded => &[UNTUNED[1], PROJECT, SMALL, LARGE],
            Choice::Project => &[SMALL, PROJECT],
            Choice::Tenfold => &[TENTH_OF_LARGE, LARGE],
        };
        names.iter().filter_map(|name| self.0.iter().find(|corpus| corpus.name == *name)).cloned().collect()
    }
}

fn tokens(text: &str) -> impl Iterator<Item = phast::Token> {
    phast::tokens(text.as_bytes(), &phast::Options::default()).into_iter().flatten()
}

/// More than half of it is HTML.
fn is_template(text: &str) -> bool {
    let html = tokens(text).filter(|token| token.kind == TokenKind::T_INLINE_HTML);
    html.map(|token| token.span.len() as usize).sum::<usize>() * 2 > text.len()
}

/// 5 MB of files that can follow one another, `times` times over.
fn joined<'a>(texts: impl Iterator<Item = &'a str>, times: usize) -> String {
    use TokenKind as T;
    const ALONE: [TokenKind; 5] =
        [T::T_NAMESPACE, T::T_DECLARE, T::T_USE, T::T_CLOSE_TAG, T::T_HALT_COMPILER];
    let mut joinable =
        texts.filter(|text| text.len() < 100_000 && tokens(text).all(|token| !ALONE.contains(&token.kind)));
    let mut body = String::new();
    while let Some(text) = joinable.next().filter(|_| body.len() < 5_000_000) {
        body += text.strip_prefix("<?php").unwrap_or_default();
        body.push('\n');
    }
    format!("<?php {}", body.repeat(times))
}

/// Commands and PHP read their input from a folder.
fn write<'a>(name: &str, texts: impl IntoIterator<Item = &'a str>) -> Result<Corpus> {
    let folder = Path::new("target/bench-inputs").join(name);
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder)?;
    let mut files = Vec::new();
    for (index, text) in texts.into_iter().enumerate() {
        let path = folder.join(format!("{index}.php"));
        fs::write(&path, text)?;
        files.push(File { path, text: text.into() });
    }
    Ok(Corpus::new(&folder, files))
}
