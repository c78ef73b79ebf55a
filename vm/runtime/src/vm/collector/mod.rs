//! The cycle collector: destructs the garbage that `value::cycles` finds, and frees what is still garbage after that.

mod destructors;
mod schedule;

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::value::cycles::{self, Findings};
use crate::value::notes;
use crate::{Definition, Object, Resource, Throw, Value, Vm, heap};

/// Destructors can make more garbage with destructors. After this many rounds, that waits for the next run.
const DESTRUCTOR_ROUNDS: usize = 2;
/// Releases are noted once the script has asked for this much work, in more than one search.
const WORK_BEFORE_NOTING: usize = 50_000;
/// The most calls that go without notes, after those have proved dearer than searching everything.
const LONGEST_PAUSE: u32 = 64;

#[derive(Clone, Copy, Default)]
pub struct CollectorStatus {
    pub is_running: bool,
    pub runs: usize,
    /// Arrays and objects.
    pub collected: usize,
    /// About how many blocks its searches have visited.
    pub work: usize,
    pub time: Duration,
    pub destructor_time: Duration,
    pub free_time: Duration,
}

#[derive(Default)]
pub(super) struct Collector {
    pub is_running: Cell<bool>,
    totals: Cell<CollectorStatus>,
    /// The work of the last search of everything.
    whole_work: Cell<usize>,
    /// The sum of that over the runs that the script has asked for.
    requested_work: Cell<usize>,
    /// The work that this run, or the last, spent on what was alive.
    wasted_work: Cell<usize>,
    schedule: schedule::Schedule,
    has_noted: Cell<bool>,
    /// Whether the last run that the script asked for left releases being noted.
    expects_notes: Cell<bool>,
    /// How many calls are still to go without notes, and how many will after the next failure.
    pause: Cell<(u32, u32)>,
    checks_notes: Cell<bool>,
    /// What the fiber for destructors has yet to go through, and that fiber's id.
    doomed: RefCell<(VecDeque<Object>, u32)>,
}

