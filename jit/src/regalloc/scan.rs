//! The scan through the instructions of a block.

use std::ops::Range;

use smallvec::SmallVec;

use super::intervals::Viewpoint;
use super::{Allocation, Intervals, Location, Machine, Move, Placed, PlacedBlock, Register, Registers, is_reversible};
use crate::ir::{BlockId, BlockMap, Class, Edge, ExitId, Flow, Graph, Ins, MAX_OPERANDS, Op, Val, ValMap};

const BLOCKS_WORTH_TWO_SCANS: usize = 200;

/// Allocates a graph whose entry's parameters arrive at `inherited`, above `used_slots` spill slots.
pub fn allocate(
    (graph, flow): (&Graph, &Flow),
    machine: &Machine,
    intervals: &Intervals,
    inherited: &[Location],
    used_slots: u32,
) -> Allocation {
    let run = |kept_out: Vec<Val>| {
        let (blocks, spills) = (BlockMap::new(graph, PlacedBlock::default()), ValMap::new(graph, None));
        let mut scan = Scan {
            graph,
            flow,
            machine,
            intervals,
            allocation: Allocation { blocks, exits: Vec::new(), spills, spill_slots: used_slots },
            block: BlockId::ENTRY,
            here: Viewpoint::default(),
            holder: [Val::ZERO; Register::COUNT],
            occupied: 0,
            register: ValMap::new(graph, None),
            slot: ValMap::new(graph, None),
            slots: Vec::new(),
            last_mention: ValMap::new(graph, 0),
            before: Vec::new(),
            last_exit: None,
            states: Vec::with_capacity(16 * flow.order.len()),
            heads: BlockMap::new(graph, 0..0),
            departures: BlockMap::new(graph, SmallVec::new()),
            param_register: ValMap::new(graph, None),
            loop_head: (0..0, 0),
            kept_out,
            evicted_unused: Vec::new(),
        };
        scan.run(inherited);
        (scan.allocation, scan.evicted_unused)
    };
    // A value that a loop evicts before using it would be reloaded on every back edge for nothing.
    match run(Vec::new()) {
        (allocation, wasted) if wasted.is_empty() || flow.order.len() > BLOCKS_WORTH_TWO_SCANS => allocation,
        (_, wasted) => run(wasted).0,
    }
}

/// What the registers hold at some point, as a part of [`Scan::states`].
pub(super) type State = Range<usize>;

pub(super) struct Scan<'a> {
    pub graph: &'a Graph,
    pub flow: &'a Flow,
    pub machine: &'a Machine,
    pub intervals: &'a Intervals,
    pub allocation: Allocation,
    pub block: BlockId,
    pub here: Viewpoint,
    /// Of the registers that are occupied. A live value that is in none is in its slot.
    holder: [Val; Register::COUNT],
    pub occupied: Registers,
    pub register: ValMap<Option<Register>>,
    pub slot: ValMap<Option<u32>>,
    /// The graph's own spill slots, each with the last position at which it is in use.
    slots: Vec<(u32, u32)>,
    /// The last position so far, the rest of this block included, at which an instruction or its exit names the value.
    last_mention: ValMap<u32>,
    /// For the instruction that is being placed.
    before: Vec<Move>,
    last_exit: Option<ExitId>,
    pub states: Vec<(Val, Register)>,
    /// At the start of each block, and on each of its edges.
    pub heads: BlockMap<State>,
    pub departures: BlockMap<SmallVec<[State; 2]>>,
    pub param_register: ValMap<Option<Register>>,
    /// The head of the innermost loop, and its registers.
    pub loop_head: (State, Registers),
    /// What no loop's head has in a register.
    pub kept_out: Vec<Val>,
    evicted_unused: Vec<Val>,
}

