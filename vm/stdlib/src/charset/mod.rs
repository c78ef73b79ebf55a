//! Character encodings, for `mbstring`, `iconv` and the HTML functions.
//!
//! Every conversion goes through UTF-8, which is borrowed wherever the bytes already are that.

mod names;
mod utf7;

use std::borrow::Cow;
use std::cell::RefCell;

use encoding_rs::{DecoderResult, EncoderResult};
pub use names::{ASCII, ENCODINGS, LATIN1, UTF8};

use crate::html;
use crate::prelude::{Str, Vm};

pub struct Encoding {
    /// Its name, and then its aliases, with spaces between.
    names: &'static str,
    pub mime_name: &'static str,
    pub codec: Codec,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Codec {
    Utf8,
    Ascii,
    Latin1,
    /// ASCII, and these 128 characters.
    Table(&'static str),
    /// The single-byte encoding that the web knows by this label.
    Narrow(&'static str),
    /// The same, but with control characters in the 32 bytes after ASCII, where the web has letters.
    Iso(&'static str),
    /// The multi-byte encoding that the web knows by this label.
    Wide(&'static str),
    /// Units of so many bytes. Without an order, a byte order mark may give one.
    Units {
        width: usize,
        has_pairs: bool,
        order: Option<ByteOrder>,
    },
    Utf7,
    HtmlEntities,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ByteOrder {
    Big,
    Little,
}

#[derive(Default)]
pub struct Decoded<'a> {
    pub text: Cow<'a, str>,
    /// How many sequences were invalid.
    pub faults: usize,
    /// Whether the last of them is a character that the end cuts short.
    pub is_cut: bool,
}

impl Decoded<'_> {
    fn push(&mut self, character: Option<char>, replacement: &str) {
        match character {
            Some(character) => self.text.to_mut().push(character),
            None => {
                self.faults += 1;
                self.text.to_mut().push_str(replacement);
            }
        }
    }
}

/// The setting `default_charset`, unless that is UTF-8.
#[inline]
pub fn default_charset(vm: &Vm) -> Option<Str> {
    /// With the version of the settings that it was read from.
    #[derive(Default)]
    struct Known(RefCell<(u64, Option<Str>)>);

    let version = Some(vm.settings_version()).filter(|&version| version > 0)?;
    let known = vm.state::<Known>();
    if known.0.borrow().0 != version {
        let name =
            vm.setting(b"default_charset").filter(|name| !name.is_empty() && !name.eq_ignore_ascii_case(b"utf-8"));
        known.0.replace((version, name));
    }
    known.0.borrow().1.clone()
}

fn web_encoding(label: &str) -> &'static encoding_rs::Encoding {
    encoding_rs::Encoding::for_label(label.as_bytes()).expect("the table has only known labels")
}

impl Encoding {
    pub fn find(name: &[u8]) -> Option<&'static Self> {
        if name.eq_ignore_ascii_case(b"UTF-8") {
            return Some(UTF8);
        }
        let is_named = |known: &str| known.as_bytes().eq_ignore_ascii_case(name);
        let mut all = ENCODINGS.iter();
        all.clone()
            .find(|known| known.names.split(' ').any(is_named))
            .or_else(|| all.find(|known| is_named(known.mime_name)))
    }

    pub fn name(&self) -> &'static str {
        self.names.split(' ').next().unwrap_or_default()
    }

    pub fn aliases(&self) -> impl Iterator<Item = &'static str> {
        self.names.split(' ').skip(1)
    }

    /// The bytes in a character, if all have as many.
    pub fn fixed_width(&self) -> Option<usize> {
        match self.codec {
            Codec::Ascii | Codec::Latin1 | Codec::Table(_) | Codec::Narrow(_) | Codec::Iso(_) => Some(1),
            Codec::Units { width, has_pairs: false, .. } => Some(width),
            _ => None,
        }
    }

    fn extends_ascii(&self) -> bool {
        !matches!(self.codec, Codec::Units { .. } | Codec::Utf7 | Codec::HtmlEntities | Codec::Wide("iso-2022-jp"))
    }

