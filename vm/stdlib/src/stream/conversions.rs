//! The stream filters that are built in.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::Caller;
use super::transfer::{Chunks, Quoter, unquote};
use crate::charset::Codec;
use crate::multibyte::iconv::Conversion;
use crate::prelude::*;
use crate::string::encoding::{base64_decode, str_rot13};

pub const NAMES: [&str; 6] =
    ["convert.iconv.*", "string.rot13", "string.toupper", "string.tolower", "convert.*", "dechunk"];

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
    FromBase64,
    ToQuoted(Quoter),
    FromQuoted,
    FromChunks(Chunks),
    Charset {
        from: Str,
        to: Str,
    },
}

pub struct Converter {
    kind: Kind,
    /// What cannot be converted until more has come.
    held: Vec<u8>,
}

impl Converter {
    /// `None` if no such filter is built in.
    pub fn new(vm: &Vm, name: &[u8], parameters: Option<&Value>) -> Result<Option<Self>> {
        let option = |name| parameters.and_then(|options| options.as_array()?.get(&Key::from(name)));
        let kind = match &*name.to_ascii_lowercase() {
            b"string.rot13" => Kind::Rot13,
            b"string.toupper" => Kind::Upper,
            b"string.tolower" => Kind::Lower,
            b"convert.base64-decode" => Kind::FromBase64,
            b"convert.base64-encode" => Kind::ToBase64 {
                width: ops::to_int(vm, &option("line-length").unwrap_or_default())?.max(0) as usize / 4 * 4,
                line_break: ops::to_string(vm, &option("line-break-chars").unwrap_or_else(|| "\r\n".into()))?,
                column: 0,
            },
            b"convert.quoted-printable-encode" => Kind::ToQuoted(Quoter::new(vm, option)?),
            b"convert.quoted-printable-decode" => Kind::FromQuoted,
            b"dechunk" => Kind::FromChunks(Chunks::default()),
            other => {
                let Some(pair) = other.strip_prefix(b"convert.iconv.") else { return Ok(None) };
                let Some(at) = memchr::memchr2(b'/', b'.', pair) else { return Ok(None) };
                Kind::Charset { from: Str::new(&pair[..at]), to: Str::new(&pair[at + 1..]) }
            }
        };
        Ok(Some(Self { kind, held: Vec::new() }))
    }

    /// Nothing comes back if the input is invalid. `is_last` says that no more will come.
    pub fn convert(&mut self, caller: Caller, pieces: &[Str], is_last: bool) -> Result<Option<Str>> {
        pieces.iter().for_each(|piece| self.held.extend_from_slice(piece));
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
            Kind::FromBase64 => {
                held.retain(|byte| byte.is_ascii_alphanumeric() || b"+/=".contains(byte));
                let Some(decoded) = base64_decode(&whole_groups(held, 4, is_last), true).0 else {
                    return caller.warn("Stream filter (convert.base64-decode): invalid byte sequence").map(|()| None);
                };
                Str::new(&decoded)
            }
            Kind::ToQuoted(quoter) => quoter.quote(caller.vm, held, is_last)?,
            Kind::FromQuoted => {
                let Some(decoded) = unquote(held, is_last) else {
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
    let has_state = [conversion.from, conversion.to].iter().any(|encoding| {
        matches!(encoding.codec, Codec::Units { order: None, .. })
            || ["UTF-7", "ISO-2022"].iter().any(|family| encoding.name().starts_with(family))
    });
    let mut ends = (bytes.len().saturating_sub(3)..=bytes.len()).rev();
    if has_state {
        0
    } else {
        ends.find(|&end| !conversion.from.decode(&bytes[..end], "").is_cut).unwrap_or(bytes.len())
    }
}