impl Scan<'_> {
    fn run(&mut self, inherited: &[Location]) {
        let (graph, flow) = (self.graph, self.flow);
        for &block in &flow.order {
            let in_loop = flow.loop_of(block).map(|own| self.intervals.span_of(own));
            self.here = Viewpoint { position: self.intervals.spans[block].0, coldness: graph[block].coldness, in_loop };
            self.block = block;
            for (&value, position) in graph[block].body.iter().zip(self.here.position + 1..) {
                let ins = &graph[value];
                for named in ins.operands.iter().copied().chain(graph.exit_values(ins)) {
                    self.last_mention[named] = position;
                }
            }
            self.enter_block(inherited);
            self.expire();
            let body = graph[block].body.iter().map(|&value| self.instruction(value)).collect();
            self.allocation.blocks[block].body = body;
        }
        self.connect_blocks();
    }

    pub fn location(&self, value: Val) -> Location {
        self.location_given(value, self.register[value])
    }

    /// Where `value` is, if it has this register or none.
    pub fn location_given(&self, value: Val, register: Option<Register>) -> Location {
        match (self.graph[value].op, register) {
            (Op::Const, _) => Location::Constant(self.graph[value].imm),
            (Op::Frame, _) => Location::Register(self.machine.frame),
            (_, Some(register)) => Location::Register(register),
            (_, None) => Location::Spill(self.slot[value].expect("a live value is somewhere")),
        }
    }

    pub fn assign(&mut self, value: Val, register: Register) {
        (self.holder[register.0 as usize], self.register[value]) = (value, Some(register));
        self.occupied |= register.bit();
    }

    pub fn free(&mut self, value: Val) {
        self.occupied &= !self.register[value].take().map_or(0, Register::bit);
    }

    pub fn holder_of(&self, register: Register) -> Val {
        self.holder[register.0 as usize]
    }

    pub fn save_state(&mut self) -> State {
        let start = self.states.len();
        self.states.extend(Register::each(self.occupied).map(|register| (self.holder[register.0 as usize], register)));
        start..self.states.len()
    }

    /// The edge for the failure of the instruction that is being placed.
    fn failure_edge(&self) -> Option<&Edge> {
        let block = &self.graph[self.block];
        let is_last = self.here.position == self.intervals.spans[self.block].1;
        block.edges.get(Edge::FAIL).filter(|_| is_last && self.graph[block.last()].branches())
    }

    /// Whether nothing needs `value` once the instruction that is being placed has succeeded.
    fn ends_here(&self, value: Val) -> bool {
        let edges = &self.graph[self.block].edges;
        let onward = if self.failure_edge().is_some() { &edges[..Edge::FAIL] } else { edges };
        self.last_mention[value] <= self.here.position
            && !onward.iter().any(|edge| self.intervals.liveness.is_live_on(edge, value))
    }

    fn failure_needs(&self, ins: &Ins, value: Val) -> bool {
        match self.failure_edge() {
            Some(edge) => self.intervals.liveness.is_live_on(edge, value),
            None => self.graph.exit_values(ins).any(|needed| needed == value),
        }
    }

    /// Frees the registers of the values that nothing after this position needs.
    fn expire(&mut self) {
        for register in Register::each(self.occupied) {
            self.expire_value(self.holder_of(register));
        }
    }

    fn expire_value(&mut self, value: Val) {
        if self.register[value].is_some() && self.ends_here(value) {
            self.free(value);
        }
    }

    /// Gives `value` a slot for the whole of its life.
    pub fn slot_for(&mut self, value: Val) -> u32 {
        if let Some(slot) = self.slot[value] {
            return slot;
        }
        let (mut start, mut end) = (self.intervals.of[value].start, self.intervals.of[value].end);
        // Every edge to a parameter may write its slot.
        if self.graph[value].op == Op::Param {
            for &(from, _) in self.flow.predecessors(self.intervals.home[value]) {
                (start, end) = (start.min(self.intervals.spans[from].1), end.max(self.intervals.spans[from].1));
            }
        }
        let index = self.slots.iter().position(|&(_, until)| until < start).unwrap_or_else(|| {
            self.slots.push((self.allocation.spill_slots, 0));
            self.allocation.spill_slots += 1;
            self.slots.len() - 1
        });
        self.slots[index].1 = end;
        *self.slot[value].insert(self.slots[index].0)
    }

    pub fn is_colder_than_definition(&self, value: Val) -> bool {
        self.here.coldness > self.graph[self.intervals.home[value]].coldness
    }

    pub fn store_at_definition(&mut self, value: Val) {
        self.allocation.spills[value] = Some(self.slot_for(value));
    }

    /// Splits the interval of `value` here.
    fn evict(&mut self, value: Val) {
        if !self.is_colder_than_definition(value) {
            self.store_at_definition(value);
            self.note_if_unused_in_loop(value);
        } else if self.allocation.spills[value].is_none() {
            let to = Location::Spill(self.slot_for(value));
            self.before.push(Move { from: self.location(value), to });
        }
        self.free(value);
    }

    fn note_if_unused_in_loop(&mut self, value: Val) {
        let Some((start, _)) = self.here.in_loop else { return };
        let first_use = self.intervals.use_from(value, start, self.here.coldness);
        if self.intervals.of[value].start <= start && first_use.is_none_or(|first| first >= self.here.position) {
            self.evicted_unused.push(value);
        }
    }

    /// The register that a later edge would like `value` to be in.
    fn wanted_register(&self, value: Val) -> Option<Register> {
        let at_head = || self.states[self.loop_head.0.clone()].iter().find(|(held, _)| *held == value);
        // A join that is still to come takes its register from this path, and passes on the wish of the next.
        let hints = std::iter::successors(self.intervals.of[value].hint, |&param| self.intervals.of[param].hint);
        at_head().map(|&(_, register)| register).or_else(|| hints.take(4).find_map(|param| self.param_register[param]))
    }

    /// The best free register for `value`, if there is one.
    pub fn choose_free(&self, value: Val, reusable: Registers) -> Option<Register> {
        let free = self.machine.registers(self.graph[value].class) & !self.occupied;
        let (hinted, expected) = (self.wanted_register(value).map_or(0, Register::bit), self.loop_head.1);
        let lasting = !self.intervals.destroyed_during(value, self.here);
        let preferences =
            [hinted & lasting, reusable & lasting, lasting & !expected, lasting, hinted, reusable, !expected, !0];
        // Low registers come first, which leaves those that survive calls to the values that need them.
        preferences.into_iter().find_map(|preferred| Register::each(free & preferred).next())
    }

    /// A register for `value`, evicting the value that is needed last if none is free.
    fn choose(&mut self, value: Val, reusable: Registers, pinned: Registers) -> Register {
        self.choose_free(value, reusable).unwrap_or_else(|| {
            let candidates = Register::each(self.machine.registers(self.graph[value].class) & !pinned);
            let distance = |&register: &Register| self.intervals.next_use(self.holder_of(register), self.here);
            let register = candidates.max_by_key(distance).expect("an instruction leaves a register over");
            self.evict(self.holder_of(register));
            register
        })
    }

    fn registers_of(&self, values: &[Val]) -> Registers {
        values.iter().filter_map(|&value| self.register[value]).fold(0, |all, register| all | register.bit())
    }

    fn instruction(&mut self, value: Val) -> Placed {
        self.here.position += 1;
        let (graph, ins) = (self.graph, &self.graph[value]);
        let operands = self.place_operands(ins);
        for register in Register::each((self.machine.clobbers)(ins) & self.occupied) {
            let held = self.holder_of(register);
            if !self.ends_here(held) || self.failure_needs(ins, held) { self.evict(held) } else { self.free(held) }
        }
        let (result, undoes) = if ins.class == Class::None { (None, false) } else { self.place_result(value, ins) };

        let exit = ins.exit.map(|exit| self.exit(exit));
        let failure = ins.branches().then(|| self.save_state());
        if failure.is_some() {
            self.expire();
        } else {
            ins.operands.iter().copied().chain(graph.exit_values(ins)).for_each(|named| self.expire_value(named));
        }
        let live = self.occupied;
        if let Some(register) = result.filter(|_| !self.ends_here(value)) {
            self.assign(value, register);
        }
        if ins.ends_block() {
            let onward = self.save_state();
            self.departures[self.block] = match failure {
                Some(failure) => [onward, failure].into(),
                None => SmallVec::from_elem(onward, graph[self.block].edges.len()),
            };
        }
        Placed { value, before: std::mem::take(&mut self.before), operands, result, live, exit, undoes }
    }

    fn place_operands(&mut self, ins: &Ins) -> [Location; MAX_OPERANDS] {
        let mut locations = [Location::Constant(0); MAX_OPERANDS];
        let wanted = &ins.operands[..ins.operands.len().min(ins.op.operands_in_registers())];
        for (index, (location, &operand)) in locations.iter_mut().zip(ins.operands.iter()).enumerate() {
            *location = self.location(operand);
            if let (from @ Location::Spill(_), true) = (*location, index < wanted.len()) {
                let register = self.choose(operand, 0, self.registers_of(wanted));
                self.assign(operand, register);
                *location = Location::Register(register);
                self.before.push(Move { from, to: *location });
            }
        }
        locations
    }

    /// Also says whether the register is that of an operand that a failure needs.
    fn place_result(&mut self, value: Val, ins: &Ins) -> (Option<Register>, bool) {
        let overwritable = match ins.op {
            Op::Select(_) => &ins.operands[2..],
            op => &ins.operands[..ins.operands.len().min(if op.commutes() { 2 } else { 1 })],
        };
        let (reusable, mut undone) = (self.registers_of(overwritable), None);
        for (index, &operand) in ins.operands.iter().enumerate() {
            if self.register[operand].is_none() || !self.ends_here(operand) {
                continue;
            }
            if !self.failure_needs(ins, operand) {
                self.free(operand);
            } else if index == 0 && is_reversible(ins) {
                undone = self.register[operand];
            }
        }
        (Some(undone.unwrap_or_else(|| self.choose(value, reusable, 0))), undone.is_some())
    }

    fn exit(&mut self, id: ExitId) -> usize {
        let (exit, last) = (&self.graph[id], self.allocation.exits.last());
        let is_unmoved = last.is_some_and(|last| last.values().eq(exit.values().map(|own| self.location(own))));
        if self.last_exit.replace(id) != Some(id) || !is_unmoved {
            self.allocation.exits.push(exit.map(|value| self.location(value)));
        }
        self.allocation.exits.len() - 1
    }
}
