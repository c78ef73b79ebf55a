//! The encodings that the HTML functions take. Of the multi-byte ones they know only where a character ends.

use super::entities::Characters;
use crate::prelude::*;
use crate::shared::charset::{Encoding, HTML_MAC_ROMAN, default_charset};
use crate::standard::string::encoding::invalid_length;

#[derive(Clone, Copy)]
pub enum Charset {
    Utf8,
    Narrow(&'static Encoding),
    Wide(Wide),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wide {
    Big5,
    Big5Hkscs,
    Gb2312,
    ShiftJis,
    EucJp,
}

pub enum Unit {
    Character(char),
    /// Valid, but of unknown meaning.
    Opaque,
    Invalid,
}

impl Charset {
    #[inline]
    pub fn named(call: &Call, name: &[u8]) -> Result<Self> {
        match name {
            [] => default_charset(call.vm).map_or(Ok(Self::Utf8), |name| Self::legacy(call, &name)),
            _ if name.eq_ignore_ascii_case(b"utf-8") => Ok(Self::Utf8),
            _ => Self::legacy(call, name),
        }
    }

    fn legacy(call: &Call, name: &[u8]) -> Result<Self> {
        let narrow = |name: &str| Encoding::find(name.as_bytes()).map_or(Self::Utf8, Self::Narrow);
        Ok(match &*name.to_ascii_lowercase() {
            b"iso-8859-1" | b"iso8859-1" => narrow("ISO-8859-1"),
            b"iso-8859-5" | b"iso8859-5" => narrow("ISO-8859-5"),
            b"iso-8859-15" | b"iso8859-15" => narrow("ISO-8859-15"),
            b"cp1252" | b"windows-1252" | b"1252" => narrow("Windows-1252"),
            b"cp1251" | b"windows-1251" | b"win-1251" => narrow("Windows-1251"),
            b"cp866" | b"866" | b"ibm866" => narrow("CP866"),
            b"koi8-r" | b"koi8-ru" | b"koi8r" => narrow("KOI8-R"),
            b"macroman" => Self::Narrow(&HTML_MAC_ROMAN),
            b"big5" | b"950" => Self::Wide(Wide::Big5),
            b"big5-hkscs" => Self::Wide(Wide::Big5Hkscs),
            b"gb2312" | b"936" => Self::Wide(Wide::Gb2312),
            b"shift_jis" | b"sjis" | b"932" | b"sjis-win" | b"cp932" => Self::Wide(Wide::ShiftJis),
            b"eucjp" | b"euc-jp" | b"eucjp-win" => Self::Wide(Wide::EucJp),
            _ => {
                call.warning(bytes!["Charset \"", name, "\" is not supported, assuming UTF-8"]).map(|()| Self::Utf8)?
            }
        })
    }

    /// The first unit of some bytes, which are not empty, and its length.
    #[inline]
    pub fn read(self, bytes: &[u8]) -> (Unit, usize) {
        match self {
            _ if bytes[0].is_ascii() => (Unit::Character(bytes[0].into()), 1),
            Self::Utf8 => {
                let whole = bytes.get(..bytes[0].leading_ones() as usize).and_then(|bytes| str::from_utf8(bytes).ok());
                match whole.and_then(|text| text.chars().next()) {
                    Some(character) => (Unit::Character(character), character.len_utf8()),
                    None => (Unit::Invalid, invalid_length(bytes)),
                }
            }
            Self::Narrow(encoding) => (encoding.character_of(bytes[0]).map_or(Unit::Opaque, Unit::Character), 1),
            Self::Wide(wide) => wide.measure(bytes).map_or_else(|len| (Unit::Invalid, len), |len| (Unit::Opaque, len)),
        }
    }

    /// Appends the characters if it has them, and says so.
    pub fn write(self, (first, second): Characters, bytes: &mut Str) -> bool {
        let mut buffer = [0; 4];
        match self {
            Self::Utf8 => {
                [first].into_iter().chain(second).for_each(|next| bytes.push(next.encode_utf8(&mut buffer).as_bytes()))
            }
            _ if second.is_some() => return false,
            // Windows leaves unassigned the bytes that `mbstring` reads as control characters.
            Self::Narrow(encoding) if encoding.name() == "Windows-1252" && ('\u{80}'..'\u{a0}').contains(&first) => {
                return false;
            }
            Self::Narrow(encoding) => {
                return encoding
                    .encode_exactly(first.encode_utf8(&mut buffer))
                    .map(|encoded| bytes.push(&encoded))
                    .is_some();
            }
            Self::Wide(Wide::ShiftJis | Wide::EucJp) if first == '\\' => return false,
            Self::Wide(_) if (' '..='}').contains(&first) => bytes.push(&[first as u8]),
            Self::Wide(_) => return false,
        }
        true
    }
}

impl Wide {
    /// The length of the first character, which is not ASCII, or else of the invalid sequence.
    fn measure(self, bytes: &[u8]) -> Result<usize, usize> {
        match (self, bytes) {
            (Self::Big5 | Self::Big5Hkscs, [0x81..=0xfe, 0x40..=0x7e | 0xa1..=0xfe, ..]) => Ok(2),
            (Self::Big5, [0x80 | 0xff, ..]) => Ok(1),
            (Self::Gb2312, [0xa1..=0xfe, 0xa1..=0xfe, ..]) => Ok(2),
            (Self::Gb2312, [0xa1..=0xfe, 0x8e | 0x8f | 0xa0 | 0xff, ..]) => Err(2),
            (Self::Gb2312 | Self::EucJp, [0x80..=0x8d | 0x90..=0x9f, ..]) => Ok(1),
            (Self::ShiftJis, [0x81..=0x9f | 0xe0..=0xfc, 0x40..=0x7e | 0x80..=0xfc, ..]) => Ok(2),
            (Self::ShiftJis, [0xa1..=0xdf, ..]) => Ok(1),
            (Self::EucJp, [0x8e, 0xa1..=0xdf, ..] | [0xa1..=0xfe, 0xa1..=0xfe, ..]) => Ok(2),
            (Self::EucJp, [0x8f, 0xa1..=0xfe, 0xa1..=0xfe, ..]) => Ok(3),
            (Self::EucJp, [0x8f, 0xa0 | 0xff, 0xa0 | 0xff, ..]) => Err(3),
            (Self::EucJp, [0x8e | 0x8f | 0xa1..=0xfe, 0xa0 | 0xff, ..]) => Err(2),
            _ => Err(1),
        }
    }
}
