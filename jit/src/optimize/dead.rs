//! Removes values that nothing needs: no effect, no guard, no exit and no needed parameter of the loop.

use crate::ir::{Graph, ValMap};

pub fn remove_dead_values(graph: &mut Graph) {
    let params = graph.loop_params();
    let mut arguments = ValMap::new(graph, None);
    params.iter().for_each(|&[param, first, again]| arguments[param] = Some([first, again]));

    let mut needed = ValMap::new(graph, false);
    let bodies = graph.blocks.iter().flat_map(|block| &block.body).copied();
    let mut pending: Vec<_> = bodies.filter(|&value| !graph[value].op.is_removable()).collect();
    while let Some(value) = pending.pop() {
        if !std::mem::replace(&mut needed[value], true) {
            let ins = &graph[value];
            let uses = ins.operands.iter().copied().chain(graph.exit_values(ins));
            pending.extend(uses.chain(arguments[value].into_iter().flatten()).filter(|&used| !needed[used]));
        }
    }

    graph.blocks.iter_mut().for_each(|block| block.body.retain(|&value| needed[value]));
    graph.retain_loop_params(&params.iter().map(|&[param, ..]| needed[param]).collect::<Vec<_>>());
}
