//! The interpreter.
//!
//! Every opline has a *general* form, which handles all cases and is the definition of what the opline does. The
//! recorder steps through it, and traces call it for what they do not inline. Common oplines also have a *fast*
//! handler, which deals with the usual types and hands anything else to the general form before it has had an effect.
//!
//! A fast handler ends by calling the next one, which compiles to a jump. Returns and general forms go back to the
//! loop in [`run`], calls and loop heads do so now and then, and long code has a general form at intervals, so nothing
//! rests on that optimization.
//!
//! # Safety
//!
//! The `unsafe fn`s here, handlers included, share one contract: the frame is on the stack and has come to the opline, and
//! the op is that opline's. The rest follows from [`flow::check`], which says what each temporary holds there, and from the
//! linker, which has given each op the slots and the cache that its handler expects.
#![allow(unsafe_op_in_unsafe_fn, reason = "nearly every line here rests on the one contract above")]
#![allow(clippy::missing_safety_doc, reason = "it is stated once, above")]

mod calls;
mod fast;
mod general;
mod link;
mod op;
mod property_cache;
mod site;
mod unwind;
mod watching;

use std::ptr;

use minivm_lang::flow;

pub(crate) use calls::{call_from_rust, describe_argument, named_position, run_directly, run_script, run_with_surplus};
pub use calls::{header_flags, open_frame};
pub use fast::{peek_named, pin_global, walk_path};
pub use general::{ImplicitCall, Next, Phase, compute, is_kept_by_foreach, next_of_object, step, switch_target};
pub(crate) use link::{Linked, Literals};
pub use op::Op;
use op::{Ip, Step};
use site::Site;
pub use unwind::{after_destructors, is_being_constructed, unwind_to_handler};

use crate::object::Pause;
use crate::{Anchor, Frame, FrameHeader, Resume, Throw, UserFunction, Value, Vm, interrupt};

/// Runs a frame that has just been entered until it returns, and leaves its result in [`Slot::RESULT`](crate::Slot).
pub unsafe fn run_frame(vm: &Vm, frame: Frame) -> Result<(), Throw> {
    run_frame_from(vm, frame, frame.start())
}

/// Like [`run_frame`], for a frame that has come as far as `anchor`.
#[inline]
pub unsafe fn run_frame_from(vm: &Vm, frame: Frame, anchor: &Anchor) -> Result<(), Throw> {
    frame.add_flag(FrameHeader::ENTRY);
    run(vm, frame, start_at(vm, frame, anchor))
}

/// Like [`run_frame`], for a frame that the JIT has run part of.
pub unsafe fn finish_frame(vm: &Vm, frame: Frame, resume: Resume) -> Result<(), Throw> {
    frame.add_flag(FrameHeader::ENTRY);
    run(vm, frame, after_jit(vm, frame, resume))
}

/// Goes on with a generator's frame by sending a value to `pause`, or throwing there.
#[inline]
pub(crate) unsafe fn resume(vm: &Vm, frame: Frame, pause: &Pause, input: Result<Value, Throw>) -> Result<(), Throw> {
    frame.add_flag(FrameHeader::ENTRY);
    vm.set_position(frame, frame.user_function().op(pause.at()));
    let start = input.map(|sent| {
        if let Some(slot) = pause.sent {
            frame.init(slot, sent);
        }
        start_at(vm, frame, &pause.anchor)
    });
    run(vm, frame, start.unwrap_or_else(|throw| fail(vm, frame, throw)))
}

#[inline(never)]
pub(crate) unsafe fn run(vm: &Vm, entry: Frame, (mut frame, mut op): Step) -> Result<(), Throw> {
    loop {
        while let Some(ip) = Ip::new(op) {
            (frame, op) = ip.dispatch(vm, frame);
        }
        let Some(throw) = vm.thrown.take() else { break };
        (frame, op) = unwind::unwind(vm, entry, throw)?;
    }
    vm.leave(entry);
    Ok(())
}

/// Ends opline `at`, after which `frame` goes on at `next`: runs the destructors that it left waiting, and polls.
/// What that throws is the opline's own throw.
#[inline(always)]
pub unsafe fn finish_opline(vm: &Vm, frame: Frame, at: u32, next: u32) -> Result<(), Throw> {
    #[cold]
    unsafe fn interrupted(vm: &Vm, frame: Frame, at: u32, next: u32) -> Result<(), Throw> {
        let function = frame.user_function();
        vm.set_position(frame, function.op(at));
        vm.poll().inspect_err(|_| {
            let jumped = function.code.oplines[at as usize].jump_target() == Some(next);
            let defined = flow::defined_temporaries(&function.code, at, jumped);
            defined.into_iter().for_each(|temporary| drop(frame.take(function.temporary(temporary))));
        })
    }
    if interrupt::is_pending() { interrupted(vm, frame, at, next) } else { Ok(()) }
}

