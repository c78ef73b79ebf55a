//! `SplFixedArray`.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use minivm_runtime::builtin::{Elements, Handlers};

use crate::classes::internal_iterator::{self, Walk};
use crate::held::Held;
use crate::prelude::*;
use crate::serialization::restoring::restore_all;

pub const CLASSES: &[BuiltinClass] = &[BuiltinClass {
    elements: Some(to_fields),
    debug_info: Some(|_, this| Ok(to_fields(this))),
    handlers: Some(&Handlers {
        elements: Some(Elements::Fixed), read_element: Some(offset_get),
        write_element: Some(offset_set),
        compared: Some(|this| this.dynamic_properties().unwrap_or_default()),
        ..Handlers::NONE
    }),
    ..BuiltinClass::new(
        "SplFixedArray",
        "class SplFixedArray implements IteratorAggregate, ArrayAccess, Countable, JsonSerializable {
            function __construct(int $size = 0) {}
            #[Deprecated(since: '8.4',
                message: 'this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()')]
            function __wakeup(): void {}
            function __serialize(): array {}
            function __unserialize(array $data): void {}
            function count(): int {}
            function toArray(): array {}
            static function fromArray(array $array, bool $preserveKeys = true): SplFixedArray {}
            function getSize(): int {}
            function setSize(int $size): true {}
            function offsetExists($index): bool {}
            function offsetGet($index): mixed {}
            function offsetSet($index, mixed $value): void {}
            function offsetUnset($index): void {}
            function getIterator(): Iterator {}
            function jsonSerialize(): array {}
        }",
        methods! {
            construct, wake_up, to_fields, from_fields, count, to_array, from_array,
            count as "SplFixedArray::getSize", set_size, offset_exists, offset_get, offset_set, offset_unset,
            get_iterator, to_array as "SplFixedArray::jsonSerialize",
        },
    )
}];

/// A list without references.
#[derive(Clone, Default)]
struct List(Held);

impl Native for List {
    fn hides_its_arrays(&self) -> bool {
        true
    }

    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.0.trace(visit);
    }

    fn elements(&self) -> Option<&RefCell<Value>> {
        Some(self.0.cell())
    }

    fn duplicate(&self) -> Option<Rc<dyn Native>> {
        Some(Rc::new(self.clone()))
    }
}

fn elements(this: &Object) -> Rc<List> {
    this.native()
}

#[inline]
fn index_of(vm: &Vm, index: &Value) -> Result<i64> {
    if index.is_undef() {
        return Err(Throw::error("[] operator not supported for SplFixedArray"));
    }
    let number = match index.view() {
        View::Int(number) => Some(number),
        View::Bool(value) => Some(value.into()),
        View::Float(number) => Some(ops::float_to_int_implicitly(vm, number)?),
        View::String(text) if let Key::Int(number) = Key::from(text.clone()) => Some(number),
        View::Resource(_) => ops::to_int(vm, index).and_then(|id| warn_of_resource(vm, id)).map(Some)?,
        _ => None,
    };
    number.ok_or_else(|| {
        Throw::type_error(format!("Cannot access offset of type {} on SplFixedArray", ops::type_name(index)))
    })
}

#[cold]
fn warn_of_resource(vm: &Vm, id: i64) -> Result<i64> {
    vm.warning(format!("Resource ID#{id} used as offset, casting to integer ({id})")).map(|()| id)
}

#[cold]
fn out_of_range() -> Throw {
    Throw::of_class("OutOfBoundsException", "Index invalid or out of range")
}

fn resize(vm: &Vm, this: &Object, size: usize) -> Result<()> {
    let state = elements(this);
    let added = size.saturating_sub(state.0.array().len());
    let overflow = || Throw::fatal(format!("Possible integer overflow in memory allocation ({size} * 16 + 0)"));
    vm.reserve(added.checked_mul(size_of::<Value>()).ok_or_else(overflow)?)?;
    // The elements that go are released first to last.
    let _dropped = state.0.update(|list| {
        if list.is_empty() && size > 0 {
            *list = Array::filled(&Value::NULL, size);
        }
        (list.len()..size).for_each(|_| list.push(Value::NULL));
        let dropped: Array = (size..list.len()).map(|position| list.value_at(position)).collect();
        (0..dropped.len()).for_each(|_| drop(list.pop()));
        dropped
    });
    Ok(())
}

#[builtin(stays_inside, method = "SplFixedArray::__construct")]
fn construct(call: &Call, this: &Object, #[default(0)] size: i64) -> Result<()> {
    call.require(size >= 0, 1, NOT_NEGATIVE)?;
    if count(this) == 0 { resize(call.vm, this, size as usize) } else { Ok(()) }
}

