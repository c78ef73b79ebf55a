//! The functions of `bcmath`, which take and give strings.

extension!(bcmath, BCMATH_MEMBERS, Extension { name: "bcmath" });

mod decimal;
mod number;

use dashu_int::{IBig, Sign};
use decimal::Decimal;

use crate::integers::{self, is_negative, is_odd, magnitude};
use crate::prelude::*;

const SCALE: &str = "bcmath.scale";
const MOST_DIGITS: i64 = i32::MAX as i64;
const MALFORMED: &str = "is not well-formed";
const HAS_FRACTION: &str = "cannot have a fractional part";

register!(Settings(&[Setting::new(SCALE, "0").admitted_by(|_, _, value| Ok(scale_in(value).is_some()))]));

fn scale_in(setting: &[u8]) -> Option<usize> {
    let scale = str::from_utf8(setting).ok()?.trim().parse().unwrap_or(0);
    (0..=MOST_DIGITS).contains(&scale).then_some(scale as usize)
}

#[inline]
fn given_scale(call: &Call, number: usize, scale: Option<i64>) -> Result<Option<usize>> {
    call.require(
        scale.is_none_or(|scale| (0..=MOST_DIGITS).contains(&scale)),
        number,
        "must be between 0 and 2147483647",
    )?;
    Ok(scale.map(|scale| scale as usize))
}

#[inline]
fn scale_of(call: &Call, number: usize, scale: Option<i64>) -> Result<usize> {
    let default = || call.vm.changed_setting(SCALE).and_then(|setting| scale_in(&setting)).unwrap_or(0);
    Ok(given_scale(call, number, scale)?.unwrap_or_else(default))
}

#[inline]
fn parse(call: &Call, number: usize, text: &[u8]) -> Result<Decimal> {
    Decimal::parse(text).ok_or_else(|| call.value_error(number, MALFORMED))
}

#[inline]
fn operands(call: &Call, left: &[u8], right: &[u8], scale: Option<i64>) -> Result<(usize, Decimal, Decimal)> {
    Ok((scale_of(call, 3, scale)?, parse(call, 1, left)?, parse(call, 2, right)?))
}

macro_rules! operations {
    ($($name:ident = $method:ident),*) => {$(
        #[builtin(no_side_effects)]
        fn $name(call: &Call, num1: &[u8], num2: &[u8], #[default(None)] scale: Option<i64>) -> Result<Str> {
            let (scale, left, right) = operands(call, num1, num2, scale)?;
            left.$method(call.vm, &right)?.at(call.vm, scale)?.text(call.vm)
        }
    )*};
}

operations!(bcadd = add, bcsub = subtract, bcmul = multiply, bcmod = remainder);

#[builtin(no_side_effects)]
fn bcdiv(call: &Call, num1: &[u8], num2: &[u8], #[default(None)] scale: Option<i64>) -> Result<Str> {
    let (scale, left, right) = operands(call, num1, num2, scale)?;
    left.divide(call.vm, &right, scale)?.text(call.vm)
}

#[builtin(no_side_effects)]
fn bcdivmod(call: &Call, num1: &[u8], num2: &[u8], #[default(None)] scale: Option<i64>) -> Result<Array> {
    let (vm, (scale, left, right)) = (call.vm, operands(call, num1, num2, scale)?);
    [left.divide(vm, &right, 0)?, left.remainder(vm, &right)?.at(vm, scale)?]
        .iter()
        .map(|own| own.text(vm).map(Value::from))
        .collect()
}

#[builtin(no_side_effects)]
fn bccomp(call: &Call, num1: &[u8], num2: &[u8], #[default(None)] scale: Option<i64>) -> Result<i64> {
    let (scale, left, right) = operands(call, num1, num2, scale)?;
    compare_at(call.vm, left, right, scale)
}

fn compare_at(vm: &Vm, left: Decimal, right: Decimal, scale: usize) -> Result<i64> {
    let scale = scale.min(left.scale.max(right.scale));
    Ok(left.at(vm, scale)?.units.cmp(&right.at(vm, scale)?.units) as i64)
}

/// The inner error says what is wrong with it.
fn exponent_in(vm: &Vm, exponent: &Decimal) -> Result<Result<i64, &'static str>> {
    Ok(exponent.whole(vm)?.ok_or(HAS_FRACTION).and_then(|whole| whole.try_into().map_err(|_| "is too large")))
}

