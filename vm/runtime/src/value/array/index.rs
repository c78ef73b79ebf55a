//! The index of a hash, which is probed linearly.
//!
//! An entry is zero, or holds a position plus one in its low bits and the rest of the key's hash above them, so that most
//! wrong buckets are never touched.

use super::storage::Bucket;

#[inline(always)]
pub(super) fn enter(index: &mut [u32], hash: u32, position: usize) {
    let Some(mask) = index.len().checked_sub(1) else { return };
    let mut at = hash as usize & mask;
    while index[at] != 0 {
        at = (at + 1) & mask;
    }
    index[at] = entry(index, hash, position);
}

#[inline(always)]
pub(super) fn entry(index: &[u32], hash: u32, position: usize) -> u32 {
    hash & (index.len() as u32).wrapping_neg() | (position as u32 + 1)
}

/// Takes `position` out of the index, and moves later entries back so that no probe stops short of its key.
pub(super) fn withdraw(index: &mut [u32], buckets: &[Bucket], position: usize) {
    let mask = index.len() - 1;
    let position_of = |entry: u32| (entry as usize & mask) - 1;
    let mut gap = buckets[position].hash as usize & mask;
    while position_of(index[gap]) != position {
        gap = (gap + 1) & mask;
    }
    let mut at = (gap + 1) & mask;
    while index[at] != 0 {
        let home = buckets[position_of(index[at])].hash as usize & mask;
        if at.wrapping_sub(home) & mask >= at.wrapping_sub(gap) & mask {
            index[gap] = index[at];
            gap = at;
        }
        at = (at + 1) & mask;
    }
    index[gap] = 0;
}
