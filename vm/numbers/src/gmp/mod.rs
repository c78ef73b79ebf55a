//! The functions of `gmp` that calculate.

extension!(gmp, GMP_MEMBERS, Extension { name: "gmp" });

mod object;
mod random;
mod text;
mod theory;

use dashu_int::ops::{BitTest, DivRem, NthRoot, RemEuclid, SquareRootRem};
use dashu_int::{IBig, UBig};
use object::{Operand, State, argument, divisor, wrap};

use crate::integers::{self, bit_len, is_negative, magnitude};
use crate::prelude::*;

constants! { GMP_ROUND_ZERO = 0, GMP_ROUND_PLUSINF = 1, GMP_ROUND_MINUSINF = 2 }
// That of the release whose behaviour is followed.
register!(Constants(&[("GMP_VERSION", Constant::String("6.3.0"))]));

const MOST_BITS: i64 = i32::MAX as i64 * 64;

/// Converting the second may warn, and a handler may change the first, which therefore is not lent across that.
#[inline]
fn pair<'a>(call: &Call, first: &'a Value, second: &'a Value) -> Result<(Operand<'a>, Operand<'a>)> {
    let first = argument(call, 1, first)?;
    let first =
        if matches!(second.tag(), Tag::Object | Tag::Int | Tag::String) { first } else { Operand::Own(first.clone()) };
    Ok((first, argument(call, 2, second)?))
}

fn wrap_all<const N: usize>(vm: &Vm, numbers: [impl Into<IBig>; N]) -> Array {
    numbers.into_iter().map(|number| Value::from(wrap(vm, number))).collect()
}

/// Functions of one number or of two. In the body the arguments are `&IBig`.
macro_rules! functions {
    ($call:ident, $result:ty, $returns:tt, $finish:expr; $($name:ident($first:ident $(, $second:ident)?) = $body:expr;)*) => {$(
        #[builtin(stays_inside, returns = $returns)]
        fn $name($call: &Call, #[declared("GMP|string|int")] $first: &Value $(, #[declared("GMP|string|int")] $second: &Value)?) -> Result<$result> {
            let operands = functions!(@operands $call, $first $(, $second)?);
            let $first = &*operands.0;
            $(let $second = &*operands.1;)?
            Ok($finish($call.vm, $body))
        }
    )*};
    (@operands $call:ident, $only:ident) => { (argument($call, 1, $only)?,) };
    (@operands $call:ident, $first:ident, $second:ident) => { pair($call, $first, $second)? };
}

fn unsigned<'a>(call: &Call, number: usize, value: &'a IBig) -> Result<&'a UBig> {
    value.as_ubig().ok_or_else(|| call.value_error(number, NOT_NEGATIVE))
}

fn as_is<T>(_: &Vm, result: T) -> T {
    result
}

fn ones(number: &IBig) -> i64 {
    number.as_ubig().map_or(-1, |own| own.count_ones() as i64)
}

functions! { call, Object, "GMP", wrap;
    gmp_add(num1, num2) = num1 + num2;
    gmp_sub(num1, num2) = num1 - num2;
    gmp_mul(num1, num2) = integers::product(call.vm, num1, num2)?;
    gmp_mod(num1, num2) = num1.rem_euclid(nonzero(call, num2, "Modulo")?);
    gmp_divexact(num1, num2) = num1 / nonzero(call, num2, "Division")?;
    gmp_and(num1, num2) = num1 & num2;
    gmp_or(num1, num2) = num1 | num2;
    gmp_xor(num1, num2) = num1 ^ num2;
    gmp_gcd(num1, num2) = theory::gcd(num1, num2);
    gmp_lcm(num1, num2) = magnitude(&integers::product(call.vm, num1, num2)?) / theory::gcd(num1, num2).max(UBig::ONE);
    gmp_neg(num) = -num;
    gmp_abs(num) = magnitude(num);
    gmp_com(num) = !num;
    gmp_sqrt(num) = unsigned(call, 1, num)?.sqrt_rem().0;
    gmp_fact(num) = theory::rising_product(call.vm, &IBig::ONE, usize::try_from(unsigned(call, 1, num)?).unwrap_or(usize::MAX))?;
    gmp_nextprime(num) = theory::next_prime(call.vm, num)?;
}

