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

use super::{Native, Tag, Value, counted_pointer};
use crate::heap;
use crate::interrupt::{self, Reason};

/// What a resource counts for against the memory limit, with a typical content.
const CHARGE: usize = 400;

/// Garbage can use up the descriptors long before the memory, so this many new resources make the collector due: the
/// first beside a small heap, and the second beside any.
const COLLECTION_STEPS: (usize, usize) = (512, 8192);

#[repr(C)]
pub(super) struct Block {
    count: Cell<u32>,
    id: i64,
    /// The name of its type and what it stands for, until it is closed.
    content: RefCell<Option<(&'static str, Rc<dyn Native>)>>,
}

#[repr(transparent)]
pub struct Resource(NonNull<Block>);

counted_pointer!(Resource, Resource);

thread_local! {
    /// Ids 1 to 3 are those of the standard streams, which are made when first named.
    static LAST_ID: Cell<i64> = const { Cell::new(Resource::RESERVED_IDS) };
    /// The collector is due when more than this many are alive.
    static THRESHOLD: Cell<usize> = const { Cell::new(COLLECTION_STEPS.0) };
    static ALIVE: RefCell<BTreeMap<i64, NonNull<Block>>> = const { RefCell::new(BTreeMap::new()) };
}

impl Resource {
    const RESERVED_IDS: i64 = 3;

    pub fn new(kind: &'static str, content: Rc<dyn Native>) -> Self {
        Self::with_id(Self::take_id(), kind, content)
    }

    /// `id` is reserved or comes from [`Resource::take_id`], and is used once.
    pub fn with_id(id: i64, kind: &'static str, content: Rc<dyn Native>) -> Self {
        heap::charge(CHARGE);
        let block = Block { count: Cell::new(1), id, content: RefCell::new(Some((kind, content))) };
        let block = NonNull::from(Box::leak(Box::new(block)));
        ALIVE.with_borrow_mut(|alive| alive.insert(id, block));
        if Self::count() > THRESHOLD.get() {
            interrupt::raise(Reason::Collect);
        }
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

    /// Visits them all, without a count of its own. `visit` must not make or free one.
    pub(super) fn for_each(mut visit: impl FnMut(&Value)) {
        let value = |block: &NonNull<Block>| ManuallyDrop::new(Value::new(Tag::Resource, block.as_ptr() as u64));
        ALIVE.with_borrow(|alive| alive.values().for_each(|block| visit(&value(block))));
    }

    fn count() -> usize {
        ALIVE.with_borrow(BTreeMap::len)
    }

    /// Has the collector run when there are enough more of them to repay a search of so much `work`.
    pub(crate) fn schedule_collection(work: usize) {
        THRESHOLD.set(Self::count() + (work / 16).clamp(COLLECTION_STEPS.0, COLLECTION_STEPS.1));
    }

    /// Shows the cycle collector what the content owns, unless something else keeps the content alive too.
    pub(super) fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        if let Some((_, content)) = &*self.block().content.borrow()
            && Rc::strong_count(content) == 1
        {
            content.trace(visit);
        }
    }

    pub(crate) fn has_finalizer(&self) -> bool {
        self.block().content.borrow().as_ref().is_some_and(|(_, content)| content.has_finalizer())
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
        let content: Rc<dyn Any> = self.block().content.borrow().as_ref()?.1.clone();
        content.downcast().ok()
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

/// The content of a resource that stands for nothing.
impl Native for () {}
