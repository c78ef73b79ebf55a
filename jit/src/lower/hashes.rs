//! The short paths of searching a hash: the first places in its index, for the very key or for a gap.

use minivm_runtime::value::array::{Bucket, SPREAD, Storage, UNSEEDED_KEYS};
use minivm_runtime::{Str, Tag};

use super::cursor::{Cursor, Detour};
use crate::ir::{BlockId, Condition, Field, Op, Val};

const BUCKET: usize = size_of::<Bucket>();
/// The index follows the buckets, and has two entries for each.
const ENTRIES_PER_BUCKET: usize = BUCKET / size_of::<u32>();
const PROBES: u8 = 2;
const MISSING: i64 = -1;

impl Cursor<'_> {
    pub(super) fn find_small_int(&mut self, call: Val) {
        let (key, detour, end) = (self.graph[call].operands[1], self.detour(), self.int(UNSEEDED_KEYS));
        self.require(Condition::Below, key, end, detour.slow);
        // Only the low bits count, and this constant is shorter.
        let hash = self.with_constant(Op::Mul, key, SPREAD as i32);
        self.probe(call, (Tag::Int, hash), detour);
        let missing = self.int(MISSING);
        self.finish(call, detour, missing);
    }

    pub(super) fn find_same_string(&mut self, call: Val) {
        let (key, detour) = (self.graph[call].operands[1], self.detour());
        let hash = self.load(Field::HalfWord, key, Str::HASH_OFFSET);
        let mask = self.probe(call, (Tag::String, hash), detour);

        // A gap says nothing of a string that has no hash yet, or that stands for an integer.
        let (hashed, hash_bits) = (self.int(Str::IS_HASHED), self.int(Str::PLAIN_HASH_BITS));
        self.require(Condition::GreaterOrEqual, hash, hashed, detour.slow);
        self.require(Condition::LessOrEqual, mask, hash_bits, detour.slow);
        let length = self.load(Field::StringLength, key, 0);
        self.require(Condition::NotEqual, length, Val::ZERO, detour.slow);
        let (first, nine, missing) = (self.load(Field::StringByte, key, 0), self.int(b'9'), self.int(MISSING));
        self.require(Condition::Greater, first, nine, detour.slow);
        self.finish(call, detour, missing);
    }

    /// Leads to the join with the position of the call's key, or to the detour. Goes on where the first place is a gap, and
    /// gives the mask of the places.
    fn probe(&mut self, call: Val, (tag, hash): (Tag, Val), detour: Detour) -> Val {
        let (array, key) = (self.graph[call].operands[0], self.graph[call].operands[1]);
        let (capacity, data) =
            (self.load(Field::HalfWord, array, Storage::CAPACITY_OFFSET), self.load(Field::Data, array, 0));
        let entries = self.with_constant(Op::ShiftLeft, capacity, 1);
        let mask = self.with_constant(Op::Add, entries, -1);
        let start = self.with_constant(Op::ShiftLeft, capacity, ENTRIES_PER_BUCKET.ilog2());
        let at_gap = self.add_cold_block();
        for probe in 0..PROBES {
            let next = if probe == 0 { hash } else { self.with_constant(Op::Add, hash, probe) };
            let place = self.pure(Op::And, next, mask);
            let place = self.pure(Op::Add, place, start);
            let entry = self.emit(Op::Load(Field::HalfWord), &[data, place], 0);
            // An entry has the position plus one in its low bits.
            let ordinal = self.pure(Op::And, entry, mask);
            self.require(Condition::NotEqual, ordinal, Val::ZERO, if probe == 0 { at_gap } else { detour.slow });
            let position = self.with_constant(Op::Add, ordinal, -1);
            let otherwise = if probe + 1 < PROBES { self.add_cold_block() } else { detour.slow };
            self.require_key((data, position), key, otherwise, (tag, detour.slow));
            self.jump(detour.join, &[position]);
            self.block = otherwise;
        }
        self.block = at_gap;
        mask
    }

    fn require_key(&mut self, (data, position): (Val, Val), key: Val, otherwise: BlockId, (tag, slow): (Tag, BlockId)) {
        let offset = self.with_constant(Op::ShiftLeft, position, BUCKET.ilog2());
        let bucket = self.pure(Op::Add, offset, data);
        let found = self.load(Field::KeyPayload, bucket, 0);
        self.require(Condition::Equal, found, key, otherwise);
        self.require_field(Field::KeyTag, bucket, tag as i64, slow);
    }
}
