//! `SplObjectStorage`: a map from objects to values.

use std::cell::Cell;
use std::rc::Rc;

use crate::prelude::*;

pub const CLASSES: &[BuiltinClass] = &[BuiltinClass {
    debug_info: Some(debug_info),
    ..BuiltinClass::new(
        "SplObjectStorage",
        "class SplObjectStorage implements Countable, Iterator, ArrayAccess {
            private $storage = [];
            function attach(object $object, mixed $info = null): void {}
            function detach(object $object): void {}
            function contains(object $object): bool {}
            function addAll(SplObjectStorage $storage): int {}
            function removeAll(SplObjectStorage $storage): int {}
            function getInfo(): mixed {}
            function setInfo(mixed $info): void {}
            function count(int $mode = COUNT_NORMAL): int {}
            function rewind(): void {}
            function valid(): bool {}
            function key(): int {}
            function current(): object {}
            function next(): void {}
            function offsetExists($object): bool {}
            function offsetGet($object): mixed {}
            function offsetSet(mixed $object = null, mixed $info = null): void {}
            function offsetUnset($object): void {}
        }",
        methods![
            attach,
            detach,
            contains,
            add_all,
            remove_all,
            get_info,
            set_info,
            count,
            rewind,
            valid,
            key,
            current,
            next,
            offset_exists,
            offset_get,
            offset_set,
            offset_unset,
        ],
    )
}];

/// Holds a pair of an object and its value under each object's key.
const STORAGE: u32 = 0;

#[derive(Default)]
struct Cursor {
    position: Cell<usize>,
    index: Cell<i64>,
}

impl Native for Cursor {}

fn cursor(this: &Object) -> Rc<Cursor> {
    this.native()
}

fn entries(this: &Object) -> Array {
    this.get(STORAGE).into_array().unwrap_or_default()
}

fn update<T>(this: &Object, change: impl FnOnce(&mut Array) -> T) -> T {
    let mut entries = this.replace(STORAGE, Value::NULL).into_array().unwrap_or_default();
    (change(&mut entries), this.replace(STORAGE, entries.into())).0
}

fn member(pair: &Value, index: i64) -> Value {
    pair.as_array().and_then(|pair| pair.get(index)).unwrap_or_default()
}

/// The object's id, unless a subclass has a `getHash`.
fn key_of(vm: &Vm, this: &Object, object: &Object) -> Result<Key> {
    if this.class().parent.is_none() || this.class().method(b"gethash").is_none() {
        return Ok(Key::Int(object.id().into()));
    }
    ops::to_string(vm, &vm.call_method(this, "gethash", [object.clone().into()])?.into_dereferenced()).map(Key::from)
}

fn debug_info(_: &Vm, this: &Object) -> Result<Array> {
    let (mut properties, name) =
        (this.to_array(), crate::properties::mangled_name(this.class().slots[STORAGE as usize]));
    let shown: Array = entries(this)
        .values()
        .map(|pair| Value::from(record([("obj", member(&pair, 0)), ("inf", member(&pair, 1))])))
        .collect();
    properties.remove(&name);
    properties.insert(&name, shown.into());
    Ok(properties)
}

fn advise(call: &Call, successor: &str) -> Result<()> {
    let name = call.builtin.name;
    call.vm.deprecated(format!(
        "Method {name}() is deprecated since 8.5, use method SplObjectStorage::{successor}() instead"
    ))
}

#[builtin(method = "SplObjectStorage::attach")]
fn attach(call: &Call, this: &Object, object: &Object, #[default(Value::NULL)] info: Value) -> Result<()> {
    advise(call, "offsetSet").and_then(|()| offset_set(call.vm, this, object, info))
}

#[builtin(method = "SplObjectStorage::detach")]
fn detach(call: &Call, this: &Object, object: &Object) -> Result<()> {
    advise(call, "offsetUnset").and_then(|()| offset_unset(call.vm, this, object))
}

#[builtin(method = "SplObjectStorage::contains")]
fn contains(call: &Call, this: &Object, object: &Object) -> Result<bool> {
    advise(call, "offsetExists").and_then(|()| offset_exists(call.vm, this, object))
}

