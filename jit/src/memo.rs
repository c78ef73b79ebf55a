//! What traces keep on the side: the answers of helpers that they ask again and again, and tables of their own.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::helpers::Helper;

/// A few keys, each with what a helper gave for it. Only machine code reads and fills it; no key is zero.
#[repr(C)]
pub struct Memo([[Cell<u64>; 2]; Self::ENTRIES]);

impl Memo {
    pub const ENTRIES: usize = 64;
}

/// A helper, and its operands after the key.
type Question = (Helper, Vec<i64>);

#[derive(Default)]
pub struct SideData {
    memos: RefCell<FxHashMap<Question, Box<Memo>>>,
    kept: RefCell<Vec<Rc<dyn Any>>>,
}

impl SideData {
    /// The address of the memo for calls of `helper` that differ only in their first operand.
    pub fn memo(&self, helper: Helper, others: &[i64]) -> i64 {
        let empty = || Box::new(Memo([const { [Cell::new(0), Cell::new(0)] }; Memo::ENTRIES]));
        std::ptr::from_ref::<Memo>(self.memos.borrow_mut().entry((helper, others.into())).or_insert_with(empty)) as i64
    }

    /// Keeps `data` for as long as the JIT runs.
    pub fn keep<T: 'static>(&self, data: T) -> Rc<T> {
        let data = Rc::new(data);
        self.kept.borrow_mut().push(data.clone());
        data
    }
}
