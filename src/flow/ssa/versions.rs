//! Finds the version of a variable that each operand reads, as in Braun et al., "Simple and Efficient
//! Construction of Static Single Assignment Form".
//!
//! Every block is sealed by now, so variables can be taken one at a time. What is known of a block then
//! fits in one row, with no hashing, and a list of unfilled phis takes the place of recursion.

use super::edges::Edges;
use super::{pages, refill};
use crate::flow::draft::Draft;
use crate::flow::store::{Id, NONE, indices};
use crate::flow::{Access, Marks};

/// A version is a number: first come the operands, which define them, then what each variable holds at the
/// entry, then the phis.
#[derive(Default)]
pub(super) struct Versions {
    /// For each operand that has a variable that is not bound.
    pub of_operands: Vec<u32>,
    pub phis: Vec<Phi>,
    pub inputs: Vec<u32>,
    pub first_entry: u32,
    pub first_phi: u32,
    /// For each block, the first of its phis that stay.
    pub first_phis: Vec<u32>,

    /// For each variable, the last of its definitions and of its reads in `events`.
    lists: Vec<Lists>,
    events: Vec<Event>,
    known: Vec<Known>,
    /// For each block, the first bottleneck at or after it. It is empty for a small function.
    bottlenecks: Vec<u32>,
    defining_blocks: Vec<u32>,
    unsettled: Vec<u32>,
    path: Vec<u32>,
    steps: usize,
}

#[derive(Clone, Copy)]
pub(super) struct Phi {
    pub block: u32,
    pub variable: u32,
    pub first_input: u32,
    /// The next in the same block.
    pub next: u32,
    /// The version that stands for it, if it is trivial.
    replacement: u32,
}

#[derive(Clone, Copy)]
struct Lists {
    definitions: u32,
    reads: u32,
}

/// The last definition of a variable in a block, or a read that comes before any there.
struct Event {
    block: u32,
    operand: u32,
    earlier: u32,
}

/// The versions of `variable` at the two ends of a block.
#[derive(Clone, Copy)]
struct Known {
    variable: u32,
    at_start: u32,
    defined: u32,
}

impl Versions {
    pub fn find(&mut self, draft: &mut Draft<'_>, edges: &Edges) {
        // With many variables that each live across many blocks, SSA itself is of quadratic size.
        let allowance = (1_000_000 + 16 * draft.operands.len()).min(16_000_000);
        self.find_bottlenecks(draft.blocks.len(), edges);
        if let Err(first_unfinished) = self.attempt(draft, edges, allowance) {
            for (variable, lists) in draft.variables.iter_mut().zip(&self.lists).skip(first_unfinished) {
                if variable.name.is_some() && lists.reads != NONE && lists.definitions != NONE {
                    variable.marks |= Marks::TOO_COSTLY;
                }
            }
            _ = self.attempt(draft, edges, usize::MAX);
        }
        refill(&mut self.first_phis, draft.blocks.len(), NONE);
        for (index, phi) in self.phis.iter_mut().enumerate().rev().filter(|(_, phi)| phi.replacement == NONE)
        {
            phi.next = std::mem::replace(&mut self.first_phis[phi.block as usize], index as u32);
        }
    }

    /// Fails with the variable at which it ran out of steps.
    fn attempt(&mut self, draft: &Draft<'_>, edges: &Edges, allowance: usize) -> Result<(), usize> {
        self.first_entry = draft.operands.len() as u32;
        self.first_phi = self.first_entry + draft.variables.len() as u32;
        self.phis.clear();
        self.inputs.clear();
        pages::reserve(&mut self.phis, draft.blocks.len());
        pages::reserve(&mut self.inputs, draft.targets.len());
        self.steps = 0;
        self.number_within_blocks(draft, edges);
        refill(&mut self.known, draft.blocks.len(), Known { variable: NONE, at_start: NONE, defined: NONE });
        for variable in 0..draft.variables.len() {
            if self.lists[variable].reads != NONE
                && !self.number_across_blocks(variable as u32, edges, allowance)
            {
                return Err(variable);
            }
        }
        Ok(())
    }

