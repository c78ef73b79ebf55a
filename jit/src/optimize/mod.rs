//! The optimizer. The builder has already peeled the loop, so a check that the first iteration makes and nothing
//! invalidates is simply redundant in the second: sharing does the work of hoisting.

mod dead;
mod fold;
mod memory;
mod ranges;
mod simplify;

use crate::ir::{self, Graph};

pub fn optimize(graph: &mut Graph) {
    for pass in [simplify::simplify, ranges::remove_proved_checks, dead::remove_dead_values] {
        pass(graph);
        debug_assert_eq!(ir::verify(graph), Ok(()));
    }
}
