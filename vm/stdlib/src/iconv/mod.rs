//! The `iconv` functions. Unlike those of `mbstring`, they refuse what is invalid.

extension!(iconv, ICONV_MEMBERS, Extension { name: "iconv" });

pub mod mime;

use std::borrow::Cow;

use crate::mbstring::searching::Search;
use crate::mbstring::{Name, substring};
use crate::prelude::*;
use crate::shared::charset::characters::transliterate;
use crate::shared::charset::{self, Codec, Decoded, Encoding};
use crate::standard::stream::Caller;

register!(Settings(&[
    Setting::new("iconv.input_encoding", "").admitted_by(admit_setting),
    Setting::new("iconv.internal_encoding", "").admitted_by(admit_setting),
    Setting::new("iconv.output_encoding", "").admitted_by(admit_setting),
]));

register!(Constants(&[
    ("ICONV_IMPL", Constant::String("minivm")),
    ("ICONV_VERSION", Constant::String(env!("CARGO_PKG_VERSION")))
]));

const TOO_LONG: &str = "Encoding parameter exceeds the maximum allowed length of 64 characters";
pub const ILLEGAL: &str = "Detected an illegal character in input string";
/// No name of an encoding is this long.
pub const NAME_LIMIT: usize = 64;
const SETTINGS: [&str; 3] = ["input_encoding", "output_encoding", "internal_encoding"];

/// iconv's own setting, or else the one that it shares with `mbstring`.
fn setting(vm: &Vm, number: usize) -> Str {
    if vm.settings_version() == 0 {
        return "UTF-8".into();
    }
    let own = vm.setting(&bytes!["iconv.", SETTINGS[number]]).filter(|name| !name.is_empty());
    own.unwrap_or_else(|| charset::configured(vm, SETTINGS[number]))
}

pub fn name_or_internal(vm: &Vm, name: Name) -> Str {
    name.map_or_else(|| setting(vm, 2), Str::new)
}

pub struct Conversion<'a> {
    caller: Caller<'a>,
    pub from: &'static Encoding,
    pub to: &'static Encoding,
    ignores: bool,
    transliterates: bool,
}

impl<'a> Conversion<'a> {
    /// Warns if there is no such conversion. A name may end in `//IGNORE` and `//TRANSLIT`.
    pub fn new(caller: impl Into<Caller<'a>>, from: &[u8], to: &[u8]) -> Result<Option<Self>> {
        let caller = caller.into();
        if from.len().max(to.len()) >= NAME_LIMIT {
            return caller.warn(TOO_LONG).map(|()| None);
        }
        let find = |name: &[u8]| match name.split(|&byte| byte == b'/').next().unwrap_or_default() {
            [] => Some(charset::UTF8),
            name if name.eq_ignore_ascii_case(b"char") => Some(charset::UTF8),
            name => Encoding::find_for_iconv(name),
        };
        let has = |option: &[u8]| to.split(|byte| b"/,".contains(byte)).any(|part| part.eq_ignore_ascii_case(option));
        let Some((source, target)) = find(from).zip(find(to)) else {
            let complaint = bytes!["Wrong encoding, conversion from \"", from, "\" to \"", to, "\" is not allowed"];
            return caller.warn(complaint).map(|()| None);
        };
        let (source, target) = (source.require(from)?, target.require(to)?);
        Ok(Some(Self { caller, from: source, to: target, ignores: has(b"IGNORE"), transliterates: has(b"TRANSLIT") }))
    }

    fn refuse<T>(&self, complaint: &str) -> Result<Option<T>> {
        self.caller.notice(complaint).map(|()| None)
    }

    /// Whether the fault that ends the conversion is a character that the end cuts short.
    fn is_incomplete(&self, bytes: &[u8], decoded: &Decoded) -> bool {
        if self.from.codec != Codec::Utf8 {
            return decoded.is_cut && (self.ignores || decoded.faults == 1);
        }
        // Only the first byte counts, whatever follows it.
        let mut rest = bytes;
        while let Err(error) = str::from_utf8(rest) {
            rest = &rest[error.valid_up_to()..];
            let is_cut = matches!(rest[0], 0xc2..=0xf7) && rest.len() < rest[0].leading_ones() as usize;
            if is_cut || !self.ignores {
                return is_cut;
            }
            rest = &rest[1..];
        }
        false
    }

