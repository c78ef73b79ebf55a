//! `MultipleIterator`, which keeps its iterators as `SplObjectStorage` keeps objects.

use super::object_storage::{SplObjectStorage, Storage};
use super::{ask, holds};
use crate::prelude::*;

const NEED_ALL: i64 = 1;
const KEYS_ASSOC: i64 = 2;

fn own_name(call: &Call) -> &'static str {
    call.builtin.name.trim_start_matches("MultipleIterator::")
}

#[class(implements = "Iterator", tentative, stays_inside)]
impl MultipleIterator for Storage {
    const MIT_NEED_ANY: i64 = 0;
    const MIT_NEED_ALL: i64 = NEED_ALL;
    const MIT_KEYS_NUMERIC: i64 = 0;
    const MIT_KEYS_ASSOC: i64 = KEYS_ASSOC;

    fn __construct(
        &self,
        #[default(NEED_ALL, "MultipleIterator::MIT_NEED_ALL | MultipleIterator::MIT_KEYS_NUMERIC")] flags: i64,
    ) {
        self.set_flags(flags);
    }

    fn get_flags(&self) -> i64 {
        self.flags.get()
    }

    fn set_flags(&self, flags: i64) {
        self.flags.set(flags);
    }

    fn attach_iterator(
        &self,
        vm: &Vm,
        this: &Object,
        #[instance_of("Iterator")] iterator: &Object,
        #[default(OneOf(&Value::NULL), "null")] info: OneOf<{ STRING | INT | NULL }>,
    ) -> Result<()> {
        if !info.is_null() {
            for (_, other) in self.entries() {
                if ops::is_identical(vm, &info, &other)? {
                    return Err(Throw::of_class("InvalidArgumentException", "Key duplication error"));
                }
            }
        }
        self.offset_set(vm, this, iterator, info.0.clone())
    }

    fn detach_iterator(&self, vm: &Vm, this: &Object, #[instance_of("Iterator")] iterator: &Object) -> Result<()> {
        self.offset_unset(vm, this, iterator)
    }

    fn contains_iterator(&self, vm: &Vm, this: &Object, #[instance_of("Iterator")] iterator: &Object) -> Result<bool> {
        self.offset_exists(vm, this, iterator)
    }

    fn count_iterators(&self) -> usize {
        self.len()
    }

    fn rewind(&self, call: &Call) -> Result<()> {
        self.entries().iter().try_for_each(|(iterator, _)| ask(call.vm, iterator, own_name(call)).map(drop))
    }

    fn valid(&self, vm: &Vm) -> Result<bool> {
        let (entries, needs_all) = (self.entries(), self.get_flags() & NEED_ALL != 0);
        for (iterator, _) in &entries {
            if holds(vm, iterator, "valid")? != needs_all {
                return Ok(!needs_all);
            }
        }
        Ok(needs_all && !entries.is_empty())
    }

    alias!(Self: key = current);

    fn current(&self, call: &Call) -> Result<Array> {
        let (vm, method, flags, entries) = (call.vm, own_name(call), self.get_flags(), self.entries());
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

    alias!(Self: next = rewind);

    alias!(SplObjectStorage: __debug_info);
}
