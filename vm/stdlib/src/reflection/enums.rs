//! `ReflectionEnum` and its cases.

use minivm_lang::opline::ClassKind;
use minivm_runtime::ClassConstant;

use super::class::ReflectionClass;
use super::constant::ReflectionClassConstant;
use super::{ObjectOrName, class, constant, failure, types};
use crate::prelude::*;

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

#[class(extends = "ReflectionClass", of = class::reflected, stays_inside)]
impl ReflectionEnum for Class {
    fn __construct(vm: &Vm, this: &Object, object_or_class: ObjectOrName) -> Result<()> {
        let class =
            <Self as ReflectionClass>::__construct(vm, this, object_or_class).and_then(|()| class::reflected(this))?;
        match class.kind() {
            ClassKind::Enum => Ok(()),
            _ => Err(super::failure_with_code(vm, bytes!["Class \"", class.name, "\" is not an enum"], -1)),
        }
    }

    fn has_case(&'static self, name: &[u8]) -> bool {
        self.constants.get(name).is_some_and(|own| own.declaration.is_case)
    }

    #[method(returns = "ReflectionEnumUnitCase")]
    fn get_case(&'static self, vm: &Vm, name: &[u8]) -> Result<Object> {
        match self.constants.get(name) {
            Some(case) if case.declaration.is_case => Ok(reflect_case(vm, case)),
            Some(_) => Err(failure(bytes![self.name, "::", name, " is not a case"])),
            None => Err(failure(bytes!["Case ", self.name, "::", name, " does not exist"])),
        }
    }

    fn get_cases(&'static self, vm: &Vm) -> Array {
        cases(vm, self)
    }

    fn is_backed(&'static self) -> bool {
        self.declaration.backing_type.is_some()
    }

    #[method(returns = "?ReflectionNamedType")]
    fn get_backing_type(&'static self, vm: &Vm) -> Option<Object> {
        types::reflect(vm, self.declaration.backing_type.as_ref())
    }
}

#[class(extends = "ReflectionClassConstant", stays_inside)]
impl ReflectionEnumUnitCase {
    fn __construct(vm: &Vm, this: &Object, class: ObjectOrName, constant: &[u8]) -> Result<()> {
        let found = <ClassConstant as ReflectionClassConstant>::__construct(vm, this, class, constant)
            .and_then(|()| constant::reflected(this))?;
        if found.declaration.is_case {
            Ok(())
        } else {
            Err(failure(bytes!["Constant ", found.class.name, "::", constant, " is not a case"]))
        }
    }

    #[method(returns = "ReflectionEnum")]
    alias!(ReflectionClassConstant: get_enum = get_declaring_class);

    #[method(returns = "UnitEnum")]
    alias!(ReflectionClassConstant: get_value);
}

#[class(extends = "ReflectionEnumUnitCase", of = constant::reflected, stays_inside)]
impl ReflectionEnumBackedCase for ClassConstant {
    fn __construct(vm: &Vm, this: &Object, class: ObjectOrName, constant: &[u8]) -> Result<()> {
        let class = ReflectionEnumUnitCase::__construct(vm, this, class, constant)
            .and_then(|()| constant::reflected(this))?
            .class;
        let unbacked = || failure(bytes!["Enum case ", class.name, "::", constant, " is not a backed case"]);
        class.declaration.backing_type.as_ref().map(drop).ok_or_else(unbacked)
    }

    #[method(returns = "string|int")]
    fn get_backing_value(&'static self, vm: &Vm) -> Result<Value> {
        vm.read_property(&ops::to_object(vm, &self.get_value(vm)?)?, &"value".into(), None)
    }
}
