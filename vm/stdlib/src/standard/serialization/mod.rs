//! PHP's own format for storing values.
//!
//! Every value in a text has a number, from one, in order. `r:` repeats an object by its number, and `R:` shares a
//! reference; an `R:` has no number of its own, and neither has a key. A number names the place
//! where its value was put, so where a text gives one key twice, both numbers name the later value.

mod blueprint;
pub mod reader;
pub mod restoring;
pub mod writer;

use crate::prelude::*;

const INCOMPLETE_CLASS: &str = "__PHP_Incomplete_Class";
/// The property in which an object of a class that was not found keeps that class's name.
const INCOMPLETE_NAME: &str = "__PHP_Incomplete_Class_Name";

/// Throws for a class whose objects cannot be stored. `action` is "Serialization" or "Unserialization".
fn refuse_transient(class: &'static Class, action: &str) -> Result<()> {
    if class.name.contains(&0) || !class.handlers().is_serializable {
        return Err(Throw::of_class("Exception", bytes![action, " of '", class.display_name(), "' is not allowed"]));
    }
    Ok(())
}

fn is_serializable(vm: &Vm, class: &'static Class) -> bool {
    !class.interfaces.is_empty() && class.is_a(vm.builtin_class("Serializable"))
}

#[class(name = "__PHP_Incomplete_Class", final, attribute = "AllowDynamicProperties")]
impl IncompleteClass {}
