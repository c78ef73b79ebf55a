//! `CachingIterator` and `RecursiveCachingIterator`, which stay one entry behind their inner iterator.

use std::rc::Rc;

use super::wrapper::{self, Wrapper, wrapping};
use super::{filters, tolerate};
use crate::prelude::*;

pub const CLASSES: &[BuiltinClass] = &[
    wrapping(BuiltinClass::new(
        "CachingIterator",
        "class CachingIterator extends IteratorIterator implements ArrayAccess, Countable {
            const int CALL_TOSTRING = 1, CATCH_GET_CHILD = 16, TOSTRING_USE_KEY = 2, TOSTRING_USE_CURRENT = 4,
                TOSTRING_USE_INNER = 8, FULL_CACHE = 256;
            function __construct(Iterator $iterator, int $flags = CachingIterator::CALL_TOSTRING) {}
            function rewind(): void {}
            function valid(): bool {}
            function next(): void {}
            function hasNext(): bool {}
            function __toString(): string {}
            function getFlags(): int {}
            function setFlags(int $flags): void {}
            function offsetGet($key): mixed {}
            function offsetSet($key, mixed $value): void {}
            function offsetUnset($key): void {}
            function offsetExists($key): bool {}
            function getCache(): array {}
            function count(): int {}
        }",
        methods! {
            construct, rewind, wrapper::valid as "CachingIterator::valid", next, has_next, to_string,
            filters::get_flags as "CachingIterator::getFlags", set_flags, offset_get, offset_set, offset_unset,
            offset_exists, get_cache, count,
        },
    )),
    wrapping(BuiltinClass::new(
        "RecursiveCachingIterator",
        "class RecursiveCachingIterator extends CachingIterator implements RecursiveIterator {
            function __construct(Iterator $iterator, int $flags = RecursiveCachingIterator::CALL_TOSTRING) {}
            function hasChildren(): bool {}
            function getChildren(): ?RecursiveCachingIterator {}
        }",
        methods! { construct_recursive, has_children, get_children },
    )),
];

const CALL_TOSTRING: i64 = 1;
const USE_KEY: i64 = 2;
const USE_CURRENT: i64 = 4;
const USE_INNER: i64 = 8;
const ANY_TEXT: i64 = CALL_TOSTRING | USE_KEY | USE_CURRENT | USE_INNER;
const FULL_CACHE: i64 = 256;
const PUBLIC_FLAGS: i64 = 0xffff;

fn check_flags(call: &Call, number: usize, flags: i64) -> Result<()> {
    let complaint = "must contain only one of CachingIterator::CALL_TOSTRING, CachingIterator::TOSTRING_USE_KEY, \
                     CachingIterator::TOSTRING_USE_CURRENT, or CachingIterator::TOSTRING_USE_INNER";
    call.require((flags & ANY_TEXT).count_ones() <= 1, number, complaint)
}

/// The state, if it has one of `flags`.
fn requiring(this: &Object, flags: i64, lack: &str) -> Result<Rc<Wrapper>> {
    Some(Wrapper::of(this)?).filter(|wrapper| wrapper.flags.get() & flags != 0).ok_or_else(|| {
        let message = bytes![this.class().display_name(), " does not ", lack, " (see CachingIterator::__construct)"];
        Throw::of_class("BadMethodCallException", message)
    })
}

fn with_cache(this: &Object) -> Result<Rc<Wrapper>> {
    requiring(this, FULL_CACHE, "use a full cache")
}

#[builtin(stays_inside, method = "CachingIterator::__construct")]
fn construct(
    call: &Call,
    #[instance_of("Iterator")] iterator: &Object,
    #[default(CALL_TOSTRING)] flags: i64,
) -> Result<()> {
    check_flags(call, 2, flags)?;
    Wrapper::construct(call, Some(iterator)).map(|wrapper| wrapper.flags.set(flags & PUBLIC_FLAGS))
}

#[builtin(stays_inside, method = "RecursiveCachingIterator::__construct")]
fn construct_recursive(
    call: &Call,
    #[instance_of("RecursiveIterator")] iterator: &Object,
    #[default(CALL_TOSTRING)] flags: i64,
) -> Result<()> {
    construct(call, iterator, flags)
}

#[builtin(stays_inside, method = "CachingIterator::rewind")]
fn rewind(vm: &Vm, this: &Object) -> Result<()> {
    let wrapper = Wrapper::of(this)?;
    wrapper.rewind(vm)?;
    wrapper.subject.clear();
    next(vm, this)
}

