//! The thread's allocator for PHP values.
//!
//! Small blocks come from one free list per size class, and large ones from `malloc`. Allocation never fails: taking
//! memory past the [`budget`] raises the interrupt flag, and the interpreter ends the script when the opline is done.
//! Code that is about to ask for a size that the script chose calls [`fits`] first. A page of small blocks stays with
//! its size class until memory runs short or the cycle collector runs. References have pages of their own, so that the
//! collector can find them all.
//!
//! With the feature `system-allocator` every block comes from `malloc`, where valgrind sees it, and the lists stay empty.

mod budget;
mod charge;
mod huge_pages;
mod listing;
mod pages;
mod watch;

use std::cell::{Cell, RefCell};
use std::ptr::{self, NonNull};

pub(crate) use budget::{charge, excess, grant, has_passed_collection_threshold, refund, set_collection_threshold};
pub use budget::{collection_threshold, fits, limit, live, live_peak, peak, reset_peak, set_limit, used};
pub use charge::Charge;
pub use huge_pages::prefer_huge_pages;
use listing::change_list;
pub(crate) use listing::{free_listed_blocks, list_blocks};
pub(crate) use pages::in_use;
pub use pages::{release_free_pages, release_many_free_pages};
use rustc_hash::{FxBuildHasher, FxHashMap};
use watch::Watch;
pub use watch::{Watcher, watch, watched_use};

use crate::interrupt::{self, Reason};

const GRANULE: usize = 8;
/// Enough for a hash of 32 elements.
const LARGEST_SMALL: usize = 1280;
const CLASSES: usize = LARGEST_SMALL / GRANULE + 1;
const USES_PAGES: bool = !cfg!(feature = "system-allocator");
/// The free list of references, which no size maps to.
const REFERENCES: usize = 0;
pub(crate) const FIRST_COLLECTION: usize = 1 << 20;

/// The largest string, and the largest single block of any kind that a script can ask for.
pub const MAX_STRING_BYTES: usize = u32::MAX as usize - 64;

struct FreeBlock {
    next: *mut FreeBlock,
}

struct Heap {
    free_lists: [Cell<*mut FreeBlock>; CLASSES],
    /// The bytes of pages that no block in use has.
    idle: Cell<usize>,
    /// How many of them the last search for free pages had to leave.
    idle_after_release: Cell<usize>,
    /// Small blocks until the next collection that [`collect_often`] asked for, or zero.
    stress_countdown: Cell<usize>,
    watch: Cell<Option<&'static Watch>>,
}

thread_local! {
    static HEAP: Heap = const {
        Heap {
            free_lists: [const { Cell::new(ptr::null_mut()) }; CLASSES],
            idle: Cell::new(0),
            idle_after_release: Cell::new(0),
            stress_countdown: Cell::new(0),
            watch: Cell::new(None),
        }
    };
    /// Without pages, the size of each reference by its address, which is inverted so that valgrind sees no owner.
    static LONE_REFERENCES: RefCell<FxHashMap<usize, usize>> = const { RefCell::new(FxHashMap::with_hasher(FxBuildHasher)) };
}

fn idle() -> usize {
    HEAP.with(|heap| heap.idle.get())
}

/// In a build with debug assertions, has the collector run after every few small blocks from now on.
pub fn collect_often() {
    // A run takes time in proportion to the heap.
    HEAP.with(|heap| heap.stress_countdown.set(8 + used() / 4096 + used().saturating_sub(FIRST_COLLECTION) / 64));
}

pub(crate) fn is_collecting_often() -> bool {
    cfg!(debug_assertions) && HEAP.with(|heap| heap.stress_countdown.get() > 0)
}

/// Whether a new string of `bytes` may be made.
#[inline]
pub fn fits_string(bytes: usize) -> bool {
    bytes <= LARGEST_SMALL || (bytes <= MAX_STRING_BYTES && fits(bytes))
}

/// The size of the block that a request for `bytes` gets.
#[inline]
pub(crate) fn block_size(bytes: usize) -> usize {
    bytes.next_multiple_of(GRANULE)
}

#[inline(always)]
fn is_large(bytes: usize) -> bool {
    bytes > LARGEST_SMALL || !USES_PAGES
}

