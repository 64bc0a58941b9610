//! Works out the tree that a set of edits asks for.
//!
//! An edit *on* a node, to its children or its flags, holds wherever the node ends up. An edit to its *place*, which
//! replaces it, removes it or inserts beside it, holds at that place. Only if the place is gone does it follow the node.

mod alignment;
mod changes;
mod places;
mod rebuilding;
mod written_form;

use foldhash::{HashMap, HashSet};

use super::edit::{Edit, Id};
use crate::ast::{Arena, Child, Node, Tree, TreeError};

pub(super) struct Intent<'a> {
    pub root: Node<'a>,
    source: &'a [u8],
    /// For each changed node that has a parsed node to be written like.
    origins: HashMap<Node<'a>, Origin<'a>>,
    /// The items that have left their list for a list elsewhere. Their comments go with them.
    travellers: HashSet<Id<'a>>,
    /// The parts of the tree that an edit puts in.
    mentioned: HashSet<Id<'a>>,
    /// The declarations whose doc comment was itself the target of an edit, and what it becomes.
    pub replaced_doc_comments: Vec<(Node<'a>, Child<'a>)>,
    pub other_sources: Vec<&'a [u8]>,
}

struct Origin<'a> {
    old: Node<'a>,
    /// For a list: what becomes of each item that does not stay as it is, in order.
    slots: Vec<Slot<'a>>,
}

/// What stands where one item of a list stood. An empty list has one slot.
#[derive(Clone, Default)]
pub(super) struct Slot<'a> {
    pub index: usize,
    pub before: Vec<Child<'a>>,
    /// The item, or what replaces it. Several statements may replace one.
    pub own: Vec<Child<'a>>,
    pub after: Vec<Child<'a>>,
}

impl<'a> Slot<'a> {
    pub fn items(&self) -> impl DoubleEndedIterator<Item = Child<'a>> {
        self.before.iter().chain(&self.own).chain(&self.after).copied()
    }

    pub fn is_empty(&self) -> bool {
        self.items().next().is_none()
    }
}

impl<'a> Intent<'a> {
    pub fn new(
        arena: &'a Arena,
        tree: &Tree<'a>,
        edits: &[Edit<'a>],
        models: &HashMap<Node<'a>, Node<'a>>,
    ) -> Result<Self, TreeError> {
        let changes = changes::Changes::new(tree, edits, models)?;
        let places = places::Places::new(tree, &changes);
        places.check(edits, &changes)?;
        rebuilding::rebuild(arena, tree, (edits, models), &changes, &places)
    }

    /// The parsed node whose text this one keeps, as far as they agree.
    pub fn origin(&self, node: Node<'a>) -> Option<Node<'a>> {
        let is_parsed = !Child::from(node).source().is_empty();
        self.origins.get(&node).map(|origin| origin.old).or(is_parsed.then_some(node))
    }

    /// Whether `new` is `old`, changed or not.
    pub fn stands_for(&self, new: Child<'a>, old: Child<'a>) -> bool {
        new.is(old)
            || new.node().and_then(|new| self.origin(new)).is_some_and(|origin| Some(origin) == old.node())
    }

    pub fn slots(&self, list: Node<'a>) -> &[Slot<'a>] {
        self.origins.get(&list).map_or(&[], |origin| &origin.slots)
    }

    pub fn travels(&self, old: Child<'a>) -> bool {
        Id::of(old, self.source).is_some_and(|id| self.travellers.contains(&id))
    }

    pub fn is_reused(&self, old: Child<'a>) -> bool {
        Id::of(old, self.source).is_some_and(|id| self.mentioned.contains(&id))
    }
}
