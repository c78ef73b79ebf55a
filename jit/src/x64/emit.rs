//! Emits a trace: its instructions in order, then its rare paths, its exits' stubs and its constants.

use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};
use minivm_runtime::Str;

use super::arithmetic::Code;
use super::assembler::{Address, Assembler, transfer};
use super::{RAX, RCX, RDI, RDX, RSI, Stubs, XMM15, code, frame_bytes, general, is_float};
use crate::helpers::Helper;
use crate::ir::{Class, Condition, Field, Graph, Ins, Op, Val};
use crate::regalloc::{Allocation, Location, Move, Placed, Register};
use crate::tracer;

#[derive(Clone)]
pub struct Emitted {
    pub code: Vec<u8>,
    /// For each exit, the addresses just after the jumps to it.
    pub exit_jumps: Vec<Vec<usize>>,
    /// Offsets in the code, with what starts there.
    pub marks: Vec<(usize, Mark)>,
    pub loop_target: Option<LoopTarget>,
}

#[derive(Clone, Copy)]
pub enum Mark {
    Instruction(Val),
    RarePath(Val),
    Loop,
    RarePaths,
    Constants,
}

/// What the processor's flags describe.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Flags {
    Unknown,
    /// Only whether this value is zero.
    ZeroOf(Val),
    Compared(Val, Val),
}

/// Emits code that lies after the trace. It is given the label that leads back.
type RarePath = Box<dyn FnOnce(&mut Emitter, DynamicLabel)>;

pub(super) struct Emitter<'a> {
    pub ops: Assembler,
    pub frame_bytes: i32,
    pub flags: Flags,
    origin: usize,
    pub era: u32,
    pub notes_flag: Option<i64>,
    pub stubs: &'a Stubs,
    exit_labels: Vec<DynamicLabel>,
    exit_jumps: Vec<Vec<usize>>,
    /// The instruction that is being emitted.
    current: Val,
    /// Each with its instruction, its label, and the one that it returns to.
    rare_paths: Vec<(Val, DynamicLabel, DynamicLabel, RarePath)>,
    pool: Vec<(i64, DynamicLabel)>,
}

/// Where code goes, and what it can count on there.
pub struct Setting<'a> {
    pub stubs: &'a Stubs,
    pub origin: usize,
    /// The number of its first exit.
    pub first_exit: usize,
    /// The native frame that it is entered with.
    pub inherited_bytes: i32,
    pub era: u32,
    /// The address of the byte that says whether releases are being noted, if they ever are.
    pub notes_flag: Option<i64>,
    /// For a branch that goes round its loop.
    pub loop_target: Option<LoopTarget>,
}

#[derive(Clone, Copy)]
pub struct LoopTarget {
    address: usize,
    frame_bytes: i32,
}

pub fn emit(graph: &Graph, allocation: &Allocation, setting: &Setting) -> Emitted {
    let Setting { stubs, origin, first_exit, inherited_bytes, era, notes_flag, .. } = *setting;
    let mut loop_target = None;
    let mut ops = Assembler::new(origin);
    let (exit_labels, repeat) =
        (allocation.exits.iter().map(|_| ops.new_dynamic_label()).collect(), ops.new_dynamic_label());
    let mut emitter = Emitter {
        ops,
        frame_bytes: frame_bytes(allocation.spill_slots),
        flags: Flags::Unknown,
        origin,
        era,
        notes_flag,
        stubs,
        exit_labels,
        exit_jumps: vec![Vec::new(); allocation.exits.len()],
        current: Val::ZERO,
        rare_paths: Vec::new(),
        pool: Vec::new(),
    };
    let mut marks = Vec::new();
    emitter.adjust_stack(inherited_bytes - emitter.frame_bytes);
    'blocks: for (number, (block, placed)) in graph.blocks.iter().zip(&allocation.blocks).enumerate() {
        if number == 1 {
            emitter.align_loop();
            marks.push((emitter.ops.offset().0, Mark::Loop));
            loop_target =
                Some(LoopTarget { address: origin + emitter.ops.offset().0, frame_bytes: emitter.frame_bytes });
            asm!(emitter.ops; =>repeat);
        }
        emitter.flags = Flags::Unknown;
        let spill = |emitter: &mut Emitter, value: Val, from: Location| {
            emitter.copy_all(allocation.spills[value].map(|slot| Move { from, to: Location::Spill(slot) }).as_slice());
        };
        block.params.iter().zip(&placed.params).for_each(|(&param, &location)| spill(&mut emitter, param, location));
        let mut steps = placed.body.iter().peekable();
        while let Some(step) = steps.next() {
            marks.push((emitter.ops.offset().0, Mark::Instruction(step.value)));
            emitter.current = step.value;
            step.reloads.iter().for_each(|&reload| emitter.copy(reload));
            if number == 1 && steps.peek().is_none() && graph[step.value].op == Op::Poll && placed.moves.is_empty() {
                emitter.test_flag(step.operands[0]);
                emitter.jump_if(Code::EQUAL, repeat);
                emitter.exit_always(step.exit.expect("a poll has an exit"));
                break 'blocks;
            }
            if steps.next_if(|next| emitter.guard_in_memory(graph, allocation, step, next).is_some()).is_none() {
                emitter.instruction(&graph[step.value], step);
                step.result.into_iter().for_each(|result| spill(&mut emitter, step.value, Location::Register(result)));
            }
        }
        emitter.copy_all(&placed.moves);
        if number == 1 {
            asm!(emitter.ops; jmp =>repeat);
        } else if let Some(target) = setting.loop_target {
            emitter.adjust_stack(emitter.frame_bytes - target.frame_bytes);
            transfer(&mut emitter.ops, origin, target.address, false);
        }
    }
    marks.push((emitter.ops.offset().0, Mark::RarePaths));
    emitter.rare_paths_and_exits(first_exit, &mut marks);
    marks.push((emitter.ops.offset().0, Mark::Constants));
    asm!(emitter.ops; .align 8);
    emitter.pool.iter().for_each(|&(bits, label)| asm!(emitter.ops; =>label; .i64 bits));
    Emitted {
        code: emitter.ops.finalize().expect("every label is defined"),
        exit_jumps: emitter.exit_jumps,
        marks,
        loop_target,
    }
}

