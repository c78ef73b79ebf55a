//! Moving values and references between slots, building strings, and plain jumps.

use std::cell::OnceCell;

use super::super::at_hot_anchor;
use super::*;
use crate::{Anchor, Reference, Str, heap};

/// `QmAssign`, and `Assign` to a CV.
pub(super) fn copy<const A: u8, const R: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = peek_through::<A>(frame, ip, ip.op1);
    if (A == CV && value.is_undef()) || (A == TMP && R == TMP && value.tag() == Tag::Ref) {
        return run_general(vm, frame, ip);
    }
    produce::<R>(vm, frame, ip, own::<A>(value))
}

/// `Assign` to the CV `op1`, where the result is used.
pub(super) fn assign_and_keep<const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = peek_through::<B>(frame, ip, ip.op2);
    if (B == CV && value.is_undef()) || frame.peek(ip.op1).tag() > Tag::String {
        return run_general(vm, frame, ip);
    }
    let value = own::<B>(value);
    frame.assign(ip.op1, value.clone());
    produce::<TMP>(vm, frame, ip, value)
}

pub(super) fn copy_temporary(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    produce::<TMP>(vm, frame, ip, (*frame.peek(ip.op1)).clone())
}

pub(super) fn free(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    drop(frame.take(ip.op1));
    after_release(vm, frame, ip, ip.next())
}

pub(super) fn free_iteration(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    drop(frame.take(ip.op1.plus(1)));
    free(vm, frame, ip)
}

pub(super) fn fetch_constant(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match ip.constant() {
        Some(value) => produce::<TMP>(vm, frame, ip, value.clone()),
        None => run_general(vm, frame, ip),
    }
}

pub(super) fn make_reference(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    produce::<TMP>(vm, frame, ip, frame.update(ip.op1, Value::make_reference).into())
}

pub(super) fn assign_reference(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let is_reference = frame.peek(ip.op2).tag() == Tag::Ref;
    if !is_reference {
        return run_general(vm, frame, ip);
    }
    frame.bind(ip.op1, frame.take(ip.op2));
    after_release(vm, frame, ip, ip.next())
}

pub(super) fn bind_global(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let bound = ip.global().map(|variable| frame.bind(ip.op1, variable.make_reference().into()));
    elements::go_on(bound.map(|()| ip.next()), vm, frame, ip)
}

pub(super) fn bind_static(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match ip.linked::<OnceCell<Reference>>().get() {
        Some(reference) => {
            frame.bind(ip.op1, reference.clone().into());
            after_release(vm, frame, ip, ip.jump())
        }
        None => ip.next().dispatch(vm, frame),
    }
}

pub(super) fn jump(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    ip.jump().dispatch(vm, frame)
}

pub(super) fn coalesce<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = peek_through::<A>(frame, ip, ip.op1);
    if value.is_null() {
        return ip.next().dispatch(vm, frame);
    }
    frame.init(ip.result, own::<A>(value));
    ip.jump().dispatch(vm, frame)
}

/// `extended` is the index of the next opline, where the loop's trace starts.
pub(super) fn loop_head(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let anchor = ip.linked::<Anchor>();
    if interrupt::is_pending() {
        run_general(vm, frame, ip)
    } else if anchor.tick() {
        at_hot_anchor(vm, frame, ip.extended.get() as u32, anchor)
    } else {
        (frame, ip.next().as_ptr())
    }
}

pub(super) fn length<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = peek_through::<A>(frame, ip, ip.op1);
    let Some(length) = value.as_str().map(|string| string.len()) else { return run_general(vm, frame, ip) };
    consume::<A>(value);
    produce::<TMP>(vm, frame, ip, length.into())
}

/// Calls `work` on the text of a string or an integer.
#[inline(always)]
fn with_text<T>(value: &Value, work: impl FnOnce(&[u8]) -> Option<T>) -> Option<T> {
    let mut digits = itoa::Buffer::new();
    work(match value.as_str() {
        Some(string) => string,
        None => digits.format(value.as_int()?).as_bytes(),
    })
}

#[inline(never)]
fn joined(a: ManuallyDrop<Value>, b: ManuallyDrop<Value>) -> Option<Str> {
    let join = |a: &[u8], b: &[u8]| heap::fits_string(a.len() + b.len()).then(|| Str::concat(&[a, b]));
    with_text(&a, |a| with_text(&b, |b| join(a, b)))
}

/// Appends to the string in `target`, unless it is `piece` itself or may not fit in memory.
#[inline(always)]
pub(super) fn append_piece(target: &mut Value, piece: &Value) -> Option<()> {
    let string = target.as_str_mut().filter(|string| piece.as_str().is_none_or(|piece| !piece.is_same(string)))?;
    with_text(piece, |text| {
        (string.has_room(text.len()) || heap::fits_string(string.len() + text.len())).then(|| string.push(text))
    })
}

#[inline(never)]
fn append_to(frame: Frame, slot: Slot, piece: ManuallyDrop<Value>) -> bool {
    frame.update_through(slot, |target| append_piece(target, &piece)).is_some()
}

pub(super) fn concat<const A: u8, const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let (a, b) = (peek_through::<A>(frame, ip, ip.op1), peek_through::<B>(frame, ip, ip.op2));
    let result = if A == TMP && a.as_str().is_some_and(|a| !a.is_shared()) && append_to(frame, ip.op1, b.alias()) {
        frame.take(ip.op1)
    } else {
        let Some(string) = joined(a.alias(), b.alias()) else { return run_general(vm, frame, ip) };
        consume::<A>(a);
        string.into()
    };
    consume::<B>(b);
    produce::<TMP>(vm, frame, ip, result)
}

/// `.=` on the CV `result`, and `RopeAdd`.
pub(super) fn append<const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let piece = peek_through::<B>(frame, ip, ip.op2);
    let done = append_to(frame, ip.result, piece.alias());
    if done {
        consume::<B>(piece);
    }
    next_if(done, vm, frame, ip)
}

pub(super) fn start_rope<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let piece = peek_through::<A>(frame, ip, ip.op1);
    if piece.tag() != Tag::String {
        return run_general(vm, frame, ip);
    }
    produce::<TMP>(vm, frame, ip, own::<A>(piece))
}
