//! The members that every enum has, and those that none may have.

use minivm_lang::opline::{Modifiers, PropertyDeclaration, TypeDeclaration, TypeMask, Visibility};

use super::methods::key_of;
use super::{Linker, Outcome};
use crate::builtin::Builtin;
use crate::{Function, Str, bytes, permanent};

#[rustfmt::skip]
const FORBIDDEN_METHODS: [&str; 14] = [
    "__construct", "__destruct", "__clone", "__get", "__set", "__unset", "__isset", "__toString", "__debugInfo",
    "__serialize", "__unserialize", "__sleep", "__wakeup", "__set_state",
];

impl Linker<'_> {
    pub(super) fn add_enum_members(&mut self) -> Outcome {
        let string =
            TypeDeclaration { mask: TypeMask::STRING, classes: Vec::new(), text: "string".into(), is_iterable: false };
        self.add_case_property("name", string);
        self.add_enum_methods("UnitEnum")?;
        if let Some(backing) = &self.class.declaration.backing_type {
            self.add_case_property("value", backing.clone());
            self.add_enum_methods("BackedEnum")?;
        }
        Ok(())
    }

    fn add_case_property(&mut self, name: &str, declared: TypeDeclaration) {
        let modifiers = Modifiers { is_readonly: true, ..Modifiers::default() };
        let line = self.class.declaration.line;
        let declaration =
            PropertyDeclaration::plain(name.as_bytes().into(), modifiers, Visibility::Protected, Some(declared), line);
        self.add_property(&declaration, |_| Str::empty());
    }

    /// The library keeps the bodies with the interface that declares them.
    fn add_enum_methods(&mut self, interface: &'static str) -> Outcome {
        let (class, interface) = (self.class, self.vm.builtin_class(interface));
        for stub in &interface.declaration.methods {
            let key = key_of(&stub.name);
            if class.declaration.methods.iter().any(|method| method.name.eq_ignore_ascii_case(&key)) {
                return self.fail(bytes!["Cannot redeclare ", class.name, "::", key, "()"]);
            }
            let body = interface.builtin.and_then(|builtin| builtin.method(&stub.name));
            let name: &String =
                // SAFETY: only its class keeps it, and only the VM keeps that.
                unsafe { permanent::keep(String::from_utf8_lossy(&bytes![class.name, "::", stub.name]).into_owned()) };
            // SAFETY: only its class keeps it, and only the VM keeps that.
            let body = unsafe { permanent::keep(Builtin { name, ..*body.expect("the library implements enums") }) };
            let modifiers = Modifiers { is_abstract: false, ..stub.modifiers };
            let method = Function::builtin_method(body, stub.clone(), class).renamed(Str::new(&stub.name), modifiers);
            self.members.methods.insert(key, method.leak());
        }
        Ok(())
    }

    pub(super) fn verify_enum(&self) -> Outcome {
        let class = self.class;
        let is_backed = class.declaration.backing_type.is_some();
        if class.properties.len() > 1 + usize::from(is_backed) {
            return self.fail(bytes!["Enum ", class.name, " cannot include properties"]);
        }
        if let Some(method) = FORBIDDEN_METHODS.iter().find(|name| class.method(name.as_bytes()).is_some()) {
            return self.fail(bytes!["Enum ", class.name, " cannot include magic method ", method]);
        }
        if class.interfaces.iter().any(|interface| interface.is_builtin("Serializable")) {
            return self.fail(bytes!["Enum ", class.name, " cannot implement the Serializable interface"]);
        }
        Ok(())
    }
}
