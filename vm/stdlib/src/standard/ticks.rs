//! Functions for `declare(ticks)`.

use crate::prelude::*;

#[builtin]
fn register_tick_function(call: &Call, callback: Callable, args: &[Value]) -> bool {
    call.vm.add_tick_function(call.arguments[0].clone(), callback.target, args.iter().cloned().collect());
    true
}

#[builtin]
fn unregister_tick_function(vm: &Vm, callback: OneOf<CALLABLE>) -> Result<()> {
    vm.remove_tick_function(callback.0)
}
