//! Reading, writing and iterating the elements of arrays.

use minivm_lang::opline::BinaryOp;

use super::arithmetic::on_numbers;
use super::branches::decide;
use super::*;
use crate::value::array::Layout;
use crate::{Array, KeyRef, Str};

/// In a step's `extended`, beside the kind of its key.
pub(super) const LAST_STEP: i32 = 8;
/// In place of that kind: the step is a property with a constant name.
pub(super) const PROPERTY: u8 = 7;

#[inline(always)]
fn as_key(value: &Value) -> Option<KeyRef<'_>> {
    value.as_int().map(KeyRef::Int).or_else(|| value.as_str().map(KeyRef::from))
}

/// The element under an integer or string key, as stored; undefined if there is none.
#[inline(never)]
fn look_up(container: ManuallyDrop<Value>, key: ManuallyDrop<Value>) -> Option<ManuallyDrop<Value>> {
    let array = container.as_array()?;
    Some(array.peek(array.position_of(as_key(&key)?).unwrap_or(usize::MAX)))
}

/// `A` is `CV` also for a temporary that is kept. `QUIET` makes a missing element null.
pub(super) fn fetch<const QUIET: bool, const A: u8, const B: u8, const R: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let (container, key) = (peek_through::<A>(frame, ip, ip.op1), peek::<B>(frame, ip, ip.op2));
    if let (Some(array), Some(index)) = (container.as_array(), key.as_int())
        && array.layout() != Layout::Hash
        && (A != TMP || array.is_shared())
    {
        let element = array.peek(index as usize);
        if element.tag() != Tag::Undef && element.tag() != Tag::Ref {
            consume::<A>(container);
            let element = (*element).clone();
            return produce::<R>(vm, frame, ip, element);
        }
    }
    fetch_others::<QUIET, A, B, R>(vm, frame, ip)
}

#[inline(never)]
fn fetch_others<const QUIET: bool, const A: u8, const B: u8, const R: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let (container, key) = (peek_through::<A>(frame, ip, ip.op1), peek_through::<B>(frame, ip, ip.op2));
    let found = match (container.as_str(), key.as_int()) {
        _ if frees_others::<A>(&container) => None,
        (Some(_), _) if ip.extended.get() < 0 => None,
        (Some(string), Some(index)) => string.get(index as usize).map(|&byte| Str::byte(byte).into()),
        _ if B == CONST && key.as_str().is_some() && container.as_array().is_some() => {
            by_constant_key(ip, container.alias(), key.alias()).or(QUIET.then_some(Value::NULL))
        }
        _ => look_up(container.alias(), key.alias()).and_then(|element| match element.is_undef() {
            true => QUIET.then_some(Value::NULL),
            false => Some(element.dereferenced()),
        }),
    };
    let Some(element) = found else { return run_general(vm, frame, ip) };
    consume::<A>(container);
    consume::<B>(key);
    produce::<R>(vm, frame, ip, element)
}

/// Tries the position where the site last found its key. The low bits of `extended` hold it.
#[inline(never)]
fn by_constant_key(ip: Ip, container: ManuallyDrop<Value>, key: ManuallyDrop<Value>) -> Option<Value> {
    let (array, key) = (container.as_array()?, key.as_str()?);
    let mut position = (ip.extended.get() & i32::MAX) as usize;
    if !array.has_key_at(position, key) {
        position = array.position_of(key)?;
        ip.extended.set(ip.extended.get() & i32::MIN | position as i32);
    }
    Some(array.value_at(position))
}

pub(super) fn is_set<const A: u8, const B: u8, const THEN: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let (container, key) = (peek_through::<A>(frame, ip, ip.op1), peek_through::<B>(frame, ip, ip.op2));
    let Some(element) = look_up(container.alias(), key.alias()).filter(|_| !frees_others::<A>(&container)) else {
        return run_general(vm, frame, ip);
    };
    let holds = !element.dereferenced().is_null();
    consume::<A>(container);
    consume::<B>(key);
    decide::<THEN>(vm, frame, ip, holds)
}

pub(super) fn count<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = peek_through::<A>(frame, ip, ip.op1);
    let Some(count) = value.as_array().map(Array::len).filter(|_| !frees_others::<A>(&value)) else {
        return run_general(vm, frame, ip);
    };
    consume::<A>(value);
    produce::<TMP>(vm, frame, ip, count.into())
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
                return array.next_key().ok().map(|_| array.push(own::<A>(value)));
            }
            let key = peek_through::<B>(frame, ip, ip.op2);
            array.insert(as_key(&key)?, own::<A>(value));
            consume::<B>(key);
            Some(())
        })
    }
    next_if(attempt::<A, B>(frame, ip).is_some(), vm, frame, ip)
}

