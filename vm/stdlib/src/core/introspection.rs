//! Questions about classes and objects.

use minivm_runtime::class::{ClassKind, PropertyStorage, Visibility, is_visible};
use minivm_runtime::object::{Lookup, look_up_property};

use crate::prelude::*;

#[rustfmt::skip]
const RESERVED_NAMES: [&str; 17] = [
    "array", "bool", "callable", "false", "float", "int", "iterable", "mixed", "never", "null", "object", "parent",
    "self", "static", "string", "true", "void",
];

pub fn find(vm: &Vm, name: &[u8], autoload: bool) -> Result<Option<&'static Class>> {
    if autoload { vm.load_class(name) } else { Ok(vm.class(name)) }
}

#[inline]
fn exists(vm: &Vm, name: &Str, autoload: bool, kinds: &[ClassKind]) -> Result<bool> {
    let class = vm.class_named(name);
    let may_load = class.is_none() && autoload && !vm.autoloaders().borrow().is_empty();
    Ok(if may_load { vm.load_class(name)? } else { class }.is_some_and(|class| kinds.contains(&class.kind())))
}

#[builtin(no_side_effects)]
fn class_exists(vm: &Vm, class: &Str, #[default(true)] autoload: bool) -> Result<bool> {
    exists(vm, class, autoload, &[ClassKind::Class, ClassKind::Enum])
}

#[builtin(no_side_effects)]
fn interface_exists(vm: &Vm, interface: &Str, #[default(true)] autoload: bool) -> Result<bool> {
    exists(vm, interface, autoload, &[ClassKind::Interface])
}

#[builtin(no_side_effects)]
fn trait_exists(vm: &Vm, r#trait: &Str, #[default(true)] autoload: bool) -> Result<bool> {
    exists(vm, r#trait, autoload, &[ClassKind::Trait])
}

#[builtin(no_side_effects)]
fn enum_exists(vm: &Vm, r#enum: &Str, #[default(true)] autoload: bool) -> Result<bool> {
    exists(vm, r#enum, autoload, &[ClassKind::Enum])
}

#[builtin(stays_inside)]
fn class_alias(vm: &Vm, class: &[u8], alias: &[u8], #[default(true)] autoload: bool) -> Result<bool> {
    let Some(class) = find(vm, class, autoload)? else {
        return vm.warning(bytes!["Class \"", class, "\" not found"]).map(|()| false);
    };
    let last_part = alias.rsplit(|&byte| byte == b'\\').next().unwrap_or_default();
    if RESERVED_NAMES.iter().any(|name| last_part.eq_ignore_ascii_case(name.as_bytes())) {
        return Err(Throw::fatal(bytes!["Cannot use \"", alias, "\" as a class alias as it is reserved"]));
    }
    if alias == b"_" {
        vm.deprecated("Using \"_\" as a class alias is deprecated since 8.4")?;
    }
    vm.alias_class(class, alias)
}

#[builtin(no_side_effects)]
fn get_class(vm: &Vm, #[optional] object: Option<&Object>) -> Result<Str> {
    if let Some(object) = object {
        return Ok(object.class().name.clone());
    }
    vm.refuse_speculation()?;
    let outside = || Throw::error("get_class() without arguments must be called from within a class");
    let scope = vm.scope().ok_or_else(outside)?;
    vm.deprecated("Calling get_class() without arguments is deprecated")?;
    Ok(scope.name.clone())
}

/// The class of an object, or the one that a string names.
fn class_of(vm: &Vm, subject: &Value) -> Result<Option<&'static Class>> {
    match subject.as_str() {
        Some(name) => vm.class_named(name).map_or_else(|| vm.load_class(name), |class| Ok(Some(class))),
        None => Ok(subject.as_object().map(Object::class)),
    }
}

fn existing_class_of(call: &Call, subject: &Value) -> Result<&'static Class> {
    class_of(call.vm, subject)?.ok_or_else(|| {
        call.type_error(1, bytes!["must be an object or a valid class name, ", ops::value_name(subject), " given"])
    })
}

pub fn require_object_or_name(call: &Call, subject: &Value) -> Result<()> {
    match subject.view() {
        View::Object(_) | View::String(_) => Ok(()),
        _ => Err(call.wrong_type(1, "object|string", subject)),
    }
}

#[builtin(no_side_effects)]
fn get_parent_class(
    call: &Call,
    #[optional]
    #[declared("object|string")]
    object_or_class: Option<&Value>,
) -> Result<OrFalse<Str>> {
    let class = match object_or_class {
        Some(subject) => Some(existing_class_of(call, subject)?),
        None => {
            call.vm.deprecated("Calling get_parent_class() without arguments is deprecated")?;
            call.vm.scope()
        }
    };
    Ok(OrFalse(class.and_then(|class| class.parent).map(|parent| parent.name.clone())))
}

/// What `static` means in the PHP code that is running.
fn called_class(vm: &Vm) -> Option<&'static Class> {
    let mut frames = std::iter::successors(vm.position().0, |frame| frame.caller());
    frames.find(|frame| frame.function().as_user().is_some())?.called_class()
}

