//! Arithmetic and comparisons.
//!
//! The emitter remembers what the flags describe, and leaves out a comparison that they already answer.

use dynasmrt::{DynasmApi, DynasmLabelApi};

use super::assembler::{Access, Address};
use super::emit::{Emitter, Flags};
use super::{RAX, RCX, XMM15, code};
use crate::ir::{Condition, Ins, Op, Val};
use crate::regalloc::{Location, Placed, Register};

/// The low four bits of a conditional jump, set or move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Code(pub u8);

impl Code {
    pub const OVERFLOW: Self = Self(0);
    pub const BELOW: Self = Self(2);
    pub const EQUAL: Self = Self(4);
    pub const NOT_EQUAL: Self = Self(5);
    const PARITY: Self = Self(10);

    pub fn negated(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// After [`Emitter::compare`]. Floats are compared the other way round, since "above" is false of NAN.
    pub fn of(condition: Condition) -> Self {
        match condition {
            Condition::Equal | Condition::FloatEqual => Self::EQUAL,
            Condition::Below => Self::BELOW,
            Condition::Less => Self(12),
            Condition::LessOrEqual => Self(14),
            Condition::FloatLess => Self(7),
            Condition::FloatLessOrEqual => Self(3),
            _ => Self::of(condition.negated()).negated(),
        }
    }
}

/// Applies a two-operand instruction to a register and a location.
macro_rules! apply {
    ($emitter:expr, $mnemonic:ident, $to:expr, $from:expr) => {
        match $from {
            Location::Constant(bits) if let Ok(byte) = i8::try_from(bits) => asm!($emitter.ops; $mnemonic Rq($to), BYTE byte),
            Location::Constant(bits) if let Ok(small) = i32::try_from(bits) => asm!($emitter.ops; $mnemonic Rq($to), small),
            from => {
                let from = $emitter.in_register(from, RCX);
                asm!($emitter.ops; $mnemonic Rq($to), Rq(from));
            }
        }
    };
}

/// The operands in the order that lets the result overwrite the first, if they commute.
fn ordered(ins: &Ins, placed: &Placed, result: Register) -> (Location, Location) {
    let [a, b, ..] = placed.operands;
    if ins.op.commutes() && b == Location::Register(result) { (b, a) } else { (a, b) }
}

impl Emitter<'_> {
    /// Computes `a op b` into `to`, which does not hold `b` unless it also holds `a`.
    fn operate(&mut self, op: Op, to: u8, a: Location, b: Location) {
        if let (Op::Mul | Op::MulChecked | Op::MulOverflows, Location::Constant(bits)) = (op, b)
            && let Ok(small) = i32::try_from(bits)
        {
            let a = self.in_register(a, RAX);
            return asm!(self.ops; imul Rq(to), Rq(a), small);
        }
        self.copy_int(to, a);
        match op {
            Op::Add | Op::AddChecked | Op::AddOverflows => apply!(self, add, to, b),
            Op::Sub | Op::SubChecked | Op::SubOverflows => apply!(self, sub, to, b),
            Op::And => apply!(self, and, to, b),
            Op::Or => apply!(self, or, to, b),
            Op::Xor => apply!(self, xor, to, b),
            _ => {
                let b = self.in_register(b, RCX);
                match op {
                    Op::Min => asm!(self.ops; cmp Rq(to), Rq(b); cmovg Rq(to), Rq(b)),
                    Op::Max => asm!(self.ops; cmp Rq(to), Rq(b); cmovl Rq(to), Rq(b)),
                    _ => asm!(self.ops; imul Rq(to), Rq(b)),
                }
            }
        }
    }

