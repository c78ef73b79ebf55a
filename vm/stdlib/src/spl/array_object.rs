//! `ArrayObject`, `ArrayIterator` and `RecursiveArrayIterator`.

use std::rc::Rc;

use minivm_runtime::builtin::{Elements, Handlers, Probe, Stepping};

use super::backing::{Backing, Container, is_container};
use super::{array_storing, call_function, debug_view, overrides};
use crate::prelude::*;

pub const CLASSES: &[BuiltinClass] = &[
    with_handlers(BuiltinClass::new(
        "ArrayObject",
        "class ArrayObject implements IteratorAggregate, ArrayAccess, Serializable, Countable {
            const int STD_PROP_LIST = 1, ARRAY_AS_PROPS = 2;
            function __construct(
                object|array $array = [],
                int $flags = 0,
                string $iteratorClass = ArrayIterator::class
            ) {}
            function offsetExists(mixed $key): bool {}
            function offsetGet(mixed $key): mixed {}
            function offsetSet(mixed $key, mixed $value): void {}
            function offsetUnset(mixed $key): void {}
            function append(mixed $value): void {}
            function getArrayCopy(): array {}
            function count(): int {}
            function getFlags(): int {}
            function setFlags(int $flags): void {}
            function asort(int $flags = SORT_REGULAR): true {}
            function ksort(int $flags = SORT_REGULAR): true {}
            function uasort(callable $callback): true {}
            function uksort(callable $callback): true {}
            function natsort(): true {}
            function natcasesort(): true {}
            function unserialize(string $data): void {}
            function serialize(): string {}
            function __serialize(): array {}
            function __unserialize(array $data): void {}
            function getIterator(): Iterator {}
            function exchangeArray(object|array $array): array {}
            function setIteratorClass(string $iteratorClass): void {}
            function getIteratorClass(): string {}
            function __debugInfo(): array {}
        }",
        methods! {
            construct_object, offset_exists, offset_get, offset_set, offset_unset, append, get_array_copy, count,
            get_flags, set_flags, sort_by_flags, sort_by_flags as "ArrayObject::ksort", sort_by,
            sort_by as "ArrayObject::uksort", sort_naturally, sort_naturally as "ArrayObject::natcasesort",
            array_storing::unserialize, array_storing::serialize, array_storing::to_fields,
            array_storing::from_fields, get_iterator, exchange_array, set_iterator_class, get_iterator_class,
            debug_info,
        },
    )),
    with_handlers(BuiltinClass::new(
        "ArrayIterator",
        "class ArrayIterator implements SeekableIterator, ArrayAccess, Serializable, Countable {
            const int STD_PROP_LIST = 1, ARRAY_AS_PROPS = 2;
            function __construct(object|array $array = [], int $flags = 0) {}
            function offsetExists(mixed $key): bool {}
            function offsetGet(mixed $key): mixed {}
            function offsetSet(mixed $key, mixed $value): void {}
            function offsetUnset(mixed $key): void {}
            function append(mixed $value): void {}
            function getArrayCopy(): array {}
            function count(): int {}
            function getFlags(): int {}
            function setFlags(int $flags): void {}
            function asort(int $flags = SORT_REGULAR): true {}
            function ksort(int $flags = SORT_REGULAR): true {}
            function uasort(callable $callback): true {}
            function uksort(callable $callback): true {}
            function natsort(): true {}
            function natcasesort(): true {}
            function unserialize(string $data): void {}
            function serialize(): string {}
            function __serialize(): array {}
            function __unserialize(array $data): void {}
            function rewind(): void {}
            function current(): mixed {}
            function key(): string|int|null {}
            function next(): void {}
            function valid(): bool {}
            function seek(int $offset): void {}
            function __debugInfo(): array {}
        }",
        methods! {
            construct_iterator, offset_exists as "ArrayIterator::offsetExists",
            offset_get as "ArrayIterator::offsetGet", offset_set as "ArrayIterator::offsetSet",
            offset_unset as "ArrayIterator::offsetUnset", append as "ArrayIterator::append",
            get_array_copy as "ArrayIterator::getArrayCopy", count as "ArrayIterator::count",
            get_flags as "ArrayIterator::getFlags", set_flags as "ArrayIterator::setFlags",
            sort_by_flags as "ArrayIterator::asort", sort_by_flags as "ArrayIterator::ksort",
            sort_by as "ArrayIterator::uasort", sort_by as "ArrayIterator::uksort",
            sort_naturally as "ArrayIterator::natsort", sort_naturally as "ArrayIterator::natcasesort",
            array_storing::unserialize as "ArrayIterator::unserialize",
            array_storing::serialize as "ArrayIterator::serialize",
            array_storing::to_fields as "ArrayIterator::__serialize",
            array_storing::from_fields as "ArrayIterator::__unserialize", rewind, current, key, next, valid, seek,
            debug_info as "ArrayIterator::__debugInfo",
        },
    )),
    with_handlers(BuiltinClass::new(
        "RecursiveArrayIterator",
        "class RecursiveArrayIterator extends ArrayIterator implements RecursiveIterator {
            const int CHILD_ARRAYS_ONLY = 4;
            function hasChildren(): bool {}
            function getChildren(): ?RecursiveArrayIterator {}
        }",
        methods! { has_children, get_children },
    )),
];

