//! Turns edits into splices, and into the tree that the result must have.

use std::collections::{HashMap, HashSet};

use super::text::Text;
use super::{Edit, Id, Mode, Rewrite, Splice, span_in};
use crate::ast::{Arena, Child, Kind, Node, Step, Visitor};
use crate::comments::doc_comment_of;
use crate::printer::checked::Failure;
use crate::printer::context::{Context, EXPR};
use crate::printer::jobs::{Job, Piece};
use crate::printer::{Printer, spelling};
use crate::source::Span;

pub(in crate::printer) struct Plan<'a, 'r> {
    pub(super) text: &'r Text<'a>,
    arena: &'a Arena,
    /// In the order of their starts, the outermost first.
    pub(super) splices: Vec<Splice<'a, 'r>>,
    /// For each node with an edit below it: the same with the edit made. And the way back.
    edited: HashMap<Node<'a>, Node<'a>>,
    pub(super) originals: HashMap<Node<'a>, Node<'a>>,
    /// The nodes whose text is whole and right: each with its context and depth.
    pub(super) copyable: HashMap<Node<'a>, (Context, u32)>,
    reprinted: HashSet<Node<'a>>,
}

/// A child of the node that is being planned, and what becomes of it.
pub(super) struct ChildEdit<'a, 'e> {
    pub old: Child<'a>,
    pub before: &'e [Child<'a>],
    /// Nothing if the child's text stays.
    pub new: Option<Child<'a>>,
    pub after: Vec<Child<'a>>,
}

impl ChildEdit<'_, '_> {
    pub fn has_insertions(&self) -> bool {
        !self.before.is_empty() || !self.after.is_empty()
    }

    pub fn is_touched(&self) -> bool {
        self.has_insertions() || self.new.is_some()
    }

    pub fn is_removed(&self) -> bool {
        self.new.is_some_and(Child::is_null)
    }
}

pub(super) struct Planner<'a, 'r, 'e> {
    rewrite: &'e Rewrite<'a, 'e>,
    pub plan: Plan<'a, 'r>,
    /// Where the printer puts each child. It reads some nodes without printing them as such.
    contexts: HashMap<Id<'a>, Context>,
    /// For each ancestor: whether its children are written in the syntax of a string.
    are_in_string: Vec<bool>,
    edits_found: usize,
    failure: Option<Failure<'a>>,
}

impl<'a, 'r> Plan<'a, 'r> {
    pub(super) fn new(rewrite: &Rewrite<'a, '_>, text: &'r Text<'a>) -> Result<Self, Failure<'a>> {
        let root = rewrite.tree.root();
        let mut surveyor = Printer::new(rewrite.tree.options(), text.source);
        surveyor.mode = Mode::Surveying(HashMap::new());
        surveyor.run(Piece::Print(Job::new(root.into(), Context::File)))?;
        let contexts = if let Mode::Surveying(contexts) = surveyor.mode { contexts } else { HashMap::new() };

