//! Listing an object's properties: all that are stored, or those that some scope can see.

use std::borrow::Cow;

use minivm_lang::opline::Visibility;

use super::{Lookup, Scope, look_up_property};
use crate::class::PropertyStorage;
use crate::{Array, Class, Key, Object, Property, Str, Throw, Value, Vm};

impl Object {
    /// The stored properties as `(array)` has them: private and protected names are mangled, shared references stay.
    pub fn to_array(&self) -> Array {
        let class = self.class();
        let mangled = |property: &Property| match property.declaration.modifiers.visibility {
            Visibility::Public => property.name.clone(),
            Visibility::Protected => Str::concat(&[b"\0*\0", &property.name]),
            Visibility::Private => Str::concat(&[b"\0", &property.class.name, b"\0", &property.name]),
        };
        let template = class
            .cast_template
            .get_or_init(|| class.slots.iter().map(|property| (Key::from(mangled(property)), Value::NULL)).collect());
        let slots = &self.slots()[..class.slots.len()];
        if template.len() == slots.len() && self.peek_dynamic().is_none() && !slots.iter().any(Value::is_undef) {
            return template.with_values(slots);
        }
        let declared = class.slots.iter().zip(0..).filter(|&(_, slot)| !self.peek(slot).is_undef());
        let declared =
            declared.map(|(property, slot)| (Key::from(mangled(property)), self.peek(slot).copied_element()));
        declared.chain(self.dynamic_properties().iter().flat_map(Array::iter_raw)).collect()
    }
}

impl Class {
    /// The properties of its objects, virtual ones too, each where the class or an ancestor first declared it.
    pub fn listed_properties(&'static self) -> Cow<'static, [&'static Property]> {
        if !self.magic.has_hooks {
            return Cow::Borrowed(&self.slots);
        }
        let (lineage, mut listed) = (self.lineage().collect::<Vec<_>>(), Vec::<&Property>::new());
        for ancestor in lineage.into_iter().rev() {
            let is_own = |own: &&&Property| own.class == ancestor && !matches!(own.storage, PropertyStorage::Static(_));
            for &own in ancestor.properties.values().filter(is_own) {
                let is_private = own.declaration.modifiers.visibility == Visibility::Private;
                let property = self.property_named(&own.name).filter(|_| !is_private).unwrap_or(own);
                if !listed.iter().any(|&other| std::ptr::eq(other, property)) {
                    listed.push(property);
                }
            }
        }
        Cow::Owned(listed)
    }
}

impl Vm {
    /// The names of the properties that code in `scope` can read, in order.
    pub(crate) fn visible_names(&self, object: &Object, scope: Scope) -> Vec<Str> {
        let class = object.class();
        let is_seen = |property: &&&'static Property| {
            let lookup = look_up_property(class, &property.name, scope);
            matches!(lookup, Lookup::Declared(found) if std::ptr::eq(found, **property))
                && (property.get.is_some() || object.stored(lookup, &property.name).is_some())
        };
        let listed = class.listed_properties();
        let declared = listed.iter().filter(is_seen);
        let dynamic = object.dynamic_properties().unwrap_or_default();
        let dynamic = dynamic.iter().map(|(key, _)| match key {
            Key::Int(number) => number.to_string().as_str().into(),
            Key::Str(name) => name,
        });
        declared.map(|property| property.name.clone()).chain(dynamic).collect()
    }

    /// The properties that code in `scope` sees, by their plain names, as `get_object_vars` has them. Runs `get` hooks.
    pub fn visible_properties(&self, object: &Object, scope: Scope) -> Result<Array, Throw> {
        let object = &self.realize(object)?;
        let read = |name: Str| {
            let lookup = look_up_property(object.class(), &name, scope);
            let value = match object.stored(lookup, &name).filter(|_| self.hooked(object, lookup).is_none()) {
                // One of a reference's owners is this copy.
                Some(stored) if stored.owners() > 2 => stored,
                Some(stored) => stored.into_dereferenced(),
                None => self.read_property_quietly(object, &name, scope)?,
            };
            Ok((Key::from(name), value))
        };
        self.visible_names(object, scope).into_iter().map(read).collect()
    }
}
