//! Building array literals.

use minivm_lang::opline::Operand;

use super::place::next_key_occupied;
use super::{Execution, Outcome};
use crate::ops::{self, KeyUse};
use crate::{Array, Key, Str, Throw, bytes};

impl Execution<'_> {
    /// Changes the array in the result, which is a literal or a call's collector.
    pub(super) fn update_result<T>(&self, change: impl FnOnce(&mut Array) -> T) -> T {
        let slot = self.slot(self.opline.result);
        self.frame.update(slot, |array| change(array.as_array_mut().expect("InitArray made it")))
    }

    pub(super) fn add_element(&self) -> Outcome {
        let (value, key) = (self.take(self.opline.op1), self.take(self.opline.op2));
        let (value, is_undefined) = (self.defined(self.opline.op1, value)?, key.is_undef());
        let key = self.defined(self.opline.op2, key)?;
        if self.opline.op2 == Operand::Unused {
            self.update_result(|array| array.append(value)).map_err(next_key_occupied)?;
        } else {
            // An undefined key has had its warning, and is not also deprecated as null.
            let key =
                if is_undefined { Key::Str(Str::empty()) } else { ops::array_key(self.vm, &key, KeyUse::Access)? };
            self.update_result(|array| array.insert(&key, value));
        }
        self.go_on()
    }

    /// What `...` spreads: an array, or the elements of a `Traversable` with its integer keys renumbered.
    pub(super) fn spread_source(&self, refusal: fn(Vec<u8>) -> Throw, purpose: &str) -> Result<Array, Throw> {
        let other = match self.read(self.opline.op1)?.into_dereferenced().into_array() {
            Ok(array) => return Ok(array),
            Err(other) => other,
        };
        let message = || bytes!["Only arrays and Traversables can be unpacked, ", ops::value_name(&other), " given"];
        let (object, mut elements) = (other.as_object().filter(|object| object.is_traversable()), Array::new());
        let object = object.ok_or_else(|| {
            if other.as_object().is_some() { Throw::type_error(message()) } else { refusal(message()) }
        })?;
        self.vm.traverse(object, true, &mut |key, value| {
            match key.into_str().map(Key::from).map_err(|key| key.as_int()) {
                Ok(key @ Key::Str(_)) => elements.insert(&key, value),
                Ok(Key::Int(_)) | Err(Some(_)) => elements.push(value),
                Err(None) => return Err(Throw::error(format!("Keys must be of type int|string during {purpose}"))),
            }
            Ok(true)
        })?;
        Ok(elements)
    }

    pub(super) fn add_unpacked(&self) -> Outcome {
        let source = self.spread_source(Throw::error, "array unpacking")?;
        self.update_result(|array| {
            source.iter_raw().try_for_each(|(key, value)| match key {
                Key::Int(_) => array.append(value).map_err(next_key_occupied),
                Key::Str(_) => {
                    array.insert(&key, value);
                    Ok(())
                }
            })
        })?;
        self.go_on()
    }
}
