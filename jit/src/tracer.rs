//! The JIT's driver: decides what to record, runs traces, and takes over when one exits.

use std::cell::{Cell, OnceCell, RefCell};
use std::ptr::NonNull;
use std::rc::Rc;

use minivm_runtime::interpreter::{self, Next, Phase};
use minivm_runtime::{Anchor, Definition, Frame, Jit, Resume, Slot, ThrowKind, Vm};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Options;
use crate::assumptions::Assumptions;
use crate::build::{Facts, Start};
use crate::compile::{Backend, Job, Kind};
use crate::exit::Exit;
use crate::inspect::Inspection;
use crate::ir::{ExitKind, Snapshot};
use crate::limits::{self, Limits};
use crate::memo::SideData;
use crate::record::{self, Plan};
use crate::site::{Pinned, Site};
use crate::stats::{Abort, Stats};
use crate::tree::Fork;
use crate::x64::{self, SavedRegisters};

/// The status of a trace whose root frame has finished.
pub const RETURNED: u32 = 0;
/// The status of a trace that has taken an exit.
const EXITED: u32 = 1;
/// In place of a status, when the function that a trace calls has no trace.
pub const NOT_STARTED: u32 = 2;

/// A tracing JIT for one VM. Traces hold its address, so it must not move once the VM runs.
pub struct Tracer {
    pub(crate) options: Options,
    pub(crate) limits: &'static Limits,
    pub(crate) stats: RefCell<Stats>,
    /// Set up by the first compilation.
    pub(crate) backend: OnceCell<Result<Backend, Abort>>,
    pub(crate) exits: RefCell<Vec<Rc<Exit>>>,
    vm: Cell<Option<NonNull<Vm>>>,
    join_anchors: RefCell<FxHashMap<Site, Rc<Anchor>>>,
    /// Recordings of each anchor that have failed or are still under way.
    pub(crate) attempts: RefCell<FxHashMap<Site, u32>>,
    facts: RefCell<FxHashMap<Pinned, Rc<Facts>>>,
    /// The oplines that open calls of many different functions.
    pub(crate) varied_sites: RefCell<FxHashSet<Site>>,
    /// Oplines where a guess has proved wrong.
    pub(crate) stalled_sites: RefCell<FxHashSet<Site>>,
    pub(crate) side_data: SideData,
    pub(crate) assumptions: Assumptions,
    pub(crate) inspection: Inspection,
    /// How often all traces have been dropped.
    pub(crate) era: Cell<u32>,
    last_exit: Cell<Option<Rc<Exit>>>,
    /// How the interpreter goes on after that exit, if other code has stopped the trace.
    pub(crate) interruption: Cell<Option<Resume>>,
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

    fn on_definition(&self, definition: Definition) {
        self.drop_traces_against(definition);
    }
}

