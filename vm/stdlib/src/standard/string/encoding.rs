//! Encodings and digests.

use std::net::IpAddr;

use ::sha1::Digest;
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};

use super::changed;
use crate::prelude::*;

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new()
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

#[builtin(no_side_effects)]
fn base64_encode(vm: &Vm, string: &[u8]) -> Result<String> {
    vm.reserve(string.len().div_ceil(3) * 4).map(|()| BASE64.encode(string))
}

#[builtin(no_side_effects)]
pub fn base64_decode(string: &[u8], #[default(false)] strict: bool) -> OrFalse<Vec<u8>> {
    let is_kept = |byte: &u8| match strict {
        true => !b" \t\r\n".contains(byte),
        false => byte.is_ascii_alphanumeric() || b"+/".contains(byte),
    };
    let mut digits: Vec<u8> = string.iter().copied().filter(is_kept).collect();
    if !strict && digits.len() % 4 == 1 {
        digits.pop();
    }
    OrFalse(BASE64.decode(&digits).ok().filter(|_| !digits.ends_with(b"=") || digits.len().is_multiple_of(4)))
}

pub fn hex_digits(byte: u8) -> [u8; 2] {
    [byte >> 4, byte & 15].map(|digit| b"0123456789abcdef"[usize::from(digit)])
}

pub fn hex_value(digit: u8) -> Option<u8> {
    char::from(digit).to_digit(16).map(|value| value as u8)
}

pub fn hex_pair(digits: &[u8]) -> Option<u8> {
    Some(hex_value(*digits.first()?)? << 4 | hex_value(*digits.get(1)?)?)
}

#[builtin(no_side_effects)]
fn bin2hex(vm: &Vm, string: &[u8]) -> Result<Str> {
    let mut text = Text::with_capacity(vm, 2 * string.len())?;
    text.fill(0, 2 * string.len())?;
    let pairs = text.string.as_bytes_mut().as_chunks_mut().0;
    pairs.iter_mut().zip(string).for_each(|(pair, &byte)| *pair = hex_digits(byte));
    Ok(text.string)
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
    let rotate = |byte: &mut u8| match byte.to_ascii_lowercase() {
        b'a'..=b'm' => *byte += 13,
        b'n'..=b'z' => *byte -= 13,
        _ => {}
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
    let address = <[u8; 4]>::try_from(ip).map(IpAddr::from).or(<[u8; 16]>::try_from(ip).map(IpAddr::from));
    OrFalse(address.ok().map(|address| address.to_string()))
}

/// The runs of valid UTF-8, each with whether an invalid sequence follows.
pub fn utf8_runs(mut bytes: &[u8]) -> impl Iterator<Item = (&str, bool)> {
    std::iter::from_fn(move || {
        let valid = bytes.utf8_chunks().next()?.valid();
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