impl Emitter<'_> {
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

    pub(super) fn call(&mut self, target: usize) {
        transfer(&mut self.ops, self.origin, target, true);
    }

    fn jump_if(&mut self, code: Code, label: DynamicLabel) {
        macro_rules! by_code {
            ($($number:literal $mnemonic:ident)*) => {
                match code.0 {
                    $($number => asm!(self.ops; $mnemonic =>label),)*
                    _ => unreachable!("no condition has this code"),
                }
            };
        }
        by_code!(0 jo 2 jb 3 jae 4 je 5 jne 6 jbe 7 ja 10 jp 12 jl 13 jge 14 jle 15 jg);
    }

    pub(super) fn exit_if(&mut self, code: Code, exit: usize) {
        self.jump_if(code, self.exit_labels[exit]);
        self.exit_jumps[exit].push(self.origin + self.ops.offset().0);
    }

    pub(super) fn exit_always(&mut self, exit: usize) {
        asm!(self.ops; jmp =>self.exit_labels[exit]);
        self.exit_jumps[exit].push(self.origin + self.ops.offset().0);
    }

    pub(super) fn out_of_line(
        &mut self,
        label: DynamicLabel,
        back: DynamicLabel,
        path: impl FnOnce(&mut Emitter, DynamicLabel) + 'static,
    ) {
        self.rare_paths.push((self.current, label, back, Box::new(path)));
    }

    /// Takes `path` if `code` holds.
    pub(super) fn rarely(&mut self, code: Code, path: impl FnOnce(&mut Emitter, DynamicLabel) + 'static) {
        let (label, back) = (self.ops.new_dynamic_label(), self.ops.new_dynamic_label());
        self.jump_if(code, label);
        asm!(self.ops; =>back);
        self.out_of_line(label, back, path);
    }

    pub(super) fn undo_on_overflow(&mut self, op: Op, register: u8, operand: Location, exit: usize) {
        self.rarely(Code::OVERFLOW, move |emitter, _| {
            emitter.undo(op, register, operand);
            emitter.exit_always(exit);
        });
    }

    /// Leaves the result in `rax`.
    pub(super) fn call_helper(&mut self, helper: Helper, operands: &[Location]) {
        let targets = [RDI, RSI, RDX, RCX, 8, 9].map(|register| Location::Register(general(register)));
        self.copy_all(&operands.iter().zip(targets).map(|(&from, to)| Move { from, to }).collect::<Vec<_>>());
        self.call(helper.address());
    }

    fn rare_paths_and_exits(&mut self, first_exit: usize, marks: &mut Vec<(usize, Mark)>) {
        for (value, label, back, path) in std::mem::take(&mut self.rare_paths) {
            marks.push((self.ops.offset().0, Mark::RarePath(value)));
            asm!(self.ops; =>label);
            path(self, back);
        }
        for (label, number) in std::mem::take(&mut self.exit_labels).into_iter().zip(first_exit..) {
            asm!(self.ops; =>label; mov eax, number as i32);
            transfer(&mut self.ops, self.origin, self.stubs.exit, false);
        }
    }

    /// Emits a load and the guard after it as one comparison with memory, if nothing else needs what is loaded.
    fn guard_in_memory(&mut self, graph: &Graph, allocation: &Allocation, load: &Placed, guard: &Placed) -> Option<()> {
        let (ins, check, loaded) = (&graph[load.value], &graph[guard.value], load.result?);
        let (Op::Load(field), Op::Guard(condition), Class::Int) = (ins.op, check.op, ins.class) else { return None };
        let is_needed = guard.live & loaded.bit() != 0
            || allocation.spills[load.value].is_some()
            || graph.exit_values(check).any(|value| value == load.value);
        let (Location::Constant(bits), false) = (guard.operands[1], is_needed) else { return None };
        // A narrow field has no sign. Below these bounds, it compares the same if it is taken to have one.
        let fits = match field.bytes() {
            1 => {
                field.is_tag()
                    || matches!(condition, Condition::Equal | Condition::NotEqual) && (0..128).contains(&bits)
            }
            4 => matches!(condition, Condition::Equal | Condition::NotEqual) && (0..1 << 31).contains(&bits),
            _ => true,
        };
        (fits && check.operands[0] == load.value).then_some(())?;
        let address = self.address(field, ins, load.operands);
        match (field.bytes(), i32::try_from(bits)) {
            (1, _) => with_address!(self.ops, address, [cmp BYTE] [, bits as i8]),
            (4, _) => with_address!(self.ops, address, [cmp DWORD] [, bits as i32]),
            (_, Ok(small)) => with_address!(self.ops, address, [cmp QWORD] [, small]),
            _ => {
                self.load_constant(RCX, bits);
                with_address!(self.ops, address, [cmp] [, rcx]);
            }
        }
        self.flags = Flags::Unknown;
        self.exit_if(Code::of(condition).negated(), guard.exit?);
        Some(())
    }

    /// Uses at most `rax`.
    fn address(&mut self, field: Field, ins: &Ins, [base, index, ..]: [Location; 6]) -> Address {
        let (offset, scale) = ((field.offset() + ins.imm) as i32, field.bytes() as u8);
        match (base, index) {
            (_, Location::Constant(0)) => Address { base: self.in_register(base, RAX), index: None, offset },
            (Location::Constant(base), Location::Constant(index)) => {
                self.load_constant(RAX, base.wrapping_add(index.wrapping_mul(scale.into())));
                Address { base: RAX, index: None, offset }
            }
            _ => Address {
                base: self.in_register(base, RAX),
                index: Some((self.in_register(index, RAX), scale)),
                offset,
            },
        }
    }

    fn load(&mut self, field: Field, address: Address, result: Register) {
        let to = code(result);
        match field.bytes() {
            1 => with_address!(self.ops, address, [movzx Rd(to), BYTE] []),
            4 => with_address!(self.ops, address, [mov Rd(to),] []),
            _ if is_float(result) => with_address!(self.ops, address, [movsd Rx(to), QWORD] []),
            _ => with_address!(self.ops, address, [mov Rq(to),] []),
        }
    }

    fn store(&mut self, field: Field, address: Address, value: Location) {
        match (field.bytes(), value) {
            (8, _) => self.store_word(address, value),
            (1, Location::Constant(bits)) => with_address!(self.ops, address, [mov BYTE] [, bits as i8]),
            (bytes, _) => {
                let from = self.in_register(value, RCX);
                if bytes == 1 {
                    with_address!(self.ops, address, [mov] [, Rb(from)]);
                } else {
                    with_address!(self.ops, address, [mov] [, Rd(from)]);
                }
            }
        }
    }

    fn instruction(&mut self, ins: &Ins, placed: &Placed) {
        let flags = std::mem::replace(&mut self.flags, Flags::Unknown);
        let [a, b, c, ..] = placed.operands;
        let (result, exit) = (placed.result.unwrap_or(general(RAX)), placed.exit.unwrap_or_default());
        let to = code(result);
        match ins.op {
            Op::Const | Op::Frame | Op::Param | Op::Assume(_) => unreachable!("no optimized block has it"),
            Op::Add | Op::Sub | Op::Mul | Op::And | Op::Or | Op::Xor | Op::Min | Op::Max => {
                self.integer(ins, placed, result)
            }
            Op::AddChecked | Op::SubChecked | Op::MulChecked => self.integer(ins, placed, result),
            Op::AddOverflows | Op::SubOverflows | Op::MulOverflows => self.integer(ins, placed, result),
            Op::Div | Op::Rem => self.divide(ins, [a, b], to),
            Op::ShiftLeft | Op::ShiftRight => self.shift(ins.op, [a, b], to),
            Op::AddFloat | Op::SubFloat | Op::MulFloat | Op::DivFloat => self.float(ins, placed, result),
            Op::Sqrt => {
                self.copy_float(to, a);
                asm!(self.ops; sqrtsd Rx(to), Rx(to));
            }
            Op::Floor | Op::Ceil => {
                self.copy_float(to, a);
                // The direction, and not to signal an inexact result.
                asm!(self.ops; roundsd Rx(to), Rx(to), if ins.op == Op::Floor { 9 } else { 10 });
            }
            Op::IntToFloat => {
                let from = self.in_register(a, RAX);
                // Clearing the register first frees the conversion from waiting for its old content.
                asm!(self.ops; xorps Rx(to), Rx(to); cvtsi2sd Rx(to), Rq(from));
            }
            Op::FloatToInt => {
                // What does not fit converts to the smallest integer, the only one from which subtracting 1 overflows.
                let from = self.in_float_register(a, XMM15);
                asm!(self.ops; cvttsd2si Rq(to), Rx(from); cmp Rq(to), 1);
                self.exit_if(Code::OVERFLOW, exit);
            }
            Op::Bits => self.copy(Move { from: a, to: Location::Register(result) }),
            Op::ByteString => {
                self.copy_int(to, a);
                self.load_constant(RAX, Str::byte_table() as i64);
                asm!(self.ops; shl Rd(to), Str::BYTE_TABLE_STRIDE.ilog2() as i8; add Rq(to), rax);
            }
            Op::Compare(condition) => self.materialize(condition, ins, placed, flags, to),
            Op::Guard(condition) => self.guard(condition, ins, placed, flags),
            Op::Load(field) | Op::Store(field) => {
                let address = self.address(field, ins, placed.operands);
                if ins.op == Op::Load(field) {
                    self.load(field, address, result)
                } else {
                    self.store(field, address, c)
                }
                self.flags = flags;
            }
            Op::Retain => {
                let block = self.in_register(a, RAX);
                asm!(self.ops; add DWORD [Rq(block)], BYTE 1);
            }
            Op::Release => self.release(ins, placed),
            Op::ReleaseSlot => self.release_slot(ins, placed),
            Op::Call(helper) if helper.is_quick() => self.quick_call(helper, ins, placed, to),
            Op::Call(helper) => {
                self.call_helper(helper, &placed.operands[..ins.operands.len()]);
                if helper.may_decline() {
                    asm!(self.ops; test edx, edx);
                    self.exit_if(Code::NOT_EQUAL, exit);
                }
                asm!(self.ops; mov Rq(to), rax);
            }
            Op::CallFunction => self.call_function(ins, placed, exit),
            Op::Poll => {
                self.test_flag(a);
                self.exit_if(Code::NOT_EQUAL, exit);
            }
            Op::Skip => {
                // The jump of each case takes five bytes.
                let skipped = self.in_register(a, RCX);
                asm!(self.ops; lea rcx, [Rq(skipped) + Rq(skipped) * 4]; lea rax, [>cases]; add rax, rcx; jmp rax; cases:);
            }
            Op::Case => self.exit_always(exit),
            Op::Fuse => {
                self.copy_int(RAX, a);
                asm!(self.ops; dec DWORD [rax]);
                self.exit_if(Code::EQUAL, exit);
            }
            Op::CheckStacks => self.check_stacks(placed, exit),
            // The trace that it links to was there when this one was built.
            Op::Link if ins.imm != 0 => {
                self.adjust_stack(self.frame_bytes);
                transfer(&mut self.ops, self.origin, ins.imm as usize, false);
            }
            Op::Link => {
                self.copy_int(RAX, a);
                asm!(self.ops; mov rax, [rax]; test rax, rax);
                self.exit_if(Code::EQUAL, exit);
                self.adjust_stack(self.frame_bytes);
                asm!(self.ops; jmp rax);
            }
            Op::Return => {
                self.adjust_stack(self.frame_bytes);
                const _: () = assert!(tracer::RETURNED == 0);
                asm!(self.ops; xor eax, eax; ret);
            }
        }
    }
}
