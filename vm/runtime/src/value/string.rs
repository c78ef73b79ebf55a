//! PHP strings: counted byte strings with a cached hash and room to grow.

use std::cell::UnsafeCell;
use std::hash::{Hash, Hasher};
use std::mem::offset_of;
use std::ops::Deref;
use std::ptr::NonNull;
use std::{fmt, slice};

use super::array::hash_bytes;
use super::counted_pointer;
use crate::heap;

/// Followed by `capacity` bytes, of which the first `len` are initialized.
#[repr(C)]
pub(super) struct Header {
    count: u32,
    /// The hash and the bits of [`TEXT_FACTS`], each zero until it is needed. Any change of the bytes clears them all.
    hash: u32,
    len: u32,
    capacity: u32,
}

/// Arbitrary bytes, not necessarily UTF-8.
#[repr(transparent)]
pub struct Str(NonNull<Header>);

counted_pointer!(Str, String);

#[repr(C, align(32))]
struct Tiny {
    header: Header,
    byte: u8,
}

const EMPTY: usize = 256;

/// Set in every hash.
const IS_HASHED: u32 = 1 << 31;
const IS_UTF8: u32 = 1 << 30;
const IS_ASCII: u32 = 1 << 29;
/// What a string remembers beside its hash.
const TEXT_FACTS: u32 = IS_UTF8 | IS_ASCII;

thread_local! {
    /// Every one-byte string, then the empty one. The table keeps one count of each, so none is changed or freed.
    static TINY: UnsafeCell<[Tiny; 257]> = const {
        let mut table = [const { Tiny { header: Header { count: 1, hash: 0, len: 0, capacity: 0 }, byte: 0 } }; 257];
        let mut byte = 0;
        while byte < EMPTY {
            table[byte] = Tiny { header: Header { count: 1, hash: 0, len: 1, capacity: 1 }, byte: byte as u8 };
            byte += 1;
        }
        UnsafeCell::new(table)
    };
}

impl Str {
    pub const LEN_OFFSET: usize = offset_of!(Header, len);
    pub const HASH_OFFSET: usize = offset_of!(Header, hash);
    /// The highest bit there, which says that the rest is a hash.
    pub const IS_HASHED: u32 = IS_HASHED;
    /// Those that say nothing else.
    pub const PLAIN_HASH_BITS: u32 = IS_ASCII - 1;
    pub const CAPACITY_OFFSET: usize = offset_of!(Header, capacity);
    pub const BYTES_OFFSET: usize = size_of::<Header>();
    /// The distance between one-byte strings in [`Str::byte_table`].
    pub const BYTE_TABLE_STRIDE: usize = size_of::<Tiny>();

    #[inline]
    pub fn new(bytes: &[u8]) -> Self {
        match *bytes {
            [] => Self::empty(),
            [byte] => Self::byte(byte),
            _ => Self::copy_of(bytes),
        }
    }

    #[inline(never)]
    fn copy_of(bytes: &[u8]) -> Self {
        Self::concat(&[bytes])
    }

    #[inline]
    pub fn empty() -> Self {
        Self::tiny(EMPTY)
    }

    #[inline]
    pub fn byte(byte: u8) -> Self {
        Self::tiny(byte.into())
    }

    /// The address of this thread's string `"\0"`.
    pub fn byte_table() -> usize {
        TINY.with(|table| table.get() as usize)
    }

    #[inline]
    fn tiny(index: usize) -> Self {
        // SAFETY: the index is inside the table, which lasts as long as the thread that a `Str` cannot leave.
        TINY.with(|table| unsafe {
            let header = table.get().cast::<Tiny>().add(index).cast::<Header>();
            (*header).count += 1;
            Self(NonNull::new_unchecked(header))
        })
    }

    /// Each string of the table, with how many owners it has outside that.
    pub(crate) fn tiny_owners() -> impl Iterator<Item = (Self, i32)> {
        (0..=EMPTY).map(Self::tiny).map(|string| {
            let owners = string.header().count as i32 - 2;
            (string, owners)
        })
    }

