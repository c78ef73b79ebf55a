//! `SplHeap`, its two kinds, and `SplPriorityQueue`. Sifting compares in PHP's order, which decides among equals.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use minivm_runtime::builtin::Handlers;
use minivm_runtime::object::Target;

use super::{array_at, debug_view, reserve_growth};
use crate::prelude::*;
use crate::serialization::restoring::restore_all;

pub const CLASSES: &[BuiltinClass] = &[
    with_handlers(BuiltinClass::new(
        "SplHeap",
        "abstract class SplHeap implements Iterator, Countable {
            function extract(): mixed {}
            function insert(mixed $value): true {}
            function top(): mixed {}
            function count(): int {}
            function isEmpty(): bool {}
            function rewind(): void {}
            function current(): mixed {}
            function key(): int {}
            function next(): void {}
            function valid(): bool {}
            function recoverFromCorruption(): true {}
            abstract protected function compare(mixed $value1, mixed $value2): int;
            function isCorrupted(): bool {}
            function __debugInfo(): array {}
            function __serialize(): array {}
            function __unserialize(array $data): void {}
        }",
        methods! {
            extract, insert, top, count, is_empty, rewind, current, key, next, valid, recover, is_corrupted,
            debug_info, to_fields, from_fields,
        },
    )),
    with_handlers(BuiltinClass::new(
        "SplMinHeap",
        "class SplMinHeap extends SplHeap {
            protected function compare(mixed $value1, mixed $value2): int {}
        }",
        methods! { compare_reversed },
    )),
    with_handlers(BuiltinClass::new(
        "SplMaxHeap",
        "class SplMaxHeap extends SplHeap {
            protected function compare(mixed $value1, mixed $value2): int {}
        }",
        methods! { compare },
    )),
    with_handlers(BuiltinClass::new(
        "SplPriorityQueue",
        "class SplPriorityQueue implements Iterator, Countable {
            const int EXTR_BOTH = 3, EXTR_PRIORITY = 2, EXTR_DATA = 1;
            function compare(mixed $priority1, mixed $priority2): int {}
            function insert(mixed $value, mixed $priority): true {}
            function setExtractFlags(int $flags): int {}
            function top(): mixed {}
            function extract(): mixed {}
            function count(): int {}
            function isEmpty(): bool {}
            function rewind(): void {}
            function current(): mixed {}
            function key(): int {}
            function next(): void {}
            function valid(): bool {}
            function recoverFromCorruption(): true {}
            function isCorrupted(): bool {}
            function getExtractFlags(): int {}
            function __debugInfo(): array {}
            function __serialize(): array {}
            function __unserialize(array $data): void {}
        }",
        methods! {
            compare_priorities, enqueue, set_extract_flags, top as "SplPriorityQueue::top",
            extract as "SplPriorityQueue::extract", count as "SplPriorityQueue::count",
            is_empty as "SplPriorityQueue::isEmpty", rewind as "SplPriorityQueue::rewind",
            current as "SplPriorityQueue::current", key as "SplPriorityQueue::key", next as "SplPriorityQueue::next",
            valid as "SplPriorityQueue::valid", recover as "SplPriorityQueue::recoverFromCorruption",
            is_corrupted as "SplPriorityQueue::isCorrupted", get_extract_flags,
            debug_info as "SplPriorityQueue::__debugInfo", to_fields as "SplPriorityQueue::__serialize",
            from_fields as "SplPriorityQueue::__unserialize",
        },
    )),
];

const fn with_handlers(class: BuiltinClass) -> BuiltinClass {
    const HANDLERS: Handlers =
        Handlers { stand_in: Some(|_, this| heap(this).check(false).map(|()| this.clone())), ..Handlers::NONE };
    BuiltinClass { handlers: Some(&HANDLERS), ..class }
}

const EXTR_DATA: i64 = 1;
const EXTR_PRIORITY: i64 = 2;
const EXTR_BOTH: i64 = 3;

#[derive(Clone)]
struct Entry {
    /// What is compared: a heap's value, or a queue's priority.
    rank: Value,
    data: Value,
}

