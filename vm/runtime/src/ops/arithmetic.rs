//! Arithmetic, bitwise operators, concatenation, `++` and `--`.

use super::{
    BinaryOp, Number, Numeric, clamp_to_int, float_to_int_implicitly, parse_numeric, string_loses_precision, to_string,
    type_name, value_name,
};
use crate::{Array, Str, Throw, Value, View, Vm};

#[inline]
pub fn binary(vm: &Vm, op: BinaryOp, left: &Value, right: &Value) -> Result<Value, Throw> {
    match (op, Number::of(left), Number::of(right)) {
        (BinaryOp::Add, Some(left), Some(right)) => Ok(add(left, right).into()),
        (BinaryOp::Sub, Some(left), Some(right)) => Ok(subtract(left, right).into()),
        (BinaryOp::Mul, Some(left), Some(right)) => Ok(multiply(left, right).into()),
        (BinaryOp::Div, Some(left), Some(right)) => divide(left, right).map(Value::from),
        (BinaryOp::Mod, Some(Number::Int(left)), Some(Number::Int(right @ 1..))) => Ok((left % right).into()),
        _ => general(vm, op, left, right),
    }
}

macro_rules! overflowing_to_float {
    ($name:ident, $checked:ident, $operator:tt) => {
        #[inline(always)]
        pub fn $name(left: Number, right: Number) -> Number {
            if let (Number::Int(left), Number::Int(right)) = (left, right)
                && let Some(result) = left.$checked(right)
            {
                return Number::Int(result);
            }
            Number::Float(left.to_float() $operator right.to_float())
        }
    };
}

overflowing_to_float!(add, checked_add, +);
overflowing_to_float!(subtract, checked_sub, -);
overflowing_to_float!(multiply, checked_mul, *);

#[inline]
fn divide(left: Number, right: Number) -> Result<Number, Throw> {
    match (left, right) {
        _ if right.to_float() == 0.0 => Err(Throw::division_by_zero("Division by zero")),
        (Number::Int(left), Number::Int(right)) if left.checked_rem(right) == Some(0) => Ok(Number::Int(left / right)),
        _ => Ok(Number::Float(left.to_float() / right.to_float())),
    }
}

fn power(vm: &Vm, base: Number, exponent: Number) -> Result<Number, Throw> {
    if let (Number::Int(base), Number::Int(exponent @ 0..)) = (base, exponent) {
        return Ok(integer_power(base, exponent));
    }
    if base.to_float() == 0.0 && exponent.to_float() < 0.0 {
        vm.deprecated("Power of base 0 and negative exponent is deprecated")?;
    }
    Ok(Number::Float(base.to_float().powf(exponent.to_float())))
}

/// Squares and multiplies. Going on in floats from the step that overflows gives PHP's rounding.
fn integer_power(mut base: i64, mut exponent: i64) -> Number {
    let mut product = 1;
    while exponent > 0 {
        if exponent % 2 == 1 {
            exponent -= 1;
            match multiply(Number::Int(product), Number::Int(base)) {
                Number::Int(next) => product = next,
                Number::Float(next) => return Number::Float(next * (base as f64).powf(exponent as f64)),
            }
        } else {
            exponent /= 2;
            match multiply(Number::Int(base), Number::Int(base)) {
                Number::Int(next) => base = next,
                Number::Float(next) => return Number::Float(product as f64 * next.powf(exponent as f64)),
            }
        }
    }
    Number::Int(product)
}

