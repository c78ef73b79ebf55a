//! Keys chosen to collide, judged by how many entries of the index a lookup reads.

use std::thread;

use super::*;
use crate::Str;

const KEYS: usize = 1024;
/// At half load, well spread keys take 1.5 on average.
const FEW_PROBES: f64 = 4.0;

/// A key as plain data, which can leave its thread.
#[derive(Clone)]
enum Plain {
    Int(i64),
    Bytes(Vec<u8>),
}

impl Plain {
    fn key(&self) -> Key {
        match self {
            Self::Int(number) => Key::Int(*number),
            Self::Bytes(bytes) => Key::Str(Str::new(bytes)),
        }
    }
}

/// The mean over all keys, in an array of just those.
fn probes(keys: &[Plain]) -> f64 {
    let array: Array = keys.iter().map(|key| (key.key(), Value::NULL)).collect();
    assert_eq!(array.len(), keys.len());
    let (index, buckets) = (array.storage().index(), array.storage().buckets());
    let mask = index.len() - 1;
    let entries = index.iter().enumerate().filter(|&(_, &entry)| entry != 0);
    let from_home = |(at, &entry): (usize, &u32)| at.wrapping_sub(buckets[(entry as usize & mask) - 1].hash as usize);
    entries.map(|entry| 1 + (from_home(entry) & mask)).sum::<usize>() as f64 / keys.len() as f64
}

fn probes_under_a_new_seed(keys: &[Plain]) -> f64 {
    thread::scope(|scope| scope.spawn(|| probes(keys)).join().unwrap())
}

#[test]
fn keys_that_collide_under_one_seed_do_not_under_the_next() {
    let families: [fn(i64) -> Plain; 2] = [|n| Plain::Int(-n), |n| Plain::Bytes(format!("key {n}").into())];
    for family in families {
        let starts_at_zero = |key: &Plain| (KeyRef::from(&key.key()).hash_code() as usize).is_multiple_of(2 * KEYS);
        let keys: Vec<_> = (1..).map(family).filter(starts_at_zero).take(KEYS).collect();
        assert!(probes(&keys) > (KEYS / 2) as f64);
        assert!(probes_under_a_new_seed(&keys) < FEW_PROBES);
    }
}

#[test]
fn small_neighbours_never_collide() {
    for keys in [1..10, 100..1100, 0..4096] {
        assert_eq!(probes(&keys.rev().map(Plain::Int).collect::<Vec<_>>()), 1.0);
    }
}

#[test]
fn small_keys_chosen_to_collide_are_few() {
    for step in (0..12).map(|bits| 1 << bits) {
        assert!(probes(&(-1..4096 / step).rev().map(|n| Plain::Int(n * step)).collect::<Vec<_>>()) < 32.0);
    }
}

/// A string of ten blocks, each one of two as the bits of `number` say.
fn blocks(number: i64, choices: [&[u8]; 2]) -> Plain {
    Plain::Bytes((0..KEYS.ilog2()).flat_map(|bit| choices[(number >> bit & 1) as usize]).copied().collect())
}

#[test]
fn patterns_that_defeat_other_hashes_under_every_seed_spread_out() {
    type NthKey = fn(i64) -> Plain;
    let patterns: [(&str, NthKey); 9] = [
        ("multiples of a table's size", |n| Plain::Int(n << 20)),
        ("only the top bits differ", |n| Plain::Int(n << 54)),
        ("the halves cancel", |n| Plain::Int(n << 32 | n)),
        ("PHP's own string hash", |n| blocks(n, [b"Ez", b"FY"])),
        ("both factors of a product are inverted", |n| blocks(n, [&[0; 16], &[255; 16]])),
        ("the factors are swapped", |n| blocks(n, [b"aaaaaaaabbbbbbbb", b"bbbbbbbbaaaaaaaa"])),
        ("one factor is zero", |n| Plain::Bytes([n.to_le_bytes(), [0; 8]].concat())),
        ("only the middle differs", |n| Plain::Bytes([&[7; 300], &n.to_le_bytes()[..], &[7; 300]].concat())),
        ("only the length differs", |n| Plain::Bytes(vec![0; n as usize])),
    ];
    for (name, pattern) in patterns {
        let keys: Vec<_> = (0..KEYS as i64).rev().map(pattern).collect();
        // A single seed may be unlucky.
        let mean = (0..16).map(|_| probes_under_a_new_seed(&keys)).sum::<f64>() / 16.0;
        assert!(mean < FEW_PROBES, "{name}: {mean}");
    }
}
