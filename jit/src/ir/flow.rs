//! The shape of a graph: the order of its blocks, their predecessors, dominators and loops.
//!
//! It has to be worked out again whenever an edge has changed.

use smallvec::SmallVec;

use super::{BlockId, BlockMap, Graph};

pub struct Flow {
    /// The blocks that can be reached. Each comes after all that lead to it, back edges apart, and the first edge of
    /// a block is followed before the others.
    pub order: Vec<BlockId>,
    nodes: BlockMap<Node>,
    /// Outer ones first.
    pub loops: Vec<Loop>,
}

#[derive(Clone, Default)]
struct Node {
    /// In `order`.
    rank: u32,
    /// Each with the index of its edge, in the order of their blocks.
    predecessors: SmallVec<[(BlockId, usize); 2]>,
    dominator: BlockId,
    /// The places of the block and of the last that it dominates, in a walk of the dominator tree.
    span: (u32, u32),
    /// The innermost one.
    in_loop: Option<usize>,
}

pub struct Loop {
    pub header: BlockId,
    /// In order, those of inner loops included.
    pub blocks: Vec<BlockId>,
}

impl Flow {
    pub fn new(graph: &Graph) -> Self {
        let mut flow =
            Self { order: reverse_postorder(graph), nodes: BlockMap::new(graph, Node::default()), loops: Vec::new() };
        for (&block, rank) in flow.order.iter().zip(0..) {
            flow.nodes[block].rank = rank;
            for (index, edge) in graph[block].edges.iter().enumerate() {
                flow.nodes[edge.to].predecessors.push((block, index));
            }
        }
        flow.find_dominators();
        flow.find_loops();
        flow
    }

    pub fn rank(&self, block: BlockId) -> usize {
        self.nodes[block].rank as usize
    }

    /// Each with the index of its edge. Back edges come last.
    pub fn predecessors(&self, block: BlockId) -> &[(BlockId, usize)] {
        &self.nodes[block].predecessors
    }

    pub fn is_back_edge(&self, from: BlockId, to: BlockId) -> bool {
        self.rank(to) <= self.rank(from)
    }

    /// The predecessors whose edges are not back edges.
    pub fn forward_predecessors(&self, block: BlockId) -> &[(BlockId, usize)] {
        let all = self.predecessors(block);
        &all[..all.partition_point(|&(from, _)| !self.is_back_edge(from, block))]
    }

    /// Whether every path to `block` passes `dominator`, which may be the same.
    pub fn dominates(&self, dominator: BlockId, block: BlockId) -> bool {
        let (first, last) = self.nodes[dominator].span;
        (first..=last).contains(&self.nodes[block].span.0)
    }

    /// The blocks, each directly followed by those that it dominates, and still after all that lead to it.
    pub fn dominator_order(&self) -> Vec<BlockId> {
        let mut order = self.order.clone();
        self.order.iter().for_each(|&block| order[self.nodes[block].span.0 as usize] = block);
        order
    }

    /// The innermost loop that has the block.
    pub fn loop_of(&self, block: BlockId) -> Option<&Loop> {
        self.nodes[block].in_loop.map(|index| &self.loops[index])
    }

    pub fn loop_headed_by(&self, block: BlockId) -> Option<&Loop> {
        self.loop_of(block).filter(|own| own.header == block)
    }

    /// Every loop is entered only at its header, so back edges change no dominator, and one pass finds them all.
    fn find_dominators(&mut self) {
        for &block in &self.order[1..] {
            let meet = |mut a: BlockId, mut b: BlockId| {
                while a != b {
                    let later = if self.rank(a) > self.rank(b) { &mut a } else { &mut b };
                    *later = self.nodes[*later].dominator;
                }
                a
            };
            let sources = self.forward_predecessors(block).iter().map(|&(from, _)| from);
            self.nodes[block].dominator = sources.reduce(meet).expect("it can be reached");
        }
        let mut sizes = vec![1; self.order.len()];
        for &block in self.order[1..].iter().rev() {
            sizes[self.rank(self.nodes[block].dominator)] += sizes[self.rank(block)];
        }
        // For each block, where the next one that it directly dominates goes.
        let mut next = vec![0; self.order.len()];
        for (rank, &block) in self.order.iter().enumerate() {
            let parent = self.rank(self.nodes[block].dominator);
            let first = next[parent];
            next[parent] += sizes[rank];
            next[rank] = first + 1;
            self.nodes[block].span = (first, first + sizes[rank] - 1);
        }
    }

    fn find_loops(&mut self) {
        for &header in &self.order {
            let back_edges = &self.predecessors(header)[self.forward_predecessors(header).len()..];
            let mut waiting: Vec<_> = back_edges.iter().map(|&(from, _)| from).collect();
            if waiting.is_empty() {
                continue;
            }
            let (own, mut blocks) = (Some(self.loops.len()), vec![header]);
            self.nodes[header].in_loop = own;
            while let Some(block) = waiting.pop() {
                if std::mem::replace(&mut self.nodes[block].in_loop, own) != own {
                    blocks.push(block);
                    waiting.extend(self.predecessors(block).iter().map(|&(from, _)| from));
                }
            }
            blocks.sort_unstable_by_key(|&block| self.rank(block));
            self.loops.push(Loop { header, blocks });
        }
    }
}

fn reverse_postorder(graph: &Graph) -> Vec<BlockId> {
    let (mut order, mut is_seen) = (Vec::new(), BlockMap::new(graph, false));
    // Each with how many of its edges are still to follow. What is followed last comes first.
    let mut path = vec![(BlockId::ENTRY, graph[BlockId::ENTRY].edges.len())];
    while let Some((block, left)) = path.last_mut() {
        if *left == 0 {
            order.push(*block);
            path.pop();
            continue;
        }
        *left -= 1;
        let next = graph[*block].edges[*left].to;
        if !std::mem::replace(&mut is_seen[next], true) {
            path.push((next, graph[next].edges.len()));
        }
    }
    order.reverse();
    order
}