/// A block of `bytes` (not zero), aligned to eight.
#[inline]
pub(crate) fn allocate(bytes: usize) -> NonNull<u8> {
    if is_large(bytes) {
        return allocate_large(bytes);
    }
    allocate_small(bytes.div_ceil(GRANULE), block_size(bytes))
}

/// Where a thread's free lists are, which traces pop inline. Each block starts with the address of the next.
#[derive(Clone, Copy)]
pub struct FreeLists(usize);

impl FreeLists {
    pub fn of_thread() -> Self {
        Self(HEAP.with(|heap| heap.free_lists.as_ptr() as usize))
    }

    /// The address of the list for `bytes`, which is not zero, and the size of its blocks.
    pub fn for_bytes(self, bytes: usize) -> Option<(usize, usize)> {
        (bytes <= LARGEST_SMALL)
            .then(|| (self.0 + bytes.div_ceil(GRANULE) * size_of::<*mut FreeBlock>(), block_size(bytes)))
    }
}

/// The address of the count of idle bytes, from which a trace takes the size of a block that it pops.
pub fn idle_bytes() -> usize {
    HEAP.with(|heap| heap.idle.as_ptr() as usize)
}

/// A block for a reference, all of which have `bytes`. On a page, it is zero past its first word, or as it was
/// when it was freed.
#[inline]
pub(crate) fn allocate_reference(bytes: usize) -> NonNull<u8> {
    if USES_PAGES {
        return allocate_small(REFERENCES, bytes);
    }
    let block = allocate_large(bytes);
    LONE_REFERENCES.with_borrow_mut(|sizes| sizes.insert(!block.as_ptr().expose_provenance(), bytes));
    block
}

/// # Safety
/// `block` came from [`allocate_reference`] for `bytes` on this thread, and is not used again.
#[inline]
pub(crate) unsafe fn free_reference(block: NonNull<u8>, bytes: usize) {
    let size = || LONE_REFERENCES.with_borrow_mut(|sizes| sizes.remove(&!block.addr().get())).expect("it is in use");
    // SAFETY: the caller's.
    unsafe { if USES_PAGES { free_small(block, REFERENCES, bytes) } else { free(block, size()) } }
}

/// Visits every block for a reference, in use or free. `visit` must not allocate from this heap.
pub(crate) fn for_each_reference_block(bytes: usize, visit: impl FnMut(*mut u8)) {
    if !USES_PAGES {
        let address = |inverted: &usize| ptr::with_exposed_provenance_mut(!inverted);
        return LONE_REFERENCES.with_borrow(|sizes| sizes.keys().map(address).for_each(visit));
    }
    pages::for_each_block(REFERENCES, bytes, visit);
}

#[inline(always)]
fn allocate_small(class: usize, size: usize) -> NonNull<u8> {
    HEAP.with(|heap| {
        if cfg!(debug_assertions) && heap.stress_countdown.replace(heap.stress_countdown.get().saturating_sub(1)) == 1 {
            interrupt::raise(Reason::Collect);
            collect_often();
        }
        let list = &heap.free_lists[class];
        NonNull::new(list.get()).map_or_else(|| allocate_unlisted(class, size), |first| heap.pop(list, first, size))
    })
}

#[cold]
#[inline(never)]
fn allocate_unlisted(class: usize, size: usize) -> NonNull<u8> {
    HEAP.with(|heap| {
        let Some(watch) = heap.watch.get() else {
            return heap.pop(&heap.free_lists[class], pages::carve(class, size), size);
        };
        let first = NonNull::new(watch.lists[class].get()).unwrap_or_else(|| pages::carve(class, size));
        watch.note_taken(heap.pop(&watch.lists[class], first, size), size)
    })
}

impl Heap {
    /// Takes `first`, and leaves the blocks after it on `list`.
    #[inline(always)]
    fn pop(&self, list: &Cell<*mut FreeBlock>, first: NonNull<FreeBlock>, size: usize) -> NonNull<u8> {
        // SAFETY: every free block starts with its link, written by `pages` or `push`.
        list.set(unsafe { first.as_ref().next });
        self.idle.update(|idle| idle - size);
        first.cast()
    }

