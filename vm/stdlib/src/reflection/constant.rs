//! `ReflectionClassConstant` and `ReflectionConstant`.

use super::attribute::{self, Site};
use super::*;

pub const CLASSES: &[BuiltinClass] = &[
    reflector(BuiltinClass::new(
        "ReflectionClassConstant",
        "class ReflectionClassConstant implements Reflector {
            const int IS_PUBLIC = 1, IS_PROTECTED = 2, IS_PRIVATE = 4, IS_FINAL = 32;
            public string $name;
            public string $class;
            private function __clone(): void {}
            function __construct(object|string $class, string $constant) {}
            function __toString(): string {}
            function getName(): string {}
            function getValue(): mixed {}
            function isPublic(): bool {}
            function isPrivate(): bool {}
            function isProtected(): bool {}
            function isFinal(): bool {}
            function getModifiers(): int {}
            function getDeclaringClass(): ReflectionClass {}
            function getDocComment(): string|false {}
            function getAttributes(?string $name = null, int $flags = 0): array {}
            function isEnumCase(): bool {}
            function isDeprecated(): bool {}
            function hasType(): bool {}
            function getType(): ?ReflectionType {}
        }",
        methods! {
            super::refuse_clone as "ReflectionClassConstant::__clone", construct, to_string, get_name, get_value,
            is_public, is_private, is_protected, is_final, get_modifiers, get_declaring_class, get_doc_comment,
            get_attributes, is_enum_case, is_deprecated, has_type, get_type,
        },
    )),
    reflector(BuiltinClass::new(
        "ReflectionConstant",
        "class ReflectionConstant implements Reflector {
            public string $name;
            function __construct(string $name) {}
            function getName(): string {}
            function getNamespaceName(): string {}
            function getShortName(): string {}
            function getValue(): mixed {}
            function isDeprecated(): bool {}
            function getFileName(): string|false {}
            function getExtension(): ?ReflectionExtension {}
            function getExtensionName(): string|false {}
            function __toString(): string {}
            function getAttributes(?string $name = null, int $flags = 0): array {}
        }",
        methods! {
            construct_global, global_name, get_namespace_name, get_short_name, global_value, global_is_deprecated,
            get_file_name, get_extension, get_extension_name, global_text, get_global_attributes,
        },
    )),
];

pub(super) fn reflected(this: &Object) -> Result<&'static ClassConstant> {
    if let Subject::ClassConstant(constant) = subject(this) { Ok(constant) } else { Err(unconstructed()) }
}

pub(super) fn reflect(vm: &Vm, kind: &str, constant: &'static ClassConstant) -> Object {
    new_reflector(vm, kind, Subject::ClassConstant(constant), &[&constant.name, &constant.class.name])
}

#[builtin(stays_inside, method = "ReflectionClassConstant::__construct")]
pub(super) fn construct(vm: &Vm, this: &Object, class: ObjectOrName, constant: &[u8]) -> Result<()> {
    let class = class_from(vm, &class)?;
    let missing = || failure(bytes!["Constant ", class.display_name(), "::", constant, " does not exist"]);
    let found = *class.constants.get(constant).ok_or_else(missing)?;
    attach(this, Subject::ClassConstant(found), &[constant, &found.class.name]);
    Ok(())
}

fn modifiers(constant: &ClassConstant) -> i64 {
    modifier_bits(constant.declaration.modifiers)
}

getters! {
    |vm, it| reflected;
    to_string "ReflectionClassConstant::__toString" => describe::class_constant(vm, it, ""),
    get_name "ReflectionClassConstant::getName" => it.name.clone(),
    is_public "ReflectionClassConstant::isPublic" => modifiers(it) & PUBLIC != 0,
    is_protected "ReflectionClassConstant::isProtected" => modifiers(it) & PROTECTED != 0,
    is_private "ReflectionClassConstant::isPrivate" => modifiers(it) & PRIVATE != 0,
    is_final "ReflectionClassConstant::isFinal" => modifiers(it) & FINAL != 0,
    get_modifiers "ReflectionClassConstant::getModifiers" => modifiers(it),
    get_doc_comment "ReflectionClassConstant::getDocComment" => doc_comment(&it.declaration.doc_comment),
    is_enum_case "ReflectionClassConstant::isEnumCase" => it.declaration.is_case,
    is_deprecated "ReflectionClassConstant::isDeprecated" => super::is_deprecated(&it.declaration.attributes),
    has_type "ReflectionClassConstant::hasType" => it.declaration.declared_type.is_some(),
    get_type "ReflectionClassConstant::getType" => types::reflect(vm, it.declaration.declared_type.as_ref()),
}

