//! Classes, functions and their parts, which last as long as the VM so that oplines and traces can keep their addresses.

use std::any::Any;
use std::cell::RefCell;
use std::ptr::NonNull;

use crate::heap::Charge;

thread_local! {
    static CHARGE: Charge = Charge::default();
    static KEPT: RefCell<Vec<NonNull<dyn Any>>> = const { RefCell::new(Vec::new()) };
}

/// Keeps `item` until [`Vm::dismantle`](crate::Vm::dismantle), or else for ever.
///
/// # Safety
/// The result is kept only by this thread's VM and by what came from that.
pub(crate) unsafe fn keep<T: Any>(item: impl Into<Box<T>>) -> &'static T {
    let item: &'static T = Box::leak(item.into());
    count(size_of::<T>() + 2 * size_of::<NonNull<dyn Any>>());
    KEPT.with_borrow_mut(|kept| kept.push(NonNull::from(item)));
    item
}

/// Counts toward `memory_limit` some memory that lasts as long as these do.
pub(crate) fn count(bytes: usize) {
    CHARGE.with(|charge| charge.add(bytes));
}

/// # Safety
/// Nothing that [`keep`] has returned on this thread is used again.
pub(crate) unsafe fn drop_all() {
    CHARGE.with(|charge| charge.set(0));
    crate::value::array::Shape::forget_all();
    crate::Str::forget_words();
    // SAFETY: each pointer came from a box, and by the contract has no other user.
    KEPT.take().into_iter().rev().for_each(|item| drop(unsafe { Box::from_raw(item.as_ptr()) }));
}
