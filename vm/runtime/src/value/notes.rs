//! Noting the values that lose an owner and live on, since only what they reach can have become garbage.
//!
//! That costs time at each release, so it is done only for a script that calls the collector often, and only while it
//! costs less than searching the whole heap would. The rest of the time a release compares the count with a variable
//! instead of with one.

use std::cell::{Cell, RefCell};

use rustc_hash::FxHashSet;

use super::Tag;
use super::node::Node;

thread_local! {
    /// A release of a block with no more owners than this takes the slow path: one, or while noting any number.
    static SLOW_OWNERS: Cell<u32> = const { Cell::new(1) };
    static IS_ON: Cell<bool> = const { Cell::new(false) };
    /// How many more releases may take the slow path before noting is given up.
    static PATIENCE: Cell<usize> = const { Cell::new(0) };
    static NOTED: RefCell<FxHashSet<Node>> = RefCell::default();
}

/// Whether releasing a block that has this many owners takes more than a decrement.
#[inline(always)]
pub(crate) fn is_slow_release(owners: u32) -> bool {
    owners <= SLOW_OWNERS.get()
}

#[inline(always)]
pub(crate) fn is_on() -> bool {
    IS_ON.get()
}

/// The address of a byte that is not zero while this thread notes, and traces have to leave releases to Rust.
pub fn flag_address() -> usize {
    IS_ON.with(|flag| flag.as_ptr() as usize)
}

/// Starts noting, or goes on, for so many releases. All garbage so far has been found or noted.
pub(crate) fn start(patience: usize) {
    SLOW_OWNERS.set(u32::MAX);
    IS_ON.set(true);
    PATIENCE.set(patience);
}

pub(crate) fn stop() {
    SLOW_OWNERS.set(1);
    IS_ON.set(false);
    NOTED.take();
}

#[cold]
#[inline(never)]
pub(super) fn note(payload: u64, tag: Tag) {
    if PATIENCE.replace(PATIENCE.get().saturating_sub(1)) == 0 {
        return stop();
    }
    if let Some(node) = Node::new(payload, tag) {
        NOTED.with_borrow_mut(|noted| noted.insert(node));
    }
}

/// The block is about to be freed.
#[cold]
#[inline(never)]
pub(super) fn forget(payload: u64, tag: Tag) {
    if let Some(node) = Node::new(payload, tag) {
        NOTED.with_borrow_mut(|noted| noted.remove(&node));
    }
}

/// What has been noted since the last call.
pub(super) fn take() -> Vec<Node> {
    NOTED.take().into_iter().collect()
}
