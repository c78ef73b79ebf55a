//! Reading and writing properties: visibility, hooks, magic methods, `readonly` and dynamic properties.

use minivm_lang::opline::{ClassKind, Visibility};

use super::{MagicCalls, Scope, describe_scope};
use crate::builtin::{Part, Probe, WriteProperty};
use crate::class::{PropertyStorage, is_visible, visibility_name};
use crate::value::array::Naming;
use crate::{Class, FrameHeader, Function, Object, Property, Str, Throw, Value, Vm, bytes, ops};

/// What a name means for the objects of a class, to code in some scope.
#[derive(Clone, Copy)]
pub enum Lookup {
    Declared(&'static Property),
    Dynamic,
    Hidden(&'static Property),
}

/// How a place is used.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    Assign,
    /// A compound assignment, which warns of what is missing.
    Modify,
    /// `++` or `--`, likewise.
    Count,
    Reference,
    Unset,
}

/// The kinds of an object's guards: a magic method that is running, or a stage of cloning.
pub(crate) const GET: u8 = 0;
pub(crate) const SET: u8 = 1;
pub(crate) const ISSET: u8 = 2;
const UNSET: u8 = 3;
/// With the name of a readonly property that may be set once more.
pub(super) const REOPENED: u8 = 4;

#[inline(always)]
pub fn look_up_property(class: &'static Class, name: &Str, scope: Scope) -> Lookup {
    match class.property_named(name) {
        None => Lookup::Dynamic,
        Some(property) if scope == Some(property.class) => Lookup::Declared(property),
        Some(property) if scope.is_none() && property.declaration.modifiers.visibility == Visibility::Public => {
            Lookup::Declared(property)
        }
        Some(property) => look_up_from_outside(class, property, scope),
    }
}

/// What the name of `property` means in a scope other than its own.
fn look_up_from_outside(class: &'static Class, property: &'static Property, scope: Scope) -> Lookup {
    let name = &property.name;

    let private_in_scope = |scope: &'static Class| {
        let own = scope.property_named(name)?;
        let modifiers = own.declaration.modifiers;
        (own.class == scope && modifiers.visibility == Visibility::Private && class.is_a(scope)).then_some(own)
    };

    let visibility = property.declaration.modifiers.visibility;
    // A static one stands in only for another static one.
    let is_static = |property: &Property| property.declaration.modifiers.is_static;
    let own = scope.and_then(private_in_scope);
    match own.filter(|own| !is_static(own) || is_static(property)) {
        Some(own) => Lookup::Declared(own),
        None if is_visible(visibility, property.class, property.origin, scope) => Lookup::Declared(property),
        None if visibility == Visibility::Private && property.class != class => Lookup::Dynamic,
        None => Lookup::Hidden(property),
    }
}

impl Class {
    /// Whether objects of this class keep `property` in its slot, as they do unless the class declares it again.
    #[inline(always)]
    pub fn has_slot_of(&self, property: &Property) -> bool {
        self == property.class
            || property
                .slot()
                .and_then(|slot| self.slots.get(slot as usize))
                .is_some_and(|&own| std::ptr::eq(own, property))
    }

    /// A new object, if making one takes no more than copying the defaults.
    #[inline(always)]
    pub fn plain_instance(&'static self) -> Option<Object> {
        let defaults = self.defaults.get().filter(|_| !self.interfaces_known.throwable)?;
        Some(Object::with_slots(self, defaults))
    }
}

impl Property {
    #[inline(always)]
    pub fn slot(&self) -> Option<u32> {
        if let PropertyStorage::Slot(slot) = self.storage { Some(slot) } else { None }
    }

    pub fn has_hooks(&self) -> bool {
        self.get.is_some() || self.set.is_some()
    }

    pub fn is_readonly(&self) -> bool {
        self.declaration.modifiers.is_readonly
    }

    pub fn is_writable_from(&self, scope: Scope) -> bool {
        is_visible(self.declaration.set_visibility, self.class, self.origin, scope)
    }

    pub(crate) fn refuse_scope(&self, action: &str, scope: Scope) -> Throw {
        let is_implied = self.is_readonly() && self.declaration.set_visibility == Visibility::Protected;
        let kind = bytes![
            visibility_name(self.declaration.set_visibility),
            "(set)",
            if is_implied { " readonly" } else { "" }
        ];
        Throw::error(bytes!["Cannot ", action, " ", kind, " property ", self.label(), " from ", describe_scope(scope)])
    }

