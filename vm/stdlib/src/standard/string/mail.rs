//! The encodings of mail bodies: quoted-printable and uuencode.

use super::encoding::{escaped_byte, hex_pair};
use crate::prelude::*;

#[builtin(no_side_effects)]
fn quoted_printable_encode(vm: &Vm, mut string: &[u8]) -> Result<Str> {
    const WIDTH: usize = 75;
    let (mut text, mut column) = (Text::with_capacity(vm, string.len())?, 0);
    while let Some(&byte) = string.split_off_first() {
        if byte == b'\r'
            && let Some(rest) = string.strip_prefix(b"\n")
        {
            text.push("\r\n")?;
            (string, column) = (rest, 0);
            continue;
        }
        let is_escaped = !(b' '..=b'~').contains(&byte) || byte == b'=' || (byte == b' ' && string.starts_with(b"\r"));
        let width = if is_escaped { 3 } else { 1 };
        // The rest of a UTF-8 character has to fit as well.
        let needed = match byte {
            ..0x80 => width,
            0x80..0xe0 => 6,
            0xe0..0xf0 => 9,
            0xf0..0xf5 => 12,
            0xf5.. => 0,
        };
        if needed > 0 && column + needed > WIDTH {
            text.push("=\r\n")?;
            column = 0;
        }
        column += width;
        if is_escaped { text.push(escaped_byte(b'=', byte)) } else { text.push([byte]) }?;
    }
    Ok(text.string)
}

#[builtin(no_side_effects)]
fn quoted_printable_decode(mut string: &[u8]) -> Vec<u8> {
    let mut decoded = Vec::with_capacity(string.len());
    while let Some(&byte @ 1..) = string.split_off_first() {
        if byte != b'=' {
            decoded.push(byte);
        } else if let Some(escaped) = hex_pair(string) {
            decoded.push(escaped);
            string = &string[2..];
        } else {
            match &string[string.iter().take_while(|byte| b" \t".contains(byte)).count()..] {
                [b'\r', b'\n', rest @ ..] | [b'\r' | b'\n', rest @ ..] | rest @ ([] | [0, ..]) => string = rest,
                _ => decoded.push(byte),
            }
        }
    }
    decoded
}

const UU_LINE: usize = 45;

#[builtin(no_side_effects)]
fn convert_uuencode(vm: &Vm, string: &[u8]) -> Result<Str> {
    let mut text = Text::new(vm);
    for line in string.chunks(UU_LINE).chain([&[][..]]) {
        crate::shared::charset::uuencoded_line(line).try_for_each(|byte| text.push([byte]))?;
    }
    Ok(text.string)
}

#[builtin(no_side_effects)]
fn convert_uudecode(call: &Call, mut string: &[u8]) -> Result<OrFalse<Vec<u8>>> {
    let refuse = || call.warning("Argument #1 ($data) is not a valid uuencoded string").map(|()| OrFalse(None));
    if string.is_empty() {
        return refuse();
    }
    let (value, mut decoded) = (|digit: &u8| digit.wrapping_sub(b' ') & 63, Vec::new());
    while let Some(len @ 1..) = string.split_off_first().map(value).map(usize::from) {
        let Some(digits) = string.split_off(..len.div_ceil(3) * 4) else { return refuse() };
        let groups =
            digits.chunks(4).map(|group| group.iter().fold(0, |bits, digit| bits << 6 | u32::from(value(digit))));
        decoded.extend(groups.flat_map(|bits| bits.to_be_bytes().into_iter().skip(1)).take(len));
        if len < UU_LINE {
            break;
        }
        string.split_off_first();
    }
    Ok(OrFalse(Some(decoded)))
}
