//! Writes a converted function into the script. Values are numbered as they first appear.

use super::edges::Edges;
use super::refill;
use super::versions::Versions;
use crate::flow::draft::Draft;
use crate::flow::store::{BlockRow, Id, NONE, OperandRow, OperationRow, Script, ValueRow, indices};
use crate::flow::{Access, Mode, OpKind, Role, pages};

pub(super) fn append<'a>(
    draft: &Draft<'a>,
    edges: &Edges,
    versions: &Versions,
    numbers: &mut Vec<u32>,
    function: u32,
    script: &mut Script<'a>,
) {
    refill(numbers, versions.first_phi as usize + versions.phis.len(), NONE);
    let (first_block, first_variable) = (script.blocks.len() as u32, script.variables.len() as u32);
    let (first_value, first_operand) = (script.values.len(), script.operands.len());
    let (phis, operands) = (versions.phis.len(), draft.operands.len());
    pages::reserve(&mut script.blocks, edges.order.len());
    pages::reserve(&mut script.neighbours, 2 * edges.pairs().len());
    pages::reserve(&mut script.operations, draft.operations.len() + phis);
    pages::reserve(&mut script.operands, operands + phis + versions.inputs.len());
    pages::reserve(&mut script.values, operands / 2 + phis);
    pages::reserve(&mut script.variables, draft.variables.len());
    script.variables.extend_from_slice(&draft.variables);
    let mut writer =
        Writer { draft, edges, versions, numbers, script, function, first_block, first_variable };
    edges.order.iter().for_each(|&block| writer.block(block));
    link_uses(script, first_operand, first_value);
    let row = &mut script.functions[function as usize];
    row.blocks = first_block..script.blocks.len() as u32;
    row.values = first_value as u32..script.values.len() as u32;
    row.variables = first_variable..script.variables.len() as u32;
}

struct Writer<'w, 'a> {
    draft: &'w Draft<'a>,
    edges: &'w Edges,
    versions: &'w Versions,
    /// The value of each version that has appeared.
    numbers: &'w mut [u32],
    script: &'w mut Script<'a>,
    function: u32,
    first_block: u32,
    first_variable: u32,
}

