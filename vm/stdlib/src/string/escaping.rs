//! Backslash escapes, and the characters that are special in HTML.

use super::ByteSet;
use super::encoding::hex_value;
use crate::prelude::*;

functions! { addcslashes, addslashes, htmlspecialchars, htmlspecialchars_decode, quotemeta, stripcslashes, stripslashes }

constants! {
    ENT_NOQUOTES = 0, ENT_COMPAT = 2, ENT_QUOTES = 3, ENT_IGNORE = 4, ENT_SUBSTITUTE = 8, ENT_HTML401 = 0, ENT_XML1 = 16,
    ENT_XHTML = 32, ENT_HTML5 = 48, HTML_SPECIALCHARS = 0, HTML_ENTITIES = 1,
}

const SINGLE_QUOTES: i64 = ENT_QUOTES & !ENT_COMPAT;
const DEFAULT_FLAGS: i64 = ENT_QUOTES | ENT_SUBSTITUTE | ENT_HTML401;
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
    let mut text = Text::with_capacity(vm, string.len())?;
    escape_into(&mut text, string, special, escape).map(|()| text.string)
}

#[builtin(no_side_effects)]
fn addslashes(vm: &Vm, string: &[u8]) -> Result<Str> {
    escaped(vm, string, &const { ByteSet::of(b"\0'\"\\") }, |text, byte| {
        text.push([b'\\', if byte == 0 { b'0' } else { byte }])
    })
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
fn stripslashes(string: &[u8]) -> Vec<u8> {
    let mut bytes = string.iter().copied();
    let next = || match bytes.next()? {
        b'\\' => bytes.next().map(|byte| if byte == b'0' { 0 } else { byte }),
        byte => Some(byte),
    };
    std::iter::from_fn(next).collect()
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
fn htmlspecialchars(
    vm: &Vm,
    string: &[u8],
    #[default(DEFAULT_FLAGS)] flags: i64,
    #[default(None)] encoding: Option<&[u8]>,
    #[default(true)] double_encode: bool,
) -> Result<Str> {
    if encoding.is_some_and(|name| !name.is_empty() && !name.eq_ignore_ascii_case(b"utf-8")) {
        return Err(Throw::unsupported("encodings other than UTF-8"));
    } else if !double_encode && string.contains(&b'&') {
        return Err(Throw::unsupported("htmlspecialchars() without double_encode"));
    }
    let escape = |text: &mut Text, byte: u8| match byte {
        b'&' => text.push("&amp;"),
        b'<' => text.push("&lt;"),
        b'>' => text.push("&gt;"),
        b'"' if flags & ENT_COMPAT != 0 => text.push("&quot;"),
        b'\'' if flags & SINGLE_QUOTES != 0 => text.push(if flags & ENT_XML1 != 0 { "&apos;" } else { "&#039;" }),
        _ => text.push([byte]),
    };
    let mut text = Text::with_capacity(vm, string.len())?;
    for (valid, is_cut) in utf8_runs(string) {
        escape_into(&mut text, valid.as_bytes(), &const { ByteSet::of(b"&<>\"'") }, escape)?;
        match flags & (ENT_IGNORE | ENT_SUBSTITUTE) {
            0 if is_cut => return Ok(Str::empty()),
            ENT_SUBSTITUTE if is_cut => text.push("\u{fffd}")?,
            _ => {}
        }
    }
    Ok(text.string)
}

/// The runs of valid UTF-8, each with whether an invalid sequence follows. That is as long as its first byte promises,
/// or up to the next byte that can start a character.
pub fn utf8_runs(mut bytes: &[u8]) -> impl Iterator<Item = (&str, bool)> {
    std::iter::from_fn(move || {
        let valid = bytes.utf8_chunks().next()?.valid();
        bytes = &bytes[valid.len()..];
        let Some(&lead) = bytes.split_off_first() else { return Some((valid, false)) };
        let promised = if (0xc2..=0xf4).contains(&lead) { lead.leading_ones() as usize - 1 } else { 0 };
        bytes = &bytes[bytes.iter().take(promised).take_while(|byte| matches!(byte, 0x80..0xc2 | 0xf5..)).count()..];
        Some((valid, true))
    })
}

/// The special character that the text after an ampersand stands for, and the length of that text.
fn special_entity(text: &[u8], flags: i64) -> Option<(u8, usize)> {
    let end =
        text.iter().position(|&byte| !byte.is_ascii_alphanumeric() && byte != b'#').filter(|&end| text[end] == b';')?;
    let code = |digits, base| u8::from_str_radix(str::from_utf8(digits).ok()?, base).ok();
    let byte = match &text[..end] {
        b"amp" => b'&',
        b"lt" => b'<',
        b"gt" => b'>',
        b"quot" => b'"',
        b"apos" if flags & ENT_HTML5 != ENT_HTML401 => b'\'',
        [b'#', b'x' | b'X', digits @ ..] => code(digits, 16)?,
        [b'#', digits @ ..] => code(digits, 10)?,
        _ => return None,
    };
    let is_wanted = match byte {
        b'"' => flags & ENT_COMPAT != 0,
        b'\'' => flags & SINGLE_QUOTES != 0,
        _ => b"&<>".contains(&byte),
    };
    is_wanted.then_some((byte, end + 1))
}

#[builtin(no_side_effects)]
fn htmlspecialchars_decode(mut string: &[u8], #[default(DEFAULT_FLAGS)] flags: i64) -> Vec<u8> {
    let mut plain = Vec::with_capacity(string.len());
    while let Some(&byte) = string.split_off_first() {
        let (byte, len) = (byte == b'&').then(|| special_entity(string, flags)).flatten().unwrap_or((byte, 0));
        plain.push(byte);
        string = &string[len..];
    }
    plain
}
