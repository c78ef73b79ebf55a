//! Fast handlers, specialized by the kinds of their operands.
//!
//! A handler must not keep a local alive past its last line, or take the address of one: either would turn the call of
//! the next handler from a jump into a call. Work that needs locals goes in a function that is not inlined.

mod arithmetic;
mod branches;
mod calls;
mod elements;
mod generators;
mod moves;
mod objects;
mod select;

use std::mem::ManuallyDrop;

pub(super) use select::select;

use super::op::{Ip, Step};
use super::{after_interrupt, run_general};
use crate::{Frame, Slot, Tag, Value, Vm, interrupt};

/// A constant, whose address is in the op's cache.
const CONST: u8 = 0;
const TMP: u8 = 1;
const CV: u8 = 2;
/// An integer, which is the op's cache.
const INT: u8 = 3;
const UNUSED: u8 = 4;
/// As a result: the next op would only move it into the CV `result`, and is skipped.
const NEXT_CV: u8 = 5;

/// The operand as it is stored, without a count of its own.
#[inline(always)]
fn peek<const KIND: u8>(frame: Frame, ip: Ip, slot: Slot) -> ManuallyDrop<Value> {
    match KIND {
        CONST => ip.linked::<Value>().alias(),
        INT => ManuallyDrop::new((ip.cache.get() as i64).into()),
        _ => frame.peek(slot),
    }
}

/// Like [`peek`], but looks through a CV's reference.
#[inline(always)]
fn peek_through<const KIND: u8>(frame: Frame, ip: Ip, slot: Slot) -> ManuallyDrop<Value> {
    if KIND == CV { frame.peek_through(slot) } else { peek::<KIND>(frame, ip, slot) }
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

/// Stores a result as `KIND` says, and goes on.
#[inline(always)]
fn produce<const KIND: u8>(vm: &Vm, frame: Frame, ip: Ip, value: Value) -> Step {
    let next = if KIND == NEXT_CV { ip.next().next() } else { ip.next() };
    if (KIND == CV || KIND == NEXT_CV) && frame.peek(ip.result).tag().is_counted() {
        let (tag, payload) = value.into_raw();
        return assign_over_counted(vm, frame, ip, next, payload, tag);
    }
    frame.init(ip.result, value);
    next.dispatch(vm, frame)
}

/// Apart, so that the handlers which may come here save no registers.
#[inline(never)]
fn assign_over_counted(vm: &Vm, frame: Frame, ip: Ip, next: Ip, payload: u64, tag: Tag) -> Step {
    // SAFETY: these are the parts of the value that `produce` gave up.
    let value = unsafe { Value::from_raw(tag, payload) };
    if is_typed_reference(frame, ip.result) {
        return assign_checked(vm, frame, ip, next, value);
    }
    frame.assign(ip.result, value);
    // The result is in the CV, so it is the assignment that has released something.
    after_release(vm, frame, next.previous(), next)
}

#[inline(always)]
fn is_typed_reference(frame: Frame, slot: Slot) -> bool {
    frame.peek(slot).as_reference().is_some_and(|reference| reference.is_typed())
}

#[cold]
fn assign_checked(vm: &Vm, frame: Frame, ip: Ip, next: Ip, value: Value) -> Step {
    vm.set_position(frame, next.previous().as_ptr());
    let reference = frame.update(ip.result, Value::make_reference);
    match vm.assign_reference(&reference, value) {
        Ok(_) => after_interrupt(vm, frame, next.previous().as_ptr(), next.as_ptr()),
        Err(throw) => super::fail(vm, frame, throw),
    }
}

/// Goes on at `next`, after any destructors that the releases of `ip` have left waiting.
#[inline(always)]
fn after_release(vm: &Vm, frame: Frame, ip: Ip, next: Ip) -> Step {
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
fn next_if(done: bool, vm: &Vm, frame: Frame, ip: Ip) -> Step {
    if done { ip.next().dispatch(vm, frame) } else { run_general(vm, frame, ip) }
}
