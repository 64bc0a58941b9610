//! Assignments of all sorts, with destructuring.

use super::Lowerer;
use super::places::Place;
use crate::ast::{BinaryOp, Child, ElementBinding, Kind, Node, typed};
use crate::flow::store::{Constant, Id};
use crate::flow::{Access, Mode, OpKind, Role};

impl<'a> Lowerer<'a> {
    #[inline(never)]
    pub(super) fn assignment(&mut self, assignment: typed::Assign<'a>) -> Id {
        let (node, target, value) = (*assignment, *assignment.var(), *assignment.expr());
        if target.kind() == Some(Kind::Array) {
            let (mode, value) = match self.has_references(target) {
                true => (Mode::Write, self.reference(value)),
                false => (Mode::Read, self.element(value, true)),
            };
            self.assign_to(target, value, mode, node);
            return self.draft.snapshot(value, Mode::Read, node);
        }
        let prepared = self.prepare_target(target);
        let value = self.expression(value);
        let place = self.fetch(prepared, Mode::Write);
        self.store(place, value, node)
    }

    #[inline(never)]
    pub(super) fn reference_assignment(&mut self, assignment: typed::AssignRef<'a>) -> Id {
        let (node, target, source) = (*assignment, *assignment.var(), *assignment.expr());
        let prepared = self.prepare_target(target);
        let source = self.reference(source);
        let place = self.fetch(prepared, Mode::Write);
        let target = self.referenced(place);
        self.bind(target, source, node)
    }

    #[inline(never)]
    pub(super) fn compound_assignment(&mut self, assignment: typed::AssignOp<'a>) -> Id {
        let (node, operator) = (*assignment, assignment.flags());
        let prepared = self.prepare_target(*assignment.var());
        let old = (operator == BinaryOp::Coalesce).then(|| self.fetch_again(prepared, Mode::Quiet).id);
        let assign = |this: &mut Self| {
            let mut value = this.expression(assignment.expr());
            let place = this.fetch(prepared, Mode::Write);
            if old.is_none() {
                value = this.binary(operator, place.id, value, node);
            }
            this.store(place, value, node)
        };
        match old {
            Some(old) => self.unless_set(old, node, assign),
            None => assign(self),
        }
    }

    /// `++` is not `+ 1`: it has its own rules for strings and null.
    #[inline(never)]
    pub(super) fn step(&mut self, kind: OpKind, target: typed::Writable<'a>, node: Node<'a>) -> Id {
        let place = self.place(*target, Mode::Write);
        self.draft.add(kind, node).operand(Role::Var, Access::Modify, place.id);
        self.update(place);
        self.draft.result()
    }

    pub(super) fn store(&mut self, place: Place, value: Id, node: Node<'a>) -> Id {
        let is_whole = matches!(place.id, Id::Variable(_));
        let access = if is_whole { Access::Define } else { Access::Modify };
        self.draft.add(OpKind::Assign, node).operand(Role::Var, access, place.id).read(Role::Expr, value);
        if !is_whole {
            self.update(place);
        }
        self.draft.result()
    }

    pub(super) fn bind(&mut self, target: Id, source: Id, node: Node<'a>) -> Id {
        let operation = self.draft.add(OpKind::AssignRef, node).operand(Role::Var, Access::Reference, target);
        operation.operand(Role::Expr, Access::Reference, source).result()
    }

    pub(super) fn bind_to(&mut self, target: Child<'a>, source: Id, node: Node<'a>) {
        let target = self.reference(target);
        self.bind(target, source, node);
    }

    /// Assigns a value that is already worked out. With [`Mode::Write`] it is a place, for a list with `&`.
    pub(super) fn assign_to(&mut self, target: Child<'a>, value: Id, mode: Mode, node: Node<'a>) {
        match target.node() {
            Some(list) if list.kind() == Kind::Array => {
                self.deeper(list, |this| this.destructure(list, value, mode))
            }
            _ => {
                let place = self.place(target, Mode::Write);
                self.store(place, value, node);
            }
        }
    }

    fn destructure(&mut self, list: Node<'a>, source: Id, mode: Mode) {
        for (position, element) in (0..).zip(list.children()) {
            let Some(element) = typed::ArrayElem::cast(element) else { continue };
            let (target, key, element) = (*element.value(), element.key(), *element);
            let is_reference = is_reference(element);
            let key = self.optional(key).unwrap_or_else(|| self.constant(Constant::Int(position)));
            let mode = if is_reference || target.kind() == Some(Kind::Array) { mode } else { Mode::Read };
            let fetch = self.draft.add(OpKind::ArrayDimFetch, element).mode(mode);
            let value = fetch.read(Role::Var, source).read(Role::Dim, key).result();
            if is_reference {
                self.bind_to(target, value, element);
            } else {
                self.assign_to(target, value, mode, element);
            }
        }
    }

    /// Whether `target` is a list with a `&` in it.
    pub(super) fn has_references(&mut self, target: Child<'a>) -> bool {
        let mut is_found = false;
        self.search(target, |_, node| {
            is_found |= is_reference(node);
            matches!(node.kind(), Kind::Array | Kind::ArrayElem)
        });
        is_found
    }
}

fn is_reference(element: Node<'_>) -> bool {
    typed::ArrayElem::cast(element).is_some_and(|element| element.flags() == ElementBinding::Reference)
}
