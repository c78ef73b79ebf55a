//! Reading and iterating the elements of arrays, and building literals.

use super::branches::{decide, plain_truth};
use super::*;
use crate::value::array::Layout;
use crate::{Array, KeyRef, Str};

#[inline(always)]
pub(super) fn as_key(value: &Value) -> Option<KeyRef<'_>> {
    value.as_int().map(KeyRef::Int).or_else(|| value.as_str().map(KeyRef::from))
}

/// The element under an integer or string key, as stored; undefined if there is none.
#[inline(never)]
fn look_up(container: ManuallyDrop<Value>, key: ManuallyDrop<Value>) -> Option<ManuallyDrop<Value>> {
    let array = container.as_array()?;
    Some(array.peek(array.position_of(as_key(&key)?).unwrap_or(usize::MAX)))
}

/// `A` is `CV` also for a temporary that is kept. `QUIET` makes a missing element null. Destructuring does not index
/// strings, and the sign of `extended` says so.
pub(super) fn fetch<const QUIET: bool, const A: u8, const B: u8, const R: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let (container, key) = (peek_through::<A>(frame, ip, ip.op1), peek::<B>(frame, ip, ip.op2));
    if let Some(index) = key.as_int() {
        if let Some(array) = container.as_array() {
            if array.layout() != Layout::Hash
                && !is_last_owner::<A>(&container)
                && let Some(element) = defined_copy(array.peek(index as usize))
            {
                consume_shared::<A>(container);
                return produce::<R>(vm, frame, ip, element);
            }
        } else if let Some(&byte) = container.as_str().and_then(|string| string.get(index as usize))
            && ip.extended.get() >= 0
            && !is_last_owner::<A>(&container)
        {
            consume_shared::<A>(container);
            return produce::<R>(vm, frame, ip, Str::byte(byte).into());
        }
    }
    fetch_others::<QUIET, A, B>(vm, frame, ip)
}

#[inline(never)]
fn fetch_others<const QUIET: bool, const A: u8, const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let (container, key) = (peek_through::<A>(frame, ip, ip.op1), peek_through::<B>(frame, ip, ip.op2));
    let element = match look_up(container.alias(), key.alias()) {
        Some(element) if !element.is_undef() => element.dereferenced(),
        Some(_) if QUIET => Value::NULL,
        None if QUIET && container.is_null() && matches!(key.tag(), Tag::Int | Tag::String) => Value::NULL,
        _ => return run_general(vm, frame, ip),
    };
    consume::<B>(key);
    frame.init(ip.result, element);
    finish_with::<A>(vm, frame, ip, container)
}

/// [`fetch`] with a constant string key that is no integer. The low bits of `extended` hold the position where the
/// site last found it.
pub(super) fn fetch_field<const QUIET: bool, const A: u8, const R: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    fn elsewhere<const QUIET: bool, const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
        let container = peek_through::<A>(frame, ip, ip.op1);
        let Some(element) = find_field(ip, container.alias()) else {
            return fetch_others::<QUIET, A, CONST>(vm, frame, ip);
        };
        frame.init(ip.result, element);
        finish_with::<A>(vm, frame, ip, container)
    }
    let (container, position) = (peek_through::<A>(frame, ip, ip.op1), (ip.extended.get() & i32::MAX) as usize);
    if let Some((array, key)) = container.as_array().zip(ip.linked::<Value>().as_str())
        && array.has_key_at(position, key)
        && !is_last_owner::<A>(&container)
    {
        let element = array.value_at(position);
        consume_shared::<A>(container);
        return produce::<R>(vm, frame, ip, element);
    }
    elsewhere::<QUIET, A>(vm, frame, ip)
}

#[inline(never)]
fn find_field(ip: Ip, container: ManuallyDrop<Value>) -> Option<Value> {
    let array = container.as_array()?;
    let position = array.position_of(KeyRef::Str(ip.linked::<Value>().as_str()?))?;
    ip.extended.set(ip.extended.get() & i32::MIN | position as i32);
    Some(array.value_at(position))
}