/// What a run searches.
#[derive(Clone, Copy)]
pub(super) enum Extent<'a> {
    /// All that can be garbage.
    Whole,
    /// The objects with these ids.
    Young(&'a [u32]),
    /// Those with these ids, and all that they reach.
    From(&'a [u32]),
}

impl Vm {
    pub fn collector_status(&self) -> CollectorStatus {
        CollectorStatus { is_running: self.collector.is_running.get(), ..self.collector.totals.get() }
    }

    /// Whether releases have ever been noted, so that traces have to look.
    pub fn may_note_releases(&self) -> bool {
        self.collector.has_noted.get()
    }

    /// For tests: notes all releases from now on, and checks each search against one of everything. No script has run.
    pub fn check_notes(&self) {
        self.collector.checks_notes.set(true);
        self.start_noting();
    }

    fn start_noting(&self) {
        let collector = &self.collector;
        notes::start(if collector.checks_notes.get() { usize::MAX } else { collector.whole_work.get() });
        if !collector.has_noted.replace(true) {
            self.tell_jit(Definition::Notes);
        }
    }

    /// Whether `bytes` more fit once garbage is freed. The caller may be half way through an opline, so no PHP code
    /// runs: objects that have a destructor stay, with all that they reach.
    #[cold]
    pub(super) fn fits_without_garbage(&self, bytes: usize) -> bool {
        let is_in_the_way = self.collector.is_running.get() || self.speculating.get();
        if is_in_the_way || bytes > heap::limit() || !self.setting_is_on("zend.enable_gc") {
            return false;
        }
        // The notes would lose what is spared.
        notes::stop();
        let collected = free(self.find_garbage(Extent::Whole, &[], true));
        self.collector.totals.update(|totals| CollectorStatus {
            runs: totals.runs + 1,
            collected: totals.collected + collected,
            ..totals
        });
        heap::fits(bytes)
    }

    /// Frees the garbage at the script's request, and returns how many arrays and objects that was.
    pub fn collect_on_request(&self) -> Result<usize, Throw> {
        let (collector, had_notes) = (&self.collector, notes::is_on());
        if collector.is_running.get() {
            return Ok(0);
        }
        let (left, next) = collector.pause.get();
        collector.pause.set(match (had_notes, collector.expects_notes.get()) {
            (true, _) => (0, 0),
            (false, true) => (next, (2 * next + 1).min(LONGEST_PAUSE)),
            (false, false) => (left.saturating_sub(1), next),
        });
        let is_habit = collector.requested_work.get() >= WORK_BEFORE_NOTING;
        collector.expects_notes.set(had_notes || is_habit && collector.pause.get().0 == 0);
        let collected = self.collect_cycles(Extent::Whole, collector.expects_notes.get());
        if !had_notes {
            collector.requested_work.update(|work| work + collector.whole_work.get());
            self.free_unused_code();
            self.schedule_collection();
        }
        collected
    }

    fn find_garbage(&self, extent: Extent, ignored: &[Value], spares_destructors: bool) -> Vec<Value> {
        let is_spared = |value: &Value| spares_destructors && runs_code_at_its_end(value);
        let has_notes = notes::is_on();
        let Findings { garbage, work, wasted_work } = match extent {
            Extent::Whole => cycles::find_garbage(ignored, is_spared),
            Extent::Young(ids) => cycles::search_among(ids),
            Extent::From(ids) => cycles::search_from(ids, ignored, is_spared),
        };
        self.collector.wasted_work.update(|earlier| earlier + wasted_work);
        self.collector.totals.update(|totals| CollectorStatus { work: totals.work + work, ..totals });
        if !matches!(extent, Extent::Whole) {
            return garbage;
        }
        if !has_notes {
            self.collector.whole_work.set(work);
        } else if self.collector.checks_notes.get() {
            let all = cycles::search_everything(&[ignored, &garbage], is_spared).garbage;
            assert!(all.len() <= garbage.len(), "the notes led to {garbage:?}, but the garbage is {all:?}");
        }
        garbage
    }

    /// Frees the garbage, and returns how many arrays and objects that was.
    #[inline(never)]
    pub(super) fn collect_cycles(&self, extent: Extent, notes_afterwards: bool) -> Result<usize, Throw> {
        if self.collector.is_running.replace(true) {
            return Ok(0);
        }
        self.collector.wasted_work.set(0);
        let (start, mut destructor_time) = (Instant::now(), Duration::ZERO);
        let mut thrown = self.run_destructors(None);
        let (had_notes, mut garbage) = (notes::is_on(), self.find_garbage(extent, &[], false));
        if notes_afterwards {
            self.start_noting();
        }
        if garbage.iter().any(runs_code_at_its_end) {
            garbage = self.run_last_code(extent, garbage, &mut thrown, &mut destructor_time);
        }
        let freeing = Instant::now();
        let collected = free(garbage);
        // Pages that were free anyway will be needed again, and a heap that only swells and shrinks soon stops collecting.
        if collected > 0 && (had_notes || matches!(extent, Extent::Young(_))) {
            heap::release_many_free_pages();
        } else if collected > 0 {
            heap::release_free_pages();
        }
        self.collector.totals.update(|totals| CollectorStatus {
            is_running: false,
            runs: totals.runs + 1,
            collected: totals.collected + collected,
            work: totals.work,
            time: totals.time + start.elapsed(),
            destructor_time: totals.destructor_time + destructor_time,
            free_time: totals.free_time + freeing.elapsed(),
        });
        self.collector.is_running.set(false);
        self.run_destructors(thrown).map_or(Ok(collected), Err)
    }

    /// Runs destructors and closes resources. Returns what is still garbage, and needs no more of that.
    fn run_last_code(
        &self,
        extent: Extent,
        mut garbage: Vec<Value>,
        thrown: &mut Option<Throw>,
        destructor_time: &mut Duration,
    ) -> Vec<Value> {
        if let Extent::Young(_) = extent {
            // The old objects that only this garbage holds are destructed with it, even if a destructor then saves it.
            let ids: Vec<_> = garbage.iter().filter_map(Value::as_object).map(Object::id).collect();
            drop(garbage);
            let garbage = self.find_garbage(Extent::From(&ids), &[], false);
            return self.run_last_code(Extent::From(&ids), garbage, thrown, destructor_time);
        }
        for _ in 0..DESTRUCTOR_ROUNDS {
            if !garbage.iter().filter_map(Value::as_object).any(Object::needs_destructor) {
                break;
            }
            let start = Instant::now();
            let destructed = self.destruct_garbage(garbage, thrown);
            *destructor_time += start.elapsed();
            garbage = self.find_garbage(extent, &destructed, false);
        }
        if !garbage.iter().filter_map(Value::as_object).any(Object::needs_destructor)
            && garbage.iter().any(runs_code_at_its_end)
        {
            self.close_garbage(garbage, thrown);
            garbage = self.find_garbage(extent, &[], false);
        }
        if garbage.iter().any(runs_code_at_its_end) {
            // The notes would lose what is spared.
            notes::stop();
            drop(garbage);
            garbage = self.find_garbage(extent, &[], true);
        }
        garbage
    }
}

fn runs_code_at_its_end(value: &Value) -> bool {
    value.as_object().is_some_and(Object::needs_destructor) || value.as_resource().is_some_and(Resource::has_finalizer)
}

/// How many arrays an object alone has, as its table of properties or as native storage. The garbage has a count of each.
fn hidden_arrays(object: &Object) -> usize {
    let mut count = 0;
    let mut note = |value: &Value| count += usize::from(value.as_array().is_some() && value.owners() == 2);
    // SAFETY: the collector changes nothing while it counts.
    if let Some(table) = unsafe { object.peek_dynamic() } {
        note(&table);
    }
    if let Some(native) = object.any_native().filter(|native| native.hides_its_arrays()) {
        native.trace(&mut note);
    }
    count
}

/// Breaks the cycles by emptying their objects, references and resources. Counts as PHP does, to which only arrays and
/// objects are things of their own, and a table of properties is not.
fn free(garbage: Vec<Value>) -> usize {
    let objects = || garbage.iter().filter_map(Value::as_object);
    let arrays = garbage.iter().filter_map(Value::as_array).count();
    let counted = objects().count() + arrays.saturating_sub(objects().map(hidden_arrays).sum());
    garbage.iter().filter_map(Value::as_resource).for_each(Resource::close);
    objects().for_each(Object::empty);
    garbage.iter().filter_map(Value::as_reference).for_each(|reference| reference.set(Value::NULL));
    counted
}
