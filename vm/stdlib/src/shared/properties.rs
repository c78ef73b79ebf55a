//! An object's properties as the functions that show or store a whole object need them.

use minivm_runtime::Property;
use minivm_runtime::builtin::{ClassKind, Visibility};
use minivm_runtime::object::{Lazy, Lookup, look_up_property};

use crate::prelude::*;
use crate::standard::string::find_byte;

/// The name that `(array)` gives a property.
pub fn mangled_name(property: &Property) -> Str {
    match property.declaration.modifiers.visibility {
        Visibility::Public => property.name.clone(),
        Visibility::Protected => Str::concat(&[b"\0*\0", &property.name]),
        Visibility::Private => Str::concat(&[b"\0", &property.class.name, b"\0", &property.name]),
    }
}

/// The owner (a class, or `*` if the property is protected) and the plain name. The owner is none if it is public.
pub fn unmangled(name: &[u8]) -> (Option<&[u8]>, &[u8]) {
    let Some((rest, end)) = name.strip_prefix(b"\0").and_then(|rest| Some((rest, find_byte(rest, 0)?))) else {
        return (None, name);
    };
    // The name of an anonymous class has a zero byte of its own.
    let start = find_byte(&rest[end + 1..], 0).map_or(end + 1, |more| end + more + 2);
    (Some(&rest[..end]), &rest[start..])
}

/// A property in a dump.
pub enum Shown {
    Value(Value),
    /// Has the declared type.
    Uninitialized(&'static str),
}

/// What `var_dump` and `print_r` show, by mangled name.
pub fn shown(vm: &Vm, object: &Object) -> Result<Vec<(Key, Shown)>> {
    let class = object.class();
    let listed = |array: Array| array.iter_raw().map(|(key, value)| (key, Shown::Value(value))).collect::<Vec<_>>();
    if class.magic.debug_info.is_some() {
        let info = vm.call_method(object, "__debuginfo", [])?.into_dereferenced();
        if info.is_null() {
            let advice = "::__debugInfo() is deprecated, return an empty array instead";
            return vm.deprecated(bytes!["Returning null from ", class.display_name(), advice]).map(|()| Vec::new());
        }
        return info.into_array().map(listed).map_err(|_| Throw::fatal("__debuginfo() must return an array"));
    }
    if let Some(instance) = Lazy::of(object).and_then(|lazy| lazy.instance()) {
        return Ok(listed(record([("instance", instance.into())])));
    }
    if let Some(debug_info) = class.handlers().debug_info {
        return debug_info(vm, object).map(listed);
    }
    let declared = class.slots.iter().zip(0..).filter_map(|(&property, slot)| {
        let shown = match object.copied_slot(slot) {
            value if value.is_undef() => Shown::Uninitialized(&property.declaration.declared_type.as_ref()?.text),
            value => Shown::Value(value),
        };
        Some((mangled_name(property).into(), shown))
    });
    Ok(declared.chain(object.dynamic_properties().map(listed).unwrap_or_default()).collect())
}

/// What `var_export` shows: every property, through its `get` hook if it has one.
pub fn exported(vm: &Vm, object: &Object) -> Result<Array> {
    let object = &vm.realize(object)?;
    let class = object.class();
    if let Some(elements) = class.handlers().to_array {
        return Ok(elements(object));
    }
    if !class.magic.has_hooks {
        return Ok(object.to_array());
    }
    let mut properties = Array::new();
    for property in class.listed_properties().iter() {
        let value = match property.get {
            Some(_) => Some(vm.read_property(object, &property.name, Some(property.class))?),
            None => stored(object, property),
        };
        if let Some(value) = value {
            properties.insert(&mangled_name(property), value);
        }
    }
    Ok(properties.iter_raw().chain(object.dynamic_properties().iter().flat_map(Array::iter_raw)).collect())
}

fn stored(object: &Object, property: &Property) -> Option<Value> {
    Some(object.copied_slot(property.slot()?)).filter(|value| !value.is_undef())
}

/// The stored properties that the caller sees, by their plain names. No hook runs.
pub fn visible_and_stored(vm: &Vm, object: &Object) -> Result<Array> {
    let (object, scope) = (&vm.realize(object)?, vm.scope());
    let class = object.class();
    let is_seen = |property: &&&Property| matches!(look_up_property(class, &property.name, scope), Lookup::Declared(found) if std::ptr::eq(found, **property));
    let declared = class.slots.iter().filter(is_seen);
    let declared = declared.filter_map(|property| Some((Key::from(property.name.clone()), stored(object, property)?)));
    let dynamic = object.dynamic_properties().unwrap_or_default();
    Ok(declared.chain(dynamic.iter_raw()).collect())
}

pub fn is_enum_case(object: &Object) -> bool {
    object.class().kind() == ClassKind::Enum
}

/// `Class::Case`, with `separator` for the colons.
pub fn case_name(case: &Object, separator: &str) -> Vec<u8> {
    bytes![case.class().name, separator, case.get(0).into_str().unwrap_or_default()]
}
