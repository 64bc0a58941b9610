//! Statements, with the loops and `if`.

use super::{Lowerer, parts, variable_name};
use crate::ast::{Child, Kind, Node};
use crate::flow::draft::Label;
use crate::flow::{Access, Marks, Mode, OpKind, Role};

impl<'a> Lowerer<'a> {
    pub(super) fn statement(&mut self, statement: Child<'a>) {
        if let Some(node) = statement.node() {
            self.deeper(node, |this| this.statement_node(node));
        }
    }

    fn statement_node(&mut self, node: Node<'a>) {
        match node.kind() {
            Kind::StmtList | Kind::ExprList => node.children().for_each(|inner| self.statement(inner)),
            Kind::Namespace | Kind::Declare => self.statement(parts::<2>(node)[1]),
            Kind::Echo => {
                let value = self.expression(parts::<1>(node)[0]);
                self.draft.add(OpKind::Echo, node).read(Role::Expr, value);
            }
            Kind::If => self.if_statement(node),
            Kind::While => {
                let [condition, body] = parts(node);
                self.loop_statement(condition, Child::NULL, body, node);
            }
            Kind::For => {
                let [start, conditions, step, body] = parts(node);
                self.statement(start);
                self.loop_statement(conditions, step, body, node);
            }
            Kind::DoWhile => self.do_while(node),
            Kind::Foreach => self.foreach(node),
            Kind::Switch => self.switch(node),
            Kind::Try => self.try_statement(node),
            Kind::Return => self.return_statement(parts::<1>(node)[0], node),
            Kind::Break | Kind::Continue => self.break_or_continue(node),
            Kind::Goto => self.goto(node),
            Kind::Label => self.label_statement(node),
            Kind::Unset => {
                let place = self.place(parts::<1>(node)[0], Mode::Write);
                self.draft.add(OpKind::Unset, node).operand(Role::Exprs, Access::Modify, place.id);
                self.update(place);
            }
            Kind::Global => self.global(node),
            Kind::Static => self.static_variable(node),
            Kind::FuncDecl | Kind::Class => self.declaration(node),
            Kind::ConstDecl => self.constants(node),
            Kind::Use | Kind::GroupUse | Kind::HaltCompiler => {}
            _ => {
                let unused = self.expression_node(node);
                self.draft.discard(unused);
            }
        }
    }

    fn if_statement(&mut self, node: Node<'a>) {
        let end = self.draft.label();
        for arm in node.nodes() {
            let [condition, body] = parts(arm);
            if condition.is_null() {
                self.statement(body);
                break;
            }
            let (then, otherwise) = (self.draft.label(), self.draft.label());
            self.branch(condition, then, otherwise, arm);
            self.draft.enter(then, arm);
            self.statement(body);
            self.draft.jump(end, arm);
            self.draft.enter(otherwise, arm);
        }
        self.draft.enter(end, node);
    }

    fn loop_statement(&mut self, mut condition: Child<'a>, step: Child<'a>, body: Child<'a>, node: Node<'a>) {
        let [head, start, next, end] = self.labels();
        self.draft.enter(head, node);
        if condition.kind() == Some(Kind::ExprList) {
            let mut list = condition.children();
            condition = list.next_back().unwrap_or_default();
            list.for_each(|earlier| self.statement(earlier));
        }
        if !condition.is_null() {
            self.branch(condition, start, end, node);
        }
        self.draft.enter(start, node);
        self.breakable(end, next, node, |this| this.statement(body));
        self.draft.enter(next, node);
        self.statement(step);
        self.draft.jump(head, node);
        self.draft.enter(end, node);
    }

    fn do_while(&mut self, node: Node<'a>) {
        let ([body, condition], [start, next, end]) = (parts(node), self.labels());
        self.draft.enter(start, node);
        self.breakable(end, next, node, |this| this.statement(body));
        self.draft.enter(next, node);
        self.branch(condition, start, end, node);
        self.draft.enter(end, node);
    }

    fn foreach(&mut self, node: Node<'a>) {
        let ([subject, value, key, body], [head, start, next, end]) = (parts(node), self.labels());
        let is_by_reference = value.kind() == Some(Kind::Ref) || self.has_references(value);
        let (access, subject) = self.value_or_reference(subject, is_by_reference);
        let iterator =
            self.draft.add(OpKind::IteratorReset, node).operand(Role::Var, access, subject).result();
        self.draft.enter(head, node);
        let is_valid = self.draft.add(OpKind::IteratorValid, node).read(Role::Var, iterator).result();
        self.draft.jump_if(is_valid, start, end, node);

        self.draft.enter(start, node);
        let mode = if is_by_reference { Mode::Write } else { Mode::Read };
        let element =
            self.draft.add(OpKind::IteratorValue, node).mode(mode).read(Role::Var, iterator).result();
        let offset =
            key.node().map(|key| self.draft.add(OpKind::IteratorKey, key).read(Role::Var, iterator).result());
        match value.node() {
            Some(reference) if reference.kind() == Kind::Ref => {
                self.bind_to(parts::<1>(reference)[0], element, reference);
            }
            _ => self.assign_to(value, element, mode, value.node().unwrap_or(node)),
        }
        if let Some((target, offset)) = key.node().zip(offset) {
            self.assign_to(key, offset, Mode::Read, target);
        }
        self.breakable(end, next, node, |this| this.statement(body));
        self.draft.enter(next, node);
        self.draft.add(OpKind::IteratorNext, node).read(Role::Var, iterator);
        self.draft.jump(head, node);
        self.draft.enter(end, node);
    }

    fn global(&mut self, node: Node<'a>) {
        let [variable] = parts(node);
        self.globals.are_all_reached |= variable.node().and_then(variable_name).is_none();
        let place = self.place(variable, Mode::Write).id;
        self.draft.mark(place, Marks::GLOBAL);
        self.draft.add(OpKind::GlobalVar, node).operand(Role::Var, Access::Reference, place);
    }

    fn static_variable(&mut self, node: Node<'a>) {
        let [variable, default] = parts(node);
        let name = variable.node().and_then(variable_name).unwrap_or_default();
        let (variable, default) = (self.variable(name), self.default_value(name, default, node));
        self.draft.mark(variable, Marks::STATIC);
        let operation =
            self.draft.add(OpKind::StaticVar, node).operand(Role::Var, Access::Reference, variable);
        operation.read_any(Role::DefaultVar, default);
    }

    pub(super) fn labels<const N: usize>(&mut self) -> [Label; N] {
        std::array::from_fn(|_| self.draft.label())
    }
}
