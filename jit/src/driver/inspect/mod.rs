//! What the JIT keeps for a profiler: where each piece of machine code came from, and what it suspects of being slow.

mod stack;

use std::cell::{Cell, Ref, RefCell};
use std::fs::File;
use std::io::Write;
use std::ops::Range;
use std::rc::Rc;

use minivm_runtime::Landmark;
pub use stack::{Activation, activations, callers};

use super::backend::{self, Code};
use super::dump::{self, Bar, Listing, Row};
use super::install::Pending;
use super::tracer::Tracer;
use super::{callouts, exit};
use crate::build::Legend;
use crate::ir::Graph;
use crate::record::{self, Profiler, Suspect, Suspects};
use crate::site::Site;
use crate::target::{Emitted, Mark, Probe};

/// How much to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inspect {
    Causes,
    /// Also every stage of every trace.
    Stages,
}

/// A region or a side trace.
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
    stages: Option<(Box<backend::Stages>, Legend, Emitted)>,
}

/// The stages of a piece, line by line.
pub struct Stages {
    pub ir: Vec<Row>,
    pub intervals: Vec<Bar>,
    pub exits: Vec<Row>,
    pub code: Vec<Row>,
}

impl Piece {
    fn places_in(graph: &Graph, legend: &Legend, emitted: &Emitted) -> Vec<(usize, Site, Rc<[Site]>)> {
        let place = |&(offset, mark): &(usize, Mark)| match mark {
            Mark::Instruction(value) => {
                Some((offset, legend.site(graph[value].origin), legend.calls_to(graph[value].origin)))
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
        let (stages, legend, emitted) = self.stages.as_ref()?;
        let backend::Stages { lowered: graph, intervals, allocation, .. } = &**stages;
        let listing = Listing::new(graph, legend).with_exits_of(graph, allocation);
        Some(Stages {
            ir: listing.rows(),
            intervals: listing.bars(intervals, allocation),
            exits: dump::exits(legend, allocation),
            code: listing.code(emitted),
        })
    }
}

#[derive(Default)]
pub(super) struct Inspection {
    /// In the order of their addresses.
    pieces: RefCell<Vec<Piece>>,
    perf_map: RefCell<Option<File>>,
    last_number: Cell<u32>,
}

impl Inspection {
    pub fn next_number(&self) -> u32 {
        self.last_number.update(|number| number + 1);
        self.last_number.get()
    }
}

impl Tracer {
    /// Has each trace from now on named in `map`, in the format of Linux `perf`.
    pub fn name_traces_in(&self, map: File) {
        self.inspection.perf_map.replace(Some(map));
    }

    pub(super) fn keep_piece(&self, Pending { number, subject, legend, .. }: &Pending, code: &mut Code, origin: usize) {
        let bytes = code.emitted.code.len();
        if let Some(map) = &mut *self.inspection.perf_map.borrow_mut() {
            let name = subject.describe().replace(char::is_control, "?");
            // A full disk costs the names, and not the run.
            _ = map.write_all(format!("{origin:x} {bytes:x} trace {number}: {name}\n").as_bytes());
        }
        let Some((inspect, stages)) = self.options.inspect.zip(code.stages.take()) else { return };
        self.inspection.pieces.borrow_mut().push(Piece {
            number: *number,
            parent: subject.parent.as_ref().map(|(unit, _)| unit.number),
            title: subject.describe(),
            start: if subject.parent.is_some() { subject.start } else { subject.version.site },
            loops: code.loops,
            addresses: origin..origin + bytes,
            suspects: legend.suspects.clone(),
            places: Piece::places_in(&stages.lowered, legend, &code.emitted),
            stages: (inspect == Inspect::Stages).then(|| (stages, legend.clone(), code.emitted.clone())),
        });
    }

    /// In the order of their addresses.
    pub fn pieces(&self) -> Ref<'_, [Piece]> {
        Ref::map(self.inspection.pieces.borrow(), |pieces| &pieces[..])
    }

    pub fn suspects(&self) -> Vec<Rc<Suspect>> {
        self.profiler.suspects.as_ref().map_or_else(Vec::new, Suspects::all)
    }

    /// For a signal handler. It makes the arena now, so that the handler never sees one half made.
    pub fn probe(&self) -> Probe {
        self.memory().map_or_else(|_| Probe::default(), |memory| Probe::new(memory.stubs, memory.arena.borrow().end()))
    }

    /// As [`Vm::landmarks`](minivm_runtime::Vm::landmarks).
    pub fn landmarks() -> [(usize, Landmark); 7] {
        let functions = [
            (Self::compile as *const (), Landmark::Jit),
            (record::record as *const (), Landmark::Jit),
            (Self::install_finished as *const (), Landmark::Jit),
            (Profiler::sample as *const (), Landmark::Jit),
            (callouts::run_opline as *const (), Landmark::GeneralForm),
            (exit::take_exit as *const (), Landmark::Exit),
            (Self::after_exit as *const (), Landmark::Exit),
        ];
        functions.map(|(function, landmark)| (function as usize, landmark))
    }
}
