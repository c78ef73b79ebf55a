//! A sort that asks the same questions as PHP's, in the same order.
//!
//! Loose comparison is not transitive, and callbacks may be inconsistent or print, so the result depends on the
//! algorithm: quicksort around a median of three or five, with insertion for short runs. Input that drives the
//! quicksort too deep is finished by heapsort. No answer can make it loop or leave the slice.

use crate::prelude::{Ordering, Result};

const LONGEST_INSERTION: usize = 16;

/// The indices `0..len` in the order that `compare` gives them. Ties keep their order.
pub fn sorted_indices(len: usize, mut compare: impl FnMut(usize, usize) -> Result<Ordering>) -> Result<Vec<u32>> {
    sorted_indices_unstable(len, |left, right| Ok(compare(left, right)?.then(left.cmp(&right))))
}

/// The same, with ties left wherever the algorithm puts them.
pub fn sorted_indices_unstable(
    len: usize,
    mut compare: impl FnMut(usize, usize) -> Result<Ordering>,
) -> Result<Vec<u32>> {
    let mut failure = None;
    let mut indices: Vec<u32> = (0..len as u32).collect();
    let is_after = |left: u32, right: u32| {
        let order = match failure {
            Some(_) => Ordering::Equal,
            None => compare(left as usize, right as usize).unwrap_or_else(|throw| {
                failure = Some(throw);
                Ordering::Equal
            }),
        };
        order.is_gt()
    };
    Sorter(is_after).sort(&mut indices, 4 * (len + 1).ilog2());
    failure.map_or(Ok(indices), Err)
}

/// Holds the test of whether its first argument belongs after its second.
struct Sorter<F>(F);

impl<F: FnMut(u32, u32) -> bool> Sorter<F> {
    #[inline(always)]
    fn is_after(&mut self, items: &[u32], left: usize, right: usize) -> bool {
        self.0(items[left], items[right])
    }

    fn sort(&mut self, items: &mut [u32], depth_left: u32) {
        let (len, middle) = (items.len(), items.len() / 2);
        match len {
            ..=5 => return self.sort_few(items, &[0, 1, 2, 3, 4][..len]),
            6..=LONGEST_INSERTION => return (1..len).for_each(|next| self.insert(items, next)),
            _ if depth_left == 0 => return self.heapsort(items),
            _ if len < 1024 => self.sort_few(items, &[0, middle, len - 1]),
            _ => self.sort_few(items, &[0, middle / 2, middle, middle + middle / 2, len - 1]),
        }
        items.swap(1, middle);
        let split = self.partition(items);
        items.swap(1, split - 1);
        let (low, high) = items.split_at_mut(split);
        let low = &mut low[..split - 1];
        for part in if low.len() < high.len() { [low, high] } else { [high, low] } {
            self.sort(part, depth_left - 1);
        }
    }

    /// Partitions around item 1, and returns where the larger items start. The two ends are already on their sides.
    fn partition(&mut self, items: &mut [u32]) -> usize {
        let (mut low, mut high) = (2, items.len() - 1);
        while low < high {
            if !self.is_after(items, 1, low) {
                high -= 1;
                while low < high && self.is_after(items, high, 1) {
                    high -= 1;
                }
                if low == high {
                    break;
                }
                items.swap(low, high);
            }
            low += 1;
        }
        low
    }

    /// Sorts the items at up to five places among themselves.
    fn sort_few(&mut self, items: &mut [u32], places: &[usize]) {
        let mut sorted = 1;
        if let [first, second, third, ..] = *places {
            sorted = 2;
            if self.is_after(items, first, second) {
                sorted = 3;
                if !self.is_after(items, third, second) {
                    items.swap(first, third);
                } else {
                    items.swap(first, second);
                    self.sink(items, &places[1..3]);
                }
            }
        }
        (sorted..places.len()).for_each(|last| self.sink(items, &places[..=last]));
    }

    /// Moves the item at the last place down past those that belong after it.
    fn sink(&mut self, items: &mut [u32], places: &[usize]) {
        for pair in places.windows(2).rev() {
            if !self.is_after(items, pair[0], pair[1]) {
                break;
            }
            items.swap(pair[0], pair[1]);
        }
    }

    /// Moves item `next` into the sorted items before it. In a longer run the search goes back two at a time.
    fn insert(&mut self, items: &mut [u32], next: usize) {
        if !self.is_after(items, next - 1, next) {
            return;
        }
        let (mut place, stride) = (next - 1, if next < 6 { 1 } else { 2 });
        while place >= stride && self.is_after(items, place - stride, next) {
            place -= stride;
        }
        let is_one_lower = match place {
            _ if stride == 1 => false,
            0 => false,
            1 => !self.is_after(items, next, 0),
            _ => self.is_after(items, place - 1, next),
        };
        items[place - usize::from(is_one_lower)..=next].rotate_right(1);
    }

    fn heapsort(&mut self, items: &mut [u32]) {
        (0..items.len() / 2).rev().for_each(|root| self.sift(items, root));
        for end in (1..items.len()).rev() {
            items.swap(0, end);
            self.sift(&mut items[..end], 0);
        }
    }

    fn sift(&mut self, heap: &mut [u32], mut parent: usize) {
        while 2 * parent + 1 < heap.len() {
            let left = 2 * parent + 1;
            let child = left + usize::from(left + 1 < heap.len() && self.is_after(heap, left + 1, left));
            if !self.is_after(heap, child, parent) {
                break;
            }
            heap.swap(parent, child);
            parent = child;
        }
    }
}
