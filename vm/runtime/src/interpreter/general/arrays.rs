//! Building array literals.

use minivm_lang::opline::{COMPACTS, Operand, STARTS_JOIN};

use super::place::next_key_occupied;
use super::{Execution, Outcome};
use crate::ops::{self, KeyUse};
use crate::{Array, Key, Str, Throw, Value, bytes};

impl Execution<'_> {
    /// Changes the array in the result, which is a literal or a call's collector.
    pub(super) unsafe fn update_result<T>(&self, change: impl FnOnce(&mut Array) -> T) -> T {
        let slot = self.slot(self.opline.result);
        self.frame.update(slot, |array| change(array.as_array_mut().expect("InitArray made it")))
    }

    pub(super) unsafe fn start_array(&self) -> Outcome {
        let count = self.opline.extended as usize;
        self.produce(
            self.op.shape().map_or_else(|| Array::with_capacity(count), |shape| Array::with_shape(shape, count)),
        )
    }

    pub(super) unsafe fn add_element(&self) -> Outcome {
        let (value, key) = (self.take(self.opline.op1), self.take(self.opline.op2));
        if self.opline.extended == COMPACTS && value.is_undef() {
            return self
                .vm
                .warning(bytes!["compact(): Undefined variable $", self.name(self.opline.op2)])
                .and(self.go_on());
        }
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

    /// Visits what `...` spreads from something that is no array. Integer keys are not kept, so each comes as `None`.
    pub(super) fn spread(
        &self,
        source: &Value,
        refusal: fn(Vec<u8>) -> Throw,
        purpose: &str,
        visit: &mut dyn FnMut(Option<Str>, Value) -> Result<(), Throw>,
    ) -> Result<(), Throw> {
        let message = || bytes!["Only arrays and Traversables can be unpacked, ", ops::value_name(source), " given"];
        let object = source.as_object().ok_or_else(|| refusal(message()))?;
        if !object.is_traversable() {
            return Err(Throw::type_error(message()));
        }
        self.vm.traverse(object, true, &mut |key, value| {
            match key.into_str().map(Key::from).map_err(|key| key.as_int()) {
                Ok(Key::Str(name)) => visit(Some(name), value)?,
                Ok(Key::Int(_)) | Err(Some(_)) => visit(None, value)?,
                Err(None) => return Err(Throw::error(format!("Keys must be of type int|string during {purpose}"))),
            }
            Ok(true)
        })
    }

    pub(super) unsafe fn add_unpacked(&self) -> Outcome {
        let add = |array: &mut Array, name: Option<Str>, value| match name {
            None => array.append(value).map_err(next_key_occupied),
            Some(name) => {
                array.insert(&name, value);
                Ok(())
            }
        };
        match self.read(self.opline.op1)?.into_dereferenced().into_array() {
            Ok(source)
                if self.update_result(|array| array.spread(&source, self.opline.extended == STARTS_JOIN)).is_some() => {
            }
            Ok(source) => self.update_result(|array| {
                source.iter_raw().try_for_each(|(key, value)| match key {
                    Key::Int(_) => add(array, None, value),
                    Key::Str(name) => add(array, Some(name), value),
                })
            })?,
            Err(other) => self.spread(&other, Throw::error, "array unpacking", &mut |name, value| {
                self.update_result(|array| add(array, name, value))
            })?,
        }
        self.go_on()
    }
}