#[builtin(stays_inside, method = "ReflectionClassConstant::getValue")]
pub(super) fn get_value(vm: &Vm, this: &Object) -> Result<Value> {
    vm.constant_value(reflected(this)?).cloned()
}

#[builtin(stays_inside, method = "ReflectionClassConstant::getDeclaringClass")]
pub(super) fn get_declaring_class(vm: &Vm, this: &Object) -> Result<Object> {
    Ok(class::reflect(vm, reflected(this)?.class))
}

#[builtin(stays_inside, method = "ReflectionClassConstant::getAttributes")]
fn get_attributes(
    call: &Call,
    this: &Object,
    #[default(None)] name: Option<&[u8]>,
    #[default(0)] flags: i64,
) -> Result<Array> {
    let it = reflected(this)?;
    Site::in_class(attribute::CLASS_CONSTANT, it.class).select(call, &it.declaration.attributes, name, flags)
}

#[builtin(stays_inside, method = "ReflectionConstant::__construct")]
fn construct_global(vm: &Vm, this: &Object, name: &[u8]) -> Result<()> {
    let name = name.strip_prefix(b"\\").unwrap_or(name);
    global(vm, name).map(|_| attach(this, Subject::Constant(Str::new(name)), &[name]))
}

fn global<'vm>(vm: &'vm Vm, name: &[u8]) -> Result<&'vm Value> {
    vm.constant(name).ok_or_else(|| failure(bytes!["Constant \"", name, "\" does not exist"]))
}

#[builtin(stays_inside, method = "ReflectionConstant::getName")]
fn global_name(this: &Object) -> Result<Str> {
    if let Subject::Constant(name) = subject(this) { Ok(name) } else { Err(unconstructed()) }
}

fn is_global_deprecated(vm: &Vm, name: &[u8]) -> Result<bool> {
    let is_listed = vm.library().deprecated_constants.iter().any(|(listed, _)| listed.as_bytes() == name);
    Ok(is_listed || super::is_deprecated(&vm.constant_attributes(global(vm, name)?)))
}

fn extension_of(vm: &Vm, name: &[u8]) -> Result<Option<&'static str>> {
    match vm.constant_file(global(vm, name)?) {
        Some(_) => Ok(None),
        None => Ok(crate::extensions::owner_of_constant(name)),
    }
}

getters! {
    |vm, it| global_name;
    global_text "ReflectionConstant::__toString" =>
        describe::constant(vm, &it, global(vm, &it)?, is_global_deprecated(vm, &it)?),
    get_namespace_name "ReflectionConstant::getNamespaceName" => split_name(&it).0,
    get_short_name "ReflectionConstant::getShortName" => split_name(&it).1,
    global_value "ReflectionConstant::getValue" => global(vm, &it).cloned(),
    global_is_deprecated "ReflectionConstant::isDeprecated" => is_global_deprecated(vm, &it),
    get_file_name "ReflectionConstant::getFileName" => OrFalse(vm.constant_file(global(vm, &it)?)),
    get_extension "ReflectionConstant::getExtension" => extension_of(vm, &it)?.map(|name| extension::reflect(vm, name)),
    get_extension_name "ReflectionConstant::getExtensionName" => OrFalse(extension_of(vm, &it)?),
}

#[builtin(stays_inside, method = "ReflectionConstant::getAttributes")]
fn get_global_attributes(
    call: &Call,
    this: &Object,
    #[default(None)] name: Option<&[u8]>,
    #[default(0)] flags: i64,
) -> Result<Array> {
    let constant = global(call.vm, &global_name(this)?)?;
    let site = Site { target: attribute::CONSTANT, scope: None, file: call.vm.constant_file(constant) };
    site.select(call, &call.vm.constant_attributes(constant), name, flags)
}
