//! HTML's character references.

mod charset;
mod entities;
pub mod meta;
pub mod tags;

use self::charset::{Charset, Unit};
use self::entities::{Characters, HTML4, HTML5, Names};
use crate::prelude::*;
use crate::standard::string::ByteSet;

constants! {
    ENT_NOQUOTES = 0, ENT_COMPAT = 2, ENT_QUOTES = 3, ENT_IGNORE = 4, ENT_SUBSTITUTE = 8, ENT_HTML401 = 0,
    ENT_XML1 = 16, ENT_XHTML = 32, ENT_HTML5 = 48, ENT_DISALLOWED = 128, HTML_SPECIALCHARS = 0, HTML_ENTITIES = 1,
}

const DEFAULT_FLAGS: i64 = ENT_QUOTES | ENT_SUBSTITUTE | ENT_HTML401;
const SPECIAL: &str = "\"&'<>";

/// By byte: whether it is special, or no ASCII.
static NEEDS_A_LOOK: [bool; 256] = {
    let (mut table, mut byte) = ([true; 256], 0);
    while byte < 0x80 {
        table[byte as usize] = ByteSet::of(SPECIAL.as_bytes()).contains(byte);
        byte += 1;
    }
    table
};

/// Which characters are written as references.
#[derive(Clone, Copy)]
struct Dialect {
    flags: i64,
    charset: Charset,
    /// Whether those beyond [`SPECIAL`] are.
    is_full: bool,
}

impl Dialect {
    const PLAIN: Self = Self { flags: ENT_QUOTES, charset: Charset::Utf8, is_full: true };

    fn new(call: &Call, flags: i64, encoding: Option<&[u8]>, is_full: bool) -> Result<Self> {
        Ok(Self { flags, charset: Charset::named(call, encoding.unwrap_or_default())?, is_full })
    }

    fn doctype(self) -> i64 {
        self.flags & ENT_HTML5
    }

