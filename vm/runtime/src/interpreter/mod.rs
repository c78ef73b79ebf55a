//! The interpreter.
//!
//! Every opline has a *general* form, which handles all cases and is the definition of what the opline does. The
//! recorder steps through it, and traces call it for what they do not inline. Common oplines also have a *fast*
//! handler, which deals with the usual types and hands anything else to the general form before it has had an effect.
//!
//! A fast handler ends by calling the next one, which compiles to a jump. Calls, returns, loop heads and general forms
//! return to the loop in [`run`], and long code has a general form at intervals, so nothing rests on that optimization.

mod calls;
mod fast;
mod general;
mod link;
mod op;

use std::ptr;

use minivm_lang::flow;
use minivm_lang::opline::{Code, Opcode, Operand};

pub(crate) use calls::{call_from_rust, describe_argument, named_position, run_script};
pub use general::{Next, compute, only_computes, step, switch_target};
pub(crate) use link::{Linked, Literals};
pub use op::Op;
use op::{Ip, Step};

use crate::{Anchor, Frame, FrameHeader, Resume, Throw, ThrowKind, Vm};

/// Runs a frame that has just been entered until it returns, and leaves its result in [`Slot::RESULT`](crate::Slot).
pub fn run_frame(vm: &Vm, frame: Frame) -> Result<(), Throw> {
    frame.add_flag(FrameHeader::ENTRY);
    run(vm, frame, enter(vm, frame))
}

/// Like [`run_frame`], for a frame that the JIT has run part of.
pub fn finish_frame(vm: &Vm, frame: Frame, resume: Resume) -> Result<(), Throw> {
    frame.add_flag(FrameHeader::ENTRY);
    run(vm, frame, after_jit(vm, frame, resume))
}

fn run(vm: &Vm, entry: Frame, (mut frame, mut op): Step) -> Result<(), Throw> {
    while let Some(ip) = Ip::new(op) {
        (frame, op) = ip.dispatch(vm, frame);
    }
    let result = vm.thrown.take().map_or(Ok(()), |throw| Err(unwind(vm, entry, throw)));
    vm.leave(entry);
    result
}

/// Releases the frames from the running one out to `entry`.
#[cold]
fn unwind(vm: &Vm, entry: Frame, mut throw: Throw) -> Throw {
    vm.locate(&mut throw);
    let ends_silence = vm.is_silenced() && !matches!(throw.kind(), ThrowKind::Fatal(_));
    while let (Some(frame), op) = vm.position() {
        let function = frame.user_function();
        let at = function.index_of(op);
        // An opline that throws has still consumed its operands.
        let mut consumed = flow::consumed_temporaries(&function.code, at);
        consumed.sort_unstable();
        for temporary in function.flow().held_temporaries(at) {
            if consumed.binary_search(&temporary).is_err() {
                let value = frame.take(function.temporary(temporary));
                if ends_silence && is_saved_level(&function.code, temporary, at) {
                    vm.end_silence(&value);
                }
            }
        }
        frame.release(function.variables);
        if frame == entry {
            break;
        }
        vm.leave(frame);
    }
    throw
}

/// Whether `temporary`, which is held at opline `at`, is the error level that an `@` saved.
fn is_saved_level(code: &Code, temporary: u32, at: u32) -> bool {
    let definition = code.oplines[..at as usize].iter().rfind(|opline| opline.result == Operand::Tmp(temporary));
    definition.is_some_and(|opline| opline.opcode == Opcode::BeginSilence)
        && code.oplines[at as usize..]
            .iter()
            .find(|opline| opline.op1 == Operand::Tmp(temporary))
            .is_some_and(|opline| opline.opcode == Opcode::EndSilence)
}

#[cold]
fn fail(vm: &Vm, frame: Frame, throw: Throw) -> Step {
    vm.thrown.set(Some(throw));
    (frame, ptr::null())
}

/// Starts a frame whose arguments are in place.
#[inline(always)]
fn enter(vm: &Vm, frame: Frame) -> Step {
    let function = frame.user_function();
    if function.entry.tick() { at_hot_anchor(vm, frame, 0, &function.entry) } else { (frame, function.op(0)) }
}

#[inline(never)]
fn at_hot_anchor(vm: &Vm, frame: Frame, at: u32, anchor: &Anchor) -> Step {
    match &vm.jit {
        Some(jit) => after_jit(vm, frame, jit.enter(vm, frame, at, anchor)),
        None => (frame, frame.user_function().op(at)),
    }
}

#[inline(always)]
fn after_jit(vm: &Vm, frame: Frame, resume: Resume) -> Step {
    match resume {
        Resume::At(frame, op) => (frame, op),
        Resume::Returned => after_return(frame),
        Resume::Threw(throw) => fail(vm, frame, throw),
    }
}

#[inline(always)]
fn after_return(frame: Frame) -> Step {
    match frame.caller() {
        Some(caller) if !frame.has_flag(FrameHeader::ENTRY) => (caller, frame.caller_op().wrapping_add(1)),
        _ => (frame, ptr::null()),
    }
}

/// The handler of every opline that has no fast one, and the slow path of those that do.
#[inline(never)]
fn run_general(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let function = frame.user_function();
    match step(vm, frame, function.index_of(ip.as_ptr())) {
        Ok(Next::At(at)) => (frame, function.op(at)),
        Ok(Next::Entered(callee)) => enter(vm, callee),
        Ok(Next::Returned) => after_return(frame),
        Err(throw) => fail(vm, frame, throw),
    }
}
