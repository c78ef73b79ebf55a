//! `foreach`. By value, its two temporaries are the array and the next position; by reference, they are a reference
//! to the array and an [`Iteration`].

use super::{Execution, Outcome};
use crate::value::Iteration;
use crate::{Array, Reference, Throw, Value, bytes, ops};

impl Execution<'_> {
    fn warn_not_iterable(&self, subject: &Value) -> Result<(), Throw> {
        self.vm.warning(bytes!["foreach() argument must be of type array|object, ", ops::value_name(subject), " given"])
    }

    pub(super) fn start_iteration(&self) -> Outcome {
        let array = match self.read(self.opline.op1)?.into_array() {
            Ok(array) => array,
            Err(other) => self.warn_not_iterable(&other).map(|()| Array::new())?,
        };
        self.frame.init(self.slot(self.opline.result).plus(1), 0i64.into());
        self.produce(array)
    }

    pub(super) fn iterate(&self) -> Outcome {
        let slot = self.slot(self.opline.op1);
        let (subject, from) = (self.frame.peek(slot), self.frame.peek(slot.plus(1)).payload());
        let array = subject.as_array().expect("FeReset stored an array");
        let Some(position) = array.next_position(from as usize) else { return self.jump() };
        self.frame.init(slot.plus(1), (position + 1).into());
        self.write(self.opline.result, array.value_at(position));
        self.write(self.opline.op2, array.key_at(position).into());
        self.go_on()
    }

    pub(super) fn start_iteration_by_reference(&self) -> Outcome {
        let mut subject = self.take(self.opline.op1).make_reference();
        if subject.get().as_array().is_none() {
            self.warn_not_iterable(&subject.get())?;
            subject = Reference::new(Array::new().into());
        }
        let slot = self.slot(self.opline.result);
        self.frame.init(slot, subject.into());
        let iteration = self.frame.update_through(slot, |array| array.as_array_mut().map(Iteration::new));
        self.frame.init(slot.plus(1), iteration.expect("the subject is an array").into());
        self.go_on()
    }

    pub(super) fn iterate_by_reference(&self) -> Outcome {
        let slot = self.slot(self.opline.op1);
        let iteration = self.frame.peek(slot.plus(1));
        let iteration = iteration.as_iteration().expect("FeResetRef stored it");
        let advance = |array: &mut Array| iteration.advance(array);
        match self.frame.update_through(slot, |subject| subject.as_array_mut().map(advance)) {
            Some(Some((key, element))) => {
                self.write(self.opline.op2, key.into());
                self.produce(element)
            }
            Some(None) => self.jump(),
            None => self.warn_not_iterable(&self.frame.peek(slot).dereferenced()).and(self.jump()),
        }
    }
}
