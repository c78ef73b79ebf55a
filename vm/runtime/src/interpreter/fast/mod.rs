//! Fast handlers, specialized by the kinds of their operands.
//!
//! A handler must not keep a local alive past its last line, or take the address of one: either would turn the call of
//! the next handler from a jump into a call. Work that needs locals goes in a function that is not inlined. A handler
//! that calls nothing also saves no registers, so the commonest cases jump to a second handler for all that would.
//!
//! A handler may do the work of the oplines after its own too. Those keep their handlers, since a jump or a trace's
//! exit can land on any of them.

mod arithmetic;
mod branches;
mod builtins;
mod calls;
mod classes;
mod elements;
mod generators;
mod moves;
mod names;
mod paths;
mod properties;
mod select;
mod strings;
mod walk;

use std::hint::cold_path;
use std::mem::{self, ManuallyDrop};

pub use names::{peek_named, pin_global};
pub(super) use select::select;
pub use walk::walk_path;

use super::op::{Ip, Step};
use super::{after_interrupt, at_hot_anchor, run_general};
use crate::value::{notes, release};
use crate::{Anchor, Frame, Slot, Tag, Value, Vm, interrupt};

/// A constant, whose address is in the op's cache.
const CONST: u8 = 0;
const TMP: u8 = 1;
const CV: u8 = 2;
/// An integer, which is the op's cache.
const INT: u8 = 3;
const UNUSED: u8 = 4;
/// As a result: the next op would only move it into a CV, its own `result`, and is skipped.
const NEXT_CV: u8 = 5;
/// A float, whose bits are the op's cache.
const FLOAT: u8 = 6;
/// `$this`, for the handlers that gain by knowing it from a CV.
const THIS: u8 = 7;

/// One in this many passes of an anchor returns to the interpreter's loop, which unwinds the native stack wherever the
/// call of a next handler has not become a jump. In a build with assertions, few have.
const PASSES_PER_RETURN: u32 = if cfg!(debug_assertions) { 1 } else { 64 };

/// The operand as it is stored, without a count of its own.
#[inline(always)]
unsafe fn peek<const KIND: u8>(frame: Frame, ip: Ip, slot: Slot) -> ManuallyDrop<Value> {
    match KIND {
        CONST => ip.linked::<Value>().unowned(),
        INT => ManuallyDrop::new((ip.cache.get() as i64).into()),
        FLOAT => ManuallyDrop::new(f64::from_bits(ip.cache.get() as u64).into()),
        // SAFETY: where an opline has `$this` as an operand, the context is an object.
        THIS => ManuallyDrop::new(unsafe { Value::from_raw(Tag::Object, frame.peek(Slot::CONTEXT).payload()) }),
        _ => frame.peek(slot),
    }
}

/// Like [`peek`], but looks through a CV's reference.
#[inline(always)]
unsafe fn peek_through<const KIND: u8>(frame: Frame, ip: Ip, slot: Slot) -> ManuallyDrop<Value> {
    let value = peek::<KIND>(frame, ip, slot);
    if KIND == CV && value.tag() == Tag::Ref {
        cold_path();
        return frame.peek_through(slot);
    }
    value
}

/// A copy of what a variable, a property or an element holds, through its reference, unless it is undefined.
#[inline(always)]
fn defined_copy(stored: ManuallyDrop<Value>) -> Option<Value> {
    if !stored.tag().is_counted() {
        return (!stored.is_undef()).then(|| ManuallyDrop::into_inner(stored));
    }
    if let Some(reference) = stored.as_reference() {
        cold_path();
        return Some(reference.get());
    }
    Some((*stored).clone())
}

/// Takes over a temporary, or copies anything else that is defined.
#[inline(always)]
unsafe fn acquire<const KIND: u8>(frame: Frame, ip: Ip, slot: Slot) -> Option<Value> {
    let value = peek::<KIND>(frame, ip, slot);
    if KIND == CV { defined_copy(value) } else { Some(own::<KIND>(value)) }
}

/// Undoes [`acquire`].
#[inline(always)]
fn give_back<const KIND: u8>(value: Value) {
    if KIND == TMP { mem::forget(value) } else { release::shared(value) }
}

/// Takes over a temporary that was peeked at, or copies anything else.
#[inline(always)]
fn own<const KIND: u8>(value: ManuallyDrop<Value>) -> Value {
    if KIND == TMP { ManuallyDrop::into_inner(value) } else { (*value).clone() }
}

/// Releases an operand that was peeked at, if it is a temporary.
#[inline(always)]
fn consume<const KIND: u8>(value: ManuallyDrop<Value>) {
    if KIND == TMP {
        drop(ManuallyDrop::into_inner(value));
    }
}

/// Whether consuming the operand would free it, or has to be noted for the collector.
#[inline(always)]
fn is_last_owner<const KIND: u8>(value: &Value) -> bool {
    KIND == TMP && value.tag().is_counted() && notes::is_slow_release(value.owners())
}

/// [`consume`] for an operand that is not the last owner.
#[inline(always)]
fn consume_shared<const KIND: u8>(value: ManuallyDrop<Value>) {
    if KIND == TMP {
        release::shared(ManuallyDrop::into_inner(value));
    }
}

/// Stores a result as `KIND` says, and goes on.
#[inline(always)]
unsafe fn produce<const KIND: u8>(vm: &Vm, frame: Frame, ip: Ip, value: Value) -> Step {
    let ip = if KIND == NEXT_CV { ip.next() } else { ip };
    if (KIND == CV || KIND == NEXT_CV) && frame.peek(ip.result).tag().is_counted() {
        cold_path();
        let (tag, payload) = value.into_raw();
        return assign_over_counted(vm, frame, ip, payload, tag);
    }
    frame.init(ip.result, value);
    ip.next().dispatch(vm, frame)
}