    /// An empty string that can grow to `capacity` bytes where it is.
    #[inline(always)]
    pub fn with_capacity(capacity: usize) -> Self {
        let bytes = Self::block_size(capacity);
        let header = heap::allocate(bytes).cast::<Header>();
        // SAFETY: the block is new and starts with room for a header.
        unsafe { header.write(Header { count: 1, hash: 0, len: 0, capacity: (bytes - Self::BYTES_OFFSET) as u32 }) };
        Self(header)
    }

    #[inline]
    fn block_size(capacity: usize) -> usize {
        if capacity > heap::MAX_STRING_BYTES {
            crate::vm::out_of_memory(capacity);
        }
        heap::block_size(Self::BYTES_OFFSET + capacity)
    }

    #[inline(always)]
    pub fn concat<const N: usize>(parts: &[&[u8]; N]) -> Self {
        Self::concat_with_room(parts, 0)
    }

    /// Leaves room for `spare` more bytes.
    #[inline(always)]
    pub fn concat_with_room<const N: usize>(parts: &[&[u8]; N], spare: usize) -> Self {
        let mut joined = Self::with_capacity(parts.iter().map(|part| part.len()).sum::<usize>() + spare);
        for part in parts {
            // SAFETY: the string is new, and was given room for all the parts.
            unsafe { joined.push_unchecked(part) };
        }
        joined
    }

    #[inline(always)]
    fn header(&self) -> &Header {
        // SAFETY: `self` keeps the block alive, and this borrow never spans a change of count or hash.
        unsafe { self.0.as_ref() }
    }

    #[inline(always)]
    fn data(&self) -> *mut u8 {
        self.0.as_ptr().wrapping_add(1).cast()
    }

    #[inline(always)]
    pub fn as_bytes(&self) -> &[u8] {
        // SAFETY: `len` initialized bytes follow the header. Changing them needs `&mut self` and a count of one, so
        // nothing can during this borrow.
        unsafe { slice::from_raw_parts(self.data(), self.header().len as usize) }
    }

    /// The bytes for changing in place, after copying them if they are shared.
    pub fn as_bytes_mut(&mut self) -> &mut [u8] {
        if self.is_shared() {
            *self = Self::copy_of(self);
        }
        // SAFETY: `self` is the only owner, and is borrowed mutably.
        unsafe {
            (*self.0.as_ptr()).hash = 0;
            slice::from_raw_parts_mut(self.data(), self.header().len as usize)
        }
    }

    #[inline(always)]
    pub fn is_shared(&self) -> bool {
        self.header().count > 1
    }

    #[inline(always)]
    pub(super) fn capacity(&self) -> usize {
        self.header().capacity as usize
    }

    #[inline(always)]
    pub fn is_same(&self, other: &Str) -> bool {
        self.0 == other.0
    }

    /// Whether `extra` bytes can be appended without allocating.
    #[inline(always)]
    pub fn has_room(&self, extra: usize) -> bool {
        let header = self.header();
        header.count == 1 && extra <= (header.capacity - header.len) as usize
    }

    /// Appends in amortized constant time per byte, copying first if the string is shared.
    #[inline]
    pub fn push(&mut self, bytes: &[u8]) {
        if !self.has_room(bytes.len()) {
            self.make_room(bytes.len());
        }
        // SAFETY: the string is unshared and has room.
        unsafe { self.push_unchecked(bytes) };
    }

    /// Appends a byte if that needs no allocation, and says whether it did.
    #[inline(always)]
    pub(crate) fn push_in_place(&mut self, byte: u8) -> bool {
        // SAFETY: the string has room.
        self.has_room(1).then(|| unsafe { self.push_unchecked(&[byte]) }).is_some()
    }

