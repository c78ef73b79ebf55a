//! PHP resources: counted handles to what a library keeps open, such as a stream.
//!
//! Closing a resource drops its content and leaves the handle. The last release closes it too, so the content's `Drop`
//! must not run PHP code. Ids are never reused.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::fmt;
use std::mem::ManuallyDrop;
use std::ptr::NonNull;
use std::rc::Rc;

use super::counted_pointer;
use crate::heap;

/// What a resource counts for against the memory limit, with a typical content.
const CHARGE: usize = 400;

#[repr(C)]
pub(super) struct Block {
    count: Cell<u32>,
    id: i64,
    /// The name of its type and what it stands for, until it is closed.
    content: RefCell<Option<(&'static str, Rc<dyn Any>)>>,
}

#[repr(transparent)]
pub struct Resource(NonNull<Block>);

counted_pointer!(Resource, Resource);

thread_local! {
    /// Ids 1 to 3 are those of the standard streams, which are made when first named.
    static LAST_ID: Cell<i64> = const { Cell::new(Resource::RESERVED_IDS) };
    static ALIVE: RefCell<BTreeMap<i64, NonNull<Block>>> = const { RefCell::new(BTreeMap::new()) };
}

impl Resource {
    const RESERVED_IDS: i64 = 3;

    pub fn new(kind: &'static str, content: Rc<dyn Any>) -> Self {
        Self::with_id(Self::take_id(), kind, content)
    }

    /// `id` is reserved or comes from [`Resource::take_id`], and is used once.
    pub fn with_id(id: i64, kind: &'static str, content: Rc<dyn Any>) -> Self {
        heap::charge(CHARGE);
        let block = Block { count: Cell::new(1), id, content: RefCell::new(Some((kind, content))) };
        let block = NonNull::from(Box::leak(Box::new(block)));
        ALIVE.with_borrow_mut(|alive| alive.insert(id, block));
        Self(block)
    }

    /// Uses up the next id. PHP does so for every file that it opens, whether or not the script sees it.
    pub fn take_id() -> i64 {
        LAST_ID.set(LAST_ID.get() + 1);
        LAST_ID.get()
    }

    /// Every resource that has an owner, oldest first.
    pub fn all() -> Vec<Self> {
        ALIVE.with_borrow(|alive| alive.values().map(|&block| Self::clone(&ManuallyDrop::new(Self(block)))).collect())
    }

    /// The resource with this id, if it has an owner.
    pub fn find(id: i64) -> Option<Self> {
        ALIVE.with_borrow(|alive| alive.get(&id).map(|&block| Self::clone(&ManuallyDrop::new(Self(block)))))
    }

    /// Closes them all, last first, and starts the ids again.
    pub(crate) fn close_all() {
        Self::all().iter().rev().for_each(Self::close);
        LAST_ID.set(Self::RESERVED_IDS);
    }

    fn block(&self) -> &Block {
        // SAFETY: `self` keeps the block alive, and all that changes in it is in cells.
        unsafe { self.0.as_ref() }
    }

    pub fn id(&self) -> i64 {
        self.block().id
    }

    pub fn owners(&self) -> u32 {
        self.block().count.get()
    }

    /// The name of its type, unless it is closed.
    pub fn kind(&self) -> Option<&'static str> {
        self.block().content.borrow().as_ref().map(|(kind, _)| *kind)
    }

    /// The content, if the resource is open and of this type.
    #[inline]
    pub fn content<T: Any>(&self) -> Option<Rc<T>> {
        self.block().content.borrow().as_ref()?.1.clone().downcast().ok()
    }

    pub fn close(&self) {
        drop(self.block().content.take());
    }

    /// # Safety
    /// The block has no owner left.
    pub(super) unsafe fn destroy(block: *mut Block) {
        // SAFETY: `with_id` leaked this box, and nothing else refers to it once it is out of the table.
        let block = unsafe { Box::from_raw(block) };
        ALIVE.with_borrow_mut(|alive| alive.remove(&block.id));
        heap::refund(CHARGE);
    }
}

impl fmt::Debug for Resource {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Resource id #{}", self.id())
    }
}
