//! The stream filters that are built in.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::Caller;
use super::chunked::Chunks;
use super::filters::{Filtered, Flush, Transform};
use super::quoted_printable::{Quoter, Unquoter};
use crate::iconv::Conversion;
use crate::prelude::*;
use crate::shared::charset::Codec;
use crate::standard::string::encoding::str_rot13;

enum Kind {
    Rot13,
    Upper,
    Lower,
    /// Zero for a width means no line breaks.
    ToBase64 {
        width: usize,
        line_break: Str,
        column: usize,
    },
    FromBase64(Base64Decoder),
    ToQuoted(Quoter),
    FromQuoted(Unquoter),
    FromChunks(Chunks),
    Charset {
        from: Str,
        to: Str,
    },
}

/// Gives each byte as soon as its bits have come, and skips what is not of the alphabet.
#[derive(Default)]
struct Base64Decoder {
    bits: u16,
    bit_count: u8,
    is_padded: bool,
}

impl Base64Decoder {
    /// Nothing comes back if padding is out of place.
    fn decode(&mut self, input: &[u8]) -> Option<Vec<u8>> {
        let mut decoded = Vec::with_capacity(input.len());
        for &byte in input {
            self.is_padded |= byte == b'=';
            let digit = match byte {
                b'A'..=b'Z' => byte - b'A',
                b'a'..=b'z' => byte - b'a' + 26,
                b'0'..=b'9' => byte - b'0' + 52,
                b'+' => 62,
                b'/' => 63,
                _ if self.is_padded && matches!(self.bit_count, 0 | 6) => return None,
                _ => continue,
            };
            if self.is_padded {
                return None;
            }
            (self.bits, self.bit_count) = (self.bits << 6 | u16::from(digit), self.bit_count + 6);
            if self.bit_count >= 8 {
                self.bit_count -= 8;
                decoded.push((self.bits >> self.bit_count) as u8);
            }
        }
        Some(decoded)
    }
}

pub struct Converter {
    kind: Kind,
    /// What cannot be converted until more has come.
    held: Vec<u8>,
}

impl Converter {
    /// `None` if there is no such conversion.
    pub fn new(caller: Caller, name: &[u8], parameters: Option<&Value>) -> Result<Option<Self>> {
        let (vm, lower) = (caller.vm, name.to_ascii_lowercase());
        let takes_options = lower.starts_with(b"convert.") && !lower.starts_with(b"convert.iconv.");
        if takes_options && parameters.is_some_and(|options| options.as_array().is_none()) {
            return caller.warn(bytes!["Stream filter (", name, "): invalid filter parameter"]).map(|()| None);
        }
        let option = |name| parameters.and_then(|options| options.as_array()?.get(&Key::from(name)));
        let kind = match &*lower {
            b"string.rot13" => Kind::Rot13,
            b"string.toupper" => Kind::Upper,
            b"string.tolower" => Kind::Lower,
            b"convert.base64-decode" => Kind::FromBase64(Base64Decoder::default()),
            b"convert.base64-encode" => Kind::ToBase64 {
                width: ops::to_int(vm, &option("line-length").unwrap_or_default())?.max(0) as usize / 4 * 4,
                line_break: ops::to_string(vm, &option("line-break-chars").unwrap_or_else(|| "\r\n".into()))?,
                column: 0,
            },
            b"convert.quoted-printable-encode" => Kind::ToQuoted(Quoter::new(vm, option)?),
            b"convert.quoted-printable-decode" => Kind::FromQuoted(Unquoter::new(vm, option("line-break-chars"))?),
            b"dechunk" => Kind::FromChunks(Chunks::default()),
            other => {
                let Some(pair) = other.strip_prefix(b"convert.iconv.") else { return Ok(None) };
                let Some(at) = memchr::memchr2(b'/', b'.', pair) else { return Ok(None) };
                let (from, to) = (Str::new(&pair[..at]), Str::new(&pair[at + 1..]));
                // An unknown encoding is reported as a filter that cannot be made, and not by itself.
                if !matches!(Conversion::new(caller.throwing("Error"), &from, &to), Ok(Some(_))) {
                    return Ok(None);
                }
                Kind::Charset { from, to }
            }
        };
        Ok(Some(Self { kind, held: Vec::new() }))
    }
}

