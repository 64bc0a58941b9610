//! Sorts the edits by the child that they are about, and finds those that contradict each other there.

use foldhash::{HashMap, HashSet};

use crate::ast::{Child, Field, Kind, Node, Tree, TreeError};
use crate::comments::CommentKind;
use crate::rewrite::edit::{Action, Edit, Id, conflict};
use crate::rewrite::proof::is_same_tree;
use crate::source::Span;

/// What an edit puts in, with the edit's index.
pub(super) type Content<'a> = (usize, Child<'a>);

/// All that is to be done to one child.
#[derive(Default)]
pub(super) struct Change<'a> {
    pub removal: Option<usize>,
    pub replacement: Option<Content<'a>>,
    /// Replacements that contain what they replace. Each goes around the one before.
    pub wrappers: Vec<Content<'a>>,
    pub before: Vec<Content<'a>>,
    pub after: Vec<Content<'a>>,
    pub appended: Vec<Content<'a>>,
    /// By the child's index.
    pub fields: Vec<(usize, Content<'a>)>,
    /// The bits that each edit flips.
    pub flips: Vec<(usize, u16)>,
    /// Other items for a list.
    pub items: Option<(usize, Vec<Child<'a>>)>,
}

impl Change<'_> {
    /// The edit that takes the child from its place.
    pub fn displacement(&self) -> Option<usize> {
        self.removal.or(self.replacement.map(|(edit, _)| edit))
    }

    /// The edit that puts something else where the child at `index` was.
    pub fn overwriting(&self, index: usize) -> Option<usize> {
        let field = self.fields.iter().find(|(own, _)| *own == index).map(|(_, (edit, _))| *edit);
        field.or(self.items.as_ref().map(|(edit, _)| *edit))
    }
}

pub(super) struct Changes<'a, 'e> {
    source: &'a [u8],
    edits: &'e [Edit<'a>],
    models: &'e HashMap<Node<'a>, Node<'a>>,
    pub by_target: HashMap<Id<'a>, Change<'a>>,
    /// The parts of the tree that some edit puts in, and the same for each edit.
    pub mentioned: HashSet<Id<'a>>,
    mentioned_by: HashSet<(Id<'a>, usize)>,
    /// Where they stand, by the edit's index.
    parts: Vec<Vec<Span>>,
    /// The edits that ask for nothing, or for what another does.
    pub redundant: Vec<usize>,
    /// The declaration that each edit to a doc comment is about.
    pub documented: HashMap<usize, Node<'a>>,
}

