//! The one flag that running code polls, on back edges and calls.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub enum Reason {
    /// The heap has passed its limit.
    Memory = 1,
    /// A signal handler wants the script to stop.
    Signal = 2,
    /// Destructors are waiting to run.
    Destructors = 4,
    /// The heap has grown enough for the cycle collector to run.
    Collect = 8,
    /// A profiler wants to know where the script is.
    Sample = 128,
    /// `max_execution_time` has passed.
    Timeout = 16,
    /// Output that was buffered could not be written.
    Unwritable = 32,
    /// A signal has come that the script has a handler for.
    HandledSignal = 64,
}

thread_local! {
    static FLAG: AtomicU8 = const { AtomicU8::new(0) };
}

/// This thread's flag, valid until the thread ends. Traces read it, and a signal handler may add a [`Reason`] to it.
pub fn flag() -> *const AtomicU8 {
    FLAG.with(|flag| &raw const *flag)
}

#[inline(always)]
pub fn is_pending() -> bool {
    FLAG.with(|flag| flag.load(Relaxed) != 0)
}

pub(crate) fn raise(reason: Reason) {
    FLAG.with(|flag| flag.fetch_or(reason as u8, Relaxed));
}

pub(crate) fn is_raised(reason: Reason) -> bool {
    FLAG.with(|flag| flag.load(Relaxed)) & reason as u8 != 0
}

pub(crate) fn is_pending_beside(reason: Reason) -> bool {
    FLAG.with(|flag| flag.load(Relaxed)) & !(reason as u8) != 0
}

/// Clears `reason`, and says whether it was set.
pub(crate) fn take(reason: Reason) -> bool {
    // A locked instruction costs many times what looking does, and most reasons are not raised.
    let was_raised = is_raised(reason);
    if was_raised {
        FLAG.with(|flag| flag.fetch_and(!(reason as u8), Relaxed));
    }
    was_raised
}
