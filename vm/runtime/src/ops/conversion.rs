//! Conversions between types, explicit and implicit.

use super::{
    CastKind, fits_int, float_text, format_float, inconvertible, object_to_array, object_to_number, object_to_string,
    string_to_float, string_to_int, to_object, wrap_to_int,
};
use crate::builtin::Cast;
use crate::{Array, Str, Throw, Value, View, Vm, bytes};

/// The type as declarations spell it, which for an object is its class.
pub fn type_name(value: &Value) -> &'static str {
    match value.view() {
        View::Null => "null",
        View::Bool(_) => "bool",
        View::Int(_) => "int",
        View::Float(_) => "float",
        View::String(_) => "string",
        View::Array(_) => "array",
        View::Resource(_) => "resource",
        View::Object(object) => str::from_utf8(object.class().display_name()).unwrap_or("object"),
    }
}

/// Like [`type_name`], but `object` for every class.
pub fn plain_type_name(value: &Value) -> &'static str {
    if value.as_object().is_some() { "object" } else { type_name(value) }
}

/// The type as a `TypeError` names what it was given.
pub fn value_name(value: &Value) -> &'static str {
    match value.as_bool() {
        Some(true) => "true",
        Some(false) => "false",
        None => type_name(value),
    }
}

#[inline]
pub fn is_truthy(value: &Value) -> bool {
    match value.view() {
        View::Null => false,
        View::Bool(value) => value,
        View::Int(number) => number != 0,
        View::Float(number) => number != 0.0,
        View::String(string) => !matches!(**string, [] | [b'0']),
        View::Array(array) => !array.is_empty(),
        View::Object(object) => super::is_object_truthy(object),
        View::Resource(_) => true,
    }
}

/// Warns if the value is NAN, which is about to become a `target`.
#[inline]
pub fn check_nan(vm: &Vm, value: &Value, target: &str) -> Result<(), Throw> {
    #[cold]
    fn warn(vm: &Vm, target: &str) -> Result<(), Throw> {
        vm.warning(format!("unexpected NAN value was coerced to {target}"))
    }
    if value.as_float().is_some_and(f64::is_nan) { warn(vm, target) } else { Ok(()) }
}

#[inline]
pub fn to_bool(vm: &Vm, value: &Value) -> Result<bool, Throw> {
    let truth = is_truthy(value);
    check_nan(vm, value, "bool")?;
    Ok(truth)
}

#[inline]
pub fn to_int(vm: &Vm, value: &Value) -> Result<i64, Throw> {
    value.as_int().map_or_else(|| convert_to_int(vm, value), Ok)
}

#[inline(never)]
fn convert_to_int(vm: &Vm, value: &Value) -> Result<i64, Throw> {
    Ok(match value.view() {
        View::Int(number) => number,
        View::Float(number) => float_to_int(vm, number)?,
        View::String(string) => string_to_int(string),
        View::Object(object) if let Some(super::Number::Int(number)) = object_to_number(object, Cast::Int) => number,
        View::Object(object) => vm.warning(inconvertible(object, "int")).map(|()| 1)?,
        View::Resource(resource) => resource.id(),
        _ => is_truthy(value).into(),
    })
}

/// `(int)` of a float.
#[inline]
pub fn float_to_int(vm: &Vm, number: f64) -> Result<i64, Throw> {
    #[cold]
    fn out_of_range(vm: &Vm, number: f64) -> Result<i64, Throw> {
        vm.warning(bytes!["The float ", format_float(number, -1), " is not representable as an int, cast occurred"])?;
        Ok(wrap_to_int(number))
    }
    if fits_int(number) { Ok(number as i64) } else { out_of_range(vm, number) }
}

/// A float where an integer was expected, as a key or the operand of `%`.
#[inline]
pub fn float_to_int_implicitly(vm: &Vm, number: f64) -> Result<i64, Throw> {
    let integer = float_to_int(vm, number)?;
    if number.is_nan() || (fits_int(number) && integer as f64 != number) {
        float_loses_precision(vm, number)?;
    }
    Ok(integer)
}

#[cold]
pub(super) fn float_loses_precision(vm: &Vm, number: f64) -> Result<(), Throw> {
    vm.deprecated(bytes!["Implicit conversion from float ", format_float(number, -1), " to int loses precision"])
}

#[cold]
pub(super) fn string_loses_precision(vm: &Vm, string: &[u8]) -> Result<(), Throw> {
    vm.deprecated(bytes!["Implicit conversion from float-string \"", string, "\" to int loses precision"])
}

