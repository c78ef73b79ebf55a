//! From INI text to an array.

use super::tokens::{Place, Token, count_blanks, line_end_length, line_length, scan};
use super::{INI_SCANNER_RAW, INI_SCANNER_TYPED};
use crate::prelude::*;
use crate::standard::environment;

const NOT_IN_NAMES: &[u8] = b"=\n\r\t;&|^$~(){}!\"[]";

pub enum Failure {
    /// A token, and perhaps what was expected in its place.
    Unexpected(String),
    Thrown(Throw),
}

impl From<Throw> for Failure {
    fn from(throw: Throw) -> Self {
        Self::Thrown(throw)
    }
}

type Parsed<T> = Result<T, Failure>;

fn unexpected<T>(token: Token, expected: &str) -> Parsed<T> {
    Err(Failure::Unexpected(token.name() + if expected.is_empty() { "" } else { ", expecting " } + expected))
}

fn trim_blanks(text: &[u8]) -> &[u8] {
    let text = &text[count_blanks(text)..];
    &text[..text.iter().rposition(|byte| !b" \t".contains(byte)).map_or(0, |last| last + 1)]
}

pub struct Parser<'a> {
    vm: &'a Vm,
    rest: &'a [u8],
    mode: i64,
    line: usize,
}

impl<'a> Parser<'a> {
    pub fn new(vm: &'a Vm, text: &'a [u8], mode: i64) -> Self {
        Self { vm, rest: text, mode, line: 1 }
    }

    pub fn line(&self) -> usize {
        self.line
    }

