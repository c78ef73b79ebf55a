//! Lays out a graph: its hot blocks in order, then the colder ones, the moves of failures, the exits' stubs and the constants.

use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};

use super::arithmetic::Code;
use super::assembler::{Assembler, transfer};
use super::{Stubs, code, frame_bytes};
use crate::ir::{BlockId, BlockMap, Edge, Flow, Graph, Helper, Op, Val};
use crate::regalloc::{Allocation, Intervals, Location, Move, Placed};

#[derive(Clone)]
pub struct Emitted {
    pub code: Vec<u8>,
    /// The offset just after each jump to an exit, with the exit's index.
    pub exit_jumps: Vec<(u32, u32)>,
    /// The offset just after each displacement that leads out of the code.
    outward: Vec<u32>,
    /// Offsets in the code, with what starts there.
    pub marks: Vec<(usize, Mark)>,
}

impl Emitted {
    /// Makes the code right for `address`. It is emitted as if it lay where the stubs end.
    pub fn move_to(&mut self, stubs: &Stubs, address: usize) {
        for end in self.outward.drain(..) {
            let bytes = self.code[..end as usize].last_chunk_mut().expect("a displacement ends there");
            *bytes = (i32::from_le_bytes(*bytes) - (address - stubs.end) as i32).to_le_bytes();
        }
    }
}

#[derive(Clone, Copy)]
pub enum Mark {
    Instruction(Val),
    Loop,
    RarePaths,
    Exits,
    Constants,
}

/// What code can count on.
pub struct Setting<'a> {
    pub stubs: &'a Stubs,
    /// The number of its first exit.
    pub first_exit: usize,
    /// The native frame that it is entered with.
    pub inherited_bytes: i32,
    pub helper_address: fn(Helper) -> usize,
    /// For tests: whether to keep to the instructions that every such processor has.
    pub is_basic: bool,
}

/// What the processor's flags describe.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flags {
    Unknown,
    /// Only whether this value is zero.
    ZeroOf(Val),
    Compared(Val, Val),
}

/// Where a jump goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    Label(DynamicLabel),
    Exit(usize),
}

/// What a failure or a case has to do before it goes to its target. It lies after the blocks.
struct Prelude<'a> {
    label: DynamicLabel,
    step: &'a Placed,
    moves: &'a [Move],
    target: Target,
}

pub(super) struct Emitter<'a> {
    pub ops: Assembler,
    pub graph: &'a Graph,
    flow: &'a Flow,
    pub intervals: &'a Intervals,
    pub allocation: &'a Allocation,
    pub setting: &'a Setting<'a>,
    pub frame_bytes: i32,
    pub has_three_operands: bool,
    pub flags: Flags,
    /// Of the check that is being emitted.
    pub failure: Option<Target>,
    /// A block that would only jump is left out, and has the target of that jump.
    targets: BlockMap<Option<Target>>,
    exit_labels: Vec<DynamicLabel>,
    exit_jumps: Vec<(u32, u32)>,
    outward: Vec<u32>,
    preludes: Vec<Prelude<'a>>,
    pool: Vec<(i64, DynamicLabel)>,
    marks: Vec<(usize, Mark)>,
}

pub fn emit(
    (graph, flow): (&Graph, &Flow),
    intervals: &Intervals,
    allocation: &Allocation,
    setting: &Setting,
) -> Emitted {
    let mut ops = Assembler::new(setting.stubs.end);
    let exit_labels = allocation.exits.iter().map(|_| ops.new_dynamic_label()).collect();
    let mut emitter = Emitter {
        ops,
        graph,
        flow,
        intervals,
        allocation,
        setting,
        frame_bytes: frame_bytes(allocation.spill_slots),
        has_three_operands: !setting.is_basic && super::has_three_operands(),
        flags: Flags::Unknown,
        failure: None,
        targets: BlockMap::new(graph, None),
        exit_labels,
        exit_jumps: Vec::new(),
        outward: Vec::new(),
        preludes: Vec::new(),
        pool: Vec::new(),
        marks: Vec::new(),
    };
    let layout = emitter.lay_out();
    emitter.adjust_stack(setting.inherited_bytes - emitter.frame_bytes);
    let hot = layout.partition_point(|&(block, _)| graph[block].coldness == 0);
    for (index, &(block, label)) in layout.iter().enumerate() {
        emitter.block(block, label, layout.get(index + 1).map(|&(_, next)| Target::Label(next)));
        if index + 1 == hot {
            emitter.mark(Mark::RarePaths);
        }
    }
    emitter.finish()
}

