//! The edges of a draft, without the blocks that only jump and those that nothing reaches.

use super::{pages, refill};
use crate::flow::OpKind;
use crate::flow::draft::{Draft, Label};
use crate::flow::store::{NONE, indices};

/// Blocks are known by their index in the draft.
#[derive(Default)]
pub(super) struct Edges {
    /// The blocks that stay, breadth first from the entry.
    pub order: Vec<u32>,
    /// For each block, its place in `order`, or `NONE`.
    pub places: Vec<u32>,
    /// For each block, where a jump to it ends up.
    destinations: Vec<u32>,
    /// The predecessors of each block, one list after the other, and where each list starts.
    predecessors: Vec<u32>,
    starts: Vec<u32>,
    last_source: Vec<u32>,
    pairs: Vec<(u32, u32)>,
}

impl Edges {
    pub fn connect(&mut self, draft: &Draft<'_>) {
        self.skip_jumps(draft);
        // The entry has no predecessors, so it stays as a bare jump if the function starts with a loop.
        for entry in [self.destinations[0], 0] {
            self.reach_from(entry, draft);
            self.list_predecessors(draft);
            if self.predecessors_of(entry).is_empty() {
                break;
            }
        }
    }

    #[inline]
    pub fn destination(&self, draft: &Draft<'_>, label: Label) -> u32 {
        self.destinations[draft.labels[label.0 as usize] as usize]
    }

    /// Each once, in the order of the source.
    #[inline]
    pub fn predecessors_of(&self, block: u32) -> &[u32] {
        &self.predecessors[self.starts[block as usize] as usize..self.starts[block as usize + 1] as usize]
    }

    /// The blocks that stay, in the order of the source.
    #[inline]
    pub fn kept(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.places).filter(|&(_, &place)| place != NONE).map(|(block, _)| block)
    }

    /// Every edge, as its source and its target.
    pub fn pairs(&self) -> &[(u32, u32)] {
        &self.pairs
    }

    fn skip_jumps(&mut self, draft: &Draft<'_>) {
        refill(&mut self.destinations, draft.blocks.len(), NONE);
        let path = &mut self.order;
        path.clear();
        for mut index in (0..draft.blocks.len() as u32).rev() {
            // A block is its own destination while it is on the path, so a circle of jumps keeps one block.
            while self.destinations[index as usize] == NONE {
                self.destinations[index as usize] = index;
                let block = &draft.blocks[index as usize];
                if draft.operations[block.operations.start as usize].kind == OpKind::Jump {
                    path.push(index);
                    index = draft.labels[draft.targets[block.targets.start as usize].0 as usize];
                }
            }
            let end = self.destinations[index as usize];
            path.drain(..).for_each(|skipped| self.destinations[skipped as usize] = end);
        }
    }

    fn reach_from(&mut self, entry: u32, draft: &Draft<'_>) {
        refill(&mut self.places, draft.blocks.len(), NONE);
        refill(&mut self.order, 1, entry);
        self.places[entry as usize] = 0;
        let mut next = 0;
        while let Some(&block) = self.order.get(next) {
            for label in labels_of(draft, block) {
                let target = self.destination(draft, label);
                if self.places[target as usize] == NONE {
                    self.places[target as usize] = self.order.len() as u32;
                    self.order.push(target);
                }
            }
            next += 1;
        }
    }

    fn list_predecessors(&mut self, draft: &Draft<'_>) {
        let count = draft.blocks.len();
        refill(&mut self.last_source, count, NONE);
        refill(&mut self.starts, count + 1, 0);
        self.pairs.clear();
        pages::reserve(&mut self.pairs, draft.targets.len());
        for source in (0..count as u32).filter(|&block| self.places[block as usize] != NONE) {
            for label in labels_of(draft, source) {
                let target = self.destination(draft, label);
                if std::mem::replace(&mut self.last_source[target as usize], source) != source {
                    self.pairs.push((source, target));
                    self.starts[target as usize] += 1;
                }
            }
        }
        // A counting sort: each count becomes the end of its list, and moves to the start as that fills.
        let mut total = 0;
        for end in &mut self.starts {
            total += *end;
            *end = total;
        }
        refill(&mut self.predecessors, self.pairs.len(), NONE);
        for &(source, target) in self.pairs.iter().rev() {
            self.starts[target as usize] -= 1;
            self.predecessors[self.starts[target as usize] as usize] = source;
        }
    }
}

#[inline]
fn labels_of(draft: &Draft<'_>, block: u32) -> impl Iterator<Item = Label> {
    let block = &draft.blocks[block as usize];
    draft.targets[indices(&block.targets)].iter().copied().chain(block.handler)
}