const STD_PROP_LIST: i64 = 1;
const ARRAY_AS_PROPS: i64 = 2;
const CHILD_ARRAYS_ONLY: i64 = 4;
const PUBLIC_FLAGS: i64 = 0xffff;

const fn with_handlers(class: BuiltinClass) -> BuiltinClass {
    const HANDLERS: Handlers = Handlers {
        elements: Some(Elements::Open),
        read_element: Some(offset_get),
        write_element: Some(offset_set),
        unset_element: Some(offset_unset),
        probe_element: Some(|vm, this, key, kind| probe(vm, this, key, kind).map(Some)),
        step: Some(step),
        has_elements_as_properties: Some(|this| get_flags(this) & ARRAY_AS_PROPS != 0),
        compared: Some(|this| {
            [get_array_copy(this), this.dynamic_properties().unwrap_or_default()].map(Value::from).into_iter().collect()
        }),
        finish_clone: Some(|original, copy| match is_array_object(original) {
            true => container(copy).storage.set(get_array_copy(original)),
            false => container(copy).storage.set(original.clone()),
        }),
        ..Handlers::NONE
    };
    BuiltinClass {
        elements: Some(
            |this| if get_flags(this) & STD_PROP_LIST == 0 { get_array_copy(this) } else { this.to_array() },
        ),
        bind_element: Some(bind_element),
        handlers: Some(&HANDLERS),
        ..class
    }
}

pub(super) fn container(this: &Object) -> Rc<Container> {
    this.native()
}

fn is_array_object(this: &Object) -> bool {
    !this.class().interfaces_known.iterator
}

fn base_name(this: &Object) -> &'static str {
    if is_array_object(this) { "ArrayObject" } else { "ArrayIterator" }
}

pub(super) fn storage(this: &Object) -> Value {
    let storage = &container(this).storage;
    storage.object().map_or_else(|| storage.array().into(), Value::from)
}

/// Returns the flags of the storage, if that is a container too.
pub(super) fn set_storage(call: &Call, storage: &Value) -> Result<i64> {
    let (this, mut flags) = (call.this(), 0);
    if let Some(object) = storage.as_object() {
        let reason = "is deprecated, as it allows violating class constraints and invariants";
        call.deprecated(format!("Using an object as a backing array for {} {reason}", base_name(this)))?;
        let (name, refuse) = (this.class().display_name(), |why| Err(Throw::of_class("InvalidArgumentException", why)));
        let next = |outer: &Object| container(outer).storage.object().filter(is_container);
        if crate::properties::is_enum_case(object) {
            return refuse(bytes!["Enums are not compatible with ", name]);
        } else if is_container(object) {
            if std::iter::successors(next(object), next).any(|inner| inner == *this) {
                return Err(Throw::error("An ArrayObject cannot be the storage of its own storage"));
            }
            flags = get_flags(object);
        } else if object.class().builtin.is_some_and(|builtin| builtin.elements.is_some()) {
            let subject = object.class().display_name();
            return refuse(bytes!["Overloaded object of type ", subject, " is not compatible with ", name]);
        }
    } else if storage.tag() != Tag::Array {
        return Err(call.wrong_type(1, "array", storage));
    }
    let (state, is_own) = (container(this), storage.as_object() == Some(this));
    state.is_own_storage.set(is_own);
    state.storage.set(if is_own { Value::NULL } else { storage.clone() });
    state.restart();
    Ok(flags)
}

