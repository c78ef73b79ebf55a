//! `mbstring` and `iconv`: strings as sequences of characters.

extension!(
    mbstring,
    MBSTRING_MEMBERS,
    Extension { name: "mbstring", needs: &[("pcre", "Required")], follow_setting: Some(configuring::follow_setting) }
);

pub mod case;
pub mod configuring;
pub mod converting;
mod detecting;
pub mod ereg;

pub mod kana;
mod languages;
pub mod mime;
pub mod searching;
pub mod settings;

use std::borrow::Cow;
use std::ops::Range;

use self::settings::Settings;
use crate::prelude::*;
use crate::shared::charset::characters::is_wide;
use crate::shared::charset::{Codec, Encoding};
use crate::standard::array::reserved_list;
use crate::standard::string::{STR_PAD_BOTH, STR_PAD_LEFT, STR_PAD_RIGHT};

/// The name of an encoding, or nothing for the internal one.
pub type Name<'a> = Option<&'a [u8]>;

/// Reads and writes one encoding, with the substitute character that the script has chosen.
#[derive(Clone, Copy)]
pub struct Charset<'vm> {
    pub vm: &'vm Vm,
    pub encoding: &'static Encoding,
}

impl<'vm> Charset<'vm> {
    /// The one that argument `number` names.
    #[inline]
    fn of(call: &Call<'vm>, number: usize, name: Name) -> Result<Self> {
        let settings = Settings::of(call.vm);
        let Some(name) = name else { return Ok(Self { vm: call.vm, encoding: settings.internal() }) };
        let encoding = settings::known_encoding(call, number, name)?;
        // PHP remembers the last name, and says this only when it has to look one up.
        let is_repeated =
            || settings.last_named.get().is_some_and(|(last, len)| std::ptr::eq(last, encoding) && len == name.len());
        match encoding.codec {
            Codec::HtmlEntities if !is_repeated() => call.deprecated(
                "Handling HTML entities via mbstring is deprecated; use htmlspecialchars, htmlentities, or \
                 mb_encode_numericentity/mb_decode_numericentity instead",
            )?,
            Codec::Transfer(transfer) if !is_repeated() => {
                let (name, others) = transfer.names();
                call.deprecated(format!("Handling {name} via mbstring is deprecated; use {others} instead"))?;
            }
            _ => {}
        }
        settings.last_named.set(Some((encoding, name.len())));
        Ok(Self { vm: call.vm, encoding })
    }

    fn read(self, bytes: &[u8]) -> Cow<'_, str> {
        match self.encoding.decode(bytes, "?") {
            decoded if decoded.faults == 0 => decoded.text,
            _ => self.encoding.decode(bytes, &Settings::of(self.vm).substitute.get().of(None)).text,
        }
    }

    /// The same, with one character for each invalid sequence whatever the settings are.
    fn read_to_count(self, bytes: &[u8]) -> Cow<'_, str> {
        self.encoding.decode(bytes, "?").text
    }

    fn write(self, text: &str) -> Str {
        let stand_in = &mut |character| Settings::of(self.vm).substitute.get().of(Some(character));
        Str::new(&self.encoding.encode(text, stand_in))
    }

    fn length(self, bytes: &[u8]) -> usize {
        match self.encoding.fixed_width() {
            Some(width) => bytes.len() / width,
            None => self.read_to_count(bytes).chars().count(),
        }
    }
}

fn starts_character(byte: u8) -> bool {
    byte as i8 >= -0x40
}

/// Where character number `count` of some UTF-8 starts, or the length if there are no more.
fn offset_of(bytes: &[u8], mut count: usize) -> usize {
    let mut at = 0;
    for block in bytes.as_chunks::<32>().0 {
        let starts = usize::from(block.iter().map(|&byte| u8::from(starts_character(byte))).sum::<u8>());
        if starts > count {
            break;
        }
        (at, count) = (at + block.len(), count - starts);
    }
    (at..bytes.len()).filter(|&at| starts_character(bytes[at])).nth(count).unwrap_or(bytes.len())
}

