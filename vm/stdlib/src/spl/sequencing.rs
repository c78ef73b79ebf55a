//! The iterators that cut, repeat or join others.

use super::wrapper::{self, Wrapper, wrapping};
use super::{ask, holds};
use crate::prelude::*;

pub const CLASSES: &[BuiltinClass] = &[
    wrapping(BuiltinClass::new(
        "LimitIterator",
        "class LimitIterator extends IteratorIterator {
            function __construct(Iterator $iterator, int $offset = 0, int $limit = -1) {}
            function rewind(): void {}
            function valid(): bool {}
            function next(): void {}
            function seek(int $offset): int {}
            function getPosition(): int {}
        }",
        methods! { construct_limit, rewind_limit, valid_limit, next_limit, seek, get_position },
    )),
    wrapping(BuiltinClass::new(
        "InfiniteIterator",
        "class InfiniteIterator extends IteratorIterator {
            function __construct(Iterator $iterator) {}
            function next(): void {}
        }",
        methods! { wrapper::construct_plain as "InfiniteIterator::__construct", next_infinite },
    )),
    wrapping(BuiltinClass::new(
        "NoRewindIterator",
        "class NoRewindIterator extends IteratorIterator {
            function __construct(Iterator $iterator) {}
            function rewind(): void {}
            function valid(): bool {}
            function key(): mixed {}
            function current(): mixed {}
            function next(): void {}
        }",
        methods! {
            wrapper::construct_plain as "NoRewindIterator::__construct", stay, inner_valid, inner_key, inner_current,
            inner_next,
        },
    )),
    wrapping(BuiltinClass::new(
        "AppendIterator",
        "class AppendIterator extends IteratorIterator {
            function __construct() {}
            function append(Iterator $iterator): void {}
            function rewind(): void {}
            function valid(): bool {}
            function current(): mixed {}
            function next(): void {}
            function getIteratorIndex(): ?int {}
            function getArrayIterator(): ArrayIterator {}
        }",
        methods! {
            construct_append, append, rewind_append, wrapper::valid as "AppendIterator::valid", current_append,
            next_append, get_iterator_index, list_of,
        },
    )),
];

const UNLIMITED: i64 = -1;

#[builtin(stays_inside, method = "LimitIterator::__construct")]
fn construct_limit(
    call: &Call,
    #[instance_of("Iterator")] iterator: &Object,
    #[default(0)] offset: i64,
    #[default(UNLIMITED)] limit: i64,
) -> Result<()> {
    call.require(offset >= 0, 2, NOT_NEGATIVE)?;
    call.require(limit >= UNLIMITED, 3, "must be greater than or equal to -1")?;
    Wrapper::construct(call, Some(iterator)).map(|wrapper| wrapper.settings.set((offset, limit)))
}

fn is_within_limit(wrapper: &Wrapper, position: i64) -> bool {
    let (offset, limit) = wrapper.settings.get();
    limit == UNLIMITED || position.saturating_sub(offset) < limit
}

#[builtin(stays_inside, method = "LimitIterator::seek")]
fn seek(vm: &Vm, this: &Object, offset: i64) -> Result<i64> {
    let wrapper = Wrapper::of(this)?;
    let ((first, limit), position) = (wrapper.settings.get(), &wrapper.position);
    let refuse = |why| Err(Throw::of_class("OutOfBoundsException", format!("Cannot seek to {offset} which is {why}")));
    wrapper.forget_entry();
    if offset < first {
        return refuse(format!("below the offset {first}"));
    } else if !is_within_limit(&wrapper, offset) {
        return refuse(format!("behind offset {first} plus count {limit}"));
    }
    let seekable =
        wrapper.inner.object.object().filter(|inner| inner.class().is_a(vm.builtin_class("SeekableIterator")));
    if let Some(inner) = seekable.filter(|_| offset != position.get()) {
        vm.call_method(&inner, "seek", [offset.into()])?;
        position.set(offset);
        return wrapper.fetch(vm).map(|_| position.get());
    } else if offset < position.get() {
        wrapper.rewind(vm)?;
    }
    while position.get() < offset && wrapper.inner.valid(vm)? {
        wrapper.advance(vm)?;
    }
    if wrapper.inner.valid(vm)? {
        wrapper.fetch(vm)?;
    }
    Ok(position.get())
}

#[builtin(stays_inside, method = "LimitIterator::rewind")]
fn rewind_limit(vm: &Vm, this: &Object) -> Result<()> {
    let wrapper = Wrapper::of(this)?;
    wrapper.rewind(vm).and_then(|()| seek(vm, this, wrapper.settings.get().0)).map(drop)
}

