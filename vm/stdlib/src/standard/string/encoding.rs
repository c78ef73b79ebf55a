//! Encodings and digests.

use std::net::IpAddr;
use std::sync::LazyLock;

use ::sha1::Digest;
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurposeConfig};

use super::{ByteSet, changed};
use crate::prelude::*;

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
static BASE64: LazyLock<base64::engine::Simd> = LazyLock::new(|| base64::engine::Simd::standard(LENIENT));
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
static BASE64: LazyLock<base64::engine::GeneralPurpose> =
    LazyLock::new(|| base64::engine::GeneralPurpose::new(&base64::alphabet::STANDARD, LENIENT));

const LENIENT: GeneralPurposeConfig = GeneralPurposeConfig::new()
    .with_decode_allow_trailing_bits(true)
    .with_decode_padding_mode(DecodePaddingMode::Indifferent);

#[builtin(no_side_effects)]
pub fn base64_encode(vm: &Vm, string: &[u8]) -> Result<Str> {
    written(vm, string.len().div_ceil(3) * 4, |room| BASE64.encode_slice(string, room).expect("there is room"))
}

#[builtin(no_side_effects)]
fn base64_decode(vm: &Vm, string: &[u8], #[default(false)] strict: bool) -> Result<OrFalse<Str>> {
    vm.reserve(string.len() / 4 * 3).map(|()| OrFalse(from_base64(string, strict)))
}

