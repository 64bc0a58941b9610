//! Replaces the content of a file, so that it is whole at any moment.

use std::fs::{self, File, Metadata};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::RwLock;

/// Held for reading while a file is written.
static WRITING: RwLock<()> = RwLock::new(());

/// Makes Ctrl-C and SIGTERM wait for the files that are being written.
pub fn finish_before_exit() -> io::Result<()> {
    const INTERRUPTED: i32 = 130;
    let handler = || {
        let _none_is_written = WRITING.write();
        std::process::exit(INTERRUPTED);
    };
    ctrlc::set_handler(handler).map_err(io::Error::other)
}

/// Tells a file from all others.
#[derive(PartialEq, Eq, Hash)]
pub enum Identity {
    Path(PathBuf),
    #[cfg_attr(not(unix), expect(dead_code))]
    Inode(u64, u64),
}

impl Identity {
    pub fn of(path: &Path, joins_hard_links: bool) -> io::Result<Self> {
        let shared = platform::shared_inode(&fs::metadata(path)?).filter(|_| joins_hard_links);
        shared.map_or_else(|| path.canonicalize().map(Self::Path), Ok)
    }
}

/// `path` has no symbolic link in it, and `old` is what was read from it.
pub fn replace(path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    let _writing = WRITING.read();
    let metadata = fs::metadata(path)?;
    let require_unchanged =
        || if fs::read(path)? == old { Ok(()) } else { Err(io::Error::other("it has changed meanwhile")) };
    if platform::shared_inode(&metadata).is_some() {
        return require_unchanged().and_then(|()| overwrite(path, old, new));
    }
    let mut file = tempfile::Builder::new().prefix(".phast-").tempfile_in(path.parent().unwrap_or(path))?;
    if platform::give_owner(file.as_file(), &metadata).is_err() {
        return require_unchanged().and_then(|()| overwrite(path, old, new));
    }
    file.as_file().set_permissions(metadata.permissions())?;
    file.write_all(new)?;
    file.as_file().sync_data()?;
    require_unchanged()?;
    file.persist(path).map(drop).map_err(|error| error.error)
}

/// For a file that a new one could not stand in for. What it grows by is written first, so that a full disk shows
/// before any old byte is gone.
fn overwrite(path: &Path, old: &[u8], new: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let (head, tail) = new.split_at(old.len().min(new.len()));
    let mut write_at = |offset: usize, bytes| {
        file.seek(SeekFrom::Start(offset as u64))?;
        file.write_all(bytes)?;
        file.sync_data()
    };
    let written =
        write_at(head.len(), tail).and_then(|()| write_at(0, head).inspect_err(|_| _ = write_at(0, old)));
    file.set_len(if written.is_ok() { new.len() } else { old.len() } as u64).and(written)
}

#[cfg(unix)]
mod platform {
    use std::os::unix::fs::{MetadataExt, fchown};

    use super::{File, Identity, Metadata, io};

    pub fn shared_inode(metadata: &Metadata) -> Option<Identity> {
        (metadata.nlink() > 1).then(|| Identity::Inode(metadata.dev(), metadata.ino()))
    }

    pub fn give_owner(file: &File, like: &Metadata) -> io::Result<()> {
        fchown(file, Some(like.uid()), Some(like.gid()))
    }
}

#[cfg(not(unix))]
mod platform {
    use super::{File, Identity, Metadata, io};

    pub fn shared_inode(_: &Metadata) -> Option<Identity> {
        None
    }

    pub fn give_owner(_: &File, _: &Metadata) -> io::Result<()> {
        Ok(())
    }
}
