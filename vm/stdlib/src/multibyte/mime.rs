//! The encoded words of mail headers (RFC 2047): `=?charset?B?...?=`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::iconv::{Conversion, name_or_internal};
use super::{Charset, Name};
use crate::charset::{ASCII, Encoding, UTF8};
use crate::prelude::*;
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
    /// The punctuation that the quoted form leaves as it is.
    plain: &'a [u8],
}

impl Folder<'_> {
    fn word(&self, text: &str) -> Vec<u8> {
        let bytes = self.charset.write(text);
        let quote = |&byte: &u8| match byte.is_ascii_alphanumeric() || self.plain.contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("={byte:02X}"),
        };
        let body = if self.is_quoted { bytes.iter().map(quote).collect() } else { STANDARD.encode(&bytes) };
        bytes!["=?", self.label, if self.is_quoted { "?Q?" } else { "?B?" }, body, "?="]
    }

    fn write(&self, mut text: &str, mut column: usize, header: &mut Text) -> Result<()> {
        while !text.is_empty() {
            let ends = text.char_indices().map(|(at, character)| at + character.len_utf8());
            let fitting =
                ends.take(1000).take_while(|&end| column + self.word(&text[..end]).len() <= self.width).last();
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

#[builtin]
fn mb_encode_mimeheader(
    call: &Call,
    string: &[u8],
    #[default(None)] charset: Name,
    #[default(None)] transfer_encoding: Option<&[u8]>,
    #[default(b"\r\n")] newline: &[u8],
    #[default(0)] indent: i64,
) -> Result<Str> {
    let (text, charset) = (Charset::of(call, 2, None)?.read(string), Charset::of(call, 2, charset.or(Some(b"UTF-8")))?);
    let newline = &newline[..newline.len().min(8)];
    let is_plain = |word: &str| word.bytes().all(|byte| matches!(byte, b' '..=b'~') && !b"=?_".contains(&byte));
    let (mut header, mut rest) = (Text::new(call.vm), &*text);
    if is_plain(rest) && !rest.trim_start_matches(' ').contains(' ') {
        return Ok(rest.into());
    }
    let mut column = if (0..74).contains(&indent) { indent as usize } else { 0 };
    let label = charset.encoding.mime_name.as_bytes();
    // Words stay as they are up to the first that cannot.
    while !rest.is_empty() {
        let spaces = rest.len() - rest.trim_start_matches(' ').len();
        let (word, after) = rest.split_at(rest[spaces..].find(' ').map_or(rest.len(), |len| spaces + len));
        let is_kept = is_plain(word) && word.len() < 75;
        let needed = if is_kept { word.len() } else { label.len() + 19 };
        if !header.string.is_empty() && column + needed > 75 {
            header.push(newline)?;
            column = 0;
        }
        if !is_kept {
            let space = usize::from(!header.string.is_empty());
            header.push(&rest[..space])?;
            let is_quoted = transfer_encoding.is_some_and(is_quoted);
            let folder = Folder { charset, label, is_quoted, newline, width: 75, margin: 0, plain: b"!*+-/" };
            return folder.write(&rest[space..], column + space, &mut header).map(|()| header.string);
        }
        header.push(word)?;
        (rest, column) = (after, column + word.len());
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
        // Base64 leaves room for a sequence that shifts back to ASCII.
        width: if is_quoted { width } else { width.saturating_sub(4) },
        margin: 1,
        plain: b"!\"#$%&'()*+,-./:;<>@[\\]^`{|}~",
    };
    let mut header = Text::new(call.vm);
    header.push_all(&[field_name, b": "])?;
    folder.write(&text, field_name.len() + 2, &mut header).map(|()| OrFalse(Some(header.string)))
}

/// The text of the encoded word that `bytes` start with, and what follows it.
fn encoded_word(bytes: &[u8]) -> Option<(String, &[u8])> {
    let mut parts = bytes.strip_prefix(b"=?")?.splitn(4, |&byte| byte == b'?');
    let (label, scheme, mut body, rest) =
        (parts.next()?, parts.next()?, parts.next()?, parts.next()?.strip_prefix(b"=")?);
    let encoding = Encoding::find(label.split(|&byte| byte == b'*').next()?)?;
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
    Some((encoding.decode(&raw, "?").text.into_owned(), rest))
}

/// Unfolds and decodes a header, and says whether every word that looked encoded was.
fn decode(mut bytes: &[u8]) -> (String, bool) {
    let (mut text, mut is_well_formed) = (String::new(), true);
    while let [first, rest @ ..] = bytes {
        if let Some((word, rest)) = encoded_word(bytes) {
            text += &word;
            bytes = if encoded_word(rest.trim_ascii_start()).is_some() { rest.trim_ascii_start() } else { rest };
        } else if matches!(first, b'\r' | b'\n') {
            bytes = rest.trim_ascii_start();
            text.extend((!bytes.is_empty()).then_some(' '));
        } else {
            is_well_formed &= !bytes.starts_with(b"=?");
            text.push(ASCII.character_of(*first).unwrap_or('?'));
            bytes = rest;
        }
    }
    (text, is_well_formed)
}

#[builtin]
fn mb_decode_mimeheader(call: &Call, string: &[u8]) -> Result<Str> {
    Ok(Charset::of(call, 1, None)?.write(&decode(string).0))
}

#[builtin]
fn iconv_mime_decode(
    call: &Call,
    string: &[u8],
    #[default(0)] mode: i64,
    #[default(None)] encoding: Name,
) -> Result<OrFalse<Str>> {
    let (text, is_well_formed) = decode(string);
    if !is_well_formed && mode & ICONV_MIME_DECODE_CONTINUE_ON_ERROR == 0 {
        return call.warning("Malformed string").map(|()| OrFalse(None));
    }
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
