//! The identities of objects, and the relatives of classes.

use crate::core::introspection::{find, require_object_or_name};
use crate::prelude::*;

/// The names of some relatives of a class, each under itself.
fn relatives(
    call: &Call,
    subject: &Value,
    autoload: bool,
    list: fn(&'static Class) -> Vec<&'static Class>,
) -> Result<OrFalse<Array>> {
    require_object_or_name(call, subject)?;
    let mut class = subject.as_object().map(Object::class);
    if let Some(name) = subject.as_str() {
        class = find(call.vm, name, autoload)?;
        if class.is_none() {
            let attempt = if autoload { " and could not be loaded" } else { "" };
            call.warning(bytes!["Class ", name, " does not exist", attempt])?;
        }
    }
    let entry = |class: &Class| (Key::from(class.name.clone()), Value::from(class.name.clone()));
    Ok(OrFalse(class.map(|class| list(class).into_iter().map(entry).collect())))
}

#[builtin(no_side_effects)]
fn class_implements(
    call: &Call,
    #[declared("")] object_or_class: &Value,
    #[default(true)] autoload: bool,
) -> Result<OrFalse<Array>> {
    relatives(call, object_or_class, autoload, |class| class.interfaces.clone())
}

#[builtin(no_side_effects)]
fn class_parents(
    call: &Call,
    #[declared("")] object_or_class: &Value,
    #[default(true)] autoload: bool,
) -> Result<OrFalse<Array>> {
    relatives(call, object_or_class, autoload, |class| class.lineage().skip(1).collect())
}

#[builtin(stays_inside)]
fn class_uses(
    call: &Call,
    #[declared("")] object_or_class: &Value,
    #[default(true)] autoload: bool,
) -> Result<OrFalse<Array>> {
    relatives(call, object_or_class, autoload, |class| class.traits.clone())
}

#[builtin(no_side_effects)]
fn spl_object_id(object: &Object) -> i64 {
    object.id().into()
}

#[builtin(no_side_effects)]
pub(crate) fn spl_object_hash(object: &Object) -> Str {
    let mut digits = [b'0'; 32];
    for (digit, shift) in digits[8..16].iter_mut().rev().zip((0..).step_by(4)) {
        *digit = b"0123456789abcdef"[(object.id() >> shift & 15) as usize];
    }
    Str::new(&digits)
}
