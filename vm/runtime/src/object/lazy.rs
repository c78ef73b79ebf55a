//! Lazy objects. A property that waits for the initializer holds [`Value::LAZY`], which fast handlers and traces leave
//! to the general forms as they do an unset one. A ghost then becomes an ordinary object, while a proxy keeps the marks
//! and passes every access on to its instance.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{Lookup, Scope, Target, look_up_property};
use crate::{Array, Class, Definition, Function, Native, Object, Str, Throw, Value, Vm, bytes, ops};

/// The native state of a lazy object, whose class has no other use for any.
#[derive(Default)]
pub struct Lazy {
    /// As the script gave it, and what that calls. None while it runs, and afterwards.
    initializer: RefCell<Option<(Value, Target)>>,
    instance: RefCell<Value>,
    is_proxy: Cell<bool>,
    is_serialized_as_it_is: Cell<bool>,
}

impl Native for Lazy {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.initializer.borrow().iter().flat_map(|(given, target)| [given, &target.context]).for_each(&mut *visit);
        visit(&self.instance.borrow());
    }
}

impl Lazy {
    /// The state of an object that waits for its initializer, or is a proxy with an instance.
    #[inline]
    pub fn of(object: &Object) -> Option<Rc<Self>> {
        let native = object.class().has_lazy_objects.get().then(|| object.any_native())??;
        let lazy = (native as Rc<dyn Any>).downcast::<Self>().ok()?;
        (lazy.initializer.borrow().is_some() || lazy.instance().is_some()).then_some(lazy)
    }

    pub fn initializer(&self) -> Option<Value> {
        self.initializer.borrow().as_ref().map(|(given, _)| given.clone())
    }

    pub fn instance(&self) -> Option<Object> {
        self.instance.borrow().as_object().cloned()
    }

    pub fn is_proxy(&self) -> bool {
        self.is_proxy.get()
    }

    pub fn is_serialized_as_it_is(&self) -> bool {
        self.is_serialized_as_it_is.get()
    }

    pub fn serialize_as_it_is(&self, does: bool) {
        self.is_serialized_as_it_is.set(does);
    }
}

impl Object {
    /// The instance behind a proxy that has one, or else the object itself.
    pub fn real_instance(&self) -> Object {
        let mut real = self.clone();
        while let Some(instance) = Lazy::of(&real).and_then(|lazy| lazy.instance()) {
            real = instance;
        }
        real
    }

    fn lazy_slots(&self) -> impl Iterator<Item = u32> {
        (0..self.slot_count()).filter(|&slot| self.get_raw(slot).is_lazy())
    }

    /// Replaces a slot's content, and keeps the types of references right.
    fn reset_slot(&self, slot: u32, value: Value) {
        let property = self.class().slots[slot as usize];
        value.as_reference().inspect(|reference| reference.add_constraint(property));
        self.replace(slot, value).as_reference().inspect(|reference| reference.remove_constraint(property));
    }

    fn forget_dynamic_properties(&self) {
        drop(self.with_extra(|extra| extra.dynamic.exchange(Value::UNDEF)));
    }

    fn become_ordinary(&self) {
        self.native::<Lazy>().initializer.take();
        self.set_needs_destructor(self.class().magic.destruct.is_some());
    }
}

impl Vm {
    /// Empties the properties that `base` has, to be filled by `initializer` when one is first used. `runs_destructor`
    /// and the kept readonly properties concern an object that has been in use.
    pub fn make_lazy(
        &self,
        object: &Object,
        base: &'static Class,
        initializer: (Value, Target),
        is_proxy: bool,
        runs_destructor: bool,
    ) -> Result<(), Throw> {
        if runs_destructor {
            self.destruct(object)?;
        }
        object.forget_dynamic_properties();
        for (property, slot) in object.class().slots.iter().zip(0..).take(base.slots.len()) {
            let is_frozen = property.class != base && property.is_readonly() && object.has_value_at(slot);
            if !is_frozen {
                object.reset_slot(slot, Value::LAZY);
            }
        }
        let lazy = object.native::<Lazy>();
        lazy.instance.take();
        if object.lazy_slots().next().is_some() {
            self.expect_lazy_objects(object.class());
            object.set_needs_destructor(false);
            lazy.is_proxy.set(is_proxy);
            lazy.initializer.replace(Some(initializer));
        } else {
            object.become_ordinary();
        }
        Ok(())
    }

    fn expect_lazy_objects(&self, class: &'static Class) {
        if !class.has_lazy_objects.replace(true) {
            self.tell_jit(Definition::LazyObject(class));
        }
    }

    /// A proxy that already has its instance.
    pub(super) fn proxy_of(&self, class: &'static Class, instance: Object) -> Object {
        let proxy = Object::new(class, class.slots.iter().map(|_| Value::LAZY));
        proxy.set_needs_destructor(false);
        proxy.native::<Lazy>().is_proxy.set(true);
        proxy.native::<Lazy>().instance.replace(instance.into());
        proxy
    }