    fn number_within_blocks(&mut self, draft: &Draft<'_>, edges: &Edges) {
        refill(&mut self.of_operands, draft.operands.len(), NONE);
        refill(&mut self.lists, draft.variables.len(), Lists { definitions: NONE, reads: NONE });
        self.events.clear();
        pages::reserve(&mut self.events, draft.operands.len() / 2);
        for block in edges.kept() {
            for operation in &draft.operations[indices(&draft.blocks[block as usize].operations)] {
                let range = operation.operands();
                for (operand, index) in draft.operands[range.clone()].iter().zip(range.start as u32..) {
                    match operand.id {
                        Id::Variable(_) if draft.is_bound(operand.id) => {}
                        Id::Variable(variable) if operand.access != Access::Define => {
                            self.read(variable, index, block)
                        }
                        Id::Variable(_) => self.path.push(index),
                        _ => {}
                    }
                }
                // An operation reads all that it needs before it defines anything.
                for index in 0..self.path.len() {
                    if let Id::Variable(variable) = draft.operands[self.path[index] as usize].id {
                        self.define(variable, self.path[index], block);
                    }
                }
                self.path.clear();
            }
        }
    }

    #[inline]
    fn read(&mut self, variable: u32, operand: u32, block: u32) {
        let lists = &mut self.lists[variable as usize];
        match self.events.get(lists.definitions as usize) {
            Some(definition) if definition.block == block => {
                self.of_operands[operand as usize] = definition.operand
            }
            _ => {
                let earlier = std::mem::replace(&mut lists.reads, self.events.len() as u32);
                self.events.push(Event { block, operand, earlier });
            }
        }
    }

    #[inline]
    fn define(&mut self, variable: u32, operand: u32, block: u32) {
        self.of_operands[operand as usize] = operand;
        let lists = &mut self.lists[variable as usize];
        match self.events.get_mut(lists.definitions as usize) {
            Some(definition) if definition.block == block => definition.operand = operand,
            _ => {
                let earlier = std::mem::replace(&mut lists.definitions, self.events.len() as u32);
                self.events.push(Event { block, operand, earlier });
            }
        }
    }

    fn number_across_blocks(&mut self, variable: u32, edges: &Edges, allowance: usize) -> bool {
        let Lists { mut definitions, reads } = self.lists[variable as usize];
        self.defining_blocks.clear();
        while let Some(&Event { block, operand, earlier }) = self.events.get(definitions as usize) {
            self.known[block as usize] = Known { variable, at_start: NONE, defined: operand };
            self.defining_blocks.push(block);
            definitions = earlier;
        }
        let (entry, first_new) = (edges.order[0], self.phis.len());
        let is_fixed = self.defining_blocks.iter().all(|&block| block == entry);
        let mut read = reads;
        while let Some(&Event { block, operand, earlier }) = self.events.get(read as usize) {
            self.of_operands[operand as usize] = match is_fixed && block != entry {
                true => self.at_end(variable, entry, edges),
                false => self.at_start(variable, block, edges),
            };
            read = earlier;
        }
        let mut unfilled = first_new;
        while let Some(&Phi { block, .. }) = self.phis.get(unfilled) {
            self.phis[unfilled].first_input = self.inputs.len() as u32;
            for &predecessor in edges.predecessors_of(block) {
                let input = self.at_end(variable, predecessor, edges);
                self.inputs.push(input);
            }
            unfilled += 1;
        }
        unfilled == first_new && self.steps <= allowance
            || self.remove_trivial_phis(first_new, edges, allowance)
    }

    #[inline]
    fn at_end(&mut self, variable: u32, block: u32, edges: &Edges) -> u32 {
        self.defined_in(variable, block).unwrap_or_else(|| self.at_start(variable, block, edges))
    }

    #[inline]
    fn defined_in(&self, variable: u32, block: u32) -> Option<u32> {
        let known = self.known[block as usize];
        (known.variable == variable && known.defined != NONE).then_some(known.defined)
    }

