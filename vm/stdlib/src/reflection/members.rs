//! The methods of `ReflectionClass` that find a class's methods, properties and constants.

use minivm_lang::opline::Visibility;
use minivm_runtime::class::PropertyStorage;
use minivm_runtime::{ClassConstant, Property};

use super::class::reflected;
use super::routine::Routine;
use super::{PUBLIC, constant, failure, modifier_bits, property, reflected_value};
use crate::prelude::*;

fn passes(filter: Option<i64>, modifiers: i64) -> bool {
    filter.is_none_or(|filter| filter & modifiers != 0)
}

pub(super) fn get_constructor(vm: &Vm, this: &Object) -> Result<Option<Object>> {
    let class = reflected(this)?;
    Ok(class.magic.construct.map(|function| Routine::of(vm, function, Some(class)).reflect(vm)))
}

pub(super) fn has_method(this: &Object, name: &[u8]) -> Result<bool> {
    let class = reflected(this)?;
    Ok(class.method(name).is_some() || class.is_builtin("Closure") && name.eq_ignore_ascii_case(b"__invoke"))
}

pub(super) fn get_method(vm: &Vm, this: &Object, name: &[u8]) -> Result<Object> {
    Ok(method_of(vm, this, name)?.reflect(vm))
}

fn method_of(vm: &Vm, this: &Object, name: &[u8]) -> Result<Routine> {
    let (class, owner) = (reflected(this)?, reflected_value(this));
    if class.is_builtin("Closure") && owner.as_object().is_none() && name.eq_ignore_ascii_case(b"__invoke") {
        return Routine::bare_invoker(vm, class);
    }
    Routine::method(vm, class, &owner, name)
}

pub(super) fn get_methods(vm: &Vm, this: &Object, filter: Option<i64>) -> Result<Array> {
    let class = reflected(this)?;
    let invoker = class.is_builtin("Closure").then(|| method_of(vm, this, b"__invoke").ok());
    let methods = methods(class).map(|function| Routine::of(vm, function, Some(class))).chain(invoker.flatten());
    Ok(methods
        .filter(|method| passes(filter, method.modifiers()))
        .map(|method| Value::from(method.reflect(vm)))
        .collect())
}

