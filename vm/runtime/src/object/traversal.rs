//! Stepping through a `Traversable`.

use super::Generator;
use crate::builtin::Stepping;
use crate::{Array, Object, Throw, Value, Vm, bytes, ops};

/// An `Iterator` that has been rewound.
#[derive(Clone, Copy)]
pub(crate) struct Traversal<'a>(pub &'a Object);

impl Object {
    pub fn is_traversable(&self) -> bool {
        let known = self.class().interfaces_known;
        known.iterator || known.iterator_aggregate
    }
}

impl Traversal<'_> {
    /// The iterator of a `Traversable`, rewound, and the [`Vm::walker`] to keep for as long as that.
    pub fn start(vm: &Vm, mut object: Object, by_reference: bool) -> Result<(Object, Value), Throw> {
        let mut depth = 0;
        while !object.class().interfaces_known.iterator {
            let inner = vm.call_known(&object, object.class().magic.get_iterator, [])?.into_object().ok();
            depth += 1;
            object = inner.filter(|inner| inner.is_traversable() && *inner != object && depth < 1 << 20).ok_or_else(
                || {
                    let must = "::getIterator() must be traversable or implement interface Iterator";
                    Throw::of_class("Exception", bytes!["Objects returned by ", object.class().display_name(), must])
                },
            )?;
        }
        // An object made only to be stepped through is itself the walker.
        let mut is_walker = depth > 0 && object.class().is_builtin("InternalIterator");
        if let Some(stand_in) = object.class().iteration_handlers().and_then(|own| own.stand_in)
            && object.class().magic.rewind.is_some_and(|rewind| rewind.as_builtin().is_some())
        {
            let other = stand_in(vm, &object)?;
            is_walker = other != object;
            object = other;
        }
        let walker = if is_walker { Value::NULL } else { vm.walker().into() };
        let gives_references = object.class().step.is_some();
        let yields_references =
            |generator: Generator| generator.function().code().is_some_and(|code| code.returns_reference);
        let refusal = match Generator::of(&object) {
            Some(generator) if generator.is_finished() => "Cannot traverse an already closed generator",
            Some(generator) if by_reference && !yields_references(generator) => {
                "You can only iterate a generator by-reference if it declared that it yields by-reference"
            }
            Some(generator) => return generator.rewind(vm).map(|()| (object.clone(), walker)),
            None if by_reference && !gives_references => {
                return Err(Throw::error("An iterator cannot be used with foreach by reference"));
            }
            None => return vm.call_known(&object, object.class().magic.rewind, []).map(|_| (object, walker)),
        };
        Err(Throw::of_class("Exception", refusal))
    }

    /// The next key and value. Without `wants_key`, the key may be null; the value may be a reference.
    #[inline]
    pub fn step(self, vm: &Vm, stepping: Stepping, wants_key: bool) -> Result<Option<(Value, Value)>, Throw> {
        let is_first = stepping.is_first;
        if let Some(generator) = Generator::of(self.0) {
            if !is_first {
                generator.advance(vm, Ok(Value::NULL))?;
            }
            return generator.current(vm);
        }
        if let Some(step) = self.0.class().step {
            return step(vm, self.0, stepping);
        }
        let [next, valid, current, key] = self.0.class().magic.iterator.expect("the class implements Iterator");
        let call = |method| vm.call_known(self.0, Some(method), []);
        if !is_first {
            call(next)?;
        }
        if !ops::is_truthy(&call(valid)?) {
            return Ok(None);
        }
        let value = call(current)?;
        Ok(Some((if wants_key { call(key)? } else { Value::NULL }, value)))
    }
}

impl Vm {
    /// PHP steps through an iterator with a hidden object, which shows in the ids of others. This takes its id.
    pub fn walker(&self) -> Object {
        ops::plain_object(self, Array::new())
    }

    /// Visits the keys and values of a `Traversable` until `visit` says false. Without `wants_keys`, keys may be null.
    pub fn traverse(
        &self,
        object: &Object,
        wants_keys: bool,
        visit: &mut dyn FnMut(Value, Value) -> Result<bool, Throw>,
    ) -> Result<(), Throw> {
        let walk = Traversal::start(self, object.clone(), false)?;
        let mut stepping = Stepping { is_first: true, by_reference: false };
        while let Some((key, value)) = Traversal(&walk.0).step(self, stepping, wants_keys)? {
            stepping.is_first = false;
            if !visit(key, value.into_dereferenced())? {
                break;
            }
            self.poll()?;
        }
        Ok(())
    }
}
