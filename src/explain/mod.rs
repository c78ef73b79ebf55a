//! `--explain`: samples a run, and reports where its time and memory went and what to change.
//!
//! `sampler` interrupts the thread and notes raw positions, `memory` follows a few of the heap's blocks, and `profile`
//! turns what they note into call paths. `report` adds those up, `advice` weighs causes against them, and `formats`
//! writes the result.

mod advice;
mod destination;
mod formats;
mod memory;
mod packages;
mod profile;
mod report;
mod sampler;
mod sources;

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::time::Instant;

pub use destination::Destination;
use memory::Ledger;
use minivm_jit::{Activation, Tracer};
use minivm_runtime::heap::{self, Watcher};
use minivm_runtime::{Event, Observer, Source, Str, Vm};
use profile::{Profile, Setting};
use report::{Report, Run};
use sampler::{DEPTH, Sampler};

use crate::console::{self, Failure};

struct Profiler {
    sampler: Sampler,
    tracer: Weak<Tracer>,
    profile: RefCell<Profile>,
    ledger: Option<RefCell<Ledger>>,
    destination: RefCell<Destination>,
    run: Cell<Run>,
}

/// Calls `run`, which runs a script in `vm` and returns its status, and then reports on it.
pub fn explaining(
    vm: &Vm,
    tracer: Option<&Rc<Tracer>>,
    destination: Destination,
    watches_memory: bool,
    run: impl FnOnce() -> Result<i32, Failure>,
) -> Result<i32, Failure> {
    let profiler = Rc::new(Profiler {
        sampler: Sampler::new(vm, tracer),
        tracer: tracer.map_or_else(Weak::new, Rc::downgrade),
        profile: RefCell::default(),
        ledger: watches_memory.then(RefCell::default),
        destination: destination.into(),
        run: Run { start: Instant::now(), is_forked: false, is_out_of_memory: false }.into(),
    });
    vm.observe(profiler.clone());
    if watches_memory {
        heap::watch(Rc::<Profiler>::downgrade(&profiler));
    }
    let status = profiler.sampler.during(run);
    let status = status
        .map_err(|error| Failure::new(format!("cannot start a timer for --explain: {}", console::cause(&error))))?;
    profiler.report().and(status)
}

impl Profiler {
    fn take_notes(&self, now: &[Activation]) {
        let (mut profile, tracer) = (self.profile.borrow_mut(), self.tracer.upgrade());
        let pieces = tracer.as_ref().map(|tracer| tracer.pieces());
        let setting = Setting { sampler: &self.sampler, pieces: pieces.as_deref().unwrap_or_default(), now };
        profile.add_ticks(setting);
        for (owner, notes) in self.ledger.iter().flat_map(|ledger| ledger.borrow_mut().take_unplaced()) {
            owner.set(profile.path_of(notes, setting));
        }
    }

    fn report(&self) -> Result<(), Failure> {
        self.take_notes(&[]);
        let (profile, tracer, run) = (self.profile.borrow(), self.tracer.upgrade(), self.run.get());
        // A script may fork thousands of short-lived children.
        if run.is_forked && profile.samples.values().sum::<u32>() < advice::LEAST_SAMPLES {
            return Ok(());
        }
        let peak = self.ledger.as_ref().map(|ledger| ledger.borrow_mut().peak());
        self.destination.borrow_mut().write(&Report::new(&profile, tracer.as_deref(), run, peak))
    }
}

fn stack_of(vm: &Vm) -> impl Iterator<Item = Activation> {
    let (frame, op) = vm.position();
    frame.into_iter().flat_map(move |frame| minivm_jit::activations(frame, op))
}

impl Observer for Profiler {
    fn on_source(&self, file: &Str, source: &Source) {
        self.profile.borrow_mut().sources.add(file, source);
    }

    fn on_diagnostic(&self, vm: &Vm, message: &[u8]) {
        if let Some(Activation::Opline(site)) = stack_of(vm).find(|call| matches!(call, Activation::Opline(_))) {
            self.profile.borrow_mut().add_diagnostic(site, message);
        }
    }

    fn on_sample(&self, vm: &Vm) {
        self.take_notes(&stack_of(vm).take(DEPTH).collect::<Vec<_>>());
    }

    fn on_event(&self, vm: &Vm, event: Event) {
        self.on_sample(vm);
        match event {
            Event::OutOfMemory => self.run.update(|run| Run { is_out_of_memory: true, ..run }),
            Event::Forked => {
                self.profile.borrow_mut().forget_costs();
                self.destination.borrow_mut().leave_to_parent();
                self.run.update(|run| Run { start: Instant::now(), is_forked: true, ..run });
                // Without a timer, the child has no samples and so no report.
                _ = self.sampler.start();
            }
            Event::Replaced => {
                _ = self.report().map_err(Failure::report);
                self.destination.borrow().keep_from_successor();
            }
        }
    }
}

impl Watcher for Profiler {
    fn on_taken(&self, address: usize, bytes: usize, is_large: bool) -> usize {
        let ledger = self.ledger.as_ref().expect("the heap is watched for it");
        ledger.borrow_mut().add(address, bytes, is_large, self.sampler.look())
    }

    fn on_freed(&self, address: usize) -> bool {
        self.ledger.as_ref().is_some_and(|ledger| ledger.borrow_mut().remove(address))
    }
}