/// The bytes that a range of the characters of some UTF-8 takes.
fn byte_range(bytes: &[u8], characters: Range<usize>) -> Range<usize> {
    let start = offset_of(bytes, characters.start);
    start..start + offset_of(&bytes[start..], characters.len())
}

pub fn substring(text: &str, start: i64, length: Option<i64>) -> &str {
    &text[byte_range(text.as_bytes(), span(text.chars().count(), start, length))]
}

#[builtin(no_side_effects)]
fn mb_strlen(call: &Call, string: &Str, #[default(None)] encoding: Name) -> Result<usize> {
    let charset = Charset::of(call, 2, encoding)?;
    Ok(match (charset.encoding.codec == Codec::Utf8).then(|| string.as_utf8()).flatten() {
        Some(text) if string.is_known_ascii() => text.len(),
        Some(text) => text.chars().count(),
        None => charset.length(string),
    })
}

#[builtin(no_side_effects)]
fn mb_substr(
    call: &Call,
    string: &Str,
    start: i64,
    #[default(None)] length: Option<i64>,
    #[default(None)] encoding: Name,
) -> Result<Str> {
    let bounds = "must be between -9223372036854775807 and 9223372036854775807";
    call.require(start != i64::MIN, 2, bounds)?;
    call.require(length != Some(i64::MIN), 3, bounds)?;
    let charset = Charset::of(call, 4, encoding)?;
    let is_ascii = charset.encoding.codec == Codec::Utf8 && string.is_known_ascii();
    if let Some(width) = charset.encoding.fixed_width().or(is_ascii.then_some(1)) {
        let range = span(string.len() / width, start, length);
        return Ok(Str::new(&string[range.start * width..range.end * width]));
    }
    // What follows the part need not be looked at.
    if charset.encoding.codec == Codec::Utf8 && start >= 0 && length.is_none_or(|length| length >= 0) {
        let range = byte_range(string, span(string.len(), start, length));
        if str::from_utf8(&string[..range.end]).is_ok() {
            return Ok(Str::new(&string[range]));
        }
    }
    Ok(charset.write(substring(&charset.read(string), start, length)))
}

/// Whether its strings can be cut by [`Encoding::leading_length`], without decoding them.
fn is_stateless(encoding: &Encoding) -> bool {
    !encoding.has_shifts() && !matches!(encoding.codec, Codec::Units { has_pairs: true, .. })
}

#[builtin(no_side_effects)]
fn mb_str_split(
    call: &Call,
    string: &[u8],
    #[default(1)] length: i64,
    #[default(None)] encoding: Name,
) -> Result<Array> {
    call.require(length > 0, 2, POSITIVE)?;
    call.require(length < 1 << 30, 2, "is too large")?;
    let charset = Charset::of(call, 3, encoding)?;
    let mut pieces = reserved_list(call.vm, charset.length(string).div_ceil(length as usize), Tag::String)?;
    if is_stateless(charset.encoding) && !charset.encoding.name().starts_with("GB18030") {
        let mut rest = string;
        while !rest.is_empty() {
            let ends = std::iter::successors(Some(0), |&end| {
                (end < rest.len()).then(|| end + charset.encoding.leading_length(&rest[end..]))
            });
            let (piece, after) = rest.split_at(ends.take(length as usize + 1).last().unwrap_or(0));
            pieces.push(piece);
            rest = after;
        }
    } else {
        let text = charset.read(string);
        let mut rest = &*text;
        while !rest.is_empty() {
            let (piece, after) = rest.split_at(offset_of(rest.as_bytes(), length as usize));
            pieces.push(charset.write(piece));
            rest = after;
        }
    }
    Ok(pieces)
}

