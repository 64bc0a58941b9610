//! Statements, with the loops and `if`.

use super::Lowerer;
use crate::ast::typed::{self, LoopTarget, Typed};
use crate::ast::{Child, Kind, Node};
use crate::flow::draft::Label;
use crate::flow::{Access, Marks, Mode, OpKind, Role};

impl<'a> Lowerer<'a> {
    #[inline]
    pub(super) fn statement(&mut self, statement: impl Into<Child<'a>>) {
        if let Some(node) = statement.into().node() {
            self.nested_statement(node);
        }
    }

    fn nested_statement(&mut self, node: Node<'a>) {
        self.deeper(node, |this| this.statement_node(node));
    }

    fn statement_node(&mut self, node: Node<'a>) {
        match node.typed() {
            Typed::StmtList(_) | Typed::ExprList(_) => {
                node.children().for_each(|inner| self.statement(inner))
            }
            Typed::Namespace(namespace) => self.statement(namespace.stmts()),
            Typed::Declare(declare) => self.statement(declare.stmts()),
            Typed::Echo(echo) => {
                let value = self.expression(echo.expr());
                self.draft.add(OpKind::Echo, node).read(Role::Expr, value);
            }
            Typed::If(statement) => self.if_statement(statement),
            Typed::While(it) => self.loop_statement(*it.cond(), Child::NULL, it.stmts().into(), node),
            Typed::For(it) => {
                self.statement(it.init());
                self.loop_statement(it.cond().into(), it.loop_().into(), it.stmts().into(), node);
            }
            Typed::DoWhile(statement) => self.do_while(statement),
            Typed::Foreach(statement) => self.foreach(statement),
            Typed::Switch(statement) => self.switch(statement),
            Typed::Try(statement) => self.try_statement(statement),
            Typed::Return(statement) => self.return_statement(statement.expr().into(), node),
            Typed::Break(jump) => self.break_or_continue(jump.depth().into(), node),
            Typed::Continue(jump) => self.break_or_continue(jump.depth().into(), node),
            Typed::Goto(goto) => self.goto(goto.label(), node),
            Typed::Label(label) => self.label_statement(label.name(), node),
            Typed::Unset(unset) => {
                let place = self.place(*unset.var(), Mode::Write);
                self.draft.add(OpKind::Unset, node).operand(Role::Exprs, Access::Modify, place.id);
                self.update(place);
            }
            Typed::Global(global) => self.global(global.var(), node),
            Typed::Static(declaration) => self.static_variable(declaration),
            Typed::FuncDecl(_) | Typed::Class(_) => self.declaration(node),
            Typed::ConstDecl(_) => self.constants(node),
            Typed::Use(_) | Typed::GroupUse(_) | Typed::HaltCompiler(_) => {}
            _ => {
                let unused = self.expression_node(node);
                self.draft.discard(unused);
            }
        }
    }

    fn if_statement(&mut self, statement: typed::If<'a>) {
        let (node, end) = (*statement, self.draft.label());
        for branch in statement.items() {
            let (arm, body) = (*branch, branch.stmts());
            let Some(condition) = branch.cond() else {
                self.statement(body);
                break;
            };
            let (then, otherwise) = (self.draft.label(), self.draft.label());
            self.branch(*condition, then, otherwise, arm);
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

    fn do_while(&mut self, statement: typed::DoWhile<'a>) {
        let (node, body, [start, next, end]) = (*statement, statement.stmts(), self.labels());
        self.draft.enter(start, node);
        self.breakable(end, next, node, |this| this.statement(body));
        self.draft.enter(next, node);
        self.branch(*statement.cond(), start, end, node);
        self.draft.enter(end, node);
    }

    fn foreach(&mut self, statement: typed::Foreach<'a>) {
        let (node, body, [head, start, next, end]) = (*statement, statement.stmts(), self.labels());
        let (subject, value, key) =
            (*statement.expr(), Child::from(statement.value()), Child::from(statement.key()));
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
        match statement.value() {
            LoopTarget::Ref(reference) => self.bind_to(*reference.var(), element, *reference),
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

    fn global(&mut self, variable: typed::Var<'a>, node: Node<'a>) {
        self.globals.are_all_reached |= variable.name().bytes().is_none();
        let place = self.place(variable.into(), Mode::Write);
        self.draft.mark(place.root.unwrap_or_default(), Marks::GLOBAL);
        self.draft.add(OpKind::GlobalVar, node).operand(Role::Var, Access::Reference, place.id);
    }

    fn static_variable(&mut self, declaration: typed::Static<'a>) {
        let (node, default) = (*declaration, declaration.default().into());
        let name = declaration.var().name().bytes().unwrap_or_default();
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
