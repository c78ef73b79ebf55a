//! All that the runtime knows of the JIT.

use std::cell::Cell;

use crate::interpreter::Op;
use crate::{Frame, Throw, Vm};

/// A place where a trace may start: a loop head or a function's entry.
#[derive(Debug)]
pub struct Anchor {
    /// Counts passes down. At zero the interpreter calls [`Jit::enter`], which sets it again.
    pub countdown: Cell<u32>,
    /// The address of the trace, or zero. Only the JIT and its traces use it.
    pub code: Cell<usize>,
}

impl Anchor {
    pub fn new(countdown: u32) -> Self {
        Self { countdown: Cell::new(countdown), code: Cell::new(0) }
    }

    /// Counts one pass, and says whether to call the JIT.
    #[inline(always)]
    pub fn tick(&self) -> bool {
        self.countdown.set(self.countdown.get().wrapping_sub(1));
        self.countdown.get() == 0
    }
}

/// How the interpreter goes on after the JIT has run part of a frame.
pub enum Resume {
    /// At this opline, in the same frame or one that it called.
    At(Frame, *const Op),
    /// The frame has released its variables and stored its result.
    Returned,
    /// The VM's current opline threw.
    Threw(Throw),
}

pub trait Jit {
    /// How many passes make a new anchor hot.
    fn threshold(&self) -> u32;

    /// Runs or records the trace of `anchor`, which starts at opline `at` of `frame`.
    fn enter(&self, vm: &Vm, frame: Frame, at: u32, anchor: &Anchor) -> Resume;
}
