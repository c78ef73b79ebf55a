//! Arithmetic on integers and floats.

use minivm_lang::opline::BinaryOp;

use super::*;
use crate::ops::{Number, compare_numbers};

/// The result, if it is an integer.
#[inline(always)]
fn on_ints(operator: BinaryOp, a: i64, b: i64) -> Option<i64> {
    match operator {
        BinaryOp::Add => a.checked_add(b),
        BinaryOp::Sub => a.checked_sub(b),
        BinaryOp::Mul => a.checked_mul(b),
        BinaryOp::Div => (b > 0 && a % b == 0).then(|| a / b),
        BinaryOp::Mod => (b > 0).then(|| a % b),
        BinaryOp::ShiftLeft => (0..64).contains(&b).then(|| a << b),
        BinaryOp::ShiftRight => (0..64).contains(&b).then(|| a >> b),
        BinaryOp::BitAnd => Some(a & b),
        BinaryOp::BitOr => Some(a | b),
        BinaryOp::BitXor => Some(a ^ b),
        BinaryOp::Pow | BinaryOp::Concat => None,
    }
}

#[inline(always)]
fn on_floats(operator: BinaryOp, a: f64, b: f64) -> Option<Value> {
    match operator {
        BinaryOp::Add => Some((a + b).into()),
        BinaryOp::Sub => Some((a - b).into()),
        BinaryOp::Mul => Some((a * b).into()),
        BinaryOp::Div if b != 0.0 => Some((a / b).into()),
        _ => None,
    }
}

#[inline(always)]
pub(super) fn as_number(value: &Value) -> Option<f64> {
    value.as_float().or_else(|| Some(value.as_int()? as f64))
}

/// The result, if both are numbers and nothing goes wrong.
#[inline(always)]
pub(super) fn on_numbers(operator: BinaryOp, a: &Value, b: &Value) -> Option<Value> {
    if let (Some(a), Some(b)) = (a.as_int(), b.as_int()) {
        match on_ints(operator, a, b) {
            Some(result) => return Some(result.into()),
            None if operator == BinaryOp::Div && b < 0 => return None,
            None => cold_path(),
        }
    }
    on_floats(operator, as_number(a)?, as_number(b)?)
}

/// A number is never counted, so a temporary is treated as a CV is.
pub(super) fn binary<const OPERATOR: u32, const A: u8, const B: u8, const R: u8>(
    vm: &Vm,
    frame: Frame,
    ip: Ip,
) -> Step {
    let operator = const { BinaryOp::from_extended(OPERATOR) };
    let (a, b) = (peek::<A>(frame, ip, ip.op1), peek::<B>(frame, ip, ip.op2));
    if let (Some(a), Some(b)) = (a.as_int(), b.as_int()) {
        if let Some(result) = on_ints(operator, a, b) {
            return produce::<R>(vm, frame, ip, result.into());
        }
    } else if let (Some(a), Some(b)) = (as_float::<A>(&a), as_float::<B>(&b))
        && let Some(result) = on_floats(operator, a, b)
    {
        return produce::<R>(vm, frame, ip, result);
    }
    cold_path();
    binary_on_others::<OPERATOR, A, B, R>(vm, frame, ip)
}

/// A float, or a literal integer beside one.
#[inline(always)]
fn as_float<const KIND: u8>(value: &Value) -> Option<f64> {
    if KIND == INT { as_number(value) } else { value.as_float() }
}

#[inline(never)]
fn binary_on_others<const OPERATOR: u32, const A: u8, const B: u8, const R: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let (a, b) = (peek_through::<A>(frame, ip, ip.op1), peek_through::<B>(frame, ip, ip.op2));
    match on_numbers(const { BinaryOp::from_extended(OPERATOR) }, &a, &b) {
        Some(result) => produce::<R>(vm, frame, ip, result),
        None => run_general(vm, frame, ip),
    }
}

/// `++` or `--` on a CV. `R` is `UNUSED`, or `TMP` for the old value if `POST` and else the new one.
pub(super) fn count<const BY: i64, const POST: bool, const R: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let Some(old) = count_variable::<BY>(frame, ip) else { return run_general(vm, frame, ip) };
    if R == TMP {
        frame.init(ip.result, (if POST { old } else { old + BY }).into());
    }
    ip.next().dispatch(vm, frame)
}

/// Returns the old value.
#[inline(always)]
fn count_variable<const BY: i64>(frame: Frame, ip: Ip) -> Option<i64> {
    let count = |value: &mut Value| {
        let old = value.as_int()?;
        mem::forget(mem::replace(value, old.checked_add(BY)?.into()));
        Some(old)
    };
    frame.update(ip.op1, count).or_else(|| {
        cold_path();
        frame.update_through(ip.op1, count)
    })
}

/// `++` on a CV, the test that it is below (or with `OR_EQUAL` at most) a bound, and the loop head that this jumps to.
pub(super) fn count_and_loop<const OR_EQUAL: bool, const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let (Some(old), test) = (count_variable::<1>(frame, ip), ip.next()) else { return run_general(vm, frame, ip) };
    match peek::<B>(frame, test, test.op2).as_int() {
        Some(bound) if old + i64::from(!OR_EQUAL) < bound => moves::loop_head(vm, frame, test.jump()),
        _ => {
            cold_path();
            test.dispatch(vm, frame)
        }
    }
}

/// `<=>` on numbers.
pub(super) fn spaceship<const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let (a, b) = (frame.peek_through(ip.op1), peek_through::<B>(frame, ip, ip.op2));
    match (Number::of(&a), Number::of(&b)) {
        (Some(a), Some(b)) => produce::<TMP>(vm, frame, ip, (compare_numbers(a, b) as i64).into()),
        _ => run_general(vm, frame, ip),
    }
}

pub(super) fn bit_not(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match frame.peek_through(ip.op1).as_int() {
        Some(number) => produce::<TMP>(vm, frame, ip, (!number).into()),
        None => run_general(vm, frame, ip),
    }
}

pub(super) fn cast_to_int(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = frame.peek_through(ip.op1);
    match value.as_int().or_else(|| value.as_float().filter(|float| float.abs() < 9e18).map(|float| float as i64)) {
        Some(number) => produce::<TMP>(vm, frame, ip, number.into()),
        None => run_general(vm, frame, ip),
    }
}

pub(super) fn cast_to_float(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match as_number(&frame.peek_through(ip.op1)) {
        Some(number) => produce::<TMP>(vm, frame, ip, number.into()),
        None => run_general(vm, frame, ip),
    }
}
