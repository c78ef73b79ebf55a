//! `IteratorIterator`, and the state of every iterator that is derived from it.

use std::cell::Cell;

use minivm_runtime::Function;

use super::inner::{Inner, unwrapped};
use crate::prelude::*;

#[derive(Default)]
pub(super) struct Wrapper {
    is_constructed: Cell<bool>,
    pub inner: Inner,
    /// Whether `key` and `current` have been fetched.
    pub has_entry: Cell<bool>,
    pub key: Held,
    pub current: Held,
    pub position: Cell<i64>,
    pub flags: Cell<i64>,
    /// The offset and the limit, or a pattern's mode and its flags for `preg_*`.
    pub settings: Cell<(i64, i64)>,
    /// The callback, the pattern, the full cache, or the list of iterators.
    pub subject: Held,
    /// What the callback was found to be, in the scope that gave it.
    pub function: Cell<Option<&'static Function>>,
    pub context: Held,
    /// What a caching iterator has noted of the entry.
    pub text: Held,
    pub children: Held,
}

impl Native for Wrapper {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.inner.trace(visit);
        for held in [&self.key, &self.current, &self.subject, &self.context, &self.text, &self.children] {
            held.trace(visit);
        }
    }
}

impl Wrapper {
    #[inline]
    pub fn of(this: &Object) -> Result<&Self> {
        let wrapper = Some(this.native::<Self>()).filter(|wrapper| wrapper.is_constructed.get());
        wrapper
            .ok_or_else(|| Throw::error("The object is in an invalid state as the parent constructor was not called"))
    }

    pub fn construct<'a>(call: &Call<'a>, inner: Option<&Object>) -> Result<&'a Self> {
        let wrapper = call.this().native::<Self>();
        if wrapper.is_constructed.get() {
            let class = call.builtin.name.trim_end_matches("__construct");
            let message = format!("{class}getIterator() must be called exactly once per instance");
            return Err(Throw::of_class("BadMethodCallException", message));
        }
        inner.map_or(Ok(()), |inner| wrapper.inner.set(call.vm, inner))?;
        wrapper.is_constructed.set(true);
        Ok(wrapper)
    }

    pub fn forget_entry(&self) {
        self.inner.forget_current();
        self.has_entry.set(false);
        [&self.current, &self.key, &self.text, &self.children].into_iter().for_each(Held::clear);
    }

    pub fn rewind(&self, vm: &Vm) -> Result<()> {
        self.forget_entry();
        self.position.set(0);
        self.inner.rewind(vm)
    }

    pub fn advance(&self, vm: &Vm) -> Result<()> {
        self.forget_entry();
        self.position.update(|position| position.wrapping_add(1));
        self.inner.next(vm)
    }

    /// Takes the inner iterator's entry, which it is known to have.
    pub fn take_entry(&self, vm: &Vm) -> Result<()> {
        self.forget_entry();
        self.current.set(self.inner.current(vm)?);
        self.has_entry.set(true);
        self.inner.key(vm).map(|key| self.key.set(key))
    }

    /// Takes its entry if it has one, and says so.
    pub fn fetch(&self, vm: &Vm) -> Result<bool> {
        self.forget_entry();
        Ok(self.inner.valid(vm)? && self.take_entry(vm).map(|()| true)?)
    }
}

const HANDLERS: Handlers = Handlers {
    is_cloneable: false,
    delegate: Some(|this| this.native::<Wrapper>().inner.object.object()),
    ..Handlers::NONE
};

#[class(implements = "OuterIterator", of = Wrapper::of, handlers = HANDLERS, tentative, stays_inside)]
impl IteratorIterator for Wrapper {
    fn __construct(
        call: &Call,
        #[instance_of("Traversable")] iterator: &Object,
        #[default(None)] class: Option<&[u8]>,
    ) -> Result<()> {
        if let Some(name) = class.filter(|_| !iterator.class().interfaces_known.iterator) {
            let is_base = |base: &Class| iterator.class().is_a(base) && base.interfaces_known.iterator_aggregate;
            if !call.vm.load_class(name)?.is_some_and(is_base) {
                let message = "Class to downcast to not found or not base class or does not implement Traversable";
                return Err(Throw::of_class("LogicException", message));
            }
        }
        Wrapper::construct(call, Some(&unwrapped(call.vm, iterator)?)).map(drop)
    }

    #[method(no_side_effects, returns = "?Iterator")]
    fn get_inner_iterator(&self) -> Value {
        self.inner.object.get()
    }

    fn rewind(&self, vm: &Vm) -> Result<()> {
        Wrapper::rewind(self, vm).and_then(|()| self.fetch(vm)).map(drop)
    }

    #[method(no_side_effects)]
    fn valid(&self) -> bool {
        self.has_entry.get()
    }

    #[method(no_side_effects)]
    fn key(&self) -> Value {
        self.key.get()
    }

    #[method(no_side_effects)]
    fn current(&self) -> Value {
        self.current.get()
    }

    fn next(&self, vm: &Vm) -> Result<()> {
        self.advance(vm).and_then(|()| self.fetch(vm)).map(drop)
    }
}
