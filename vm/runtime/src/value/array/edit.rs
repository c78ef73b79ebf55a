//! Finding, adding and removing elements, and the changes of layout that these cause.
//!
//! A hash's index is probed linearly. An entry is zero, or holds a position plus one in its low bits and the rest of
//! the key's hash above them, so that most wrong buckets are never touched.

use std::mem;

use super::storage::{Bucket, Layout, NO_KEY, Storage};
use super::{KeyRef, iteration};
use crate::value::{Str, Tag, Value};

const FIRST_CAPACITY: usize = 8;

impl Storage {
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.used() - self.holes as usize
    }

    #[inline(always)]
    pub(super) fn find(&self, key: KeyRef) -> Option<usize> {
        match (self.layout(), key) {
            (Layout::Hash, KeyRef::Int(number)) => self.find_int(number),
            (Layout::Hash, KeyRef::Str(string)) => self.find_string(string),
            (_, KeyRef::Int(index)) => (!self.peek(index as usize).is_undef()).then_some(index as usize),
            (_, KeyRef::Str(_)) => None,
        }
    }

    #[inline(never)]
    fn find_int(&self, number: i64) -> Option<usize> {
        let key = KeyRef::Int(number);
        self.probe(key.hash_code(), |bucket| bucket.key() == key)
    }

    /// Most keys are the very string that the array holds, and finding those calls nothing.
    #[inline(never)]
    fn find_string(&self, string: &Str) -> Option<usize> {
        match string.known_hash().map(|hash| self.first_candidate(hash)) {
            Some(None) => None,
            Some(Some(position)) if self.has_key_at(position, string) => Some(position),
            _ => self.find_equal_string(string),
        }
    }

    #[inline(never)]
    fn find_equal_string(&self, string: &Str) -> Option<usize> {
        self.probe(string.hash_code(), |bucket| bucket.key() == KeyRef::Str(string))
    }

    #[inline(always)]
    pub(super) fn key_at(&self, position: usize) -> KeyRef<'_> {
        if self.layout() == Layout::Hash { self.buckets()[position].key() } else { KeyRef::Int(position as i64) }
    }

    /// Replaces the element at `position`, which is not a hole.
    #[inline]
    pub(super) fn replace(&mut self, position: usize, value: Value) {
        if !self.set_bare(position, &value) {
            *self.tagged_cell(position) = value;
        }
    }

    /// The element at `position`, after giving a list of bare values its tags.
    #[inline]
    pub(super) fn tagged_cell(&mut self, position: usize) -> &mut Value {
        if self.layout().element_tag().is_some() {
            self.add_tags();
        }
        self.cell(position)
    }

    /// Sets an element, replacing even a reference.
    #[inline(always)]
    pub(super) fn insert(&mut self, key: KeyRef, value: Value) {
        match key {
            KeyRef::Str(string) => self.insert_string(string, value),
            KeyRef::Int(_) => self.find_and_insert(key, value),
        }
    }

    #[inline(never)]
    fn insert_string(&mut self, string: &Str, value: Value) {
        if self.layout() == Layout::Hash
            && self.used() < self.capacity()
            && let Some(hash) = string.known_hash()
            && let Err(vacancy) = self.probe_index(hash, |_| true)
        {
            let position = self.used();
            self.push_bucket(Bucket::new(KeyRef::Str(string), hash, value));
            let index = self.buckets_and_index().1;
            index[vacancy] = entry(index, hash, position);
        } else {
            self.find_and_insert(KeyRef::Str(string), value);
        }
    }

    #[inline(never)]
    fn find_and_insert(&mut self, key: KeyRef, value: Value) {
        match self.find(key) {
            Some(position) => self.replace(position, value),
            None => drop(self.add(key, value)),
        }
    }

    /// Adds an element whose key is not in the array, and returns its position.
    #[inline(always)]
    pub(super) fn add(&mut self, key: KeyRef, value: Value) -> usize {
        match key {
            KeyRef::Int(number) => self.add_int(number, value),
            KeyRef::Str(string) => self.add_string(string, value),
        }
    }

    #[inline(never)]
    fn add_string(&mut self, string: &Str, value: Value) -> usize {
        if self.layout() != Layout::Hash {
            self.convert_to_hash();
        }
        self.add_to_hash(KeyRef::Str(string), value)
    }

    #[inline(never)]
    fn add_int(&mut self, number: i64, mut value: Value) -> usize {
        if self.layout() != Layout::Hash {
            if number as u64 == self.used() as u64 {
                if self.layout() == Layout::Empty {
                    self.choose_layout(Layout::for_elements(value.tag()), FIRST_CAPACITY);
                } else if self.used() > 0 && self.layout().element_tag().is_some_and(|tag| tag != value.tag()) {
                    self.add_tags();
                }
                match self.try_push(value) {
                    Ok(()) => return number as usize,
                    Err(refused) => value = refused,
                }
                if self.is_full_of(value.tag()) {
                    self.resize_list((2 * self.used()).max(FIRST_CAPACITY));
                    self.push_with_room(value);
                    return number as usize;
                }
            }
            if self.stays_a_list_with(number) {
                return self.extend_list(number as usize, value);
            }
            self.convert_to_hash();
        }
        if number >= self.next_key() {
            self.set_next_key(number.saturating_add(1));
        }
        self.add_to_hash(KeyRef::Int(number), value)
    }

    /// Whether only room keeps this list from taking such a value at its end.
    #[inline(always)]
    fn is_full_of(&self, tag: Tag) -> bool {
        let holds_it = self.layout() == Layout::Mixed || self.layout().element_tag() == Some(tag);
        holds_it && self.used() == self.capacity() && self.next_key() <= self.used() as i64
    }

    #[inline(always)]
    fn add_to_hash(&mut self, key: KeyRef, value: Value) -> usize {
        if self.used() == self.capacity() {
            self.make_room_in_hash();
        }
        let (position, hash) = (self.used(), key.hash_code());
        self.push_bucket(Bucket::new(key, hash, value));
        enter(self.buckets_and_index().1, hash, position);
        position
    }

    /// A copy of a hash without holes, with room for `capacity` elements.
    pub(super) fn enlarged_hash(&self, capacity: usize) -> Self {
        let mut copy = Self::new(Layout::Hash, capacity.max(self.used()));
        copy.copy_buckets(self, Value::copied_element);
        if copy.capacity() == self.capacity() {
            copy.buckets_and_index().1.copy_from_slice(self.index());
        } else {
            copy.fill_index();
        }
        copy.set_next_key(self.next_key());
        copy
    }

    /// A list cannot refill a hole, since order is by insertion, and is not left mostly holes.
    fn stays_a_list_with(&self, index: i64) -> bool {
        let Ok(index) = usize::try_from(index) else { return false };
        index >= self.used() && index < (2 * self.len() + FIRST_CAPACITY).max(self.capacity())
    }

    #[inline(never)]
    fn extend_list(&mut self, index: usize, value: Value) -> usize {
        let wanted = if index > self.used() { Layout::Mixed } else { Layout::for_elements(value.tag()) };
        if self.layout() != wanted && self.used() == 0 {
            self.convert_list(wanted);
        } else if self.layout() != wanted && self.layout() != Layout::Mixed {
            self.convert_list(Layout::Mixed);
        }
        if index >= self.capacity() {
            self.resize_list((2 * self.used()).max(index + 1).max(FIRST_CAPACITY));
        }
        let next_key = self.next_key();
        self.set_next_key(NO_KEY);
        self.holes += (index - self.used()) as u32;
        while self.used() < index {
            self.push_with_room(Value::UNDEF);
        }
        self.push_with_room(value);
        self.set_next_key(next_key);
        index
    }

    #[inline(always)]
    fn push_with_room(&mut self, value: Value) {
        assert!(self.try_push(value).is_ok(), "the list has room and the right layout");
    }

    #[cold]
    fn convert_list(&mut self, layout: Layout) {
        let capacity = if self.capacity() == 0 { FIRST_CAPACITY } else { self.capacity() };
        let mut list = Storage::new(layout, capacity);
        for position in 0..self.used() {
            list.push_with_room((*self.peek(position)).clone());
        }
        list.set_next_key(self.next_key());
        self.replace_elements(list);
    }

    #[inline(never)]
    fn convert_to_hash(&mut self) {
        if self.layout() == Layout::Empty {
            return self.choose_layout(Layout::Hash, FIRST_CAPACITY);
        }
        let room = if self.capacity() == 0 { FIRST_CAPACITY } else { self.capacity().max(self.used() + 1) };
        let mut hash = Storage::new(Layout::Hash, room);
        for position in 0..self.used() {
            let key = KeyRef::Int(position as i64);
            hash.push_bucket(Bucket::new(key, key.hash_code(), (*self.peek(position)).clone()));
        }
        (hash.holes, hash.first) = (self.holes, self.first);
        hash.set_next_key(self.next_key());
        hash.fill_index();
        self.replace_elements(hash);
    }

    #[inline(never)]
    fn make_room_in_hash(&mut self) {
        if self.holes as usize <= self.len() / 8 {
            self.double_hash();
        } else {
            self.close_holes();
        }
        self.fill_index();
    }

    fn close_holes(&mut self) {
        let (used, mut kept) = (self.used(), 0);
        let mut moves = Vec::new();
        let tracks_positions = self.iterated || self.cursor != 0;
        let (buckets, index) = self.buckets_and_index();
        index.fill(0);
        for position in 0..used {
            if tracks_positions {
                moves.push(kept);
            }
            if !buckets[position].value.is_undef() {
                buckets.swap(kept, position);
                kept += 1;
            }
        }
        (kept..used).for_each(|_| self.drop_last_position());
        (self.holes, self.first) = (0, 0);
        if tracks_positions {
            self.move_positions(|position| moves.get(position).copied().unwrap_or(kept));
        }
    }

    fn move_positions(&mut self, to: impl Fn(usize) -> usize) {
        self.cursor = to(self.cursor as usize) as u32;
        if self.iterated {
            iteration::move_positions(self, to);
        }
    }

    fn fill_index(&mut self) {
        let (buckets, index) = self.buckets_and_index();
        for (position, bucket) in buckets.iter().enumerate().filter(|(_, bucket)| !bucket.value.is_undef()) {
            enter(index, bucket.hash, position);
        }
    }

    /// Removes the element at `position`, which is not a hole.
    pub(super) fn remove(&mut self, position: usize) -> Value {
        let next_key = self.next_key();
        let value = match self.layout() {
            Layout::Hash => {
                let (buckets, index) = self.buckets_and_index();
                withdraw(index, buckets, position);
                mem::replace(&mut mem::replace(&mut buckets[position], Bucket::removed()).value, Value::UNDEF)
            }
            layout if layout != Layout::Mixed && position + 1 == self.used() => (*self.peek(position)).clone(),
            _ => mem::replace(self.tagged_cell(position), Value::UNDEF),
        };
        if position + 1 == self.used() {
            self.drop_last_position();
            while self.holes > 0 && self.peek(self.used() - 1).is_undef() {
                self.drop_last_position();
                self.holes -= 1;
            }
            let used = self.used();
            self.first = self.first.min(used as u32);
            self.move_positions(|position| position.min(used));
            self.set_next_key(next_key);
        } else {
            self.holes += 1;
            while self.peek(self.first as usize).tag() == Tag::Undef {
                self.first += 1;
            }
        }
        value
    }

    /// Removes the first element of a list without holes that has one, and renumbers the rest.
    pub(super) fn shift_list(&mut self) -> Value {
        let value = match self.layout() {
            Layout::Mixed => mem::replace(self.cell(0), Value::UNDEF),
            _ => (*self.peek(0)).clone(),
        };
        self.drop_first_position();
        self.move_positions(|position| position.saturating_sub(1));
        value
    }
}

