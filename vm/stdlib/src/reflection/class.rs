//! `ReflectionClass` and `ReflectionObject`: what a class is, and making its objects.

use minivm_lang::opline::{ClassKind, TraitRule, Visibility};
use minivm_runtime::object::Target;

use super::attribute::{self, Site};
use super::{
    ABSTRACT, FINAL, ObjectOrName, READONLY_CLASS, REFLECTOR, State, Subject, bit_if, describe, doc_comment, extension,
    failure, lazy, members, split_name,
};
use crate::prelude::*;

pub(super) fn reflected(this: &Object) -> Result<&'static Class> {
    if let Subject::Class(class) = *super::subject(this) { Ok(class) } else { Err(super::unconstructed()) }
}

pub(super) fn reflect(vm: &Vm, class: &'static Class) -> Object {
    let kind = if class.kind() == ClassKind::Enum { "ReflectionEnum" } else { "ReflectionClass" };
    super::new_reflector(vm, kind, Subject::Class(class), &[&class.name])
}

pub(super) fn extension_of(class: &Class) -> Option<&'static Extension> {
    crate::running_library().class(&class.name).filter(|_| class.file.is_none()).map(|(_, extension)| extension)
}

pub(super) fn lacks_bodies(class: &Class) -> bool {
    class.declaration.modifiers.is_abstract
        || class.methods.values().any(|method| method.modifiers.is_abstract)
        || class.properties.values().any(|property| property.declaration.modifiers.is_abstract)
}

fn is_concrete(class: &Class) -> bool {
    class.kind() == ClassKind::Class && !lacks_bodies(class)
}

fn is_public(method: Option<&minivm_runtime::Function>) -> bool {
    method.is_none_or(|method| method.modifiers.visibility == Visibility::Public)
}

pub(super) fn modifiers(class: &Class) -> i64 {
    let own = class.declaration.modifiers;
    // PHP does not mark its own enums.
    let is_final = own.is_final && (class.file.is_some() || class.kind() != ClassKind::Enum);
    bit_if(own.is_abstract, ABSTRACT) | bit_if(is_final, FINAL) | bit_if(own.is_readonly, READONLY_CLASS)
}

pub(super) fn is_traversable(class: &Class) -> bool {
    class.interfaces_known.iterator || class.interfaces_known.iterator_aggregate
}

fn line(class: &Class, line: u32) -> OrFalse<i64> {
    OrFalse(class.file.as_ref().map(|_| line.into()))
}

