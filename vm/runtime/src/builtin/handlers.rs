//! How the objects of a builtin class take part in the language's own operations.

use std::cmp::Ordering;

use super::Pacing;
use crate::class::Magic;
use crate::{Array, Class, Function, Object, Reference, Str, Throw, Value, Vm, ops};

type Outcome<T> = Result<T, Throw>;
pub type ReadElement = fn(&Vm, &Object, &Value) -> Outcome<Value>;
pub type WriteElement = fn(&Vm, &Object, &Value, Value) -> Outcome<()>;
pub type WriteProperty = fn(&Vm, &Object, &[u8], &Value) -> Outcome<bool>;
pub type WriteVirtual = fn(&Vm, &Object, &Value) -> Outcome<()>;
pub type ProbeElement = fn(&Vm, &Object, &Value, Probe) -> Outcome<Option<Value>>;
pub type UnsetElement = fn(&Vm, &Object, &Value) -> Outcome<()>;
pub type StandIn = fn(&Vm, &Object) -> Outcome<Object>;
pub type Compare = fn(&Vm, &Object, &Object) -> Outcome<Option<Ordering>>;
pub type DebugInfo = fn(&Vm, &Object) -> Outcome<Array>;
pub type BindElement = fn(&Vm, &Object, &Value) -> Outcome<Reference>;
pub type Operate = fn(&Vm, ops::BinaryOp, &Value, &Value) -> Outcome<Option<Value>>;
pub type ToString = fn(&Vm, &Object) -> Outcome<Str>;
pub type Finalize = fn(&Vm, &Object) -> Outcome<()>;
pub type Step = fn(&Vm, &Object, Stepping) -> Outcome<Option<(Value, Value)>>;

/// A read that gives null for what is not set.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Probe {
    /// `isset`, for which any other value will do.
    Presence,
    /// `empty`
    Truth,
    /// `??`
    Value,
}

#[derive(Clone, Copy)]
pub struct Stepping {
    pub is_first: bool,
    pub by_reference: bool,
}

/// Properties that stand for an object's native state, whatever it stores under their names.
pub struct ComputedProperties {
    pub names: &'static [&'static str],
    /// Gives nothing while the object has no state, which leaves the property to the usual rules.
    pub read: fn(&Vm, &Object, &[u8]) -> Outcome<Option<Value>>,
    /// Says whether it took the value. Without this they are readonly.
    pub write: Option<WriteProperty>,
    /// Stores them, before the object's properties are listed.
    pub store: Option<fn(&Object)>,
}

/// A public property that has no storage. What is assigned to it has been checked against its type.
#[derive(Clone, Copy)]
pub struct Virtual {
    /// Its type and name, such as `?string $value`.
    pub declaration: &'static str,
    pub read: fn(&Vm, &Object) -> Outcome<Value>,
    pub write: Option<WriteVirtual>,
}

impl Virtual {
    pub fn name(&self) -> &'static str {
        self.declaration.rsplit('$').next().unwrap_or_default()
    }
}

#[derive(Clone, Copy)]
pub enum Part<'a> {
    Property(&'a Str),
    /// The key of `$object[]` is undefined.
    Element(&'a Value),
}

/// Takes over an object's elements with no `ArrayAccess`, and perhaps all of its properties.
pub struct Overloads {
    pub has_properties: bool,
    /// The last argument says that the script is about to write through what it gets.
    pub read: fn(&Vm, &Object, Part, bool) -> Outcome<Value>,
    pub write: fn(&Vm, &Object, Part, &Value) -> Outcome<()>,
    pub probe: fn(&Vm, &Object, Part, Probe) -> Outcome<Value>,
    pub unset: fn(&Vm, &Object, Part) -> Outcome<()>,
}

/// Makes the objects of a class numbers. In each call at least one operand is such an object.
pub struct Operators {
    /// Gives nothing to leave the operands to the usual rules.
    pub binary: Operate,
    /// Is not asked about null or a boolean.
    pub compare: fn(&Vm, &Value, &Value) -> Outcome<Ordering>,
    pub complement: Option<fn(&Vm, &Object) -> Value>,
    /// For a class that converts with no `__toString`.
    pub to_string: Option<ToString>,
}

/// Why an object is wanted as a number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cast {
    Int,
    Float,
    Arithmetic,
}

/// How the array that an object's [native state](crate::Native::elements) has may be used in place of its handlers. An
/// element that is a reference never is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Elements {
    /// It is a list whose elements can be read and assigned, but not added, removed or changed where they are.
    Fixed,
    /// As any array.
    Open,
}

