//! The quoted-printable encoding of mail, for filters that get their input in pieces.

use crate::prelude::*;
use crate::standard::string::encoding::escaped_byte;

/// Lines cannot be narrower than an escape and the `=` of a soft break.
const NARROWEST: usize = 4;

fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

pub struct Quoter {
    /// Set if lines are broken.
    line_break: Option<Str>,
    width: usize,
    column: usize,
    is_binary: bool,
    escapes_first: bool,
}

impl Quoter {
    pub fn new(vm: &Vm, option: impl Fn(&'static str) -> Option<Value>) -> Result<Self> {
        let width = ops::to_int(vm, &option("line-length").unwrap_or_default())?.max(0) as usize;
        let line_break = match width {
            ..NARROWEST => None,
            _ => Some(ops::to_string(vm, &option("line-break-chars").unwrap_or_else(|| "\r\n".into()))?),
        };
        let is_set = |name| ops::to_bool(vm, &option(name).unwrap_or_default());
        let (is_binary, escapes_first) = (is_set("binary")?, is_set("force-encode-first")?);
        Ok(Self { line_break, width, column: 0, is_binary, escapes_first })
    }

    pub fn quote(&mut self, vm: &Vm, input: &[u8]) -> Result<Str> {
        let mut text = Text::new(vm);
        let hard_break = self.line_break.clone().filter(|_| !self.is_binary).unwrap_or_default();
        // The blanks before this position end a line, if that is what the flag says.
        let (mut blanks_end, mut blanks_end_line) = (0, false);
        let mut at = 0;
        while let Some(&byte) = input.get(at) {
            if !hard_break.is_empty() && input[at..].starts_with(&hard_break) {
                text.push(&hard_break)?;
                (at, self.column) = (at + hard_break.len(), 0);
                continue;
            }
            if is_blank(byte) && at >= blanks_end {
                blanks_end = at + input[at..].iter().take_while(|&&next| is_blank(next)).count();
                blanks_end_line = self.ends_line(&input[blanks_end..]);
            }
            self.put(&mut text, byte, blanks_end_line)?;
            at += 1;
        }
        Ok(text.string)
    }

    /// Whether blanks before `rest` could be the last of their line. PHP never looks at the last byte of a piece.
    fn ends_line(&self, rest: &[u8]) -> bool {
        let seen = &rest[..rest.len().saturating_sub(1)];
        self.line_break.as_ref().is_some_and(|line_break| seen.starts_with(line_break) || line_break.starts_with(seen))
    }

    fn put(&mut self, text: &mut Text, byte: u8, escapes_blank: bool) -> Result<()> {
        let is_first = self.column == 0 || self.line_break.is_none();
        let is_plain = if is_blank(byte) {
            !self.is_binary && !escapes_blank
        } else {
            byte.is_ascii_graphic() && byte != b'=' && !(self.escapes_first && is_first)
        };
        let len = if is_plain { 1 } else { 3 };
        if let Some(line_break) = &self.line_break
            && self.column + len >= self.width
        {
            text.push_all(&[b"=", line_break])?;
            self.column = 0;
        }
        self.column += len;
        if is_plain { text.push([byte]) } else { text.push(escaped_byte(b'=', byte)) }
    }
}

/// Where in the text an [`Unquoter`] is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Text,
    /// After `=`.
    Escape,
    /// After the first digit of an escape, which has this value.
    Digit(u8),
    /// After `=` and blanks.
    Blanks,
    /// After `=` and this much of the line break.
    SoftBreak(usize),
    /// After `=` and a carriage return, which a line feed may follow.
    Return,
}

pub struct Unquoter {
    /// Without one, a soft break may end in any usual way, but has no blanks before it.
    line_break: Option<Str>,
    place: Place,
}

impl Unquoter {
    pub fn new(vm: &Vm, line_break: Option<Value>) -> Result<Self> {
        let line_break = line_break.map(|line_break| ops::to_string(vm, &line_break)).transpose()?;
        Ok(Self { line_break, place: Place::Text })
    }

    /// Nothing comes back if the input is invalid.
    pub fn unquote(&mut self, input: &[u8]) -> Option<Vec<u8>> {
        let mut decoded = Vec::new();
        for &byte in input {
            self.place = self.step(byte, &mut decoded)?;
        }
        Some(decoded)
    }

    fn step(&self, byte: u8, decoded: &mut Vec<u8>) -> Option<Place> {
        let line_break = self.line_break.as_deref().unwrap_or_default();
        let in_break =
            |matched: usize| if matched == line_break.len() { Place::Text } else { Place::SoftBreak(matched) };
        // As in PHP, a digit in lower case counts for 32 too much.
        let digit = || byte.is_ascii_hexdigit().then(|| if byte >= b'A' { byte - b'A' + 10 } else { byte - b'0' });
        match self.place {
            Place::Escape | Place::Blanks if is_blank(byte) => return Some(Place::Blanks),
            Place::Escape | Place::Blanks if line_break.first() == Some(&byte) => return Some(in_break(1)),
            Place::Escape if self.line_break.is_none() && byte == b'\r' => return Some(Place::Return),
            Place::Escape | Place::Return if self.line_break.is_none() && byte == b'\n' => return Some(Place::Text),
            Place::Escape => return digit().map(Place::Digit),
            Place::Blanks => return None,
            Place::Digit(high) => {
                decoded.push(high << 4 | digit()?);
                return Some(Place::Text);
            }
            Place::SoftBreak(matched) if line_break[matched] == byte => return Some(in_break(matched + 1)),
            Place::SoftBreak(matched) => decoded.extend_from_slice(&line_break[..matched]),
            Place::Text | Place::Return => {}
        }
        if byte == b'=' {
            return Some(Place::Escape);
        }
        decoded.push(byte);
        Some(Place::Text)
    }
}