pub fn from_base64(string: &[u8], strict: bool) -> Option<Str> {
    let decode = |digits: &[u8]| {
        let mut bytes = Str::with_capacity(base64::decoded_len_estimate(digits.len()));
        bytes.push_repeated(0, base64::decoded_len_estimate(digits.len()));
        let len = BASE64.decode_slice(digits, bytes.as_bytes_mut()).ok()?;
        bytes.truncate(len);
        (!digits.ends_with(b"=") || digits.len().is_multiple_of(4)).then_some(bytes)
    };
    if let Some(bytes) = decode(string) {
        return Some(bytes);
    }
    const DIGITS: ByteSet = ByteSet::of(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/");
    let is_kept =
        |byte: &u8| if strict { !matches!(byte, b' ' | b'\t' | b'\r' | b'\n') } else { DIGITS.contains(*byte) };
    let mut digits = string.to_vec();
    digits.retain(is_kept);
    if !strict && digits.len() % 4 == 1 {
        digits.pop();
    }
    decode(&digits)
}

/// With no table and no branch, so that a loop of it is vectorized.
#[inline(always)]
pub fn hex_digits(byte: u8) -> [u8; 2] {
    let digit = |value: u8| value + if value < 10 { b'0' } else { b'a' - 10 };
    [digit(byte >> 4), digit(byte & 15)]
}

/// A byte as quoted-printable text and URLs write it, after `sign`.
#[inline]
pub fn escaped_byte(sign: u8, byte: u8) -> [u8; 3] {
    let [high, low] = hex_digits(byte).map(|digit| digit.to_ascii_uppercase());
    [sign, high, low]
}

#[inline]
pub fn hex_value(digit: u8) -> Option<u8> {
    char::from(digit).to_digit(16).map(|value| value as u8)
}

pub fn hex_pair(digits: &[u8]) -> Option<u8> {
    Some(hex_value(*digits.first()?)? << 4 | hex_value(*digits.get(1)?)?)
}

#[builtin(no_side_effects)]
fn bin2hex(vm: &Vm, string: &[u8]) -> Result<Str> {
    written(vm, 2 * string.len(), |room| {
        room.as_chunks_mut().0.iter_mut().zip(string).for_each(|(pair, &byte)| *pair = hex_digits(byte));
        room.len()
    })
}

#[builtin(no_side_effects)]
fn hex2bin(call: &Call, string: &[u8]) -> Result<OrFalse<Vec<u8>>> {
    let bytes: Option<Vec<u8>> = string.chunks(2).map(hex_pair).collect();
    if string.len() % 2 == 1 {
        call.warning("Hexadecimal input string must have an even length")?;
    } else if bytes.is_none() {
        call.warning("Input string must be hexadecimal string")?;
    }
    Ok(OrFalse(bytes))
}

#[builtin(no_side_effects)]
fn crc32(string: &[u8]) -> i64 {
    crc32fast::hash(string).into()
}

pub fn digest_text(vm: &Vm, digest: &[u8], binary: bool) -> Result<Str> {
    if binary { Ok(Str::new(digest)) } else { bin2hex(vm, digest) }
}

#[builtin(no_side_effects)]
fn md5(vm: &Vm, string: &[u8], #[default(false)] binary: bool) -> Result<Str> {
    digest_text(vm, &::md5::Md5::digest(string), binary)
}

#[builtin(no_side_effects)]
fn sha1(vm: &Vm, string: &[u8], #[default(false)] binary: bool) -> Result<Str> {
    digest_text(vm, &::sha1::Sha1::digest(string), binary)
}

#[builtin(no_side_effects)]
pub fn str_rot13(string: &Str) -> Str {
    let rotate = |byte: &mut u8| {
        let letter = (*byte | 0x20).wrapping_sub(b'a');
        *byte = byte.wrapping_add(u8::from(letter < 13) * 26).wrapping_sub(u8::from(letter < 26) * 13);
    };
    changed(string, |bytes| bytes.iter_mut().for_each(rotate))
}

#[builtin(no_side_effects)]
fn ip2long(call: &Call, ip: &[u8]) -> Result<OrFalse<i64>> {
    call.require(!ip.contains(&0), 1, "must not contain any null bytes")?;
    let address = str::from_utf8(ip).ok().and_then(|text| text.parse::<std::net::Ipv4Addr>().ok());
    Ok(OrFalse(address.map(|address| address.to_bits().into())))
}

#[builtin(no_side_effects)]
fn long2ip(ip: i64) -> String {
    std::net::Ipv4Addr::from_bits(ip as u32).to_string()
}

/// The length of the invalid UTF-8 that some bytes start with: as long as its first byte promises, or up to the next
/// byte that can start a character.
pub fn invalid_length(bytes: &[u8]) -> usize {
    let promised = if (0xc2..=0xf4).contains(&bytes[0]) { bytes[0].leading_ones() as usize - 1 } else { 0 };
    1 + bytes[1..].iter().take(promised).take_while(|byte| matches!(byte, 0x80..0xc2 | 0xf5..)).count()
}

#[builtin(no_side_effects)]
fn inet_pton(call: &Call, ip: &[u8]) -> Result<OrFalse<Vec<u8>>> {
    call.require(!ip.contains(&0), 1, "must not contain any null bytes")?;
    Ok(OrFalse(str::from_utf8(ip).ok().and_then(|text| text.parse().ok()).map(|address| match address {
        IpAddr::V4(address) => address.octets().into(),
        IpAddr::V6(address) => address.octets().into(),
    })))
}

#[builtin(no_side_effects)]
fn inet_ntop(ip: &[u8]) -> OrFalse<String> {
    // The C library writes an IPv4-compatible address with dots, which Rust does only for a mapped one.
    if let Some(&last) = ip.strip_prefix(&[0; 12]).and_then(|rest| rest.as_array::<4>())
        && last[..2] != [0, 0]
    {
        return OrFalse(Some(format!("::{}", IpAddr::from(last))));
    }
    let address = <[u8; 4]>::try_from(ip).map(IpAddr::from).or(<[u8; 16]>::try_from(ip).map(IpAddr::from));
    OrFalse(address.ok().map(|address| address.to_string()))
}

/// The runs of valid UTF-8, each with whether an invalid sequence follows.
pub fn utf8_runs(mut bytes: &[u8]) -> impl Iterator<Item = (&str, bool)> {
    let mut whole = simdutf8::basic::from_utf8(bytes).ok().filter(|whole| !whole.is_empty());
    std::iter::from_fn(move || {
        let valid = whole.take().or_else(|| Some(bytes.utf8_chunks().next()?.valid()))?;
        let rest = &bytes[valid.len()..];
        bytes = if rest.is_empty() { rest } else { &rest[invalid_length(rest)..] };
        Some((valid, !rest.is_empty()))
    })
}

#[builtin(no_side_effects, deprecated = "8.2, visit the php.net documentation for various alternatives")]
fn utf8_encode(string: &[u8]) -> Str {
    Str::from(&*crate::shared::charset::LATIN1.decode(string, "").text)
}

#[builtin(no_side_effects, deprecated = "8.2, visit the php.net documentation for various alternatives")]
fn utf8_decode(string: &[u8]) -> Vec<u8> {
    let characters = utf8_runs(string).flat_map(|(run, is_cut)| run.chars().chain(is_cut.then_some('?')));
    characters.map(|character| character.try_into().unwrap_or(b'?')).collect()
}
