//! `ReflectionEnum` and its cases.

use minivm_lang::opline::ClassKind;
use minivm_runtime::ClassConstant;

use super::{ObjectOrName, class, constant, failure, reflector, types};
use crate::prelude::*;

pub const CLASSES: &[BuiltinClass] = &[
    reflector(BuiltinClass::new(
        "ReflectionEnum",
        "class ReflectionEnum extends ReflectionClass {
            function __construct(object|string $objectOrClass) {}
            function hasCase(string $name): bool {}
            function getCase(string $name): ReflectionEnumUnitCase {}
            function getCases(): array {}
            function isBacked(): bool {}
            function getBackingType(): ?ReflectionNamedType {}
        }",
        methods! { construct, has_case, get_case, get_cases, is_backed, get_backing_type },
    )),
    reflector(BuiltinClass::new(
        "ReflectionEnumUnitCase",
        "class ReflectionEnumUnitCase extends ReflectionClassConstant {
            function __construct(object|string $class, string $constant) {}
            function getEnum(): ReflectionEnum {}
            function getValue(): UnitEnum {}
        }",
        methods! {
            construct_case, constant::get_declaring_class as "ReflectionEnumUnitCase::getEnum",
            constant::get_value as "ReflectionEnumUnitCase::getValue",
        },
    )),
    reflector(BuiltinClass::new(
        "ReflectionEnumBackedCase",
        "class ReflectionEnumBackedCase extends ReflectionEnumUnitCase {
            function __construct(object|string $class, string $constant) {}
            function getBackingValue(): string|int {}
        }",
        methods! { construct_backed_case, get_backing_value },
    )),
];

#[builtin(stays_inside, method = "ReflectionEnum::__construct")]
fn construct(vm: &Vm, this: &Object, object_or_class: ObjectOrName) -> Result<()> {
    let class = class::construct(vm, this, object_or_class).and_then(|()| class::reflected(this))?;
    match class.kind() {
        ClassKind::Enum => Ok(()),
        _ => Err(super::failure_with_code(vm, bytes!["Class \"", class.name, "\" is not an enum"], -1)),
    }
}

fn reflect_case(vm: &Vm, case: &'static ClassConstant) -> Object {
    let is_backed = case.class.declaration.backing_type.is_some();
    constant::reflect(vm, if is_backed { "ReflectionEnumBackedCase" } else { "ReflectionEnumUnitCase" }, case)
}

fn cases(vm: &Vm, class: &'static Class) -> Array {
    class
        .constants
        .values()
        .filter(|own| own.declaration.is_case)
        .map(|case| Value::from(reflect_case(vm, case)))
        .collect()
}

getters! {
    |vm, it| class::reflected;
    get_cases "ReflectionEnum::getCases" => cases(vm, it),
    is_backed "ReflectionEnum::isBacked" => it.declaration.backing_type.is_some(),
    get_backing_type "ReflectionEnum::getBackingType" => types::reflect(vm, it.declaration.backing_type.as_ref()),
}

#[builtin(stays_inside, method = "ReflectionEnum::hasCase")]
fn has_case(this: &Object, name: &[u8]) -> Result<bool> {
    Ok(class::reflected(this)?.constants.get(name).is_some_and(|own| own.declaration.is_case))
}

#[builtin(stays_inside, method = "ReflectionEnum::getCase")]
fn get_case(vm: &Vm, this: &Object, name: &[u8]) -> Result<Object> {
    let class = class::reflected(this)?;
    match class.constants.get(name) {
        Some(case) if case.declaration.is_case => Ok(reflect_case(vm, case)),
        Some(_) => Err(failure(bytes![class.name, "::", name, " is not a case"])),
        None => Err(failure(bytes!["Case ", class.name, "::", name, " does not exist"])),
    }
}

#[builtin(stays_inside, method = "ReflectionEnumUnitCase::__construct")]
fn construct_case(vm: &Vm, this: &Object, class: ObjectOrName, constant: &[u8]) -> Result<()> {
    let found = constant::construct(vm, this, class, constant).and_then(|()| constant::reflected(this))?;
    if found.declaration.is_case {
        Ok(())
    } else {
        Err(failure(bytes!["Constant ", found.class.name, "::", constant, " is not a case"]))
    }
}

#[builtin(stays_inside, method = "ReflectionEnumBackedCase::__construct")]
fn construct_backed_case(vm: &Vm, this: &Object, class: ObjectOrName, constant: &[u8]) -> Result<()> {
    let class = construct_case(vm, this, class, constant).and_then(|()| constant::reflected(this))?.class;
    let unbacked = || failure(bytes!["Enum case ", class.name, "::", constant, " is not a backed case"]);
    class.declaration.backing_type.as_ref().map(drop).ok_or_else(unbacked)
}

#[builtin(stays_inside, method = "ReflectionEnumBackedCase::getBackingValue")]
fn get_backing_value(vm: &Vm, this: &Object) -> Result<Value> {
    vm.read_property(&ops::to_object(vm, &constant::get_value(vm, this)?)?, &"value".into(), None)
}
