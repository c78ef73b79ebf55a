//! Declared types: whether a value has one, and how it is made to.

use super::{
    Number, TypeMask, fits_int, float_loses_precision, parse_numeric, string_loses_precision, string_to_float, to_bool,
    to_string,
};
use crate::{Throw, Value, View, Vm};

#[inline]
pub fn type_of(value: &Value) -> TypeMask {
    match value.view() {
        View::Null => TypeMask::NULL,
        View::Bool(false) => TypeMask::FALSE,
        View::Bool(true) => TypeMask::TRUE,
        View::Int(_) => TypeMask::INT,
        View::Float(_) => TypeMask::FLOAT,
        View::String(_) => TypeMask::STRING,
        View::Array(_) => TypeMask::ARRAY,
        View::Object(_) => TypeMask::OBJECT,
        View::Resource(_) => TypeMask::RESOURCE,
    }
}

/// Whether the value is of the type as it stands.
#[inline]
pub fn fits_type(vm: &Vm, value: &Value, mask: TypeMask) -> bool {
    mask.intersects(type_of(value)) || (mask.contains(TypeMask::CALLABLE) && vm.callable(value).is_ok())
}

/// Converts a value that does not fit the type, if the rules for parameters allow. Of a union's members they prefer
/// int, then float, then string, then bool.
pub fn coerce(vm: &Vm, value: &Value, mask: TypeMask, strict: bool) -> Result<Option<Value>, Throw> {
    let allows_float = mask.contains(TypeMask::FLOAT);
    let number = match value.view() {
        View::Int(number) if allows_float => return Ok(Some((number as f64).into())),
        _ if strict => return Ok(None),
        View::Object(object) if mask.contains(TypeMask::STRING) && object.class().converts_to_string() => None,
        View::Null | View::Array(_) | View::Object(_) | View::Resource(_) => return Ok(None),
        View::Bool(value) => Some(Number::Int(value.into())),
        View::String(string) => parse_numeric(string).whole(),
        _ => Number::of(value),
    };
    Ok(Some(match number {
        Some(Number::Int(number)) if mask.contains(TypeMask::INT) => number.into(),
        Some(number) if allows_float => value.as_str().map_or(number.to_float(), |text| string_to_float(text)).into(),
        Some(Number::Float(number)) if mask.contains(TypeMask::INT) && fits_int(number) => {
            match value.as_str() {
                _ if number.fract() == 0.0 => {}
                Some(string) => string_loses_precision(vm, string)?,
                None => float_loses_precision(vm, number)?,
            }
            (number as i64).into()
        }
        _ if mask.contains(TypeMask::STRING) => to_string(vm, value)?.into(),
        _ if mask.contains(TypeMask::BOOL) => to_bool(vm, value)?.into(),
        _ => return Ok(None),
    }))
}