/// `IssetDim`, or with `TRUTH` the opposite of `EmptyDim`.
pub(super) fn is_set<const TRUTH: bool, const A: u8, const B: u8, const THEN: u8>(
    vm: &Vm,
    frame: Frame,
    ip: Ip,
) -> Step {
    #[inline(never)]
    fn attempt<const TRUTH: bool, const A: u8, const B: u8>(frame: Frame, ip: Ip) -> Option<bool> {
        let (container, key) = (peek_through::<A>(frame, ip, ip.op1), peek_through::<B>(frame, ip, ip.op2));
        let holds = match (container.as_array(), container.as_str()) {
            _ if frees_others::<A>(&container) => return None,
            (Some(array), _) => match array.position_of(as_key(&key)?) {
                None => false,
                Some(position) if TRUTH => plain_truth(&array.value_at(position))?,
                Some(position) => !array.value_at(position).is_null(),
            },
            (_, Some(string)) if !TRUTH => usize::try_from(key.as_int()?).ok()? < string.len(),
            _ => return None,
        };
        consume::<A>(container);
        consume::<B>(key);
        Some(holds)
    }
    match attempt::<TRUTH, A, B>(frame, ip) {
        Some(holds) => decide::<THEN>(vm, frame, ip, holds),
        None => run_general(vm, frame, ip),
    }
}

pub(super) fn count<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = peek_through::<A>(frame, ip, ip.op1);
    let Some(count) = value.as_array().map(Array::len) else { return run_general(vm, frame, ip) };
    frame.init(ip.result, count.into());
    finish_with::<A>(vm, frame, ip, value)
}

pub(super) fn new_array(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    produce::<TMP>(vm, frame, ip, Array::with_capacity(ip.extended.get() as usize).into())
}

/// `AddArrayElement`, with no key if `B` is `UNUSED`.
pub(super) fn add<const A: u8, const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    fn attempt<const A: u8, const B: u8>(frame: Frame, ip: Ip) -> Option<()> {
        let value = Some(peek_through::<A>(frame, ip, ip.op1)).filter(|value| !value.is_undef())?;
        frame.update(ip.result, |array| {
            let array = array.as_array_mut()?;
            if B == UNUSED {
                return (array.can_push() || array.next_key().is_ok()).then(|| array.push(own::<A>(value)));
            }
            let key = peek_through::<B>(frame, ip, ip.op2);
            array.insert(as_key(&key)?, own::<A>(value));
            consume::<B>(key);
            Some(())
        })
    }
    go_on(attempt::<A, B>(frame, ip).map(|()| ip.next()), vm, frame, ip)
}

pub(super) fn start_iteration<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let subject = peek_through::<A>(frame, ip, ip.op1);
    if subject.tag() != Tag::Array {
        return run_general(vm, frame, ip);
    }
    frame.init(ip.result.plus(1), 0i64.into());
    produce::<TMP>(vm, frame, ip, own::<A>(subject))
}

/// `KEY` and `R` say where the key and the value go.
pub(super) fn iterate<const KEY: u8, const R: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let (subject, from) = (frame.peek(ip.op1), frame.peek(ip.op1.plus(1)).payload() as usize);
    let is_checked = |kind, slot| kind == CV && is_typed_reference(frame, slot);
    let is_plain = KEY == UNUSED || !(is_checked(R, ip.result) || is_checked(KEY, ip.op2));
    let Some(array) = subject.as_array().filter(|_| is_plain) else { return generators::resume(vm, frame, ip) };
    let Some(position) = array.next_position(from) else { return ip.jump().dispatch(vm, frame) };
    frame.init(ip.op1.plus(1), (position + 1).into());
    if KEY == UNUSED {
        return produce::<R>(vm, frame, ip, array.value_at(position));
    }
    let (value, key) = (array.value_at(position), array.key_at(position).into());
    if R == CV {
        frame.assign(ip.result, value)
    } else {
        frame.init(ip.result, value)
    }
    if KEY == CV {
        frame.assign(ip.op2, key)
    } else {
        frame.init(ip.op2, key)
    }
    after_release(vm, frame, ip, ip.next())
}
