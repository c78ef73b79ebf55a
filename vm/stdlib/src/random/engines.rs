//! The classes `Random\Engine\*`, and their states.

use std::cell::RefCell;
use std::rc::Rc;

use super::{MT_RAND_MT19937, MT_RAND_PHP, Twister, WORDS, fill_securely, secure_bits, warn_of_legacy_mode};
use crate::prelude::*;
use crate::standard::string::encoding::{hex_digits, hex_pair};

const PCG_MULTIPLIER: u128 = 0x2360_ed05_1fc6_5da4_4385_df64_9fcc_f645;
const PCG_INCREMENT: u128 = 0x5851_f42d_4c95_7f2d_1405_7b7e_f767_814f;

#[derive(Clone, Default)]
pub(super) enum State {
    #[default]
    Secure,
    Twister(Box<Twister>),
    Pcg(u128),
    Xoshiro([u64; 4]),
}

#[derive(Clone, Default)]
pub(super) struct Engine(pub RefCell<State>);

impl Native for Engine {
    fn duplicate(&self) -> Option<Rc<dyn Native>> {
        Some(Rc::new(self.clone()))
    }
}

fn pcg_step(state: u128) -> u128 {
    state.wrapping_mul(PCG_MULTIPLIER).wrapping_add(PCG_INCREMENT)
}

fn xoshiro_step(state: &mut [u64; 4]) -> u64 {
    let [a, b, c, d] = *state;
    *state = [a ^ d ^ b, b ^ c ^ a, c ^ a ^ (b << 17), (d ^ b).rotate_left(45)];
    b.wrapping_mul(5).rotate_left(7).wrapping_mul(9)
}

impl State {
    /// Some random bits, and how many bytes they fill.
    pub fn generate(&mut self) -> Result<(u64, usize)> {
        Ok(match self {
            Self::Secure => (secure_bits()?, 8),
            Self::Twister(twister) => (twister.word().into(), 4),
            Self::Pcg(state) => {
                *state = pcg_step(*state);
                (((*state >> 64) as u64 ^ *state as u64).rotate_right((*state >> 122) as u32), 8)
            }
            Self::Xoshiro(state) => (xoshiro_step(state), 8),
        })
    }

    fn exported(&self) -> Array {
        let hex = |bytes: &[u8]| Value::from(&bytes.iter().flat_map(|&byte| hex_digits(byte)).collect::<Vec<_>>()[..]);
        match self {
            Self::Secure => Array::new(),
            Self::Twister(twister) => (twister.words.iter().map(|word| hex(&word.to_le_bytes())))
                .chain([twister.next.into(), i64::from(twister.is_legacy).into()])
                .collect(),
            Self::Pcg(state) => {
                [(state >> 64) as u64, *state as u64].iter().map(|word| hex(&word.to_le_bytes())).collect()
            }
            Self::Xoshiro(state) => state.iter().map(|word| hex(&word.to_le_bytes())).collect(),
        }
    }

    fn imported(class: &Class, fields: &Array) -> Option<Self> {
        let word = |index: usize, size: usize| {
            let digits = fields.get(index as i64)?.into_str().ok().filter(|digits| digits.len() == 2 * size)?;
            digits.chunks(2).try_rfold(0, |word, pair| Some(word << 8 | u64::from(hex_pair(pair)?)))
        };
        let number =
            |index: usize, most| fields.get(index as i64)?.as_int().filter(|number| (0..=most).contains(number));
        match (class.name.strip_prefix(b"Random\\Engine\\")?, fields.len()) {
            (b"Mt19937", len) if len == WORDS + 2 => {
                let words: Vec<u32> = (0..WORDS).map(|index| Some(word(index, 4)? as u32)).collect::<Option<_>>()?;
                let (next, is_legacy) = (number(WORDS, WORDS as i64)? as usize, number(WORDS + 1, 1)? == MT_RAND_PHP);
                Some(Self::Twister(Box::new(Twister::resume(words.try_into().ok()?, next, is_legacy))))
            }
            (b"PcgOneseq128XslRr64", 2) => Some(Self::Pcg(u128::from(word(0, 8)?) << 64 | u128::from(word(1, 8)?))),
            (b"Xoshiro256StarStar", 4) => {
                let state = [word(0, 8)?, word(1, 8)?, word(2, 8)?, word(3, 8)?];
                (state != [0; 4]).then_some(Self::Xoshiro(state))
            }
            _ => None,
        }
    }
}

fn set(this: &Object, state: State) {
    this.native::<Engine>().0.replace(state);
}

type Seed<'a> = Option<OneOf<'a, { STRING | INT }>>;

/// The words of a seed that is a string, or random ones.
fn seed_words<const N: usize>(call: &Call, seed: Seed) -> Result<[u64; N]> {
    let mut words = [[0; 8]; N];
    match seed.and_then(|seed| seed.0.as_str()) {
        Some(bytes) => {
            call.require(bytes.len() == 8 * N, 1, &format!("must be a {} byte ({} bit) string", 8 * N, 64 * N))?;
            words.as_flattened_mut().copy_from_slice(bytes);
        }
        None => fill_securely(words.as_flattened_mut())?,
    }
    Ok(words.map(u64::from_le_bytes))
}

fn jump_xoshiro(this: &Object, polynomial: [u64; 4]) {
    if let State::Xoshiro(state) = &mut *this.native::<Engine>().0.borrow_mut() {
        let mut sum = [0; 4];
        for bit in 0..256 {
            if polynomial[bit / 64] >> (bit % 64) & 1 == 1 {
                sum = std::array::from_fn(|index| sum[index] ^ state[index]);
            }
            xoshiro_step(state);
        }
        *state = sum;
    }
}

