//! Stepping through a `Traversable`.

use super::Generator;
use crate::{Object, Throw, Value, Vm, bytes, ops};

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
    /// The iterator of a `Traversable`, rewound.
    pub fn start(vm: &Vm, mut object: Object, by_reference: bool) -> Result<Object, Throw> {
        let mut depth = 0;
        while !object.class().interfaces_known.iterator {
            let inner = vm.call_method(&object, "getiterator", [])?.into_object().ok();
            depth += 1;
            object = inner.filter(|inner| inner.is_traversable() && *inner != object && depth < 1 << 20).ok_or_else(
                || {
                    let must = "::getIterator() must be traversable or implement interface Iterator";
                    Throw::of_class("Exception", bytes!["Objects returned by ", object.class().display_name(), must])
                },
            )?;
        }
        let yields_references =
            |generator: Generator| generator.function().code().is_some_and(|code| code.returns_reference);
        let refusal = match Generator::of(&object) {
            Some(generator) if generator.is_finished() => "Cannot traverse an already closed generator",
            Some(generator) if by_reference && !yields_references(generator) => {
                "You can only iterate a generator by-reference if it declared that it yields by-reference"
            }
            Some(generator) => return generator.rewind(vm).map(|()| object.clone()),
            None if by_reference => return Err(Throw::error("An iterator cannot be used with foreach by reference")),
            None => return vm.call_method(&object, "rewind", []).map(|_| object),
        };
        Err(Throw::of_class("Exception", refusal))
    }

    /// The next key and value. Without `wants_key`, the key may be null; a generator's value may be a reference.
    #[inline]
    pub fn step(self, vm: &Vm, is_first: bool, wants_key: bool) -> Result<Option<(Value, Value)>, Throw> {
        if let Some(generator) = Generator::of(self.0) {
            if !is_first {
                generator.advance(vm, Ok(Value::NULL))?;
            }
            return generator.current(vm);
        }
        let call = |method| vm.call_method(self.0, method, []);
        if !is_first {
            call("next")?;
        }
        if !ops::is_truthy(&call("valid")?) {
            return Ok(None);
        }
        let value = call("current")?;
        Ok(Some((if wants_key { call("key")? } else { Value::NULL }, value)))
    }
}

impl Vm {
    /// Visits the keys and values of a `Traversable` until `visit` says false. Without `wants_keys`, keys may be null.
    pub fn traverse(
        &self,
        object: &Object,
        wants_keys: bool,
        visit: &mut dyn FnMut(Value, Value) -> Result<bool, Throw>,
    ) -> Result<(), Throw> {
        let (iterator, mut is_first) = (Traversal::start(self, object.clone(), false)?, true);
        while let Some((key, value)) = Traversal(&iterator).step(self, std::mem::take(&mut is_first), wants_keys)? {
            if !visit(key, value.into_dereferenced())? {
                break;
            }
            self.poll()?;
        }
        Ok(())
    }
}
