//! The positions of an array's elements, in order.

use std::ops::Range;

use super::Storage;

#[derive(Clone)]
pub struct Positions<'a> {
    storage: &'a Storage,
    left: Range<usize>,
    /// How many of those are holes. Once there is none, no element is looked at.
    holes: usize,
}

impl<'a> Positions<'a> {
    #[inline(always)]
    pub(super) fn of(storage: &'a Storage) -> Self {
        Self { storage, left: storage.first as usize..storage.used(), holes: (storage.holes - storage.first) as usize }
    }

    #[inline(always)]
    fn take_by(&mut self, take: impl Fn(&mut Range<usize>) -> Option<usize>) -> Option<usize> {
        loop {
            let position = take(&mut self.left)?;
            if self.holes == 0 || !self.storage.peek(position).is_undef() {
                return Some(position);
            }
            self.holes -= 1;
        }
    }
}

impl Iterator for Positions<'_> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        self.take_by(Range::next)
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<usize> {
        if self.holes == 0 {
            return self.left.nth(skipped);
        }
        for _ in 0..skipped {
            self.next()?;
        }
        self.next()
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.left.len() - self.holes;
        (count, Some(count))
    }
}

impl DoubleEndedIterator for Positions<'_> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<usize> {
        self.take_by(Range::next_back)
    }
}

impl ExactSizeIterator for Positions<'_> {}
