//! The transfer encodings of mail and HTTP, for filters that get their input in pieces.

use crate::prelude::*;
use crate::string::encoding::hex_pair;

fn is_blank(byte: &u8) -> bool {
    b" \t".contains(byte)
}

/// Writes quoted-printable text.
pub struct Quoter {
    /// Empty if lines are not broken.
    line_break: Str,
    width: usize,
    column: usize,
    is_binary: bool,
    escapes_first: bool,
}

impl Quoter {
    pub fn new(vm: &Vm, option: impl Fn(&'static str) -> Option<Value>) -> Result<Self> {
        let width = ops::to_int(vm, &option("line-length").unwrap_or_default())?.max(0) as usize;
        let line_break = match width {
            ..4 => Str::empty(),
            _ => ops::to_string(vm, &option("line-break-chars").unwrap_or_else(|| "\r\n".into()))?,
        };
        let is_set = |name| ops::to_bool(vm, &option(name).unwrap_or_default());
        let (is_binary, escapes_first) = (is_set("binary")?, is_set("force-encode-first")?);
        Ok(Self { line_break, width, column: 0, is_binary, escapes_first })
    }

    /// Leaves in `held` what may turn out to be the end of a line.
    pub fn quote(&mut self, vm: &Vm, held: &mut Vec<u8>, is_last: bool) -> Result<Str> {
        let (mut text, mut rest, line_break) = (Text::new(vm), &held[..], &self.line_break[..]);
        let sees_lines = !self.is_binary && !line_break.is_empty();
        let mut blanks = 0;
        while let Some(&byte) = rest.first() {
            if blanks == 0 {
                blanks = rest.iter().take_while(|byte| is_blank(byte)).count();
            }
            let after = &rest[blanks..];
            let ends_line = sees_lines && after.starts_with(line_break);
            if sees_lines && !ends_line && !is_last && line_break.starts_with(after) {
                break;
            } else if ends_line && blanks == 0 {
                text.push(line_break)?;
                (rest, self.column) = (&rest[line_break.len()..], 0);
                continue;
            }
            let is_plain = match blanks {
                0 => byte.is_ascii_graphic() && byte != b'=' && !(self.escapes_first && self.column == 0),
                _ => !(self.is_binary || ends_line || (sees_lines && after.is_empty())),
            };
            let len = if is_plain { 1 } else { 3 };
            if !line_break.is_empty() && self.column + len >= self.width {
                text.push_all(&[b"=", line_break])?;
                self.column = 0;
            }
            if is_plain { text.push([byte]) } else { text.push(format!("={byte:02X}")) }?;
            (rest, blanks, self.column) = (&rest[1..], blanks.saturating_sub(1), self.column + len);
        }
        *held = rest.to_vec();
        Ok(text.string)
    }
}

/// Reads quoted-printable text, unless it is invalid, and leaves an unfinished escape in `held`.
pub fn unquote(held: &mut Vec<u8>, is_last: bool) -> Option<Vec<u8>> {
    let (mut decoded, mut rest) = (Vec::new(), &held[..]);
    while let Some((&byte, after)) = rest.split_first() {
        rest = if byte != b'=' {
            decoded.push(byte);
            after
        } else if let Some(escaped) = hex_pair(after) {
            decoded.push(escaped);
            &after[2..]
        } else {
            match &after[after.iter().take_while(|byte| is_blank(byte)).count()..] {
                [] | [_] if !is_last => break,
                [b'\r', b'\n', next @ ..] | [b'\r' | b'\n', next @ ..] => next,
                _ => return None,
            }
        };
    }
    *held = rest.to_vec();
    Some(decoded)
}

/// The place in a chunked HTTP body.
#[derive(Clone, Copy, Default)]
pub enum Chunks {
    #[default]
    Start,
    Size(usize),
    Extension(usize),
    SizeEnd(usize),
    Body(usize),
    BodyEnd,
    Trailer,
    /// The rest passes as it is.
    Invalid,
}

impl Chunks {
    pub fn join(&mut self, input: &[u8]) -> Vec<u8> {
        let mut body = Vec::new();
        for &byte in input {
            let digit = char::from(byte).to_digit(16).map(|digit| digit as usize);
            *self = match (*self, byte, digit) {
                (Self::Start, _, Some(digit)) => Self::Size(digit),
                (Self::Size(size), _, Some(digit)) => Self::Size(size << 4 | digit),
                (Self::Size(0) | Self::Extension(0) | Self::SizeEnd(0), b'\n', _) | (Self::Trailer, ..) => {
                    Self::Trailer
                }
                (Self::Size(size) | Self::Extension(size) | Self::SizeEnd(size), b'\n', _) => Self::Body(size),
                (Self::Size(size) | Self::Extension(size), b'\r', _) => Self::SizeEnd(size),
                (Self::Size(size) | Self::Extension(size), ..) => Self::Extension(size),
                (Self::Body(left @ 1..), ..) => {
                    body.push(byte);
                    Self::Body(left - 1)
                }
                (Self::Body(0), b'\r', _) => Self::BodyEnd,
                (Self::Body(0) | Self::BodyEnd, b'\n', _) => Self::Start,
                _ => {
                    body.push(byte);
                    Self::Invalid
                }
            };
        }
        body
    }
}