#[builtin(stays_inside)]
fn get_called_class(vm: &Vm) -> Result<Str> {
    let outside = || Throw::error("get_called_class() must be called from within a class");
    Ok(called_class(vm).ok_or_else(outside)?.name.clone())
}

/// Both classes, if they exist. Only the first is loaded, since nothing derives from a class that is not.
fn related(vm: &Vm, subject: &Value, base: &Str, allow_string: bool) -> Result<Option<[&'static Class; 2]>> {
    let class = if allow_string { class_of(vm, subject)? } else { subject.as_object().map(Object::class) };
    Ok(class.and_then(|class| Some([class, vm.class_named(base)?])))
}

#[builtin(no_side_effects)]
fn is_a(vm: &Vm, object_or_class: &Value, class: &Str, #[default(false)] allow_string: bool) -> Result<bool> {
    Ok(related(vm, object_or_class, class, allow_string)?.is_some_and(|[class, base]| class.is_a(base)))
}

#[builtin(no_side_effects)]
fn is_subclass_of(vm: &Vm, object_or_class: &Value, class: &Str, #[default(true)] allow_string: bool) -> Result<bool> {
    let classes = related(vm, object_or_class, class, allow_string)?;
    Ok(classes.is_some_and(|[class, base]| class != base && class.is_a(base)))
}

#[builtin(no_side_effects)]
fn method_exists(call: &Call, #[declared("")] object_or_class: &Value, method: &Str) -> Result<bool> {
    require_object_or_name(call, object_or_class)?;
    let Some(class) = class_of(call.vm, object_or_class)? else { return Ok(false) };
    Ok(match class.method_named(method) {
        // An object has its ancestors' private methods; a class does not.
        Some(method) if object_or_class.as_str().is_some() => {
            method.modifiers.visibility != Visibility::Private || method.scope == Some(class)
        }
        Some(_) => true,
        None => class.is_builtin("Closure") && method.eq_ignore_ascii_case(b"__invoke"),
    })
}

#[builtin(stays_inside)]
fn property_exists(call: &Call, #[declared("")] object_or_class: &Value, property: &Str) -> Result<bool> {
    require_object_or_name(call, object_or_class)?;
    let Some(class) = class_of(call.vm, object_or_class)? else { return Ok(false) };
    let is_declared = class.properties.get(property).is_some_and(|property| {
        property.declaration.modifiers.visibility != Visibility::Private || property.class == class
    });
    if let Some(object) = object_or_class.as_object().filter(|object| object.is_incomplete()) {
        return call.vm.read_incomplete(object).map(|_| false);
    }
    // An ancestor also finds its own private property, while that is set.
    let is_held = |object: &Object| match look_up_property(class, property, call.vm.scope()) {
        Lookup::Declared(found) => found.slot().is_some_and(|slot| object.has_value_at(slot)),
        _ if class.computed_property(property).is_some() => true,
        _ => object.dynamic_properties().is_some_and(|dynamic| dynamic.contains(property)),
    };
    if let Some(object) =
        object_or_class.as_object().filter(|object| !is_declared && object.means_element(property, None))
    {
        return Ok(ops::is_truthy(&call.vm.call_method(object, "offsetexists", [property.clone().into()])?));
    }
    Ok(is_declared || object_or_class.as_object().is_some_and(is_held))
}

#[builtin(stays_inside)]
fn get_class_methods(call: &Call, #[declared("object|string")] object_or_class: &Value) -> Result<Array> {
    let (class, scope) = (existing_class_of(call, object_or_class)?, call.vm.scope());
    let visible = class.methods.values().filter(|method| {
        method.scope.is_some_and(|owner| is_visible(method.modifiers.visibility, owner, owner, scope))
    });
    Ok(visible.map(|method| Value::from(method.name().clone())).collect())
}

#[builtin(stays_inside)]
fn get_class_vars(call: &Call, #[declared("string")] class: &Value) -> Result<Array> {
    let (vm, name) = (call.vm, ops::to_string(call.vm, class)?);
    let invalid = || call.type_error(1, bytes!["must be a valid class name, ", name, " given"]);
    let (class, scope) = (vm.load_class(&name)?.ok_or_else(invalid)?, vm.scope());
    let slots = vm.initial_slots(class)?;
    let mut defaults = Array::new();
    for wants_static in [false, true] {
        for property in class.properties.values() {
            let (owner, modifiers) = (property.class, property.declaration.modifiers);
            if modifiers.is_static != wants_static || !is_visible(modifiers.visibility, owner, owner, scope) {
                continue;
            }
            let default = match property.storage {
                PropertyStorage::Slot(slot) => slots[slot as usize].clone(),
                PropertyStorage::Static(_) => vm.default_of(property)?,
                PropertyStorage::Virtual => continue,
            };
            defaults.insert(&property.name, if default.is_undef() { Value::NULL } else { default });
        }
    }
    Ok(defaults)
}

#[builtin(stays_inside)]
fn get_object_vars(vm: &Vm, object: &Object) -> Result<Array> {
    vm.visible_properties(object, vm.scope())
}

#[builtin(stays_inside)]
fn get_mangled_object_vars(object: &Object) -> Array {
    object.real_instance().to_array()
}
