//! The answers of helpers that compiled code asks again and again.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::ir::Helper;

/// A few keys, each with what a helper gave for it. Only machine code reads and fills it; no key is zero.
#[repr(C)]
pub struct Memo([[Cell<u64>; 2]; Self::ENTRIES]);

impl Memo {
    const ENTRIES: usize = 64;
    pub const ENTRY_BYTES: usize = size_of::<Self>() / Self::ENTRIES;
    /// Spreads addresses over the bits from [`Memo::HASH_SHIFT`] up.
    pub const MULTIPLIER: i64 = 0x61c8_8647;
    pub const HASH_SHIFT: u32 = 26;
}

/// A helper, and its operands after the key.
type Question = (Helper, Vec<i64>);

#[derive(Default)]
pub struct Memos(RefCell<FxHashMap<Question, Rc<Memo>>>);

impl Memos {
    /// The memo for calls of `helper` that differ only in their first operand.
    pub fn of(&self, helper: Helper, others: &[i64]) -> Rc<Memo> {
        let empty = || Rc::new(Memo([const { [Cell::new(0), Cell::new(0)] }; Memo::ENTRIES]));
        self.0.borrow_mut().entry((helper, others.into())).or_insert_with(empty).clone()
    }

    /// For when an address in a question may come to mean something else. Code keeps the memos that it has.
    pub fn clear(&self) {
        self.0.take();
    }
}
