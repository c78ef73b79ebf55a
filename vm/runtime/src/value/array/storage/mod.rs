//! An array's header and the block of its elements. All of the arrays' pointer arithmetic is in this module.

mod copying;

use std::mem::{self, ManuallyDrop, offset_of};
use std::ptr::NonNull;
use std::slice;

use super::{KeyRef, Shape};
use crate::heap;
use crate::value::{Peek, Str, Tag, Value, release};

/// The most elements that an array can have.
pub const MAX_ELEMENTS: usize = 1 << 30;
/// In `next_key`: no integer key has been used.
pub(super) const NO_KEY: i64 = i64::MIN;
const VALUE: usize = size_of::<Value>();

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub enum Layout {
    /// No block yet; the first element chooses the layout.
    Empty,
    /// A list of bare 64-bit integers.
    Ints,
    /// A list of bare floats.
    Floats,
    /// A list of bytes, each 0 or 1.
    Bools,
    /// A list of values, where an undefined one is a hole.
    Mixed,
    /// The same, but its keys start from another integer than zero.
    Shifted,
    /// Likewise values, under the string keys that a [`Shape`] has.
    Record,
    /// Buckets in order of insertion, then an index of twice as many 32-bit entries.
    Hash,
}

impl Layout {
    /// In the order of their numbers.
    pub const ALL: [Self; 8] =
        [Self::Empty, Self::Ints, Self::Floats, Self::Bools, Self::Mixed, Self::Shifted, Self::Record, Self::Hash];

    /// Whether an element's position is its key.
    #[inline(always)]
    pub const fn is_list(self) -> bool {
        self as u8 <= Self::Mixed as u8
    }

    /// Whether it can have string keys.
    #[inline(always)]
    pub const fn has_names(self) -> bool {
        self as u8 >= Self::Record as u8
    }

    /// Whether its block is nothing but whole values.
    #[inline(always)]
    const fn has_values(self) -> bool {
        matches!(self, Self::Mixed | Self::Shifted | Self::Record)
    }

    /// Whether an append can be as simple as writing at its end.
    #[inline(always)]
    const fn has_dense_keys(self) -> bool {
        !matches!(self, Self::Empty | Self::Record | Self::Hash)
    }

    /// The list that holds values of type `tag` most cheaply.
    #[inline(always)]
    pub const fn for_elements(tag: Tag) -> Self {
        match tag {
            Tag::Int => Self::Ints,
            Tag::Float => Self::Floats,
            Tag::Bool => Self::Bools,
            _ => Self::Mixed,
        }
    }

    /// The type of all elements, if the layout fixes it.
    #[inline(always)]
    pub const fn element_tag(self) -> Option<Tag> {
        match self {
            Self::Ints => Some(Tag::Int),
            Self::Floats => Some(Tag::Float),
            Self::Bools => Some(Tag::Bool),
            _ => None,
        }
    }

    /// The distance between elements.
    #[inline(always)]
    pub const fn stride(self) -> usize {
        // Tables, since a `match` becomes an indirect jump that seldom predicts.
        [0, 8, 8, 1, VALUE, VALUE, VALUE, size_of::<Bucket>()][self as usize]
    }

    #[inline(always)]
    pub const fn bytes(self, capacity: u32) -> usize {
        const EACH: [usize; 8] = [0, 8, 8, 1, VALUE, VALUE, VALUE, size_of::<Bucket>() + 2 * size_of::<u32>()];
        EACH[self as usize] * capacity as usize
    }
}

/// An element of a hash. A removed one has an undefined value and an integer key.
#[repr(C)]
pub struct Bucket {
    pub(super) value: Value,
    /// An integer, or an owned [`Str`].
    key: u64,
    pub(super) hash: u32,
    key_tag: Tag,
}

impl Bucket {
    pub const KEY_OFFSET: usize = offset_of!(Bucket, key);
    pub const KEY_TAG_OFFSET: usize = offset_of!(Bucket, key_tag);

