//! The JIT's driver: decides what to record, runs traces, and takes over when one exits.

use std::cell::{Cell, OnceCell, RefCell};
use std::ptr::NonNull;
use std::rc::Rc;

use minivm_lang::opline::Opcode;
use minivm_runtime::interpreter::{self, Next};
use minivm_runtime::{Anchor, Frame, Jit, Resume, Throw, Vm};
use rustc_hash::FxHashMap;

use crate::Options;
use crate::build::{Facts, Start};
use crate::compile::{Backend, Job, Kind};
use crate::exit::{Exit, Tree};
use crate::ir::ExitKind;
use crate::limits::{self, Limits};
use crate::record::{self, Plan};
use crate::site::{Pinned, Site};
use crate::stats::{Abort, Stats};
use crate::x64::{self, SavedRegisters};

/// The status of a trace whose root frame has finished.
pub const RETURNED: u32 = 0;
/// The status of a trace that has taken an exit.
const EXITED: u32 = 1;
/// In place of a status, when the function that a trace calls has no trace.
pub const NOT_STARTED: u32 = 2;
/// What [`run_opline`] gives in place of the next opline's index.
pub const THREW: i64 = -1;

/// A tracing JIT for one VM. Traces hold its address, so it must not move once the VM runs.
pub struct Tracer {
    pub(crate) options: Options,
    pub(crate) limits: &'static Limits,
    /// For [`Stress::failing_run`](crate::Stress): the runs that each guard has left.
    pub(crate) fuses: RefCell<Vec<Box<[Cell<u32>]>>>,
    pub(crate) stats: RefCell<Stats>,
    /// Set up by the first compilation.
    pub(crate) backend: OnceCell<Result<Backend, Abort>>,
    pub(crate) exits: RefCell<Vec<Rc<Exit>>>,
    vm: Cell<Option<NonNull<Vm>>>,
    join_anchors: RefCell<FxHashMap<Site, Rc<Anchor>>>,
    /// Recordings of each anchor that have failed or are still under way.
    attempts: RefCell<FxHashMap<Site, u32>>,
    facts: RefCell<FxHashMap<Pinned, Rc<Facts>>>,
    /// The exit that the last trace took, and the throw that made it.
    last_exit: Cell<Option<Rc<Exit>>>,
    thrown: Cell<Option<Throw>>,
}

impl Jit for Tracer {
    fn threshold(&self) -> u32 {
        self.options.hot.unwrap_or(limits::HOT_ANCHOR)
    }

    fn enter(&self, vm: &Vm, frame: Frame, at: u32, anchor: &Anchor) -> Resume {
        self.vm.set(Some(vm.into()));
        let (Some(Ok(backend)), trace @ 1..) = (self.backend.get(), anchor.code.get()) else {
            return self.record_root(frame, at, anchor, Kind::of_anchor(frame, at));
        };
        anchor.countdown.set(1);
        self.stats.borrow_mut().entries += 1;
        // SAFETY: the anchor's code is its root trace, and the interpreter is at the anchor.
        let status = unsafe { backend.stubs.enter(frame, trace) };
        self.after_trace(frame, status)
    }
}

impl Tracer {
    pub fn new(options: Options) -> Self {
        let (stats, backend, exits, vm, join_anchors, attempts, facts, last_exit, thrown) = Default::default();
        Self {
            options,
            limits: options.stress.limits(),
            fuses: RefCell::default(),
            stats,
            backend,
            exits,
            vm,
            join_anchors,
            attempts,
            facts,
            last_exit,
            thrown,
        }
    }

    /// What the JIT has done so far.
    pub fn stats(&self) -> Stats {
        self.stats.borrow().clone()
    }

    pub(crate) fn vm(&self) -> &Vm {
        // SAFETY: everything that comes here runs inside `enter`, which borrows the VM that it stored.
        unsafe { self.vm.get().expect("a VM has entered the JIT").as_ref() }
    }

    pub(crate) fn facts(&self, function: Pinned) -> Rc<Facts> {
        self.facts.borrow_mut().entry(function).or_insert_with(|| Rc::new(Facts::new(self.vm(), &function))).clone()
    }