#[builtin(stays_inside, method = "CachingIterator::next")]
fn next(vm: &Vm, this: &Object) -> Result<()> {
    let wrapper = Wrapper::of(this)?;
    if !wrapper.fetch(vm)? {
        return Ok(());
    }
    let (flags, inner) = (wrapper.flags.get(), &wrapper.inner);
    if flags & FULL_CACHE != 0 {
        let key = ops::array_key(vm, &wrapper.key.get(), ops::KeyUse::Access)?;
        wrapper.subject.update(|cache| cache.insert(&key, wrapper.current.get()));
    }
    if this.class().builtin.is_some_and(|builtin| builtin.name == "RecursiveCachingIterator")
        && tolerate(flags, inner.ask(vm, "haschildren"))?.is_some_and(|answer| ops::is_truthy(&answer))
        && let Some(children) = tolerate(flags, inner.ask(vm, "getchildren"))?
    {
        wrapper.children.set(super::construct(
            vm,
            vm.builtin_class("RecursiveCachingIterator"),
            [children, flags.into()],
        )?);
    }
    if flags & (CALL_TOSTRING | USE_INNER) != 0 {
        wrapper
            .text
            .set(ops::to_string(vm, &if flags & USE_INNER == 0 { &wrapper.current } else { &inner.object }.get())?);
    }
    inner.next(vm)
}

#[builtin(stays_inside, method = "CachingIterator::hasNext")]
fn has_next(vm: &Vm, this: &Object) -> Result<bool> {
    Wrapper::of(this)?.inner.valid(vm)
}

#[builtin(stays_inside, method = "CachingIterator::__toString")]
fn to_string(vm: &Vm, this: &Object) -> Result<Str> {
    let wrapper = requiring(this, ANY_TEXT, "fetch string value")?;
    let source = match wrapper.flags.get() & ANY_TEXT {
        USE_KEY => &wrapper.key,
        USE_CURRENT => &wrapper.current,
        _ => &wrapper.text,
    };
    ops::to_string(vm, &source.get())
}

#[builtin(stays_inside, method = "CachingIterator::setFlags")]
fn set_flags(call: &Call, this: &Object, flags: i64) -> Result<()> {
    let wrapper = Wrapper::of(this)?;
    check_flags(call, 1, flags)?;
    let old = wrapper.flags.get();
    for (flag, name) in [(CALL_TOSTRING, "CALL_TO_STRING"), (USE_INNER, "TOSTRING_USE_INNER")] {
        if old & !flags & flag != 0 {
            return Err(Throw::of_class("InvalidArgumentException", format!("Unsetting flag {name} is not possible")));
        }
    }
    if flags & !old & FULL_CACHE != 0 {
        wrapper.subject.clear();
    }
    wrapper.flags.set(flags & PUBLIC_FLAGS);
    Ok(())
}

#[builtin(stays_inside, method = "CachingIterator::offsetGet")]
fn offset_get(vm: &Vm, this: &Object, key: &Str) -> Result<Value> {
    let found = get_cache(this)?.get(&Key::from(key.clone()));
    found.map_or_else(|| vm.warning(bytes!["Undefined array key \"", key, "\""]).map(|()| Value::NULL), Ok)
}

#[builtin(stays_inside, method = "CachingIterator::offsetSet")]
fn offset_set(this: &Object, key: &Str, value: Value) -> Result<()> {
    with_cache(this).map(|wrapper| wrapper.subject.update(|cache| cache.insert(&Key::from(key.clone()), value)))
}

#[builtin(stays_inside, method = "CachingIterator::offsetUnset")]
fn offset_unset(this: &Object, key: &Str) -> Result<()> {
    with_cache(this).map(|wrapper| drop(wrapper.subject.update(|cache| cache.remove(&Key::from(key.clone())))))
}

#[builtin(stays_inside, method = "CachingIterator::offsetExists")]
fn offset_exists(this: &Object, key: &Str) -> Result<bool> {
    Ok(get_cache(this)?.get(&Key::from(key.clone())).is_some_and(|value| !value.is_null()))
}

#[builtin(stays_inside, method = "CachingIterator::getCache")]
fn get_cache(this: &Object) -> Result<Array> {
    Ok(with_cache(this)?.subject.array())
}

#[builtin(stays_inside, method = "CachingIterator::count")]
fn count(this: &Object) -> Result<usize> {
    Ok(get_cache(this)?.len())
}

#[builtin(stays_inside, method = "RecursiveCachingIterator::hasChildren")]
fn has_children(this: &Object) -> Result<bool> {
    Ok(!get_children(this)?.is_null())
}

#[builtin(stays_inside, method = "RecursiveCachingIterator::getChildren")]
fn get_children(this: &Object) -> Result<Value> {
    Ok(Wrapper::of(this)?.children.get())
}
