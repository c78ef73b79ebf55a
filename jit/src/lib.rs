//! The tracing JIT of minivm.
//!
//! Hot code goes through these stages, each in the folder of its name: `record`, `region`, `build` (SSA), `optimize`,
//! `lower`, `regalloc` and `target` (emission). `driver` runs them, and leads back to the interpreter. Each folder uses only
//! those before it in that list, `ir`, and the single files here.

mod build;
mod driver;
mod helpers;
mod ir;
mod limits;
mod lower;
mod memo;
mod optimize;
mod record;
mod regalloc;
mod region;
mod site;
mod stats;
mod stress;
mod tags;
mod target;

pub use driver::{Activation, Bar, Inspect, Piece, Row, Stages, Tracer, activations, callers};
pub use record::{Cause, Suspect};
pub use site::{Pinned, Site};
pub use stats::{Abort, Stats};
pub use stress::Stress;
pub use target::{Found, Probe};

/// What to print of each trace, to standard error.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dumps {
    pub trace: bool,
    pub region: bool,
    pub ssa: bool,
    pub ir: bool,
    pub lowered: bool,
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
