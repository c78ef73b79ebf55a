//! The optimizer. The builder has already peeled the loop, so a check that the first iteration makes and nothing
//! invalidates is simply redundant in the second: sharing does the work of hoisting.

mod branches;
mod dead;
mod fold;
mod memory;
mod ranges;
mod simplify;
mod sink;

use crate::Stress;
use crate::ir::{self, Graph, Op};

pub fn optimize(graph: &mut Graph, stress: &Stress, has_destructors: bool) {
    run(graph, simplify::simplify, !stress.no_simplify);
    run(graph, ranges::remove_proved_checks, !stress.no_ranges);
    run(graph, drop_assumptions, true);
    run(graph, dead::remove_dead_values, !stress.no_dead);
    let mut has_sunk = false;
    run(graph, |graph| has_sunk = sink::sink_allocations(graph, has_destructors), !stress.no_sink);
    run(graph, dead::remove_dead_values, has_sunk && !stress.no_dead);
    run(graph, branches::hand_over_values, graph.blocks.len() > 2);
}

fn run(graph: &mut Graph, pass: impl FnOnce(&mut Graph), is_on: bool) {
    if is_on {
        pass(graph);
        debug_assert_eq!(ir::verify(graph), Ok(()));
    }
}

/// They were only there to tell `simplify` something.
fn drop_assumptions(graph: &mut Graph) {
    let mut blocks = std::mem::take(&mut graph.blocks);
    blocks.iter_mut().for_each(|block| block.body.retain(|&value| !matches!(graph[value].op, Op::Assume(_))));
    graph.blocks = blocks;
}
