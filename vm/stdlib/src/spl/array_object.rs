//! `ArrayObject`, `ArrayIterator` and `RecursiveArrayIterator`.

use minivm_runtime::builtin::{Elements, Pacing, Probe, Stepping};

use super::backing::{Backing, Container, is_container};
use super::{array_storing, call_function, debug_view, overrides};
use crate::prelude::*;

const STD_PROP_LIST: i64 = 1;
const ARRAY_AS_PROPS: i64 = 2;
const CHILD_ARRAYS_ONLY: i64 = 4;
const PUBLIC_FLAGS: i64 = 0xffff;

pub(super) fn container(this: &Object) -> &Container {
    this.native()
}

fn is_array_object(this: &Object) -> bool {
    !this.class().interfaces_known.iterator
}

fn base_name(this: &Object) -> &'static str {
    if is_array_object(this) { "ArrayObject" } else { "ArrayIterator" }
}

pub(super) fn storage(this: &Object) -> Value {
    let storage = container(this).storage();
    storage.object().map_or_else(|| storage.array().into(), Value::from)
}

/// Returns the flags of the storage, if that is a container too.
pub(super) fn set_storage(call: &Call, storage: &Value) -> Result<i64> {
    let (this, mut flags) = (call.this(), 0);
    if let Some(object) = storage.as_object() {
        let reason = "is deprecated, as it allows violating class constraints and invariants";
        call.deprecated(format!("Using an object as a backing array for {} {reason}", base_name(this)))?;
        let (name, refuse) = (this.class().display_name(), |why| Err(Throw::of_class("InvalidArgumentException", why)));
        let next = |outer: &Object| container(outer).storage().object().filter(is_container);
        if crate::shared::properties::is_enum_case(object) {
            return refuse(bytes!["Enums are not compatible with ", name]);
        } else if is_container(object) {
            if std::iter::successors(next(object), next).any(|inner| inner == *this) {
                return Err(Throw::error("An ArrayObject cannot be the storage of its own storage"));
            }
            flags = container(object).get_flags();
        } else if object.class().handlers().to_array.is_some() {
            let subject = object.class().display_name();
            return refuse(bytes!["Overloaded object of type ", subject, " is not compatible with ", name]);
        }
    } else if storage.tag() != Tag::Array {
        return Err(call.wrong_type(1, "array", storage));
    }
    let (state, is_own) = (container(this), storage.as_object() == Some(this));
    state.is_own_storage.set(is_own);
    state.storage().set(if is_own { Value::NULL } else { storage.clone() });
    state.restart();
    Ok(flags)
}

