//! The internal pointer of an array, and the deprecated one of an object.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use minivm_runtime::value::watchers::{self, Serial, Watcher};
use rustc_hash::FxHashMap;

use crate::prelude::*;

/// The positions of objects' pointers, by id. Each is dropped with its object.
#[derive(Default)]
struct ObjectPointers {
    positions: RefCell<FxHashMap<u32, Rc<Cell<usize>>>>,
    serial: Serial,
}

impl Watcher for ObjectPointers {
    fn serial(&self) -> Serial {
        self.serial
    }

    fn forget(&self, id: u32) -> Option<Value> {
        self.positions.borrow_mut().remove(&id);
        None
    }
}

/// All the properties, with the pointer where it was left, and the place where that is kept.
#[cold]
fn as_properties(call: &Call, value: &Value) -> Result<(Array, Rc<Cell<usize>>)> {
    let (vm, object) = (call.vm, value.as_object().ok_or_else(|| call.wrong_type(1, "array", value))?);
    call.deprecated(format!("Calling {}() on an object is deprecated", call.builtin.name))?;
    let pointers = vm.state::<ObjectPointers>();
    watchers::watch(object, &pointers);
    let pointer = pointers.positions.borrow_mut().entry(object.id()).or_default().clone();
    let mut properties: Array = vm.realize(object)?.to_array().iter().collect();
    properties.set_cursor(pointer.get().min(properties.end_position()));
    Ok((properties, pointer))
}

#[inline(always)]
fn look<T>(call: &Call, value: &Value, read: impl FnOnce(&Array, usize) -> T) -> Result<Option<T>> {
    let at_cursor = |array: &Array| array.cursor().map(|position| read(array, position));
    match value.as_array() {
        Some(array) => Ok(at_cursor(array)),
        None => Ok(at_cursor(&as_properties(call, value)?.0)),
    }
}

#[builtin(no_side_effects, alias(pos))]
fn current(call: &Call, #[declared("object|array")] array: &Value) -> Result<OrFalse<Value>> {
    look(call, array, Array::value_at).map(OrFalse)
}

#[builtin(no_side_effects)]
fn key(call: &Call, #[declared("object|array")] array: &Value) -> Result<Option<Key>> {
    look(call, array, Array::key_at)
}

/// Moves the internal pointer, past the end if there is no such position, and returns the element there.
#[inline(always)]
fn seek(call: &Call, variable: &Reference, position: impl FnOnce(&Array) -> Option<usize>) -> Result<OrFalse<Value>> {
    #[inline(always)]
    fn advance(array: &mut Array, position: impl FnOnce(&Array) -> Option<usize>) -> OrFalse<Value> {
        // Positions hold only within one copy of an array.
        array.separate();
        array.set_cursor(position(array).unwrap_or(array.end_position()));
        OrFalse(array.cursor().map(|position| array.value_at(position)))
    }
    if variable.tag() == Tag::Array {
        return Ok(ArrayVariable(variable).update(|array| advance(array, position)));
    }
    let (mut properties, pointer) = as_properties(call, &variable.get())?;
    let element = advance(&mut properties, position);
    pointer.set(properties.cursor().unwrap_or(properties.end_position()));
    Ok(element)
}

#[builtin(effects_last)]
fn reset(call: &Call, #[declared("object|array")] array: &Reference) -> Result<OrFalse<Value>> {
    seek(call, array, |_| Some(0))
}

#[builtin(effects_last)]
fn end(call: &Call, #[declared("object|array")] array: &Reference) -> Result<OrFalse<Value>> {
    seek(call, array, Array::last_position)
}

#[builtin(effects_last)]
fn next(call: &Call, #[declared("object|array")] array: &Reference) -> Result<OrFalse<Value>> {
    seek(call, array, |array| array.next_position(array.cursor()? + 1))
}

#[builtin(effects_last)]
fn prev(call: &Call, #[declared("object|array")] array: &Reference) -> Result<OrFalse<Value>> {
    seek(call, array, |array| array.previous_position(array.cursor()?))
}
