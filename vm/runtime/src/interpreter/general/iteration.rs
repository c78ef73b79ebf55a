//! `foreach`. By value, its first two temporaries are the array and the next position; by reference, they are a
//! reference to the array and an [`Iteration`]. Over an iterator they are that and whether a step has been taken, and
//! over another object they are that and the names of its properties. The third is null, or an iterator's
//! [`Vm::walker`](crate::Vm::walker).

use minivm_lang::opline::{Opcode, Operand};

use super::{Execution, Outcome};
use crate::builtin::Stepping;
use crate::object::{Lookup, Traversal, look_up_property};
use crate::value::Iteration;
use crate::{Array, Object, Reference, Slot, Throw, Value, bytes, ops};

impl Execution<'_> {
    fn warn_not_iterable(&self, subject: &Value) -> Result<(), Throw> {
        self.vm.warning(bytes!["foreach() argument must be of type array|object, ", ops::value_name(subject), " given"])
    }

    pub(super) fn start_iteration(&self) -> Outcome {
        let array = match self.read(self.opline.op1)?.into_array() {
            Ok(array) => array,
            Err(other) => match other.as_object() {
                Some(object) => return self.start_over_object(object, false),
                None => self.warn_not_iterable(&other).map(|()| Array::new())?,
            },
        };
        self.begin(array.into(), 0i64.into(), Value::NULL)
    }

    fn begin(&self, subject: Value, position: Value, walker: Value) -> Outcome {
        self.frame.init(self.slot(self.opline.result).plus(1), position);
        self.frame.init(self.slot(self.opline.result).plus(2), walker);
        self.produce(subject)
    }

    pub(super) fn iterate(&self) -> Outcome {
        let slot = self.slot(self.opline.op1);
        let (subject, from) = (self.frame.peek(slot), self.frame.peek(slot.plus(1)).payload());
        let Some(array) = subject.as_array() else { return self.iterate_over_object() };
        let Some(position) = array.next_position(from as usize) else { return self.jump() };
        self.frame.init(slot.plus(1), (position + 1).into());
        self.visit(array.key_at(position).into(), array.value_at(position))
    }

    pub(super) fn visit(&self, key: Value, value: Value) -> Outcome {
        let checked = |operand, value| match (operand, self.function.slot(operand)) {
            (Operand::Cv(_), Some(slot))
                if let Some(reference) = self.frame.peek(slot).as_reference().filter(|own| own.is_typed()) =>
            {
                self.vm.check_reference(&reference.clone(), value)
            }
            _ => Ok(value),
        };
        let (value, key) = (checked(self.opline.result, value)?, checked(self.opline.op2, key)?);
        self.write(self.opline.result, value);
        self.write(self.opline.op2, key);
        self.go_on()
    }

    fn start_over_object(&self, object: &Object, by_reference: bool) -> Outcome {
        if !object.is_traversable() {
            return self.begin(self.vm.realize(object)?.into(), Array::new().into(), Value::NULL);
        }
        let (iterator, walker) = Traversal::start(self.vm, object.clone(), by_reference)?;
        self.begin(iterator.into(), 0i64.into(), walker)
    }

    fn iterate_over_object(&self) -> Outcome {
        let (slot, by_reference) = (self.slot(self.opline.op1), self.opline.opcode == Opcode::FeFetchRef);
        let object = self.frame.peek(slot).as_object().expect("the subject is an array or an object").clone();
        let next = match self.frame.peek(slot.plus(1)).as_int() {
            Some(steps) => {
                self.frame.init(slot.plus(1), 1i64.into());
                if !by_reference && let Some(outcome) = self.step_in_phases(&object, steps == 0) {
                    return outcome;
                }
                Traversal(&object).step(
                    self.vm,
                    Stepping { is_first: steps == 0, by_reference },
                    self.opline.op2 != Operand::Unused,
                )?
            }
            None => self.next_property(&object, slot.plus(1), by_reference)?,
        };
        match next {
            Some((key, mut value)) if by_reference => self.visit(key, value.make_reference().into()),
            Some((key, value)) => self.visit(key, value.into_dereferenced()),
            None => self.jump(),
        }
    }

    /// The array in `state` has each name that has been listed; its internal pointer
    /// is on the next. At its end, it takes in the properties that the loop has added.
    fn next_property(&self, object: &Object, state: Slot, by_reference: bool) -> Result<Option<(Value, Value)>, Throw> {
        let (vm, scope) = (self.vm, self.scope());
        loop {
            let advance = |names: &mut Array| {
                if names.cursor().is_none() {
                    vm.visible_names(object, scope)
                        .into_iter()
                        .for_each(|name| names.insert(&name, name.clone().into()));
                }
                let position = names.cursor()?;
                names.set_cursor(position + 1);
                names.value_at(position).into_str().ok()
            };
            let Some(name) = self.frame.update(state, |names| names.as_array_mut().and_then(advance)) else {
                return Ok(None);
            };
            let lookup = look_up_property(object.class(), &name, scope);
            if matches!(lookup, Lookup::Declared(property) if property.get.is_some())
                || object.stored(lookup, &name).is_some()
            {
                let value = if by_reference {
                    self.property_reference(object, &name)?.into()
                } else if object.is_incomplete() {
                    object.stored(lookup, &name).unwrap_or_default()
                } else {
                    vm.read_property(object, &name, scope)?
                };
                // A cast from an array can give a dynamic property the mangled name of a private or protected one.
                let plain = name.strip_prefix(b"\0").and_then(|rest| rest.splitn(2, |&byte| byte == 0).nth(1));
                return Ok(Some((plain.map_or_else(|| name.clone().into(), Value::from), value)));
            }
        }
    }

    pub(super) fn start_iteration_by_reference(&self) -> Outcome {
        let mut subject = self.take(self.opline.op1).make_reference();
        if let Some(object) = subject.get().as_object() {
            return self.start_over_object(object, true);
        }
        if subject.get().as_array().is_none() {
            self.warn_not_iterable(&subject.get())?;
            subject = Reference::new(Array::new().into());
        }
        let slot = self.slot(self.opline.result);
        self.frame.init(slot, subject.into());
        let iteration = self.frame.update_through(slot, |array| array.as_array_mut().map(Iteration::new));
        self.frame.init(slot.plus(1), iteration.expect("the subject is an array").into());
        self.frame.init(slot.plus(2), Value::NULL);
        self.go_on()
    }

    pub(super) fn iterate_by_reference(&self) -> Outcome {
        let slot = self.slot(self.opline.op1);
        let iteration = self.frame.peek(slot.plus(1));
        let Some(iteration) = iteration.as_iteration() else { return self.iterate_over_object() };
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
