//! The scan itself.

use super::{Allocation, Intervals, Location, Machine, Move, Placed, PlacedBlock, Register, Registers, is_reversible};
use crate::ir::{Class, Graph, MAX_OPERANDS, Op, Snapshot, SnapshotId, Val, ValMap};

/// Allocates a trace whose first block's parameters arrive at `inherited`, above `used_slots` spill slots. A branch
/// that goes round its loop is given the `head` of that.
pub fn allocate(
    graph: &Graph,
    machine: &Machine,
    intervals: &Intervals,
    inherited: &[Location],
    used_slots: u32,
    head: &[(Val, Location)],
) -> Allocation {
    let run = |kept_out: &[Val]| {
        let mut scan = Scan {
            graph,
            machine,
            intervals,
            holder: [Val::ZERO; Register::COUNT],
            occupied: 0,
            register: ValMap::new(graph, None),
            allocation: Allocation {
                blocks: Vec::new(),
                exits: Vec::new(),
                spills: ValMap::new(graph, None),
                spill_slots: used_slots,
                head: head.into(),
            },
            slots: Vec::new(),
            evicted_unused: Vec::new(),
            position: 0,
            last_snapshot: None,
        };
        scan.run(inherited, kept_out);
        (scan.allocation, scan.evicted_unused)
    };
    // A value that the loop evicts before using it would be reloaded on every back edge for nothing.
    match run(&[]) {
        (allocation, wasted) if wasted.is_empty() => allocation,
        (_, wasted) => run(&wasted).0,
    }
}

struct Scan<'a> {
    graph: &'a Graph,
    machine: &'a Machine,
    intervals: &'a Intervals,
    /// Of the registers that are occupied.
    holder: [Val; Register::COUNT],
    occupied: Registers,
    register: ValMap<Option<Register>>,
    allocation: Allocation,
    /// This trace's own spill slots, each with the last position at which it is in use.
    slots: Vec<(u32, u32)>,
    evicted_unused: Vec<Val>,
    position: u32,
    last_snapshot: Option<SnapshotId>,
}

