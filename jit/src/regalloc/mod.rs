//! Register allocation by linear scan.
//!
//! The scan walks the trace once. When it runs out of registers it splits the interval whose next use is furthest: that
//! value lives in a spill slot until it is needed again. A value never changes, so one that is ever spilled is stored
//! just once, where it is defined. Hints put a loop's next value in its parameter's register, and a result in the
//! register of an operand at its last use.
//!
//! Nothing here knows the processor, which a [`Machine`] describes.

mod check;
mod intervals;
mod scan;

pub use check::check;
pub use intervals::{Interval, Intervals};
pub use scan::allocate;

use crate::ir::{Class, Ins, MAX_OPERANDS, Op, Snapshot, Val, ValMap};

/// A register of either class, as its bit in a [`Registers`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Register(pub u8);

pub type Registers = u32;

impl Register {
    pub const COUNT: usize = Registers::BITS as usize;

    pub const fn bit(self) -> Registers {
        1 << self.0
    }

    pub fn each(registers: Registers) -> impl Iterator<Item = Self> {
        let rest = std::iter::successors(Some(registers), |rest| Some(rest & rest.wrapping_sub(1)));
        rest.take_while(|&rest| rest != 0).map(|rest| Self(rest.trailing_zeros() as u8))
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

/// One of a set of moves that all happen at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub from: Location,
    pub to: Location,
}

/// An instruction with its registers.
#[derive(Clone, Debug)]
pub struct Placed {
    pub value: Val,
    /// From spill slots, before the instruction.
    pub reloads: Vec<Move>,
    /// Registers or constants. Only a call takes an operand from a spill slot.
    pub operands: [Location; MAX_OPERANDS],
    pub result: Option<Register>,
    /// The registers that are needed afterwards.
    pub live: Registers,
    /// An index into [`Allocation::exits`].
    pub exit: Option<usize>,
    /// Whether the result overwrites an operand that the exit needs, so that the exit has to reverse the instruction.
    pub undoes: bool,
}

#[derive(Clone, Debug, Default)]
pub struct PlacedBlock {
    pub params: Vec<Location>,
    pub body: Vec<Placed>,
    /// What the jump to the loop has to move.
    pub moves: Vec<Move>,
}

#[derive(Clone, Debug)]
pub struct Allocation {
    pub blocks: Vec<PlacedBlock>,
    /// Guards that follow each other with one snapshot and nothing moved share an exit.
    pub exits: Vec<Snapshot<Location>>,
    /// The slot of each value that is spilled.
    pub spills: ValMap<Option<u32>>,
    /// How many slots the trace needs, those of its parent included.
    pub spill_slots: u32,
    /// Where the loop expects its parameters, and the values from before it that it keeps in registers.
    pub head: Vec<(Val, Location)>,
}

/// Whether an exit can get the first operand back from the result and the second.
fn is_reversible(ins: &Ins) -> bool {
    matches!(ins.op, Op::AddChecked | Op::SubChecked) && ins.operands[0] != ins.operands[1]
}