        let (edited, originals, copyable, reprinted) = Default::default();
        let plan =
            Plan { text, arena: rewrite.arena, splices: Vec::new(), edited, originals, copyable, reprinted };
        let mut planner =
            Planner { rewrite, plan, contexts, are_in_string: Vec::new(), edits_found: 0, failure: None };
        _ = root.walk(&mut planner);
        let Planner { mut plan, edits_found, failure, .. } = planner;
        let own_edit = rewrite.edits.get(&Id::Node(root));
        let cause = if rewrite.has_foreign_target
            || edits_found + usize::from(own_edit.is_some()) < rewrite.edits.len()
        {
            Some("an edit is to null, or to something that is not in this tree")
        } else if own_edit
            .is_some_and(|it| it.replacement.is_some() || !it.before.is_empty() || !it.after.is_empty())
        {
            Some("the root can only be appended to")
        } else {
            plan.has_cycle(root).then_some("an edit puts a node inside itself")
        };
        plan.splices.sort_by_key(|splice| (splice.span.start, splice.depth));
        failure
            .or(cause.map(|cause| Failure { parent: None, child: None, cause: cause.into() }))
            .map_or(Ok(plan), Err)
    }

    /// The node with the edits below it made.
    pub(super) fn current(&self, node: Node<'a>) -> Node<'a> {
        self.edited.get(&node).copied().unwrap_or(node)
    }

    pub(super) fn whole_file(&self, root: Node<'a>) -> Piece<'a, 'r> {
        if self.reprinted.contains(&root) {
            Piece::Print(self.job(root.into(), root.into(), Context::File, root.span()))
        } else {
            Piece::Copy(root.span(), 0)
        }
    }

    /// Prints `new` in `span`, where `old` was.
    pub(super) fn job(&self, old: Child<'a>, new: Child<'a>, context: Context, span: Span) -> Job<'a, 'r> {
        let is_reprint = old.node().is_some() && old.node() == new.node();
        let doc_comment = old.node().map(doc_comment_of).and_then(Child::span);
        Job {
            comments: if is_reprint {
                self.text.comments_in(span)
            } else {
                self.comments_between_kept_parts(old, new, span)
            },
            margin: self.text.margin(span.start),
            standing_doc_comment: doc_comment.filter(|comment| comment.end <= span.start),
            ..Job::new(new, context)
        }
    }

    /// If `new` is made from parts of `old`: the comments in `span` that no copy of a part brings along.
    fn comments_between_kept_parts(&self, old: Child<'a>, new: Child<'a>, span: Span) -> &'r [Span] {
        let comments = if old.is_null() { &[] } else { self.text.comments_in(span) };
        let (mut pending, mut copied, mut keeps_parts) = (vec![new], Vec::new(), false);
        while !comments.is_empty()
            && let Some(child) = pending.pop()
        {
            let Some(own) = span_in(self.text.source, child) else {
                pending.extend(child.children());
                continue;
            };
            keeps_parts |= span.contains(own);
            if child.node().is_some_and(|node| self.copyable.contains_key(&node)) {
                copied.push(own);
            } else if span.contains(own) {
                pending.extend(child.children());
            }
        }
        copied.sort_by_key(|part| part.start);
        let is_left = |comment: &Span| {
            let before = &copied[..copied.partition_point(|part| part.start <= comment.start)];
            keeps_parts && !before.last().is_some_and(|part| part.contains(*comment))
        };
        self.arena.bump.alloc_slice_copy(&Vec::from_iter(comments.iter().copied().filter(is_left)))
    }

    fn has_cycle(&self, root: Node<'a>) -> bool {
        let mut is_open = HashMap::new();
        let mut pending = vec![(self.current(root), true)];
        while let Some((node, is_entering)) = pending.pop() {
            match (is_entering, is_open.get(&node)) {
                (true, Some(true)) => return true,
                (true, Some(false)) => continue,
                (true, None) => {
                    pending.push((node, false));
                    let may_lead_back = |node: &Node<'a>| {
                        self.originals.contains_key(node) || !self.copyable.contains_key(node)
                    };
                    pending.extend(
                        node.nodes()
                            .map(|child| self.current(child))
                            .filter(may_lead_back)
                            .map(|it| (it, true)),
                    );
                }
                (false, _) => {}
            }
            is_open.insert(node, is_entering);
        }
        false
    }
}

