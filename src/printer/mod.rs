//! Trees to PHP source.
//!
//! Every child is printed by [`Printer::part`], in a [`Context`]. That says what may stand there,
//! and what needs parentheses. A parsed file has its tokens already, and only gets new white space: see `respace`.

mod access;
mod checked;
mod context;
mod declarations;
mod doc_comments;
mod expressions;
mod layout;
mod literals;
mod names;
mod operators;
mod respace;
mod sketch;
mod statements;

use std::ops::Range;

pub(crate) use checked::Failure;
pub use checked::{print_file, print_fragment};
pub(crate) use context::{Body, Branch, Context, EXPR};
pub(crate) use declarations::is_modifier;
pub(crate) use layout::stands_apart;
pub(crate) use names::is_label;
pub(crate) use sketch::{Hole, Part, Sketch, Sketcher};

use crate::ast::{Child, Node};
use crate::source::{Feature, Options};

struct Printer<'a> {
    out: Vec<u8>,
    options: Options,
    indent: usize,
    doc_comments: doc_comments::PendingDocComments,
    /// Where the `;` of the last trait adaptation is in `out`.
    adaptation_end: Option<usize>,
    /// The nodes that are being printed: how many, and the innermost.
    depth: usize,
    current: Option<Node<'a>>,
    /// Where the last text outside PHP's tags ends in `out`.
    text_end: Option<usize>,
    /// Within the braces of `"{$a}"`, which must start with `$`.
    is_interpolating: bool,
    failure: Option<Failure<'a>>,
    /// Where each node is in `out`, children first.
    origins: Vec<(Range<usize>, Node<'a>)>,
    /// Set while one node is printed without its children.
    outline: Option<sketch::Outline<'a>>,
}

impl<'a> Printer<'a> {
    fn new(options: Options) -> Self {
        Self {
            out: Vec::new(),
            options,
            indent: 0,
            doc_comments: doc_comments::PendingDocComments::default(),
            adaptation_end: None,
            depth: 0,
            current: None,
            text_end: None,
            is_interpolating: false,
            failure: None,
            origins: Vec::new(),
            outline: None,
        }
    }

    #[inline]
    fn put(&mut self, text: impl AsRef<[u8]>) -> &mut Self {
        self.out.extend_from_slice(text.as_ref());
        self
    }

    #[inline]
    fn put_if(&mut self, condition: bool, text: &str) -> &mut Self {
        if condition { self.put(text) } else { self }
    }

    /// Prints a child that may be left out, and `before` with it.
    #[inline]
    fn optional(&mut self, before: &str, child: Child<'a>, context: Context) -> &mut Self {
        if child.is_null() { self } else { self.put(before).part(child, context) }
    }

    #[inline]
    fn has(&self, feature: Feature) -> bool {
        self.options.release.has(feature)
    }
}
