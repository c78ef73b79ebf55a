//! The driver: what is hot, compiling and installing it, taking exits, and dropping code.

mod backend;
mod callouts;
mod compile;
mod dump;
mod exit;
mod inspect;
mod install;
mod invalidation;
mod linking;
mod misses;
mod queue;
mod tracer;
mod units;

pub use dump::{Bar, Row};
pub use inspect::{Activation, Inspect, Piece, Stages, activations, callers};
pub use tracer::Tracer;
