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

    pub(super) fn add_unpacked(&self) -> Outcome {
        let source = self.read(self.opline.op1)?.into_array().map_err(|other| {
            Throw::error(bytes!["Only arrays and Traversables can be unpacked, ", ops::value_name(&other), " given"])
        })?;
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