impl Transform for Converter {
    fn convert(&mut self, caller: Caller, pieces: &[Str], flush: Flush) -> Result<Filtered> {
        let is_charset = matches!(self.kind, Kind::Charset { .. });
        let mut output = Vec::new();
        let flushing = (flush == Flush::Close || (is_charset && flush == Flush::Now)).then_some((&[][..], true));
        for (piece, is_last) in pieces.iter().map(|piece| (&piece[..], false)).chain(flushing) {
            match self.convert_piece(caller, piece, is_last)? {
                None => return Ok(Filtered::Failed),
                Some(converted) if converted.is_empty() => {}
                Some(converted) => output.push(converted),
            }
        }
        Ok(if is_charset && output.is_empty() && flush == Flush::No {
            Filtered::Held
        } else {
            Filtered::Passed(output)
        })
    }
}

impl Converter {
    /// Nothing comes back if the input is invalid. `is_last` says that no more will come.
    fn convert_piece(&mut self, caller: Caller, piece: &[u8], is_last: bool) -> Result<Option<Str>> {
        self.held.extend_from_slice(piece);
        caller.vm.reserve(self.held.len())?;
        let held = &mut self.held;
        Ok(Some(match &mut self.kind {
            Kind::Rot13 => str_rot13(&Str::new(&whole_groups(held, 1, is_last))),
            Kind::Upper => Str::new(&whole_groups(held, 1, is_last).to_ascii_uppercase()),
            Kind::Lower => Str::new(&whole_groups(held, 1, is_last).to_ascii_lowercase()),
            Kind::ToBase64 { width: 0, .. } => STANDARD.encode(whole_groups(held, 3, is_last)).as_str().into(),
            Kind::ToBase64 { width, line_break, column } => {
                let mut text = Text::new(caller.vm);
                for group in STANDARD.encode(whole_groups(held, 3, is_last)).as_bytes().chunks(4) {
                    text.push_all(&[if column == width { line_break } else { b"" }, group])?;
                    *column = *column % *width + 4;
                }
                text.string
            }
            Kind::FromBase64(decoder) => {
                let Some(decoded) = decoder.decode(&std::mem::take(held)) else {
                    return caller.warn("Stream filter (convert.base64-decode): invalid byte sequence").map(|()| None);
                };
                Str::new(&decoded)
            }
            Kind::ToQuoted(quoter) => quoter.quote(caller.vm, &std::mem::take(held))?,
            Kind::FromQuoted(unquoter) => {
                let Some(decoded) = unquoter.unquote(&std::mem::take(held)) else {
                    let message = "Stream filter (convert.quoted-printable-decode): invalid byte sequence";
                    return caller.warn(message).map(|()| None);
                };
                Str::new(&decoded)
            }
            Kind::FromChunks(chunks) => Str::new(&chunks.join(&std::mem::take(held))),
            Kind::Charset { from, to } => {
                let Some(conversion) = Conversion::new(caller, from, to)? else { return Ok(None) };
                let rest = held.split_off(if is_last { held.len() } else { whole_characters(&conversion, held) });
                return conversion.run(&std::mem::replace(held, rest));
            }
        }))
    }
}

fn whole_groups(bytes: &mut Vec<u8>, size: usize, is_last: bool) -> Vec<u8> {
    let rest = bytes.split_off(if is_last { bytes.len() } else { bytes.len() / size * size });
    std::mem::replace(bytes, rest)
}

/// How much can be converted by itself. That is nothing if an encoding has a byte order mark or shifts between states.
fn whole_characters(conversion: &Conversion, bytes: &[u8]) -> usize {
    let has_state = [conversion.from, conversion.to]
        .iter()
        .any(|encoding| matches!(encoding.codec, Codec::Units { order: None, .. }) || encoding.has_shifts());
    let mut ends = (bytes.len().saturating_sub(3)..=bytes.len()).rev();
    if has_state {
        0
    } else {
        ends.find(|&end| !conversion.from.decode(&bytes[..end], "").is_cut).unwrap_or(bytes.len())
    }
}
