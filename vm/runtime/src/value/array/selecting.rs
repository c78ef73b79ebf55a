//! Arrays that are made of some of another's elements, in any order.

use std::ops::Range;

use super::edit::FIRST_CAPACITY;
use super::{Array, KeyRef, Layout, Storage};
use crate::Value;

impl Array {
    /// A list of integers.
    #[inline]
    pub fn of_ints(numbers: impl ExactSizeIterator<Item = i64>) -> Self {
        Self::from_storage(Storage::of_words(Layout::Ints, numbers))
    }

    /// A list of the elements at `positions`, as [`Array::raw_at`] gives them.
    #[inline]
    pub fn values_at(&self, positions: impl ExactSizeIterator<Item = usize>) -> Self {
        match self.storage().words() {
            Some(words) if positions.len() > 0 => {
                Self::from_storage(Storage::of_words(self.layout(), positions.map(|position| words[position])))
            }
            _ => positions.map(|position| self.raw_at(position)).collect(),
        }
    }

    /// The same, under their own keys. No position comes twice.
    #[inline]
    pub fn elements_at(&self, positions: impl ExactSizeIterator<Item = usize>) -> Self {
        let mut positions = positions.peekable();
        let starts_with_name = positions.peek().is_some_and(|&first| matches!(self.key_ref_at(first), KeyRef::Str(_)));
        if self.layout() == Layout::Hash && positions.len() > FIRST_CAPACITY && starts_with_name {
            return Self::from_storage(self.storage().select_buckets(positions));
        }
        let mut selected = Self::with_capacity(positions.len());
        positions.for_each(|position| selected.insert_new(self.key_ref_at(position), self.raw_at(position)));
        selected
    }

    /// [`Array::insert`] under a key that it does not have.
    #[inline]
    pub fn insert_new(&mut self, key: KeyRef, value: Value) {
        debug_assert!(!self.contains(key));
        self.storage_mut().add(key, value);
    }

    /// A copy of a hash without holes, with the values that `value` gives for each position.
    #[inline]
    pub fn with_each_value(&self, mut value: impl FnMut(usize) -> Value) -> Self {
        let mut copy = Self::from_storage(self.storage().duplicate());
        let buckets = copy.storage_mut().buckets_and_index().0;
        buckets.iter_mut().enumerate().for_each(|(position, bucket)| drop(bucket.value.exchange(value(position))));
        copy
    }

    /// Puts `inserted` in the place of the elements in `range`, which it returns, if this is a list that can be changed
    /// where it lies. None of `inserted` is undefined.
    pub fn splice_list(&mut self, range: Range<usize>, inserted: &[Value]) -> Option<Self> {
        let is_plain = matches!(self.layout(), Layout::Ints | Layout::Floats | Layout::Mixed) && self.is_renumbered();
        if !is_plain || self.is_shared() || range.len() == self.len() {
            return None;
        }
        let removed = self.values_at(range.clone());
        inserted.iter().for_each(|value| self.push(value.clone()));
        self.storage_mut().splice_last(range, inserted.len());
        Some(removed)
    }
}
