//! `SplObjectStorage`: a map from objects to values.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use minivm_runtime::builtin::{Cursor, Pacing, Probe, Stepping, or_null};

use super::{array_at, debug_view, ill_typed_data};
use crate::prelude::*;
use crate::standard::serialization::reader::unserialize_pieces;
use crate::standard::serialization::restoring::restore_all;
use crate::standard::serialization::writer::serialize_pieces;

#[derive(Default)]
pub(super) struct Storage {
    /// Its subject has the objects, by id or by what a subclass's `getHash` says.
    cursor: Cursor,
    /// Under the same keys, those that are not null.
    infos: Held,
    /// Those of a `MultipleIterator`.
    pub flags: Cell<i64>,
}

impl Native for Storage {
    fn hides_its_arrays(&self) -> bool {
        true
    }

    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.objects().trace(visit);
        self.infos.trace(visit);
    }

    fn elements(&self) -> Option<&RefCell<Value>> {
        Some(self.infos.cell())
    }

    fn cursor(&self) -> Option<&Cursor> {
        Some(&self.cursor)
    }

    fn duplicate(&self) -> Option<Rc<dyn Native>> {
        let copy = Self { cursor: self.cursor.clone(), infos: self.infos.clone(), flags: self.flags.clone() };
        copy.rewind();
        Some(Rc::new(copy))
    }
}

impl Storage {
    #[inline(always)]
    fn objects(&self) -> &Held {
        &self.cursor.subject
    }

    pub fn len(&self) -> usize {
        self.objects().array().len()
    }

    fn info(&self, key: &Key) -> Value {
        self.infos.element(key).unwrap_or_default()
    }

    /// The value for a key that it has.
    #[inline]
    fn find(&self, key: &Key) -> Option<Value> {
        self.infos.element(key).or_else(|| self.objects().element(key).map(|_| Value::NULL))
    }

    fn insert(&self, key: &Key, object: &Value, info: Value) {
        self.objects().update(|objects| (!objects.contains(key)).then(|| objects.insert(key, object.clone())));
        self.set_info(key, info);
    }

    fn set_info(&self, key: &Key, info: Value) {
        self.infos.update(|infos| if info.is_null() { drop(infos.remove(key)) } else { infos.insert(key, info) });
    }

    fn remove(&self, key: &Key) {
        self.objects().update(|objects| objects.remove(key));
        self.set_info(key, Value::NULL);
    }

    fn rewind(&self) {
        self.objects().update(|objects| objects.set_cursor(0));
        self.cursor.position.set(0);
    }

    fn current(&self) -> Option<(Key, Value)> {
        let objects = self.objects().array();
        objects.cursor().map(|position| (objects.key_at(position), objects.value_at(position)))
    }

    /// Each object with its value.
    pub fn entries(&self) -> Vec<(Object, Value)> {
        self.objects()
            .array()
            .iter()
            .filter_map(|(key, object)| Some((object.into_object().ok()?, self.info(&key))))
            .collect()
    }
}

#[inline]
pub(super) fn storage(this: &Object) -> &Storage {
    this.native()
}

#[inline(always)]
fn key_of(vm: &Vm, this: &Object, object: &Object) -> Result<Key> {
    by_id(this, &object.peek_value()).map_or_else(|| own_key_of(vm, this, object), Ok)
}

/// The key for an offset, if that is an object and no subclass has a say.
#[inline(always)]
fn by_id(this: &Object, offset: &Value) -> Option<Key> {
    let has_ids = || this.class().has_values_by_id || !super::overrides(this, "gethash");
    offset.as_object().filter(|_| has_ids()).map(|object| Key::Int(object.id().into()))
}

fn probe(_: &Vm, this: &Object, offset: &Value, probe: Probe) -> Result<Option<Value>> {
    let Some(object) = offset.as_object().filter(|_| this.class().has_values_by_id) else { return Ok(None) };
    let (key, storage) = (Key::Int(object.id().into()), storage(this));
    let found = if probe == Probe::Presence { storage.objects().element(&key) } else { storage.infos.element(&key) };
    Ok(Some(found.unwrap_or_default()))
}

fn step(_: &Vm, this: &Object, stepping: Stepping) -> Result<Option<(Value, Value)>> {
    if stepping.by_reference {
        return Err(Throw::error("An iterator cannot be used with foreach by reference"));
    } else if !stepping.is_first {
        storage(this).next();
    }
    let storage = storage(this);
    Ok(storage.current().map(|(_, object)| (storage.cursor.position.get().into(), object)))
}

