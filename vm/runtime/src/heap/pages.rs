//! The pages that small blocks are cut from, and giving back those that have become free.

use std::cell::{Cell, RefCell};
use std::ptr::{self, NonNull};

use rustc_hash::FxHashMap;

use super::{CLASSES, FIRST_COLLECTION, FreeBlock, HEAP, REFERENCES, give_back, idle, take_from_system, used};

const PAGE: usize = 8 << 10;

struct Page {
    start: NonNull<u8>,
    /// How many of its blocks are not known to be free. Only [`release_free_pages`] counts them down.
    taken: u16,
    blocks: u16,
    class: u16,
}

/// The free blocks of one page, linked to each other.
#[derive(Clone, Copy)]
struct Chain {
    first: NonNull<FreeBlock>,
    last: NonNull<FreeBlock>,
}

thread_local! {
    /// Apart from `HEAP`, which is quicker to reach for having no destructor.
    static PAGES: RefCell<Vec<Page>> = const { RefCell::new(Vec::new()) };
}

/// A new page, as a list of free blocks of `size`.
#[cold]
pub(super) fn carve(class: usize, size: usize) -> NonNull<FreeBlock> {
    let page = take_from_system(PAGE);
    HEAP.with(|heap| heap.idle.update(|idle| idle + PAGE));
    PAGES.with_borrow_mut(|pages| {
        pages.push(Page { start: page, taken: 0, blocks: (PAGE / size) as u16, class: class as u16 });
    });
    if class == REFERENCES {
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

/// Visits every block of the class, in use or free.
pub(super) fn for_each_block(class: usize, size: usize, mut visit: impl FnMut(*mut u8)) {
    PAGES.with_borrow(|pages| {
        for page in pages.iter().filter(|page| usize::from(page.class) == class) {
            (0..usize::from(page.blocks)).for_each(|index| visit(page.start.as_ptr().wrapping_add(index * size)));
        }
    });
}

/// Gives back the free pages, if enough has been freed since the last time to repay the search for them.
pub fn release_many_free_pages() {
    if idle() > 2 * HEAP.with(|heap| heap.idle_after_release.get()) + FIRST_COLLECTION.max(used() / 8) {
        release_free_pages();
    }
}

/// Gives back the pages whose blocks are all free, and says whether there were any. The free lists are left in the
/// order of their pages, so that what is made together lies together again.
#[cold]
pub fn release_free_pages() -> bool {
    PAGES.with_borrow_mut(|pages| {
        HEAP.with(|heap| {
            let lists = heap.watch.get().map_or(&heap.free_lists, |watch| &watch.lists);
            pages.sort_by_key(|page| page.start);
            let chains = take_chains(lists, pages);
            for (page, chain) in pages.iter().zip(chains).rev() {
                if page.taken == 0 {
                    heap.idle.update(|idle| idle - PAGE);
                    // SAFETY: the page came from `malloc`, and its blocks are neither in use nor on a list.
                    unsafe { give_back(page.start, PAGE) };
                } else if let Some(Chain { first, last }) = chain {
                    // SAFETY: the block is free, and its page stays.
                    unsafe { last.write(FreeBlock { next: lists[usize::from(page.class)].replace(first.as_ptr()) }) };
                }
            }
            heap.idle_after_release.set(heap.idle.get());
        });
        let before = pages.len();
        pages.retain(|page| page.taken > 0);
        pages.len() < before
    })
}

/// Empties the free lists into a chain for each of the pages, which are in order, and counts what is left of each.
fn take_chains(lists: &[Cell<*mut FreeBlock>; CLASSES], pages: &mut [Page]) -> Vec<Option<Chain>> {
    pages.iter_mut().for_each(|page| page.taken = page.blocks);
    let (directory, mut chains) = (Directory::of(pages), vec![None; pages.len()]);
    let mut heads: Vec<_> = lists.iter().filter_map(|list| NonNull::new(list.replace(ptr::null_mut()))).collect();
    // Nearly every step misses the cache. The lists take turns, so that the processor waits for several at once.
    while !heads.is_empty() {
        heads.retain_mut(|head| {
            let (block, index) = (*head, directory.find(pages, *head));
            pages[index].taken -= 1;
            let chain = chains[index].get_or_insert(Chain { first: block, last: block });
            // SAFETY: a block on a free list starts with its link, and nothing else runs.
            let next = unsafe { block.replace(FreeBlock { next: chain.first.as_ptr() }) }.next;
            chain.first = block;
            NonNull::new(next).map(|next| *head = next).is_some()
        });
    }
    chains
}

/// Finds the page of a block. Pages are not aligned, but at most one starts in each aligned span of their size.
struct Directory(FxHashMap<usize, u32>);

impl Directory {
    fn of(pages: &[Page]) -> Self {
        Self(pages.iter().zip(0..).map(|(page, index)| (page.start.addr().get() / PAGE, index)).collect())
    }

    #[inline(always)]
    fn find(&self, pages: &[Page], block: NonNull<FreeBlock>) -> usize {
        let span = block.addr().get() / PAGE;
        match self.0.get(&span) {
            Some(&index) => index as usize - usize::from(pages[index as usize].start > block.cast()),
            None => self.0[&(span - 1)] as usize,
        }
    }
}

/// How many small blocks are in use, and how many bytes outside their pages.
pub(crate) fn in_use() -> (usize, usize) {
    release_free_pages();
    PAGES.with_borrow(|pages| (pages.iter().map(|page| usize::from(page.taken)).sum(), used() - pages.len() * PAGE))
}