functions! { call, i64, "int", as_is;
    gmp_intval(num) = object::to_int(num);
    gmp_sign(num) = num.cmp(&IBig::ZERO) as i64;
    gmp_cmp(num1, num2) = num1.cmp(num2) as i64;
    gmp_jacobi(num1, num2) = theory::kronecker(num1, num2);
    gmp_legendre(num1, num2) = theory::kronecker(num1, num2);
    gmp_kronecker(num1, num2) = theory::kronecker(num1, num2);
    gmp_popcount(num) = ones(num);
    gmp_hamdist(num1, num2) = ones(&(num1 ^ num2));
}

functions! { call, bool, "bool", as_is;
    gmp_perfect_square(num) = theory::is_square(num);
    gmp_perfect_power(num) = theory::is_power(call.vm, num)?;
}

functions! { call, Array, "array", as_is;
    gmp_sqrtrem(num) = wrap_all(call.vm, <[_; 2]>::from(unsigned(call, 1, num)?.sqrt_rem()));
    gmp_gcdext(num1, num2) = record_of(3, ["g", "s", "t"].into_iter().zip(theory::extended_gcd(num1, num2).map(|own| wrap(call.vm, own).into())));
}

functions! { call, OrFalse<Object>, "GMP|false", as_is;
    gmp_invert(num1, num2) = {
        let [common, factor, _] = theory::extended_gcd(num1, divisor(num2, "Division")?);
        OrFalse(common.is_one().then(|| wrap(call.vm, factor.rem_euclid(num2))))
    };
}

fn nonzero<'a>(call: &Call, number: &'a IBig, operation: &str) -> Result<&'a IBig> {
    if number.is_zero() {
        Err(Throw::division_by_zero(call.about(2, format!("{operation} by zero"))))
    } else {
        Ok(number)
    }
}

fn divide(call: &Call, dividend: &Value, by: &Value, rounding: i64) -> Result<[IBig; 2]> {
    let (dividend, by) = pair(call, dividend, by)?;
    let (quotient, rest) = (&*dividend).div_rem(nonzero(call, &by, "Division")?);
    Ok(match (rounding, rest.sign() == by.sign()) {
        (..=-1 | 3.., _) => {
            return Err(call.value_error(3, "must be one of GMP_ROUND_ZERO, GMP_ROUND_PLUSINF, or GMP_ROUND_MINUSINF"));
        }
        (GMP_ROUND_PLUSINF, true) if !rest.is_zero() => [quotient + 1u8, rest - &*by],
        (GMP_ROUND_MINUSINF, false) if !rest.is_zero() => [quotient - 1u8, rest + &*by],
        _ => [quotient, rest],
    })
}

macro_rules! divisions {
    ($($name:ident -> $result:ty, $returns:tt = $finish:expr;)*) => {$(
        #[builtin(stays_inside, returns = $returns)]
        fn $name(
            call: &Call,
            #[declared("GMP|string|int")] num1: &Value,
            #[declared("GMP|string|int")] num2: &Value,
            #[default(GMP_ROUND_ZERO)] rounding_mode: i64,
        ) -> Result<$result> {
            let finish: fn(&Vm, [IBig; 2]) -> $result = $finish;
            Ok(finish(call.vm, divide(call, num1, num2, rounding_mode)?))
        }
    )*};
}

divisions! {
    gmp_div_qr -> Array, "array" = wrap_all;
    gmp_div_q -> Object, "GMP" = |vm, [quotient, _]| wrap(vm, quotient);
    gmp_div -> Object, "GMP" = |vm, [quotient, _]| wrap(vm, quotient);
    gmp_div_r -> Object, "GMP" = |vm, [_, rest]| wrap(vm, rest);
}

fn root(call: &Call, num: &Value, nth: i64) -> Result<[IBig; 2]> {
    let number = argument(call, 1, num)?;
    call.require(nth > 0, 2, POSITIVE)?;
    call.require(nth % 2 == 1 || !is_negative(&number), 2, "must be odd if argument #1 ($a) is negative")?;
    let root =
        if nth as usize >= bit_len(&number) { number.signum() } else { NthRoot::nth_root(&*number, nth as usize) };
    let rest = &*number - integers::power(call.vm, &root, nth as usize)?;
    Ok([root, rest])
}

