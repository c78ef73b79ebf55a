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

/// [`on_numbers`], if the result has the type of `a`.
#[inline(always)]
pub(super) fn keeping_type(operator: BinaryOp, a: &Value, b: &Value) -> Option<Value> {
    match a.as_int() {
        Some(a) => on_ints(operator, a, b.as_int()?).map(Value::from),
        None => on_floats(operator, a.as_float()?, as_number(b)?),
    }
}

/// An operator on two integers or, with `FLOATS`, on two floats. A number is never counted, so a temporary is treated
/// as a CV is.
#[inline(never)]
pub(super) unsafe fn binary<const OPERATOR: u32, const FLOATS: bool, const A: u8, const B: u8, const R: u8>(
    vm: &Vm,
    frame: Frame,
    ip: Ip,
) -> Step {
    let operator = const { BinaryOp::from_extended(OPERATOR) };
    let (a, b) = (peek::<A>(frame, ip, ip.op1), peek::<B>(frame, ip, ip.op2));
    let result = match FLOATS {
        true => as_float::<A>(&a).and_then(|a| on_floats(operator, a, as_float::<B>(&b)?)),
        false => a.as_int().and_then(|a| on_ints(operator, a, b.as_int()?)).map(Value::from),
    };
    match result {
        Some(result) => produce::<R>(vm, frame, ip, result),
        None => {
            cold_path();
            binary_on_others::<OPERATOR, A, B, R>(vm, frame, ip)
        }
    }
}

/// Two operators on floats. The second has the result of the first on its left if `LEADS`, and else on its right.
/// Other operands part the two for good.
pub(super) unsafe fn float_pair<const FIRST: u32, const SECOND: u32, const LEADS: bool, const A: u8, const R: u8>(
    vm: &Vm,
    frame: Frame,
    ip: Ip,
) -> Step {
    let next = ip.next();
    if let Some(a) = peek::<A>(frame, ip, ip.op1).as_float()
        && let Some(b) = frame.peek(ip.op2).as_float()
        && let Some(other) = frame.peek(if LEADS { next.op2 } else { next.op1 }).as_float()
        && let Some(first) =
            on_floats(const { BinaryOp::from_extended(FIRST) }, a, b).and_then(|first| first.as_float())
        && let (left, right) = (if LEADS { (first, other) } else { (other, first) })
        && let Some(result) = on_floats(const { BinaryOp::from_extended(SECOND) }, left, right)
    {
        return produce::<R>(vm, frame, next, result);
    }
    cold_path();
    binary_on_others::<FIRST, A, CV, TMP>(vm, frame, ip)
}

/// A float, or a literal integer beside one.
#[inline(always)]
pub(super) fn as_float<const KIND: u8>(value: &Value) -> Option<f64> {
    if KIND == INT { as_number(value) } else { value.as_float() }
}

/// Leaves the op with the handler that suits these operands, or with this one if neither does.
#[inline(never)]
unsafe fn binary_on_others<const OPERATOR: u32, const A: u8, const B: u8, const R: u8>(
    vm: &Vm,
    frame: Frame,
    ip: Ip,
) -> Step {
    let operator = const { BinaryOp::from_extended(OPERATOR) };
    let (a, b) = (peek::<A>(frame, ip, ip.op1), peek::<B>(frame, ip, ip.op2));
    if let Some(result) = a.as_int().and_then(|a| on_ints(operator, a, b.as_int()?)) {
        ip.handler.set(binary::<OPERATOR, false, A, B, R>);
        return produce::<R>(vm, frame, ip, result.into());
    }
    if const { OPERATOR <= BinaryOp::Div as u32 }
        && (a.tag() == Tag::Float || b.tag() == Tag::Float)
        && let Some(result) = as_float::<A>(&a).and_then(|a| on_floats(operator, a, as_float::<B>(&b)?))
    {
        ip.handler.set(binary::<OPERATOR, true, A, B, R>);
        return produce::<R>(vm, frame, ip, result);
    }
    ip.handler.set(binary_on_others::<OPERATOR, A, B, R>);
    let (a, b) = (peek_through::<A>(frame, ip, ip.op1), peek_through::<B>(frame, ip, ip.op2));
    match on_numbers(operator, &a, &b) {
        Some(result) => produce::<R>(vm, frame, ip, result),
        // Only a compound assignment has a CV as its result.
        None if R == CV && b.tag() == Tag::Array => walk::walk(vm, frame, ip),
        None => run_general(vm, frame, ip),
    }
}