    /// Appends all the parts if that needs no allocation, and says whether it did.
    #[inline(always)]
    pub fn push_if_room<const N: usize>(&mut self, parts: [&[u8]; N]) -> bool {
        let extra = parts.iter().map(|part| part.len()).sum();
        if !self.has_room(extra) {
            return false;
        }
        // SAFETY: the string is unshared, so no part borrows from it, and it has room for them all.
        unsafe {
            let mut end = self.data().add(self.len());
            for part in parts {
                copy_bytes(part, end);
                end = end.add(part.len());
            }
            let header = self.0.as_ptr();
            ((*header).len, (*header).hash) = ((*header).len + extra as u32, 0);
        }
        true
    }

    /// Keeps the first `len` bytes of a string that has no other owner.
    #[inline]
    pub fn truncate(&mut self, len: usize) {
        assert!(!self.is_shared() && len <= self.len());
        // SAFETY: `self` is the only owner, and is borrowed mutably.
        unsafe { ((*self.0.as_ptr()).len, (*self.0.as_ptr()).hash) = (len as u32, 0) };
    }

    /// Appends `count` copies of a byte.
    pub fn push_repeated(&mut self, byte: u8, count: usize) {
        if !self.has_room(count) {
            self.make_room(count);
        }
        // SAFETY: the string is unshared and has room for `count` more bytes.
        unsafe {
            let header = self.0.as_ptr();
            self.data().add((*header).len as usize).write_bytes(byte, count);
            (*header).len += count as u32;
            (*header).hash = 0;
        }
    }

    /// # Safety
    /// [`Str::has_room`] holds for `bytes`.
    #[inline(always)]
    unsafe fn push_unchecked(&mut self, bytes: &[u8]) {
        // SAFETY: the target range is inside the block, and `bytes` cannot borrow from a string that is borrowed
        // mutably and has no other owner.
        unsafe {
            let header = self.0.as_ptr();
            let end = self.data().add((*header).len as usize);
            copy_bytes(bytes, end);
            (*header).len += bytes.len() as u32;
            (*header).hash = 0;
        }
    }

    #[inline(never)]
    fn make_room(&mut self, extra: usize) {
        let needed = self.len() + extra;
        if self.is_shared() {
            let mut copy = Self::with_capacity(needed.max(16));
            // SAFETY: the copy is new and larger than `self`.
            unsafe { copy.push_unchecked(self) };
            *self = copy;
            return;
        }
        // Spare room is never what passes the memory limit.
        let mut spare = (needed / 2).max(needed.clamp(16, 128)).min(heap::MAX_STRING_BYTES.saturating_sub(needed));
        while spare > 16 && !heap::fits(extra + spare) {
            spare /= 4;
        }
        let bytes = Self::block_size(needed + spare);
        // SAFETY: `self` is the only owner, and the old size is the one it was allocated with.
        unsafe {
            self.0 = heap::resize(self.0.cast(), Self::BYTES_OFFSET + self.header().capacity as usize, bytes).cast();
            (*self.0.as_ptr()).capacity = (bytes - Self::BYTES_OFFSET) as u32;
        }
    }

    #[inline(always)]
    pub(super) fn known_hash(&self) -> Option<u32> {
        Some(self.header().hash & !TEXT_FACTS).filter(|&hash| hash != 0)
    }

    #[inline(always)]
    pub fn hash_code(&self) -> u32 {
        if self.header().hash & IS_HASHED == 0 {
            self.remember(hash_bytes(self) & !TEXT_FACTS | IS_HASHED);
        }
        self.header().hash & !TEXT_FACTS
    }

    #[inline(always)]
    fn remember(&self, bits: u32) {
        // SAFETY: no borrow of the header is alive.
        unsafe { (*self.0.as_ptr()).hash |= bits };
    }

