//! Freeing in PHP's order, without running PHP code and without deep recursion.
//!
//! Freeing is a depth-first walk. Where it meets a destructor it is *blocked*: the object, and then every release that
//! the walk had still to make, not yet decremented, wait in a queue. The interpreter takes the destructors from there
//! when the opline ends. A walk that gets too deep blocks in the same way, and goes on once the native stack has unwound.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::mem;
use std::ptr::NonNull;

use super::object::Header;
use super::{Array, Iteration, Object, Reference, Resource, Tag, Value, notes};
use crate::interrupt::{self, Reason};

const MAX_DEPTH: u32 = 200;
const KEPT_ROOM: usize = 64;

enum Item {
    Release(Value),
    Destruct(Object),
    /// An object's id is free only once all that it held is.
    Free(NonNull<Header>),
}

/// What waits, in order.
#[derive(Default)]
pub struct Waiting(VecDeque<Item>);

thread_local! {
    static DEPTH: Cell<u32> = const { Cell::new(0) };
    static BLOCKED: Cell<bool> = const { Cell::new(false) };
    static QUEUE: RefCell<VecDeque<Item>> = const { RefCell::new(VecDeque::new()) };
}

#[cold]
fn enqueue(item: Item) {
    BLOCKED.set(true);
    QUEUE.with_borrow_mut(|queue| queue.push_back(item));
}

/// One of a series of releases, which has to wait if an earlier one does.
#[inline(always)]
pub fn in_order(value: Value) {
    #[cold]
    fn wait(payload: u64, tag: Tag) {
        // SAFETY: these are the parts of the value that the caller gave up.
        enqueue(Item::Release(unsafe { Value::from_raw(tag, payload) }));
    }
    if !value.tag().is_counted() {
        mem::forget(value);
    } else if BLOCKED.get() && value.tag() > Tag::String {
        let (tag, payload) = value.into_raw();
        wait(payload, tag);
    }
}

/// A run of [`in_order`], which asks whether releases have to wait or be noted only when that may have changed.
pub(super) struct Run {
    /// A count above this only has to go down.
    slow_owners: u32,
}

impl Run {
    #[inline(always)]
    pub fn new() -> Self {
        Self { slow_owners: if BLOCKED.get() || notes::is_on() { u32::MAX } else { 1 } }
    }

    #[inline(always)]
    pub fn release(&mut self, value: Value) {
        #[inline(never)]
        fn apart(payload: u64, tag: Tag) -> Run {
            // SAFETY: these are the parts of the value that the caller gave up.
            slowly(unsafe { Value::from_raw(tag, payload) });
            Run::new()
        }
        if !value.tag().is_counted() || value.owners() > self.slow_owners {
            return shared(value);
        }
        let (tag, payload) = value.into_raw();
        *self = apart(payload, tag);
    }
}

/// [`in_order`] for a counted value that is likely to have no other owner.
#[inline(always)]
pub fn slowly(value: Value) {
    match value.into_str() {
        Ok(string) => drop(string.free_if_short()),
        Err(value) if value.owners() == 1 && value.tag() > Tag::String => {
            let (tag, payload) = value.into_raw();
            // SAFETY: a block starts with its count, and this was its last owner.
            unsafe {
                *(payload as *mut u32) = 0;
                destroy(payload, tag);
            }
        }
        Err(value) => in_order(value),
    }
}

/// Releases a value that the caller knows to have another owner, and to need no note.
#[inline(always)]
pub(crate) fn shared(value: Value) {
    debug_assert_ne!(value.owners(), 1);
    let (tag, payload) = value.into_raw();
    if tag.is_counted() {
        // SAFETY: a counted block starts with its count.
        unsafe { *(payload as *mut u32) -= 1 };
    }
}

pub(super) fn wait_for_destructor(object: Object) {
    enqueue(Item::Destruct(object));
}

/// # Safety
/// The object has been destroyed.
#[inline(always)]
pub(super) unsafe fn free_object(header: NonNull<Header>) {
    // SAFETY: the caller's.
    if BLOCKED.get() { enqueue(Item::Free(header)) } else { unsafe { Object::free(header) } }
}

/// Frees a block that may hold others.
///
/// # Safety
/// `payload` is valid for `tag`, and has no owner left.
#[inline(never)]
pub(super) unsafe fn destroy(payload: u64, tag: Tag) {
    if notes::is_on() {
        notes::forget(payload, tag);
    }
    let (depth, was_blocked) = (DEPTH.get(), BLOCKED.get());
    // SAFETY: a block starts with its count. Each arm passes the contract on to the type that `tag` names.
    unsafe {
        if was_blocked || depth == MAX_DEPTH {
            *(payload as *mut u32) = 1;
            return enqueue(Item::Release(Value::from_raw(tag, payload)));
        }
        DEPTH.set(depth + 1);
        match tag {
            Tag::Object => Object::destroy(NonNull::new_unchecked(payload as *mut _)),
            Tag::Array => Array::destroy(payload as *mut _),
            Tag::Resource => Resource::destroy(payload as *mut _),
            Tag::Iteration => Iteration::destroy(payload as *mut _),
            _ => Reference::destroy(payload as *mut _),
        }
    }
    DEPTH.set(depth);
    if depth == 0 && BLOCKED.get() {
        let mut waiting = Waiting::take();
        if let Some(object) = waiting.next_destructor() {
            waiting.0.push_front(Item::Destruct(object));
            waiting.put_back();
        }
    }
}

impl Waiting {
    /// Takes all that waits, which leaves releases free to go ahead.
    pub fn take() -> Self {
        BLOCKED.set(false);
        interrupt::take(Reason::Destructors);
        Self(QUEUE.take())
    }

    /// Has this wait again, before anything that has come since.
    pub fn put_back(mut self) {
        if BLOCKED.get() {
            self.0.extend(Self::take().0);
        }
        if !self.0.is_empty() {
            BLOCKED.set(true);
            interrupt::raise(Reason::Destructors);
        }
        // Even an empty queue has room for the next.
        if self.0.capacity() <= KEPT_ROOM || !self.0.is_empty() {
            QUEUE.with_borrow_mut(|queue| mem::swap(queue, &mut self.0));
        }
    }

    /// Goes on freeing up to the next object whose destructor has to run. What has come to wait since goes first.
    pub fn next_destructor(&mut self) -> Option<Object> {
        let depth = DEPTH.replace(1);
        let found = loop {
            if BLOCKED.get() {
                Self::take().0.into_iter().rev().for_each(|item| self.0.push_front(item));
            }
            match self.0.pop_front() {
                Some(Item::Release(value)) => drop(value),
                // SAFETY: only `free_object` makes this item.
                Some(Item::Free(header)) => unsafe { Object::free(header) },
                Some(Item::Destruct(object)) => break Some(object),
                None => break None,
            }
        };
        DEPTH.set(depth);
        found
    }
}
