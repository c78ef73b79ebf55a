//! `SplDoublyLinkedList`, `SplQueue` and `SplStack`. The elements lie in a ring buffer, and each change moves the
//! cursors so that they behave as pointers to nodes would.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use super::{array_at, debug_view, reserve_growth};
use crate::core::internal_iterator::{self, Walk};
use crate::prelude::*;
use crate::standard::serialization::reader::unserialize_pieces;
use crate::standard::serialization::restoring::restore_all;
use crate::standard::serialization::writer::serialize_pieces;

const DELETE: i64 = 1;
const LIFO: i64 = 2;
/// The direction cannot be changed.
const FROZEN: i64 = 4;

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
fn list(this: &Object) -> &List {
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
    let (list, cursor) = (this.shared_native::<List>(), Rc::default());
    let flags = list.get_iterator_mode(this);
    list.move_cursors(|place| place);
    list.loops.borrow_mut().push(Rc::downgrade(&cursor));
    Ok(internal_iterator::over(vm, this, Loop { list, cursor, flags }))
}

fn empty(action: &str) -> Throw {
    Throw::of_class("RuntimeException", format!("Can't {action} an empty datastructure"))
}

fn to_array(this: &Object) -> Array {
    list(this).to_array()
}

/// Where the element lies that has this index in the order of iteration.
fn position(call: &Call, index: i64) -> Result<usize> {
    let len = list(call.this()).count();
    match usize::try_from(index).ok().filter(|&index| index < len) {
        Some(index) => {
            Ok(if list(call.this()).get_iterator_mode(call.this()) & LIFO == 0 { index } else { len - 1 - index })
        }
        None => Err(Throw::of_class("OutOfRangeException", call.about(1, "is out of range"))),
    }
}

const HANDLERS: Handlers = Handlers { stand_in: Some(stand_in), ..Handlers::NONE };

#[class(implements = "Iterator, Countable, ArrayAccess, Serializable", handlers = HANDLERS, tentative, stays_inside)]
impl SplDoublyLinkedList for List {
    const IT_MODE_LIFO: i64 = 2;
    const IT_MODE_FIFO: i64 = 0;
    const IT_MODE_DELETE: i64 = 1;
    const IT_MODE_KEEP: i64 = 0;

    fn add(&self, call: &Call, index: i64, value: Value) -> Result<()> {
        let at = if index == self.count() as i64 { index as usize } else { position(call, index)? };
        self.insert(call.vm, at, value)
    }

    #[method(effects_last)]
    fn pop(&self) -> Result<Value> {
        self.remove(self.len().wrapping_sub(1)).ok_or_else(|| empty("pop from"))
    }

    #[method(effects_last)]
    fn shift(&self) -> Result<Value> {
        self.remove(0).ok_or_else(|| empty("shift from"))
    }

    #[method(effects_last)]
    fn push(&self, vm: &Vm, value: Value) -> Result<()> {
        self.insert(vm, self.len(), value)
    }

    #[method(effects_last)]
    fn unshift(&self, vm: &Vm, value: Value) -> Result<()> {
        self.insert(vm, 0, value)
    }

    #[method(no_side_effects)]
    fn top(&self) -> Result<Value> {
        self.get(self.len().wrapping_sub(1)).ok_or_else(|| empty("peek at"))
    }

    #[method(no_side_effects)]
    fn bottom(&self) -> Result<Value> {
        self.get(0).ok_or_else(|| empty("peek at"))
    }

    fn __debug_info(&self, this: &Object) -> Array {
        debug_view(
            this,
            "SplDoublyLinkedList",
            [("flags", self.get_iterator_mode(this).into()), ("dllist", to_array(this).into())],
        )
    }

    #[method(no_side_effects)]
    fn count(&self) -> usize {
        self.len()
    }

    #[method(no_side_effects)]
    fn is_empty(&self, vm: &Vm, this: &Object) -> Result<bool> {
        Ok(if super::overrides(this, "count") {
            ops::to_int(vm, &super::ask(vm, this, "count")?)? == 0
        } else {
            self.count() == 0
        })
    }

