//! The ways to transfer bytes that `mbstring` counts as encodings.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use crate::standard::string::encoding::{escaped_byte, hex_pair};

#[derive(Clone, Copy, PartialEq)]
pub enum Transfer {
    Base64,
    QuotedPrintable,
    Uuencode,
}

const UUENCODE_HEADING: &[u8] = b"begin 0644 filename\n";

impl Transfer {
    /// What PHP calls it, and the functions that it recommends.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::Base64 => ("Base64", "base64_encode/base64_decode"),
            Self::QuotedPrintable => ("QPrint", "quoted_printable_encode/quoted_printable_decode"),
            Self::Uuencode => ("Uuencode", "convert_uuencode/convert_uudecode"),
        }
    }

    pub(super) fn encode(self, bytes: &[u8]) -> Vec<u8> {
        match self {
            _ if bytes.is_empty() => Vec::new(),
            Self::Base64 => Vec::from_iter(bytes.chunks(57).map(|line| STANDARD.encode(line))).join("\r\n").into(),
            Self::QuotedPrintable => quote(bytes),
            Self::Uuencode => {
                UUENCODE_HEADING.iter().copied().chain(bytes.chunks(45).flat_map(uuencoded_line)).collect()
            }
        }
    }

    /// Emits `None` for what is invalid.
    pub(super) fn decode(self, mut text: &[u8], mut emit: impl FnMut(Option<u8>)) {
        match self {
            Self::Base64 => {
                let alphabet = base64::alphabet::STANDARD.as_str();
                let (mut bits, mut count) = (0u32, 0);
                for &byte in text.iter().filter(|byte| !b"\r\n \t=".contains(byte)) {
                    let Some(digit) = alphabet.find(char::from(byte)) else {
                        emit(None);
                        continue;
                    };
                    (bits, count) = (bits << 6 | digit as u32, count + 1);
                    if count == 4 {
                        bits.to_be_bytes()[1..].iter().for_each(|&byte| emit(Some(byte)));
                        count = 0;
                    }
                }
                (1..count).for_each(|index| emit(Some((bits >> (6 * count - 8 * index)) as u8)));
            }
            Self::QuotedPrintable => {
                while let Some(&byte) = text.split_off_first() {
                    match (byte, text) {
                        (b'=', [b'\r', b'\n', rest @ ..] | [b'\r' | b'\n', rest @ ..]) => text = rest,
                        (b'=', _) => emit(hex_pair(text).inspect(|_| text = &text[2..]).or(Some(byte))),
                        _ => emit(Some(byte)),
                    }
                }
            }
            Self::Uuencode => {
                let lines = text.split(|&byte| byte == b'\n').skip_while(|line| !line.starts_with(b"begin ")).skip(1);
                let value = |digit: &u8| u32::from(digit.wrapping_sub(b' ') & 63);
                for (len, digits) in lines.filter_map(<[u8]>::split_first).take_while(|(len, _)| value(len) > 0) {
                    let groups =
                        digits.chunks_exact(4).map(|group| group.iter().fold(0, |bits, own| bits << 6 | value(own)));
                    let bytes = groups.flat_map(|bits| bits.to_be_bytes().into_iter().skip(1));
                    bytes.take(value(len) as usize).for_each(|byte| emit(Some(byte)));
                }
            }
        }
    }
}

fn quote(bytes: &[u8]) -> Vec<u8> {
    let (mut text, mut column) = (Vec::new(), 0);
    for &byte in bytes.iter().filter(|&&byte| byte != b'\r') {
        if matches!(byte, 0 | b'\n') {
            text.extend(if byte == 0 { &b"\0"[..] } else { b"\r\n" });
            column = 0;
            continue;
        } else if column >= 72 {
            text.extend(b"=\r\n");
            column = 0;
        }
        let before = text.len();
        if byte.is_ascii() && byte != b'=' {
            text.push(byte)
        } else {
            text.extend(escaped_byte(b'=', byte))
        }
        column += text.len() - before;
    }
    text
}

pub fn uuencoded_line(line: &[u8]) -> impl Iterator<Item = u8> {
    let digit = |bits: usize| if bits & 63 == 0 { b'`' } else { b' ' + (bits & 63) as u8 };
    let digits = line.chunks(3).flat_map(move |group| {
        let bits = (0..3).fold(0, |bits, at| bits << 8 | usize::from(group.get(at).copied().unwrap_or(0)));
        [18, 12, 6, 0].map(|shift| digit(bits >> shift))
    });
    [digit(line.len())].into_iter().chain(digits).chain(*b"\n")
}
