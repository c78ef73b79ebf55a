//! Calls with positional arguments, and returns.
//!
//! In a `Send*` op, `op2` is the call's window and `extended` has the bit of the argument's position. With `CALLS`, a
//! handler also does the `DoFcall` after it.

use super::super::calls::clear_variables;
use super::super::{Op, after_return};
use super::*;
use crate::{FrameHeader, Object};

/// As a number of CVs: this many or more, which a return releases in a loop.
pub(super) const MANY: u32 = 4;

/// What a `DoFcall` op holds. Its `extended` has the bit of the count.
pub(super) struct CallSite {
    pub count: u32,
    /// Of the new frame.
    pub flags: u32,
    pub strict: bool,
}

impl CallSite {
    pub fn store(self, op: &Op) {
        op.extended.set(1i32.unbounded_shl(self.count));
        op.cache.set(self.count as usize | (self.flags as usize) << 32 | usize::from(self.strict) << 48);
    }

    #[inline(always)]
    pub fn of(ip: Ip) -> Self {
        let bits = ip.cache.get();
        Self { count: bits as u32, flags: u32::from((bits >> 32) as u16), strict: bits >> 48 != 0 }
    }
}

pub(super) unsafe fn open(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let opened = ip.callee().map(|function| frame.window(ip.result).set_function(function));
    next_if(opened.is_some(), vm, frame, ip)
}

#[inline(always)]
unsafe fn takes_reference(frame: Frame, ip: Ip) -> bool {
    frame.window(ip.op2).function().takes_any_reference(ip.extended.get() as u32)
}

/// A temporary is already in its argument's slot.
pub(super) unsafe fn send<const A: u8, const CALLS: bool>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    if takes_reference(frame, ip) || (A == TMP && frame.peek(ip.result).tag() == Tag::Ref) {
        cold_path();
        return if A == CV { moves::make_reference(vm, frame, ip) } else { run_general(vm, frame, ip) };
    }
    if A != TMP {
        let Some(value) = acquire::<A>(frame, ip, ip.op1) else { return run_general(vm, frame, ip) };
        frame.init(ip.result, value);
    }
    go_on_to::<CALLS>(vm, frame, ip.next())
}

pub(super) unsafe fn send_property(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    if !takes_reference(frame, ip)
        && let Some(value) = properties::read::<false>(&frame.peek(ip.op1), ip.next())
    {
        frame.init(ip.result, value);
        return ip.plus(2).dispatch(vm, frame);
    }
    walk::walk(vm, frame, ip)
}

pub(super) unsafe fn send_element(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    if takes_reference(frame, ip) { walk::walk(vm, frame, ip) } else { paths::read_element(vm, frame, ip) }
}

/// `SendUser` of a CV.
pub(super) unsafe fn send_copy(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    if takes_reference(frame, ip) { run_general(vm, frame, ip) } else { send::<CV, false>(vm, frame, ip) }
}

/// `RecvVariadic`. `extended` is the set of tags that need no coercion.
pub(super) unsafe fn receive_rest(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    unsafe fn rest(ip: Ip, surplus: ManuallyDrop<Value>) -> Option<Value> {
        let Some(all) = surplus.as_array() else { return Some(crate::Array::new().into()) };
        all.positions().all(|position| fits(ip, &all.peek(position))).then(|| (*surplus).clone())
    }
    match rest(ip, frame.peek(ip.op1)) {
        Some(rest) => produce::<CV>(vm, frame, ip, rest),
        None => run_general(vm, frame, ip),
    }
}

/// Goes on at `ip`, which with `CALLS` is a `DoFcall`.
#[inline(always)]
pub(super) unsafe fn go_on_to<const CALLS: bool>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    if CALLS { enter_or(vm, frame, ip, |vm, frame, ip| ip.dispatch(vm, frame)) } else { ip.dispatch(vm, frame) }
}

#[inline(never)]
pub(super) unsafe fn call(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    enter_or(vm, frame, ip, |vm, frame, ip| builtins::choose_call(vm, frame, ip))
}

#[inline(always)]
unsafe fn enter_or(vm: &Vm, frame: Frame, ip: Ip, otherwise: impl FnOnce(&Vm, Frame, Ip) -> Step) -> Step {
    let window = frame.window(ip.result);
    let Some(function) = window.function().entered_directly(ip.extended.get() as u32) else {
        return otherwise(vm, frame, ip);
    };
    let fits = vm.stack.has_room(window, function.frame_slots as usize);
    let Some(first) = Ip::new(function.first_op.get()).filter(|_| fits && !interrupt::is_pending()) else {
        cold_path();
        return run_general(vm, frame, ip);
    };
    let CallSite { count, flags, .. } = CallSite::of(ip);
    window.open(Some(frame), ip.as_ptr(), count, flags);
    clear_variables(window, count, function.variables);
    pass_anchor(vm, window, first, &function.entry)
}

/// `cache` is the list of the CVs that take the captures.
pub(super) unsafe fn enter_closure(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    frame.enter_closure(ip.op1, ip.linked::<Vec<u32>>());
    ip.next().dispatch(vm, frame)
}