#[builtin(effects_last, method = "ArrayIterator::__construct")]
fn construct_iterator(call: &Call, #[default(Value::UNDEF)] array: Value, #[default(0)] flags: i64) -> Result<()> {
    let inherited = if array.is_undef() { 0 } else { set_storage(call, &array)? };
    set_flags(call.this(), get_flags(call.this()) | if call.arguments.len() == 1 { inherited } else { flags });
    Ok(())
}

#[builtin(stays_inside, method = "ArrayObject::__construct")]
fn construct_object(
    call: &Call,
    #[default(Value::UNDEF)] array: Value,
    #[default(0)] flags: i64,
    #[optional] iterator_class: Option<&Value>,
) -> Result<()> {
    iterator_class.map_or(Ok(()), |name| choose_iterator(call, 3, name))?;
    construct_iterator(call, array, flags)
}

fn choose_iterator(call: &Call, number: usize, name: &Value) -> Result<()> {
    let name = ops::to_string(call.vm, name)?;
    let class = call.vm.load_class(&name)?.filter(|class| class.is_a(call.vm.builtin_class("ArrayIterator")));
    let complaint =
        || call.type_error(number, bytes!["must be a class name derived from ArrayIterator, ", name, " given"]);
    container(call.this()).iterator_class.set(Some(class.ok_or_else(complaint)?));
    Ok(())
}

#[builtin(stays_inside, method = "ArrayObject::setIteratorClass")]
fn set_iterator_class(call: &Call, iterator_class: &Value) -> Result<()> {
    choose_iterator(call, 1, iterator_class)
}

#[builtin(stays_inside, method = "ArrayObject::getIteratorClass")]
fn get_iterator_class(this: &Object) -> Str {
    container(this).iterator_class.get().map_or_else(|| "ArrayIterator".into(), |class| class.name.clone())
}

#[builtin(stays_inside, method = "ArrayObject::exchangeArray")]
fn exchange_array(call: &Call, this: &Object, array: &Value) -> Result<Array> {
    container(this).refuse_while_sorting()?;
    let earlier = get_array_copy(this);
    set_flags(this, get_flags(this) | set_storage(call, array)?);
    Ok(earlier)
}

#[builtin(stays_inside, method = "ArrayObject::getIterator")]
fn get_iterator(vm: &Vm, this: &Object) -> Result<Object> {
    let iterator =
        vm.instantiate(container(this).iterator_class.get().unwrap_or_else(|| vm.builtin_class("ArrayIterator")))?;
    container(&iterator).storage.set(this.clone());
    set_flags(&iterator, get_flags(this));
    Ok(iterator)
}

#[inline]
fn key_for(vm: &Vm, this: &Object, key: &Value, usage: ops::KeyUse) -> Result<Key> {
    let action = match (key.tag(), usage) {
        (Tag::Array | Tag::Object, ops::KeyUse::Access) => "access",
        (Tag::Array | Tag::Object, ops::KeyUse::Unset) => "unset",
        (Tag::Null, ops::KeyUse::Unset) => return ops::array_key(vm, key, ops::KeyUse::Access),
        _ => return ops::array_key(vm, key, usage),
    };
    let subject = format!("Cannot {action} offset of type {} on ", ops::type_name(key));
    Err(Throw::type_error(bytes![subject, this.class().display_name()]))
}

fn bind_element(vm: &Vm, this: &Object, key: &Value) -> Result<Reference> {
    if key.is_null() {
        let message =
            bytes!["Indirect modification of overloaded element of ", this.class().display_name(), " has no effect"];
        return vm.notice(message).map(|()| Reference::new(Value::NULL));
    }
    container(this).refuse_while_sorting()?;
    let key = key_for(vm, this, key, ops::KeyUse::Access)?;
    Backing::of(this).bind(vm, &key)
}

