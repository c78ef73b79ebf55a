//! The encoded words of mail headers (RFC 2047): `=?charset?B?...?=`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::iconv::{Conversion, ILLEGAL, name_or_internal};
use super::languages::Language;
use super::{Charset, Name};
use crate::charset::{ASCII, Decoded, Encoding, UTF8};
use crate::prelude::*;
use crate::stream::Caller;
use crate::string::encoding::{base64_decode, hex_pair};

functions! { iconv_mime_decode, iconv_mime_decode_headers, iconv_mime_encode, mb_decode_mimeheader, mb_encode_mimeheader }

constants! { ICONV_MIME_DECODE_STRICT = 1, ICONV_MIME_DECODE_CONTINUE_ON_ERROR = 2 }

/// Writes text as encoded words, one a line.
struct Folder<'a> {
    charset: Charset<'a>,
    label: &'a [u8],
    is_quoted: bool,
    newline: &'a [u8],
    width: usize,
    /// The column that a later line counts as starting in.
    margin: usize,
    /// How many more bytes a Base64 word leaves room for, to shift back to ASCII.
    reserve: usize,
    /// What the quoted form leaves as it is, besides letters.
    plain: &'a [u8],
}

impl Folder<'_> {
    fn word(&self, text: &str) -> Vec<u8> {
        let bytes = self.charset.write(text);
        let quote = |&byte: &u8| match byte.is_ascii_alphabetic() || self.plain.contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("={byte:02X}"),
        };
        let body = if self.is_quoted { bytes.iter().map(quote).collect() } else { STANDARD.encode(&bytes) };
        bytes!["=?", self.label, if self.is_quoted { "?Q?" } else { "?B?" }, body, "?="]
    }

    fn room_for(&self, text: &str) -> usize {
        if self.is_quoted {
            return self.word(text).len();
        }
        self.label.len() + "=??B??=".len() + (self.charset.write(text).len() + self.reserve).div_ceil(3) * 4
    }

    fn write(&self, mut text: &str, mut column: usize, header: &mut Text) -> Result<()> {
        while !text.is_empty() {
            let ends = text.char_indices().map(|(at, character)| at + character.len_utf8());
            let fitting = ends.take(1000).take_while(|&end| column + self.room_for(&text[..end]) <= self.width).last();
            let (line, rest) = text.split_at(fitting.unwrap_or(text.ceil_char_boundary(1)));
            header.push(self.word(line))?;
            if !rest.is_empty() {
                header.push_all(&[self.newline, b" "])?;
            }
            (text, column) = (rest, self.margin);
        }
        Ok(())
    }
}

fn is_quoted(scheme: &[u8]) -> bool {
    matches!(scheme, [b'Q' | b'q', ..])
}

fn is_plain(text: &str) -> bool {
    text.bytes().all(|byte| matches!(byte, b' '..=b'~') && !b"=?_".contains(&byte))
}

#[builtin]
fn mb_encode_mimeheader(
    call: &Call,
    string: &[u8],
    #[default(None)] charset: Name,
    #[default(None)] transfer_encoding: Option<&[u8]>,
    #[default(b"\r\n")] newline: &[u8],
    #[default(0)] indent: i64,
) -> Result<Str> {
    let language = Language::current(call.vm);
    // A charset that is given resets the scheme.
    let is_quoted = match transfer_encoding {
        Some([b'Q' | b'q', ..]) => true,
        Some([b'B' | b'b', ..]) => false,
        _ => charset.is_none() && language.header_encoding != "BASE64",
    };
    let name = charset.unwrap_or(language.mail_charset.as_bytes());
    let charset = Charset::of(call, 2, Some(name))?;
    let label = charset.encoding.mime_name.as_bytes();
    if label.is_empty() {
        return Err(call.value_error(2, bytes!["\"", name, "\" cannot be used for MIME header encoding"]));
    }
    let text = Charset::of(call, 2, None)?.read_to_count(string);
    let newline = newline[..newline.len().min(8)].split(|&byte| byte == 0).next().unwrap_or_default();
    if is_plain(&text) && !text.trim_start_matches(' ').contains(' ') {
        return Ok(Str::new(string));
    }
    let (mut header, mut rest) = (Text::new(call.vm), &*text);
    let mut column = if (0..74).contains(&indent) { indent as usize } else { 0 };
    // Words stay as they are up to the first that cannot.
    while !rest.is_empty() {
        let spaces = rest.len() - rest.trim_start_matches(' ').len();
        let (word, after) = rest.split_at(rest[spaces..].find(' ').map_or(rest.len(), |len| spaces + len));
        let is_kept = is_plain(word) && word.len() < if after.is_empty() { 90 } else { 74 };
        if column + if is_kept { word.len() } else { label.len() + 19 } > 74 {
            header.push_all(&[newline, b" "])?;
            column = 0;
        } else if !header.string.is_empty() {
            header.push(" ")?;
            column += 1;
        }
        if !is_kept {
            let folder =
                Folder { charset, label, is_quoted, newline, width: 75, margin: 0, reserve: 0, plain: b"!*+-/" };
            return folder.write(rest, column, &mut header).map(|()| header.string);
        }
        header.push(word)?;
        (rest, column) = (after.strip_prefix(' ').unwrap_or(after), column + word.len());
    }
    Ok(header.string)
}

