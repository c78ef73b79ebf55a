//! Giving an object the properties that were stored for it.

use minivm_runtime::Property;
use minivm_runtime::class::PropertyStorage;

use crate::prelude::*;
use crate::shared::properties::unmangled;

/// The property that a stored name stands for, even if its visibility has changed since.
pub(super) fn declared(class: &'static Class, mangled: &[u8]) -> Option<&'static Property> {
    match unmangled(mangled) {
        (Some(owner), name) if owner != b"*" && *owner != *class.name && !owner.eq_ignore_ascii_case(&class.name) => {
            class.slots.iter().copied().find(|property| *property.name == *name && *property.class.name == *owner)
        }
        (_, name) => class.properties.get(name).copied(),
    }
}

/// Sets properties as they were stored: with no hook, `__set` or coercion.
pub fn restore_all(vm: &Vm, object: &Object, properties: &Array) -> Result<()> {
    let mut dynamic = object.dynamic_properties().unwrap_or_default();
    properties.iter_raw().try_for_each(|(key, value)| restore(vm, object, key, value, &mut dynamic))?;
    if !dynamic.is_empty() {
        object.set_dynamic_properties(dynamic);
    }
    Ok(())
}

fn restore(vm: &Vm, object: &Object, key: Key, value: Value, dynamic: &mut Array) -> Result<()> {
    let (class, name) = (object.class(), ops::to_string(vm, &key.into())?);
    let Some((property, PropertyStorage::Slot(slot))) = declared(class, &name).map(|found| (found, found.storage))
    else {
        let name_in_class = || bytes![class.name, "::$", unmangled(&name).1];
        if class.declaration.modifiers.is_readonly || class.handlers().refuses_dynamic_properties {
            return Err(Throw::error(bytes!["Cannot create dynamic property ", name_in_class()]));
        } else if !class.allows_dynamic_properties {
            vm.deprecated(bytes!["Creation of dynamic property ", name_in_class(), " is deprecated"])?;
        }
        dynamic.insert(&name, value);
        return Ok(());
    };
    restore_slot(vm, object, property, slot, value)
}

#[inline]
pub(super) fn restore_slot(
    vm: &Vm,
    object: &Object,
    property: &'static Property,
    slot: u32,
    mut value: Value,
) -> Result<()> {
    if let Some(wanted) = &property.declaration.declared_type
        && let content = value.dereferenced()
        && !vm.fits(&content, wanted, Some(property.class), Some(object.class()))
    {
        let coerced = ops::coerce(vm, &content, wanted.mask, true)?.ok_or_else(|| {
            let target = bytes![" to property ", property.class.name, "::$", property.name, " of type ", *wanted.text];
            Throw::type_error(bytes!["Cannot assign ", ops::value_name(&content), target])
        })?;
        match value.as_reference().map(|reference| (reference, reference.constraints().first().copied())) {
            Some((_, Some(holder))) => {
                let typed = |property: &Property| {
                    let text = property.declaration.declared_type.as_ref().map_or("", |declared| &declared.text);
                    bytes!["property ", property.label(), " of type ", text]
                };
                let held =
                    bytes!["Reference with value of type ", ops::type_name(&content), " held by ", typed(holder)];
                return Err(Throw::type_error(bytes![held, " is not compatible with ", typed(property)]));
            }
            Some((reference, None)) => reference.set(coerced),
            None => value = coerced,
        }
    }
    value.as_reference().inspect(|reference| reference.add_constraint(property));
    object.replace(slot, value).as_reference().inspect(|reference| reference.remove_constraint(property));
    Ok(())
}
