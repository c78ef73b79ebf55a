//! What a script has defined, and the arguments of its functions.

use minivm_runtime::Frame;
use minivm_runtime::builtin::ClassKind;
use minivm_runtime::class::is_visible;

use super::extensions;
use crate::prelude::*;
use crate::standard::dump::Ancestors;

#[builtin(stays_inside)]
#[expect(non_snake_case, reason = "PHP's name for the parameter")]
fn clone(vm: &Vm, object: &Object, #[optional("[]")] withProperties: Option<&Array>) -> Result<Object> {
    vm.clone_object(object, withProperties, vm.scope())
}

#[builtin(no_side_effects, inline = FunctionExists)]
fn function_exists(vm: &Vm, function: &Str) -> bool {
    vm.function_named(function).is_some()
}

#[builtin(stays_inside)]
fn get_defined_functions(call: &Call, #[optional("true")] exclude_disabled: Option<bool>) -> Result<Array> {
    if exclude_disabled.is_some() {
        call.deprecated("The $exclude_disabled parameter has no effect since PHP 8.0")?;
    }
    let builtins = call.vm.library().extensions.iter().flat_map(|extension| extensions::functions_of(extension));
    let internal: Array = builtins.filter(|name| !call.vm.is_disabled(name.as_bytes())).map(Value::from).collect();
    let user: Array = call.vm.user_function_names().into_iter().map(Value::from).collect();
    Ok(record([("internal", internal.into()), ("user", user.into())]))
}

#[builtin(stays_inside, alias(get_required_files))]
fn get_included_files(vm: &Vm) -> Array {
    vm.included_files().into_iter().map(Value::from).collect()
}

/// The positional arguments of the function that called the builtin.
fn calling_function(call: &Call, complaint: &str) -> Result<Frame> {
    let frame = call.vm.calling_frame()?;
    if frame.user_function().code.name.is_empty() {
        return Err(Throw::error(format!("{}() {complaint}", call.builtin.name)));
    }
    Ok(frame)
}

fn callers_arguments(call: &Call, complaint: &str) -> Result<Array> {
    let all = calling_function(call, complaint)?.passed_arguments();
    Ok(if all.layout().is_list() { all } else { all.iter().filter(|(key, _)| matches!(key, Key::Int(_))).collect() })
}

#[builtin(stays_inside)]
fn func_get_args(call: &Call) -> Result<Array> {
    callers_arguments(call, "cannot be called from the global scope")
}

#[builtin(stays_inside)]
fn func_num_args(call: &Call) -> Result<usize> {
    Ok(calling_function(call, "must be called from a function context")?.argument_count() as usize)
}

#[builtin(stays_inside)]
fn func_get_arg(call: &Call, position: i64) -> Result<Value> {
    call.require(position >= 0, 1, NOT_NEGATIVE)?;
    let complaint = "must be less than the number of the arguments passed to the currently executed function";
    let argument = callers_arguments(call, "cannot be called from the global scope")?.get(position);
    argument.ok_or_else(|| call.value_error(1, complaint))
}

#[builtin(stays_inside)]
fn define(call: &Call, constant_name: &[u8], value: &Value, #[default(false)] case_insensitive: bool) -> Result<bool> {
    call.require(memchr::memmem::find(constant_name, b"::").is_none(), 1, "cannot be a class constant")?;
    if case_insensitive {
        let reason = "is ignored since declaration of case-insensitive constants is no longer supported";
        call.vm.warning(call.about(3, reason))?;
    }
    call.vm.define_constant(constant_name, without_references(call, value, &mut Ancestors::default())?)
}

/// A copy that no assignment can change.
fn without_references(call: &Call, value: &Value, ancestors: &mut Ancestors) -> Result<Value> {
    let Some(array) = value.as_array() else { return Ok(value.clone()) };
    call.require(ancestors.enter(call.vm, array)?, 2, "cannot be a recursive array")?;
    let copy: Result<Array> =
        array.iter().map(|(key, value)| Ok((key, without_references(call, &value, ancestors)?))).collect();
    ancestors.leave(array);
    copy.map(Value::from)
}

/// The class and the constant of a name such as `A::B`.
pub fn split_class_constant(name: &[u8]) -> Option<(&[u8], &[u8])> {
    crate::standard::string::find_byte(name, b':')?;
    name.windows(2).rposition(|pair| pair == b"::").filter(|&end| end > 0).map(|end| (&name[..end], &name[end + 2..]))
}

/// The class that the caller means by `name`, which may be `self`, `parent` or `static`.
pub fn class_in_scope(vm: &Vm, name: &[u8]) -> Result<Option<&'static Class>> {
    let is_named = |keyword: &&str| name.eq_ignore_ascii_case(keyword.as_bytes());
    let keyword = ["self", "parent", "static"].into_iter().find(is_named).unwrap_or_default();
    let refusal = |reason| Throw::error(bytes!["Cannot access \"", keyword, "\" when ", reason]);
    let scope = || vm.scope().ok_or_else(|| refusal("no class scope is active"));
    match keyword {
        "self" => scope().map(Some),
        "parent" => scope()?.parent.ok_or_else(|| refusal("current class scope has no parent")).map(Some),
        "static" => scope().map(|_| vm.user_frame().and_then(Frame::called_class)),
        _ => vm.load_class(name),
    }
}

/// A constant outside any class.
pub fn global_constant<'vm>(vm: &'vm Vm, name: &[u8]) -> Result<Option<&'vm Value>> {
    // This one depends on the running file.
    if name.ends_with(b"_OFFSET__") {
        vm.refuse_speculation()?;
    }
    Ok(vm.constant(name))
}

#[builtin(no_side_effects, inline = Defined)]
fn defined(vm: &Vm, constant_name: &[u8]) -> Result<bool> {
    let Some((class, name)) = split_class_constant(constant_name) else {
        return Ok(global_constant(vm, constant_name)?.is_some());
    };
    vm.refuse_speculation()?;
    let class = class_in_scope(vm, class)?.filter(|class| class.kind() != ClassKind::Trait);
    Ok(class.and_then(|class| class.constants.get(name)).is_some_and(|constant| {
        is_visible(constant.declaration.modifiers.visibility, constant.class, constant.class, vm.scope())
    }))
}

#[builtin(stays_inside)]
fn get_defined_vars(vm: &Vm) -> Result<Array> {
    Ok(vm.calling_frame()?.defined_variables())
}