#[inline]
pub fn to_float(value: &Value) -> f64 {
    match value.view() {
        View::Float(number) => number,
        View::Int(number) => number as f64,
        View::String(string) => string_to_float(string),
        View::Resource(resource) => resource.id() as f64,
        View::Object(object) if let Some(number) = object_to_number(object, Cast::Float) => number.to_float(),
        _ => u8::from(is_truthy(value)).into(),
    }
}

/// `(float)`, which unlike [`to_float`] warns of an object.
#[inline]
pub fn cast_to_float(vm: &Vm, value: &Value) -> Result<f64, Throw> {
    match value.as_object() {
        Some(object) if object.class().handlers().to_number.is_none() => {
            vm.warning(inconvertible(object, "float")).map(|()| 1.0)
        }
        _ => Ok(to_float(value)),
    }
}

/// Lends the value's text to `consume`, without making a string of it.
#[inline]
pub fn with_text<T>(vm: &Vm, value: &Value, consume: impl FnOnce(&[u8]) -> Result<T, Throw>) -> Result<T, Throw> {
    let (mut integer, float, string);
    consume(match value.view() {
        View::String(string) => string,
        View::Int(number) => {
            integer = itoa::Buffer::new();
            integer.format(number).as_bytes()
        }
        View::Float(number) => {
            check_nan(vm, value, "string")?;
            float = float_text(number, vm.precision());
            &float
        }
        View::Null | View::Bool(false) => b"",
        View::Bool(true) => b"1",
        View::Array(_) => {
            vm.warning("Array to string conversion")?;
            b"Array"
        }
        View::Object(object) => {
            string = object_to_string(vm, object)?;
            &string
        }
        View::Resource(resource) => {
            string = format!("{resource:?}").as_str().into();
            &string
        }
    })
}

#[inline]
pub fn to_string(vm: &Vm, value: &Value) -> Result<Str, Throw> {
    #[inline(never)]
    fn convert(vm: &Vm, value: &Value) -> Result<Str, Throw> {
        match value.as_object() {
            Some(object) => object_to_string(vm, object),
            None => with_text(vm, value, |text| Ok(Str::new(text))),
        }
    }
    value.as_str().map_or_else(|| convert(vm, value), |string| Ok(string.clone()))
}

/// The text of a string or an integer.
#[inline(always)]
pub fn plain_text<'a>(value: &'a Value, digits: &'a mut itoa::Buffer) -> Option<&'a [u8]> {
    value.as_str().map(Str::as_bytes).or_else(|| Some(digits.format(value.as_int()?).as_bytes()))
}

/// Appends bytes to a string, within the memory limit.
#[inline]
pub fn append_bytes(vm: &Vm, target: &mut Str, bytes: &[u8]) -> Result<(), Throw> {
    #[inline(never)]
    fn grow(vm: &Vm, target: &mut Str, bytes: &[u8]) -> Result<(), Throw> {
        let total = target.len() + bytes.len();
        vm.reserve(if target.is_shared() || total > crate::heap::MAX_STRING_BYTES { total } else { bytes.len() })?;
        target.push(bytes);
        Ok(())
    }
    if !target.has_room(bytes.len()) {
        return grow(vm, target, bytes);
    }
    target.push(bytes);
    Ok(())
}

#[inline]
pub fn append(vm: &Vm, target: &mut Str, value: &Value) -> Result<(), Throw> {
    #[inline(never)]
    fn convert(vm: &Vm, target: &mut Str, value: &Value) -> Result<(), Throw> {
        with_text(vm, value, |text| append_bytes(vm, target, text))
    }
    match value.as_str() {
        Some(string) => append_bytes(vm, target, string),
        None => convert(vm, target, value),
    }
}

pub fn to_array(vm: &Vm, value: &Value) -> Result<Array, Throw> {
    check_nan(vm, value, "array")?;
    Ok(match value.view() {
        View::Null => Array::new(),
        View::Array(array) => array.clone(),
        View::Object(object) => object_to_array(object),
        _ => Array::filled(value, 1),
    })
}

#[inline]
pub fn cast(vm: &Vm, kind: CastKind, value: &Value) -> Result<Value, Throw> {
    Ok(match kind {
        CastKind::Int => to_int(vm, value)?.into(),
        CastKind::Float => cast_to_float(vm, value)?.into(),
        CastKind::Object => to_object(vm, value)?.into(),
        CastKind::String => to_string(vm, value)?.into(),
        CastKind::Array => to_array(vm, value)?.into(),
    })
}
