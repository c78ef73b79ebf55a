//! How much memory a script has taken, and how much more it may.
//!
//! Two things bound it: `memory_limit`, and the system. Since no caller of the allocator can take a refusal, the system
//! is asked ahead of time whether it has some room to spare, and the script ends while that room is still there.

use std::cell::Cell;
use std::ptr;

use super::{FIRST_COLLECTION, idle, release_free_pages};
use crate::interrupt::{self, Reason};

/// What the system has to have left: for the next step, for memory that is not counted, and for reporting the error.
const HEADROOM: usize = 16 << 20;
/// How far use may grow before the system is asked again.
const STEP: usize = 4 << 20;

struct Budget {
    used: Cell<usize>,
    peak: Cell<usize>,
    live_peak: Cell<usize>,
    limit: Cell<usize>,
    /// The use that the system is known to have room for.
    granted: Cell<usize>,
    /// The size of the request that passed either.
    excess: Cell<usize>,
    /// The use past which the cycle collector is due.
    threshold: Cell<usize>,
    /// Whether use has been past that, if only for a moment.
    has_passed_threshold: Cell<bool>,
}

thread_local! {
    static BUDGET: Budget = const {
        Budget {
            used: Cell::new(0),
            peak: Cell::new(0),
            live_peak: Cell::new(0),
            limit: Cell::new(usize::MAX),
            granted: Cell::new(STEP),
            excess: Cell::new(0),
            threshold: Cell::new(FIRST_COLLECTION),
            has_passed_threshold: Cell::new(false),
        }
    };
}

/// The bytes taken from the system for values, frames, code and the state of builtins.
pub fn used() -> usize {
    BUDGET.with(|budget| budget.used.get())
}

/// The part of [`used`] that holds something.
pub fn live() -> usize {
    BUDGET.with(|budget| budget.live_peak.update(|peak| peak.max(used() - idle())));
    used() - idle()
}

/// The most that [`used`] has been.
pub fn peak() -> usize {
    BUDGET.with(|budget| budget.peak.get())
}

/// The most that [`live`] has been when it was read or the heap grew.
pub fn live_peak() -> usize {
    live().max(BUDGET.with(|budget| budget.live_peak.get()))
}

/// Forgets the peaks so far.
pub fn reset_peak() {
    // Filling idle pages again would go unnoticed.
    super::release_many_free_pages();
    BUDGET.with(|budget| {
        budget.peak.set(used());
        budget.live_peak.set(used() - idle());
    });
}

pub fn limit() -> usize {
    BUDGET.with(|budget| budget.limit.get())
}

pub fn set_limit(bytes: usize) {
    BUDGET.with(|budget| budget.limit.set(bytes));
}

/// Lets use grow by `bytes` whatever the limit is, out of the system's headroom if need be.
pub(crate) fn grant(bytes: usize) {
    BUDGET.with(|budget| {
        budget.limit.update(|limit| limit.max(used() + bytes));
        budget.granted.update(|granted| granted.max(used() + bytes));
    });
}

pub fn collection_threshold() -> usize {
    BUDGET.with(|budget| budget.threshold.get())
}

/// Has the collector run when use has passed `bytes`.
pub(crate) fn set_collection_threshold(bytes: usize) {
    BUDGET.with(|budget| {
        budget.threshold.set(bytes);
        budget.has_passed_threshold.set(false);
    });
    interrupt::take(Reason::Collect);
}

pub(crate) fn has_passed_collection_threshold() -> bool {
    BUDGET.with(|budget| budget.has_passed_threshold.get())
}

/// Whether `bytes` more would stay within the limit, and within what the system has.
#[inline]
pub fn fits(bytes: usize) -> bool {
    allows(used().saturating_add(bytes)) || (release_free_pages() && allows(used().saturating_add(bytes)))
}

#[inline]
fn allows(total: usize) -> bool {
    total <= limit() && (total <= BUDGET.with(|budget| budget.granted.get()) || ask_system(total))
}

#[cold]
fn ask_system(total: usize) -> bool {
    let bytes = (total - used()).saturating_add(HEADROOM);
    let (protection, flags) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
    // SAFETY: a new anonymous mapping touches nothing that exists, and only that is unmapped.
    unsafe {
        let trial = libc::mmap(ptr::null_mut(), bytes, protection, flags, -1, 0);
        if trial == libc::MAP_FAILED {
            return false;
        }
        libc::munmap(trial, bytes);
    }
    BUDGET.with(|budget| budget.granted.set(total + STEP));
    super::huge_pages::advise_heap(total);
    true
}

pub(crate) fn excess() -> usize {
    BUDGET.with(|budget| budget.excess.get())
}

/// Counts memory that has been taken.
pub(crate) fn charge(bytes: usize) {
    BUDGET.with(|budget| {
        let used = budget.used.get() + bytes;
        budget.used.set(used);
        budget.peak.update(|peak| peak.max(used));
        budget.live_peak.update(|peak| peak.max(used - idle()));
        if !allows(used) {
            budget.excess.set(bytes);
            interrupt::raise(Reason::Memory);
            interrupt::raise(Reason::Collect);
        } else if used > budget.threshold.get() {
            budget.has_passed_threshold.set(true);
            interrupt::raise(Reason::Collect);
        }
    });
}

pub(crate) fn refund(bytes: usize) {
    BUDGET.with(|budget| {
        budget.used.update(|used| used - bytes);
        // So large a block goes back to the system, which may give it to others.
        if bytes >= STEP {
            budget.granted.update(|granted| granted.min(used() + STEP));
        }
    });
}
