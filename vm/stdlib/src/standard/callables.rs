//! Calling what a value names.

use crate::prelude::*;
use minivm_runtime::Frame;

#[builtin(stays_inside)]
fn call_user_func(call: &Call, callback: Callable, #[forwarded] args: &[Value]) -> Result<Value> {
    call.forward(&callback, args)
}

#[builtin(stays_inside)]
fn call_user_func_array(callback: Callable, args: &Array) -> Result<Value> {
    callback.call_with_array(args)
}

/// Has a static method see the caller's `static`, if that is derived from the class that it would have seen.
fn with_called_class<'vm>(vm: &Vm, mut callback: Callable<'vm>) -> Callable<'vm> {
    let classes = vm.user_frame().and_then(Frame::called_class).zip(callback.target.context.as_class());
    if let Some((called, _)) = classes.filter(|(called, named)| called.is_a(named)) {
        callback.target.context = called.into();
    }
    callback
}

#[builtin(stays_inside)]
fn forward_static_call(vm: &Vm, callback: Callable, args: &[Value]) -> Result<Value> {
    vm.scope().ok_or_else(|| Throw::error("Cannot call forward_static_call() when no class scope is active"))?;
    with_called_class(vm, callback).call(args.to_vec())
}

#[builtin(stays_inside)]
fn forward_static_call_array(vm: &Vm, callback: Callable, args: &Array) -> Result<Value> {
    with_called_class(vm, callback).call_with_array(args)
}

#[builtin(stays_inside)]
fn is_callable(
    vm: &Vm,
    value: &Value,
    #[default(false)] syntax_only: bool,
    #[optional("null")] callable_name: Option<&Reference>,
) -> Result<bool> {
    if let Some(name) = callable_name {
        vm.assign_reference(name, ops::callable_name(vm, value)?.into())?;
    }
    match value.view() {
        View::String(_) if syntax_only => Ok(true),
        View::Array(pair) if syntax_only => {
            let tags = [0, 1].map(|index: i64| pair.get(index).map(|member| member.tag()));
            Ok(pair.len() == 2 && matches!(tags, [Some(Tag::String | Tag::Object), Some(Tag::String)]))
        }
        _ => match vm.callable(value) {
            Err(Uncallable::Threw(throw)) => Err(throw),
            found => Ok(found.is_ok()),
        },
    }
}
