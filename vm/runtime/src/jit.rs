//! All that the runtime knows of the JIT.

use std::cell::Cell;
use std::rc::Rc;

use crate::interpreter::{Next, Op, Phase};
use crate::{Class, Frame, Function, Throw, Vm};

/// A place where a trace may start: a loop head, a function's entry, or where a generator resumes.
#[derive(Debug)]
pub struct Anchor {
    /// The first opline of the trace.
    pub at: u32,
    /// Counts passes down. At zero the interpreter calls [`Jit::enter`], which sets it again.
    pub countdown: Cell<u32>,
    /// The address of the trace, or zero. Only the JIT and its traces use it.
    pub code: Cell<usize>,
}

impl Anchor {
    pub fn new(at: u32, countdown: u32) -> Self {
        Self { at, countdown: Cell::new(countdown), code: Cell::new(0) }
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
    /// In the caller of this frame, which has released its variables and stored its result.
    Returned(Frame),
    /// The VM's current opline threw.
    Threw(Throw),
}

#[derive(Clone, Copy)]
pub enum Definition<'a> {
    /// A class, under its own name or an alias.
    Class(&'a [u8], &'static Class),
    /// The first destructor, or the first generator or fiber that needs as much.
    Destructor,
    /// The first class whose objects can be false.
    FalsyObject,
    /// The first lazy object of this class.
    LazyObject(&'static Class),
    /// The first fiber, whose frames the cycle collector may read while it is suspended.
    Fiber,
    /// Releases may have to be [noted](crate::value::notes) from now on.
    Notes,
}

pub trait Jit {
    /// After how many passes a new anchor first calls [`Jit::enter`].
    fn threshold(&self) -> u32;

    /// Runs the code of `anchor`, which starts at opline `at` of `frame`, or works toward having some.
    ///
    /// # Safety
    /// The frame is the innermost, and has come to that opline.
    unsafe fn enter(&self, vm: &Vm, frame: Frame, at: u32, anchor: &Anchor) -> Resume;

    /// Does what [`step`](crate::interpreter::step) does, for an opline that the JIT has asked to
    /// [watch](crate::UserFunction::watch).
    ///
    /// # Safety
    /// The frame is the innermost, and has come to that phase of that opline.
    unsafe fn sample(&self, vm: &Vm, frame: Frame, at: u32, phase: Phase) -> Result<Next, Throw>;

    /// Drops the code that assumes that there is no such thing.
    fn on_definition(&self, definition: Definition);

    /// Lets go of pinned functions that nothing can run any more, and says whether they may be freed.
    fn forget(&self, vm: &Vm, functions: &[Rc<Function>]) -> bool;
}
