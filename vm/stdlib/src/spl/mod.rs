//! The Standard PHP Library's data structures and iterators.

extension!(spl, SPL_MEMBERS, Extension { name: "SPL", needs: &[("json", "Required")] });

pub mod array_object;
mod array_storing;
pub mod autoload;
mod backing;
pub mod caching;
pub mod classes;
pub mod files;
pub mod filters;
pub mod fixed_array;
pub mod heap;
mod inner;
pub mod interfaces;
pub mod iterables;
pub mod linked_list;
pub mod multiple;
pub mod object_storage;
pub mod recursion;
pub mod sequencing;
pub mod tree;
pub mod wrapper;

use minivm_runtime::ThrowKind;
use minivm_runtime::object::Target;

use crate::prelude::*;

/// The properties of `this`, and then some state as if it were in private properties of `owner`.
fn debug_view<const N: usize>(this: &Object, owner: &str, state: [(&str, Value); N]) -> Array {
    let mut view = this.to_array();
    for (name, value) in state {
        view.insert(&Str::new(&bytes!["\0", owner, "\0", name]), value);
    }
    view
}

fn ill_typed_data() -> Throw {
    Throw::of_class("UnexpectedValueException", "Incomplete or ill-typed serialization data")
}

fn array_at(data: &Array, index: i64) -> Option<Array> {
    data.get(index)?.into_array().ok()
}

/// `new $class(...$arguments)`.
fn construct<const N: usize>(vm: &Vm, class: &'static Class, arguments: [Value; N]) -> Result<Object> {
    let object = vm.instantiate(class)?;
    if let Some(function) = class.magic.construct {
        vm.callable_of(Target { function, context: object.clone().into() }).call(arguments)?;
    }
    Ok(object)
}

fn ask(vm: &Vm, object: &Object, method: &str) -> Result<Value> {
    vm.call_method(object, method, []).map(Value::into_dereferenced)
}

fn holds(vm: &Vm, object: &Object, method: &str) -> Result<bool> {
    ask(vm, object, method).map(|answer| ops::is_truthy(&answer))
}

#[inline(always)]
fn overrides(object: &Object, method: &str) -> bool {
    let class = object.class();
    class.file.is_some() && class.method(method.as_bytes()).is_some_and(|method| method.as_user().is_some())
}

/// The flag with which an iterator skips the children whose methods throw.
const CATCH_GET_CHILD: i64 = 16;

/// The result, or none if it is an exception that `flags` says to ignore.
fn tolerate<T>(flags: i64, result: Result<T>) -> Result<Option<T>> {
    let is_exception = |throw: &Throw| matches!(throw.kind(), ThrowKind::Error { .. } | ThrowKind::Object(_));
    match result {
        Err(throw) if flags & CATCH_GET_CHILD != 0 && is_exception(&throw) => Ok(None),
        other => other.map(Some),
    }
}

pub fn call_function<const N: usize>(vm: &Vm, name: &str, arguments: [Value; N]) -> Result<Value> {
    vm.callable(&name.into())?.call(arguments)
}

/// Asks for the memory that a full vector is about to grow into.
#[inline]
fn reserve_growth<T>(vm: &Vm, len: usize, capacity: usize) -> Result<()> {
    if len == capacity { vm.reserve(2 * len * size_of::<T>()) } else { Ok(()) }
}

#[builtin(stays_inside)]
fn spl_classes() -> Array {
    let mut names: Vec<_> = EXTENSION.classes().map(|class| class.name).collect();
    names.sort_by_key(|name| name.to_ascii_lowercase());
    names.into_iter().map(|name| (Key::from(name), Value::from(name))).collect()
}