    pub fn read<'b>(&self, bytes: &'b [u8]) -> Result<Option<Cow<'b, str>>> {
        match self.from.decode(bytes, "") {
            decoded if decoded.faults > 0 && self.is_incomplete(bytes, &decoded) => {
                self.refuse("Detected an incomplete multibyte character in input string")
            }
            decoded if decoded.faults > 0 && !self.ignores => self.refuse(ILLEGAL),
            decoded => Ok(Some(decoded.text)),
        }
    }

    pub fn run(&self, bytes: &[u8]) -> Result<Option<Str>> {
        let Some(mut text) = self.read(bytes)? else { return Ok(None) };
        if self.to.name().starts_with("UTF-")
            && matches!(self.to.codec, Codec::Units { order: None, .. })
            && !text.is_empty()
        {
            text.to_mut().insert(0, '\u{feff}');
        }
        let mut is_complete = true;
        let converted = self.to.encode(&text, &mut |character| {
            let similar = match character {
                // Language tags are dropped.
                '\u{e0000}'..='\u{e007f}' => Some(String::new()),
                _ if self.transliterates => transliterate(character, self.to),
                _ if matches!(self.to.codec, Codec::Units { .. }) && !self.ignores => {
                    Some(char::REPLACEMENT_CHARACTER.into())
                }
                _ => None,
            };
            is_complete &= similar.is_some() || self.ignores;
            similar.unwrap_or_default()
        });
        self.caller.vm.reserve(converted.len())?;
        if is_complete { Ok(Some(Str::new(&converted))) } else { self.refuse(ILLEGAL) }
    }
}

#[builtin(no_side_effects)]
fn iconv(call: &Call, from_encoding: &[u8], to_encoding: &[u8], string: &[u8]) -> Result<OrFalse<Str>> {
    Conversion::new(call, from_encoding, to_encoding)?
        .map_or(Ok(None), |conversion| conversion.run(string))
        .map(OrFalse)
}

fn read<'b>(call: &Call, bytes: &'b [u8], encoding: Name) -> Result<Option<(Cow<'b, str>, &'static Encoding)>> {
    let Some(conversion) = Conversion::new(call, &name_or_internal(call.vm, encoding), b"UCS-4LE")? else {
        return Ok(None);
    };
    Ok(conversion.read(bytes)?.map(|text| (text, conversion.from)))
}

#[builtin(no_side_effects)]
fn iconv_strlen(call: &Call, string: &[u8], #[default(None)] encoding: Name) -> Result<OrFalse<usize>> {
    Ok(OrFalse(read(call, string, encoding)?.map(|(text, _)| text.chars().count())))
}

#[builtin(no_side_effects)]
fn iconv_substr(
    call: &Call,
    string: &[u8],
    offset: i64,
    #[default(None)] length: Option<i64>,
    #[default(None)] encoding: Name,
) -> Result<OrFalse<Str>> {
    let part = |(text, encoding): (Cow<str>, &Encoding)| {
        Some(Str::new(&encoding.encode_exactly(substring(&text, offset, length))?))
    };
    Ok(OrFalse(read(call, string, encoding)?.and_then(part)))
}

fn position(
    call: &Call,
    [haystack, needle]: [&[u8]; 2],
    offset: i64,
    encoding: Name,
    is_backward: bool,
) -> Result<Option<usize>> {
    let Some((haystack, _)) = read(call, haystack, encoding)? else { return Ok(None) };
    let Some((needle, _)) = read(call, needle, encoding)? else { return Ok(None) };
    let found = Search { is_backward, folds_case: false }.position(call, &haystack, &needle, offset)?;
    Ok(found.filter(|_| !needle.is_empty()))
}

#[builtin(no_side_effects)]
fn iconv_strpos(
    call: &Call,
    haystack: &[u8],
    needle: &[u8],
    #[default(0)] offset: i64,
    #[default(None)] encoding: Name,
) -> Result<OrFalse<usize>> {
    position(call, [haystack, needle], offset, encoding, false).map(OrFalse)
}

#[builtin(no_side_effects)]
fn iconv_strrpos(
    call: &Call,
    haystack: &[u8],
    needle: &[u8],
    #[default(None)] encoding: Name,
) -> Result<OrFalse<usize>> {
    position(call, [haystack, needle], 0, encoding, true).map(OrFalse)
}

fn setting_number(name: &[u8]) -> Option<usize> {
    SETTINGS.iter().position(|known| name.eq_ignore_ascii_case(known.as_bytes()))
}

#[builtin(stays_inside)]
fn iconv_set_encoding(call: &Call, r#type: &[u8], encoding: &Str) -> Result<bool> {
    if encoding.len() >= NAME_LIMIT {
        return call.warning(TOO_LONG).map(|()| false);
    }
    let Some(number) = setting_number(r#type) else { return Ok(false) };
    Ok(crate::standard::ini::settings::change_for(call, &bytes!["iconv.", SETTINGS[number]], encoding)?.is_some())
}

#[builtin(stays_inside, returns = "array|string|false")]
fn iconv_get_encoding(vm: &Vm, #[default(b"all")] r#type: &[u8]) -> OrFalse<Value> {
    let values = [0, 1, 2].map(|number| Value::from(setting(vm, number)));
    OrFalse(match r#type.eq_ignore_ascii_case(b"all") {
        true => Some(SETTINGS.into_iter().map(Key::from).zip(values).collect::<Array>().into()),
        false => setting_number(r#type).map(|number| values[number].clone()),
    })
}

fn admit_setting(call: &Call, name: &[u8], value: &[u8]) -> Result<bool> {
    if value.len() >= NAME_LIMIT {
        return Ok(false);
    }
    call.deprecated(bytes!["Use of ", name, " is deprecated"]).map(|()| true)
}
