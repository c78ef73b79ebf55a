//! `ReflectionClass` and `ReflectionObject`: what a class is, and making its objects.

use minivm_lang::opline::{ClassKind, TraitRule, Visibility};
use minivm_runtime::Missing;
use minivm_runtime::object::Target;

use super::attribute::{self, Site};
use super::{
    ABSTRACT, FINAL, ObjectOrName, READONLY_CLASS, State, Subject, bit_if, describe, doc_comment, extension, failure,
    lazy, members, reflector, split_name,
};
use crate::prelude::*;

pub const CLASSES: &[BuiltinClass] = &[
    reflector(BuiltinClass::new(
        "ReflectionClass",
        "class ReflectionClass implements Reflector {
            const int IS_IMPLICIT_ABSTRACT = 16, IS_EXPLICIT_ABSTRACT = 64, IS_FINAL = 32, IS_READONLY = 65536,
                SKIP_INITIALIZATION_ON_SERIALIZE = 8, SKIP_DESTRUCTOR = 16;
            public string $name;
            private function __clone(): void {}
            function __construct(object|string $objectOrClass) {}
            function __toString(): string {}
            function getName(): string {}
            function isInternal(): bool {}
            function isUserDefined(): bool {}
            function isAnonymous(): bool {}
            function isInstantiable(): bool {}
            function isCloneable(): bool {}
            function getFileName(): string|false {}
            function getStartLine(): int|false {}
            function getEndLine(): int|false {}
            function getDocComment(): string|false {}
            function getConstructor(): ?ReflectionMethod {}
            function hasMethod(string $name): bool {}
            function getMethod(string $name): ReflectionMethod {}
            function getMethods(?int $filter = null): array {}
            function hasProperty(string $name): bool {}
            function getProperty(string $name): ReflectionProperty {}
            function getProperties(?int $filter = null): array {}
            function hasConstant(string $name): bool {}
            function getConstants(?int $filter = null): array {}
            function getReflectionConstants(?int $filter = null): array {}
            function getConstant(string $name): mixed {}
            function getReflectionConstant(string $name): ReflectionClassConstant|false {}
            function getInterfaces(): array {}
            function getInterfaceNames(): array {}
            function isInterface(): bool {}
            function getTraits(): array {}
            function getTraitNames(): array {}
            function getTraitAliases(): array {}
            function isTrait(): bool {}
            function isEnum(): bool {}
            function isAbstract(): bool {}
            function isFinal(): bool {}
            function isReadOnly(): bool {}
            function getModifiers(): int {}
            function isInstance(object $object): bool {}
            function newInstance(mixed ...$args): object {}
            function newInstanceWithoutConstructor(): object {}
            function newInstanceArgs(array $args = []): ?object {}
            function newLazyGhost(callable $initializer, int $options = 0): object {}
            function newLazyProxy(callable $factory, int $options = 0): object {}
            function resetAsLazyGhost(object $object, callable $initializer, int $options = 0): void {}
            function resetAsLazyProxy(object $object, callable $factory, int $options = 0): void {}
            function initializeLazyObject(object $object): object {}
            function isUninitializedLazyObject(object $object): bool {}
            function markLazyObjectAsInitialized(object $object): object {}
            function getLazyInitializer(object $object): ?callable {}
            function getParentClass(): ReflectionClass|false {}
            function isSubclassOf(ReflectionClass|string $class): bool {}
            function getStaticProperties(): array {}
            function getStaticPropertyValue(string $name, mixed $default = UNKNOWN): mixed {}
            function setStaticPropertyValue(string $name, mixed $value): void {}
            function getDefaultProperties(): array {}
            function isIterable(): bool {}
            function isIterateable(): bool {}
            function implementsInterface(ReflectionClass|string $interface): bool {}
            function getExtension(): ?ReflectionExtension {}
            function getExtensionName(): string|false {}
            function inNamespace(): bool {}
            function getNamespaceName(): string {}
            function getShortName(): string {}
            function getAttributes(?string $name = null, int $flags = 0): array {}
        }",
        methods! {
            super::refuse_clone, construct, to_string, get_name, is_internal, is_user_defined, is_anonymous,
            is_instantiable, is_cloneable, get_file_name, get_start_line, get_end_line, get_doc_comment,
            members::get_constructor, members::has_method, members::get_method, members::get_methods,
            members::has_property, members::get_property, members::get_properties, members::has_constant,
            members::get_constants, members::get_reflection_constants, members::get_constant,
            members::get_reflection_constant, get_interfaces, get_interface_names, is_interface, get_traits,
            get_trait_names, get_trait_aliases, is_trait, is_enum, is_abstract, is_final, is_read_only, get_modifiers,
            is_instance, new_instance, new_instance_without_constructor, new_instance_args, lazy::new_ghost,
            lazy::new_proxy, lazy::reset_as_ghost, lazy::reset_as_proxy, lazy::initialize, lazy::is_uninitialized,
            lazy::mark_as_initialized, lazy::get_initializer, get_parent_class, is_subclass_of,
            members::get_static_properties, members::get_static_property_value, members::set_static_property_value,
            members::get_default_properties, is_iterable, is_iterable as "ReflectionClass::isIterateable",
            implements_interface, get_extension, get_extension_name, in_namespace, get_namespace_name, get_short_name,
            get_attributes,
        },
    )),
    reflector(BuiltinClass::new(
        "ReflectionObject",
        "class ReflectionObject extends ReflectionClass {
            function __construct(object $object) {}
        }",
        methods! { construct_for_object },
    )),
];