    /// Puts `replacement` in the place of each invalid sequence.
    pub fn decode<'a>(&self, bytes: &'a [u8], replacement: &str) -> Decoded<'a> {
        let is_utf8 = self.codec == Codec::Utf8 || (self.extends_ascii() && bytes.is_ascii());
        if is_utf8 && let Ok(text) = str::from_utf8(bytes) {
            return Decoded { text: text.into(), ..Decoded::default() };
        }
        let mut decoded = Decoded::default();
        match self.codec {
            Codec::Utf8 => {
                for chunk in bytes.utf8_chunks() {
                    decoded.text.to_mut().push_str(chunk.valid());
                    let error = str::from_utf8(chunk.invalid()).err();
                    decoded.is_cut = error.is_some_and(|error| error.error_len().is_none());
                    error.into_iter().for_each(|_| decoded.push(None, replacement));
                }
            }
            Codec::Wide(label) => decode_wide(label, bytes, &mut decoded, replacement),
            Codec::Units { width, has_pairs, order } => {
                decode_units(width, has_pairs, order, bytes, &mut decoded, replacement);
            }
            Codec::Utf7 => utf7::decode(bytes, |character| decoded.push(character, replacement)),
            Codec::HtmlEntities => decoded.text = html::decode_latin1_references(bytes).into(),
            _ => {
                let mut known = [None; 256];
                for &byte in bytes {
                    decoded.push(*known[usize::from(byte)].get_or_insert_with(|| self.character_of(byte)), replacement);
                }
            }
        }
        decoded
    }

    /// What a byte of a single-byte encoding stands for.
    pub fn character_of(&self, byte: u8) -> Option<char> {
        match (self.codec, byte) {
            (_, ..0x80) | (Codec::Latin1, _) | (Codec::Iso(_), ..0xa0) => Some(byte.into()),
            (Codec::Table(upper), _) => upper.chars().nth(usize::from(byte - 0x80)),
            (Codec::Narrow(label) | Codec::Iso(label), _) => {
                let bytes = [byte];
                let text = web_encoding(label).decode_without_bom_handling_and_without_replacement(&bytes)?;
                // The web reads unassigned bytes as control characters, which PHP does only here.
                text.chars().next().filter(|character| !character.is_control() || label == "cp1252")
            }
            _ => None,
        }
    }

    /// The bytes for the text, if the encoding has all its characters.
    pub fn encode_exactly<'a>(&self, text: &'a str) -> Option<Cow<'a, [u8]>> {
        let mut is_exact = true;
        let bytes = self.encode(text, &mut |_| {
            is_exact = false;
            String::new()
        });
        is_exact.then_some(bytes)
    }

    /// Writes what `stand_in` gives for each character that the encoding lacks, or `?` if it lacks that too.
    pub fn encode<'a>(&self, text: &'a str, stand_in: &mut dyn FnMut(char) -> String) -> Cow<'a, [u8]> {
        if self.codec == Codec::Utf8 || (self.extends_ascii() && text.is_ascii()) {
            return text.as_bytes().into();
        }
        let mut writer = match self.codec {
            Codec::Utf7 => return utf7::encode(text).into(),
            Codec::HtmlEntities => return html::encode_beyond_ascii(text).into_bytes().into(),
            Codec::Narrow(label) | Codec::Iso(label) | Codec::Wide(label) => Some(web_encoding(label).new_encoder()),
            _ => None,
        };
        let mut bytes = Vec::with_capacity(text.len());
        for character in text.chars() {
            if !self.write(character, writer.as_mut(), &mut bytes) {
                for other in stand_in(character).chars() {
                    _ = self.write(other, writer.as_mut(), &mut bytes) || self.write('?', writer.as_mut(), &mut bytes);
                }
            }
        }
        if let Some(writer) = &mut writer {
            bytes.reserve(8);
            _ = writer.encode_from_utf8_to_vec_without_replacement("", &mut bytes, true);
        }
        bytes.into()
    }

    fn write(&self, character: char, writer: Option<&mut encoding_rs::Encoder>, bytes: &mut Vec<u8>) -> bool {
        let code = u32::from(character);
        match (self.codec, writer) {
            (Codec::Units { width: 2, has_pairs: false, .. }, _) if code > 0xffff => return false,
            (Codec::Units { width, order, .. }, _) => {
                let mut push = |unit: u32| match order {
                    Some(ByteOrder::Little) => bytes.extend(&unit.to_le_bytes()[..width]),
                    _ => bytes.extend(&unit.to_be_bytes()[4 - width..]),
                };
                match width {
                    2 => character.encode_utf16(&mut [0; 2]).iter().for_each(|&unit| push(unit.into())),
                    _ => push(code),
                }
            }
            (Codec::Iso(_), _) if code < 0xa0 => bytes.push(code as u8),
            (codec, Some(writer)) => {
                let mut buffer = [0; 16];
                let (result, _, len) =
                    writer.encode_from_utf8_without_replacement(character.encode_utf8(&mut [0; 4]), &mut buffer, false);
                if matches!(codec, Codec::Iso(_)) && buffer[0] < 0xa0 {
                    return false;
                }
                bytes.extend(&buffer[..len]);
                return result == EncoderResult::InputEmpty;
            }
            (codec, _) if code < 0x80 || (codec == Codec::Latin1 && code < 0x100) => bytes.push(code as u8),
            (Codec::Table(upper), _) => match upper.chars().position(|known| known == character) {
                Some(index) => bytes.push(0x80 + index as u8),
                None => return false,
            },
            _ => return false,
        }
        true
    }
}

