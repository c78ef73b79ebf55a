//! Chooses the code for each instruction.

use dynasmrt::DynasmApi;

use super::arithmetic::Code;
use super::assembler::Access;
use super::emit::{Emitter, Flags};
use super::{RAX, XMM15, code, general};
use crate::ir::{Ins, Op};
use crate::regalloc::{Location, Move, Placed};

impl Emitter<'_> {
    /// For a check, returns the condition on which it has failed, unless it has emitted all of its jumps itself.
    pub(super) fn instruction(&mut self, ins: &Ins, placed: &Placed) -> Option<Code> {
        let flags = std::mem::replace(&mut self.flags, Flags::Unknown);
        let ([a, b, c, ..], result) = (placed.operands, placed.result.unwrap_or(general(RAX)));
        let to = code(result);
        match ins.op {
            Op::Add | Op::Sub | Op::Mul | Op::And | Op::Or | Op::Xor | Op::Min | Op::Max => {
                self.integer(ins, placed, result)
            }
            Op::AddOverflows | Op::SubOverflows | Op::MulOverflows => self.integer(ins, placed, result),
            Op::AddChecked | Op::SubChecked | Op::MulChecked => {
                self.integer(ins, placed, result);
                return Some(Code::OVERFLOW);
            }
            Op::Select(condition) => self.select(condition, ins, placed, flags, to),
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
                return Some(Code::OVERFLOW);
            }
            Op::Bits => self.copy(Move { from: a, to: Location::Register(result) }),
            Op::Compare(condition) => self.materialize(condition, ins, placed, flags, to),
            Op::Guard(condition) => return self.guard(condition, ins, placed, flags),
            Op::Load(field) => {
                self.load(field, ins, placed, result);
                self.flags = flags;
            }
            Op::Store(field) => {
                self.store(field, ins, placed, c);
                self.flags = flags;
            }
            Op::Increase(field) => self.increase(field, ins, placed),
            Op::Poll => {
                let address = self.address_at(a, 0);
                self.access(Access::CompareWith(0, 1), address);
                return Some(Code::NOT_EQUAL);
            }
            Op::CountDown => {
                let address = self.address_at(a, 0);
                self.access(Access::Add(-1, 4), address);
                return Some(Code::EQUAL);
            }
            Op::Call(helper) => return self.call_helper(helper, ins, placed),
            Op::RareCall(helper) => self.call_keeping_registers(helper, ins, placed),
            Op::CallCode => return Some(self.call_code(a, ins.imm as i32, placed)),
            Op::CheckStacks => return Some(self.check_stacks(placed)),
            Op::Leave => self.jump(self.failure.expect("it has an exit")),
            Op::Link => self.link(a),
            Op::Return => self.finish_frame(a),
            op => {
                assert!(!op.is_abstract(), "lowering leaves no {}", op.name());
                unreachable!("{} is no instruction, or ends a block by its edges", op.name())
            }
        }
        None
    }
}
