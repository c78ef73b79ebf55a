//! `ReflectionType` and its kinds. A type is known by its canonical text.

use minivm_lang::opline::{TypeDeclaration, TypeMask};

use super::class::ReflectionClass;
use super::{REFLECTOR, Subject, new_reflector};
use crate::prelude::*;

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

fn text(this: &Object) -> Result<Str> {
    if let Subject::Type(text) = &*super::subject(this) { Ok(text.clone()) } else { Err(super::unconstructed()) }
}

fn name(text: &[u8]) -> &[u8] {
    text.strip_prefix(b"?").unwrap_or(text)
}

#[class(abstract, of = text, handlers = REFLECTOR, stays_inside)]
impl ReflectionType for Str {
    alias!(ReflectionClass: __clone);

    #[method(no_side_effects, tentative)]
    fn allows_null(&self) -> bool {
        self.starts_with(b"?") || self.ends_with(b"|null") || matches!(&**self, b"null" | b"mixed")
    }

    fn __to_string(&self) -> Str {
        self.clone()
    }
}

#[class(extends = "ReflectionType", of = text, tentative, stays_inside)]
impl ReflectionNamedType for Str {
    #[method(no_side_effects)]
    fn get_name(&self) -> &[u8] {
        name(self)
    }

    #[method(no_side_effects)]
    fn is_builtin(&self) -> bool {
        BUILTIN_NAMES.split(' ').any(|known| known.as_bytes() == name(self))
    }
}

#[class(extends = "ReflectionType", of = text, stays_inside)]
impl ReflectionUnionType for Str {
    fn get_types(&self, vm: &Vm) -> Result<Array> {
        let separator = if self.contains(&b'|') { b'|' } else { b'&' };
        let member = |text: &[u8]| match text {
            [b'(', inside @ .., b')'] => from_text(vm, inside),
            _ => from_text(vm, text),
        };
        Ok(self.split(|&byte| byte == separator).map(member).map(Value::from).collect())
    }
}

#[class(extends = "ReflectionType")]
impl ReflectionIntersectionType {
    alias!(ReflectionUnionType: get_types);
}
