//! `ArrayObject` and `ArrayIterator`. The storage of either is an array, another of the two, or a plain object.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::array::append as append_element;
use crate::prelude::*;

macro_rules! wrapper {
    ($class:literal, $interface:literal, $declarations:literal, $($own:ident),*) => {
        wrapper!(@ $class, $interface, $declarations, $($own),*; offset_exists "offsetExists", offset_get "offsetGet",
            offset_set "offsetSet", offset_unset "offsetUnset", append "append", get_array_copy "getArrayCopy",
            count "count", get_flags "getFlags", set_flags "setFlags", asort "asort", ksort "ksort", uasort "uasort",
            uksort "uksort", serialize "__serialize", unserialize "__unserialize")
    };
    (@ $class:literal, $interface:literal, $declarations:literal, $($own:ident),*; $($shared:ident $name:literal),*) => {
        BuiltinClass {
            elements: Some(elements),
            bind_element: Some(bind_element),
            debug_info: Some(debug_info),
            ..BuiltinClass::new(
                $class,
                concat!("class ", $class, " implements ", $interface, ", ArrayAccess, Countable {
                    const int STD_PROP_LIST = 1, ARRAY_AS_PROPS = 2;
                    private $storage = [];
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
                    function __serialize(): array {}
                    function __unserialize(array $data): void {}",
                    $declarations, "}"),
                &[$($own::BUILTIN,)* $(Builtin { name: concat!($class, "::", $name), ..$shared::BUILTIN }),*],
            )
        }
    };
}

pub const CLASSES: &[BuiltinClass] = &[
    wrapper!(
        "ArrayObject",
        "IteratorAggregate",
        "function __construct(array|object $array = [], int $flags = 0, string $iteratorClass = ArrayIterator::class) {}
        function exchangeArray(object|array $array): array {}
        function getIterator(): Iterator {}",
        construct_object, exchange_array, get_iterator
    ),
    wrapper!(
        "ArrayIterator",
        "SeekableIterator",
        "function __construct(array|object $array = [], int $flags = 0) {}
        function rewind(): void {}
        function current(): mixed {}
        function key(): string|int|null {}
        function next(): void {}
        function valid(): bool {}
        function seek(int $offset): void {}",
        construct_iterator,
        rewind,
        current,
        key,
        next,
        valid,
        seek
    ),
];

const STORAGE: u32 = 0;
const ARRAY_AS_PROPS: i64 = 2;

type Source<'a> = OneOf<'a, { ARRAY | OBJECT }>;

#[derive(Default, Clone)]
struct State {
    flags: Cell<i64>,
    iterator_class: Cell<Option<&'static Class>>,
    position: Cell<usize>,
    /// The key at `position`, which finds the place again if the elements have moved.
    key: RefCell<Option<Key>>,
}

impl Native for State {
    fn duplicate(&self) -> Option<Rc<dyn Native>> {
        Some(Rc::new(self.clone()))
    }
}

fn is_wrapper(object: &Object) -> bool {
    object.class().builtin.is_some_and(|builtin| matches!(builtin.name, "ArrayObject" | "ArrayIterator"))
}

/// The object, and then each wrapper that is the storage of the one before.
fn wrappers(this: &Object) -> impl Iterator<Item = Object> {
    std::iter::successors(Some(this.clone()), |outer| outer.get(STORAGE).into_object().ok().filter(is_wrapper))
}

fn innermost(this: &Object) -> Object {
    wrappers(this).last().unwrap_or_else(|| this.clone())
}

fn elements(this: &Object) -> Array {
    let is_public = |(key, _): &(Key, Value)| !matches!(key, Key::Str(name) if name.starts_with(b"\0"));
    innermost(this).get(STORAGE).into_array().unwrap_or_else(|storage| match storage.as_object() {
        Some(object) if object.slot_count() == 0 => object.dynamic_properties().unwrap_or_default(),
        Some(object) => object.to_array().iter_raw().filter(is_public).collect(),
        None => Array::new(),
    })
}

/// The properties of a subclass or of the object itself.
fn own_properties(this: &Object) -> Array {
    let mut properties = this.to_array();
    properties.remove(&crate::properties::mangled_name(this.class().slots[STORAGE as usize]));
    properties
}

fn debug_info(_: &Vm, this: &Object) -> Result<Array> {
    let mut properties = own_properties(this);
    properties.insert(&crate::properties::mangled_name(this.class().slots[STORAGE as usize]), this.get(STORAGE));
    Ok(properties)
}

/// Changes the elements in place. `change` must not run PHP code.
fn update<T>(this: &Object, change: impl FnOnce(&mut Array) -> Result<T>) -> Result<T> {
    let owner = innermost(this);
    match owner.get(STORAGE).into_object().ok() {
        Some(object) if object.slot_count() > 0 => {
            Err(Throw::unsupported("changing declared properties through an ArrayObject"))
        }
        Some(object) => {
            let mut properties = object.dynamic_properties().unwrap_or_default();
            object.set_dynamic_properties(Array::new());
            (change(&mut properties), object.set_dynamic_properties(properties)).0
        }
        None => {
            let mut array = owner.replace(STORAGE, Value::NULL).into_array().unwrap_or_default();
            (change(&mut array), owner.replace(STORAGE, array.into())).0
        }
    }
}

