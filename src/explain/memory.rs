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
/// A script that drops most of what it makes leaves few samples alive. Until there are this many, a heap that grows is
/// sampled so many times as often.
const ENOUGH_ALIVE: usize = 256;
const HASTE: u32 = 12;
const MOST_UNPLACED: usize = 64;

/// Known only once the notes of the block have been read.
type Owner = Rc<Cell<Path>>;

struct Block {
    owner: Owner,
    bytes: usize,
    /// The bytes that it stands for.
    weight: f64,
    /// Counts samples.
    birth: u64,
}

/// The moment at which the heap was seen to be largest.
#[derive(Clone, Copy, Default)]
struct HighWater {
    bytes: usize,
    of_values: usize,
    births: u64,
    /// Whether it was seen on taking the last of those samples.
    is_at_sample: bool,
}

impl HighWater {
    fn weight_of(&self, block: &Block) -> f64 {
        // That block is there because the heap was looked at when it was taken, so it says nothing about others.
        if self.is_at_sample && block.birth == self.births { block.bytes as f64 } else { block.weight }
    }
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
    peak: HighWater,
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
        let block = Block { owner: owner.clone(), bytes, weight: bytes as f64 / chance, birth: self.births };
        self.alive.insert(address, block);
        self.unplaced.push((owner, notes));
        if self.unplaced.len() >= MOST_UNPLACED {
            sampler::ask_for_poll();
        }
        let (earlier_peak, used, now) = (self.peak.bytes, self.note_use(true), Instant::now());
        let needs_more = used > earlier_peak && self.alive.len() < ENOUGH_ALIVE;
        let pause = (now - last) * if needs_more { HASTE } else { 1 };
        let change = if pause < PACE[0] { 1.03 } else { PACE[1].div_duration_f64(pause).clamp(0.5, 1.0) };
        let gap = (gap * change).max(LEAST_GAP).max(used as f64 * LEAST_GAP_OF_HEAP);
        self.paces[usize::from(is_large)] = (gap, now);
        // Gaps of this distribution have no rhythm for a loop to fall in with.
        (-gap * (1.0 - self.random.f64()).ln()) as usize
    }

    /// Says whether the block was there.
    pub fn remove(&mut self, address: usize) -> bool {
        let Some(block) = self.alive.remove(&address) else { return false };
        if block.birth <= self.peak.births {
            self.freed_since_peak.push(block);
        }
        true
    }

    pub fn take_unplaced(&mut self) -> Vec<(Owner, Vec<Note>)> {
        mem::take(&mut self.unplaced)
    }

    fn note_use(&mut self, is_at_sample: bool) -> usize {
        let (used, of_values) = heap::watched_use();
        if used >= self.peak.bytes {
            self.peak = HighWater { bytes: used, of_values, births: self.births, is_at_sample };
            self.freed_since_peak.clear();
        }
        used
    }

    pub fn peak(&mut self) -> Peak {
        self.note_use(false);
        let peak = self.peak;
        let blocks = self.alive.values().filter(|block| block.birth <= peak.births).chain(&self.freed_since_peak);
        // The estimates are made to add up to what was counted.
        let scale = peak.of_values.min(peak.bytes) as f64 / blocks.clone().map(|own| peak.weight_of(own)).sum::<f64>();
        let mut by_path = FxHashMap::default();
        for block in blocks {
            *by_path.entry(block.owner.get()).or_default() += (peak.weight_of(block) * scale) as u64;
        }
        Peak { bytes: peak.bytes, by_path }
    }
}
