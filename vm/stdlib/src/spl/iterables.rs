//! The functions that run through a `Traversable`, and the iterator over nothing.

use crate::prelude::*;
use crate::standard::array::append;

type Iterable<'a> = OneOf<'a, { ARRAY | OBJECT }>;

#[builtin(stays_inside)]
fn iterator_to_array(
    vm: &Vm,
    #[instance_of("Traversable")] iterator: Iterable,
    #[default(true)] preserve_keys: bool,
) -> Result<Array> {
    let Some(object) = iterator.as_object() else {
        let array = ops::to_array(vm, &iterator)?;
        return Ok(if preserve_keys { array } else { array.iter_raw().map(|(_, value)| value).collect() });
    };
    let mut array = Array::new();
    vm.traverse(object, preserve_keys, &mut |key, value| {
        vm.poll()?;
        match preserve_keys {
            true => array.insert(&ops::array_key(vm, &key, ops::KeyUse::Access)?, value.into_dereferenced()),
            false => append(&mut array, value.into_dereferenced())?,
        }
        Ok(true)
    })?;
    Ok(array)
}

/// The iterator that a `Traversable` stands for.
pub fn iterator_of(vm: &Vm, traversable: &Object) -> Result<Object> {
    let class = traversable.class();
    if !class.interfaces_known.iterator_aggregate {
        return Ok(traversable.clone());
    }
    vm.check_native_stack()?;
    match vm.call_method(traversable, "getiterator", [])?.into_dereferenced().into_object() {
        Ok(inner) if inner != *traversable && inner.class().is_a(vm.builtin_class("Traversable")) => {
            // The depth of the native stack is what ends an endless chain.
            std::hint::black_box(iterator_of(vm, &inner))
        }
        _ => {
            let complaint = "::getIterator() must be traversable or implement interface Iterator";
            Err(Throw::of_class("Exception", bytes!["Objects returned by ", class.display_name(), complaint]))
        }
    }
}

/// Steps through without asking for keys or values, until `visit` says false. Returns the number of visits.
fn step_through(vm: &Vm, traversable: &Object, mut visit: impl FnMut() -> Result<bool>) -> Result<i64> {
    let (iterator, mut count) = (iterator_of(vm, traversable)?, 0);
    let mut visit = || {
        count += 1;
        vm.poll().and_then(|()| visit())
    };
    if iterator.class().is_builtin("Generator") {
        vm.traverse(&iterator, false, &mut |_, _| visit())?;
    } else {
        vm.call_method(&iterator, "rewind", [])?;
        while ops::is_truthy(&vm.call_method(&iterator, "valid", [])?.into_dereferenced()) && visit()? {
            vm.call_method(&iterator, "next", [])?;
        }
    }
    Ok(count)
}

#[builtin(stays_inside)]
fn iterator_count(vm: &Vm, #[instance_of("Traversable")] iterator: Iterable) -> Result<i64> {
    match iterator.as_object() {
        Some(object) => step_through(vm, object, || Ok(true)),
        None => Ok(iterator.as_array().map_or(0, Array::len) as i64),
    }
}

#[builtin(stays_inside)]
fn iterator_apply(
    vm: &Vm,
    #[instance_of("Traversable")] iterator: &Object,
    callback: Callable,
    #[default(None)] args: Option<&Array>,
) -> Result<i64> {
    let arguments: Vec<_> = args.iter().flat_map(|args| args.iter_raw()).map(|(_, value)| value).collect();
    step_through(vm, iterator, || Ok(ops::is_truthy(&callback.call(arguments.clone())?)))
}

#[class(implements = "Iterator", tentative, stays_inside)]
impl EmptyIterator {
    #[method(returns = "never")]
    fn current() -> Result<()> {
        Err(Throw::of_class("BadMethodCallException", "Accessing the value of an EmptyIterator"))
    }

    fn next() {}

    #[method(returns = "never")]
    fn key() -> Result<()> {
        Err(Throw::of_class("BadMethodCallException", "Accessing the key of an EmptyIterator"))
    }

    #[method(returns = "false")]
    fn valid() -> bool {
        false
    }

    fn rewind() {}
}
