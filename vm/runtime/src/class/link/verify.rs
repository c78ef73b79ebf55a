//! What can be checked only once a class has all its members.

use minivm_lang::opline::{Attribute, ClassKind, Visibility};

use super::checks::Method;
use super::{Check, Linker, Outcome};
use crate::{Function, Property, bytes};

/// How many of the missing methods a message lists.
const LISTED_METHODS: usize = 3;

fn hooks(property: &Property) -> impl Iterator<Item = &'static Function> {
    property.get.into_iter().chain(property.set)
}

impl Linker<'_> {
    pub(super) fn verify(&mut self) -> Outcome {
        let class = self.class;
        let mut own_properties = class.properties.values().filter(|property| property.class == class);
        own_properties.try_for_each(|property| self.verify_hooks(property))?;
        if matches!(class.kind(), ClassKind::Class | ClassKind::Enum) {
            self.verify_nothing_is_missing()?;
        }
        match class.kind() {
            ClassKind::Trait => Ok(()),
            ClassKind::Enum => self.verify_enum().and_then(|()| self.verify_overrides()),
            _ => self.verify_overrides(),
        }
    }

    fn verify_hooks(&mut self, property: &'static Property) -> Outcome {
        let (declaration, is_virtual) =
            (&property.declaration, property.is_virtual_here() && property.native.is_none());
        if is_virtual && declaration.default.is_some() {
            return self.fail(bytes!["Cannot specify default value for virtual hooked property ", property.title()]);
        }
        let returns_reference = property.get.is_some_and(|get| Method::of(get).code().returns_reference);
        if !is_virtual && returns_reference && property.set.is_some() {
            let title = bytes![self.class.display_name(), "::", property.name];
            return self.fail(bytes![
                "Get hook of backed property ",
                title,
                " with set hook may not return by reference"
            ]);
        }
        if is_virtual && declaration.set_visibility != declaration.modifiers.visibility && hooks(property).count() < 2 {
            let kind = if property.get.is_some() { "Read-only" } else { "Write-only" };
            let complaint = " must not specify asymmetric visibility";
            return self.fail(bytes![kind, " virtual property ", property.title(), complaint]);
        }
        match property.set.filter(|_| declaration.set.is_some()) {
            Some(hook) => self.check(Check::SetHook { property, hook: Method::of(hook) }),
            None => Ok(()),
        }
    }

    fn verify_nothing_is_missing(&self) -> Outcome {
        let (class, is_abstract) = (self.class, self.class.declaration.modifiers.is_abstract);
        let methods = class.methods.values().copied().chain(class.properties.values().flat_map(|p| hooks(p)));
        // No heir could supply a private one.
        let missing: Vec<_> = methods
            .filter(|method| method.modifiers.is_abstract)
            .filter(|method| !is_abstract || method.modifiers.visibility == Visibility::Private)
            .collect();
        if missing.is_empty() {
            return Ok(());
        }
        let mut listed: Vec<_> = missing.iter().take(LISTED_METHODS).map(|method| method.qualified_name()).collect();
        listed.extend((missing.len() > LISTED_METHODS).then(|| bytes!["..."]));
        let (count, noun) = (missing.len(), if missing.len() == 1 { "method" } else { "methods" });
        let complaint = match is_abstract || class.is_anonymous() || class.kind() == ClassKind::Enum {
            true => format!(" must implement {count} abstract {noun}"),
            false => format!(
                " contains {count} abstract {noun} and must therefore be declared abstract or implement the remaining {noun}"
            ),
        };
        let listed = listed.join(&b", "[..]);
        self.fail_at_run_time(bytes![class.kind_title(), " ", class.display_name(), complaint, " (", listed, ")"])
    }

    fn verify_overrides(&self) -> Outcome {
        let class = self.class;
        let is_unfounded = |attributes: &[Attribute], key: &[u8]| {
            Attribute::find(attributes, "Override").is_some() && !self.overriding.contains(key)
        };
        let complaint = |kind| format!(" has #[\\Override] attribute, but no matching parent {kind} exists");
        let verify_method = |key: &[u8], method: &'static Function| match method.scope == Some(class)
            && is_unfounded(&Method::of(method).code().attributes, key)
        {
            true => self.fail_at(method, bytes![method.qualified_name(), "()", complaint("method")]),
            false => Ok(()),
        };
        class.methods.iter().try_for_each(|(key, method)| verify_method(key, method))?;
        for property in class.properties.values().filter(|property| property.class == class) {
            if is_unfounded(&property.declaration.attributes, &bytes!["$", property.name]) {
                return self.fail(bytes![property.title(), complaint("property")]);
            }
            hooks(property).try_for_each(|hook| verify_method(hook.name(), hook))?;
        }
        Ok(())
    }
}
