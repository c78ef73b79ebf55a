//! The thread's allocator for PHP values.
//!
//! Small blocks come from one free list per size class, and large ones from `malloc`. Allocation never fails: taking
//! memory past the limit raises the interrupt flag, and the interpreter ends the script when the opline is done.
//! Code that is about to ask for a size that the script chose calls [`fits`] first. A page of small blocks stays with
//! its size class until memory runs short or the cycle collector runs. References have pages of their own, so that the
//! collector can find them all.
//!
//! With the feature `system-allocator` every block comes from `malloc`, where valgrind sees it, and the lists stay empty.

use std::cell::{Cell, RefCell};
use std::ptr::{self, NonNull};

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::interrupt::{self, Reason};

const GRANULE: usize = 8;
/// Enough for a hash of 32 elements.
const LARGEST_SMALL: usize = 1280;
const USES_PAGES: bool = !cfg!(feature = "system-allocator");
const PAGE: usize = 8 << 10;
/// The free list of references, which no size maps to.
const REFERENCES: usize = 0;
const FIRST_COLLECTION: usize = 1 << 20;

/// The largest string, and the largest single block of any kind that a script can ask for.
pub const MAX_STRING_BYTES: usize = u32::MAX as usize - 64;

struct FreeBlock {
    next: *mut FreeBlock,
}

struct Page {
    start: NonNull<u8>,
    /// How many of its blocks are not known to be free. Only [`release_free_pages`] counts them down.
    taken: u16,
    blocks: u16,
    holds_references: bool,
}

struct Heap {
    free_lists: [Cell<*mut FreeBlock>; LARGEST_SMALL / GRANULE + 1],
    used: Cell<usize>,
    peak: Cell<usize>,
    limit: Cell<usize>,
    /// The size of the request that passed the limit.
    excess: Cell<usize>,
    /// The use past which the cycle collector is due.
    threshold: Cell<usize>,
    /// Small blocks until the next collection that [`collect_often`] asked for, or zero.
    stress_countdown: Cell<usize>,
}

thread_local! {
    static HEAP: Heap = const {
        Heap {
            free_lists: [const { Cell::new(ptr::null_mut()) }; LARGEST_SMALL / GRANULE + 1],
            used: Cell::new(0),
            peak: Cell::new(0),
            limit: Cell::new(usize::MAX),
            excess: Cell::new(0),
            threshold: Cell::new(FIRST_COLLECTION),
            stress_countdown: Cell::new(0),
        }
    };
    /// Every page of small blocks. Apart from `HEAP`, which is quicker to reach for having no destructor.
    static PAGES: RefCell<Vec<Page>> = const { RefCell::new(Vec::new()) };
    /// Without pages, the size of each reference by its address, which is inverted so that valgrind sees no owner.
    static LONE_REFERENCES: RefCell<FxHashMap<usize, usize>> = const { RefCell::new(FxHashMap::with_hasher(FxBuildHasher)) };
}

/// The bytes taken from the system for values and frames.
pub fn used() -> usize {
    HEAP.with(|heap| heap.used.get())
}

pub fn peak() -> usize {
    HEAP.with(|heap| heap.peak.get())
}

/// Forgets the peak so far.
pub fn reset_peak() {
    HEAP.with(|heap| heap.peak.set(heap.used.get()));
}

pub fn limit() -> usize {
    HEAP.with(|heap| heap.limit.get())
}

pub fn set_limit(bytes: usize) {
    HEAP.with(|heap| heap.limit.set(bytes));
}

pub fn collection_threshold() -> usize {
    HEAP.with(|heap| heap.threshold.get())
}

/// Has the collector run when the heap has doubled, or has taken half of the room that it has left. The collector's
/// work also grows with `overhead`, bytes that are not on the heap.
pub(crate) fn schedule_collection(overhead: usize) {
    let room = limit().saturating_sub(used());
    let near_limit = used() + if room < limit() / 4 { room } else { room / 2 };
    HEAP.with(|heap| heap.threshold.set((2 * used() + overhead).max(FIRST_COLLECTION).min(near_limit)));
    interrupt::take(Reason::Collect);
}

/// In a build with debug assertions, has the collector run after every few small blocks from now on.
pub fn collect_often() {
    // A run takes time in proportion to the heap.
    HEAP.with(|heap| heap.stress_countdown.set(8 + used() / 4096 + used().saturating_sub(FIRST_COLLECTION) / 64));
}

/// Whether `bytes` more would stay within the limit.
#[inline]
pub fn fits(bytes: usize) -> bool {
    let has_room = || used().saturating_add(bytes) <= limit();
    has_room() || (release_free_pages() && has_room())
}