/// A handler that does the work of some methods applies only while no subclass overrides those.
pub struct Handlers {
    /// The message of the `Error` that `new` throws, if it does.
    pub refuses_new: Option<&'static str>,
    pub is_cloneable: bool,
    pub is_serializable: bool,
    /// Whether setting a property that it does not declare is an error.
    pub refuses_dynamic_properties: bool,
    /// What `var_dump` and `print_r` show in place of the properties.
    pub debug_info: Option<DebugInfo>,
    /// What `(array)` gives, and `==` compares, in place of the properties.
    pub to_array: Option<fn(&Object) -> Array>,
    /// Runs in place of a destructor, on an object that has asked for one.
    pub finalize: Option<Finalize>,

    pub elements: Option<Elements>,
    /// Whether that array has instead, under the id of an object, what reading with that object for a key gives. It need
    /// not have them all, and has none that is null. A subclass's `getHash` ends that.
    pub has_values_by_id: bool,

    /// `offsetGet`, without a frame. Like the next three, it changes nothing before it warns or throws.
    /// The key of `$object[]` is undefined.
    pub read_element: Option<ReadElement>,
    /// `offsetSet`, likewise.
    pub write_element: Option<WriteElement>,
    /// `offsetUnset`, likewise.
    pub unset_element: Option<UnsetElement>,
    /// The element that `$object[$key][...] = ` writes through, unless a subclass has its own `offsetGet`.
    pub bind_element: Option<BindElement>,
    /// Applies whatever is overridden. Gives nothing to leave the probe to the methods.
    pub probe_element: Option<ProbeElement>,
    /// The iterator that `foreach` uses in place of the object, so that loops can nest.
    pub stand_in: Option<StandIn>,
    /// `next`, `valid`, `key` and `current` at once. Only a class with this can be iterated by reference. By
    /// value it neither fails nor runs PHP code.
    pub step: Option<Step>,
    /// Lets compiled code take the plain steps itself, with the [cursor](crate::Native::cursor) of the native state.
    pub pacing: Option<Pacing>,
    /// Whether a property that the object lacks means the element of that name.
    pub has_elements_as_properties: Option<fn(&Object) -> bool>,
    pub computed_properties: Option<ComputedProperties>,
    /// What `==` compares after the declared properties.
    pub compared: Option<fn(&Object) -> Array>,
    /// Orders the object and one of any class, or leaves that to the usual rules.
    pub compare: Option<Compare>,
    /// Sees the original and the copy, before `__clone`.
    pub finish_clone: Option<fn(&Object, &Object)>,
    /// The object that receives the calls of methods that this one lacks.
    pub delegate: Option<fn(&Object) -> Option<Object>>,
    pub overloads: Option<&'static Overloads>,
    /// Without this, an object is true.
    pub is_truthy: Option<fn(&Object) -> bool>,
    pub to_number: Option<fn(&Object, Cast) -> ops::Number>,
    pub operators: Option<&'static Operators>,
}

impl Handlers {
    /// For objects that cannot be cloned or serialized, or given other properties.
    pub const SEALED: Self =
        Self { is_cloneable: false, is_serializable: false, refuses_dynamic_properties: true, ..Self::NONE };

    pub const NONE: Self = Self {
        refuses_new: None,
        is_cloneable: true,
        is_serializable: true,
        refuses_dynamic_properties: false,
        debug_info: None,
        to_array: None,
        finalize: None,
        bind_element: None,
        elements: None,
        has_values_by_id: false,
        read_element: None,
        write_element: None,
        unset_element: None,
        probe_element: None,
        stand_in: None,
        step: None,
        pacing: None,
        has_elements_as_properties: None,
        computed_properties: None,
        compared: None,
        compare: None,
        finish_clone: None,
        delegate: None,
        overloads: None,
        is_truthy: None,
        to_number: None,
        operators: None,
    };
}

fn is_builtin(method: &Function) -> bool {
    method.as_builtin().is_some()
}

/// The key of `$object[]`, as a method is given it.
pub fn or_null(key: Value) -> Value {
    if key.is_undef() { Value::NULL } else { key }
}

impl Magic {
    pub(crate) fn iterates_with_builtins(&self) -> bool {
        self.iterator.is_some_and(|methods| methods.into_iter().all(is_builtin))
    }
}