fn set_storage(call: &Call, storage: &Value) -> Result<()> {
    let (this, class) = (call.this(), call.builtin.name.split("::").next().unwrap_or_default());
    if let Some(object) = storage.as_object() {
        let reason = "is deprecated, as it allows violating class constraints and invariants";
        call.deprecated(format!("Using an object as a backing array for {class} {reason}"))?;
        if crate::properties::is_enum_case(object) {
            let message = bytes!["Enums are not compatible with ", this.class().display_name()];
            return Err(Throw::of_class("InvalidArgumentException", message));
        } else if is_wrapper(object) && wrappers(object).any(|inner| inner == *this) {
            return Err(Throw::unsupported("an ArrayObject that is its own storage"));
        }
    }
    this.replace(STORAGE, storage.clone());
    Ok(())
}

#[builtin(method = "ArrayIterator::__construct")]
fn construct_iterator(call: &Call, #[default(Value::UNDEF)] array: Value, #[default(0)] flags: i64) -> Result<()> {
    match array.tag() {
        Tag::Undef => {}
        Tag::Array | Tag::Object => set_storage(call, &array)?,
        _ => return Err(call.wrong_type(1, "array", &array)),
    }
    set_flags(call.this(), flags)
}

#[builtin(method = "ArrayObject::__construct")]
fn construct_object(
    call: &Call,
    #[default(Value::UNDEF)] array: Value,
    #[default(0)] flags: i64,
    #[optional] iterator_class: Option<&[u8]>,
) -> Result<()> {
    if let Some(name) = iterator_class {
        let class = call.vm.load_class(name)?.filter(|class| class.is_a(call.vm.builtin_class("ArrayIterator")));
        let complaint =
            || call.type_error(3, bytes!["must be a class name derived from ArrayIterator, ", name, " given"]);
        call.this().native::<State>().iterator_class.set(Some(class.ok_or_else(complaint)?));
    }
    construct_iterator(call, array, flags)
}

#[builtin(method = "ArrayObject::exchangeArray")]
fn exchange_array(call: &Call, array: Source) -> Result<Array> {
    let earlier = elements(call.this());
    set_storage(call, &array).map(|()| earlier)
}

#[builtin(method = "ArrayObject::getIterator")]
fn get_iterator(vm: &Vm, this: &Object) -> Result<Object> {
    let class = this.native::<State>().iterator_class.get().unwrap_or_else(|| vm.builtin_class("ArrayIterator"));
    vm.instantiate(class).inspect(|iterator| drop(iterator.replace(STORAGE, this.clone().into())))
}

fn key_for(vm: &Vm, key: &Value, usage: ops::KeyUse) -> Result<Key> {
    let name = ops::type_name(key);
    match (key.tag(), usage) {
        (Tag::Array | Tag::Object, ops::KeyUse::Access) => {
            Err(Throw::type_error(format!("Cannot access offset of type {name} on ArrayObject")))
        }
        (Tag::Array | Tag::Object, ops::KeyUse::Unset) => {
            Err(Throw::type_error(format!("Cannot unset offset of type {name} on ArrayObject")))
        }
        _ => ops::array_key(vm, key, usage),
    }
}

fn bind_element(vm: &Vm, this: &Object, key: &Value) -> Result<Reference> {
    if key.is_null() {
        let message =
            ["Indirect modification of overloaded element of ", ops::type_name(&this.clone().into()), " has no effect"];
        return vm.notice(message.concat()).map(|()| Reference::new(Value::NULL));
    }
    let key = key_for(vm, key, ops::KeyUse::Access)?;
    update(this, |array| Ok(array.cell(&key).make_reference()))
}

#[builtin(method = "ArrayObject::offsetExists")]
fn offset_exists(vm: &Vm, this: &Object, key: &Value) -> Result<bool> {
    key_for(vm, key, ops::KeyUse::Isset).map(|key| elements(this).contains(&key))
}

#[builtin(method = "ArrayObject::offsetGet")]
fn offset_get(vm: &Vm, this: &Object, key: &Value) -> Result<Value> {
    let key = key_for(vm, key, ops::KeyUse::Access)?;
    let element = elements(this).get(&key);
    element.map_or_else(|| ops::warn_undefined_key(vm, &key).map(|()| Value::NULL), Ok)
}

#[builtin(method = "ArrayObject::offsetSet")]
fn offset_set(vm: &Vm, this: &Object, key: &Value, value: Value) -> Result<()> {
    match (!key.is_null()).then(|| key_for(vm, key, ops::KeyUse::Access)).transpose()? {
        Some(key) => update(this, |array| {
            array.insert(&key, value);
            Ok(())
        }),
        None => update(this, |array| append_element(array, value)),
    }
}

#[builtin(method = "ArrayObject::offsetUnset")]
fn offset_unset(vm: &Vm, this: &Object, key: &Value) -> Result<()> {
    let key = key_for(vm, key, ops::KeyUse::Unset)?;
    update(this, |array| Ok(array.remove(&key))).map(drop)
}

