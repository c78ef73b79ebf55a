//! What the JIT keeps for a profiler: where each piece of machine code came from, and what it suspects of being slow.

mod naming;
mod stack;
mod suspects;

use std::cell::{Ref, RefCell};
use std::fs::File;
use std::io::Write;
use std::ops::Range;
use std::rc::Rc;

use minivm_runtime::Landmark;
pub use stack::{Activation, activations, callers};
pub(crate) use suspects::Suspects;
pub use suspects::{Cause, Suspect};

use crate::dump::{self, Bar, Listing, Row};
use crate::ir::Graph;
use crate::regalloc::{Allocation, Intervals};
use crate::site::Site;
use crate::tracer::{self, Tracer};
use crate::x64::{self, Emitted, Mark, Probe};
use crate::{callouts, record};

/// How much to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inspect {
    Causes,
    /// Also every stage of every trace.
    Stages,
}

/// A trace, or one branch of a graph.
pub struct Piece {
    /// That of the trace.
    pub number: u32,
    /// The trace whose exit leads here.
    pub parent: Option<u32>,
    pub title: String,
    pub start: Site,
    pub loops: bool,
    pub addresses: Range<usize>,
    pub suspects: Vec<Rc<Suspect>>,
    /// From each offset on: the opline, and the inlined calls that lead to it.
    places: Vec<(usize, Site, Rc<[Site]>)>,
    stages: Option<Box<(Graph, Intervals, Allocation, Emitted)>>,
}

/// The stages of a piece, line by line.
pub struct Stages {
    pub ir: Vec<Row>,
    pub intervals: Vec<Bar>,
    pub exits: Vec<Row>,
    pub code: Vec<Row>,
}

impl Piece {
    pub(crate) fn places_in(graph: &Graph, emitted: &Emitted) -> Vec<(usize, Site, Rc<[Site]>)> {
        let place = |&(offset, mark): &(usize, Mark)| match mark {
            Mark::Instruction(value) | Mark::RarePath(value) => {
                Some((offset, graph[value].site, graph.calls_to(value)))
            }
            _ => None,
        };
        emitted.marks.iter().filter_map(place).collect()
    }

    /// The opline that the code at `address` is for, and then the inlined calls that lead to it.
    pub fn sites_at(&self, address: usize) -> impl Iterator<Item = Site> {
        let later = self.places.partition_point(|&(offset, ..)| self.addresses.start + offset <= address);
        let place = self.places.get(later.saturating_sub(1));
        let calls = place.into_iter().flat_map(|(_, _, calls)| calls.iter().rev().copied());
        [place.map_or(self.start, |&(_, site, _)| site)].into_iter().chain(calls)
    }

    pub fn stages(&self) -> Option<Stages> {
        let (graph, intervals, allocation, emitted) = &**self.stages.as_ref()?;
        let listing = Listing::new(graph, Some(allocation));
        Some(Stages {
            ir: listing.rows(),
            intervals: listing.bars(intervals, allocation),
            exits: dump::exits(allocation),
            code: x64::disassemble(graph, emitted),
        })
    }
}

/// A piece that has just been installed.
pub(crate) struct Compiled<'a> {
    pub number: u32,
    pub parent: Option<u32>,
    pub start: Site,
    pub origin: usize,
    pub recording: &'a record::Recording,
    pub graph: &'a Graph,
    pub intervals: Intervals,
    pub allocation: &'a Allocation,
    pub emitted: &'a Emitted,
}

#[derive(Default)]
pub(crate) struct Inspection {
    /// In the order of their addresses.
    pieces: RefCell<Vec<Piece>>,
    pub suspects: Suspects,
    perf_map: RefCell<Option<File>>,
}

impl Tracer {
    /// Has each trace from now on named in `map`, in the format of Linux `perf`.
    pub fn name_traces_in(&self, map: File) {
        self.inspection.perf_map.replace(Some(map));
    }

    pub(crate) fn keep_piece(&self, compiled: Compiled, title: impl Fn() -> String) {
        let Compiled { number, parent, start, origin, recording, graph, intervals, allocation, emitted } = compiled;
        if let Some(map) = &mut *self.inspection.perf_map.borrow_mut() {
            let name = title().replace(char::is_control, "?");
            // A full disk costs the names, and not the run.
            _ = map.write_all(format!("{origin:x} {:x} trace {number}: {name}\n", emitted.code.len()).as_bytes());
        }
        let Some(inspect) = self.options.inspect else { return };
        let stages = || Box::new((graph.clone(), intervals, allocation.clone(), emitted.clone()));
        self.inspection.pieces.borrow_mut().push(Piece {
            number,
            parent,
            title: title(),
            start,
            loops: graph.blocks.len() > 1,
            addresses: origin..origin + emitted.code.len(),
            suspects: recording.steps.iter().flat_map(|step| step.suspects.iter().cloned()).collect(),
            places: Piece::places_in(graph, emitted),
            stages: (inspect == Inspect::Stages).then(stages),
        });
    }

    pub(crate) fn suspects_to_note(&self) -> Option<&Suspects> {
        self.options.inspect.map(|_| &self.inspection.suspects)
    }

    /// In the order of their addresses.
    pub fn pieces(&self) -> Ref<'_, [Piece]> {
        Ref::map(self.inspection.pieces.borrow(), |pieces| &pieces[..])
    }

    pub fn suspects(&self) -> Vec<Rc<Suspect>> {
        self.inspection.suspects.all()
    }

    /// For a signal handler. It makes the arena now, so that the handler never sees one half made.
    pub fn probe(&self) -> Probe {
        self.backend().map_or_else(|_| Probe::default(), |backend| backend.probe())
    }

    /// As [`Vm::landmarks`](minivm_runtime::Vm::landmarks).
    pub fn landmarks() -> [(usize, Landmark); 4] {
        let functions = [
            (Self::compile as *const (), Landmark::Compiler),
            (record::record as *const (), Landmark::Compiler),
            (callouts::run_opline as *const (), Landmark::ForTrace),
            (tracer::take_exit as *const (), Landmark::ForTrace),
        ];
        functions.map(|(function, landmark)| (function as usize, landmark))
    }
}
