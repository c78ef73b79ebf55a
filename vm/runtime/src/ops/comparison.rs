//! Loose and strict comparison.
//!
//! Values that have no order, such as NAN or arrays with different keys, compare as greater whichever comes first.
//! `a > b` is compiled as `b < a`, so every ordering operator is then false.

use std::cmp::Ordering;

use minivm_lang::opline::ClassKind;

use super::{Number, closures_equal, float_text, inconvertible, is_truthy, object_to_string, parse_numeric, to_float};
use crate::builtin::Cast;
use crate::object::Closure;
use crate::{Array, Object, Tag, Throw, Value, View, Vm};

#[inline(always)]
pub fn compare_numbers(left: Number, right: Number) -> Ordering {
    match (left, right) {
        (Number::Int(left), Number::Int(right)) => left.cmp(&right),
        _ => left.to_float().partial_cmp(&right.to_float()).unwrap_or(Ordering::Greater),
    }
}

/// `<=>`.
#[inline]
pub fn compare(vm: &Vm, left: &Value, right: &Value) -> Result<Ordering, Throw> {
    match (Number::of(left), Number::of(right)) {
        (Some(left), Some(right)) => Ok(compare_numbers(left, right)),
        _ => compare_others(vm, left, right, Descent::START),
    }
}

#[inline]
pub fn is_equal(vm: &Vm, left: &Value, right: &Value) -> Result<bool, Throw> {
    match (left.as_str(), right.as_str()) {
        (Some(left), Some(right)) => Ok(left.is_same(right) || strings_equal(left, right)),
        _ => compare(vm, left, right).map(Ordering::is_eq),
    }
}

#[inline]
pub fn is_smaller(vm: &Vm, left: &Value, right: &Value) -> Result<bool, Throw> {
    compare(vm, left, right).map(Ordering::is_lt)
}

#[inline]
pub fn is_smaller_or_equal(vm: &Vm, left: &Value, right: &Value) -> Result<bool, Throw> {
    compare(vm, left, right).map(Ordering::is_le)
}

#[inline]
pub fn is_identical(vm: &Vm, left: &Value, right: &Value) -> Result<bool, Throw> {
    identical(vm, left, right, Descent::START)
}

#[inline(always)]
fn identical(vm: &Vm, left: &Value, right: &Value, descent: Descent) -> Result<bool, Throw> {
    if left.tag() != right.tag() {
        return Ok(left.is_null() && right.is_null());
    }
    Ok(match (left.as_array(), right.as_array(), left.tag()) {
        (Some(left), Some(right), _) => arrays_identical(vm, left, right, descent)?,
        (.., Tag::Undef | Tag::Null) => true,
        (.., Tag::Float) => left.as_float() == right.as_float(),
        (.., Tag::String) => left.as_str() == right.as_str(),
        _ => left.payload() == right.payload(),
    })
}

fn compare_others(vm: &Vm, left: &Value, right: &Value, descent: Descent) -> Result<Ordering, Throw> {
    Ok(match (left.view(), right.view()) {
        (View::String(left), View::String(right)) => compare_strings(left, right),
        (View::Array(left), View::Array(right)) => compare_arrays(vm, left, right, descent)?,
        (View::Null, View::String(right)) => 0.cmp(&right.len()),
        (View::String(left), View::Null) => left.len().cmp(&0),
        (View::Object(_), View::Null) => Ordering::Greater,
        (View::Null, View::Object(_)) => Ordering::Less,
        (View::Null | View::Bool(_), _) | (_, View::Null | View::Bool(_)) => is_truthy(left).cmp(&is_truthy(right)),
        _ if let Some(own) = super::operators_of(left).or(super::operators_of(right)) => {
            (own.compare)(vm, &left.clone(), &right.clone())?
        }
        (View::Object(left), View::Object(right)) => compare_objects(vm, left, right, descent)?,
        (View::Object(object), _) | (_, View::Object(object)) if object.class().kind() == ClassKind::Enum => {
            Ordering::Greater
        }
        (View::Object(object), _) => match converted_like(vm, object, right)? {
            Some(left) => compare(vm, &left, right)?,
            None => Ordering::Greater,
        },
        (_, View::Object(object)) => match converted_like(vm, object, left)? {
            Some(right) => compare(vm, left, &right)?,
            None => Ordering::Less,
        },
        (View::Array(_), _) => Ordering::Greater,
        (_, View::Array(_)) => Ordering::Less,
        (View::Resource(_), _) | (_, View::Resource(_)) => {
            to_float(left).partial_cmp(&to_float(right)).unwrap_or(Ordering::Greater)
        }
        (View::Float(number), _) | (_, View::Float(number)) if number.is_nan() => Ordering::Greater,
        (_, View::String(right)) => compare_number_to_string(vm, number(left), right),
        (View::String(left), _) => compare_number_to_string(vm, number(right), left).reverse(),
        _ => compare_numbers(number(left), number(right)),
    })
}

