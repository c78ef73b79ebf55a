//! Finding static properties.

use minivm_lang::opline::ClassKind;

use super::Scope;
use crate::class::{PropertyStorage, is_visible};
use crate::{Class, Property, Throw, Variable, Vm, bytes};

impl Vm {
    /// The static property `class::$name`, as code in `scope` sees it.
    pub fn static_property(
        &self,
        class: &'static Class,
        name: &[u8],
        scope: Scope,
    ) -> Result<(&'static Property, &'static Variable), Throw> {
        let undeclared =
            || Throw::error(bytes!["Access to undeclared static property ", class.display_name(), "::$", name]);
        let property = *class.properties.get(name).ok_or_else(undeclared)?;
        if !is_visible(property.declaration.modifiers.visibility, property.class, property.origin, scope) {
            return Err(property.hidden(class));
        }
        let PropertyStorage::Static(variable) = property.storage else { return Err(undeclared()) };
        self.initialize_statics(class)?;
        if class.kind() == ClassKind::Trait {
            let advice = " is deprecated, it should only be accessed on a class using the trait";
            self.deprecated(bytes!["Accessing static trait property ", property.label(), advice])?;
        }
        Ok((property, variable))
    }
}
