//! A tree that owns its memory.

use std::fmt;
use std::path::Path;

use self_cell::MutBorrow;

use crate::ast::{Arena, Node, Tree};
use crate::file::{FileError, read_file};
use crate::parser::{Recovered, RepairedError, parse, parse_tolerant};
use crate::source::{Options, SyntaxError};

/// A parsed file that owns its source and its arena. It borrows nothing, so it can be kept in a struct, sent to
/// another thread and shared between threads.
///
/// ```
/// use phast::{Document, Kind};
///
/// let mut document = Document::parse("<?php echo 1;", &Default::default())?;
/// assert_eq!(document.root().nodes().next().unwrap().kind(), Kind::Echo);
///
/// document.reparse(b"<?php return 1;")?;
/// assert_eq!(document.root().nodes().next().unwrap().kind(), Kind::Return);
/// # Ok::<(), phast::SyntaxError>(())
/// ```
pub struct Document(Parsed);

self_cell::self_cell! {
    struct Parsed {
        // An arena cannot be shared between threads. `MutBorrow` lends it once, to the parse, and then hides it.
        owner: MutBorrow<Memory>,
        #[covariant]
        dependent: Recovered,
    }
}

struct Memory {
    arena: Arena,
    source: Vec<u8>,
}

impl Memory {
    fn new(source: Vec<u8>) -> MutBorrow<Self> {
        MutBorrow::new(Self { arena: Arena::new(), source })
    }
}

impl Document {
    /// As [`parse`]. A `Vec` or a `String` is taken without a copy.
    ///
    /// # Errors
    ///
    /// As for [`parse`].
    pub fn parse(source: impl Into<Vec<u8>>, options: &Options) -> Result<Self, SyntaxError> {
        let parsed = Parsed::try_new(Memory::new(source.into()), |memory| {
            let Memory { arena, source } = memory.borrow_mut();
            parse(arena, source, options).map(|tree| Recovered { tree, errors: Vec::new() })
        });
        parsed.map(Self)
    }

    /// As [`parse_file`](crate::parse_file).
    ///
    /// # Errors
    ///
    /// As for [`parse_file`](crate::parse_file).
    pub fn parse_file(path: impl AsRef<Path>, options: &Options) -> Result<Self, FileError> {
        let mut source = Vec::new();
        read_file(path, &mut source)?;
        Ok(Self::parse(source, options)?)
    }

    /// As [`parse_tolerant`]. See [`errors`](Self::errors).
    pub fn parse_tolerant(source: impl Into<Vec<u8>>, options: &Options) -> Self {
        Self::tolerant_in(Memory::new(source.into()), options)
    }

    /// Parses another source with the same options, in the memory of the old tree.
    ///
    /// # Errors
    ///
    /// As for [`parse`]. The document then has the tree and the errors of a tolerant parse of the new source.
    pub fn reparse(&mut self, source: impl AsRef<[u8]>) -> Result<(), SyntaxError> {
        let options = self.tree().options();
        let old = std::mem::replace(self, Self::parse_tolerant("", &options));
        let mut memory = old.0.into_owner().into_inner();
        memory.arena.reset();
        source.as_ref().clone_into(&mut memory.source);
        *self = Self::tolerant_in(MutBorrow::new(memory), &options);
        self.errors().first().map_or(Ok(()), |first| Err(first.error.clone()))
    }

    /// The tree, which also has the source and the warnings.
    #[inline]
    pub fn tree(&self) -> &Tree<'_> {
        &self.0.borrow_dependent().tree
    }

    /// The list of the file's statements.
    #[inline]
    pub fn root(&self) -> Node<'_> {
        self.tree().root()
    }

    /// The errors that a tolerant parse repaired.
    pub fn errors(&self) -> &[RepairedError] {
        &self.0.borrow_dependent().errors
    }

    fn tolerant_in(memory: MutBorrow<Memory>, options: &Options) -> Self {
        Self(Parsed::new(memory, |memory| {
            let Memory { arena, source } = memory.borrow_mut();
            parse_tolerant(arena, source, options)
        }))
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document").field("tree", self.tree()).field("errors", &self.errors()).finish()
    }
}