impl Tracer {
    pub fn new(options: Options) -> Self {
        Self {
            options,
            limits: options.stress.limits(),
            stats: Default::default(),
            backend: Default::default(),
            exits: Default::default(),
            vm: Default::default(),
            join_anchors: Default::default(),
            attempts: Default::default(),
            facts: Default::default(),
            varied_sites: Default::default(),
            stalled_sites: Default::default(),
            side_data: Default::default(),
            assumptions: Default::default(),
            inspection: Default::default(),
            era: Default::default(),
            last_exit: Default::default(),
            interruption: Default::default(),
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
            .or_insert_with(|| Rc::new(Anchor::new(site.at, self.exit_threshold())))
            .clone()
    }

    pub(crate) fn exit_threshold(&self) -> u32 {
        self.options.hot.unwrap_or(limits::HOT_EXIT) * self.patience()
    }

    /// How many times hotter than at the start something has to be, to get a trace.
    fn patience(&self) -> u32 {
        let rises = if self.options.hot.is_some() { 0 } else { self.stats.borrow().traces() / limits::TRACES_PER_RISE };
        (1 + rises).min(limits::MOST_PATIENCE)
    }

    /// How long to wait after `attempts` recordings that have not led to a trace.
    fn delay(&self, threshold: u32, attempts: u32) -> u32 {
        if attempts > self.limits.attempts { u32::MAX } else { threshold.saturating_mul(1 << attempts.div_ceil(2)) }
    }

    fn record_root(&self, frame: Frame, at: u32, anchor: &Anchor, kind: Kind) -> Resume {
        let site = Site { function: Pinned::new(frame.function()), at };
        if kind != Kind::Join && self.patience() > 1 && !self.attempts.borrow().contains_key(&site) {
            self.attempts.borrow_mut().insert(site, 0);
            anchor.countdown.set(self.threshold() * (self.patience() - 1));
            return Resume::At(frame, site.function.op(at));
        }
        let attempt = *self.attempts.borrow_mut().entry(site).and_modify(|count| *count += 1).or_insert(1);
        // A recursive call may get here again before this recording ends, and should not record at every level.
        anchor.countdown.set(self.delay(self.threshold(), attempt));
        self.suspects_to_note().inspect(|suspects| suspects.note_entry(frame, site));
        let stay_within = (kind == Kind::Loop && attempt <= self.limits.attempts_to_loop).then(|| loop_body(site));
        let plan = Plan {
            root: frame,
            frame,
            inlined: Vec::new(),
            at,
            phase: Phase::Start,
            stay_within,
            stop_at_join: false,
            limits: self.limits,
        };
        let (recording, resume) = record::record(self.vm(), self.suspects_to_note(), plan);

        let tree = self.new_tree(kind == Kind::Join, (kind == Kind::Loop).then(|| at - 1), None);
        let job =
            Job { kind, start: Start { site, inherited: None, is_root: true, own_loop: None }, parent: None, tree };
        let recording = recording.and_then(|r| if anchor.code.get() == 0 { Ok(r) } else { Err(Abort::Superseded) });
        match self.compile(&job, recording.map(|recording| self.new_path(recording, 0, true))) {
            Ok(trace) => self.install(anchor, trace),
            // The next iteration is the first of a new run of the loop, and the likeliest to come round.
            Err(Abort::LeftLoop) => anchor.countdown.set(1),
            Err(_) => {}
        }
        resume
    }

    /// Goes on from the status of a trace that ran in `root`.
    #[inline]
    pub(crate) fn after_trace(&self, root: Frame, status: u32) -> Resume {
        if status == RETURNED { Resume::Returned(root) } else { self.after_exit(root) }
    }

    #[inline(never)]
    fn after_exit(&self, root: Frame) -> Resume {
        let exit = self.last_exit.take().expect("the trace took an exit");
        if let Some(resume) = self.interruption.take() {
            return resume;
        }
        self.stats.borrow_mut().exits_taken += 1;
        let (vm, Snapshot { kind, resume: site, phase, unfinished, .. }) = (self.vm(), &exit.snapshot);
        let (frame, op) = vm.position();
        let (frame, site) = (frame.expect("the exit set the position"), *site);
        if *kind == ExitKind::Interrupt {
            vm.take_in_slack(frame);
        }
        let waiting = unfinished.filter(|_| minivm_runtime::interrupt::is_pending());
        match (kind, waiting) {
            (ExitKind::Unwinding, _) => {
                let exception = frame.take(Slot::RESULT.plus(site.function.frame_slots)).into_object();
                Resume::Threw(interpreter::after_destructors(
                    vm,
                    ThrowKind::Object(exception.expect("it was thrown")).into(),
                ))
            }
            // A later phase starts by polling.
            (_, Some(at)) if *phase == Phase::Start => interpreter::finish_opline(vm, frame, at, site.at)
                .map_or_else(Resume::Threw, |()| Resume::At(frame, op)),
            (ExitKind::Entry | ExitKind::Guard, None) if exit.backoff.tick() => self.record_side(root, frame, &exit),
            (ExitKind::Entry, None) if exit.variant >= self.limits.variants && exit.backoff.attempts.get() > 0 => {
                // Failing every version again on each pass would cost more than interpreting.
                self.anchor_of_root(frame, site).inspect(|anchor| anchor.countdown.set(limits::PASSES_AFTER_MISS));
                self.interpret_from(frame, &exit)
            }
            (ExitKind::Hot, _) => self.improve_loop(frame, &exit),
            (ExitKind::Link, _) => match self.anchor_of_link(site) {
                Some(anchor) if anchor.tick() => self.record_root(root, site.at, &anchor, Kind::Join),
                Some(_) => Resume::At(frame, op),
                // The interpreter counts a loop's passes at its head.
                None => Resume::At(frame, op.wrapping_sub(1)),
            },
            _ => self.interpret_from(frame, &exit),
        }
    }

    fn interpret_from(&self, frame: Frame, exit: &Exit) -> Resume {
        let Snapshot { resume: Site { function, at }, phase, .. } = exit.snapshot;
        match if phase == Phase::Start { Ok(Next::At(at)) } else { interpreter::step(self.vm(), frame, at, phase) } {
            Ok(Next::At(at)) => Resume::At(frame, function.op(at)),
            Ok(Next::Entered(callee)) => Resume::At(callee, callee.user_function().op(callee.start().at)),
            Ok(Next::Returned) => Resume::Returned(frame),
            Err(throw) => Resume::Threw(throw),
        }
    }

    fn anchor_of_root<'a>(&self, frame: Frame, site: Site) -> Option<&'a Anchor> {
        match Kind::of_anchor(frame, site.at) {
            Kind::Function => Some(&site.function.user().entry),
            Kind::Loop => Some(site.function.user().loop_anchor(site.at - 1)),
            _ => None,
        }
    }

    fn anchor_of_link(&self, site: Site) -> Option<Rc<Anchor>> {
        self.join_anchors.borrow().get(&site).cloned()
    }

    fn record_side(&self, root: Frame, frame: Frame, exit: &Rc<Exit>) -> Resume {
        let (site, tree, is_variant) = (exit.snapshot.resume, exit.tree.clone(), exit.snapshot.kind == ExitKind::Entry);
        let is_loop = is_variant && Kind::of_anchor(root, site.at) == Kind::Loop;
        let tree = if is_loop { self.new_tree(false, Some(site.at - 1), Some(exit.clone())) } else { tree };
        let attempt = exit.backoff.attempts.get() + 1;
        exit.backoff.attempts.set(attempt);
        exit.backoff.countdown.set(self.delay(self.exit_threshold(), attempt));
        let (inherited, locations) = exit.inheritance();
        let is_of_root = is_variant || exit.path.is_of_root && !exit.path.has_branch_at(&Fork::of(&exit.snapshot));
        let own_loop = tree.head.get().filter(|_| is_of_root && !is_variant);
        let start = Start { site, inherited: Some(&inherited), is_root: is_variant, own_loop };
        let kind = if is_variant { Kind::Variant } else { Kind::Side };
        let job = Job { kind, start, parent: Some((exit, &locations)), tree: tree.clone() };

        self.suspects_to_note().filter(|_| is_variant).inspect(|suspects| suspects.note_entry(frame, site));
        let (recording, resume) = match is_variant {
            true if exit.variant >= self.limits.variants => (Err(Abort::TooManyVariants), None),
            false if tree.side_traces.get() >= self.limits.side_traces => (Err(Abort::TooManySideTraces), None),
            _ => {
                let stay_within = (is_loop && attempt <= self.limits.attempts_to_loop).then(|| loop_body(site));
                let stop_at_join = !is_variant && tree.side_traces.get() >= tree.whole_side_traces;
                let plan = Plan {
                    root,
                    frame,
                    inlined: exit.snapshot.frames.iter().map(|frame| frame.has_looped).collect(),
                    phase: exit.snapshot.phase,
                    at: site.at,
                    stay_within,
                    stop_at_join,
                    limits: self.limits,
                };
                let (recording, resume) = record::record(self.vm(), self.suspects_to_note(), plan);
                (
                    recording.and_then(|r| {
                        if exit.is_patched.get() || tree.era != self.era.get() { Err(Abort::Superseded) } else { Ok(r) }
                    }),
                    Some(resume),
                )
            }
        };
        let path = recording.map(|recording| self.new_path(recording, exit.stalls, is_of_root));
        match self.compile(&job, path.clone()) {
            Ok(_) if is_variant => {}
            Ok(_) => {
                tree.side_traces.set(tree.side_traces.get() + 1);
                exit.path.forks.borrow_mut().extend(path.map(|path| (Fork::of(&exit.snapshot), path)));
            }
            Err(Abort::LeftLoop) => exit.backoff.countdown.set(1),
            Err(reason @ (Abort::TooManyVariants | Abort::TooManySideTraces)) => {
                exit.backoff.countdown.set(u32::MAX);
                self.suspects_to_note().inspect(|suspects| suspects.note_limit(site, reason, Some(exit)));
            }
            Err(_) => {}
        }
        resume.unwrap_or_else(|| self.interpret_from(frame, exit))
    }
}

/// The oplines of the loop whose trace starts at `site`.
pub(crate) fn loop_body(site: Site) -> std::ops::RangeInclusive<u32> {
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