    pub(super) fn integer(&mut self, ins: &Ins, placed: &Placed, result: Register) {
        let ((a, b), to) = (ordered(ins, placed, result), code(result));
        let overwrites = |operand: Location| operand == Location::Register(result);
        match (ins.op, a, b) {
            (Op::AddOverflows | Op::SubOverflows | Op::MulOverflows, ..) => {
                self.operate(ins.op, RAX, a, b);
                return asm!(self.ops; seto al; movzx Rd(to), al);
            }
            (Op::And, Location::Register(a), Location::Constant(0xffff_ffff)) => {
                return asm!(self.ops; mov Rd(to), Rd(code(a)));
            }
            (Op::Add, Location::Register(base), Location::Constant(bits))
                if !overwrites(a)
                    && let Ok(offset) = i32::try_from(bits) =>
            {
                return self.access(Access::Address(to), Address::Based(code(base), offset));
            }
            _ if overwrites(b) && !overwrites(a) => {
                self.operate(ins.op, RAX, a, b);
                asm!(self.ops; mov Rq(to), rax);
            }
            _ => self.operate(ins.op, to, a, b),
        }
        if matches!(ins.op, Op::Add | Op::AddChecked | Op::Sub | Op::SubChecked | Op::And | Op::Or | Op::Xor) {
            self.flags = Flags::ZeroOf(placed.value);
        }
    }

    /// Takes back a checked addition or subtraction of `b`.
    pub(super) fn undo(&mut self, op: Op, register: u8, b: Location) {
        if op == Op::AddChecked { apply!(self, sub, register, b) } else { apply!(self, add, register, b) }
    }

    pub(super) fn shift(&mut self, op: Op, [a, b]: [Location; 2], to: u8) {
        if let Location::Constant(count) = b {
            self.copy_int(to, a);
            let count = (count & 63) as i8;
            return if op == Op::ShiftLeft {
                asm!(self.ops; shl Rq(to), count)
            } else {
                asm!(self.ops; sar Rq(to), count)
            };
        }
        if self.has_three_operands {
            let (a, b) = (self.in_register(a, RAX), self.in_register(b, RCX));
            return if op == Op::ShiftLeft {
                asm!(self.ops; shlx Rq(to), Rq(a), Rq(b))
            } else {
                asm!(self.ops; sarx Rq(to), Rq(a), Rq(b))
            };
        }
        self.copy_int(RCX, b);
        self.copy_int(to, a);
        if op == Op::ShiftLeft { asm!(self.ops; shl Rq(to), cl) } else { asm!(self.ops; sar Rq(to), cl) }
    }

    pub(super) fn float(&mut self, ins: &Ins, placed: &Placed, result: Register) {
        let ((a, mut b), to) = (ordered(ins, placed, result), code(result));
        if let (Location::Register(a), Location::Register(b), true) = (a, b, self.has_three_operands) {
            let (a, b) = (code(a), code(b));
            return match ins.op {
                Op::AddFloat => asm!(self.ops; vaddsd Rx(to), Rx(a), Rx(b)),
                Op::SubFloat => asm!(self.ops; vsubsd Rx(to), Rx(a), Rx(b)),
                Op::MulFloat => asm!(self.ops; vmulsd Rx(to), Rx(a), Rx(b)),
                _ => asm!(self.ops; vdivsd Rx(to), Rx(a), Rx(b)),
            };
        }
        if b == Location::Register(result) && a != b {
            self.copy_float(XMM15, b);
            b = Location::Register(Register(16 + XMM15));
        }
        self.copy_float(to, a);
        macro_rules! with {
            ($mnemonic:ident) => {
                match b {
                    Location::Constant(bits) => {
                        let label = self.pooled(bits);
                        asm!(self.ops; $mnemonic Rx(to), QWORD [=>label])
                    }
                    _ => {
                        let b = self.in_float_register(b, XMM15);
                        asm!(self.ops; $mnemonic Rx(to), Rx(b))
                    }
                }
            };
        }
        match ins.op {
            Op::AddFloat => with!(addsd),
            Op::SubFloat => with!(subsd),
            Op::MulFloat => with!(mulsd),
            _ => with!(divsd),
        }
    }

    /// The condition to test the flags for, if they describe the operands the other way round.
    fn as_flags_have_it(condition: Condition, ins: &Ins, flags: Flags) -> Option<Condition> {
        condition.swapped().filter(|_| flags == Flags::Compared(ins.operands[1], ins.operands[0]))
    }

