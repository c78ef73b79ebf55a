//! Finding, adding and removing elements, and the changes of layout that these cause.

use std::mem;

use super::index::{enter, entry, withdraw};
use super::storage::{Bucket, Layout, NO_KEY, Storage};
use super::{KeyRef, MAX_FIELDS, Naming, Shape, iteration};
use crate::value::{Str, Tag, Value};

pub(super) const FIRST_CAPACITY: usize = 8;
const FEWEST_FIELDS: usize = 4;
/// The keys of a shifted list start within this of zero, so that none overflows.
const FURTHEST_SHIFT: u64 = 1 << 62;

impl Storage {
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.used() - self.holes as usize
    }

    #[inline(always)]
    pub(super) fn find(&self, key: KeyRef) -> Option<usize> {
        match key {
            KeyRef::Int(number) if self.layout().has_names() => self.find_int(number),
            KeyRef::Int(number) => {
                let position = number.wrapping_sub(self.first_key()) as usize;
                (!self.peek(position).is_undef()).then_some(position)
            }
            KeyRef::Str(string) if self.layout().has_names() => self.find_string(string),
            KeyRef::Str(_) => None,
        }
    }

    #[inline(never)]
    fn find_int(&self, number: i64) -> Option<usize> {
        let key = KeyRef::Int(number);
        (self.layout() == Layout::Hash).then(|| self.probe(key.hash_code(), |bucket| bucket.key() == key))?
    }

    #[inline(never)]
    fn find_string(&self, string: &Str) -> Option<usize> {
        match self.shape() {
            Some(shape) => shape.position_of(string).filter(|&position| !self.peek(position).is_undef()),
            None => self.find_in_hash(string),
        }
    }

    /// Most keys are the very string that the array holds, and finding those calls nothing.
    #[inline(always)]
    pub(super) fn find_in_hash(&self, string: &Str) -> Option<usize> {
        let is_same = |bucket: &Bucket| matches!(bucket.key(), KeyRef::Str(own) if own.is_same(string));
        match string.known_hash().map(|hash| self.first_candidate(hash)) {
            Some(None) => None,
            Some(Some(position)) if self.buckets().get(position).is_some_and(is_same) => Some(position),
            _ => self.find_equal_string(string),
        }
    }

    #[inline(never)]
    fn find_equal_string(&self, string: &Str) -> Option<usize> {
        self.probe(string.hash_code(), |bucket| bucket.key() == KeyRef::Str(string))
    }

    #[inline(always)]
    pub(super) fn key_at(&self, position: usize) -> KeyRef<'_> {
        match self.layout().has_names() {
            true => self.shape().map_or(self, Shape::keys).buckets()[position].key(),
            false => KeyRef::Int(self.first_key() + position as i64),
        }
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
            KeyRef::Str(string) => self.insert_string(string, value, Naming::Computed),
            KeyRef::Int(_) => self.find_and_insert(key, value),
        }
    }

    #[inline(never)]
    pub(super) fn insert_string(&mut self, string: &Str, value: Value, naming: Naming) {
        if self.layout() == Layout::Hash
            && self.used() < self.capacity()
            && let Some(hash) = string.known_hash()
            && let Err(vacancy) = self.probe_index(hash, |_| true)
        {
            let position = self.used();
            self.push_bucket(Bucket::new(KeyRef::Str(string), hash, value));
            let index = self.buckets_and_index().1;
            index[vacancy] = entry(index, hash, position);
        } else if self.used() < self.capacity() && self.shape().is_some_and(|shape| shape.has_at(self.used(), string)) {
            // A shape has no key twice.
            self.push_field(value);
        } else {
            match self.find(KeyRef::Str(string)) {
                Some(position) => self.replace(position, value),
                None => _ = self.add_string(string, value, naming),
            }
        }
    }

    #[inline(never)]
    fn find_and_insert(&mut self, key: KeyRef, mut value: Value) {
        if self.layout().is_list() && key == KeyRef::Int(self.used() as i64) {
            match self.try_push(value) {
                Ok(()) => return,
                Err(refused) => value = refused,
            }
        }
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
            KeyRef::Str(string) => self.add_string(string, value, Naming::Computed),
        }
    }

    #[inline(never)]
    pub(super) fn add_string(&mut self, string: &Str, value: Value, naming: Naming) -> usize {
        if self.layout() != Layout::Hash {
            let is_new = self.layout() == Layout::Empty && self.next_key() == NO_KEY && self.capacity() <= MAX_FIELDS;
            if (is_new || self.layout() == Layout::Record && self.holes == 0)
                && let Some(shape) = Shape::after(self.shape(), self.used(), string, naming)
            {
                return self.add_field(shape, value);
            }
            self.convert_to_hash();
        }
        self.add_to_hash(KeyRef::Str(string), value)
    }

    /// The shape is the best guess at how many fields will follow.
    #[inline(always)]
    fn add_field(&mut self, shape: &'static Shape, value: Value) -> usize {
        let position = self.used();
        if self.layout() == Layout::Empty {
            self.choose_layout(Layout::Record, shape.length().clamp(FEWEST_FIELDS, FIRST_CAPACITY));
        } else if position == self.capacity() {
            let doubled = (2 * position).max(FEWEST_FIELDS);
            self.resize_list(if shape.length() > position + 1 { doubled.min(shape.length()) } else { doubled });
        }
        self.set_shape(shape);
        self.push_field(value);
        position
    }

    #[inline(never)]
    fn add_int(&mut self, number: i64, mut value: Value) -> usize {
        if self.layout() == Layout::Hash && self.used() == self.capacity() && self.is_dense_up_to(number) {
            self.convert_to_list(number - self.used() as i64);
        } else if self.layout() == Layout::Empty && self.expects_a_run_from(number) {
            self.choose_layout(Layout::Mixed, FIRST_CAPACITY);
            self.shift_keys_to(number);
        }
        if !self.layout().has_names() {
            if self.first as usize > self.capacity() / 2 && self.used() == self.capacity() && number == self.next_key()
            {
                self.leave_first_holes();
            }
            let position = number.wrapping_sub(self.first_key()) as usize;
            if position == self.used() {
                if self.layout() == Layout::Empty {
                    self.choose_layout(Layout::for_elements(value.tag()), FIRST_CAPACITY);
                } else if self.used() > 0 && self.layout().element_tag().is_some_and(|tag| tag != value.tag()) {
                    self.add_tags();
                }
                match self.try_push(value) {
                    Ok(()) => return position,
                    Err(refused) => value = refused,
                }
                if self.is_full_of(value.tag()) && !self.is_mostly_holes() {
                    self.resize_list((2 * self.used()).max(FIRST_CAPACITY));
                    self.push_with_room(value);
                    return position;
                }
            }
            if self.stays_a_list_with(position) {
                return self.extend_list(position, value);
            }
        }
        if self.layout() != Layout::Hash {
            self.convert_to_hash();
        }
        if number >= self.next_key() {
            self.set_next_key(number.saturating_add(1));
        }
        self.add_to_hash(KeyRef::Int(number), value)
    }

    /// Whether an array that has no block yet was made for many elements, of which the first is too far on for a list.
    fn expects_a_run_from(&self, key: i64) -> bool {
        let is_far = (FIRST_CAPACITY as u64..FURTHEST_SHIFT).contains(&key.unsigned_abs());
        is_far && self.capacity() > FIRST_CAPACITY && key as u64 >= self.capacity() as u64 && self.next_key() <= key
    }

    /// Whether the keys of a hash count up by one, and `key` is the next.
    fn is_dense_up_to(&self, key: i64) -> bool {
        let is_candidate = self.used() >= FIRST_CAPACITY && self.holes == 0 && key.unsigned_abs() < FURTHEST_SHIFT;
        let is_in_turn = |(bucket, key): (&Bucket, i64)| bucket.key() == KeyRef::Int(key);
        is_candidate && key == self.next_key() && self.buckets().iter().zip(key - self.used() as i64..).all(is_in_turn)
    }

    #[cold]
    fn convert_to_list(&mut self, first_key: i64) {
        let mut list = Storage::new(Layout::Mixed, 2 * self.used());
        self.buckets().iter().for_each(|bucket| list.push_with_room(bucket.value.clone()));
        list.shift_keys_to(first_key);
        self.replace_elements(list);
    }

    /// For a queue, whose elements are unset as they are served.
    #[cold]
    fn leave_first_holes(&mut self) {
        let first = self.first as usize;
        if self.can_end_at_its_last() {
            self.close_first_holes();
            self.move_positions(|position| position.saturating_sub(first));
        }
    }

    /// Whether no key has been used past the end of a list.
    #[inline(always)]
    fn can_end_at_its_last(&self) -> bool {
        self.next_key() <= self.first_key() + self.used() as i64
    }

    fn is_mostly_holes(&self) -> bool {
        self.holes as usize > 3 * self.len() + FIRST_CAPACITY
    }

    /// Whether only room keeps this list from taking such a value at its end.
    #[inline(always)]
    fn is_full_of(&self, tag: Tag) -> bool {
        let holds_it = self.layout().element_tag().is_none_or(|own| own == tag);
        holds_it && self.used() == self.capacity() && self.can_end_at_its_last()
    }

    /// Has appends go on from `key`, which is past every key that the array has.
    pub(super) fn go_on_from(&mut self, key: i64) {
        if matches!(self.layout(), Layout::Shifted | Layout::Record) {
            if key == self.next_key() {
                return;
            }
            self.convert_to_hash();
        }
        self.set_next_key(key);
    }

    #[inline(always)]
    pub(super) fn add_to_hash(&mut self, key: KeyRef, value: Value) -> usize {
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
    fn stays_a_list_with(&self, position: usize) -> bool {
        position >= self.used() && position < (2 * self.len() + FIRST_CAPACITY).max(self.capacity())
    }

    #[inline(never)]
    fn extend_list(&mut self, position: usize, value: Value) -> usize {
        let is_shifted = self.layout() == Layout::Shifted;
        let wanted = if position > self.used() { Layout::Mixed } else { Layout::for_elements(value.tag()) };
        if self.layout() != wanted && self.used() == 0 && !is_shifted {
            self.convert_list(wanted);
        } else if self.layout() != wanted && (self.layout() as u8) < Layout::Mixed as u8 {
            self.convert_list(Layout::Mixed);
        }
        if position >= self.capacity() {
            self.resize_list((2 * self.used()).max(position + 1).max(FIRST_CAPACITY));
        }
        if !is_shifted {
            // As in PHP's packed arrays, appends go on from here even if the list has had a later key.
            self.set_next_key(NO_KEY);
        }

        self.holes += (position - self.used()) as u32;
        while self.used() < position {
            self.push_with_room(Value::UNDEF);
        }
        self.push_with_room(value);

        position
    }

    #[inline(always)]
    pub(super) fn push_with_room(&mut self, value: Value) {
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
            let (key, value) = (self.key_at(position), (*self.peek(position)).clone());
            hash.push_bucket(if value.is_undef() {
                Bucket::removed()
            } else {
                Bucket::new(key, key.hash_code(), value)
            });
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
        let value = self.take_out(position);
        if self.layout() == Layout::Shifted && self.used() == 0 {
            self.shift_keys_to(next_key);
        }
        self.go_on_from(next_key);
        value
    }

    /// Like [`Storage::remove`], but may forget the key that an append was to get.
    pub(super) fn take_out(&mut self, position: usize) -> Value {
        let value = match self.layout() {
            Layout::Hash => {
                let (buckets, index) = self.buckets_and_index();
                withdraw(index, buckets, position);
                mem::replace(&mut mem::replace(&mut buckets[position], Bucket::removed()).value, Value::UNDEF)
            }
            layout if layout.element_tag().is_some() && position + 1 == self.used() => (*self.peek(position)).clone(),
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