#[builtin(no_side_effects)]
fn mb_strcut(
    call: &Call,
    string: &[u8],
    start: i64,
    #[default(None)] length: Option<i64>,
    #[default(None)] encoding: Name,
) -> Result<Str> {
    let charset = Charset::of(call, 4, encoding)?;
    let range = span(string.len(), start, length);
    let most = length.filter(|&length| length >= 0).map_or(range.len(), |length| length as usize);
    let most = if length.is_none() { string.len() } else { most.min(string.len()) };
    // For these, PHP shortens the length before it moves the start back to a character.
    let is_shortened = !is_stateless(charset.encoding) || charset.encoding.name().starts_with("GB18030");
    let most = if is_shortened { most.min(string.len() - range.start) } else { most };
    let boundary = |from: usize, limit: usize| match charset.encoding.codec {
        _ if limit >= string.len() => string.len(),
        Codec::Utf8 => (from..=limit).rfind(|&at| starts_character(string[at])).unwrap_or(from),
        Codec::Units { has_pairs: true, .. } => {
            let is_whole = |end: usize| charset.encoding.decode(&string[from..end], "").faults == 0;
            if is_whole(limit & !1) { limit & !1 } else { (limit & !1).saturating_sub(2).max(from) }
        }
        _ => std::iter::successors(Some(from), |&at| {
            Some(at + charset.encoding.leading_length(&string[at..])).filter(|&next| next <= limit)
        })
        .last()
        .unwrap_or(from),
    };
    if charset.encoding.has_shifts() {
        let text = charset.read(string);
        let before = charset.encoding.decode(&string[..range.start], "").text.chars().count();
        let rest = &text[offset_of(text.as_bytes(), before)..];
        let ends: Vec<_> = rest.char_indices().map(|(at, own)| at + own.len_utf8()).take(most).collect();
        let count = ends.partition_point(|&end| charset.write(&rest[..end]).len() <= most);
        return Ok(charset.write(&rest[..count.checked_sub(1).map_or(0, |last| ends[last])]));
    }
    let start = boundary(0, range.start);
    Ok(Str::new(&string[start..boundary(start, start + most)]))
}

fn width_of(character: char) -> usize {
    if is_wide(character) { 2 } else { 1 }
}

fn text_width(text: &str) -> usize {
    if text.is_ascii() { text.len() } else { text.chars().map(width_of).sum() }
}

#[builtin(no_side_effects)]
fn mb_strwidth(call: &Call, string: &[u8], #[default(None)] encoding: Name) -> Result<usize> {
    Ok(text_width(&Charset::of(call, 2, encoding)?.read_to_count(string)))
}

#[builtin(no_side_effects)]
fn mb_strimwidth(
    call: &Call,
    string: &[u8],
    start: i64,
    width: i64,
    #[default(b"")] trim_marker: &[u8],
    #[default(None)] encoding: Name,
) -> Result<Str> {
    let charset = Charset::of(call, 5, encoding)?;
    let (text, marker) = (charset.read(string), charset.read(trim_marker));
    call.require(start.unsigned_abs() <= text.chars().count() as u64, 2, "is out of range")?;
    let text = substring(&text, start, None);
    if width < 0 {
        call.deprecated("passing a negative integer to argument #3 ($width) is deprecated")?;
    }
    let width = if width < 0 { width + text_width(text) as i64 } else { width };
    call.require(width >= 0, 3, "is out of range")?;
    if text_width(text) <= width as usize {
        return Ok(charset.write(text));
    }
    let mut used = text_width(&marker);
    let kept = text.chars().take_while(|&character| {
        used += width_of(character);
        used <= width as usize
    });
    Ok(charset.write(&kept.chain(marker.chars()).collect::<String>()))
}

