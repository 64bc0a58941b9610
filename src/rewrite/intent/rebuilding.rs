//! Builds the intended tree. Only the nodes on the way to an edit are new.

use foldhash::{HashMap, HashSet};

use super::alignment::align;
use super::changes::{Change, Changes, Content};
use super::places::Places;
use super::written_form::{as_expression, remainder};
use super::{Intent, Origin, Slot};
use crate::ast::{Arena, Builder, Child, Kind, Node, Tree, TreeError, with_stack};
use crate::rewrite::edit::{Action, Edit, Id, conflict};

/// The edit whose content is being built.
#[derive(Clone, Copy)]
struct Scope<'a> {
    target: Child<'a>,
    /// In a wrapper: what stands for the target.
    inner: Option<Child<'a>>,
}

/// What a child becomes, with the items that are inserted beside it. A removed one becomes null.
#[derive(Default)]
struct Outcome<'a> {
    before: Vec<Child<'a>>,
    own: Child<'a>,
    after: Vec<Child<'a>>,
}

impl<'a> From<Child<'a>> for Outcome<'a> {
    fn from(own: Child<'a>) -> Self {
        Self { own, ..Self::default() }
    }
}

struct Rebuilder<'a, 'e> {
    arena: &'a Arena,
    changes: &'e Changes<'a, 'e>,
    places: &'e Places<'a>,
    models: &'e HashMap<Node<'a>, Node<'a>>,
    intent: Intent<'a>,
    /// What each edited node has become. Nothing while that is being worked out.
    rebuilt: HashMap<Node<'a>, Option<Child<'a>>>,
    /// The nodes that are gone, and whose text a built node has taken over.
    claimed: HashSet<Node<'a>>,
    holds: Vec<bool>,
    fault: Option<&'static str>,
    depth: usize,
}

pub(super) fn rebuild<'a>(
    arena: &'a Arena,
    tree: &Tree<'a>,
    (edits, models): (&[Edit<'a>], &HashMap<Node<'a>, Node<'a>>),
    changes: &Changes<'a, '_>,
    places: &Places<'a>,
) -> Result<Intent<'a>, TreeError> {
    let (origins, travellers, replaced_doc_comments, other_sources, rebuilt, claimed) = Default::default();
    let (root, source, mentioned) = (tree.root(), tree.source(), changes.mentioned.clone());
    let intent =
        Intent { root, source, origins, travellers, mentioned, replaced_doc_comments, other_sources };
    let holds = vec![false; edits.len()];
    let mut rebuilder =
        Rebuilder { arena, changes, places, models, intent, rebuilt, claimed, holds, fault: None, depth: 0 };
    rebuilder.intent.root = rebuilder.edited(root.into()).node().unwrap_or(root);
    let Rebuilder { mut intent, mut holds, fault, .. } = rebuilder;
    if let Some(fault) = fault {
        return Err(TreeError::new(Vec::new(), fault));
    }
    changes.redundant.iter().for_each(|&edit| holds[edit] = true);

    // An edit to removed code goes with it, and so does one to a part that a replacement leaves out while it keeps others.
    let is_removal = |edit: usize| matches!(edits[edit].action, Action::Remove);
    for (index, edit) in edits.iter().enumerate().filter(|&(index, _)| !holds[index] && !is_removal(index)) {
        let target = changes.documented.get(&index).map_or(edit.target, |&owner| owner.into());
        let own = changes.get(target).and_then(Change::displacement).filter(|&own| own != index);
        let cause = own.or(places.of(target).and_then(|place| place.cause));
        let is_left_out = |cause: usize| {
            places.of(target).is_some_and(|place| places.is_gone(place.parent))
                && changes.reuses(cause, edits[cause].span())
                && !changes.reuses(cause, edit.span())
        };
        match cause.filter(|&cause| !is_removal(cause) && !is_left_out(cause)) {
            Some(cause) if holds[cause] => return Err(conflict(edits, source, [index, cause])),
            _ if cause.is_some() => {}
            _ => {
                return Err(TreeError::new(
                    Vec::new(),
                    format!("{} has no place", edit.describe(index, source)),
                ));
            }
        }
    }
    let documented = changes.documented.iter().filter(|(edit, _)| holds[**edit]);
    intent.replaced_doc_comments = documented.map(|(&edit, &owner)| (owner, edits[edit].content())).collect();
    Ok(intent)
}

