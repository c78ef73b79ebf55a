//! A list of the blocks from `malloc`, so that a VM which has to be abandoned can give them back.

use std::cell::RefCell;
use std::ptr::NonNull;

use rustc_hash::FxHashSet;

thread_local! {
    /// Every block, if [`list_blocks`] has asked for that.
    static LISTED: RefCell<Option<FxHashSet<NonNull<u8>>>> = const { RefCell::new(None) };
}

/// Keeps a list of this thread's blocks from now on, for [`free_listed_blocks`].
pub(crate) fn list_blocks() {
    LISTED.with_borrow_mut(|blocks| _ = blocks.get_or_insert_default());
}

pub(super) fn change_list(change: impl FnOnce(&mut FxHashSet<NonNull<u8>>) -> bool) {
    // Values may be freed while the thread's variables are.
    _ = LISTED.try_with(|blocks| blocks.borrow_mut().as_mut().map(change));
}

/// # Safety
/// This thread never again touches a value, nor ends.
pub(crate) unsafe fn free_listed_blocks() {
    for block in LISTED.take().into_iter().flatten() {
        // SAFETY: the block came from `malloc`, and by the contract is not used again.
        unsafe { libc::free(block.as_ptr().cast()) };
    }
}
