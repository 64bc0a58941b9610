//! Spells out what `include`, `extract` and `$$x` do to the variables, once all of a function's are known.

use crate::flow::draft::{Draft, DraftOperand};
use crate::flow::store::Id;
use crate::flow::{Access, MAX_OPERANDS, Marks, Role};

/// A function may grow by so many pairs of such an operation and a variable, and by so many more for each operand.
const PAIRS: usize = 256;
const PAIRS_AN_OPERAND: usize = 16;

/// Puts the variables in the place of each operand that stands for them all. `earlier_operands` are those of the file.
pub(super) fn expand(draft: &mut Draft<'_>, earlier_operands: usize) {
    let Some(scope @ Id::Variable(index)) = draft.scope else { return };
    let scope_marks = std::mem::take(&mut draft.variables[index as usize].marks);
    let places = draft.operands.iter().filter(|operand| operand.id == scope).count();
    let pairs =
        places * draft.variables.iter().filter(|row| row.name.is_some() && !row.marks.binds()).count();
    let is_too_many = pairs > PAIRS + PAIRS_AN_OPERAND * draft.operands.len()
        || earlier_operands + draft.operands.len() + 2 * pairs > MAX_OPERANDS / 2;
    let marks = match scope_marks.binds() {
        true => Marks::BY_NAME,
        false if is_too_many => Marks::TOO_COSTLY,
        false => scope_marks,
    };
    let mut variables = Vec::new();
    for (index, row) in (0..).zip(&mut draft.variables) {
        if row.name.is_some() && !row.marks.intersects(Marks::THIS | Marks::REQUEST) {
            row.marks |= marks;
            variables.extend((!row.marks.binds()).then_some(Id::Variable(index)));
        }
    }

    let old = std::mem::take(&mut draft.operands);
    let mut new_places = Vec::with_capacity(old.len() + 1);
    for operand in old {
        new_places.push(draft.operands.len() as u32);
        if operand.id != scope {
            draft.operands.push(operand);
        } else if operand.role != Role::Previous {
            for &variable in &variables {
                draft.read(Role::Scope, variable);
                draft.operands.extend(
                    (operand.access == Access::Define).then_some(DraftOperand { id: variable, ..operand }),
                );
            }
        }
    }
    new_places.push(draft.operands.len() as u32);
    for operand in &mut draft.operands {
        if let Id::Value(definition) = &mut operand.id {
            *definition = new_places[*definition as usize];
        }
    }
    draft.operations.iter_mut().for_each(|it| it.first_operand = new_places[it.first_operand as usize]);
    draft.finish();
}
