//! The position of a `foreach` by reference or over dynamic properties, which has to survive changes to the array.
//!
//! When an array is copied, the loop may go on in either copy, so an iteration has a position in each until its next
//! step shows which one the variable holds.

use std::cell::RefCell;
use std::ptr::NonNull;

use rustc_hash::FxHashMap;

use super::{Array, Key, Storage};
use crate::value::{Reference, counted_pointer};

#[repr(C)]
pub(in crate::value) struct Block {
    count: u32,
    /// Each array is marked `iterated`, and so reports its end to [`forget_array`].
    positions: RefCell<Vec<(*const Storage, usize)>>,
}

#[repr(transparent)]
pub struct Iteration(NonNull<Block>);

counted_pointer!(Iteration, Iteration);

thread_local! {
    /// For each array, the iterations that have a position in it.
    static ACTIVE: RefCell<FxHashMap<*const Storage, Vec<NonNull<Block>>>> = RefCell::default();
}

impl Iteration {
    /// Starts at the first element of `array`.
    pub fn new(array: &mut Array) -> Self {
        let storage = array.storage_mut();
        storage.iterated = true;
        let positions = RefCell::new(vec![(&raw const *storage, 0)]);
        let block = NonNull::from(Box::leak(Box::new(Block { count: 1, positions })));
        enter(storage, block);
        Self(block)
    }

    /// One that has not been in any array yet.
    pub fn detached() -> Self {
        Self(NonNull::from(Box::leak(Box::new(Block { count: 1, positions: RefCell::default() }))))
    }

    /// Steps to the next element of `array`, and returns its key and a reference to it. In an array that the loop has
    /// not seen before, it starts at the internal pointer.
    ///
    /// As in PHP, an array that the loop is already in is not separated, so a copy made in the loop's body shares the
    /// references that later steps make.
    #[inline]
    pub fn advance(&self, array: &mut Array) -> Option<(Key, Reference)> {
        self.bind_next(array).map(|(position, reference)| (array.key_at(position), reference))
    }

    /// The same, with the position for the key.
    #[inline(always)]
    pub fn bind_next(&self, array: &mut Array) -> Option<(usize, Reference)> {
        if array.layout().element_tag().is_some() {
            array.separate();
        }
        let position = self.step(array, array.storage().cursor as usize, false)?;
        // SAFETY: no PHP code is running, so no other owner is borrowing the storage; and if there is one, the elements
        // have their tags already, so none moves.
        let reference = unsafe { array.0.as_mut() }.tagged_cell(position).make_reference();
        Some((position, reference))
    }

    /// Steps to the next element of `array` and returns its position. In one that is new to it, it starts at `start`,
    /// after separating it unless it `may_share`.
    #[inline(always)]
    pub(crate) fn step(&self, array: &mut Array, start: usize, may_share: bool) -> Option<usize> {
        // SAFETY: `self` keeps the block alive.
        let positions = &unsafe { self.0.as_ref() }.positions;
        if let [(known, from)] = &mut positions.borrow_mut()[..]
            && *known == array.0.as_ptr()
        {
            let found = array.next_position(*from)?;
            *from = found + 1;
            return Some(found);
        }
        self.step_elsewhere(array, start, may_share)
    }

    #[inline(never)]
    fn step_elsewhere(&self, array: &mut Array, start: usize, may_share: bool) -> Option<usize> {
        // SAFETY: `self` keeps the block alive.
        let positions = &unsafe { self.0.as_ref() }.positions;
        let is_known = positions.borrow().iter().any(|(known, _)| *known == array.0.as_ptr());
        if !is_known && may_share {
            // SAFETY: no PHP code is running, so no other owner is borrowing the storage.
            unsafe { array.0.as_mut() }.iterated = true;
        } else if !is_known {
            array.storage_mut().iterated = true;
        }
        let identity = array.0.as_ptr().cast_const();
        let mut positions = positions.borrow_mut();
        let from = positions.iter().find(|(known, _)| *known == identity).map(|&(_, position)| position);
        if from.is_none() {
            enter(identity, self.0);
        }
        let from = from.unwrap_or(start);
        let found = array.next_position(from);
        positions
            .drain(..)
            .filter(|(known, _)| *known != identity)
            .for_each(|(other, _)| leave(other, self.0.as_ptr()));
        positions.push((identity, found.map_or(from, |position| position + 1)));
        found
    }

    /// # Safety
    /// The block has no owner left.
    pub(in crate::value) unsafe fn destroy(block: *mut Block) {
        // SAFETY: the block came from the `Box` in `new`, and is taken off every list before it is dropped.
        let owned = unsafe { Box::from_raw(block) };
        owned.positions.take().into_iter().for_each(|(array, _)| leave(array, block));
    }
}

fn enter(array: *const Storage, block: NonNull<Block>) {
    ACTIVE.with_borrow_mut(|active| active.entry(array).or_default().push(block));
}

fn leave(array: *const Storage, block: *mut Block) {
    ACTIVE.with_borrow_mut(|active| {
        let blocks = active.get_mut(&array).expect("every position is listed");
        blocks.remove(blocks.iter().rposition(|entry| entry.as_ptr() == block).expect("every position is listed"));
    });
}

/// Visits each iteration that has a position in `array`, with all its positions.
fn for_each(array: *const Storage, mut visit: impl FnMut(NonNull<Block>, &mut Vec<(*const Storage, usize)>)) {
    ACTIVE.with_borrow(|active| {
        for &block in active.get(&array).into_iter().flatten() {
            // SAFETY: `destroy` takes a block off the lists before freeing it.
            visit(block, &mut unsafe { block.as_ref() }.positions.borrow_mut());
        }
    });
}

pub(super) fn move_positions(array: *const Storage, to: impl Fn(usize) -> usize) {
    for_each(array, |_, positions| {
        positions.iter_mut().filter(|(known, _)| *known == array).for_each(|(_, position)| *position = to(*position));
    });
}

pub(super) fn copy_positions(original: *const Storage, copy: &mut Storage) {
    let mut blocks = Vec::new();
    for_each(original, |block, positions| {
        if let Some(&(_, position)) = positions.iter().find(|(known, _)| *known == original) {
            copy.iterated = true;
            positions.push((copy, position));
            blocks.push(block);
        }
    });
    blocks.into_iter().for_each(|block| enter(copy, block));
}

pub(super) fn forget_array(array: *const Storage) {
    for_each(array, |_, positions| positions.retain(|(known, _)| *known != array));
    ACTIVE.with_borrow_mut(|active| active.remove(&array));
}
