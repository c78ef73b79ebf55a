//! Filling a block with many elements at once.

use std::mem::{self, ManuallyDrop};
use std::ops::Range;

use super::super::index::enter;
use super::{Bucket, KeyRef, Layout, Storage};
use crate::heap;
use crate::value::{Tag, Value};

impl Storage {
    /// A copy with the same positions.
    #[inline(always)]
    pub(in super::super) fn duplicate(&self) -> Self {
        // As in PHP, a pointer that has run off the end is back at the start in a copy.
        let cursor = if (self.cursor as usize) < self.used() { self.cursor } else { 0 };
        // A reference to the array itself stays one even when unshared, as in PHP.
        let element = |value: &Value| match value.as_reference() {
            Some(reference) if reference.get().payload() == &raw const *self as u64 => value.clone(),
            _ => value.copied_element(),
        };
        if self.layout == Layout::Empty {
            return Self { count: 1, iterated: false, cursor, ..*self };
        }
        if self.layout == Layout::Hash {
            let bytes = self.layout.bytes(self.capacity);
            let data = heap::allocate(bytes);
            // SAFETY: the block is as large as this one. Each bucket's copy then gets counts of its own.
            unsafe {
                let index = self.capacity() * size_of::<Bucket>();
                self.data.copy_to_nonoverlapping(data, self.used() * size_of::<Bucket>());
                self.data.add(index).copy_to_nonoverlapping(data.add(index), bytes - index);
                for (position, bucket) in self.buckets().iter().enumerate() {
                    mem::forget(bucket.key().to_owned());
                    match bucket.value.tag() {
                        Tag::Ref => data.cast::<Bucket>().add(position).cast::<Value>().write(element(&bucket.value)),
                        _ => mem::forget(bucket.value.clone()),
                    }
                }
            }
            return Self { count: 1, iterated: false, data, cursor, ..*self };
        }
        let mut copy = Self::new(self.layout, self.capacity.min(self.used.max(8)) as usize);
        match self.layout {
            layout if layout.has_values() => {
                for (position, value) in self.values().iter().enumerate() {
                    // SAFETY: the copy has room for the used positions.
                    unsafe { copy.data.cast::<Value>().add(position).write(element(value)) };
                }
                copy.used = self.used;
            }
            _ => {
                // SAFETY: bare elements own nothing, and the copy has room for the used ones.
                unsafe { self.data.copy_to_nonoverlapping(copy.data, self.layout.bytes(self.used)) };
                copy.used = self.used;
            }
        }
        (copy.holes, copy.first, copy.cursor) = (self.holes, self.first, cursor);
        (copy.origin, copy.shape_id) = (self.origin, self.shape_id);
        copy.update_push_limit();
        copy
    }

    /// Appends the elements of a list without holes, if this is one of the same layout that has room.
    #[inline]
    pub(in super::super) fn extend_from_list(&mut self, source: &Self) -> bool {
        if self.layout != source.layout
            || !self.layout.is_list()
            || source.holes > 0
            || self.used + source.used > self.push_limit
        {
            return false;
        }
        // SAFETY: `push_limit` never exceeds the capacity. Bare elements own nothing, and the others get counts.
        unsafe {
            let end = self.data.add(self.layout.bytes(self.used));
            if self.layout == Layout::Mixed {
                source
                    .values()
                    .iter()
                    .enumerate()
                    .for_each(|(at, value)| end.cast::<Value>().add(at).write(value.copied_element()));
            } else {
                source.data.copy_to_nonoverlapping(end, self.layout.bytes(source.used));
            }
        }
        self.used += source.used;
        true
    }

    /// Gives an empty hash the buckets of `source`, each with the `element` made from its value.
    #[inline(always)]
    pub(in super::super) fn copy_buckets(&mut self, source: &Self, element: impl Fn(&Value) -> Value) {
        assert!(self.layout == Layout::Hash && self.used == 0 && source.used <= self.capacity);
        let data = self.data.cast::<Bucket>();
        for (position, bucket) in source.buckets().iter().enumerate() {
            let key = ManuallyDrop::new(Value::new(bucket.key_tag, bucket.key));
            let (key_tag, key) = (*key).clone().into_raw();
            // SAFETY: the position is inside the block.
            unsafe {
                data.add(position).write(Bucket { value: element(&bucket.value), key, hash: bucket.hash, key_tag })
            };
        }
        self.used = source.used;
    }

