//! `break`, `continue`, `goto` and `return`. `check` finds those that are wrong.

use foldhash::HashMap;

use super::Lowerer;
use super::exceptions::Finally;
use crate::ast::{Child, Kind, Node, typed};
use crate::flow::draft::Label;
use crate::flow::store::Id;
use crate::flow::{Access, OpKind, Role};

/// What the present statement can jump to, and through.
#[derive(Default)]
pub(super) struct Jumps<'a> {
    pub body: Child<'a>,
    /// Where `break` and `continue` go in each loop or switch, the innermost last.
    loops: Vec<[Target; 2]>,
    /// Those whose `try` or `catch` holds the statement, the innermost last.
    pub finallies: Vec<Finally>,
    pub is_in_finally: bool,
    /// Found when the first one is needed.
    labels: Option<HashMap<&'a [u8], Target>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Target {
    pub label: Label,
    /// Its offset in the source, which tells the `try` statements that a jump to it leaves.
    pub offset: u32,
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
        let levels =
            if depth.is_null() { Some(1) } else { depth.int().and_then(|it| usize::try_from(it).ok()) };
        let loops = &self.jumps.loops;
        match levels.and_then(|levels| loops.get(loops.len().checked_sub(levels)?)) {
            Some(targets) => self.jump_out(targets[usize::from(is_continue)], node),
            None => _ = self.check_jumps(),
        }
    }

    pub(super) fn goto(&mut self, name: &'a [u8], node: Node<'a>) {
        if let Some(target) = self.named_label(name) {
            self.jump_out(target, node);
        }
    }

    pub(super) fn label_statement(&mut self, name: &'a [u8], node: Node<'a>) {
        if let Some(target) = self.named_label(name) {
            self.draft.keep_alive(target.label);
            self.draft.enter(target.label, node);
        }
    }

    fn named_label(&mut self, name: &[u8]) -> Option<Target> {
        self.check_jumps().then_some(())?;
        let labels = self.jumps.labels.take().unwrap_or_else(|| self.find_labels());
        self.jumps.labels.insert(labels).get(name).copied()
    }

    fn find_labels(&mut self) -> HashMap<&'a [u8], Target> {
        let mut labels = HashMap::default();
        self.search(self.jumps.body, |this, node| {
            if let Some(label) = typed::Label::cast(node) {
                labels.insert(label.name(), Target { label: this.draft.label(), offset: node.span().start });
            }
            !node.kind().is_declaration()
        });
        labels
    }

    fn jump_out(&mut self, target: Target, node: Node<'a>) {
        if !self.jumps.is_in_finally || self.check_jumps() {
            self.go_to(target, node);
        }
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
