//! In debug builds, holds each builtin to the effects that it declares.

use super::{Call, Effects};
use crate::{Tag, Throw, Value, Vm};

/// What a change to a value shows in, short of looking at its elements.
fn outline(value: &Value) -> (Tag, u64, usize) {
    let value = value.dereferenced();
    match value.as_array() {
        Some(array) => (Tag::Array, array.cursor().map_or(u64::MAX, |at| at as u64), array.len()),
        None if matches!(value.tag(), Tag::Null | Tag::Undef) => (value.tag(), 0, 0),
        None => (value.tag(), value.payload(), 0),
    }
}

fn are_same_scalar(first: &Value, second: &Value) -> bool {
    match first.as_str() {
        Some(text) => second.as_str() == Some(text),
        None => outline(first) == outline(second),
    }
}

impl Vm {
    /// Whether a builtin that starts now is the subject of a check, or is called as compiled code calls it.
    pub fn is_checking_effects(&self) -> bool {
        self.is_rerunning.replace(false) || self.is_speculating()
    }
}

impl Call<'_> {
    /// Calls the builtin as compiled code would: first without a frame, and then again if that is allowed or needed.
    pub fn run_checking_effects(&self) -> Result<Value, Throw> {
        let (vm, name) = (self.vm, self.builtin.name);
        let surroundings = || (vm.settings_version(), self.arguments.iter().map(outline).collect::<Vec<_>>());
        let before = surroundings();
        let first = vm.speculate(|| (self.builtin.run)(self));
        match first {
            Some(result) if self.builtin.effects == Effects::Last => return Ok(result),
            _ => assert!(surroundings() == before, "{name}() has an effect that it does not declare"),
        }
        // Its result is not to keep memory, or an object's id, from the second call.
        let expected = first.filter(|first| first.as_array().is_none() && first.as_object().is_none());
        let expected = expected.filter(|first| first.as_str().is_none_or(|text| text.len() < 4096));
        vm.is_rerunning.set(true);
        let second = (self.builtin.run)(self)?;
        assert!(
            expected.is_none_or(|first| are_same_scalar(&first, &second)),
            "{name}() gives two results for one call"
        );
        Ok(second)
    }
}