impl<'a> Emitter<'a> {
    /// The blocks that need code, in order, with their labels.
    fn lay_out(&mut self) -> Vec<(BlockId, DynamicLabel)> {
        let mut layout = Vec::new();
        // Backwards, so that the target of a forward jump is known.
        for &block in self.flow.order.iter().rev() {
            self.targets[block] = self.shortcut(block).or_else(|| {
                layout.push((block, self.ops.new_dynamic_label()));
                layout.last().map(|&(_, label)| Target::Label(label))
            });
        }
        layout.reverse();
        layout.sort_by_key(|&(block, _)| self.graph[block].coldness);
        layout
    }

    fn shortcut(&self, id: BlockId) -> Option<Target> {
        let (block, placed) = (&self.graph[id], &self.allocation.blocks[id]);
        let [only] = &placed.body[..] else { return None };
        let stores_params = block.params.iter().any(|&param| self.allocation.spills[param].is_some());
        match self.graph[only.value].op {
            _ if id == BlockId::ENTRY || stores_params => None,
            Op::Leave => only.exit.map(Target::Exit),
            Op::Jump if placed.edges[0].is_empty() => self.targets[block.edges[0].to],
            _ => None,
        }
    }

    fn mark(&mut self, mark: Mark) {
        self.marks.push((self.ops.offset().0, mark));
    }

    /// `next` is what follows it in memory.
    fn block(&mut self, id: BlockId, label: DynamicLabel, next: Option<Target>) {
        let (graph, placed) = (self.graph, &self.allocation.blocks[id]);
        if self.flow.loop_headed_by(id).is_some() {
            self.align_loop();
            self.mark(Mark::Loop);
        }
        asm!(self.ops; =>label);
        graph[id]
            .params
            .iter()
            .zip(&placed.params)
            .for_each(|(&param, &location)| self.store_if_spilled(param, location));
        let mut steps = &placed.body[..];
        while let [first, rest @ ..] = steps {
            self.mark(Mark::Instruction(first.value));
            first.before.iter().for_each(|&step| self.copy(step));
            let guard = rest.first().filter(|guard| self.can_compare_in_memory(first, guard));
            let step = guard.unwrap_or(first);
            steps = &rest[usize::from(guard.is_some())..];
            self.failure = self.failure_of(id, step);
            let fails_if = match (graph[step.value].op, guard) {
                (Op::Jump, _) => return self.go_along(id, 0, next),
                (Op::Switch, _) => return self.switch(id, step),
                (_, Some(guard)) => Some(self.compare_in_memory(first, guard)),
                _ => self.instruction(&graph[step.value], step),
            };
            if fails_if.is_some_and(|code| self.leave_block_unless(code, id, step, steps, next)) {
                return;
            }
            step.result.into_iter().for_each(|result| self.store_if_spilled(step.value, Location::Register(result)));
        }
        if graph[graph[id].last()].branches() {
            return self.go_along(id, Edge::PASS, next);
        }
        self.flags = Flags::Unknown;
    }

    /// Jumps to the failure if `code` holds. If success would only jump too, that jump is the conditional one instead,
    /// which ends the block. Says whether it was.
    fn leave_block_unless(
        &mut self,
        code: Code,
        id: BlockId,
        step: &Placed,
        later: &[Placed],
        next: Option<Target>,
    ) -> bool {
        let failure = self.failure.expect("only a check fails");
        let only_jumps = later.iter().all(|own| self.graph[own.value].op == Op::Jump)
            && self.allocation.spills[step.value].is_none()
            && self.allocation.blocks[id].edges[Edge::PASS].is_empty();
        let Some(success) = only_jumps.then(|| self.target(id, Edge::PASS)).filter(|&success| Some(success) != next)
        else {
            self.jump_if(code, failure);
            return false;
        };
        self.jump_if(code.negated(), success);
        if Some(failure) != next {
            self.jump(failure);
        }
        self.flags = Flags::Unknown;
        true
    }

    fn store_if_spilled(&mut self, value: Val, from: Location) {
        if let Some(to) = self.allocation.spills[value].map(Location::Spill).filter(|&to| to != from) {
            self.copy(Move { from, to });
        }
    }

    fn target(&self, block: BlockId, edge: usize) -> Target {
        self.targets[self.graph[block].edges[edge].to].expect("it has been laid out")
    }

    fn go_along(&mut self, block: BlockId, edge: usize, next: Option<Target>) {
        self.copy_all(&self.allocation.blocks[block].edges[edge]);
        let (target, to) = (self.target(block, edge), self.graph[block].edges[edge].to);
        if Some(target) != next {
            self.jump(target);
        }
        let is_only_way = self.flow.predecessors(to).len() == 1 && self.shortcut(to).is_none();
        if Some(target) != next || !is_only_way {
            self.flags = Flags::Unknown;
        }
    }

