//! `ReflectionType` and its kinds. A type is known by its canonical text.

use minivm_lang::opline::{TypeDeclaration, TypeMask};

use super::{Subject, new_reflector, reflector};
use crate::prelude::*;

pub const CLASSES: &[BuiltinClass] = &[
    reflector(BuiltinClass::new(
        "ReflectionType",
        "abstract class ReflectionType {
            private function __clone(): void {}
            function allowsNull(): bool {}
            function __toString(): string {}
        }",
        methods! { super::refuse_clone as "ReflectionType::__clone", allows_null, text },
    )),
    reflector(BuiltinClass::new(
        "ReflectionNamedType",
        "class ReflectionNamedType extends ReflectionType {
            function getName(): string {}
            function isBuiltin(): bool {}
        }",
        methods! { get_name, is_builtin },
    )),
    reflector(BuiltinClass::new(
        "ReflectionUnionType",
        "class ReflectionUnionType extends ReflectionType {
            function getTypes(): array {}
        }",
        methods! { get_types },
    )),
    reflector(BuiltinClass::new(
        "ReflectionIntersectionType",
        "class ReflectionIntersectionType extends ReflectionType {
            function getTypes(): array {}
        }",
        methods! { get_types as "ReflectionIntersectionType::getTypes" },
    )),
];

const BUILTIN_NAMES: &str = "array bool callable false float int iterable mixed never null object string true void";

pub(super) fn reflect(vm: &Vm, declared: Option<&TypeDeclaration>) -> Option<Object> {
    declared.map(|declared| match (declared.is_iterable, declared.mask.contains(TypeMask::NULL)) {
        (true, true) => from_text(vm, b"?iterable"),
        (true, false) => from_text(vm, b"iterable"),
        (false, _) => from_text(vm, declared.text.as_bytes()),
    })
}

pub(super) fn from_text(vm: &Vm, text: &[u8]) -> Object {
    let class = match (text.contains(&b'|'), text.contains(&b'&')) {
        (true, _) => "ReflectionUnionType",
        (false, true) => "ReflectionIntersectionType",
        (false, false) => "ReflectionNamedType",
    };
    new_reflector(vm, class, Subject::Type(Str::new(text)), &[])
}

#[builtin(stays_inside, method = "ReflectionType::__toString")]
fn text(this: &Object) -> Result<Str> {
    if let Subject::Type(text) = super::subject(this) { Ok(text) } else { Err(super::unconstructed()) }
}

fn name(text: &[u8]) -> &[u8] {
    text.strip_prefix(b"?").unwrap_or(text)
}

getters! {
    |vm, it| text;
    allows_null "ReflectionType::allowsNull" =>
        it.starts_with(b"?") || it.ends_with(b"|null") || matches!(&*it, b"null" | b"mixed"),
    get_name "ReflectionNamedType::getName" => name(&it),
    is_builtin "ReflectionNamedType::isBuiltin" => BUILTIN_NAMES.split(' ').any(|known| known.as_bytes() == name(&it)),
}

#[builtin(stays_inside, method = "ReflectionUnionType::getTypes")]
fn get_types(vm: &Vm, this: &Object) -> Result<Array> {
    let text = text(this)?;
    let separator = if text.contains(&b'|') { b'|' } else { b'&' };
    let member = |text: &[u8]| match text {
        [b'(', inside @ .., b')'] => from_text(vm, inside),
        _ => from_text(vm, text),
    };
    Ok(text.split(|&byte| byte == separator).map(member).map(Value::from).collect())
}