fn decode_wide(label: &str, mut bytes: &[u8], decoded: &mut Decoded, replacement: &str) {
    let (mut reader, mut is_last) = (web_encoding(label).new_decoder_without_bom_handling(), false);
    loop {
        // A bounded piece at a time, since each call touches all the spare room.
        let mut piece = String::with_capacity(256);
        let (result, read) = reader.decode_to_string_without_replacement(bytes, &mut piece, is_last);
        decoded.text.to_mut().push_str(&piece);
        bytes = &bytes[read..];
        match result {
            DecoderResult::InputEmpty if is_last => return,
            DecoderResult::InputEmpty => is_last = true,
            DecoderResult::OutputFull => {}
            DecoderResult::Malformed(..) => {
                decoded.is_cut = is_last;
                decoded.push(None, replacement);
            }
        }
    }
}

fn decode_units(
    width: usize,
    has_pairs: bool,
    order: Option<ByteOrder>,
    bytes: &[u8],
    decoded: &mut Decoded,
    replacement: &str,
) {
    let unit = |bytes: &[u8], order| match order {
        ByteOrder::Big => bytes.iter().fold(0, |unit, &byte| unit << 8 | u32::from(byte)),
        ByteOrder::Little => bytes.iter().rfold(0, |unit, &byte| unit << 8 | u32::from(byte)),
    };
    let is_marked = |&mark: &ByteOrder| bytes.get(..width).is_some_and(|first| unit(first, mark) == 0xfeff);
    let marked = [ByteOrder::Big, ByteOrder::Little].into_iter().find(is_marked).filter(|_| order.is_none());
    let order = order.or(marked).unwrap_or(ByteOrder::Big);
    let units = bytes.chunks_exact(width).skip(marked.is_some().into()).map(|bytes| unit(bytes, order));
    match has_pairs {
        true => char::decode_utf16(units.map(|unit| unit as u16)).for_each(|next| decoded.push(next.ok(), replacement)),
        false => units.for_each(|unit| decoded.push(char::from_u32(unit), replacement)),
    }
    if !bytes.len().is_multiple_of(width) {
        decoded.is_cut = true;
        decoded.push(None, replacement);
    }
}

/// ASCII that resembles the character.
pub fn transliterate(character: char) -> Option<&'static str> {
    let code = format!("{:04x}|", u32::from(character));
    include_str!("transliterations.txt").lines().find_map(|line| line.strip_prefix(&code)?.strip_suffix('|'))
}
