//! When the collector runs by itself, and how much it searches then.
//!
//! The whole heap is searched each time that it has doubled. While that finds most of the growth to be garbage, the young
//! objects are also searched in between, after each *step* of growth. Those are few, and still in the processor's cache.

use std::cell::Cell;

use super::Extent;
use crate::interrupt::{self, Reason};
use crate::value::{IdTable, notes};
use crate::{Object, Resource, Throw, Vm, heap};

const LEAST_STEP: usize = 1 << 20;
/// A step also has to repay looking through the ids, and the work that the last search spent on what was alive.
const STEP_PER_ID: usize = 4;
const STEP_PER_WASTED_WORK: usize = 64;
/// What the heap may take even though it has blocks idle, since those may be of other sizes.
const SLACK: usize = 16 << 10;

#[derive(Default)]
pub(super) struct Schedule {
    /// The heap's use past which all of it is searched.
    whole_threshold: Cell<usize>,
    /// In bytes. There is none while young objects are not searched alone.
    step: Cell<Option<usize>>,
    live_after_run: Cell<usize>,
}

impl Vm {
    /// Runs the collector because the heap, the objects or the resources have grown.
    pub(in crate::vm) fn collect_when_due(&self) -> Result<(), Throw> {
        let is_on = self.setting_is_on("zend.enable_gc");
        if is_on && self.is_young_run_due() {
            return self.collect_young();
        }
        let (growth, step) = (Growth::so_far(&self.collector.schedule), self.collector.schedule.step.take());
        self.schedule_collection();
        if is_on {
            self.collect_cycles(Extent::Whole, false)?;
            self.choose_step(&growth, step);
            self.schedule_collection();
        }
        self.free_unused_code();
        Ok(())
    }

    fn is_young_run_due(&self) -> bool {
        if notes::is_on() || interrupt::is_raised(Reason::Memory) || self.collector.is_running.get() {
            return false;
        }
        if heap::is_collecting_often() {
            return self.collector.totals.get().runs % 2 == 1;
        }
        let Schedule { step, whole_threshold, .. } = &self.collector.schedule;
        step.get().is_some() && heap::has_passed_collection_threshold() && heap::used() <= whole_threshold.get()
    }

    fn collect_young(&self) -> Result<(), Throw> {
        let (schedule, growth) = (&self.collector.schedule, Growth::so_far(&self.collector.schedule));
        heap::set_collection_threshold(schedule.whole_threshold.get());
        self.collect_cycles(Extent::Young(&IdTable::take_young()), false)?;
        let repaying = self.collector.wasted_work.get() * STEP_PER_WASTED_WORK;
        let next = |step: usize| if growth.was_mostly_garbage() { step / 2 } else { 2 * step };
        schedule.step.update(|step| step.map(|step| next(step).max(repaying).max(LEAST_STEP)));
        self.schedule_step();
        Ok(())
    }

    /// After a search of the whole heap.
    fn choose_step(&self, growth: &Growth, earlier: Option<usize>) {
        if growth.was_mostly_garbage() && !notes::is_on() {
            self.collector.schedule.step.set(Some(earlier.map_or(0, |step| step / 2).max(LEAST_STEP)));
            IdTable::take_young();
        }
    }

    /// Sets all the thresholds afresh.
    pub(super) fn schedule_collection(&self) {
        let (ids, work) = (Object::last_id() as usize, self.collector.whole_work.get());
        let alive = if self.setting_is_on("zend.enable_gc") { Object::count() } else { 2 * ids };
        IdTable::schedule_collection(alive, work.max(ids / 2));
        Resource::schedule_collection(work);
        self.collector.schedule.whole_threshold.set(whole_threshold(ids));
        self.schedule_step();
    }

    fn schedule_step(&self) {
        let (schedule, live) = (&self.collector.schedule, heap::live());
        let after = |step: usize| (live + step.max(Object::last_id() as usize * STEP_PER_ID)).max(heap::used() + SLACK);
        heap::set_collection_threshold(
            schedule.step.get().map_or(usize::MAX, after).min(schedule.whole_threshold.get()),
        );
        schedule.live_after_run.set(live);
    }
}

/// Twice what is in use now, or half of the room that is left. A search's work also grows with the number of ids.
fn whole_threshold(ids: usize) -> usize {
    let (used, room) = (heap::used(), heap::limit().saturating_sub(heap::used()));
    let near_limit = used + if room < heap::limit() / 4 { room } else { room / 2 };
    // Idle blocks may be of sizes that are no longer wanted, so the heap always gets to grow.
    let doubled = (2 * heap::live()).max(used + used / 4);
    (doubled + ids * size_of::<usize>()).max(heap::FIRST_COLLECTION).min(near_limit)
}

/// The bytes in use after the last run, and before this one.
struct Growth {
    from: usize,
    to: usize,
}

impl Growth {
    fn so_far(schedule: &Schedule) -> Self {
        Self { from: schedule.live_after_run.get(), to: heap::live() }
    }

    fn was_mostly_garbage(&self) -> bool {
        heap::live() < self.from.midpoint(self.to).min(self.to)
    }
}
