//! The thread's allocator for PHP values.
//!
//! Small blocks come from one free list per size class, and large ones from `malloc`. Allocation never fails: taking
//! memory past the limit raises the interrupt flag, and the interpreter ends the script when the opline is done.
//! Code that is about to ask for a size that the script chose calls [`fits`] first.

use std::cell::Cell;
use std::ptr::{self, NonNull};

use crate::interrupt::{self, Reason};

const GRANULE: usize = 8;
const LARGEST_SMALL: usize = 512;
const PAGE: usize = 8 << 10;

/// The largest string, and the largest single block of any kind that a script can ask for.
pub const MAX_STRING_BYTES: usize = u32::MAX as usize - 64;

struct FreeBlock {
    next: *mut FreeBlock,
}

struct Heap {
    free_lists: [Cell<*mut FreeBlock>; LARGEST_SMALL / GRANULE + 1],
    used: Cell<usize>,
    peak: Cell<usize>,
    limit: Cell<usize>,
    /// The size of the request that passed the limit.
    excess: Cell<usize>,
}

thread_local! {
    static HEAP: Heap = const {
        Heap {
            free_lists: [const { Cell::new(ptr::null_mut()) }; LARGEST_SMALL / GRANULE + 1],
            used: Cell::new(0),
            peak: Cell::new(0),
            limit: Cell::new(usize::MAX),
            excess: Cell::new(0),
        }
    };
}

/// The bytes taken from the system for values and frames.
pub fn used() -> usize {
    HEAP.with(|heap| heap.used.get())
}

pub fn peak() -> usize {
    HEAP.with(|heap| heap.peak.get())
}

pub fn limit() -> usize {
    HEAP.with(|heap| heap.limit.get())
}

pub fn set_limit(bytes: usize) {
    HEAP.with(|heap| heap.limit.set(bytes));
}

/// Whether `bytes` more would stay within the limit.
#[inline]
pub fn fits(bytes: usize) -> bool {
    HEAP.with(|heap| heap.used.get().saturating_add(bytes) <= heap.limit.get())
}

/// Whether a new string of `bytes` may be made.
#[inline]
pub fn fits_string(bytes: usize) -> bool {
    bytes <= LARGEST_SMALL || (bytes <= MAX_STRING_BYTES && fits(bytes))
}

pub(crate) fn excess() -> usize {
    HEAP.with(|heap| heap.excess.get())
}

pub(crate) fn charge(bytes: usize) {
    HEAP.with(|heap| {
        let used = heap.used.get() + bytes;
        heap.used.set(used);
        heap.peak.set(heap.peak.get().max(used));
        if used > heap.limit.get() {
            heap.excess.set(bytes);
            interrupt::raise(Reason::Memory);
        }
    });
}

pub(crate) fn refund(bytes: usize) {
    HEAP.with(|heap| heap.used.set(heap.used.get() - bytes));
}

/// The size of the block that a request for `bytes` gets.
#[inline]
pub(crate) fn block_size(bytes: usize) -> usize {
    bytes.next_multiple_of(GRANULE)
}

/// A block of `bytes` (not zero), aligned to eight.
#[inline]
pub(crate) fn allocate(bytes: usize) -> NonNull<u8> {
    if bytes > LARGEST_SMALL {
        return allocate_large(bytes);
    }
    let class = bytes.div_ceil(GRANULE);
    HEAP.with(|heap| {
        let list = &heap.free_lists[class];
        let block = NonNull::new(list.get()).unwrap_or_else(|| carve_page(class * GRANULE));
        // SAFETY: every block on a free list starts with its link, written by `carve_page` or `free`.
        list.set(unsafe { block.as_ref().next });
        block.cast()
    })
}

/// # Safety
/// `block` came from [`allocate`] or [`resize`] on this thread with the same [`block_size`], and is not used again.
#[inline]
pub(crate) unsafe fn free(block: NonNull<u8>, bytes: usize) {
    if bytes > LARGEST_SMALL {
        refund(block_size(bytes));
        // SAFETY: by the contract, a block of this size came from `malloc`.
        return unsafe { libc::free(block.as_ptr().cast()) };
    }
    HEAP.with(|heap| {
        let list = &heap.free_lists[bytes.div_ceil(GRANULE)];
        let block = block.cast::<FreeBlock>();
        // SAFETY: the block is ours again, aligned, and at least one granule long.
        unsafe { block.write(FreeBlock { next: list.get() }) };
        list.set(block.as_ptr());
    });
}

/// Moves a block's content into one of `new` bytes.
///
/// # Safety
/// As for [`free`], with `old` as the size.
pub(crate) unsafe fn resize(block: NonNull<u8>, old: usize, new: usize) -> NonNull<u8> {
    if old > LARGEST_SMALL && new > LARGEST_SMALL {
        refund(block_size(old));
        charge(block_size(new));
        // SAFETY: by the contract, a block of this size came from `malloc`.
        return or_give_up(unsafe { libc::realloc(block.as_ptr().cast(), block_size(new)) }, new);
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
    charge(block_size(bytes));
    // SAFETY: `malloc` has no precondition.
    or_give_up(unsafe { libc::malloc(block_size(bytes)) }, bytes)
}

fn or_give_up(block: *mut libc::c_void, bytes: usize) -> NonNull<u8> {
    NonNull::new(block.cast()).unwrap_or_else(|| crate::vm::out_of_memory(bytes))
}

/// A new page, as a list of free blocks of `size`.
#[cold]
fn carve_page(size: usize) -> NonNull<FreeBlock> {
    let page = allocate_large(PAGE);
    let mut next = ptr::null_mut();
    for index in (0..PAGE / size).rev() {
        // SAFETY: the block lies inside the page, and `size` is a multiple of the alignment.
        unsafe {
            let block = page.add(index * size).cast::<FreeBlock>();
            block.write(FreeBlock { next });
            next = block.as_ptr();
        }
    }
    page.cast()
}
