//! Character encodings, for `mbstring`, `iconv` and the HTML functions.
//!
//! Every conversion goes through UTF-8, which is borrowed wherever the bytes already are that.

pub mod characters;
mod iso2022;
mod names;
mod ranges;
mod table;
mod transfer;
mod utf7;

use std::borrow::Cow;
use std::cell::RefCell;
use std::sync::OnceLock;

pub use names::{ASCII, ENCODINGS, HTML_MAC_ROMAN, LATIN1, UTF8};

use self::table::{Table, push_code};
pub use self::transfer::{Transfer, uuencoded_line};
use self::utf7::Dialect;
use crate::prelude::{Result, Str, Throw, Vm};
use crate::standard::html;

pub struct Encoding {
    library: Library,
    /// Its name, and then its aliases, with spaces between.
    names: &'static str,
    name_length: usize,
    /// Empty if it has none.
    pub mime_name: &'static str,
    pub codec: Codec,
    table: OnceLock<Option<Box<Table>>>,
}

/// Whose encoding it is. They disagree on many that have one name.
#[derive(Clone, Copy, PartialEq)]
enum Library {
    Mbstring,
    Iconv,
    Html,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Codec {
    Utf8,
    Ascii,
    Latin1,
    Table,
    /// A table of character sets, and escape sequences that shift between those.
    Iso2022(iso2022::Variant),
    /// UTF-8 in which characters for private use stand for emoji. They are the codes of its table.
    Utf8WithEmoji,
    /// Units of so many bytes. Without an order, a byte order mark may give one.
    Units {
        width: usize,
        has_pairs: bool,
        order: Option<ByteOrder>,
    },
    Utf7(Dialect),
    HtmlEntities,
    /// Its characters are bytes.
    Transfer(Transfer),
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
    #[inline]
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

/// The setting `input_encoding`, `output_encoding` or `internal_encoding`, each of which follows `default_charset`.
pub fn configured(vm: &Vm, setting: &str) -> Str {
    let own = vm.setting(setting.as_bytes()).filter(|name| !name.is_empty());
    own.or_else(|| vm.setting(b"default_charset").filter(|name| !name.is_empty())).unwrap_or_else(|| "UTF-8".into())
}

impl Encoding {
    pub fn name(&self) -> &'static str {
        &self.names[..self.name_length]
    }

    pub fn aliases(&self) -> impl Iterator<Item = &'static str> {
        self.names.split(' ').skip(1)
    }

    fn needs_table(&self) -> bool {
        matches!(self.codec, Codec::Table | Codec::Iso2022(_) | Codec::Utf8WithEmoji)
    }

    #[inline]
    fn table(&self) -> Option<&Table> {
        if !self.needs_table() {
            return None;
        }
        self.table.get_or_init(|| self.load_table()).as_deref()
    }

    #[cold]
    fn load_table(&self) -> Option<Box<Table>> {
        let library = match self.library {
            Library::Mbstring => "mbstring",
            Library::Iconv => "iconv",
            Library::Html => "html",
        };
        Table::load(&format!("{library} {}", self.name())).map(Box::new)
    }

