use std::{fmt, iter};

use super::{Function, Operation, Term, present};
use crate::flow::store::{Script, ValueRow, VariableRow};
use crate::flow::{Access, Marks, OpKind, Role};

handle! {
    /// An SSA temporary. It is defined once, at a place that every path to its uses passes.
    Value: ValueRow, in values
}

handle! {
    /// A variable of one function.
    Variable: VariableRow<'s>, in variables
}

impl<'s> Value<'s> {
    /// Its place in [`Function::values`]. The text format counts from 1.
    pub fn index(self) -> usize {
        (self.id - Function::new(self.script, self.row().function).first_value()) as usize
    }

    /// The variable that it is a version of.
    pub fn variable(self) -> Option<Variable<'s>> {
        present(self.row().variable).map(|id| Variable::new(self.script, id))
    }

    /// The operation or phi that defines it.
    ///
    /// There is none for what a variable holds at the entry: nothing in a function, and in `{main}`
    /// whatever the including code left there.
    pub fn definition(self) -> Option<Operation<'s>> {
        present(self.row().definition).map(|id| Operation::new(self.script, id))
    }

    /// Itself, and then each value that plain assignments have copied it from, up to 64 of them.
    pub fn copied_from(self) -> impl Iterator<Item = Self> {
        iter::successors(Some(self), |copy| copy.assigned()?.value()).take(65)
    }

    /// What an assignment has given it, unless that is to an element or a property, which may convert it.
    pub(in crate::flow) fn assigned(self) -> Option<Term<'s>> {
        let assignment = self.definition().filter(|operation| operation.kind() == OpKind::Assign)?;
        let target = assignment.operands().next().filter(|target| target.access == Access::Define)?;
        target.term.value().and(assignment.term(Role::Expr))
    }

    /// The operations and phis that use it, once for each operand.
    pub fn uses(self) -> impl Iterator<Item = Operation<'s>> {
        uses(self.script, self.row().first_use)
    }
}

impl<'s> Variable<'s> {
    /// The name, without the `$`.
    pub fn name(self) -> &'s [u8] {
        self.row().name.unwrap_or_default()
    }

    /// The other ways to reach it.
    pub fn marks(self) -> Marks {
        self.row().marks
    }

    /// Whether it has no versions, and is a [`Term::Bound`](super::Term::Bound) wherever it stands.
    pub fn is_bound(self) -> bool {
        self.marks().binds()
    }

    /// Its SSA values. A bound variable has none.
    pub fn versions(self) -> impl Iterator<Item = Value<'s>> {
        let value = move |id| present(id).map(|id| Value::new(self.script, id));
        iter::successors(value(self.row().first_version), move |version| value(version.row().next_version))
    }

    /// The operations that read or write it, or any version of it, once for each operand.
    pub fn occurrences(self) -> impl Iterator<Item = Operation<'s>> {
        let of_versions =
            self.versions().flat_map(|value| value.definition().into_iter().chain(value.uses()));
        uses(self.script, self.row().first_use).chain(of_versions)
    }
}

fn uses<'s>(script: &'s Script<'s>, first: u32) -> impl Iterator<Item = Operation<'s>> {
    let operand = |id: u32| script.operands.get(id as usize);
    iter::successors(operand(first), move |row| operand(row.next_use))
        .map(|row| Operation::new(script, row.operation))
}

impl fmt::Debug for Value<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Var#{}", self.index() + 1)?;
        self.variable().map_or(Ok(()), |variable| write!(f, "<{variable:?}>"))
    }
}

impl fmt::Debug for Variable<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "${}", self.name().escape_ascii())
    }
}
