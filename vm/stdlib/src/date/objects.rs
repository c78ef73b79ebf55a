//! What the date classes share: a value that their constructor sets, and properties that stand for it.

use std::cell::RefCell;
use std::rc::Rc;

use crate::prelude::*;

struct Contents<T>(RefCell<Option<T>>);

impl<T> Default for Contents<T> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<T: Clone + 'static> Native for Contents<T> {
    fn duplicate(&self) -> Option<Rc<dyn Native>> {
        Some(Rc::new(Self(self.0.clone())))
    }
}

/// The value inside the objects of a date class.
pub trait Content: Clone + 'static {
    /// The properties that stand for it in dumps and in serialized data.
    const PROPERTIES: &[&str];

    fn properties(&self, object: &Object) -> Array;

    fn from_properties(vm: &Vm, properties: &Array) -> Result<Option<Self>>;

    /// Runs when it has been put in an object.
    fn publish(&self, _vm: &Vm, _object: &Object) -> Result<()> {
        Ok(())
    }

    fn peek(object: &Object) -> Option<Self> {
        object.native::<Contents<Self>>().0.borrow().clone()
    }

    fn of(object: &Object) -> Result<Self> {
        Self::peek(object).ok_or_else(|| {
            let (class, base) = (object.class(), builtin_name(object.class()));
            let inheriting = if class.is_builtin(base) { String::new() } else { format!(" (inheriting {base})") };
            let complaint = " has not been correctly initialized by calling parent::__construct() in its constructor";
            Throw::of_class("DateObjectError", bytes!["Object of type ", class.display_name(), inheriting, complaint])
        })
    }

    fn store(self, vm: &Vm, object: &Object) -> Result<()> {
        self.publish(vm, object).map(|()| self.put(object))
    }

    fn put(self, object: &Object) {
        object.native::<Contents<Self>>().0.replace(Some(self));
    }

    /// Makes an object without running its constructor.
    fn into_instance(self, vm: &Vm, class: &'static Class) -> Result<Object> {
        let object = vm.instantiate(class)?;
        self.store(vm, &object).map(|()| object)
    }
}

pub fn builtin_name(class: &Class) -> &'static str {
    class.builtin.map_or("", |builtin| builtin.name)
}

fn is_own<T: Content>(key: &Key) -> bool {
    matches!(key, Key::Str(name) if T::PROPERTIES.iter().any(|own| own.as_bytes() == name.as_bytes()))
}

fn other_properties<T: Content>(object: &Object) -> Array {
    object.to_array().iter_raw().filter(|(key, _)| !is_own::<T>(key)).collect()
}

pub fn shown<T: Content>(object: &Object) -> Array {
    let Some(content) = T::peek(object) else { return object.to_array() };
    other_properties::<T>(object).iter_raw().chain(content.properties(object).iter_raw()).collect()
}

pub const fn handlers<T: Content>() -> Handlers {
    Handlers { debug_info: Some(|_, object| Ok(shown::<T>(object))), to_array: Some(shown::<T>), ..Handlers::NONE }
}

pub fn serialize<T: Content>(object: &Object) -> Result<Array> {
    Ok(T::of(object)?.properties(object).iter_raw().chain(other_properties::<T>(object).iter_raw()).collect())
}

pub fn restore<T: Content>(vm: &Vm, object: &Object, properties: &Array) -> Result<()> {
    let invalid = || Throw::error(format!("Invalid serialization data for {} object", builtin_name(object.class())));
    T::from_properties(vm, properties)?.ok_or_else(invalid)?.store(vm, object)
}

pub fn unserialize<T: Content>(vm: &Vm, object: &Object, data: &Array) -> Result<()> {
    restore::<T>(vm, object, data)?;
    for (key, value) in data.iter().filter(|(key, _)| !is_own::<T>(key)) {
        let Key::Str(name) = key else { continue };
        let (owner, name) = crate::shared::properties::unmangled(&name);
        let scope = owner.filter(|&owner| owner != b"*").map_or(Some(object.class()), |owner| vm.class(owner));
        let Some(scope) = scope else { continue };
        vm.write_property(object, &Str::new(name), value, Some(scope))?;
    }
    Ok(())
}

pub fn set_state<T: Content>(vm: &Vm, class: &'static Class, properties: &Array) -> Result<Object> {
    let object = vm.instantiate(vm.builtin_class(builtin_name(class)))?;
    restore::<T>(vm, &object, properties).map(|()| object)
}

pub fn field(properties: &Array, name: &str) -> Option<Value> {
    properties.get(&Str::from(name))
}
