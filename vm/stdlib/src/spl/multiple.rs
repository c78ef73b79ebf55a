//! `MultipleIterator`, which keeps its iterators as `SplObjectStorage` keeps objects.

use super::object_storage::{self, storage};
use super::{ask, holds};
use crate::prelude::*;

pub const CLASSES: &[BuiltinClass] = &[BuiltinClass::new(
    "MultipleIterator",
    "class MultipleIterator implements Iterator {
            const int MIT_NEED_ANY = 0, MIT_NEED_ALL = 1, MIT_KEYS_NUMERIC = 0, MIT_KEYS_ASSOC = 2;
            function __construct(int $flags = MultipleIterator::MIT_NEED_ALL | MultipleIterator::MIT_KEYS_NUMERIC) {}
            function getFlags(): int {}
            function setFlags(int $flags): void {}
            function attachIterator(Iterator $iterator, string|int|null $info = null): void {}
            function detachIterator(Iterator $iterator): void {}
            function containsIterator(Iterator $iterator): bool {}
            function countIterators(): int {}
            function rewind(): void {}
            function valid(): bool {}
            function key(): array {}
            function current(): array {}
            function next(): void {}
            function __debugInfo(): array {}
        }",
    methods! {
        construct, get_flags, set_flags, attach, detach, contains, object_storage::len, move_all, valid,
        gather as "MultipleIterator::key", gather, move_all as "MultipleIterator::next",
        object_storage::debug_info as "MultipleIterator::__debugInfo",
    },
)];

const NEED_ALL: i64 = 1;
const KEYS_ASSOC: i64 = 2;

#[builtin(stays_inside, method = "MultipleIterator::__construct")]
fn construct(this: &Object, #[default(NEED_ALL)] flags: i64) {
    set_flags(this, flags);
}

#[builtin(stays_inside, method = "MultipleIterator::getFlags")]
fn get_flags(this: &Object) -> i64 {
    storage(this).flags.get()
}

#[builtin(stays_inside, method = "MultipleIterator::setFlags")]
fn set_flags(this: &Object, flags: i64) {
    storage(this).flags.set(flags);
}

#[builtin(stays_inside, method = "MultipleIterator::attachIterator")]
fn attach(
    vm: &Vm,
    this: &Object,
    #[instance_of("Iterator")] iterator: &Object,
    #[default(OneOf(&Value::NULL))] info: OneOf<{ STRING | INT | NULL }>,
) -> Result<()> {
    if !info.is_null() {
        for (_, other) in storage(this).entries() {
            if ops::is_identical(vm, &info, &other)? {
                return Err(Throw::of_class("InvalidArgumentException", "Key duplication error"));
            }
        }
    }
    object_storage::offset_set(vm, this, iterator, info.0.clone())
}

#[builtin(stays_inside, method = "MultipleIterator::detachIterator")]
fn detach(vm: &Vm, this: &Object, #[instance_of("Iterator")] iterator: &Object) -> Result<()> {
    object_storage::offset_unset(vm, this, iterator)
}

#[builtin(stays_inside, method = "MultipleIterator::containsIterator")]
fn contains(vm: &Vm, this: &Object, #[instance_of("Iterator")] iterator: &Object) -> Result<bool> {
    object_storage::offset_exists(vm, this, iterator)
}

fn own_name(call: &Call) -> &'static str {
    call.builtin.name.trim_start_matches("MultipleIterator::")
}

#[builtin(stays_inside, method = "MultipleIterator::rewind")]
fn move_all(call: &Call, this: &Object) -> Result<()> {
    storage(this).entries().iter().try_for_each(|(iterator, _)| ask(call.vm, iterator, own_name(call)).map(drop))
}

#[builtin(stays_inside, method = "MultipleIterator::valid")]
fn valid(vm: &Vm, this: &Object) -> Result<bool> {
    let (entries, needs_all) = (storage(this).entries(), get_flags(this) & NEED_ALL != 0);
    for (iterator, _) in &entries {
        if holds(vm, iterator, "valid")? != needs_all {
            return Ok(!needs_all);
        }
    }
    Ok(needs_all && !entries.is_empty())
}

#[builtin(stays_inside, method = "MultipleIterator::current")]
fn gather(call: &Call, this: &Object) -> Result<Array> {
    let (vm, method, flags, entries) = (call.vm, own_name(call), get_flags(this), storage(this).entries());
    let refusal = |why| Throw::of_class("RuntimeException", format!("Called {method}() {why} iterator"));
    if entries.is_empty() {
        return Err(refusal("on an invalid"));
    }
    let mut all = Array::new();
    for (iterator, info) in entries {
        let value = match holds(vm, &iterator, "valid")? {
            true => ask(vm, &iterator, method)?,
            false if flags & NEED_ALL != 0 => return Err(refusal("with non valid sub")),
            false => Value::NULL,
        };
        if flags & KEYS_ASSOC == 0 {
            all.push(value);
        } else if info.is_null() {
            return Err(Throw::of_class("InvalidArgumentException", "Sub-Iterator is associated with NULL"));
        } else {
            all.insert(&ops::array_key(vm, &info, ops::KeyUse::Access)?, value);
        }
    }
    Ok(all)
}
