//! Arrays that are made of some of another's elements, in any order.

use std::ops::Range;

use super::edit::FIRST_CAPACITY;
use super::{Array, KeyRef, Layout, Shape, Storage};
use crate::Value;

impl Array {
    /// A list of integers.
    #[inline]
    pub fn of_ints(numbers: impl ExactSizeIterator<Item = i64>) -> Self {
        Self::from_storage(Storage::of_words(Layout::Ints, numbers))
    }

    /// A list of `values`, of which about `count` are expected.
    #[inline]
    pub fn of_values(count: usize, mut values: impl Iterator<Item = Value>) -> Self {
        let mut list = Self::with_capacity(count);
        let Some(first) = values.next() else { return list };
        list.push(first);
        if list.layout() == Layout::Mixed {
            list.storage_mut().fill_from(values.by_ref());
            if list.can_push() {
                return list;
            }
        }
        values.for_each(|value| list.push(value));
        list
    }

    /// A list of its keys.
    pub fn key_list(&self) -> Self {
        let storage = self.storage();
        if self.is_empty() {
            return Self::new();
        }
        if !self.layout().has_names() {
            let first = storage.first_key();
            return match storage.holes {
                0 => Self::of_ints((0..self.len()).map(|position| first + position as i64)),
                _ => Self::of_ints(self.positions().map(|position| first + position as i64)),
            };
        }
        let buckets = storage.shape().map_or(storage, Shape::keys).buckets();
        self.positions().map(|position| Value::from(buckets[position].key().to_owned())).collect()
    }

    /// A list of its elements, as [`Array::raw_at`] gives them.
    pub fn value_list(&self) -> Self {
        match self.stored_values() {
            Some(stored) => Self::of_values(
                self.len(),
                stored.filter(|value| !value.is_undef()).map(|value| value.copied_element()),
            ),
            None => self.values_at(self.positions()),
        }
    }

    /// A list of the elements at `positions`, as [`Array::raw_at`] gives them.
    #[inline]
    pub fn values_at(&self, positions: impl ExactSizeIterator<Item = usize>) -> Self {
        match self.storage().words() {
            Some(words) if positions.len() > 0 => {
                Self::from_storage(Storage::of_words(self.layout(), positions.map(|position| words[position])))
            }
            _ if self.layout() == Layout::Mixed => {
                let values = self.storage().values();
                positions.map(|position| values[position].copied_element()).collect()
            }
            _ => positions.map(|position| self.raw_at(position)).collect(),
        }
    }

    /// The same, under their own keys. No position comes twice.
    #[inline]
    pub fn elements_at(&self, positions: impl ExactSizeIterator<Item = usize> + DoubleEndedIterator + Clone) -> Self {
        let count = positions.len();
        if count > FIRST_CAPACITY
            && let Some((first, last)) = positions.clone().next().zip(positions.clone().next_back())
        {
            let keys = (self.key_ref_at(first), self.key_ref_at(last));
            match keys {
                _ if self.layout().is_list() && last < 2 * count && positions.clone().is_sorted() => {
                    return self.with_holes_between(positions, first..last + 1);
                }
                // These may be a run of integers, which adding them one by one keeps as a list.
                (KeyRef::Int(first), KeyRef::Int(last)) if last.checked_sub(first) == Some(count as i64 - 1) => {}
                _ if self.layout() == Layout::Hash => {
                    return Self::from_storage(self.storage().select_buckets(positions));
                }
                _ if self.layout() != Layout::Record => {
                    let mut hash = Self::for_any_keys(count);
                    positions.for_each(|position| hash.insert_new(self.key_ref_at(position), self.raw_at(position)));
                    return hash;
                }
                _ => {}
            }
        }
        let mut selected = Self::with_capacity(count);
        positions.for_each(|position| selected.insert_new(self.key_ref_at(position), self.raw_at(position)));
        selected
    }

    /// The elements of a list at ascending `positions`, which start and end with `span`.
    #[inline]
    fn with_holes_between(&self, positions: impl ExactSizeIterator<Item = usize>, span: Range<usize>) -> Self {
        let holes = span.end - positions.len();
        if holes == 0 {
            return self.values_at(positions);
        }
        let (mut list, mut positions) = (Storage::new(Layout::Mixed, span.end), positions.peekable());
        list.fill_from((0..span.end).map(|at| positions.next_if_eq(&at).map_or(Value::UNDEF, |at| self.raw_at(at))));
        (list.holes, list.first) = (holes as u32, span.start as u32);
        Self::from_storage(list)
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