/// That many `Recv` oplines. In each, `extended` is the set of tags that need no coercion.
pub(super) unsafe fn receive<const COUNT: usize>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    unsafe fn others(vm: &Vm, frame: Frame, ip: Ip) -> Step {
        let value = frame.peek_through(ip.op1);
        if fits(ip, &value) || is_callable(vm, frame, ip, value.unowned()) {
            return ip.next().dispatch(vm, frame);
        }
        let widened = frame.peek(ip.op1).as_int().filter(|_| ip.accepts(Tag::Float));
        next_if(widened.map(|number| frame.init(ip.op1, (number as f64).into())).is_some(), vm, frame, ip)
    }
    for index in 0..COUNT {
        let ip = ip.plus(index);
        if !plainly_fits(ip, &frame.peek(ip.op1)) {
            cold_path();
            return others(vm, frame, ip);
        }
    }
    ip.plus(COUNT).dispatch(vm, frame)
}

/// Whether the parameter takes a callable, and `value` plainly is one.
#[inline(never)]
unsafe fn is_callable(vm: &Vm, frame: Frame, ip: Ip, value: ManuallyDrop<Value>) -> bool {
    let parameter = frame.user_function().code.parameters.get((ip.op1.index() - Slot::variable(0).index()) as usize);
    let declared = parameter.and_then(|parameter| parameter.declared_type.as_ref());
    declared.is_some_and(|declared| declared.mask.contains(crate::ops::TypeMask::CALLABLE))
        && vm.plain_target(&value, || frame.function().scope).is_some()
}

#[inline(always)]
fn plainly_fits(ip: Ip, value: &Value) -> bool {
    let is_known = |object: &Object| std::ptr::from_ref(object.class()) as usize == ip.cache.get();
    ip.accepts(value.tag()) || value.as_object().is_some_and(is_known)
}

#[inline(always)]
unsafe fn fits(ip: Ip, value: &Value) -> bool {
    ip.accepts(value.tag())
        || value.as_object().zip(ip.class()).is_some_and(|(object, class)| object.class().is_a(class))
}

/// `extended` is the set of tags that need no coercion.
#[inline(never)]
pub(super) unsafe fn verify<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = peek_through::<A>(frame, ip, ip.op1);
    if !fits(ip, &value) && !value.as_object().is_some_and(|object| is_static_result(frame, object)) {
        return run_general(vm, frame, ip);
    }
    produce::<TMP>(vm, frame, ip, own::<A>(value))
}

/// Whether the function may return `static`, and the object is of that very class.
#[inline(always)]
unsafe fn is_static_result(frame: Frame, object: &Object) -> bool {
    let declared = frame.user_function().code.return_type.as_ref();
    declared
        .is_some_and(|declared| declared.classes.iter().any(|all| matches!(&all[..], [name] if **name == *b"static")))
        && frame.function().has_context
        && classes::called_class(frame) == Some(object.class())
}

/// `Return`, with `VERIFIES` from the `VerifyReturnType` before it. `op2` is the slot after the CVs, of which
/// there are `VARIABLES` unless that is [`MANY`].
pub(super) unsafe fn finish<const A: u8, const VERIFIES: bool, const VARIABLES: u32>(
    vm: &Vm,
    frame: Frame,
    ip: Ip,
) -> Step {
    if VERIFIES && !plainly_fits(ip, &peek::<A>(frame, ip, ip.op1)) {
        cold_path();
        return verify::<A>(vm, frame, ip);
    }
    if frame.has_flag(FrameHeader::RARE_ENDING) {
        return run_general(vm, frame, ip);
    }
    let Some(result) = acquire::<A>(frame, ip, ip.op1) else { return run_general(vm, frame, ip) };
    // The result takes the function's place.
    let has_context = frame.function().has_context;
    frame.init(Slot::RESULT, result);
    let (mut slot, end) = (Slot::variable(0), if VARIABLES == MANY { ip.op2 } else { Slot::variable(VARIABLES) });
    while slot != end {
        if is_last_owner::<TMP>(&frame.peek(slot)) {
            return free_and_return(vm, frame, slot, end, has_context);
        }
        release::shared(frame.take(slot));
        slot = slot.plus(1);
    }
    if has_context {
        if is_last_owner::<TMP>(&frame.peek(Slot::CONTEXT)) {
            return free_and_return(vm, frame, slot, slot, true);
        }
        release::shared(frame.take(Slot::CONTEXT));
    }
    if frame.has_flag(FrameHeader::ENTRY | FrameHeader::PHASES) {
        cold_path();
        return if frame.has_flag(FrameHeader::ENTRY) { (frame, std::ptr::null()) } else { after_return(vm, frame) };
    }
    // Only a frame that Rust waits for has no caller.
    (frame.caller().unwrap_or(frame), frame.caller_op().wrapping_add(1))
}

#[inline(never)]
unsafe fn free_and_return(vm: &Vm, frame: Frame, mut slot: Slot, end: Slot, has_context: bool) -> Step {
    while slot != end {
        release::in_order(frame.take(slot));
        slot = slot.plus(1);
    }
    if has_context {
        release::in_order(frame.take(Slot::CONTEXT));
    }
    after_return(vm, frame)
}