#[builtin(stays_inside, method = "SplFixedArray::setSize")]
fn set_size(call: &Call, this: &Object, size: i64) -> Result<bool> {
    call.require(size >= 0, 1, NOT_NEGATIVE)?;
    resize(call.vm, this, size as usize).map(|()| true)
}

#[builtin(no_side_effects, method = "SplFixedArray::count")]
fn count(this: &Object) -> usize {
    to_array(this).len()
}

#[builtin(no_side_effects, method = "SplFixedArray::toArray")]
fn to_array(this: &Object) -> Array {
    elements(this).0.array()
}

#[builtin(stays_inside, method = "SplFixedArray::fromArray")]
fn from_array(vm: &Vm, array: &Array, #[default(true)] preserve_keys: bool) -> Result<Object> {
    let object = vm.instantiate(vm.builtin_class("SplFixedArray"))?;
    if !preserve_keys || array.is_list() {
        let is_shareable = array.is_plain_list() && array.is_renumbered();
        elements(&object).0.set(if is_shareable { array.clone() } else { array.values().collect() });
        return Ok(object);
    }
    let (mut size, refusal) = (0, |why| Throw::of_class("InvalidArgumentException", why));
    for (key, _) in array.iter() {
        let Key::Int(index @ 0..) = key else { return Err(refusal("array must contain only positive integer keys")) };
        size = size.max(index.checked_add(1).ok_or_else(|| refusal("integer overflow detected"))?);
    }
    resize(vm, &object, size as usize)?;
    elements(&object).0.update(|list| array.iter().for_each(|(key, value)| list.insert(&key, value)));
    Ok(object)
}

#[builtin(no_side_effects, method = "SplFixedArray::offsetExists")]
fn offset_exists(vm: &Vm, this: &Object, index: &Value) -> Result<bool> {
    index_of(vm, index).map(|index| to_array(this).get(index).is_some_and(|value| !value.is_null()))
}

#[builtin(no_side_effects, method = "SplFixedArray::offsetGet")]
fn offset_get(vm: &Vm, this: &Object, index: &Value) -> Result<Value> {
    let index = index_of(vm, index)?;
    to_array(this).get(index).ok_or_else(out_of_range)
}

#[builtin(effects_last, method = "SplFixedArray::offsetSet")]
fn offset_set(vm: &Vm, this: &Object, index: &Value, value: Value) -> Result<()> {
    let index = index_of(vm, index)?;
    elements(this).0.update(|list| list.contains(index).then(|| list.insert(index, value))).ok_or_else(out_of_range)
}

#[builtin(effects_last, method = "SplFixedArray::offsetUnset")]
fn offset_unset(vm: &Vm, this: &Object, index: &Value) -> Result<()> {
    offset_set(vm, this, index, Value::NULL)
}

#[builtin(stays_inside, method = "SplFixedArray::__serialize")]
fn to_fields(this: &Object) -> Array {
    let mut fields = to_array(this);
    this.to_array().iter_raw().for_each(|(name, value)| fields.insert(&name, value));
    fields
}

#[builtin(stays_inside, method = "SplFixedArray::__unserialize")]
fn from_fields(vm: &Vm, this: &Object, data: &Array) -> Result<()> {
    if count(this) > 0 {
        return Ok(());
    }
    let is_element = |(key, _): &(Key, Value)| matches!(key, Key::Int(_));
    elements(this).0.set(data.iter().filter(is_element).map(|(_, value)| value).collect::<Array>());
    restore_all(vm, this, &data.iter_raw().filter(|field| !is_element(field)).collect())
}

#[builtin(stays_inside, method = "SplFixedArray::__wakeup")]
fn wake_up(this: &Object) {
    if let Some(properties) = this.dynamic_properties().filter(|_| count(this) == 0) {
        elements(this).0.set(properties.values().collect::<Array>());
        this.set_dynamic_properties(Array::new());
    }
}

struct Cursor(Rc<List>, Cell<i64>);

impl Walk for Cursor {
    fn rewind(&self) {
        self.1.set(0);
    }

    fn advance(&self) {
        self.1.update(|index| index + 1);
    }

    #[inline(always)]
    fn current(&self) -> Option<(Value, Value)> {
        Some((self.1.get().into(), self.0.0.element(&Key::Int(self.1.get()))?))
    }
}

#[builtin(stays_inside, method = "SplFixedArray::getIterator")]
fn get_iterator(vm: &Vm, this: &Object) -> Object {
    internal_iterator::over(vm, this, Cursor(elements(this), Cell::new(0)))
}
