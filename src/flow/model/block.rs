use std::fmt;
use std::ops::Range;

use super::{Function, Operation, present};
use crate::flow::OpKind;
use crate::flow::store::{BlockRow, indices};

handle! {
    /// Phis, then operations that run one after the other. The last one says where to go next.
    Block: BlockRow, in blocks
}

/// When an edge is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edge {
    /// Always.
    Jump,
    /// The condition holds.
    True,
    /// The condition does not hold.
    False,
    /// This case of a table fits, or this way out of a `finally` resumes.
    Case(usize),
    /// No case of a table fits.
    Default,
    /// The block's last operation that can throw does so.
    Exception,
}

impl<'s> Block<'s> {
    /// Its place in [`Function::blocks`]. The text format counts from 1.
    pub fn index(self) -> usize {
        (self.id - self.function().first_block()) as usize
    }

    /// The graph that it is part of.
    pub fn function(self) -> Function<'s> {
        Function::new(self.script, self.row().function)
    }

    /// The operations of the kind [`OpKind::Phi`]. They all take effect at once, as the block starts.
    pub fn phis(self) -> impl ExactSizeIterator<Item = Operation<'s>> + Clone {
        self.row().phis.clone().map(move |id| Operation::new(self.script, id))
    }

    /// The other operations, with the terminator.
    pub fn operations(self) -> impl ExactSizeIterator<Item = Operation<'s>> + DoubleEndedIterator + Clone {
        self.row().operations.clone().map(move |id| Operation::new(self.script, id))
    }

    /// The last operation.
    pub fn terminator(self) -> Operation<'s> {
        Operation::new(self.script, self.row().operations.end - 1)
    }

    /// The line of its first operation.
    pub fn line(self) -> u32 {
        Operation::new(self.script, self.row().operations.start).line()
    }

    /// The blocks with an edge to this one, each once, in the order of the operands of its phis.
    pub fn predecessors(self) -> impl ExactSizeIterator<Item = Block<'s>> + Clone {
        self.neighbours(&self.row().predecessors)
    }

    /// Where the terminator can go, in its order. A block can be there more than once.
    pub fn targets(self) -> impl ExactSizeIterator<Item = Block<'s>> + Clone {
        self.neighbours(&self.row().targets)
    }

    /// Where an exception goes, if the block is in a `try`. Just one of its operations can then throw.
    pub fn handler(self) -> Option<Block<'s>> {
        present(self.row().handler).map(|id| Block::new(self.script, id))
    }

    /// The targets, then the handler.
    pub fn successors(self) -> impl Iterator<Item = Block<'s>> + Clone {
        self.targets().chain(self.handler())
    }

    /// The successors, each with the reason to go there.
    pub fn edges(self) -> impl Iterator<Item = (Edge, Block<'s>)> {
        let (kind, count) = (self.terminator().kind(), self.targets().len());
        let edge = move |index| match kind {
            _ if index == count => Edge::Exception,
            OpKind::Jump => Edge::Jump,
            OpKind::JumpIf if index == 0 => Edge::True,
            OpKind::JumpIf => Edge::False,
            OpKind::Switch | OpKind::MatchTable if index + 1 == count => Edge::Default,
            _ => Edge::Case(index),
        };
        self.successors().enumerate().map(move |(index, block)| (edge(index), block))
    }

    fn neighbours(self, range: &Range<u32>) -> impl ExactSizeIterator<Item = Block<'s>> + Clone + use<'s> {
        self.script.neighbours[indices(range)].iter().map(move |&id| Block::new(self.script, id))
    }
}

impl fmt::Debug for Block<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Block#{}", self.index() + 1)
    }
}

impl Edge {
    /// As in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Jump => "jump",
            Self::True => "true",
            Self::False => "false",
            Self::Case(_) => "case",
            Self::Default => "default",
            Self::Exception => "exception",
        }
    }
}
