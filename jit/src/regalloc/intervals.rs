//! Lifetime intervals, from each value's chain of uses.
//!
//! A position counts instructions through the blocks, with one more for each block's start and one for its jump.

use smallvec::SmallVec;

use super::{Location, Machine, Registers};
use crate::ir::{Graph, Op, Val, ValMap};

#[derive(Clone, Debug, Default)]
pub struct Interval {
    pub start: u32,
    /// The last position that needs the value. The loop needs one from before it to its very end.
    pub end: u32,
    /// The positions that want it in a register, in order. An exit can take it from anywhere.
    pub uses: SmallVec<[u32; 4]>,
    /// The parameter of the loop that this value is passed to, or that a value computed from it is.
    pub hint: Option<Val>,
}

pub struct Intervals {
    pub of: ValMap<Interval>,
    /// The start of the loop block and its jump. Without a loop, both lie past the end.
    pub loop_start: u32,
    pub loop_end: u32,
    /// The positions of the instructions that destroy registers, and which.
    clobbers: Vec<(u32, Registers)>,
}

impl Intervals {
    /// A branch that goes round its loop is given where that keeps things as its `head`.
    pub fn new(graph: &Graph, machine: &Machine, head: &[(Val, Location)]) -> Self {
        let loop_start = graph.blocks[0].body.len() as u32 + 2;
        let loop_end = loop_start + graph.blocks.get(1).map_or(0, |block| block.body.len() as u32 + 1);
        let mut intervals =
            Self { of: ValMap::new(graph, Interval::default()), loop_start, loop_end, clobbers: Vec::new() };
        for (block, start) in graph.blocks.iter().zip([0, loop_start]) {
            block.params.iter().for_each(|&param| intervals.define(param, start));
            for (&value, position) in block.body.iter().zip(start + 1..) {
                let ins = &graph[value];
                intervals.define(value, position);
                ins.operands.iter().for_each(|&operand| intervals.extend(graph, operand, position, !ins.op.is_call()));
                graph.exit_values(ins).for_each(|needed| intervals.extend(graph, needed, position, false));
                let destroyed = (machine.clobbers)(ins);
                if destroyed != 0 {
                    intervals.clobbers.push((position, destroyed));
                }
            }
            let jump = start + block.body.len() as u32 + 1;
            let arguments = block.jump.as_deref().unwrap_or_default();
            let invariants = head.iter().skip(arguments.len()).map(|(value, _)| value);
            arguments.iter().chain(invariants).for_each(|&argument| intervals.extend(graph, argument, jump, false));
        }
        let last = graph.blocks.len() - 1;
        let params = graph
            .blocks
            .get(1)
            .map_or_else(|| head.iter().map(|&(param, _)| param).collect(), |block| block.params.clone());
        for (param, &(mut again)) in params.into_iter().zip(graph.blocks[last].jump.iter().flatten()) {
            while intervals.of[again].start > [0, loop_start][last] && intervals.of[again].hint.is_none() {
                intervals.of[again].hint = Some(param);
                let ins = &graph[again];
                let is_spent = |operand: &&Val| {
                    intervals.of[**operand].end == intervals.of[again].start && graph[**operand].class == ins.class
                };
                match ins.operands.first().filter(is_spent) {
                    Some(&operand) if !matches!(ins.op, Op::Load(_)) => again = operand,
                    _ => break,
                }
            }
        }
        intervals
    }

    fn define(&mut self, value: Val, position: u32) {
        (self.of[value].start, self.of[value].end) = (position, position);
    }

    fn extend(&mut self, graph: &Graph, value: Val, position: u32, wants_register: bool) {
        if graph.is_fixed(value) {
            return;
        }
        let interval = &mut self.of[value];
        let is_invariant = interval.start < self.loop_start && position >= self.loop_start;
        interval.end = if is_invariant { self.loop_end + 1 } else { position };
        if wants_register {
            interval.uses.push(position);
        }
    }

    /// The first use of `value` at or after `position`, going round the loop if need be.
    pub fn next_use(&self, value: Val, position: u32) -> Option<u32> {
        let Interval { start, uses, .. } = &self.of[value];
        let from = |position: u32| uses.get(uses.partition_point(|&used| used < position)).copied();
        let next_time = || Some(from(self.loop_start)? + self.loop_end - self.loop_start);
        from(position).or_else(|| next_time().filter(|_| *start < self.loop_start))
    }

    /// The registers that are destroyed while `value` is live after `position`.
    pub fn destroyed_during(&self, value: Val, position: u32) -> Registers {
        let later = &self.clobbers[self.clobbers.partition_point(|&(at, _)| at <= position)..];
        // The nearest few decide where the value goes first.
        later
            .iter()
            .take(4)
            .take_while(|&&(at, _)| at < self.of[value].end)
            .fold(0, |all, (_, registers)| all | registers)
    }
}
