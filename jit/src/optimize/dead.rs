//! Removes values that nothing needs: no effect, no guard, no exit and no needed parameter of the loop.

use crate::ir::{Graph, ValMap};

pub fn remove_dead_values(graph: &mut Graph) {
    let params = graph.loop_params();
    let mut arguments = ValMap::new(graph, None);
    params.iter().for_each(|of| arguments[of.param] = Some(of));

    let mut needed = ValMap::new(graph, false);
    let bodies = [0].into_iter().chain(graph.blocks_from(1)).flat_map(|block| &graph.blocks[block].body).copied();
    let mut pending: Vec<_> = bodies.filter(|&value| !graph[value].op.is_removable()).collect();
    while let Some(value) = pending.pop() {
        if !std::mem::replace(&mut needed[value], true) {
            let ins = &graph[value];
            let uses = ins.operands.iter().copied().chain(graph.exit_values(ins));
            let passed = arguments[value].into_iter().flat_map(|of| of.again.iter().copied().chain([of.first]));
            pending.extend(uses.chain(passed).filter(|&used| !needed[used]));
        }
    }

    graph.blocks.iter_mut().for_each(|block| block.body.retain(|&value| needed[value]));
    graph.retain_loop_params(&params.iter().map(|of| needed[of.param]).collect::<Vec<_>>());
}