/// A subclass's `offsetExists` has the first word, and its `offsetGet` is asked only for a value that matters.
fn probe(vm: &Vm, this: &Object, key: &Value, probe: Probe) -> Result<Value> {
    let (asks, reads) = (overrides(this, "offsetexists"), overrides(this, "offsetget"));
    let call = |method| vm.call_method(this, method, [key.clone()]).map(Value::into_dereferenced);
    if asks && !ops::is_truthy(&call("offsetexists")?) {
        return Ok(Value::NULL);
    } else if asks && (reads || probe == Probe::Presence) {
        return if probe == Probe::Presence { Ok(Value::TRUE) } else { call("offsetget") };
    }
    let usage = if probe == Probe::Value { ops::KeyUse::Access } else { ops::KeyUse::Isset };
    let key = key_for(vm, this, key, usage)?;
    match (Backing::of(this).get(&key), probe) {
        (Some(_), Probe::Truth) if reads => call("offsetget"),
        (Some(value), Probe::Value) if reads && !value.is_null() => call("offsetget"),
        (stored, _) => Ok(stored.unwrap_or_default()),
    }
}

#[builtin(no_side_effects, method = "ArrayObject::offsetExists")]
fn offset_exists(vm: &Vm, this: &Object, key: &Value) -> Result<bool> {
    key_for(vm, this, key, ops::KeyUse::Isset).map(|key| Backing::of(this).get(&key).is_some())
}

#[builtin(no_side_effects, method = "ArrayObject::offsetGet")]
fn offset_get(vm: &Vm, this: &Object, key: &Value) -> Result<Value> {
    let key = key_for(vm, this, key, ops::KeyUse::Access)?;
    let backing = Backing::of(this);
    match (backing.get(&key), &backing, &key) {
        (Some(element), ..) => Ok(element),
        (_, Backing::Properties(_), Key::Int(number)) => {
            vm.warning(format!("Undefined array key \"{number}\"")).map(|()| Value::NULL)
        }
        _ => ops::warn_undefined_key(vm, &key).map(|()| Value::NULL),
    }
}

#[builtin(effects_last, method = "ArrayObject::offsetSet")]
fn offset_set(vm: &Vm, this: &Object, key: &Value, value: Value) -> Result<()> {
    container(this).refuse_while_sorting()?;
    if key.is_null() || key.is_undef() {
        return Backing::of(this).update(|elements| crate::array::append(elements, value));
    }
    let key = key_for(vm, this, key, ops::KeyUse::Access)?;
    Backing::of(this).set(vm, &key, Some(value))
}

#[builtin(effects_last, method = "ArrayObject::offsetUnset")]
fn offset_unset(vm: &Vm, this: &Object, key: &Value) -> Result<()> {
    container(this).refuse_while_sorting()?;
    let key = key_for(vm, this, key, ops::KeyUse::Unset)?;
    Backing::of(this).set(vm, &key, None)
}

#[builtin(stays_inside, method = "ArrayObject::append")]
fn append(vm: &Vm, this: &Object, value: Value) -> Result<()> {
    if let Backing::Properties(_) = Backing::of(this) {
        return Err(Throw::error(bytes![
            "Cannot append properties to objects, use ",
            this.class().display_name(),
            "::offsetSet() instead"
        ]));
    }
    vm.call_method(this, "offsetset", [Value::NULL, value]).map(drop)
}

#[builtin(no_side_effects, method = "ArrayObject::getArrayCopy")]
fn get_array_copy(this: &Object) -> Array {
    Backing::of(this).all()
}

#[builtin(no_side_effects, method = "ArrayObject::count")]
fn count(this: &Object) -> usize {
    Backing::of(this).visible().elements.len()
}

#[builtin(stays_inside, method = "ArrayObject::getFlags")]
pub(super) fn get_flags(this: &Object) -> i64 {
    container(this).flags.get()
}

#[builtin(stays_inside, method = "ArrayObject::setFlags")]
pub(super) fn set_flags(this: &Object, flags: i64) {
    container(this).flags.set(flags & PUBLIC_FLAGS);
}

/// Sorts with the function that has the method's name.
fn sort(call: &Call, argument: Option<Value>) -> Result<Value> {
    let (state, backing) = (container(call.this()), Backing::of(call.this()));
    if matches!(&backing, Backing::Properties(object) if object.slot_count() > 0) {
        return Err(Throw::unsupported("sorting declared properties through an ArrayObject"));
    }
    let (name, variable) =
        (call.builtin.name.rsplit("::").next().unwrap_or_default(), Reference::new(backing.all().into()));
    let was_sorting = state.is_sorting.replace(true);
    call.this().lock_elements(true);
    let result = match argument {
        Some(argument) => call_function(call.vm, name, [variable.clone().into(), argument]),
        None => call_function(call.vm, name, [variable.clone().into()]),
    };
    state.is_sorting.set(was_sorting);
    call.this().lock_elements(was_sorting);
    backing.reorder(ArrayVariable(&variable).get());
    state.forget_key();
    result
}

