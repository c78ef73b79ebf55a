//! The objects that `unserialize` makes for a class that it cannot find. They can be listed and stored, but not used.

use crate::{Object, Str, Throw, Value, Vm, bytes};

impl Object {
    #[inline]
    pub fn is_incomplete(&self) -> bool {
        self.class().is_builtin("__PHP_Incomplete_Class")
    }

    #[cold]
    fn incomplete_message(&self, action: &str) -> Vec<u8> {
        let name = self.dynamic_properties().and_then(|all| all.get(&Str::from("__PHP_Incomplete_Class_Name")));
        bytes![
            "The script tried to ",
            action,
            " on an incomplete object. Please ensure that the class definition \"",
            name.and_then(|name| name.into_str().ok()).unwrap_or_else(|| "unknown".into()),
            "\" of the object you are trying to operate on was loaded _before_ unserialize() gets called or provide an \
             autoloader to load the class definition"
        ]
    }

    /// Throws if the object is incomplete.
    #[inline]
    pub fn require_complete(&self, action: &str) -> Result<(), Throw> {
        if self.is_incomplete() { Err(Throw::error(self.incomplete_message(action))) } else { Ok(()) }
    }
}

impl Vm {
    /// Reads any property of an incomplete object.
    #[cold]
    pub fn read_incomplete(&self, object: &Object) -> Result<Value, Throw> {
        self.refuse_speculation()?;
        let running = self.position().0.map(|frame| frame.function().qualified_name()).filter(|name| !name.is_empty());
        let message = object.incomplete_message("access a property");
        self.warning(bytes![running.unwrap_or_else(|| bytes!["main"]), "(): ", message]).map(|()| Value::NULL)
    }
}
