//! What works on a frame's slots in memory, and `@`.

use super::*;

/// Does the path opline `op` of `function`, unless that takes its general form.
///
/// # Safety
/// The builder has stored the opline's operands, and every variable that has a name.
pub unsafe extern "C" fn walk_path(vm: &Vm, frame: Frame, function: &Function, op: &Op) -> Attempt {
    // SAFETY: the caller's.
    unsafe { interpreter::walk_path(vm, frame, function, op) }.then_some(Value::NULL).into()
}

/// Leaves the value of a variable in `window`, with no count of its own.
///
/// # Safety
/// The builder has stored every variable that has a name. Unless that `is_global`, the frame has its header.
pub unsafe extern "C" fn peek_named(vm: &Vm, frame: Frame, name: Lent<Str>, is_global: bool, window: Frame) -> Attempt {
    // SAFETY: the caller's.
    unsafe {
        interpreter::peek_named(vm, frame, &name, is_global)
            .map(|value| window.init(Slot::RESULT, ManuallyDrop::into_inner(value)))
    }
    .map(|()| Value::NULL)
    .into()
}

pub extern "C" fn begin_silence(vm: &Vm) -> i64 {
    vm.begin_silence()
}

pub extern "C" fn end_silence(vm: &Vm, saved: i64) {
    vm.end_silence(&saved.into());
}