#[builtin(stays_inside, returns = "GMP")]
fn gmp_root(call: &Call, #[declared("GMP|string|int")] num: &Value, nth: i64) -> Result<Object> {
    root(call, num, nth).map(|[root, _]| wrap(call.vm, root))
}

#[builtin(stays_inside)]
fn gmp_rootrem(call: &Call, #[declared("GMP|string|int")] num: &Value, nth: i64) -> Result<Array> {
    Ok(wrap_all(call.vm, root(call, num, nth)?))
}

fn count(call: &Call, given: i64) -> Result<usize> {
    call.require(given >= 0, 2, NOT_NEGATIVE).map(|()| given as usize)
}

#[builtin(stays_inside, returns = "GMP")]
fn gmp_pow(call: &Call, #[declared("GMP|string|int")] num: &Value, exponent: i64) -> Result<Object> {
    Ok(wrap(call.vm, integers::power(call.vm, &*argument(call, 1, num)?, count(call, exponent)?)?))
}

#[builtin(stays_inside, returns = "GMP")]
fn gmp_powm(
    call: &Call,
    #[declared("GMP|string|int")] num: &Value,
    #[declared("GMP|string|int")] exponent: &Value,
    #[declared("GMP|string|int")] modulus: &Value,
) -> Result<Object> {
    let (base, exponent) = pair(call, num, exponent).map(|(base, exponent)| (base.clone(), exponent.clone()))?;
    let modulus = argument(call, 3, modulus)?;
    Ok(wrap(
        call.vm,
        integers::power_modulo(&base, unsigned(call, 2, &exponent)?, magnitude(divisor(&modulus, "Modulo")?)),
    ))
}

#[builtin(stays_inside)]
fn gmp_prob_prime(
    call: &Call,
    #[declared("GMP|string|int")] num: &Value,
    #[default(10)] repetitions: i64,
) -> Result<i64> {
    theory::primality(call.vm, &magnitude(&*argument(call, 1, num)?), repetitions)
}

#[builtin(stays_inside, returns = "GMP")]
fn gmp_binomial(call: &Call, #[declared("GMP|string|int")] n: &Value, k: i64) -> Result<Object> {
    let top = argument(call, 1, n)?.clone();
    Ok(wrap(call.vm, theory::binomial(call.vm, &top, count(call, k)?)?))
}

fn bit_index(call: &Call, index: i64) -> Result<usize> {
    call.require((0..MOST_BITS).contains(&index), 2, "must be between 0 and 2147483647 * 64").map(|()| index as usize)
}

#[builtin(stays_inside)]
fn gmp_setbit(call: &Call, #[instance_of("GMP")] num: &Object, index: i64, #[default(true)] value: bool) -> Result<()> {
    let (state, index) = (num.native::<State>(), bit_index(call, index)?);
    if state.get().bit(index) != value {
        integers::reserve_bits(call.vm, index)?;
        let changed = &*state.get() ^ IBig::ONE << index;
        state.set(changed);
    }
    Ok(())
}

#[builtin(stays_inside)]
fn gmp_clrbit(call: &Call, #[instance_of("GMP")] num: &Object, index: i64) -> Result<()> {
    gmp_setbit(call, num, index, false)
}

#[builtin(stays_inside)]
fn gmp_testbit(call: &Call, #[declared("GMP|string|int")] num: &Value, index: i64) -> Result<bool> {
    Ok(argument(call, 1, num)?.bit(bit_index(call, index)?))
}

fn first_one(number: &IBig, start: usize) -> i64 {
    (number >> start.min(bit_len(number))).trailing_zeros().map_or(-1, |zeros| (start + zeros) as i64)
}

#[builtin(stays_inside)]
fn gmp_scan0(call: &Call, #[declared("GMP|string|int")] num1: &Value, start: i64) -> Result<i64> {
    Ok(first_one(&!&*argument(call, 1, num1)?, bit_index(call, start)?))
}

#[builtin(stays_inside)]
fn gmp_scan1(call: &Call, #[declared("GMP|string|int")] num1: &Value, start: i64) -> Result<i64> {
    Ok(first_one(&*argument(call, 1, num1)?, bit_index(call, start)?))
}
