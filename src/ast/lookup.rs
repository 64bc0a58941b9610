//! Finds nodes by their place in the source.

use super::{Node, Tree};
use crate::source::Span;

impl<'a> Tree<'a> {
    /// The nodes whose spans hold the byte at `offset`: the root first, the innermost last.
    ///
    /// ```
    /// use phast::Kind;
    ///
    /// let arena = phast::Arena::new();
    /// let tree = phast::parse(&arena, b"<?php f($a);", &Default::default())?;
    /// let kinds: Vec<Kind> = tree.nodes_at(8).iter().map(|node| node.kind()).collect();
    /// assert_eq!(kinds, [Kind::StmtList, Kind::Call, Kind::ArgList, Kind::Var]);
    /// # Ok::<(), phast::SyntaxError>(())
    /// ```
    pub fn nodes_at(&self, offset: u32) -> Vec<Node<'a>> {
        path(self.root(), |span| holds(span, offset).then_some(0))
    }

    /// The same for a cursor before the byte at `offset`. Where no child holds that byte, it goes on into one
    /// that ends at the cursor, such as the [`Missing`](super::Kind::Missing) name behind `$a->`.
    pub fn nodes_at_cursor(&self, offset: u32) -> Vec<Node<'a>> {
        path(
            self.root(),
            |span| if holds(span, offset) { Some(0) } else { (span.end == offset).then_some(1) },
        )
    }
}

fn holds(span: Span, offset: u32) -> bool {
    (span.start..span.end).contains(&offset)
}

/// Goes down by the children of least `distance`.
fn path<'a>(root: Node<'a>, distance: impl Fn(Span) -> Option<u8>) -> Vec<Node<'a>> {
    // Siblings overlap only in `new class($a) {}`, where the arguments lie inside the class.
    let nearest = |parent: &Node<'a>| {
        let near = parent.nodes().filter_map(|child| Some((distance(child.span())?, child)));
        near.min_by_key(|&(distance, child)| (distance, child.span().len())).map(|(_, child)| child)
    };
    std::iter::successors(distance(root.span()).map(|_| root), nearest).collect()
}
