//! `foreach`, which keeps its state in three temporaries:
//!
//! | over | first | second | third |
//! | --- | --- | --- | --- |
//! | an array, by value | the array | the next position | null |
//! | an array or properties, by reference | a reference to the subject | an [`Iteration`] | a [`Declared`], or null |
//! | properties, by value or with hooks | the object | null, then an [`Iteration`] | a [`Declared`], or null |
//! | an iterator | the iterator | 0 at first, then 1 or [what it gave](is_kept_by_foreach) | its [walker](crate::Vm::walker), or null |

use std::mem::ManuallyDrop;

use minivm_lang::opline::{Opcode, Operand};

use super::{Execution, Outcome};
use crate::builtin::Stepping;
use crate::object::{Generator, Lookup, Scope, Traversal, look_up_property};
use crate::value::Iteration;
use crate::{Array, Frame, Object, Property, Reference, Slot, Str, Tag, Throw, Value, Vm, bytes, ops};

/// Whether `foreach` keeps a value of this type, which an iterator gave, until its next step. PHP keeps all, but only a
/// destructor could tell.
pub fn is_kept_by_foreach(tag: Tag, has_destructors: impl FnOnce() -> bool) -> bool {
    matches!(tag, Tag::Array | Tag::Object | Tag::Resource) && has_destructors()
}

/// How far a loop has come through the declared properties of one object. It is kept as an integer.
struct Declared {
    object_id: u32,
    next: u32,
}

impl Declared {
    /// Starts afresh if the loop's variable has been given another object.
    fn of(state: &Value, object: &Object) -> Self {
        let (bits, object_id) = (state.as_int().unwrap_or(0) as u64, object.id());
        Self { object_id, next: if (bits >> 32) as u32 == object_id { bits as u32 } else { 0 } }
    }

    fn to_value(&self) -> Value {
        ((u64::from(self.object_id) << 32 | u64::from(self.next)) as i64).into()
    }
}

enum Found {
    Declared(&'static Property),
    /// With its position.
    Dynamic(Str, usize),
}

/// The next property that the loop with its state at `slot` may visit: the declared ones, and then the dynamic ones.
#[inline(always)]
unsafe fn next_visible(frame: Frame, slot: Slot, object: &Object, scope: Scope) -> Option<Found> {
    let (class, mut declared, mut found) = (object.class(), Declared::of(&frame.peek(slot.plus(2)), object), None);
    // A scope's private property may hide one of a class that is derived from it, but that class then has it too.
    let shows = |property: &Property, at| {
        if class.has_only_public_slots { object.has_value_at(at) } else { object.shows(property, scope) }
    };
    while found.is_none()
        && let Some(&property) = class.listed_properties().get(declared.next as usize)
    {
        found = shows(property, declared.next).then_some(Found::Declared(property));
        declared.next += 1;
    }
    frame.init(slot.plus(2), declared.to_value());
    if found.is_some() || object.peek_dynamic().is_none() {
        return found;
    } else if frame.peek(slot.plus(1)).is_null() {
        frame.init(slot.plus(1), Iteration::detached().into());
    }
    let iteration = frame.peek(slot.plus(1));
    let mut dynamic = std::iter::from_fn(|| object.next_dynamic(iteration.as_iteration()?));
    // The scope's own private property hides a dynamic one of its name.
    let is_visible = |(name, _): &(Str, usize)| {
        class.properties.is_empty() || matches!(look_up_property(class, name, scope), Lookup::Dynamic)
    };
    dynamic.find(is_visible).map(|(name, position)| Found::Dynamic(name, position))
}

/// A cast from an array can give a dynamic property the mangled name of a private or protected one.
#[inline]
fn plain_name(name: Str) -> Value {
    let plain = name.strip_prefix(b"\0").and_then(|rest| rest.splitn(2, |&byte| byte == 0).nth(1));
    plain.map(Value::from).unwrap_or_else(|| name.into())
}

/// Steps the `foreach` by value whose state is at `slot`, and has `visit` take the key and the value if there is one more. Declines
/// where that might run PHP code. It needs no header in the frame.
#[inline]
pub unsafe fn next_of_object(
    vm: &Vm,
    frame: Frame,
    slot: Slot,
    scope: Scope,
    visit: impl FnOnce(Value, Value),
) -> Option<bool> {
    let subject = frame.peek(slot);
    let object = subject.as_object()?;
    if object.class().step.is_none() && object.class().lists_plainly() {
        match next_visible(frame, slot, object, scope) {
            Some(Found::Declared(property)) => visit(property.name.clone().into(), object.get(property.slot()?)),
            Some(Found::Dynamic(name, position)) => {
                visit(plain_name(name), object.peek_dynamic()?.as_array()?.value_at(position))
            }
            None => return Some(false),
        }
        return Some(true);
    }
    let progress = frame.peek(slot.plus(1)).as_int()?;
    let Some(step) = object.class().step else {
        let generator = Generator::of(object).filter(|own| own.has_delegated_element(progress == 0))?;
        if progress != 0 {
            generator.take_delegated_element();
        }
        frame.init(slot.plus(1), 1i64.into());
        visit(generator.shown(Generator::KEY), generator.shown(Generator::VALUE));
        return Some(true);
    };

    let next = ManuallyDrop::new(step(vm, object, Stepping { is_first: progress == 0, by_reference: false }));
    let Ok(next) = &*next else { return ManuallyDrop::into_inner(next).ok().map(|_| false) };
    frame.init(slot.plus(1), 1i64.into());
    // Each is moved by itself, since one wide copy of what was written in parts would stall.
    let moved = |value: &Value| ManuallyDrop::into_inner(value.unowned());
    Some(next.as_ref().map(|(key, value)| visit(moved(key), moved(value).into_dereferenced())).is_some())
}

impl Execution<'_> {
    fn warn_not_iterable(&self, subject: &Value) -> Result<(), Throw> {
        self.vm.warning(bytes!["foreach() argument must be of type array|object, ", ops::value_name(subject), " given"])
    }