#[inline(never)]
unsafe fn assign_over_counted(vm: &Vm, frame: Frame, ip: Ip, payload: u64, tag: Tag) -> Step {
    if is_typed_reference(frame, ip.result) {
        return assign_checked(vm, frame, ip, payload, tag);
    }
    // SAFETY: these are the parts of the value that `produce` gave up.
    let value = unsafe { Value::from_raw(tag, payload) };
    let old = frame.update_through(ip.result, |variable| variable.exchange(value));
    release_and_go_on(vm, frame, ip, ip.next(), old)
}

/// Ends `ip` by releasing `value`, and goes on at `next`.
#[inline(always)]
unsafe fn release_and_go_on(vm: &Vm, frame: Frame, ip: Ip, next: Ip, value: Value) -> Step {
    #[inline(never)]
    unsafe fn free(vm: &Vm, frame: Frame, ip: Ip, next: Ip, payload: u64, tag: Tag) -> Step {
        // SAFETY: these are the parts of the value that the caller gave up, and it is either freed or forgotten.
        let string = unsafe { Value::from_raw(tag, payload) }.into_str().map_err(mem::forget);
        match string.and_then(|string| string.free_if_short().map_err(mem::forget)) {
            Ok(()) => next.dispatch(vm, frame),
            Err(()) => free_any(vm, frame, ip, next, payload, tag),
        }
    }
    #[inline(never)]
    unsafe fn free_any(vm: &Vm, frame: Frame, ip: Ip, next: Ip, payload: u64, tag: Tag) -> Step {
        // SAFETY: these are the parts of the value that the caller gave up.
        drop(unsafe { Value::from_raw(tag, payload) });
        after_release(vm, frame, ip, next)
    }
    if is_last_owner::<TMP>(&value) {
        let (tag, payload) = value.into_raw();
        return free(vm, frame, ip, next, payload, tag);
    }
    release::shared(value);
    next.dispatch(vm, frame)
}

#[inline(always)]
unsafe fn is_typed_reference(frame: Frame, slot: Slot) -> bool {
    frame.peek(slot).as_reference().is_some_and(|reference| reference.is_typed())
}

#[cold]
#[inline(never)]
unsafe fn assign_checked(vm: &Vm, frame: Frame, ip: Ip, payload: u64, tag: Tag) -> Step {
    vm.set_position(frame, ip.as_ptr());
    let reference = frame.update(ip.result, Value::make_reference);
    // SAFETY: these are the parts of the value that `produce` gave up.
    let value = unsafe { Value::from_raw(tag, payload) };
    let function = frame.user_function();
    let opline = &function.code.oplines[function.index_of(ip.as_ptr()) as usize];
    match vm.check_if_caught(opline, &reference, value).and_then(|value| vm.assign_reference(&reference, value)) {
        Ok(_) => after_interrupt(vm, frame, ip.as_ptr(), ip.next().as_ptr()),
        Err(throw) => super::fail(vm, frame, throw),
    }
}

/// Ends `ip` by consuming an operand that was peeked at.
#[inline(always)]
unsafe fn finish_with<const KIND: u8>(vm: &Vm, frame: Frame, ip: Ip, operand: ManuallyDrop<Value>) -> Step {
    if KIND == TMP {
        release_and_go_on(vm, frame, ip, ip.next(), ManuallyDrop::into_inner(operand))
    } else {
        ip.next().dispatch(vm, frame)
    }
}

/// Goes on at `next`, after any destructors that the releases of `ip` have left waiting.
#[inline(always)]
unsafe fn after_release(vm: &Vm, frame: Frame, ip: Ip, next: Ip) -> Step {
    if interrupt::is_pending() {
        after_interrupt(vm, frame, ip.as_ptr(), next.as_ptr())
    } else {
        next.dispatch(vm, frame)
    }
}

/// Whether consuming the operand would free it and what it holds, which is left to the general form.
#[inline(always)]
fn frees_others<const KIND: u8>(value: &Value) -> bool {
    KIND == TMP && value.tag() > Tag::String && value.owners() == 1
}

/// Goes on if `done`, and otherwise leaves the opline to its general form.
#[inline(always)]
unsafe fn next_if(done: bool, vm: &Vm, frame: Frame, ip: Ip) -> Step {
    if done { ip.next().dispatch(vm, frame) } else { run_general(vm, frame, ip) }
}

/// Goes on at `next` after releases, or else leaves the opline to its general form.
#[inline(always)]
unsafe fn go_on(next: Option<Ip>, vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match next {
        Some(next) => after_release(vm, frame, ip, next),
        None => run_general(vm, frame, ip),
    }
}

/// Counts a pass of `anchor`, which is at `next`, and goes on there.
#[inline(always)]
unsafe fn pass_anchor(vm: &Vm, frame: Frame, next: Ip, anchor: &Anchor) -> Step {
    #[inline(never)]
    unsafe fn now_and_then(vm: &Vm, frame: Frame, next: Ip, anchor: &Anchor) -> Step {
        match anchor.countdown.get() {
            0 => at_hot_anchor(vm, frame, anchor.at, anchor),
            _ => (frame, next.as_ptr()),
        }
    }
    anchor.tick();
    if anchor.countdown.get().is_multiple_of(PASSES_PER_RETURN) {
        cold_path();
        return now_and_then(vm, frame, next, anchor);
    }
    next.dispatch(vm, frame)
}
