//! MIME headers, by the rules of `iconv`.

use super::{Conversion, ILLEGAL, name_or_internal};
use crate::mbstring::mime::{Folder, encoded_word, is_quoted};
use crate::mbstring::{Charset, Name};
use crate::prelude::*;
use crate::shared::charset::{ASCII, Encoding, UTF8};
use crate::standard::stream::Caller;

constants! { ICONV_MIME_DECODE_STRICT = 1, ICONV_MIME_DECODE_CONTINUE_ON_ERROR = 2 }

#[builtin]
fn iconv_mime_encode(
    call: &Call,
    field_name: &[u8],
    field_value: &[u8],
    #[optional("[]")] options: Option<&Array>,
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
