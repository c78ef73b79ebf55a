//! Addresses, loads and stores.

use super::arithmetic::Code;
use super::assembler::{Access, Address};
use super::emit::{Emitter, Flags};
use super::{RAX, RCX, code, is_float};
use crate::ir::{Class, Condition, Field, Ins, Op};
use crate::regalloc::{Location, Placed, Register};

impl Emitter<'_> {
    /// Uses at most `rax`.
    pub(super) fn address_at(&mut self, base: Location, offset: i32) -> Address {
        let from_thread = |bits: i64| bits.wrapping_add(offset.into()).wrapping_sub(self.setting.stubs.thread as i64);
        match base {
            Location::Constant(bits) if let Ok(near) = i32::try_from(from_thread(bits)) => Address::InThread(near),
            _ => Address::Based(self.in_register(base, RAX), offset),
        }
    }

    /// Uses at most `rax`.
    fn address(&mut self, field: Field, ins: &Ins, placed: &Placed) -> Address {
        let (offset, scale) = ((field.offset() + ins.imm) as i32, field.bytes() as u8);
        match (placed.operands[0], placed.operands[1]) {
            (base, Location::Constant(0)) => self.address_at(base, offset),
            (Location::Constant(base), Location::Constant(index)) => {
                self.address_at(Location::Constant(base.wrapping_add(index.wrapping_mul(scale.into()))), offset)
            }
            (base, index) => Address::Indexed {
                base: self.in_register(base, RAX),
                index: self.in_register(index, RAX),
                scale,
                offset,
            },
        }
    }

    pub(super) fn load(&mut self, field: Field, ins: &Ins, placed: &Placed, result: Register) {
        let (address, to) = (self.address(field, ins, placed), code(result));
        self.access(if is_float(result) { Access::LoadFloat(to) } else { Access::Load(to, field.bytes()) }, address);
    }

    pub(super) fn store(&mut self, field: Field, ins: &Ins, placed: &Placed, value: Location) {
        let address = self.address(field, ins, placed);
        match (field.bytes(), value) {
            (8, _) => self.store_word(address, value),
            (bytes, Location::Constant(bits)) => self.access(Access::Set(bits as i32, bytes), address),
            (bytes, _) => {
                let from = self.in_register(value, RCX);
                self.access(Access::Store(from, bytes), address);
            }
        }
    }

    pub(super) fn increase(&mut self, field: Field, ins: &Ins, placed: &Placed) {
        let (address, Location::Constant(amount)) = (self.address(field, ins, placed), placed.operands[2]) else {
            unreachable!("the amount is a constant")
        };
        self.access(Access::Add(amount as i32, field.bytes()), address);
    }

    /// Whether a load and the guard after it can be one comparison with memory, since nothing else needs what is loaded.
    pub(super) fn can_compare_in_memory(&self, load: &Placed, guard: &Placed) -> bool {
        let (ins, check) = (&self.graph[load.value], &self.graph[guard.value]);
        let (Op::Load(field), Op::Guard(condition), Class::Int) = (ins.op, check.op, ins.class) else { return false };
        let is_equality = matches!(condition, Condition::Equal | Condition::NotEqual);
        // A narrow field has no sign. Below these bounds, it compares the same if it is taken to have one.
        let fits = match (field.bytes(), guard.operands[1]) {
            (1, Location::Constant(bits)) => field.is_tag() || is_equality && (0..128).contains(&bits),
            (4, Location::Constant(bits)) => (is_equality || field == Field::Used) && (0..1 << 31).contains(&bits),
            (bytes, _) => bytes == 8,
        };
        fits && check.operands[0] == load.value
            && self.intervals.of[load.value].mentions == 1
            && guard.before.is_empty()
    }

    /// Returns the condition on which the guard fails.
    pub(super) fn compare_in_memory(&mut self, load: &Placed, guard: &Placed) -> Code {
        let ins = &self.graph[load.value];
        let (Op::Load(field), Op::Guard(condition)) = (ins.op, self.graph[guard.value].op) else {
            unreachable!("they fuse")
        };
        let address = self.address(field, ins, load);
        let comparison = match guard.operands[1] {
            Location::Constant(bits) if let Ok(small) = i32::try_from(bits) => {
                Access::CompareWith(small, field.bytes())
            }
            other => Access::Compare(self.in_register(other, RCX)),
        };
        self.access(comparison, address);
        self.flags = Flags::Unknown;
        Code::of(condition).negated()
    }
}
