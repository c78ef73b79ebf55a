//! Listing an object's properties: all that are stored, or those that some scope can see.

use minivm_lang::opline::{ClassKind, Visibility};

use super::{Lookup, Scope, look_up_property};
use crate::class::PropertyStorage;
use crate::value::Iteration;
use crate::{Array, Class, Key, Object, Property, Reference, Str, Throw, Value, Vm, bytes};

impl Object {
    /// The stored properties as `(array)` has them: private and protected names are mangled, shared references stay.
    pub fn to_array(&self) -> Array {
        let class = self.class();
        if let Some(shared) = self.shareable_properties() {
            return shared;
        }
        let template = class.cast_template.get_or_init(|| {
            let mut template = Array::with_capacity(class.slots.len());
            class.slots.iter().for_each(|property| template.insert_field(&property.mangled_name(), Value::NULL));
            template
        });
        let slots = &self.slots()[..class.slots.len()];
        if template.len() == slots.len() && self.dynamic_properties().is_none() && !slots.iter().any(Value::is_undef) {
            return template.with_values(slots);
        }
        let declared = class.slots.iter().zip(0..).filter(|&(_, slot)| self.has_value_at(slot));
        let declared = declared.map(|(property, slot)| (Key::from(property.mangled_name()), self.copied_slot(slot)));
        declared.chain(self.dynamic_properties().iter().flat_map(Array::iter_raw)).collect()
    }

    /// Its dynamic properties, if it has no others and a copy of them would be the same.
    fn shareable_properties(&self) -> Option<Array> {
        self.dynamic_properties().filter(|all| self.class().slots.is_empty() && all.is_as_copied())
    }

    /// Readies the object for having its properties listed.
    pub(crate) fn store_computed_properties(&self) {
        if let Some(store) = self.class().handlers().computed_properties.as_ref().and_then(|computed| computed.store) {
            store(self);
        }
    }

    /// Whether code in `scope` finds `property` under its name, and with a value.
    pub(crate) fn shows(&self, property: &Property, scope: Scope) -> bool {
        let lookup = look_up_property(self.class(), &property.name, scope);
        matches!(lookup, Lookup::Declared(found) if std::ptr::eq(found, property))
            && (property.get.is_some() || self.stored(lookup, &property.name).is_some())
    }

    /// Takes `iteration` to the next dynamic property. One that is unset and set again comes last, and so once more.
    /// Gives its name and its position.
    #[inline]
    pub(crate) fn next_dynamic(&self, iteration: &Iteration) -> Option<(Str, usize)> {
        self.extra()?;
        self.with_extra(|extra| {
            let dynamic = extra.dynamic.as_array_mut()?;
            iteration.step(dynamic, 0, true).map(|position| (name_of(dynamic.key_at(position)), position))
        })
    }
}

fn name_of(key: Key) -> Str {
    match key {
        Key::Int(number) => number.to_string().as_str().into(),
        Key::Str(name) => name,
    }
}

/// Goes through the stored properties of an object, whoever may see them, while they change.
pub struct PropertyWalk {
    pub object: Object,
    next_slot: u32,
    dynamic: Iteration,
}

impl PropertyWalk {
    pub fn new(object: Object) -> Self {
        Self { object, next_slot: 0, dynamic: Iteration::detached() }
    }

    /// The next property's name as `(array)` has it, and a reference to it.
    pub fn advance(&mut self) -> Result<Option<(Str, Reference)>, Throw> {
        let object = &self.object;
        while let Some(&property) = object.class().slots.get(self.next_slot as usize) {
            let slot = self.next_slot;
            self.next_slot += 1;
            if !object.has_value_at(slot) {
                continue;
            }
            // PHP lets a script's readonly properties be changed in this way. The VM relies on those of its own.
            if property.is_readonly() && (property.class.file.is_none() || property.class.kind() == ClassKind::Enum) {
                return Err(Throw::error(bytes!["Cannot acquire reference to readonly property ", property.label()]));
            }
            if object.get_raw(slot).as_reference().is_none() {
                object.update(slot, Value::make_reference).add_constraint(property);
            }
            return Ok(Some((property.mangled_name(), object.update(slot, Value::make_reference))));
        }
        let Some((name, _)) = object.next_dynamic(&self.dynamic) else { return Ok(None) };
        let reference = object.update_property(None, &name, Value::make_reference);
        Ok(Some((name, reference)))
    }
}

impl Property {
    fn mangled_name(&self) -> Str {
        match self.declaration.modifiers.visibility {
            Visibility::Public => self.name.clone(),
            Visibility::Protected => Str::concat(&[b"\0*\0", &self.name]),
            Visibility::Private => Str::concat(&[b"\0", &self.class.name, b"\0", &self.name]),
        }
    }
}

impl Class {
    /// The properties of its objects, virtual ones too, each where the class or an ancestor first declared it.
    pub fn listed_properties(&'static self) -> &'static [&'static Property] {
        if self.magic.has_hooks {
            self.hooked_listing.get_or_init(|| self.list_with_virtual_properties())
        } else {
            &self.slots
        }
    }

    fn list_with_virtual_properties(&'static self) -> Vec<&'static Property> {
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
        listed
    }
}

impl Vm {
    /// The names of the properties that code in `scope` can read, in order.
    pub(crate) fn visible_names(&self, object: &Object, scope: Scope) -> Vec<Str> {
        object.store_computed_properties();
        let declared = object.class().listed_properties().iter().filter(|property| object.shows(property, scope));
        let dynamic = object.dynamic_properties().unwrap_or_default();
        let dynamic = dynamic.iter().map(|(key, _)| name_of(key));
        declared.map(|property| property.name.clone()).chain(dynamic).collect()
    }

    /// The properties that code in `scope` sees, by their plain names, as `get_object_vars` has them. Runs `get` hooks.
    pub fn visible_properties(&self, object: &Object, scope: Scope) -> Result<Array, Throw> {
        let object = &self.realize(object)?;
        if let Some(to_array) = object.class().property_overloads().and(object.class().handlers().to_array) {
            return Ok(to_array(object));
        }
        let is_plain = object.class().has_plain_properties && object.class().properties.is_empty();
        if let Some(shared) = object.shareable_properties().filter(|_| is_plain) {
            return Ok(shared);
        }
        let class = object.class();
        if class.has_plain_properties && !class.magic.has_hooks && object.dynamic_properties().is_none() {
            let mut visible = Array::with_capacity(class.slots.len());
            for (&property, slot) in class.slots.iter().zip(0..).filter(|&(_, slot)| object.has_value_at(slot)) {
                if matches!(look_up_property(class, &property.name, scope), Lookup::Declared(own) if std::ptr::eq(own, property))
                {
                    visible.insert_field(&property.name, object.copied_slot(slot));
                }
            }
            return Ok(visible);
        }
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