/// What depends on the class.
#[derive(Clone, Copy)]
struct Kind {
    is_queue: bool,
    is_reversed: bool,
    /// A subclass's own `compare`.
    compare: Option<&'static minivm_runtime::Function>,
}

#[derive(Clone, Default)]
struct Heap {
    entries: RefCell<Vec<Entry>>,
    kind: Cell<Option<Kind>>,
    extract_flags: Cell<Option<i64>>,
    is_corrupted: Cell<bool>,
    is_changing: Cell<bool>,
}

impl Native for Heap {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.entries.borrow().iter().flat_map(|entry| [&entry.rank, &entry.data]).for_each(visit);
    }

    fn duplicate(&self) -> Option<Rc<dyn Native>> {
        Some(Rc::new(Self { is_changing: Cell::new(false), ..self.clone() }))
    }
}

#[inline]
fn heap(this: &Object) -> Rc<Heap> {
    this.native()
}

fn failure(message: &str) -> Throw {
    Throw::of_class("RuntimeException", message)
}

impl Heap {
    #[inline]
    fn kind(&self, this: &Object) -> Kind {
        self.kind.get().unwrap_or_else(|| {
            let base = this.class().builtin.map(|builtin| builtin.name);
            let compare = this.class().method(b"compare").filter(|method| method.as_user().is_some());
            let kind =
                Kind { is_queue: base == Some("SplPriorityQueue"), is_reversed: base == Some("SplMinHeap"), compare };
            self.kind.set(Some(kind));
            kind
        })
    }

    fn len(&self) -> usize {
        self.entries.borrow().len()
    }

    /// Greater if the entry at `left` belongs nearer the top than that at `right`.
    #[inline(always)]
    fn order(&self, vm: &Vm, this: &Object, kind: Kind, left: usize, right: usize) -> Result<Ordering> {
        let entries = self.entries.borrow();
        match (kind.compare, entries[left].rank.as_int(), entries[right].rank.as_int()) {
            (None, Some(left), Some(right)) => Ok(if kind.is_reversed { right.cmp(&left) } else { left.cmp(&right) }),
            _ => self.order_of_any(vm, this, kind, left, right),
        }
    }

    #[inline(never)]
    fn order_of_any(&self, vm: &Vm, this: &Object, kind: Kind, left: usize, right: usize) -> Result<Ordering> {
        let entries = self.entries.borrow();
        let (left, right) = (&entries[left].rank, &entries[right].rank);
        let (left, right) = if kind.is_reversed && kind.compare.is_none() { (right, left) } else { (left, right) };
        if let (None, Some(left), Some(right)) = (kind.compare, Number::of(left), Number::of(right)) {
            return Ok(ops::compare_numbers(left, right));
        }
        // The borrow is shared, and `is_changing` keeps PHP code from asking for another kind.
        let Some(function) = kind.compare else { return ops::compare(vm, left, right) };
        let answer =
            vm.callable_of(Target { function, context: this.clone().into() }).call([left.clone(), right.clone()])?;
        Ok(ops::to_int(vm, &answer.into_dereferenced())?.cmp(&0))
    }

    fn check(&self, is_write: bool) -> Result<()> {
        if self.is_corrupted.get() {
            Err(failure("Heap is corrupted, heap properties are no longer ensured."))
        } else if is_write && self.is_changing.get() {
            Err(failure("Heap cannot be changed when it is already being modified."))
        } else {
            Ok(())
        }
    }

    fn reorder(&self, sift: impl FnOnce() -> Result<()>) -> Result<()> {
        self.is_changing.set(true);
        let result = sift().inspect_err(|_| self.is_corrupted.set(true));
        self.is_changing.set(false);
        result
    }

    fn insert(&self, vm: &Vm, this: &Object, entry: Entry) -> Result<()> {
        self.check(true)?;
        let (kind, mut at, capacity) = (self.kind(this), self.len(), self.entries.borrow().capacity());
        reserve_growth::<Entry>(vm, at, capacity)?;
        self.entries.borrow_mut().push(entry);
        self.reorder(|| {
            while at > 0 && self.order(vm, this, kind, (at - 1) / 2, at)?.is_lt() {
                self.entries.borrow_mut().swap(at, (at - 1) / 2);
                at = (at - 1) / 2;
            }
            Ok(())
        })
    }

