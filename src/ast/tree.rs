use super::raw::RawNode;
use super::{Arena, Field, Kind, Node};
use crate::source::{Options, Release, Span, Warning};

/// A parsed file. It borrows the arena and the source.
#[derive(Clone)]
pub struct Tree<'a> {
    root: Node<'a>,
    source: &'a [u8],
    options: Options,
    warnings: Vec<Warning>,
    last_comment: Option<&'a NotedComment<'a>>,
    /// A tolerant parse repaired the source, so the tokens are not those of the tree.
    pub(crate) is_recovered: bool,
}

/// Where the scanner passed a comment. Noting it takes two stores, and saves a second scan.
pub(crate) struct NotedComment<'a> {
    pub span: Span,
    pub before: Option<&'a NotedComment<'a>>,
}

impl<'a> Tree<'a> {
    pub(crate) fn new(
        arena: &'a Arena,
        root: RawNode<'a>,
        (source, options): (&'a [u8], Options),
        warnings: Vec<Warning>,
        last_comment: Option<&'a NotedComment<'a>>,
    ) -> Self {
        Self {
            root: Node::new(root, arena.bump.alloc(source)),
            source,
            options,
            warnings,
            last_comment,
            is_recovered: false,
        }
    }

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
        self.options.release
    }

    /// The options that the source was parsed with.
    pub fn options(&self) -> Options {
        self.options
    }

    /// The warnings and deprecations that PHP raises while it parses this source.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// What follows `__halt_compiler();`, if the file has that statement. It is no part of the tree.
    pub fn halt_data(&self) -> Option<&'a [u8]> {
        let last = self.root.nodes().next_back().filter(|last| last.kind() == Kind::HaltCompiler)?;
        Some(last.child(Field::Offset).source_after())
    }

    /// In the order of the source, each without a line break at its end.
    pub(crate) fn comment_spans(&self) -> Vec<Span> {
        let comments = std::iter::successors(self.last_comment, |comment| comment.before);
        let mut spans: Vec<Span> = comments.map(|comment| comment.span).collect();
        spans.reverse();
        // Before PHP 8, the last comment need not end.
        if let Some(last) = spans.last_mut() {
            last.end -=
                self.source[last.range()].iter().rev().take_while(|byte| b"\r\n".contains(byte)).count()
                    as u32;
        }
        spans
    }
}

impl std::fmt::Debug for Tree<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Tree")
            .field("root", &self.root)
            .field("release", &self.release())
            .finish_non_exhaustive()
    }
}
