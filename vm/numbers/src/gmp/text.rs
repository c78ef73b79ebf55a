//! Numbers as digits and as bytes.

use dashu_int::{IBig, Sign, UBig};

use super::object::{argument, initial, wrap};
use crate::integers::{bit_len, is_negative, magnitude};
use crate::prelude::*;

constants! { GMP_MSW_FIRST = 1, GMP_LSW_FIRST = 2, GMP_LITTLE_ENDIAN = 4, GMP_BIG_ENDIAN = 8, GMP_NATIVE_ENDIAN = 16 }

/// Up to base 36, case does not matter.
const DIGITS: &[u8; 62] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const USUAL_ORDER: i64 = GMP_MSW_FIRST | GMP_NATIVE_ENDIAN;

/// With no base, a prefix gives it. As in GMP, spaces do not count.
pub fn parse(text: &[u8], base: u32) -> Option<IBig> {
    let text = text.trim_ascii_start();
    let (sign, text) = text.strip_prefix(b"-").map_or((Sign::Positive, text), |rest| (Sign::Negative, rest));
    let (base, digits) = match (base, text) {
        (0 | 16, [b'0', b'x' | b'X', digits @ ..]) => (16, digits),
        (0 | 8, [b'0', b'o' | b'O', digits @ ..]) => (8, digits),
        (0 | 2, [b'0', b'b' | b'B', digits @ ..]) => (2, digits),
        (0, _) => (if text.starts_with(b"0") { 8 } else { 10 }, text),
        _ => (base, text),
    };
    let digits: Vec<_> = digits.iter().copied().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let number = match base {
        _ if digits.is_empty() || !digits.iter().all(u8::is_ascii_alphanumeric) => return None,
        ..=36 => UBig::from_str_radix(str::from_utf8(&digits).ok()?, base),
        _ => UBig::from_digits(
            base.into(),
            &digits
                .iter()
                .filter_map(|digit| Some(DIGITS.iter().position(|own| own == digit)? as u64))
                .collect::<Vec<_>>(),
        ),
    };
    Some(IBig::from_parts(sign, number.ok()?))
}

/// A negative base asks for capitals.
pub fn format(vm: &Vm, number: &IBig, base: i64) -> Result<Str> {
    vm.reserve(2 * bit_len(number) / base.unsigned_abs().ilog2() as usize)?;
    Ok(Str::new(&match base {
        _ if number.is_zero() => "0".into(),
        ..0 => format!("{:#}", number.in_radix(-base as u8)).into_bytes(),
        0..=36 => number.in_radix(base as u8).to_string().into_bytes(),
        _ => {
            let digits = magnitude(number).to_digits(base as u64).into_iter().map(|digit| DIGITS[digit as usize]);
            is_negative(number).then_some(b'-').into_iter().chain(digits).collect()
        }
    }))
}

#[builtin(stays_inside, returns = "GMP")]
fn gmp_init(call: &Call, #[declared("string|int")] num: &Value, #[default(0)] base: i64) -> Result<Object> {
    if num.as_object().is_some_and(|object| object.class().is_builtin("GMP")) {
        return Err(call.wrong_type(1, "string|int", num));
    }
    let num = call.coerce(1, num, <OneOf<{ STRING | INT }> as minivm_runtime::builtin::Argument>::TYPES)?;
    Ok(wrap(call.vm, initial(call, &num, base)?))
}

#[builtin(stays_inside)]
fn gmp_strval(call: &Call, #[declared("GMP|string|int")] num: &Value, #[default(10)] base: i64) -> Result<Str> {
    call.require(matches!(base, -36..=-2 | 2..=62), 2, "must be between 2 and 62, or -2 and -36")?;
    format(call.vm, &*argument(call, 1, num)?, base)
}

/// Turns bytes with the least first into the order that the flags ask for, or back.
fn reorder(call: &Call, bytes: &mut [u8], word_size: usize, flags: i64) -> Result<()> {
    let (order, endian) =
        (flags & (GMP_MSW_FIRST | GMP_LSW_FIRST), flags & (GMP_LITTLE_ENDIAN | GMP_BIG_ENDIAN | GMP_NATIVE_ENDIAN));
    call.require(order.count_ones() <= 1, 3, "cannot use multiple word order options")?;
    call.require(endian.count_ones() <= 1, 3, "cannot use multiple endian options")?;
    let is_most_first = order != GMP_LSW_FIRST;
    if is_most_first {
        bytes.reverse();
    }
    if is_most_first != (endian == GMP_BIG_ENDIAN) {
        bytes.chunks_mut(word_size).for_each(<[u8]>::reverse);
    }
    Ok(())
}

fn word_size_of(call: &Call, given: i64) -> Result<usize> {
    call.require(given >= 1, 2, "must be greater than or equal to 1").map(|()| given as usize)
}

#[builtin(stays_inside, returns = "GMP")]
fn gmp_import(
    call: &Call,
    data: &[u8],
    #[default(1)] word_size: i64,
    #[default(USUAL_ORDER, "GMP_MSW_FIRST | GMP_NATIVE_ENDIAN")] flags: i64,
) -> Result<Object> {
    let (mut bytes, word_size) = (data.to_vec(), word_size_of(call, word_size)?);
    reorder(call, &mut bytes, word_size, flags)?;
    call.require(data.len().is_multiple_of(word_size), 1, "must be a multiple of argument #2 ($word_size)")?;
    Ok(wrap(call.vm, UBig::from_le_bytes(&bytes)))
}

#[builtin(stays_inside)]
fn gmp_export(
    call: &Call,
    #[declared("GMP|string|int")] num: &Value,
    #[default(1)] word_size: i64,
    #[default(USUAL_ORDER, "GMP_MSW_FIRST | GMP_NATIVE_ENDIAN")] flags: i64,
) -> Result<Vec<u8>> {
    let (mut bytes, word_size) =
        (magnitude(&*argument(call, 1, num)?).to_le_bytes().into_vec(), word_size_of(call, word_size)?);
    call.vm.reserve(bytes.len().next_multiple_of(word_size))?;
    bytes.resize(bytes.len().next_multiple_of(word_size), 0);
    reorder(call, &mut bytes, word_size, flags).map(|()| bytes)
}
