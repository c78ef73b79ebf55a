//! The constants of a class that is being linked.

use minivm_lang::opline::{ClassKind, ConstantDeclaration, Visibility};

use super::{Check, Linker, Outcome, access_level};
use crate::{ClassConstant, Str, bytes, permanent};

impl ClassConstant {
    pub(super) fn title(&self) -> Vec<u8> {
        bytes![self.class.display_name(), "::", self.name]
    }
}

impl Linker<'_> {
    pub(super) fn add_constant(&mut self, declaration: &ConstantDeclaration) {
        let (name, class, declaration) = (Str::new(&declaration.name), self.class, declaration.clone());
        let (value, is_being_evaluated, is_being_reported) = Default::default();
        let constant = ClassConstant { name, class, declaration, value, is_being_evaluated, is_being_reported };
        // SAFETY: only its class keeps it, and only the VM keeps that.
        self.members.constants.insert(constant.name.clone(), unsafe { permanent::keep(constant) });
    }

    /// Takes a constant of the parent or of an interface, or checks the one that stands in its place.
    pub(super) fn inherit_constant(&mut self, parent: &'static ClassConstant) -> Outcome {
        let modifiers = parent.declaration.modifiers;
        if modifiers.visibility == Visibility::Private {
            return Ok(());
        }
        let child = *self.members.constants.entry(parent.name.clone()).or_insert(parent);
        if child.class == parent.class {
            return Ok(());
        }
        let is_narrower = child.declaration.modifiers.visibility > modifiers.visibility;
        if modifiers.is_final && (!is_narrower || parent.class.kind() == ClassKind::Interface) {
            return self.fail(bytes![child.title(), " cannot override final constant ", parent.title()]);
        }
        let name = self.class.display_name();
        if child.class != self.class {
            let both = bytes![child.title(), " and ", parent.title()];
            return self.fail(bytes![
                self.class.kind_title(),
                " ",
                name,
                " inherits both ",
                both,
                ", which is ambiguous"
            ]);
        }
        if is_narrower {
            return self.fail(access_level(&child.title(), modifiers.visibility, parent.class));
        }
        self.check(Check::Constant { child, parent })
    }
}
