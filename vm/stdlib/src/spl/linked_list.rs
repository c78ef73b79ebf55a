//! `SplDoublyLinkedList`, `SplQueue` and `SplStack`. The elements lie in a ring buffer, and each change moves the
//! cursors so that they behave as pointers to nodes would.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use minivm_runtime::builtin::Handlers;

use super::{array_at, debug_view, reserve_growth};
use crate::classes::internal_iterator::{self, Walk};
use crate::prelude::*;
use crate::serialization::reader::unserialize_pieces;
use crate::serialization::restoring::restore_all;
use crate::serialization::writer::serialize_pieces;

pub const CLASSES: &[BuiltinClass] = &[
    with_handlers(BuiltinClass::new(
        "SplDoublyLinkedList",
        "class SplDoublyLinkedList implements Iterator, Countable, ArrayAccess, Serializable {
            const int IT_MODE_LIFO = 2, IT_MODE_FIFO = 0, IT_MODE_DELETE = 1, IT_MODE_KEEP = 0;
            function add(int $index, mixed $value): void {}
            function pop(): mixed {}
            function shift(): mixed {}
            function push(mixed $value): void {}
            function unshift(mixed $value): void {}
            function top(): mixed {}
            function bottom(): mixed {}
            function __debugInfo(): array {}
            function count(): int {}
            function isEmpty(): bool {}
            function setIteratorMode(int $mode): int {}
            function getIteratorMode(): int {}
            function offsetExists($index): bool {}
            function offsetGet($index): mixed {}
            function offsetSet($index, mixed $value): void {}
            function offsetUnset($index): void {}
            function rewind(): void {}
            function current(): mixed {}
            function key(): int {}
            function prev(): void {}
            function next(): void {}
            function valid(): bool {}
            function unserialize(string $data): void {}
            function serialize(): string {}
            function __serialize(): array {}
            function __unserialize(array $data): void {}
        }",
        methods! {
            add, pop, shift, push, unshift, top, bottom, debug_info, count, is_empty, set_iterator_mode, flags,
            offset_exists, offset_get, offset_set, offset_unset, rewind, current, key, prev, next, valid, unserialize,
            serialize, to_fields, from_fields,
        },
    )),
    with_handlers(BuiltinClass::new(
        "SplQueue",
        "class SplQueue extends SplDoublyLinkedList {
            function enqueue(mixed $value): void {}
            function dequeue(): mixed {}
        }",
        methods! { push as "SplQueue::enqueue", shift as "SplQueue::dequeue" },
    )),
    with_handlers(BuiltinClass::new("SplStack", "class SplStack extends SplDoublyLinkedList {}", &[])),
];

const DELETE: i64 = 1;
const LIFO: i64 = 2;
/// The direction cannot be changed.
const FROZEN: i64 = 4;

const fn with_handlers(class: BuiltinClass) -> BuiltinClass {
    BuiltinClass { handlers: Some(&Handlers { stand_in: Some(stand_in), ..Handlers::NONE }), ..class }
}

#[derive(Clone, Copy, Default)]
enum Place {
    #[default]
    Outside,
    At(usize),
    /// On an element that has been removed, which leads nowhere.
    Removed,
}

#[derive(Default)]
struct Cursor {
    place: Cell<Place>,
    key: Cell<i64>,
}

#[derive(Default)]
struct List {
    elements: RefCell<VecDeque<Value>>,
    /// None until they are first asked for, since they depend on the class.
    flags: Cell<Option<i64>>,
    cursor: Cursor,
    loops: RefCell<Vec<Weak<Cursor>>>,
}

impl Native for List {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.elements.borrow().iter().for_each(visit);
    }

    fn duplicate(&self) -> Option<Rc<dyn Native>> {
        let elements = RefCell::new(self.elements.borrow().iter().map(Value::dereferenced).collect());
        let copy = Self { elements, flags: self.flags.clone(), ..Self::default() };
        copy.rewind(&copy.cursor, 0);
        Some(Rc::new(copy))
    }
}

