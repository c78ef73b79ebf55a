//! The digests and checksums, behind one interface.

use std::hash::Hasher as _;

use adler2::Adler32;
use crc::{Crc, Table};
use fnv::FnvHasher;
use sha2::digest::Digest;
use xxhash_rust::{xxh3, xxh32, xxh64};

use super::murmur::{self, Murmur};

pub trait Hasher {
    fn update(&mut self, data: &[u8]);
    fn digest(&self) -> Vec<u8>;
    fn duplicate(&self) -> Box<dyn Hasher>;
}

/// A state, and the functions that feed it and read it.
#[derive(Clone)]
struct Running<T>(T, fn(&mut T, &[u8]), fn(&T) -> Vec<u8>);

impl<T: Clone + 'static> Hasher for Running<T> {
    fn update(&mut self, data: &[u8]) {
        self.1(&mut self.0, data);
    }

    fn digest(&self) -> Vec<u8> {
        self.2(&self.0)
    }

    fn duplicate(&self) -> Box<dyn Hasher> {
        Box::new(self.clone())
    }
}

fn running<T: Clone + 'static>(state: T, update: fn(&mut T, &[u8]), digest: fn(&T) -> Vec<u8>) -> Box<dyn Hasher> {
    Box::new(Running(state, update, digest))
}

fn digest<D: Digest + Clone + 'static>(_seed: u64) -> Box<dyn Hasher> {
    running(D::new(), |state, data| state.update(data), |state| state.clone().finalize().to_vec())
}

/// A checksum that takes a byte at a time: its first state, its step, and what its last state gives.
macro_rules! bytewise {
    ($first:expr, |$state:ident, $byte:ident| $step:expr, $digest:expr) => {
        |_| {
            running(
                $first,
                |state, data| *state = data.iter().fold(*state, |$state, &$byte| $step),
                |&$state| $digest.to_vec(),
            )
        }
    };
}

pub struct Algorithm {
    pub name: &'static str,
    /// The size of its blocks, or zero if it is not cryptographic.
    pub block: usize,
    /// Takes a seed, which most ignore.
    pub start: fn(u64) -> Box<dyn Hasher>,
}

const fn named(name: &'static str, block: usize, start: fn(u64) -> Box<dyn Hasher>) -> Algorithm {
    Algorithm { name, block, start }
}

static BZIP2: Crc<u32> = Crc::<u32>::new(&crc::CRC_32_BZIP2);
static CASTAGNOLI: Crc<u32, Table<16>> = Crc::<u32, Table<16>>::new(&crc::CRC_32_ISCSI);

/// The first state and the factor. The crate `fnv` has only one of the four variants.
const FNV32: (u32, u32) = (0x811c_9dc5, 0x0100_0193);
const FNV64: (u64, u64) = (0xcbf2_9ce4_8422_2325, 0x0100_0000_01b3);

fn fnv1a64(hash: &mut u64, data: &[u8]) {
    let mut hasher = FnvHasher::with_key(*hash);
    hasher.write(data);
    *hash = hasher.finish();
}

/// Tiger, cut to so many bytes.
fn tiger<const BYTES: usize>(_seed: u64) -> Box<dyn Hasher> {
    running(tiger::Tiger::new(), |state, data| state.update(data), |state| state.clone().finalize()[..BYTES].to_vec())
}

/// A round of Jenkins's one-at-a-time hash.
fn jenkins(hash: u32, left: u32, right: u32) -> u32 {
    let hash = hash.wrapping_add(hash << left);
    hash ^ (hash >> right)
}

fn xxh3_of(state: xxh3::Xxh3, is_wide: bool) -> Box<dyn Hasher> {
    match is_wide {
        true => running(state, xxh3::Xxh3::update, |state| state.digest128().to_be_bytes().into()),
        false => running(state, xxh3::Xxh3::update, |state| state.digest().to_be_bytes().into()),
    }
}

/// Those that only PHP has.
pub const ABSENT: &str = "tiger128,4 tiger160,4 tiger192,4 snefru snefru256 haval128,3 haval160,3 haval192,3 haval224,3 \
    haval256,3 haval128,4 haval160,4 haval192,4 haval224,4 haval256,4 haval128,5 haval160,5 haval192,5 haval224,5 haval256,5";