pub(super) fn reflected(this: &Object) -> Result<&'static Class> {
    if let Subject::Class(class) = super::subject(this) { Ok(class) } else { Err(super::unconstructed()) }
}

pub(super) fn reflect(vm: &Vm, class: &'static Class) -> Object {
    let kind = if class.kind() == ClassKind::Enum { "ReflectionEnum" } else { "ReflectionClass" };
    super::new_reflector(vm, kind, Subject::Class(class), &[&class.name])
}

#[builtin(stays_inside, method = "ReflectionClass::__construct")]
pub(super) fn construct(vm: &Vm, this: &Object, object_or_class: ObjectOrName) -> Result<()> {
    let class = match object_or_class.as_str() {
        Some(name) => {
            vm.load_class(name)?.ok_or_else(|| super::failure_with_code(vm, super::missing_class(name), -1))?
        }
        None => super::class_from(vm, &object_or_class)?,
    };
    super::attach(this, Subject::Class(class), &[&class.name]);
    Ok(())
}

#[builtin(stays_inside, method = "ReflectionObject::__construct")]
fn construct_for_object(this: &Object, object: &Object) {
    super::attach(this, Subject::Class(object.class()), &[&object.class().name]);
    this.native::<State>().value.set(object.clone());
}

pub(super) fn extension_of(class: &Class) -> Option<&'static str> {
    class.file.is_none().then(|| crate::extensions::owner_of(Missing::Class, &class.name)).flatten()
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

getters! {
    |vm, it| reflected;
    get_name "ReflectionClass::getName" => it.name.clone(),
    in_namespace "ReflectionClass::inNamespace" => !split_name(&it.name).0.is_empty(),
    get_namespace_name "ReflectionClass::getNamespaceName" => split_name(&it.name).0,
    get_short_name "ReflectionClass::getShortName" => split_name(&it.name).1,
    is_internal "ReflectionClass::isInternal" => it.file.is_none(),
    is_user_defined "ReflectionClass::isUserDefined" => it.file.is_some(),
    is_anonymous "ReflectionClass::isAnonymous" => it.is_anonymous(),
    is_instantiable "ReflectionClass::isInstantiable" => is_concrete(it) && is_public(it.magic.construct),
    is_cloneable "ReflectionClass::isCloneable" =>
        is_concrete(it) && is_public(it.magic.clone) && it.builtin.is_none_or(|builtin| builtin.is_cloneable),
    is_interface "ReflectionClass::isInterface" => it.kind() == ClassKind::Interface,
    is_trait "ReflectionClass::isTrait" => it.kind() == ClassKind::Trait,
    is_enum "ReflectionClass::isEnum" => it.kind() == ClassKind::Enum,
    is_abstract "ReflectionClass::isAbstract" => lacks_bodies(it),
    is_final "ReflectionClass::isFinal" => modifiers(it) & FINAL != 0,
    is_read_only "ReflectionClass::isReadOnly" => it.declaration.modifiers.is_readonly,
    get_modifiers "ReflectionClass::getModifiers" => modifiers(it),
    get_file_name "ReflectionClass::getFileName" => OrFalse(it.file.clone()),
    get_start_line "ReflectionClass::getStartLine" => line(it, it.declaration.line),
    get_end_line "ReflectionClass::getEndLine" => line(it, it.declaration.end_line),
    get_doc_comment "ReflectionClass::getDocComment" => doc_comment(&it.declaration.doc_comment),
    get_extension "ReflectionClass::getExtension" => extension_of(it).map(|name| extension::reflect(vm, name)),
    get_extension_name "ReflectionClass::getExtensionName" => OrFalse(extension_of(it)),
    get_parent_class "ReflectionClass::getParentClass" => OrFalse(it.parent.map(|parent| reflect(vm, parent))),
    get_interfaces "ReflectionClass::getInterfaces" => by_name(vm, &it.interfaces),
    get_interface_names "ReflectionClass::getInterfaceNames" => names(&it.interfaces),
    get_traits "ReflectionClass::getTraits" => by_name(vm, &it.traits),
    get_trait_names "ReflectionClass::getTraitNames" => names(&it.traits),
    get_trait_aliases "ReflectionClass::getTraitAliases" => trait_aliases(it),
}

