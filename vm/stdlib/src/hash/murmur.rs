//! MurmurHash3. Its three variants differ only in the number and width of their lanes, and in their constants.

struct Lane {
    factors: [u64; 2],
    /// Of the input, and then of the state.
    rotations: [u32; 2],
    addend: u64,
}

pub struct Variant {
    bits: u32,
    lanes: &'static [Lane],
}

const fn lane(factors: [u64; 2], rotations: [u32; 2], addend: u64) -> Lane {
    Lane { factors, rotations, addend }
}

pub static X86_32: Variant = Variant { bits: 32, lanes: &[lane([0xcc9e_2d51, 0x1b87_3593], [15, 13], 0xe654_6b64)] };

pub static X86_128: Variant = Variant {
    bits: 32,
    lanes: &[
        lane([0x239b_961b, 0xab0e_9789], [15, 19], 0x561c_cd1b),
        lane([0xab0e_9789, 0x38b3_4ae5], [16, 17], 0x0bca_a747),
        lane([0x38b3_4ae5, 0xa1e3_8b93], [17, 15], 0x96cd_1c35),
        lane([0xa1e3_8b93, 0x239b_961b], [18, 13], 0x32ac_3b17),
    ],
};

pub static X64_128: Variant = Variant {
    bits: 64,
    lanes: &[
        lane([0x87c3_7b91_1142_53d5, 0x4cf5_ad43_2745_937f], [31, 27], 0x52dc_e729),
        lane([0x4cf5_ad43_2745_937f, 0x87c3_7b91_1142_53d5], [33, 31], 0x3849_5ab5),
    ],
};

impl Variant {
    fn rotate(&self, word: u64, count: u32) -> u64 {
        if self.bits == 32 { (word as u32).rotate_left(count).into() } else { word.rotate_left(count) }
    }

    fn scramble(&self, lane: &Lane, bytes: &[u8]) -> u64 {
        let word = bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        self.rotate(word.wrapping_mul(lane.factors[0]), lane.rotations[0]).wrapping_mul(lane.factors[1])
    }

    fn avalanche(&self, word: u64) -> u64 {
        let (shifts, factors) = match self.bits {
            32 => ([16, 13, 16], [0x85eb_ca6b, 0xc2b2_ae35, 1]),
            _ => ([33; 3], [0xff51_afd7_ed55_8ccd, 0xc4ce_b9fe_1a85_ec53, 1]),
        };
        shifts
            .into_iter()
            .zip(factors)
            .fold(word, |word, (shift, factor)| (word ^ (self.rotate(word, 0) >> shift)).wrapping_mul(factor))
    }
}

/// In the 32-bit variants the upper halves of the state mean nothing.
#[derive(Clone)]
pub struct Murmur {
    variant: &'static Variant,
    state: Vec<u64>,
    /// Less than a block.
    pending: Vec<u8>,
    len: u64,
}

impl Murmur {
    pub fn new(variant: &'static Variant, seed: u64) -> Self {
        Self { variant, state: vec![seed & 0xffff_ffff; variant.lanes.len()], pending: Vec::new(), len: 0 }
    }

    pub fn update(&mut self, data: &[u8]) {
        let (variant, count) = (self.variant, self.state.len());
        let width = variant.bits as usize / 8;
        self.len += data.len() as u64;
        for piece in data.chunks(4096) {
            self.pending.extend(piece);
            let whole = self.pending.len() - self.pending.len() % (width * count);
            for (word, index) in self.pending[..whole].chunks(width).zip((0..count).cycle()) {
                let (lane, next) = (&variant.lanes[index], if count > 1 { self.state[(index + 1) % count] } else { 0 });
                let mixed = variant.rotate(self.state[index] ^ variant.scramble(lane, word), lane.rotations[1]);
                self.state[index] = mixed.wrapping_add(next).wrapping_mul(5).wrapping_add(lane.addend);
            }
            self.pending.drain(..whole);
        }
    }

    pub fn digest(&self) -> Vec<u8> {
        let (variant, width) = (self.variant, self.variant.bits as usize / 8);
        let mut state: Vec<u64> = self.state.iter().map(|word| word ^ self.len).collect();
        for ((word, lane), tail) in state.iter_mut().zip(variant.lanes).zip(self.pending.chunks(width)) {
            *word ^= variant.scramble(lane, tail);
        }
        let spread = |state: &mut [u64]| {
            let sum = state.iter().fold(0u64, |sum, word| sum.wrapping_add(*word));
            state[0] = 0;
            state.iter_mut().for_each(|word| *word = word.wrapping_add(sum));
        };
        spread(&mut state);
        state.iter_mut().for_each(|word| *word = variant.avalanche(*word));
        spread(&mut state);
        state.iter().flat_map(|word| word.to_be_bytes().into_iter().skip(8 - width)).collect()
    }
}
