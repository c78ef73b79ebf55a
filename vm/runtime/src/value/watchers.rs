//! What knows an object by its id without owning it, and has to be told when the object is freed.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::{Rc, Weak};

use super::{Object, Value, release};
use crate::heap;

/// What a row of the table takes, with its share of the tree.
const ROW_BYTES: usize = 56;

pub trait Watcher: Any {
    fn serial(&self) -> Serial;

    /// The object is being freed. Returns what was held for it, and runs no PHP code.
    fn forget(&self, id: u32) -> Option<Value>;

    /// Shows the cycle collector the value that it holds for as long as the object lives.
    fn peek(&self, _id: u32, _visit: &mut dyn FnMut(&Value)) {}
}

/// Tells a watcher from all others. They hear of an object's end in the order in which they were made.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Serial(u64);

impl Default for Serial {
    fn default() -> Self {
        Self(MADE.replace(MADE.get() + 1))
    }
}

/// By the id of the object.
type Table = BTreeMap<(u32, Serial), Weak<dyn Watcher>>;

thread_local! {
    static MADE: Cell<u64> = const { Cell::new(0) };
    static TABLE: RefCell<Table> = const { RefCell::new(BTreeMap::new()) };
}

/// The watcher has to [`unwatch`] the objects that outlive it.
pub fn watch<W: Watcher>(object: &Object, watcher: &Rc<W>) {
    object.mark_watched();
    let weak: Weak<W> = Rc::downgrade(watcher);
    if TABLE.with_borrow_mut(|table| table.insert((object.id(), watcher.serial()), weak)).is_none() {
        heap::charge(ROW_BYTES);
    }
}

pub fn unwatch(id: u32, serial: Serial) {
    // Watchers may be dropped while the thread's variables are.
    if let Ok(Some(_)) = TABLE.try_with(|table| table.borrow_mut().remove(&(id, serial))) {
        heap::refund(ROW_BYTES);
    }
}

/// The watchers of the object with this id.
pub fn of(id: u32) -> Vec<Rc<dyn Watcher>> {
    let rows = (id, Serial(0))..=(id, Serial(u64::MAX));
    let find = |table: &RefCell<Table>| table.borrow().range(rows).filter_map(|(_, weak)| weak.upgrade()).collect();
    TABLE.try_with(find).unwrap_or_default()
}

#[cold]
#[inline(never)]
pub(super) fn tell_of_end(id: u32) {
    let forget = |watcher: &Rc<dyn Watcher>| {
        unwatch(id, watcher.serial());
        watcher.forget(id)
    };
    let held: Vec<_> = of(id).iter().filter_map(forget).collect();
    held.into_iter().for_each(release::in_order);
}