pub(super) fn invalid_data(this: &Object) -> Throw {
    Throw::of_class("Exception", bytes!["Invalid serialization data for ", this.class().name, " object"])
}

const HANDLERS: Handlers = Handlers { refuses_dynamic_properties: true, ..Handlers::NONE };

#[class(name = "Random\\Engine", interface)]
impl EngineInterface {
    fn generate() -> Str;
}

#[class(name = "Random\\CryptoSafeEngine", interface, extends = "Random\\Engine")]
impl CryptoSafeEngine {}

#[class(name = "Random\\Engine\\Mt19937", final, implements = "Random\\Engine", handlers = HANDLERS, stays_inside)]
impl Mt19937 for Engine {
    fn __construct(
        call: &Call,
        #[default(None)] seed: Option<i64>,
        #[default(0, "MT_RAND_MT19937")] mode: i64,
    ) -> Result<()> {
        call.require(
            matches!(mode, MT_RAND_MT19937 | MT_RAND_PHP),
            2,
            "must be either MT_RAND_MT19937 or MT_RAND_PHP",
        )?;
        warn_of_legacy_mode(call.vm, mode)?;
        let mut twister =
            Twister::new(seed.map_or_else(secure_bits, |seed| Ok(seed as u64))? as u32, mode == MT_RAND_PHP);
        twister.twist();
        set(call.this(), State::Twister(Box::new(twister)));
        Ok(())
    }

    fn generate(&self) -> Result<Str> {
        let (bits, size) = self.0.borrow_mut().generate()?;
        Ok(Str::new(&bits.to_le_bytes()[..size]))
    }

    fn __serialize(&self) -> Array {
        [Array::new(), self.0.borrow().exported()].into_iter().map(Value::from).collect()
    }

    fn __unserialize(this: &Object, data: &Array) -> Result<()> {
        let part = |index| data.get(index)?.into_array().ok().filter(|_| data.len() == 2);
        let state = part(0).filter(Array::is_empty).and_then(|_| State::imported(this.class(), &part(1)?));
        state.map(|state| set(this, state)).ok_or_else(|| invalid_data(this))
    }

    fn __debug_info(&self) -> Array {
        record([("__states", self.0.borrow().exported().into())])
    }
}

#[class(name = "Random\\Engine\\PcgOneseq128XslRr64", final, implements = "Random\\Engine", handlers = HANDLERS, stays_inside)]
impl PcgOneseq128XslRr64 for Engine {
    fn __construct(call: &Call, #[default(None)] seed: Seed) -> Result<()> {
        let [high, low] =
            seed.and_then(|seed| seed.as_int()).map_or_else(|| seed_words(call, seed), |seed| Ok([0, seed as u64]))?;
        set(call.this(), State::Pcg(pcg_step(pcg_step(0).wrapping_add(u128::from(high) << 64 | u128::from(low)))));
        Ok(())
    }

    alias!(Mt19937: generate);

    fn jump(&self, call: &Call, advance: i64) -> Result<()> {
        call.require(advance >= 0, 1, NOT_NEGATIVE)?;
        if let State::Pcg(state) = &mut *self.0.borrow_mut() {
            // Each round doubles the number of steps that the multiplier and the increment stand for.
            let (mut multiplier, mut increment) = (PCG_MULTIPLIER, PCG_INCREMENT);
            for bit in 0..63 {
                if advance >> bit & 1 == 1 {
                    *state = state.wrapping_mul(multiplier).wrapping_add(increment);
                }
                increment = increment.wrapping_mul(multiplier.wrapping_add(1));
                multiplier = multiplier.wrapping_mul(multiplier);
            }
        }
        Ok(())
    }

    alias!(Mt19937: __serialize, __unserialize, __debug_info);
}

#[class(name = "Random\\Engine\\Xoshiro256StarStar", final, implements = "Random\\Engine", handlers = HANDLERS, stays_inside)]
impl Xoshiro256StarStar {
    fn __construct(call: &Call, #[default(None)] seed: Seed) -> Result<()> {
        let split_mix = |seed: i64, round: u64| {
            let word = (seed as u64).wrapping_add(round.wrapping_mul(0x9e37_79b9_7f4a_7c15));
            let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            word ^ (word >> 31)
        };
        let state = match seed.and_then(|seed| seed.as_int()) {
            Some(seed) => [1, 2, 3, 4].map(|round| split_mix(seed, round)),
            None => seed_words(call, seed)?,
        };
        call.require(state != [0; 4], 1, "must not consist entirely of NUL bytes")?;
        set(call.this(), State::Xoshiro(state));
        Ok(())
    }

    alias!(Mt19937: generate);

    fn jump(this: &Object) {
        jump_xoshiro(
            this,
            [0x180e_c6d3_3cfd_0aba, 0xd5a6_1266_f0c9_392c, 0xa958_2618_e03f_c9aa, 0x39ab_dc45_29b1_661c],
        );
    }

    fn jump_long(this: &Object) {
        jump_xoshiro(
            this,
            [0x76e1_5d3e_fefd_cbbf, 0xc500_4e44_1c52_2fb3, 0x7771_0069_854e_e241, 0x3910_9bb0_2acb_e635],
        );
    }

    alias!(Mt19937: __serialize, __unserialize, __debug_info);
}

#[class(name = "Random\\Engine\\Secure", final, implements = "Random\\CryptoSafeEngine", handlers = Handlers::SEALED)]
impl Secure {
    alias!(Mt19937: generate);
}
