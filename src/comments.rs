//! Finds the comments of a parsed file, and the node that each belongs to.

use std::ops::Range;

use crate::ast::{Field, Kind, Node, Tree};
use crate::source::Span;

/// A comment. See [`Tree::comments`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comment<'a> {
    /// How it is written.
    pub kind: CommentKind,
    /// Its bytes, without a line break at the end.
    pub span: Span,
    /// The source in the span.
    pub text: &'a [u8],
    /// The node that it belongs to.
    pub node: Node<'a>,
    /// Where it stands, seen from that node.
    pub placement: Placement,
}

/// How a [`Comment`] is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CommentKind {
    /// `//` or `#`
    Line,
    /// `/* */`
    Block,
    /// `/** */`
    Doc,
}

/// Where a [`Comment`] stands, seen from its node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Placement {
    /// Before the node.
    Before,
    /// Behind the node: at the end of its line, or after the last of a list.
    After,
    /// Within the node, but beside none of its child nodes, as in `{ /* nothing */ }`.
    Inside,
}

impl Placement {
    /// In lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Before => "before",
            Self::After => "after",
            Self::Inside => "inside",
        }
    }
}

impl CommentKind {
    /// In lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Block => "block",
            Self::Doc => "doc",
        }
    }

    pub(crate) fn of(text: &[u8]) -> Self {
        match text {
            [b'/', b'*', b'*', b' ' | b'\t' | b'\r' | b'\n', ..] => Self::Doc,
            [b'/', b'*', ..] => Self::Block,
            _ => Self::Line,
        }
    }
}

impl<'a> Tree<'a> {
    /// All comments, in order. A parse only notes where they are, and their nodes are found now.
    ///
    /// A comment that ends a line belongs to the node before it on that line, and any other to the node
    /// after it, always the outermost. Failing both, it belongs to the node before it or around it.
    /// php-ast's `docComment` follows PHP's looser rule, and stays in the tree.
    ///
    /// ```
    /// use phast::{Kind, Placement};
    ///
    /// let arena = phast::Arena::new();
    /// let tree = phast::parse(&arena, b"<?php\nf(); // one\n// two\nreturn;", &Default::default())?;
    /// let owners: Vec<_> = tree.comments().iter().map(|it| (it.text, it.placement, it.node.kind())).collect();
    /// assert_eq!(owners[0], (&b"// one"[..], Placement::After, Kind::Call));
    /// assert_eq!(owners[1], (&b"// two"[..], Placement::Before, Kind::Return));
    /// # Ok::<(), phast::SyntaxError>(())
    /// ```
    pub fn comments(&self) -> Vec<Comment<'a>> {
        let in_root = |span: Span| {
            let text = &self.source()[span.range()];
            Comment {
                kind: CommentKind::of(text),
                span,
                text,
                node: self.root(),
                placement: Placement::Inside,
            }
        };
        let mut comments: Vec<Comment> = self.comment_spans().into_iter().map(in_root).collect();
        let mut pending = vec![(self.root(), 0..comments.len())];
        while let Some((parent, range)) = pending.pop() {
            share_out(parent, self.source(), &mut comments, range, &mut pending);
        }
        comments
    }
}

/// Gives the comments in `range` to the children of `parent`. Those within a child wait in `pending`.
fn share_out<'a>(
    parent: Node<'a>,
    source: &[u8],
    comments: &mut [Comment<'a>],
    range: Range<usize>,
    pending: &mut Vec<(Node<'a>, Range<usize>)>,
) {
    let mut children: Vec<Node> = parent.nodes().filter(|child| !child.span().is_empty()).collect();
    children.sort_by_key(|child| child.span().start);
    let doc_comment = doc_comment_span(parent);
    let (mut index, mut line_end) = (range.start, (0, 0));
    while index < range.end {
        let span = comments[index].span;
        let split = children.partition_point(|child| child.span().start <= span.start);
        let (before, after) = (children[..split].last().copied(), children.get(split).copied());
        if let Some(child) = before.filter(|child| child.span().contains(span)) {
            let end =
                index + comments[index..range.end].partition_point(|it| it.span.start < child.span().end);
            pending.push((child, std::mem::replace(&mut index, end)..end));
            continue;
        }
        // Many comments may share a gap, which is searched only once.
        let gap = before.map_or(span.start, |it| it.span().end)..after.map_or(span.end, |it| it.span().start);
        if line_end.0 != gap.start {
            let first_break = source
                .get(gap.start as usize..gap.end as usize)
                .and_then(|gap| memchr::memchr2(b'\n', b'\r', gap));
            line_end = (gap.start, first_break.map_or(0, |at| gap.start + at as u32));
        }
        let ends_line = span.start < line_end.1 && comments[index].kind != CommentKind::Doc;
        (comments[index].node, comments[index].placement) = match (before, after) {
            _ if doc_comment == Some(span) => (parent, Placement::Inside),
            (Some(node), None) => (node, Placement::After),
            (Some(node), _) if ends_line => (node, Placement::After),
            (_, Some(node)) => (node, Placement::Before),
            (None, None) => (parent, Placement::Inside),
        };
        index += 1;
    }
}

fn doc_comment_span(node: Node<'_>) -> Option<Span> {
    doc_comment_of(node).span()
}

/// The doc comment of a declaration. That of a group is its first member's.
pub(crate) fn doc_comment_of(node: Node<'_>) -> crate::ast::Child<'_> {
    let members = match node.kind() {
        Kind::PropGroup => node.child(Field::Props),
        Kind::ClassConstGroup => node.child(Field::Const),
        Kind::ConstDecl => node.into(),
        _ => return node.child(Field::DocComment),
    };
    members.children().next().unwrap_or_default().child(Field::DocComment)
}

pub(crate) fn is_one_doc_comment(text: &[u8]) -> bool {
    CommentKind::of(text) == CommentKind::Doc && memchr::memmem::find(text, b"*/") == Some(text.len() - 2)
}
