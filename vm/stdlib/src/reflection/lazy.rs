//! The methods of `ReflectionClass` that make and examine lazy objects.

use minivm_runtime::object::Lazy;

use super::class::reflected;
use super::failure;
use crate::prelude::*;

const SKIP_INITIALIZATION_ON_SERIALIZE: i64 = 8;
const SKIP_DESTRUCTOR: i64 = 16;

fn class_of_instance(call: &Call, object: &Object) -> Result<&'static Class> {
    let class = reflected(call.this())?;
    match object.class().is_a(class) {
        true => Ok(class),
        false => Err(call.wrong_type(1, &String::from_utf8_lossy(&class.name), &object.clone().into())),
    }
}

/// With no `object`, makes a new one.
fn make_lazy(
    call: &Call,
    object: Option<&Object>,
    initializer: Callable,
    options: i64,
    is_proxy: bool,
) -> Result<Object> {
    let (vm, position) = (call.vm, usize::from(object.is_some()));
    let base = object.map_or_else(|| reflected(call.this()), |object| class_of_instance(call, object))?;
    if options & !(SKIP_INITIALIZATION_ON_SERIALIZE | SKIP_DESTRUCTOR) != 0 {
        return Err(failure(call.about(position + 2, "contains invalid flags")));
    } else if object.is_none() && options & SKIP_DESTRUCTOR != 0 {
        return Err(failure(call.about(2, "does not accept ReflectionClass::SKIP_DESTRUCTOR")));
    } else if object.is_some_and(is_waiting) {
        return Err(failure("Object is already lazy"));
    } else if object.is_some_and(|object| vm.is_being_initialized(object)) {
        return Err(Throw::error("Can not reset an object while it is being initialized"));
    }
    let class = object.map_or(base, Object::class);
    if let Some(builtin) = class.builtin.filter(|builtin| builtin.name != "stdClass") {
        let reason = match class.file {
            None => bytes![" is internal"],
            Some(_) => bytes![" inherits internal class ", builtin.name],
        };
        return Err(Throw::error(bytes!["Cannot make instance of internal class lazy: ", class.name, reason]));
    }
    let runs_destructor = object.is_some() && options & SKIP_DESTRUCTOR == 0;
    let object = object.cloned().map_or_else(|| vm.instantiate(class), Ok)?;
    vm.make_lazy(&object, base, (call.arguments[position].clone(), initializer.target), is_proxy, runs_destructor)?;
    Lazy::of(&object).inspect(|lazy| lazy.serialize_as_it_is(options & SKIP_INITIALIZATION_ON_SERIALIZE != 0));
    Ok(object)
}

fn is_waiting(object: &Object) -> bool {
    Lazy::of(object).is_some_and(|lazy| lazy.initializer().is_some())
}

pub(super) fn new_ghost(call: &Call, initializer: Callable, options: i64) -> Result<Object> {
    make_lazy(call, None, initializer, options, false)
}

pub(super) fn new_proxy(call: &Call, factory: Callable, options: i64) -> Result<Object> {
    make_lazy(call, None, factory, options, true)
}

pub(super) fn reset_as_ghost(call: &Call, object: &Object, initializer: Callable, options: i64) -> Result<()> {
    make_lazy(call, Some(object), initializer, options, false).map(drop)
}

pub(super) fn reset_as_proxy(call: &Call, object: &Object, factory: Callable, options: i64) -> Result<()> {
    make_lazy(call, Some(object), factory, options, true).map(drop)
}

pub(super) fn initialize(call: &Call, object: &Object) -> Result<Object> {
    class_of_instance(call, object).and_then(|_| call.vm.realize(object))
}

pub(super) fn is_uninitialized(call: &Call, object: &Object) -> Result<bool> {
    class_of_instance(call, object).map(|_| is_waiting(object))
}

pub(super) fn mark_as_initialized(call: &Call, object: &Object) -> Result<Object> {
    class_of_instance(call, object)?;
    if is_waiting(object) {
        (0..object.slot_count()).try_for_each(|slot| call.vm.settle_lazy_slot(object, slot, None))?;
    }
    Ok(object.real_instance())
}

pub(super) fn get_initializer(call: &Call, object: &Object) -> Result<Option<Value>> {
    class_of_instance(call, object).map(|_| Lazy::of(object)?.initializer())
}
