//! Moving values and references between slots, and plain jumps.

use std::cell::OnceCell;

use super::*;
use crate::Reference;

/// `QmAssign`, and `Assign` to a CV.
pub(super) unsafe fn copy<const A: u8, const R: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match acquire::<A>(frame, ip, ip.op1) {
        Some(value) if !(A == TMP && R != CV && value.tag() == Tag::Ref) => produce::<R>(vm, frame, ip, value),
        other => {
            mem::forget(other);
            run_general(vm, frame, ip)
        }
    }
}

/// `QmAssign` of a constant or a CV, and the `Jmp` after it.
pub(super) unsafe fn copy_and_jump<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let Some(value) = acquire::<A>(frame, ip, ip.op1) else { return run_general(vm, frame, ip) };
    frame.init(ip.result, value);
    ip.next().jump().dispatch(vm, frame)
}

/// `Assign` to the CV `op1`, where the result is used.
pub(super) unsafe fn assign_and_keep<const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    if is_typed_reference(frame, ip.op1) {
        return run_general(vm, frame, ip);
    }
    let Some(value) = acquire::<B>(frame, ip, ip.op2) else { return run_general(vm, frame, ip) };
    frame.init(ip.result, value.clone());
    let old = frame.update_through(ip.op1, |variable| variable.exchange(value));
    release_and_go_on(vm, frame, ip, ip.next(), old)
}

pub(super) unsafe fn unset(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let old = frame.update(ip.op1, |variable| variable.exchange(Value::UNDEF));
    release_and_go_on(vm, frame, ip, ip.next(), old)
}

pub(super) unsafe fn copy_temporary(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    produce::<TMP>(vm, frame, ip, (*frame.peek(ip.op1)).clone())
}

pub(super) unsafe fn free(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    release_and_go_on(vm, frame, ip, ip.next(), frame.take(ip.op1))
}

pub(super) unsafe fn free_iteration(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    if frame.peek(ip.op1).tag() == Tag::Array { free(vm, frame, ip) } else { run_general(vm, frame, ip) }
}

pub(super) unsafe fn fetch_constant(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match ip.constant() {
        Some(value) => produce::<TMP>(vm, frame, ip, value.clone()),
        None => run_general(vm, frame, ip),
    }
}

pub(super) unsafe fn make_reference(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    unsafe fn allocate(vm: &Vm, frame: Frame, ip: Ip) -> Step {
        produce::<TMP>(vm, frame, ip, frame.update(ip.op1, Value::make_reference).into())
    }
    let stored = frame.peek(ip.op1);
    if stored.tag() == Tag::Ref { produce::<TMP>(vm, frame, ip, (*stored).clone()) } else { allocate(vm, frame, ip) }
}

pub(super) unsafe fn assign_reference(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let is_reference = frame.peek(ip.op2).tag() == Tag::Ref;
    if !is_reference {
        return run_general(vm, frame, ip);
    }
    let reference = frame.take(ip.op2);
    release_and_go_on(vm, frame, ip, ip.next(), frame.update(ip.op1, |variable| variable.exchange(reference)))
}

pub(super) unsafe fn bind_global(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let bound = ip.global().map(|variable| frame.bind(ip.op1, variable.make_reference().into()));
    go_on(bound.map(|()| ip.next()), vm, frame, ip)
}

pub(super) unsafe fn bind_static(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match ip.linked::<OnceCell<Reference>>().get() {
        Some(reference) => {
            let old = frame.update(ip.op1, |variable| variable.exchange(reference.clone().into()));
            release_and_go_on(vm, frame, ip, ip.jump(), old)
        }
        None => ip.next().dispatch(vm, frame),
    }
}

pub(super) unsafe fn jump(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    ip.jump().dispatch(vm, frame)
}

pub(super) unsafe fn coalesce<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = peek_through::<A>(frame, ip, ip.op1);
    if value.is_null() {
        return ip.next().dispatch(vm, frame);
    }
    frame.init(ip.result, own::<A>(value));
    ip.jump().dispatch(vm, frame)
}

/// `Jmp` to a loop head.
pub(super) unsafe fn repeat(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    loop_head(vm, frame, ip.jump())
}

#[inline(always)]
pub(super) unsafe fn loop_head(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    // Whatever makes a destructor wait or allocates much polls by itself, so this need not at every pass.
    #[inline(never)]
    unsafe fn polling(vm: &Vm, frame: Frame, ip: Ip) -> Step {
        if interrupt::is_pending() {
            run_general(vm, frame, ip)
        } else {
            pass_anchor(vm, frame, ip.next(), ip.linked())
        }
    }
    let countdown = &ip.linked::<Anchor>().countdown;
    let left = countdown.get().wrapping_sub(1);
    if left.is_multiple_of(PASSES_PER_RETURN) {
        cold_path();
        return polling(vm, frame, ip);
    }
    countdown.set(left);
    ip.next().dispatch(vm, frame)
}