#[builtin]
fn iconv_mime_encode(
    call: &Call,
    field_name: &[u8],
    field_value: &[u8],
    #[optional] options: Option<&Array>,
) -> Result<OrFalse<Str>> {
    let option = |name: &str| options.and_then(|options| options.get(&Str::from(name)));
    let text_of = |name| option(name).and_then(|value| value.into_str().ok());
    let [from, to] =
        ["input-charset", "output-charset"].map(|name| name_or_internal(call.vm, text_of(name).as_deref()));
    let Some(conversion) = Conversion::new(call, &from, &to)? else { return Ok(OrFalse(None)) };
    let Some(text) = conversion.read(field_value)? else { return Ok(OrFalse(None)) };
    let is_quoted = text_of("scheme").is_some_and(|scheme| is_quoted(&scheme));
    let width = option("line-length").map_or(Ok(76), |length| ops::to_int(call.vm, &length))?.max(0) as usize;
    let folder = Folder {
        charset: Charset { vm: call.vm, encoding: conversion.to },
        label: &to,
        is_quoted,
        newline: &text_of("line-break-chars").unwrap_or_else(|| "\r\n".into()),
        width,
        reserve: 4,
        margin: 1,
        plain: b"0123456789!\"#$%&'()*+,-./:;<>@[\\]^`{|}~",
    };
    let mut header = Text::new(call.vm);
    header.push_all(&[field_name, b": "])?;
    if text.is_empty() {
        header.push(folder.word(""))?;
    }
    folder.write(&text, field_name.len() + 2, &mut header).map(|()| OrFalse(Some(header.string)))
}

struct Word {
    encoding: &'static Encoding,
    bytes: Vec<u8>,
}

impl Word {
    fn decode(&self) -> Result<Decoded<'_>> {
        Ok(self.encoding.require(self.encoding.name().as_bytes())?.decode(&self.bytes, "?"))
    }
}

/// The encoded word that `bytes` start with, and what follows it.
fn encoded_word(bytes: &[u8], find: fn(&[u8]) -> Option<&'static Encoding>) -> Option<(Word, &[u8])> {
    let mut parts = bytes.strip_prefix(b"=?")?.splitn(4, |&byte| byte == b'?');
    let (label, scheme, mut body, rest) =
        (parts.next()?, parts.next()?, parts.next()?, parts.next()?.strip_prefix(b"=")?);
    let encoding = find(label.split(|&byte| byte == b'*').next()?)?;
    let mut raw = Vec::new();
    match scheme {
        b"B" | b"b" => raw = base64_decode(body, false).0?,
        b"Q" | b"q" => {
            while let Some(&byte) = body.split_off_first() {
                let escaped = hex_pair(body).filter(|_| byte == b'=').inspect(|_| body = &body[2..]);
                raw.push(escaped.unwrap_or(if byte == b'_' { b' ' } else { byte }));
            }
        }
        _ => return None,
    }
    Some((Word { encoding, bytes: raw }, rest))
}

#[builtin]
fn mb_decode_mimeheader(call: &Call, string: &[u8]) -> Result<Str> {
    let (mut text, mut bytes) = (String::new(), string);
    while let [first, rest @ ..] = bytes {
        if let Some((word, rest)) = encoded_word(bytes, Encoding::find) {
            text += &word.decode()?.text;
            let next = rest.trim_ascii_start();
            let is_joined = next.is_empty() || encoded_word(next, Encoding::find).is_some();
            text.extend((!is_joined && next.len() < rest.len()).then_some(' '));
            bytes = next;
        } else if matches!(first, b'\r' | b'\n') {
            bytes = rest.trim_ascii_start();
            text.extend((!bytes.is_empty()).then_some(' '));
        } else {
            text.push(ASCII.character_of(*first).unwrap_or('?'));
            bytes = rest;
        }
    }
    Ok(Charset::of(call, 1, None)?.write(&text))
}

