//! GMP's Mersenne Twister, so that a seed gives the numbers that it gives in PHP.

use std::cell::RefCell;

use dashu_int::ops::{BitTest, PowerOfTwo, RemEuclid};
use dashu_int::{IBig, UBig};
use minivm_stdlib::support::call_function;

use super::object::{argument, wrap};
use crate::integers::{self, magnitude};
use crate::prelude::*;

const WORDS: usize = 624;
const STATE_BITS: usize = 19937;
const WARM_UP: usize = 2000;

pub struct Twister {
    state: [u32; WORDS],
    next: usize,
}

impl Twister {
    /// Any spread of the seed will do here.
    pub fn seeded(seed: &IBig) -> Self {
        let mut last = seed
            .as_sign_words()
            .1
            .iter()
            .fold(0u64, |hash, word| (hash.rotate_left(23) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let spread = |index: usize| {
            last = (last ^ last >> 62).wrapping_mul(6_364_136_223_846_793_005).wrapping_add(index as u64);
            (last >> 32) as u32
        };
        Self { state: std::array::from_fn(spread), next: WORDS }
    }

    /// GMP spreads a seed by raising it to a power, modulo a prime of the state's size.
    fn seeded_as_in_gmp(seed: &IBig) -> Self {
        let below_size = |gap: u16| (UBig::ONE << STATE_BITS) - gap;
        let base = seed.rem_euclid(below_size(20027).as_ibig()) + 2u8;
        let spread = integers::power_modulo(base.as_ibig(), &0x4011_8124u32.into(), below_size(20023));
        let word = |index: usize| (0..32).fold(0, |word, bit| word | u32::from(spread.bit(32 * index + bit)) << bit);
        let state =
            std::array::from_fn(|index| index.checked_sub(1).map_or(u32::from(spread.bit(STATE_BITS - 1)) << 31, word));
        let mut twister = Self { state, next: WORDS };
        (0..WARM_UP - WORDS).for_each(|_| _ = twister.word());
        twister
    }

    fn word(&mut self) -> u32 {
        if self.next == WORDS {
            for index in 0..WORDS {
                let joined = self.state[index] & 1 << 31 | self.state[(index + 1) % WORDS] & !(1 << 31);
                self.state[index] = self.state[(index + 397) % WORDS] ^ joined >> 1 ^ ((joined & 1) * 0x9908_b0df);
            }
            self.next = 0;
        }
        let mut word = self.state[self.next];
        self.next += 1;
        word ^= word >> 11;
        word ^= word << 7 & 0x9d2c_5680;
        word ^= word << 15 & 0xefc6_0000;
        word ^ word >> 18
    }

    fn bits(&mut self, count: usize) -> UBig {
        let mut number =
            UBig::from_le_bytes(&(0..count.div_ceil(32)).flat_map(|_| self.word().to_le_bytes()).collect::<Vec<_>>());
        number.clear_high_bits(count);
        number
    }

    pub fn below(&mut self, limit: &UBig) -> UBig {
        let count = limit.bit_len() - usize::from(limit.is_power_of_two());
        std::iter::repeat_with(|| self.bits(count)).find(|number| number < limit).unwrap_or_default()
    }
}

#[derive(Default)]
struct Generator(RefCell<Option<Twister>>);

fn draw(vm: &Vm, take: impl FnOnce(&mut Twister) -> UBig) -> Result<UBig> {
    let generator = vm.state::<Generator>();
    if generator.0.borrow().is_none() {
        let seed = ops::to_string(vm, &call_function(vm, "random_bytes", [8i64.into()])?)?;
        generator.0.replace(Some(Twister::seeded(&IBig::from_le_bytes(&seed))));
    }
    Ok(generator.0.borrow_mut().as_mut().map(take).unwrap_or_default())
}

#[builtin(stays_inside)]
fn gmp_random_seed(call: &Call, #[declared("GMP|string|int")] seed: &Value) -> Result<()> {
    call.vm.state::<Generator>().0.replace(Some(Twister::seeded_as_in_gmp(&*argument(call, 1, seed)?)));
    Ok(())
}

#[builtin(stays_inside, returns = "GMP")]
fn gmp_random_bits(call: &Call, bits: i64) -> Result<Object> {
    call.require((1..=i32::MAX.into()).contains(&bits), 1, "must be between 1 and 2147483647")?;
    integers::reserve_bits(call.vm, bits as usize)?;
    Ok(wrap(call.vm, draw(call.vm, |twister| twister.bits(bits as usize))?))
}

#[builtin(stays_inside, returns = "GMP")]
fn gmp_random_range(
    call: &Call,
    #[declared("GMP|string|int")] min: &Value,
    #[declared("GMP|string|int")] max: &Value,
) -> Result<Object> {
    let (min, max) = super::pair(call, min, max)?;
    call.require(*min < *max, 1, "must be less than argument #2 ($maximum)")?;
    Ok(wrap(call.vm, &*min + draw(call.vm, |twister| twister.below(&(magnitude(&(&*max - &*min)) + 1u8)))?))
}
