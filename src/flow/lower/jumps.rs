//! `break`, `continue`, `goto` and `return`, and the errors that PHP's compiler has for them.

use foldhash::HashMap;

use super::Lowerer;
use super::exceptions::Finally;
use crate::ast::{Child, Field, Kind, Node, Value};
use crate::flow::draft::Label;
use crate::flow::store::Id;
use crate::flow::{Access, OpKind, Role};
use crate::source::{Span, message};

/// What the present statement can jump to, and through.
#[derive(Default)]
pub(super) struct Jumps<'a> {
    pub body: Child<'a>,
    /// Where `break` and `continue` go in each loop or switch, the innermost last.
    loops: Vec<[Target; 2]>,
    /// Those whose `try` or `catch` holds the statement, the innermost last.
    pub finallies: Vec<Finally>,
    /// The innermost `finally` block that holds the statement.
    pub finally_body: Option<Span>,
    /// Found when the first one is needed.
    labels: Option<HashMap<&'a [u8], NamedLabel<'a>>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Target {
    pub label: Label,
    /// Its offset in the source, which tells the `try` statements that a jump to it leaves.
    pub offset: u32,
}

#[derive(Clone, Copy)]
struct NamedLabel<'a> {
    target: Target,
    /// The innermost loop, switch or `finally` block around it. No jump may come from outside.
    fence: Option<Node<'a>>,
}

impl Jumps<'_> {
    pub fn reusing(old: &mut Self) -> Self {
        Self { loops: std::mem::take(&mut old.loops), ..Self::default() }
    }
}

impl<'a> Lowerer<'a> {
    pub(super) fn breakable(
        &mut self,
        end: Label,
        next: Label,
        node: Node<'a>,
        body: impl FnOnce(&mut Self),
    ) {
        self.jumps.loops.push([end, next].map(|label| Target { label, offset: node.span().start }));
        body(self);
        self.jumps.loops.pop();
    }

    pub(super) fn break_or_continue(&mut self, depth: Child<'a>, node: Node<'a>) {
        let is_continue = node.kind() == Kind::Continue;
        let word = if is_continue { "continue" } else { "break" };
        let levels = match depth.value() {
            Value::Null => 1,
            Value::Int(levels @ 1..) => levels,
            Value::Node(_) => return self.fail(node, message::jump_level_not_literal(word)),
            _ => return self.fail(node, message::jump_level_not_positive(word)),
        };
        let loops = &self.jumps.loops;
        match usize::try_from(levels).ok().and_then(|levels| loops.len().checked_sub(levels)) {
            Some(index) => self.jump_out(loops[index][usize::from(is_continue)], node),
            None if loops.is_empty() => self.fail(node, message::jump_outside_loop(word)),
            None => self.fail(node, message::jump_too_many_levels(word, levels)),
        }
    }

    pub(super) fn goto(&mut self, name: &'a [u8], node: Node<'a>) {
        let Some(NamedLabel { target, fence }) = self.named_label(name) else {
            return self.fail(node, message::undefined_label(name));
        };
        match fence.filter(|fence| !fence.span().contains(node.span())).map(Node::kind) {
            Some(Kind::StmtList) => self.fail(node, message::jump_into_finally()),
            Some(_) => self.fail(node, message::goto_into_loop()),
            None => self.jump_out(target, node),
        }
    }

    pub(super) fn label_statement(&mut self, name: &'a [u8], node: Node<'a>) {
        match self.named_label(name) {
            Some(NamedLabel { target, .. }) if target.offset == node.span().start => {
                self.draft.enter(target.label, node);
            }
            _ => self.fail(node, message::duplicate_label(name)),
        }
    }

    fn named_label(&mut self, name: &[u8]) -> Option<NamedLabel<'a>> {
        let labels = self.jumps.labels.take().unwrap_or_else(|| self.find_labels());
        self.jumps.labels.insert(labels).get(name).copied()
    }

    fn find_labels(&mut self) -> HashMap<&'a [u8], NamedLabel<'a>> {
        let mut labels = HashMap::default();
        let mut pending = Vec::from_iter(self.jumps.body.node().map(|body| (body, None)));
        while let Some((node, mut fence)) = pending.pop() {
            match node.kind() {
                Kind::Label => {
                    let target = Target { label: self.draft.label(), offset: node.span().start };
                    let name = node.child(Field::Name).bytes().unwrap_or_default();
                    labels.entry(name).or_insert(NamedLabel { target, fence });
                }
                Kind::While | Kind::DoWhile | Kind::For | Kind::Foreach | Kind::Switch => fence = Some(node),
                kind if kind.is_declaration() => continue,
                _ => {}
            }
            let finally = node.child(Field::Finally).node();
            let fence_of = |child| if finally == Some(child) { finally } else { fence };
            pending.extend(node.nodes().rev().map(|child| (child, fence_of(child))));
        }
        labels
    }

    fn jump_out(&mut self, target: Target, node: Node<'a>) {
        if self.jumps.finally_body.is_some_and(|body| !body.range().contains(&(target.offset as usize))) {
            self.fail(node, message::jump_out_of_finally());
        }
        self.go_to(target, node);
    }

    pub(super) fn return_statement(&mut self, value: Child<'a>, node: Node<'a>) {
        let value =
            (!value.is_null()).then(|| self.value_or_reference(value, self.function.returns_reference));
        self.leave_function(value, node);
    }

    pub(super) fn leave_function(&mut self, value: Option<(Access, Id)>, node: Node<'a>) {
        let is_checked = self.function.has_return_type;
        if !self.jumps.finallies.is_empty() {
            return self.return_through_finally(value, is_checked, node);
        }
        self.draft.add_as(OpKind::Return, node, is_checked);
        if let Some((access, value)) = value {
            self.draft.operand(Role::Expr, access, value);
        }
        self.draft.end([]);
    }
}