/// Unfolds and decodes the first header, or else complains.
fn decode_for_iconv(call: &Call, mut bytes: &[u8], mode: i64) -> Result<Option<String>> {
    let (is_strict, goes_on) = (mode & ICONV_MIME_DECODE_STRICT != 0, mode & ICONV_MIME_DECODE_CONTINUE_ON_ERROR != 0);
    let is_blank = |byte: &u8| matches!(byte, b' ' | b'\t');
    let (mut text, mut follows_word, mut is_apart) = (String::new(), false, true);
    loop {
        let mut blanks = take_run(&mut bytes, is_blank);
        while let Some(next_line) = bytes.strip_prefix(b"\r\n").or_else(|| bytes.strip_prefix(b"\n")) {
            if !next_line.first().is_some_and(is_blank) {
                return Ok(Some(text));
            }
            text.extend((!follows_word).then_some(' '));
            (bytes, blanks, is_apart) = (next_line, &[], true);
            take_run(&mut bytes, is_blank);
        }
        let [first, rest @ ..] = bytes else { return Ok(Some(text)) };
        // Strictly, a word has blanks on both sides.
        let may_start = !is_strict || is_apart || !blanks.is_empty();
        let word = encoded_word(bytes, Encoding::find_for_iconv).filter(|_| may_start);
        // What a line break ends before the name of a charset does is plain text.
        let charset_end = || bytes[2..].iter().find(|byte| b"?\r\n".contains(byte));
        let is_malformed =
            may_start && word.is_none() && bytes.starts_with(b"=?") && charset_end().is_none_or(|&end| end == b'?');
        let word = word.filter(|(_, rest)| !is_strict || rest.first().is_none_or(u8::is_ascii_whitespace));
        let decoded = word.as_ref().map(|(word, _)| word.decode()).transpose()?;
        let is_illegal = decoded.as_ref().map_or(!first.is_ascii(), |decoded| decoded.faults > 0);
        if !goes_on && is_malformed {
            return call.warning("Malformed string").map(|()| None);
        } else if !goes_on && is_illegal {
            return Caller::from(call).notice(ILLEGAL).map(|()| None);
        }
        if !follows_word || word.is_none() {
            text.extend(blanks.iter().map(|&blank| char::from(blank)));
        }
        let rest = word.as_ref().map_or(rest, |(_, rest)| rest);
        let spelling = &bytes[..bytes.len() - rest.len()];
        match decoded {
            Some(decoded) if !is_illegal => text += &decoded.text,
            Some(_) => text += str::from_utf8(spelling).unwrap_or_default(),
            None => text.extend(ASCII.character_of(*first)),
        }
        (follows_word, is_apart) = (word.is_some(), false);
        bytes = rest;
    }
}

#[builtin]
fn iconv_mime_decode(
    call: &Call,
    string: &[u8],
    #[default(0)] mode: i64,
    #[default(None)] encoding: Name,
) -> Result<OrFalse<Str>> {
    let Some(text) = decode_for_iconv(call, string, mode)? else { return Ok(OrFalse(None)) };
    let conversion = Conversion::new(call, UTF8.name().as_bytes(), &name_or_internal(call.vm, encoding))?;
    conversion.map_or(Ok(None), |conversion| conversion.run(text.as_bytes())).map(OrFalse)
}

#[builtin]
fn iconv_mime_decode_headers(
    call: &Call,
    headers: &[u8],
    #[default(0)] mode: i64,
    #[default(None)] encoding: Name,
) -> Result<OrFalse<Array>> {
    let (mut fields, mut rest) = (Array::new(), headers);
    while !matches!(rest, [] | [b'\r' | b'\n', ..]) {
        let end = memchr::memchr_iter(b'\n', rest).find(|&at| !matches!(rest.get(at + 1), Some(b' ' | b'\t')));
        let (line, after) = rest.split_at(end.map_or(rest.len(), |at| at + 1));
        rest = after;
        let Some(line) = iconv_mime_decode(call, line, mode, encoding)?.0 else { return Ok(OrFalse(None)) };
        let Some(colon) = memchr::memchr(b':', &line) else { continue };
        let value = Value::from(line[colon + 1..].trim_ascii_start());
        let field = fields.cell(&Key::from(Str::new(&line[..colon])));
        *field = match std::mem::take(field).into_array() {
            Ok(mut values) => {
                values.push(value);
                values.into()
            }
            Err(first) if first.as_str().is_some() => Array::from_iter([first, value]).into(),
            Err(_) => value,
        };
    }
    Ok(OrFalse(Some(fields)))
}