pub static ALGORITHMS: &[Algorithm] = &[
    named("md2", 16, digest::<md2::Md2>),
    named("md4", 64, digest::<md4::Md4>),
    named("md5", 64, digest::<md5::Md5>),
    named("sha1", 64, digest::<sha1::Sha1>),
    named("sha224", 64, digest::<sha2::Sha224>),
    named("sha256", 64, digest::<sha2::Sha256>),
    named("sha384", 128, digest::<sha2::Sha384>),
    named("sha512/224", 128, digest::<sha2::Sha512_224>),
    named("sha512/256", 128, digest::<sha2::Sha512_256>),
    named("sha512", 128, digest::<sha2::Sha512>),
    named("sha3-224", 144, digest::<sha3::Sha3_224>),
    named("sha3-256", 136, digest::<sha3::Sha3_256>),
    named("sha3-384", 104, digest::<sha3::Sha3_384>),
    named("sha3-512", 72, digest::<sha3::Sha3_512>),
    named("ripemd128", 64, digest::<ripemd::Ripemd128>),
    named("ripemd160", 64, digest::<ripemd::Ripemd160>),
    named("ripemd256", 64, digest::<ripemd::Ripemd256>),
    named("ripemd320", 64, digest::<ripemd::Ripemd320>),
    named("whirlpool", 64, digest::<whirlpool::Whirlpool>),
    named("tiger128,3", 64, tiger::<16>),
    named("tiger160,3", 64, tiger::<20>),
    named("tiger192,3", 64, tiger::<24>),
    named("gost", 32, digest::<gost94::Gost94Test>),
    named("gost-crypto", 32, digest::<gost94::Gost94CryptoPro>),
    named("adler32", 0, |_| running(Adler32::new(), Adler32::write_slice, |sums| sums.checksum().to_be_bytes().into())),
    named("crc32", 0, |_| {
        running(BZIP2.digest(), |crc, data| crc.update(data), |crc| crc.clone().finalize().to_le_bytes().into())
    }),
    named("crc32b", 0, |_| {
        running(crc32fast::Hasher::new(), crc32fast::Hasher::update, |crc| crc.clone().finalize().to_be_bytes().into())
    }),
    named("crc32c", 0, |_| {
        running(CASTAGNOLI.digest(), |crc, data| crc.update(data), |crc| crc.clone().finalize().to_be_bytes().into())
    }),
    named(
        "fnv132",
        0,
        bytewise!(FNV32.0, |hash, byte| hash.wrapping_mul(FNV32.1) ^ u32::from(byte), hash.to_be_bytes()),
    ),
    named(
        "fnv1a32",
        0,
        bytewise!(FNV32.0, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(FNV32.1), hash.to_be_bytes()),
    ),
    named(
        "fnv164",
        0,
        bytewise!(FNV64.0, |hash, byte| hash.wrapping_mul(FNV64.1) ^ u64::from(byte), hash.to_be_bytes()),
    ),
    named("fnv1a64", 0, |_| running(FNV64.0, fnv1a64, |hash| hash.to_be_bytes().into())),
    named(
        "joaat",
        0,
        bytewise!(
            0u32,
            |hash, byte| jenkins(hash.wrapping_add(byte.into()), 10, 6),
            jenkins(hash, 3, 11).wrapping_mul(0x8001).to_be_bytes()
        ),
    ),
    named("murmur3a", 0, |seed| running(Murmur::new(&murmur::X86_32, seed), Murmur::update, Murmur::digest)),
    named("murmur3c", 0, |seed| running(Murmur::new(&murmur::X86_128, seed), Murmur::update, Murmur::digest)),
    named("murmur3f", 0, |seed| running(Murmur::new(&murmur::X64_128, seed), Murmur::update, Murmur::digest)),
    named("xxh32", 0, |seed| {
        running(xxh32::Xxh32::new(seed as u32), xxh32::Xxh32::update, |state| state.digest().to_be_bytes().into())
    }),
    named("xxh64", 0, |seed| {
        running(xxh64::Xxh64::new(seed), xxh64::Xxh64::update, |state| state.digest().to_be_bytes().into())
    }),
    named("xxh3", 0, |seed| xxh3_of(xxh3::Xxh3::with_seed(seed), false)),
    named("xxh128", 0, |seed| xxh3_of(xxh3::Xxh3::with_seed(seed), true)),
];