fn general(vm: &Vm, op: BinaryOp, left: &Value, right: &Value) -> Result<Value, Throw> {
    use BinaryOp::*;
    match (op, left.view(), right.view()) {
        (Concat, ..) => return concat(vm, left, right),
        (Add, View::Array(left), View::Array(right)) => return Ok(union(left, right).into()),
        (BitAnd | BitOr | BitXor, View::String(left), View::String(right)) => return Ok(bytewise(op, left, right)),
        _ => {}
    }
    for own in [left, right].into_iter().filter_map(super::operators_of) {
        if let Some(result) = (own.binary)(vm, op, &left.clone(), &right.clone())? {
            return Ok(result);
        }
    }
    let unsupported = || unsupported_operands(symbol(op), left, right);
    if super::operators_of(left).or(super::operators_of(right)).is_some() {
        return Err(unsupported());
    } else if matches!(op, Add | Sub | Mul | Div | Pow) {
        let left = number_operand(vm, left)?.ok_or_else(unsupported)?;
        let right = number_operand(vm, right)?.ok_or_else(unsupported)?;
        return Ok(Value::from(match op {
            Add => add(left, right),
            Sub => subtract(left, right),
            Mul => multiply(left, right),
            Div => divide(left, right)?,
            _ => power(vm, left, right)?,
        }));
    }
    let left = int_operand(vm, left)?.ok_or_else(unsupported)?;
    let right = int_operand(vm, right)?.ok_or_else(unsupported)?;
    Ok(Value::from(match (op, right) {
        (Mod, 0) => return Err(Throw::division_by_zero("Modulo by zero")),
        (Mod, _) => left.wrapping_rem(right),
        (BitAnd, _) => left & right,
        (BitOr, _) => left | right,
        (BitXor, _) => left ^ right,
        (_, ..0) => return Err(Throw::arithmetic("Bit shift by negative number")),
        (ShiftLeft, 64..) => 0,
        (ShiftLeft, _) => left << right,
        _ => left >> right.min(63),
    }))
}

fn symbol(op: BinaryOp) -> &'static str {
    match op {
        BinaryOp::Add => "+",
        BinaryOp::Sub => "-",
        BinaryOp::Mul => "*",
        BinaryOp::Div => "/",
        BinaryOp::Mod => "%",
        BinaryOp::Pow => "**",
        BinaryOp::Concat => ".",
        BinaryOp::BitAnd => "&",
        BinaryOp::BitOr => "|",
        BinaryOp::BitXor => "^",
        BinaryOp::ShiftLeft => "<<",
        BinaryOp::ShiftRight => ">>",
    }
}

#[cold]
fn unsupported_operands(symbol: &str, left: &Value, right: &Value) -> Throw {
    Throw::type_error(format!("Unsupported operand types: {} {symbol} {}", type_name(left), type_name(right)))
}

/// None if arithmetic refuses the value.
pub fn number_operand(vm: &Vm, value: &Value) -> Result<Option<Number>, Throw> {
    Ok(match value.view() {
        View::Int(number) => Some(Number::Int(number)),
        View::Float(number) => Some(Number::Float(number)),
        View::Null => Some(Number::Int(0)),
        View::Bool(value) => Some(Number::Int(value.into())),
        View::String(string) => match parse_numeric(string) {
            Numeric::Leading(number) => {
                vm.warning("A non-numeric value encountered")?;
                Some(number)
            }
            numeric => numeric.whole(),
        },
        View::Object(object) => super::object_to_number(object, crate::builtin::Cast::Arithmetic),
        View::Array(_) | View::Resource(_) => None,
    })
}

fn int_operand(vm: &Vm, value: &Value) -> Result<Option<i64>, Throw> {
    Ok(match (number_operand(vm, value)?, value.as_str()) {
        (None, _) => None,
        (Some(Number::Int(number)), _) => Some(number),
        (Some(Number::Float(number)), None) => Some(float_to_int_implicitly(vm, number)?),
        (Some(Number::Float(number)), Some(string)) => {
            if clamp_to_int(number) as f64 != number {
                string_loses_precision(vm, string)?;
            }
            Some(clamp_to_int(number))
        }
    })
}

fn concat(vm: &Vm, left: &Value, right: &Value) -> Result<Value, Throw> {
    let (left, right) = (to_string(vm, left)?, to_string(vm, right)?);
    if left.is_empty() || right.is_empty() {
        return Ok(if left.is_empty() { right } else { left }.into());
    }
    vm.reserve(left.len() + right.len())?;
    Ok(Str::concat(&[&left, &right]).into())
}

