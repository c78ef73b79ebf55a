//! Reading and writing CSV.

use memchr::{memchr, memchr2};

use super::handle::stream_of;
use crate::prelude::*;

#[derive(Clone, Copy)]
pub struct Dialect {
    pub separator: u8,
    pub enclosure: u8,
    pub escape: Option<u8>,
}

impl Default for Dialect {
    fn default() -> Self {
        Self { separator: b',', enclosure: b'"', escape: Some(b'\\') }
    }
}

pub fn warn_of_default_escape(call: &Call) -> Result<()> {
    call.deprecated("the $escape parameter must be provided as its default value will change")
}

impl Dialect {
    /// The dialect with those of a builtin's three arguments that were given, the first of which is `number`.
    #[inline]
    pub fn with(self, call: &Call, number: usize, [separator, enclosure, escape]: [Option<&[u8]>; 3]) -> Result<Self> {
        let single = |given: Option<&[u8]>, default, number| match given {
            None => Ok(default),
            Some(&[byte]) => Ok(byte),
            Some(_) => Err(call.value_error(number, "must be a single character")),
        };
        let separator = single(separator, self.separator, number)?;
        let enclosure = single(enclosure, self.enclosure, number + 1)?;
        call.require(escape.is_none_or(|escape| escape.len() <= 1), number + 2, "must be empty or a single character")?;
        Ok(Self { separator, enclosure, escape: escape.map_or(self.escape, |escape| escape.first().copied()) })
    }

    #[inline]
    fn of_function(
        call: &Call,
        number: usize,
        separator: &[u8],
        enclosure: &[u8],
        escape: Option<&[u8]>,
    ) -> Result<Self> {
        let dialect = Self::default().with(call, number, [Some(separator), Some(enclosure), escape])?;
        if escape.is_none() {
            warn_of_default_escape(call)?;
        }
        Ok(dialect)
    }

    /// The fields of the record that starts on `line`. An enclosed field may go on in further lines.
    pub fn parse(self, vm: &Vm, mut line: Str, next_line: &mut dyn FnMut() -> Result<Option<Str>>) -> Result<Array> {
        if without_line_end(&line).is_empty() {
            return Ok(Array::from_iter([Value::NULL]));
        }
        let (mut fields, mut at) = (Array::with_capacity(8), 0);
        let mut end = without_line_end(&line).len();
        loop {
            let blanks =
                line[at..end].iter().take_while(|&&byte| byte != self.separator && ops::is_space(byte)).count();
            let mut enclosed = None;
            if line[..end].get(at + blanks) == Some(&self.enclosure) {
                at += blanks + 1;
                enclosed = Some(self.enclosed_field(vm, &mut line, &mut at, next_line)?);
                end = without_line_end(&line).len();
            }
            let rest = &line[at..end];
            let len = find_near(self.separator, rest);
            let text = &rest[..len.unwrap_or(rest.len())];
            fields.push(match enclosed {
                Some(mut field) if !text.is_empty() => ops::append_bytes(vm, &mut field, text).map(|()| field)?,
                Some(field) => field,
                None => Str::new(without_line_end(text)),
            });
            let Some(len) = len else { return Ok(fields) };
            at += len + 1;
            vm.poll()?;
        }
    }

    /// Reads from `at` to just past the closing enclosure.
    fn enclosed_field(
        self,
        vm: &Vm,
        line: &mut Str,
        at: &mut usize,
        next_line: &mut dyn FnMut() -> Result<Option<Str>>,
    ) -> Result<Str> {
        let mut field = Str::empty();
        loop {
            let end = without_line_end(line).len();
            let rest = &line[*at..end];
            let (kept, skipped) = match memchr2(self.enclosure, self.escape.unwrap_or(self.enclosure), rest) {
                Some(found) if rest[found] != self.enclosure => ((found + 2).min(rest.len()), 0),
                Some(found) if rest.get(found + 1) == Some(&self.enclosure) => (found + 1, 1),
                Some(found) => {
                    *at += found + 1;
                    if field.is_empty() {
                        return Ok(Str::new(&rest[..found]));
                    }
                    return ops::append_bytes(vm, &mut field, &rest[..found]).map(|()| field);
                }
                None => {
                    ops::append_bytes(vm, &mut field, &line[*at..])?;
                    let Some(next) = next_line()? else {
                        *at = end;
                        return Ok(field);
                    };
                    (*line, *at) = (next, 0);
                    continue;
                }
            };
            ops::append_bytes(vm, &mut field, &rest[..kept])?;
            *at += kept + skipped;
        }
    }