/// A step's key; undefined for an append.
#[inline(always)]
fn step_key(frame: Frame, step: Ip) -> ManuallyDrop<Value> {
    let kind = (step.extended.get() & !LAST_STEP) as u8;
    if kind == CV || kind == TMP { frame.peek_through(step.op1) } else { step.linked::<Value>().alias() }
}

#[inline(always)]
fn is_append(step: Ip) -> bool {
    step.extended.get() == LAST_STEP | i32::from(UNUSED)
}

#[inline(always)]
fn is_property(step: Ip) -> bool {
    step.extended.get() & !LAST_STEP == PROPERTY.into()
}

/// [`walk_to_last_step`] for a path that ends in an array.
#[inline(always)]
fn walk(frame: Frame, ip: Ip, work: impl FnOnce(&mut Array, Ip) -> Option<()>) -> Option<Ip> {
    walk_to_last_step(frame, ip, |container, step| work(container.as_array_mut().filter(|_| !is_property(step))?, step))
}

/// Walks the path of `ip` through elements and properties that exist, and calls `work` on the last container and step.
/// If that succeeds, releases the keys and returns the op after the path. Separating arrays is no effect.
#[inline(always)]
pub(super) fn walk_to_last_step(frame: Frame, ip: Ip, work: impl FnOnce(&mut Value, Ip) -> Option<()>) -> Option<Ip> {
    let last = frame.update_through(ip.op1, |mut container| {
        let mut step = ip.next();
        while step.extended.get() & LAST_STEP == 0 {
            container = if is_property(step) {
                let (property, slot) = objects::remembered(container.as_object()?, step)?;
                Some(container.property_mut(slot)?)
                    .filter(|value| !property.is_readonly() || value.tag() == Tag::Object)?
            } else {
                let array = container.as_array_mut()?;
                array.cell_at(array.position_of(as_key(&step_key(frame, step))?)?)
            }
            .target_mut();
            step = step.next();
        }
        work(container, step).map(|()| step)
    })?;
    let mut step = ip;
    while step.as_ptr() != last.as_ptr() {
        step = step.next();
        if step.extended.get() & !LAST_STEP == TMP.into() {
            drop(frame.take(step.op1));
        }
    }
    Some(last.next())
}

#[inline(always)]
pub(super) fn go_on(next: Option<Ip>, vm: &Vm, frame: Frame, ip: Ip) -> Step {
    match next {
        Some(next) => after_release(vm, frame, ip, next),
        None => run_general(vm, frame, ip),
    }
}

/// `$array[$key] = $value`, where a list of bare values needs no more than this, at its end too.
pub(super) fn assign_one<const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let (value, step) = (peek::<B>(frame, ip, ip.op2), ip.next());
    let set = |root: &mut Value| Some(root.as_array_mut()?.set_bare(step_key(frame, step).as_int()? as usize, &value));
    if frame.update_through(ip.op1, set) == Some(true) {
        step.next().dispatch(vm, frame)
    } else {
        assign::<B>(vm, frame, ip)
    }
}

#[inline(never)]
pub(super) fn assign<const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    fn attempt<const B: u8>(frame: Frame, ip: Ip) -> Option<Ip> {
        let value = Some(peek_through::<B>(frame, ip, ip.op2)).filter(|value| !value.is_undef())?;
        if frame.peek_through(ip.op1).tag() == Tag::String {
            let next = assign_byte(frame, ip, &value)?;
            consume::<B>(value);
            return Some(next);
        }
        // Counted before the walk, so that an array which is assigned into itself is seen to be shared.
        let copy = (B != TMP).then(|| (*value).clone());
        walk(frame, ip, |array, step| {
            let owned = || copy.unwrap_or_else(|| ManuallyDrop::into_inner(value));
            if is_append(step) {
                return (array.can_push() || array.next_key().is_ok()).then(|| array.push(owned()));
            }
            let key = step_key(frame, step);
            let key = as_key(&key)?;
            array.separate();
            match array.position_of(key) {
                Some(position) if array.tag_at(position) == Tag::Ref => {
                    array.peek(position).as_reference().filter(|reference| !reference.is_typed())?.set(owned());
                }
                Some(position) => array.replace_at(position, owned()),
                None => array.add_new(key, owned()),
            }
            Some(())
        })
    }
    go_on(attempt::<B>(frame, ip), vm, frame, ip)
}