impl Class {
    /// Those of its nearest builtin ancestor that has any.
    #[inline]
    pub fn handlers(&self) -> &'static Handlers {
        self.handlers.unwrap_or(&Handlers::NONE)
    }

    #[inline]
    pub fn converts_to_string(&self) -> bool {
        self.magic.to_string.is_some() || self.handlers().operators.is_some_and(|own| own.to_string.is_some())
    }

    /// The handlers of the property, if it is computed.
    #[inline]
    pub fn computed_property(&self, name: &[u8]) -> Option<&'static ComputedProperties> {
        let computed = self.handlers().computed_properties.as_ref()?;
        computed
            .names
            .iter()
            .any(|own| own.as_bytes().first() == name.first() && own.as_bytes() == name)
            .then_some(computed)
    }

    #[inline]
    pub(crate) fn property_overloads(&self) -> Option<&'static Overloads> {
        self.handlers?.overloads.filter(|overloads| overloads.has_properties)
    }

    /// Whether the library answers for the property, whatever the object stores under its name.
    #[inline]
    pub fn intercepts_property(&self, name: &[u8]) -> bool {
        self.handlers.is_some() && (self.computed_property(name).is_some() || self.property_overloads().is_some())
    }

    #[inline]
    pub(crate) fn virtual_property(&self, name: &Str) -> Option<&'static Virtual> {
        self.builtin.and_then(|_| self.property_named(name)?.native)
    }

    /// The handlers, if iterating calls only builtin methods.
    #[inline]
    pub(crate) fn iteration_handlers(&self) -> Option<&'static Handlers> {
        self.handlers.filter(|_| self.magic.iterates_with_builtins())
    }
}

impl Vm {
    /// `$object[$key]`, for an object that implements `ArrayAccess`.
    pub(crate) fn read_offset(&self, object: &Object, key: Value) -> Outcome<Value> {
        let class = object.class();
        if let Some(overloads) = class.handlers().overloads {
            return (overloads.read)(self, &object.clone(), Part::Element(&key), false);
        }
        let method = class.magic.offset_get.expect("the class implements ArrayAccess");
        match class.handlers().read_element.filter(|_| is_builtin(method)) {
            Some(read) => read(self, &object.clone(), &key),
            None => self.call_function(method, object.clone().into(), [or_null(key)], 0).map(Value::into_dereferenced),
        }
    }

    /// Calls only as many of `offsetExists` and `offsetGet` as the probe needs.
    #[inline(never)]
    pub(crate) fn probe_offset(&self, object: &Object, key: &Value, probe: Probe) -> Outcome<Value> {
        ops::require_array_access(object)?;
        // The first method may release what the operands were borrowed from.
        let (object, key) = (object.clone(), or_null(key.clone()));
        if let Some(overloads) = object.class().handlers().overloads {
            return (overloads.probe)(self, &object, Part::Element(&key), probe);
        } else if let Some(own) = object.class().handlers().probe_element
            && let Some(found) = own(self, &object, &key, probe)?
        {
            return Ok(found);
        }
        match ops::is_truthy(
            &self.call_known(&object, object.class().magic.offset_exists, [key.clone()])?.into_dereferenced(),
        ) {
            false => Ok(Value::NULL),
            true if probe == Probe::Presence => Ok(Value::TRUE),
            true => self.read_offset(&object, key),
        }
    }

    pub(crate) fn unset_offset(&self, object: &Object, key: Value) -> Outcome<()> {
        if let Some(overloads) = object.class().handlers().overloads {
            return (overloads.unset)(self, object, Part::Element(&key));
        }
        let own = object.class().handlers().unset_element;
        match own.filter(|_| object.class().magic.offset_unset.is_some_and(is_builtin)) {
            Some(unset) => unset(self, object, &key),
            None => self.call_known(object, object.class().magic.offset_unset, [key]).map(drop),
        }
    }

    /// Assigns an element, or with no value unsets it, if the library does that without a frame. Otherwise changes nothing.
    pub(crate) fn change_offset_plainly(&self, object: &Object, key: &Value, value: Option<&Value>) -> Option<()> {
        let (class, object) = (object.class(), object.clone());
        let method = if value.is_some() { class.magic.offset_set } else { class.magic.offset_unset };
        let method = method.filter(|method| class.interfaces_known.array_access && is_builtin(method))?;
        let handlers = class.handlers();
        match (value, handlers.write_element, handlers.unset_element) {
            (Some(value), Some(write), _) => self.speculate(|| write(self, &object, key, value.clone())),
            (Some(value), None, _) => {
                self.call_without_frame(method, &object.into(), &[or_null(key.clone()), value.clone()]).map(drop)
            }
            (None, _, Some(unset)) => self.speculate(|| unset(self, &object, key)),
            (None, _, None) => self.call_without_frame(method, &object.into(), std::slice::from_ref(key)).map(drop),
        }
    }

    /// `$object[$key] = $value`, likewise.
    pub(crate) fn write_offset(&self, object: &Object, key: Value, value: Value) -> Outcome<()> {
        let class = object.class();
        if let Some(overloads) = class.handlers().overloads {
            return (overloads.write)(self, object, Part::Element(&key), &value);
        }
        let method = class.magic.offset_set.expect("the class implements ArrayAccess");
        match class.handlers().write_element.filter(|_| is_builtin(method)) {
            Some(write) => write(self, object, &key, value),
            None => self.call_function(method, object.clone().into(), [or_null(key), value], 0).map(drop),
        }
    }
}
