//! Objects as operands: converting to and from them, and reading through `ArrayAccess`.

use super::check_nan;
use crate::builtin::{Cast, or_null};
use crate::object::Closure;
use crate::{Array, Key, Object, Str, Throw, Value, View, Vm, bytes};

#[cold]
pub(super) fn inconvertible(object: &Object, target: &str) -> Vec<u8> {
    bytes!["Object of class ", object.class().display_name(), " could not be converted to ", target]
}

#[inline]
pub(super) fn object_to_number(object: &Object, cast: Cast) -> Option<super::Number> {
    object.class().handlers().to_number.map(|convert| convert(object, cast))
}

pub(super) fn operators_of(value: &Value) -> Option<&'static crate::builtin::Operators> {
    value.as_object()?.class().handlers().operators
}

#[inline]
pub fn is_object_truthy(object: &Object) -> bool {
    object.class().handlers.is_none_or(|handlers| handlers.is_truthy.is_none_or(|is_truthy| is_truthy(object)))
}

#[inline(never)]
pub fn object_to_string(vm: &Vm, object: &Object) -> Result<Str, Throw> {
    let (class, object) = (object.class(), object.clone());
    if class.magic.to_string.is_none() {
        let convert = class.handlers().operators.and_then(|own| own.to_string);
        return convert
            .map_or_else(|| Err(Throw::error(inconvertible(&object, "string"))), |convert| convert(vm, &object));
    }
    let refusal = |_| Throw::error(bytes![class.display_name(), "::__toString() must return a string"]);
    vm.call_known(&object, class.magic.to_string, [])?.into_dereferenced().into_str().map_err(refusal)
}

pub(super) fn object_to_array(object: &Object) -> Array {
    match object.class().handlers().to_array {
        Some(elements) => elements(object),
        None if Closure::of(object).is_some() => Array::from_iter([Value::from(object.clone())]),
        None => object.real_instance().to_array(),
    }
}

/// A `stdClass` with these properties.
pub fn plain_object(vm: &Vm, properties: Array) -> Object {
    let object = Object::new(vm.plain_class.get_or_init(|| vm.builtin_class("stdClass")), std::iter::empty());
    if !properties.is_empty() {
        object.set_dynamic_properties(properties);
    }
    object
}

pub fn to_object(vm: &Vm, value: &Value) -> Result<Object, Throw> {
    check_nan(vm, value, "object")?;
    let properties = match value.view() {
        View::Object(object) => return Ok(object.clone()),
        View::Null => Array::new(),
        View::Array(array) => array.clone(),
        _ => Array::from_iter([(Key::from("scalar"), value.clone())]),
    };
    Ok(plain_object(vm, properties))
}

/// Two closures are equal if they were made from the same function or method, for the same object or class.
pub(super) fn closures_equal(left: Closure, right: Closure) -> bool {
    let (function, other) = (left.function(), right.function());
    let owner = |closure: Closure| {
        let (name, context) = closure.target().forwarded().unwrap_or_else(|| (Str::empty(), closure.context()));
        (name, context.tag(), context.payload())
    };
    !left.has_body() && function.name() == other.name() && function.scope == other.scope && owner(left) == owner(right)
}

/// Throws unless the object can be used as an array.
#[inline]
pub fn require_array_access(object: &Object) -> Result<(), Throw> {
    if object.class().interfaces_known.array_access || object.class().handlers().overloads.is_some() {
        return Ok(());
    }
    Err(Throw::error(bytes!["Cannot use object of type ", object.class().display_name(), " as array"]))
}

#[inline(never)]
pub(super) fn offset_get(vm: &Vm, object: &Object, key: &Value) -> Result<Value, Throw> {
    require_array_access(object)?;
    vm.read_offset(object, or_null(key.clone()))
}

/// What `is_callable` calls the value, whether or not it can be called.
pub fn callable_name(vm: &Vm, value: &Value) -> Result<Str, Throw> {
    Ok(match value.view() {
        View::Array(pair) => {
            let class = pair.get(0).and_then(|target| match target.as_object() {
                Some(object) => Some(object.class().name.clone()),
                None => target.into_str().ok(),
            });
            match (pair.len(), class, pair.get(1).and_then(|method| method.into_str().ok())) {
                (2, Some(class), Some(method)) => Str::concat(&[&class, b"::", &method]),
                _ => "Array".into(),
            }
        }
        View::Object(object) => match Closure::of(object) {
            Some(closure) if closure.has_body() => closure.function().name().clone(),
            Some(closure) => Str::new(&closure.function().qualified_name()),
            None => Str::concat(&[&object.class().name, b"::__invoke"]),
        },
        _ => super::to_string(vm, value)?,
    })
}