    fn skip(&mut self, len: usize) -> &'a [u8] {
        let taken;
        (taken, self.rest) = self.rest.split_at(len);
        taken
    }

    fn peek(&self, place: Place) -> Token<'a> {
        scan(self.rest, place).0
    }

    fn next(&mut self, place: Place) -> Token<'a> {
        let (token, len) = scan(self.rest, place);
        self.line += usize::from(token == Token::LineEnd && matches!(self.rest[..len], [.., b'\n' | b'\r']));
        self.skip(len);
        token
    }

    fn expect(&mut self, place: Place, symbol: u8, expected: &str) -> Parsed<()> {
        match self.next(place) {
            token if token == Token::Symbol(symbol) => Ok(()),
            token => unexpected(token, expected),
        }
    }

    /// The next entry of a `php.ini`, each of which can use those before it. All from the first section for a web server's path
    /// or host on is not for the command line.
    pub fn next_setting(&mut self) -> Parsed<Option<(Key, Value)>> {
        while !self.rest.is_empty() {
            let mut entries = Array::new();
            if let Some(section) = self.statement(&mut entries)? {
                let section = section.to_ascii_uppercase();
                if section.starts_with(b"PATH=") || section.starts_with(b"HOST=") {
                    self.rest = b"";
                }
            }
            if let Some(entry) = entries.iter().next() {
                return Ok(Some(entry));
            }
        }
        Ok(None)
    }

    /// Reads a blank line, an entry, or the name of a section, which it returns.
    fn statement(&mut self, entries: &mut Array) -> Parsed<Option<Str>> {
        let blanks = count_blanks(self.rest);
        match self.rest[blanks..] {
            [] | [b'\n' | b'\r' | b';', ..] => {
                self.skip(blanks);
                self.next(Place::Value);
            }
            [b'[', ..] if blanks == 0 || self.rest[..blanks].contains(&b'\t') => {
                self.skip(blanks + 1);
                return self.section_name().map(Some);
            }
            _ => self.entry(entries)?,
        }
        Ok(None)
    }

    pub fn document(&mut self, has_sections: bool) -> Parsed<Array> {
        let (mut outer, mut entries, mut section) = (Array::new(), Array::new(), None);
        let mut close = |section: Option<Key>, entries: Array| match section {
            Some(name) => outer.insert(&name, entries.into()),
            None => outer = entries,
        };
        while !self.rest.is_empty() {
            self.vm.poll()?;
            if let Some(name) = self.statement(&mut entries)?.filter(|_| has_sections) {
                close(section.replace(name.into()), std::mem::take(&mut entries));
            }
        }
        close(section, entries);
        Ok(outer)
    }

    fn section_name(&mut self) -> Parsed<Str> {
        let name = if self.mode == INI_SCANNER_RAW {
            let name = self.skip(memchr::memchr3(b']', b'\n', b'\r', self.rest).unwrap_or(self.rest.len()));
            Str::new(match name {
                [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] | inner => inner,
            })
        } else {
            self.joined(Place::Section)?.unwrap_or_default()
        };
        self.expect(Place::Section, b']', "']'")?;
        self.skip(count_blanks(self.rest));
        self.skip(line_end_length(self.rest));
        self.line += 1;
        Ok(name)
    }

    fn entry(&mut self, entries: &mut Array) -> Parsed<()> {
        let blanks = count_blanks(self.rest);
        if self.rest[..blanks].contains(&b'\t') || self.rest[blanks..].starts_with(b"=") {
            self.skip(blanks);
        }
        let label = self.skip(self.rest.iter().take_while(|byte| !NOT_IN_NAMES.contains(byte)).count());
        let key = Key::from(Str::new(trim_blanks(label)));
        if let Some(after) = self.rest.strip_prefix(b"[") {
            self.rest = &after[count_blanks(after)..];
            let offset = self.joined(Place::Offset)?.unwrap_or_default();
            self.expect(Place::Offset, b']', "']'")?;
            let Some(value) = self.assigned()? else { return unexpected(self.next_outside_value(), "'='") };
            let cell = entries.cell(&key);
            let mut list = std::mem::take(cell).into_array().unwrap_or_default();
            // A list whose next key is taken takes no more, as in PHP.
            if offset.is_empty() {
                _ = list.append(value)
            } else {
                list.insert(&offset, value)
            }
            *cell = list.into();
        } else if label.is_empty() {
            return unexpected(self.next_outside_value(), "");
        } else if let Some(keyword) = Token::of_keyword(trim_blanks(label)).filter(|_| !label.starts_with(b" ")) {
            return unexpected(keyword, "");
        } else if let Some(value) = self.assigned()? {
            entries.insert(&key, value);
        }
        Ok(())
    }

    fn next_outside_value(&mut self) -> Token<'a> {
        match self.rest[count_blanks(self.rest)..] {
            [] => Token::End,
            [b'\n' | b'\r' | b';', ..] => self.next(Place::Value),
            [symbol, ..] => Token::Symbol(symbol),
        }
    }

    /// `= value`, if that comes next.
    fn assigned(&mut self) -> Parsed<Option<Value>> {
        let Some(after) = self.rest[count_blanks(self.rest)..].strip_prefix(b"=") else { return Ok(None) };
        self.rest = &after[count_blanks(after)..];
        if self.mode == INI_SCANNER_RAW {
            return Ok(Some(self.raw_value().into()));
        }
        let (is_typed, first) = (self.mode == INI_SCANNER_TYPED, self.peek(Place::Value));
        let value = match first {
            Token::LineEnd => "".into(),
            Token::Bool(_) | Token::Null => match self.next(Place::Value) {
                Token::Bool(value) if is_typed => value.into(),
                Token::Null if is_typed => Value::NULL,
                token => if token == Token::Bool(true) { "1" } else { "" }.into(),
            },
            _ => self.expression()?,
        };
        match self.next(Place::Value) {
            Token::LineEnd | Token::End => Ok(Some(value)),
            token => unexpected(token, ""),
        }
    }

    /// The rest of the line up to a comment, which does not start inside quotes.
    fn raw_value(&mut self) -> &'a [u8] {
        let line = self.skip(line_length(self.rest));
        let quoted = if line.starts_with(b"\"") { memchr::memrchr(b'"', line).unwrap_or(0) } else { 0 };
        match trim_blanks(&line[..memchr::memchr(b';', &line[quoted..]).map_or(line.len(), |at| quoted + at)]) {
            [b'"', inner @ .., b'"'] | inner => inner,
        }
    }

    /// The three binary operators have one precedence.
    fn expression(&mut self) -> Parsed<Value> {
        let mut left = self.operand()?;
        while let Token::Symbol(operator @ (b'&' | b'|' | b'^')) = self.peek(Place::Value) {
            self.next(Place::Value);
            let (a, b) = (to_mask(&left), to_mask(&self.operand()?));
            left = self.of_mask(match operator {
                b'&' => a & b,
                b'|' => a | b,
                _ => a ^ b,
            });
        }
        Ok(left)
    }

    fn operand(&mut self) -> Parsed<Value> {
        self.vm.check_native_stack()?;
        let (first, start) = (self.peek(Place::Value), self.rest.len());
        if let Some(text) = self.joined(Place::Value)? {
            let is_number = matches!(first, Token::Number(digits) if digits.len() == start - self.rest.len());
            return Ok(if is_number && self.mode == INI_SCANNER_TYPED { typed(&text) } else { text.into() });
        }
        match self.next(Place::Value) {
            Token::Symbol(b'~') => self.operand().map(|inner| self.of_mask(!to_mask(&inner))),
            Token::Symbol(b'!') => self.operand().map(|inner| self.of_mask((to_mask(&inner) == 0).into())),
            Token::Symbol(b'(') => {
                let inner = self.expression()?;
                self.expect(Place::Value, b')', "'^' or '|' or '&' or ')'").map(|()| inner)
            }
            token => unexpected(token, ""),
        }
    }

    fn of_mask(&self, mask: i32) -> Value {
        if self.mode == INI_SCANNER_TYPED { i64::from(mask).into() } else { itoa::Buffer::new().format(mask).into() }
    }

    /// Words, quoted text and variables in a row, if there are any.
    fn joined(&mut self, place: Place) -> Parsed<Option<Str>> {
        let (mut text, start) = (Text::new(self.vm), self.rest.len());
        loop {
            let (token, len) = scan(self.rest, place);
            match token {
                Token::Name(name) if place != Place::Section => match self.vm.constant(name) {
                    Some(constant) => text.push_value(constant)?,
                    None => text.push(name)?,
                },
                Token::Name(piece) | Token::Number(piece) | Token::Text(piece) => text.push(piece)?,
                Token::Blanks(piece) | Token::SingleQuoted(piece) => text.push(piece)?,
                Token::Variable | Token::Symbol(b'"') => {}
                _ => return Ok((self.rest.len() < start).then_some(text.string)),
            }
            self.skip(len);
            match token {
                Token::Variable => self.variable(&mut text)?,
                Token::Symbol(_) => self.double_quoted(&mut text)?,
                _ => {}
            }
        }
    }

    fn double_quoted(&mut self, text: &mut Text) -> Parsed<()> {
        loop {
            match *self.rest {
                [] => return unexpected(Token::End, "TC_DOLLAR_CURLY or TC_QUOTED_STRING or '\"'"),
                [b'"', ..] => {
                    self.skip(1 + count_blanks(&self.rest[1..]));
                    return Ok(());
                }
                [b'$', b'{', ..] => {
                    self.skip(2);
                    self.variable(text)?;
                }
                // A Windows path may end in a backslash.
                [b'\\', b'"'] | [b'\\', b'"', b'\n' | b'\r', ..] => text.push(self.skip(1))?,
                [b'\\', b'"' | b'\\' | b'$', ..] => text.push(&self.skip(2)[1..])?,
                _ => {
                    self.line += usize::from(line_end_length(self.rest) == 1);
                    text.push(self.skip(1))?;
                }
            }
        }
    }

    /// What follows `${`: the name of a `-d` setting or an environment variable, and perhaps a fallback.
    fn variable(&mut self, text: &mut Text) -> Parsed<()> {
        self.vm.check_native_stack()?;
        let is_end = |at: &usize| self.rest[*at..].starts_with(b":-") || NOT_IN_NAMES.contains(&self.rest[*at]);
        let name = self.skip((0..self.rest.len()).find(is_end).unwrap_or(self.rest.len()));
        let next = if self.rest.starts_with(b"}") { Token::Symbol(b'}') } else { Token::End };
        let fallback = match self.rest.strip_prefix(b":-") {
            _ if name.is_empty() => return unexpected(next, "TC_VARNAME"),
            Some(rest) => {
                self.rest = rest;
                self.joined(Place::Fallback)?
            }
            None if next == Token::End => return unexpected(next, "TC_FALLBACK or '}'"),
            None => None,
        };
        self.expect(Place::Fallback, b'}', "'}'")?;
        let name = trim_blanks(name);
        let value = super::startup::configured(self.vm, name).or_else(|| environment::variable(self.vm, name));
        Ok(text.push(value.or(fallback).unwrap_or_default())?)
    }
}

fn to_mask(value: &Value) -> i32 {
    let Some(text) = value.as_str().map(|text| text.trim_ascii_start()) else {
        return ops::to_float(value) as i64 as i32;
    };
    let is_part = |&(at, byte): &(usize, &u8)| byte.is_ascii_digit() || (at == 0 && b"+-".contains(byte));
    ops::string_to_int(&text[..text.iter().enumerate().take_while(is_part).count()]) as i32
}

/// An integer that is too large stays a string.
fn typed(digits: &[u8]) -> Value {
    let number =
        ops::parse_numeric(digits).whole().filter(|number| matches!(number, Number::Int(_)) || digits.contains(&b'.'));
    number.map_or_else(|| digits.into(), Value::from)
}
