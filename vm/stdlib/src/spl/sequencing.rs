//! The iterators that cut, repeat or join others.

use super::filters::FilterIterator;
use super::wrapper::IteratorIterator;
use super::wrapper::Wrapper;
use super::{ask, holds};
use crate::prelude::*;

const UNLIMITED: i64 = -1;

fn is_within_limit(wrapper: &Wrapper, position: i64) -> bool {
    let (offset, limit) = wrapper.settings.get();
    limit == UNLIMITED || position.saturating_sub(offset) < limit
}

/// Starts on the iterator that the list is at, and says whether there is one.
fn enter_listed(vm: &Vm, wrapper: &Wrapper, list: &Object) -> Result<bool> {
    wrapper.forget_entry();
    wrapper.inner.clear();
    let Some(iterator) = ask(vm, list, "current")?.into_object().ok().filter(Object::is_traversable) else {
        return Ok(false);
    };
    wrapper.inner.set(vm, &iterator).and_then(|()| wrapper.rewind(vm)).map(|()| true)
}

fn fetch_from_any(vm: &Vm, wrapper: &Wrapper, list: &Object) -> Result<()> {
    while !wrapper.inner.valid(vm)? {
        ask(vm, list, "next")?;
        if !enter_listed(vm, wrapper, list)? {
            return Ok(());
        }
    }
    wrapper.take_entry(vm)
}

#[class(extends = "IteratorIterator", of = Wrapper::of, tentative, stays_inside)]
impl LimitIterator for Wrapper {
    fn __construct(
        call: &Call,
        #[instance_of("Iterator")] iterator: &Object,
        #[default(0)] offset: i64,
        #[default(UNLIMITED, "-1")] limit: i64,
    ) -> Result<()> {
        call.require(offset >= 0, 2, NOT_NEGATIVE)?;
        call.require(limit >= UNLIMITED, 3, "must be greater than or equal to -1")?;
        Wrapper::construct(call, Some(iterator)).map(|wrapper| wrapper.settings.set((offset, limit)))
    }

    fn rewind(&self, vm: &Vm) -> Result<()> {
        Wrapper::rewind(self, vm).and_then(|()| self.seek(vm, self.settings.get().0)).map(drop)
    }

    fn valid(&self) -> bool {
        is_within_limit(self, self.position.get()) && self.has_entry.get()
    }

    fn next(&self, vm: &Vm) -> Result<()> {
        self.advance(vm)?;
        if is_within_limit(self, self.position.get()) { self.fetch(vm).map(drop) } else { Ok(()) }
    }

    fn seek(&self, vm: &Vm, offset: i64) -> Result<i64> {
        let ((first, limit), position) = (self.settings.get(), &self.position);
        let refuse =
            |why| Err(Throw::of_class("OutOfBoundsException", format!("Cannot seek to {offset} which is {why}")));
        self.forget_entry();
        if offset < first {
            return refuse(format!("below the offset {first}"));
        } else if !is_within_limit(self, offset) {
            return refuse(format!("behind offset {first} plus count {limit}"));
        }
        let seekable =
            self.inner.object.object().filter(|inner| inner.class().is_a(vm.builtin_class("SeekableIterator")));
        if let Some(inner) = seekable.filter(|_| offset != position.get()) {
            vm.call_method(&inner, "seek", [offset.into()])?;
            position.set(offset);
            return self.fetch(vm).map(|_| position.get());
        } else if offset < position.get() {
            self.rewind(vm)?;
        }
        while position.get() < offset && self.inner.valid(vm)? {
            self.advance(vm)?;
        }
        if self.inner.valid(vm)? {
            self.fetch(vm)?;
        }
        Ok(position.get())
    }

    fn get_position(&self) -> i64 {
        self.position.get()
    }
}

#[class(extends = "IteratorIterator", of = Wrapper::of, tentative, stays_inside)]
impl InfiniteIterator for Wrapper {
    alias!(FilterIterator: __construct);

    fn next(&self, vm: &Vm) -> Result<()> {
        self.advance(vm)?;
        if self.fetch(vm)? { Ok(()) } else { self.rewind(vm).and_then(|()| self.fetch(vm)).map(drop) }
    }
}

#[class(extends = "IteratorIterator", of = Wrapper::of, tentative, stays_inside)]
impl NoRewindIterator for Wrapper {
    alias!(FilterIterator: __construct);

    fn rewind() {}

    fn valid(&self, vm: &Vm) -> Result<bool> {
        self.inner.valid(vm)
    }

    fn key(&self, vm: &Vm) -> Result<Value> {
        self.inner.key(vm)
    }

    fn current(&self, vm: &Vm) -> Result<Value> {
        self.inner.current(vm)
    }

    fn next(&self, vm: &Vm) -> Result<()> {
        self.inner.next(vm)
    }
}

#[class(extends = "IteratorIterator", of = Wrapper::of, tentative, stays_inside)]
impl AppendIterator for Wrapper {
    fn __construct(call: &Call) -> Result<()> {
        let list = call.vm.instantiate(call.vm.builtin_class("ArrayIterator"))?;
        Wrapper::construct(call, None).map(|wrapper| wrapper.subject.set(list))
    }

    fn append(&self, vm: &Vm, #[instance_of("Iterator")] iterator: &Object) -> Result<()> {
        let list = self.get_array_iterator()?;
        let is_spent = holds(vm, &list, "valid")? && !self.inner.valid(vm)?;
        vm.call_method(&list, "append", [iterator.clone().into()])?;
        if is_spent {
            ask(vm, &list, "next")?;
        }
        if self.inner.valid(vm)? {
            return Ok(());
        } else if !holds(vm, &list, "valid")? {
            ask(vm, &list, "rewind")?;
        }
        enter_listed(vm, self, &list).and_then(|_| fetch_from_any(vm, self, &list))
    }

    fn rewind(&self, vm: &Vm) -> Result<()> {
        let list = self.get_array_iterator()?;
        ask(vm, &list, "rewind")?;
        if enter_listed(vm, self, &list)? { fetch_from_any(vm, self, &list) } else { Ok(()) }
    }

    alias!(IteratorIterator: valid);

    fn current(&self, vm: &Vm) -> Result<Value> {
        self.fetch(vm).map(|_| self.current.get())
    }

    fn next(&self, vm: &Vm) -> Result<()> {
        if self.inner.valid(vm)? {
            self.advance(vm)?;
        }
        fetch_from_any(vm, self, &self.get_array_iterator()?)
    }

    #[method(returns = "?int")]
    fn get_iterator_index(&self, vm: &Vm) -> Result<Value> {
        ask(vm, &self.get_array_iterator()?, "key")
    }

    #[method(returns = "ArrayIterator")]
    fn get_array_iterator(&self) -> Result<Object> {
        Ok(self.subject.object().expect("the constructor made the list"))
    }
}