    /// Fails if minivm lacks it, naming it as the script did.
    pub fn require(&'static self, name: &[u8]) -> Result<&'static Self> {
        if self.needs_table() && self.table().is_none() {
            return Err(Throw::unsupported(&format!("the encoding {}", name.escape_ascii())));
        }
        Ok(self)
    }

    /// Whether it encodes characters, and is not a way to transfer bytes.
    pub fn is_text(&self) -> bool {
        !matches!(self.name(), "BASE64" | "UUENCODE" | "HTML-ENTITIES" | "Quoted-Printable" | "7bit" | "8bit")
    }

    /// Whether what a byte means depends on more than the few before it.
    pub fn has_shifts(&self) -> bool {
        matches!(self.codec, Codec::Utf7(_) | Codec::Iso2022(_))
    }

    /// The bytes in a character, if all have as many.
    pub fn fixed_width(&self) -> Option<usize> {
        match self.codec {
            Codec::Ascii | Codec::Latin1 | Codec::Transfer(Transfer::Uuencode) => Some(1),
            Codec::Table => self.table()?.is_single_byte().then_some(1),
            Codec::Units { width, has_pairs: false, .. } => Some(width),
            _ => None,
        }
    }

    /// The length of the character that some bytes start with, judged without decoding it. They are not empty.
    pub fn leading_length(&self, bytes: &[u8]) -> usize {
        let len = match (self.codec, bytes[0], self.table()) {
            (Codec::Utf8 | Codec::Utf8WithEmoji, lead @ 0xc2..=0xf7, _) => lead.leading_ones() as usize,
            (Codec::Table, _, Some(table)) => table.leading_length(bytes),
            _ => self.fixed_width().unwrap_or(1),
        };
        len.min(bytes.len())
    }

    pub fn extends_ascii(&self) -> bool {
        match self.codec {
            Codec::Table => self.table().is_some_and(|table| table.extends_ascii),
            codec => matches!(codec, Codec::Utf8 | Codec::Ascii | Codec::Latin1),
        }
    }

    /// Whether `mbstring` has a check for it that refuses more than decoding does.
    pub fn has_strict_check(&self) -> bool {
        matches!(self.name(), "UTF-7" | "UTF7-IMAP" | "JIS" | "ISO-2022-JP")
    }

    /// Whether `mbstring` finds no fault with a unit that is no character, such as a surrogate.
    pub fn takes_any_unit(&self) -> bool {
        self.name().starts_with("UCS-")
    }

    /// What `mb_check_encoding` says.
    pub fn is_valid(&self, bytes: &[u8]) -> bool {
        match (self.codec, self.table()) {
            (Codec::Utf7(dialect), _) if !bytes.iter().all(|&byte| dialect.allows(byte)) => false,
            (Codec::Iso2022(variant), Some(table)) if self.has_strict_check() => {
                let mut decoded = Decoded::default();
                let ends_in_ascii = variant.decode(table, bytes, true, &mut decoded, "");
                ends_in_ascii
                    && decoded.faults == 0
                    && if self.name() == "JIS" {
                        iso2022::has_paired_shifts(bytes)
                    } else {
                        iso2022::is_standard(bytes)
                    }
            }
            (Codec::Units { width, .. }, _) if self.takes_any_unit() => bytes.len().is_multiple_of(width),
            _ => self.decode(bytes, "").faults == 0,
        }
    }

    /// Puts `replacement` in the place of each invalid sequence.
    pub fn decode<'a>(&self, bytes: &'a [u8], replacement: &str) -> Decoded<'a> {
        let is_utf8 = self.codec == Codec::Utf8 || (self.extends_ascii() && bytes.is_ascii());
        if is_utf8 && let Ok(text) = simdutf8::basic::from_utf8(bytes) {
            return Decoded { text: text.into(), ..Decoded::default() };
        }
        let mut decoded =
            Decoded { text: String::with_capacity(bytes.len() + bytes.len() / 2).into(), ..Decoded::default() };
        let is_mbstring = self.library == Library::Mbstring;
        match (self.codec, self.table()) {
            (Codec::Utf8, _) => {
                for chunk in bytes.utf8_chunks() {
                    decoded.text.to_mut().push_str(chunk.valid());
                    let error = str::from_utf8(chunk.invalid()).err();
                    decoded.is_cut = error.is_some_and(|error| error.error_len().is_none());
                    error.into_iter().for_each(|_| decoded.push(None, replacement));
                }
            }
            (Codec::Utf8WithEmoji, Some(table)) => {
                let plain = UTF8.decode(bytes, replacement);
                for character in plain.text.chars() {
                    if !table.push_text(character.into(), &mut decoded) {
                        decoded.push(Some(character), "");
                    }
                }
                (decoded.faults, decoded.is_cut) = (plain.faults, plain.is_cut);
            }
            (Codec::Transfer(transfer), _) => {
                transfer.decode(bytes, |byte| decoded.push(byte.map(char::from), replacement))
            }
            (Codec::Iso2022(variant), Some(table)) => {
                _ = variant.decode(table, bytes, is_mbstring, &mut decoded, replacement)
            }
            (_, Some(table)) => table.decode(bytes, is_mbstring, &mut decoded, replacement),
            (Codec::Units { width, has_pairs, order }, _) => {
                decode_units(width, has_pairs, order, bytes, &mut decoded, replacement);
            }
            (Codec::Utf7(dialect), _) => dialect.decode(bytes, |character| decoded.push(character, replacement)),
            (Codec::HtmlEntities, _) => decoded.text = html::decode_latin1_references(bytes).into(),
            _ => bytes.iter().for_each(|&byte| decoded.push(self.character_of(byte), replacement)),
        }
        decoded
    }

    /// What a byte of a single-byte encoding stands for.
    #[inline]
    pub fn character_of(&self, byte: u8) -> Option<char> {
        match self.table() {
            Some(table) => table.character(byte.into()),
            None => (byte.is_ascii() || self.codec == Codec::Latin1).then_some(byte.into()),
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
        match self.codec {
            Codec::Utf7(dialect) => return dialect.encode(text).into(),
            Codec::Units { width: 2, has_pairs: true, order } => {
                let mut bytes = Vec::with_capacity(2 * text.len());
                let is_little = order == Some(ByteOrder::Little);
                text.encode_utf16()
                    .for_each(|unit| bytes.extend(if is_little { unit.to_le_bytes() } else { unit.to_be_bytes() }));
                return bytes.into();
            }
            Codec::Transfer(transfer) => {
                return transfer.encode(&Vec::from_iter(text.chars().map(|own| own as u8))).into();
            }
            Codec::HtmlEntities => return html::encode_beyond_ascii(text).into_bytes().into(),
            _ => {}
        }
        let mut bytes = Vec::with_capacity(text.len() * self.fixed_width().unwrap_or(1));
        let mut shifts =
            iso2022::Writer::new(if let Codec::Iso2022(variant) = self.codec { Some(variant) } else { None });
        let (mut rest, combining) = (text.chars(), self.table().filter(|table| table.has_combinations()));
        loop {
            if let Some((code, after)) = combining.and_then(|table| table.combination(rest.as_str())) {
                self.write_code(code, &mut shifts, &mut bytes);
                rest = after.chars();
                continue;
            }
            let Some(character) = rest.next() else { break };
            let mut write = |character| self.write(character, &mut shifts, &mut bytes);
            if !write(character) {
                stand_in(character).chars().for_each(|other| _ = write(other) || write('?'));
            }
        }
        shifts.finish(&mut bytes);
        bytes.into()
    }

    /// Says whether it has the character.
    #[inline]
    fn write(&self, character: char, shifts: &mut iso2022::Writer, bytes: &mut Vec<u8>) -> bool {
        let code = u32::from(character);
        match (self.codec, self.table()) {
            (Codec::Units { width: 2, .. }, _) if code > 0xffff => return false,
            (Codec::Units { width, order: Some(ByteOrder::Little), .. }, _) => {
                bytes.extend(code.to_le_bytes().into_iter().take(width))
            }
            (Codec::Units { width, .. }, _) => bytes.extend(code.to_be_bytes().into_iter().skip(4 - width)),
            (codec, Some(table)) => match table.code(character).or((codec == Codec::Utf8WithEmoji).then_some(code)) {
                Some(code) => self.write_code(code, shifts, bytes),
                None => return false,
            },
            (codec, _) if code < 0x80 || (codec == Codec::Latin1 && code < 0x100) => bytes.push(code as u8),
            _ => return false,
        }
        true
    }

    #[inline]
    fn write_code(&self, code: u32, shifts: &mut iso2022::Writer, bytes: &mut Vec<u8>) {
        match self.codec {
            Codec::Iso2022(_) => shifts.push(code, bytes),
            Codec::Utf8WithEmoji => bytes.extend(char::from_u32(code).unwrap_or('?').encode_utf8(&mut [0; 4]).bytes()),
            _ => push_code(bytes, code),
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
    if has_pairs {
        decoded.is_cut = units.clone().next_back().is_some_and(|last| (0xd800..0xdc00).contains(&last));
        char::decode_utf16(units.map(|unit| unit as u16)).for_each(|next| decoded.push(next.ok(), replacement));
    } else {
        units.for_each(|unit| decoded.push(char::from_u32(unit), replacement));
    }
    if !bytes.len().is_multiple_of(width) {
        decoded.is_cut = true;
        decoded.push(None, replacement);
    }
}