fn own_key_of(vm: &Vm, this: &Object, object: &Object) -> Result<Key> {
    vm.call_method(this, "gethash", [object.clone().into()])?.into_dereferenced().into_str().map(Key::from).map_err(
        |other| {
            let complaint = "::getHash(): Return value must be of type string, ";
            Throw::type_error(bytes![this.class().display_name(), complaint, ops::value_name(&other), " returned"])
        },
    )
}

/// Each object, followed by its value.
fn flattened(this: &Object) -> impl Iterator<Item = Value> {
    storage(this).entries().into_iter().flat_map(|(object, info)| [object.into(), info])
}

const HANDLERS: Handlers = Handlers {
    unset_element: Some(|vm, this, object| {
        match by_id(this, object) {
            // Unlike the method, this leaves the iterator where it is.
            Some(key) => {
                storage(this).remove(&key);
                Ok(())
            }
            None => vm.call_method(this, "offsetunset", [object.clone()]).map(drop),
        }
    }),
    has_values_by_id: true,
    read_element: Some(|vm, this, object| match by_id(this, object).and_then(|key| storage(this).find(&key)) {
        Some(info) => Ok(info),
        None => vm.call_method(this, "offsetget", [or_null(object.clone())]),
    }),
    write_element: Some(|vm, this, object, info| match by_id(this, object) {
        Some(key) => {
            storage(this).insert(&key, object, info);
            Ok(())
        }
        None => vm.call_method(this, "offsetset", [or_null(object.clone()), info]).map(drop),
    }),
    probe_element: Some(probe),
    step: Some(step),
    pacing: Some(Pacing::ByPointer),
    compared: Some(|this| {
        let storage = storage(this);
        let parts = [storage.objects().array(), storage.infos.array(), this.dynamic_properties().unwrap_or_default()];
        parts.map(Value::from).into_iter().collect()
    }),
    ..Handlers::NONE
};

#[class(implements = "Countable, SeekableIterator, Serializable, ArrayAccess", handlers = HANDLERS, tentative, stays_inside)]
impl SplObjectStorage for Storage {
    #[method(deprecated = "8.5, use method SplObjectStorage::offsetSet() instead")]
    fn attach(&self, vm: &Vm, this: &Object, object: &Object, #[default(Value::NULL)] info: Value) -> Result<()> {
        self.offset_set(vm, this, object, info)
    }

    #[method(deprecated = "8.5, use method SplObjectStorage::offsetUnset() instead")]
    fn detach(&self, vm: &Vm, this: &Object, object: &Object) -> Result<()> {
        self.offset_unset(vm, this, object)
    }

    #[method(deprecated = "8.5, use method SplObjectStorage::offsetExists() instead")]
    fn contains(&self, vm: &Vm, this: &Object, object: &Object) -> Result<bool> {
        self.offset_exists(vm, this, object)
    }

    fn add_all(&self, vm: &Vm, this: &Object, #[instance_of("SplObjectStorage")] storage: &Object) -> Result<usize> {
        for (object, info) in storage.native::<Storage>().entries() {
            self.offset_set(vm, this, &object, info)?;
        }
        self.cursor.position.set(0);
        Ok(self.len())
    }

    fn remove_all(&self, vm: &Vm, this: &Object, #[instance_of("SplObjectStorage")] storage: &Object) -> Result<usize> {
        storage.native::<Storage>().entries().iter().try_for_each(|(object, _)| self.offset_unset(vm, this, object))?;
        Ok(self.len())
    }

    fn remove_all_except(
        &self,
        vm: &Vm,
        this: &Object,
        #[instance_of("SplObjectStorage")] storage: &Object,
    ) -> Result<usize> {
        for (object, _) in self.entries() {
            if !storage.native::<Storage>().offset_exists(vm, storage, &object)? {
                self.offset_unset(vm, this, &object)?;
            }
        }
        self.rewind();
        Ok(self.len())
    }

    #[method(no_side_effects)]
    fn get_info(&self) -> Option<Value> {
        self.current().map(|(key, _)| self.info(&key))
    }

    #[method(effects_last)]
    fn set_info(&self, info: Value) {
        if let Some((key, _)) = self.current() {
            Storage::set_info(self, &key, info);
        }
    }

    #[method(no_side_effects)]
    fn count(&self, #[default(0, "COUNT_NORMAL")] _mode: i64) -> usize {
        self.len()
    }

    #[method(effects_last)]
    fn rewind(&self) {
        Storage::rewind(self);
    }

    #[method(no_side_effects)]
    fn valid(&self) -> bool {
        self.current().is_some()
    }

    #[method(no_side_effects)]
    fn key(&self) -> i64 {
        self.cursor.position.get()
    }

