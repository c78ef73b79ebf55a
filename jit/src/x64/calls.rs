//! Calls of other traces, the checks that go with them, and releases, which call Rust only to free.

use std::mem::offset_of;

use dynasmrt::{DynamicLabel, DynasmApi, DynasmLabelApi};
use minivm_runtime::{Anchor, Tag, Value};

use super::arithmetic::Code;
use super::assembler::Address;
use super::emit::Emitter;
use super::{FLOATS, RAX, RBX, RCX};
use crate::ir::Ins;
use crate::regalloc::{Location, Placed};
use crate::{callouts, tracer};

impl Emitter<'_> {
    /// Compares the interrupt flag, whose address is `flag`, with zero. May use `rcx`.
    pub(super) fn test_flag(&mut self, flag: Location) {
        match flag {
            Location::Constant(address) if let Ok(offset) = i32::try_from(address - self.stubs.thread as i64) => {
                // `cmp byte fs:[offset], 0`
                self.ops.extend([0x64, 0x80, 0x3c, 0x25].into_iter().chain(offset.to_le_bytes()).chain([0]));
            }
            _ => {
                self.copy_int(RCX, flag);
                asm!(self.ops; cmp BYTE [rcx], 0);
            }
        }
    }

    pub(super) fn check_stacks(&mut self, placed: &Placed, exit: usize) {
        let [Location::Constant(native), Location::Constant(frames), Location::Constant(end), ..] = placed.operands
        else {
            unreachable!("the builder passes constants")
        };
        self.load_constant(RAX, native);
        asm!(self.ops; cmp rsp, [rax]);
        self.exit_if(Code::BELOW, exit);
        let limit =
            Address { base: RAX, index: None, offset: i32::try_from(frames - native).expect("both are in the VM") };
        let top = if end == 0 { RBX } else { RCX };
        if end != 0 {
            asm!(self.ops; lea rcx, [rbx + end as i32]);
        }
        with_address!(self.ops, limit, [cmp] [, Rq(top)]);
        self.exit_if(Code::BELOW, exit);
    }

    pub(super) fn call_function(&mut self, ins: &Ins, placed: &Placed, exit: usize) {
        let ([anchor, trace, ..], window) = (placed.operands, ins.imm as i32);
        asm!(self.ops; add rbx, window);
        if let Location::Constant(trace @ 1..) = trace {
            self.call(trace as usize);
        } else {
            self.copy_int(RCX, anchor);
            asm!(self.ops
                ; mov rdx, [rcx + offset_of!(Anchor, code) as i32]
                ; mov eax, tracer::NOT_STARTED as i32
                ; test rdx, rdx
                ; jz BYTE >called
                ; call rdx
                ; called:
            );
        }
        asm!(self.ops; test eax, eax);
        self.rarely(Code::NOT_EQUAL, move |emitter, back| {
            asm!(emitter.ops
                ; mov rdi, QWORD emitter.stubs.tracer as i64
                ; mov rsi, rbx
                ; mov edx, eax
                ; mov r8d, emitter.era as i32
            );
            emitter.call(callouts::finish_call as *const () as usize);
            asm!(emitter.ops; test eax, eax; jz =>back; sub rbx, window);
            emitter.exit_always(exit);
        });
        asm!(self.ops; sub rbx, window);
    }

    /// Has Rust release the block in `rax`, whose tag is in `ecx`.
    fn call_release(&mut self, keeps_floats: bool, back: DynamicLabel) {
        self.call(if keeps_floats { self.stubs.destroy_keeping_floats } else { self.stubs.destroy });
        asm!(self.ops; jmp =>back);
    }

    /// Goes to `in_rust` if an earlier release waits, which `interrupt` tells, or if this one has to be noted.
    fn divert_release(&mut self, interrupt: Option<Location>, may_be_noted: bool, in_rust: DynamicLabel) {
        let notes = self.notes_flag.filter(|_| may_be_noted).map(Location::Constant);
        for flag in interrupt.into_iter().chain(notes) {
            self.test_flag(flag);
            asm!(self.ops; jne =>in_rust);
        }
    }

    pub(super) fn release(&mut self, ins: &Ins, placed: &Placed) {
        let ([block, flag, ..], tag, keeps_floats) = (placed.operands, ins.imm as i32, placed.live & FLOATS != 0);
        let waits = self.ops.new_dynamic_label();
        self.divert_release((ins.operands.len() > 1).then_some(flag), tag != Tag::String as i32, waits);
        let register = self.in_register(block, RAX);
        asm!(self.ops; sub DWORD [Rq(register)], BYTE 1);
        self.rarely(Code::EQUAL, move |emitter, back| {
            asm!(emitter.ops; mov DWORD [Rq(register)], 1; =>waits);
            emitter.copy_int(RAX, block);
            asm!(emitter.ops; mov ecx, tag);
            emitter.call_release(keeps_floats, back);
        });
    }

    pub(super) fn release_slot(&mut self, ins: &Ins, placed: &Placed) {
        let (payload, keeps_floats) =
            (Address { base: RBX, index: None, offset: ins.imm as i32 }, placed.live & FLOATS != 0);
        let tag = Address { offset: payload.offset + Value::TAG_OFFSET as i32, ..payload };
        let waits = self.ops.new_dynamic_label();
        with_address!(self.ops, tag, [cmp BYTE] [, Tag::String as i8]);
        asm!(self.ops; jb BYTE >uncounted);
        with_address!(self.ops, payload, [mov rax,] []);
        self.divert_release((!ins.operands.is_empty()).then(|| placed.operands[0]), true, waits);
        asm!(self.ops; sub DWORD [rax], BYTE 1);
        self.rarely(Code::EQUAL, move |emitter, back| {
            asm!(emitter.ops; mov DWORD [rax], 1; =>waits);
            with_address!(emitter.ops, tag, [movzx ecx, BYTE] []);
            emitter.call_release(keeps_floats, back);
        });
        asm!(self.ops; uncounted:);
    }
}