    /// Gives a waiting property its default, or what `set` stores. With the last one the object stops being lazy.
    pub fn settle_lazy_slot(
        &self,
        object: &Object,
        slot: u32,
        set: Option<&dyn Fn() -> Result<(), Throw>>,
    ) -> Result<(), Throw> {
        if !object.get_raw(slot).is_lazy() {
            return set.map_or(Ok(()), |set| set());
        }
        let default = self.initial_slots(object.class())?[slot as usize].clone();
        object.reset_slot(slot, if set.is_some() { Value::UNINITIALIZED } else { default });
        set.map_or(Ok(()), |set| set()).inspect_err(|_| object.reset_slot(slot, Value::LAZY))?;
        if object.lazy_slots().next().is_none() && Lazy::of(object).is_some() {
            object.become_ordinary();
        }
        Ok(())
    }

    /// Runs the initializer if it waits, and returns the object that has the properties.
    #[inline]
    pub fn realize(&self, object: &Object) -> Result<Object, Throw> {
        let Some(lazy) = Lazy::of(object) else { return Ok(object.clone()) };
        if let Some(initializer) = lazy.initializer.take() {
            self.initialize(object, &lazy, initializer)?;
        }
        // A proxy's instance may have been made lazy in its turn.
        lazy.instance().map_or_else(
            || Ok(object.clone()),
            |instance| self.check_native_stack().and_then(|()| self.realize(&instance)),
        )
    }

    /// After a failure the object is as it was.
    #[cold]
    fn initialize(&self, object: &Object, lazy: &Lazy, initializer: (Value, Target)) -> Result<(), Throw> {
        let (object, defaults) = (object.clone(), self.initial_slots(object.class())?);
        let (slots, dynamic) = (object.slots().to_vec(), object.dynamic_properties());
        for slot in object.lazy_slots() {
            object
                .reset_slot(slot, if lazy.is_proxy() { Value::UNINITIALIZED } else { defaults[slot as usize].clone() });
        }
        object.guard(&Str::empty(), INITIALIZING);
        let result =
            self.callable_of(initializer.1.clone()).call([object.clone().into()]).map(Value::into_dereferenced);
        object.unguard(&Str::empty(), INITIALIZING);
        match result.and_then(|result| check_result(&object, lazy.is_proxy(), result)) {
            Ok(None) => object.become_ordinary(),
            Ok(Some(instance)) => {
                object.forget_dynamic_properties();
                // Properties that only the proxy's class has are ruled out, so all go to the instance.
                (0..object.slot_count()).for_each(|slot| object.reset_slot(slot, Value::LAZY));
                lazy.instance.replace(instance.into());
            }
            Err(throw) => {
                (0..).zip(slots).for_each(|(slot, value)| object.reset_slot(slot, value));
                object.set_dynamic_properties(dynamic.unwrap_or_else(Array::new));
                lazy.initializer.replace(Some(initializer));
                return Err(throw);
            }
        }
        Ok(())
    }

    /// Whether the object's initializer is running.
    pub fn is_being_initialized(&self, object: &Object) -> bool {
        object.guards().any(|guard| guard.1 == INITIALIZING)
    }

    /// The object on which to repeat an access, if that has to wait for an initializer or go to a proxy's instance.
    /// `magic` is the method that would stand in for a missing property, and the kind of its guard.
    #[inline]
    pub(crate) fn lazy_target(
        &self,
        object: &Object,
        name: &Str,
        scope: Scope,
        magic: (Option<&'static Function>, u8),
    ) -> Result<Option<Object>, Throw> {
        if Lazy::of(object).is_none() {
            return Ok(None);
        }
        let is_needed = match look_up_property(object.class(), name, scope) {
            lookup
                if self.hooked(object, lookup).is_some_and(|own| {
                    own.slot().is_none() || if magic.1 == super::GET { own.get } else { own.set }.is_some()
                }) =>
            {
                false
            }
            Lookup::Declared(property) => property.slot().is_some_and(|slot| object.get_raw(slot).is_lazy()),
            Lookup::Dynamic => object.available(magic.0, name, magic.1).is_none(),
            Lookup::Hidden(_) => false,
        };
        is_needed.then(|| self.realize(object)).transpose()
    }
}

/// A kind of guard.
const INITIALIZING: u8 = super::properties::REOPENED + 1;

/// The instance, for a proxy.
fn check_result(object: &Object, is_proxy: bool, result: Value) -> Result<Option<Object>, Throw> {
    let class = object.class();
    let instance = match result.into_object() {
        Err(other) if !is_proxy && other.is_null() => return Ok(None),
        _ if !is_proxy => return Err(Throw::type_error("Lazy object initializer must return NULL or no value")),
        Ok(instance) => instance,
        Err(other) => {
            let demand = "Lazy proxy factory must return an instance of a class compatible with ";
            return Err(Throw::type_error(bytes![demand, class.name, ", ", ops::value_name(&other), " returned"]));
        }
    };
    let real = instance.class();
    let methods =
        |class: &Class| [class.magic.destruct, class.magic.clone].map(|method| method.map(std::ptr::from_ref));
    if !class.is_a(real) || class.slots.len() != real.slots.len() || methods(class) != methods(real) {
        let rule = ". The proxy must be a instance of the same class as the real instance, or a sub-class with no \
                    additional properties, and no overrides of the __destructor or __clone methods.";
        let subject =
            bytes!["The real instance class ", real.name, " is not compatible with the proxy class ", class.name];
        Err(Throw::type_error(bytes![subject, rule]))
    } else if instance == *object || Lazy::of(&instance).is_some() {
        Err(Throw::error("Lazy proxy factory must return a non-lazy object"))
    } else {
        Ok(Some(instance))
    }
}