fn names(classes: &[&'static Class]) -> Array {
    classes.iter().map(|class| Value::from(class.name.clone())).collect()
}

pub(super) fn by_name(vm: &Vm, classes: &[&'static Class]) -> Array {
    classes.iter().map(|&class| (Key::from(class.name.clone()), reflect(vm, class).into())).collect()
}

fn trait_aliases(class: &Class) -> Array {
    let alias = |rule: &TraitRule| {
        let TraitRule::Alias { from, method, alias: Some(alias), .. } = rule else { return None };
        let provider = || class.traits.iter().find(|used| used.method(method).is_some()).map(|used| &*used.name);
        Some((Key::from(Str::new(alias)), Value::from(&bytes![from.as_deref().or_else(provider)?, "::", method][..])))
    };
    class.declaration.trait_rules.iter().filter_map(alias).collect()
}

fn named_or_reflected(vm: &Vm, class: &Value, missing: impl FnOnce(&[u8]) -> Throw) -> Result<&'static Class> {
    let Some(reflector) = class.as_object() else {
        let name = ops::to_string(vm, class)?;
        return vm.load_class(&name)?.ok_or_else(|| missing(&name));
    };
    reflected(reflector)
}

#[class(implements = "Reflector", of = reflected, handlers = REFLECTOR, tentative, stays_inside)]
#[property("public string $name")]
impl ReflectionClass for Class {
    const IS_IMPLICIT_ABSTRACT: i64 = 16;
    const IS_EXPLICIT_ABSTRACT: i64 = super::ABSTRACT;
    const IS_FINAL: i64 = super::FINAL;
    const IS_READONLY: i64 = super::READONLY_CLASS;
    const SKIP_INITIALIZATION_ON_SERIALIZE: i64 = 8;
    const SKIP_DESTRUCTOR: i64 = 16;

    #[method(private, firm)]
    fn __clone() -> Result<()> {
        Err(failure("Cannot clone object using __clone()"))
    }

    fn __construct(vm: &Vm, this: &Object, object_or_class: ObjectOrName) -> Result<()> {
        let class = match object_or_class.as_str() {
            Some(name) if let Some(class) = vm.class_named(name) => class,
            Some(name) => {
                vm.load_class(name)?.ok_or_else(|| super::failure_with_code(vm, super::missing_class(name), -1))?
            }
            None => super::class_from(vm, &object_or_class)?,
        };
        super::attach(this, Subject::Class(class), &[&class.name]);
        Ok(())
    }

    #[method(firm)]
    fn __to_string(&'static self, vm: &Vm, this: &Object) -> Result<Vec<u8>> {
        describe::class(vm, self, super::reflected_value(this).as_object())
    }

    #[method(no_side_effects)]
    fn get_name(&'static self) -> Str {
        self.name.clone()
    }

    #[method(no_side_effects)]
    fn is_internal(&'static self) -> bool {
        self.file.is_none()
    }

    #[method(no_side_effects)]
    fn is_user_defined(&'static self) -> bool {
        self.file.is_some()
    }

    #[method(no_side_effects)]
    fn is_anonymous(&'static self) -> bool {
        Class::is_anonymous(self)
    }

    #[method(no_side_effects)]
    fn is_instantiable(&'static self) -> bool {
        is_concrete(self) && is_public(self.magic.construct)
    }

    #[method(no_side_effects)]
    fn is_cloneable(&'static self) -> bool {
        is_concrete(self) && is_public(self.magic.clone) && self.handlers().is_cloneable
    }

    #[method(no_side_effects)]
    fn get_file_name(&'static self) -> OrFalse<Str> {
        OrFalse(self.file.clone())
    }

    #[method(no_side_effects)]
    fn get_start_line(&'static self) -> OrFalse<i64> {
        line(self, self.declaration.line)
    }

    #[method(no_side_effects)]
    fn get_end_line(&'static self) -> OrFalse<i64> {
        line(self, self.declaration.end_line)
    }

    #[method(no_side_effects)]
    fn get_doc_comment(&'static self) -> OrFalse<Str> {
        doc_comment(&self.declaration.doc_comment)
    }

    #[method(returns = "?ReflectionMethod")]
    fn get_constructor(vm: &Vm, this: &Object) -> Result<Option<Object>> {
        members::get_constructor(vm, this)
    }

    fn has_method(this: &Object, name: &[u8]) -> Result<bool> {
        members::has_method(this, name)
    }

    #[method(returns = "ReflectionMethod")]
    fn get_method(vm: &Vm, this: &Object, name: &[u8]) -> Result<Object> {
        members::get_method(vm, this, name)
    }

    fn get_methods(vm: &Vm, this: &Object, #[default(None)] filter: Option<i64>) -> Result<Array> {
        members::get_methods(vm, this, filter)
    }

    fn has_property(this: &Object, name: &Str) -> Result<bool> {
        members::has_property(this, name)
    }

    #[method(returns = "ReflectionProperty")]
    fn get_property(vm: &Vm, this: &Object, name: &Str) -> Result<Object> {
        members::get_property(vm, this, name)
    }

    fn get_properties(vm: &Vm, this: &Object, #[default(None)] filter: Option<i64>) -> Result<Array> {
        members::get_properties(vm, this, filter)
    }

    fn has_constant(this: &Object, name: &[u8]) -> Result<bool> {
        members::has_constant(this, name)
    }

    fn get_constants(vm: &Vm, this: &Object, #[default(None)] filter: Option<i64>) -> Result<Array> {
        members::get_constants(vm, this, filter)
    }

    fn get_reflection_constants(vm: &Vm, this: &Object, #[default(None)] filter: Option<i64>) -> Result<Array> {
        members::get_reflection_constants(vm, this, filter)
    }

    fn get_constant(vm: &Vm, this: &Object, name: &[u8]) -> Result<Value> {
        members::get_constant(vm, this, name)
    }

    #[method(returns = "ReflectionClassConstant|false")]
    fn get_reflection_constant(vm: &Vm, this: &Object, name: &[u8]) -> Result<OrFalse<Object>> {
        members::get_reflection_constant(vm, this, name)
    }

    fn get_interfaces(&'static self, vm: &Vm) -> Array {
        by_name(vm, &self.interfaces)
    }

    fn get_interface_names(&'static self) -> Array {
        names(&self.interfaces)
    }

    #[method(no_side_effects)]
    fn is_interface(&'static self) -> bool {
        self.kind() == ClassKind::Interface
    }

    fn get_traits(&'static self, vm: &Vm) -> Array {
        by_name(vm, &self.traits)
    }

    fn get_trait_names(&'static self) -> Array {
        names(&self.traits)
    }

    fn get_trait_aliases(&'static self) -> Array {
        trait_aliases(self)
    }

    #[method(no_side_effects)]
    fn is_trait(&'static self) -> bool {
        self.kind() == ClassKind::Trait
    }

    #[method(no_side_effects, firm)]
    fn is_enum(&'static self) -> bool {
        self.kind() == ClassKind::Enum
    }

    #[method(no_side_effects)]
    fn is_abstract(&'static self) -> bool {
        lacks_bodies(self)
    }

    #[method(no_side_effects)]
    fn is_final(&'static self) -> bool {
        modifiers(self) & FINAL != 0
    }

    #[method(no_side_effects, firm)]
    fn is_read_only(&'static self) -> bool {
        self.declaration.modifiers.is_readonly
    }

    #[method(no_side_effects)]
    fn get_modifiers(&'static self) -> i64 {
        modifiers(self)
    }

    fn is_instance(&'static self, object: &Object) -> bool {
        object.class().is_a(self)
    }

    fn new_instance(&'static self, call: &Call, #[forwarded] args: &[Value]) -> Result<Object> {
        self.new_instance_args(call.vm, Some(&call.forwarded_arguments(args)))
    }

    fn new_instance_without_constructor(&'static self, vm: &Vm) -> Result<Object> {
        if self.file.is_none() && self.declaration.modifiers.is_final && self.kind() == ClassKind::Class {
            let reason =
                " is an internal class marked as final that cannot be instantiated without invoking its constructor";
            return Err(failure(bytes!["Class ", self.name, reason]));
        }
        vm.instantiate(self)
    }

    #[method(returns = "?object")]
    fn new_instance_args(&'static self, vm: &Vm, #[optional("[]")] args: Option<&Array>) -> Result<Object> {
        let arguments = args.cloned().unwrap_or_default();
        let object = vm.instantiate(self)?;
        let constructed = match self.magic.construct {
            Some(function) if is_public(Some(function)) => vm
                .callable_of(Target { function, context: object.clone().into() })
                .call_with_array(&arguments)
                .map(drop),
            Some(_) => Err(failure(bytes!["Access to non-public constructor of class ", self.name])),
            None if arguments.is_empty() => Ok(()),
            None => {
                let lack = " does not have a constructor, so you cannot pass any constructor arguments";
                Err(failure(bytes!["Class ", self.name, lack]))
            }
        };
        constructed.inspect_err(|_| _ = object.set_needs_destructor(false)).map(|()| object)
    }

    #[method(firm)]
    fn new_lazy_ghost(call: &Call, initializer: Callable, #[default(0)] options: i64) -> Result<Object> {
        lazy::new_ghost(call, initializer, options)
    }

    #[method(firm)]
    fn new_lazy_proxy(call: &Call, factory: Callable, #[default(0)] options: i64) -> Result<Object> {
        lazy::new_proxy(call, factory, options)
    }

    #[method(firm)]
    fn reset_as_lazy_ghost(
        call: &Call,
        object: &Object,
        initializer: Callable,
        #[default(0)] options: i64,
    ) -> Result<()> {
        lazy::reset_as_ghost(call, object, initializer, options)
    }

    #[method(firm)]
    fn reset_as_lazy_proxy(call: &Call, object: &Object, factory: Callable, #[default(0)] options: i64) -> Result<()> {
        lazy::reset_as_proxy(call, object, factory, options)
    }

    #[method(firm)]
    fn initialize_lazy_object(call: &Call, object: &Object) -> Result<Object> {
        lazy::initialize(call, object)
    }

    #[method(firm)]
    fn is_uninitialized_lazy_object(call: &Call, object: &Object) -> Result<bool> {
        lazy::is_uninitialized(call, object)
    }

    #[method(firm)]
    fn mark_lazy_object_as_initialized(call: &Call, object: &Object) -> Result<Object> {
        lazy::mark_as_initialized(call, object)
    }

    #[method(firm, returns = "?callable")]
    fn get_lazy_initializer(call: &Call, object: &Object) -> Result<Option<Value>> {
        lazy::get_initializer(call, object)
    }

    #[method(returns = "ReflectionClass|false")]
    fn get_parent_class(&'static self, vm: &Vm) -> OrFalse<Object> {
        OrFalse(self.parent.map(|parent| reflect(vm, parent)))
    }

    fn is_subclass_of(vm: &Vm, this: &Object, #[instance_of("ReflectionClass")] class: ObjectOrName) -> Result<bool> {
        let base = named_or_reflected(vm, &class, |name| failure(super::missing_class(name)))?;
        reflected(this).map(|own| own != base && own.is_a(base))
    }

    fn get_static_properties(vm: &Vm, this: &Object) -> Result<Array> {
        members::get_static_properties(vm, this)
    }

    fn get_static_property_value(
        vm: &Vm,
        this: &Object,
        name: &[u8],
        #[optional] default: Option<Value>,
    ) -> Result<Value> {
        members::get_static_property_value(vm, this, name, default)
    }

    fn set_static_property_value(vm: &Vm, this: &Object, name: &[u8], value: Value) -> Result<()> {
        members::set_static_property_value(vm, this, name, value)
    }

    fn get_default_properties(vm: &Vm, this: &Object) -> Result<Array> {
        members::get_default_properties(vm, this)
    }

    #[method(no_side_effects)]
    fn is_iterable(&'static self) -> bool {
        is_concrete(self) && is_traversable(self)
    }

    alias!(Self: is_iterateable = is_iterable);

    fn implements_interface(
        &'static self,
        vm: &Vm,
        #[instance_of("ReflectionClass")] interface: ObjectOrName,
    ) -> Result<bool> {
        let base =
            named_or_reflected(vm, &interface, |name| failure(bytes!["Interface \"", name, "\" does not exist"]))?;
        if base.kind() != ClassKind::Interface {
            return Err(failure(bytes![base.name, " is not an interface"]));
        }
        Ok(self.is_a(base))
    }

    #[method(returns = "?ReflectionExtension")]
    fn get_extension(&'static self, vm: &Vm) -> Option<Object> {
        extension_of(self).map(|own| extension::reflect(vm, own))
    }

    fn get_extension_name(&'static self) -> OrFalse<&'static str> {
        OrFalse(extension_of(self).map(|extension| extension.name))
    }

    #[method(no_side_effects)]
    fn in_namespace(&'static self) -> bool {
        !split_name(&self.name).0.is_empty()
    }

    #[method(no_side_effects)]
    fn get_namespace_name(&'static self) -> &'static [u8] {
        split_name(&self.name).0
    }

    #[method(no_side_effects)]
    fn get_short_name(&'static self) -> &'static [u8] {
        split_name(&self.name).1
    }

    #[method(firm)]
    fn get_attributes(
        &'static self,
        call: &Call,
        #[default(None)] name: Option<&[u8]>,
        #[default(0)] flags: i64,
    ) -> Result<Array> {
        Site::in_class(attribute::CLASS, self).select(call, &self.declaration.attributes, name, flags)
    }
}

#[class(extends = "ReflectionClass", stays_inside)]
impl ReflectionObject {
    fn __construct(this: &Object, object: &Object) {
        super::attach(this, Subject::Class(object.class()), &[&object.class().name]);
        this.native::<State>().value.set(object.clone());
    }
}
