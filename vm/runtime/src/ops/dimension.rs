//! `container[key]`: array keys, string offsets, and reading through either.

use super::{
    Number, Numeric, fits_int, float_loses_precision, float_to_int, float_to_int_implicitly, is_truthy, offset_get,
    parse_numeric, to_bool, to_string, type_name, value_name, wrap_to_int,
};
use crate::builtin::Probe;
use crate::{Array, Key, Str, Throw, Value, View, Vm, bytes};

/// What a key is for, which decides how a bad one is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyUse {
    Access,
    Isset,
    Unset,
}

#[inline]
pub fn array_key(vm: &Vm, key: &Value, usage: KeyUse) -> Result<Key, Throw> {
    match (key.as_int(), key.as_str()) {
        (Some(number), _) => Ok(Key::Int(number)),
        (_, Some(string)) => Ok(string.clone().into()),
        _ => converted_key(vm, key, usage),
    }
}

fn converted_key(vm: &Vm, key: &Value, usage: KeyUse) -> Result<Key, Throw> {
    match key.view() {
        View::Float(number) => float_to_int_implicitly(vm, number).map(Key::Int),
        View::Bool(value) => Ok(Key::Int(value.into())),
        View::Resource(resource) => {
            let id = resource.id();
            vm.warning(format!("Resource ID#{id} used as offset, casting to integer ({id})")).map(|()| Key::Int(id))
        }
        View::Null => {
            if usage != KeyUse::Unset {
                vm.deprecated("Using null as an array offset is deprecated, use an empty string instead")?;
            }
            Ok(Key::Str(Str::empty()))
        }
        _ => Err(Throw::type_error(match usage {
            KeyUse::Access => format!("Cannot access offset of type {} on array", type_name(key)),
            KeyUse::Isset => format!("Cannot access offset of type {} in isset or empty", type_name(key)),
            KeyUse::Unset => format!("Cannot unset offset of type {} on array", type_name(key)),
        })),
    }
}

#[cold]
pub fn warn_undefined_key(vm: &Vm, key: &Key) -> Result<(), Throw> {
    match key {
        Key::Int(number) => vm.warning(format!("Undefined array key {number}")),
        Key::Str(string) => vm.warning(bytes!["Undefined array key \"", string, "\""]),
    }
}

#[inline]
fn find(vm: &Vm, array: &Array, key: &Value, usage: KeyUse) -> Result<Option<Value>, Throw> {
    Ok(match (key.as_int(), key.as_str()) {
        (Some(number), _) => array.get(number),
        (_, Some(string)) => array.get(string),
        _ => array.get(&converted_key(vm, key, usage)?),
    })
}

#[inline]
fn read_element(vm: &Vm, array: &Array, key: &Value) -> Result<Value, Throw> {
    let key = array_key(vm, key, KeyUse::Access)?;
    array.get(&key).map_or_else(|| warn_undefined_key(vm, &key).map(|()| Value::NULL), Ok)
}

pub fn read_dim(vm: &Vm, container: &Value, key: &Value) -> Result<Value, Throw> {
    match container.view() {
        View::Array(array) => read_element(vm, array, key),
        View::String(string) => {
            let offset = string_offset_for_write(vm, key)?;
            let byte = byte_at(string, offset);
            if byte.is_none() {
                vm.warning(format!("Uninitialized string offset {offset}"))?;
            }
            Ok(byte.map_or_else(Str::empty, Str::byte).into())
        }
        View::Object(object) => offset_get(vm, object, key),
        _ => vm.warning(format!("Trying to access array offset on {}", value_name(container))).map(|()| Value::NULL),
    }
}

/// The read on the left of `??`, or inside `isset`.
pub fn read_dim_quiet(vm: &Vm, container: &Value, key: &Value) -> Result<Value, Throw> {
    Ok(match container.view() {
        View::Array(array) => find(vm, array, key, KeyUse::Access)?.unwrap_or_default(),
        View::String(string) => {
            let offset = match key.view() {
                View::String(text) => spelled_offset(vm, text)?,
                _ => Some(scalar_offset(key)?),
            };
            offset.and_then(|offset| byte_at(string, offset)).map_or(Value::NULL, |byte| Str::byte(byte).into())
        }
        View::Object(object) => vm.probe_offset(object, key, Probe::Value)?,
        _ => Value::NULL,
    })
}

