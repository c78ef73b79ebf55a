//! Reading and iterating the elements of arrays, and building literals.

use super::super::next_of_object;
use super::super::op::Handler;
use super::branches::{decide, plain_truth};
use super::*;
use crate::object::Generator;
use crate::value::array::Layout;
use crate::{Array, KeyRef, Str};

/// The element under an integer or string key, as stored; undefined if there is none.
#[inline(never)]
unsafe fn look_up(container: ManuallyDrop<Value>, key: ManuallyDrop<Value>) -> Option<ManuallyDrop<Value>> {
    let (key, array) = (KeyRef::exact(&key)?, container.as_array());
    if let Some(array) = array {
        return Some(array.peek(array.position_of(key).unwrap_or(usize::MAX)).unowned());
    }
    // What is missing from an object is left to its handlers.
    let object = container.as_object().filter(|object| object.class().elements.is_some())?;
    let array = object.elements_cell()?.as_ref().as_array()?;
    Some(array.peek(array.position_of(key)?).unowned())
}

/// In the `extended` of a read: a missing element is null.
pub(super) const QUIET: i32 = 1 << 30;
/// Likewise: it destructures, and so does not index strings.
pub(super) const DESTRUCTURES: i32 = i32::MIN;
/// In the other bits, a read with a constant string key keeps the position at which it last found that, and above it the
/// id of the shape.
const POSITION: i32 = (1 << SHAPE_SHIFT) - 1;
const SHAPE_SHIFT: u32 = 14;
const SHAPE: i32 = (QUIET - 1) & !POSITION;
/// In place of a layout.
const STRING: u8 = u8::MAX;

/// Reads by an integer from a list of one layout, or from a string. `A` is `CV` also for a temporary that is kept.
unsafe fn fetch_by_index<const LAYOUT: u8, const A: u8, const B: u8, const R: u8>(
    vm: &Vm,
    frame: Frame,
    ip: Ip,
) -> Step {
    let container = peek_through::<A>(frame, ip, ip.op1);
    let element = |index: i64| match LAYOUT {
        STRING => container
            .as_str()?
            .get(index as usize)
            .filter(|_| !is_last_owner::<A>(&container))
            .map(|&byte| Str::byte(byte).into()),
        _ => {
            let list =
                container.as_array().filter(|list| list.layout() as u8 == LAYOUT && !is_last_owner::<A>(&container))?;
            defined_copy(list.peek(index as usize).unowned())
        }
    };
    let Some(element) = peek::<B>(frame, ip, ip.op2).as_int().and_then(element) else {
        cold_path();
        return fetch::<A, B, R>(vm, frame, ip);
    };
    consume_shared::<A>(container);
    produce::<R>(vm, frame, ip, element)
}

pub(super) unsafe fn cast<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = peek_through::<A>(frame, ip, ip.op1);
    if value.tag() == Tag::Array { produce::<TMP>(vm, frame, ip, own::<A>(value)) } else { run_general(vm, frame, ip) }
}

/// A negative offset counts from the end.
#[inline(always)]
fn from_end(offset: i64, string: &Str) -> usize {
    (offset as usize).wrapping_add(if offset < 0 { string.len() } else { 0 })
}

/// Any read, which leaves the op with the handler that suits its operands.
#[inline(never)]
pub(super) unsafe fn fetch<const A: u8, const B: u8, const R: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let container = peek_through::<A>(frame, ip, ip.op1);
    let mut handler: Handler = fetch::<A, B, R>;
    if let Some(index) = peek_through::<B>(frame, ip, ip.op2).as_int() {
        macro_rules! by_layout {
            ($($layout:ident)*) => {
                match container.as_array().map(Array::layout) {
                    $(Some(Layout::$layout) => fetch_by_index::<{ Layout::$layout as u8 }, A, B, R>,)*
                    _ => handler,
                }
            };
        }
        handler = by_layout!(Ints Floats Bools Mixed);
        if let Some(&byte) = container.as_str().and_then(|string| string.get(from_end(index, string)))
            && ip.extended.get() & DESTRUCTURES == 0
        {
            ip.handler.set(fetch_by_index::<STRING, A, B, R>);
            frame.init(ip.result, Str::byte(byte).into());
            return finish_with::<A>(vm, frame, ip, container);
        }
    }
    ip.handler.set(handler);
    fetch_others::<A, B>(vm, frame, ip)
}