    fn remove_top(&self, vm: &Vm, this: &Object) -> Result<Option<Entry>> {
        self.check(true)?;
        let (kind, Some(len), mut at) = (self.kind(this), self.len().checked_sub(1), 0) else { return Ok(None) };
        let top = self.entries.borrow_mut().swap_remove(0);
        self.reorder(|| {
            while at < len / 2 {
                // PHP still has the sinking entry in the last place, where it stands in for a missing right child.
                let (left, right) = (2 * at + 1, if 2 * at + 2 < len { 2 * at + 2 } else { at });
                let child = if self.order(vm, this, kind, right, left)?.is_gt() { right } else { left };
                if !self.order(vm, this, kind, at, child)?.is_lt() || child == at {
                    break;
                }
                self.entries.borrow_mut().swap(at, child);
                at = child;
            }
            Ok(())
        })?;
        Ok(Some(top))
    }

    fn flags(&self, this: &Object) -> i64 {
        self.extract_flags.get().unwrap_or_else(|| if self.kind(this).is_queue { EXTR_DATA } else { 0 })
    }

    fn shown_entries(&self, this: &Object) -> Value {
        let flags = if self.kind(this).is_queue { EXTR_BOTH } else { EXTR_PRIORITY };
        self.entries.borrow().iter().map(|entry| entry.clone().part(flags)).collect::<Array>().into()
    }
}

impl Entry {
    fn part(self, flags: i64) -> Value {
        match flags {
            EXTR_DATA => self.data,
            EXTR_BOTH => record([("data", self.data), ("priority", self.rank)]).into(),
            _ => self.rank,
        }
    }
}

#[builtin(stays_inside, method = "SplHeap::insert")]
fn insert(vm: &Vm, this: &Object, value: Value) -> Result<bool> {
    enqueue(vm, this, Value::NULL, value)
}

#[builtin(stays_inside, method = "SplPriorityQueue::insert")]
fn enqueue(vm: &Vm, this: &Object, value: Value, priority: Value) -> Result<bool> {
    heap(this).insert(vm, this, Entry { rank: priority, data: value }).map(|()| true)
}

#[builtin(stays_inside, method = "SplHeap::extract")]
fn extract(vm: &Vm, this: &Object) -> Result<Value> {
    let heap = heap(this);
    Ok(heap.remove_top(vm, this)?.ok_or_else(|| failure("Can't extract from an empty heap"))?.part(heap.flags(this)))
}

#[builtin(method = "SplHeap::top", effects_last)]
fn top(this: &Object) -> Result<Value> {
    heap(this).check(false)?;
    current(this).ok_or_else(|| failure("Can't peek at an empty heap"))
}

#[builtin(stays_inside, method = "SplHeap::current")]
fn current(this: &Object) -> Option<Value> {
    let heap = heap(this);
    heap.entries.borrow().first().map(|top| top.clone().part(heap.flags(this)))
}

#[builtin(method = "SplHeap::count", effects_last)]
fn count(this: &Object) -> usize {
    heap(this).len()
}

#[builtin(method = "SplHeap::isEmpty", effects_last)]
fn is_empty(this: &Object) -> bool {
    count(this) == 0
}

#[builtin(method = "SplHeap::valid", effects_last)]
fn valid(this: &Object) -> bool {
    count(this) > 0
}

#[builtin(stays_inside, method = "SplHeap::key")]
fn key(this: &Object) -> i64 {
    count(this) as i64 - 1
}

#[builtin(stays_inside, method = "SplHeap::next")]
fn next(vm: &Vm, this: &Object) -> Result<()> {
    heap(this).remove_top(vm, this).map(drop)
}

#[builtin(stays_inside, method = "SplHeap::rewind")]
fn rewind() {}

