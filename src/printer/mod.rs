//! Trees to PHP source.
//!
//! Every child is printed by [`Printer::part`], in a [`Context`]. That says what may stand there,
//! and what needs parentheses.

mod access;
mod checked;
mod context;
mod declarations;
mod expressions;
mod jobs;
mod layout;
mod literals;
mod names;
mod operators;
mod rewrite;
mod statements;
mod trivia;

use std::ops::Range;

pub use checked::{print_file, print_fragment};
use context::Context;
use jobs::{Job, Piece};
use rewrite::Mode;
pub use rewrite::Rewrite;

use crate::ast::{Child, Node, Tree, TreeError};
use crate::source::{Feature, Options, Span};

impl Tree<'_> {
    /// The file as PHP in PER style, with its comments and only the parentheses that it needs.
    /// Parsing the result gives the same tree, positions aside.
    ///
    /// ```
    /// let arena = phast::Arena::new();
    /// let tree = phast::parse(&arena, b"<?php if($a)echo((1+2)*(3)); // nine", &Default::default())?;
    /// assert_eq!(tree.print()?, b"<?php\n\nif ($a) {\n    echo (1 + 2) * 3;\n} // nine\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Only for the tree of a broken file.
    pub fn print(&self) -> Result<Vec<u8>, TreeError> {
        let comments = self.comment_spans();
        let mut printer = Printer::new(self.options(), self.source());
        printer.out.reserve(self.source().len() + self.source().len() / 4);
        let job = Job { comments: &comments, ..Job::new(self.root().into(), Context::File) };
        printer.run(Piece::Print(job)).map_err(|failure| failure.located(self.root().into()))
    }
}

struct Printer<'a, 'r> {
    out: Vec<u8>,
    options: Options,
    /// The source that the comments are in, and whose line breaks guide the layout. It may be empty.
    source: &'a [u8],
    indent: usize,
    mode: Mode<'a, 'r>,
    /// In a rewrite: the indentation of the line that is printed into, and a doc comment that is there already.
    margin: &'a [u8],
    standing_doc_comment: Option<Span>,
    /// The comments that are still to come.
    comments: &'r [Span],
    doc_comments: trivia::PendingDocComments,
    /// Where the last `//` comment ends in `out`.
    line_comment_end: usize,
    /// Where the `;` of the last trait adaptation is in `out`.
    adaptation_end: Option<usize>,
    /// The nodes that are being printed: how many, and the innermost.
    depth: usize,
    current: Option<Node<'a>>,
    /// What is left for later, each with its place in `out`.
    deferred: Vec<(usize, Piece<'a, 'r>)>,
    /// Where the last text outside PHP's tags ends in `out`.
    text_end: Option<usize>,
    failure: Option<checked::Failure<'a>>,
    /// For a tree that did not come straight from the parser: where each node is in `out`, children first.
    origins: Option<Vec<(Range<usize>, Node<'a>)>>,
    /// For each stretch of the result that was printed: where it starts there, and where in `out`.
    stretches: Vec<(usize, usize)>,
}

impl<'a> Printer<'a, '_> {
    fn new(options: Options, source: &'a [u8]) -> Self {
        Self {
            out: Vec::new(),
            options,
            source,
            indent: 0,
            mode: Mode::Plain,
            margin: &[],
            standing_doc_comment: None,
            comments: &[],
            doc_comments: trivia::PendingDocComments::default(),
            line_comment_end: usize::MAX,
            adaptation_end: None,
            depth: 0,
            current: None,
            deferred: Vec::new(),
            text_end: None,
            failure: None,
            origins: None,
            stretches: Vec::new(),
        }
    }

    #[inline(always)]
    fn put(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.out.extend_from_slice(text.as_ref());
        self
    }

    #[inline(always)]
    fn put_if(&mut self, condition: bool, text: &str) -> &mut Self {
        if condition { self.put(text) } else { self }
    }

    /// Prints a child that may be left out, and `before` with it.
    #[inline(always)]
    fn optional(&mut self, before: &str, child: Child<'a>, context: Context) -> &mut Self {
        if child.is_null() { self } else { self.put(before).part(child, context) }
    }

    #[inline(always)]
    fn has(&self, feature: Feature) -> bool {
        self.options.release.has(feature)
    }

    /// Whether anyone could have made the tree, so that its names and comments must be looked at.
    #[inline(always)]
    fn is_checked(&self) -> bool {
        self.origins.is_some()
    }
}

/// The source of a node or a scalar. One that was built has none.
#[inline]
fn spelling(child: Child<'_>) -> &[u8] {
    child.span().and_then(|span| child.source().get(span.range())).unwrap_or_default()
}
