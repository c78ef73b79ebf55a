//! The methods of a class that is being linked, and the rules for overriding one.

use std::ptr;
use std::rc::Rc;

use minivm_lang::opline::{Code, Visibility};

use super::checks::{Method, place_of};
use super::{Check, Linker, Outcome, access_level};
use crate::builtin::BuiltinClass;
use crate::{Function, Str, bytes};

pub(super) fn key_of(name: &[u8]) -> Str {
    Str::new(&name.to_ascii_lowercase())
}

impl Linker<'_> {
    pub(super) fn new_method(&self, code: &Rc<Code>, file: Str) -> Function {
        self.vm.new_function(code.clone(), file).in_scope(Some(self.class))
    }

    pub(super) fn add_method(&mut self, code: &Rc<Code>, builtin: Option<&BuiltinClass>) {
        let method = match builtin.filter(|_| !code.modifiers.is_abstract) {
            Some(builtin) => {
                let body = builtin.method(&code.name).expect("the declaration is made from its methods");
                Function::builtin_method(body, code.clone(), self.class)
            }
            None => self.new_method(code, self.class.source()),
        };
        self.members.methods.insert(key_of(&code.name), method.leak());
    }

    /// Takes a method of the parent or of an interface, or checks the one that stands in its place.
    pub(super) fn inherit_method(&mut self, key: &Str, parent: &'static Function) -> Outcome {
        let child = *self.members.methods.entry(key.clone()).or_insert(parent);
        if ptr::eq(child, parent) {
            return Ok(());
        }
        let (mut parent, is_constructor) = (parent, **key == *b"__construct");
        let modifiers = parent.modifiers;
        if modifiers.visibility == Visibility::Private && !modifiers.is_abstract && !is_constructor {
            return Ok(());
        }
        self.check_modifiers(child, parent)?;
        if is_constructor {
            // A constructor is bound only by an abstract one, however far up that is.
            parent = parent.origin.get().and_then(|origin| origin.magic.construct).unwrap_or(parent);
            if !parent.modifiers.is_abstract {
                return Ok(());
            }
        }
        if child.scope == Some(self.class) {
            child.origin.set(parent.origin.get());
        }
        let parent = Method::of(parent);
        if child.modifiers.visibility > modifiers.visibility {
            let member = bytes![child.qualified_name(), "()"];
            return self.fail_at(child, access_level(&member, modifiers.visibility, parent.scope));
        }
        self.overriding.insert(key.to_vec());
        self.check(Check::Method { child: Method::of(child), parent })
    }

    pub(super) fn check_modifiers(&self, child: &'static Function, parent: &Function) -> Outcome {
        let (own, inherited) = (child.modifiers, parent.modifiers);
        let (from, to) = match (inherited.is_static, own.is_static) {
            _ if inherited.is_final => {
                return self.fail_at(child, bytes!["Cannot override final method ", parent.qualified_name(), "()"]);
            }
            (false, true) => ("non static", "static"),
            (true, false) => ("static", "non static"),
            _ if own.is_abstract && !inherited.is_abstract => ("non abstract", "abstract"),
            _ => return Ok(()),
        };
        let (method, class) = (parent.qualified_name(), Method::of(child).scope.display_name());
        self.fail_at(child, bytes!["Cannot make ", from, " method ", method, "() ", to, " in class ", class])
    }

    pub(super) fn fail_at(&self, method: &Function, message: Vec<u8>) -> Outcome {
        let (file, line) = place_of(method, self.class);
        Err(self.vm.declaration_error(message, &file, line))
    }
}