    #[inline(always)]
    pub(super) fn new(key: KeyRef, hash: u32, value: Value) -> Self {
        let (key_tag, key) = Value::from(key.to_owned()).into_raw();
        Self { value, key, hash, key_tag }
    }

    pub(super) const fn removed() -> Self {
        Self { value: Value::UNDEF, key: 0, hash: 0, key_tag: Tag::Int }
    }

    #[inline(always)]
    pub(super) fn key(&self) -> KeyRef<'_> {
        match self.key_tag {
            // SAFETY: with this tag, `new` stored a `Str`, which is a transparent pointer.
            Tag::String => KeyRef::Str(unsafe { &*(&raw const self.key).cast::<Str>() }),
            _ => KeyRef::Int(self.key as i64),
        }
    }
}

impl Drop for Bucket {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: these are the parts of the value that `new` gave up.
        drop(unsafe { Value::from_raw(self.key_tag, self.key) });
    }
}

/// Elements are found by *position*: in a list the key itself, and otherwise their place in the block.
///
/// Invariant: `data` points `skipped` elements into a block for `skipped + capacity` elements of `layout`, and the
/// first `used` from there are initialized. A record's `origin` is the address of a shape with that many keys or more.
#[repr(C)]
pub struct Storage {
    pub(super) count: u32,
    layout: Layout,
    /// Whether an [`Iteration`](super::Iteration) has a position in this array.
    pub(super) iterated: bool,
    used: u32,
    /// In a list, appending needs no further check while `used` is below this.
    push_limit: u32,
    data: NonNull<u8>,
    /// With the layout `Empty`, the room to start with.
    capacity: u32,
    skipped: u32,
    /// How many of the used positions are holes.
    pub(super) holes: u32,
    /// Every position before this one is a hole.
    pub(super) first: u32,
    /// In a shifted list, the key of position zero, and in a record its shape. Otherwise the key that an append gets, which
    /// in a list is `used` if that is more.
    origin: i64,
    /// The position of the internal pointer.
    pub(super) cursor: u32,
    /// Zero unless it is a record, so that one comparison checks both layout and shape.
    shape_id: u32,
}

const _: () = assert!(size_of::<Storage>() == 56 && offset_of!(Storage, count) == 0);

impl Storage {
    pub const LAYOUT_OFFSET: usize = offset_of!(Storage, layout);
    pub const USED_OFFSET: usize = offset_of!(Storage, used);
    pub const PUSH_LIMIT_OFFSET: usize = offset_of!(Storage, push_limit);
    pub const DATA_OFFSET: usize = offset_of!(Storage, data);
    /// Traces also know where the index of a hash lies, and that an entry has the position plus one in its low bits.
    pub const CAPACITY_OFFSET: usize = offset_of!(Storage, capacity);
    pub const HOLES_OFFSET: usize = offset_of!(Storage, holes);
    pub const CURSOR_OFFSET: usize = offset_of!(Storage, cursor);
    pub const ORIGIN_OFFSET: usize = offset_of!(Storage, origin);
    pub const SHAPE_OFFSET: usize = offset_of!(Storage, shape_id);

    /// The words of a new list or record, but for its block and its shape. Traces make them inline.
    pub fn blank(layout: Layout, capacity: u32) -> [u64; size_of::<Self>() / 8] {
        let mut words = [0; _];
        let fields = [
            (offset_of!(Self, count), 1),
            (Self::LAYOUT_OFFSET, layout as u64),
            (Self::CAPACITY_OFFSET, capacity.into()),
            (Self::PUSH_LIMIT_OFFSET, if layout.has_dense_keys() { capacity.into() } else { 0 }),
            (Self::DATA_OFFSET, NonNull::<u64>::dangling().as_ptr() as u64),
            (Self::ORIGIN_OFFSET, NO_KEY as u64),
        ];
        fields.into_iter().for_each(|(offset, bits)| words[offset / 8] |= bits << (offset % 8 * 8));
        words
    }

