//! `try`, `catch` and `finally`.
//!
//! A `finally` block is there once, since copies for each way out would multiply when they nest. Each way
//! in notes its number, and `EndFinally` resumes it.

use indexmap::IndexSet;

use super::Lowerer;
use super::jumps::Target;
use crate::ast::{Child, Node, typed};
use crate::flow::draft::Label;
use crate::flow::store::{Constant, Id};
use crate::flow::{Access, Mode, OpKind, Role};
use crate::source::Span;

pub(super) struct Finally {
    statement: Span,
    entry: Label,
    ways_out: IndexSet<WayOut>,
    /// A temporary for the index of the way out.
    selector: Id,
    /// A temporary for what is being returned or thrown.
    payload: Id,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum WayOut {
    Jump(Target),
    /// With a value, if it says how that is taken.
    Return(Option<Access>),
    Throw,
}

impl<'a> Lowerer<'a> {
    pub(super) fn try_statement(&mut self, statement: typed::Try<'a>) {
        let (node, finally, start) = (*statement, Child::from(statement.finally()), self.draft.label());
        // What comes before must not share the edge to the handler.
        self.draft.enter(start, node);
        let Some(finally_body) = finally.node() else { return self.try_and_catch(statement) };
        let [handler, entry, end] = self.labels();
        let (selector, payload) = (self.draft.temporary(), self.draft.temporary());
        let ways_out = IndexSet::new();
        self.jumps.finallies.push(Finally { statement: node.span(), entry, ways_out, selector, payload });
        let outer = self.draft.handler.replace(handler);
        self.try_and_catch(statement);
        self.go_to(Target { label: end, offset: node.span().start }, node);
        self.draft.handler = outer;
        let exception = self.start_handler(handler, finally_body);
        self.enter_finally(WayOut::Throw, exception, false, finally_body);
        let ways_out = self.jumps.finallies.pop().map(|finally| finally.ways_out).unwrap_or_default();

        self.draft.enter(entry, finally_body);
        let outer = std::mem::replace(&mut self.jumps.is_in_finally, true);
        self.statement(finally);
        self.jumps.is_in_finally = outer;
        let labels: Vec<Label> = ways_out.iter().map(|_| self.draft.label()).collect();
        self.draft
            .add(OpKind::EndFinally, finally_body)
            .read(Role::Cond, selector)
            .end(labels.iter().copied());
        for (way_out, label) in ways_out.into_iter().zip(labels) {
            self.draft.enter(label, finally_body);
            match way_out {
                WayOut::Jump(target) if target.label == end => self.draft.jump(end, finally_body),
                WayOut::Jump(target) => self.go_to(target, finally_body),
                WayOut::Return(access) => {
                    self.leave_function(access.map(|access| (access, payload)), finally_body)
                }
                WayOut::Throw => self.throw(payload, finally_body),
            }
        }
        self.draft.enter(end, node);
    }

    fn try_and_catch(&mut self, statement: typed::Try<'a>) {
        let (node, body) = (*statement, statement.try_());
        let Some(first) = statement.catches().next().map(|first| *first) else { return self.statement(body) };
        let [handler, end] = self.labels();
        let outer = self.draft.handler.replace(handler);
        self.statement(body);
        self.draft.handler = outer;
        self.draft.jump(end, node);
        let exception = self.start_handler(handler, first);
        for clause in statement.catches() {
            let (catch, [caught, next_catch]) = (*clause, self.labels());
            for class in clause.class() {
                let (class, next_class) = (self.class(class.into()), self.draft.label());
                let test = self.draft.add_as(OpKind::InstanceOf, catch, false);
                let is_caught = test.read(Role::Expr, exception).read(Role::Class, class).result();
                self.draft.jump_if(is_caught, caught, next_class, catch);
                self.draft.enter(next_class, catch);
            }
            self.draft.jump(next_catch, catch);
            self.draft.enter(caught, catch);
            if let Some(variable) = clause.var() {
                self.assign_to(variable.into(), exception, Mode::Read, catch);
            }
            self.statement(clause.stmts());
            self.draft.jump(end, catch);
            self.draft.enter(next_catch, catch);
        }
        self.throw(exception, first);
        self.draft.enter(end, node);
    }

    fn start_handler(&mut self, handler: Label, node: Node<'a>) -> Id {
        self.draft.enter(handler, node);
        self.draft.add(OpKind::Catch, node).result()
    }

    pub(super) fn throw(&mut self, exception: Id, node: Node<'a>) {
        self.draft.add(OpKind::Throw, node).read(Role::Expr, exception).end([]);
    }

    /// Jumps to `target`, by way of the first `finally` that stands between.
    pub(super) fn go_to(&mut self, target: Target, node: Node<'a>) {
        let is_left = |Finally { statement, .. }: &Finally| {
            target.offset <= statement.start || target.offset >= statement.end
        };
        if self.draft.has_ended() || !self.jumps.finallies.last().is_some_and(is_left) {
            self.draft.jump(target.label, node);
        } else {
            self.enter_finally(WayOut::Jump(target), Id::NULL, false, node);
        }
    }

    pub(super) fn return_through_finally(
        &mut self,
        value: Option<(Access, Id)>,
        is_checked: bool,
        node: Node<'a>,
    ) {
        let (access, value) = value.unzip();
        let mut value = value.unwrap_or(Id::NULL);
        if access == Some(Access::Reference) {
            value = self.draft.snapshot(value, Mode::Write, node);
        }
        self.enter_finally(WayOut::Return(access), value, is_checked, node);
    }

    fn enter_finally(&mut self, way_out: WayOut, value: Id, can_throw: bool, node: Node<'a>) {
        let Some(finally) = self.jumps.finallies.last_mut() else { return };
        if !self.draft.is_live {
            return self.draft.jump(finally.entry, node);
        }
        let (index, _) = finally.ways_out.insert_full(way_out);
        let Finally { entry, selector, payload, .. } = *finally;
        if value == Id::NULL && !can_throw {
            self.draft.copy(payload, value, node);
        } else {
            self.draft.assign_temporary(payload, value, node, can_throw);
        }
        let index = self.constant(Constant::Int(index as i64));
        self.draft.assign_temporary(selector, index, node, false);
        self.draft.jump(entry, node);
    }
}
