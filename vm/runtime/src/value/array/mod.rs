//! PHP arrays: ordered maps that are copied on write.
//!
//! Behind one interface an array has one of several [`Layout`]s, and changes between them as it is used. The methods
//! hand out values, never borrows of them, so no caller depends on the layout. An element may be a reference:
//! `get`, `iter` and `values` look through it, and the methods named `raw` do not.

#[cfg(test)]
mod collision_tests;
mod edit;
mod index;
mod iteration;
mod joining;
mod key;
mod planning;
mod positions;
mod selecting;
mod shape;
mod storage;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::fmt;
use std::mem::{self, ManuallyDrop};
use std::ptr::NonNull;

pub use iteration::Iteration;
pub(super) use key::hash_bytes;
pub use key::{Key, KeyRef, SPREAD, SeededHasher, UNSEEDED_KEYS};
pub use positions::Positions;
pub use shape::{MAX_FIELDS, Naming, Shape};
use storage::NO_KEY;
pub use storage::{Bucket, Layout, MAX_ELEMENTS, Storage};

use super::{Peek, Value, counted_pointer};
use crate::heap;

#[repr(transparent)]
pub struct Array(NonNull<Storage>);

counted_pointer!(Array, Array);

thread_local! {
    static COPIES: Cell<u64> = const { Cell::new(0) };
}

/// An append found its key, `PHP_INT_MAX`, taken.
#[derive(Debug)]
pub struct NextKeyOccupied;

impl Array {
    #[inline]
    pub fn new() -> Self {
        Self::with_capacity(0)
    }

    /// Allocates for `capacity` elements when the first is added.
    #[inline]
    pub fn with_capacity(capacity: usize) -> Self {
        Self::from_storage(Storage::new(Layout::Empty, capacity))
    }

    /// An empty list or hash that already has `layout`.
    #[inline]
    pub fn with_layout(layout: Layout, capacity: usize) -> Self {
        assert!(layout.is_list() || layout == Layout::Hash);
        Self::from_storage(Storage::new(layout, capacity))
    }

    /// An empty record that expects the keys of `shape`.
    #[inline]
    pub fn with_shape(shape: &'static Shape, capacity: usize) -> Self {
        let mut storage = Storage::new(Layout::Record, capacity.max(1));
        storage.set_shape(shape);
        Self::from_storage(storage)
    }