#[builtin(no_side_effects)]
fn mb_str_pad(
    call: &Call,
    string: &Str,
    length: i64,
    #[default(b" ")] pad_string: &[u8],
    #[default(STR_PAD_RIGHT)] pad_type: i64,
    #[default(None)] encoding: Name,
) -> Result<Str> {
    let charset = Charset::of(call, 5, encoding)?;
    let missing = (length.max(0) as usize).saturating_sub(charset.length(string));
    if missing == 0 {
        return Ok(string.clone());
    }
    let period = charset.length(pad_string);
    call.require(period > 0, 3, NOT_EMPTY)?;
    let before = match pad_type {
        STR_PAD_LEFT => missing,
        STR_PAD_RIGHT => 0,
        STR_PAD_BOTH => missing / 2,
        _ => return Err(call.value_error(4, "must be STR_PAD_LEFT, STR_PAD_RIGHT, or STR_PAD_BOTH")),
    };
    let mut text = Text::new(call.vm);
    let pad = |text: &mut Text, count: usize| {
        text.cycle(pad_string, (count / period).saturating_mul(pad_string.len()))?;
        text.push(charset.write(substring(&charset.read(pad_string), 0, Some((count % period) as i64))))
    };
    pad(&mut text, before)?;
    text.push(string)?;
    pad(&mut text, missing - before).map(|()| text.string)
}

fn trim(call: &Call, string: &Str, characters: Name, encoding: Name, [left, right]: [bool; 2]) -> Result<Str> {
    let charset = Charset::of(call, 3, encoding)?;
    let mut listed: Option<Vec<char>> = characters.map(|characters| charset.read(characters).chars().collect());
    listed.iter_mut().for_each(|listed| listed.sort_unstable());
    let is_trimmed = |character: char| match &listed {
        Some(listed) => listed.binary_search(&character).is_ok(),
        None => character.is_whitespace() || matches!(character, '\0' | '\u{180e}'),
    };
    let text = charset.read(string);
    let rest = if left { text.trim_start_matches(is_trimmed) } else { &text };
    let rest = if right { rest.trim_end_matches(is_trimmed) } else { rest };
    Ok(if rest.len() == text.len() { string.clone() } else { charset.write(rest) })
}

#[builtin(no_side_effects)]
fn mb_trim(
    call: &Call,
    string: &Str,
    #[default(None)] characters: Name,
    #[default(None)] encoding: Name,
) -> Result<Str> {
    trim(call, string, characters, encoding, [true, true])
}

#[builtin(no_side_effects)]
fn mb_ltrim(
    call: &Call,
    string: &Str,
    #[default(None)] characters: Name,
    #[default(None)] encoding: Name,
) -> Result<Str> {
    trim(call, string, characters, encoding, [true, false])
}

#[builtin(no_side_effects)]
fn mb_rtrim(
    call: &Call,
    string: &Str,
    #[default(None)] characters: Name,
    #[default(None)] encoding: Name,
) -> Result<Str> {
    trim(call, string, characters, encoding, [false, true])
}

fn encoding_of_single_characters(call: &Call, name: Name) -> Result<&'static Encoding> {
    let encoding = Charset::of(call, 2, name)?.encoding;
    if encoding.has_shifts() || matches!(encoding.codec, Codec::HtmlEntities | Codec::Transfer(_)) {
        let (function, name) = (call.builtin.name, encoding.name());
        return Err(Throw::value_error(format!("{function}() does not support the \"{name}\" encoding")));
    }
    Ok(encoding)
}

#[builtin(no_side_effects)]
fn mb_ord(call: &Call, string: &[u8], #[default(None)] encoding: Name) -> Result<OrFalse<i64>> {
    call.require(!string.is_empty(), 1, NOT_EMPTY)?;
    let encoding = encoding_of_single_characters(call, encoding)?;
    let first = |replacement| encoding.decode(&string[..string.len().min(8)], replacement).text.chars().next();
    // Only an invalid sequence reads as whatever replaces it.
    let character = first("?").filter(|&character| character != '?' || first("!") == Some('?'));
    Ok(OrFalse(character.map(|character| u32::from(character).into())))
}

#[builtin(no_side_effects)]
fn mb_chr(call: &Call, codepoint: i64, #[default(None)] encoding: Name) -> Result<OrFalse<Str>> {
    let encoding = encoding_of_single_characters(call, encoding)?;
    let character = u32::try_from(codepoint).ok().and_then(char::from_u32);
    let written = |character: char| Some(Str::new(&encoding.encode_exactly(character.encode_utf8(&mut [0; 4]))?));
    Ok(OrFalse(character.and_then(written)))
}
