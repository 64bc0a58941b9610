//! Finds and reads what the arguments name.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use phast::{FileError, MAX_SOURCE_BYTES};

use crate::args::InputArgs;
use crate::exclusions::Exclusions;
use crate::walk::{Entry, Filter};

pub struct Input {
    /// As it is shown.
    pub name: PathBuf,
    origin: Origin,
}

enum Origin {
    OnDisk(Entry),
    StandardInput,
    Code(Vec<u8>),
}

impl Input {
    pub fn is_file(&self) -> bool {
        matches!(self.origin, Origin::OnDisk(_))
    }

    pub fn is_loop(&self) -> bool {
        matches!(self.origin, Origin::OnDisk(Entry::Loop))
    }
}

/// The inputs in the order of the arguments, and within a folder by name.
pub struct Inputs<'a> {
    pub args: &'a InputArgs,
    /// The arguments, and then what `--files-from` lists.
    paths: Vec<PathBuf>,
    filter: Filter,
}

impl<'a> Inputs<'a> {
    pub fn new(args: &'a InputArgs) -> io::Result<Self> {
        let extensions = match &args.extension[..] {
            [] => ["php", "phtml", "inc"].map(String::from).into(),
            given => given.iter().map(|extension| extension.trim_start_matches('.').into()).collect(),
        };
        let exclusions = Exclusions::new(&args.exclude)?;
        let filter = Filter {
            extensions,
            takes_scripts: args.extension.is_empty(),
            exclusions,
            follows_git: !args.no_ignore,
        };
        let mut paths = args.paths.clone();
        if let Some(list) = &args.files_from {
            if list == "-" && paths.iter().any(|path| path == "-") {
                return Err(io::Error::other(
                    "standard input cannot be both a source and the list of --files-from",
                ));
            }
            let here = Path::new("");
            let is_wanted = |path: &PathBuf| {
                !path.ancestors().any(|it| it != here && filter.exclusions.has(it, here, here))
            };
            let listed =
                read_list(list).map_err(|error| io::Error::other(format!("{}: {error}", list.display())))?;
            paths.extend(listed.into_iter().filter(is_wanted));
        }
        Ok(Self { args, paths, filter })
    }

    pub fn may_be_many(&self) -> bool {
        self.paths.len() + usize::from(self.args.code.is_some()) > 1
            || self.paths.iter().any(|path| path.is_dir())
    }

    pub fn iter(&self) -> impl Iterator<Item = Input> + Send {
        let code = self.args.code.iter().map(|code| Input {
            name: "Command line code".into(),
            origin: Origin::Code([b"<?php ", code.as_encoded_bytes()].concat()),
        });
        code.chain(self.paths.iter().flat_map(|path| {
            let origin = if path == "-" { Origin::StandardInput } else { Origin::OnDisk(Entry::File) };
            let folder = (path != "-" && path.is_dir()).then(|| self.filter.walk(path));
            let single = folder.is_none().then(|| Input { name: path.clone(), origin });
            folder
                .into_iter()
                .flatten()
                .map(|(name, entry)| Input { name, origin: Origin::OnDisk(entry) })
                .chain(single)
        }))
    }

    /// Replaces the content of `buffer` with the source.
    pub fn read(&self, input: &mut Input, buffer: &mut Vec<u8>) -> Result<(), FileError> {
        buffer.clear();
        match std::mem::replace(&mut input.origin, Origin::OnDisk(Entry::Loop)) {
            Origin::OnDisk(Entry::File) => phast::read_file(&input.name, buffer)?,
            Origin::OnDisk(Entry::Unreadable(error)) => return Err(error.into()),
            Origin::OnDisk(Entry::Loop) => {}
            Origin::Code(code) => *buffer = code,
            Origin::StandardInput => {
                io::stdin().take(MAX_SOURCE_BYTES + 1).read_to_end(buffer)?;
                if self.is_list_of_paths(buffer) {
                    return Err(io::Error::other(
                        "this is a list of paths, and no source; pass it with --files-from -",
                    )
                    .into());
                }
            }
        }
        Ok(())
    }

    /// To PHP such a list is plain text, which always passes.
    fn is_list_of_paths(&self, source: &[u8]) -> bool {
        let is_path = |line: &[u8]| self.filter.has_extension(line) || line.to_path().is_ok_and(Path::exists);
        !source.contains(&b'<')
            && !source.trim_ascii_start().starts_with(b"{")
            && entries(source).take(1000).any(is_path)
    }

    /// Why a run has found nothing to do. An empty list is no fault, since a diff may well have no PHP in it.
    pub fn refuse_emptiness(&self) -> io::Result<()> {
        if self.paths.is_empty() {
            return Ok(());
        }
        let folders = Vec::from_iter(self.paths.iter().map(|path| path.to_string_lossy())).join(", ");
        let unfiltered = |no_ignore, exclude: &[String]| {
            let args = InputArgs {
                paths: self.paths.clone(),
                files_from: None,
                no_ignore,
                exclude: exclude.into(),
                ..self.args.clone()
            };
            Inputs::new(&args).is_ok_and(|inputs| inputs.iter().any(|input| !input.is_loop()))
        };
        let cause = if unfiltered(true, &self.args.exclude) {
            "git ignores them all; --no-ignore takes them".into()
        } else if unfiltered(true, &[]) {
            "--exclude leaves them all out".into()
        } else {
            format!("none has one of the extensions {}", self.filter.extensions.join(", "))
        };
        Err(io::Error::other(format!("no input files in {folders}: {cause}")))
    }
}

fn read_list(list: &Path) -> io::Result<Vec<PathBuf>> {
    let mut text = Vec::new();
    if list == "-" {
        io::stdin().read_to_end(&mut text)
    } else {
        std::fs::File::open(list)?.read_to_end(&mut text)
    }?;
    // In a list, `-` is a file's name.
    let path = |entry: &[u8]| {
        if entry == b"-" {
            Ok("./-".into())
        } else {
            entry.to_path().map(Path::to_owned).map_err(io::Error::other)
        }
    };
    entries(text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text)).map(path).collect()
}

/// A list that has a NUL byte is separated by those, and any other by line breaks.
fn entries(list: &[u8]) -> impl Iterator<Item = &[u8]> {
    let separator = if list.contains(&0) { 0 } else { b'\n' };
    let entries = list.split(move |&byte| byte == separator);
    entries
        .map(move |entry| entry.strip_suffix(b"\r").filter(|_| separator != 0).unwrap_or(entry))
        .filter(|entry| !entry.is_empty())
}
