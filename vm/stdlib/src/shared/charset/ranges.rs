//! Sets of numbers, as the files in `data` spell them: `20-7e a1`.

use std::ops::RangeInclusive;

/// In ascending order.
pub struct Ranges(Vec<RangeInclusive<u32>>);

pub fn hex(digits: &str) -> Option<u32> {
    u32::from_str_radix(digits, 16).ok()
}

impl Ranges {
    pub fn parse(text: &str) -> Self {
        let range = |word: &str| {
            let (first, last) = word.split_once('-').unwrap_or((word, word));
            Some(hex(first)?..=hex(last)?)
        };
        Self(text.split([' ', ',', '\n']).filter_map(range).collect())
    }

    pub fn contains(&self, number: u32) -> bool {
        let at = self.0.partition_point(|range| *range.end() < number);
        self.0.get(at).is_some_and(|range| range.contains(&number))
    }
}