#[inline(never)]
unsafe fn fetch_others<const A: u8, const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let (container, key) = (peek_through::<A>(frame, ip, ip.op1), peek_through::<B>(frame, ip, ip.op2));
    let is_quiet = || ip.extended.get() & QUIET != 0;
    let element = match look_up(container.unowned(), key.unowned()) {
        Some(element) if !element.is_undef() => element.dereferenced(),
        Some(_) if is_quiet() => Value::NULL,
        None if is_quiet() && container.is_null() && matches!(key.tag(), Tag::Int | Tag::String) => Value::NULL,
        _ => return run_general(vm, frame, ip),
    };
    consume::<B>(key);
    frame.init(ip.result, element);
    finish_with::<A>(vm, frame, ip, container)
}

/// [`fetch`] with a constant string key that is no integer.
pub(super) unsafe fn fetch_field<const A: u8, const R: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    unsafe fn elsewhere<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
        let container = peek_through::<A>(frame, ip, ip.op1);
        let Some(element) = find_field(ip, container.unowned()) else {
            return fetch_others::<A, CONST>(vm, frame, ip);
        };
        frame.init(ip.result, element);
        finish_with::<A>(vm, frame, ip, container)
    }
    let (container, position) = (peek_through::<A>(frame, ip, ip.op1), (ip.extended.get() & POSITION) as usize);
    if let Some((array, key)) = container.as_array().zip(ip.linked::<Value>().as_str())
        && (array.shape_id() != 0 && array.shape_id() == (ip.extended.get() & SHAPE) as u32 >> SHAPE_SHIFT
            || array.has_key_at(position, key))
        && !is_last_owner::<A>(&container)
        && let Some(element) = defined_copy(array.peek(position).unowned())
    {
        consume_shared::<A>(container);
        return produce::<R>(vm, frame, ip, element);
    }
    elsewhere::<A>(vm, frame, ip)
}

#[inline(never)]
unsafe fn find_field(ip: Ip, container: ManuallyDrop<Value>) -> Option<Value> {
    let array = container.as_array()?;
    let position = array.position_of(KeyRef::Str(ip.linked::<Value>().as_str()?))?;
    let found = (array.shape_id() as i32) << SHAPE_SHIFT | position as i32 & POSITION;
    ip.extended.set(ip.extended.get() & !(SHAPE | POSITION) | found);
    Some(array.value_at(position))
}

