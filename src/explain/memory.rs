//! Which call paths took the blocks that were alive when the heap was largest.
//!
//! Every byte that is taken has the same chance of being sampled, so a sampled block stands for a known number of bytes.

use std::cell::Cell;
use std::mem;
use std::rc::Rc;
use std::time::{Duration, Instant};

use minivm_runtime::heap;
use rustc_hash::FxHashMap;

use super::profile::Path;
use super::sampler::{self, Note};

/// The mean number of bytes between samples is at least this, and this part of the heap.
const LEAST_GAP: f64 = 4096.0;
const LEAST_GAP_OF_HEAP: f64 = 1.0 / 4096.0;
/// The gap widens while samples come sooner than the first of these, and narrows when they come later than the second.
const PACE: [Duration; 2] = [Duration::from_micros(600), Duration::from_micros(2000)];
const MOST_UNPLACED: usize = 64;

/// Known only once the notes of the block have been read.
type Owner = Rc<Cell<Path>>;

struct Block {
    owner: Owner,
    /// The bytes that it stands for.
    weight: f64,
    /// Counts samples.
    birth: u64,
}

pub struct Peak {
    /// All that counted toward `memory_limit`.
    pub bytes: usize,
    /// The part of that which was values.
    pub by_path: FxHashMap<Path, u64>,
}

pub struct Ledger {
    alive: FxHashMap<usize, Block>,
    freed_since_peak: Vec<Block>,
    unplaced: Vec<(Owner, Vec<Note>)>,
    births: u64,
    /// At the peak: all bytes, those of values, and the births so far.
    peak: (usize, usize, u64),
    /// For small blocks and for large: the mean gap, and the time of the last sample.
    paces: [(f64, Instant); 2],
    random: fastrand::Rng,
}

impl Default for Ledger {
    fn default() -> Self {
        let (alive, freed_since_peak, unplaced, births, peak) = Default::default();
        let (paces, random) = ([(LEAST_GAP, Instant::now()); 2], fastrand::Rng::with_seed(1));
        Self { alive, freed_since_peak, unplaced, births, peak, paces, random }
    }
}

impl Ledger {
    /// Returns the bytes until the next sample.
    pub fn add(&mut self, address: usize, bytes: usize, is_large: bool, notes: Vec<Note>) -> usize {
        let (gap, last) = self.paces[usize::from(is_large)];
        let (owner, chance) = (Owner::default(), -(-(bytes as f64) / gap).exp_m1());
        self.births += 1;
        self.alive.insert(address, Block { owner: owner.clone(), weight: bytes as f64 / chance, birth: self.births });
        self.unplaced.push((owner, notes));
        if self.unplaced.len() >= MOST_UNPLACED {
            sampler::ask_for_poll();
        }
        let (used, now) = (self.note_use(), Instant::now());
        let change = if now - last < PACE[0] { 1.03 } else { (PACE[1].div_duration_f64(now - last)).clamp(0.5, 1.0) };
        let gap = (gap * change).max(LEAST_GAP).max(used as f64 * LEAST_GAP_OF_HEAP);
        self.paces[usize::from(is_large)] = (gap, now);
        // Gaps of this distribution have no rhythm for a loop to fall in with.
        (-gap * (1.0 - self.random.f64()).ln()) as usize
    }

    /// Says whether the block was there.
    pub fn remove(&mut self, address: usize) -> bool {
        let Some(block) = self.alive.remove(&address) else { return false };
        self.freed_since_peak.extend((block.birth <= self.peak.2).then_some(block));
        true
    }

    pub fn take_unplaced(&mut self) -> Vec<(Owner, Vec<Note>)> {
        mem::take(&mut self.unplaced)
    }

    fn note_use(&mut self) -> usize {
        let (used, of_values) = heap::watched_use();
        if used >= self.peak.0 {
            self.peak = (used, of_values, self.births);
            self.freed_since_peak.clear();
        }
        used
    }

    pub fn peak(&mut self) -> Peak {
        self.note_use();
        let (bytes, of_values, births) = self.peak;
        let blocks = self.alive.values().filter(|block| block.birth <= births).chain(&self.freed_since_peak);
        // The estimates are made to add up to what was counted.
        let scale = of_values.min(bytes) as f64 / blocks.clone().map(|block| block.weight).sum::<f64>();
        let mut by_path = FxHashMap::default();
        blocks.for_each(|block| *by_path.entry(block.owner.get()).or_default() += (block.weight * scale) as u64);
        Peak { bytes, by_path }
    }
}
