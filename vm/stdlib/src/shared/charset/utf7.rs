//! UTF-7: ASCII, with runs of Base64 UTF-16 between `+` and `-`. IMAP's variant starts them with `&`.

use base64::Engine;
use base64::alphabet::IMAP_MUTF7;
use base64::engine::GeneralPurpose;
use base64::engine::general_purpose::{NO_PAD, STANDARD_NO_PAD};

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    Mbstring,
    Iconv,
    Imap,
}

static IMAP_DIGITS: GeneralPurpose = GeneralPurpose::new(&IMAP_MUTF7, NO_PAD);

impl Dialect {
    fn opener(self) -> u8 {
        if self == Self::Imap { b'&' } else { b'+' }
    }

    fn digit(self, byte: u8) -> Option<u32> {
        let value = match byte {
            b'A'..=b'Z' => byte - b'A',
            b'a'..=b'z' => byte - b'a' + 26,
            b'0'..=b'9' => byte - b'0' + 52,
            b'+' => 62,
            _ if byte == if self == Self::Imap { b',' } else { b'/' } => 63,
            _ => return None,
        };
        Some(value.into())
    }

    fn writes_directly(self, character: char) -> bool {
        match (self, character) {
            (Self::Imap, _) => matches!(character, ' '..='~'),
            (Self::Mbstring, '\0') => true,
            _ => character.is_ascii_alphanumeric() || "\t\n\r '(),-./:?".contains(character),
        }
    }

    /// Whether the byte may stand for itself.
    pub fn allows(self, byte: u8) -> bool {
        match self {
            Self::Imap => matches!(byte, b' '..=b'~'),
            _ => self.writes_directly(byte.into()) || (byte.is_ascii_graphic() && !b"\\~".contains(&byte)),
        }
    }

    pub fn encode(self, mut text: &str) -> Vec<u8> {
        let mut bytes = Vec::new();
        while let Some(first) = text.chars().next() {
            let is_opener = first == char::from(self.opener()) && self != Self::Mbstring;
            if is_opener || self.writes_directly(first) {
                bytes.push(first as u8);
                bytes.extend(is_opener.then_some(b'-'));
                text = &text[1..];
                continue;
            }
            let (run, rest) = text.split_at(text.find(|next| self.writes_directly(next)).unwrap_or(text.len()));
            let units: Vec<u8> = run.encode_utf16().flat_map(u16::to_be_bytes).collect();
            bytes.push(self.opener());
            bytes.extend(if self == Self::Imap { &IMAP_DIGITS } else { &STANDARD_NO_PAD }.encode(units).bytes());
            let could_continue = |&next: &u8| self.digit(next).is_some() || matches!(next, b'-' | 0);
            if self == Self::Imap || rest.as_bytes().first().is_none_or(could_continue) {
                bytes.push(b'-');
            }
            text = rest;
        }
        bytes
    }

    /// Emits `None` for what is invalid.
    pub fn decode(self, mut bytes: &[u8], mut emit: impl FnMut(Option<char>)) {
        while let Some(&byte) = bytes.split_off_first() {
            if byte != self.opener() {
                let is_valid = if self == Self::Mbstring { byte.is_ascii() } else { self.allows(byte) };
                emit(is_valid.then_some(byte.into()));
                continue;
            }
            if let [b'-', rest @ ..] = bytes {
                emit(Some(byte.into()));
                bytes = rest;
                continue;
            }
            let (mut units, mut bits, mut count) = (Vec::new(), 0, 0);
            while let Some(digit) = bytes.first().and_then(|&byte| self.digit(byte)) {
                (bytes, bits, count) = (&bytes[1..], bits << 6 | digit, count + 6);
                if count >= 16 {
                    count -= 16;
                    units.push((bits >> count) as u16);
                    bits &= (1 << count) - 1;
                }
            }
            let is_needed =
                |&character: &char| self != Self::Imap || !(' '..='~').contains(&character) || character == '&';
            // One fault stands for both the surrogate and the end that has cut it off.
            let is_cut = self == Self::Imap && !bytes.is_empty() && matches!(units.last(), Some(0xd800..0xdc00));
            char::decode_utf16(units).for_each(|character| emit(character.ok().filter(is_needed)));
            let is_closed = bytes.starts_with(b"-");
            if !is_cut && (count >= 6 || bits != 0 || (self == Self::Imap && !is_closed)) {
                emit(None);
            }
            if is_closed || self == Self::Imap {
                bytes.split_off_first();
            }
        }
    }
}
