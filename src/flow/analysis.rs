//! Order, dominators and loops, from petgraph.

use petgraph::algo::{dominators, kosaraju_scc};
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::DfsPostOrder;

use super::{Block, Function};

const ENTRY: usize = 0;

/// Which blocks every path from the entry must pass. See [`Function::dominators`].
///
/// Its methods panic for a block of another function.
#[derive(Clone, Debug)]
pub struct Dominators<'s> {
    function: Function<'s>,
    immediate: Vec<Option<usize>>,
    /// For each block, where it stands in a postorder of the dominator tree, and how many it dominates.
    subtrees: Vec<(usize, usize)>,
}

/// The natural loops of a function. See [`Function::loops`].
///
/// Its methods panic for a block of another function.
#[derive(Clone, Debug)]
pub struct Loops<'s> {
    function: Function<'s>,
    loops: Vec<Loop<'s>>,
    innermost: Vec<Option<usize>>,
}

/// A loop with one way in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loop<'s> {
    /// The block through which it is entered.
    pub header: Block<'s>,
    /// Its blocks, the header first, without those of the loops inside it.
    pub blocks: Vec<Block<'s>>,
    /// The loop around it, as an index into [`Loops::all`].
    pub parent: Option<usize>,
}

impl<'s> Function<'s> {
    /// The blocks, each before its successors except along the edges that close loops.
    pub fn reverse_postorder(self) -> Vec<Block<'s>> {
        let order = postorder(&self.graph());
        order.into_iter().rev().filter_map(|index| self.block(index)).collect()
    }

    /// The dominator tree. Edges to handlers count as any other.
    ///
    /// ```
    /// let arena = phast::Arena::new();
    /// let tree = phast::parse(&arena, b"<?php if ($a) { f(); } g();", &Default::default())?;
    /// let script = phast::flow::Script::new(&tree)?;
    /// let (main, last) = (script.main(), script.main().blocks().last().unwrap());
    /// assert_eq!(main.dominators().immediate(last), Some(main.entry()));
    /// # Ok::<(), phast::SyntaxError>(())
    /// ```
    pub fn dominators(self) -> Dominators<'s> {
        let count = self.blocks().len();
        let found = dominators::simple_fast(&self.graph_with_funnels(), NodeIndex::new(ENTRY));
        let parent = |&index: &usize| found.immediate_dominator(NodeIndex::new(index)).map(NodeIndex::index);
        let nearest_block =
            |index| std::iter::successors(parent(&index), parent).find(|&above| above < count);
        let immediate: Vec<_> = (0..count).map(nearest_block).collect();

        let branches = immediate.iter().enumerate().filter_map(|(index, &parent)| Some((parent?, index)));
        let mut subtrees = vec![(0, 1); count];
        for (position, index) in postorder(&graph_of(count, branches)).into_iter().enumerate() {
            subtrees[index].0 = position;
            if let Some(parent) = immediate[index] {
                subtrees[parent].1 += subtrees[index].1;
            }
        }
        Dominators { function: self, immediate, subtrees }
    }

    /// The natural loops, with their nesting. A loop that `goto` enters in two places is only in
    /// [`cycles`](Self::cycles).
    pub fn loops(self) -> Loops<'s> {
        let dominators = self.dominators();
        let mut found =
            Loops { function: self, loops: Vec::new(), innermost: vec![None; self.blocks().len()] };
        // The outermost loop found so far around each loop, with shortcuts as in a union-find.
        let mut outermost: Vec<usize> = Vec::new();
        for header in self.reverse_postorder().into_iter().rev() {
            let mut pending: Vec<_> =
                header.predecessors().filter(|&end| dominators.dominates(header, end)).collect();
            if pending.is_empty() {
                continue;
            }
            let (new, mut blocks) = (found.loops.len(), vec![header]);
            found.innermost[header.index()] = Some(new);
            outermost.push(new);
            while let Some(block) = pending.pop() {
                let Some(mut inner) = found.innermost[block.index()] else {
                    found.innermost[block.index()] = Some(new);
                    blocks.push(block);
                    pending.extend(block.predecessors());
                    continue;
                };
                while inner != new {
                    let around = std::mem::replace(&mut outermost[inner], new);
                    if around == inner {
                        found.loops[inner].parent = Some(new);
                        pending.extend(found.loops[inner].header.predecessors());
                    }
                    inner = around;
                }
            }
            found.loops.push(Loop { header, blocks, parent: None });
        }
        found
    }

    /// The largest sets of blocks in which each can reach every other, and itself.
    pub fn cycles(self) -> Vec<Vec<Block<'s>>> {
        let blocks =
            |nodes: Vec<NodeIndex>| nodes.iter().filter_map(|node| self.block(node.index())).collect();
        let is_cycle = |set: &Vec<Block<'_>>| set.len() > 1 || set[0].successors().any(|next| next == set[0]);
        kosaraju_scc(&self.graph()).into_iter().map(blocks).filter(is_cycle).collect()
    }

    fn graph(self) -> DiGraph<(), ()> {
        let edges =
            self.blocks().flat_map(|to| to.predecessors().map(move |from| (from.index(), to.index())));
        graph_of(self.blocks().len(), edges)
    }

    /// The library's dominators take quadratic time where a long `elseif` joins. Leading such edges
    /// together in pairs, through extra nodes, avoids that and changes no answer.
    fn graph_with_funnels(self) -> DiGraph<(), ()> {
        let (mut count, mut edges) = (self.blocks().len(), Vec::new());
        for block in self.blocks() {
            let mut sources: Vec<_> = block.predecessors().map(Block::index).collect();
            while sources.len() > 8 {
                let first = count;
                edges.extend(sources.iter().enumerate().map(|(index, &source)| (source, first + index / 2)));
                count += sources.len().div_ceil(2);
                sources = (first..count).collect();
            }
            edges.extend(sources.into_iter().map(|source| (source, block.index())));
        }
        graph_of(count, edges)
    }
}

