//! The optimizer: passes from a graph to a better one.
//!
//! The builder peels a small innermost loop, so a check that its first iteration makes and nothing invalidates is simply
//! redundant in the second. `hoist` takes out of any loop what is invariant and safe to do early.

mod dead;
mod diamonds;
mod fold;
mod hoist;
mod intervals;
mod memory;
mod params;
mod pointers;
mod ranges;
mod simplify;
mod sink;
mod straighten;
#[cfg(test)]
mod tests;

pub use dead::remove_dead_values;

use crate::ir::{self, Flow, Graph, Op};

#[derive(Clone, Copy)]
pub struct Setting {
    pub simplifies: bool,
    pub follows_ranges: bool,
    pub removes_dead: bool,
    pub sinks: bool,
    /// Whether freeing an object may run PHP code.
    pub has_destructors: bool,
}

/// A graph, and its shape for as long as no pass changes an edge.
struct Work<'a> {
    graph: &'a mut Graph,
    flow: Flow,
}

impl Work<'_> {
    /// `pass` says whether it has changed an edge.
    fn run(&mut self, is_on: bool, pass: impl FnOnce(&mut Graph, &Flow) -> bool) {
        if is_on && pass(self.graph, &self.flow) {
            self.flow = Flow::new(self.graph);
        }
        debug_assert_eq!(ir::verify(self.graph), Ok(()));
    }
}

/// Returns the graph's new shape.
pub fn optimize(graph: &mut Graph, setting: &Setting) -> Flow {
    let remove_dead = |graph: &mut Graph, flow: &Flow| {
        remove_dead_values(graph, flow);
        false
    };
    let mut work = Work { flow: Flow::new(graph), graph };
    work.run(true, straighten::straighten);
    work.run(setting.simplifies, simplify::simplify);
    work.run(setting.simplifies, hoist::hoist_invariants);
    work.run(setting.follows_ranges, ranges::remove_proved_checks);
    work.run(true, drop_hints);
    work.run(setting.removes_dead, remove_dead);
    work.run(true, straighten::straighten);
    let mut has_sunk = false;
    work.run(setting.sinks, |graph, flow| {
        has_sunk = sink::sink_allocations(graph, flow, setting.has_destructors);
        has_sunk
    });
    work.run(has_sunk && setting.simplifies, simplify::simplify);
    work.run(has_sunk && setting.removes_dead, remove_dead);
    let mut has_flattened = false;
    work.run(setting.simplifies, |graph, flow| {
        has_flattened = diamonds::select_in_diamonds(graph, flow);
        has_flattened
    });
    work.run(has_flattened, straighten::straighten);
    work.flow
}

/// They were only there to tell a pass something.
fn drop_hints(graph: &mut Graph, flow: &Flow) -> bool {
    for &block in &flow.order {
        let mut body = std::mem::take(&mut graph[block].body);
        body.retain(|&value| !matches!(graph[value].op, Op::Assume(_) | Op::Landing));
        graph[block].body = body;
    }
    false
}

/// Ends `block`, whose last check has been taken away, with a jump along the one of its edges that is sure to be taken.
fn always_take(graph: &mut Graph, block: ir::BlockId, edge: usize, origin: ir::Origin) {
    let taken = std::mem::take(&mut graph[block].edges).swap_remove(edge);
    graph.jump(block, taken, origin);
}