/// The read that destructuring does.
pub fn read_list(vm: &Vm, container: &Value, key: &Value) -> Result<Value, Throw> {
    match container.view() {
        View::Array(array) => read_element(vm, array, key),
        View::Null => Ok(Value::NULL),
        View::Object(object) => offset_get(vm, object, key),
        _ => vm.warning(format!("Cannot use {} as array", type_name(container))).map(|()| Value::NULL),
    }
}

#[inline]
pub fn isset_dim(vm: &Vm, container: &Value, key: &Value) -> Result<bool, Throw> {
    if let Some(object) = container.as_object() {
        return vm.probe_offset(object, key, Probe::Presence).map(|value| !value.is_null());
    }
    Ok(probe(vm, container, key)?.is_some_and(|value| !value.is_null()))
}

#[inline]
pub fn empty_dim(vm: &Vm, container: &Value, key: &Value) -> Result<bool, Throw> {
    probe(vm, container, key)?.map_or(Ok(true), |value| to_bool(vm, &value).map(|truth| !truth))
}

fn probe(vm: &Vm, container: &Value, key: &Value) -> Result<Option<Value>, Throw> {
    let string = match container.view() {
        View::Array(array) => return find(vm, array, key, KeyUse::Isset),
        View::String(string) => string,
        View::Object(object) => return vm.probe_offset(object, key, Probe::Truth).map(Some),
        _ => return Ok(None),
    };
    let offset = match key.view() {
        View::String(text) => match parse_numeric(text) {
            Numeric::Whole(Number::Int(offset)) => offset,
            _ => return Ok(None),
        },
        View::Float(number) => {
            let offset = float_to_int(vm, number)?;
            if !fits_int(number) || offset as f64 != number {
                float_loses_precision(vm, number)?;
            }
            offset
        }
        View::Array(_) | View::Object(_) | View::Resource(_) => return Ok(None),
        _ => scalar_offset(key)?,
    };
    Ok(byte_at(string, offset).map(|byte| Str::byte(byte).into()))
}

/// A negative offset counts from the end.
#[inline]
fn byte_at(string: &[u8], offset: i64) -> Option<u8> {
    string.get(if offset < 0 { offset + string.len() as i64 } else { offset } as usize).copied()
}

/// The offset that `key` stands for in a string, which may be negative or out of range.
#[inline]
pub fn string_offset_for_write(vm: &Vm, key: &Value) -> Result<i64, Throw> {
    match key.view() {
        View::Int(offset) => Ok(offset),
        View::String(text) => spelled_offset(vm, text)?.ok_or_else(|| illegal_offset(key)),
        _ => {
            let offset = scalar_offset(key)?;
            vm.warning("String offset cast occurred")?;
            Ok(offset)
        }
    }
}

fn spelled_offset(vm: &Vm, text: &[u8]) -> Result<Option<i64>, Throw> {
    match parse_numeric(text) {
        Numeric::Whole(Number::Int(offset)) => Ok(Some(offset)),
        Numeric::Leading(Number::Int(offset)) => {
            vm.warning(bytes!["Illegal string offset \"", text, "\""]).map(|()| Some(offset))
        }
        _ => Ok(None),
    }
}

fn scalar_offset(key: &Value) -> Result<i64, Throw> {
    match key.view() {
        View::Int(offset) => Ok(offset),
        View::Float(number) => Ok(wrap_to_int(number)),
        View::Null | View::Bool(_) => Ok(is_truthy(key).into()),
        View::String(_) | View::Array(_) | View::Object(_) | View::Resource(_) => Err(illegal_offset(key)),
    }
}

#[cold]
fn illegal_offset(key: &Value) -> Throw {
    Throw::type_error(format!("Cannot access offset of type {} on string", type_name(key)))
}

/// The byte that `$string[$offset] = $value` stores.
pub fn byte_for_string_offset(vm: &Vm, value: &Value) -> Result<u8, Throw> {
    match *to_string(vm, value)? {
        [] => Err(Throw::error("Cannot assign an empty string to a string offset")),
        [byte] => Ok(byte),
        [byte, ..] => vm.warning("Only the first byte will be assigned to the string offset").map(|()| byte),
    }
}