#[builtin(stays_inside, method = "ReflectionClass::__toString")]
fn to_string(vm: &Vm, this: &Object) -> Result<Vec<u8>> {
    describe::class(vm, reflected(this)?, super::reflected_value(this).as_object())
}

#[builtin(stays_inside, method = "ReflectionClass::isIterable")]
fn is_iterable(this: &Object) -> Result<bool> {
    reflected(this).map(|class| is_concrete(class) && is_traversable(class))
}

#[builtin(stays_inside, method = "ReflectionClass::isInstance")]
fn is_instance(this: &Object, object: &Object) -> Result<bool> {
    Ok(object.class().is_a(reflected(this)?))
}

#[builtin(stays_inside, method = "ReflectionClass::isSubclassOf")]
fn is_subclass_of(vm: &Vm, this: &Object, #[instance_of("ReflectionClass")] class: ObjectOrName) -> Result<bool> {
    let base = named_or_reflected(vm, &class, |name| failure(super::missing_class(name)))?;
    reflected(this).map(|own| own != base && own.is_a(base))
}

#[builtin(stays_inside, method = "ReflectionClass::implementsInterface")]
fn implements_interface(
    vm: &Vm,
    this: &Object,
    #[instance_of("ReflectionClass")] interface: ObjectOrName,
) -> Result<bool> {
    let base = named_or_reflected(vm, &interface, |name| failure(bytes!["Interface \"", name, "\" does not exist"]))?;
    if base.kind() != ClassKind::Interface {
        return Err(failure(bytes![base.name, " is not an interface"]));
    }
    Ok(reflected(this)?.is_a(base))
}

fn named_or_reflected(vm: &Vm, class: &Value, missing: impl FnOnce(&[u8]) -> Throw) -> Result<&'static Class> {
    let Some(reflector) = class.as_object() else {
        let name = ops::to_string(vm, class)?;
        return vm.load_class(&name)?.ok_or_else(|| missing(&name));
    };
    reflected(reflector)
}

#[builtin(stays_inside, method = "ReflectionClass::getAttributes")]
fn get_attributes(
    call: &Call,
    this: &Object,
    #[default(None)] name: Option<&[u8]>,
    #[default(0)] flags: i64,
) -> Result<Array> {
    let class = reflected(this)?;
    Site::in_class(attribute::CLASS, class).select(call, &class.declaration.attributes, name, flags)
}

#[builtin(stays_inside, method = "ReflectionClass::newInstance")]
fn new_instance(call: &Call, this: &Object, #[forwarded] args: &[Value]) -> Result<Object> {
    new_instance_args(call.vm, this, Some(&call.forwarded_arguments(args)))
}

#[builtin(stays_inside, method = "ReflectionClass::newInstanceArgs")]
fn new_instance_args(vm: &Vm, this: &Object, #[optional] args: Option<&Array>) -> Result<Object> {
    let (class, arguments) = (reflected(this)?, args.cloned().unwrap_or_default());
    let object = vm.instantiate(class)?;
    let constructed = match class.magic.construct {
        Some(function) if is_public(Some(function)) => {
            vm.callable_of(Target { function, context: object.clone().into() }).call_with_array(&arguments).map(drop)
        }
        Some(_) => Err(failure(bytes!["Access to non-public constructor of class ", class.name])),
        None if arguments.is_empty() => Ok(()),
        None => {
            let lack = " does not have a constructor, so you cannot pass any constructor arguments";
            Err(failure(bytes!["Class ", class.name, lack]))
        }
    };
    constructed.inspect_err(|_| _ = object.set_needs_destructor(false)).map(|()| object)
}

#[builtin(stays_inside, method = "ReflectionClass::newInstanceWithoutConstructor")]
fn new_instance_without_constructor(vm: &Vm, this: &Object) -> Result<Object> {
    let class = reflected(this)?;
    if class.file.is_none() && class.declaration.modifiers.is_final && class.kind() == ClassKind::Class {
        let reason =
            " is an internal class marked as final that cannot be instantiated without invoking its constructor";
        return Err(failure(bytes!["Class ", class.name, reason]));
    }
    vm.instantiate(class)
}