impl List {
    fn len(&self) -> usize {
        self.elements.borrow().len()
    }

    fn get(&self, index: usize) -> Option<Value> {
        self.elements.borrow().get(index).map(Value::dereferenced)
    }

    #[inline]
    fn move_cursors(&self, moved: impl Fn(Place) -> Place) {
        self.cursor.place.update(&moved);
        let mut loops = self.loops.borrow_mut();
        if loops.is_empty() {
            return;
        }
        loops.retain(|cursor| cursor.upgrade().map(|cursor| cursor.place.update(&moved)).is_some());
    }

    fn insert(&self, vm: &Vm, index: usize, value: Value) -> Result<()> {
        let capacity = self.elements.borrow().capacity();
        reserve_growth::<Value>(vm, self.len(), capacity)?;
        if index == self.len() {
            self.elements.borrow_mut().push_back(value);
            return Ok(());
        }
        self.elements.borrow_mut().insert(index, value);
        self.move_cursors(|place| match place {
            Place::At(at) if at >= index => Place::At(at + 1),
            _ => place,
        });
        Ok(())
    }

    fn remove(&self, index: usize) -> Option<Value> {
        let value = match &mut *self.elements.borrow_mut() {
            elements if index == 0 => elements.pop_front(),
            elements if index.wrapping_add(1) == elements.len() => elements.pop_back(),
            elements => elements.remove(index),
        }?;
        self.move_cursors(|place| match place {
            Place::At(at) if at == index => Place::Removed,
            Place::At(at) if at > index => Place::At(at - 1),
            _ => place,
        });
        Some(value.into_dereferenced())
    }

    fn place_of(&self, index: Option<usize>) -> Place {
        index.filter(|&index| index < self.len()).map_or(Place::Outside, Place::At)
    }

    fn rewind(&self, cursor: &Cursor, flags: i64) {
        let start = if flags & LIFO == 0 { 0 } else { self.len() as i64 - 1 };
        cursor.key.set(start);
        cursor.place.set(self.place_of(usize::try_from(start).ok()));
    }

    fn advance(&self, cursor: &Cursor, flags: i64) {
        let (is_backwards, deletes) = (flags & LIFO != 0, flags & DELETE != 0);
        cursor.place.set(self.place_of(match cursor.place.get() {
            Place::Outside => return,
            Place::At(at) if is_backwards => at.checked_sub(1),
            Place::At(at) => Some(at + 1),
            Place::Removed => None,
        }));
        cursor.key.update(|key| if is_backwards { key - 1 } else { key + i64::from(!deletes) });
        if deletes {
            self.remove(if is_backwards { self.len().wrapping_sub(1) } else { 0 });
        }
    }

    fn current(&self, cursor: &Cursor) -> Option<Value> {
        match cursor.place.get() {
            Place::Outside => None,
            Place::At(at) => self.get(at),
            Place::Removed => Some(Value::NULL),
        }
    }

    fn to_array(&self) -> Array {
        self.elements.borrow().iter().map(Value::dereferenced).collect()
    }
}

#[inline]
fn list(this: &Object) -> Rc<List> {
    this.native()
}

struct Loop {
    list: Rc<List>,
    cursor: Rc<Cursor>,
    flags: i64,
}

impl Walk for Loop {
    fn rewind(&self) {
        self.list.rewind(&self.cursor, self.flags);
    }

    fn advance(&self) {
        self.list.advance(&self.cursor, self.flags);
    }

    #[inline(always)]
    fn current(&self) -> Option<(Value, Value)> {
        Some((self.cursor.key.get().into(), self.list.current(&self.cursor)?))
    }
}

fn stand_in(vm: &Vm, this: &Object) -> Result<Object> {
    let (list, cursor) = (list(this), Rc::default());
    list.move_cursors(|place| place);
    list.loops.borrow_mut().push(Rc::downgrade(&cursor));
    Ok(internal_iterator::over(vm, this, Loop { list, cursor, flags: flags(this) }))
}

