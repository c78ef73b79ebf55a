//! Adding all the elements of one array to another.

use super::shape::Join;
use super::storage::NO_KEY;
use super::{Array, KeyRef, Layout, MAX_FIELDS, NextKeyOccupied};

impl Array {
    /// Whether a merge that starts from this array can start from it as it is: its integer keys, and the next, are those
    /// that renumbering would give.
    #[inline]
    pub fn is_renumbered(&self) -> bool {
        let storage = self.storage();
        let is_list = storage.layout().is_list() && storage.holes == 0 && storage.next_key() <= storage.used() as i64;
        storage.cursor == 0
            && !storage.iterated
            && (is_list && (storage.next_key() == NO_KEY || storage.next_key() >= 0) || storage.next_key() == NO_KEY)
    }

    /// Whether inserting its elements in a new array would give just this one. It may hold references, which a later copy
    /// treats as that would have.
    pub(crate) fn is_as_copied(&self) -> bool {
        let storage = self.storage();
        storage.cursor == 0 && storage.next_key() == NO_KEY
    }

    /// Adds the elements of `more` as `array_merge` does: under their string keys, or else under the next integers.
    pub fn merge(&mut self, more: &Array) -> Result<(), NextKeyOccupied> {
        if more.is_empty() {
            return Ok(());
        }
        if more.layout() == Layout::Record && self.join_records(more, true) {
            return Ok(());
        }
        let source = more.storage();
        self.make_room_for(more);
        if self.storage_mut().extend_from_list(source) {
            return Ok(());
        }
        for position in more.positions() {
            match source.key_at(position) {
                KeyRef::Int(_) => self.append(more.raw_at(position))?,
                key => self.insert(key, more.raw_at(position)),
            }
        }
        Ok(())
    }

    /// `...` in a literal, unless the integers might run out. If it `may_share`, the result can be `source` itself.
    pub fn spread(&mut self, source: &Array, may_share: bool) -> Option<()> {
        if self.is_empty()
            && self.is_renumbered()
            && source.is_renumbered()
            && (may_share || source.layout().has_names())
        {
            *self = if may_share { source.clone() } else { source.duplicate() };
            return Some(());
        }
        self.next_key().ok()?.checked_add(source.len() as i64)?;
        self.merge(source).ok()
    }

    /// `+=`: adds the elements of `more` whose keys this array lacks.
    pub fn unite(&mut self, more: &Array) {
        if self.join_records(more, false) {
            return;
        }
        for position in more.positions() {
            let key = more.key_ref_at(position);
            if !self.contains(key) {
                self.storage_mut().add(key, more.raw_at(position));
            }
        }
    }

    /// Adds the fields of `more`, and if it `replaces` also takes those that both have. Says whether both were small records.
    #[inline]
    fn join_records(&mut self, more: &Array, replaces: bool) -> bool {
        let (own, source) = (self.storage(), more.storage());
        let is_plain = own.holes == 0 && source.holes == 0 && own.cursor == 0 && !own.iterated;
        let Some(join) =
            is_plain.then(|| Join::of((own.shape()?, own.used()), (source.shape()?, source.used()))).flatten()
        else {
            return false;
        };
        let (length, wanted) = (own.used(), usize::from(join.length));
        if self.is_shared() {
            let mut copy = Self::with_shape(join.shape, wanted);
            let storage = copy.storage_mut();
            own.values().iter().for_each(|value| storage.push_field(value.copied_element()));
            *self = copy;
        }
        let storage = self.storage_mut();
        if storage.capacity() < wanted {
            storage.resize_list(wanted);
        }
        storage.set_shape(join.shape);
        for (value, &position) in source.values().iter().zip(&join.positions) {
            let position = usize::from(position);

            if position >= length {
                storage.push_field(value.copied_element());
            } else if replaces {
                drop(storage.cell(position).exchange(value.copied_element()));
            }
        }
        true
    }

    /// A copy of a record, without its holes.
    fn closed_record(&self, capacity: usize) -> Self {
        let mut copy = Self::with_shape(self.shape().expect("it is a record"), capacity);
        let (source, storage) = (self.storage(), copy.storage_mut());
        for position in self.positions() {
            match source.key_at(position) {
                _ if position == storage.used() && storage.shape_id() == source.shape_id() => {
                    storage.push_field(self.raw_at(position))
                }
                key => _ = storage.add(key, self.raw_at(position)),
            }
        }
        copy
    }

    /// Spares an array that is about to take the elements of `more` a copy, or growing more than once.
    fn make_room_for(&mut self, more: &Array) {
        let (storage, wanted) = (self.storage(), self.end_position() + more.len());
        if storage.layout() == Layout::Hash && storage.holes == 0 && self.is_shared() && !storage.iterated {
            *self = Self::from_storage(storage.enlarged_hash(wanted));
        } else if storage.layout() == Layout::Record
            && more.layout().has_names()
            && (storage.holes > 0 || self.is_shared())
            && wanted <= MAX_FIELDS
            && storage.cursor == 0
            && !storage.iterated
        {
            *self = self.closed_record(wanted);
        } else if storage.layout() == Layout::Empty
            && more.layout().is_list()
            && storage.next_key() == NO_KEY
            && !storage.iterated
        {
            // A literal has room for one element where it spreads many.
            *self = Self::with_layout(more.layout(), storage.capacity() + more.len());
        } else if storage.layout().is_list() && storage.used() > 0 && more.layout().is_list() {
            let storage = self.storage_mut();
            if storage.capacity() < wanted {
                storage.resize_list(wanted.max(2 * storage.used()));
            }
        }
    }
}
