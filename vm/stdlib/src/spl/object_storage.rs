//! `SplObjectStorage`: a map from objects to values.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use minivm_runtime::builtin::{Handlers, Probe, Stepping, or_null};

use super::{array_at, debug_view, ill_typed_data};
use crate::held::Held;
use crate::prelude::*;
use crate::serialization::reader::unserialize_pieces;
use crate::serialization::restoring::restore_all;
use crate::serialization::writer::serialize_pieces;

pub const CLASSES: &[BuiltinClass] = &[BuiltinClass {
    handlers: Some(&Handlers {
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
        compared: Some(|this| {
            let storage = storage(this);
            let parts = [storage.objects.array(), storage.infos.array(), this.dynamic_properties().unwrap_or_default()];
            parts.map(Value::from).into_iter().collect()
        }),
        ..Handlers::NONE
    }),
    ..BuiltinClass::new(
        "SplObjectStorage",
        "class SplObjectStorage implements Countable, SeekableIterator, Serializable, ArrayAccess {
            #[Deprecated(since: '8.5', message: 'use method SplObjectStorage::offsetSet() instead')]
            function attach(object $object, mixed $info = null): void {}
            #[Deprecated(since: '8.5', message: 'use method SplObjectStorage::offsetUnset() instead')]
            function detach(object $object): void {}
            #[Deprecated(since: '8.5', message: 'use method SplObjectStorage::offsetExists() instead')]
            function contains(object $object): bool {}
            function addAll(SplObjectStorage $storage): int {}
            function removeAll(SplObjectStorage $storage): int {}
            function removeAllExcept(SplObjectStorage $storage): int {}
            function getInfo(): mixed {}
            function setInfo(mixed $info): void {}
            function count(int $mode = COUNT_NORMAL): int {}
            function rewind(): void {}
            function valid(): bool {}
            function key(): int {}
            function current(): object {}
            function next(): void {}
            function seek(int $offset): void {}
            function unserialize(string $data): void {}
            function serialize(): string {}
            function offsetExists($object): bool {}
            function offsetGet($object): mixed {}
            function offsetSet($object, mixed $info = null): void {}
            function offsetUnset($object): void {}
            function getHash(object $object): string {}
            function __serialize(): array {}
            function __unserialize(array $data): void {}
            function __debugInfo(): array {}
        }",
        methods! {
            offset_set as "SplObjectStorage::attach", offset_unset as "SplObjectStorage::detach",
            offset_exists as "SplObjectStorage::contains", add_all, remove_all, remove_all_except, get_info, set_info,
            count, rewind, valid, key, current, next, seek, unserialize, serialize, offset_exists, offset_get,
            offset_set, offset_unset, get_hash, to_fields, from_fields, debug_info,
        },
    )
}];

#[derive(Default)]
pub(super) struct Storage {
    /// By id, or by what a subclass's `getHash` says. The array's internal pointer is the iterator's.
    objects: Held,
    /// Under the same keys, those that are not null.
    infos: Held,
    index: Cell<i64>,
    /// Those of a `MultipleIterator`.
    pub flags: Cell<i64>,
}

impl Native for Storage {
    fn hides_its_arrays(&self) -> bool {
        true
    }

    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.objects.trace(visit);
        self.infos.trace(visit);
    }

    fn elements(&self) -> Option<&RefCell<Value>> {
        Some(self.infos.cell())
    }

    fn duplicate(&self) -> Option<Rc<dyn Native>> {
        let copy = Self {
            objects: self.objects.clone(),
            infos: self.infos.clone(),
            flags: self.flags.clone(),
            ..Self::default()
        };
        copy.rewind();
        Some(Rc::new(copy))
    }
}

impl Storage {
    fn info(&self, key: &Key) -> Value {
        self.infos.element(key).unwrap_or_default()
    }

    /// The value for a key that it has.
    #[inline]
    fn find(&self, key: &Key) -> Option<Value> {
        self.infos.element(key).or_else(|| self.objects.element(key).map(|_| Value::NULL))
    }

    fn insert(&self, key: &Key, object: &Value, info: Value) {
        self.objects.update(|objects| (!objects.contains(key)).then(|| objects.insert(key, object.clone())));
        self.set_info(key, info);
    }

    fn set_info(&self, key: &Key, info: Value) {
        self.infos.update(|infos| if info.is_null() { drop(infos.remove(key)) } else { infos.insert(key, info) });
    }

    fn remove(&self, key: &Key) {
        self.objects.update(|objects| objects.remove(key));
        self.set_info(key, Value::NULL);
    }

    fn rewind(&self) {
        self.objects.update(|objects| objects.set_cursor(0));
        self.index.set(0);
    }