/// Without the private ones of its ancestors.
pub(super) fn methods(class: &'static Class) -> impl Iterator<Item = &'static minivm_runtime::Function> {
    class
        .methods
        .values()
        .copied()
        .filter(move |own| own.scope == Some(class) || own.modifiers.visibility != Visibility::Private)
}

fn is_own(class: &Class, property: &Property) -> bool {
    property.class == class || property.declaration.modifiers.visibility != Visibility::Private
}

/// Without the private ones of its ancestors.
pub(super) fn properties(class: &'static Class) -> impl Iterator<Item = &'static Property> {
    class.properties.values().copied().filter(move |property| is_own(class, property))
}

pub(super) fn find_property(class: &'static Class, name: &[u8]) -> Option<&'static Property> {
    class.properties.get(name).copied().filter(|property| is_own(class, property))
}

pub(super) fn dynamic_properties(object: Option<&Object>) -> Array {
    object.and_then(|object| object.real_instance().dynamic_properties()).unwrap_or_default()
}

pub(super) fn missing_property(class: &Class, name: &[u8]) -> Throw {
    failure(bytes!["Property ", class.display_name(), "::$", name, " does not exist"])
}

fn has_dynamic(this: &Object, name: &Str) -> bool {
    dynamic_properties(reflected_value(this).as_object()).contains(&Key::from(name.clone()))
}

pub(super) fn has_property(this: &Object, name: &Str) -> Result<bool> {
    Ok(find_property(reflected(this)?, name).is_some() || has_dynamic(this, name))
}

pub(super) fn get_property(vm: &Vm, this: &Object, name: &Str) -> Result<Object> {
    let (mut class, mut plain) = (reflected(this)?, &**name);
    if find_property(class, name).is_none() && has_dynamic(this, name) {
        return Ok(property::reflect_dynamic(vm, class, name.clone()));
    } else if let Some(at) = memchr::memmem::find(name, b"::") {
        let (owner, failure) = (name[..at].to_ascii_lowercase(), |message| super::failure_with_code(vm, message, -1));
        let base = vm.load_class(&owner)?.ok_or_else(|| failure(super::missing_class(&owner)))?;
        plain = &name[at + 2..];
        if !class.is_a(base) {
            let subject = bytes!["Fully qualified property name ", base.name, "::$", plain];
            return Err(failure(bytes![subject, " does not specify a base class of ", class.name]));
        }
        class = base;
    }
    find_property(class, plain).map(|found| property::reflect(vm, found)).ok_or_else(|| missing_property(class, plain))
}

pub(super) fn get_properties(vm: &Vm, this: &Object, filter: Option<i64>) -> Result<Array> {
    let class = reflected(this)?;
    let declared = properties(class).filter(|own| passes(filter, property::modifiers(own)));
    let mut all: Array = declared.map(|own| Value::from(property::reflect(vm, own))).collect();
    if let Some(object) = reflected_value(this).as_object().filter(|_| passes(filter, PUBLIC)) {
        for (name, _) in dynamic_properties(Some(object)).iter() {
            all.push(property::reflect_dynamic(vm, class, ops::to_string(vm, &name.into())?));
        }
    }
    Ok(all)
}

fn static_value(property: &Property) -> Option<Value> {
    if let PropertyStorage::Static(variable) = property.storage { variable.get() } else { None }
}

pub(super) fn get_static_properties(vm: &Vm, this: &Object) -> Result<Array> {
    let class = reflected(this)?;
    vm.initialize_statics(class)?;
    Ok(properties(class).filter_map(|own| Some((Key::from(own.name.clone()), static_value(own)?))).collect())
}

pub(super) fn get_static_property_value(vm: &Vm, this: &Object, name: &[u8], default: Option<Value>) -> Result<Value> {
    let class = reflected(this)?;
    vm.initialize_statics(class)?;
    let found = find_property(class, name).filter(|own| own.declaration.modifiers.is_static);
    found
        .and_then(static_value)
        .or(default)
        .ok_or_else(|| found.map_or_else(|| missing_property(class, name), Property::uninitialized))
}

pub(super) fn set_static_property_value(vm: &Vm, this: &Object, name: &[u8], value: Value) -> Result<()> {
    let class = reflected(this)?;
    let found = find_property(class, name).filter(|own| own.declaration.modifiers.is_static);
    let missing = || failure(bytes!["Class ", class.display_name(), " does not have a property named ", name]);
    property::set_static(vm, found.ok_or_else(missing)?, value)
}

pub(super) fn get_default_properties(vm: &Vm, this: &Object) -> Result<Array> {
    let (class, mut defaults) = (reflected(this)?, Array::new());
    vm.initialize_statics(class)?;
    for wants_static in [true, false] {
        for own in properties(class)
            .filter(|own| own.declaration.modifiers.is_static == wants_static && property::has_default(own))
        {
            defaults.insert(&own.name, vm.default_of(own)?);
        }
    }
    Ok(defaults)
}

fn constants(this: &Object, filter: Option<i64>) -> Result<impl Iterator<Item = &'static ClassConstant> + use<>> {
    Ok(reflected(this)?
        .constants
        .values()
        .copied()
        .filter(move |own| passes(filter, modifier_bits(own.declaration.modifiers))))
}

pub(super) fn has_constant(this: &Object, name: &[u8]) -> Result<bool> {
    Ok(reflected(this)?.constants.contains_key(name))
}

pub(super) fn get_constants(vm: &Vm, this: &Object, filter: Option<i64>) -> Result<Array> {
    constants(this, filter)?.map(|own| Ok((Key::from(own.name.clone()), vm.constant_value(own)?.clone()))).collect()
}

pub(super) fn get_constant(vm: &Vm, this: &Object, name: &[u8]) -> Result<Value> {
    constants(this, None)?.try_for_each(|own| vm.constant_value(own).map(drop))?;
    match reflected(this)?.constants.get(name) {
        Some(found) => vm.constant_value(found).cloned(),
        None => {
            let advice = "use ReflectionClass::hasConstant() to check if the constant exists";
            let message = format!("ReflectionClass::getConstant() for a non-existent constant is deprecated, {advice}");
            vm.deprecated(message).map(|()| Value::FALSE)
        }
    }
}

pub(super) fn get_reflection_constants(vm: &Vm, this: &Object, filter: Option<i64>) -> Result<Array> {
    Ok(constants(this, filter)?.map(|own| Value::from(constant::reflect(vm, "ReflectionClassConstant", own))).collect())
}

pub(super) fn get_reflection_constant(vm: &Vm, this: &Object, name: &[u8]) -> Result<OrFalse<Object>> {
    Ok(OrFalse(reflected(this)?.constants.get(name).map(|own| constant::reflect(vm, "ReflectionClassConstant", own))))
}
