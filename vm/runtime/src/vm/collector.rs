//! The cycle collector: destructs the garbage that `value::cycles` finds, and frees what is still garbage after that.

use std::cell::Cell;
use std::time::{Duration, Instant};

use crate::value::cycles::find_garbage;
use crate::{Object, Throw, Value, Vm, heap};

/// Destructors can make more garbage with destructors. After this many rounds, that waits for the next run.
const DESTRUCTOR_ROUNDS: usize = 2;

#[derive(Clone, Copy, Default)]
pub struct CollectorStatus {
    pub is_running: bool,
    pub runs: usize,
    /// Arrays and objects.
    pub collected: usize,
    pub time: Duration,
    pub destructor_time: Duration,
    pub free_time: Duration,
}

#[derive(Default)]
pub(super) struct Collector {
    pub is_running: Cell<bool>,
    totals: Cell<CollectorStatus>,
}

impl Vm {
    pub fn collector_status(&self) -> CollectorStatus {
        CollectorStatus { is_running: self.collector.is_running.get(), ..self.collector.totals.get() }
    }

    /// Runs the collector because the heap has grown.
    pub(super) fn collect_when_due(&self) -> Result<(), Throw> {
        heap::schedule_collection(0);
        if self.setting_is_on("zend.enable_gc") { self.collect_cycles().map(drop) } else { Ok(()) }
    }

    /// Whether `bytes` more fit once garbage is freed. The caller may be half way through an opline, so no PHP code
    /// runs: objects that have a destructor stay, with all that they reach.
    #[cold]
    pub(super) fn fits_without_garbage(&self, bytes: usize) -> bool {
        let is_in_the_way = self.collector.is_running.get() || self.speculating.get();
        if is_in_the_way || bytes > heap::limit() || !self.setting_is_on("zend.enable_gc") {
            return false;
        }
        let collected = free(find_garbage(&[], Object::needs_destructor));
        self.collector.totals.update(|totals| CollectorStatus {
            runs: totals.runs + 1,
            collected: totals.collected + collected,
            ..totals
        });
        heap::fits(bytes)
    }

    /// Frees the garbage, and returns how many arrays and objects that was.
    #[inline(never)]
    pub fn collect_cycles(&self) -> Result<usize, Throw> {
        if self.collector.is_running.replace(true) {
            return Ok(0);
        }
        let (start, mut destructor_time) = (Instant::now(), Duration::ZERO);
        let mut thrown = self.run_destructors(None);
        let mut garbage = find_garbage(&[], |_| false);
        for round in 1..=DESTRUCTOR_ROUNDS {
            if !garbage.iter().filter_map(Value::as_object).any(Object::needs_destructor) {
                break;
            }
            // The rest may lose owners to a destructor, and is then freed as usual.
            garbage.retain(|value| value.as_object().is_some_and(Object::needs_destructor));
            let start = Instant::now();
            garbage.retain(|value| {
                let was_in_cycle = value.owners() > 1;
                if let Some(Err(throw)) = value.as_object().map(|object| self.destruct(object)) {
                    thrown = Some(self.supersede(thrown.take(), throw));
                }
                // PHP does not count an object that an earlier destructor let go of.
                was_in_cycle
            });
            thrown = self.run_destructors(thrown);
            destructor_time += start.elapsed();
            garbage = find_garbage(&garbage, |object| round == DESTRUCTOR_ROUNDS && object.needs_destructor());
        }
        let freeing = Instant::now();
        let collected = free(garbage);
        // Pages that were free anyway will be needed again, and a heap that only swells and shrinks soon stops collecting.
        if collected > 0 {
            heap::release_free_pages();
        }
        heap::schedule_collection(Object::last_id() as usize * size_of::<usize>());
        self.collector.totals.update(|totals| CollectorStatus {
            is_running: false,
            runs: totals.runs + 1,
            collected: totals.collected + collected,
            time: totals.time + start.elapsed(),
            destructor_time: totals.destructor_time + destructor_time,
            free_time: totals.free_time + freeing.elapsed(),
        });
        self.collector.is_running.set(false);
        self.run_destructors(thrown).map_or(Ok(collected), Err)
    }
}

/// Breaks the cycles by emptying their objects and references. Counts as PHP does, to which neither a reference nor a
/// table of properties is a thing of its own.
fn free(garbage: Vec<Value>) -> usize {
    let objects = || garbage.iter().filter_map(Value::as_object);
    let tables = objects().filter(|object| object.peek_dynamic().is_some_and(|table| table.owners() == 2)).count();
    let counted = garbage.iter().filter(|value| value.as_reference().is_none()).count() - tables;
    objects().for_each(Object::empty);
    garbage.iter().filter_map(Value::as_reference).for_each(|reference| reference.set(Value::NULL));
    counted
}
