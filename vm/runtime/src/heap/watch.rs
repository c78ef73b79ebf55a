//! Sampling the heap's blocks, for a profiler.
//!
//! A watched heap keeps its free blocks on lists of its own. The usual lists stay empty, so compiled code and the quick
//! path come here for every block without testing for it.

use std::cell::Cell;
use std::ptr::{self, NonNull};
use std::rc::Weak;

use super::{CLASSES, FreeBlock, HEAP, idle, is_large, used};

const MARKS: usize = 1 << 15;

/// Its methods run inside the allocator, so they must neither make nor drop a value.
pub trait Watcher {
    /// The block has been sampled. Returns how many bytes to let pass, of large blocks or of small as this one is.
    fn on_taken(&self, address: usize, bytes: usize, is_large: bool) -> usize;

    /// Says whether the block had been sampled.
    fn on_freed(&self, address: usize) -> bool;
}

pub(super) struct Watch {
    pub lists: [Cell<*mut FreeBlock>; CLASSES],
    /// The bytes until the next sample, of small blocks and of large.
    countdowns: [Cell<isize>; 2],
    /// Taken, less freed.
    balance: Cell<isize>,
    /// How many sampled blocks have each hash of an address.
    marks: [Cell<u16>; MARKS],
    watcher: Weak<dyn Watcher>,
}

/// Samples this thread's blocks from now on, for as long as the watcher lasts.
pub fn watch(watcher: Weak<dyn Watcher>) {
    HEAP.with(|heap| {
        let lists = heap.free_lists.each_ref().map(|list| Cell::new(list.replace(ptr::null_mut())));
        let (countdowns, balance) = Default::default();
        let watch = Watch { lists, countdowns, balance, marks: [const { Cell::new(0) }; _], watcher };
        assert!(heap.watch.replace(Some(Box::leak(Box::new(watch)))).is_none(), "a heap is watched once");
    });
}

/// The bytes that are in use, and how many of those are blocks that were taken under watch.
pub fn watched_use() -> (usize, usize) {
    (used() - idle(), current().map_or(0, |watch| watch.balance.get().max(0) as usize))
}

#[inline(always)]
pub(super) fn current() -> Option<&'static Watch> {
    HEAP.with(|heap| heap.watch.get())
}

impl Watch {
    #[inline(always)]
    fn mark(&self, block: NonNull<u8>) -> &Cell<u16> {
        &self.marks[block.addr().get() / 8 % MARKS]
    }

    #[inline(always)]
    pub fn note_taken(&self, block: NonNull<u8>, bytes: usize) -> NonNull<u8> {
        let countdown = &self.countdowns[usize::from(is_large(bytes))];
        self.balance.update(|balance| balance + bytes as isize);
        countdown.update(|left| left - bytes as isize);
        if countdown.get() < 0 { self.sample(block, bytes, countdown) } else { block }
    }

    #[cold]
    fn sample(&self, block: NonNull<u8>, bytes: usize, countdown: &Cell<isize>) -> NonNull<u8> {
        let pause = self.watcher.upgrade().map(|watcher| {
            self.mark(block).update(|count| count.saturating_add(1));
            watcher.on_taken(block.addr().get(), bytes, is_large(bytes))
        });
        countdown.set(pause.map_or(isize::MAX, |bytes| bytes as isize));
        block
    }

    #[inline(always)]
    pub fn note_freed(&self, block: NonNull<u8>, bytes: usize) {
        self.balance.update(|balance| balance - bytes as isize);
        if self.mark(block).get() > 0 {
            self.unmark(block);
        }
    }

    #[cold]
    fn unmark(&self, block: NonNull<u8>) {
        if self.watcher.upgrade().is_some_and(|watcher| watcher.on_freed(block.addr().get())) {
            self.mark(block).update(|count| count - 1);
        }
    }
}