/// `$string[$offset] = $byte`, within the string.
fn assign_byte(frame: Frame, ip: Ip, value: &Value) -> Option<Ip> {
    let step = Some(ip.next()).filter(|step| step.extended.get() & LAST_STEP != 0)?;
    let (offset, &[byte]) = (step_key(frame, step).as_int()?, value.as_str()?.as_bytes()) else { return None };
    frame.update_through(ip.op1, |string| {
        *string.as_str_mut()?.as_bytes_mut().get_mut(offset as usize)? = byte;
        Some(step.next())
    })
}

/// A compound assignment, `++` or `--` on a number in an array. `extended` is the operator.
pub(super) fn modify<const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    fn attempt<const B: u8>(frame: Frame, ip: Ip) -> Option<Ip> {
        walk(frame, ip, |array, step| {
            let position = array.position_of(as_key(&step_key(frame, step))?)?;
            let (old, right) = (array.peek(position), peek_through::<B>(frame, ip, ip.op2));
            let new = on_numbers(BinaryOp::from_extended(ip.extended.get() as u32), &old, &right)?;
            array.replace_at(position, new);
            Some(())
        })
    }
    go_on(attempt::<B>(frame, ip), vm, frame, ip)
}

/// `.=` on a string in an array.
pub(super) fn append<const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    fn attempt<const B: u8>(frame: Frame, ip: Ip) -> Option<Ip> {
        let piece = peek_through::<B>(frame, ip, ip.op2);
        let next = walk(frame, ip, |array, step| {
            let position = array.position_of(as_key(&step_key(frame, step))?)?;
            moves::append_piece(array.cell_at(position).target_mut(), &piece)
        })?;
        consume::<B>(piece);
        Some(next)
    }
    go_on(attempt::<B>(frame, ip), vm, frame, ip)
}

/// `MakeRef` or `SendVar` of an element that exists.
#[inline(never)]
pub(super) fn make_reference(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    fn attempt(frame: Frame, ip: Ip) -> Option<Ip> {
        let mut reference = None;
        let next = walk_to_last_step(frame, ip, |container, step| {
            reference = Some(if is_property(step) {
                // One that is not yet a reference has to give the reference its type.
                let (object, (property, slot)) =
                    container.as_object().and_then(|object| Some((object, objects::remembered(object, step)?)))?;
                object.peek(slot).as_reference().filter(|_| !property.is_readonly())?.clone()
            } else {
                let array = container.as_array_mut()?;
                array.cell_at(array.position_of(as_key(&step_key(frame, step))?)?).make_reference()
            });
            Some(())
        })?;
        frame.init(ip.result, reference?.into());
        Some(next)
    }
    go_on(attempt(frame, ip), vm, frame, ip)
}

/// `SendVar` of an element that exists, by value.
#[inline(never)]
pub(super) fn read_path(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    fn attempt(frame: Frame, ip: Ip) -> Option<Ip> {
        let (mut value, mut step) = (frame.peek(ip.op1).dereferenced(), ip);
        while step.as_ptr() == ip.as_ptr() || step.extended.get() & LAST_STEP == 0 {
            step = step.next();
            if is_property(step) {
                let object = value.as_object()?;
                value = Some(object.get(objects::remembered(object, step)?.1)).filter(|value| !value.is_undef())?;
                continue;
            }
            let key = step_key(frame, step);
            value = match (value.as_str(), value.as_array()) {
                (Some(string), _) => Str::byte(*string.get(key.as_int()? as usize)?).into(),
                _ if key.tag().is_counted() && step.extended.get() & !LAST_STEP == TMP.into() => return None,
                (_, array) => array?.get(as_key(&key)?)?,
            };
        }
        frame.init(ip.result, value);
        Some(step.next())
    }
    go_on(attempt(frame, ip), vm, frame, ip)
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
    for (kind, slot, value) in [(R, ip.result, array.value_at(position)), (KEY, ip.op2, array.key_at(position).into())]
    {
        if kind == CV { frame.assign(slot, value) } else { frame.init(slot, value) }
    }
    after_release(vm, frame, ip, ip.next())
}
