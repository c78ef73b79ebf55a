//! The JIT as the runtime sees it, and how an anchor gets from cold to compiled.

use std::cell::{Cell, OnceCell, RefCell};
use std::ptr::NonNull;
use std::rc::Rc;

use minivm_runtime::interpreter::{Next, Phase};
use minivm_runtime::{Anchor, Class, Definition, Frame, Function, Jit, Resume, Throw, Vm};
use rustc_hash::FxHashMap;

use super::inspect::Inspection;
use super::install::{Memory, Pending};
use super::queue::Queue;
use super::units::{Root, Unit, Units};
use crate::Options;
use crate::ir::Op;
use crate::limits::{self, Limits};
use crate::memo::Memos;
use crate::record::{self, Profiler, Recording, Suspects};
use crate::region::{Facts, Kind};
use crate::site::{Pinned, Site};
use crate::stats::{Abort, Stats};

/// A tracing JIT for one VM. Its code holds its address, so it must not move once the VM runs.
pub struct Tracer {
    pub(super) options: Options,
    pub(super) limits: &'static Limits,
    pub(super) stats: RefCell<Stats>,
    vm: Cell<Option<NonNull<Vm>>>,
    pub(super) profiler: Profiler,
    /// By the first opline of their anchors.
    pub(super) roots: RefCell<FxHashMap<Site, Root>>,
    pub(super) units: RefCell<Units>,
    /// Set up by the first compilation.
    pub(super) memory: OnceCell<Result<Memory, Abort>>,
    pub(super) queue: Queue<Pending>,
    pub(super) facts: RefCell<FxHashMap<Pinned, Rc<Facts>>>,
    pub(super) memos: Memos,
    pub(super) hooked_classes: RefCell<Vec<&'static Class>>,
    pub(super) inspection: Inspection,
    /// How often code has been dropped. All that is waiting for other code then leaves, as soon as that returns.
    pub(super) era: Cell<u32>,
    /// Whether the last exit was taken for that reason, so that the code which called it has to leave too.
    pub(super) is_evicting: Cell<bool>,
    pub(super) last_exit: Cell<Option<(Rc<Unit>, usize)>>,
    /// How the interpreter goes on after that exit, if other code has stopped the region.
    pub(super) interruption: Cell<Option<Resume>>,
}

impl Jit for Tracer {
    fn threshold(&self) -> u32 {
        self.hot_anchor().div_ceil(limits::STAGES)
    }

    unsafe fn enter(&self, vm: &Vm, frame: Frame, at: u32, anchor: &Anchor) -> Resume {
        self.vm.set(Some(vm.into()));
        let (Some(Ok(memory)), code @ 1..) = (self.memory.get(), anchor.code.get()) else {
            // SAFETY: the caller's.
            return unsafe { self.warm_up(frame, Site { function: Pinned::new(frame.function()), at }, anchor) };
        };
        anchor.countdown.set(1);
        self.stats.borrow_mut().entries += 1;
        // SAFETY: the anchor's code is that of its region, and the interpreter is at the anchor.
        let status = unsafe { memory.stubs.enter(frame, code) };
        if status == Op::RETURNED {
            return Resume::Returned(frame);
        }
        self.is_evicting.set(false);
        self.after_exit()
    }

    unsafe fn sample(&self, vm: &Vm, frame: Frame, at: u32, phase: Phase) -> Result<Next, Throw> {
        // SAFETY: the caller's.
        unsafe { self.profiler.sample(vm, frame, at, phase, true) }.0
    }

    fn on_definition(&self, definition: Definition) {
        self.drop_code_against(definition);
    }

    fn forget(&self, vm: &Vm, functions: &[Rc<Function>]) -> bool {
        self.vm.set(Some(vm.into()));
        let may = self.options.inspect.is_none();
        if may {
            // SAFETY: it is a function of this JIT's VM, and `forget` drops all that points to one.
            self.forget_functions(&functions.iter().map(|function| unsafe { Pinned::new(function) }).collect());
        }
        may
    }
}

impl Tracer {
    pub fn new(options: Options) -> Self {
        let limits = options.stress.limits();
        Self {
            options,
            limits,
            stats: Default::default(),
            vm: Default::default(),
            profiler: Profiler::new(limits, options.inspect.map(|_| Suspects::default())),
            roots: Default::default(),
            units: Default::default(),
            memory: Default::default(),
            queue: Queue::new(options.stress.background),
            facts: Default::default(),
            memos: Default::default(),
            hooked_classes: Default::default(),
            inspection: Default::default(),
            era: Default::default(),
            is_evicting: Default::default(),
            last_exit: Default::default(),
            interruption: Default::default(),
        }
    }

    /// What the JIT has done so far.
    pub fn stats(&self) -> Stats {
        Stats { samples: self.profiler.samples.get(), ..self.stats.borrow().clone() }
    }

    pub(super) fn vm(&self) -> &Vm {
        // SAFETY: a VM that has entered the JIT owns it, stays where it is, and alone calls it.
        unsafe { self.vm.get().expect("a VM has entered the JIT").as_ref() }
    }

    pub(super) fn print(&self, is_wanted: bool, text: impl FnOnce() -> String) {
        if is_wanted {
            self.vm().write_error(text().as_bytes());
        }
    }

    pub(super) fn hot_anchor(&self) -> u32 {
        self.options.hot.unwrap_or(limits::HOT_ANCHOR)
    }

    pub(super) fn with_root<T>(&self, site: Site, change: impl FnOnce(&mut Root) -> T) -> T {
        change(self.roots.borrow_mut().entry(site).or_default())
    }

    /// Another stage of passes has gone by at an anchor that has no code.
    ///
    /// # Safety
    /// The frame is the innermost, and has come to that opline.
    #[inline(never)]
    unsafe fn warm_up(&self, frame: Frame, site: Site, anchor: &Anchor) -> Resume {
        let (kind, stage, go_on) =
            (Kind::of_anchor(site), self.threshold(), Resume::At(frame, site.function.op(site.at)));
        if self.with_root(site, |root| root.is_queued) {
            anchor.countdown.set(limits::PASSES_WHILE_QUEUED);
            self.install_finished();
            return go_on;
        }
        self.free_retired_code_if_due(frame);
        let start = kind.start_of(site);
        let (passes, is_first) = self.with_root(site, |root| {
            root.passes = root.passes.saturating_add(stage);
            (root.passes, root.passes == stage)
        });
        anchor.countdown.set(stage);
        if is_first || passes < self.hot_anchor() {
            self.profiler.watch(site.function, kind.oplines_from(start));
        }
        // A loop is recorded, but anything else needs a pass to be sampled.
        if passes < self.hot_anchor() || is_first && kind != Kind::Loop {
            return go_on;
        }
        // A recursive call may get here again before the recording ends.
        self.with_root(site, |root| root.is_queued = true);
        let (recording, resume) = match kind {
            // SAFETY: the caller's.
            Kind::Loop => unsafe {
                record::record(self.vm(), &self.profiler, self.limits, (frame, 0), (start.at, Phase::Start))
            },
            _ => (Recording::default(), go_on),
        };
        self.compile_root(site, recording);
        resume
    }
}