    /// The string as text, if it is UTF-8. One that is, is checked only once.
    #[inline]
    pub fn as_utf8(&self) -> Option<&str> {
        if self.header().hash & IS_UTF8 == 0 {
            if self.is_ascii() {
                self.remember(IS_UTF8 | IS_ASCII);
            } else {
                simdutf8::basic::from_utf8(self).ok()?;
                self.remember(IS_UTF8);
            }
        }
        // SAFETY: the bit is set only above, for bytes that were checked, and whatever changes them clears it.
        Some(unsafe { str::from_utf8_unchecked(self) })
    }

    /// Whether [`Str::as_utf8`] has found it to be ASCII.
    #[inline]
    pub fn is_known_ascii(&self) -> bool {
        self.header().hash & IS_ASCII != 0
    }

    /// Frees a short string that has no other owner, which takes no call. Gives any other back.
    #[inline(always)]
    pub(crate) fn free_if_short(self) -> Result<(), Self> {
        if self.is_shared() || self.header().capacity > 256 {
            return Err(self);
        }
        // SAFETY: this was the only owner, and is forgotten.
        unsafe { Self::destroy(std::mem::ManuallyDrop::new(self).0.as_ptr()) };
        Ok(())
    }

    /// # Safety
    /// The string has no owner left.
    #[inline]
    pub(super) unsafe fn destroy(header: *mut Header) {
        // SAFETY: only strings from `with_capacity` lose their last owner, and the capacity gives their size.
        unsafe { heap::free(NonNull::new_unchecked(header).cast(), Self::BYTES_OFFSET + (*header).capacity as usize) };
    }
}

/// Copies the few bytes that most pieces have without a call, as two words that may overlap.
///
/// # Safety
/// `target` has room for `bytes`, and lies apart from them.
#[inline(always)]
unsafe fn copy_bytes(bytes: &[u8], target: *mut u8) {
    // SAFETY: each write is within the first `bytes.len()` bytes of the target.
    unsafe {
        if let Some((first, last)) = ends::<4>(bytes) {
            match ends::<8>(bytes) {
                Some(_) if bytes.len() > 16 => target.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()),
                Some((first, last)) => {
                    target.cast::<[u8; 8]>().write(*first);
                    target.add(bytes.len() - 8).cast::<[u8; 8]>().write(*last);
                }
                None => {
                    target.cast::<[u8; 4]>().write(*first);
                    target.add(bytes.len() - 4).cast::<[u8; 4]>().write(*last);
                }
            }
        } else if let Some(last) = bytes.len().checked_sub(1) {
            [0, last / 2, last].into_iter().for_each(|at| target.add(at).write(bytes[at]));
        }
    }
}

#[inline(always)]
fn ends<const N: usize>(bytes: &[u8]) -> Option<(&[u8; N], &[u8; N])> {
    bytes.first_chunk().zip(bytes.last_chunk())
}

/// Likewise compares them.
#[inline(always)]
fn same_bytes(left: &[u8], right: &[u8]) -> bool {
    left.len() == right.len()
        && match left.len() {
            0 => true,
            len @ 1..4 => left[0] == right[0] && left[len / 2] == right[len / 2] && left[len - 1] == right[len - 1],
            4..8 => ends::<4>(left) == ends::<4>(right),
            8..=16 => ends::<8>(left) == ends::<8>(right),
            _ => left == right,
        }
}

impl Deref for Str {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        self.as_bytes()
    }
}

impl std::borrow::Borrow<[u8]> for Str {
    fn borrow(&self) -> &[u8] {
        self
    }
}

impl Default for Str {
    fn default() -> Self {
        Self::empty()
    }
}

impl From<&str> for Str {
    fn from(text: &str) -> Self {
        Self::new(text.as_bytes())
    }
}

impl PartialEq for Str {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.is_same(other) || same_bytes(self, other)
    }
}

impl Eq for Str {}

impl Hash for Str {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_bytes().hash(state);
    }
}

impl fmt::Debug for Str {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "\"{}\"", self.escape_ascii())
    }
}

impl AsRef<[u8]> for Str {
    fn as_ref(&self) -> &[u8] {
        self
    }
}
