//! A builtin iterator's place, in a form that compiled code can move.

use std::cell::Cell;
use std::mem::offset_of;

use super::Held;

/// How a [`Cursor`] goes on. The class's `step` handler has to do the same, and serves every case that is not plain.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pacing {
    /// The subject is an object with fixed [`Elements`](super::Elements), and the position is the index and the key.
    ByIndex,
    /// The subject is an array, or an object with open elements and a cursor. The key finds the place again.
    ByKey,
    /// The subject is an array whose internal pointer is the place. The position only counts steps, and is the key.
    ByPointer,
}

#[derive(Clone, Default)]
pub struct Cursor {
    pub subject: Held,
    pub position: Cell<i64>,
    /// The key at the position, or null.
    pub key: Held,
    /// The order that the array had when that key was noted.
    pub key_order: Cell<u32>,
    /// How often the subject has been sorted or exchanged.
    pub order: Cell<u32>,
}

impl Cursor {
    pub const POSITION_OFFSET: usize = offset_of!(Cursor, position);
    pub const KEY_ORDER_OFFSET: usize = offset_of!(Cursor, key_order);
    pub const ORDER_OFFSET: usize = offset_of!(Cursor, order);

    pub fn subject_offset() -> usize {
        offset_of!(Cursor, subject) + Held::value_offset()
    }

    pub fn key_offset() -> usize {
        offset_of!(Cursor, key) + Held::value_offset()
    }
}