#[builtin(stays_inside, method = "ArrayObject::asort")]
fn sort_by_flags(call: &Call, #[default(0)] flags: i64) -> Result<Value> {
    sort(call, Some(flags.into()))
}

#[builtin(stays_inside, method = "ArrayObject::uasort")]
fn sort_by(call: &Call, callback: Value) -> Result<Value> {
    sort(call, Some(callback))
}

#[builtin(stays_inside, method = "ArrayObject::natsort")]
fn sort_naturally(call: &Call) -> Result<Value> {
    sort(call, None)
}

#[builtin(stays_inside, method = "ArrayObject::__debugInfo")]
fn debug_info(this: &Object) -> Array {
    match container(this).is_own_storage.get() {
        true => this.to_array(),
        false => debug_view(this, base_name(this), [("storage", storage(this))]),
    }
}

fn at_place<T>(this: &Object, read: impl FnOnce(&Array, usize) -> T) -> Option<T> {
    let visible = Backing::of(this).visible();
    container(this).place(&visible).map(|position| read(&visible.elements, position))
}

fn step(vm: &Vm, this: &Object, stepping: Stepping) -> Result<Option<(Value, Value)>> {
    let (state, backing) = (container(this), Backing::of(this));
    let visible = backing.visible();
    let Some(position) = (if stepping.is_first { state.place(&visible) } else { state.advance(&visible) }) else {
        return Ok(None);
    };
    let (key, value) = (visible.elements.key_at(position), visible.elements.value_at(position));
    drop(visible);
    let value = if stepping.by_reference { backing.bind(vm, &key)?.into() } else { value };
    Ok(Some((key.into(), value)))
}

#[builtin(effects_last, method = "ArrayIterator::rewind")]
fn rewind(this: &Object) {
    container(this).move_to(&Backing::of(this).visible(), 0);
}

#[builtin(no_side_effects, method = "ArrayIterator::valid")]
fn valid(this: &Object) -> bool {
    at_place(this, |_, _| ()).is_some()
}

#[builtin(no_side_effects, method = "ArrayIterator::current")]
fn current(this: &Object) -> Option<Value> {
    at_place(this, Array::value_at)
}

#[builtin(no_side_effects, method = "ArrayIterator::key")]
fn key(this: &Object) -> Option<Key> {
    at_place(this, Array::key_at)
}

#[builtin(effects_last, method = "ArrayIterator::next")]
fn next(this: &Object) {
    container(this).advance(&Backing::of(this).visible());
}

#[builtin(stays_inside, method = "ArrayIterator::seek")]
fn seek(this: &Object, offset: i64) -> Result<()> {
    let visible = Backing::of(this).visible();
    let elements = &visible.elements;
    let has_holes = elements.len() != elements.end_position();
    let position = usize::try_from(offset).ok().and_then(|offset| {
        let from = if has_holes { elements.positions().nth(offset) } else { Some(offset) };
        container(this).move_to(&visible, from.unwrap_or(elements.end_position()))
    });
    position
        .map(drop)
        .ok_or_else(|| Throw::of_class("OutOfBoundsException", format!("Seek position {offset} is out of range")))
}

#[builtin(no_side_effects, method = "RecursiveArrayIterator::hasChildren")]
fn has_children(this: &Object) -> bool {
    let enters_objects = get_flags(this) & CHILD_ARRAYS_ONLY == 0;
    current(this).is_some_and(|value| value.tag() == Tag::Array || value.tag() == Tag::Object && enters_objects)
}

#[builtin(stays_inside, method = "RecursiveArrayIterator::getChildren")]
fn get_children(vm: &Vm, this: &Object) -> Result<Option<Object>> {
    let (Some(value), flags) = (current(this), get_flags(this)) else { return Ok(None) };
    match value.as_object() {
        Some(_) if flags & CHILD_ARRAYS_ONLY != 0 => Ok(None),
        Some(object) if object.class().is_a(this.class()) => Ok(Some(object.clone())),
        _ => super::construct(vm, this.class(), [value, flags.into()]).map(Some),
    }
}
