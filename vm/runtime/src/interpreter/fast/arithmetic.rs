//! Arithmetic on integers and floats.

use minivm_lang::opline::BinaryOp;

use super::*;

#[inline(always)]
fn on_ints(operator: BinaryOp, a: i64, b: i64) -> Option<Value> {
    let or_float = |exact: Option<i64>, float: f64| Some(exact.map_or(float.into(), Value::from));
    match operator {
        BinaryOp::Add => or_float(a.checked_add(b), a as f64 + b as f64),
        BinaryOp::Sub => or_float(a.checked_sub(b), a as f64 - b as f64),
        BinaryOp::Mul => or_float(a.checked_mul(b), a as f64 * b as f64),
        BinaryOp::Div => or_float((a.checked_rem(b)? == 0).then(|| a / b), a as f64 / b as f64),
        BinaryOp::Mod => a.checked_rem(b).map(Value::from),
        BinaryOp::ShiftLeft => (0..64).contains(&b).then(|| (a << b).into()),
        BinaryOp::ShiftRight => (0..64).contains(&b).then(|| (a >> b).into()),
        BinaryOp::BitAnd => Some((a & b).into()),
        BinaryOp::BitOr => Some((a | b).into()),
        BinaryOp::BitXor => Some((a ^ b).into()),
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
    match (a.as_int(), b.as_int()) {
        (Some(a), Some(b)) => on_ints(operator, a, b),
        _ => on_floats(operator, as_number(a)?, as_number(b)?),
    }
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
            return produce::<R>(vm, frame, ip, result);
        }
    } else if let (Some(a), Some(b)) = (a.as_float(), b.as_float())
        && let Some(result) = on_floats(operator, a, b)
    {
        return produce::<R>(vm, frame, ip, result);
    }
    binary_through_references::<OPERATOR, A, B, R>(vm, frame, ip)
}

#[inline(never)]
fn binary_through_references<const OPERATOR: u32, const A: u8, const B: u8, const R: u8>(
    vm: &Vm,
    frame: Frame,
    ip: Ip,
) -> Step {
    let (a, b) = (peek_through::<A>(frame, ip, ip.op1), peek_through::<B>(frame, ip, ip.op2));
    match on_numbers(const { BinaryOp::from_extended(OPERATOR) }, &a, &b) {
        Some(result) => produce::<R>(vm, frame, ip, result),
        None => run_general(vm, frame, ip),
    }
}

/// `++` or `--` on a CV. `R` is `UNUSED`, or `TMP` for the old value if `POST` and else the new one.
pub(super) fn count<const BY: i64, const POST: bool, const R: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let counted = frame.update_through(ip.op1, |value| {
        let old = value.as_int()?;
        *value = old.checked_add(BY)?.into();
        Some(old)
    });
    if let (Some(old), TMP) = (counted, R) {
        frame.init(ip.result, (if POST { old } else { old + BY }).into());
    }
    next_if(counted.is_some(), vm, frame, ip)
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
