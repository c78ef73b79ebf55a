//! Comparisons and other tests, fused with their branch.

use std::cmp::Ordering;

use super::super::{Op, switch_target};
use super::arithmetic::{as_float, as_number};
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
pub(super) unsafe fn decide<const THEN: u8>(vm: &Vm, frame: Frame, ip: Ip, holds: bool) -> Step {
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

pub(super) unsafe fn has_function(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match ip.answer() {
        Some(holds) => decide::<JUMP_UNLESS>(vm, frame, ip, holds),
        None => run_general(vm, frame, ip),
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

pub(super) unsafe fn compare<const RELATION: u8, const A: u8, const B: u8, const THEN: u8>(
    vm: &Vm,
    frame: Frame,
    ip: Ip,
) -> Step {
    let (a, b) = (peek::<A>(frame, ip, ip.op1), peek::<B>(frame, ip, ip.op2));
    if let (Some(a), Some(b)) = (a.as_int(), b.as_int()) {
        return decide::<THEN>(vm, frame, ip, relate::<RELATION, _>(a, b));
    }
    if RELATION == IDENTICAL {
        // Two temporaries may be all the owners of one block.
        let is_shared = |value: &Value| {
            let is_twice = A == B && a.payload() == b.payload();
            !value.tag().is_counted() || !notes::is_slow_release(value.owners() - u32::from(is_twice && A == TMP))
        };
        if let Some(holds) = plainly_identical(&a, &b)
            && (A != TMP || is_shared(&a))
            && (B != TMP || is_shared(&b))
        {
            consume_shared::<A>(a);
            consume_shared::<B>(b);
            return decide::<THEN>(vm, frame, ip, holds);
        }
    } else if let (Some(a), Some(b)) = (as_float::<A>(&a), as_float::<B>(&b)) {
        return decide::<THEN>(vm, frame, ip, relate::<RELATION, _>(a, b));
    }
    cold_path();
    compare_others::<RELATION, A, B, THEN>(vm, frame, ip)
}

/// `===`, where a glance settles it.
#[inline(always)]
fn plainly_identical(a: &Value, b: &Value) -> Option<bool> {
    if a.tag() != b.tag() {
        let is_plain = |value: &Value| !value.is_undef() && value.tag() != Tag::Ref;
        return (is_plain(a) && is_plain(b)).then_some(false);
    }
    match a.as_str().zip(b.as_str()) {
        Some((a, b)) if a.is_same(b) => Some(true),
        Some((a, b)) => (a.len() != b.len() || a.first() != b.first()).then_some(false),
        None => matches!(a.tag(), Tag::Bool | Tag::Object).then(|| a.payload() == b.payload()),
    }
}

#[inline(never)]
unsafe fn compare_others<const RELATION: u8, const A: u8, const B: u8, const THEN: u8>(
    vm: &Vm,
    frame: Frame,
    ip: Ip,
) -> Step {
    match relate_operands::<RELATION, A, B>(frame, ip) {
        Some(holds) => decide::<THEN>(vm, frame, ip, holds),
        None => run_general(vm, frame, ip),
    }
}

#[inline(never)]
unsafe fn relate_operands<const RELATION: u8, const A: u8, const B: u8>(frame: Frame, ip: Ip) -> Option<bool> {
    let (a, b) = (peek_through::<A>(frame, ip, ip.op1), peek_through::<B>(frame, ip, ip.op2));
    let is_held_by_both = A == TMP && B == TMP && a.tag() > Tag::String && a.payload() == b.payload();
    if frees_others::<A>(&a) || frees_others::<B>(&b) || (is_held_by_both && a.owners() == 2) {
        return None;
    }
    let holds = relate_values::<RELATION>(a.unowned(), b.unowned())?;
    consume::<A>(a);
    consume::<B>(b);
    Some(holds)
}

#[inline(never)]
fn relate_values<const RELATION: u8>(a: ManuallyDrop<Value>, b: ManuallyDrop<Value>) -> Option<bool> {
    if let (Some(a), Some(b)) = (a.as_str(), b.as_str()) {
        return Some(match RELATION {
            IDENTICAL => a.is_same(b) || a.len() == b.len() && a.first() == b.first() && a == b,
            EQUAL => a.is_same(b) || ops::strings_equal(a, b),
            // Two digits compare as numbers just as they do as text.
            _ if let ([a], [b]) = (a.as_bytes(), b.as_bytes()) => relate::<RELATION, _>(a, b),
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
        (Tag::Null, Tag::String) | (Tag::String, Tag::Null) => None,
        (Tag::Null | Tag::Bool, _) | (_, Tag::Null | Tag::Bool) => {
            Some(relate::<RELATION, _>(plain_truth(&a)?, plain_truth(&b)?))
        }
        _ => Some(relate::<RELATION, _>(as_number(&a)?, as_number(&b)?)),
    }
}

pub(super) unsafe fn truth<const A: u8, const THEN: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = frame.peek(ip.op1);
    match value.tag() {
        Tag::Bool | Tag::Int => decide::<THEN>(vm, frame, ip, value.payload() != 0),
        _ => truth_of_others::<A, THEN>(vm, frame, ip),
    }
}

#[inline(never)]
unsafe fn truth_of_others<const A: u8, const THEN: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = peek_through::<A>(frame, ip, ip.op1);
    let Some(holds) = plain_truth(&value).filter(|_| !is_last_owner::<A>(&value)) else {
        return run_general(vm, frame, ip);
    };
    consume_shared::<A>(value);
    decide::<THEN>(vm, frame, ip, holds)
}

/// The value as a boolean, unless that could warn.
#[inline(always)]
pub(super) fn plain_truth(value: &Value) -> Option<bool> {
    Some(match value.tag() {
        Tag::Null => false,
        Tag::Object if value.as_object()?.class().handlers().is_truthy.is_none() => true,
        Tag::Bool | Tag::Int => value.payload() != 0,
        _ => match value.as_array() {
            Some(array) => !array.is_empty(),
            None => !matches!(value.as_str()?.as_bytes(), [] | [b'0']),
        },
    })
}

/// `?:`.
pub(super) unsafe fn jump_if_truthy<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = peek_through::<A>(frame, ip, ip.op1);
    match plain_truth(&value) {
        Some(true) => {
            frame.init(ip.result, own::<A>(value));
            ip.jump().dispatch(vm, frame)
        }
        Some(false) if !is_last_owner::<A>(&value) => {
            consume_shared::<A>(value);
            ip.next().dispatch(vm, frame)
        }
        _ => run_general(vm, frame, ip),
    }
}

/// `cache` is the table, and `extended` the opline's own index.
pub(super) unsafe fn switch(_: &Vm, frame: Frame, ip: Ip) -> Step {
    let target = switch_target(ip.linked(), &frame.peek_through(ip.op1));
    (frame, target.map_or(ip.next().as_ptr(), |target| op_at(ip, target.into())))
}

/// The op of opline `index`, from one whose `extended` is its own index.
#[inline(always)]
fn op_at(ip: Ip, index: i64) -> *const Op {
    ip.as_ptr().wrapping_offset((index - i64::from(ip.extended.get())) as isize)
}

/// `FastCall`. `cache` is the index of the next opline.
pub(super) unsafe fn enter_finally<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let Some(waiting) = (if A == UNUSED { Some(Value::NULL) } else { acquire::<A>(frame, ip, ip.op1) }) else {
        return run_general(vm, frame, ip);
    };
    frame.init(ip.result.plus(1), waiting);
    frame.init(ip.result, ip.cache.get().into());
    ip.jump().dispatch(vm, frame)
}

/// `FastRet`. `extended` is the opline's own index.
pub(super) unsafe fn leave_finally(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match frame.peek(ip.op1).as_int() {
        Some(next) => (frame, op_at(ip, next)),
        None => run_general(vm, frame, ip),
    }
}

/// Whether the operand's tag is in the set `cache`. An undefined CV takes the general form if `WARNS`.
pub(super) unsafe fn has_tag<const WARNS: bool, const A: u8, const THEN: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = peek_through::<A>(frame, ip, ip.op1);
    if (WARNS && A == CV && value.is_undef()) || is_last_owner::<A>(&value) {
        return run_general(vm, frame, ip);
    }
    let holds = ip.cache.get() >> value.tag() as u8 & 1 != 0;
    consume_shared::<A>(value);
    decide::<THEN>(vm, frame, ip, holds)
}
