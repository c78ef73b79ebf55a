//! When declarations take effect: before their script runs, or where they stand.
//!
//! A signature may name a class that is not loaded yet, and that class may extend the one being declared. So a class
//! is linked first, then the classes that its checks want are loaded, and only then is it ready for use.

use std::ptr;
use std::rc::Rc;

use minivm_lang::opline::{ClassDeclaration, Code};

use super::link::Linker;
use super::table::Entry;
use crate::{Class, Diagnostic, Level, Str, Throw, Value, Vm, bytes, ops};

impl Vm {
    /// Declares those classes of a script that PHP declares before it runs. Their diagnostics take their places among
    /// the compiler's, in `held`.
    pub(crate) fn declare_classes_early(
        &self,
        script: &Code,
        file: &Str,
        held: &mut Vec<Diagnostic>,
    ) -> Result<(), Throw> {
        let of_compiler = held.len();
        for declaration in script.classes.iter().filter(|declaration| declaration.may_be_declared_early()) {
            let has_parent = declaration.parent.as_ref().is_none_or(|parent| self.class(parent).is_some());
            if !has_parent || self.class_entry(&declaration.name).is_some() {
                continue;
            }
            self.classes.set(&declaration.name, Entry::Announced(declaration.clone(), file.clone()));
            let mut own = Vec::new();
            let declared = self.link_early(declaration, file, &mut own);
            if !matches!(declared, Ok(true)) {
                self.classes.remove(&declaration.name);
            }
            let at = held.len() - of_compiler.saturating_sub(declaration.diagnostics_before);
            held.splice(at..at, own);
            declared?;
        }
        Ok(())
    }

    fn link_early(
        &self,
        declaration: &Rc<ClassDeclaration>,
        file: &Str,
        held: &mut Vec<Diagnostic>,
    ) -> Result<bool, Throw> {
        let mut linker = Linker::new(self, declaration, Str::new(&declaration.name), Some(file))?;
        let outcome = linker.link(None);
        if !linker.waiting.is_empty() {
            return Ok(false);
        }
        held.append(&mut linker.diagnostics);
        outcome?;
        self.name_class(&declaration.name, linker.class);
        self.classes.by_declaration.borrow_mut().insert(Rc::as_ptr(declaration), linker.class);
        Ok(true)
    }

    /// `DeclareClass`. If this very declaration took effect early, or is anonymous and has run, only returns its class.
    pub(crate) fn declare_class(
        &self,
        declaration: &Rc<ClassDeclaration>,
        file: &Str,
    ) -> Result<&'static Class, Throw> {
        if let Some(class) = self.classes.by_declaration.borrow().get(&Rc::as_ptr(declaration)) {
            return Ok(class);
        }
        let mut name = Str::new(&declaration.name);
        while let Some(earlier) = self.class_entry(&name) {
            if !name.contains(&0) {
                return Err(self.declaration_error(earlier.redeclaration(None), file, declaration.line));
            }
            // An autoloader has come to the same anonymous class while it is being linked.
            name.push(format!("{:x}", self.classes.entries.borrow().len()).as_bytes());
        }
        self.classes.set(&name, Entry::Announced(declaration.clone(), file.clone()));
        let mut held = Vec::new();
        let linked = self.link_late(declaration, &name, file, &mut held).inspect_err(|_| self.classes.remove(&name));
        if let Ok(class) = linked
            && class.is_anonymous()
        {
            self.classes.by_declaration.borrow_mut().insert(Rc::as_ptr(declaration), class);
        }
        self.raise_held(held, linked)
    }

    fn link_late(
        &self,
        declaration: &Rc<ClassDeclaration>,
        name: &Str,
        file: &Str,
        held: &mut Vec<Diagnostic>,
    ) -> Result<&'static Class, Throw> {
        let mut linker = Linker::new(self, declaration, name.clone(), Some(file))?;
        let (outcome, class) = (linker.link(None), linker.class);
        held.append(&mut linker.diagnostics);
        outcome?;
        let is_waiting = |ancestor: &Class| self.classes.waiting.borrow().contains_key(&ptr::from_ref(ancestor));
        if linker.waiting.is_empty() && !ancestors(class).any(is_waiting) {
            self.name_class(name, class);
            return Ok(class);
        }
        self.classes.set(name, Entry::Linked(class));
        self.classes.waiting.borrow_mut().insert(class, linker.waiting);
        self.classes.wanted.borrow_mut().extend(linker.wanted);
        while let Some(wanted) = { self.classes.wanted.borrow_mut().pop_front() } {
            let occasion = bytes![class.display_name(), ", while autoloading ", wanted];
            self.autoload(&wanted).map_err(|throw| self.thrown_during_inheritance(&occasion, class, throw))?;
        }
        // Those of the checks that had to wait come first.
        let of_linking = std::mem::take(held);
        let finished = self.finish_checks(class, held);
        held.extend(of_linking);
        finished.map(|()| class)
    }

    /// Makes a class and its ancestors ready, now that no more will be loaded for them.
    fn finish_checks(&self, class: &'static Class, held: &mut Vec<Diagnostic>) -> Result<(), Throw> {
        let Some(checks) = self.classes.waiting.borrow_mut().remove(&ptr::from_ref(class)) else { return Ok(()) };
        ancestors(class).try_for_each(|ancestor| self.finish_checks(ancestor, held))?;
        for check in &checks {
            held.extend(check.conclude(self, class)?);
        }
        self.name_class(&class.name, class);
        Ok(())
    }

    /// A parent or an interface. Unlike other users of a class, its heirs need not wait for its checks.
    pub(super) fn load_ancestor(&self, name: &[u8], kind: &str) -> Result<&'static Class, Throw> {
        self.autoload(name)?;
        match self.class_entry(name) {
            Some(Entry::Linked(class) | Entry::Ready(class)) => Ok(class),
            _ => Err(self.not_found(bytes![kind, " \"", name, "\" not found"], crate::Missing::Class, name)),
        }
    }

    pub(super) fn declaration_error(&self, message: Vec<u8>, file: &Str, line: u32) -> Throw {
        Throw::fatal(message).with_level(Level::COMPILE_ERROR).at(file.clone(), line, self.backtrace())
    }

    /// Other classes may already rely on a class that is half declared, so an exception cannot undo it.
    fn thrown_during_inheritance(&self, occasion: &[u8], class: &Class, throw: Throw) -> Throw {
        match self.catchable(throw).and_then(|exception| ops::to_string(self, &Value::from(exception))) {
            Ok(text) => {
                let message = bytes!["During inheritance of ", occasion, ": Uncaught ", text];
                self.declaration_error(message, &class.source(), class.declaration.line).with_level(Level::ERROR)
            }
            Err(throw) => throw,
        }
    }
}

fn ancestors(class: &'static Class) -> impl Iterator<Item = &'static Class> {
    class.parent.into_iter().chain(class.interfaces.iter().copied())
}
