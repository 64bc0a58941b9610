//! Tells from the lines that ran which blocks did.

mod lines;

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::{Block, Dominators, Function, OpKind, Operation, Script};

/// Which blocks of a script were entered. See [`Script::coverage`].
#[derive(Clone, Debug, Default)]
pub struct Coverage<'s>(HashMap<Block<'s>, bool>);

impl Script<'_> {
    /// `lines` has each line that a report lists, with whether any of it ran. `source` is that of the script.
    ///
    /// A report is coarser than the blocks: it has one answer for all the lines of a statement. So a line that ran shows
    /// only that the block before all of its code did. The edges then decide what they can.
    pub fn coverage(&self, source: &[u8], lines: &BTreeMap<u32, bool>) -> Coverage<'_> {
        let groups = lines::Groups::new(self.main().node(), source, lines);
        let mut inference = Inference {
            dominators: self.functions().map(Function::dominators).collect(),
            creators: self.functions().flat_map(Function::operations).filter_map(creation).collect(),
            covered: Coverage::default(),
            pending: Vec::new(),
        };
        // For each group of lines that ran: the last block before all its code, unless unrelated functions share it.
        let (mut before, mut idle) = (HashMap::<u32, Option<Block<'_>>>::default(), Vec::new());
        for block in self.functions().flat_map(Function::blocks) {
            let mut has_any_run = false;
            for group in
                block.operations().flat_map(|it| groups.of(it)).filter(|it| groups.reported.contains(it))
            {
                has_any_run = true;
                if !groups.stray.contains(&group) {
                    let known = before.entry(group).or_insert(Some(block));
                    *known = known.and_then(|known| inference.before_both(known, block));
                }
            }
            let first = block.operations().next().filter(|&it| groups.has_instruction(it));
            idle.extend(
                (first.and_then(|it| lines.get(&it.line())) == Some(&false) && !has_any_run).then_some(block),
            );
        }
        before.into_values().flatten().for_each(|block| inference.conclude(block, true));
        inference.follow_edges();
        idle.into_iter().for_each(|block| inference.conclude(block, false));
        inference.follow_edges();
        inference.covered
    }
}

impl<'s> Coverage<'s> {
    /// Whether the block was entered, if the report tells.
    pub fn of(&self, block: Block<'s>) -> Option<bool> {
        self.0.get(&block).copied()
    }
}

impl Operation<'_> {
    fn declares(self) -> bool {
        matches!(self.kind(), OpKind::Function | OpKind::Class | OpKind::Interface | OpKind::Trait)
    }
}

fn creation(operation: Operation<'_>) -> Option<(Function<'_>, Block<'_>)> {
    Some((operation.declared_function().filter(|_| !operation.declares())?, operation.block()))
}

struct Inference<'s> {
    /// By [`Function::index`].
    dominators: Vec<Dominators<'s>>,
    /// The block that makes each closure.
    creators: HashMap<Function<'s>, Block<'s>>,
    covered: Coverage<'s>,
    /// Those whose neighbours have yet to be looked at.
    pending: Vec<Block<'s>>,
}

impl<'s> Inference<'s> {
    /// The last block that must have run before this one.
    fn before(&self, block: Block<'s>) -> Option<Block<'s>> {
        let function = block.function();
        self.dominators[function.index()].immediate(block).or_else(|| self.creators.get(&function).copied())
    }

    fn before_both(&self, left: Block<'s>, right: Block<'s>) -> Option<Block<'s>> {
        let outwards = |block| {
            std::iter::successors(Some(block), |it: &Block<'s>| self.creators.get(&it.function()).copied())
        };
        std::iter::successors(Some(left), |&block| self.before(block)).find(|&candidate| {
            let function = candidate.function();
            outwards(right).any(|it| {
                it.function() == function && self.dominators[function.index()].dominates(candidate, it)
            })
        })
    }

    fn conclude(&mut self, block: Block<'s>, has_run: bool) {
        if self.covered.of(block).is_none() {
            self.covered.0.insert(block, has_run);
            self.pending.push(block);
        }
    }

    fn follow_edges(&mut self) {
        while !self.pending.is_empty() {
            let mut nearby = Vec::new();
            for block in self.pending.drain(..) {
                nearby.extend(block.predecessors().chain(block.successors()).chain([block]));
            }
            nearby.sort_by_key(|block| (block.function().index(), block.index()));
            nearby.dedup();
            nearby.into_iter().for_each(|block| self.look_at(block));
        }
    }

    fn look_at(&mut self, block: Block<'s>) {
        // A call may throw or exit, and a generator may never be resumed.
        let always_goes_on =
            block.targets().len() > 0 && block.operations().all(|operation| !operation.can_throw());
        let possible = |blocks: &mut dyn Iterator<Item = Block<'s>>| {
            let mut others = blocks.filter(|&other| self.covered.of(other) != Some(false));
            others.next().map(|first| others.all(|other| other == first).then_some(first))
        };
        let (from, to) = (possible(&mut block.predecessors()), possible(&mut block.targets()));
        match self.covered.of(block) {
            Some(true) => {
                let next = to.flatten().filter(|_| always_goes_on);
                [self.before(block), from.flatten(), next]
                    .into_iter()
                    .flatten()
                    .for_each(|it| self.conclude(it, true));
            }
            None if (from.is_none() && block.index() > 0) || (to.is_none() && always_goes_on) => {
                self.conclude(block, false)
            }
            _ => {}
        }
    }
}
