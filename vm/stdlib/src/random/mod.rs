//! Random numbers. A seeded script draws the same ones as under PHP, from the Mersenne Twister MT19937.

extension!(random, RANDOM_MEMBERS, Extension { name: "random" });

pub mod engines;
pub mod randomizer;

use std::cell::RefCell;

use crate::prelude::*;

constants! {
    MT_RAND_MT19937 = 0,
    #[deprecated = "8.3, as it uses a biased non-standard variant of Mt19937"] MT_RAND_PHP = 1,
}

const WORDS: usize = 624;
const LARGEST: i64 = i32::MAX as i64;

/// How often in a row a draw may be of no use before the engine counts as broken.
const MOST_ATTEMPTS: usize = 50;

#[derive(Clone)]
pub struct Twister {
    words: [u32; WORDS],
    next: usize,
    /// `MT_RAND_PHP`: the faulty twist and biased scaling of PHP 5.
    is_legacy: bool,
    _charge: Charge,
}

impl Twister {
    fn new(seed: u32, is_legacy: bool) -> Self {
        let mut words = [seed; WORDS];
        for index in 1..WORDS {
            let previous = words[index - 1];
            words[index] = (previous ^ (previous >> 30)).wrapping_mul(1_812_433_253).wrapping_add(index as u32);
        }
        Self::resume(words, WORDS, is_legacy)
    }

    fn resume(words: [u32; WORDS], next: usize, is_legacy: bool) -> Self {
        Self { words, next, is_legacy, _charge: Charge::new(size_of::<Self>()) }
    }

    #[inline(never)]
    fn twist(&mut self) {
        let wrap = |index: usize| if index < WORDS { index } else { index - WORDS };
        for index in 0..WORDS {
            let (this, following) = (self.words[index], self.words[wrap(index + 1)]);
            let mixed = (this & 0x8000_0000) | (following & 0x7fff_ffff);
            let parity = if self.is_legacy { this } else { following } & 1;
            self.words[index] = self.words[wrap(index + 397)] ^ (mixed >> 1) ^ (parity * 0x9908_b0df);
        }
        self.next = 0;
    }

    #[inline]
    fn word(&mut self) -> u32 {
        if self.next >= WORDS {
            self.twist();
        }
        let mut word = self.words[self.next];
        self.next += 1;
        word ^= word >> 11;
        word ^= (word << 7) & 0x9d2c_5680;
        word ^= (word << 15) & 0xefc6_0000;
        word ^ (word >> 18)
    }

    /// A uniform number from zero to `most`.
    pub fn up_to(&mut self, most: u64) -> u64 {
        let is_wide = most > u32::MAX.into();
        loop {
            let low = u64::from(self.word());
            let (bits, all) =
                if is_wide { (low | u64::from(self.word()) << 32, u64::MAX) } else { (low, u32::MAX.into()) };
            if let Some(number) = reduce(bits, all, most) {
                return number;
            }
        }
    }

    fn scaled(&mut self, min: i64, max: i64) -> i64 {
        let fraction = f64::from(self.word() >> 1) / (LARGEST as f64 + 1.0);
        min.wrapping_add(((max as f64 - min as f64 + 1.0) * fraction) as u64 as i64)
    }

    fn between(&mut self, min: i64, max: i64) -> i64 {
        if self.is_legacy { self.scaled(min, max) } else { min.wrapping_add(self.up_to(max.abs_diff(min)) as i64) }
    }
}

pub fn shuffle_with<T>(items: &mut [T], mut up_to: impl FnMut(u64) -> Result<u64>) -> Result<()> {
    (1..items.len()).rev().try_for_each(|last| up_to(last as u64).map(|other| items.swap(last, other as usize)))
}

fn broken_engine() -> Throw {
    let complaint = format!("Failed to generate an acceptable random number in {MOST_ATTEMPTS} attempts");
    Throw::of_class("Random\\BrokenRandomEngineError", complaint)
}

/// Maps a draw from `0..=all` to `0..=most`, unless it is one of the few that would bias the result.
#[inline]
fn reduce(bits: u64, all: u64, most: u64) -> Option<u64> {
    if most & most.wrapping_add(1) == 0 {
        return Some(bits & most);
    }
    (bits < all - most || bits < all - all % (most + 1)).then(|| bits % (most + 1))
}

#[derive(Default)]
struct Generator(RefCell<Option<Twister>>);

pub fn with_twister<T>(vm: &Vm, draw: impl FnOnce(&mut Twister) -> T) -> Result<T> {
    let generator = vm.state::<Generator>();
    let mut twister = generator.0.borrow_mut();
    Ok(draw(match &mut *twister {
        Some(twister) => twister,
        unseeded => unseeded.insert(Twister::new(secure_bits()? as u32, false)),
    }))
}