    fn names(self) -> Option<&'static Names> {
        match self.doctype() {
            _ if !self.is_full => None,
            ENT_XML1 => None,
            ENT_HTML5 => Some(&HTML5),
            _ => Some(&HTML4),
        }
    }

    fn is_exempt_quote(self, character: char) -> bool {
        (character == '"' && self.flags & ENT_COMPAT == 0)
            || (character == '\'' && self.flags & ENT_QUOTES & !ENT_COMPAT == 0)
    }

    /// What goes between `&` and `;` for the character, if it is not written as it is.
    fn name_of(self, character: char) -> Option<&'static str> {
        Some(match character {
            _ if self.is_exempt_quote(character) => return None,
            '&' => "amp",
            '<' => "lt",
            '>' => "gt",
            '"' => "quot",
            '\'' if self.doctype() == ENT_HTML401 || (self.is_full && self.doctype() == ENT_XHTML) => "#039",
            '\'' => "apos",
            _ => self.names()?.name_of((character, None))?,
        })
    }

    /// The code points that the text after an ampersand refers to, and the length of that text.
    fn reference(self, text: &[u8]) -> Option<(u32, Option<char>, usize)> {
        let end = text
            .iter()
            .position(|&byte| !byte.is_ascii_alphanumeric() && byte != b'#')
            .filter(|&end| text[end] == b';')?;
        let number = |digits, base| u32::from_str_radix(str::from_utf8(digits).ok()?, base).ok();
        let code = match &text[..end] {
            b"amp" => b'&'.into(),
            b"lt" => b'<'.into(),
            b"gt" => b'>'.into(),
            b"quot" => b'"'.into(),
            b"apos" if self.doctype() != ENT_HTML401 => b'\''.into(),
            [b'#', b'x' | b'X', digits @ ..] => number(digits, 16)?,
            [b'#', digits @ ..] => number(digits, 10)?,
            name => return self.names()?.read.get(name).map(|&(first, second)| (first.into(), second, end + 1)),
        };
        (code <= char::MAX.into()).then_some((code, None, end + 1))
    }

    /// Whether a document of this type may contain the character.
    fn allows(self, code: u32) -> bool {
        match (code, self.doctype()) {
            (0x09 | 0x0a | 0x0d, _) | (0x0c, ENT_HTML5) => true,
            (..0x20 | 0xd800..0xe000, _) | (0x7f..0xa0, ENT_HTML401 | ENT_HTML5) => false,
            (_, ENT_HTML401) => true,
            (_, ENT_HTML5) => code & 0xffff < 0xfffe && !(0xfdd0..0xfdf0).contains(&code),
            _ => !matches!(code, 0xfffe | 0xffff),
        }
    }

    fn allows_reference_to(self, code: u32) -> bool {
        self.allows(code) && (code, self.doctype()) != (0x0d, ENT_HTML5)
    }

    /// The length of the reference that follows an ampersand, if it may stay.
    fn existing_reference(self, text: &[u8]) -> Option<usize> {
        let (code, _, len) = Self { is_full: true, ..self }.reference(text)?;
        let is_surrogate = self.doctype() == ENT_HTML5 && (0xd800..0xe000).contains(&code);
        let is_unchecked = self.flags & ENT_DISALLOWED == 0 || self.doctype() == ENT_HTML401 || is_surrogate;
        (is_unchecked || self.allows_reference_to(code)).then_some(len)
    }

    /// Whether it changes no ASCII character but the special ones.
    fn spares_ascii(self) -> bool {
        self.flags & ENT_DISALLOWED == 0 && !(self.is_full && self.doctype() == ENT_HTML5)
    }

    fn encode(self, vm: &Vm, string: &Str, double_encode: bool) -> Result<Str> {
        let plain_length = |text: &[u8]| match self.spares_ascii() {
            true => text.iter().position(|&byte| NEEDS_A_LOOK[usize::from(byte)]).unwrap_or(text.len()),
            false => 0,
        };
        let mut plain = plain_length(string);
        if plain == string.len() {
            return Ok(string.clone());
        }
        let (mut text, mut rest) = (Text::with_capacity(vm, string.len() + 16)?, string.as_bytes());
        while plain < rest.len() {
            text.push(&rest[..plain])?;
            let Some(len) = self.encode_first(&mut text, &rest[plain..], double_encode)? else {
                return Ok(Str::empty());
            };
            rest = &rest[plain + len..];
            plain = plain_length(rest);
        }
        text.push(rest).map(|()| text.string)
    }

    /// Writes the first character of `rest`, and gives the bytes taken, unless it is invalid and may not be.
    #[inline]
    fn encode_first(self, text: &mut Text, rest: &[u8], double_encode: bool) -> Result<Option<usize>> {
        let replacement = if matches!(self.charset, Charset::Utf8) { "\u{fffd}" } else { "&#xFFFD;" };
        let (unit, mut len) = self.charset.read(rest);
        match unit {
            Unit::Invalid if self.flags & ENT_IGNORE != 0 => {}
            Unit::Invalid if self.flags & ENT_SUBSTITUTE != 0 => text.push(replacement)?,
            Unit::Invalid => return Ok(None),
            Unit::Opaque => text.push(&rest[..len])?,
            Unit::Character('&') if !double_encode && let Some(more) = self.existing_reference(&rest[1..]) => {
                len += more;
                text.push(&rest[..len])?;
            }
            Unit::Character(character) => {
                let pair = self.pair(character, &rest[len..]).inspect(|(_, more)| len += more);
                match pair.map(|(name, _)| name).or_else(|| self.name_of(character)) {
                    Some(name) => text.push_all(&[b"&", name.as_bytes(), b";"])?,
                    None if self.flags & ENT_DISALLOWED != 0 && !self.allows(character.into()) => {
                        text.push(replacement)?
                    }
                    None => text.push(&rest[..len])?,
                }
            }
        }
        Ok(Some(len))
    }

    /// The name for a character together with the first of `rest`, and the length of that.
    fn pair(self, first: char, rest: &[u8]) -> Option<(&'static str, usize)> {
        let names = self.names().filter(|_| self.doctype() == ENT_HTML5 && !rest.is_empty())?;
        let (Unit::Character(second), len) = self.charset.read(rest) else { return None };
        Some((names.name_of((first, Some(second)))?, len))
    }

    fn decode(self, mut string: &[u8]) -> Str {
        let mut plain = Str::with_capacity(string.len());
        while let Some(ampersand) = memchr::memchr(b'&', string) {
            plain.push(&string[..ampersand]);
            string = &string[ampersand + 1..];
            let decoded = self.reference(string).filter(|&(code, second, _)| {
                let is_wanted =
                    |first: &char| !self.is_exempt_quote(*first) && (self.is_full || SPECIAL.contains(*first));
                let first = char::from_u32(code).filter(is_wanted).filter(|_| self.allows_reference_to(code));
                first.is_some_and(|first| self.charset.write((first, second), &mut plain))
            });
            match decoded {
                Some((.., len)) => string = &string[len..],
                None => plain.push(b"&"),
            }
        }
        plain.push(string);
        plain
    }
}

