//! Emits a trace: its instructions in order, then its rare paths, its exits' stubs and its constants.

use std::mem::offset_of;

use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};
use minivm_runtime::{Anchor, Str, Tag, Value};

use super::arithmetic::Code;
use super::assembler::{Address, Assembler, transfer};
use super::{FLOATS, RAX, RBX, RCX, RDI, RDX, RSI, Stubs, XMM15, code, frame_bytes, general, is_float};
use crate::ir::{Field, Graph, Ins, Op, Val};
use crate::regalloc::{Allocation, Location, Move, Placed, Register};
use crate::site::Site;
use crate::{callouts, tracer};

pub struct Emitted {
    pub code: Vec<u8>,
    /// For each exit, the addresses just after the jumps to it.
    pub exit_jumps: Vec<Vec<usize>>,
    /// Offsets in the code, with what starts there.
    pub marks: Vec<(usize, Mark)>,
}

#[derive(Clone, Copy)]
pub enum Mark {
    Opline(Site),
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

enum RarePath {
    Undo {
        op: Op,
        register: u8,
        operand: Location,
        exit: usize,
    },
    /// `is_last` if the count has been taken down to zero.
    Release {
        block: Location,
        tag: i32,
        is_last: bool,
        keeps_floats: bool,
    },
    ReleaseSlot {
        offset: i32,
        flag: Location,
        keeps_floats: bool,
    },
    FinishCall,
}

pub(super) struct Emitter<'a> {
    pub ops: Assembler,
    pub frame_bytes: i32,
    pub flags: Flags,
    origin: usize,
    era: u32,
    stubs: &'a Stubs,
    exit_labels: Vec<DynamicLabel>,
    exit_jumps: Vec<Vec<usize>>,
    /// Each with its label, and the one that it returns to.
    rare_paths: Vec<(DynamicLabel, DynamicLabel, RarePath)>,
    pool: Vec<(i64, DynamicLabel)>,
}

/// Emits code for the address `origin`. Its exits are numbered from `first_exit`, and it is entered with
/// `inherited_bytes` of native frame.
pub fn emit(
    graph: &Graph,
    allocation: &Allocation,
    stubs: &Stubs,
    origin: usize,
    first_exit: usize,
    inherited_bytes: i32,
    era: u32,
) -> Emitted {
    let mut ops = Assembler::new(origin);
    let (exit_labels, repeat) =
        (allocation.exits.iter().map(|_| ops.new_dynamic_label()).collect(), ops.new_dynamic_label());
    let mut emitter = Emitter {
        ops,
        frame_bytes: frame_bytes(allocation.spill_slots),
        flags: Flags::Unknown,
        origin,
        era,
        stubs,
        exit_labels,
        exit_jumps: vec![Vec::new(); allocation.exits.len()],
        rare_paths: Vec::new(),
        pool: Vec::new(),
    };
    let mut marks = Vec::new();
    emitter.adjust_stack(inherited_bytes - emitter.frame_bytes);
    for (number, (block, placed)) in graph.blocks.iter().zip(&allocation.blocks).enumerate() {
        if number == 1 {
            emitter.align_loop();
            marks.push((emitter.ops.offset().0, Mark::Loop));
            asm!(emitter.ops; =>repeat);
        }
        emitter.flags = Flags::Unknown;
        let spill = |emitter: &mut Emitter, value: Val, from: Location| {
            emitter.copy_all(allocation.spills[value].map(|slot| Move { from, to: Location::Spill(slot) }).as_slice());
        };
        block.params.iter().zip(&placed.params).for_each(|(&param, &location)| spill(&mut emitter, param, location));
        for step in &placed.body {
            marks.push((emitter.ops.offset().0, Mark::Opline(graph[step.value].site)));
            step.reloads.iter().for_each(|&reload| emitter.copy(reload));
            emitter.instruction(&graph[step.value], step);
            step.result.into_iter().for_each(|result| spill(&mut emitter, step.value, Location::Register(result)));
        }
        emitter.copy_all(&placed.moves);
        if number == 1 {
            asm!(emitter.ops; jmp =>repeat);
        }
    }
    marks.push((emitter.ops.offset().0, Mark::RarePaths));
    emitter.rare_paths_and_exits(first_exit);
    marks.push((emitter.ops.offset().0, Mark::Constants));
    asm!(emitter.ops; .align 8);
    emitter.pool.iter().for_each(|&(bits, label)| asm!(emitter.ops; =>label; .i64 bits));
    Emitted { code: emitter.ops.finalize().expect("every label is defined"), exit_jumps: emitter.exit_jumps, marks }
}

