//! One function before SSA: blocks in the order of the source, with operands that name variables.
//!
//! As in Zend's own code, a variable is read when its operation runs, not where it is written.

use std::ops::Range;

use super::store::{Id, NONE, OperationRow, VariableRow};
use super::{Access, MAX_OPERANDS, Marks, Mode, OpKind, Role, pages};
use crate::ast::Node;

/// From so many bytes, the rows are reserved at once.
const LONG_FUNCTION: usize = 1 << 19;

#[derive(Default)]
pub(super) struct Draft<'a> {
    pub operations: Vec<OperationRow<'a>>,
    pub operands: Vec<DraftOperand>,
    pub blocks: Vec<DraftBlock>,
    pub targets: Vec<Label>,
    /// The block of each label.
    pub labels: Vec<u32>,
    pub variables: Vec<VariableRow<'a>>,
    /// Where the operations that are added now throw to.
    pub handler: Option<Label>,
    /// Stands for all the variables, where one is reached by name. See `scope::expand`.
    pub scope: Option<Id>,
    state: State,
    /// Whether some path from the entry may lead to the open block, and to each label.
    pub is_live: bool,
    live_labels: Vec<bool>,
}

/// A block that can be jumped to before it is started.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Label(pub u32);

pub(super) struct DraftBlock {
    pub operations: Range<u32>,
    pub targets: Range<u32>,
    pub handler: Option<Label>,
}

#[derive(Clone, Copy)]
pub(super) struct DraftOperand {
    pub id: Id,
    pub role: Role,
    pub access: Access,
    /// It is defined as a copy of the operand before it. SSA needs no copy, unless that is a bound variable.
    pub is_copy: bool,
}

impl DraftOperand {
    #[inline]
    pub fn new(role: Role, access: Access, id: Id) -> Self {
        Self { id, role, access, is_copy: false }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    Open,
    /// The block has its edge to a handler, so nothing more in it may throw or change a variable.
    Guarded,
    #[default]
    Ended,
}

impl<'a> Draft<'a> {
    /// Makes it empty, for a function of so many bytes.
    pub fn start(&mut self, bytes: usize) {
        self.operations.clear();
        self.operands.clear();
        self.blocks.clear();
        self.targets.clear();
        self.labels.clear();
        self.variables.clear();
        self.live_labels.clear();
        (self.handler, self.scope, self.state) = (None, None, State::Ended);
        // Enough for dense code. Memory that is not touched costs nothing.
        if bytes >= LONG_FUNCTION {
            let operands = bytes.min(MAX_OPERANDS) / 2;
            pages::reserve(&mut self.operands, operands);
            pages::reserve(&mut self.operations, operands / 3);
            pages::reserve(&mut self.blocks, operands / 4);
            pages::reserve(&mut self.variables, operands / 4);
            pages::reserve(&mut self.labels, operands / 2);
            pages::reserve(&mut self.targets, operands / 2);
        }
    }

    #[inline]
    pub fn label(&mut self) -> Label {
        self.labels.push(NONE);
        self.live_labels.push(false);
        Label(self.labels.len() as u32 - 1)
    }

    #[inline]
    pub fn variable(&mut self, name: Option<&'a [u8]>, marks: Marks) -> u32 {
        self.variables.push(VariableRow { name, marks, first_use: NONE, first_version: NONE });
        self.variables.len() as u32 - 1
    }

    /// A variable without a name, for a result that several blocks give.
    pub fn temporary(&mut self) -> Id {
        Id::Variable(self.variable(None, Marks::empty()))
    }

    pub fn all_variables(&mut self) -> Id {
        let scope = self.scope.unwrap_or_else(|| self.temporary());
        *self.scope.insert(scope)
    }

    /// For a label that a jump may reach once its block has started.
    pub fn keep_alive(&mut self, label: Label) {
        self.live_labels[label.0 as usize] = true;
    }

    #[inline]
    pub fn mark(&mut self, id: Id, marks: Marks) {
        if let Id::Variable(variable) = id {
            self.variables[variable as usize].marks |= marks;
        }
    }

    #[inline]
    pub fn is_bound(&self, id: Id) -> bool {
        matches!(id, Id::Variable(variable) if self.variables[variable as usize].marks.binds())
    }

    pub fn has_ended(&self) -> bool {
        self.state == State::Ended
    }

    /// Starts the block of `label`. The block before falls into it.
    pub fn enter(&mut self, label: Label, node: Node<'a>) {
        self.jump(label, node);
        self.labels[label.0 as usize] = self.blocks.len() as u32;
        self.open_block();
        self.is_live = self.live_labels[label.0 as usize];
    }

    pub fn jump(&mut self, label: Label, node: Node<'a>) {
        if !self.has_ended() {
            self.add(OpKind::Jump, node).end([label]);
        }
    }

    pub fn jump_if(&mut self, condition: Id, if_true: Label, if_false: Label, node: Node<'a>) {
        self.add(OpKind::JumpIf, node).read(Role::Cond, condition).end([if_true, if_false]);
    }

    /// Adds an operation. Its operands follow.
    #[inline(always)]
    pub fn add(&mut self, kind: OpKind, node: Node<'a>) -> &mut Self {
        self.add_as(kind, node, kind.can_throw())
    }