    /// A list of the integers in `parts`, of which there are `len`.
    pub(in super::super) fn of_ints(parts: &[&[i64]], len: usize) -> Self {
        let mut list = Self::new(Layout::Ints, len);
        for part in parts {
            assert!(part.len() <= len - list.used());
            // SAFETY: the block is new and has room for `len` words, which the assertion keeps to.
            unsafe {
                list.data.cast::<i64>().as_ptr().add(list.used()).copy_from_nonoverlapping(part.as_ptr(), part.len())
            };
            list.used += part.len() as u32;
        }
        list
    }

    /// A list of bare integers or floats with these payloads.
    #[inline]
    pub(in super::super) fn of_words(layout: Layout, words: impl ExactSizeIterator<Item = i64>) -> Self {
        assert!(matches!(layout, Layout::Ints | Layout::Floats));
        let mut list = Self::new(layout, words.len());
        let write = |at: u32, word| {
            // SAFETY: the block is new, and no more words are taken than it has room for.
            unsafe { list.data.cast::<i64>().add(at as usize).write(word) };
            at + 1
        };
        list.used = words.take(list.capacity()).fold(0, write);
        list
    }

    /// Fills the room of a mixed list from `values`, as far as they go. An undefined one makes a hole that the caller counts.
    #[inline(always)]
    pub(in super::super) fn fill_from(&mut self, values: impl Iterator<Item = Value>) {
        assert!(self.layout == Layout::Mixed);
        let data = self.data.cast::<Value>();
        let mut used = self.used;
        for value in values.take(self.push_limit.saturating_sub(used) as usize) {
            // SAFETY: `push_limit` never exceeds the capacity.
            unsafe { data.add(used as usize).write(value) };
            used += 1;
        }
        self.used = used;
    }

    /// A hash of the buckets of this one at `positions`. None is a hole, or comes twice.
    pub(in super::super) fn select_buckets(&self, positions: impl ExactSizeIterator<Item = usize>) -> Self {
        let (mut selected, buckets) = (Self::new(Layout::Hash, positions.len()), self.buckets());
        for (place, bucket) in positions.map(|position| &buckets[position]).enumerate() {
            if let KeyRef::Int(key) = bucket.key() {
                selected.origin = selected.origin.max(key.saturating_add(1));
            }
            selected.push_bucket(Bucket::new(bucket.key(), bucket.hash, bucket.value.copied_element()));
            enter(selected.buckets_and_index().1, bucket.hash, place);
        }
        selected
    }

    /// Moves the last `count` elements of a list of words or values to the place of those in `range`, which it releases.
    pub(in super::super) fn splice_last(&mut self, range: Range<usize>, count: usize) {
        fn rotate<T>(elements: &mut [T], range: &Range<usize>, count: usize) {
            elements[range.end..].rotate_right(count);
            elements[range.start..].rotate_left(range.len());
        }
        let kept = self.used() - range.len();
        if let Some(words) = self.words_mut() {
            rotate(words, &range, count);
        } else {
            assert!(self.layout == Layout::Mixed);
            // SAFETY: in this layout `data` points to `used` initialized values.
            let values = unsafe { std::slice::from_raw_parts_mut(self.data.cast::<Value>().as_ptr(), self.used()) };
            rotate(values, &range, count);
            values[kept..].fill(Value::UNDEF);
        }
        self.used = kept as u32;
        self.set_next_key(kept as i64);
    }

    /// Fills the rest of a list's room with copies of a value that it can hold.
    pub(in super::super) fn fill_up(&mut self, value: &Value) {
        let room = self.used()..self.push_limit as usize;
        // SAFETY: `push_limit` never exceeds the capacity, and the width written is the layout's.
        unsafe {
            match (self.layout, value.tag()) {
                (Layout::Ints, Tag::Int) | (Layout::Floats, Tag::Float) => {
                    room.for_each(|at| self.data.cast::<u64>().add(at).write(value.payload()))
                }
                (Layout::Bools, Tag::Bool) => room.for_each(|at| self.data.add(at).write(value.payload() as u8)),
                (Layout::Mixed, _) => room.for_each(|at| self.data.cast::<Value>().add(at).write(value.clone())),
                _ => unreachable!("the list can hold the value"),
            }
        }
        self.used = self.used.max(self.push_limit);
    }
}
