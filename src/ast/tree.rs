use super::Node;
use crate::source::{Options, Release, Warning};

/// A parsed file. It borrows the arena and the source.
#[derive(Clone)]
pub struct Tree<'a> {
    pub(crate) root: Node<'a>,
    pub(crate) source: &'a [u8],
    pub(crate) release: Release,
    pub(crate) short_tags: bool,
    pub(crate) warnings: Vec<Warning>,
}

impl<'a> Tree<'a> {
    /// The list of the file's statements.
    pub fn root(&self) -> Node<'a> {
        self.root
    }

    /// The source that spans refer to.
    pub fn source(&self) -> &'a [u8] {
        self.source
    }

    /// The release that the source was parsed as.
    pub fn release(&self) -> Release {
        self.release
    }

    /// The options that the source was parsed with.
    pub fn options(&self) -> Options {
        Options::default().release(self.release).short_tags(self.short_tags)
    }

    /// The warnings and deprecations that PHP raises while it parses this source.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

impl std::fmt::Debug for Tree<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Tree")
            .field("root", &self.root)
            .field("release", &self.release)
            .finish_non_exhaustive()
    }
}