#[builtin(stays_inside, method = "SplHeap::isCorrupted")]
fn is_corrupted(this: &Object) -> bool {
    heap(this).is_corrupted.get()
}

#[builtin(stays_inside, method = "SplHeap::recoverFromCorruption")]
fn recover(this: &Object) -> bool {
    heap(this).is_corrupted.set(false);
    true
}

#[builtin(stays_inside, method = "SplMaxHeap::compare")]
fn compare(vm: &Vm, value1: &Value, value2: &Value) -> Result<Ordering> {
    ops::compare(vm, value1, value2)
}

#[builtin(stays_inside, method = "SplMinHeap::compare")]
fn compare_reversed(vm: &Vm, value1: &Value, value2: &Value) -> Result<Ordering> {
    ops::compare(vm, value2, value1)
}

#[builtin(stays_inside, method = "SplPriorityQueue::compare")]
fn compare_priorities(vm: &Vm, priority1: &Value, priority2: &Value) -> Result<Ordering> {
    ops::compare(vm, priority1, priority2)
}

#[builtin(stays_inside, method = "SplPriorityQueue::getExtractFlags")]
fn get_extract_flags(this: &Object) -> i64 {
    heap(this).flags(this)
}

#[builtin(stays_inside, method = "SplPriorityQueue::setExtractFlags")]
fn set_extract_flags(this: &Object, flags: i64) -> Result<i64> {
    if flags & EXTR_BOTH == 0 {
        return Err(failure("Must specify at least one extract flag"));
    }
    heap(this).extract_flags.set(Some(flags & EXTR_BOTH));
    Ok(flags & EXTR_BOTH)
}

#[builtin(stays_inside, method = "SplHeap::__debugInfo")]
fn debug_info(this: &Object) -> Array {
    let heap = heap(this);
    let state = [
        ("flags", heap.flags(this).into()),
        ("isCorrupted", is_corrupted(this).into()),
        ("heap", heap.shown_entries(this)),
    ];
    debug_view(this, if heap.kind(this).is_queue { "SplPriorityQueue" } else { "SplHeap" }, state)
}

#[builtin(stays_inside, method = "SplHeap::__serialize")]
fn to_fields(this: &Object) -> Result<Array> {
    let heap = heap(this);
    heap.check(false)?;
    if heap.is_changing.get() {
        return Err(failure("Cannot serialize heap while it is being modified."));
    }
    let state = record([("flags", heap.flags(this).into()), ("heap_elements", heap.shown_entries(this))]);
    Ok(Array::from_iter([this.to_array(), state].map(Value::from)))
}

#[builtin(stays_inside, method = "SplHeap::__unserialize")]
fn from_fields(vm: &Vm, this: &Object, data: &Array) -> Result<()> {
    let (heap, field) = (heap(this), |array: &Array, name: &str| array.get(&Key::from(name)));
    let is_queue = heap.check(true).map(|()| heap.kind(this).is_queue)?;
    let entry = |element: Value| match is_queue {
        true => element
            .as_array()
            .and_then(|pair| Some(Entry { rank: field(pair, "priority")?, data: field(pair, "data")? })),
        false => Some(Entry { rank: element, data: Value::NULL }),
    };
    let read = || {
        let state = array_at(data, 1).filter(|_| data.len() == 2)?;
        let flags = field(&state, "flags")?
            .as_int()
            .filter(|&flags| if is_queue { flags & EXTR_BOTH != 0 } else { flags == 0 })?;
        let entries = field(&state, "heap_elements")?.as_array()?.values().map(entry).collect::<Option<Vec<_>>>()?;
        Some((array_at(data, 0)?, flags, entries))
    };
    let invalid =
        || Throw::of_class("Exception", bytes!["Invalid serialization data for ", this.class().name, " object"]);
    let (properties, flags, entries) = read().ok_or_else(invalid)?;
    restore_all(vm, this, &properties)?;
    heap.extract_flags.set(Some(flags & EXTR_BOTH));
    entries.into_iter().try_for_each(|entry| heap.insert(vm, this, entry))
}