    fn current(&self) -> Option<(Key, Value)> {
        let objects = self.objects.array();
        objects.cursor().map(|position| (objects.key_at(position), objects.value_at(position)))
    }

    /// Each object with its value.
    pub fn entries(&self) -> Vec<(Object, Value)> {
        self.objects
            .array()
            .iter()
            .filter_map(|(key, object)| Some((object.into_object().ok()?, self.info(&key))))
            .collect()
    }
}

#[inline]
pub(super) fn storage(this: &Object) -> Rc<Storage> {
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
    let found = if probe == Probe::Presence { storage.objects.element(&key) } else { storage.infos.element(&key) };
    Ok(Some(found.unwrap_or_default()))
}

fn step(_: &Vm, this: &Object, stepping: Stepping) -> Result<Option<(Value, Value)>> {
    if stepping.by_reference {
        return Err(Throw::error("An iterator cannot be used with foreach by reference"));
    } else if !stepping.is_first {
        next(this);
    }
    let storage = storage(this);
    Ok(storage.current().map(|(_, object)| (storage.index.get().into(), object)))
}

fn own_key_of(vm: &Vm, this: &Object, object: &Object) -> Result<Key> {
    vm.call_method(this, "gethash", [object.clone().into()])?.into_dereferenced().into_str().map(Key::from).map_err(
        |other| {
            let complaint = "::getHash(): Return value must be of type string, ";
            Throw::type_error(bytes![this.class().display_name(), complaint, ops::value_name(&other), " returned"])
        },
    )
}

#[builtin(stays_inside, method = "SplObjectStorage::getHash")]
fn get_hash(object: &Object) -> Str {
    crate::classes::introspection::spl_object_hash(object)
}

#[builtin(effects_last, method = "SplObjectStorage::offsetSet")]
pub(super) fn offset_set(vm: &Vm, this: &Object, object: &Object, #[default(Value::NULL)] info: Value) -> Result<()> {
    key_of(vm, this, object).map(|key| storage(this).insert(&key, &object.peek_value(), info))
}

#[builtin(effects_last, method = "SplObjectStorage::offsetUnset")]
pub(super) fn offset_unset(vm: &Vm, this: &Object, object: &Object) -> Result<()> {
    let (key, storage) = (key_of(vm, this, object)?, storage(this));
    storage.remove(&key);
    storage.rewind();
    Ok(())
}

#[builtin(no_side_effects, method = "SplObjectStorage::offsetExists")]
pub(super) fn offset_exists(vm: &Vm, this: &Object, object: &Object) -> Result<bool> {
    key_of(vm, this, object).map(|key| storage(this).objects.element(&key).is_some())
}

#[builtin(no_side_effects, method = "SplObjectStorage::offsetGet")]
fn offset_get(vm: &Vm, this: &Object, object: &Object) -> Result<Value> {
    let key = key_of(vm, this, object)?;
    let info = storage(this).find(&key);

    info.ok_or_else(|| Throw::of_class("UnexpectedValueException", "Object not found"))
}

#[builtin(stays_inside, method = "SplObjectStorage::addAll")]
fn add_all(vm: &Vm, this: &Object, #[instance_of("SplObjectStorage")] storage: &Object) -> Result<usize> {
    for (object, info) in storage.native::<Storage>().entries() {
        offset_set(vm, this, &object, info)?;
    }
    this.native::<Storage>().index.set(0);
    Ok(len(this))
}

#[builtin(stays_inside, method = "SplObjectStorage::removeAll")]
fn remove_all(vm: &Vm, this: &Object, #[instance_of("SplObjectStorage")] storage: &Object) -> Result<usize> {
    storage.native::<Storage>().entries().iter().try_for_each(|(object, _)| offset_unset(vm, this, object))?;
    Ok(len(this))
}

#[builtin(stays_inside, method = "SplObjectStorage::removeAllExcept")]
fn remove_all_except(vm: &Vm, this: &Object, #[instance_of("SplObjectStorage")] storage: &Object) -> Result<usize> {
    for (object, _) in this.native::<Storage>().entries() {
        if !offset_exists(vm, storage, &object)? {
            offset_unset(vm, this, &object)?;
        }
    }
    rewind(this);
    Ok(len(this))
}

#[builtin(stays_inside, method = "MultipleIterator::countIterators")]
pub(super) fn len(this: &Object) -> usize {
    storage(this).objects.array().len()
}

#[builtin(no_side_effects, method = "SplObjectStorage::count")]
fn count(this: &Object, #[default(0)] _mode: i64) -> usize {
    len(this)
}

#[builtin(no_side_effects, method = "SplObjectStorage::getInfo")]
fn get_info(this: &Object) -> Option<Value> {
    let storage = storage(this);
    storage.current().map(|(key, _)| storage.info(&key))
}