    pub(super) unsafe fn start_iteration(&self) -> Outcome {
        let array = match self.read(self.opline.op1)?.into_array() {
            Ok(array) => array,
            Err(other) => match other.as_object() {
                Some(object) => return self.start_over_object(object, false),
                None => self.warn_not_iterable(&other).map(|()| Array::new())?,
            },
        };
        self.begin(array.into(), 0i64.into(), Value::NULL)
    }

    unsafe fn begin(&self, subject: Value, position: Value, walker: Value) -> Outcome {
        self.frame.init(self.slot(self.opline.result).plus(1), position);
        self.frame.init(self.slot(self.opline.result).plus(2), walker);
        self.produce(subject)
    }

    pub(super) unsafe fn iterate(&self) -> Outcome {
        let slot = self.slot(self.opline.op1);
        let (subject, from) = (self.frame.peek(slot), self.frame.peek(slot.plus(1)).payload());
        let Some(array) = subject.as_array() else { return self.iterate_over_object() };
        let Some(position) = array.next_position(from as usize) else { return self.jump() };
        self.frame.init(slot.plus(1), (position + 1).into());
        self.visit(array.key_at(position).into(), array.value_at(position))
    }

    pub(super) unsafe fn visit(&self, key: Value, value: Value) -> Outcome {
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

    unsafe fn start_over_object(&self, object: &Object, by_reference: bool) -> Outcome {
        if !object.is_traversable() {
            object.store_computed_properties();
            return self.begin(self.vm.realize(object)?.into(), Value::NULL, Value::NULL);
        }
        let (iterator, walker) = Traversal::start(self.vm, object.clone(), by_reference)?;
        self.begin(iterator.into(), 0i64.into(), walker)
    }

    unsafe fn iterate_over_object(&self) -> Outcome {
        let (slot, by_reference) = (self.slot(self.opline.op1), self.opline.opcode == Opcode::FeFetchRef);
        let object = self.frame.peek_through(slot).as_object().expect("the subject is an array or an object").clone();
        let next = if self.frame.peek(slot.plus(1)).tag() == Tag::Iteration || !object.is_traversable() {
            self.next_property(&self.vm.realize(&object)?, slot, by_reference)?
        } else {
            let progress = self.frame.update(slot.plus(1), |progress| std::mem::replace(progress, 1i64.into()));
            let is_first = progress.as_int() == Some(0);
            drop(progress);
            // What was kept is destructed before the iterator moves on, even if a trace has released it.
            self.vm.poll()?;
            if !by_reference && let Some(outcome) = self.step_in_phases(&object, is_first) {
                return outcome;
            }
            Traversal(&object).step(self.vm, Stepping { is_first, by_reference }, self.opline.op2 != Operand::Unused)?
        };
        match next {
            Some((key, mut value)) if by_reference => self.visit(key, value.make_reference().into()),
            Some((key, value)) => self.visit(key, value.into_dereferenced()),
            None => self.jump(),
        }
    }

    unsafe fn next_property(
        &self,
        object: &Object,
        slot: Slot,
        by_reference: bool,
    ) -> Result<Option<(Value, Value)>, Throw> {
        let (vm, scope) = (self.vm, self.scope());
        while let Some(found) = next_visible(self.frame, slot, object, scope) {
            let name = match found {
                Found::Declared(property) => property.name.clone(),
                Found::Dynamic(name, _) => name,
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
                return Ok(Some((plain_name(name), value)));
            }
        }
        Ok(None)
    }

    pub(super) unsafe fn start_iteration_by_reference(&self) -> Outcome {
        let mut subject = self.take(self.opline.op1).make_reference();
        if let Some(object) = subject.get().as_object() {
            if object.is_traversable() || object.class().magic.has_hooks {
                return self.start_over_object(object, true);
            }
            self.vm.realize(object)?;
            return self.begin(subject.into(), Iteration::detached().into(), Value::NULL);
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

    pub(super) unsafe fn iterate_by_reference(&self) -> Outcome {
        let slot = self.slot(self.opline.op1);
        let iteration = self.frame.peek(slot.plus(1));
        let Some(iteration) = iteration.as_iteration().filter(|_| self.frame.peek_through(slot).tag() != Tag::Object)
        else {
            return self.iterate_over_object();
        };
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