/// [`finish_opline`] for a handler that has found the interrupt flag set.
#[cold]
#[inline(never)]
unsafe fn after_interrupt(vm: &Vm, frame: Frame, op: *const Op, next: *const Op) -> Step {
    let function = frame.user_function();
    finish_opline(vm, frame, function.index_of(op), function.index_of(next))
        .map_or_else(|throw| fail(vm, frame, throw), |()| (frame, next))
}

#[cold]
fn fail(vm: &Vm, frame: Frame, throw: Throw) -> Step {
    vm.thrown.set(Some(throw));
    (frame, ptr::null())
}

/// Starts a frame whose arguments are in place.
#[inline(always)]
unsafe fn enter(vm: &Vm, frame: Frame) -> Step {
    start_at(vm, frame, frame.start())
}

#[inline(always)]
unsafe fn start_at(vm: &Vm, frame: Frame, anchor: &Anchor) -> Step {
    if anchor.tick() {
        at_hot_anchor(vm, frame, anchor.at, anchor)
    } else {
        (frame, frame.user_function().op(anchor.at))
    }
}

#[inline(never)]
unsafe fn at_hot_anchor(vm: &Vm, frame: Frame, at: u32, anchor: &Anchor) -> Step {
    match &vm.jit {
        Some(jit) => after_jit(vm, frame, jit.enter(vm, frame, at, anchor)),
        None => (frame, frame.user_function().op(at)),
    }
}

#[inline(always)]
unsafe fn after_jit(vm: &Vm, frame: Frame, resume: Resume) -> Step {
    match resume {
        Resume::At(frame, op) => (frame, op),
        Resume::Returned(frame) => after_return(vm, frame),
        Resume::Threw(throw) => fail(vm, frame, throw),
    }
}

#[inline(always)]
unsafe fn after_return(vm: &Vm, frame: Frame) -> Step {
    match frame.caller() {
        Some(caller) if !frame.has_flag(FrameHeader::ENTRY | FrameHeader::PHASES) => {
            let (call, next) = (frame.caller_op(), frame.caller_op().wrapping_add(1));
            if interrupt::is_pending() { after_interrupt(vm, caller, call, next) } else { (caller, next) }
        }
        Some(caller) if !frame.has_flag(FrameHeader::ENTRY) => after_implicit_call(vm, caller, frame),
        _ => (frame, ptr::null()),
    }
}

/// The handler of every opline that has no fast one, and the slow path of those that do.
#[inline(never)]
unsafe fn run_general(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    run_phase(vm, frame, frame.user_function().index_of(ip.as_ptr()), Phase::Start)
}

#[inline(never)]
unsafe fn after_implicit_call(vm: &Vm, caller: Frame, callee: Frame) -> Step {
    let (function, phase) = (caller.user_function(), callee.phase());
    let at = function.index_of(callee.caller_op());
    if function.is_watched(at) { watching::sample(vm, caller, at, phase) } else { run_phase(vm, caller, at, phase) }
}

#[inline(always)]
unsafe fn run_phase(vm: &Vm, frame: Frame, at: u32, phase: Phase) -> Step {
    let function = frame.user_function();
    after_step(vm, frame, function, step(vm, frame, at, phase))
}

#[inline(always)]
unsafe fn after_step(vm: &Vm, frame: Frame, function: &UserFunction, next: Result<Next, Throw>) -> Step {
    match next {
        Ok(Next::At(at)) => (frame, function.op(at)),
        Ok(Next::Entered(callee)) => enter(vm, callee),
        Ok(Next::Returned) => after_return(vm, frame),
        Err(throw) => fail(vm, frame, throw),
    }
}

/// Runs the builtin whose arguments are in `window`, as called from `caller`, and leaves its result there.
#[inline]
pub unsafe fn call_builtin(
    vm: &Vm,
    caller: Frame,
    call: *const Op,
    window: Frame,
    count: u32,
    strict: bool,
) -> Result<(), Throw> {
    window.open(Some(caller), call, count, 0);
    calls::run_builtin(vm, window, window.function().as_builtin().expect("the caller has checked"), strict)
}