/// `++` or `--` on a CV. `R` is `UNUSED`, or `TMP` for the old value if `POST` and else the new one.
#[inline(never)]
pub(super) unsafe fn count<const BY: i64, const POST: bool, const R: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    unsafe fn through_reference<const BY: i64, const POST: bool, const R: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
        match frame.update_through(ip.op1, count_by::<BY>) {
            Some(old) => counted::<BY, POST, R>(vm, frame, ip, old),
            None => run_general(vm, frame, ip),
        }
    }
    match frame.update(ip.op1, count_by::<BY>) {
        Some(old) => counted::<BY, POST, R>(vm, frame, ip, old),
        None => {
            cold_path();
            through_reference::<BY, POST, R>(vm, frame, ip)
        }
    }
}

#[inline(always)]
unsafe fn counted<const BY: i64, const POST: bool, const R: u8>(vm: &Vm, frame: Frame, ip: Ip, old: i64) -> Step {
    if R == TMP {
        frame.init(ip.result, (if POST { old } else { old + BY }).into());
    }
    ip.next().dispatch(vm, frame)
}

/// Returns the old value.
#[inline(always)]
fn count_by<const BY: i64>(value: &mut Value) -> Option<i64> {
    let old = value.as_int()?;
    mem::forget(mem::replace(value, old.checked_add(BY)?.into()));
    Some(old)
}

/// `++` on a CV, the test that it is below (or with `OR_EQUAL` at most) a bound, and the loop head that this jumps to.
pub(super) unsafe fn count_and_loop<const OR_EQUAL: bool, const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let (counter, test) = (frame.peek(ip.op1), ip.next());
    if let Some(new) = counter.as_int().and_then(|old| old.checked_add(1))
        && let Some(bound) = peek::<B>(frame, test, test.op2).as_int()
        && (if OR_EQUAL { new <= bound } else { new < bound })
    {
        frame.init(ip.op1, new.into());
        return moves::loop_head(vm, frame, test.jump());
    }
    cold_path();
    count::<1, false, UNUSED>(vm, frame, ip)
}

/// `<=>` on numbers.
pub(super) unsafe fn spaceship<const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let (a, b) = (peek_through::<CV>(frame, ip, ip.op1), peek_through::<B>(frame, ip, ip.op2));
    if let Some((a, b)) = a.as_int().zip(b.as_int()) {
        return produce::<TMP>(vm, frame, ip, (a.cmp(&b) as i64).into());
    }
    match (Number::of(&a), Number::of(&b)) {
        (Some(a), Some(b)) => produce::<TMP>(vm, frame, ip, (compare_numbers(a, b) as i64).into()),
        _ => run_general(vm, frame, ip),
    }
}

pub(super) unsafe fn bit_not(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match frame.peek_through(ip.op1).as_int() {
        Some(number) => produce::<TMP>(vm, frame, ip, (!number).into()),
        None => run_general(vm, frame, ip),
    }
}

pub(super) unsafe fn cast_to_int(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = frame.peek_through(ip.op1);
    match value.as_int().or_else(|| value.as_float().filter(|float| float.abs() < 9e18).map(|float| float as i64)) {
        Some(number) => produce::<TMP>(vm, frame, ip, number.into()),
        None => run_general(vm, frame, ip),
    }
}

pub(super) unsafe fn cast_to_float(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match as_number(&frame.peek_through(ip.op1)) {
        Some(number) => produce::<TMP>(vm, frame, ip, number.into()),
        None => run_general(vm, frame, ip),
    }
}