    /// A record has no element until it has been given its shape.
    #[inline]
    pub(super) fn new(layout: Layout, capacity: usize) -> Self {
        let capacity = Self::checked_capacity(layout, capacity);
        let bytes = layout.bytes(capacity);
        let data = if bytes == 0 { NonNull::<u64>::dangling().cast() } else { heap::allocate(bytes) };
        let (count, iterated, origin) = (1, false, NO_KEY);
        let (used, skipped, holes, first, cursor, shape_id) = (0, 0, 0, 0, 0, 0);
        let push_limit = if layout.has_dense_keys() { capacity } else { 0 };
        let storage = Self {
            count,
            layout,
            iterated,
            used,
            push_limit,
            data,
            capacity,
            skipped,
            holes,
            first,
            origin,
            cursor,
            shape_id,
        };
        if layout == Layout::Hash {
            // SAFETY: the index is the end of the new block.
            unsafe { storage.index_start().write_bytes(0, 2 * capacity as usize) };
        }
        storage
    }

    /// Gives an array with the layout `Empty` its block, of `usual_capacity` unless it was made with one.
    #[inline(always)]
    pub(super) fn choose_layout(&mut self, layout: Layout, usual_capacity: usize) {
        assert!(self.layout == Layout::Empty);
        let block =
            ManuallyDrop::new(Self::new(layout, if self.capacity == 0 { usual_capacity } else { self.capacity() }));
        (self.layout, self.data, self.capacity) = (layout, block.data, block.capacity);
        self.update_push_limit();
    }

    #[inline]
    fn checked_capacity(layout: Layout, capacity: usize) -> u32 {
        if capacity > MAX_ELEMENTS {
            crate::out_of_memory(capacity.saturating_mul(size_of::<Value>()));
        }
        (if layout == Layout::Hash { capacity.max(2).next_power_of_two() } else { capacity }) as u32
    }

    #[inline(always)]
    pub(super) fn layout(&self) -> Layout {
        self.layout
    }

    #[inline(always)]
    pub(super) fn used(&self) -> usize {
        self.used as usize
    }

    #[inline(always)]
    pub(super) fn capacity(&self) -> usize {
        self.capacity as usize
    }

    #[inline(always)]
    pub(super) fn can_push(&self) -> bool {
        self.used < self.push_limit
    }

    /// The key that an append gets, or [`NO_KEY`] for 0 in an array that never had an integer key.
    #[inline]
    pub(super) fn next_key(&self) -> i64 {
        match self.layout {
            Layout::Shifted => self.origin + i64::from(self.used),
            Layout::Record => NO_KEY,
            _ if self.layout == Layout::Hash || self.used == 0 => self.origin,
            _ => self.origin.max(self.used.into()),
        }
    }

    /// In a list or a hash. The other layouts have no room for it.
    #[inline]
    pub(super) fn set_next_key(&mut self, key: i64) {
        assert!(!matches!(self.layout, Layout::Shifted | Layout::Record));
        self.origin = key;
        self.update_push_limit();
    }

    #[inline]
    fn update_push_limit(&mut self) {
        let is_open = self.layout == Layout::Shifted || self.layout.has_dense_keys() && self.origin <= self.used.into();
        self.push_limit = if is_open { self.capacity } else { 0 };
    }

    /// The key that position zero has, in a layout with dense keys.
    #[inline(always)]
    pub(super) fn first_key(&self) -> i64 {
        if self.layout == Layout::Shifted { self.origin } else { 0 }
    }

    /// Has the keys of a mixed or shifted list start from `key`, which is far from either end of the integers.
    pub(super) fn shift_keys_to(&mut self, key: i64) {
        assert!(matches!(self.layout, Layout::Mixed | Layout::Shifted));
        (self.layout, self.origin) = if key == 0 { (Layout::Mixed, 0) } else { (Layout::Shifted, key) };
        self.update_push_limit();
    }

