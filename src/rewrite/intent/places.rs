//! Finds where the edited and the reused parts stand, and whether those places are in the result.

use foldhash::{HashMap, HashSet};

use super::changes::Changes;
use crate::ast::{Child, Node, Tree, TreeError};
use crate::printer::Failure;
use crate::rewrite::edit::{Edit, Id};

pub(super) const NOT_IN_TREE: &str = "an edit is to null, or to something that is not in this tree";
pub(super) const NOT_A_LIST: &str = "only a list can be inserted into";

#[derive(Clone, Copy)]
pub(super) struct Place<'a> {
    pub parent: Node<'a>,
    pub index: usize,
    /// The parent is not in the result, or has something else there.
    pub is_gone: bool,
    /// The nearest edit that removes or replaces what is around this child.
    pub cause: Option<usize>,
}

pub(super) struct Places<'a> {
    root: Node<'a>,
    source: &'a [u8],
    /// For those parts, and for their ancestors.
    by_child: HashMap<Id<'a>, Place<'a>>,
    /// For each node with an edit on it or below it: the indexes of the children that lead to one.
    edited: HashMap<Node<'a>, Vec<usize>>,
    /// The nodes among them that are nowhere in the result.
    gone: HashSet<Node<'a>>,
}

impl<'a> Places<'a> {
    pub fn new(tree: &Tree<'a>, changes: &Changes<'a, '_>) -> Self {
        let (root, source) = (tree.root(), tree.source());
        let (by_child, edited, gone) = Default::default();
        let mut places = Self { root, source, by_child, edited, gone };
        let mut starts =
            Vec::from_iter(changes.by_target.keys().chain(&changes.mentioned).map(|id| id.span().start));
        starts.sort_unstable();
        starts.dedup();

        let mut pending = vec![(root, &starts[..], None)];
        while let Some((parent, starts, outer_cause)) = pending.pop() {
            let (own, is_parent_gone) = (changes.get(parent.into()), places.gone.contains(&parent));
            for (index, child) in parent.children().enumerate() {
                let Some(span) = child.span() else { continue };
                let within = &starts[starts.partition_point(|&start| start < span.start)..];
                if within.first().is_none_or(|&start| start > span.end) {
                    continue;
                }
                let Some(id) = Id::of(child, source) else { continue };
                let overwriting = own.and_then(|own| own.overwriting(index));
                let (is_gone, cause) = (is_parent_gone || overwriting.is_some(), overwriting.or(outer_cause));
                places.by_child.insert(id, Place { parent, index, is_gone, cause });
                let Id::Node(node) = id else { continue };
                let displacement = changes.get(child).and_then(|change| change.displacement());
                // A part that is put in elsewhere lives on, unless its replacement follows it there.
                let is_kept = changes.mentioned.contains(&id) && !(is_gone && displacement.is_some());
                if (is_gone || displacement.is_some()) && !is_kept {
                    places.gone.insert(node);
                }
                pending.push((
                    node,
                    &within[..within.partition_point(|&start| start <= span.end)],
                    displacement.or(cause),
                ));
            }
        }
        changes.by_target.keys().for_each(|&id| places.mark_as_edited(id));
        places.edited.values_mut().for_each(|indexes| {
            indexes.sort_unstable();
            indexes.dedup();
        });
        places
    }

    fn mark_as_edited(&mut self, mut id: Id<'a>) {
        if let Id::Node(node) = id {
            self.edited.entry(node).or_default();
        }
        while let Some(place) = self.by_child.get(&id) {
            let indexes = self.edited.entry(place.parent).or_default();
            indexes.push(place.index);
            if indexes.len() > 1 {
                return;
            }
            id = Id::Node(place.parent);
        }
    }

    pub fn of(&self, child: Child<'a>) -> Option<Place<'a>> {
        self.by_child.get(&Id::of(child, self.source)?).copied()
    }

    pub fn edited_children(&self, node: Node<'a>) -> Option<&[usize]> {
        self.edited.get(&node).map(Vec::as_slice)
    }

    pub fn is_gone(&self, node: Node<'a>) -> bool {
        self.gone.contains(&node)
    }

    /// Refuses the edits that their place does not allow.
    pub fn check(&self, edits: &[Edit<'a>], changes: &Changes<'a, '_>) -> Result<(), TreeError> {
        let faults = edits.iter().filter_map(|edit| {
            let change = changes.get(edit.target)?;
            let inserts = !change.before.is_empty() || !change.after.is_empty();
            let moves = inserts || change.displacement().is_some() || !change.wrappers.is_empty();
            match self.of(edit.target) {
                Some(place) if inserts && !place.parent.kind().is_list() => {
                    Some((Some(place.parent), NOT_A_LIST))
                }
                Some(_) => None,
                None if edit.target.node() != Some(self.root) => Some((None, NOT_IN_TREE)),
                None => moves.then_some((None, "the root can only get other statements")),
            }
        });
        { faults }
            .next()
            .map_or(Ok(()), |(node, cause)| Err(Failure::at(node, cause).located(self.root.into())))
    }
}
