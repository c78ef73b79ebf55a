//! From a graph to machine code. This works on plain data, so any thread can do it.

use std::time::{Duration, Instant};

use super::linking::helper_address;
use super::units::EXIT_BITS;
use crate::ir::{self, Graph};
use crate::regalloc::{self, Allocation, Intervals, Location, Machine};
use crate::stats::Abort;
use crate::target::{self, Emitted, Stubs};
use crate::{lower, optimize};

pub struct Job {
    /// That of the unit.
    pub id: u32,
    pub graph: Graph,
    pub optimizer: optimize::Setting,
    pub runtime: lower::Runtime,
    pub machine: &'static Machine,
    pub stubs: Stubs,
    /// For a side trace: where its parameters arrive, and how many spill slots its parent has.
    pub parent: Option<(Vec<Location>, u32)>,
    pub most_spill_slots: u32,
    pub keeps_stages: bool,
}

pub struct Code {
    pub emitted: Emitted,
    pub exits: Vec<ir::Exit<Location>>,
    pub spill_slots: u32,
    pub loops: bool,
    pub stages: Option<Box<Stages>>,
}

/// For dumps and profilers.
pub struct Stages {
    pub optimized: Graph,
    pub lowered: Graph,
    pub intervals: Intervals,
    pub allocation: Allocation,
}

impl Job {
    /// Also says how long that took.
    pub fn run(self) -> (Result<Code, Abort>, Duration) {
        let began = Instant::now();
        (self.compile(), began.elapsed())
    }

    fn compile(mut self) -> Result<Code, Abort> {
        let (graph, machine) = (&mut self.graph, self.machine);
        debug_assert_eq!(ir::verify(graph), Ok(()));
        let flow = optimize::optimize(graph, &self.optimizer);
        let optimized = self.keeps_stages.then(|| graph.clone());
        let flow = lower::lower(graph, &flow, &self.runtime);
        optimize::remove_dead_values(graph, &flow);

        let intervals = Intervals::new(graph, &flow, machine);
        let (inherited, used_slots) =
            self.parent.as_ref().map_or((&[][..], 0), |(locations, slots)| (locations, *slots));
        let mut allocation = regalloc::allocate((graph, &flow), machine, &intervals, inherited, used_slots);
        debug_assert_eq!(regalloc::check(graph, &flow, machine, &allocation), Ok(()));
        if allocation.spill_slots > self.most_spill_slots || allocation.exits.len() > 1 << EXIT_BITS {
            return Err(Abort::TooManySpills);
        }
        let setting = target::Setting {
            stubs: &self.stubs,
            first_exit: (self.id as usize) << EXIT_BITS,
            inherited_bytes: self.parent.as_ref().map_or(0, |_| target::frame_bytes(used_slots)),
            helper_address,
            is_basic: std::ptr::eq(machine, &target::CRAMPED_MACHINE),
        };
        let emitted = target::emit((graph, &flow), &intervals, &allocation, &setting);
        let (spill_slots, loops) = (allocation.spill_slots, !flow.loops.is_empty());
        let exits = if self.keeps_stages { allocation.exits.clone() } else { std::mem::take(&mut allocation.exits) };

        let stages =
            optimized.map(|optimized| Box::new(Stages { optimized, lowered: self.graph, intervals, allocation }));
        Ok(Code { emitted, exits, spill_slots, loops, stages })
    }
}
