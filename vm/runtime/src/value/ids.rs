//! The ids of objects, which are reused last freed first, as in PHP.
//!
//! The table has an entry for each id, at that id less one: an object's address, or else an odd number. For a free id
//! that is one more than twice the next free id. An id may also be taken for an object that a trace has not built.
//! The collector adds [`OLD`] to an address, and whoever next writes the entry takes that away without knowing.

use std::cell::{Cell, UnsafeCell};
use std::mem::{self, ManuallyDrop, offset_of};

use crate::interrupt::{self, Reason};

/// As in PHP, about this many new objects make the collector due, however little memory they take.
const COLLECTION_STEP: usize = 10_000;

/// In an entry with an address: the object has been through a run of the collector.
const OLD: usize = 2;

/// Traces take and return ids inline.
#[repr(C)]
pub struct IdTable {
    /// Zero if there is none.
    free_id: u32,
    /// Where `entries` has its elements.
    start: *mut usize,
    entries: ManuallyDrop<Vec<usize>>,
}

thread_local! {
    /// The collector is due when the table grows past this.
    static THRESHOLD: Cell<usize> = const { Cell::new(COLLECTION_STEP) };
    static TABLE: UnsafeCell<IdTable> =
        const { UnsafeCell::new(IdTable { free_id: 0, start: std::ptr::null_mut(), entries: ManuallyDrop::new(Vec::new()) }) };
}

#[inline(always)]
fn with_table<T>(work: impl FnOnce(&mut IdTable) -> T) -> T {
    // SAFETY: no caller's `work` comes back here.
    TABLE.with(|table| work(unsafe { &mut *table.get() }))
}

impl IdTable {
    pub const FREE_ID_OFFSET: usize = offset_of!(Self, free_id);
    pub const START_OFFSET: usize = offset_of!(Self, start);

    /// Of this thread's table.
    pub fn address() -> usize {
        TABLE.with(|table| table.get() as usize)
    }

    /// An id whose entry stays odd for now.
    #[inline(always)]
    pub fn take() -> u32 {
        with_table(|table| match table.free_id {
            0 => table.grow(),
            id => mem::replace(&mut table.free_id, (table.entries[id as usize - 1] >> 1) as u32),
        })
    }

    #[cold]
    fn grow(&mut self) -> u32 {
        self.entries.push(1);
        if self.entries.len() > THRESHOLD.get() {
            interrupt::raise(Reason::Collect);
        }
        self.start = self.entries.as_mut_ptr();
        self.entries.len() as u32
    }

    #[inline(always)]
    pub(super) fn assign(id: u32, address: usize) {
        with_table(|table| table.entries[id as usize - 1] = address);
    }

    #[inline(always)]
    pub fn give_back(id: u32) {
        with_table(|table| table.entries[id as usize - 1] = (mem::replace(&mut table.free_id, id) as usize) << 1 | 1);
    }

    /// The address of the object with this id.
    #[inline]
    pub(super) fn find(id: u32) -> Option<usize> {
        let entry = with_table(|table| table.entries.get((id as usize).checked_sub(1)?).copied())?;
        (entry & 1 == 0).then_some(entry & !OLD)
    }

    /// The ids of the objects that have been made since the last call, in order.
    pub(crate) fn take_young() -> Vec<u32> {
        const RUN: usize = 16;
        let is_young = |entry: usize| entry & (OLD | 1) == 0;
        let mut young = Vec::new();
        with_table(|table| {
            for (run, first_id) in table.entries.chunks_mut(RUN).zip((1..).step_by(RUN)) {
                // Most runs have none, and without a branch for each entry that is quick to see.
                if !run.iter().fold(false, |any, &entry| any | is_young(entry)) {
                    continue;
                }
                for (entry, id) in run.iter_mut().zip(first_id..).filter(|(entry, _)| is_young(**entry)) {
                    *entry |= OLD;
                    young.push(id);
                }
            }
        });
        young
    }

    /// Has the collector run when there are enough more objects than `alive` to repay a search of so much `work`.
    pub(crate) fn schedule_collection(alive: usize, work: usize) {
        THRESHOLD.set(alive + work.max(COLLECTION_STEP));
    }

    /// The greatest id that has been used.
    pub(super) fn last() -> u32 {
        with_table(|table| table.entries.len() as u32)
    }
}
