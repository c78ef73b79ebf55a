//! Lifetime intervals, from each value's chain of uses.
//!
//! A position counts instructions through the blocks in their order, with one more for each block's start.

use smallvec::SmallVec;

use super::liveness::Liveness;
use super::{Machine, Registers};
use crate::ir::{BlockId, BlockMap, Flow, Graph, Loop, Op, Val, ValMap};

/// What a position is further by, if it is only reached by leaving the loop.
const OUTSIDE_LOOP: u32 = 1 << 24;

#[derive(Clone, Debug, Default)]
pub struct Interval {
    pub start: u32,
    /// The last position at which it is live. It need not be at all of those before.
    pub end: u32,
    /// The positions that want it in a register, in order, with the coldness of each. An exit can take it from anywhere.
    pub uses: SmallVec<[(u32, u8); 2]>,
    /// The parameter that this value is passed to, or that a value computed from it is.
    pub hint: Option<Val>,
    /// How many operands, exits and edges name it.
    pub mentions: u32,
}

#[derive(Clone)]
pub struct Intervals {
    pub of: ValMap<Interval>,
    /// The block that defines each value.
    pub(super) home: ValMap<BlockId>,
    /// The positions of each block's start and of its last instruction.
    pub spans: BlockMap<(u32, u32)>,
    pub(super) liveness: Liveness,
    /// The instructions that destroy registers: the position, the coldness and the registers of each.
    clobbers: Vec<(u32, u8, Registers)>,
}

/// Where the scan is.
#[derive(Clone, Copy, Default)]
pub struct Viewpoint {
    pub position: u32,
    /// Nothing colder than this counts.
    pub coldness: u8,
    /// The first and last position of the innermost loop.
    pub in_loop: Option<(u32, u32)>,
}

impl Intervals {
    pub fn new(graph: &Graph, flow: &Flow, machine: &Machine) -> Self {
        let mut home = ValMap::new(graph, BlockId::ENTRY);
        for &block in &flow.order {
            graph[block].params.iter().chain(&graph[block].body).for_each(|&value| home[value] = block);
        }
        let (of, spans) = (ValMap::new(graph, Interval::default()), BlockMap::new(graph, (0, 0)));
        let mut intervals = Self { of, liveness: Liveness::new(graph, flow, &home), home, spans, clobbers: Vec::new() };
        let mut position = 0;
        for &block in &flow.order {
            intervals.add_block(graph, machine, block, position);
            position = intervals.spans[block].1 + 1;
        }
        flow.order.iter().for_each(|&block| intervals.follow_edges(graph, block));
        intervals
    }

    fn add_block(&mut self, graph: &Graph, machine: &Machine, id: BlockId, start: u32) {
        let block = &graph[id];
        self.spans[id] = (start, start + block.body.len() as u32);
        block.params.iter().for_each(|&param| (self.of[param].start, self.of[param].end) = (start, start));
        for (&value, position) in block.body.iter().zip(start + 1..) {
            let ins = &graph[value];
            (self.of[value].start, self.of[value].end) = (position, position);
            for used in ins.operands.iter().copied().chain(graph.exit_values(ins)) {
                self.mention(used, position);
            }
            for &operand in ins.operands.iter().filter(|&&operand| !ins.op.is_call() && !graph.is_fixed(operand)) {
                self.of[operand].uses.push((position, block.coldness));
            }
            let destroyed = (machine.clobbers)(ins);
            if destroyed != 0 {
                self.clobbers.push((position, block.coldness, destroyed));
            }
        }
        block
            .edges
            .iter()
            .flat_map(|edge| &edge.arguments)
            .for_each(|&argument| self.mention(argument, self.spans[id].1));
    }

    fn mention(&mut self, value: Val, position: u32) {
        self.of[value].end = position;
        self.of[value].mentions += 1;
    }

    /// Lengthens what is live on the block's edges to its end, and gives their arguments hints.
    fn follow_edges(&mut self, graph: &Graph, block: BlockId) {
        let end = self.spans[block].1;
        for edge in &graph[block].edges {
            // A later block has lengthened the rest already, since the value is live there.
            if self.spans[edge.to].0 <= end {
                for value in self.liveness.live_at(edge.to) {
                    self.of[value].end = self.of[value].end.max(end);
                }
            }
            for (&param, &argument) in graph[edge.to].params.iter().zip(&edge.arguments) {
                self.hint(graph, argument, param);
            }
        }
    }

    fn hint(&mut self, graph: &Graph, mut value: Val, param: Val) {
        while !graph.is_fixed(value) && value != param && self.of[value].hint.is_none() {
            self.of[value].hint = Some(param);
            let ins = &graph[value];
            let is_spent =
                |operand: &&Val| self.of[**operand].end == self.of[value].start && graph[**operand].class == ins.class;
            match ins.operands.first().filter(is_spent) {
                Some(&operand) if !matches!(ins.op, Op::Load(_)) => value = operand,
                _ => break,
            }
        }
    }

    /// The first and last position of a loop.
    pub fn span_of(&self, own: &Loop) -> (u32, u32) {
        (self.spans[own.header].0, self.spans[*own.blocks.last().expect("it has its header")].1)
    }

    /// The first position from `position` on that wants `value` in a register, and is not too cold.
    pub fn use_from(&self, value: Val, position: u32, coldness: u8) -> Option<u32> {
        let uses = &self.of[value].uses;
        let later = &uses[uses.partition_point(|&(used, _)| used < position)..];
        later.iter().find(|&&(_, own)| own <= coldness).map(|&(used, _)| used)
    }

    /// How far off the next use of `value` is, going round the loop if need be.
    pub fn next_use(&self, value: Val, Viewpoint { position, coldness, in_loop }: Viewpoint) -> u32 {
        let next = self.use_from(value, position, coldness);
        let Some((start, end)) = in_loop.filter(|&(_, end)| next.is_none_or(|next| next > end)) else {
            return next.unwrap_or(u32::MAX);
        };
        match self.use_from(value, start, coldness) {
            Some(again) if again < position && self.of[value].start < start => again + end - start,
            _ => next.map_or(u32::MAX, |next| next + OUTSIDE_LOOP),
        }
    }

    /// The registers that are destroyed while `value` is live from here on.
    pub fn destroyed_during(&self, value: Val, from: Viewpoint) -> Registers {
        /// The nearest few decide where the value goes first.
        const CONSIDERED: usize = 4;
        let later = &self.clobbers[self.clobbers.partition_point(|&(at, ..)| at <= from.position)..];
        let during = later.iter().take_while(|&&(at, ..)| at < self.of[value].end).take(4 * CONSIDERED);
        let likely = during.filter(|&&(_, coldness, _)| coldness <= from.coldness);
        likely.take(CONSIDERED).fold(0, |all, &(.., registers)| all | registers)
    }
}
