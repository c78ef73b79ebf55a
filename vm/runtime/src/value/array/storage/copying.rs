//! Filling a block with many elements at once.

use std::mem::{self, ManuallyDrop};

use super::{Bucket, Layout, Storage};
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
                self.data.copy_to_nonoverlapping(data, bytes);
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
