//! The expressions that are control flow, and `switch`.

use super::Lowerer;
use crate::ast::{BinaryOp, Child, Kind, Node, TypeKind, typed};
use crate::flow::draft::Label;
use crate::flow::store::Id;
use crate::flow::{Mode, OpKind, Role};

/// One test of a `switch` or a `match`: the candidate, where it leads, and its arm.
type Case<'a> = (Child<'a>, Label, Node<'a>);

impl<'a> Lowerer<'a> {
    /// Tests a condition. `&&` and `||` jump straight to the outcome, so each side guards its branch.
    pub(super) fn branch(&mut self, condition: Child<'a>, if_true: Label, if_false: Label, node: Node<'a>) {
        if let Some(logic) = typed::BinaryOp::cast(condition)
            && let operator @ (BinaryOp::BoolAnd | BinaryOp::BoolOr) = logic.flags()
        {
            let (left, right, logic, second) = (*logic.left(), *logic.right(), *logic, self.draft.label());
            let outcomes = if operator == BinaryOp::BoolAnd { (second, if_false) } else { (if_true, second) };
            return self.deeper(logic, |this| {
                this.branch(left, outcomes.0, outcomes.1, logic);
                this.draft.enter(second, logic);
                this.branch(right, if_true, if_false, logic);
            });
        }
        match self.expression(condition) {
            // `while (true)` has no way out at its head.
            Id::TRUE if matches!(node.kind(), Kind::While | Kind::DoWhile | Kind::For) => {
                self.draft.jump(if_true, node)
            }
            value => self.draft.jump_if(value, if_true, if_false, node),
        }
    }

    /// Gives `first` if the truth of `test` is `wanted`, and else what `second` works out.
    pub(super) fn either(
        &mut self,
        first: Id,
        (test, wanted): (Id, bool),
        node: Node<'a>,
        second: impl FnOnce(&mut Self) -> Id,
    ) -> Id {
        let (result, [otherwise, end]) = (self.draft.temporary(), self.labels());
        self.draft.copy(result, first, node);
        let (if_true, if_false) = if wanted { (end, otherwise) } else { (otherwise, end) };
        self.draft.jump_if(test, if_true, if_false, node);
        self.draft.enter(otherwise, node);
        let value = second(self);
        if self.draft.has_just_made(value) {
            self.draft.copy(result, value, node);
        } else {
            self.draft.assign_temporary(result, value, node, false);
        }
        self.join(end, result, node)
    }

    /// The temporary is read at once, so that the search for its versions ends at the arms.
    pub(super) fn join(&mut self, end: Label, result: Id, node: Node<'a>) -> Id {
        self.draft.enter(end, node);
        self.draft.snapshot(result, Mode::Read, node)
    }

    #[inline(never)]
    pub(super) fn logical(&mut self, is_or: bool, logic: typed::BinaryOp<'a>) -> Id {
        let (node, left) = (*logic, self.expression(logic.left()));
        self.either(if is_or { Id::TRUE } else { Id::FALSE }, (left, is_or), node, |this| {
            this.unary(OpKind::Cast(TypeKind::Bool), *logic.right(), node)
        })
    }

    pub(super) fn unless_set(
        &mut self,
        value: Id,
        node: Node<'a>,
        second: impl FnOnce(&mut Self) -> Id,
    ) -> Id {
        let is_set = self.draft.add(OpKind::Isset, node).read(Role::Vars, value).result();
        self.either(value, (is_set, true), node, second)
    }

    #[inline(never)]
    pub(super) fn conditional(&mut self, conditional: typed::Conditional<'a>) -> Id {
        let (node, condition, if_false) = (*conditional, *conditional.cond(), *conditional.false_());
        let Some(if_true) = conditional.true_() else {
            let value = self.expression(condition);
            return self.either(value, (value, true), node, |this| this.expression(if_false));
        };
        let (result, [then, otherwise, end]) = (self.draft.temporary(), self.labels());
        self.branch(condition, then, otherwise, node);
        self.arm(then, *if_true, (result, end), node);
        self.arm(otherwise, if_false, (result, end), node);
        self.join(end, result, node)
    }

    fn arm(&mut self, start: Label, value: Child<'a>, (result, end): (Id, Label), node: Node<'a>) {
        self.draft.enter(start, node);
        let value = self.expression(value);
        self.draft.assign_temporary(result, value, node, false);
        self.draft.jump(end, node);
    }

    #[inline(never)]
    pub(super) fn match_expression(&mut self, expression: typed::Match<'a>) -> Id {
        let (node, [unmatched, end]) = (*expression, self.labels());
        let (subject, result) = (self.expression(expression.cond()), self.draft.temporary());
        let arms: Vec<Case> =
            expression.stmts().map(|arm| (arm.cond().into(), self.draft.label(), *arm)).collect();
        let cases =
            arms.iter().flat_map(|&(list, label, arm)| list.children().map(move |case| (case, label, arm)));
        self.dispatch(subject, cases, default_of(&arms).unwrap_or(unmatched), node);
        for (arm, &(_, label, _)) in expression.stmts().zip(&arms) {
            self.arm(label, *arm.expr(), (result, end), *arm);
        }
        self.draft.enter(unmatched, node);
        self.draft.add(OpKind::MatchError, node).read(Role::Cond, subject).end([]);
        self.join(end, result, node)
    }

    pub(super) fn switch(&mut self, switch: typed::Switch<'a>) {
        let (node, end) = (*switch, self.draft.label());
        let subject = self.expression(switch.cond());
        let arms: Vec<Case> =
            switch.stmts().map(|arm| (arm.cond().into(), self.draft.label(), *arm)).collect();
        let cases = arms.iter().copied().filter(|(case, ..)| !case.is_null());
        self.dispatch(subject, cases, default_of(&arms).unwrap_or(end), node);
        self.breakable(end, end, node, |this| {
            for (arm, &(_, label, _)) in switch.stmts().zip(&arms) {
                this.draft.enter(label, *arm);
                this.statement(arm.stmts());
            }
        });
        self.draft.enter(end, node);
    }

    /// Literals make one table. Other cases are worked out in turn, and only until one fits.
    fn dispatch(
        &mut self,
        subject: Id,
        cases: impl Iterator<Item = Case<'a>> + Clone,
        default: Label,
        node: Node<'a>,
    ) {
        let (table, role, comparison) = match node.kind() {
            Kind::Switch => (OpKind::Switch, Role::Cases, BinaryOp::IsEqual),
            _ => (OpKind::MatchTable, Role::ArmConditions, BinaryOp::IsIdentical),
        };
        if cases.clone().all(|(case, ..)| case.node().is_none()) {
            self.draft.add(table, node).read(Role::Cond, subject);
            for (case, ..) in cases.clone() {
                let literal = self.expression(case);
                self.draft.read(role, literal);
            }
            return self.draft.end(cases.map(|(_, label, _)| label).chain([default]));
        }
        for (case, label, arm) in cases {
            let (case, next) = (self.expression(case), self.draft.label());
            let fits = self.binary(comparison, subject, case, arm);
            self.draft.jump_if(fits, label, next, arm);
            self.draft.enter(next, arm);
        }
        self.draft.jump(default, node);
    }
}

fn default_of(arms: &[Case<'_>]) -> Option<Label> {
    arms.iter().find(|(case, ..)| case.is_null()).map(|&(_, label, _)| label)
}