    pub fn format(self, vm: &Vm, fields: &Array, line_end: &[u8]) -> Result<Str> {
        let mut text = Text::with_capacity(vm, 128)?;
        for (index, field) in fields.values().enumerate() {
            if index > 0 {
                text.push([self.separator])?;
            }
            ops::with_text(vm, &field, |field| self.format_field(&mut text, field))?;
        }
        text.push(line_end).map(|()| text.string)
    }

    fn format_field(self, text: &mut Text, field: &[u8]) -> Result<()> {
        let is_special = |&byte: &u8| {
            matches!(byte, b'\n' | b'\r' | b'\t' | b' ')
                || byte == self.separator
                || byte == self.enclosure
                || Some(byte) == self.escape
        };
        if !field.iter().any(is_special) {
            return text.push(field);
        }
        text.push([self.enclosure])?;
        let mut start = 0;
        for at in memchr::memchr_iter(self.enclosure, field) {
            let is_escaped = Some(self.enclosure) == self.escape || (at > 0 && Some(field[at - 1]) == self.escape);
            if !is_escaped {
                text.push(&field[start..=at])?;
                start = at;
            }
        }
        text.push_all(&[&field[start..], &[self.enclosure]])
    }
}

/// `memchr`, without its cost of starting on the short fields that most are.
#[inline]
fn find_near(byte: u8, text: &[u8]) -> Option<usize> {
    let (near, far) = text.split_at(text.len().min(16));
    near.iter().position(|&other| other == byte).or_else(|| memchr(byte, far).map(|at| near.len() + at))
}

#[inline]
pub fn without_line_end(line: &[u8]) -> &[u8] {
    match line {
        [text @ .., b'\r', b'\n'] | [text @ .., b'\r' | b'\n'] | text => text,
    }
}

#[builtin(no_side_effects)]
fn str_getcsv(
    call: &Call,
    string: &Str,
    #[default(b",")] separator: &[u8],
    #[default(b"\"")] enclosure: &[u8],
    #[default(None, r#""\\""#)]
    #[declared("string")]
    escape: Option<&[u8]>,
) -> Result<Array> {
    Dialect::of_function(call, 2, separator, enclosure, escape)?.parse(call.vm, string.clone(), &mut || Ok(None))
}

#[builtin]
fn fgetcsv(
    call: &Call,
    stream: &Resource,
    #[default(None)] length: Option<i64>,
    #[default(b",")] separator: &[u8],
    #[default(b"\"")] enclosure: &[u8],
    #[default(None, r#""\\""#)]
    #[declared("string")]
    escape: Option<&[u8]>,
) -> Result<OrFalse<Array>> {
    let stream = stream_of(call, stream)?;
    let dialect = Dialect::of_function(call, 3, separator, enclosure, escape)?;
    let limit = match length {
        None | Some(0) => usize::MAX,
        Some(length @ 1..) if length < i64::MAX => length as usize,
        Some(_) => return Err(call.value_error(2, format!("must be between 0 and {}", i64::MAX - 1))),
    };
    let Some(line) = stream.read_line(call.into(), limit)? else { return Ok(OrFalse(None)) };
    Ok(OrFalse(Some(dialect.parse(call.vm, line, &mut || stream.read_line(call.into(), usize::MAX))?)))
}

#[builtin]
fn fputcsv(
    call: &Call,
    stream: &Resource,
    fields: &Array,
    #[default(b",")] separator: &[u8],
    #[default(b"\"")] enclosure: &[u8],
    #[default(None, r#""\\""#)]
    #[declared("string")]
    escape: Option<&[u8]>,
    #[default(b"\n")] eol: &[u8],
) -> Result<OrFalse<usize>> {
    let stream = stream_of(call, stream)?;
    let line = Dialect::of_function(call, 3, separator, enclosure, escape)?.format(call.vm, fields, eol)?;
    stream.write(call.into(), &line).map(OrFalse)
}
