//! Moving values between registers, spill slots and constants.

use dynasmrt::{DynasmApi, DynasmLabelApi};
use smallvec::SmallVec;

use super::assembler::{self, Access, Address};
use super::emit::Emitter;
use super::{RAX, RCX, RSP, code, general, is_float};
use crate::regalloc::{Location, Move};

impl Emitter<'_> {
    pub(super) fn access(&mut self, access: Access, address: Address) {
        assembler::access(&mut self.ops, access, address);
    }

    fn spill_address(&self, slot: u32) -> Address {
        Address::Based(RSP, self.frame_bytes - 8 * (slot as i32 + 1))
    }

    /// Leaves the flags alone.
    pub(super) fn load_constant(&mut self, register: u8, bits: i64) {
        match (u32::try_from(bits), i32::try_from(bits)) {
            (Ok(low), _) => asm!(self.ops; mov Rd(register), low as i32),
            (_, Ok(signed)) => asm!(self.ops; mov Rq(register), signed),
            _ => asm!(self.ops; mov Rq(register), QWORD bits),
        }
    }

    /// The general register that holds an operand: its own, or `scratch` for a constant.
    pub(super) fn in_register(&mut self, operand: Location, scratch: u8) -> u8 {
        if let Location::Register(register) = operand {
            return code(register);
        }
        self.copy_int(scratch, operand);
        scratch
    }

    /// The same for a float.
    pub(super) fn in_float_register(&mut self, operand: Location, scratch: u8) -> u8 {
        if let Location::Register(register) = operand {
            return code(register);
        }
        self.copy_float(scratch, operand);
        scratch
    }

    pub(super) fn copy_int(&mut self, to: u8, from: Location) {
        match from {
            Location::Register(from) if is_float(from) => asm!(self.ops; movq Rq(to), Rx(code(from))),
            Location::Register(from) if code(from) == to => {}
            Location::Register(from) => asm!(self.ops; mov Rq(to), Rq(code(from))),
            Location::Spill(slot) => self.access(Access::Load(to, 8), self.spill_address(slot)),
            Location::Constant(bits) => self.load_constant(to, bits),
        }
    }

    pub(super) fn copy_float(&mut self, to: u8, from: Location) {
        match from {
            Location::Register(from) if !is_float(from) => asm!(self.ops; movq Rx(to), Rq(code(from))),
            Location::Register(from) if code(from) == to => {}
            Location::Register(from) => asm!(self.ops; movaps Rx(to), Rx(code(from))),
            Location::Spill(slot) => self.access(Access::LoadFloat(to), self.spill_address(slot)),
            Location::Constant(0) => asm!(self.ops; xorps Rx(to), Rx(to)),
            Location::Constant(bits) => {
                let label = self.pooled(bits);
                asm!(self.ops; movsd Rx(to), QWORD [=>label]);
            }
        }
    }

    /// Writes eight bytes. May use `rcx`.
    pub(super) fn store_word(&mut self, address: Address, value: Location) {
        match value {
            Location::Register(from) if is_float(from) => self.access(Access::StoreFloat(code(from)), address),
            Location::Constant(bits) if let Ok(small) = i32::try_from(bits) => {
                self.access(Access::Set(small, 8), address);
            }
            _ => {
                let from = self.in_register(value, RCX);
                self.access(Access::Store(from, 8), address);
            }
        }
    }

    pub(super) fn copy(&mut self, Move { from, to }: Move) {
        match to {
            Location::Register(to) if is_float(to) => self.copy_float(code(to), from),
            Location::Register(to) => self.copy_int(code(to), from),
            Location::Spill(slot) => self.store_word(self.spill_address(slot), from),
            Location::Constant(_) => unreachable!("a constant is not written to"),
        }
    }

    /// Makes moves that happen at once, in an order that reads each place before writing it. `rax` breaks cycles.
    pub(super) fn copy_all(&mut self, moves: &[Move]) {
        let mut pending: SmallVec<[_; 8]> = moves.iter().copied().filter(|step| step.from != step.to).collect();
        while let Some(&Move { from: blocked, .. }) = pending.last() {
            match pending.iter().position(|step| pending.iter().all(|other| other.from != step.to)) {
                Some(ready) => self.copy(pending.swap_remove(ready)),
                None => {
                    self.copy_int(RAX, blocked);
                    let readers = pending.iter_mut().filter(|step| step.from == blocked);
                    readers.for_each(|step| step.from = Location::Register(general(RAX)));
                }
            }
        }
    }
}