    /// # Safety
    /// As for [`free_small`].
    #[inline(always)]
    unsafe fn push(&self, list: &Cell<*mut FreeBlock>, block: NonNull<u8>, size: usize) {
        let block = block.cast::<FreeBlock>();
        // SAFETY: the block is ours again, aligned, and at least one granule long.
        unsafe { block.write(FreeBlock { next: list.get() }) };
        list.set(block.as_ptr());
        self.idle.update(|idle| idle + size);
    }
}

/// # Safety
/// `block` came from [`allocate`] or [`resize`] on this thread with the same [`block_size`], and is not used again.
#[inline]
pub(crate) unsafe fn free(block: NonNull<u8>, bytes: usize) {
    if is_large(bytes) {
        // SAFETY: the caller's.
        return unsafe { free_large(block, bytes) };
    }
    // SAFETY: by the contract, the block is of this class.
    unsafe { free_small(block, bytes.div_ceil(GRANULE), block_size(bytes)) }
}

/// # Safety
/// `block` came from `malloc` for `bytes`, and is not used again.
#[inline(never)]
unsafe fn free_large(block: NonNull<u8>, bytes: usize) {
    watch::current().inspect(|watch| watch.note_freed(block, block_size(bytes)));
    // SAFETY: the caller's.
    unsafe { give_back(block, bytes) }
}

/// # Safety
/// As for [`free_large`].
unsafe fn give_back(block: NonNull<u8>, bytes: usize) {
    refund(block_size(bytes));
    change_list(|blocks| blocks.remove(&block));
    // SAFETY: the caller's.
    unsafe { libc::free(block.as_ptr().cast()) };
}

/// # Safety
/// `block` came from the free list `class`, and is not used again.
#[inline(always)]
unsafe fn free_small(block: NonNull<u8>, class: usize, size: usize) {
    // SAFETY: the caller's.
    HEAP.with(|heap| unsafe {
        match heap.watch.get() {
            None => heap.push(&heap.free_lists[class], block, size),
            Some(watch) => free_watched(watch, block, class, size),
        }
    });
}

/// # Safety
/// As for [`free_small`].
#[cold]
#[inline(never)]
unsafe fn free_watched(watch: &Watch, block: NonNull<u8>, class: usize, size: usize) {
    // SAFETY: the caller's.
    HEAP.with(|heap| unsafe { heap.push(&watch.lists[class], block, size) });
    watch.note_freed(block, size);
}

/// Moves a block's content into one of `new` bytes.
///
/// # Safety
/// As for [`free`], with `old` as the size.
pub(crate) unsafe fn resize(block: NonNull<u8>, old: usize, new: usize) -> NonNull<u8> {
    if is_large(old) && is_large(new) {
        // SAFETY: by the contract, a block of this size came from `malloc`.
        let moved = unsafe { received(libc::realloc(block.as_ptr().cast(), block_size(new)), new) };
        change_list(|blocks| blocks.remove(&block) && blocks.insert(moved));
        refund(block_size(old));
        charge(block_size(new));
        return watch::current().map_or(moved, |watch| {
            watch.note_freed(block, block_size(old));
            watch.note_taken(moved, block_size(new))
        });
    }
    let moved = allocate(new);
    // SAFETY: both blocks hold the smaller size and are distinct; the caller gives up the old one.
    unsafe {
        block.copy_to_nonoverlapping(moved, old.min(new));
        free(block, old);
    }
    moved
}

#[inline(never)]
fn allocate_large(bytes: usize) -> NonNull<u8> {
    let block = take_from_system(bytes);
    watch::current().map_or(block, |watch| watch.note_taken(block, block_size(bytes)))
}

fn take_from_system(bytes: usize) -> NonNull<u8> {
    // SAFETY: `malloc` has no precondition.
    let block = unsafe { received(libc::malloc(block_size(bytes)), bytes) };
    change_list(|blocks| blocks.insert(block));
    charge(block_size(bytes));
    block
}

/// # Safety
/// `block` is what `malloc` or `realloc` has just given for `bytes`.
unsafe fn received(block: *mut libc::c_void, bytes: usize) -> NonNull<u8> {
    let block = NonNull::new(block.cast()).unwrap_or_else(|| crate::out_of_memory(bytes));
    if bytes >= huge_pages::MAPPED {
        // SAFETY: the caller's.
        unsafe { huge_pages::advise_block(block) };
    }
    block
}
