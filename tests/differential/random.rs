//! SplitMix64. A seed has to mean the same program for ever, which no library's generator promises.

pub struct Random(u64);

impl Random {
    /// One of many independent streams for a seed.
    pub fn new(seed: u64, stream: u64) -> Self {
        Self(Self(seed).next() ^ Self(!stream).next())
    }

    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.next() % bound as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// An index, each as likely as its weight. If all weights are zero, the first.
    pub fn weighted(&mut self, weights: &[f64]) -> usize {
        let mut left = weights.iter().sum::<f64>() * (self.next() >> 11) as f64 / (1u64 << 53) as f64;
        let is_reached = |weight: &f64| {
            left -= weight;
            left < 0.0
        };
        weights.iter().position(is_reached).unwrap_or(0)
    }
}
