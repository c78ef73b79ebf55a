//! The properties of a class that is being linked: redeclaration, hooks, and the layout of objects.

use std::cell::Cell;
use std::ops::Deref;
use std::rc::Rc;
use std::{mem, ptr};

use minivm_lang::opline::{Code, PropertyDeclaration, Visibility};

use super::checks::{Method, Typed, Variance};
use super::{Check, Linker, Outcome, access_level};
use crate::builtin::Virtual;
use crate::class::{PropertyStorage, visibility_name};
use crate::{Function, Property, Str, Variable, bytes, permanent};

/// The slot of a property that needs a new one.
const UNPLACED: u32 = u32::MAX;

pub(super) enum Draft {
    Own(Box<Property>),
    Inherited(&'static Property),
}

impl Deref for Draft {
    type Target = Property;

    fn deref(&self) -> &Property {
        match self {
            Self::Own(property) => property,
            Self::Inherited(property) => property,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hook {
    Get,
    Set,
}

impl Property {
    pub(super) fn title(&self) -> Vec<u8> {
        bytes![self.class.display_name(), "::$", self.name]
    }

    pub(super) fn hook(&self, hook: Hook) -> Option<&'static Function> {
        if hook == Hook::Get { self.get } else { self.set }
    }

    pub(super) fn is_virtual_here(&self) -> bool {
        matches!(self.storage, PropertyStorage::Virtual)
    }

    /// Whether it can be read, or written, with a hook or without.
    fn supports(&self, hook: Hook) -> bool {
        let is_stored = !self.is_virtual_here() && (hook == Hook::Get || !self.declaration.modifiers.is_readonly);
        is_stored || self.hook(hook).is_some() || self.native.is_some()
    }

    pub(super) fn typed(&self) -> Typed {
        Typed { class: self.class, declared: self.declaration.declared_type.clone() }
    }

    fn copy(&self) -> Self {
        let (name, declaration) = (self.name.clone(), self.declaration.clone());
        Self { name, declaration, accepted: Cell::new(None), ..*self }
    }
}

impl Linker<'_> {
    /// `file_of` says where a hook was written.
    pub(super) fn add_property(&mut self, declaration: &PropertyDeclaration, file_of: impl Fn(Hook) -> Str) {
        let hook = |code: &Option<Rc<Code>>, hook| Some(self.new_method(code.as_ref()?, file_of(hook)).leak());
        let builtin = self.class.file.is_none().then(|| self.vm.library().class(&self.class.name)).flatten();
        let is_it = |own: &&Virtual| *own.name().as_bytes() == *declaration.name;
        let native = builtin.and_then(|(builtin, _)| builtin.virtuals.iter().find(is_it));
        let property = Property {
            native,
            name: Str::new(&declaration.name),
            class: self.class,
            origin: self.class,
            declaration: declaration.clone(),
            storage: match declaration.modifiers.is_static {
                // SAFETY: only its class keeps it, and only the VM keeps that.
                true => PropertyStorage::Static(unsafe { permanent::keep(Variable::boxed()) }),
                false if declaration.is_virtual || native.is_some() => PropertyStorage::Virtual,
                false => PropertyStorage::Slot(UNPLACED),
            },
            get: hook(&declaration.get, Hook::Get),
            set: hook(&declaration.set, Hook::Set),
            accepted: Cell::new(None),
        };
        self.properties.insert(property.name.clone(), Draft::Own(Box::new(property)));
    }

    /// Takes a property of the parent or of an interface, or checks the one that stands in its place.
    pub(super) fn inherit_property(&mut self, parent: &'static Property) -> Outcome {
        let draft = self.properties.entry(parent.name.clone()).or_insert(Draft::Inherited(parent));
        if ptr::eq(&**draft, parent) || parent.declaration.modifiers.visibility == Visibility::Private {
            return Ok(());
        }
        let (mut child, is_own) = (draft.copy(), draft.class == self.class);
        let hooks_before = [child.get.is_some(), child.set.is_some()];
        self.check_redeclaration(&child, parent)?;
        if parent.slot().is_some() || parent.native.is_some() {
            (child.storage, child.native) = (parent.storage, parent.native);
        }
        if parent.declaration.modifiers.visibility == Visibility::Protected || !parent.is_virtual_here() {
            child.origin = parent.origin;
        }
        child.get = self.inherit_hook(&child, parent, Hook::Get)?;
        child.set = self.inherit_hook(&child, parent, Hook::Set)?;
        let variance = match (parent.is_virtual_here(), parent.get, parent.set) {
            (true, Some(_), None) => Variance::Covariant,
            (true, None, Some(_)) => Variance::Contravariant,
            _ => Variance::Invariant,
        };
        self.overriding.insert(bytes!["$", child.name]);
        self.check(Check::Property { child: child.typed(), parent, variance })?;
        if is_own || hooks_before != [child.get.is_some(), child.set.is_some()] {
            self.properties.insert(child.name.clone(), Draft::Own(Box::new(child)));
        }
        Ok(())
    }

    fn check_redeclaration(&self, child: &Property, parent: &Property) -> Outcome {
        let (own, inherited) = (child.declaration.modifiers, parent.declaration.modifiers);
        let (own_set, inherited_set) = (child.declaration.set_visibility, parent.declaration.set_visibility);
        let title = bytes![self.class.display_name(), "::$", child.name];
        if inherited.is_final || inherited_set == Visibility::Private {
            return self.fail(bytes!["Cannot override final property ", parent.title()]);
        }
        if own.is_static != inherited.is_static {
            let (from, to) = if own.is_static { ("non static ", "static ") } else { ("static ", "non static ") };
            return self.fail(bytes!["Cannot redeclare ", from, parent.title(), " as ", to, title]);
        }
        let is_abstract = [parent.get, parent.set].iter().flatten().any(|hook| hook.modifiers.is_abstract);
        if own.is_readonly != inherited.is_readonly && !is_abstract {
            let (from, to) = if own.is_readonly { ("non-readonly", "readonly") } else { ("readonly", "non-readonly") };
            return self.fail(bytes!["Cannot redeclare ", from, " property ", parent.title(), " as ", to, " ", title]);
        }
        let is_never_set = parent.is_virtual_here() && parent.set.is_none();
        if own_set != own.visibility && own_set > inherited_set && !is_never_set {
            let (level, weaker) = match inherited_set == inherited.visibility {
                true => (bytes!["omitted"], ""),
                false => (bytes![visibility_name(inherited_set), "(set)"], " or weaker"),
            };
            let source = bytes![" (as in class ", parent.class.display_name(), ")"];
            return self.fail(bytes!["Set access level of ", title, " must be ", level, source, weaker]);
        }
        if own.visibility > inherited.visibility {
            return self.fail(access_level(&title, inherited.visibility, parent.class));
        }
        Ok(())
    }

    /// The hook that the child ends up with.
    fn inherit_hook(
        &mut self,
        child: &Property,
        parent: &Property,
        hook: Hook,
    ) -> Result<Option<&'static Function>, crate::Throw> {
        let Some(own) = child.hook(hook) else {
            return Ok(parent.hook(hook).filter(|inherited| !inherited.modifiers.is_abstract || !child.supports(hook)));
        };
        if parent.supports(hook) {
            self.overriding.insert(own.name().to_vec());
        }
        if let Some(inherited) = parent.hook(hook).filter(|&inherited| !ptr::eq(inherited, own)) {
            if inherited.modifiers.is_final {
                return self.fail(bytes!["Cannot override final property hook ", inherited.qualified_name(), "()"]);
            }
            self.check_modifiers(own, inherited)?;
            // The type of what a `get` hook returns, and of a plain `set` hook's value, is the property's.
            self.check(Check::Method { child: Method::of(own), parent: Method::of(inherited) })?;
        }
        Ok(Some(own))
    }

    /// Gives new properties the slots after the parent's.
    pub(super) fn lay_out_properties(&mut self) {
        let mut slots = self.class.parent.map_or_else(Vec::new, |parent| parent.slots.clone());
        for (name, draft) in mem::take(&mut self.properties) {
            let property: &'static Property = match draft {
                Draft::Inherited(property) => property,
                Draft::Own(mut property) => {
                    if let PropertyStorage::Slot(slot @ UNPLACED) = &mut property.storage {
                        *slot = slots.len() as u32;
                    }
                    // SAFETY: only its class keeps it, and only the VM keeps that.
                    unsafe { permanent::keep(property) }
                }
            };
            match property.storage {
                PropertyStorage::Slot(slot) if slot as usize == slots.len() => slots.push(property),
                PropertyStorage::Slot(slot) => slots[slot as usize] = property,
                _ => {}
            }
            self.members.properties.insert(name, property);
        }
        self.members.slots = slots;
    }
}