    #[method(no_side_effects, returns = "object")]
    fn current(&self) -> Result<Value> {
        let object = Storage::current(self).map(|(_, object)| object);
        object.ok_or_else(|| Throw::of_class("RuntimeException", "Called current() on invalid iterator"))
    }

    #[method(effects_last)]
    fn next(&self) {
        self.objects().update(|objects| objects.cursor().map(|position| objects.set_cursor(position + 1)));
        self.cursor.position.update(|index| index + 1);
    }

    #[method(firm)]
    fn seek(&self, offset: i64) -> Result<()> {
        if !(0..self.len() as i64).contains(&offset) {
            return Err(Throw::of_class("OutOfBoundsException", format!("Seek position {offset} is out of range")));
        } else if offset < self.key() {
            self.rewind();
        }
        (self.key()..offset).for_each(|_| self.next());
        Ok(())
    }

    fn unserialize(&self, call: &Call, this: &Object, data: &[u8]) -> Result<()> {
        unserialize_pieces(call, data, &mut |reader| {
            let (count, mut separator) =
                (reader.piece("x:", |count| count.as_int().is_some_and(|count| count >= 0))?, "");
            for _ in 0..count.as_int().unwrap_or(0) {
                let object =
                    reader.piece(std::mem::replace(&mut separator, ";"), |object| object.tag() == Tag::Object)?;
                let info = if reader.rest().starts_with(b",") { reader.piece(",", |_| true)? } else { Value::NULL };
                object.as_object().map_or(Ok(()), |object| self.offset_set(call.vm, this, object, info))?;
            }
            let properties = reader.piece(&format!("{separator}m:"), |properties| properties.tag() == Tag::Array)?;
            Ok(restore_all(call.vm, this, &properties.into_array().unwrap_or_default())?)
        })
    }

    fn serialize(&self, call: &Call, this: &Object) -> Result<Str> {
        let values: Vec<Value> =
            [self.len().into()].into_iter().chain(flattened(this)).chain([this.to_array().into()]).collect();
        let prefix = |index: usize| match index {
            0 => "x:",
            1 if values.len() == 2 => "m:",
            1 => "",
            _ if index + 1 == values.len() => ";m:",
            _ => [",", ";"][index % 2],
        };
        serialize_pieces(call, (0..).map(prefix).zip(&values))
    }

    #[method(no_side_effects)]
    fn offset_exists(&self, vm: &Vm, this: &Object, #[declared("")] object: &Object) -> Result<bool> {
        key_of(vm, this, object).map(|key| self.objects().element(&key).is_some())
    }

    #[method(no_side_effects)]
    fn offset_get(&self, vm: &Vm, this: &Object, #[declared("")] object: &Object) -> Result<Value> {
        let key = key_of(vm, this, object)?;
        let info = self.find(&key);
        info.ok_or_else(|| Throw::of_class("UnexpectedValueException", "Object not found"))
    }

    #[method(effects_last)]
    fn offset_set(
        &self,
        vm: &Vm,
        this: &Object,
        #[declared("")] object: &Object,
        #[default(Value::NULL)] info: Value,
    ) -> Result<()> {
        key_of(vm, this, object).map(|key| self.insert(&key, &object.peek_value(), info))
    }

    #[method(effects_last)]
    fn offset_unset(&self, vm: &Vm, this: &Object, #[declared("")] object: &Object) -> Result<()> {
        let key = key_of(vm, this, object)?;
        self.remove(&key);
        self.rewind();
        Ok(())
    }

    fn get_hash(object: &Object) -> Str {
        super::classes::spl_object_hash(object)
    }

    fn __serialize(this: &Object) -> Array {
        Array::from_iter([flattened(this).collect(), this.to_array()].map(Value::from))
    }

    fn __unserialize(&self, vm: &Vm, this: &Object, data: &Array) -> Result<()> {
        let (entries, properties) = array_at(data, 0).zip(array_at(data, 1)).ok_or_else(ill_typed_data)?;
        if entries.len() % 2 != 0 {
            return Err(Throw::of_class("UnexpectedValueException", "Odd number of elements"));
        }
        for pair in Vec::from_iter(entries.values()).chunks(2) {
            let object =
                pair[0].as_object().ok_or_else(|| Throw::of_class("UnexpectedValueException", "Non-object key"))?;
            self.offset_set(vm, this, object, pair[1].clone())?;
        }
        restore_all(vm, this, &properties)
    }

    fn __debug_info(&self, this: &Object) -> Array {
        let shown = |(object, info): (Object, Value)| Value::from(record([("obj", object.into()), ("inf", info)]));
        let entries: Array = self.entries().into_iter().map(shown).collect();
        debug_view(this, "SplObjectStorage", [("storage", entries.into())])
    }
}
