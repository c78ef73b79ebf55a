//! PHP references: counted cells that several variables share.

use std::mem::{self, offset_of};
use std::ptr::NonNull;

use super::{Value, counted_pointer};
use crate::heap;

#[repr(C)]
pub(super) struct Block {
    count: u32,
    /// Never a reference, and never undefined.
    value: Value,
}

#[repr(transparent)]
pub struct Reference(NonNull<Block>);

counted_pointer!(Reference, Ref);

impl Reference {
    pub const VALUE_OFFSET: usize = offset_of!(Block, value);

    #[inline]
    pub fn new(value: Value) -> Self {
        debug_assert!(value.as_reference().is_none());
        let block = heap::allocate(size_of::<Block>()).cast::<Block>();
        // SAFETY: the block is new and of the right size.
        unsafe { block.write(Block { count: 1, value }) };
        Self(block)
    }

    /// The content, valid while the reference has an owner.
    #[inline(always)]
    pub(crate) fn as_ptr(&self) -> *mut Value {
        // SAFETY: `self` keeps the block alive.
        unsafe { &raw mut (*self.0.as_ptr()).value }
    }

    #[inline(always)]
    pub fn get(&self) -> Value {
        // SAFETY: no borrow of the content outlives a method of this type or a step of the interpreter.
        unsafe { (*self.as_ptr()).clone() }
    }

    #[inline(always)]
    pub fn set(&self, value: Value) {
        drop(self.replace(value));
    }

    /// Swaps the content. Taking an array out this way lets a builtin change it without copying it.
    #[inline(always)]
    pub fn replace(&self, value: Value) -> Value {
        debug_assert!(value.as_reference().is_none());
        // SAFETY: as in `get`.
        unsafe { mem::replace(&mut *self.as_ptr(), value) }
    }

    #[inline(always)]
    pub fn is_shared(&self) -> bool {
        // SAFETY: `self` keeps the block alive.
        unsafe { self.0.as_ref().count > 1 }
    }

    /// Tells this cell from every other that is alive.
    pub fn identity(&self) -> usize {
        self.0.as_ptr() as usize
    }

    /// # Safety
    /// The block has no owner left.
    pub(super) unsafe fn destroy(block: *mut Block) {
        // SAFETY: the block came from `new`, and nothing else can reach it.
        unsafe {
            let value = (&raw const (*block).value).read();
            heap::free(NonNull::new_unchecked(block).cast(), size_of::<Block>());
            drop(value);
        }
    }
}
