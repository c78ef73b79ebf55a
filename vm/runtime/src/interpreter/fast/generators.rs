//! `foreach` over a generator, and `yield`.

use minivm_lang::opline::Operand;

use super::super::{Phase, after_return, at_hot_anchor};
use super::*;
use crate::FrameHeader;
use crate::object::{Generator, Pause};

/// `FeFetch` of a generator.
#[inline(never)]
pub(super) unsafe fn resume(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let (subject, has_started) = (frame.peek(ip.op1), frame.peek(ip.op1.plus(1)).payload() != 0);
    let above = frame.window(Slot::RESULT.plus(frame.user_function().frame_slots));
    let is_ready =
        |generator: &Generator| generator.is_next_to_run() && vm.stack.has_room(above, generator.stack_slots());
    let Some(generator) = subject.as_object().filter(|_| has_started).and_then(Generator::of).filter(is_ready) else {
        return run_general(vm, frame, ip);
    };
    let anchor = &generator.pause().anchor;
    let resumed = generator.open_in_loop(frame, ip.as_ptr());
    if anchor.tick() {
        at_hot_anchor(vm, resumed, anchor.at, anchor)
    } else {
        (resumed, resumed.user_function().op(anchor.at))
    }
}

/// `Yield`, whose cache holds its pause once it has run.
pub(super) unsafe fn give<const A: u8, const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = peek_through::<A>(frame, ip, ip.op1);
    let key = if B == UNUSED { Value::UNDEF.unowned() } else { peek_through::<B>(frame, ip, ip.op2) };
    let is_plain = !value.is_undef() && (B == UNUSED || !key.is_undef()) && !frame.has_flag(FrameHeader::CLOSING);
    let Some(pause) = ip.cached::<Pause>().filter(|_| is_plain) else { return run_general(vm, frame, ip) };
    frame.generator().give(frame, pause, own::<B>(key), own::<A>(value));
    match (frame.caller(), Ip::new(frame.caller_op())) {
        (Some(caller), Some(fetch)) if frame.phase() == Phase::Resumed && !frame.has_flag(FrameHeader::ENTRY) => {
            deliver(vm, caller, fetch, frame)
        }
        _ => after_return(vm, frame),
    }
}

/// Ends the `FeFetch` at `ip`, whose generator has yielded from the frame `resumed`.
#[inline(always)]
unsafe fn deliver(vm: &Vm, frame: Frame, ip: Ip, resumed: Frame) -> Step {
    let function = frame.user_function();
    let opline = &function.code.oplines[function.index_of(ip.as_ptr()) as usize];
    let is_checked = |operand, slot| matches!(operand, Operand::Cv(_)) && is_typed_reference(frame, slot);
    if interrupt::is_pending() || is_checked(opline.result, ip.result) || is_checked(opline.op2, ip.op2) {
        return after_return(vm, resumed);
    }
    let generator = resumed.generator();
    let write = |operand, slot, shown| match operand {
        Operand::Cv(_) => frame.assign(slot, generator.shown(shown)),
        Operand::Tmp(_) => frame.init(slot, generator.shown(shown)),
        _ => {}
    };
    write(opline.result, ip.result, Generator::VALUE);
    write(opline.op2, ip.op2, Generator::KEY);
    if interrupt::is_pending() {
        after_interrupt(vm, frame, ip.as_ptr(), ip.next().as_ptr())
    } else {
        (frame, ip.next().as_ptr())
    }
}