/// Reads the encoding that `mbstring` calls `HTML-ENTITIES`.
pub fn decode_latin1_references(bytes: &[u8]) -> String {
    let text = crate::shared::charset::LATIN1.decode(bytes, "").text;
    let mut decoded = String::with_capacity(text.len());
    for piece in text.split_inclusive(';') {
        match piece.rsplit_once("&#").and_then(|(before, number)| Some((before, any_character(number)?))) {
            Some((before, character)) => decoded.extend(before.chars().chain([character])),
            None => decoded += &String::from_utf8_lossy(&Dialect::PLAIN.decode(piece.as_bytes())),
        }
    }
    decoded
}

/// What follows the `&#` of a reference, which for `mbstring` may name even a control character.
fn any_character(number: &str) -> Option<char> {
    let number = number.strip_suffix(';')?;
    let (digits, base) = number.strip_prefix(['x', 'X']).map_or((number, 10), |digits| (digits, 16));
    u32::from_str_radix(digits, base).ok().filter(|_| !digits.starts_with('+')).and_then(char::from_u32)
}

/// Writes it.
pub fn encode_beyond_ascii(text: &str) -> String {
    let written = |character: char| match Dialect::PLAIN.name_of(character) {
        _ if character.is_ascii() => character.into(),
        Some(name) => format!("&{name};"),
        None => format!("&#{};", u32::from(character)),
    };
    text.chars().map(written).collect()
}

#[builtin(no_side_effects)]
fn htmlspecialchars(
    call: &Call,
    string: &Str,
    #[default(DEFAULT_FLAGS, "ENT_QUOTES | ENT_SUBSTITUTE | ENT_HTML401")] flags: i64,
    #[default(None)] encoding: Option<&[u8]>,
    #[default(true)] double_encode: bool,
) -> Result<Str> {
    Dialect::new(call, flags, encoding, false)?.encode(call.vm, string, double_encode)
}

#[builtin(no_side_effects)]
pub fn htmlentities(
    call: &Call,
    string: &Str,
    #[default(DEFAULT_FLAGS, "ENT_QUOTES | ENT_SUBSTITUTE | ENT_HTML401")] flags: i64,
    #[default(None)] encoding: Option<&[u8]>,
    #[default(true)] double_encode: bool,
) -> Result<Str> {
    let mut dialect = Dialect::new(call, flags, encoding, true)?;
    if matches!(dialect.charset, Charset::Wide(_)) {
        dialect.is_full = false;
        call.vm.notice(
            "htmlentities(): Only basic entities substitution is supported for multi-byte encodings other than UTF-8; \
             functionality is equivalent to htmlspecialchars",
        )?;
    }
    dialect.encode(call.vm, string, double_encode)
}

#[builtin(no_side_effects)]
fn htmlspecialchars_decode(
    string: &[u8],
    #[default(DEFAULT_FLAGS, "ENT_QUOTES | ENT_SUBSTITUTE | ENT_HTML401")] flags: i64,
) -> Str {
    Dialect { flags, charset: Charset::Utf8, is_full: false }.decode(string)
}

#[builtin(no_side_effects)]
fn html_entity_decode(
    call: &Call,
    string: &[u8],
    #[default(DEFAULT_FLAGS, "ENT_QUOTES | ENT_SUBSTITUTE | ENT_HTML401")] flags: i64,
    #[default(None)] encoding: Option<&[u8]>,
) -> Result<Str> {
    Ok(Dialect::new(call, flags, encoding, true)?.decode(string))
}

#[builtin(no_side_effects)]
fn get_html_translation_table(
    call: &Call,
    #[default(HTML_SPECIALCHARS)] table: i64,
    #[default(DEFAULT_FLAGS, "ENT_QUOTES | ENT_SUBSTITUTE | ENT_HTML401")] flags: i64,
    #[default(b"", r#""UTF-8""#)] encoding: &[u8],
) -> Result<Array> {
    let mut dialect = Dialect::new(call, flags, Some(encoding), table != HTML_SPECIALCHARS)?;
    dialect.is_full &= !matches!(dialect.charset, Charset::Wide(_));
    let special = SPECIAL.chars().filter_map(|character| Some(((character, None), dialect.name_of(character)?)));
    let others = dialect.names().into_iter().flat_map(|names| names.written.iter().copied());
    let entry = |(characters, name): (Characters, &str)| {
        let mut bytes = Str::with_capacity(8);
        let is_listed = !dialect.is_exempt_quote(characters.0) && dialect.charset.write(characters, &mut bytes);
        is_listed.then_some((bytes, format!("&{name};")))
    };
    let mut entries: Vec<_> = special.chain(others).filter_map(entry).collect();
    entries.sort_by(|left, right| left.0.as_bytes().cmp(&right.0));
    Ok(entries.into_iter().map(|(bytes, reference)| (Key::from(bytes), Value::from(&*reference))).collect())
}