    /// Sets the flags for `condition`, unless `flags` says that they are set, and returns the condition to test.
    fn compare(&mut self, condition: Condition, ins: &Ins, placed: &Placed, flags: Flags) -> Condition {
        match Self::as_flags_have_it(condition, ins, flags) {
            Some(swapped) => {
                self.flags = flags;
                swapped
            }
            None => {
                self.set_flags(condition, ins, placed, flags);
                condition
            }
        }
    }

    fn set_flags(&mut self, condition: Condition, ins: &Ins, placed: &Placed, flags: Flags) {
        let ([a, b, ..], compared) = (placed.operands, Flags::Compared(ins.operands[0], ins.operands[1]));
        let tests_zero = ins.operands[1] == Val::ZERO && matches!(condition, Condition::Equal | Condition::NotEqual);
        if flags == compared || (tests_zero && flags == Flags::ZeroOf(ins.operands[0])) {
            self.flags = flags;
            return;
        }
        self.flags = compared;
        if condition.is_float() {
            let b = self.in_float_register(b, XMM15);
            return match a {
                Location::Constant(bits) => {
                    let label = self.pooled(bits);
                    asm!(self.ops; ucomisd Rx(b), QWORD [=>label])
                }
                _ => {
                    let a = self.in_float_register(a, XMM15);
                    asm!(self.ops; ucomisd Rx(b), Rx(a))
                }
            };
        }
        let a = self.in_register(a, RAX);
        match b {
            Location::Constant(0) => asm!(self.ops; test Rq(a), Rq(a)),
            // `cmp r64, imm8`, which `dynasm` does not have.
            Location::Constant(bits @ -128..128) => self.ops.extend([0x48 | a >> 3, 0x83, 0xf8 | a & 7, bits as u8]),
            Location::Constant(bits) if let Ok(small) = i32::try_from(bits) => asm!(self.ops; cmp Rq(a), small),
            _ => {
                let b = self.in_register(b, RCX);
                asm!(self.ops; cmp Rq(a), Rq(b));
            }
        }
    }

    /// Returns the condition on which it fails, unless it has emitted all of its jumps.
    pub(super) fn guard(&mut self, condition: Condition, ins: &Ins, placed: &Placed, flags: Flags) -> Option<Code> {
        let condition = self.compare(condition, ins, placed, flags);
        match condition {
            Condition::FloatEqual => self.fail_if(Code::PARITY),
            Condition::FloatNotEqual => {
                asm!(self.ops; jp BYTE >unordered);
                self.fail_if(Code::EQUAL);
                asm!(self.ops; unordered:);
                return None;
            }
            _ => {}
        }
        Some(Code::of(condition).negated())
    }

    pub(super) fn select(&mut self, condition: Condition, ins: &Ins, placed: &Placed, flags: Flags, to: u8) {
        let (mut holds, [_, _, mut chosen, mut other, ..]) =
            (Code::of(self.compare(condition, ins, placed, flags)), placed.operands);
        if placed.result.map(Location::Register) == Some(chosen) {
            (holds, chosen, other) = (holds.negated(), other, chosen);
        }
        self.copy_int(to, other);
        let from = self.in_register(chosen, RCX);
        // `cmovcc`
        self.ops.extend([0x48 | to >> 3 << 2 | from >> 3, 0x0f, 0x40 | holds.0, 0xc0 | (to & 7) << 3 | from & 7]);
    }

    pub(super) fn materialize(&mut self, condition: Condition, ins: &Ins, placed: &Placed, flags: Flags, to: u8) {
        let condition = self.compare(condition, ins, placed, flags);
        // `setcc al`
        self.ops.extend([0x0f, 0x90 | Code::of(condition).0, 0xc0]);
        match condition {
            Condition::FloatEqual => asm!(self.ops; setnp cl; and al, cl),
            Condition::FloatNotEqual => asm!(self.ops; setp cl; or al, cl),
            _ => return asm!(self.ops; movzx Rd(to), al),
        }
        self.flags = Flags::Unknown;
        asm!(self.ops; movzx Rd(to), al);
    }
}