fn union(left: &Array, right: &Array) -> Array {
    let mut union = left.clone();
    // Even if nothing is added, the copy unwraps the references that only `left` holds.
    union.separate();
    right.iter_raw().filter(|(key, _)| !left.contains(key)).for_each(|(key, value)| union.insert(&key, value));
    union
}

fn bytewise(op: BinaryOp, left: &[u8], right: &[u8]) -> Value {
    let (short, long) = if left.len() <= right.len() { (left, right) } else { (right, left) };
    let mut result = Str::new(if op == BinaryOp::BitOr { long } else { &long[..short.len()] });
    let pairs = result.as_bytes_mut().iter_mut().zip(short);
    match op {
        BinaryOp::BitAnd => pairs.for_each(|(byte, other)| *byte &= other),
        BinaryOp::BitOr => pairs.for_each(|(byte, other)| *byte |= other),
        _ => pairs.for_each(|(byte, other)| *byte ^= other),
    }
    result.into()
}

pub fn bit_not(vm: &Vm, value: &Value) -> Result<Value, Throw> {
    match value.view() {
        View::Int(number) => Ok((!number).into()),
        View::Float(number) => Ok((!float_to_int_implicitly(vm, number)?).into()),
        View::String(string) => {
            let mut result = string.clone();
            result.as_bytes_mut().iter_mut().for_each(|byte| *byte = !*byte);
            Ok(result.into())
        }
        View::Object(object) if let Some(complement) = super::operators_of(value).and_then(|own| own.complement) => {
            Ok(complement(vm, object))
        }
        _ => Err(Throw::type_error(format!("Cannot perform bitwise not on {}", value_name(value)))),
    }
}

#[inline]
pub fn increment(vm: &Vm, value: &Value) -> Result<Value, Throw> {
    Number::of(value).map_or_else(|| step(vm, value, 1), |number| Ok(add(number, Number::Int(1)).into()))
}

#[inline]
pub fn decrement(vm: &Vm, value: &Value) -> Result<Value, Throw> {
    Number::of(value).map_or_else(|| step(vm, value, -1), |number| Ok(add(number, Number::Int(-1)).into()))
}

/// Adds 1 or -1 to what is not a number.
#[cold]
fn step(vm: &Vm, value: &Value, by: i64) -> Result<Value, Throw> {
    let value = if value.is_undef() { Value::NULL } else { value.clone() };
    let verb = if by > 0 { "Increment" } else { "Decrement" };
    match value.view() {
        View::Null if by > 0 => return Ok(by.into()),
        View::String(string) => match parse_numeric(string).whole() {
            Some(number) => return Ok(add(number, Number::Int(by)).into()),
            None if by > 0 => {
                vm.deprecated("Increment on non-numeric string is deprecated, use str_increment() instead")?;
                return Ok(next_string(string).into());
            }
            None if string.is_empty() => {
                vm.deprecated("Decrement on empty string is deprecated as non-numeric")?;
                return Ok(by.into());
            }
            None => vm.deprecated("Decrement on non-numeric string has no effect and is deprecated")?,
        },
        View::Object(_) if super::operators_of(&value).is_some() => {
            return general(vm, BinaryOp::Add, &value, &by.into());
        }
        View::Array(_) | View::Object(_) | View::Resource(_) => {
            return Err(Throw::type_error(format!("Cannot {} {}", verb.to_lowercase(), type_name(&value))));
        }
        _ => vm.warning(format!(
            "{verb} on type {} has no effect, this will change in the next major version of PHP",
            type_name(&value)
        ))?,
    }
    Ok(value)
}

/// The next string in the manner of an odometer: `Az` becomes `Ba`, and `zz` becomes `aaa`.
pub fn next_string(string: &Str) -> Str {
    let mut next = string.clone();
    for byte in next.as_bytes_mut().iter_mut().rev() {
        match *byte {
            b'z' | b'Z' => *byte -= 25,
            b'9' => *byte = b'0',
            other => {
                *byte += u8::from(other.is_ascii_alphanumeric());
                return next;
            }
        }
    }
    let carry = next.first().copied().filter(u8::is_ascii_alphabetic).unwrap_or(b'1');
    Str::concat(&[&[carry], &next])
}
