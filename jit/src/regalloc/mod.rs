//! Register allocation by linear scan.
//!
//! The scan walks the blocks once, each after those that lead to it. A block starts with the registers that its hottest
//! predecessor left, and the other edges get moves. When registers run out, the scan splits the interval whose next use
//! is furthest: that value lives in a spill slot until it is needed again. A value never changes, so it is stored just
//! once, where it is defined, unless only colder paths split it: those store it themselves. Hints put an argument in its
//! parameter's register, and a result in the register of an operand at its last use.
//!
//! Nothing here knows the processor, which a [`Machine`] describes.

mod check;
mod edges;
mod intervals;
mod liveness;
mod scan;
#[cfg(test)]
mod tests;

pub use check::check;
pub use intervals::{Interval, Intervals};
pub use scan::allocate;
use smallvec::SmallVec;

use crate::ir::{BlockMap, Class, Exit, Ins, MAX_OPERANDS, Op, Val, ValMap};

/// A register of either class, as its bit in a [`Registers`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register(pub u8);

pub type Registers = u64;

impl Register {
    pub const COUNT: usize = Registers::BITS as usize;

    pub const fn bit(self) -> Registers {
        1 << self.0
    }

    pub fn each(mut registers: Registers) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let lowest = (registers != 0).then(|| Self(registers.trailing_zeros() as u8));
            registers &= registers.wrapping_sub(1);
            lowest
        })
    }
}

pub struct Machine {
    pub ints: Registers,
    pub floats: Registers,
    /// Holds the frame's address, always.
    pub frame: Register,
    /// The registers that an instruction destroys, its result's apart.
    pub clobbers: fn(&Ins) -> Registers,
    pub register_name: fn(Register) -> String,
}

impl Machine {
    fn registers(&self, class: Class) -> Registers {
        if class == Class::Float { self.floats } else { self.ints }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Location {
    Register(Register),
    Spill(u32),
    Constant(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Location,
    pub to: Location,
}

/// An instruction with its registers.
#[derive(Clone, Debug)]
pub struct Placed {
    pub value: Val,
    /// To and from spill slots, one after the other, before the instruction.
    pub before: Vec<Move>,
    /// Registers or constants. Only a call and a `Select` take an operand from a spill slot.
    pub operands: [Location; MAX_OPERANDS],
    pub result: Option<Register>,
    /// The registers that are needed afterwards, its result's apart.
    pub live: Registers,
    /// An index into [`Allocation::exits`].
    pub exit: Option<usize>,
    /// Whether the result overwrites an operand that a failure needs, so that a failure has to reverse the instruction.
    pub undoes: bool,
}

#[derive(Clone, Debug, Default)]
pub struct PlacedBlock {
    pub params: Vec<Location>,
    pub body: Vec<Placed>,
    /// For each edge, moves that all happen at once.
    pub edges: SmallVec<[Vec<Move>; 2]>,
}

#[derive(Clone, Debug)]
pub struct Allocation {
    pub blocks: BlockMap<PlacedBlock>,
    /// Checks that follow each other with one exit and nothing moved share an item.
    pub exits: Vec<Exit<Location>>,
    /// The slot of each value that is stored where it is defined.
    pub spills: ValMap<Option<u32>>,
    /// How many slots the code needs, those of its parent included.
    pub spill_slots: u32,
}

/// Whether a failure can get the first operand back from the result and the second.
fn is_reversible(ins: &Ins) -> bool {
    matches!(ins.op, Op::AddChecked | Op::SubChecked) && ins.operands[0] != ins.operands[1]
}