impl<'a> Rebuilder<'a, '_> {
    fn deeper<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        let result = with_stack(self.depth, || work(self));
        self.depth -= 1;
        result
    }

    /// A child of the tree with the edits on it and in it.
    fn edited(&mut self, old: Child<'a>) -> Child<'a> {
        let Some(node) = old.node().filter(|&node| self.places.edited_children(node).is_some()) else {
            return old;
        };
        if let Some(&known) = self.rebuilt.get(&node) {
            self.fault = self.fault.or(known.is_none().then_some("an edit puts a node inside itself"));
            return known.unwrap_or(old);
        }
        self.rebuilt.insert(node, None);
        let new = self.deeper(|it| it.changed(node, None));
        self.rebuilt.insert(node, Some(new));
        new
    }

    /// What stands in the place of a child of the tree.
    fn placed(&mut self, old: Child<'a>, is_in_list: bool) -> Outcome<'a> {
        let Some(change) = self.changes.get(old) else { return self.edited(old).into() };
        let mut outcome = Outcome::from(self.replaced(old, change));
        if is_in_list {
            outcome.before = self.inserted(&change.before, old);
            outcome.after = self.inserted(&change.after, old);
        }
        outcome
    }

    fn replaced(&mut self, target: Child<'a>, change: &Change<'a>) -> Child<'a> {
        let mut new = match (change.removal, change.replacement) {
            (Some(_), _) => Child::NULL,
            (_, Some(content)) => self.content(content, Scope { target, inner: None }),
            _ => self.edited(target),
        };
        for &wrapper in &change.wrappers {
            new = self.content(wrapper, Scope { target, inner: Some(new) });
        }
        new
    }

    fn inserted(&mut self, contents: &[Content<'a>], target: Child<'a>) -> Vec<Child<'a>> {
        contents.iter().map(|&content| self.content(content, Scope { target, inner: None })).collect()
    }

    fn content(&mut self, (edit, child): Content<'a>, scope: Scope<'a>) -> Child<'a> {
        self.holds[edit] = true;
        self.put_in(child, scope, false).own
    }

    /// What a child in an edit's content becomes.
    fn put_in(&mut self, child: Child<'a>, scope: Scope<'a>, is_in_list: bool) -> Outcome<'a> {
        if let Some(inner) = scope.inner.filter(|_| child.is(scope.target)) {
            return inner.into();
        }
        let is_followed = self.places.of(child).is_some_and(|place| place.is_gone);
        let is_inside_target =
            || scope.target.span().zip(child.span()).is_some_and(|(outer, inner)| outer.contains(inner));
        match (child.node(), self.changes.get(child)) {
            (_, Some(_)) if is_followed && !child.is(scope.target) && is_inside_target() => {
                self.placed(child, is_in_list)
            }
            (_, Some(change))
                if is_followed
                    && change.removal.is_none()
                    && self.places.of(scope.target).is_none_or(|it| !it.is_gone) =>
            {
                self.replaced(child, change).into()
            }
            (None, _) => as_expression(Builder::new(self.arena), self.noting_source(child)).into(),
            (Some(node), _) if child.source().is_empty() => self.deeper(|it| it.built(node, scope)).into(),
            (Some(_), _) => {
                self.noting_source(child);
                self.edited(child).into()
            }
        }
    }

    fn noting_source(&mut self, child: Child<'a>) -> Child<'a> {
        let (source, others) = (child.source(), &mut self.intent.other_sources);
        if !source.is_empty()
            && !std::ptr::eq(source, self.intent.source)
            && others.last().is_none_or(|last| !std::ptr::eq(*last, source))
        {
            others.push(source);
        }
        child
    }

    fn built(&mut self, node: Node<'a>, scope: Scope<'a>) -> Child<'a> {
        if let Some(old) = self.original_of(node, scope) {
            let earlier = self.rebuilt.insert(old, None);
            let new = self.changed(old, Some((node, scope)));
            match earlier {
                Some(earlier) => _ = self.rebuilt.insert(old, earlier),
                None => _ = self.rebuilt.remove(&old),
            }
            return new;
        }
        if let Some(&model) = self.models.get(&node) {
            self.noting_source(model.into());
            return self.changed(model, Some((node, scope)));
        }
        let children = match node.kind().is_list() {
            true => self.items(node.kind(), node.children(), scope, None),
            false => node.children().map(|child| self.put_in(child, scope, false).own).collect(),
        };
        if node.kind() == Kind::StmtList || node.kind() == Kind::SwitchList {
            children.iter().for_each(|&item| self.note_landing(item, None));
        }
        Node::built(self.arena, node.kind(), node.stored_flags(), node.line(), &children).into()
    }

    /// The node of the tree that a built one is a changed copy of, as its children tell.
    fn original_of(&mut self, copy: Node<'a>, scope: Scope<'a>) -> Option<Node<'a>> {
        let (kind, count) = (copy.kind(), copy.children().len());
        let parent = |(index, child)| {
            self.places
                .of(child)
                .filter(|it| it.parent.kind() == kind && (kind.is_list() || it.index == index))
        };
        // A node around the edit's own target is new, however like the old parent it looks.
        let is_wrapper = copy.children().any(|child| child.is(scope.target));
        let old = copy.children().enumerate().find_map(parent).filter(|_| !is_wrapper)?.parent;
        let is_declaration = kind.is_declaration() || kind.is_member();
        // A body is more than its statements: it may have `endif`, or be the whole file.
        // A list keeps its old layout even if it has a model, unless that may have comments.
        let yields = |model: &Node<'_>| {
            kind.is_list()
                && old.children().len() <= count
                && !model.text().iter().any(|byte| b"/#".contains(byte))
        };
        let is_fit = kind != Kind::StmtList && self.models.get(&copy).is_none_or(yields);
        let is_open = self.rebuilt.get(&old).is_some_and(Option::is_none);
        (is_fit && !is_open && (is_declaration || (self.places.is_gone(old) && self.claimed.insert(old))))
            .then_some(old)
    }

    /// `old` with its edits, and with all in which `copy` differs from it.
    fn changed(&mut self, old: Node<'a>, copy: Option<(Node<'a>, Scope<'a>)>) -> Child<'a> {
        let no_change = Change::default();
        let change = self.changes.get(old.into()).unwrap_or(&no_change);
        change.flips.iter().for_each(|&(edit, _)| self.holds[edit] = true);
        let copy_flips = copy.map_or(0, |(copy, _)| copy.stored_flags() ^ old.stored_flags());
        let flags =
            old.stored_flags() ^ change.flips.iter().fold(copy_flips, |all, (_, flipped)| all | flipped);
        let (children, slots) = match old.kind().is_list() {
            true => self.changed_list(old, change, copy),
            false => (self.changed_children(old, change, copy), Vec::new()),
        };
        let is_same = children.len() == old.children().len()
            && children.iter().zip(old.children()).all(|(new, old)| new.is(old));
        if is_same && flags == old.stored_flags() {
            return old.into();
        }
        let origin_flags = [Node::ADDED_BY_PHP_AST, Node::LOST_BACKSLASH]
            .into_iter()
            .filter(|&flag| old.has_internal_flag(flag));
        let new = old.stand_in(
            self.arena,
            old.kind(),
            origin_flags.fold(flags, |all, flag| all | flag),
            old.line(),
            &children,
        );
        self.intent.origins.insert(new, Origin { old, slots });
        // Without its conditions an arm would be the default.
        let is_arm = self.places.of(old.into()).is_some_and(|place| place.parent.kind() == Kind::MatchArm);
        if is_arm { new.into() } else { remainder(new) }
    }

    fn changed_children(
        &mut self,
        old: Node<'a>,
        change: &Change<'a>,
        copy: Option<(Node<'a>, Scope<'a>)>,
    ) -> Vec<Child<'a>> {
        let edited = self.places.edited_children(old).unwrap_or_default();
        let new_child = |(index, child): (usize, Child<'a>)| {
            let copied = copy.and_then(|(copy, scope)| Some((copy.children().nth(index)?, scope)));
            match (
                copied.filter(|(new, _)| !new.is(child)),
                change.fields.iter().find(|(own, _)| *own == index),
            ) {
                (Some((new, scope)), _) => self.put_in(new, scope, false).own,
                (None, Some(&(_, content))) => {
                    self.content(content, Scope { target: old.into(), inner: None })
                }
                (None, None) if edited.contains(&index) => self.placed(child, false).own,
                (None, None) => child,
            }
        };
        old.children().enumerate().map(new_child).collect()
    }

    fn changed_list(
        &mut self,
        old: Node<'a>,
        change: &Change<'a>,
        copy: Option<(Node<'a>, Scope<'a>)>,
    ) -> (Vec<Child<'a>>, Vec<Slot<'a>>) {
        let kind = old.kind();
        let mut slots = match (copy, &change.items) {
            (Some((copy, scope)), _) => self.refilled(old, copy.children(), scope),
            (None, Some((edit, items))) => {
                self.holds[*edit] = true;
                self.refilled(old, items.iter().copied(), Scope { target: old.into(), inner: None })
            }
            (None, None) => {
                let edited = self.places.edited_children(old).unwrap_or_default();
                let slot = |&index: &usize| {
                    let Outcome { before, own, after } =
                        self.placed(old.children().nth(index).unwrap_or_default(), true);
                    let [before, own, after] = [before, vec![own], after].map(|items| flattened(kind, items));
                    Slot { index, before, own, after }
                };
                edited.iter().map(slot).collect()
            }
        };
        if !change.appended.is_empty() {
            let index = old.children().len().saturating_sub(1);
            let appended = flattened(kind, self.inserted(&change.appended, old.into()));
            match slots.last_mut().filter(|last| last.index == index) {
                Some(last) => last.after.extend(appended),
                None => slots.push(Slot {
                    index,
                    own: Vec::from_iter(old.children().next_back()),
                    after: appended,
                    before: Vec::new(),
                }),
            }
        }
        let (mut children, mut rest) = (Vec::with_capacity(old.children().len() + 1), old.children());
        for slot in &slots {
            let skipped = old.children().len() - rest.len();
            children.extend(rest.by_ref().take(slot.index - skipped));
            let replaced = rest.next().unwrap_or_default();
            for item in slot.items() {
                if !self.intent.stands_for(item, replaced) {
                    self.note_landing(item, Some(old));
                }
                children.push(item);
            }
        }
        children.extend(rest);
        (children, slots)
    }

    fn refilled(
        &mut self,
        old: Node<'a>,
        items: impl Iterator<Item = Child<'a>>,
        scope: Scope<'a>,
    ) -> Vec<Slot<'a>> {
        let items = self.items(old.kind(), items, scope, Some(old));
        let source = Child::from(old).source();
        let indexes = HashMap::from_iter(
            old.children().enumerate().filter_map(|(index, it)| Some((Id::of(it, source)?, index))),
        );
        let claim = |item: &Child<'a>| {
            let origin = item.node().and_then(|node| self.intent.origin(node)).map_or(*item, Child::from);
            indexes.get(&Id::of(origin, source)?).copied()
        };
        align(old, &items, &Vec::from_iter(items.iter().map(claim)))
    }

    fn items(
        &mut self,
        kind: Kind,
        items: impl Iterator<Item = Child<'a>>,
        scope: Scope<'a>,
        old: Option<Node<'a>>,
    ) -> Vec<Child<'a>> {
        let mut all = Vec::new();
        for item in items {
            let is_own = old.is_some() && self.places.of(item).map(|place| place.parent) == old;
            let Outcome { before, own, after } =
                if is_own { self.placed(item, true) } else { self.put_in(item, scope, true) };
            match item.is_null() && kind != Kind::StmtList {
                true => all.push(item),
                false => all.extend(flattened(kind, [before, vec![own], after].concat())),
            }
        }
        all
    }

    /// Notes that an item stands in `list`, if it has left its own place for that.
    fn note_landing(&mut self, item: Child<'a>, list: Option<Node<'a>>) {
        let old = item.node().and_then(|node| self.intent.origin(node)).map_or(item, Child::from);
        let (Some(id), Some(place)) = (Id::of(old, self.intent.source), self.places.of(old)) else { return };
        let takes_lines = |list: Node<'_>| matches!(list.kind(), Kind::StmtList | Kind::SwitchList);
        let has_left =
            place.is_gone || self.changes.get(old).is_some_and(|change| change.displacement().is_some());
        if has_left
            && (Some(place.parent) == list || (takes_lines(place.parent) && list.is_none_or(takes_lines)))
        {
            self.intent.travellers.insert(id);
        }
    }
}

/// Leaves out what was removed. As in PHP's tree, a block among statements is its own statements.
fn flattened<'a>(list: Kind, mut items: Vec<Child<'a>>) -> Vec<Child<'a>> {
    let is_block = |item: &Child<'_>| list == Kind::StmtList && item.kind() == Some(Kind::StmtList);
    if items.iter().any(is_block) {
        let inner =
            |item: Child<'a>| if is_block(&item) { Vec::from_iter(item.children()) } else { vec![item] };
        items = items.into_iter().flat_map(inner).collect();
    }
    items.retain(|item| !item.is_null());
    items
}