impl<'a> Writer<'_, 'a> {
    fn block(&mut self, index: u32) {
        let (draft, edges, first_block) = (self.draft, self.edges, self.first_block);
        let block = &draft.blocks[index as usize];
        let operations = &draft.operations[indices(&block.operations)];
        let start = self.script.operations.len() as u32;
        self.phis(index, &operations[0]);
        let middle = self.script.operations.len() as u32;
        operations.iter().for_each(|operation| self.operation(operation));

        let renumbered = |block: u32| first_block + edges.places[block as usize];
        let target_of = |&label| renumbered(edges.destination(draft, label));
        let neighbours = &mut self.script.neighbours;
        let first_predecessor = neighbours.len() as u32;
        neighbours.extend(edges.predecessors_of(index).iter().copied().map(renumbered));
        let first_target = neighbours.len() as u32;
        neighbours.extend(draft.targets[indices(&block.targets)].iter().map(target_of));
        self.script.blocks.push(BlockRow {
            function: self.function,
            phis: start..middle,
            operations: middle..self.script.operations.len() as u32,
            predecessors: first_predecessor..first_target,
            targets: first_target..neighbours.len() as u32,
            handler: block.handler.as_ref().map_or(NONE, target_of),
        });
    }

    /// They take their place in the source from the block's first operation.
    fn phis(&mut self, block: u32, first: &OperationRow<'a>) {
        let (versions, count) = (self.versions, self.edges.predecessors_of(block).len());
        let mut index = versions.first_phis[block as usize];
        while let Some(phi) = versions.phis.get(index as usize) {
            let first_operand = self.script.operands.len();
            let result = self.version(versions.first_phi + index, phi.variable);
            self.operand(Role::Result, Access::Define, result);
            for &input in &versions.inputs[phi.first_input as usize..][..count] {
                let input = self.version(input, phi.variable);
                self.operand(Role::Vars, Access::Read, input);
            }
            let row = OperationRow {
                kind: OpKind::Phi,
                mode: Mode::Read,
                function: NONE,
                can_throw: false,
                ..*first
            };
            self.close_operation(&row, first_operand);
            index = phi.next;
        }
    }

    #[inline]
    fn operation(&mut self, operation: &OperationRow<'a>) {
        let (draft, range) = (self.draft, operation.operands());
        if operation.kind == OpKind::Fetch && self.is_needless_copy(range.start + 1) {
            return;
        }
        let first_operand = self.script.operands.len();
        for (operand, index) in draft.operands[range.clone()].iter().zip(range) {
            if !(matches!(operand.role, Role::Updated | Role::Previous) && draft.is_bound(operand.id)) {
                let id = self.final_id(index);
                self.operand(operand.role, operand.access, id);
            }
        }
        self.close_operation(operation, first_operand);
    }

    #[inline(always)]
    fn close_operation(&mut self, operation: &OperationRow<'a>, first_operand: usize) {
        self.script.operations.push(OperationRow {
            first_operand: first_operand as u32,
            operand_count: (self.script.operands.len() - first_operand) as u32,
            block: self.script.blocks.len() as u32,
            ..*operation
        });
    }

    #[inline(always)]
    fn operand(&mut self, role: Role, access: Access, id: Id) {
        let operation = self.script.operations.len() as u32;
        self.script.operands.push(OperandRow { id, operation, next_use: NONE, role, access });
    }

    #[inline(always)]
    fn final_id(&mut self, index: usize) -> Id {
        match self.draft.operands[index].id {
            constant @ Id::Constant(_) => constant,
            Id::Value(definition) => self.version(definition, NONE),
            Id::Variable(variable) => match self.versions.of_operands[index] {
                NONE => Id::Variable(self.first_variable + variable),
                version => self.version(version, variable),
            },
        }
    }

    #[inline(always)]
    fn version(&mut self, version: u32, variable: u32) -> Id {
        let version = self.versions.settled(version) as usize;
        if self.numbers[version] == NONE {
            if self.is_needless_copy(version) {
                return self.source_of_copy(version);
            }
            self.numbers[version] = self.script.values.len() as u32;
            let is_named = self.draft.variables.get(variable as usize).is_some_and(|row| row.name.is_some());
            let variable = if is_named { self.first_variable + variable } else { NONE };
            let function = self.function;
            self.script.values.push(ValueRow {
                function,
                variable,
                definition: NONE,
                first_use: NONE,
                next_version: NONE,
            });
        }
        Id::Value(self.numbers[version])
    }

    /// A copy can be of another copy.
    #[inline(never)]
    fn source_of_copy(&mut self, mut copy: usize) -> Id {
        loop {
            let source = match self.draft.operands[copy - 1].id {
                Id::Constant(_) => break,
                Id::Value(definition) => definition,
                Id::Variable(_) => self.versions.settled(self.versions.of_operands[copy - 1]),
            };
            if !self.is_needless_copy(source as usize) {
                break;
            }
            copy = source as usize;
        }
        self.final_id(copy - 1)
    }

    #[inline(always)]
    fn is_needless_copy(&self, version: usize) -> bool {
        let operands = &self.draft.operands;
        operands.get(version).is_some_and(|operand| operand.is_copy)
            && !self.draft.is_bound(operands[version - 1].id)
    }
}

/// Goes backwards, so that each list comes out in order.
fn link_uses(script: &mut Script<'_>, first_operand: usize, first_value: usize) {
    for (index, operand) in script.operands.iter_mut().enumerate().skip(first_operand).rev() {
        let first_use = match operand.id {
            Id::Constant(_) => continue,
            Id::Value(value) if operand.access == Access::Define => {
                script.values[value as usize].definition = operand.operation;
                continue;
            }
            Id::Value(value) => &mut script.values[value as usize].first_use,
            Id::Variable(variable) => &mut script.variables[variable as usize].first_use,
        };
        operand.next_use = std::mem::replace(first_use, index as u32);
    }
    for (index, value) in script.values.iter_mut().enumerate().skip(first_value).rev() {
        if let Some(variable) = script.variables.get_mut(value.variable as usize) {
            value.next_version = std::mem::replace(&mut variable.first_version, index as u32);
        }
    }
}