impl<'a> Visitor<'a> for Planner<'a, '_, '_> {
    fn enter(&mut self, node: Node<'a>, ancestors: &[Node<'a>]) -> Step {
        let is_in_string = self.are_in_string.last() == Some(&true);
        self.are_in_string
            .push(node.kind() == Kind::EncapsList || (is_in_string && node.kind() != Kind::ArgList));
        if let Some(context) =
            self.context(node.into()).filter(|&context| !is_in_string && self.is_whole(node, context))
        {
            self.plan.copyable.insert(node, (context, ancestors.len() as u32));
        }
        Step::Continue
    }

    fn leave(&mut self, node: Node<'a>, ancestors: &[Node<'a>]) -> Step {
        let is_in_string = self.are_in_string.pop() == Some(true);
        let edits = &self.rewrite.edits;
        let own = edits.get(&Id::Node(node));
        let child_edit = |(index, old): (usize, Child<'a>)| {
            let edit = Id::of(old, self.plan.text.source).and_then(|id| edits.get(&id));
            self.edits_found += usize::from(edit.is_some());
            let field = node.kind().fields().get(index);
            let set = own
                .and_then(|own| own.fields.iter().rfind(|(name, _)| Some(name) == field))
                .map(|&(_, new)| new);
            let reprinted = old.node().filter(|old| self.plan.reprinted.contains(old)).map(Child::from);
            let new = set.or(edit.and_then(|edit| edit.replacement)).or(reprinted);
            ChildEdit {
                old,
                before: edit.map_or(&[][..], |it| &it.before),
                new,
                after: edit.map_or(Vec::new(), |it| it.after.clone()),
            }
        };
        let mut children: Vec<ChildEdit> = node.children().enumerate().map(child_edit).collect();
        let appended = own.map_or(&[][..], |own| &own.appended);
        if let Some(cause) = misuse(node, own, &children) {
            self.failure = Some(Failure { parent: Some(node), child: None, cause: cause.into() });
            return Step::Stop;
        }
        let is_touched = !appended.is_empty() || children.iter().any(ChildEdit::is_touched);
        if is_touched || node.nodes().any(|child| self.plan.edited.contains_key(&child)) {
            self.record_edited(node, &children, appended);
        }
        if is_touched {
            children.last_mut().into_iter().for_each(|last| last.after.extend(appended));
            let (count, depth) = (self.plan.splices.len(), ancestors.len() as u32);
            if children.is_empty() || self.splice(node, &children, depth, is_in_string).is_none() {
                self.plan.splices.truncate(count);
                self.plan.copyable.remove(&node);
                self.plan.reprinted.insert(node);
            }
        }
        Step::Continue
    }
}

fn misuse(node: Node<'_>, own: Option<&Edit<'_>>, children: &[ChildEdit<'_, '_>]) -> Option<&'static str> {
    if own.is_some_and(|own| own.fields.iter().any(|(field, _)| !node.kind().fields().contains(field))) {
        return Some("the node has no child of the name that is set");
    }
    let grows =
        own.is_some_and(|own| !own.appended.is_empty()) || children.iter().any(ChildEdit::has_insertions);
    (grows && !node.kind().is_list()).then_some("only a list can be inserted into")
}

