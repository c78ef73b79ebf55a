//! What the frames of a suspended fiber own, for the cycle collector.
//!
//! Showing a count that is not there would free a live value, while leaving one out only keeps a cycle until the script
//! ends. So where an opline was interrupted half way, by a destructor or a handler that suspended, its slots are left out.

use minivm_lang::flow;
use minivm_lang::opline::Opcode;

use crate::{Frame, FrameHeader, Slot, UserFunction, Value};

/// Visits the frames from `top`, which is that of `Fiber::suspend`, down to `bottom`, which owns nothing.
pub(super) fn trace_frames(top: Frame, bottom: Frame, visit: &mut dyn FnMut(&Value)) {
    let (mut frame, mut callee) = (top, None);
    while frame != bottom {
        match (frame.function().as_user(), callee) {
            (Some(function), Some(callee)) => trace_user_frame(frame, function, callee, visit),
            _ => {
                // SAFETY: a suspended frame is as its opline left it, and these are the slots that hold values there.
                unsafe { frame.arguments(frame.argument_count()) }.iter().for_each(&mut *visit);
                trace_context(frame, visit);
            }
        }
        (frame, callee) = (frame.caller().expect("the bottom is below it"), Some(frame));
    }
}

fn trace_context(frame: Frame, visit: &mut dyn FnMut(&Value)) {
    if frame.function().has_context {
        // SAFETY: a suspended frame is as its opline left it, and these are the slots that hold values there.
        visit(&*unsafe { frame.peek(Slot::CONTEXT) });
    }
    if frame.has_flag(FrameHeader::CALLER_HOLDS_CONTEXT) {
        // SAFETY: a suspended frame is as its opline left it, and these are the slots that hold values there.
        visit(&*unsafe { frame.called_on() });
    }
    if frame.has_flag(FrameHeader::HAS_EXTRAS) {
        frame.with_extras(|extras| extras.trace(visit));
    }
}

fn trace_user_frame(frame: Frame, function: &UserFunction, callee: Frame, visit: &mut dyn FnMut(&Value)) {
    use Opcode::*;
    let at = function.index_of(callee.caller_op());
    let opcode = function.code.oplines[at as usize].opcode;
    let is_resumed_by_loop =
        opcode == FeFetch && callee.has_flag(FrameHeader::GENERATOR) && !callee.has_flag(FrameHeader::CLOSING);
    let is_interrupted = callee.has_flag(FrameHeader::CALLBACK) && !is_resumed_by_loop;
    if is_interrupted && matches!(opcode, Return | ReturnByRef | GeneratorCreate | Yield | YieldFrom | GeneratorReturn)
    {
        return;
    }
    trace_context(frame, visit);
    // SAFETY: a suspended frame is as its opline left it, and these are the slots that hold values there.
    (0..function.variables).for_each(|index| visit(&*unsafe { frame.peek(Slot::variable(index)) }));
    if !is_interrupted {
        let consumed = flow::consumed_temporaries(&function.code, at);
        let held = function.flow().held_temporaries(at).into_iter().filter(|held| !consumed.contains(held));
        // SAFETY: a suspended frame is as its opline left it, and these are the slots that hold values there.
        held.for_each(|temporary| visit(&*unsafe { frame.peek(function.temporary(temporary)) }));
    }
}