impl<'a, 'e> Changes<'a, 'e> {
    pub fn new(
        tree: &Tree<'a>,
        edits: &'e [Edit<'a>],
        models: &'e HashMap<Node<'a>, Node<'a>>,
    ) -> Result<Self, TreeError> {
        let (by_target, mentioned, mentioned_by, redundant, documented) = Default::default();
        let source = tree.source();
        let parts = vec![Vec::new(); edits.len()];
        let mut changes =
            Self { source, edits, models, parts, by_target, mentioned, mentioned_by, redundant, documented };
        let mut pending = Vec::new();
        for (index, edit) in edits.iter().enumerate() {
            pending.push(edit.content());
            while let Some(child) = pending.pop() {
                match Id::of(child, source) {
                    Some(id) => {
                        changes.mentioned.insert(id);
                        changes.mentioned_by.insert((id, index));
                        changes.parts[index].push(id.span());
                    }
                    None if child.source().is_empty() => pending.extend(child.children()),
                    None => {}
                }
            }
        }
        let mut owners = None;
        for (index, &edit) in edits.iter().enumerate() {
            let edit = changes.at_declaration(tree, index, edit, &mut owners);
            changes.take(index, edit)?;
        }
        Ok(changes)
    }

    pub fn get(&self, child: Child<'a>) -> Option<&Change<'a>> {
        self.by_target.get(&Id::of(child, self.source)?)
    }

    /// Whether an edit puts in something from within `span`.
    pub fn reuses(&self, edit: usize, span: Span) -> bool {
        self.parts[edit].iter().any(|&part| span.contains(part))
    }

    fn entry(&mut self, id: Id<'a>) -> &mut Change<'a> {
        self.by_target.entry(id).or_default()
    }

    /// A doc comment stands outside its declaration, so an edit to it is noted there.
    fn at_declaration(
        &mut self,
        tree: &Tree<'a>,
        index: usize,
        edit: Edit<'a>,
        owners: &mut Option<HashMap<Id<'a>, Node<'a>>>,
    ) -> Edit<'a> {
        let is_doc_comment =
            edit.target.node().is_none() && CommentKind::of(edit.target.text()) == CommentKind::Doc;
        if !is_doc_comment || !matches!(edit.action, Action::Replace(_) | Action::Remove) {
            return edit;
        }
        let owned = |node: Node<'a>| Some((Id::of(node.child(Field::DocComment), self.source)?, node));
        let owners = owners.get_or_insert_with(|| tree.root().descendants().filter_map(owned).collect());
        let Some(&owner) = Id::of(edit.target, self.source).and_then(|id| owners.get(&id)) else {
            return edit;
        };
        self.documented.insert(index, owner);
        Edit { target: owner.into(), action: Action::Set(Field::DocComment, edit.content()) }
    }

    fn take(&mut self, index: usize, Edit { target, action }: Edit<'a>) -> Result<(), TreeError> {
        let misuse = |cause: &str| {
            TreeError::new(Vec::new(), format!("{}: {cause}", self.edits[index].describe(index, self.source)))
        };
        if let Action::ReplaceText(..) = action {
            self.redundant.push(index);
            return Ok(());
        }
        let Some(id) = Id::of(target, self.source) else {
            return Err(TreeError::new(Vec::new(), super::places::NOT_IN_TREE));
        };
        match (action, target.node()) {
            (Action::Replace(new), Some(old)) if self.is_copy(old, new, index, 0) => {
                self.absorb(old, new, index, 0)?
            }
            (Action::Replace(new), _) if self.mentioned_by.contains(&(id, index)) => {
                self.entry(id).wrappers.push((index, new))
            }
            (Action::Replace(new), _) => match self.entry(id).replacement {
                Some(earlier) => self.agree(earlier, (index, new))?,
                None => self.entry(id).replacement = Some((index, new)),
            },
            (Action::Remove, _) => self.entry(id).removal = Some(index),
            (Action::InsertBefore(new), _) => self.entry(id).before.push((index, new)),
            (Action::InsertAfter(new), _) => self.entry(id).after.push((index, new)),
            (Action::Append(new), Some(list)) if list.kind().is_list() => {
                self.entry(id).appended.push((index, new))
            }
            (Action::Set(field, new), Some(node)) => {
                let field = node
                    .kind()
                    .index_of(field)
                    .ok_or_else(|| misuse("the node has no child of that name"))?;
                self.set(node, field, (index, new), 0)?;
            }
            (Action::SetFlags(Some(flags)), Some(node)) => self.set_flags(node, index, flags)?,
            (Action::SetFlags(_), _) => return Err(misuse("the node has no flags of that type")),
            _ => return Err(misuse(super::places::NOT_A_LIST)),
        }
        match self
            .by_target
            .get(&id)
            .map(|change| (change.removal, change.replacement.or(change.wrappers.first().copied())))
        {
            Some((Some(removal), Some((other, _)))) => {
                Err(conflict(self.edits, self.source, [removal, other]))
            }
            _ => Ok(()),
        }
    }

    fn agree(&mut self, earlier: Content<'a>, later: Content<'a>) -> Result<(), TreeError> {
        self.redundant.push(later.0);
        if is_same_tree(earlier.1, later.1) {
            Ok(())
        } else {
            Err(conflict(self.edits, self.source, [earlier.0, later.0]))
        }
    }

    /// Whether `new` was made from `old` by changing some of its children or its flags.
    fn is_copy(&self, old: Node<'a>, new: Child<'a>, edit: usize, depth: usize) -> bool {
        const DEEPEST: usize = 8;
        let id = Id::Node(old);
        let has_own_spelling =
            !new.source().is_empty() || new.node().is_some_and(|new| self.models.contains_key(&new));
        if new.kind() != Some(old.kind())
            || has_own_spelling
            || self.mentioned_by.contains(&(id, edit))
            || depth > DEEPEST
        {
            return false;
        }
        let is_own = |child: Child<'a>| {
            let span = Id::of(child, self.source).map(Id::span);
            span.is_some_and(|span| old.span().contains(span)) && old.children().any(|it| it.is(child))
        };
        let is_changed_part = |(old, new): (Child<'a>, Child<'a>)| {
            old.node().is_some_and(|old| old.children().len() > 0 && self.is_copy(old, new, edit, depth + 1))
                && new.children().any(|it| !it.is_null())
        };
        let is_empty = old.children().chain(new.children()).all(Child::is_null);
        // New statements go between the old brackets, unless those are wanted elsewhere.
        let is_refilled = depth == 0 && old.kind() == Kind::StmtList && !self.mentioned.contains(&id);
        is_empty
            || is_refilled
            || new.children().any(is_own)
            || old.children().zip(new.children()).any(is_changed_part)
    }

    /// Notes how the changed copy `new` differs from `old`.
    fn absorb(&mut self, old: Node<'a>, new: Child<'a>, edit: usize, depth: usize) -> Result<(), TreeError> {
        self.set_flags(old, edit, new.node().map_or(0, Node::stored_flags))?;
        if !old.kind().is_list() {
            let pairs =
                old.children().zip(new.children()).enumerate().filter(|(_, (old, new))| !old.is(*new));
            return { pairs }.try_for_each(|(index, (_, new))| self.set(old, index, (edit, new), depth + 1));
        }
        let mut items = Vec::from_iter(new.children());
        for (item, old) in items.iter_mut().zip(old.children()) {
            if let Some(node) = old.node().filter(|&old| self.is_copy(old, *item, edit, depth + 1)) {
                self.absorb(node, std::mem::replace(item, old), edit, depth + 1)?;
                self.mentioned.insert(Id::Node(node));
            }
        }
        if items.len() == old.children().len()
            && items.iter().zip(old.children()).all(|(new, old)| new.is(old))
        {
            return Ok(());
        }
        match self.entry(Id::Node(old)).items.replace((edit, items)) {
            Some((earlier, _)) => Err(conflict(self.edits, self.source, [earlier, edit])),
            None => Ok(()),
        }
    }

    fn set(
        &mut self,
        parent: Node<'a>,
        index: usize,
        (edit, new): Content<'a>,
        depth: usize,
    ) -> Result<(), TreeError> {
        if let Some(old) = parent.children().nth(index).and_then(Child::node) {
            let is_refilled = old.kind().is_list()
                && new.kind() == Some(old.kind())
                && new.source().is_empty()
                && !self.mentioned.contains(&Id::Node(old));
            if is_refilled || self.is_copy(old, new, edit, depth) {
                return self.absorb(old, new, edit, depth);
            }
        }
        let fields = &mut self.entry(Id::Node(parent)).fields;
        match fields.iter().find(|(own, _)| *own == index) {
            Some(&(_, earlier)) => return self.agree(earlier, (edit, new)),
            None => fields.push((index, (edit, new))),
        }
        Ok(())
    }

    fn set_flags(&mut self, node: Node<'a>, edit: usize, flags: u16) -> Result<(), TreeError> {
        let (flipped, can_combine) = (flags ^ node.stored_flags(), node.kind().has_combinable_flags());
        let flips = &mut self.entry(Id::Node(node)).flips;
        // Of the three visibilities a member has one, so a change to any is a change to all.
        let visibility = if node.kind() == Kind::Class { 0 } else { 0b111 };
        let contradicts = |&&(_, earlier): &&(usize, u16)| {
            let [earlier, later] =
                [earlier, flipped].map(|bits| if can_combine { bits & visibility } else { bits });
            earlier != 0 && later != 0 && earlier != later
        };
        let earlier = flips.iter().find(contradicts).map(|&(earlier, _)| earlier);
        flips.push((edit, flipped));
        earlier.map_or(Ok(()), |earlier| Err(conflict(self.edits, self.source, [earlier, edit])))
    }
}