    /// Checks that code in `scope` may do `action` to this property of `object`.
    fn allow(&self, action: &str, object: &Object, is_set: bool, scope: Scope) -> Result<(), Throw> {
        if is_set && self.is_readonly() && !object.unguard(&self.name, REOPENED) {
            return Err(Throw::error(bytes!["Cannot ", action, " readonly property ", self.label()]));
        }
        if self.is_writable_from(scope) { Ok(()) } else { Err(self.refuse_scope(action, scope)) }
    }

    pub fn uninitialized(&self) -> Throw {
        Throw::error(bytes!["Typed property ", self.label(), " must not be accessed before initialization"])
    }

    pub(super) fn hidden(&self, class: &Class) -> Throw {
        let visibility = visibility_name(self.declaration.modifiers.visibility);
        Throw::error(bytes!["Cannot access ", visibility, " property ", class.display_name(), "::$", self.name])
    }
}

impl Object {
    pub(super) fn guard(&self, name: &Str, kind: u8) {
        self.with_extra(|extra| extra.guards.get_or_insert_default().push((name.clone(), kind)));
    }

    /// Removes a guard, and says whether it was there.
    pub(super) fn unguard(&self, name: &Str, kind: u8) -> bool {
        let found = self.guards().rposition(|guard| guard.1 == kind && guard.0 == *name);
        found.and_then(|at| self.with_extra(|extra| Some(extra.guards.as_mut()?.remove(at)))).is_some()
    }

    pub(super) fn guards(&self) -> std::slice::Iter<'_, (Str, u8)> {
        self.extra().and_then(|extra| extra.guards.as_deref()).map_or(&[][..], |guards| guards).iter()
    }

    /// The magic method, unless it is already running for this name.
    pub(super) fn available(
        &self,
        method: Option<&'static Function>,
        name: &Str,
        kind: u8,
    ) -> Option<&'static Function> {
        method.filter(|_| {
            !self.guards().any(|guard| guard.1 == kind && guard.0 == *name)
                && !MagicCalls::is_under_way(self, name, kind)
        })
    }

    /// The property as stored, if it is set.
    pub(crate) fn stored(&self, lookup: Lookup, name: &Str) -> Option<Value> {
        match lookup {
            Lookup::Declared(property) => Some(self.get_raw(property.slot()?)).filter(|value| !value.is_undef()),
            Lookup::Dynamic => {
                self.dynamic_properties().and_then(|all| Some((*all.peek(all.position_of(name)?)).clone()))
            }
            Lookup::Hidden(_) => None,
        }
    }

    /// The property that `name` means and its slot, if that is set and no hook stands in the way.
    #[inline]
    pub(crate) fn plain_slot(&self, name: &Str, scope: Scope) -> Option<(&'static Property, u32)> {
        if self.class().intercepts_property(name) {
            return None;
        }
        let Lookup::Declared(property) = look_up_property(self.class(), name, scope) else { return None };
        Some((property, property.slot().filter(|&slot| !property.has_hooks() && self.has_value_at(slot))?))
    }

    /// Whether `$object->name` stands for `$object['name']`.
    #[inline]
    pub fn means_element(&self, name: &Str, scope: Scope) -> bool {
        self.class().handlers().has_elements_as_properties.is_some_and(|has| has(self))
            && self.stored(look_up_property(self.class(), name, scope), name).is_none()
    }

    /// Whether a property that is not set has never been, and so does not fall to magic methods.
    fn is_uninitialized(&self, lookup: Lookup) -> bool {
        let Lookup::Declared(property) = lookup else { return false };
        property.slot().is_some_and(|slot| self.get_raw(slot).is_uninitialized())
    }

    /// Checks that a property that the class does not declare may be created.
    pub(crate) fn admit_dynamic(&self, name: &Str) -> Result<(), Throw> {
        let class = self.class();
        let is_closed = class.declaration.modifiers.is_readonly || class.kind() == ClassKind::Enum;
        if name.starts_with(b"\0") {
            Err(starts_with_zero())
        } else if is_closed || class.handlers().refuses_dynamic_properties {
            Err(Throw::error(bytes!["Cannot create dynamic property ", class.display_name(), "::$", name]))
        } else {
            Ok(())
        }
    }

    /// Changes a property's storage in place, making a dynamic one null if it is missing. `change` runs no PHP code.
    pub(crate) fn update_property<T>(
        &self,
        property: Option<&Property>,
        name: &Str,
        change: impl FnOnce(&mut Value) -> T,
    ) -> T {
        match property.and_then(Property::slot) {
            Some(slot) => self.update(slot, change),
            None => self.with_extra(|extra| {
                let all = extra.dynamic.make_array();
                let position =
                    all.position_of(name).unwrap_or_else(|| all.add_new(name.into(), Value::NULL, Naming::Written));
                change(all.cell_at(position))
            }),
        }
    }
}