#[builtin(no_side_effects)]
fn bcpow(call: &Call, num: &[u8], exponent: &[u8], #[default(None)] scale: Option<i64>) -> Result<Str> {
    let (vm, (scale, base, exponent)) = (call.vm, operands(call, num, exponent, scale)?);
    let exponent = exponent_in(vm, &exponent)?.map_err(|flaw| call.value_error(2, flaw))?;
    base.power(vm, exponent, scale)?.at(vm, scale)?.text(vm)
}

/// `first` is the number of the exponent's argument. The result has the sign that the whole power would have.
fn power_modulo(call: &Call, base: IBig, first: usize, exponent: &Decimal, modulus: &Decimal) -> Result<Decimal> {
    let exponent = exponent.whole(call.vm)?.ok_or_else(|| call.value_error(first, HAS_FRACTION))?;
    call.require(!is_negative(&exponent), first, NOT_NEGATIVE)?;
    let modulus = modulus.whole(call.vm)?.ok_or_else(|| call.value_error(first + 1, HAS_FRACTION))?;
    if modulus.is_zero() {
        return Err(Throw::division_by_zero("Modulo by zero"));
    }
    let sign = if is_odd(&exponent) { base.sign() } else { Sign::Positive };
    Ok(IBig::from_parts(
        sign,
        integers::power_modulo(magnitude(&base).as_ibig(), &magnitude(&exponent), magnitude(&modulus)),
    )
    .into())
}

#[builtin(no_side_effects)]
fn bcpowmod(
    call: &Call,
    num: &[u8],
    exponent: &[u8],
    modulus: &[u8],
    #[default(None)] scale: Option<i64>,
) -> Result<Str> {
    let (vm, scale) = (call.vm, scale_of(call, 4, scale)?);
    let (base, exponent, modulus) = (parse(call, 1, num)?, parse(call, 2, exponent)?, parse(call, 3, modulus)?);
    let base = base.whole(vm)?.ok_or_else(|| call.value_error(1, HAS_FRACTION))?;
    power_modulo(call, base, 2, &exponent, &modulus)?.at(vm, scale)?.text(vm)
}

#[builtin(no_side_effects)]
fn bcsqrt(call: &Call, num: &[u8], #[default(None)] scale: Option<i64>) -> Result<Str> {
    let scale = scale_of(call, 2, scale)?;
    parse(call, 1, num)?.root(call.vm, scale)?.ok_or_else(|| call.value_error(1, NOT_NEGATIVE))?.text(call.vm)
}

#[builtin(stays_inside)]
fn bcscale(call: &Call, #[default(None)] scale: Option<i64>) -> Result<usize> {
    let earlier = scale_of(call, 1, None)?;
    given_scale(call, 1, scale)?
        .inspect(|scale| _ = call.vm.change_setting(SCALE.as_bytes(), scale.to_string().as_bytes()));
    Ok(earlier)
}

#[builtin(no_side_effects)]
fn bcfloor(call: &Call, num: &[u8]) -> Result<Str> {
    parse(call, 1, num)?.round(call.vm, 0, b"NegativeInfinity")?.text(call.vm)
}

#[builtin(no_side_effects)]
fn bcceil(call: &Call, num: &[u8]) -> Result<Str> {
    parse(call, 1, num)?.round(call.vm, 0, b"PositiveInfinity")?.text(call.vm)
}

/// `number` is that of the precision's argument.
fn round(call: &Call, value: &Decimal, number: usize, precision: i64, mode: Option<&Object>) -> Result<Decimal> {
    call.require(precision <= MOST_DIGITS, number, "must be between -9223372036854775808 and 2147483647")?;
    let name = mode.and_then(|case| case.get(0).into_str().ok());
    value.round(call.vm, precision, name.as_deref().unwrap_or(b"HalfAwayFromZero"))
}

#[builtin(no_side_effects)]
fn bcround(
    call: &Call,
    num: &[u8],
    #[default(0)] precision: i64,
    #[optional("RoundingMode::HalfAwayFromZero")]
    #[instance_of("RoundingMode")]
    mode: Option<&Object>,
) -> Result<Str> {
    round(call, &parse(call, 1, num)?, 2, precision, mode)?.text(call.vm)
}
