//! Finds the PHP files in a folder.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use ignore::{DirEntry, Error, WalkBuilder};

use crate::exclusions::Exclusions;

/// What to take from a folder.
pub struct Filter {
    pub extensions: Vec<String>,
    /// Whether a file without an extension is taken if its first line runs `php`.
    pub takes_scripts: bool,
    pub exclusions: Exclusions,
    pub follows_git: bool,
}

pub enum Entry {
    File,
    Unreadable(io::Error),
    /// A link to a folder that is being walked already.
    Loop,
}

impl Filter {
    /// By name. A folder that several links lead to is walked once.
    pub fn walk(&self, root: &Path) -> impl Iterator<Item = (PathBuf, Entry)> + Send {
        let real_root = root.canonicalize().unwrap_or_default();
        let walked = Mutex::new(HashSet::from([real_root.clone()]));
        let is_new = move |folder: &Path| {
            folder
                .canonicalize()
                .ok()
                .is_none_or(|real| walked.lock().unwrap_or_else(PoisonError::into_inner).insert(real))
        };
        let (exclusions, owned_root, follows_git) =
            (self.exclusions.clone(), root.to_owned(), self.follows_git);
        let is_excluded = move |path: &Path| {
            exclusions.has(path, &owned_root, &real_root) || (follows_git && path.ends_with(".git"))
        };
        let is_left_out = is_excluded.clone();
        let mut builder = WalkBuilder::new(root);
        builder
            .standard_filters(follows_git)
            .hidden(false)
            .ignore(false)
            .follow_links(true)
            .sort_by_file_name(Ord::cmp);
        builder.filter_entry(move |entry| {
            !is_left_out(entry.path()) && (!is_folder(entry) || is_new(entry.path()))
        });
        builder.build().filter_map(move |entry| match entry {
            Ok(entry) => self.found(entry),
            Err(error) => self.not_walked(error, root).filter(|(path, _)| !is_excluded(path)),
        })
    }

    fn found(&self, entry: DirEntry) -> Option<(PathBuf, Entry)> {
        let is_file = entry.file_type().is_some_and(|it| it.is_file());
        let is_script =
            || is_file && self.takes_scripts && entry.path().extension().is_none() && runs_php(entry.path());
        if is_folder(&entry) || !(self.has_extension(entry.file_name().as_encoded_bytes()) || is_script()) {
            return None;
        }
        // Reading a named pipe or a device could wait for ever.
        Some((
            entry.into_path(),
            if is_file { Entry::File } else { Entry::Unreadable(io::Error::other("not a regular file")) },
        ))
    }

    fn not_walked(&self, error: Error, path: &Path) -> Option<(PathBuf, Entry)> {
        match error {
            Error::WithPath { path, err } => self.not_walked(*err, &path),
            Error::WithDepth { err, .. } => self.not_walked(*err, path),
            Error::Loop { child, .. } => Some((child, Entry::Loop)),
            Error::Io(error) => {
                let is_broken_link = path.is_symlink() && error.kind() != ErrorKind::PermissionDenied;
                // The walker's own error repeats the path.
                let cause = path.metadata().and_then(|_| path.read_dir()).err().unwrap_or(error);
                (!is_broken_link || self.has_extension(path.as_os_str().as_encoded_bytes()))
                    .then(|| (path.into(), Entry::Unreadable(cause)))
            }
            // Git too goes on past a bad line in a `.gitignore`.
            _ => None,
        }
    }

    pub fn has_extension(&self, name: &[u8]) -> bool {
        self.extensions.iter().any(|extension| {
            let extension = extension.as_bytes();
            let ending = name.len().checked_sub(extension.len() + 1).map(|dot| &name[dot..]);
            matches!(ending, Some([b'.', ending @ ..]) if ending.eq_ignore_ascii_case(extension))
        })
    }
}

fn is_folder(entry: &DirEntry) -> bool {
    entry.file_type().is_some_and(|it| it.is_dir())
}

/// Whether the first line is such as `#!/usr/bin/env php` or `#!/usr/bin/php8.2 -q`.
fn runs_php(path: &Path) -> bool {
    let mut start = Vec::new();
    _ = File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    let words =
        start.lines().next().and_then(|line| line.strip_prefix("#!")).unwrap_or_default().split_whitespace();
    let mut programs = words
        .filter(|word| !word.starts_with('-') && !word.contains('='))
        .filter_map(|word| word.rsplit('/').next());
    let version = programs.find(|&program| program != "env").and_then(|program| program.strip_prefix("php"));
    version.is_some_and(|version| {
        matches!(version.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.'), "" | "-cli" | "-cgi")
    })
}