fn number(value: &Value) -> Number {
    Number::of(value).expect("the other types have been ruled out")
}

fn compare_number_to_string(vm: &Vm, number: Number, string: &[u8]) -> Ordering {
    match (number, parse_numeric(string).whole()) {
        (_, Some(other)) => compare_numbers(number, other),
        (Number::Int(number), None) => itoa::Buffer::new().format(number).as_bytes().cmp(string),
        (Number::Float(number), None) => (*float_text(number, vm.precision())).cmp(string),
    }
}

/// Compares as numbers if both strings are numeric, and as bytes otherwise.
#[inline]
pub fn compare_strings(left: &[u8], right: &[u8]) -> Ordering {
    compare_if_numeric(left, right).unwrap_or_else(|| left.cmp(right))
}

#[inline]
pub fn strings_equal(left: &[u8], right: &[u8]) -> bool {
    compare_if_numeric(left, right).map_or_else(|| left == right, Ordering::is_eq)
}

#[inline]
fn compare_if_numeric(left: &[u8], right: &[u8]) -> Option<Ordering> {
    #[inline(never)]
    fn parse_and_compare(left: &[u8], right: &[u8]) -> Option<Ordering> {
        let overflowed = |text: &[u8]| !text.iter().any(|byte| matches!(byte, b'.' | b'e' | b'E'));
        match (parse_numeric(left).whole()?, parse_numeric(right).whole()?) {
            // The floats have lost the digits that could tell the strings apart.
            (Number::Float(a), Number::Float(b))
                if a == b && (a.is_infinite() || (overflowed(left) && overflowed(right))) =>
            {
                None
            }
            (Number::Int(_), Number::Float(huge)) if overflowed(right) => 0.0.partial_cmp(&huge),
            (Number::Float(huge), Number::Int(_)) if overflowed(left) => huge.partial_cmp(&0.0),
            (left, right) => Some(compare_numbers(left, right)),
        }
    }
    if *left.first()? > b'9' || *right.first()? > b'9' { None } else { parse_and_compare(left, right) }
}

/// Finds a cycle on the way down through nested arrays and objects, in constant space, by Brent's method.
#[derive(Clone, Copy)]
struct Descent {
    depth: usize,
    /// What was entered at the last depth that is a power of two.
    landmark: usize,
}

impl Descent {
    const START: Self = Self { depth: 0, landmark: 0 };

    fn enter(self, vm: &Vm, identity: usize) -> Result<Self, Throw> {
        if identity == self.landmark {
            return Err(Throw::error("Nesting level too deep - recursive dependency?"));
        }
        vm.check_native_stack()?;
        let depth = self.depth + 1;
        Ok(Self { depth, landmark: if depth.is_power_of_two() { identity } else { self.landmark } })
    }
}

fn compare_arrays(vm: &Vm, left: &Array, right: &Array, descent: Descent) -> Result<Ordering, Throw> {
    if left.identity() == right.identity() || left.len() != right.len() {
        return Ok(left.len().cmp(&right.len()));
    }
    if let Some((left, right)) = left.as_ints().zip(right.as_ints()) {
        return Ok(left.cmp(right));
    }
    let descent = descent.enter(vm, left.identity())?;
    let have_same_keys = left.has_keys_of(right);
    for position in left.positions() {
        let found = if have_same_keys { Some(position) } else { right.position_of(left.key_ref_at(position)) };
        let Some(other) = found.map(|found| right.value_at(found)) else { return Ok(Ordering::Greater) };
        let value = left.value_at(position);

        let order = match (Number::of(&value), Number::of(&other)) {
            (Some(left), Some(right)) => compare_numbers(left, right),
            _ => compare_others(vm, &value, &other, descent)?,
        };
        if order.is_ne() {
            return Ok(order);
        }
    }
    Ok(Ordering::Equal)
}

