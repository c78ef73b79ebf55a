//! Makes blocks longer. A branch to nothing but an exit becomes a check, and a block takes in the one that it jumps to if
//! nothing else leads there.

use crate::ir::{BlockId, Edge, Flow, Graph, Op, Val, ValMap};

/// Says whether there were any such.
pub fn straighten(graph: &mut Graph, flow: &Flow) -> bool {
    let (mut arguments, mut has_params, mut has_changed) = (ValMap::<Option<Val>>::new(graph, None), false, false);
    for &block in &flow.order {
        while let Some(&last) = graph[block].body.last() {
            if graph[last].branches() && take_exit_directly(graph, flow, block) {
                has_changed = true;
            } else if graph[last].op != Op::Jump {
                break;
            }
            let next = graph[block].edges[0].to;
            if flow.predecessors(next).len() > 1 || graph[next].coldness != graph[block].coldness {
                break;
            }
            let tail = std::mem::take(&mut graph[next]);
            let edges = std::mem::replace(&mut graph[block].edges, tail.edges);
            for (&param, &argument) in tail.params.iter().zip(&edges[0].arguments) {
                (arguments[param], has_params) = (Some(arguments[argument].unwrap_or(argument)), true);
            }
            graph[block].body.pop();
            graph[block].body.extend(tail.body);
            has_changed = true;
        }
    }
    if has_params {
        graph.substitute(|value| arguments[value].unwrap_or(value));
    }
    has_changed
}

fn take_exit_directly(graph: &mut Graph, flow: &Flow, block: BlockId) -> bool {
    let (check, failure) = (graph[block].last(), graph[block].edges[Edge::FAIL].to);
    let &[only] = &graph[failure].body[..] else { return false };
    if graph[only].op != Op::Leave || !graph[failure].params.is_empty() || flow.predecessors(failure).len() > 1 {
        return false;
    }
    graph[check].exit = graph[only].exit;
    super::always_take(graph, block, Edge::PASS, graph[check].origin);
    true
}