    fn set_iterator_mode(&self, this: &Object, mode: i64) -> Result<i64> {
        let old = self.get_iterator_mode(this);
        if old & FROZEN != 0 && (old ^ mode) & LIFO != 0 {
            return Err(Throw::of_class(
                "RuntimeException",
                "Iterators' LIFO/FIFO modes for SplStack/SplQueue objects are frozen",
            ));
        }
        self.flags.set(Some(mode & (LIFO | DELETE) | old & FROZEN));
        Ok(self.get_iterator_mode(this))
    }

    fn get_iterator_mode(&self, this: &Object) -> i64 {
        self.flags.get().unwrap_or_else(|| match this.class().builtin.map(|builtin| builtin.name) {
            Some("SplQueue") => FROZEN,
            Some("SplStack") => FROZEN | LIFO,
            _ => 0,
        })
    }

    #[method(no_side_effects)]
    fn offset_exists(&self, #[declared("")] index: i64) -> bool {
        (0..self.count() as i64).contains(&index)
    }

    #[method(no_side_effects)]
    fn offset_get(&self, call: &Call, #[declared("")] index: i64) -> Result<Option<Value>> {
        position(call, index).map(|at| self.get(at))
    }

    #[method(effects_last)]
    fn offset_set(&self, call: &Call, #[declared("")] index: Option<i64>, value: Value) -> Result<()> {
        let Some(index) = index else { return self.push(call.vm, value) };
        position(call, index).map(|at| self.elements.borrow_mut()[at] = value)
    }

    #[method(effects_last)]
    fn offset_unset(&self, call: &Call, #[declared("")] index: i64) -> Result<()> {
        let at = position(call, index)?;
        self.cursor
            .place
            .update(|place| if matches!(place, Place::At(own) if own == at) { Place::Outside } else { place });
        self.remove(at);
        Ok(())
    }

    #[method(effects_last)]
    fn rewind(&self, this: &Object) {
        List::rewind(self, &self.cursor, self.get_iterator_mode(this));
    }

    #[method(no_side_effects)]
    fn current(&self) -> Option<Value> {
        List::current(self, &self.cursor)
    }

    #[method(no_side_effects)]
    fn key(&self) -> i64 {
        self.cursor.key.get()
    }

    fn prev(&self, this: &Object) {
        self.advance(&self.cursor, self.get_iterator_mode(this) ^ LIFO);
    }

    #[method(effects_last)]
    fn next(&self, this: &Object) {
        self.advance(&self.cursor, self.get_iterator_mode(this));
    }

    #[method(no_side_effects)]
    fn valid(&self) -> bool {
        SplDoublyLinkedList::current(self).is_some()
    }

    fn unserialize(&self, call: &Call, data: &[u8]) -> Result<()> {
        unserialize_pieces(call, data, &mut |reader| {
            while self.pop().is_ok() {}
            self.flags.set(reader.piece("", |flags| flags.tag() == Tag::Int)?.as_int());
            while !reader.rest().is_empty() {
                self.push(call.vm, reader.piece(":", |_| true)?)?;
            }
            Ok(())
        })
    }

    fn serialize(&self, call: &Call, this: &Object) -> Result<Str> {
        let (flags, elements) = (self.get_iterator_mode(this).into(), Vec::from_iter(to_array(this).values()));
        serialize_pieces(call, [("", &flags)].into_iter().chain(elements.iter().map(|value| (":", value))))
    }

    fn __serialize(&self, this: &Object) -> Array {
        Array::from_iter([Value::from(self.get_iterator_mode(this)), to_array(this).into(), this.to_array().into()])
    }

    fn __unserialize(&self, vm: &Vm, this: &Object, data: &Array) -> Result<()> {
        let (Some(flags), Some(elements), Some(properties)) =
            (data.get(0).and_then(|flags| flags.as_int()), array_at(data, 1), array_at(data, 2))
        else {
            return Err(super::ill_typed_data());
        };
        self.flags.set(Some(flags));
        elements.values().try_for_each(|value| self.push(vm, value))?;
        restore_all(vm, this, &properties)
    }
}

#[class(extends = "SplDoublyLinkedList", tentative)]
impl SplQueue {
    alias!(SplDoublyLinkedList: enqueue = push, dequeue = shift);
}

#[class(extends = "SplDoublyLinkedList")]
impl SplStack {}
