//! Unwinding: releases what frames hold, out to a `catch` or `finally` block or to the frame that Rust is waiting for.

use minivm_lang::flow;
use minivm_lang::opline::{Code, Handler, HandlerKind, Opcode, Operand, Opline};

use super::op::Step;
use crate::value::release;
use crate::{Frame, FrameHeader, Throw, ThrowKind, Value, Vm, interrupt};

/// Returns where a handler takes over, or the throw once `entry` has been released.
#[cold]
pub(super) unsafe fn unwind(vm: &Vm, entry: Frame, mut throw: Throw) -> Result<Step, Throw> {
    if let ThrowKind::Error { .. } = throw.kind() {
        // The error takes its object id before unwinding frees any.
        throw = vm.catchable(throw).map_or_else(|uncatchable| uncatchable, |error| ThrowKind::Object(error).into());
    }
    vm.locate(&mut throw);
    while let (Some(frame), op) = vm.position()
        && frame >= entry
    {
        if throw.is_fatal() {
            vm.runs_destructors.set(false);
        }
        let function = frame.user_function();
        let (code, at) = (&function.code, function.index_of(op));
        // An opline that throws has still consumed its operands.
        let (mut consumed, mut held) = match function.flow().holds_nothing_past(code, at) {
            true => Default::default(),
            false => (flow::consumed_temporaries(code, at), function.flow().held_temporaries(at)),
        };
        consumed.sort_unstable();
        held.retain(|temporary| consumed.binary_search(temporary).is_err());
        let mut release_from = |first: u32, mut throw: Throw| {
            let mut released = held.split_off(held.partition_point(|&temporary| temporary < first));
            flow::order_for_unwinding(code, at, &mut released);
            for temporary in released {
                throw = abandon(vm, code, temporary, at, frame.take(function.temporary(temporary)), throw);
            }
            after_destructors(vm, throw)
        };
        for &Handler { kind, temporary, .. } in
            code.handlers.iter().filter(|handler| (handler.start..handler.end).contains(&at))
        {
            throw = release_from(temporary, throw);
            let (target, pending) = match (kind, vm.catchable(throw)) {
                (HandlerKind::Catch(target) | HandlerKind::Finally(target), Ok(exception)) => {
                    (target, exception.into())
                }
                (HandlerKind::Finally(target), Err(close)) if matches!(close.kind(), ThrowKind::Close) => {
                    (target, Value::TRUE)
                }
                (_, other) => {
                    throw =
                        other.map_or_else(|uncatchable| uncatchable, |exception| ThrowKind::Object(exception).into());
                    continue;
                }
            };
            frame.init(function.temporary(temporary), pending);
            if let HandlerKind::Finally(_) = kind {
                frame.init(function.temporary(temporary + 1), Value::NULL);
            }
            return Ok((frame, function.op(target)));
        }
        throw = release_from(0, throw);
        if frame.has_flag(FrameHeader::GENERATOR) {
            frame.generator().finish(Value::UNDEF);
        }
        frame.release(function.variables);
        vm.leave(frame);
        throw = after_destructors(vm, throw);
        if frame == entry {
            break;
        }
    }
    Err(throw)
}

/// The frame and the opline of the handler that [`unwind`] finds.
pub unsafe fn unwind_to_handler(vm: &Vm, entry: Frame, throw: Throw) -> Result<(Frame, u32), Throw> {
    unwind(vm, entry, throw).map(|(frame, op)| (frame, frame.user_function().index_of(op)))
}

/// Runs the destructors that wait while `throw` is on its way, and returns what goes on.
pub fn after_destructors(vm: &Vm, throw: Throw) -> Throw {
    if interrupt::is_pending() {
        vm.run_destructors(Some(throw)).expect("a throw is only ever replaced")
    } else {
        throw
    }
}

/// Releases `value`, which `temporary` held at opline `at`, and undoes what it stood for.
fn abandon(vm: &Vm, code: &Code, temporary: u32, at: u32, value: Value, throw: Throw) -> Throw {
    let waits_in_finally = |handler: &Handler| {
        handler.kind == HandlerKind::InFinally
            && handler.temporary == temporary
            && (handler.start..handler.end).contains(&at)
    };
    let (earlier, later) = code.oplines.split_at(at as usize);
    let defined_by = |opcode| {
        earlier
            .iter()
            .rfind(|opline| opline.result == Operand::Tmp(temporary))
            .is_some_and(|opline| opline.opcode == opcode)
    };
    let first_use = || later.iter().find(|opline| opline.op1 == Operand::Tmp(temporary));
    match value.as_object() {
        Some(exception) if code.handlers.iter().any(waits_in_finally) => {
            return vm.supersede(Some(ThrowKind::Object(exception.clone()).into()), throw);
        }
        // An object whose constructor has not finished is not destructed.
        Some(object) if is_being_constructed(code, temporary, at) => _ = object.set_needs_destructor(false),
        None if vm.is_silenced()
            && !throw.is_fatal()
            && defined_by(Opcode::BeginSilence)
            && first_use().is_some_and(|opline| opline.opcode == Opcode::EndSilence) =>
        {
            vm.end_silence(&value);
        }
        _ => {}
    }
    release::in_order(value);
    throw
}

/// Whether `temporary` holds the result of a `New` whose constructor has yet to return at opline `at`.
pub fn is_being_constructed(code: &Code, temporary: u32, at: u32) -> bool {
    let ends_search = |opline: &&Opline| {
        opline.result == Operand::Tmp(temporary)
            || opline.opcode == Opcode::DoFcall && opline.result == Operand::Tmp(temporary + 1)
    };
    code.oplines[..at as usize].iter().rfind(ends_search).is_some_and(|opline| opline.opcode == Opcode::New)
}
