//! Backslash escapes and quoting.

use super::ByteSet;
use super::encoding::hex_value;
use crate::prelude::*;

/// The bytes 7 to 13 as C escapes them.
const CONTROL_LETTERS: &[u8] = b"abtnvfr";

/// Copies `string` to `text`, except that `escape` writes each special byte.
fn escape_into(
    text: &mut Text,
    mut string: &[u8],
    special: &ByteSet,
    escape: impl Fn(&mut Text, u8) -> Result<()>,
) -> Result<()> {
    loop {
        let (plain, rest) = string.split_at(special.run(string, false));
        text.push(plain)?;
        let Some((&byte, rest)) = rest.split_first() else { return Ok(()) };
        escape(text, byte)?;
        string = rest;
    }
}

fn escaped(vm: &Vm, string: &[u8], special: &ByteSet, escape: impl Fn(&mut Text, u8) -> Result<()>) -> Result<Str> {
    let mut text = Text::with_capacity(vm, string.len() + string.len() / 8)?;
    escape_into(&mut text, string, special, escape).map(|()| text.string)
}

#[builtin(no_side_effects)]
pub fn addslashes(vm: &Vm, string: &[u8]) -> Result<Str> {
    if memchr::memchr(0, string).is_some() {
        let special = &const { ByteSet::of(b"\0'\"\\") };
        return escaped(vm, string, special, |text, byte| text.push([b'\\', if byte == 0 { b'0' } else { byte }]));
    }
    let (mut text, mut done) = (Text::with_capacity(vm, string.len() + string.len() / 8)?, 0);
    for at in memchr::memchr3_iter(b'\'', b'"', b'\\', string) {
        text.push_all(&[&string[std::mem::replace(&mut done, at)..at], b"\\"])?;
    }
    text.push(&string[done..]).map(|()| text.string)
}

#[builtin(no_side_effects)]
fn quotemeta(vm: &Vm, string: &[u8]) -> Result<Str> {
    escaped(vm, string, &const { ByteSet::of(b".\\+*?[^$()]") }, |text, byte| text.push([b'\\', byte]))
}

#[builtin(no_side_effects)]
fn addcslashes(call: &Call, string: &[u8], characters: &[u8]) -> Result<Str> {
    if string.is_empty() {
        return Ok(Str::empty());
    }
    escaped(call.vm, string, &ByteSet::with_ranges(call, characters)?, |text, byte| match byte {
        b' '..=b'~' => text.push([b'\\', byte]),
        7..=13 => text.push([b'\\', CONTROL_LETTERS[usize::from(byte - 7)]]),
        _ => text.push(format!("\\{byte:03o}")),
    })
}

#[builtin(no_side_effects)]
fn stripslashes(vm: &Vm, mut string: &[u8]) -> Result<Str> {
    let mut text = Text::with_capacity(vm, string.len())?;
    while let Some(at) = super::find_byte(string, b'\\') {
        text.push(&string[..at])?;
        string = &string[at + 1..];
        string.split_off_first().map_or(Ok(()), |&byte| text.push([if byte == b'0' { 0 } else { byte }]))?;
    }
    text.push(string).map(|()| text.string)
}

#[builtin(no_side_effects)]
fn stripcslashes(mut string: &[u8]) -> Vec<u8> {
    let number = |digits: &[u8], base: u8, most: usize| {
        let values = digits.iter().take(most).map_while(|&digit| hex_value(digit).filter(|&value| value < base));
        values.fold((0u8, 0), |(sum, len), value| (sum.wrapping_mul(base) + value, len + 1))
    };
    let mut plain = Vec::with_capacity(string.len());
    while let Some(&byte) = string.split_off_first() {
        let (byte, len) = match *string {
            _ if byte != b'\\' => (byte, 0),
            [] => (byte, 0),
            [b'x', digit, ..] if digit.is_ascii_hexdigit() => {
                string = &string[1..];
                number(string, 16, 2)
            }
            [b'0'..=b'7', ..] => number(string, 8, 3),
            [letter, ..] => {
                (CONTROL_LETTERS.iter().position(|&known| known == letter).map_or(letter, |at| at as u8 + 7), 1)
            }
        };
        plain.push(byte);
        string = &string[len..];
    }
    plain
}

#[builtin(no_side_effects)]
fn escapeshellarg(call: &Call, arg: &[u8]) -> Result<Str> {
    call.require(!arg.contains(&0), 1, "must not contain any null bytes")?;
    let mut text = Text::new(call.vm);
    text.push("'")?;
    for chunk in arg.utf8_chunks() {
        escape_into(&mut text, chunk.valid().as_bytes(), &ByteSet::of(b"'"), |text, _| text.push(r"'\''"))?;
    }
    text.push("'").map(|()| text.string)
}
