//! Finds where a child stands: its parent, and what may stand there.

use crate::ast::{Child, ChildType, Field, Kind, Node, Tree};
use crate::source::Span;

/// Where a node or a scalar stands in its tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place<'a> {
    /// The node that has it as a child.
    pub parent: Node<'a>,
    /// Its position among the parent's children.
    pub index: usize,
}

impl<'a> Place<'a> {
    /// What stands there.
    pub fn child(self) -> Child<'a> {
        self.parent.children().nth(self.index).unwrap_or_default()
    }

    /// Its name, unless the parent is a list.
    pub fn field(self) -> Option<Field> {
        self.parent.kind().fields().get(self.index).copied()
    }
}

/// The place of every node and scalar of a tree, for callers who hold only a child or its span.
///
/// ```
/// use phast::{Kind, Span};
///
/// let arena = phast::Arena::new();
/// let tree = phast::parse(&arena, b"<?php echo $a;", &Default::default())?;
/// let places = tree.places();
/// let variable = places.at(Span::new(11, 13), None).unwrap();
/// assert_eq!(places.of(variable).unwrap().parent.kind(), Kind::Echo);
/// # Ok::<(), phast::SyntaxError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Places<'a> {
    root: Node<'a>,
    /// In the order of the spans. Among equal ones a parent comes before its child.
    entries: Vec<((u32, u32), Place<'a>)>,
}

impl<'a> Tree<'a> {
    /// Walks the tree once, and notes the parent of each child. A parse does none of this.
    pub fn places(&self) -> Places<'a> {
        let places = self.root().descendants().flat_map(|parent| {
            parent.children().enumerate().filter_map(move |(index, child)| {
                child.span().map(|span| ((span.start, span.end), Place { parent, index }))
            })
        });
        let mut entries = Vec::from_iter(places);
        entries.sort_by_key(|&(span, _)| span);
        Places { root: self.root(), entries }
    }
}

impl<'a> Places<'a> {
    /// The root has no place, nor has a child of another tree.
    pub fn of(&self, child: impl Into<Child<'a>>) -> Option<Place<'a>> {
        let child = child.into();
        self.with_span(child.span()?).find(|place| place.child().is(child))
    }

    /// The outermost child with exactly this span, of this kind if one is given. Without a kind, a list that spans no
    /// more than its one item gives way to the item.
    pub fn at(&self, span: Span, kind: Option<Kind>) -> Option<Child<'a>> {
        let root = (self.root.span() == span).then_some(Child::from(self.root));
        let is_wrapper = |child: &Child<'a>| {
            child.kind().is_some_and(Kind::is_list) && child.children().any(|item| item.span() == Some(span))
        };
        let mut children = root.into_iter().chain(self.with_span(span).map(Place::child));
        children.find(|child| if kind.is_some() { child.kind() == kind } else { !is_wrapper(child) })
    }

    /// What the items of `list` may be. A list of statements has members in a class, and hooks in a property.
    pub(crate) fn item_type(&self, list: Node<'a>) -> Option<ChildType> {
        let by_place = self.of(list).filter(|place| place.field().is_some());
        let by_place = by_place.and_then(|place| place.parent.kind().child_types()[place.index].item_type());
        by_place.or_else(|| list.kind().child_types().first().copied()).filter(|_| list.kind().is_list())
    }

    fn with_span(&self, span: Span) -> impl Iterator<Item = Place<'a>> {
        let wanted = (span.start, span.end);
        let first = self.entries.partition_point(|&(span, _)| span < wanted);
        self.entries[first..].iter().take_while(move |(span, _)| *span == wanted).map(|&(_, place)| place)
    }
}