#[builtin(stays_inside, method = "LimitIterator::valid")]
fn valid_limit(this: &Object) -> Result<bool> {
    Wrapper::of(this).map(|wrapper| is_within_limit(&wrapper, wrapper.position.get()) && wrapper.has_entry.get())
}

#[builtin(stays_inside, method = "LimitIterator::next")]
fn next_limit(vm: &Vm, this: &Object) -> Result<()> {
    let wrapper = Wrapper::of(this)?;
    wrapper.advance(vm)?;
    if is_within_limit(&wrapper, wrapper.position.get()) { wrapper.fetch(vm).map(drop) } else { Ok(()) }
}

#[builtin(stays_inside, method = "LimitIterator::getPosition")]
fn get_position(this: &Object) -> Result<i64> {
    Ok(Wrapper::of(this)?.position.get())
}

#[builtin(stays_inside, method = "InfiniteIterator::next")]
fn next_infinite(vm: &Vm, this: &Object) -> Result<()> {
    let wrapper = Wrapper::of(this)?;
    wrapper.advance(vm)?;
    if wrapper.fetch(vm)? { Ok(()) } else { wrapper.rewind(vm).and_then(|()| wrapper.fetch(vm)).map(drop) }
}

#[builtin(stays_inside, method = "NoRewindIterator::rewind")]
fn stay() {}

#[builtin(stays_inside, method = "NoRewindIterator::valid")]
fn inner_valid(vm: &Vm, this: &Object) -> Result<bool> {
    Wrapper::of(this)?.inner.valid(vm)
}

#[builtin(stays_inside, method = "NoRewindIterator::key")]
fn inner_key(vm: &Vm, this: &Object) -> Result<Value> {
    Wrapper::of(this)?.inner.key(vm)
}

#[builtin(stays_inside, method = "NoRewindIterator::current")]
fn inner_current(vm: &Vm, this: &Object) -> Result<Value> {
    Wrapper::of(this)?.inner.current(vm)
}

#[builtin(stays_inside, method = "NoRewindIterator::next")]
fn inner_next(vm: &Vm, this: &Object) -> Result<()> {
    Wrapper::of(this)?.inner.next(vm)
}

#[builtin(stays_inside, method = "AppendIterator::__construct")]
fn construct_append(call: &Call) -> Result<()> {
    let list = call.vm.instantiate(call.vm.builtin_class("ArrayIterator"))?;
    Wrapper::construct(call, None).map(|wrapper| wrapper.subject.set(list))
}

#[builtin(stays_inside, method = "AppendIterator::getArrayIterator")]
fn list_of(this: &Object) -> Result<Object> {
    Ok(Wrapper::of(this)?.subject.object().expect("the constructor made the list"))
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

#[builtin(stays_inside, method = "AppendIterator::append")]
fn append(vm: &Vm, this: &Object, #[instance_of("Iterator")] iterator: &Object) -> Result<()> {
    let (wrapper, list) = (Wrapper::of(this)?, list_of(this)?);
    let is_spent = holds(vm, &list, "valid")? && !wrapper.inner.valid(vm)?;
    vm.call_method(&list, "append", [iterator.clone().into()])?;
    if is_spent {
        ask(vm, &list, "next")?;
    }
    if wrapper.inner.valid(vm)? {
        return Ok(());
    } else if !holds(vm, &list, "valid")? {
        ask(vm, &list, "rewind")?;
    }
    enter_listed(vm, &wrapper, &list).and_then(|_| fetch_from_any(vm, &wrapper, &list))
}

#[builtin(stays_inside, method = "AppendIterator::rewind")]
fn rewind_append(vm: &Vm, this: &Object) -> Result<()> {
    let (wrapper, list) = (Wrapper::of(this)?, list_of(this)?);
    ask(vm, &list, "rewind")?;
    if enter_listed(vm, &wrapper, &list)? { fetch_from_any(vm, &wrapper, &list) } else { Ok(()) }
}

#[builtin(stays_inside, method = "AppendIterator::next")]
fn next_append(vm: &Vm, this: &Object) -> Result<()> {
    let wrapper = Wrapper::of(this)?;
    if wrapper.inner.valid(vm)? {
        wrapper.advance(vm)?;
    }
    fetch_from_any(vm, &wrapper, &list_of(this)?)
}

#[builtin(stays_inside, method = "AppendIterator::current")]
fn current_append(vm: &Vm, this: &Object) -> Result<Value> {
    let wrapper = Wrapper::of(this)?;
    wrapper.fetch(vm).map(|_| wrapper.current.get())
}

#[builtin(stays_inside, method = "AppendIterator::getIteratorIndex")]
fn get_iterator_index(vm: &Vm, this: &Object) -> Result<Value> {
    ask(vm, &list_of(this)?, "key")
}