#[inline(always)]
fn enter(index: &mut [u32], hash: u32, position: usize) {
    let Some(mask) = index.len().checked_sub(1) else { return };
    let mut at = hash as usize & mask;
    while index[at] != 0 {
        at = (at + 1) & mask;
    }
    index[at] = entry(index, hash, position);
}

#[inline(always)]
fn entry(index: &[u32], hash: u32, position: usize) -> u32 {
    hash & (index.len() as u32).wrapping_neg() | (position as u32 + 1)
}

/// Takes `position` out of the index, and moves later entries back so that no probe stops short of its key.
fn withdraw(index: &mut [u32], buckets: &[Bucket], position: usize) {
    let mask = index.len() - 1;
    let position_of = |entry: u32| (entry as usize & mask) - 1;
    let mut gap = buckets[position].hash as usize & mask;
    while position_of(index[gap]) != position {
        gap = (gap + 1) & mask;
    }
    let mut at = (gap + 1) & mask;
    while index[at] != 0 {
        let home = buckets[position_of(index[at])].hash as usize & mask;
        if at.wrapping_sub(home) & mask >= at.wrapping_sub(gap) & mask {
            index[gap] = index[at];
            gap = at;
        }
        at = (at + 1) & mask;
    }
    index[gap] = 0;
}
