//! What `unserialize` works out once for a class.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use minivm_runtime::builtin::ClassKind;
use minivm_runtime::{Function, Property};
use rustc_hash::FxHashMap;

use super::restoring::declared;
use super::*;

/// A stored name that stands for a slot.
pub struct Member {
    pub name: Str,
    /// The name as `serialize` writes it.
    pub text: Box<[u8]>,
    pub property: &'static Property,
    pub slot: u32,
}

pub struct Blueprint {
    pub class: &'static Class,
    pub unserialize: Option<&'static Function>,
    pub wakeup: Option<&'static Function>,
    pub is_serializable: bool,
    usual_members: OnceCell<Box<[Member]>>,
}

impl Blueprint {
    /// Objects of one class nearly always start with the same names, in the same order. No name comes twice here.
    pub fn usual_members(&self) -> &[Member] {
        self.usual_members.get().map_or(&[], |members| members)
    }

    /// Takes the names of the first object that was read without a fault for the usual ones.
    pub fn learn(&self, members: &Array) {
        let member = |(key, _): (Key, Value)| {
            let Key::Str(name) = key else { return None };
            let property = declared(self.class, &name)?;
            let text = bytes![format!("s:{}:\"", name.len()), name, "\";"].into();
            Some(Member { name, text, property, slot: property.slot()? })
        };
        self.usual_members.get_or_init(|| members.iter_raw().map_while(member).collect());
    }
}

/// By the name that each class was declared with.
#[derive(Default)]
pub struct Blueprints(RefCell<FxHashMap<&'static [u8], Rc<Blueprint>>>);

impl Blueprints {
    pub fn find(&self, name: &[u8]) -> Option<Rc<Blueprint>> {
        self.0.borrow().get(name).cloned()
    }

    /// Throws for a class whose objects cannot be stored.
    pub fn of(&self, vm: &Vm, class: &'static Class) -> Result<Rc<Blueprint>> {
        if let Some(known) = self.find(&class.name) {
            return Ok(known);
        }
        refuse_transient(class, "Unserialization")?;
        if class.kind() == ClassKind::Enum {
            return Err(Throw::of_class("Exception", bytes!["Unserialization of '", class.name, "' is not allowed"]));
        }
        let blueprint = Rc::new(Blueprint {
            class,
            unserialize: class.method(b"__unserialize"),
            wakeup: class.method(b"__wakeup"),
            is_serializable: is_serializable(vm, class),
            usual_members: OnceCell::new(),
        });
        self.0.borrow_mut().insert(&class.name, blueprint.clone());
        Ok(blueprint)
    }
}
