//! UTF-7: ASCII, with runs of Base64 UTF-16 between `+` and `-`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

fn is_digit(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"+/".contains(byte)
}

fn is_direct(character: char) -> bool {
    character.is_ascii_alphanumeric() || "\0\t\n\r '(),-./:?".contains(character)
}

pub fn encode(mut text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    while let Some(start) = text.find(|character| !is_direct(character)) {
        let (run, rest) = text[start..].split_at(text[start..].find(is_direct).unwrap_or(text.len() - start));
        let units: Vec<u8> = run.encode_utf16().flat_map(u16::to_be_bytes).collect();
        bytes.extend(text[..start].bytes().chain(*b"+").chain(STANDARD_NO_PAD.encode(units).bytes()));
        bytes.extend(rest.as_bytes().first().is_none_or(|next| is_digit(next) || *next == b'-').then_some(b'-'));
        text = rest;
    }
    bytes.extend(text.bytes());
    bytes
}

/// Emits `None` for what is invalid.
pub fn decode(mut bytes: &[u8], mut emit: impl FnMut(Option<char>)) {
    while let Some(&byte) = bytes.split_off_first() {
        if byte != b'+' {
            emit(byte.is_ascii().then_some(byte.into()));
            continue;
        }
        let (digits, rest) = bytes.split_at(bytes.iter().take_while(|byte| is_digit(byte)).count());
        match STANDARD_NO_PAD.decode(digits) {
            _ if digits.is_empty() && rest.starts_with(b"-") => emit(Some('+')),
            Ok(units) if units.len().is_multiple_of(2) => {
                let units = units.as_chunks().0.iter().map(|&unit| u16::from_be_bytes(unit));
                char::decode_utf16(units).for_each(|character| emit(character.ok()));
            }
            _ => emit(None),
        }
        bytes = rest.strip_prefix(b"-").unwrap_or(rest);
    }
}
