//! Which values are needed from the start of each block on, its own parameters apart.

use crate::ir::{BlockId, Edge, Flow, Graph, Val, ValMap};

const NOT_SHARED: u32 = u32::MAX;

/// Only the values that some other block than their own uses have a bit.
#[derive(Clone)]
pub struct Liveness {
    bit_of: ValMap<u32>,
    shared: Vec<Val>,
    words: usize,
    /// A row of `words` for each block.
    sets: Vec<u64>,
}

/// Every value that the block reads, in its instructions, their exits and its edges.
pub fn for_each_use(graph: &Graph, block: BlockId, mut visit: impl FnMut(Val)) {
    let mut last_exit = None;
    for ins in graph[block].body.iter().map(|&value| &graph[value]) {
        ins.operands.iter().copied().for_each(&mut visit);
        if ins.exit.is_some() && std::mem::replace(&mut last_exit, ins.exit) != ins.exit {
            graph.exit_values(ins).for_each(&mut visit);
        }
    }
    graph[block].edges.iter().flat_map(|edge| &edge.arguments).copied().for_each(visit);
}

impl Liveness {
    /// From each use, walks back to the definition.
    pub fn new(graph: &Graph, flow: &Flow, home: &ValMap<BlockId>) -> Self {
        let (mut bit_of, mut shared, mut foreign_uses) = (ValMap::new(graph, NOT_SHARED), Vec::new(), Vec::new());
        for &block in &flow.order {
            for_each_use(graph, block, |value| {
                if home[value] != block && !graph.is_fixed(value) {
                    if bit_of[value] == NOT_SHARED {
                        bit_of[value] = shared.len() as u32;
                        shared.push(value);
                    }
                    foreign_uses.push((block, value));
                }
            });
        }
        let words = shared.len().div_ceil(64);
        let mut liveness = Self { bit_of, shared, words, sets: vec![0; words * graph.block_ids().len()] };
        while let Some((block, value)) = foreign_uses.pop() {
            let bit = liveness.bit_of[value] as usize;
            let word = &mut liveness.sets[block.index() * words + bit / 64];
            if home[value] != block && *word & 1 << (bit % 64) == 0 {
                *word |= 1 << (bit % 64);
                foreign_uses.extend(flow.predecessors(block).iter().map(|&(from, _)| (from, value)));
            }
        }
        liveness
    }

    pub fn is_live_at(&self, block: BlockId, value: Val) -> bool {
        let bit = self.bit_of[value];
        bit != NOT_SHARED && self.sets[block.index() * self.words + bit as usize / 64] & 1 << (bit % 64) != 0
    }

    pub fn is_live_on(&self, edge: &Edge, value: Val) -> bool {
        self.is_live_at(edge.to, value) || edge.arguments.contains(&value)
    }

    pub fn live_at(&self, block: BlockId) -> impl Iterator<Item = Val> {
        let row = self.sets[block.index() * self.words..][..self.words].iter().enumerate();
        row.flat_map(move |(index, &word)| {
            super::Register::each(word).map(move |bit| self.shared[index * 64 + usize::from(bit.0)])
        })
    }
}