    /// The anchor where traces that stop at `site` hand over.
    pub(crate) fn join_anchor(&self, site: Site) -> Rc<Anchor> {
        self.join_anchors
            .borrow_mut()
            .entry(site)
            .or_insert_with(|| Rc::new(Anchor::new(self.exit_threshold())))
            .clone()
    }

    pub(crate) fn exit_threshold(&self) -> u32 {
        self.options.hot.unwrap_or(limits::HOT_EXIT)
    }

    /// How long to wait after `attempts` recordings that have not led to a trace.
    fn delay(&self, threshold: u32, attempts: u32) -> u32 {
        if attempts > self.limits.attempts { u32::MAX } else { threshold.saturating_mul(1 << attempts.div_ceil(2)) }
    }

    fn record_root(&self, frame: Frame, at: u32, anchor: &Anchor, kind: Kind) -> Resume {
        let site = Site { function: Pinned::new(frame.function()), at };
        let attempt = *self.attempts.borrow_mut().entry(site).and_modify(|count| *count += 1).or_insert(1);
        // A recursive call may get here again before this recording ends, and should not record at every level.
        anchor.countdown.set(self.delay(self.threshold(), attempt));
        let stay_within = (kind == Kind::Loop && attempt <= self.limits.attempts_to_loop).then(|| loop_body(site));
        let plan = Plan { root: frame, frame, depth: 0, at, stay_within, stop_at_join: false, limits: self.limits };
        let (recording, resume) = record::record(self.vm(), &plan);

        let whole_side_traces =
            if kind == Kind::Join { self.limits.whole_side_traces_of_join } else { self.limits.whole_side_traces };
        let tree = Rc::new(Tree { side_traces: Cell::new(0), whole_side_traces });
        let job = Job { kind, start: Start { site, inherited: None, is_root: true, stalls: 0 }, parent: None, tree };
        match self
            .compile(&job, recording.and_then(|r| if anchor.code.get() == 0 { Ok(r) } else { Err(Abort::Superseded) }))
        {
            Ok(trace) => {
                anchor.code.set(trace);
                anchor.countdown.set(1);
            }
            // The next iteration is the first of a new run of the loop, and the likeliest to come round.
            Err(Abort::LeftLoop) => anchor.countdown.set(1),
            Err(_) => {}
        }
        resume
    }

    /// Goes on from the status of a trace that ran in `root`.
    fn after_trace(&self, root: Frame, status: u32) -> Resume {
        if status == RETURNED {
            return Resume::Returned;
        }
        let exit = self.last_exit.take().expect("the trace took an exit");
        if let Some(throw) = self.thrown.take() {
            return Resume::Threw(throw);
        }
        self.stats.borrow_mut().exits_taken += 1;
        let ((frame, op), site) = (self.vm().position(), exit.snapshot.resume);
        let frame = frame.expect("the exit set the position");
        if let Some(at) = exit.snapshot.unfinished.filter(|_| minivm_runtime::interrupt::is_pending()) {
            return interpreter::finish_opline(self.vm(), frame, at, site.at)
                .map_or_else(Resume::Threw, |()| Resume::At(frame, op));
        }
        match exit.snapshot.kind {
            ExitKind::Entry | ExitKind::Guard if exit.backoff.tick() => self.record_side(root, frame, &exit),
            ExitKind::Link
                if let Some(anchor) = self.anchor_of_link(site)
                    && anchor.tick() =>
            {
                self.record_root(root, site.at, &anchor, Kind::Join)
            }
            // The interpreter counts a loop's passes at its head.
            ExitKind::Link if self.anchor_of_link(site).is_none() => Resume::At(frame, op.wrapping_sub(1)),
            _ => Resume::At(frame, op),
        }
    }

    fn anchor_of_link(&self, site: Site) -> Option<Rc<Anchor>> {
        self.join_anchors.borrow().get(&site).cloned()
    }

