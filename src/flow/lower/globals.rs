//! Which variables of `{main}` the file reaches as globals.

use foldhash::HashSet;

use crate::flow::draft::Draft;
use crate::flow::store::{Constant, Id};
use crate::flow::{Marks, OpKind, Role};

#[derive(Default)]
pub(super) struct Globals<'a> {
    named: HashSet<&'a [u8]>,
    /// Some global is reached by a name that is not known until run time.
    pub are_all_reached: bool,
}

impl<'a> Globals<'a> {
    /// Takes in the uses of `global` and `$GLOBALS` in one function.
    pub fn collect_from(&mut self, draft: &Draft<'a>, constants: &[Constant<'a>]) {
        for (index, variable) in
            (0..).zip(&draft.variables).filter(|(_, row)| row.marks.contains(Marks::GLOBAL))
        {
            match variable.name {
                Some(b"GLOBALS") => self.collect_offsets_of(Id::Variable(index), draft, constants),
                name => self.named.extend(name),
            }
        }
    }

    fn collect_offsets_of(&mut self, array: Id, draft: &Draft<'a>, constants: &[Constant<'a>]) {
        for operation in &draft.operations {
            let operands = &draft.operands[operation.operands()];
            if !operands
                .iter()
                .any(|operand| operand.id == array && !matches!(operand.role, Role::Updated | Role::Previous))
            {
                continue;
            }
            if operation.kind == OpKind::ArrayDimFetch
                && let Some(Id::Constant(offset)) = operands.get(1).map(|operand| operand.id)
                && let Constant::Scalar(offset) = constants[offset as usize]
                && let Some(name) = offset.bytes()
            {
                self.named.insert(name);
            } else {
                self.are_all_reached = true;
            }
        }
    }

    pub fn mark_in(&self, main: &mut Draft<'a>) {
        for variable in &mut main.variables {
            if let Some(name) = variable.name.filter(|_| !variable.marks.contains(Marks::THIS)) {
                let is_reached = self.are_all_reached || self.named.contains(name);
                variable.marks |=
                    if is_reached { Marks::TOP_LEVEL | Marks::GLOBAL } else { Marks::TOP_LEVEL };
            }
        }
    }
}

/// The marks that a variable has by its name alone.
#[inline]
pub(super) fn marks_of(name: &[u8]) -> Marks {
    match name {
        b"this" => Marks::THIS,
        b"GLOBALS" => Marks::GLOBAL,
        b"_GET" | b"_POST" | b"_COOKIE" | b"_REQUEST" | b"_FILES" | b"_SERVER" | b"_ENV" | b"_SESSION" => {
            Marks::GLOBAL | Marks::REQUEST
        }
        // Built-in functions set these two in their caller.
        b"http_response_header" | b"php_errormsg" => Marks::BY_NAME,
        _ => Marks::empty(),
    }
}