#[builtin(effects_last, method = "SplObjectStorage::setInfo")]
fn set_info(this: &Object, info: Value) {
    let storage = storage(this);
    if let Some((key, _)) = storage.current() {
        storage.set_info(&key, info);
    }
}

#[builtin(effects_last, method = "SplObjectStorage::rewind")]
fn rewind(this: &Object) {
    storage(this).rewind();
}

#[builtin(no_side_effects, method = "SplObjectStorage::valid")]
fn valid(this: &Object) -> bool {
    storage(this).current().is_some()
}

#[builtin(no_side_effects, method = "SplObjectStorage::key")]
fn key(this: &Object) -> i64 {
    storage(this).index.get()
}

#[builtin(no_side_effects, method = "SplObjectStorage::current")]
fn current(this: &Object) -> Result<Value> {
    let object = storage(this).current().map(|(_, object)| object);
    object.ok_or_else(|| Throw::of_class("RuntimeException", "Called current() on invalid iterator"))
}

#[builtin(effects_last, method = "SplObjectStorage::next")]
fn next(this: &Object) {
    let storage = storage(this);
    storage.objects.update(|objects| objects.cursor().map(|position| objects.set_cursor(position + 1)));
    storage.index.update(|index| index + 1);
}

#[builtin(stays_inside, method = "SplObjectStorage::seek")]
fn seek(this: &Object, offset: i64) -> Result<()> {
    if !(0..len(this) as i64).contains(&offset) {
        return Err(Throw::of_class("OutOfBoundsException", format!("Seek position {offset} is out of range")));
    } else if offset < key(this) {
        rewind(this);
    }
    (key(this)..offset).for_each(|_| next(this));
    Ok(())
}

#[builtin(stays_inside, method = "SplObjectStorage::__debugInfo")]
pub(super) fn debug_info(this: &Object) -> Array {
    let shown = |(object, info): (Object, Value)| Value::from(record([("obj", object.into()), ("inf", info)]));
    let entries: Array = storage(this).entries().into_iter().map(shown).collect();
    debug_view(this, "SplObjectStorage", [("storage", entries.into())])
}

/// Each object, followed by its value.
fn flattened(this: &Object) -> impl Iterator<Item = Value> {
    storage(this).entries().into_iter().flat_map(|(object, info)| [object.into(), info])
}

#[builtin(stays_inside, method = "SplObjectStorage::__serialize")]
fn to_fields(this: &Object) -> Array {
    Array::from_iter([flattened(this).collect(), this.to_array()].map(Value::from))
}

#[builtin(stays_inside, method = "SplObjectStorage::__unserialize")]
fn from_fields(vm: &Vm, this: &Object, data: &Array) -> Result<()> {
    let (entries, properties) = array_at(data, 0).zip(array_at(data, 1)).ok_or_else(ill_typed_data)?;
    if entries.len() % 2 != 0 {
        return Err(Throw::of_class("UnexpectedValueException", "Odd number of elements"));
    }
    for pair in Vec::from_iter(entries.values()).chunks(2) {
        let object =
            pair[0].as_object().ok_or_else(|| Throw::of_class("UnexpectedValueException", "Non-object key"))?;
        offset_set(vm, this, object, pair[1].clone())?;
    }
    restore_all(vm, this, &properties)
}

#[builtin(stays_inside, method = "SplObjectStorage::serialize")]
fn serialize(call: &Call, this: &Object) -> Result<Str> {
    let values: Vec<Value> =
        [len(this).into()].into_iter().chain(flattened(this)).chain([this.to_array().into()]).collect();
    let prefix = |index: usize| match index {
        0 => "x:",
        1 if values.len() == 2 => "m:",
        1 => "",
        _ if index + 1 == values.len() => ";m:",
        _ => [",", ";"][index % 2],
    };
    serialize_pieces(call, (0..).map(prefix).zip(&values))
}

#[builtin(stays_inside, method = "SplObjectStorage::unserialize")]
fn unserialize(call: &Call, this: &Object, data: &[u8]) -> Result<()> {
    unserialize_pieces(call, data, &mut |reader| {
        let (count, mut separator) = (reader.piece("x:", |count| count.as_int().is_some_and(|count| count >= 0))?, "");
        for _ in 0..count.as_int().unwrap_or(0) {
            let object = reader.piece(std::mem::replace(&mut separator, ";"), |object| object.tag() == Tag::Object)?;
            let info = if reader.rest().starts_with(b",") { reader.piece(",", |_| true)? } else { Value::NULL };
            object.as_object().map_or(Ok(()), |object| offset_set(call.vm, this, object, info))?;
        }
        let properties = reader.piece(&format!("{separator}m:"), |properties| properties.tag() == Tag::Array)?;
        Ok(restore_all(call.vm, this, &properties.into_array().unwrap_or_default())?)
    })
}