impl Scan<'_> {
    fn run(&mut self, inherited: &[Location], kept_out: &[Val]) {
        let graph = self.graph;
        for (&param, &location) in graph.blocks[0].params.iter().zip(inherited) {
            match location {
                Location::Register(register) => self.assign(param, register),
                Location::Spill(slot) => self.allocation.spills[param] = Some(slot),
                Location::Constant(_) => unreachable!("a constant is inherited as one"),
            }
        }
        let mut params = inherited.to_vec();
        for (number, block) in graph.blocks.iter().enumerate() {
            self.expire();
            let body = block.body.iter().map(|&value| self.instruction(value)).collect();
            self.position += 1;
            let moves = match &block.jump {
                Some(arguments) if number + 1 < graph.blocks.len() => self.enter_loop(arguments, kept_out),
                Some(arguments) => self.moves_to_head(arguments, |value| self.location(value)),
                None => Vec::new(),
            };
            let at_head = self.allocation.head.iter().take(graph.blocks.get(1).map_or(0, |block| block.params.len()));
            let params = std::mem::replace(&mut params, at_head.map(|&(_, location)| location).collect());
            self.allocation.blocks.push(PlacedBlock { params, body, moves });
            self.position += 1;
        }
    }

    fn location(&self, value: Val) -> Location {
        match (self.graph[value].op, self.register[value]) {
            (Op::Const, _) => Location::Constant(self.graph[value].imm),
            (Op::Frame, _) => Location::Register(self.machine.frame),
            (_, Some(register)) => Location::Register(register),
            (_, None) => Location::Spill(self.allocation.spills[value].expect("a live value is somewhere")),
        }
    }

    fn assign(&mut self, value: Val, register: Register) {
        (self.holder[register.0 as usize], self.register[value]) = (value, Some(register));
        self.occupied |= register.bit();
    }

    fn free(&mut self, value: Val) {
        self.occupied &= !self.register[value].take().map_or(0, Register::bit);
    }

    fn holder_of(&self, register: Register) -> Val {
        self.holder[register.0 as usize]
    }

    /// Frees the registers of the values that nothing after this position needs.
    fn expire(&mut self) {
        for register in Register::each(self.occupied) {
            if self.intervals.of[self.holder_of(register)].end <= self.position {
                self.free(self.holder_of(register));
            }
        }
    }

    /// Gives `value` a slot for the whole of its life.
    fn spill(&mut self, value: Val) -> u32 {
        if let Some(slot) = self.allocation.spills[value] {
            return slot;
        }
        let (interval, intervals) = (&self.intervals.of[value], self.intervals);
        // Both jumps to the loop write a parameter's slot.
        let is_param = interval.start == intervals.loop_start;
        let (start, end) =
            if is_param { (interval.start - 1, intervals.loop_end) } else { (interval.start, interval.end) };
        let index = self.slots.iter().position(|&(_, until)| until < start).unwrap_or_else(|| {
            self.slots.push((self.allocation.spill_slots, 0));
            self.allocation.spill_slots += 1;
            self.slots.len() - 1
        });
        self.slots[index].1 = end;
        *self.allocation.spills[value].insert(self.slots[index].0)
    }

    /// Splits the interval of `value` here.
    fn evict(&mut self, value: Val) {
        let intervals = self.intervals;
        let is_unused = intervals.next_use(value, intervals.loop_start).is_none_or(|first| first >= self.position);
        if self.position > intervals.loop_start && intervals.of[value].start <= intervals.loop_start && is_unused {
            self.evicted_unused.push(value);
        }
        self.spill(value);
        self.free(value);
    }

    fn head_register(&self, value: Val) -> Option<Register> {
        match self.allocation.head.iter().find(|&&(expected, _)| expected == value)? {
            &(_, Location::Register(register)) => Some(register),
            _ => None,
        }
    }

    /// The best free register for `value`, if there is one.
    fn choose_free(&self, value: Val, reusable: Registers) -> Option<Register> {
        let free = self.machine.registers(self.graph[value].class) & !self.occupied;
        let hinted = self.head_register(self.intervals.of[value].hint.unwrap_or(value)).map_or(0, Register::bit);
        let destroyed = self.intervals.destroyed_during(value, self.position);
        let expected = self.allocation.head.iter().fold(0, |all, (_, location)| match location {
            Location::Register(register) => all | register.bit(),
            _ => all,
        });
        let lasting = !destroyed;
        let preferences =
            [hinted & lasting, reusable & lasting, lasting & !expected, lasting, hinted, reusable, !expected, !0];
        // Low registers come first, which leaves those that survive calls to the values that need them.
        preferences.into_iter().find_map(|preferred| Register::each(free & preferred).next())
    }

    /// A register for `value`, evicting the value that is needed last if none is free.
    fn choose(&mut self, value: Val, reusable: Registers, pinned: Registers) -> Register {
        self.choose_free(value, reusable).unwrap_or_else(|| {
            let candidates = Register::each(self.machine.registers(self.graph[value].class) & !pinned)
                .map(|register| (register, self.holder_of(register)));
            let distance =
                |&(_, held): &(Register, Val)| self.intervals.next_use(held, self.position).unwrap_or(u32::MAX);
            let (register, victim) = candidates.max_by_key(distance).expect("an instruction leaves a register over");
            self.evict(victim);
            register
        })
    }

    fn registers_of(&self, values: &[Val]) -> Registers {
        values.iter().filter_map(|&value| self.register[value]).fold(0, |all, register| all | register.bit())
    }

    fn instruction(&mut self, value: Val) -> Placed {
        self.position += 1;
        let (graph, position) = (self.graph, self.position);
        let ins = &graph[value];
        let mut reloads = Vec::new();
        for &operand in ins.operands.iter().filter(|_| !ins.op.is_call()) {
            if let from @ Location::Spill(_) = self.location(operand) {
                let register = self.choose(operand, 0, self.registers_of(&ins.operands));
                self.assign(operand, register);
                reloads.push(Move { from, to: Location::Register(register) });
            }
        }
        let mut operands = [Location::Constant(0); MAX_OPERANDS];
        operands
            .iter_mut()
            .zip(ins.operands.iter())
            .for_each(|(location, &operand)| *location = self.location(operand));

        let exit_needs = |needed: Val| graph.exit_values(ins).any(|value| value == needed);
        let ends_here = |scan: &Self, held: Val| scan.intervals.of[held].end <= position;
        for register in Register::each((self.machine.clobbers)(ins) & self.occupied) {
            let held = self.holder_of(register);
            if !ends_here(self, held) || exit_needs(held) { self.evict(held) } else { self.free(held) }
        }

        let (mut result, mut undone) = (None, None);
        if ins.class != Class::None {
            let first =
                self.registers_of(&ins.operands[..ins.operands.len().min(if ins.op.commutes() { 2 } else { 1 })]);
            for (index, &operand) in ins.operands.iter().enumerate() {
                if ends_here(self, operand) && !exit_needs(operand) {
                    self.free(operand);
                } else if ends_here(self, operand) && index == 0 && is_reversible(ins) {
                    undone = self.register[operand];
                }
            }
            result = Some(undone.unwrap_or_else(|| self.choose(value, first, 0)));
        }

        let exit = ins.exit.map(|exit| self.exit(exit));
        self.expire();
        let live = self.occupied;
        if let Some(register) = result.filter(|_| !ends_here(self, value)) {
            self.assign(value, register);
        }
        Placed { value, reloads, operands, result, live, exit, undoes: undone.is_some() }
    }

    fn exit(&mut self, exit: SnapshotId) -> usize {
        let (snapshot, last) = (&self.graph.snapshots[exit.index()], self.allocation.exits.last());
        let is_unmoved = |last: &Snapshot<Location>| last.values().eq(snapshot.values().map(|own| self.location(own)));
        if self.last_snapshot != Some(exit) || !last.is_some_and(is_unmoved) {
            let placed = snapshot.map(|value, _| self.location(value));
            if last != Some(&placed) {
                self.allocation.exits.push(placed);
            }
        }
        self.last_snapshot = Some(exit);
        self.allocation.exits.len() - 1
    }

    /// Decides where the loop keeps things, and returns the moves that put them there.
    fn enter_loop(&mut self, arguments: &[Val], kept_out: &[Val]) -> Vec<Move> {
        let (graph, intervals, start) = (self.graph, self.intervals, self.intervals.loop_start);
        let params = &graph.blocks[1].params;
        let is_invariant = |value: &Val| {
            !graph.is_fixed(*value) && intervals.of[*value].start < start && intervals.of[*value].end > start
        };
        let mut invariants: Vec<_> = graph.values().filter(is_invariant).collect();
        invariants.sort_by_key(|&value| intervals.next_use(value, start).unwrap_or(u32::MAX));
        let mut before = ValMap::new(graph, Location::Constant(0));
        arguments.iter().chain(&invariants).for_each(|&value| before[value] = self.location(value));
        Register::each(self.occupied).for_each(|register| self.free(self.holder_of(register)));

        // Each stays where it is if it can, so those that have a suitable register choose first.
        let wanted: Vec<_> = params.iter().zip(arguments).chain(invariants.iter().zip(&invariants)).collect();
        for may_move in [false, true] {
            for &(&value, &source) in &wanted {
                let present = if let Location::Register(register) = before[source] { register.bit() } else { 0 };
                let is_used = value != source || intervals.next_use(value, start).is_some();
                let is_due = self.register[value].is_none() && is_used && !kept_out.contains(&value);
                let chosen = self.choose_free(value, present).filter(|register| may_move || register.bit() == present);
                if let Some(register) = chosen.filter(|_| is_due) {
                    self.assign(value, register);
                }
            }
        }
        for (&value, &source) in wanted {
            match self.register[value] {
                Some(register) => self.allocation.head.push((value, Location::Register(register))),
                None if value == source => drop(self.spill(value)),
                None => {
                    let slot = self.spill(value);
                    self.allocation.head.push((value, Location::Spill(slot)));
                }
            }
        }
        self.moves_to_head(arguments, |value| before[value])
    }

    fn moves_to_head(&self, arguments: &[Val], location: impl Fn(Val) -> Location) -> Vec<Move> {
        let source = |index: usize, expected: Val| arguments.get(index).copied().unwrap_or(expected);
        let moves = self
            .allocation
            .head
            .iter()
            .enumerate()
            .map(|(index, &(value, to))| Move { from: location(source(index, value)), to });
        moves.filter(|step| step.from != step.to).collect()
    }
}
