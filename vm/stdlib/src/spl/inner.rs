//! The iterator that another one draws from.

use std::cell::Cell;

use minivm_runtime::object::Generator;

use crate::prelude::*;
use crate::spl::iterables::iterator_of;

/// In the order of `Magic::iterator`.
#[derive(Clone, Copy)]
enum Method {
    Next,
    Valid,
    Current,
    Key,
}

/// Without an iterator, it is never valid. The fields are released in PHP's order, which shows in later ids.
#[derive(Default)]
pub struct Inner {
    /// As in PHP, a script's `current` is called once for each step.
    current: Held,
    iterator: Held,
    walker: Held,
    /// The `Traversable` that scripts see.
    pub object: Held,
    knows_current: Cell<bool>,
}

impl Inner {
    pub fn set(&self, vm: &Vm, traversable: &Object) -> Result<()> {
        let iterator = iterator_of(vm, traversable)?;
        if Generator::of(&iterator).is_some_and(Generator::is_finished) {
            return Err(Throw::of_class("Exception", "Cannot traverse an already closed generator"));
        }
        self.iterator.set(iterator);
        self.walker.set(vm.walker());
        self.object.set(traversable.clone());
        self.forget_current();
        Ok(())
    }

    pub fn clear(&self) {
        self.forget_current();
        self.iterator.clear();
        self.walker.clear();
        self.object.clear();
    }

    pub fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        [&self.object, &self.iterator, &self.walker, &self.current].into_iter().for_each(|held| held.trace(visit));
    }

    pub fn forget_current(&self) {
        self.knows_current.set(false);
        self.current.clear();
    }

    fn call(&self, vm: &Vm, method: Method) -> Result<Value> {
        let call = |iterator: Object| {
            vm.call_known(&iterator, iterator.class().magic.iterator.map(|methods| methods[method as usize]), [])
        };
        self.iterator.object().map_or(Ok(Value::NULL), |iterator| call(iterator).map(Value::into_dereferenced))
    }

    /// Calls a method of the `Traversable` itself.
    pub fn ask(&self, vm: &Vm, method: &str) -> Result<Value> {
        self.object.object().map_or(Ok(Value::NULL), |object| super::ask(vm, &object, method))
    }

    pub fn rewind(&self, vm: &Vm) -> Result<()> {
        self.forget_current();
        self.iterator
            .object()
            .map_or(Ok(()), |iterator| vm.call_known(&iterator, iterator.class().magic.rewind, []).map(drop))
    }

    pub fn next(&self, vm: &Vm) -> Result<()> {
        self.forget_current();
        self.call(vm, Method::Next).map(drop)
    }

    pub fn valid(&self, vm: &Vm) -> Result<bool> {
        self.call(vm, Method::Valid).map(|answer| ops::is_truthy(&answer))
    }

    pub fn key(&self, vm: &Vm) -> Result<Value> {
        self.call(vm, Method::Key)
    }

    pub fn current(&self, vm: &Vm) -> Result<Value> {
        let methods = self.iterator.object().and_then(|iterator| iterator.class().magic.iterator);
        if methods.is_none_or(|methods| methods[Method::Current as usize].as_user().is_none()) {
            return self.call(vm, Method::Current);
        } else if !self.knows_current.get() {
            self.current.set(self.call(vm, Method::Current)?);
            self.knows_current.set(true);
        }
        Ok(self.current.get())
    }
}

/// What an `IteratorAggregate` gives when it is asked once, or any other object as it is.
pub fn unwrapped(vm: &Vm, object: &Object) -> Result<Object> {
    if !object.class().interfaces_known.iterator_aggregate {
        return Ok(object.clone());
    }
    super::ask(vm, object, "getiterator")?.into_object().ok().filter(Object::is_traversable).ok_or_else(|| {
        let complaint = "::getIterator() must return an object that implements Traversable";
        Throw::of_class("LogicException", bytes![object.class().display_name(), complaint])
    })
}
