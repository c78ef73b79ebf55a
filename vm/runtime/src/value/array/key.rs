//! Array keys, and their hashes.

use std::hash::{BuildHasher, Hasher, RandomState};
use std::sync::LazyLock;

use foldhash::SharedSeed;
use foldhash::fast::SeedableRandomState;

use crate::value::{Str, Value};

/// A string key never looks like a decimal integer: make keys with `From`, which sees to that.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Int(i64),
    Str(Str),
}

/// A borrowed [`Key`].
#[derive(Clone, Copy, Debug, Eq)]
pub enum KeyRef<'a> {
    Int(i64),
    Str(&'a Str),
}

impl PartialEq for KeyRef<'_> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Int(left), Self::Int(right)) => left == right,
            (Self::Str(left), Self::Str(right)) => left == right,
            _ => false,
        }
    }
}

/// Integers below this need no seed, since there are too few of them for a long chain.
pub const UNSEEDED_KEYS: u64 = 4096;
/// The hash of such a key is its product with this.
pub const SPREAD: u32 = 0x9e37_79b1;

impl<'a> KeyRef<'a> {
    /// The key that an integer or a string is.
    #[inline(always)]
    pub fn exact(value: &'a Value) -> Option<Self> {
        value.as_int().map(Self::Int).or_else(|| value.as_str().map(Self::from))
    }

    #[inline]
    pub fn to_owned(self) -> Key {
        match self {
            Self::Int(number) => Key::Int(number),
            Self::Str(string) => Key::Str(string.clone()),
        }
    }

    #[inline(always)]
    pub(super) fn hash_code(self) -> u32 {
        match self {
            Self::Int(number) => {
                // An odd multiplier gives neighbours entries of their own, so that searches for them predict well.
                let spread = (number as u32).wrapping_mul(SPREAD);
                let seeded = SEED.with(|seed| fold(seed.hash_one(number)));
                std::hint::select_unpredictable((number as u64) < UNSEEDED_KEYS, spread, seeded)
            }
            Self::Str(string) => string.hash_code(),
        }
    }
}

thread_local! {
    /// Random, so that keys cannot be chosen to collide. Order is by insertion, so it never shows.
    static SEED: SeedableRandomState = SeedableRandomState::with_seed(random(), &MULTIPLIERS);
}

/// Whoever knew these could write keys that multiply by zero, whatever the thread's seed. Foldhash would take them from
/// addresses, which are the same in every run where the system does not randomize those.
static MULTIPLIERS: LazyLock<SharedSeed> = LazyLock::new(|| SharedSeed::from_u64(random()));

/// From the operating system.
fn random() -> u64 {
    RandomState::new().hash_one(())
}

/// For any other table whose keys are a script's data.
#[derive(Clone)]
pub struct SeededHasher(SeedableRandomState);

impl Default for SeededHasher {
    fn default() -> Self {
        Self(SEED.with(Clone::clone))
    }
}

impl BuildHasher for SeededHasher {
    type Hasher = <SeedableRandomState as BuildHasher>::Hasher;

    #[inline]
    fn build_hasher(&self) -> Self::Hasher {
        self.0.build_hasher()
    }
}

/// Never zero.
#[inline(never)]
pub(in crate::value) fn hash_bytes(bytes: &[u8]) -> u32 {
    let mut hasher = SEED.with(BuildHasher::build_hasher);
    hasher.write(bytes);
    fold(hasher.finish())
}

#[inline(always)]
fn fold(hash: u64) -> u32 {
    (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

/// The integer that `bytes` is the one decimal spelling of.
#[inline(always)]
fn canonical_int(bytes: &[u8]) -> Option<i64> {
    #[inline(never)]
    fn parse(bytes: &[u8]) -> Option<i64> {
        match bytes {
            [b'0'] => Some(0),
            [b'1'..=b'9', ..] if bytes.len() <= 18 => crate::ops::parse_digits(bytes),
            [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..] if bytes.len() <= 20 => {
                str::from_utf8(bytes).ok()?.parse().ok()
            }
            _ => None,
        }
    }
    if *bytes.first()? > b'9' || !bytes.last()?.is_ascii_digit() { None } else { parse(bytes) }
}

impl From<i64> for KeyRef<'_> {
    #[inline(always)]
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

impl<'a> From<&'a Str> for KeyRef<'a> {
    #[inline(always)]
    fn from(string: &'a Str) -> Self {
        canonical_int(string).map_or(Self::Str(string), Self::Int)
    }
}

impl<'a> From<&'a Key> for KeyRef<'a> {
    #[inline(always)]
    fn from(key: &'a Key) -> Self {
        match key {
            Key::Int(number) => Self::Int(*number),
            Key::Str(string) => Self::Str(string),
        }
    }
}

impl From<i64> for Key {
    fn from(number: i64) -> Self {
        Self::Int(number)
    }
}

impl From<Str> for Key {
    fn from(string: Str) -> Self {
        canonical_int(&string).map_or(Self::Str(string), Self::Int)
    }
}

impl From<&str> for Key {
    fn from(text: &str) -> Self {
        Str::from(text).into()
    }
}

impl From<Key> for Value {
    #[inline]
    fn from(key: Key) -> Self {
        match key {
            Key::Int(number) => number.into(),
            Key::Str(string) => string.into(),
        }
    }
}
