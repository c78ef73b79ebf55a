//! The system's allocator, whose refusal is PHP's fatal error instead of an abort.
//!
//! The script's thread keeps some small blocks that it has freed. The compiler frees them by the thousand, far more than
//! `malloc` has a quick path for. Each is still a block of `malloc`, so any thread may free it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicPtr};

const GRANULE: usize = 16;
const CLASSES: usize = 40;
const KEPT_BYTES: usize = 1 << 20;
const KEPT_OF_CLASS: usize = 1 << 13;

/// A stack for each class. Links inside the blocks would have each allocation wait for a block that has left the cache.
static SPARE_BLOCKS: [[AtomicPtr<u8>; KEPT_OF_CLASS]; CLASSES] =
    [const { [const { AtomicPtr::new(ptr::null_mut()) }; _] }; _];

/// Only one thread has any room, and so only that one touches [`SPARE_BLOCKS`].
struct Spares {
    counts: [Cell<usize>; CLASSES],
    room: Cell<usize>,
}

thread_local! {
    static SPARES: Spares = const { Spares { counts: [const { Cell::new(0) }; _], room: Cell::new(0) } };
}

/// For one thread that lasts as long as the process.
pub fn keep_spare_blocks() {
    static IS_CLAIMED: AtomicBool = AtomicBool::new(cfg!(feature = "system-allocator"));
    if !IS_CLAIMED.swap(true, Relaxed) {
        SPARES.with(|spares| spares.room.set(KEPT_BYTES));
    }
}

/// glibc gives the end of its heap back as soon as 128 KiB of it are free, so a loop whose every pass takes more, as one
/// `gzdeflate()` does, faults those pages in again each time. Freeing one mapped block raises that limit to twice its size.
pub fn keep_end_of_heap() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(1 << 20)));
}

/// The class of a small block, and what all blocks of that class are allocated as: all that `malloc` would give anyway.
#[inline(always)]
fn class_of(layout: Layout) -> Option<(usize, Layout)> {
    let class = (layout.size() + 7) / GRANULE;
    let whole = Layout::from_size_align(class * GRANULE + 8, 8).ok();
    whole.filter(|_| class < CLASSES && layout.align() <= 8).map(|whole| (class, whole))
}

#[inline(always)]
fn checked(block: *mut u8, bytes: usize) -> *mut u8 {
    if block.is_null() { minivm_runtime::out_of_memory(bytes) } else { block }
}

struct Allocator;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;

#[inline(always)]
fn as_allocated(layout: Layout) -> Layout {
    class_of(layout).map_or(layout, |(_, whole)| whole)
}

// SAFETY: every block comes from `System` with the layout that `as_allocated` gives, and goes back with it. No method unwinds.
unsafe impl GlobalAlloc for Allocator {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let spare = class_of(layout).and_then(|(class, whole)| {
            SPARES.with(|spares| {
                let top = spares.counts[class].get().wrapping_sub(1);
                let block = SPARE_BLOCKS[class].get(top)?.load(Relaxed);
                spares.counts[class].set(top);
                spares.room.update(|room| room + whole.size());
                Some(block)
            })
        });
        // SAFETY: the caller's.
        spare.unwrap_or_else(|| checked(unsafe { System.alloc(as_allocated(layout)) }, layout.size()))
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's.
        checked(unsafe { System.alloc_zeroed(as_allocated(layout)) }, layout.size())
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, bytes: usize) -> *mut u8 {
        // SAFETY: the caller's, which covers the new layout. Both blocks hold the smaller size.
        unsafe {
            let new = Layout::from_size_align_unchecked(bytes, layout.align());
            if class_of(new).is_none() {
                return checked(System.realloc(block, as_allocated(layout), bytes), bytes);
            }
            let moved = self.alloc(new);
            moved.copy_from_nonoverlapping(block, bytes.min(layout.size()));
            self.dealloc(block, layout);
            moved
        }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        SPARES.with(|spares| match class_of(layout) {
            Some((class, whole))
                if spares.room.get() >= whole.size()
                    && let Some(place) = SPARE_BLOCKS[class].get(spares.counts[class].get()) =>
            {
                spares.room.update(|room| room - whole.size());
                spares.counts[class].update(|count| count + 1);
                place.store(block, Relaxed);
            }
            // SAFETY: the caller's.
            _ => unsafe { System.dealloc(block, as_allocated(layout)) },
        });
    }
}
