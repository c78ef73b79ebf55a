//! `IteratorIterator`, and the state of every iterator that is derived from it.

use std::cell::Cell;
use std::rc::Rc;

use minivm_runtime::Function;
use minivm_runtime::builtin::Handlers;

use super::inner::{Inner, unwrapped};
use crate::held::Held;
use crate::prelude::*;

pub const CLASSES: &[BuiltinClass] = &[wrapping(BuiltinClass::new(
    "IteratorIterator",
    "class IteratorIterator implements OuterIterator {
            function __construct(Traversable $iterator, ?string $class = null) {}
            function getInnerIterator(): ?Iterator {}
            function rewind(): void {}
            function valid(): bool {}
            function key(): mixed {}
            function current(): mixed {}
            function next(): void {}
        }",
    methods! { construct, get_inner_iterator, rewind, valid, key, current, next },
))];

pub(super) const fn wrapping(class: BuiltinClass) -> BuiltinClass {
    const HANDLERS: Handlers =
        Handlers { delegate: Some(|this| this.native::<Wrapper>().inner.object.object()), ..Handlers::NONE };
    BuiltinClass { is_cloneable: false, handlers: Some(&HANDLERS), ..class }
}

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
    pub fn of(this: &Object) -> Result<Rc<Self>> {
        let wrapper = Some(this.native::<Self>()).filter(|wrapper| wrapper.is_constructed.get());
        wrapper
            .ok_or_else(|| Throw::error("The object is in an invalid state as the parent constructor was not called"))
    }

    pub fn construct(call: &Call, inner: Option<&Object>) -> Result<Rc<Self>> {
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

#[builtin(stays_inside, method = "IteratorIterator::__construct")]
fn construct(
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

#[builtin(stays_inside, method = "FilterIterator::__construct")]
pub(super) fn construct_plain(call: &Call, #[instance_of("Iterator")] iterator: &Object) -> Result<()> {
    Wrapper::construct(call, Some(iterator)).map(drop)
}

#[builtin(no_side_effects, method = "IteratorIterator::getInnerIterator")]
fn get_inner_iterator(this: &Object) -> Result<Value> {
    Ok(Wrapper::of(this)?.inner.object.get())
}

#[builtin(stays_inside, method = "IteratorIterator::rewind")]
fn rewind(vm: &Vm, this: &Object) -> Result<()> {
    let wrapper = Wrapper::of(this)?;
    wrapper.rewind(vm).and_then(|()| wrapper.fetch(vm)).map(drop)
}

#[builtin(stays_inside, method = "IteratorIterator::next")]
fn next(vm: &Vm, this: &Object) -> Result<()> {
    let wrapper = Wrapper::of(this)?;
    wrapper.advance(vm).and_then(|()| wrapper.fetch(vm)).map(drop)
}

#[builtin(no_side_effects, method = "IteratorIterator::valid")]
pub(super) fn valid(this: &Object) -> Result<bool> {
    Ok(Wrapper::of(this)?.has_entry.get())
}

#[builtin(no_side_effects, method = "IteratorIterator::key")]
fn key(this: &Object) -> Result<Value> {
    Ok(Wrapper::of(this)?.key.get())
}

#[builtin(no_side_effects, method = "IteratorIterator::current")]
fn current(this: &Object) -> Result<Value> {
    Ok(Wrapper::of(this)?.current.get())
}