#[builtin(method = "SplObjectStorage::offsetSet")]
fn offset_set(vm: &Vm, this: &Object, object: &Object, #[default(Value::NULL)] info: Value) -> Result<()> {
    let pair = Array::from_iter([object.clone().into(), info]);
    key_of(vm, this, object).map(|key| update(this, |entries| entries.insert(&key, pair.into())))
}

#[builtin(method = "SplObjectStorage::offsetUnset")]
fn offset_unset(vm: &Vm, this: &Object, object: &Object) -> Result<()> {
    let key = key_of(vm, this, object)?;
    update(this, |entries| entries.remove(&key));
    rewind(this);
    Ok(())
}

#[builtin(method = "SplObjectStorage::offsetExists")]
fn offset_exists(vm: &Vm, this: &Object, object: &Object) -> Result<bool> {
    key_of(vm, this, object).map(|key| entries(this).contains(&key))
}

#[builtin(method = "SplObjectStorage::offsetGet")]
fn offset_get(vm: &Vm, this: &Object, object: &Object) -> Result<Value> {
    let key = key_of(vm, this, object)?;
    entries(this)
        .get(&key)
        .map(|pair| member(&pair, 1))
        .ok_or_else(|| Throw::of_class("UnexpectedValueException", "Object not found"))
}

/// Does `work` with each object of `other` and its value, and returns how many objects `this` then has.
fn for_all(this: &Object, other: &Object, work: impl Fn(&Object, Value) -> Result<()>) -> Result<usize> {
    for pair in entries(other).values() {
        member(&pair, 0).as_object().map_or(Ok(()), |object| work(object, member(&pair, 1)))?;
    }
    Ok(entries(this).len())
}

#[builtin(method = "SplObjectStorage::addAll")]
fn add_all(vm: &Vm, this: &Object, #[instance_of("SplObjectStorage")] storage: &Object) -> Result<usize> {
    for_all(this, storage, |object, info| offset_set(vm, this, object, info))
}

#[builtin(method = "SplObjectStorage::removeAll")]
fn remove_all(vm: &Vm, this: &Object, #[instance_of("SplObjectStorage")] storage: &Object) -> Result<usize> {
    for_all(this, storage, |object, _| offset_unset(vm, this, object))
}

#[builtin(method = "SplObjectStorage::count")]
fn count(this: &Object, #[default(0)] _mode: i64) -> usize {
    entries(this).len()
}

fn current_entry(this: &Object) -> Option<(Key, Value)> {
    let entries = entries(this);
    entries
        .next_position(cursor(this).position.get())
        .map(|position| (entries.key_at(position), entries.value_at(position)))
}

#[builtin(method = "SplObjectStorage::getInfo")]
fn get_info(this: &Object) -> Option<Value> {
    current_entry(this).map(|(_, pair)| member(&pair, 1))
}

#[builtin(method = "SplObjectStorage::setInfo")]
fn set_info(this: &Object, info: Value) {
    if let Some((key, pair)) = current_entry(this) {
        update(this, |entries| entries.insert(&key, Array::from_iter([member(&pair, 0), info]).into()));
    }
}

#[builtin(method = "SplObjectStorage::rewind")]
fn rewind(this: &Object) {
    cursor(this).position.set(0);
    cursor(this).index.set(0);
}

#[builtin(method = "SplObjectStorage::valid")]
fn valid(this: &Object) -> bool {
    current_entry(this).is_some()
}

#[builtin(method = "SplObjectStorage::key")]
fn key(this: &Object) -> i64 {
    cursor(this).index.get()
}

#[builtin(method = "SplObjectStorage::current")]
fn current(this: &Object) -> Result<Value> {
    let object = current_entry(this).map(|(_, pair)| member(&pair, 0));
    object.ok_or_else(|| Throw::of_class("RuntimeException", "Called current() on invalid iterator"))
}

#[builtin(method = "SplObjectStorage::next")]
fn next(this: &Object) {
    let cursor = cursor(this);
    cursor.position.update(|from| entries(this).next_position(from).map_or(from, |position| position + 1));
    cursor.index.update(|index| index + 1);
}
