//! Comparisons and other tests, fused with their branch.

use std::cmp::Ordering;

use super::arithmetic::as_number;
use super::*;
use crate::ops;

/// What a test does with its outcome.
pub(super) const STORE: u8 = 0;
pub(super) const STORE_NEGATED: u8 = 1;
pub(super) const JUMP_IF: u8 = 2;
pub(super) const JUMP_UNLESS: u8 = 3;

pub(super) const EQUAL: u8 = 0;
pub(super) const IDENTICAL: u8 = 1;
pub(super) const SMALLER: u8 = 2;
pub(super) const SMALLER_OR_EQUAL: u8 = 3;

#[inline(always)]
pub(super) fn decide<const THEN: u8>(vm: &Vm, frame: Frame, ip: Ip, holds: bool) -> Step {
    match THEN {
        STORE | STORE_NEGATED => produce::<TMP>(vm, frame, ip, (holds == (THEN == STORE)).into()),
        // Two dispatches, kept apart so that the processor predicts the branch and does not wait for the test.
        _ if holds == (THEN == JUMP_IF) => {
            std::hint::black_box(());
            ip.jump().dispatch(vm, frame)
        }
        _ => ip.next().dispatch(vm, frame),
    }
}

#[inline(always)]
fn relate<const RELATION: u8, T: PartialOrd>(a: T, b: T) -> bool {
    match RELATION {
        SMALLER => a < b,
        SMALLER_OR_EQUAL => a <= b,
        _ => a == b,
    }
}

pub(super) fn compare<const RELATION: u8, const A: u8, const B: u8, const THEN: u8>(
    vm: &Vm,
    frame: Frame,
    ip: Ip,
) -> Step {
    let (a, b) = (peek::<A>(frame, ip, ip.op1), peek::<B>(frame, ip, ip.op2));
    if let (Some(a), Some(b)) = (a.as_int(), b.as_int()) {
        return decide::<THEN>(vm, frame, ip, relate::<RELATION, _>(a, b));
    }
    if let (Some(a), Some(b)) = (a.as_float(), b.as_float()) {
        return decide::<THEN>(vm, frame, ip, relate::<RELATION, _>(a, b));
    }
    compare_others::<RELATION, A, B, THEN>(vm, frame, ip)
}

#[inline(never)]
fn compare_others<const RELATION: u8, const A: u8, const B: u8, const THEN: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let (a, b) = (peek_through::<A>(frame, ip, ip.op1), peek_through::<B>(frame, ip, ip.op2));
    let Some(holds) =
        relate_values::<RELATION>(a.alias(), b.alias()).filter(|_| !frees_others::<A>(&a) && !frees_others::<B>(&b))
    else {
        return run_general(vm, frame, ip);
    };
    consume::<A>(a);
    consume::<B>(b);
    decide::<THEN>(vm, frame, ip, holds)
}

#[inline(never)]
fn relate_values<const RELATION: u8>(a: ManuallyDrop<Value>, b: ManuallyDrop<Value>) -> Option<bool> {
    if let (Some(a), Some(b)) = (a.as_str(), b.as_str()) {
        return Some(match RELATION {
            IDENTICAL => a.is_same(b) || a.len() == b.len() && a.first() == b.first() && a == b,
            EQUAL => ops::strings_equal(a, b),
            _ => relate::<RELATION, _>(ops::compare_strings(a, b), Ordering::Equal),
        });
    }
    match (a.tag(), b.tag()) {
        (Tag::Undef, _) | (_, Tag::Undef) => None,
        (Tag::Int, Tag::Int) => Some(relate::<RELATION, _>(a.as_int(), b.as_int())),
        (Tag::Object, Tag::Object) if RELATION == IDENTICAL => Some(a.payload() == b.payload()),
        (Tag::Array, Tag::Array) if RELATION == IDENTICAL => {
            let [a, b] = [a, b].map(|array| array.as_array().is_some_and(crate::Array::is_empty));
            (a || b).then_some(a && b)
        }
        (Tag::Bool, Tag::Bool) => Some(relate::<RELATION, _>(a.payload(), b.payload())),
        (a, b) if RELATION == IDENTICAL && (a != b || a == Tag::Null) => Some(a == b),
        _ => Some(relate::<RELATION, _>(as_number(&a)?, as_number(&b)?)),
    }
}

pub(super) fn truth<const A: u8, const THEN: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = frame.peek(ip.op1);
    match value.tag() {
        Tag::Bool | Tag::Int => decide::<THEN>(vm, frame, ip, value.payload() != 0),
        _ => truth_of_others::<A, THEN>(vm, frame, ip),
    }
}

#[inline(never)]
fn truth_of_others<const A: u8, const THEN: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = peek_through::<A>(frame, ip, ip.op1);
    let holds = match value.tag() {
        _ if frees_others::<A>(&value) => return run_general(vm, frame, ip),
        Tag::Null => false,
        Tag::Object => true,
        Tag::Bool | Tag::Int => value.payload() != 0,
        _ => match (value.as_array(), value.as_str()) {
            (Some(array), _) => !array.is_empty(),
            (_, Some(string)) => !matches!(string.as_bytes(), [] | [b'0']),
            _ => return run_general(vm, frame, ip),
        },
    };
    consume::<A>(value);
    decide::<THEN>(vm, frame, ip, holds)
}

/// Whether the operand's tag is in the set `cache`. An undefined CV takes the general form if `WARNS`.
pub(super) fn has_tag<const WARNS: bool, const A: u8, const THEN: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = peek_through::<A>(frame, ip, ip.op1);
    if (WARNS && value.is_undef()) || frees_others::<A>(&value) {
        return run_general(vm, frame, ip);
    }
    let holds = ip.cache.get() >> value.tag() as u8 & 1 != 0;
    consume::<A>(value);
    decide::<THEN>(vm, frame, ip, holds)
}
