//! Switches that make the JIT take its rare paths, for tests. None may change what a script prints.

use crate::limits::Limits;

#[derive(Clone, Copy, Debug, Default)]
pub struct Stress {
    /// Every guard exits on this run of it, whether or not it holds.
    pub failing_run: Option<u32>,
    /// Leaves three registers of each class.
    pub few_registers: bool,
    pub tiny_limits: bool,
    pub no_simplify: bool,
    pub no_ranges: bool,
    pub no_dead: bool,
    pub no_sink: bool,
    /// Compiles everything on the other thread, and installs it at points that follow from this seed.
    pub background: Option<u32>,
}

impl Stress {
    pub(crate) fn limits(&self) -> &'static Limits {
        if self.tiny_limits { &Limits::TINY } else { &Limits::USUAL }
    }
}