    fn failure_of(&mut self, block: BlockId, step: &'a Placed) -> Option<Target> {
        match step.exit {
            Some(exit) => Some(self.with_prelude(step, &[], Target::Exit(exit))),
            None if self.graph[step.value].branches() => Some(self.with_prelude(
                step,
                &self.allocation.blocks[block].edges[Edge::FAIL],
                self.target(block, Edge::FAIL),
            )),
            None => None,
        }
    }

    fn with_prelude(&mut self, step: &'a Placed, moves: &'a [Move], target: Target) -> Target {
        if moves.is_empty() && !step.undoes {
            return target;
        }
        let label = self.ops.new_dynamic_label();
        self.preludes.push(Prelude { label, step, moves, target });
        Target::Label(label)
    }

    fn switch(&mut self, block: BlockId, step: &'a Placed) {
        // The jump of each case takes five bytes.
        let index = self.in_register(step.operands[0], super::RCX);
        asm!(self.ops; lea rcx, [Rq(index) + Rq(index) * 4]; lea rax, [>cases]; add rax, rcx; jmp rax; cases:);
        for (edge, moves) in self.allocation.blocks[block].edges.iter().enumerate() {
            let target = self.with_prelude(step, moves, self.target(block, edge));
            self.jump(target);
        }
        self.flags = Flags::Unknown;
    }

    fn finish(mut self) -> Emitted {
        for Prelude { label, step, moves, target } in std::mem::take(&mut self.preludes) {
            self.mark(Mark::Instruction(step.value));
            asm!(self.ops; =>label);
            if let Some(result) = step.result.filter(|_| step.undoes) {
                self.undo(self.graph[step.value].op, code(result), step.operands[1]);
            }
            self.copy_all(moves);
            self.jump(target);
        }
        self.mark(Mark::Exits);
        for (label, number) in std::mem::take(&mut self.exit_labels).into_iter().zip(self.setting.first_exit..) {
            asm!(self.ops; =>label; mov eax, number as i32);
            self.transfer(self.setting.stubs.exit, false);
        }
        self.mark(Mark::Constants);
        asm!(self.ops; .align 8);
        self.pool.iter().for_each(|&(bits, label)| asm!(self.ops; =>label; .i64 bits));
        Emitted {
            code: self.ops.finalize().expect("every label is defined"),
            exit_jumps: self.exit_jumps,
            outward: self.outward,
            marks: self.marks,
        }
    }

    pub(super) fn transfer(&mut self, target: usize, is_call: bool) {
        if transfer(&mut self.ops, self.setting.stubs.end, target, is_call) {
            self.outward.push(self.ops.offset().0 as u32);
        }
    }

    fn label_of(&self, target: Target) -> DynamicLabel {
        match target {
            Target::Label(label) => label,
            Target::Exit(exit) => self.exit_labels[exit],
        }
    }

    /// A jump to an exit is pointed at its side trace later.
    fn note_jump(&mut self, target: Target) {
        if let Target::Exit(exit) = target {
            self.exit_jumps.push((self.ops.offset().0 as u32, exit as u32));
        }
    }

    pub(super) fn jump(&mut self, target: Target) {
        let label = self.label_of(target);
        asm!(self.ops; jmp =>label);
        self.note_jump(target);
    }

    fn jump_if(&mut self, code: Code, target: Target) {
        let label = self.label_of(target);
        macro_rules! by_code {
            ($($number:literal $mnemonic:ident)*) => {
                match code.0 {
                    $($number => asm!(self.ops; $mnemonic =>label),)*
                    _ => unreachable!("no condition has this code"),
                }
            };
        }
        by_code!(0 jo 1 jno 2 jb 3 jae 4 je 5 jne 6 jbe 7 ja 10 jp 12 jl 13 jge 14 jle 15 jg);
        self.note_jump(target);
    }

    /// For a check that has more than one way to fail.
    pub(super) fn fail_if(&mut self, code: Code) {
        self.jump_if(code, self.failure.expect("only a check fails"));
    }

    pub(super) fn adjust_stack(&mut self, bytes: i32) {
        match i8::try_from(bytes) {
            Ok(0) => {}
            Ok(short) => asm!(self.ops; add rsp, BYTE short),
            Err(_) => asm!(self.ops; add rsp, bytes),
        }
    }

    fn align_loop(&mut self) {
        let mut padding = self.ops.offset().0.wrapping_neg() % 16;
        while padding >= 4 {
            // `nop dword [rax]`
            self.ops.extend([0x0f, 0x1f, 0x40, 0]);
            padding -= 4;
        }
        (0..padding).for_each(|_| asm!(self.ops; nop));
    }

    /// The label of a float in the constant pool.
    pub(super) fn pooled(&mut self, bits: i64) -> DynamicLabel {
        self.pool.iter().find(|&&(known, _)| known == bits).map(|&(_, label)| label).unwrap_or_else(|| {
            let label = self.ops.new_dynamic_label();
            self.pool.push((bits, label));
            label
        })
    }
}
