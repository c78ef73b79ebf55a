//! Asking Linux for huge pages under a heap that has grown, which spares page faults and misses of the TLB.
//!
//! Many systems give them only to memory that has been advised before it is first touched. So `malloc` is made to extend its
//! heap well ahead of need, and the advice is repeated as the heap grows.

use std::cell::Cell;
use std::ptr::NonNull;

/// How far ahead `malloc` extends its heap. It is many of the budget's steps, at each of which the advice is repeated.
const AHEAD: usize = 32 << 20;
/// A block of this size has a mapping of its own. Choosing [`AHEAD`] stops `malloc` from choosing this.
pub(super) const MAPPED: usize = 4 << 20;
/// Under a smaller heap, huge pages cost a tenth more memory and save no time that can be measured.
const LEAST_HEAP: usize = 16 << 20;
const PAGE: usize = 4096;

#[derive(Clone, Copy)]
enum State {
    Off,
    Wanted,
    /// The heap has been advised from this address on.
    On(usize),
}

thread_local! {
    static STATE: Cell<State> = const { Cell::new(State::Off) };
}

/// For the main thread of a process that minivm owns, since it changes how `malloc` behaves.
pub fn prefer_huge_pages() {
    STATE.set(State::Wanted);
}

fn end_of_heap() -> usize {
    // SAFETY: an increment of zero changes nothing.
    unsafe { libc::sbrk(0) }.addr()
}

pub(super) fn advise_heap(bytes: usize) {
    if let (State::Wanted, LEAST_HEAP..) = (STATE.get(), bytes) {
        let start = end_of_heap();
        STATE.set(if extend_ahead() { State::On(start) } else { State::Off });
    }
    if let State::On(start) = STATE.get() {
        advise(start, end_of_heap());
    }
}

/// Says whether it has. Where addresses are limited, the script needs them more.
#[cfg(target_env = "gnu")]
fn extend_ahead() -> bool {
    let is_unlimited = [libc::RLIMIT_AS, libc::RLIMIT_DATA].into_iter().all(|resource| {
        let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
        // SAFETY: the call writes only to `limit`.
        unsafe { libc::getrlimit(resource, &mut limit) };
        limit.rlim_cur == libc::RLIM_INFINITY
    });
    if is_unlimited {
        // SAFETY: only the block that has just been allocated is freed.
        unsafe {
            libc::mallopt(libc::M_TOP_PAD, AHEAD as libc::c_int);
            libc::mallopt(libc::M_MMAP_THRESHOLD, MAPPED as libc::c_int);
            libc::free(std::hint::black_box(libc::malloc(MAPPED / 4)));
        }
    }
    is_unlimited
}

#[cfg(not(target_env = "gnu"))]
fn extend_ahead() -> bool {
    false
}

/// # Safety
/// `block` came from `malloc`, and is in use.
pub(super) unsafe fn advise_block(block: NonNull<u8>) {
    if let State::On(_) = STATE.get() {
        // Advice for only part of a mapping would split it, and `realloc` would then have to copy.
        // SAFETY: the caller's.
        advise(block.addr().get(), block.addr().get() + unsafe { libc::malloc_usable_size(block.as_ptr().cast()) });
    }
}

fn advise(start: usize, end: usize) {
    let start = start / PAGE * PAGE;
    // SAFETY: this advice changes no content, and at worst fails.
    unsafe { libc::madvise(std::ptr::without_provenance_mut(start), end.saturating_sub(start), libc::MADV_HUGEPAGE) };
}
