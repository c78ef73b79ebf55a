//! Removes the values that nothing needs: no effect, no check, no exit and no parameter that is needed itself.

use crate::ir::{BlockId, Flow, Graph, Val, ValMap};

pub fn remove_dead_values(graph: &mut Graph, flow: &Flow) {
    let mut places: ValMap<Option<(BlockId, usize)>> = ValMap::new(graph, None);
    let mut pending: Vec<Val> = Vec::new();
    for &block in &flow.order {
        graph[block].params.iter().enumerate().for_each(|(index, &param)| places[param] = Some((block, index)));
        pending.extend(graph[block].body.iter().filter(|&&value| !graph[value].op.is_removable()));
    }

    let (mut needed, mut exits_seen) = (ValMap::new(graph, false), vec![false; graph.exit_count()]);
    while let Some(value) = pending.pop() {
        if std::mem::replace(&mut needed[value], true) {
            continue;
        }
        let ins = &graph[value];
        pending.extend(ins.operands.iter().filter(|&&operand| !needed[operand]));
        if ins.exit.is_some_and(|exit| !std::mem::replace(&mut exits_seen[exit.index()], true)) {
            pending.extend(graph.exit_values(ins).filter(|&used| !needed[used]));
        }
        if let Some((block, index)) = places[value] {
            pending
                .extend(flow.predecessors(block).iter().map(|&(from, edge)| graph[from].edges[edge].arguments[index]));
        }
    }

    flow.order.iter().for_each(|&block| graph[block].body.retain(|&value| needed[value]));
    graph.retain_params(flow, |param| needed[param]);
}