/// What an object stands for beside a number, a string or an array.
fn converted_like(vm: &Vm, object: &Object, other: &Value) -> Result<Option<Value>, Throw> {
    Ok(match other.tag() {
        Tag::Int if let Some(number) = super::object_to_number(object, Cast::Int) => Some(number.into()),
        Tag::Float if let Some(number) = super::object_to_number(object, Cast::Float) => Some(number.into()),
        Tag::Int => vm.notice(inconvertible(object, "int")).map(|()| Some(1i64.into()))?,
        Tag::Float => vm.notice(inconvertible(object, "float")).map(|()| Some(1.0.into()))?,
        Tag::String if object.class().converts_to_string() => Some(object_to_string(vm, object)?.into()),
        _ => None,
    })
}

fn compare_objects(vm: &Vm, left: &Object, right: &Object, descent: Descent) -> Result<Ordering, Throw> {
    let class = left.class();
    if left == right {
        return Ok(Ordering::Equal);
    } else if let Some(compare) = class.handlers().compare
        && let Some(order) = compare(vm, left, right)?
    {
        return Ok(order);
    } else if class != right.class() || class.kind() == ClassKind::Enum {
        return Ok(Ordering::Greater);
    } else if let Some((left, right)) = Closure::of(left).zip(Closure::of(right)) {
        return Ok(if closures_equal(left, right) { Ordering::Equal } else { Ordering::Greater });
    }
    let (left, right) = (&vm.realize(left)?, &vm.realize(right)?);
    let class = if left.slot_count() < right.slot_count() { left.class() } else { right.class() };
    // No array has an odd address.
    let descent = descent.enter(vm, (left.id() as usize) << 1 | 1)?;
    let (dynamic, other_dynamic) = (left.dynamic_properties(), right.dynamic_properties());
    let by_count = dynamic.as_ref().map_or(0, Array::len).cmp(&other_dynamic.as_ref().map_or(0, Array::len));
    if by_count.is_ne() {
        return Ok(by_count);
    }
    for slot in 0..class.slots.len() as u32 {
        if left.holds_same_scalar(right, slot) {
            continue;
        }
        let (value, other) = (left.get(slot), right.get(slot));

        let order = match (Number::of(&value), Number::of(&other)) {
            (Some(left), Some(right)) => compare_numbers(left, right),
            _ if value.is_undef() != other.is_undef() => Ordering::Greater,
            _ => compare_others(vm, &value, &other, descent)?,
        };
        if order.is_ne() {
            return Ok(order);
        }
    }
    match class.handlers().compared.or(class.handlers().to_array) {
        Some(elements) => compare_arrays(vm, &elements(left), &elements(right), descent),
        None => {
            dynamic.zip(other_dynamic).map_or(Ok(by_count), |(own, other)| compare_arrays(vm, &own, &other, descent))
        }
    }
}

fn arrays_identical(vm: &Vm, left: &Array, right: &Array, descent: Descent) -> Result<bool, Throw> {
    if left.identity() == right.identity() || left.len() != right.len() {
        return Ok(left.len() == right.len());
    }
    let descent = descent.enter(vm, left.identity())?;
    if let Some((left, right)) = left.as_ints().zip(right.as_ints()) {
        return Ok(left == right);
    }
    let have_same_keys = left.has_keys_of(right);
    for (at, other) in left.positions().zip(right.positions()) {
        let is_same_key = have_same_keys || left.key_ref_at(at) == right.key_ref_at(other);
        if !is_same_key || !identical(vm, &left.value_at(at), &right.value_at(other), descent)? {
            return Ok(false);
        }
    }
    Ok(true)
}