/// Gives back the pages whose blocks are all free, and says whether there were any.
#[cold]
pub fn release_free_pages() -> bool {
    PAGES.with_borrow_mut(|pages| {
        pages.sort_unstable_by_key(|page| page.start);
        pages.iter_mut().for_each(|page| page.taken = page.blocks);
        // Neighbours on a list mostly share a page.
        let mut last = 0;
        let mut page_of = |pages: &[Page], block: *mut FreeBlock| {
            if block.addr().wrapping_sub(pages[last].start.addr().get()) >= PAGE {
                let after = pages.partition_point(|page| page.start.as_ptr() <= block.cast());
                last = after.checked_sub(1).expect("a page has it");
            }
            last
        };
        retain_free_blocks(|block| {
            let index = page_of(pages, block);
            pages[index].taken -= 1;
            true
        });
        retain_free_blocks(|block| pages[page_of(pages, block)].taken > 0);
        let released = pages.extract_if(.., |page| page.taken == 0);
        // SAFETY: the page came from `allocate_large`, and its blocks are neither in use nor on a list.
        released.map(|page| unsafe { free(page.start, PAGE) }).count() > 0
    })
}

/// How many small blocks are in use, and how many bytes outside their pages.
pub(crate) fn in_use() -> (usize, usize) {
    release_free_pages();
    PAGES.with_borrow(|pages| (pages.iter().map(|page| usize::from(page.taken)).sum(), used() - pages.len() * PAGE))
}

/// Takes the blocks that `keep` refuses off the free lists.
fn retain_free_blocks(mut keep: impl FnMut(*mut FreeBlock) -> bool) {
    HEAP.with(|heap| {
        for list in &heap.free_lists {
            let mut link = list.as_ptr();
            // SAFETY: `link` is a list's head or the link of a block on it, and nothing else runs.
            unsafe {
                while let Some(block) = (*link).as_mut() {
                    if keep(block) { link = &raw mut block.next } else { *link = block.next }
                }
            }
        }
    });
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
        if used > heap.threshold.get().min(heap.limit.get()) {
            interrupt::raise(Reason::Collect);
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

/// The address of the free list for blocks of `bytes`, which traces pop inline. Each starts with the address of the next.
pub fn free_list(bytes: usize) -> Option<usize> {
    (bytes <= LARGEST_SMALL).then(|| HEAP.with(|heap| heap.free_lists[bytes.div_ceil(GRANULE)].as_ptr() as usize))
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
/// `block` came from [`allocate_reference`] on this thread, and is not used again.
#[inline]
pub(crate) unsafe fn free_reference(block: NonNull<u8>) {
    let size = || LONE_REFERENCES.with_borrow_mut(|sizes| sizes.remove(&!block.addr().get())).expect("it is in use");
    // SAFETY: the caller's.
    unsafe { if USES_PAGES { free_small(block, REFERENCES) } else { free(block, size()) } }
}

/// Visits every block for a reference, in use or free. `visit` must not allocate from this heap.
pub(crate) fn for_each_reference_block(bytes: usize, mut visit: impl FnMut(*mut u8)) {
    if !USES_PAGES {
        let address = |inverted: &usize| ptr::with_exposed_provenance_mut(!inverted);
        return LONE_REFERENCES.with_borrow(|sizes| sizes.keys().map(address).for_each(visit));
    }
    PAGES.with_borrow(|pages| {
        for page in pages.iter().filter(|page| page.holds_references) {
            (0..usize::from(page.blocks)).for_each(|index| visit(page.start.as_ptr().wrapping_add(index * bytes)));
        }
    });
}

#[inline(always)]
fn allocate_small(class: usize, size: usize) -> NonNull<u8> {
    HEAP.with(|heap| {
        if cfg!(debug_assertions) && heap.stress_countdown.replace(heap.stress_countdown.get().saturating_sub(1)) == 1 {
            interrupt::raise(Reason::Collect);
            collect_often();
        }
        let list = &heap.free_lists[class];
        let block = NonNull::new(list.get()).unwrap_or_else(|| carve_page(size, class == REFERENCES));
        // SAFETY: every block on a free list starts with its link, written by `carve_page` or `free`.
        list.set(unsafe { block.as_ref().next });
        block.cast()
    })
}

/// # Safety
/// `block` came from [`allocate`] or [`resize`] on this thread with the same [`block_size`], and is not used again.
#[inline]
pub(crate) unsafe fn free(block: NonNull<u8>, bytes: usize) {
    if is_large(bytes) {
        refund(block_size(bytes));
        // SAFETY: by the contract, a block of this size came from `malloc`.
        return unsafe { libc::free(block.as_ptr().cast()) };
    }
    // SAFETY: by the contract, the block is of this class.
    unsafe { free_small(block, bytes.div_ceil(GRANULE)) }
}

/// # Safety
/// `block` came from the free list `class`, and is not used again.
#[inline(always)]
unsafe fn free_small(block: NonNull<u8>, class: usize) {
    HEAP.with(|heap| {
        let list = &heap.free_lists[class];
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
    if is_large(old) && is_large(new) {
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
fn carve_page(size: usize, holds_references: bool) -> NonNull<FreeBlock> {
    let page = allocate_large(PAGE);
    PAGES.with_borrow_mut(|pages| {
        pages.push(Page { start: page, taken: 0, blocks: (PAGE / size) as u16, holds_references })
    });
    if holds_references {
        // SAFETY: the page is new, and this long.
        unsafe { page.write_bytes(0, PAGE) };
    }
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