    /// Walks back until it meets a definition, or a block with several predecessors, which gets a phi.
    fn at_start(&mut self, variable: u32, mut block: u32, edges: &Edges) -> u32 {
        let version = loop {
            let known = &mut self.known[block as usize];
            if known.variable != variable {
                *known = Known { variable, at_start: NONE, defined: NONE };
            } else if known.at_start != NONE {
                break known.at_start;
            }
            self.path.push(block);
            block = match (edges.predecessors_of(block), self.earlier_bottleneck(block)) {
                ([], _) => break self.first_entry + variable,
                (_, Some(bottleneck)) => bottleneck,
                (&[only], _) => match self.defined_in(variable, only) {
                    Some(version) => break version,
                    None => only,
                },
                _ => {
                    self.phis.push(Phi { block, variable, first_input: NONE, next: NONE, replacement: NONE });
                    break self.first_phi + self.phis.len() as u32 - 1;
                }
            };
        };
        self.steps += self.path.len();
        self.path.drain(..).for_each(|passed| self.known[passed as usize].at_start = version);
        version
    }

    /// If `block` is a bottleneck: the first one before it with no definition between the two.
    #[inline]
    fn earlier_bottleneck(&self, block: u32) -> Option<u32> {
        self.bottlenecks.get(block as usize).filter(|&&bottleneck| bottleneck == block)?;
        let later = self.defining_blocks.partition_point(|&defining| defining >= block);
        let after_definition = self.defining_blocks.get(later).map_or(0, |&defining| defining + 1);
        Some(self.bottlenecks[after_definition as usize]).filter(|&bottleneck| bottleneck < block)
    }

    /// A bottleneck is a block that no edge jumps over and no loop holds, such as the start of a top-level
    /// statement. A search can leap from one to another, so a long row of statements takes linear time.
    fn find_bottlenecks(&mut self, count: usize, edges: &Edges) {
        self.bottlenecks.clear();
        if count < 64 {
            return;
        }
        let mut crossings = vec![0i32; count + 1];
        for &(source, target) in edges.pairs() {
            let (first, end) = if source < target { (source + 1, target) } else { (target, source + 1) };
            crossings[first as usize] += 1;
            crossings[end as usize] -= 1;
        }
        self.bottlenecks.resize(count, NONE);
        let (mut crossing, mut next) = (0, NONE);
        for block in (0..count).rev() {
            crossing -= crossings[block + 1];
            if crossing == 0 && edges.places[block] != NONE {
                next = block as u32;
            }
            self.bottlenecks[block] = next;
        }
    }

    /// In the order of the source, one round settles all but what loops bring back.
    fn remove_trivial_phis(&mut self, first_new: usize, edges: &Edges, allowance: usize) -> bool {
        let mut unsettled = std::mem::take(&mut self.unsettled);
        unsettled.clear();
        unsettled.extend(first_new as u32..self.phis.len() as u32);
        unsettled.sort_unstable_by_key(|&phi| self.phis[phi as usize].block);
        let mut before = usize::MAX;
        while unsettled.len() < before && self.steps <= allowance {
            before = unsettled.len();
            unsettled.retain(|&phi| !self.replace_if_trivial(phi, edges));
            // What comes back along edges to earlier blocks settles fastest the other way round.
            unsettled.reverse();
        }
        self.unsettled = unsettled;
        for phi in first_new..self.phis.len() {
            self.shorten(self.first_phi + phi as u32);
        }
        self.steps <= allowance
    }

    fn replace_if_trivial(&mut self, phi: u32, edges: &Edges) -> bool {
        let Phi { block, first_input, .. } = self.phis[phi as usize];
        let count = edges.predecessors_of(block).len();
        self.steps += count;
        let mut only = NONE;
        for index in first_input as usize..first_input as usize + count {
            let input = self.shorten(self.inputs[index]);
            if input != only && input != self.first_phi + phi {
                if only != NONE {
                    return false;
                }
                only = input;
            }
        }
        self.phis[phi as usize].replacement = only;
        true
    }

    /// As [`settled`](Self::settled), and it points the phis on the way straight at the answer.
    fn shorten(&mut self, mut version: u32) -> u32 {
        let settled = self.settled(version);
        while version != settled {
            version =
                std::mem::replace(&mut self.phis[(version - self.first_phi) as usize].replacement, settled);
        }
        settled
    }

    /// The version itself, or what stands for it if it is a trivial phi.
    #[inline]
    pub fn settled(&self, mut version: u32) -> u32 {
        while let Some(phi) = version.checked_sub(self.first_phi)
            && self.phis[phi as usize].replacement != NONE
        {
            version = self.phis[phi as usize].replacement;
        }
        version
    }
}
