use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::{error, fmt};

use crate::ast::{Arena, Tree};
use crate::source::{MAX_SOURCE_BYTES, Options, SyntaxError, check_size};

/// Reads and parses a file, as `ast\parse_file()` does. The source is kept in the arena.
///
/// ```
/// let arena = phast::Arena::new();
/// let tree = phast::parse_file(&arena, "examples/hello.php", &phast::Options::default())?;
/// assert_eq!(tree.root().kind(), phast::Kind::StmtList);
/// # Ok::<(), phast::FileError>(())
/// ```
///
/// # Errors
///
/// If the file cannot be read, or as for [`parse`](crate::parse).
pub fn parse_file<'a>(
    arena: &'a Arena,
    path: impl AsRef<Path>,
    options: &Options,
) -> Result<Tree<'a>, FileError> {
    let mut source = Vec::new();
    read_file(path, &mut source)?;
    Ok(crate::parse(arena, arena.bump.alloc_slice_copy(&source), options)?)
}

/// Reads a file into `buffer`, in place of what it held. One that is too long is refused unread.
///
/// # Errors
///
/// If the file cannot be read, or is over [`MAX_SOURCE_BYTES`].
pub fn read_file(path: impl AsRef<Path>, buffer: &mut Vec<u8>) -> Result<(), FileError> {
    let file = File::open(path)?;
    let len = file.metadata()?.len();
    check_size(len)?;
    buffer.clear();
    buffer.try_reserve(len as usize + 1).map_err(io::Error::from)?;
    // A pipe or a device has no length, and perhaps no end.
    let read = file.take(MAX_SOURCE_BYTES + 1).read_to_end(buffer)?;
    Ok(check_size(read as u64)?)
}

/// Why a file gave no tree.
#[derive(Debug)]
pub enum FileError {
    /// It could not be read.
    Read(io::Error),
    /// It could not be parsed.
    Syntax(SyntaxError),
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        Self::Read(error)
    }
}

impl From<SyntaxError> for FileError {
    fn from(error: SyntaxError) -> Self {
        Self::Syntax(error)
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Read(error) => error.fmt(f),
            Self::Syntax(error) => error.fmt(f),
        }
    }
}

impl error::Error for FileError {}