/// `IssetDim`, or with `TRUTH` the opposite of `EmptyDim`.
pub(super) unsafe fn is_set<const TRUTH: bool, const A: u8, const B: u8, const THEN: u8>(
    vm: &Vm,
    frame: Frame,
    ip: Ip,
) -> Step {
    #[inline(never)]
    unsafe fn attempt<const TRUTH: bool, const A: u8, const B: u8>(frame: Frame, ip: Ip) -> Option<bool> {
        let (container, key) = (peek_through::<A>(frame, ip, ip.op1), peek_through::<B>(frame, ip, ip.op2));
        let holds = match (container.as_array(), container.as_str()) {
            _ if frees_others::<A>(&container) => return None,
            (Some(array), _) => match array.position_of(KeyRef::exact(&key)?) {
                None => false,
                Some(position) if TRUTH => plain_truth(&array.value_at(position))?,
                Some(position) => !array.value_at(position).is_null(),
            },
            (_, Some(string)) if !TRUTH => from_end(key.as_int()?, string) < string.len(),
            _ if container.is_null() && matches!(key.tag(), Tag::Int | Tag::String) => false,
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

pub(super) unsafe fn count<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let value = peek_through::<A>(frame, ip, ip.op1);
    let Some(count) = value.as_array().map(Array::len) else { return run_general(vm, frame, ip) };
    frame.init(ip.result, count.into());
    finish_with::<A>(vm, frame, ip, value)
}

pub(super) unsafe fn new_array(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    produce::<TMP>(vm, frame, ip, Array::with_capacity(ip.extended.get() as usize).into())
}

/// `InitArray` for a literal whose first key is a constant string. `cache` is its shape, once that has been asked for.
pub(super) unsafe fn new_record(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    unsafe fn first(vm: &Vm, frame: Frame, ip: Ip) -> Step {
        let function = frame.user_function();
        match function.literal_shape(function.index_of(ip.as_ptr())) {
            Some(shape) => ip.remember(shape),
            None => ip.handler.set(new_array),
        }
        run_general(vm, frame, ip)
    }
    match ip.cached() {
        Some(shape) => produce::<TMP>(vm, frame, ip, Array::with_shape(shape, ip.extended.get() as usize).into()),
        None => first(vm, frame, ip),
    }
}

/// `AddArrayUnpack` of an array.
pub(super) unsafe fn add_all<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    unsafe fn attempt(frame: Frame, ip: Ip, source: ManuallyDrop<Value>) -> Option<()> {
        frame.update(ip.result, |array| array.as_array_mut()?.spread(source.as_array()?, ip.extended.get() != 0))
    }
    let source = peek_through::<A>(frame, ip, ip.op1);
    if attempt(frame, ip, source.unowned()).is_none() {
        return run_general(vm, frame, ip);
    }
    consume::<A>(source);
    after_release(vm, frame, ip, ip.next())
}

/// `AddArrayElement` of a constant under a constant key, whose number is in `extended`.
pub(super) unsafe fn add_constants(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    unsafe fn attempt(frame: Frame, ip: Ip) -> Option<()> {
        let key = KeyRef::exact(frame.user_function().constant(ip.extended.get() as u32))?;
        frame.update(ip.result, |array| {
            array.as_array_mut().map(|array| array.insert(key, ip.linked::<Value>().clone()))
        })
    }
    go_on(attempt(frame, ip).map(|()| ip.next()), vm, frame, ip)
}

/// `AddArrayElement`, with no key if `B` is `UNUSED`.
pub(super) unsafe fn add<const A: u8, const B: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    unsafe fn attempt<const A: u8, const B: u8>(frame: Frame, ip: Ip) -> Option<()> {
        let value = Some(peek_through::<A>(frame, ip, ip.op1)).filter(|value| !value.is_undef())?;
        frame.update(ip.result, |array| {
            let array = array.as_array_mut()?;
            if B == UNUSED {
                return (array.can_push() || array.next_key().is_ok()).then(|| array.push(own::<A>(value)));
            }
            let key = peek_through::<B>(frame, ip, ip.op2);
            array.insert(KeyRef::exact(&key)?, own::<A>(value));
            consume::<B>(key);
            Some(())
        })
    }
    go_on(attempt::<A, B>(frame, ip).map(|()| ip.next()), vm, frame, ip)
}

pub(super) unsafe fn start_iteration<const A: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let subject = peek_through::<A>(frame, ip, ip.op1);
    let position = match subject.as_object() {
        None if subject.tag() == Tag::Array => 0i64.into(),
        Some(object) if object.class().lists_plainly() => Value::NULL,
        _ => return run_general(vm, frame, ip),
    };
    frame.init(ip.result.plus(1), position);
    frame.init(ip.result.plus(2), Value::NULL);
    produce::<TMP>(vm, frame, ip, own::<A>(subject))
}

/// `KEY` and `R` say where the key and the value go.
pub(super) unsafe fn iterate<const KEY: u8, const R: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    let (subject, from) = (frame.peek(ip.op1), frame.peek(ip.op1.plus(1)).payload() as usize);
    let is_checked = |kind, slot| kind == CV && is_typed_reference(frame, slot);
    let is_plain = KEY == UNUSED || !(is_checked(R, ip.result) || is_checked(KEY, ip.op2));
    let Some(array) = subject.as_array().filter(|_| is_plain) else {
        return iterate_over_object::<KEY, R>(vm, frame, ip);
    };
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

#[inline(never)]
unsafe fn iterate_over_object<const KEY: u8, const R: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Step {
    #[inline(never)]
    unsafe fn attempt<const KEY: u8, const R: u8>(vm: &Vm, frame: Frame, ip: Ip) -> Option<Ip> {
        let is_checked = |kind, slot| kind == CV && is_typed_reference(frame, slot);
        if is_checked(R, ip.result) || is_checked(KEY, ip.op2) {
            return None;
        }
        let visit = |key, value| {
            if R == CV {
                frame.assign(ip.result, value)
            } else {
                frame.init(ip.result, value)
            }
            match KEY {
                CV => frame.assign(ip.op2, key),
                TMP => frame.init(ip.op2, key),
                _ => {}
            }
        };
        Some(if next_of_object(vm, frame, ip.op1, frame.function().scope, visit)? { ip.next() } else { ip.jump() })
    }
    if frame.peek(ip.op1).as_object().and_then(Generator::of).is_some() {
        return generators::resume(vm, frame, ip);
    }
    go_on(attempt::<KEY, R>(vm, frame, ip), vm, frame, ip)
}