impl Vm {
    fn look_up(&self, object: &Object, name: &Str, scope: Scope, is_quiet: bool) -> Result<Lookup, Throw> {
        match look_up_property(object.class(), name, scope) {
            Lookup::Declared(property) if property.declaration.modifiers.is_static => {
                if !is_quiet {
                    self.notice(bytes![
                        "Accessing static property ",
                        object.class().display_name(),
                        "::$",
                        name,
                        " as non static"
                    ])?;
                }
                Ok(Lookup::Dynamic)
            }
            lookup => Ok(lookup),
        }
    }

    /// The property, if its hooks apply: not within one of them, on the same object.
    pub(super) fn hooked(&self, object: &Object, lookup: Lookup) -> Option<&'static Property> {
        let Lookup::Declared(property) = lookup else { return None };
        let is_own = |this: Object| this == *object || this.real_instance() == *object;
        let is_own_hook =
            |frame: crate::Frame| frame.function().is_hook_of(&property.name) && frame.this().is_some_and(is_own);
        (property.has_hooks() && !self.user_frame().is_some_and(is_own_hook)).then_some(property)
    }

    fn call_guarded(
        &self,
        object: &Object,
        method: &'static Function,
        name: &Str,
        kind: u8,
        value: Option<Value>,
    ) -> Result<Value, Throw> {
        object.guard(name, kind);
        let (context, name_value) = (object.clone().into(), name.clone().into());
        let result = match value {
            Some(value) => self.call_function(method, context, [name_value, value], 0),
            None => self.call_function(method, context, [name_value], FrameHeader::KEEP_REFERENCE),
        };
        object.unguard(name, kind);
        result
    }

    /// What `look_up` found is not there, and no magic method stands in.
    fn missing(&self, object: &Object, lookup: Lookup, name: &Str) -> Result<Value, Throw> {
        match lookup {
            Lookup::Hidden(property) => Err(property.hidden(object.class())),
            Lookup::Declared(property) if property.declaration.declared_type.is_some() => Err(property.uninitialized()),
            _ if name.starts_with(b"\0") => Err(starts_with_zero()),
            _ => self.warn_undefined_property(object, name).map(|()| Value::NULL),
        }
    }

    fn read_computed(&self, object: &Object, name: &Str) -> Result<Option<Value>, Throw> {
        if let Some(native) = object.class().virtual_property(name) {
            return (native.read)(self, &object.clone()).map(Some);
        }
        object.class().computed_property(name).map_or(Ok(None), |computed| (computed.read)(self, object, name))
    }

    /// Like [`Vm::read_property`], but a getter may give a reference.
    pub(crate) fn read_property_raw(&self, object: &Object, name: &Str, scope: Scope) -> Result<Value, Throw> {
        if object.means_element(name, scope) {
            return self.read_offset(object, name.clone().into());
        } else if let Some(overloads) = object.class().property_overloads() {
            return (overloads.read)(self, &object.clone(), Part::Property(name), false);
        } else if object.is_incomplete() {
            return self.read_incomplete(object);
        } else if let Some(value) = self.read_computed(object, name)? {
            return Ok(value);
        }
        let magic = object.class().magic;
        if let Some(real) = self.lazy_target(object, name, scope, (magic.get, GET))? {
            return self.read_property_raw(&real, name, scope);
        }
        let lookup = self.look_up(object, name, scope, magic.get.is_some())?;
        match self.hooked(object, lookup) {
            Some(Property { get: Some(get), .. }) => {
                return self.call_function(get, object.clone().into(), [], FrameHeader::KEEP_REFERENCE);
            }
            Some(property) if property.slot().is_none() => {
                return Err(Throw::error(bytes![
                    "Property ",
                    object.class().display_name(),
                    "::$",
                    name,
                    " is write-only"
                ]));
            }
            _ => {}
        }
        if let Some(value) = object.stored(lookup, name) {
            return Ok(value.into_dereferenced());
        }
        let Some(get) = object.available(magic.get, name, GET).filter(|_| !object.is_uninitialized(lookup)) else {
            return self.missing(object, lookup, name);
        };
        self.call_getter(object, get, lookup, name)
    }

    /// Calls `__get`, which has to keep to the type of a declared property that it stands in for.
    fn call_getter(&self, object: &Object, get: &'static Function, lookup: Lookup, name: &Str) -> Result<Value, Throw> {
        let value = self.call_guarded(object, get, name, GET, None)?;
        let Lookup::Declared(property) = lookup else { return Ok(value) };
        let Some(coerced) = self.coerce_for(property, &value.dereferenced())? else {
            let given = bytes!["Value of type ", ops::type_name(&value.dereferenced()), " returned from "];
            let wanted = bytes!["::__get() must be compatible with unset ", property.describe_with_type()];
            return Err(Throw::type_error(bytes![given, object.class().display_name(), wanted]));
        };
        match value.as_reference() {
            Some(reference) => self.admit_reference(property, reference).map(|()| value.clone()),
            None => Ok(coerced),
        }
    }

    /// `$object->name` as code in `scope` reads it: with visibility, hooks and `__get`.
    pub fn read_property(&self, object: &Object, name: &Str, scope: Scope) -> Result<Value, Throw> {
        self.read_property_raw(object, name, scope).map(Value::into_dereferenced)
    }

    /// The same under `??`: null if it is not set.
    pub fn read_property_quietly(&self, object: &Object, name: &Str, scope: Scope) -> Result<Value, Throw> {
        self.probe_property(object, name, scope, Probe::Value)
    }

    pub(crate) fn is_property_set(&self, object: &Object, name: &Str, scope: Scope) -> Result<bool, Throw> {
        Ok(!self.probe_property(object, name, scope, Probe::Presence)?.is_null())
    }

    pub(crate) fn is_property_empty(&self, object: &Object, name: &Str, scope: Scope) -> Result<bool, Throw> {
        Ok(!ops::to_bool(self, &self.probe_property(object, name, scope, Probe::Truth)?)?)
    }

    fn probe_property(&self, object: &Object, name: &Str, scope: Scope, probe: Probe) -> Result<Value, Throw> {
        if object.means_element(name, scope) {
            return self.probe_offset(object, &name.clone().into(), probe);
        } else if let Some(overloads) = object.class().property_overloads() {
            return (overloads.probe)(self, &object.clone(), Part::Property(name), probe);
        } else if object.is_incomplete() {
            return self.read_incomplete(object);
        } else if let Some(value) = self.read_computed(object, name)? {
            return Ok(value);
        }
        let (magic, lookup) = (object.class().magic, self.look_up(object, name, scope, true)?);
        if let Some(real) = self.lazy_target(object, name, scope, (magic.isset, ISSET))? {
            return self.probe_property(&real, name, scope, probe);
        }
        if self.hooked(object, lookup).is_some_and(|property| property.get.is_some() || property.slot().is_none()) {
            return self.read_property(object, name, scope);
        }
        match object.stored(lookup, name) {
            Some(value) => return Ok(value.into_dereferenced()),
            None if object.is_uninitialized(lookup) => return Ok(Value::NULL),
            None => {}
        }
        let is_set = match object.available(magic.isset, name, ISSET) {
            Some(isset) => ops::is_truthy(&self.call_guarded(object, isset, name, ISSET, None)?.into_dereferenced()),
            None => probe == Probe::Value,
        };
        match object.available(magic.get, name, GET) {
            _ if is_set && probe == Probe::Presence => Ok(Value::TRUE),
            Some(get) if is_set && probe == Probe::Value => {
                self.call_getter(object, get, lookup, name).map(Value::into_dereferenced)
            }
            Some(get) if is_set => self.call_guarded(object, get, name, GET, None).map(Value::into_dereferenced),
            _ => Ok(Value::NULL),
        }
    }

    pub(crate) fn warn_undefined_property(&self, object: &Object, name: &Str) -> Result<(), Throw> {
        self.warning(bytes!["Undefined property: ", object.class().display_name(), "::$", name])
    }

    /// For a property that the class does not declare, and that is about to be created.
    pub(crate) fn deprecate_dynamic(&self, object: &Object, name: &Str) -> Result<(), Throw> {
        let class = object.class();
        if class.allows_dynamic_properties {
            return Ok(());
        }
        self.deprecated(bytes!["Creation of dynamic property ", class.display_name(), "::$", name, " is deprecated"])
    }

    /// `$object->name = $value`. Returns the value as it was stored.
    pub fn write_property(&self, object: &Object, name: &Str, value: Value, scope: Scope) -> Result<Value, Throw> {
        if object.means_element(name, scope) {
            return self.write_offset(object, name.clone().into(), value.clone()).map(|()| value);
        } else if let Some(overloads) = object.class().property_overloads() {
            return (overloads.write)(self, object, Part::Property(name), &value).map(|()| value);
        } else if let Some(native) = object.class().virtual_property(name) {
            let refusal = || bytes!["Cannot modify readonly property ", object.class().display_name(), "::$", name];
            let write = native.write.ok_or_else(|| Throw::error(refusal()))?;
            let value = self.check_property(object.class().property_named(name).expect("it is declared"), value)?;
            return write(self, object, &value).map(|()| value);
        }
        if let Some(write) = computed_writer(object, name)?
            && write(self, object, name, &value)?
        {
            return Ok(value);
        }
        object.require_complete("modify a property")?;
        let magic = object.class().magic;
        if let Some(real) = self.lazy_target(object, name, scope, (magic.set, SET))? {
            return self.write_property(&real, name, value, scope);
        }
        let lookup = self.look_up(object, name, scope, magic.set.is_some())?;
        match self.hooked(object, lookup) {
            Some(property) if !property.is_writable_from(scope) => return Err(property.refuse_scope("modify", scope)),
            Some(Property { set: Some(set), .. }) => {
                return self.call_function(set, object.clone().into(), [value.clone()], 0).map(|_| value);
            }
            Some(property) if property.slot().is_none() => {
                return Err(Throw::error(bytes![
                    "Property ",
                    object.class().display_name(),
                    "::$",
                    name,
                    " is read-only"
                ]));
            }
            _ => {}
        }
        self.store_property(object, lookup, name, value, scope)
    }

    /// The same past any hook.
    pub fn store_property(
        &self,
        object: &Object,
        lookup: Lookup,
        name: &Str,
        value: Value,
        scope: Scope,
    ) -> Result<Value, Throw> {
        let old = object.stored(lookup, name);
        if let (None, Some(set)) = (&old, object.available(object.class().magic.set, name, SET))
            && !object.is_uninitialized(lookup)
        {
            return self.call_guarded(object, set, name, SET, Some(value.clone())).map(|_| value);
        }
        let (property, value) = match lookup {
            Lookup::Hidden(property) => return Err(property.hidden(object.class())),
            Lookup::Dynamic if old.is_none() => {
                object.admit_dynamic(name)?;
                // The property is made even if the handler throws.
                let raised = self.deprecate_dynamic(object, name);
                drop(object.update_property(None, name, |cell| std::mem::replace(cell, value.clone())));
                return raised.map(|()| value);
            }
            Lookup::Dynamic => (None, value),
            Lookup::Declared(property) if property.slot().is_none() => {
                return Err(Throw::error(bytes!["Must not write to virtual property ", property.label()]));
            }
            Lookup::Declared(property) => {
                property.allow("modify", object, old.is_some(), scope)?;
                (Some(property), self.check_property(property, value)?)
            }
        };
        // Shared dynamic properties are separated first, which unwraps a reference that only they hold.
        let was_reference = old.is_some_and(|old| old.as_reference().is_some());
        let reference = || object.update_property(property, name, |cell| cell.as_reference().cloned());
        if let Some(reference) = was_reference.then(reference).flatten() {
            return self.assign_reference(&reference, value);
        }
        drop(object.update_property(property, name, |cell| std::mem::replace(cell, value.clone())));
        Ok(value)
    }

    pub(crate) fn unset_property(&self, object: &Object, name: &Str, scope: Scope) -> Result<(), Throw> {
        object.require_complete("modify a property")?;
        if let Some(overloads) = object.class().property_overloads() {
            return (overloads.unset)(self, object, Part::Property(name));
        } else if object.class().virtual_property(name).is_some()
            || object.class().computed_property(name).is_some_and(|computed| computed.write.is_none())
        {
            return Err(Throw::error(bytes!["Cannot unset ", object.class().display_name(), "::$", name]));
        }
        let magic = object.class().magic;
        if let Some(real) = self.lazy_target(object, name, scope, (magic.unset, UNSET))? {
            return self.unset_property(&real, name, scope);
        }
        let lookup = self.look_up(object, name, scope, magic.unset.is_some())?;
        let old = object.stored(lookup, name);
        if let (None, Some(unset)) = (&old, object.available(magic.unset, name, UNSET))
            && !object.is_uninitialized(lookup)
        {
            return self.call_guarded(object, unset, name, UNSET, None).map(drop);
        }
        match lookup {
            Lookup::Hidden(property) => return Err(property.hidden(object.class())),
            Lookup::Dynamic if name.starts_with(b"\0") => return Err(starts_with_zero()),
            Lookup::Dynamic => drop(object.with_extra(|extra| extra.dynamic.as_array_mut()?.remove(name))),
            Lookup::Declared(property) if property.has_hooks() => {
                return Err(Throw::error(bytes!["Cannot unset hooked property ", property.label()]));
            }
            Lookup::Declared(property) => {
                property.allow("unset", object, old.is_some(), scope)?;
                old.iter().filter_map(Value::as_reference).for_each(|reference| reference.remove_constraint(property));
                drop(object.update_property(Some(property), name, |cell| std::mem::replace(cell, Value::UNDEF)));
            }
        }
        Ok(())
    }

    /// What the name means, if the property can be changed where it is stored. Otherwise it has to be read, and for a
    /// compound assignment written back. `is_last` says that the path ends here.
    pub(crate) fn stored_property(
        &self,
        object: &Object,
        name: &Str,
        scope: Scope,
        access: Access,
        is_last: bool,
    ) -> Result<Option<Lookup>, Throw> {
        object.require_complete("modify a property")?;
        let is_native =
            object.class().property_overloads().is_some() || object.class().virtual_property(name).is_some();
        if is_native || computed_writer(object, name)?.is_some() {
            return Ok(None);
        }
        let magic = object.class().magic;
        let lookup = self.look_up(object, name, scope, magic.get.is_some())?;
        let (old, reads) = (object.stored(lookup, name), matches!(access, Access::Modify | Access::Count));
        let falls_to_magic =
            old.is_none() && !object.is_uninitialized(lookup) && object.available(magic.get, name, GET).is_some();
        if falls_to_magic || self.hooked(object, lookup).is_some() {
            return Ok(None);
        }
        match lookup {
            Lookup::Hidden(property) => Err(property.hidden(object.class())),
            Lookup::Declared(property) if property.is_readonly() || !property.is_writable_from(scope) => {
                match old.map(Value::into_dereferenced) {
                    _ if reads && is_last => Ok(None),
                    Some(value) if value.as_object().is_some() => Ok(None),
                    None if access == Access::Unset => Ok(Some(lookup)),
                    None if reads && property.declaration.declared_type.is_some() => Err(property.uninitialized()),
                    _ if property.is_readonly() => {
                        Err(Throw::error(bytes!["Cannot indirectly modify readonly property ", property.label()]))
                    }
                    _ => Err(property.refuse_scope("indirectly modify", scope)),
                }
            }
            _ => Ok(Some(lookup)),
        }
    }
}

/// What writes the property, if it is computed. Fails if nothing may.
fn computed_writer(object: &Object, name: &Str) -> Result<Option<WriteProperty>, Throw> {
    let class = object.class();
    let Some(computed) = class.computed_property(name) else { return Ok(None) };
    let owner = class.builtin.map_or("", |builtin| builtin.name);
    computed.write.map(Some).ok_or_else(|| Throw::error(bytes!["Cannot modify readonly property ", owner, "::$", name]))
}

fn starts_with_zero() -> Throw {
    Throw::error("Cannot access property starting with \"\\0\"")
}