pub fn fill_securely(bytes: &mut [u8]) -> Result<()> {
    getrandom::fill(bytes)
        .map_err(|_| Throw::of_class("Random\\RandomException", "Could not gather sufficient random data"))
}

fn secure_bits() -> Result<u64> {
    let mut bytes = [0; 8];
    fill_securely(&mut bytes).map(|()| u64::from_ne_bytes(bytes))
}

fn warn_of_legacy_mode(vm: &Vm, mode: i64) -> Result<()> {
    if mode == MT_RAND_PHP { vm.deprecated("The MT_RAND_PHP variant of Mt19937 is deprecated") } else { Ok(()) }
}

#[builtin(stays_inside, deprecated = "8.4, use \\Random\\Randomizer::getFloat() instead")]
fn lcg_value() -> Result<f64> {
    Ok((secure_bits()? >> 11 | 1) as f64 / (1u64 << 53) as f64)
}

#[builtin(stays_inside, alias(srand))]
fn mt_srand(vm: &Vm, #[default(None)] seed: Option<i64>, #[default(0, "MT_RAND_MT19937")] mode: i64) -> Result<()> {
    warn_of_legacy_mode(vm, mode)?;
    let seed = seed.map_or_else(secure_bits, |seed| Ok(seed as u64))?;
    vm.state::<Generator>().0.replace(Some(Twister::new(seed as u32, mode == MT_RAND_PHP)));
    Ok(())
}

#[builtin(no_side_effects, alias(getrandmax))]
fn mt_getrandmax() -> i64 {
    LARGEST
}

#[builtin(effects_last)]
fn mt_rand(call: &Call, #[optional] min: Option<i64>, #[optional] max: Option<i64>) -> Result<i64> {
    match (min, max) {
        (None, _) => with_twister(call.vm, |twister| (twister.word() >> 1).into()),
        (_, None) => Err(call.count_error("exactly", 2)),
        (Some(min), Some(max)) => {
            call.require(max >= min, 2, "must be greater than or equal to argument #1 ($min)")?;
            with_twister(call.vm, |twister| twister.between(min, max))
        }
    }
}

#[builtin(effects_last)]
fn rand(call: &Call, #[optional] min: Option<i64>, #[optional] max: Option<i64>) -> Result<i64> {
    match (min, max) {
        (Some(min), Some(max)) if max < min => mt_rand(call, Some(max), Some(min)),
        _ => mt_rand(call, min, max),
    }
}

#[builtin(stays_inside)]
fn random_int(call: &Call, min: i64, max: i64) -> Result<i64> {
    call.require(min <= max, 1, "must be less than or equal to argument #2 ($max)")?;
    loop {
        if let Some(offset) = reduce(secure_bits()?, u64::MAX, max.abs_diff(min)) {
            return Ok(min.wrapping_add(offset as i64));
        }
    }
}

#[builtin(stays_inside)]
fn random_bytes(call: &Call, length: i64) -> Result<Str> {
    call.require(length > 0, 1, POSITIVE)?;
    let mut text = Text::new(call.vm);
    text.fill(0, length as usize)?;
    fill_securely(text.string.as_bytes_mut())?;
    Ok(text.string)
}

/// One key, or a list of more in the array's order.
pub fn pick_keys(call: &Call, array: &Array, num: i64, up_to: &mut dyn FnMut(u64) -> Result<u64>) -> Result<Value> {
    let (len, end) = (array.len(), array.end_position());
    call.require(len > 0, 1, NOT_EMPTY)?;
    let is_possible = (1..=len as i64).contains(&num);
    call.require(is_possible, 2, "must be between 1 and the number of elements in argument #1 ($array)")?;
    let mut draw = |limit: usize, accepts: &mut dyn FnMut(usize) -> bool| {
        for _ in 0..=MOST_ATTEMPTS {
            let number = up_to(limit as u64 - 1)? as usize;
            if accepts(number) {
                return Ok(number);
            }
        }
        Err(broken_engine())
    };
    if num == 1 {
        let position = match len * 2 < end {
            true => array.positions().nth(draw(len, &mut |_| true)?),
            false => Some(draw(end, &mut |at| array.next_position(at) == Some(at))?),
        };
        return Ok(position.map_or(Value::NULL, |position| array.key_at(position).into()));
    }
    // Drawing the smaller of the chosen and the rest keeps repeats rare.
    let (draws_rest, mut drawn) = (num as usize > len / 2, vec![false; len]);
    for _ in 0..if draws_rest { len - num as usize } else { num as usize } {
        draw(len, &mut |ordinal| !std::mem::replace(&mut drawn[ordinal], true))?;
    }
    let chosen = array.positions().zip(drawn).filter(|&(_, drawn)| drawn != draws_rest);
    Ok(chosen.map(|(position, _)| Value::from(array.key_at(position))).collect::<Array>().into())
}
