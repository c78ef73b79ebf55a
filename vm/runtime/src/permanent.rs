//! Classes, functions and their parts, which last as long as the VM so that oplines and traces can keep their addresses.

use std::any::Any;
use std::cell::RefCell;
use std::ptr::NonNull;

thread_local! {
    static KEPT: RefCell<Vec<NonNull<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

/// Keeps `item` until [`Vm::dismantle`](crate::Vm::dismantle), or else for ever.
pub(crate) fn keep<T: Any>(item: impl Into<Box<T>>) -> &'static T {
    let item: &'static T = Box::leak(item.into());
    KEPT.with_borrow_mut(|kept| kept.push(NonNull::from(item)));
    item
}

/// # Safety
/// Nothing that [`keep`] has returned on this thread is used again.
pub(crate) unsafe fn drop_all() {
    // SAFETY: each pointer came from a box, and by the contract has no other user.
    KEPT.take().into_iter().rev().for_each(|item| drop(unsafe { Box::from_raw(item.as_ptr()) }));
}