    fn record_side(&self, root: Frame, frame: Frame, exit: &Rc<Exit>) -> Resume {
        let (site, tree, is_variant) = (exit.snapshot.resume, exit.tree.clone(), exit.snapshot.kind == ExitKind::Entry);
        let attempt = exit.backoff.attempts.get() + 1;
        exit.backoff.attempts.set(attempt);
        exit.backoff.countdown.set(self.delay(self.exit_threshold(), attempt));
        let (inherited, locations) = exit.inheritance();
        let start = Start { site, inherited: Some(&inherited), is_root: is_variant, stalls: exit.stalls };
        let kind = if is_variant { Kind::Variant } else { Kind::Side };
        let job = Job { kind, start, parent: Some((exit, &locations)), tree: tree.clone() };

        let (recording, resume) = match is_variant {
            true if exit.variant >= self.limits.variants => (Err(Abort::TooManyVariants), None),
            false if tree.side_traces.get() >= self.limits.side_traces => (Err(Abort::TooManySideTraces), None),
            _ => {
                let is_loop =
                    is_variant && site.at > 0 && Site { at: site.at - 1, ..site }.opline().opcode == Opcode::Loop;
                let stay_within = (is_loop && attempt <= self.limits.attempts_to_loop).then(|| loop_body(site));
                let stop_at_join = !is_variant && tree.side_traces.get() >= tree.whole_side_traces;
                let plan = Plan {
                    root,
                    frame,
                    depth: exit.snapshot.frames.len(),
                    at: site.at,
                    stay_within,
                    stop_at_join,
                    limits: self.limits,
                };
                let (recording, resume) = record::record(self.vm(), &plan);
                (
                    recording.and_then(|r| if exit.is_patched.get() { Err(Abort::Superseded) } else { Ok(r) }),
                    Some(resume),
                )
            }
        };
        match self.compile(&job, recording) {
            Ok(_) => tree.side_traces.set(tree.side_traces.get() + 1),
            Err(Abort::LeftLoop) => exit.backoff.countdown.set(1),
            Err(Abort::TooManyVariants | Abort::TooManySideTraces) => exit.backoff.countdown.set(u32::MAX),
            Err(_) => {}
        }
        resume.unwrap_or_else(|| Resume::At(frame, site.function.op(site.at)))
    }

    /// Keeps a throw until the trace that it happened in has taken its exit.
    fn keep_throw<T>(&self, result: Result<T, Throw>) -> Option<T> {
        result.map_err(|throw| self.thrown.set(Some(throw))).ok()
    }
}

/// The oplines of the loop whose trace starts at `site`.
fn loop_body(site: Site) -> std::ops::RangeInclusive<u32> {
    site.at - 1..=Site { at: site.at - 1, ..site }.opline().extended
}

/// What the exit stub needs to return from the trace.
#[repr(C)]
pub struct Departure {
    status: u64,
    frame_bytes: u64,
}

/// Called by the exit stub, while the trace's registers and spill slots can still be read.
pub unsafe extern "C" fn take_exit(
    tracer: &Tracer,
    number: u32,
    saved: *const SavedRegisters,
    root: Frame,
) -> Departure {
    let exit = tracer.exits.borrow()[number as usize].clone();
    let frame_bytes = x64::frame_bytes(exit.spill_slots);
    // SAFETY: the stub passes its saved registers, and the exit's locations are those of the trace that took it.
    let frame = exit.restore(root, |location| unsafe { SavedRegisters::read(saved, frame_bytes, location) });
    exit.resume_in(tracer.vm(), frame);
    tracer.last_exit.set(Some(exit));
    Departure { status: EXITED.into(), frame_bytes: frame_bytes as u64 }
}

/// Finishes, in a nested interpreter, a function that a trace called and whose own trace did not. Gives 0 unless it threw.
pub extern "C" fn finish_call(tracer: &Tracer, callee: Frame, status: u32) -> u32 {
    let finished = match status {
        NOT_STARTED => interpreter::run_frame(tracer.vm(), callee),
        _ => interpreter::finish_frame(tracer.vm(), callee, tracer.after_trace(callee, status)),
    };
    tracer.keep_throw(finished).is_none().into()
}

/// Runs the general form of one opline, and a call to its end. Gives the index of the next opline, or [`THREW`].
pub extern "C" fn run_opline(tracer: &Tracer, frame: Frame, at: u32) -> i64 {
    let vm = tracer.vm();
    let next = interpreter::step(vm, frame, at).and_then(|next| match next {
        Next::At(next) => Ok(next),
        Next::Entered(callee) => interpreter::run_frame(vm, callee).map(|()| at + 1),
        Next::Returned => Ok(0),
    });
    tracer.keep_throw(next).map_or(THREW, i64::from)
}
