//! Finding, loading and declaring classes.
#![allow(unused_variables)]

use std::rc::Rc;

use minivm_lang::opline::{ClassDeclaration, Code, Initializer};

use crate::{Class, ClassConstant, Object, Str, Throw, Value, Vm};

#[derive(Default)]
pub(crate) struct ClassTable {}

impl Vm {
    /// The class called `name`, in any letter case and with or without a leading backslash, if it is declared or
    /// builtin. Runs no PHP code, and is quick.
    pub fn class(&self, name: &[u8]) -> Option<&'static Class> {
        todo!()
    }

    /// A class that the library is sure to have.
    pub fn builtin_class(&self, name: &str) -> &'static Class {
        todo!()
    }

    /// Like [`Vm::class`], but tries the autoloaders.
    pub fn load_class(&self, name: &[u8]) -> Result<Option<&'static Class>, Throw> {
        todo!()
    }

    /// Like [`Vm::load_class`], but throws `Class "Name" not found`.
    pub fn require_class(&self, name: &[u8]) -> Result<&'static Class, Throw> {
        todo!()
    }

    /// Declares those classes of a script that PHP declares before it runs.
    pub(crate) fn declare_classes_early(&self, script: &Code, file: &Str) -> Result<(), Throw> {
        todo!()
    }

    /// `DeclareClass`. If this very declaration took effect early, or is anonymous and has run, only returns its class.
    pub(crate) fn declare_class(&self, declaration: &Rc<ClassDeclaration>, file: &Str) -> Result<&'static Class, Throw> {
        todo!()
    }

    /// A new object with its default properties, not yet constructed; or PHP's error for a class that can have none.
    /// Fills [`Class::defaults`] on first use, and calls `locate_exception` on a `Throwable`.
    pub fn instantiate(&self, class: &'static Class) -> Result<Object, Throw> {
        todo!()
    }

    /// Gives the static properties of `class` and its ancestors their defaults, once.
    pub fn initialize_statics(&self, class: &'static Class) -> Result<(), Throw> {
        todo!()
    }

    /// `class::name` as code in `scope` sees it, with PHP's errors and deprecations. Its `value` is set.
    pub fn class_constant(
        &self,
        class: &'static Class,
        name: &[u8],
        scope: Option<&'static Class>,
    ) -> Result<&'static ClassConstant, Throw> {
        todo!()
    }

    /// The value of a constant expression that was written in `scope`.
    pub fn evaluate(&self, initializer: &Initializer, scope: Option<&'static Class>, file: &Str) -> Result<Value, Throw> {
        todo!()
    }
}
