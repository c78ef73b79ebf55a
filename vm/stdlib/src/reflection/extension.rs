//! `ReflectionExtension`.

use minivm_runtime::Missing;

use super::routine::Routine;
use super::{Subject, class, failure, reflector};
use crate::extensions::{constants_of, members_of};
use crate::prelude::*;

pub const CLASSES: &[BuiltinClass] = &[reflector(BuiltinClass::new(
    "ReflectionExtension",
    "class ReflectionExtension implements Reflector {
            public string $name;
            private function __clone(): void {}
            function __construct(string $name) {}
            function __toString(): string {}
            function getName(): string {}
            function getVersion(): ?string {}
            function getFunctions(): array {}
            function getConstants(): array {}
            function getINIEntries(): array {}
            function getClasses(): array {}
            function getClassNames(): array {}
            function getDependencies(): array {}
            function isPersistent(): bool {}
            function isTemporary(): bool {}
        }",
    methods! {
        super::refuse_clone as "ReflectionExtension::__clone", construct, to_string, name, get_version,
        get_functions, get_constants, get_ini_entries, get_classes, get_class_names, get_dependencies,
        is_persistent, is_temporary,
    },
))];

pub(super) fn reflect(vm: &Vm, name: &'static str) -> Object {
    super::new_reflector(vm, "ReflectionExtension", Subject::Extension(name), &[name.as_bytes()])
}

#[builtin(stays_inside, method = "ReflectionExtension::getName")]
fn name(this: &Object) -> Result<&'static str> {
    if let Subject::Extension(name) = super::subject(this) { Ok(name) } else { Err(super::unconstructed()) }
}

#[builtin(stays_inside, method = "ReflectionExtension::__construct")]
fn construct(this: &Object, name: &[u8]) -> Result<()> {
    let name =
        crate::extensions::loaded(name).ok_or_else(|| failure(bytes!["Extension \"", name, "\" does not exist"]))?;
    super::attach(this, Subject::Extension(name), &[name.as_bytes()]);
    Ok(())
}

fn functions(vm: &Vm, extension: &str) -> Array {
    let reflect =
        |name: &str| Some((Key::from(name), Routine::of(vm, vm.function(name.as_bytes())?, None).reflect(vm).into()));
    members_of(Missing::Function, extension).filter_map(reflect).collect()
}

fn settings(vm: &Vm, extension: &str) -> Result<Value> {
    crate::spl::call_function(vm, "ini_get_all", [extension.to_ascii_lowercase().as_str().into(), Value::FALSE])
}

fn dependencies(extension: &str) -> Array {
    let needed: &[(&str, &str)] = match extension {
        "mbstring" => &[("pcre", "Required")],
        "SPL" => &[("json", "Required")],
        "standard" => &[("uri", "Required"), ("session", "Optional")],
        _ => &[],
    };
    needed.iter().map(|&(name, need)| (Key::from(name), Value::from(need))).collect()
}

getters! {
    |vm, it| name;
    get_version "ReflectionExtension::getVersion" => vm.constant(b"PHP_VERSION").cloned(),
    get_functions "ReflectionExtension::getFunctions" => functions(vm, it),
    get_constants "ReflectionExtension::getConstants" => constants_of(vm, it),
    get_ini_entries "ReflectionExtension::getINIEntries" => settings(vm, it),
    get_dependencies "ReflectionExtension::getDependencies" => dependencies(it),
    get_class_names "ReflectionExtension::getClassNames" =>
        members_of(Missing::Class, it).map(Value::from).collect::<Array>(),
    get_classes "ReflectionExtension::getClasses" =>
        class::by_name(vm, &Vec::from_iter(members_of(Missing::Class, it).map(|name| vm.builtin_class(name)))),
    is_persistent "ReflectionExtension::isPersistent" => true,
    is_temporary "ReflectionExtension::isTemporary" => false,
}

#[builtin(stays_inside, method = "ReflectionExtension::__toString")]
fn to_string() -> Result<()> {
    Err(Throw::unsupported("describing an extension"))
}
