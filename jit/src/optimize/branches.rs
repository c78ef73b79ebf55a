//! Readies the branches of a loop for the back end, which takes each as a trace by itself.
//!
//! A branch's parameters become the values that it, or a branch of it, needs from outside; its exit hands those over.
//! One that goes round the loop needs every value that the loop takes from the first iteration, too.

use std::collections::BTreeSet;

use crate::ir::{Graph, Val};

pub fn hand_over_values(graph: &mut Graph) {
    let reached = graph.blocks_from(1);
    let entry: BTreeSet<_> = graph.blocks[0].params.iter().chain(&graph.blocks[0].body).copied().collect();
    let invariants: Vec<_> =
        reached.iter().flat_map(|&block| uses(graph, block)).filter(|used| entry.contains(used)).collect();
    for &block in reached.iter().rev().filter(|&&block| block > 1) {
        let mut needed: BTreeSet<_> = uses(graph, block).filter(|&used| !graph.is_fixed(used)).collect();
        needed.extend(invariants.iter().filter(|_| graph.blocks[block].jump.is_some()));
        graph.blocks[block].body.iter().for_each(|own| _ = needed.remove(own));
        let exit = graph.snapshots.iter_mut().find(|exit| exit.branch == Some(block)).expect("the block is reached");
        exit.handed = needed.into_iter().collect();
        graph.blocks[block].params = exit.handed.clone();
    }
}

fn uses(graph: &Graph, block: usize) -> impl Iterator<Item = Val> {
    let block = &graph.blocks[block];
    let body = block.body.iter().map(|&value| &graph[value]);
    let in_body = body.flat_map(|ins| ins.operands.iter().copied().chain(graph.exit_values(ins)));
    in_body.chain(block.jump.iter().flatten().copied())
}
