//! Finds and reads what the arguments name.

use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use phast::{FileError, MAX_SOURCE_BYTES};
use walkdir::{DirEntry, WalkDir};

use crate::args::InputArgs;

pub struct Input {
    /// As it is shown.
    pub name: PathBuf,
    origin: Origin,
}

enum Origin {
    File,
    StandardInput,
    Code(Vec<u8>),
    Unreadable(io::Error),
    /// A link to a folder that is being walked already.
    Loop,
}

impl Input {
    /// Replaces the content of `buffer` with the source.
    pub fn read(&mut self, buffer: &mut Vec<u8>) -> Result<(), FileError> {
        buffer.clear();
        match std::mem::replace(&mut self.origin, Origin::File) {
            Origin::File => phast::read_file(&self.name, buffer)?,
            Origin::StandardInput => _ = io::stdin().take(MAX_SOURCE_BYTES + 1).read_to_end(buffer)?,
            Origin::Code(code) => *buffer = code,
            Origin::Unreadable(error) => return Err(error.into()),
            Origin::Loop => {}
        }
        Ok(())
    }

    pub fn is_loop(&self) -> bool {
        matches!(self.origin, Origin::Loop)
    }
}

/// The inputs in the order of the arguments, and within a folder by name.
pub struct Inputs<'a> {
    args: &'a InputArgs,
    extensions: Vec<&'a str>,
}

impl<'a> Inputs<'a> {
    pub fn new(args: &'a InputArgs) -> Self {
        let extensions = match &args.extension[..] {
            [] => vec!["php", "phtml", "inc"],
            given => given.iter().map(|extension| extension.trim_start_matches('.')).collect(),
        };
        Self { args, extensions }
    }

    pub fn may_be_many(&self) -> bool {
        self.args.paths.len() + usize::from(self.args.code.is_some()) > 1
            || self.args.paths.iter().any(|path| path.is_dir())
    }

    pub fn iter(&self) -> impl Iterator<Item = Input> + Send {
        let code = self.args.code.iter().map(|code| Input {
            name: "Command line code".into(),
            origin: Origin::Code([b"<?php ", code.as_encoded_bytes()].concat()),
        });
        code.chain(self.args.paths.iter().flat_map(|path| {
            let origin = if path == "-" { Origin::StandardInput } else { Origin::File };
            let folder = (path != "-" && path.is_dir()).then(|| self.walk(path));
            let single = folder.is_none().then(|| Input { name: path.clone(), origin });
            folder.into_iter().flatten().chain(single)
        }))
    }

    fn walk(&self, root: &Path) -> impl Iterator<Item = Input> + Send {
        let walk = WalkDir::new(root).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
        walk.filter_entry(|entry| !self.is_excluded(entry.path(), root)).filter_map(|entry| match entry {
            Ok(entry) => self.found(entry),
            Err(error) => self.not_walked(error, root),
        })
    }

    fn found(&self, entry: DirEntry) -> Option<Input> {
        let file_type = entry.file_type();
        if file_type.is_dir() || !self.has_extension(entry.path()) {
            return None;
        }
        // Reading a named pipe or a device could wait for ever.
        let origin = if file_type.is_file() {
            Origin::File
        } else {
            Origin::Unreadable(io::Error::other("not a regular file"))
        };
        Some(Input { name: entry.into_path(), origin })
    }

    fn not_walked(&self, error: walkdir::Error, root: &Path) -> Option<Input> {
        let name = error.path().unwrap_or(root).to_owned();
        if self.is_excluded(&name, root) {
            return None;
        }
        let Some(error) = error.into_io_error() else { return Some(Input { name, origin: Origin::Loop }) };
        let is_broken_link = name.is_symlink() && error.kind() != ErrorKind::PermissionDenied;
        (!is_broken_link || self.has_extension(&name))
            .then_some(Input { name, origin: Origin::Unreadable(error) })
    }

    fn has_extension(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        self.extensions.iter().any(|extension| {
            let extension = extension.as_bytes();
            let ending = name.len().checked_sub(extension.len() + 1).map(|dot| &name[dot..]);
            matches!(ending, Some([b'.', ending @ ..]) if ending.eq_ignore_ascii_case(extension))
        })
    }

    fn is_excluded(&self, path: &Path, root: &Path) -> bool {
        let spellings = || [Some(path), path.strip_prefix(root).ok(), path.file_name().map(Path::new)];
        let matches = |pattern: &glob::Pattern| {
            spellings().into_iter().flatten().any(|spelling| pattern.matches(&spelling.to_string_lossy()))
        };
        self.args.exclude.iter().any(matches)
    }
}
