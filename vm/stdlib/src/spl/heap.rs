//! `SplHeap`, its two kinds, and `SplPriorityQueue`. Sifting compares in PHP's order, which decides among equals.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use minivm_runtime::object::Target;

use super::{array_at, debug_view, reserve_growth};
use crate::prelude::*;
use crate::standard::serialization::restoring::restore_all;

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
fn heap(this: &Object) -> &Heap {
    this.native()
}

fn failure(message: &str) -> Throw {
    Throw::of_class("RuntimeException", message)
}

/// Sinks the top entry for as long as it meets two children with integers for ranks, and says where it has come to.
fn sink_among_integers(entries: &mut [Entry], is_reversed: bool) -> usize {
    let (mut at, flip) = (0, -i64::from(is_reversed));
    let rank = |entry: &Entry| Some(entry.rank.as_int()? ^ flip);
    let Some(own) = entries.first().and_then(rank) else { return at };
    while let Some([left, right]) = entries.get(2 * at + 1..2 * at + 3)
        && let Some((left, right)) = rank(left).zip(rank(right))
        && own < left.max(right)
    {
        let child = 2 * at + 1 + usize::from(right > left);
        entries.swap(std::mem::replace(&mut at, child), child);
    }
    at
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
        if kind.compare.is_none() {
            at = sink_among_integers(&mut self.entries.borrow_mut(), kind.is_reversed);
        }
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

const HANDLERS: Handlers =
    Handlers { stand_in: Some(|_, this| heap(this).check(false).map(|()| this.clone())), ..Handlers::NONE };

#[class(abstract, implements = "Iterator, Countable", handlers = HANDLERS, tentative, stays_inside)]
impl SplHeap for Heap {
    fn extract(&self, vm: &Vm, this: &Object) -> Result<Value> {
        Ok(self
            .remove_top(vm, this)?
            .ok_or_else(|| failure("Can't extract from an empty heap"))?
            .part(self.flags(this)))
    }

    #[method(returns = "true")]
    fn insert(&self, vm: &Vm, this: &Object, value: Value) -> Result<bool> {
        SplPriorityQueue::insert(self, vm, this, Value::NULL, value)
    }

    #[method(effects_last)]
    fn top(&self, this: &Object) -> Result<Value> {
        self.check(false)?;
        self.current(this).ok_or_else(|| failure("Can't peek at an empty heap"))
    }

    #[method(effects_last)]
    fn count(&self) -> usize {
        self.len()
    }

    #[method(effects_last)]
    fn is_empty(&self) -> bool {
        self.count() == 0
    }

    fn rewind() {}

    fn current(&self, this: &Object) -> Option<Value> {
        self.entries.borrow().first().map(|top| top.clone().part(self.flags(this)))
    }

    fn key(&self) -> i64 {
        self.count() as i64 - 1
    }

    fn next(&self, vm: &Vm, this: &Object) -> Result<()> {
        self.remove_top(vm, this).map(drop)
    }

    #[method(effects_last)]
    fn valid(&self) -> bool {
        self.count() > 0
    }

    #[method(returns = "true")]
    fn recover_from_corruption(&self) -> bool {
        self.is_corrupted.set(false);
        true
    }

    #[method(protected)]
    fn compare(value1: &Value, value2: &Value) -> i64;

    fn is_corrupted(&self) -> bool {
        self.is_corrupted.get()
    }

    fn __debug_info(&self, this: &Object) -> Array {
        let state = [
            ("flags", self.flags(this).into()),
            ("isCorrupted", self.is_corrupted().into()),
            ("heap", self.shown_entries(this)),
        ];
        debug_view(this, if self.kind(this).is_queue { "SplPriorityQueue" } else { "SplHeap" }, state)
    }

    fn __serialize(&self, this: &Object) -> Result<Array> {
        self.check(false)?;
        if self.is_changing.get() {
            return Err(failure("Cannot serialize heap while it is being modified."));
        }
        let state = record([("flags", self.flags(this).into()), ("heap_elements", self.shown_entries(this))]);
        Ok(Array::from_iter([this.to_array(), state].map(Value::from)))
    }

    fn __unserialize(&self, vm: &Vm, this: &Object, data: &Array) -> Result<()> {
        let field = |array: &Array, name: &str| array.get(&Key::from(name));
        let is_queue = self.check(true).map(|()| self.kind(this).is_queue)?;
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
            let entries =
                field(&state, "heap_elements")?.as_array()?.values().map(entry).collect::<Option<Vec<_>>>()?;
            Some((array_at(data, 0)?, flags, entries))
        };
        let invalid =
            || Throw::of_class("Exception", bytes!["Invalid serialization data for ", this.class().name, " object"]);
        let (properties, flags, entries) = read().ok_or_else(invalid)?;
        restore_all(vm, this, &properties)?;
        self.extract_flags.set(Some(flags & EXTR_BOTH));
        entries.into_iter().try_for_each(|entry| self.insert(vm, this, entry))
    }
}

#[class(extends = "SplHeap", tentative, stays_inside)]
impl SplMinHeap {
    #[method(protected)]
    fn compare(vm: &Vm, value1: &Value, value2: &Value) -> Result<Ordering> {
        ops::compare(vm, value2, value1)
    }
}

#[class(extends = "SplHeap", tentative, stays_inside)]
impl SplMaxHeap {
    #[method(protected)]
    fn compare(vm: &Vm, value1: &Value, value2: &Value) -> Result<Ordering> {
        ops::compare(vm, value1, value2)
    }
}

#[class(implements = "Iterator, Countable", handlers = HANDLERS, tentative, stays_inside)]
impl SplPriorityQueue for Heap {
    const EXTR_BOTH: i64 = EXTR_BOTH;
    const EXTR_PRIORITY: i64 = EXTR_PRIORITY;
    const EXTR_DATA: i64 = EXTR_DATA;

    fn compare(vm: &Vm, priority1: &Value, priority2: &Value) -> Result<Ordering> {
        ops::compare(vm, priority1, priority2)
    }

    #[method(returns = "true")]
    fn insert(&self, vm: &Vm, this: &Object, value: Value, priority: Value) -> Result<bool> {
        Heap::insert(self, vm, this, Entry { rank: priority, data: value }).map(|()| true)
    }

    fn set_extract_flags(&self, flags: i64) -> Result<i64> {
        if flags & EXTR_BOTH == 0 {
            return Err(failure("Must specify at least one extract flag"));
        }
        self.extract_flags.set(Some(flags & EXTR_BOTH));
        Ok(flags & EXTR_BOTH)
    }

    alias!(SplHeap: top, extract, count, is_empty, rewind, current, key, next, valid, recover_from_corruption, is_corrupted);

    fn get_extract_flags(&self, this: &Object) -> i64 {
        self.flags(this)
    }

    alias!(SplHeap: __debug_info, __serialize, __unserialize);
}
