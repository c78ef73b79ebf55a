//! The script's autoloaders.

use std::cell::RefCell;
use std::rc::Rc;

use crate::heap::Charge;
use crate::object::Target;
use crate::{Throw, Value, Vm};

pub struct Autoloader {
    /// As it was found in the scope that registered it.
    pub target: Target,
    /// The callable in the form that `spl_autoload_functions` shows, which also tells autoloaders apart.
    pub identity: Value,
    _charge: Charge,
}

impl Autoloader {
    pub fn new(identity: Value, target: Target) -> Self {
        Self { target, identity, _charge: Charge::new(2 * size_of::<Self>()) }
    }
}

fn is_class_name(name: &[u8]) -> bool {
    !name.is_empty() && name.iter().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'\\' | 0x80..))
}

impl Vm {
    pub fn autoloaders(&self) -> &RefCell<Vec<Rc<Autoloader>>> {
        &self.classes.autoloaders
    }

    /// Runs the autoloaders, unless the name is impossible or taken, or they are already at work on it.
    pub(super) fn autoload(&self, name: &[u8]) -> Result<(), Throw> {
        if self.autoloaders().borrow().is_empty() || !is_class_name(name) || self.class_entry(name).is_some() {
            return Ok(());
        }
        let key = name.to_ascii_lowercase();
        if !self.classes.autoloading.borrow_mut().insert(key.as_slice().into()) {
            return Ok(());
        }
        let outcome = self.run_autoloaders(name);
        self.classes.autoloading.borrow_mut().remove(&*key);
        outcome
    }

    /// Calls each autoloader in turn until the class exists. One may add or remove others, or itself.
    pub fn run_autoloaders(&self, name: &[u8]) -> Result<(), Throw> {
        let (argument, key) = (Value::from(name), name.to_ascii_lowercase());
        let is_builtin = self.library().class(name).is_some();
        let mut next = 0;
        while let Some(loader) = { self.autoloaders().borrow().get(next).cloned() } {
            self.callable_of(loader.target.clone()).call([argument.clone()])?;
            if is_builtin || self.classes.entries.borrow().contains_key(&*key) {
                break;
            }
            let (loaders, is_it) = (self.autoloaders().borrow(), |other| Rc::ptr_eq(other, &loader));
            if loaders.get(next).is_some_and(is_it) {
                next += 1;
            } else if let Some(position) = loaders.iter().position(is_it) {
                next = position + 1;
            }
        }
        Ok(())
    }
}
