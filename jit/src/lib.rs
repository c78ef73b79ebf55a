//! The tracing JIT of minivm.
//!
//! A hot loop, function or exit goes through these stages, each in the module of its name: `record`, `build` (SSA),
//! `optimize`, `regalloc`, and `x64` (emission). `exit` leads back to the interpreter, and `tracer` drives it all.

mod assumptions;
mod build;
mod callouts;
mod compile;
mod dump;
mod exit;
mod helpers;
mod inspect;
mod ir;
mod limits;
mod memo;
mod optimize;
mod rebuild;
mod record;
mod regalloc;
mod site;
mod stats;
mod stress;
mod tracer;
mod tree;
mod x64;

pub use dump::{Bar, Row};
pub use inspect::{Activation, Cause, Inspect, Piece, Stages, Suspect, activations, callers};
pub use site::{Pinned, Site};
pub use stats::{Abort, Stats};
pub use stress::Stress;
pub use tracer::Tracer;
pub use x64::{Found, Probe};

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

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Runs before a loop, function or exit counts as hot; `None` for the defaults.
    pub hot: Option<u32>,
    pub log: bool,
    pub dumps: Dumps,
    /// What to keep for a profiler.
    pub inspect: Option<Inspect>,
    pub stress: Stress,
}