#[builtin(method = "ArrayObject::append")]
fn append(vm: &Vm, this: &Object, value: Value) -> Result<()> {
    if innermost(this).get(STORAGE).tag() == Tag::Object {
        return Err(Throw::error("Cannot append properties to objects, use ArrayObject::offsetSet() instead"));
    }
    vm.call_method(this, "offsetset", [Value::NULL, value]).map(drop)
}

#[builtin(method = "ArrayObject::getArrayCopy")]
fn get_array_copy(this: &Object) -> Array {
    elements(this)
}

#[builtin(method = "ArrayObject::count")]
fn count(this: &Object) -> usize {
    elements(this).len()
}

#[builtin(method = "ArrayObject::getFlags")]
fn get_flags(this: &Object) -> i64 {
    this.native::<State>().flags.get()
}

#[builtin(method = "ArrayObject::setFlags")]
fn set_flags(this: &Object, flags: i64) -> Result<()> {
    if flags & ARRAY_AS_PROPS != 0 {
        return Err(Throw::unsupported("ArrayObject::ARRAY_AS_PROPS"));
    }
    this.native::<State>().flags.set(flags & 0xffff);
    Ok(())
}

macro_rules! sorts {
    ($($name:ident $method:literal ($($parameter:tt)*) $argument:expr,)*) => {
        $(
            #[builtin(method = $method)]
            fn $name(vm: &Vm, this: &Object, $($parameter)*) -> Result<Value> {
                let variable = Reference::new(elements(this).into());
                let result = vm.callable(&stringify!($name).into())?.call([variable.clone().into(), $argument])?;
                update(this, |array| Ok(*array = ArrayVariable(&variable).get())).map(|()| result)
            }
        )*
    };
}

sorts! {
    asort "ArrayObject::asort" (#[default(0)] flags: i64) flags.into(),
    ksort "ArrayObject::ksort" (#[default(0)] flags: i64) flags.into(),
    uasort "ArrayObject::uasort" (callback: Value) callback,
    uksort "ArrayObject::uksort" (callback: Value) callback,
}

#[builtin(method = "ArrayObject::__serialize")]
fn serialize(this: &Object) -> Array {
    let iterator_class =
        this.native::<State>().iterator_class.get().map_or(Value::NULL, |class| class.name.clone().into());
    Array::from_iter([get_flags(this).into(), this.get(STORAGE), own_properties(this).into(), iterator_class])
}

#[builtin(method = "ArrayObject::__unserialize")]
fn unserialize(call: &Call, data: &Array) -> Result<()> {
    let [flags, storage, properties] = [0, 1, 2].map(|index: i64| data.get(index).unwrap_or_default());
    let (Some(flags), Tag::Array | Tag::Object, Some(properties)) =
        (flags.as_int(), storage.tag(), properties.as_array())
    else {
        return Err(Throw::of_class("UnexpectedValueException", "Incomplete or ill-typed serialization data"));
    };
    set_flags(call.this(), flags)?;
    set_storage(call, &storage)?;
    crate::serialization::reader::restore_all(call.vm, call.this(), properties)
}

/// The elements, and the iterator's position among them unless it is past the end.
fn place(this: &Object) -> (Array, Option<usize>) {
    let (state, array) = (this.native::<State>(), elements(this));
    let by_key = state.key.borrow().as_ref().and_then(|key| array.position_of(key));
    let position = by_key.or_else(|| array.next_position(state.position.get()));
    (array, position)
}

fn move_to(this: &Object, array: &Array, position: Option<usize>) {
    let state = this.native::<State>();
    state.position.set(position.unwrap_or(array.end_position()));
    state.key.replace(position.map(|position| array.key_at(position)));
}

#[builtin(method = "ArrayIterator::rewind")]
fn rewind(this: &Object) {
    let array = elements(this);
    move_to(this, &array, array.next_position(0));
}

#[builtin(method = "ArrayIterator::valid")]
fn valid(this: &Object) -> bool {
    place(this).1.is_some()
}

#[builtin(method = "ArrayIterator::current")]
fn current(this: &Object) -> Option<Value> {
    let (array, position) = place(this);
    position.map(|position| array.value_at(position))
}

#[builtin(method = "ArrayIterator::key")]
fn key(this: &Object) -> Option<Key> {
    let (array, position) = place(this);
    position.map(|position| array.key_at(position))
}

#[builtin(method = "ArrayIterator::next")]
fn next(this: &Object) {
    let (array, position) = place(this);
    move_to(this, &array, position.and_then(|position| array.next_position(position + 1)));
}

#[builtin(method = "ArrayIterator::seek")]
fn seek(this: &Object, offset: i64) -> Result<()> {
    let array = elements(this);
    let position = usize::try_from(offset).ok().and_then(|offset| array.positions().nth(offset));
    move_to(this, &array, position);
    position
        .map(drop)
        .ok_or_else(|| Throw::of_class("OutOfBoundsException", format!("Seek position {offset} is out of range")))
}