fn choose_iterator(call: &Call, number: usize, name: &Value) -> Result<()> {
    let name = ops::to_string(call.vm, name)?;
    let class = call.vm.load_class(&name)?.filter(|class| class.is_a(call.vm.builtin_class("ArrayIterator")));
    let complaint =
        || call.type_error(number, bytes!["must be a class name derived from ArrayIterator, ", name, " given"]);
    container(call.this()).iterator_class.set(Some(class.ok_or_else(complaint)?));
    Ok(())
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

const HANDLERS: Handlers = Handlers {
    to_array: Some(|this| {
        if container(this).get_flags() & STD_PROP_LIST == 0 { Container::get_array_copy(this) } else { this.to_array() }
    }),
    bind_element: Some(bind_element),
    elements: Some(Elements::Open),
    read_element: Some(Container::offset_get),
    write_element: Some(|vm, this, key, value| container(this).offset_set(vm, this, key, value)),
    unset_element: Some(|vm, this, key| container(this).offset_unset(vm, this, key)),
    probe_element: Some(|vm, this, key, kind| probe(vm, this, key, kind).map(Some)),
    step: Some(step),
    pacing: Some(Pacing::ByKey),
    has_elements_as_properties: Some(|this| container(this).get_flags() & ARRAY_AS_PROPS != 0),
    compared: Some(|this| {
        [Container::get_array_copy(this), this.dynamic_properties().unwrap_or_default()]
            .map(Value::from)
            .into_iter()
            .collect()
    }),
    finish_clone: Some(|original, copy| match is_array_object(original) {
        true => container(copy).storage().set(Container::get_array_copy(original)),
        false => container(copy).storage().set(original.clone()),
    }),
    ..Handlers::NONE
};

#[class(implements = "IteratorAggregate, ArrayAccess, Serializable, Countable", handlers = HANDLERS, tentative, stays_inside)]
impl ArrayObject for Container {
    const STD_PROP_LIST: i64 = STD_PROP_LIST;
    const ARRAY_AS_PROPS: i64 = ARRAY_AS_PROPS;

    fn __construct(
        call: &Call,
        #[default(Value::UNDEF, "[]")]
        #[declared("object|array")]
        array: Value,
        #[default(0)] flags: i64,
        #[optional("ArrayIterator::class")]
        #[declared("string")]
        iterator_class: Option<&Value>,
    ) -> Result<()> {
        iterator_class.map_or(Ok(()), |name| choose_iterator(call, 3, name))?;
        <Self as ArrayIterator>::__construct(call, array, flags)
    }

    #[method(no_side_effects)]
    fn offset_exists(vm: &Vm, this: &Object, key: &Value) -> Result<bool> {
        key_for(vm, this, key, ops::KeyUse::Isset).map(|key| Backing::of(this).get(&key).is_some())
    }

    #[method(no_side_effects)]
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

    #[method(effects_last)]
    fn offset_set(&self, vm: &Vm, this: &Object, key: &Value, value: Value) -> Result<()> {
        self.refuse_while_sorting()?;
        if key.is_null() || key.is_undef() {
            return Backing::of(this).update(|elements| crate::standard::array::append(elements, value));
        }
        let key = key_for(vm, this, key, ops::KeyUse::Access)?;
        Backing::of(this).set(vm, &key, Some(value))
    }

    #[method(effects_last)]
    fn offset_unset(&self, vm: &Vm, this: &Object, key: &Value) -> Result<()> {
        self.refuse_while_sorting()?;
        let key = key_for(vm, this, key, ops::KeyUse::Unset)?;
        Backing::of(this).set(vm, &key, None)
    }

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

    #[method(no_side_effects)]
    fn get_array_copy(this: &Object) -> Array {
        Backing::of(this).all()
    }

    #[method(no_side_effects)]
    fn count(this: &Object) -> usize {
        Backing::of(this).visible().elements.len()
    }

    fn get_flags(&self) -> i64 {
        self.flags.get()
    }

    fn set_flags(&self, flags: i64) {
        self.flags.set(flags & PUBLIC_FLAGS);
    }

    #[method(returns = "true")]
    fn asort(call: &Call, #[default(0, "SORT_REGULAR")] flags: i64) -> Result<Value> {
        sort(call, Some(flags.into()))
    }

    alias!(Self: ksort = asort);

    #[method(returns = "true")]
    fn uasort(call: &Call, #[declared("callable")] callback: Value) -> Result<Value> {
        sort(call, Some(callback))
    }

    alias!(Self: uksort = uasort);

    #[method(returns = "true")]
    fn natsort(call: &Call) -> Result<Value> {
        sort(call, None)
    }

    alias!(Self: natcasesort = natsort);

    fn unserialize(call: &Call, this: &Object, data: &[u8]) -> Result<()> {
        array_storing::unserialize(call, this, data)
    }

    fn serialize(call: &Call, this: &Object) -> Result<Str> {
        array_storing::serialize(call, this)
    }

    fn __serialize(this: &Object) -> Array {
        array_storing::to_fields(this)
    }

    fn __unserialize(call: &Call, this: &Object, data: &Array) -> Result<()> {
        array_storing::from_fields(call, this, data)
    }

    #[method(returns = "Iterator")]
    fn get_iterator(&self, vm: &Vm, this: &Object) -> Result<Object> {
        let iterator =
            vm.instantiate(self.iterator_class.get().unwrap_or_else(|| vm.builtin_class("ArrayIterator")))?;
        container(&iterator).storage().set(this.clone());
        container(&iterator).set_flags(self.get_flags());
        Ok(iterator)
    }

    fn exchange_array(&self, call: &Call, this: &Object, #[declared("object|array")] array: &Value) -> Result<Array> {
        self.refuse_while_sorting()?;
        let earlier = Self::get_array_copy(this);
        self.set_flags(self.get_flags() | set_storage(call, array)?);
        Ok(earlier)
    }

    fn set_iterator_class(call: &Call, #[declared("string")] iterator_class: &Value) -> Result<()> {
        choose_iterator(call, 1, iterator_class)
    }

    fn get_iterator_class(&self) -> Str {
        self.iterator_class.get().map_or_else(|| "ArrayIterator".into(), |class| class.name.clone())
    }

    fn __debug_info(&self, this: &Object) -> Array {
        match self.is_own_storage.get() {
            true => this.to_array(),
            false => debug_view(this, base_name(this), [("storage", storage(this))]),
        }
    }
}

#[class(implements = "SeekableIterator, ArrayAccess, Serializable, Countable", handlers = HANDLERS, tentative, stays_inside)]
impl ArrayIterator for Container {
    const STD_PROP_LIST: i64 = STD_PROP_LIST;
    const ARRAY_AS_PROPS: i64 = ARRAY_AS_PROPS;

    #[method(effects_last)]
    fn __construct(
        call: &Call,
        #[default(Value::UNDEF, "[]")]
        #[declared("object|array")]
        array: Value,
        #[default(0)] flags: i64,
    ) -> Result<()> {
        let inherited = if array.is_undef() { 0 } else { set_storage(call, &array)? };
        container(call.this())
            .set_flags(container(call.this()).get_flags() | if call.arguments.len() == 1 { inherited } else { flags });
        Ok(())
    }

    alias!(ArrayObject: offset_exists, offset_get, offset_set, offset_unset, append, get_array_copy, count, get_flags, set_flags, asort, ksort = asort, uasort, uksort = uasort, natsort, natcasesort = natsort, unserialize, serialize, __serialize, __unserialize);

    #[method(effects_last)]
    fn rewind(&self, this: &Object) {
        self.move_to(&Backing::of(this).visible(), 0);
    }

    #[method(no_side_effects)]
    fn current(this: &Object) -> Option<Value> {
        at_place(this, Array::value_at)
    }

    #[method(no_side_effects)]
    fn key(this: &Object) -> Option<Key> {
        at_place(this, Array::key_at)
    }

    #[method(effects_last)]
    fn next(&self, this: &Object) {
        self.advance(&Backing::of(this).visible());
    }

    #[method(no_side_effects)]
    fn valid(this: &Object) -> bool {
        at_place(this, |_, _| ()).is_some()
    }

    fn seek(&self, this: &Object, offset: i64) -> Result<()> {
        let visible = Backing::of(this).visible();
        let elements = &visible.elements;
        let has_holes = elements.len() != elements.end_position();
        let position = usize::try_from(offset).ok().and_then(|offset| {
            let from = if has_holes { elements.positions().nth(offset) } else { Some(offset) };
            self.move_to(&visible, from.unwrap_or(elements.end_position()))
        });
        position
            .map(drop)
            .ok_or_else(|| Throw::of_class("OutOfBoundsException", format!("Seek position {offset} is out of range")))
    }

    alias!(ArrayObject: __debug_info);
}

#[class(extends = "ArrayIterator", implements = "RecursiveIterator", tentative, stays_inside)]
impl RecursiveArrayIterator for Container {
    const CHILD_ARRAYS_ONLY: i64 = CHILD_ARRAYS_ONLY;

    #[method(no_side_effects)]
    fn has_children(&self, this: &Object) -> bool {
        let enters_objects = self.get_flags() & CHILD_ARRAYS_ONLY == 0;
        Self::current(this)
            .is_some_and(|value| value.tag() == Tag::Array || value.tag() == Tag::Object && enters_objects)
    }

    #[method(returns = "?RecursiveArrayIterator")]
    fn get_children(&self, vm: &Vm, this: &Object) -> Result<Option<Object>> {
        let (Some(value), flags) = (Self::current(this), self.get_flags()) else { return Ok(None) };
        match value.as_object() {
            Some(_) if flags & CHILD_ARRAYS_ONLY != 0 => Ok(None),
            Some(object) if object.class().is_a(this.class()) => Ok(Some(object.clone())),
            _ => super::construct(vm, this.class(), [value, flags.into()]).map(Some),
        }
    }
}
