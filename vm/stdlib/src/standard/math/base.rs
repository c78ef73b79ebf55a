//! Integers in other bases.

use crate::prelude::*;

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// Writes the digits at the end of `buffer`.
#[inline]
pub fn spell(mut number: u64, base: u64, buffer: &mut [u8; 64]) -> &mut [u8] {
    let mut start = buffer.len();
    loop {
        start -= 1;
        buffer[start] = DIGITS[(number % base) as usize];
        number /= base;
        if number == 0 {
            return &mut buffer[start..];
        }
    }
}

/// The digits without `0x`, `0o` or `0b`, whichever suits the base.
pub fn without_prefix(digits: &[u8], base: u32) -> &[u8] {
    match (digits, base) {
        ([b'0', b'x' | b'X', rest @ ..], 16) | ([b'0', b'o' | b'O', rest @ ..], 8) => rest,
        ([b'0', b'b' | b'B', rest @ ..], 2) => rest,
        _ => digits,
    }
}

fn parse(vm: &Vm, text: &[u8], base: u32) -> Result<Number> {
    let (mut number, mut is_clean) = (Number::Int(0), true);
    for &byte in without_prefix(text.trim_ascii(), base) {
        match char::from(byte).to_digit(base) {
            Some(digit) => {
                number = ops::add(ops::multiply(number, Number::Int(base.into())), Number::Int(digit.into()))
            }
            None => is_clean = false,
        }
    }
    if !is_clean {
        vm.deprecated("Invalid characters passed for attempted conversion, these have been ignored")?;
    }
    Ok(number)
}

#[builtin(no_side_effects)]
fn bindec(vm: &Vm, binary_string: &[u8]) -> Result<Number> {
    parse(vm, binary_string, 2)
}

#[builtin(no_side_effects)]
fn octdec(vm: &Vm, octal_string: &[u8]) -> Result<Number> {
    parse(vm, octal_string, 8)
}

#[builtin(no_side_effects)]
fn hexdec(vm: &Vm, hex_string: &[u8]) -> Result<Number> {
    parse(vm, hex_string, 16)
}

#[builtin(no_side_effects)]
fn decbin(num: i64) -> Str {
    Str::new(spell(num as u64, 2, &mut [0; 64]))
}

#[builtin(no_side_effects)]
fn decoct(num: i64) -> Str {
    Str::new(spell(num as u64, 8, &mut [0; 64]))
}

#[builtin(no_side_effects)]
fn dechex(num: i64) -> Str {
    Str::new(spell(num as u64, 16, &mut [0; 64]))
}

#[builtin(no_side_effects)]
fn base_convert(call: &Call, num: &[u8], from_base: i64, to_base: i64) -> Result<Str> {
    call.require((2..=36).contains(&from_base), 2, "must be between 2 and 36 (inclusive)")?;
    call.require((2..=36).contains(&to_base), 3, "must be between 2 and 36 (inclusive)")?;
    match parse(call.vm, num, from_base as u32)? {
        Number::Int(number) => Ok(Str::new(spell(number as u64, to_base as u64, &mut [0; 64]))),
        Number::Float(f64::INFINITY) => {
            Err(Throw::value_error(format!("An infinite value cannot be converted to base {to_base}")))
        }
        Number::Float(number) => {
            let base = to_base as f64;
            let quotients =
                std::iter::successors(Some(number), |rest| Some((rest / base).floor()).filter(|&q| q >= 1.0));
            let mut digits: Vec<u8> = quotients.map(|rest| DIGITS[(rest % base) as usize]).collect();
            digits.reverse();
            Ok(Str::new(&digits))
        }
    }
}
