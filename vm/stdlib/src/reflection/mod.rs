//! Reflection. Each reflector keeps a [`Subject`] as its native state, and reads the compiler's own declarations.

extension!(reflection, REFLECTION_MEMBERS, Extension { name: "Reflection" });

pub mod attribute;
pub mod class;
pub mod constant;
mod describe;
pub mod enums;
pub mod extension;
pub mod function;
mod lazy;
mod members;
pub mod method;
pub mod parameter;
pub mod property;
mod routine;
pub mod running;
pub mod types;

use std::cell::RefCell;

use minivm_lang::opline::{Attribute, Modifiers, Visibility};
use minivm_runtime::{ClassConstant, Property};
use routine::Routine;

use crate::prelude::*;

const REFLECTOR: Handlers = Handlers { is_cloneable: false, is_serializable: false, ..Handlers::NONE };

#[derive(Clone, Default)]
enum Subject {
    /// The constructor has not run, or all that there is to know is in the reflector's value.
    #[default]
    None,
    Class(&'static Class),
    Routine(Routine),
    Parameter(Routine, usize),
    Property(&'static Property),
    DynamicProperty(&'static Class, Str),
    ClassConstant(&'static ClassConstant),
    Constant(Str),
    Type(Str),
    Attribute(std::rc::Rc<attribute::Use>),
    Extension(&'static Extension),
}

#[derive(Default)]
struct State {
    subject: RefCell<Subject>,
    /// The object, generator, fiber or reference that is reflected.
    value: Held,
}

impl Native for State {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.value.trace(visit);
        if let Subject::Routine(routine) | Subject::Parameter(routine, _) = &*self.subject.borrow() {
            visit(&routine.closure);
        }
    }
}

/// Not to be kept while PHP code runs, which may construct the reflector again.
#[inline]
fn subject(this: &Object) -> std::cell::Ref<'_, Subject> {
    this.native::<State>().subject.borrow()
}

fn reflected_value(this: &Object) -> Value {
    this.native::<State>().value.get()
}

fn unconstructed() -> Throw {
    Throw::error("Internal error: Failed to retrieve the reflection object")
}

/// Gives a reflector its subject, and its properties `name` and `class` as far as it has those.
fn attach(this: &Object, subject: Subject, names: &[&Str]) {
    this.native::<State>().subject.replace(subject);
    for (slot, &name) in (0..).zip(names) {
        this.replace(slot, name.clone().into())
            .as_reference()
            .inspect(|old| old.remove_constraint(this.class().slots[slot as usize]));
    }
}

fn new_reflector(vm: &Vm, class: &'static str, subject: Subject, names: &[&Str]) -> Object {
    let class = vm.builtin_class(class);
    let name = |slot: usize| names.get(slot).map_or(Value::UNINITIALIZED, |&name| name.clone().into());
    let object = Object::new(class, (0..class.slots.len()).map(name));
    object.start_native(State { subject: RefCell::new(subject), value: Held::default() });
    object
}

fn failure(message: impl AsRef<[u8]>) -> Throw {
    Throw::of_class("ReflectionException", message)
}

fn failure_with_code(vm: &Vm, message: Vec<u8>, code: i64) -> Throw {
    vm.exception_with_code("ReflectionException", message, code)
}

fn missing_class(name: &[u8]) -> Vec<u8> {
    bytes!["Class \"", name, "\" does not exist"]
}

type ObjectOrName<'a> = OneOf<'a, { OBJECT | STRING }>;

/// The class of an object, or the one that a string names.
fn class_from(vm: &Vm, value: &Value) -> Result<&'static Class> {
    let Some(object) = value.as_object() else {
        let name = ops::to_string(vm, value)?;
        return vm.load_class(&name)?.ok_or_else(|| failure(missing_class(&name)));
    };
    Ok(object.class())
}

/// The namespace, and the rest of the name.
fn split_name(name: &[u8]) -> (&[u8], &[u8]) {
    memchr::memrchr(b'\\', name).filter(|&at| at > 0).map_or((b"", name), |at| (&name[..at], &name[at + 1..]))
}

fn doc_comment(comment: &Option<Box<[u8]>>) -> OrFalse<Str> {
    OrFalse(comment.as_deref().map(Str::new))
}

fn is_deprecated(attributes: &[Attribute]) -> bool {
    Attribute::find(attributes, "Deprecated").is_some()
}

const PUBLIC: i64 = 1;
const PROTECTED: i64 = 2;
const PRIVATE: i64 = 4;
const STATIC: i64 = 16;
const FINAL: i64 = 32;
const ABSTRACT: i64 = 64;
const READONLY: i64 = 128;
const VIRTUAL: i64 = 512;
const PROTECTED_SET: i64 = 2048;
const PRIVATE_SET: i64 = 4096;
const READONLY_CLASS: i64 = 65536;

fn bit_if(holds: bool, bit: i64) -> i64 {
    if holds { bit } else { 0 }
}

fn modifier_bits(modifiers: Modifiers) -> i64 {
    let visibility = match modifiers.visibility {
        Visibility::Public => PUBLIC,
        Visibility::Protected => PROTECTED,
        Visibility::Private => PRIVATE,
    };
    visibility
        | bit_if(modifiers.is_static, STATIC)
        | bit_if(modifiers.is_final, FINAL)
        | bit_if(modifiers.is_abstract, ABSTRACT)
        | bit_if(modifiers.is_readonly, READONLY)
}

/// The keywords among `order` that `bits` has.
fn modifier_names(bits: i64, order: &[i64]) -> impl Iterator<Item = &'static str> {
    order.iter().filter(move |&bit| bits & bit != 0).map(|&bit| match bit {
        PUBLIC => "public",
        PROTECTED => "protected",
        PRIVATE => "private",
        STATIC => "static",
        FINAL => "final",
        ABSTRACT => "abstract",
        VIRTUAL => "virtual",
        PROTECTED_SET => "protected(set)",
        PRIVATE_SET => "private(set)",
        _ => "readonly",
    })
}

#[class(tentative, stays_inside)]
impl Reflection {
    #[method(static)]
    fn get_modifier_names(modifiers: i64) -> Array {
        let visibility = modifiers & (PUBLIC | PROTECTED | PRIVATE);
        let bits = if visibility.count_ones() > 1 { modifiers ^ visibility } else { modifiers };
        let order = [
            ABSTRACT,
            FINAL,
            VIRTUAL,
            PUBLIC,
            PROTECTED,
            PRIVATE,
            PROTECTED_SET,
            PRIVATE_SET,
            STATIC,
            READONLY | READONLY_CLASS,
        ];
        modifier_names(bits, &order).map(Value::from).collect()
    }
}

#[class(interface, extends = "Stringable")]
impl Reflector {}

#[class(extends = "Exception")]
impl ReflectionException {}
