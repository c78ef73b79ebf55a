//! A magic method is not called again for a property that it is running for. An object's header has room to note one such
//! call as a number, which is how an opline does. Any more that are made meanwhile go through Rust, which keeps a list.

use std::cell::RefCell;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::Object;

const KINDS: usize = 4;
const LONGEST_NAME: usize = 64;
const MOST_NAMES: usize = 4096;

thread_local! {
    static NAMES: RefCell<IndexSet<Box<[u8]>, FxBuildHasher>> = RefCell::default();
}

pub struct MagicCalls;

impl MagicCalls {
    /// For a name in the source. It is never zero.
    pub(crate) fn number(name: &[u8], kind: u8) -> Option<u16> {
        let index = NAMES.with_borrow_mut(|names| {
            let has_room = names.len() < MOST_NAMES && name.len() <= LONGEST_NAME;
            names.get_index_of(name).or_else(|| has_room.then(|| names.insert_full(name.into()).0))
        })?;
        Some(((index + 1) * KINDS) as u16 + u16::from(kind))
    }

    #[inline]
    pub(super) fn is_under_way(object: &Object, name: &[u8], kind: u8) -> bool {
        let number = usize::from(object.magic_call());
        number != 0
            && number % KINDS == usize::from(kind)
            && NAMES.with_borrow(|names| *names[number / KINDS - 1] == *name)
    }
}
