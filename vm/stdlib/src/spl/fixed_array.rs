//! `SplFixedArray`.

use std::cell::RefCell;
use std::rc::Rc;

use minivm_runtime::builtin::{Elements, Probe};

use super::overrides;
use crate::core::internal_iterator;
use crate::prelude::*;
use crate::standard::serialization::restoring::restore_all;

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

fn elements(this: &Object) -> &List {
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

/// `empty` never calls `offsetGet`: it takes the word of a subclass's `offsetExists`, or else looks at what is stored.
fn probe(vm: &Vm, this: &Object, index: &Value, probe: Probe) -> Result<Option<Value>> {
    if probe != Probe::Truth {
        Ok(None)
    } else if overrides(this, "offsetexists") {
        vm.call_method(this, "offsetexists", [index.clone()]).map(|answer| Some(answer.into_dereferenced()))
    } else {
        let index = index_of(vm, index)?;
        Ok(Some(elements(this).0.array().get(index).unwrap_or_default()))
    }
}

const HANDLERS: Handlers = Handlers {
    to_array: Some(|this| elements(this).__serialize(this)),
    debug_info: Some(|_, this| Ok(elements(this).__serialize(this))),
    elements: Some(Elements::Fixed),
    read_element: Some(|vm, this, index| elements(this).offset_get(vm, index)),
    write_element: Some(|vm, this, index, value| elements(this).offset_set(vm, index, value)),
    probe_element: Some(probe),
    compared: Some(|this| this.dynamic_properties().unwrap_or_default()),
    ..Handlers::NONE
};

#[class(implements = "IteratorAggregate, ArrayAccess, Countable, JsonSerializable", handlers = HANDLERS, tentative, stays_inside)]
impl SplFixedArray for List {
    fn __construct(&self, call: &Call, this: &Object, #[default(0)] size: i64) -> Result<()> {
        call.require(size >= 0, 1, NOT_NEGATIVE)?;
        if self.count() == 0 { resize(call.vm, this, size as usize) } else { Ok(()) }
    }

    #[method(
        deprecated = "8.4, this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()"
    )]
    fn __wakeup(&self, this: &Object) {
        if let Some(properties) = this.dynamic_properties().filter(|_| self.count() == 0) {
            self.0.set(properties.values().collect::<Array>());
            this.set_dynamic_properties(Array::new());
        }
    }

    #[method(firm)]
    fn __serialize(&self, this: &Object) -> Array {
        let mut fields = SplFixedArray::to_array(self);
        this.to_array().iter_raw().for_each(|(name, value)| fields.insert(&name, value));
        fields
    }

    #[method(firm)]
    fn __unserialize(&self, vm: &Vm, this: &Object, data: &Array) -> Result<()> {
        if self.count() > 0 {
            return Ok(());
        }
        let is_element = |(key, _): &(Key, Value)| matches!(key, Key::Int(_));
        self.0.set(data.iter().filter(is_element).map(|(_, value)| value).collect::<Array>());
        restore_all(vm, this, &data.iter_raw().filter(|field| !is_element(field)).collect())
    }

    #[method(no_side_effects)]
    fn count(&self) -> usize {
        SplFixedArray::to_array(self).len()
    }

    #[method(no_side_effects)]
    fn to_array(&self) -> Array {
        self.0.array()
    }

    #[method(static, returns = "SplFixedArray")]
    fn from_array(vm: &Vm, array: &Array, #[default(true)] preserve_keys: bool) -> Result<Object> {
        let object = vm.instantiate(vm.builtin_class("SplFixedArray"))?;
        if !preserve_keys || array.is_list() {
            let is_shareable = array.is_plain_list() && array.is_renumbered();
            elements(&object).0.set(if is_shareable { array.clone() } else { array.values().collect() });
            return Ok(object);
        }
        let (mut size, refusal) = (0, |why| Throw::of_class("InvalidArgumentException", why));
        for (key, _) in array.iter() {
            let Key::Int(index @ 0..) = key else {
                return Err(refusal("array must contain only positive integer keys"));
            };
            size = size.max(index.checked_add(1).ok_or_else(|| refusal("integer overflow detected"))?);
        }
        resize(vm, &object, size as usize)?;
        elements(&object).0.update(|list| array.iter().for_each(|(key, value)| list.insert(&key, value)));
        Ok(object)
    }

    alias!(Self: get_size = count);

    #[method(returns = "true")]
    fn set_size(call: &Call, this: &Object, size: i64) -> Result<bool> {
        call.require(size >= 0, 1, NOT_NEGATIVE)?;
        resize(call.vm, this, size as usize).map(|()| true)
    }

    #[method(no_side_effects)]
    fn offset_exists(&self, vm: &Vm, #[declared("")] index: &Value) -> Result<bool> {
        index_of(vm, index).map(|index| SplFixedArray::to_array(self).get(index).is_some_and(|value| !value.is_null()))
    }

    #[method(no_side_effects)]
    fn offset_get(&self, vm: &Vm, #[declared("")] index: &Value) -> Result<Value> {
        let index = index_of(vm, index)?;
        SplFixedArray::to_array(self).get(index).ok_or_else(out_of_range)
    }

    #[method(effects_last)]
    fn offset_set(&self, vm: &Vm, #[declared("")] index: &Value, value: Value) -> Result<()> {
        let index = index_of(vm, index)?;
        self.0.update(|list| list.contains(index).then(|| list.insert(index, value))).ok_or_else(out_of_range)
    }

    #[method(effects_last)]
    fn offset_unset(&self, vm: &Vm, #[declared("")] index: &Value) -> Result<()> {
        self.offset_set(vm, index, Value::NULL)
    }

    #[method(firm, returns = "Iterator")]
    fn get_iterator(vm: &Vm, this: &Object) -> Object {
        internal_iterator::by_index(vm, this)
    }

    #[method(firm)]
    alias!(Self: json_serialize = to_array);
}
