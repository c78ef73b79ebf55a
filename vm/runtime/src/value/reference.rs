//! PHP references: counted cells that several variables share.

use std::cell::RefCell;
use std::mem::{self, ManuallyDrop, offset_of};
use std::ptr::NonNull;

use super::{Tag, Value, counted_pointer};
use crate::{Property, heap};

#[repr(C)]
pub(super) struct Block {
    count: u32,
    /// Zero, or one more than an index into `CONSTRAINTS`.
    constraints: u32,
    /// Never a reference, and undefined only in a free block.
    value: Value,
}

#[repr(transparent)]
pub struct Reference(NonNull<Block>);

counted_pointer!(Reference, Ref);

/// For each reference that typed properties hold, those properties; and the lists that are free.
type Constraints = (Vec<Vec<&'static Property>>, Vec<u32>);

thread_local! {
    static CONSTRAINTS: RefCell<Constraints> = const { RefCell::new((Vec::new(), Vec::new())) };
}

impl Reference {
    pub const CONSTRAINTS_OFFSET: usize = offset_of!(Block, constraints);
    pub const VALUE_OFFSET: usize = offset_of!(Block, value);

    #[inline]
    pub fn new(value: Value) -> Self {
        debug_assert!(value.as_reference().is_none());
        let block = heap::allocate_reference(size_of::<Block>()).cast::<Block>();
        // SAFETY: the block is new and of the right size.
        unsafe { block.write(Block { count: 1, constraints: 0, value }) };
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

    /// That of the content.
    #[inline(always)]
    pub fn tag(&self) -> super::Tag {
        // SAFETY: the copy is used at once.
        unsafe { self.peek() }.tag()
    }

    /// The content, without a count of its own.
    ///
    /// # Safety
    /// The copy is used only until the content changes.
    #[inline(always)]
    pub(crate) unsafe fn peek(&self) -> ManuallyDrop<Value> {
        // SAFETY: as in `get`.
        unsafe { (*self.as_ptr()).unowned() }
    }

    pub(crate) fn for_each_holding_array(mut visit: impl FnMut(&Value)) {
        heap::for_each_reference_block(size_of::<Block>(), |block| {
            // SAFETY: the value of a free block is undefined, by `destroy` or for being zero.
            if unsafe { (*block.cast::<Block>()).value.tag() } == Tag::Array {
                visit(&ManuallyDrop::new(Value::new(Tag::Ref, block as u64)));
            }
        });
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

    /// Whether a typed property holds the reference, so that a new value has to fit that type.
    #[inline(always)]
    pub fn is_typed(&self) -> bool {
        // SAFETY: `self` keeps the block alive.
        unsafe { self.0.as_ref().constraints != 0 }
    }

    fn with_constraints<T>(&self, work: impl FnOnce(&mut Vec<&'static Property>) -> T) -> T {
        // SAFETY: `self` keeps the block alive, and `work` does not reach it.
        let number = unsafe { &mut (*self.0.as_ptr()).constraints };
        CONSTRAINTS.with_borrow_mut(|(lists, free)| {
            if *number == 0 {
                *number = free.pop().unwrap_or_else(|| {
                    lists.push(Vec::new());
                    lists.len() as u32
                });
            }
            let result = work(&mut lists[*number as usize - 1]);
            if lists[*number as usize - 1].is_empty() {
                free.push(mem::take(number));
            }
            result
        })
    }

    /// The typed properties that hold the reference.
    pub fn constraints(&self) -> Vec<&'static Property> {
        if self.is_typed() { self.with_constraints(|list| list.clone()) } else { Vec::new() }
    }

    /// Notes that `property` has come to hold the reference.
    pub fn add_constraint(&self, property: &'static Property) {
        if property.declaration.declared_type.is_some() {
            self.with_constraints(|list| list.push(property));
        }
    }

    pub fn remove_constraint(&self, property: &Property) {
        if self.is_typed() {
            self.with_constraints(|list| {
                list.iter().rposition(|&own| std::ptr::eq(own, property)).map(|at| list.remove(at))
            });
        }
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
            let value = (&raw mut (*block).value).replace(Value::UNDEF);
            heap::free_reference(NonNull::new_unchecked(block).cast(), size_of::<Block>());
            drop(value);
        }
    }
}