    #[inline(always)]
    pub(super) fn shape_id(&self) -> u32 {
        self.shape_id
    }

    #[inline(always)]
    pub(super) fn shape(&self) -> Option<&'static Shape> {
        // SAFETY: only `set_shape` sets the id, together with the address.
        (self.shape_id != 0).then(|| unsafe { &*(self.origin as *const Shape) })
    }

    #[inline(always)]
    pub(super) fn set_shape(&mut self, shape: &'static Shape) {
        assert!(self.layout == Layout::Record);
        (self.origin, self.shape_id) = (std::ptr::from_ref(shape) as i64, shape.id());
    }

    /// Gives a record that has room the next key of its shape.
    #[inline(always)]
    pub(super) fn push_field(&mut self, value: Value) {
        assert!(self.layout == Layout::Record && self.used < self.capacity);
        // SAFETY: the position is inside the block.
        unsafe { self.data.cast::<Value>().add(self.used()).write(value) };
        self.used += 1;
    }

    /// The block, if it is nothing but values.
    #[inline(always)]
    pub(super) fn values(&self) -> &[Value] {
        let len = if self.layout.has_values() { self.used() } else { 0 };
        // SAFETY: the invariant; the start of a list of bools may be unaligned, so it is not used.
        if len == 0 { &[] } else { unsafe { slice::from_raw_parts(self.data.cast().as_ptr(), len) } }
    }

    /// Each value from `from` on, in a layout that has tags, read without asking again which layout that is.
    #[inline(always)]
    pub(super) fn tagged_values(&self, from: usize) -> Option<impl ExactSizeIterator<Item = Peek<'_>> + Clone> {
        if self.layout.element_tag().is_some() {
            return None;
        }
        let (data, stride) = (self.data, self.layout.stride());
        // SAFETY: the used positions are initialized, a bucket starts with its value, and `self` is borrowed throughout.
        Some((from..self.used()).map(move |at| unsafe { data.add(at * stride).cast::<Value>().as_ref() }.alias()))
    }

    #[inline(always)]
    pub(super) fn buckets(&self) -> &[Bucket] {
        assert!(self.layout == Layout::Hash);
        // SAFETY: the invariant.
        unsafe { slice::from_raw_parts(self.data.cast().as_ptr(), self.used()) }
    }

    /// The payloads of a list of bare integers or floats.
    #[inline]
    pub(super) fn words(&self) -> Option<&[i64]> {
        // SAFETY: in these layouts `data` points to `used` initialized words.
        matches!(self.layout, Layout::Ints | Layout::Floats)
            .then(|| unsafe { std::slice::from_raw_parts(self.data.as_ptr().cast(), self.used()) })
    }

    pub(super) fn words_mut(&mut self) -> Option<&mut [i64]> {
        // SAFETY: as in `words`, and any bits are a valid integer or float.
        self.words()
            .map(<[i64]>::len)
            .map(|len| unsafe { std::slice::from_raw_parts_mut(self.data.as_ptr().cast(), len) })
    }

    #[inline(always)]
    fn index_start(&self) -> *mut u32 {
        self.data.as_ptr().wrapping_add(self.capacity() * size_of::<Bucket>()).cast()
    }

    #[inline(always)]
    pub(super) fn index(&self) -> &[u32] {
        assert!(self.layout == Layout::Hash);
        // SAFETY: `new` initialized the index, which ends the block.
        unsafe { slice::from_raw_parts(self.index_start(), 2 * self.capacity()) }
    }

    #[inline(always)]
    pub(super) fn buckets_and_index(&mut self) -> (&mut [Bucket], &mut [u32]) {
        assert!(self.layout == Layout::Hash);
        // SAFETY: as in `buckets` and `index`; the two do not overlap.
        unsafe {
            let buckets = slice::from_raw_parts_mut(self.data.cast().as_ptr(), self.used());
            (buckets, slice::from_raw_parts_mut(self.index_start(), 2 * self.capacity()))
        }
    }

    /// The position of the first bucket that the index lists under `hash` and that `is_wanted`.
    #[inline(always)]
    pub(super) fn probe(&self, hash: u32, is_wanted: impl Fn(&Bucket) -> bool) -> Option<usize> {
        self.probe_index(hash, is_wanted).ok()
    }

    /// The position that the index has where a search for `hash` starts.
    #[inline(always)]
    pub(super) fn first_candidate(&self, hash: u32) -> Option<usize> {
        assert!(self.layout == Layout::Hash);
        let mask = 2 * self.capacity - 1;
        // SAFETY: the index has `mask + 1` entries.
        let entry = unsafe { self.index_start().add((hash & mask) as usize).read() };
        ((entry & mask) as usize).checked_sub(1)
    }

    /// [`Storage::probe`], which fails with the vacant entry of the index that it came to.
    #[inline(always)]
    pub(super) fn probe_index(&self, hash: u32, is_wanted: impl Fn(&Bucket) -> bool) -> Result<usize, usize> {
        assert!(self.layout == Layout::Hash);
        let (index, mask) = (self.index_start(), 2 * self.capacity - 1);
        let mut at = hash;
        loop {
            // SAFETY: the index has `mask + 1` entries.
            let entry = unsafe { index.add((at & mask) as usize).read() };
            if entry == 0 {
                return Err((at & mask) as usize);
            }
            let position = (entry & mask) as usize - 1;
            // SAFETY: the index lists only positions that are used.
            if entry ^ hash <= mask && is_wanted(unsafe { self.data.cast::<Bucket>().add(position).as_ref() }) {
                return Ok(position);
            }
            at = at.wrapping_add(1);
        }
    }

    /// Whether the key at `position` is this very string.
    #[inline(always)]
    pub(super) fn has_key_at(&self, position: usize, key: &Str) -> bool {
        let is_same = |bucket: &Bucket| matches!(bucket.key(), KeyRef::Str(own) if own.is_same(key));
        let keys = self.shape().map_or(self, Shape::keys);
        keys.layout == Layout::Hash
            && position < self.used()
            && keys.buckets().get(position).is_some_and(is_same)
            && !self.peek(position).is_undef()
    }

    /// The element at `position`, without a count of its own. Undefined at a hole or past the end.
    #[inline(always)]
    pub(super) fn peek(&self, position: usize) -> Peek<'_> {
        if position >= self.used() {
            return Peek::UNDEF;
        }
        // SAFETY: the position is initialized, and is read as its layout's type. The storage keeps the element's count.
        unsafe {
            let word = || self.data.cast::<u64>().add(position).read();
            // Comparisons predict better than the jump table that a `match` becomes.
            if self.layout.has_values() {
                self.data.cast::<Value>().add(position).as_ref().alias()
            } else if self.layout as u8 <= Layout::Floats as u8 {
                Peek::new(if self.layout == Layout::Ints { Tag::Int } else { Tag::Float }, word())
            } else if self.layout == Layout::Bools {
                Peek::new(Tag::Bool, self.data.add(position).read().into())
            } else {
                self.data.cast::<Bucket>().add(position).as_ref().value.alias()
            }
        }
    }

    /// The value at `position`, in a layout that has tags.
    #[inline(always)]
    pub(super) fn cell(&mut self, position: usize) -> &mut Value {
        assert!(position < self.used() && self.layout as u8 >= Layout::Mixed as u8);
        let stride = if self.layout != Layout::Hash { size_of::<Value>() } else { size_of::<Bucket>() };
        // SAFETY: the position is initialized, and a bucket starts with its value.
        unsafe { self.data.add(position * stride).cast().as_mut() }
    }

    /// Overwrites `position` in a list of bare values, if the list has the type of `value` and is that long.
    #[inline(always)]
    pub(super) fn set_bare(&mut self, position: usize, value: &Value) -> bool {
        position < self.used() && self.write_bare(position, value)
    }

    /// `position` is below the capacity.
    #[inline(always)]
    fn write_bare(&mut self, position: usize, value: &Value) -> bool {
        // SAFETY: both callers check the position, and the width written is the layout's.
        unsafe {
            // One comparison serves for integers and floats.
            const _: () =
                assert!(Tag::Int as u8 - Layout::Ints as u8 == 2 && Tag::Float as u8 - Layout::Floats as u8 == 2);
            if matches!(value.tag(), Tag::Int | Tag::Float) && self.layout as u8 + 2 == value.tag() as u8 {
                self.data.cast::<u64>().add(position).write(value.payload());
            } else if self.layout == Layout::Bools && value.tag() == Tag::Bool {
                self.data.add(position).write(value.payload() as u8);
            } else {
                return false;
            }
        }
        true
    }

    /// Appends to a list that has room and can hold the type; otherwise gives the value back.
    #[inline(always)]
    pub(super) fn try_push(&mut self, value: Value) -> Result<(), Value> {
        if !self.can_push() {
            return Err(value);
        }
        if self.layout as u8 >= Layout::Mixed as u8 {
            // SAFETY: `push_limit` never exceeds the capacity.
            unsafe { self.data.cast::<Value>().add(self.used()).write(value) };
        } else if self.write_bare(self.used(), &value) {
            mem::forget(value);
        } else {
            return Err(value);
        }
        self.used += 1;
        Ok(())
    }

    /// Adds a bucket to a hash that has room. The caller enters it in the index.
    #[inline(always)]
    pub(super) fn push_bucket(&mut self, bucket: Bucket) {
        assert!(self.layout == Layout::Hash && self.used < self.capacity);
        // SAFETY: the position is inside the block.
        unsafe { self.data.cast::<Bucket>().add(self.used()).write(bucket) };
        self.used += 1;
    }

    /// Forgets the last position, which is a hole or a bare value.
    pub(super) fn drop_last_position(&mut self) {
        self.used = self.used.checked_sub(1).expect("the array has a position");
    }

    /// Forgets the first position of a list, which is a hole or a bare value. Every key goes down by one.
    pub(super) fn drop_first_position(&mut self) {
        assert!(self.used > 0 && self.layout.is_list());
        // SAFETY: the list has an element, so the next is inside the block or at its end.
        self.data = unsafe { self.data.add(self.layout.stride()) };
        self.skipped += 1;
        self.capacity -= 1;
        self.used -= 1;
        self.set_next_key(self.used.into());
    }

    /// Gives a list or a record room for `capacity` elements, no fewer than it uses.
    pub(super) fn resize_list(&mut self, capacity: usize) {
        assert!(capacity >= self.used().max(1) && !matches!(self.layout, Layout::Empty | Layout::Hash));
        let capacity = Self::checked_capacity(self.layout, capacity);
        let (old, new) = (self.layout.bytes(self.skipped + self.capacity), self.layout.bytes(capacity));
        // SAFETY: by the invariant the block starts `skipped` elements earlier and has `old` bytes. The elements move
        // to its start, and the new block is large enough for them.
        unsafe {
            let block = self.data.sub(self.layout.bytes(self.skipped));
            if self.skipped > 0 {
                self.data.copy_to(block, self.layout.bytes(self.used));
            }
            self.data = if old == 0 { heap::allocate(new) } else { heap::resize(block, old, new) };
        }
        (self.skipped, self.capacity) = (0, capacity);
        self.update_push_limit();
    }

    /// Moves the elements of a mixed or shifted list down over the holes that it starts with. They keep their keys.
    pub(super) fn close_first_holes(&mut self) {
        let (first, key) = (self.first, self.first_key() + i64::from(self.first));
        self.shift_keys_to(key);
        // SAFETY: both ranges lie within the used positions, and the holes that are overwritten own nothing.
        unsafe { self.data.add(self.layout.bytes(first)).copy_to(self.data, self.layout.bytes(self.used - first)) };
        (self.used, self.holes, self.first) = (self.used - first, self.holes - first, 0);
    }

    /// Makes a list of bare values a mixed one.
    #[inline(never)]
    pub(super) fn add_tags(&mut self) {
        assert!(self.layout.element_tag().is_some());
        let mixed = ManuallyDrop::new(Self::new(Layout::Mixed, self.capacity()));
        // SAFETY: the new block has room for the used positions, which own nothing, and the old one is as the
        // invariant says.
        unsafe {
            for position in 0..self.used() {
                mixed.data.cast::<Value>().add(position).write(ManuallyDrop::into_inner(self.peek(position).unowned()));
            }
            self.free_block();
        }
        (self.layout, self.data, self.skipped) = (Layout::Mixed, mixed.data, 0);
    }

    /// # Safety
    /// The elements own nothing, and `data` is not used again.
    #[inline(always)]
    unsafe fn free_block(&mut self) {
        let bytes = self.layout.bytes(self.skipped + self.capacity);
        if bytes > 0 {
            // SAFETY: the invariant says where the block starts.
            unsafe { heap::free(self.data.sub(self.layout.bytes(self.skipped)), bytes) };
        }
    }

    /// The type and the payload of the element at `position`, if that is a number.
    #[inline(always)]
    pub(super) fn number_mut(&mut self, position: usize) -> Option<(Tag, &mut u64)> {
        if position >= self.used() || self.layout == Layout::Bools {
            return None;
        }
        // SAFETY: the position is initialized, and each of these layouts starts an element with its payload.
        unsafe {
            let word = |position: usize| self.data.cast::<u64>().add(position).as_mut();
            if self.layout == Layout::Ints {
                Some((Tag::Int, word(position)))
            } else if self.layout == Layout::Floats {
                Some((Tag::Float, word(position)))
            } else {
                let cell = self.cell(position);
                matches!(cell.tag(), Tag::Int | Tag::Float).then(|| (cell.tag(), &mut *(&raw mut *cell).cast::<u64>()))
            }
        }
    }

    /// At least doubles a hash, keeping every position. The caller fills the index again.
    pub(super) fn double_hash(&mut self) {
        assert!(self.layout == Layout::Hash);
        let capacity = Self::checked_capacity(self.layout, (2 * self.capacity()).max(8));
        // SAFETY: the buckets start the block and so keep their place; the new index is then initialized.
        unsafe {
            self.data = heap::resize(self.data, self.layout.bytes(self.capacity), self.layout.bytes(capacity));
            self.capacity = capacity;
            self.index_start().write_bytes(0, 2 * self.capacity());
        }
    }

    /// Takes over the elements of `other`, and keeps this array's count, cursor and iterations.
    pub(super) fn replace_elements(&mut self, mut other: Storage) {
        (other.count, other.iterated, other.cursor) = (self.count, self.iterated, self.cursor);
        *self = other;
    }
}

impl Drop for Storage {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: the invariant says which elements are initialized, and each is read once.
        unsafe {
            let (data, mut run) = (self.data, release::Run::new());
            match self.layout {
                layout if layout.has_values() => {
                    (0..self.used()).for_each(|at| run.release(data.cast::<Value>().add(at).read()))
                }
                Layout::Hash => (0..self.used()).for_each(|at| {
                    let bucket = data.cast::<Bucket>().add(at).as_ref();
                    run.release(ManuallyDrop::into_inner(bucket.value.unowned()));
                    run.release(Value::from_raw(bucket.key_tag, bucket.key));
                }),
                _ => {}
            }
            self.free_block();
        }
    }
}
