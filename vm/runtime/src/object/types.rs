//! Declared types that may name classes, and the checks of typed properties and of the references that they hold.

use minivm_lang::opline::{CATCHES, Opcode, Opline, TypeDeclaration};

use super::Scope;
use crate::{Class, Property, Reference, Throw, Value, Vm, bytes, ops};

/// The type as messages print it, where `self` and `parent` are those of `scope` and `static` is `called`.
pub(crate) fn type_text(declared: &TypeDeclaration, scope: Scope, called: Scope) -> Vec<u8> {
    let resolve = |part: &str| {
        let word = part.trim_end_matches(['?', '|']);
        let class = match word {
            "self" => scope,
            "parent" => scope.and_then(|scope| scope.parent),
            "static" => called,
            _ => None,
        };
        bytes![class.map_or(word.as_bytes(), Class::display_name), part[word.len()..]]
    };
    declared.text.split_inclusive(['?', '|']).flat_map(resolve).collect()
}

impl Property {
    /// `Class::$name`.
    pub fn label(&self) -> Vec<u8> {
        bytes![self.class.display_name(), "::$", self.name]
    }

    /// `property Class::$name of type T`.
    pub(crate) fn describe_with_type(&self) -> Vec<u8> {
        let text = self.declaration.declared_type.as_ref().map_or("mixed", |declared| &declared.text);
        bytes!["property ", self.label(), " of type ", text]
    }

    /// Whether `value` is known to fit, without looking anything up.
    #[inline(always)]
    pub fn surely_accepts(&self, value: &Value) -> bool {
        self.declaration.declared_type.as_ref().is_none_or(|declared| {
            declared.mask.contains(value.tag().type_mask())
                || value
                    .as_object()
                    .is_some_and(|object| self.accepted.get().is_some_and(|own| object.class().is_a(own)))
        })
    }
}

impl Vm {
    /// Whether objects of `class` are of the declared type. `self` and `parent` are those of `scope`.
    pub fn class_fits(&self, class: &'static Class, declared: &TypeDeclaration, scope: Scope, called: Scope) -> bool {
        self.fitting_ancestor(class, declared, scope, called).is_some()
    }

    /// If [`Vm::class_fits`], the most general class or interface of `class` that is known to fit too.
    pub(crate) fn fitting_ancestor(
        &self,
        class: &'static Class,
        declared: &TypeDeclaration,
        scope: Scope,
        called: Scope,
    ) -> Option<&'static Class> {
        let resolve = |name: &[u8]| match name {
            _ if *class.name == *name => Some(class),
            b"self" => scope,
            b"parent" => scope?.parent,
            b"static" => called,
            _ => self.class(name),
        };
        let ancestor = |name: &[u8]| resolve(name).filter(|wanted| class.is_a(wanted));
        declared.classes.iter().find_map(|all| match &all[..] {
            [name] => ancestor(name),
            _ => all.iter().all(|name| ancestor(name).is_some()).then_some(class),
        })
    }

    /// Whether `value` is of the declared type as it stands.
    pub fn fits(&self, value: &Value, declared: &TypeDeclaration, scope: Scope, called: Scope) -> bool {
        value.as_object().is_some_and(|object| self.class_fits(object.class(), declared, scope, called))
            || ops::fits_type(self, value, declared.mask)
    }

    /// `value` as `property` would hold it, if it can.
    pub(super) fn coerce_for(&self, property: &Property, value: &Value) -> Result<Option<Value>, Throw> {
        let Some(declared) = &property.declaration.declared_type else { return Ok(Some(value.clone())) };
        if !self.fits(value, declared, Some(property.class), None) {
            return ops::coerce(self, value, declared.mask, self.is_strict());
        }
        if let Some(object) = value.as_object() {
            property.accepted.set(self.fitting_ancestor(object.class(), declared, Some(property.class), None));
        }
        Ok(Some(value.clone()))
    }

    pub fn check_property(&self, property: &Property, value: Value) -> Result<Value, Throw> {
        if property.surely_accepts(&value) {
            return Ok(value);
        }
        let refusal = || bytes!["Cannot assign ", ops::value_name(&value), " to ", property.describe_with_type()];
        self.coerce_for(property, &value)?.ok_or_else(|| match value.as_object() {
            // The exception takes its id before the refused object gives up its own.
            Some(_) => self.exception_with_code("TypeError", refusal(), 0),
            None => Throw::type_error(refusal()),
        })
    }

    /// `value` as every typed property that holds `reference` would hold it.
    pub(crate) fn check_reference(&self, reference: &Reference, value: Value) -> Result<Value, Throw> {
        let mut agreed: Option<(&Property, Value)> = None;
        for property in reference.constraints() {
            let refusal = |held_by: Vec<u8>| {
                Throw::type_error(bytes!["Cannot assign ", ops::value_name(&value), " to reference held by ", held_by])
            };
            let coerced = self.coerce_for(property, &value)?.ok_or_else(|| refusal(property.describe_with_type()))?;
            let (first, earlier) = agreed.get_or_insert_with(|| (property, coerced.clone()));
            if earlier.tag() != coerced.tag() {
                let why = ", as this would result in an inconsistent type conversion";
                return Err(refusal(bytes![first.describe_with_type(), " and ", property.describe_with_type(), why]));
            }
        }
        Ok(agreed.map_or(value, |(_, coerced)| coerced))
    }

    /// If `opline` binds a caught exception, that has to fit every property that holds `reference` as it stands.
    pub(crate) fn check_if_caught(&self, opline: &Opline, reference: &Reference, value: Value) -> Result<Value, Throw> {
        if opline.opcode != Opcode::Assign || opline.extended & CATCHES == 0 {
            return Ok(value);
        }
        let refuses = |property: &&Property| {
            let declared = property.declaration.declared_type.as_ref();
            declared.is_some_and(|declared| !self.fits(&value, declared, Some(property.class), None))
        };
        let Some(holder) = reference.constraints().into_iter().find(refuses) else { return Ok(value) };
        let held_by = holder.describe_with_type();
        Err(Throw::type_error(bytes!["Cannot assign ", ops::value_name(&value), " to reference held by ", held_by]))
    }

    /// Assigns through a reference, checking the types of the properties that hold it. Returns what was stored.
    pub fn assign_reference(&self, reference: &Reference, value: Value) -> Result<Value, Throw> {
        let value = if reference.is_typed() { self.check_reference(reference, value)? } else { value };
        reference.set(value.clone());
        Ok(value)
    }

    /// Makes the content of `reference` fit `property`, which is about to hold it.
    pub(crate) fn admit_reference(&self, property: &Property, reference: &Reference) -> Result<(), Throw> {
        let value = reference.get();
        let coerced = self.check_property(property, value.clone())?;
        match reference.constraints().first().filter(|_| coerced.tag() != value.tag()) {
            None => {
                reference.set(coerced);
                Ok(())
            }
            Some(holder) => {
                let held = bytes![
                    "Reference with value of type ",
                    ops::type_name(&value),
                    " held by ",
                    holder.describe_with_type()
                ];
                Err(Throw::type_error(bytes![held, " is not compatible with ", property.describe_with_type()]))
            }
        }
    }
}