fn empty(action: &str) -> Throw {
    Throw::of_class("RuntimeException", format!("Can't {action} an empty datastructure"))
}

#[builtin(method = "SplDoublyLinkedList::push", effects_last)]
fn push(vm: &Vm, this: &Object, value: Value) -> Result<()> {
    let list = list(this);
    list.insert(vm, list.len(), value)
}

#[builtin(method = "SplDoublyLinkedList::unshift", effects_last)]
fn unshift(vm: &Vm, this: &Object, value: Value) -> Result<()> {
    list(this).insert(vm, 0, value)
}

#[builtin(method = "SplDoublyLinkedList::pop", effects_last)]
fn pop(this: &Object) -> Result<Value> {
    let list = list(this);
    list.remove(list.len().wrapping_sub(1)).ok_or_else(|| empty("pop from"))
}

#[builtin(method = "SplDoublyLinkedList::shift", effects_last)]
fn shift(this: &Object) -> Result<Value> {
    list(this).remove(0).ok_or_else(|| empty("shift from"))
}

#[builtin(no_side_effects, method = "SplDoublyLinkedList::top")]
fn top(this: &Object) -> Result<Value> {
    let list = list(this);
    list.get(list.len().wrapping_sub(1)).ok_or_else(|| empty("peek at"))
}

#[builtin(no_side_effects, method = "SplDoublyLinkedList::bottom")]
fn bottom(this: &Object) -> Result<Value> {
    list(this).get(0).ok_or_else(|| empty("peek at"))
}

#[builtin(no_side_effects, method = "SplDoublyLinkedList::count")]
fn count(this: &Object) -> usize {
    list(this).len()
}

#[builtin(no_side_effects, method = "SplDoublyLinkedList::isEmpty")]
fn is_empty(vm: &Vm, this: &Object) -> Result<bool> {
    Ok(if super::overrides(this, "count") {
        ops::to_int(vm, &super::ask(vm, this, "count")?)? == 0
    } else {
        count(this) == 0
    })
}

fn to_array(this: &Object) -> Array {
    list(this).to_array()
}

#[builtin(stays_inside, method = "SplDoublyLinkedList::getIteratorMode")]
fn flags(this: &Object) -> i64 {
    list(this).flags.get().unwrap_or_else(|| match this.class().builtin.map(|builtin| builtin.name) {
        Some("SplQueue") => FROZEN,
        Some("SplStack") => FROZEN | LIFO,
        _ => 0,
    })
}

#[builtin(stays_inside, method = "SplDoublyLinkedList::setIteratorMode")]
fn set_iterator_mode(this: &Object, mode: i64) -> Result<i64> {
    let old = flags(this);
    if old & FROZEN != 0 && (old ^ mode) & LIFO != 0 {
        return Err(Throw::of_class(
            "RuntimeException",
            "Iterators' LIFO/FIFO modes for SplStack/SplQueue objects are frozen",
        ));
    }
    list(this).flags.set(Some(mode & (LIFO | DELETE) | old & FROZEN));
    Ok(flags(this))
}

/// Where the element lies that has this index in the order of iteration.
fn position(call: &Call, index: i64) -> Result<usize> {
    let len = count(call.this());
    match usize::try_from(index).ok().filter(|&index| index < len) {
        Some(index) => Ok(if flags(call.this()) & LIFO == 0 { index } else { len - 1 - index }),
        None => Err(Throw::of_class("OutOfRangeException", call.about(1, "is out of range"))),
    }
}

#[builtin(stays_inside, method = "SplDoublyLinkedList::add")]
fn add(call: &Call, this: &Object, index: i64, value: Value) -> Result<()> {
    let at = if index == count(this) as i64 { index as usize } else { position(call, index)? };
    list(this).insert(call.vm, at, value)
}

#[builtin(no_side_effects, method = "SplDoublyLinkedList::offsetExists")]
fn offset_exists(this: &Object, index: i64) -> bool {
    (0..count(this) as i64).contains(&index)
}

