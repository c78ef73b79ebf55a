//! Primes, residues and counting.

use dashu_int::ops::{BitTest, ExtendedGcd, Gcd, NthRoot, RemEuclid, SquareRootRem};
use dashu_int::{IBig, UBig};

use crate::integers::{self, bit_len, is_negative, is_odd, magnitude};
use crate::prelude::*;

/// Below the square of this, trying every divisor settles the matter.
const TRIED: u16 = 1000;
/// GMP's test is as good as this many rounds, however few are asked for.
const LEAST_ROUNDS: i64 = 24;

pub fn gcd(left: &IBig, right: &IBig) -> UBig {
    if left.is_zero() { magnitude(right) } else { left.gcd(right) }
}

/// The divisor, and the factors of least magnitude that give it.
pub fn extended_gcd(left: &IBig, right: &IBig) -> [IBig; 3] {
    if right.is_zero() {
        return [magnitude(left).into(), left.signum(), IBig::ZERO];
    }
    let (divisor, factor, _) = left.gcd_ext(right);
    let (divisor, period) = (IBig::from(divisor.clone()), IBig::from(magnitude(right) / divisor));
    let factor = IBig::from(factor.rem_euclid(&period));
    let is_beyond_half = (&factor * 2u8).cmp(&period).then(IBig::ZERO.cmp(left)).is_gt();
    let factor = if is_beyond_half { factor - period } else { factor };
    let other = (&divisor - left * &factor) / right;
    [divisor, factor, other]
}

/// 2 if it is prime, 1 if it probably is, and 0 if not.
pub fn primality(vm: &Vm, number: &UBig, rounds: i64) -> Result<i64> {
    let limit =
        u32::try_from(number).ok().filter(|&small| small <= u32::from(TRIED).pow(2)).map(|small| small.isqrt() as u16);
    if *number < 2u8.into()
        || (2..=limit.unwrap_or(TRIED))
            .filter(|&own| own < 4 || own % 2 != 0 && own % 3 != 0)
            .any(|own| number % own == 0)
    {
        return Ok(0);
    } else if limit.is_some() {
        return Ok(2);
    }
    let last = number - 1u8;
    let twos = last.trailing_zeros().unwrap_or(0);
    // The first twelve primes leave no doubt below 2^64. Beyond that the bases follow from the number, so that none can be
    // made to fit a known list.
    let is_small = number.bit_len() <= 64;
    let mut bases = super::random::Twister::seeded(number.as_ibig());
    for round in 0..if is_small { 12 } else { rounds.max(LEAST_ROUNDS) } {
        vm.poll()?;
        let base = if is_small {
            [2u8, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37][round as usize].into()
        } else {
            bases.below(&(number - 3u8)) + 2u8
        };
        let first = integers::power_modulo(base.as_ibig(), &(&last >> twos), number.clone());
        let is_one = first.is_one();
        if !is_one
            && !std::iter::successors(Some(first), |own| Some(own.sqr() % number)).take(twos).any(|own| own == last)
        {
            return Ok(0);
        }
    }
    Ok(1 + i64::from(is_small))
}

pub fn next_prime(vm: &Vm, after: &IBig) -> Result<UBig> {
    let mut candidate = after.as_ubig().cloned().unwrap_or_default() + 1u8;
    while primality(vm, &candidate, 0)? == 0 {
        candidate += 1u8;
    }
    Ok(candidate)
}

pub fn kronecker(top: &IBig, bottom: &IBig) -> i64 {
    let Some(twos) = bottom.trailing_zeros() else { return (bit_len(top) == 1).into() };
    let is_flipped_by_two = |number: &IBig| matches!(u8::try_from(number & IBig::from(7)), Ok(3 | 5));
    if twos > 0 && !is_odd(top) {
        return 0;
    }
    let mut is_minus = (is_negative(top) && is_negative(bottom)) ^ (twos % 2 == 1 && is_flipped_by_two(top));
    let mut bottom = magnitude(bottom) >> twos;
    let mut top = top.rem_euclid(bottom.as_ibig());
    while let Some(twos) = top.trailing_zeros() {
        top >>= twos;
        is_minus ^= (twos % 2 == 1 && is_flipped_by_two(bottom.as_ibig())) ^ (top.bit(1) && bottom.bit(1));
        (top, bottom) = (bottom % &top, top);
    }
    i64::from(bottom.is_one()) * if is_minus { -1 } else { 1 }
}

pub fn is_square(number: &IBig) -> bool {
    number.as_ubig().is_some_and(|own| own.sqrt_rem().1.is_zero())
}

pub fn is_power(vm: &Vm, number: &IBig) -> Result<bool> {
    let size = magnitude(number);
    for exponent in 2 + usize::from(is_negative(number))..size.bit_len() {
        if vm.poll().and_then(|()| primality(vm, &exponent.into(), 0))? != 0
            && NthRoot::nth_root(&size, exponent).pow(exponent) == size
        {
            return Ok(true);
        }
    }
    Ok(size.bit_len() <= 1)
}

/// The product of `count` numbers from `first` up. Halves of equal size multiply fastest.
pub fn rising_product(vm: &Vm, first: &IBig, count: usize) -> Result<IBig> {
    if count <= 8 {
        return Ok((0..count).map(|step| first + step).product());
    }
    vm.poll()?;
    integers::reserve_bits(vm, count.saturating_mul(bit_len(&(first + count / 2))))?;
    Ok(rising_product(vm, first, count / 2)? * rising_product(vm, &(first + count / 2), count - count / 2)?)
}

pub fn binomial(vm: &Vm, top: &IBig, mut chosen: usize) -> Result<IBig> {
    if let Ok(top) = usize::try_from(top) {
        let Some(rest) = top.checked_sub(chosen) else { return Ok(IBig::ZERO) };
        chosen = chosen.min(rest);
    }
    Ok(rising_product(vm, &(top - chosen + 1u8), chosen)? / rising_product(vm, &IBig::ONE, chosen)?)
}
