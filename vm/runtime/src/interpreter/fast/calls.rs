//! Calls with positional arguments, and returns.
//!
//! In a `Send*` op, `op2` is the call's window and `extended` the argument's position.

use super::super::{after_return, at_hot_anchor, calls, fail};
use super::*;
use crate::FrameHeader;

pub(super) fn open(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let opened = ip.callee().map(|function| frame.window(ip.result).set_function(function));
    next_if(opened.is_some(), vm, frame, ip)
}

#[inline(always)]
fn may_take_reference(frame: Frame, ip: Ip) -> bool {
    frame.window(ip.op2).function().may_take_reference(ip.extended.get() as u32)
}

#[inline(always)]
fn takes_reference(frame: Frame, ip: Ip) -> bool {
    ip.extended.get() < 63 && may_take_reference(frame, ip)
}

pub(super) fn send<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = peek_through::<A>(frame, ip, ip.op1);
    if may_take_reference(frame, ip) || (A == CV && value.is_undef()) || (A == TMP && value.tag() == Tag::Ref) {
        return send_others::<A>(vm, frame, ip);
    }
    produce::<TMP>(vm, frame, ip, own::<A>(value))
}

#[inline(never)]
fn send_others<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    if A == CV && takes_reference(frame, ip) {
        moves::make_reference(vm, frame, ip)
    } else {
        run_general(vm, frame, ip)
    }
}

pub(super) fn send_this(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    if may_take_reference(frame, ip) { run_general(vm, frame, ip) } else { send::<CV>(vm, frame, ip) }
}

pub(super) fn send_element(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match (may_take_reference(frame, ip), takes_reference(frame, ip)) {
        (false, _) => elements::read_path(vm, frame, ip),
        (true, true) => elements::make_reference(vm, frame, ip),
        (true, false) => run_general(vm, frame, ip),
    }
}

/// `extended` is the number of arguments, and `cache` the flags of the new frame.
pub(super) fn call<const STRICT: bool>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let (window, count) = (frame.window(ip.result), ip.extended.get() as u32);
    let Some(function) = window.function().as_user() else { return call_builtin::<STRICT>(vm, frame, ip) };
    let (first_op, fits) = (function.first_op.get(), vm.stack.has_room(window, function.frame_slots as usize));
    let is_plain = count == function.fixed_parameters
        || (function.code.required_parameters..function.fixed_parameters).contains(&count);
    if !is_plain || window.function().has_call_notices || first_op.is_null() || !fits || interrupt::is_pending() {
        return run_general(vm, frame, ip);
    }
    window.open(Some(frame), ip.as_ptr(), count, ip.cache.get() as u32);
    window.clear_variables(count, function.variables);
    if function.entry.tick() { at_hot_anchor(vm, window, 0, &function.entry) } else { (window, first_op) }
}

#[inline(never)]
fn call_builtin<const STRICT: bool>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let window = frame.window(ip.result);
    let Some(builtin) = window.function().as_builtin().filter(|_| !window.function().has_call_notices) else {
        return run_general(vm, frame, ip);
    };
    window.open(Some(frame), ip.as_ptr(), ip.extended.get() as u32, 0);
    match calls::run_builtin(vm, window, builtin, STRICT) {
        Ok(()) if interrupt::is_pending() => after_interrupt(vm, frame, ip.as_ptr(), ip.next().as_ptr()),
        Ok(()) => (frame, ip.next().as_ptr()),
        Err(throw) => fail(vm, frame, throw),
    }
}

/// `extended` is the set of tags that need no coercion.
pub(super) fn receive(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    next_if(fits(ip, &frame.peek_through(ip.op1)), vm, frame, ip)
}

#[inline(always)]
fn fits(ip: Ip, value: &Value) -> bool {
    let is_known = |object: &crate::Object| ip.class().is_some_and(|known| object.class() == known);
    ip.extended.get() >> value.tag() as u8 & 1 != 0 || value.as_object().is_some_and(is_known)
}

/// Likewise.
pub(super) fn verify<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = peek_through::<A>(frame, ip, ip.op1);
    if !fits(ip, &value) {
        return run_general(vm, frame, ip);
    }
    produce::<TMP>(vm, frame, ip, own::<A>(value))
}

/// `extended` is the number of CVs.
pub(super) fn finish<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = peek_through::<A>(frame, ip, ip.op1);
    if (A == CV && value.is_undef()) || frame.has_flag(FrameHeader::HAS_EXTRAS) {
        return run_general(vm, frame, ip);
    }
    calls::finish(frame, ip.extended.get() as u32, own::<A>(value));
    after_return(vm, frame)
}