#[builtin(no_side_effects, method = "SplDoublyLinkedList::offsetGet")]
fn offset_get(call: &Call, this: &Object, index: i64) -> Result<Option<Value>> {
    position(call, index).map(|at| list(this).get(at))
}

#[builtin(effects_last, method = "SplDoublyLinkedList::offsetSet")]
fn offset_set(call: &Call, this: &Object, index: Option<i64>, value: Value) -> Result<()> {
    let Some(index) = index else { return push(call.vm, this, value) };
    position(call, index).map(|at| list(this).elements.borrow_mut()[at] = value)
}

#[builtin(effects_last, method = "SplDoublyLinkedList::offsetUnset")]
fn offset_unset(call: &Call, this: &Object, index: i64) -> Result<()> {
    let (list, at) = (list(this), position(call, index)?);
    list.cursor.place.update(|place| if matches!(place, Place::At(own) if own == at) { Place::Outside } else { place });
    list.remove(at);
    Ok(())
}

#[builtin(effects_last, method = "SplDoublyLinkedList::rewind")]
fn rewind(this: &Object) {
    let list = list(this);
    list.rewind(&list.cursor, flags(this));
}

#[builtin(effects_last, method = "SplDoublyLinkedList::next")]
fn next(this: &Object) {
    let list = list(this);
    list.advance(&list.cursor, flags(this));
}

#[builtin(stays_inside, method = "SplDoublyLinkedList::prev")]
fn prev(this: &Object) {
    let list = list(this);
    list.advance(&list.cursor, flags(this) ^ LIFO);
}

#[builtin(no_side_effects, method = "SplDoublyLinkedList::current")]
fn current(this: &Object) -> Option<Value> {
    let list = list(this);
    list.current(&list.cursor)
}

#[builtin(no_side_effects, method = "SplDoublyLinkedList::valid")]
fn valid(this: &Object) -> bool {
    current(this).is_some()
}

#[builtin(no_side_effects, method = "SplDoublyLinkedList::key")]
fn key(this: &Object) -> i64 {
    list(this).cursor.key.get()
}

#[builtin(stays_inside, method = "SplDoublyLinkedList::__debugInfo")]
fn debug_info(this: &Object) -> Array {
    debug_view(this, "SplDoublyLinkedList", [("flags", flags(this).into()), ("dllist", to_array(this).into())])
}

#[builtin(stays_inside, method = "SplDoublyLinkedList::__serialize")]
fn to_fields(this: &Object) -> Array {
    Array::from_iter([Value::from(flags(this)), to_array(this).into(), this.to_array().into()])
}

#[builtin(stays_inside, method = "SplDoublyLinkedList::__unserialize")]
fn from_fields(vm: &Vm, this: &Object, data: &Array) -> Result<()> {
    let (Some(flags), Some(elements), Some(properties)) =
        (data.get(0).and_then(|flags| flags.as_int()), array_at(data, 1), array_at(data, 2))
    else {
        return Err(super::ill_typed_data());
    };
    list(this).flags.set(Some(flags));
    elements.values().try_for_each(|value| push(vm, this, value))?;
    restore_all(vm, this, &properties)
}

#[builtin(stays_inside, method = "SplDoublyLinkedList::serialize")]
fn serialize(call: &Call, this: &Object) -> Result<Str> {
    let (flags, elements) = (flags(this).into(), Vec::from_iter(to_array(this).values()));
    serialize_pieces(call, [("", &flags)].into_iter().chain(elements.iter().map(|value| (":", value))))
}

#[builtin(stays_inside, method = "SplDoublyLinkedList::unserialize")]
fn unserialize(call: &Call, this: &Object, data: &[u8]) -> Result<()> {
    unserialize_pieces(call, data, &mut |reader| {
        while pop(this).is_ok() {}
        list(this).flags.set(reader.piece("", |flags| flags.tag() == Tag::Int)?.as_int());
        while !reader.rest().is_empty() {
            push(call.vm, this, reader.piece(":", |_| true)?)?;
        }
        Ok(())
    })
}