impl Emitter<'_> {
    fn adjust_stack(&mut self, bytes: i32) {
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

    fn call(&mut self, target: usize) {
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

    /// Takes `path` if `code` holds, and comes back here.
    fn rarely(&mut self, code: Code, path: RarePath) {
        let (label, back) = (self.ops.new_dynamic_label(), self.ops.new_dynamic_label());
        self.jump_if(code, label);
        asm!(self.ops; =>back);
        self.rare_paths.push((label, back, path));
    }

    pub(super) fn undo_on_overflow(&mut self, op: Op, register: u8, operand: Location, exit: usize) {
        self.rarely(Code::OVERFLOW, RarePath::Undo { op, register, operand, exit });
    }

    fn rare_paths_and_exits(&mut self, first_exit: usize) {
        for (label, back, path) in std::mem::take(&mut self.rare_paths) {
            asm!(self.ops; =>label);
            let destroy =
                |keeps_floats| if keeps_floats { self.stubs.destroy_keeping_floats } else { self.stubs.destroy };
            match path {
                RarePath::Undo { op, register, operand, exit } => {
                    self.undo(op, register, operand);
                    asm!(self.ops; jmp =>self.exit_labels[exit]);
                    self.exit_jumps[exit].push(self.origin + self.ops.offset().0);
                    continue;
                }
                RarePath::Release { block, tag, is_last, keeps_floats } => {
                    let stub = destroy(keeps_floats);
                    self.copy_int(RAX, block);
                    if is_last {
                        asm!(self.ops; mov DWORD [rax], 1);
                    }
                    asm!(self.ops; mov ecx, tag);
                    self.call(stub);
                }
                RarePath::ReleaseSlot { offset, flag, keeps_floats } => {
                    let stub = destroy(keeps_floats);
                    self.copy_int(RCX, flag);
                    asm!(self.ops
                        ; mov rax, [rbx + offset]
                        ; cmp BYTE [rcx], 0
                        ; jne BYTE >in_turn
                        ; dec DWORD [rax]
                        ; jnz =>back
                        ; inc DWORD [rax]
                        ; in_turn:
                        ; movzx ecx, BYTE [rbx + offset + Value::TAG_OFFSET as i32]
                    );
                    self.call(stub);
                }
                RarePath::FinishCall => {
                    asm!(self.ops; mov rdi, QWORD self.stubs.tracer as i64; mov rsi, rbx; mov edx, eax; mov r8d, self.era as i32);
                    self.call(callouts::finish_call as *const () as usize);
                }
            }
            asm!(self.ops; jmp =>back);
        }
        for (label, number) in std::mem::take(&mut self.exit_labels).into_iter().zip(first_exit..) {
            asm!(self.ops; =>label; mov eax, number as i32);
            transfer(&mut self.ops, self.origin, self.stubs.exit, false);
        }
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
        let (to, keeps_floats) = (code(result), placed.live & FLOATS != 0);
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
            Op::Release => {
                let path = |is_last| RarePath::Release { block: a, tag: ins.imm as i32, is_last, keeps_floats };
                let (waits, done) = (self.ops.new_dynamic_label(), self.ops.new_dynamic_label());
                if ins.operands.len() > 1 {
                    self.copy_int(RAX, b);
                    asm!(self.ops; cmp BYTE [rax], 0; jne =>waits);
                    self.rare_paths.push((waits, done, path(false)));
                }
                let block = self.in_register(a, RAX);
                asm!(self.ops; sub DWORD [Rq(block)], BYTE 1);
                self.rarely(Code::EQUAL, path(true));
                asm!(self.ops; =>done);
            }
            Op::ReleaseSlot => {
                let tag = Address { base: RBX, index: None, offset: ins.imm as i32 + Value::TAG_OFFSET as i32 };
                with_address!(self.ops, tag, [cmp BYTE] [, Tag::String as i8]);
                self.rarely(
                    Code::BELOW.negated(),
                    RarePath::ReleaseSlot { offset: ins.imm as i32, flag: a, keeps_floats },
                );
            }
            Op::Call(helper) => {
                let targets = [RDI, RSI, RDX, RCX, 8, 9].map(|register| Location::Register(general(register)));
                let moves = placed.operands.into_iter().zip(targets).take(ins.operands.len());
                self.copy_all(&moves.map(|(from, to)| Move { from, to }).collect::<Vec<_>>());
                self.call(helper.address());
                if helper.may_decline() {
                    asm!(self.ops; test edx, edx);
                    self.exit_if(Code::NOT_EQUAL, exit);
                }
                asm!(self.ops; mov Rq(to), rax);
            }
            Op::CallFunction => self.call_function(a, ins.imm as i32, to),
            Op::Poll => {
                self.copy_int(RAX, a);
                asm!(self.ops; cmp BYTE [rax], 0);
                self.exit_if(Code::NOT_EQUAL, exit);
            }
            Op::Fuse => {
                self.copy_int(RAX, a);
                asm!(self.ops; dec DWORD [rax]);
                self.exit_if(Code::EQUAL, exit);
            }
            Op::CheckStack => {
                self.copy_int(RAX, a);
                asm!(self.ops; cmp rsp, rax);
                self.exit_if(Code::BELOW, exit);
            }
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

    fn call_function(&mut self, anchor: Location, window: i32, to: u8) {
        self.copy_int(RCX, anchor);
        asm!(self.ops
            ; add rbx, window
            ; mov rdx, [rcx + offset_of!(Anchor, code) as i32]
            ; mov eax, tracer::NOT_STARTED as i32
            ; test rdx, rdx
            ; jz BYTE >called
            ; call rdx
            ; called:
            ; test eax, eax
        );
        self.rarely(Code::NOT_EQUAL, RarePath::FinishCall);
        asm!(self.ops; sub rbx, window; mov Rd(to), eax);
    }
}
