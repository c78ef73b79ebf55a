//! Turns a small branch that is hard to predict into conditional moves: both arms run, and the condition picks the results.
//!
//! An arm may add to or subtract from something with a check. Where the arm is not taken the amount becomes zero, so the
//! check can fail only where it could before. A comparison of floats takes so long that guessing is better.

use crate::ir::{BlockId, Class, Condition, Edge, Flow, Graph, Ins, Op, Val};

const MOST_INSTRUCTIONS: usize = 4;
const MOST_RESULTS: usize = 2;

/// The instructions on one side of a branch, and the edge on which they reach the join.
struct Arm {
    body: Vec<Val>,
    onward: Edge,
}

/// Says whether there was such a branch.
pub fn select_in_diamonds(graph: &mut Graph, flow: &Flow) -> bool {
    let mut has_changed = false;
    for &block in flow.order.iter().rev() {
        let check = graph[graph[block].last()];
        if let (Op::Guard(condition), true) = (check.op, check.branches())
            && let [Some(pass), Some(fail)] =
                [Edge::PASS, Edge::FAIL].map(|edge| arm(graph, flow, &graph[block].edges[edge]))
            && is_worth_it(graph, &pass, &fail)
            && (check.imm == Op::UNPREDICTABLE && !condition.is_float() || only_picks_constants(graph, [&pass, &fail]))
        {
            flatten(graph, block, condition, [pass, fail]);
            has_changed = true;
        }
    }
    has_changed
}

fn arm(graph: &Graph, flow: &Flow, edge: &Edge) -> Option<Arm> {
    let block = &graph[edge.to];
    if flow.predecessors(edge.to).len() > 1 {
        return Some(Arm { body: Vec::new(), onward: edge.clone() });
    }
    let (&last, body) = block.body.split_last()?;
    let is_cheap = |&value: &Val| {
        use Op::*;
        matches!(
            graph[value].op,
            Add | Sub | And | Or | Xor | ShiftLeft | ShiftRight | Min | Max | AddChecked | SubChecked
        )
    };
    let is_simple = graph[last].op == Op::Jump && block.params.is_empty() && body.iter().all(is_cheap);
    // A second check would compute with what the first has made up.
    let checks = body.iter().filter(|&&value| graph[value].exit.is_some()).count();
    (is_simple && checks <= 1).then(|| Arm { body: body.into(), onward: block.edges[0].clone() })
}

fn is_worth_it(graph: &Graph, pass: &Arm, fail: &Arm) -> bool {
    let differing: Vec<_> = pass.onward.arguments.iter().zip(&fail.onward.arguments).filter(|(a, b)| a != b).collect();
    pass.onward.to == fail.onward.to
        && pass.body.len() + fail.body.len() <= MOST_INSTRUCTIONS
        && differing.len() <= MOST_RESULTS
        && differing.iter().all(|&(&value, _)| graph[value].class == Class::Int)
}

/// That costs no more than the branch, however well that is predicted.
fn only_picks_constants(graph: &Graph, [pass, fail]: [&Arm; 2]) -> bool {
    let mut pairs = pass.onward.arguments.iter().zip(&fail.onward.arguments);
    pass.body.is_empty()
        && fail.body.is_empty()
        && pairs.all(|(&a, &b)| a == b || graph.is_fixed(a) && graph.is_fixed(b))
}

fn flatten(graph: &mut Graph, block: BlockId, condition: Condition, [pass, fail]: [Arm; 2]) {
    let last = graph[block].body.pop().expect("it ends in the branch");
    let check = graph[last];
    let (condition, [x, y]) = match condition.is_float() {
        true => {
            let holds =
                graph.append(block, Ins::new(Op::Compare(condition), Class::Int, &check.operands, check.origin));
            (Condition::NotEqual, [holds, Val::ZERO])
        }
        false => (condition, [check.operands[0], check.operands[1]]),
    };
    let select = |graph: &mut Graph, a: Val, b: Val| {
        let ins = match (graph.bits(a), graph.bits(b)) {
            (Some(1), Some(0)) => Ins::new(Op::Compare(condition), Class::Int, &[x, y], check.origin),
            (Some(0), Some(1)) => Ins::new(Op::Compare(condition.negated()), Class::Int, &[x, y], check.origin),
            _ => Ins::new(Op::Select(condition), Class::Int, &[x, y, a, b], check.origin),
        };
        graph.append(block, ins)
    };
    // Each sum, with what it is where its arm is not taken.
    let mut neutral = Vec::new();
    for (arm, is_pass) in [(&pass, true), (&fail, false)] {
        for &value in &arm.body {
            if graph[value].exit.is_some() {
                let amount = graph[value].operands[1];
                graph[value].operands[1] =
                    if is_pass { select(graph, amount, Val::ZERO) } else { select(graph, Val::ZERO, amount) };
                neutral.push((value, graph[value].operands[0]));
            }
            graph[block].body.push(value);
        }
    }
    let mut onward = pass.onward;
    for (argument, other) in onward.arguments.iter_mut().zip(fail.onward.arguments) {
        if neutral.contains(&(other, *argument)) {
            *argument = other;
        } else if *argument != other && !neutral.contains(&(*argument, other)) {
            *argument = select(graph, *argument, other);
        }
    }
    graph[block].edges.clear();
    graph.jump(block, onward, check.origin);
}