    #[inline(always)]
    pub fn add_as(&mut self, kind: OpKind, node: Node<'a>, can_throw: bool) -> &mut Self {
        if self.state != State::Open {
            self.make_room(kind, node);
        }
        if can_throw && let Some(handler) = self.handler {
            self.live_labels[handler.0 as usize] |= self.is_live;
            (self.block().handler, self.state) = (self.handler, State::Guarded);
        }
        self.operations.push(OperationRow {
            node,
            line: node.line(),
            first_operand: self.operands.len() as u32,
            operand_count: 0,
            block: NONE,
            function: NONE,
            kind,
            mode: Mode::Read,
            can_throw,
        });
        self
    }

    #[inline(never)]
    fn make_room(&mut self, kind: OpKind, node: Node<'a>) {
        if self.has_ended() {
            self.open_block();
        } else if !matches!(kind, OpKind::Jump | OpKind::JumpIf | OpKind::Fetch) {
            let next = self.label();
            self.enter(next, node);
        }
    }

    /// The operation that was added last.
    #[inline]
    pub fn operation(&mut self) -> &mut OperationRow<'a> {
        self.operations.last_mut().expect("an operation was added")
    }

    #[inline(always)]
    pub fn mode(&mut self, mode: Mode) -> &mut Self {
        self.operation().mode = mode;
        self
    }

    #[inline(always)]
    pub fn operand(&mut self, role: Role, access: Access, id: Id) -> &mut Self {
        self.operands.push(DraftOperand::new(role, access, id));
        self
    }

    #[inline(always)]
    pub fn read(&mut self, role: Role, id: Id) -> &mut Self {
        self.operand(role, Access::Read, id)
    }

    #[inline(always)]
    pub fn read_any(&mut self, role: Role, id: Option<Id>) -> &mut Self {
        if let Some(id) = id { self.read(role, id) } else { self }
    }

    #[inline(always)]
    pub fn result(&mut self) -> Id {
        let id = Id::Value(self.operands.len() as u32);
        self.operand(Role::Result, Access::Define, id);
        id
    }

    /// Ends the block with the operation that was added last.
    #[inline]
    pub fn end(&mut self, targets: impl IntoIterator<Item = Label>) {
        for target in targets {
            self.live_labels[target.0 as usize] |= self.is_live;
            self.targets.push(target);
        }
        let ends = (self.operations.len() as u32, self.targets.len() as u32);
        let block = self.block();
        (block.operations.end, block.targets.end) = ends;
        (self.state, self.is_live) = (State::Ended, false);
    }

    /// What `id` holds now, whatever later operations do to a variable.
    #[inline]
    pub fn snapshot(&mut self, id: Id, mode: Mode, node: Node<'a>) -> Id {
        if !matches!(id, Id::Variable(_)) || self.is_this(id) {
            return id;
        }
        let copy = Id::Value(self.operands.len() as u32 + 1);
        self.copy(copy, id, node);
        self.mode(mode);
        copy
    }

    /// Takes back a snapshot that nothing will use, which could leave a block with only a jump.
    pub fn discard(&mut self, id: Id) {
        let is_last = |operation: &mut OperationRow<'_>| {
            operation.kind == OpKind::Fetch && id == Id::Value(operation.first_operand + 1)
        };
        if let Some(operation) = self.operations.pop_if(is_last) {
            self.operands.truncate(operation.first_operand as usize);
        }
    }

    /// Whether `id` is the result of the last operation, and that one is sure to stay.
    pub fn has_just_made(&self, id: Id) -> bool {
        let is_in_block =
            self.blocks.last().is_some_and(|block| (block.operations.start as usize) < self.operations.len());
        is_in_block
            && matches!(id, Id::Value(_))
            && self.operands.last().is_some_and(|operand| operand.id == id && !operand.is_copy)
    }

    /// Sets a temporary in a way that leaves no operation behind. The block must have other work in it.
    pub fn copy(&mut self, target: Id, source: Id, node: Node<'a>) {
        self.add(OpKind::Fetch, node).read(Role::Var, source);
        self.operands
            .push(DraftOperand { is_copy: true, ..DraftOperand::new(Role::Result, Access::Define, target) });
    }

    /// Sets a temporary with an operation of its own.
    pub fn assign_temporary(&mut self, temporary: Id, source: Id, node: Node<'a>, can_throw: bool) {
        let assign = self.add_as(OpKind::Assign, node, can_throw);
        assign.operand(Role::Var, Access::Define, temporary).read(Role::Expr, source).result();
    }

    /// Fills in how many operands each operation has.
    pub fn finish(&mut self) {
        let mut end = self.operands.len() as u32;
        for operation in self.operations.iter_mut().rev() {
            operation.operand_count = end - operation.first_operand;
            end = operation.first_operand;
        }
    }

    #[inline]
    fn is_this(&self, id: Id) -> bool {
        matches!(id, Id::Variable(variable) if self.variables[variable as usize].marks.contains(Marks::THIS))
    }

    fn open_block(&mut self) {
        let (operation, target) = (self.operations.len() as u32, self.targets.len() as u32);
        self.blocks.push(DraftBlock {
            operations: operation..operation,
            targets: target..target,
            handler: None,
        });
        self.state = State::Open;
    }

    #[inline]
    fn block(&mut self) -> &mut DraftBlock {
        self.blocks.last_mut().expect("a block was opened")
    }
}
