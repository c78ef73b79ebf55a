//! What both extensions do with whole numbers. A result that could be huge asks for its memory first.

use dashu_int::fast_div::ConstDivisor;
use dashu_int::monty::MontgomeryRepr;
use dashu_int::ops::{BitTest, RemEuclid};
use dashu_int::{IBig, Sign, UBig};

use crate::prelude::*;

pub fn is_negative(number: &IBig) -> bool {
    number.sign() == Sign::Negative
}

pub fn is_odd(number: &IBig) -> bool {
    number.trailing_zeros() == Some(0)
}

pub fn magnitude(number: &IBig) -> UBig {
    UBig::from_words(number.as_sign_words().1)
}

/// Of its magnitude.
pub fn bit_len(number: &IBig) -> usize {
    let words = number.as_sign_words().1;
    words.last().map_or(0, |last| words.len() * 64 - last.leading_zeros() as usize)
}

#[inline]
pub fn reserve_bits(vm: &Vm, bits: usize) -> Result<()> {
    // The work takes a few times the room of its result.
    if bits < 1 << 16 { Ok(()) } else { vm.reserve(bits / 2) }
}

pub fn product(vm: &Vm, left: &IBig, right: &IBig) -> Result<IBig> {
    reserve_bits(vm, bit_len(left) + bit_len(right)).map(|()| left * right)
}

pub fn power(vm: &Vm, base: &IBig, exponent: usize) -> Result<IBig> {
    match bit_len(base) {
        0 | 1 => Ok(base.pow(exponent.min(2 + exponent % 2))),
        bits => reserve_bits(vm, bits.saturating_mul(exponent)).map(|()| base.pow(exponent)),
    }
}

/// The modulus is not zero.
pub fn power_modulo(base: &IBig, exponent: &UBig, modulus: UBig) -> UBig {
    let base = base.rem_euclid(modulus.as_ibig());
    match modulus.bit(0) {
        _ if modulus.is_one() => UBig::ZERO,
        true => MontgomeryRepr::new(modulus).reduce(base).pow(exponent).residue(),
        false => ConstDivisor::new(modulus).reduce(base).pow(exponent).residue(),
    }
}

/// A number that an object holds, which counts toward the memory limit.
#[derive(Default)]
pub struct Counted<T> {
    pub value: T,
    _charge: Charge,
}

impl<T> Counted<T> {
    pub fn new(bits: usize, value: T) -> Self {
        let charge = Charge::default();
        charge.set(bits / 8);
        Self { value, _charge: charge }
    }
}