    #[inline(always)]
    pub fn shape(&self) -> Option<&'static Shape> {
        self.storage().shape()
    }

    /// Zero unless it is a record.
    #[inline(always)]
    pub(crate) fn shape_id(&self) -> u32 {
        self.storage().shape_id()
    }

    #[inline]
    fn from_storage(storage: Storage) -> Self {
        let block = heap::allocate(size_of::<Storage>()).cast::<Storage>();
        // SAFETY: the block is new and of the right size.
        unsafe { block.write(storage) };
        Self(block)
    }

    #[inline(always)]
    fn storage(&self) -> &Storage {
        // SAFETY: `self` keeps the storage alive, and changing its elements needs `&mut self` and a count of one.
        unsafe { self.0.as_ref() }
    }

    #[inline(always)]
    fn storage_mut(&mut self) -> &mut Storage {
        self.separate();
        // SAFETY: `self` is now the only owner, and is borrowed mutably.
        unsafe { self.0.as_mut() }
    }

    /// Makes this the only owner, by copying the array if it has another.
    #[inline(always)]
    pub fn separate(&mut self) {
        if self.is_shared() {
            *self = self.duplicate();
        }
    }

    #[inline(never)]
    pub(crate) fn duplicate(&self) -> Self {
        COPIES.set(COPIES.get().wrapping_add(1));
        let mut copy = Self::from_storage(self.storage().duplicate());
        if self.storage().iterated {
            iteration::copy_positions(self.storage(), copy.storage_mut());
        }
        copy
    }

    /// The address of a count of this thread's separations that had to copy. Traces read and reset it for a profiler.
    pub fn copy_counter() -> usize {
        COPIES.with(|copies| copies.as_ptr() as usize)
    }

    #[inline(always)]
    pub fn is_shared(&self) -> bool {
        self.storage().count > 1
    }

    pub fn owners(&self) -> u32 {
        self.storage().count
    }

    /// Tells this array from every other that is alive. Copies that still share their elements are the same.
    pub fn identity(&self) -> usize {
        self.0.as_ptr() as usize
    }

    #[inline(always)]
    pub fn layout(&self) -> Layout {
        self.storage().layout()
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.storage().len()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether the keys are 0, 1, 2 and so on, in that order.
    pub fn is_list(&self) -> bool {
        match self.layout().is_list() {
            true => self.storage().holes == 0,
            false => self.positions().zip(0..).all(|(at, index)| self.storage().key_at(at) == KeyRef::Int(index)),
        }
    }

    /// Whether it is laid out as a list, with no hole, no reference, and no key used past its end.
    pub fn is_plain_list(&self) -> bool {
        let storage = self.storage();
        storage.layout().is_list()
            && storage.holes == 0
            && storage.next_key() <= storage.used() as i64
            && storage.values().iter().all(|value| value.as_reference().is_none())
    }

    #[inline(always)]
    pub fn position_of<'k>(&self, key: impl Into<KeyRef<'k>>) -> Option<usize> {
        self.storage().find(key.into())
    }

    /// [`Array::position_of`] in an array that is a hash, with the whole search inlined.
    #[inline(always)]
    pub fn position_in_hash(&self, key: KeyRef) -> Option<usize> {
        self.storage().probe(
            key.hash_code(),
            #[inline(always)]
            |bucket| bucket.key() == key,
        )
    }

    #[inline]
    pub fn contains<'k>(&self, key: impl Into<KeyRef<'k>>) -> bool {
        self.position_of(key).is_some()
    }

    #[inline]
    pub fn get<'k>(&self, key: impl Into<KeyRef<'k>>) -> Option<Value> {
        self.position_of(key).map(|position| self.value_at(position))
    }

    /// Sets an element, replacing even a reference. `value` may be one.
    #[inline]
    pub fn insert<'k>(&mut self, key: impl Into<KeyRef<'k>>, value: Value) {
        self.storage_mut().insert(key.into(), value);
    }

    /// [`Array::insert`] under a key that the source spells out, and that is no integer.
    #[inline]
    pub fn insert_field(&mut self, key: &super::Str, value: Value) {
        self.storage_mut().insert_string(key, value, Naming::Written);
    }

    /// The same, for a key that the array's shape is likely to have next.
    #[inline(always)]
    pub(crate) fn append_field(&mut self, key: &super::Str, value: Value) {
        let storage = self.storage_mut();
        match storage.used() < storage.capacity() && storage.shape().is_some_and(|own| own.has_at(storage.used(), key))
        {
            true => storage.push_field(value),
            false => storage.insert_string(key, value, Naming::Written),
        }
    }

    /// [`Array::insert`] of a copy, unless the element is a reference. Then it changes nothing, and says so with `false`.
    #[inline]
    pub fn insert_unless_reference(&mut self, key: KeyRef, value: &Value) -> bool {
        let (found, value) = (self.position_of(key), value.clone());
        match found {
            Some(position) if self.peek(position).tag() == crate::Tag::Ref => return false,
            _ if self.is_shared() => self.insert(key, value),
            Some(position) => self.storage_mut().replace(position, value),
            None => _ = self.storage_mut().add(key, value),
        }
        true
    }

    /// Sets an element as `$array[$key] = $value` does: through its reference, if it is one.
    #[inline]
    pub fn assign<'k>(&mut self, key: impl Into<KeyRef<'k>>, value: Value) {
        let (key, storage) = (key.into(), self.storage_mut());
        match storage.find(key) {
            Some(position) => match storage.peek(position).as_reference() {
                Some(reference) => reference.set(value),
                None => storage.replace(position, value),
            },
            None => drop(storage.add(key, value)),
        }
    }

    /// Appends as `$array[] = $value` does. `value` may be a reference.
    #[inline]
    pub fn append(&mut self, value: Value) -> Result<(), NextKeyOccupied> {
        self.push_in_place(value).or_else(|value| self.make_room_and_append(value))
    }

    #[inline(never)]
    fn make_room_and_append(&mut self, value: Value) -> Result<(), NextKeyOccupied> {
        let storage = self.storage();
        if storage.layout() == Layout::Empty && storage.next_key() == NO_KEY && !storage.iterated {
            let (layout, room) = (Layout::for_elements(value.tag()), storage.capacity());
            if self.is_shared() {
                *self = Self::with_capacity(room);
            }
            let storage = self.storage_mut();
            storage.choose_layout(layout, edit::FIRST_CAPACITY);
            storage.push_with_room(value);
            return Ok(());
        }
        self.storage_mut().try_push(value).or_else(|value| {
            let key = self.next_key()?;
            self.storage_mut().add(KeyRef::Int(key), value);
            Ok(())
        })
    }

    /// Appends to an array that the caller built, and so knows not to have the key `PHP_INT_MAX`.
    #[inline]
    pub fn push(&mut self, value: impl Into<Value>) {
        self.append(value.into()).expect("the next key is free");
    }

    /// The key that an append would get.
    #[inline]
    pub fn next_key(&self) -> Result<i64, NextKeyOccupied> {
        match self.storage().next_key() {
            NO_KEY => Ok(0),
            i64::MAX if self.contains(i64::MAX) => Err(NextKeyOccupied),
            key => Ok(key),
        }
    }

    /// Removes an element and returns it raw.
    pub fn remove<'k>(&mut self, key: impl Into<KeyRef<'k>>) -> Option<Value> {
        let Some(position) = self.position_of(key) else {
            // PHP separates it anyway, which shows because a copy takes back a pointer that has run off the end.
            if self.storage().cursor != 0 {
                self.separate();
            }
            return None;
        };
        Some(self.storage_mut().remove(position))
    }

    /// `array_pop`: also gives back the key, and resets the internal pointer.
    pub fn pop(&mut self) -> Option<Value> {
        let position = self.last_position()?;
        let storage = self.storage_mut();
        let next_key = match storage.key_at(position) {
            KeyRef::Int(key) if storage.next_key().checked_sub(1) == Some(key) => key,
            _ => storage.next_key(),
        };
        let value = storage.take_out(position);
        storage.go_on_from(next_key);
        storage.cursor = 0;
        Some(value.into_dereferenced())
    }

    /// `array_shift`: also renumbers the integer keys, and resets the internal pointer. Constant time on a list.
    pub fn shift(&mut self) -> Option<Value> {
        let position = self.next_position(0)?;
        let storage = self.storage_mut();
        storage.cursor = 0;
        if storage.layout().is_list() && storage.holes == 0 {
            return Some(storage.shift_list().into_dereferenced());
        }
        let value = storage.remove(position);
        if storage.next_key() != NO_KEY {
            let mut renumbered = Array::with_capacity(self.len());
            for (key, value) in self.iter_raw() {
                match key {
                    Key::Int(_) => renumbered.push(value),
                    Key::Str(_) => renumbered.insert(&key, value),
                }
            }
            self.replace_elements(renumbered, |ordinal| ordinal);
        }
        if self.storage().next_key() == NO_KEY {
            self.storage_mut().go_on_from(0);
        }
        Some(value.into_dereferenced())
    }

    /// Takes the elements of `other` and resets the internal pointer, as the builtins that rebuild an array in place
    /// do. A `foreach` by reference that was about to visit the nth element goes on with element `moved(n)`.
    pub fn replace_elements(&mut self, mut other: Array, moved: impl Fn(usize) -> usize) {
        if self.storage().iterated {
            self.separate();
            let ordinal = |position: usize| self.positions().take_while(|&at| at < position).count();
            let end = other.storage().used();
            iteration::move_positions(self.storage(), |at| other.positions().nth(moved(ordinal(at))).unwrap_or(end));
            let elements = mem::replace(other.storage_mut(), Storage::new(Layout::Empty, 0));
            self.storage_mut().replace_elements(elements);
        } else {
            *self = other;
        }
        self.set_cursor(0);
    }

    /// The position of the first element at or after `from`.
    #[inline(always)]
    pub fn next_position(&self, from: usize) -> Option<usize> {
        let storage = self.storage();
        if storage.holes == 0 {
            return (from < storage.used()).then_some(from);
        }
        (from.max(storage.first as usize)..storage.used()).find(|&position| !storage.peek(position).is_undef())
    }

    /// The position of the last element before `before`.
    pub fn previous_position(&self, before: usize) -> Option<usize> {
        let storage = self.storage();
        (storage.first as usize..before.min(storage.used())).rev().find(|&position| !storage.peek(position).is_undef())
    }

    pub fn last_position(&self) -> Option<usize> {
        self.previous_position(usize::MAX)
    }

    /// One past the last position.
    #[inline(always)]
    pub fn end_position(&self) -> usize {
        self.storage().used()
    }

    #[inline]
    pub fn positions(&self) -> Positions<'_> {
        Positions::of(self.storage())
    }

    /// The element at each position as it is stored, undefined at a hole. None for a list of bare values.
    #[inline(always)]
    pub fn stored_values(&self) -> Option<impl ExactSizeIterator<Item = Peek<'_>> + Clone> {
        self.stored_values_from(0)
    }

    #[inline(always)]
    pub fn stored_values_from(&self, position: usize) -> Option<impl ExactSizeIterator<Item = Peek<'_>> + Clone> {
        self.storage().tagged_values(position)
    }

    #[inline(always)]
    pub fn key_at(&self, position: usize) -> Key {
        self.storage().key_at(position).to_owned()
    }

    #[inline(always)]
    pub fn key_ref_at(&self, position: usize) -> KeyRef<'_> {
        self.storage().key_at(position)
    }

    /// Whether the layouts alone show that both arrays have the same keys in the same positions.
    #[inline]
    pub(crate) fn has_keys_of(&self, other: &Array) -> bool {
        let (own, other) = (self.storage(), other.storage());
        let are_alike = own.layout().is_list() && other.layout().is_list()
            || own.shape_id() != 0 && own.shape_id() == other.shape_id();
        are_alike && own.used() == other.used() && own.holes == 0 && other.holes == 0
    }

    #[inline(always)]
    pub fn value_at(&self, position: usize) -> Value {
        self.storage().peek(position).dereferenced()
    }

    /// The element for putting in another array: a reference stays one if something else shares it.
    #[inline(always)]
    pub fn raw_at(&self, position: usize) -> Value {
        self.storage().peek(position).copied_element()
    }

    /// The element as stored, without a count of its own: undefined at a hole or past the end.
    #[inline(always)]
    pub fn peek(&self, position: usize) -> Peek<'_> {
        self.storage().peek(position)
    }

    /// Whether the key at `position` is this very string.
    #[inline(always)]
    pub(crate) fn has_key_at(&self, position: usize, key: &super::Str) -> bool {
        self.storage().has_key_at(position, key)
    }

    /// Adds an element whose key the array does not have, and returns its position.
    #[inline]
    pub(crate) fn add_new(&mut self, key: KeyRef, value: Value, naming: Naming) -> usize {
        match key {
            KeyRef::Str(string) => self.storage_mut().add_string(string, value, naming),
            KeyRef::Int(_) => self.storage_mut().add(key, value),
        }
    }

    /// Replaces the element at `position`, even a reference.
    #[inline(always)]
    pub(crate) fn replace_at(&mut self, position: usize, value: Value) {
        self.storage_mut().replace(position, value);
    }

    /// The type of the element as stored: undefined at a hole or past the end.
    #[inline(always)]
    pub fn tag_at(&self, position: usize) -> super::Tag {
        self.peek(position).tag()
    }

    /// The element at `position`, for changing in place.
    #[inline(always)]
    pub fn cell_at(&mut self, position: usize) -> &mut Value {
        self.storage_mut().tagged_cell(position)
    }

    /// The element for changing in place, added as null if it is missing.
    #[inline]
    pub fn cell<'k>(&mut self, key: impl Into<KeyRef<'k>>) -> &mut Value {
        let (key, storage) = (key.into(), self.storage_mut());
        let position = storage.find(key).unwrap_or_else(|| storage.add(key, Value::NULL));
        storage.tagged_cell(position)
    }

    /// The element at `position` of an unshared array that has it as a whole value. It may be a hole.
    #[inline(always)]
    pub(crate) fn cell_in_place(&mut self, position: usize) -> Option<&mut Value> {
        let has_cell = position < self.end_position() && self.layout() as u8 >= Layout::Mixed as u8;
        (has_cell && !self.is_shared()).then(|| self.storage_mut().cell(position))
    }

    /// Gives a number in an unshared array the result of `change`, if that is another of its type.
    #[inline(always)]
    pub(crate) fn change_number(
        &mut self,
        position: usize,
        change: impl FnOnce(&Value) -> Option<Value>,
    ) -> Option<()> {
        let (tag, payload) = if self.is_shared() { return None } else { self.storage_mut().number_mut(position)? };
        let (new_tag, new) = change(&ManuallyDrop::new(Value::new(tag, *payload)))?.into_raw();
        (new_tag == tag).then(|| *payload = new)
    }

    /// Replaces an element of an unshared array, and returns the old one. Gives `value` back instead if there is no
    /// such element, if it is a reference, or if the layout would have to change.
    #[inline(always)]
    pub(crate) fn replace_in_place(&mut self, position: usize, value: Value) -> Result<Value, Value> {
        if self.is_shared() || position >= self.end_position() {
            return Err(value);
        }
        if self.storage_mut().set_bare(position, &value) {
            mem::forget(value);
            return Ok(Value::NULL);
        }
        match self.cell_in_place(position) {
            Some(cell) if !cell.is_undef() && cell.as_reference().is_none() => Ok(cell.exchange(value)),
            _ => Err(value),
        }
    }

    /// Appends to an unshared list that has room and can hold the type; otherwise gives the value back.
    #[inline(always)]
    pub(crate) fn push_in_place(&mut self, value: Value) -> Result<(), Value> {
        if self.is_shared() { Err(value) } else { self.storage_mut().try_push(value) }
    }

    /// A copy of an array without holes, with `values` in place of its own.
    pub(crate) fn with_values(&self, values: &[Value]) -> Array {
        if let Some(shape) = self.shape() {
            let mut record = Self::with_shape(shape, values.len());
            let storage = record.storage_mut();
            values.iter().for_each(|value| storage.push_field(value.copied_element()));
            return record;
        }
        let mut copy = self.duplicate();
        if self.layout() != Layout::Hash {
            values.iter().enumerate().for_each(|(at, value)| copy.replace_at(at, value.copied_element()));
            return copy;
        }
        let buckets = copy.storage_mut().buckets_and_index().0;
        buckets.iter_mut().zip(values).for_each(|(bucket, value)| bucket.value = value.copied_element());
        copy
    }

    /// Whether an append to this list, once it is unshared, needs neither more room nor a change of keys.
    #[inline]
    pub fn can_push(&self) -> bool {
        self.storage().can_push()
    }

    #[inline]
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Key, Value)> + Clone {
        self.positions().map(
            #[inline(always)]
            |position| (self.key_at(position), self.value_at(position)),
        )
    }

    /// Like [`Array::iter`], with elements as [`Array::raw_at`] gives them.
    #[inline]
    pub fn iter_raw(&self) -> impl DoubleEndedIterator<Item = (Key, Value)> + Clone {
        self.positions().map(
            #[inline(always)]
            |position| (self.key_at(position), self.raw_at(position)),
        )
    }

    #[inline]
    pub fn values(&self) -> impl DoubleEndedIterator<Item = Value> + Clone {
        self.positions().map(|position| self.value_at(position))
    }

    /// The elements of a list of bare integers.
    #[inline]
    pub fn as_ints(&self) -> Option<&[i64]> {
        self.storage().words().filter(|_| self.layout() == Layout::Ints)
    }

    /// A list of `count` copies of a value.
    pub fn filled(value: &Value, count: usize) -> Self {
        let mut storage = Storage::new(Layout::for_elements(value.tag()), count);
        storage.fill_up(value);
        Self::from_storage(storage)
    }

    /// A list of values that are known to differ in type.
    #[inline]
    pub fn mixed<const N: usize>(values: [Value; N]) -> Self {
        let mut list = Storage::new(Layout::Mixed, N);
        values.into_iter().for_each(|value| list.push_with_room(value));
        Self::from_storage(list)
    }

    /// A list of the integers in `parts`, one part after another.
    pub fn from_ints(parts: &[&[i64]]) -> Self {
        match parts.iter().map(|part| part.len()).sum() {
            0 => Self::new(),
            len => Self::from_storage(Storage::of_ints(parts, len)),
        }
    }

    /// The payloads of a list of bare integers or floats, for rearranging in place.
    pub fn payloads_mut(&mut self) -> Option<&mut [i64]> {
        self.storage().words()?;
        self.storage_mut().words_mut()
    }

    /// Makes appends go on from where they would in `original`, whose keys this array has.
    pub fn inherit_next_key(&mut self, original: &Array) {
        if original.storage().next_key() > self.storage().next_key() {
            self.storage_mut().go_on_from(original.storage().next_key());
        }
    }

    /// The position of the element that the internal pointer is on.
    #[inline]
    pub fn cursor(&self) -> Option<usize> {
        self.next_position(self.storage().cursor as usize)
    }

    #[inline]
    pub fn set_cursor(&mut self, position: usize) {
        if self.storage().cursor as usize != position {
            self.storage_mut().cursor = position.min(self.end_position()) as u32;
        }
    }

    /// # Safety
    /// The storage has no owner left.
    pub(super) unsafe fn destroy(storage: *mut Storage) {
        // SAFETY: nothing owns the storage, which came from `from_storage`.
        unsafe {
            if (*storage).iterated {
                iteration::forget_array(storage);
            }
            storage.drop_in_place();
            heap::free(NonNull::new_unchecked(storage).cast(), size_of::<Storage>());
        }
    }
}

impl Default for Array {
    fn default() -> Self {
        Self::new()
    }
}

/// Collects a list.
impl FromIterator<Value> for Array {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Value>>(values: I) -> Self {
        let values = values.into_iter();
        Self::of_values(values.size_hint().0, values)
    }
}

impl FromIterator<(Key, Value)> for Array {
    #[inline]
    fn from_iter<I: IntoIterator<Item = (Key, Value)>>(elements: I) -> Self {
        let elements = elements.into_iter();
        let mut array = Array::with_capacity(elements.size_hint().0);
        elements.for_each(|(key, value)| array.insert(&key, value));
        array
    }
}

impl fmt::Debug for Array {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:?}[{}]", self.layout(), self.len())
    }
}
