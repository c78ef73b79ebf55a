//! The encoded words of mail headers (RFC 2047): `=?charset?B?...?=`.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::languages::Language;
use super::{Charset, Name};
use crate::prelude::*;
use crate::shared::charset::{ASCII, Decoded, Encoding};
use crate::standard::string::encoding::{from_base64, hex_pair};

/// Writes text as encoded words, one a line.
pub struct Folder<'a> {
    pub charset: Charset<'a>,
    pub label: &'a [u8],
    pub is_quoted: bool,
    pub newline: &'a [u8],
    pub width: usize,
    /// The column that a later line counts as starting in.
    pub margin: usize,
    /// How many more bytes a Base64 word leaves room for, to shift back to ASCII.
    pub reserve: usize,
    /// What the quoted form leaves as it is, besides letters.
    pub plain: &'a [u8],
}

impl Folder<'_> {
    pub fn word(&self, text: &str) -> Vec<u8> {
        let bytes = self.charset.write(text);
        let quote = |&byte: &u8| match byte.is_ascii_alphabetic() || self.plain.contains(&byte) {
            true => char::from(byte).to_string(),
            false => format!("={byte:02X}"),
        };
        let body = if self.is_quoted { bytes.iter().map(quote).collect() } else { STANDARD.encode(&bytes) };
        bytes!["=?", self.label, if self.is_quoted { "?Q?" } else { "?B?" }, body, "?="]
    }

    pub fn room_for(&self, text: &str) -> usize {
        if self.is_quoted {
            return self.word(text).len();
        }
        self.label.len() + "=??B??=".len() + (self.charset.write(text).len() + self.reserve).div_ceil(3) * 4
    }

    pub fn write(&self, mut text: &str, mut column: usize, header: &mut Text) -> Result<()> {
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

pub fn is_quoted(scheme: &[u8]) -> bool {
    matches!(scheme, [b'Q' | b'q', ..])
}

pub fn is_plain(text: &str) -> bool {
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

pub struct Word {
    pub encoding: &'static Encoding,
    pub bytes: Vec<u8>,
}

impl Word {
    pub fn decode(&self) -> Result<Decoded<'_>> {
        Ok(self.encoding.require(self.encoding.name().as_bytes())?.decode(&self.bytes, "?"))
    }
}

/// The encoded word that `bytes` start with, and what follows it.
pub fn encoded_word(bytes: &[u8], find: fn(&[u8]) -> Option<&'static Encoding>) -> Option<(Word, &[u8])> {
    let mut parts = bytes.strip_prefix(b"=?")?.splitn(4, |&byte| byte == b'?');
    let (label, scheme, mut body, rest) =
        (parts.next()?, parts.next()?, parts.next()?, parts.next()?.strip_prefix(b"=")?);
    let encoding = find(label.split(|&byte| byte == b'*').next()?)?;
    let mut raw = Vec::new();
    match scheme {
        b"B" | b"b" => raw = from_base64(body, false)?.to_vec(),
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
