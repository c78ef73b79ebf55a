//! Removes the parameters that are given the same value on every edge, apart from being passed to themselves.
//!
//! Removing one can make another such, so the search repeats until a round finds none.

use crate::ir::{Flow, Graph, Val, ValMap};

/// Says whether there was one.
pub fn remove_constant_params(graph: &mut Graph, flow: &Flow) -> bool {
    let mut replacements: ValMap<Option<Val>> = ValMap::new(graph, None);
    let resolve = |replacements: &ValMap<Option<Val>>, value: Val| {
        std::iter::successors(Some(value), |&value| replacements[value]).last().unwrap_or(value)
    };
    let (mut has_found, mut goes_on) = (false, true);
    while std::mem::take(&mut goes_on) {
        for &block in &flow.order[1..] {
            for (index, &param) in graph[block].params.iter().enumerate() {
                let given =
                    flow.predecessors(block).iter().map(|&(from, edge)| graph[from].edges[edge].arguments[index]);
                let mut others = given.map(|argument| resolve(&replacements, argument)).filter(|&value| value != param);
                let first =
                    others.next().filter(|&first| replacements[param].is_none() && others.all(|other| other == first));
                if first.is_some() {
                    (replacements[param], has_found, goes_on) = (first, true, true);
                }
            }
        }
    }
    if has_found {
        graph.retain_params(flow, |param| replacements[param].is_none());
        graph.substitute(|value| resolve(&replacements, value));
    }
    has_found
}