impl<'s> Dominators<'s> {
    /// The last block before `block` that every path to it passes. The entry has none.
    pub fn immediate(&self, block: Block<'s>) -> Option<Block<'s>> {
        self.function.block(self.immediate[index_in(self.function, block)]?)
    }

    /// Whether every path to `later` passes `earlier`. A block dominates itself. It takes constant time.
    pub fn dominates(&self, earlier: Block<'s>, later: Block<'s>) -> bool {
        let ((position, size), (inner, _)) =
            (self.subtrees[index_in(self.function, earlier)], self.subtrees[index_in(self.function, later)]);
        inner <= position && position - inner < size
    }
}

impl<'s> Loops<'s> {
    /// Every loop, each before the one around it.
    pub fn all(&self) -> &[Loop<'s>] {
        &self.loops
    }

    /// The loops that hold `block`, from the innermost outwards.
    pub fn around(&self, block: Block<'s>) -> impl Iterator<Item = &Loop<'s>> {
        let at = |index: Option<usize>| self.loops.get(index?);
        std::iter::successors(at(self.innermost[index_in(self.function, block)]), move |inner| {
            at(inner.parent)
        })
    }
}

#[track_caller]
fn index_in<'s>(function: Function<'s>, block: Block<'s>) -> usize {
    assert!(block.function() == function, "the block belongs to another function");
    block.index()
}

fn graph_of(count: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> DiGraph<(), ()> {
    let mut graph = DiGraph::with_capacity(count, count);
    (0..count).for_each(|_| _ = graph.add_node(()));
    graph.extend_with_edges(edges.into_iter().map(|(from, to)| (from as u32, to as u32)));
    graph
}

fn postorder(graph: &DiGraph<(), ()>) -> Vec<usize> {
    let mut search = DfsPostOrder::new(graph, NodeIndex::new(ENTRY));
    std::iter::from_fn(|| search.next(graph)).map(NodeIndex::index).collect()
}
