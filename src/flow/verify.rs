//! Checks that a graph has the shape that its users are promised.

use std::fmt;

use foldhash::HashSet;

use super::{Access, Block, Dominators, Function, OpKind, Operation, Role, Term, Value};

/// A broken promise of a graph, which is a fault of phast's. See [`Function::verify`].
#[derive(Clone, Debug)]
pub struct Violation(String);

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Violation {}

macro_rules! require {
    ($holds:expr, $($message:tt)*) => {
        if !$holds {
            return Err(format!($($message)*));
        }
    };
}

impl Function<'_> {
    /// Checks the graph: each value has one definition, which dominates its uses; a phi has an operand for
    /// each predecessor; edges are symmetric; and no trivial phi or jump-only block is left.
    ///
    /// # Errors
    ///
    /// The first thing that does not hold.
    pub fn verify(self) -> Result<(), Violation> {
        let checked =
            edges(self).and_then(|()| self.blocks().try_for_each(shape)).and_then(|()| values(self));
        checked.map_err(|problem| Violation(format!("{self:?}: {problem}")))
    }
}

fn edges(function: Function<'_>) -> Result<(), String> {
    let mut unmatched: HashSet<_> =
        function.blocks().flat_map(|from| from.successors().map(move |to| (from, to))).collect();
    for to in function.blocks() {
        for from in to.predecessors() {
            require!(unmatched.remove(&(from, to)), "{to:?} lists {from:?} without an edge, or twice");
        }
    }
    require!(unmatched.is_empty(), "no predecessor is listed for the edges {unmatched:?}");
    require!(function.entry().predecessors().len() == 0, "the entry has a predecessor");
    require!(function.reverse_postorder().len() == function.blocks().len(), "a block cannot be reached");
    Ok(())
}

fn shape(block: Block<'_>) -> Result<(), String> {
    let last = block.terminator();
    for operation in block.operations() {
        require!(operation.kind().is_terminator() == (operation == last), "{operation:?} is misplaced");
        require!(operation.block() == block, "{operation:?} names another block");
    }
    let targets = match last.kind() {
        OpKind::Jump => 1,
        OpKind::JumpIf => 2,
        OpKind::Switch | OpKind::MatchTable => last.operands().len(),
        OpKind::EndFinally => block.targets().len().max(1),
        _ => 0,
    };
    require!(block.targets().len() == targets, "{last:?} has the wrong number of targets");
    let only_jumps = last.kind() == OpKind::Jump && block.operations().len() == 1;
    let is_needed = || block.index() == 0 || block.targets().all(|target| target == block);
    require!(!only_jumps || is_needed(), "{block:?} only jumps");
    let throwing = block.operations().filter(|operation| operation.can_throw()).count();
    require!(
        block.handler().is_none() || throwing == 1,
        "{block:?} has {throwing} operations that can throw"
    );
    for phi in block.phis() {
        require!(
            phi.terms(Role::Vars).count() == block.predecessors().len(),
            "{phi:?} does not fit {block:?}"
        );
        let mut inputs = phi.terms(Role::Vars).filter(|&input| Some(input) != phi.term(Role::Result));
        let first = inputs.next();
        // Equal literals can come from different places in the source.
        let differs = |input| Some(input) != first || matches!(input, Term::Literal(_));
        require!(inputs.any(differs), "{phi:?} is trivial");
    }
    Ok(())
}

fn values(function: Function<'_>) -> Result<(), String> {
    let dominators = function.dominators();
    let mut counts = vec![(0, 0); function.values().len()];
    for operation in function.operations() {
        let block = operation.block();
        let mut predecessors = block.predecessors();
        for operand in operation.operands() {
            let is_phi_input = operation.kind() == OpKind::Phi && operand.role == Role::Vars;
            let from = is_phi_input.then(|| predecessors.next()).flatten();
            let Term::Value(value) = operand.term else { continue };
            require!(
                value.variable().is_none_or(|variable| !variable.is_bound()),
                "{value:?} is of a bound variable"
            );
            if operand.access == Access::Define {
                require!(value.definition() == Some(operation), "{value:?} does not know {operation:?}");
                counts[value.index()].0 += 1;
            } else {
                require!(
                    reaches(value, operation, from, &dominators),
                    "{value:?} does not dominate {operation:?}"
                );
                counts[value.index()].1 += 1;
            }
        }
    }
    for (value, (definitions, uses)) in function.values().zip(counts) {
        let is_from_entry = value.definition().is_none() && value.variable().is_some();
        require!(definitions == usize::from(!is_from_entry), "{value:?} has {definitions} definitions");
        require!(value.uses().count() == uses, "{value:?} does not know its uses");
    }
    Ok(())
}

/// A phi uses its operand at the end of the predecessor, `from`.
fn reaches<'s>(
    value: Value<'s>,
    user: Operation<'s>,
    from: Option<Block<'s>>,
    dominators: &Dominators<'s>,
) -> bool {
    let Some(definition) = value.definition() else { return true };
    match from {
        None if definition.block() == user.block() => definition.sequence() < user.sequence(),
        _ => dominators.dominates(definition.block(), from.unwrap_or(user.block())),
    }
}
