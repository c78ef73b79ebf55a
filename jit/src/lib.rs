//! The tracing JIT of minivm.
use minivm_runtime::{Anchor, Frame, Jit, Resume, Vm};

/// What to print of each trace, to standard error.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dumps {
    pub trace: bool,
    pub ssa: bool,
    pub ir: bool,
    pub intervals: bool,
    pub exits: bool,
    pub asm: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Runs before a loop, function or exit counts as hot; `None` for the defaults.
    pub hot: Option<u32>,
    pub log: bool,
    pub dumps: Dumps,
}

pub struct Tracer;

impl Tracer {
    pub fn new(_: Options) -> Self {
        Self
    }

    /// The report of `--jit-stats`, as lines of text.
    pub fn stats(&self) -> impl std::fmt::Display {
        ""
    }
}

impl Jit for Tracer {
    fn threshold(&self) -> u32 {
        u32::MAX
    }

    fn enter(&self, _: &Vm, frame: Frame, at: u32, _: &Anchor) -> Resume {
        Resume::At(frame, frame.user_function().op(at))
    }
}