impl<'a, 'r> Planner<'a, 'r, '_> {
    pub(super) fn context(&self, child: Child<'a>) -> Option<Context> {
        self.contexts.get(&Id::of(child, self.plan.text.source)?).copied()
    }

    fn record_edited(&mut self, node: Node<'a>, edits: &[ChildEdit<'a, '_>], appended: &[Child<'a>]) {
        let mut children = Vec::with_capacity(edits.len());
        for child_edit in edits {
            children.extend(child_edit.before);
            children.extend(
                Some(child_edit.new.unwrap_or(child_edit.old))
                    .filter(|_| !(child_edit.is_removed() && node.kind().is_list())),
            );
            children.extend(&child_edit.after);
        }
        children.extend(appended);
        for child in &mut children {
            *child = child.node().map_or(*child, |node| self.plan.current(node).into());
        }
        let internal_flag =
            if node.has_internal_flag(Node::ADDED_BY_PHP_AST) { Node::ADDED_BY_PHP_AST } else { 0 };
        let edited = node.stand_in(
            self.rewrite.arena,
            node.kind(),
            node.stored_flags() | internal_flag,
            node.line(),
            &children,
        );
        self.plan.edited.insert(node, edited);
        self.plan.originals.insert(edited, node);
    }

    /// Whether the node's span has all that the printer would write for it, and no more.
    fn is_whole(&self, node: Node<'a>, context: Context) -> bool {
        let (text, span) = (self.plan.text, node.span());
        // `isset($a, $b)` is `isset($a) && isset($b)` in the tree.
        let is_operand = |it: Node<'_>| {
            it.kind() == Kind::Isset
                && text.after(it.span().start).next().is_none_or(|token| {
                    token.kind != crate::TokenKind::T_ISSET
                        || it.nodes().any(|inner| inner.span() == it.span())
                })
        };
        let ends_in_operand =
            node.nodes().next_back().is_some_and(|last| is_operand(last) && last.span().end == span.end);
        !span.is_empty()
            && !text.starts_outside_tags(span)
            && !text.ends_outside_tags(span)
            && match (node.kind(), context) {
                (_, Context::Block(_)) => {
                    matches!(node.text(), [b'{', .., b'}']) && !node.has_internal_flag(Node::ADDED_BY_PHP_AST)
                }
                (_, Context::Statements | Context::File) | (Kind::IfElem, _) => false,
                (Kind::Echo | Kind::Global | Kind::Static | Kind::Unset, _) => node.text().ends_with(b";"),
                (Kind::Throw, _) => !node.text().ends_with(b";"),
                (Kind::Isset, _) => !is_operand(node),
                (Kind::BinaryOp, _) => !ends_in_operand,
                _ => true,
            }
    }

    /// Gives nothing if `parent` must be printed anew.
    fn splice(
        &mut self,
        parent: Node<'a>,
        children: &[ChildEdit<'a, '_>],
        depth: u32,
        is_in_string: bool,
    ) -> Option<()> {
        let changes_length =
            children.iter().any(|child_edit| child_edit.has_insertions() || child_edit.is_removed());
        match parent.kind() {
            Kind::StmtList | Kind::SwitchList | Kind::TraitAdaptations => {
                return self.splice_lines(parent, children, depth);
            }
            kind if kind.is_list() && changes_length => return self.splice_items(parent, children, depth),
            _ => {}
        }
        for (child_edit, new) in children.iter().filter_map(|child_edit| Some((child_edit, child_edit.new?)))
        {
            let (span, context) = self.site(parent, child_edit.old, new, is_in_string)?;
            let job = Job {
                parent: Some(self.plan.current(parent)),
                ..self.plan.job(child_edit.old, new, context, span)
            };
            let pieces = if new.is_null() { Vec::new() } else { vec![Piece::Print(job)] };
            self.plan.splices.push(Splice { span, depth, pieces });
        }
        Some(())
    }

    /// The span and the context in which `new` can take over from `old`.
    pub(super) fn site(
        &self,
        parent: Node<'a>,
        old: Child<'a>,
        new: Child<'a>,
        is_in_string: bool,
    ) -> Option<(Span, Context)> {
        let (text, span, context) = (self.plan.text, old.span()?, self.context(old)?);
        if context == Context::Interpolated && new.node().is_some() {
            let is_braced = text.before(span.start).next()?.kind == crate::TokenKind::T_CURLY_OPEN;
            let span = if is_braced {
                Span::new(span.start - 1, text.after(span.end).next()?.span.end)
            } else {
                span
            };
            // Comments would be printed into the string's text.
            let is_safe =
                !b"$\\{".contains(&text.source[span.start as usize - 1]) && text.comments_in(span).is_empty();
            return is_safe.then_some((span, context));
        }
        if is_in_string || span.is_empty() || (new.is_null() && context != Context::DocComment) {
            return None;
        }
        let is_enclosed = text.with_parentheses(span, parent.span()) != span && !parent.kind().is_list();
        let fits = match context {
            Context::VariableName => old.node().is_none() && spelling(old).starts_with(b"$"),
            Context::MemberName | Context::ConstantName => old.bytes() == Some(spelling(old)),
            Context::Type if parent.kind() == Kind::TypeUnion => {
                [old, new].iter().all(|it| !it.kind().is_some_and(Kind::is_list))
            }
            Context::Before(_) | Context::ClassReference if is_enclosed => new.kind() != Some(Kind::Name),
            // The parent chooses the context by the kind of the child.
            Context::Only(_) | Context::Target | Context::Block(_) => {
                old.kind() == new.kind() || !matches!(parent.kind(), Kind::Foreach | Kind::PropertyHook)
            }
            _ => parent.kind() != Kind::New || new.kind() != Some(Kind::Class),
        };
        let is_whole = old.node().is_none_or(|old| self.is_whole(old, context));
        let is_free =
            is_enclosed && matches!(context, Context::Expr(_) | Context::Before(_) | Context::ClassReference);
        (fits && is_whole).then_some((span, if is_free { EXPR } else { context }))
    }
}
