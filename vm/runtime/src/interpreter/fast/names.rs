//! Reading variables by their names, and `@`.

use super::*;
use crate::{Str, Variable};

/// The global called `name`, which stays at its address from now on.
pub fn pin_global<'a>(vm: &'a Vm, name: &Str) -> &'a Variable {
    let variable = vm.globals().variable(name);
    variable.pin();
    // SAFETY: the table keeps a pinned variable, and lasts as long as the VM.
    unsafe { &*std::rc::Rc::as_ptr(&variable) }
}

/// The value of a variable that is set, without a count of its own. A local has to be a CV of the running frame.
#[inline]
pub unsafe fn peek_named(vm: &Vm, frame: Frame, name: &Str, is_global: bool) -> Option<ManuallyDrop<Value>> {
    let cell = if is_global { vm.globals().find(name)?.cell() } else { frame.cell(frame.slot_named(name)?) };
    Some((*cell).target_mut().unowned()).filter(|value| !value.is_undef())
}

/// `FetchNamed` of a global with a constant name.
pub(super) unsafe fn fetch_global(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match ip.global().and_then(|variable| defined_copy((*variable.cell()).unowned())) {
        Some(value) => produce::<TMP>(vm, frame, ip, value),
        None => run_general(vm, frame, ip),
    }
}

pub(super) unsafe fn fetch<const IS_GLOBAL: bool, const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    unsafe fn find(vm: &Vm, frame: Frame, name: ManuallyDrop<Value>, is_global: bool) -> Option<Value> {
        Some((*peek_named(vm, frame, name.as_str()?, is_global)?).clone())
    }
    let name = peek_through::<A>(frame, ip, ip.op1);
    let Some(value) = find(vm, frame, name.unowned(), IS_GLOBAL) else { return run_general(vm, frame, ip) };
    frame.init(ip.result, value);
    finish_with::<A>(vm, frame, ip, name)
}

pub(super) unsafe fn begin_silence(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    produce::<TMP>(vm, frame, ip, vm.begin_silence().into())
}

pub(super) unsafe fn end_silence(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    vm.end_silence(&frame.peek(ip.op1));
    ip.next().dispatch(vm, frame)
}
