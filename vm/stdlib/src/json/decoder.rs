//! JSON to values.

use super::*;

pub enum Failure {
    /// One of the `JSON_ERROR_*` codes.
    Invalid(i64),
    Thrown(Throw),
}

use Failure::{Invalid, Thrown};

pub fn decode(vm: &Vm, json: &[u8], depth: i64, flags: i64) -> Result<Value, Failure> {
    let mut decoder = Decoder { vm, rest: json, flags };
    let value = decoder.value(depth)?;
    if decoder.peek().is_some() { Err(decoder.unexpected()) } else { Ok(value) }
}

struct Decoder<'a> {
    vm: &'a Vm,
    rest: &'a [u8],
    flags: i64,
}

impl<'a> Decoder<'a> {
    #[inline]
    fn take_while(&mut self, test: impl Fn(&u8) -> bool) -> &'a [u8] {
        let taken;
        (taken, self.rest) = self.rest.split_at(self.rest.iter().take_while(|byte| test(byte)).count());
        taken
    }

    /// The next byte that is not white space.
    #[inline]
    fn peek(&mut self) -> Option<u8> {
        self.take_while(|byte| matches!(byte, b' ' | b'\t' | b'\r' | b'\n'));
        self.rest.first().copied()
    }

    #[inline]
    fn eat(&mut self, byte: u8) -> bool {
        self.peek() == Some(byte) && self.rest.split_off_first().is_some()
    }

    /// The error for a token that cannot come next. A fault in the token itself comes first.
    #[cold]
    fn unexpected(&mut self) -> Failure {
        match self.peek() {
            Some(..b' ') => Invalid(JSON_ERROR_CTRL_CHAR),
            Some(b'"') => self.string().err().unwrap_or(Invalid(JSON_ERROR_SYNTAX)),
            _ if self.rest.utf8_chunks().next().is_some_and(|chunk| chunk.valid().is_empty()) => {
                Invalid(JSON_ERROR_UTF8)
            }
            _ => Invalid(JSON_ERROR_SYNTAX),
        }
    }

    fn value(&mut self, depth_left: i64) -> Result<Value, Failure> {
        match self.peek() {
            Some(b'"') => self.string().map(Value::from),
            Some(b'-' | b'0'..=b'9') => self.number(),
            Some(b'[') => self.container(b']', depth_left),
            Some(b'{') => self.container(b'}', depth_left),
            _ => {
                for (word, value) in [("true", Value::TRUE), ("false", Value::FALSE), ("null", Value::NULL)] {
                    if let Some(rest) = self.rest.strip_prefix(word.as_bytes()) {
                        self.rest = rest;
                        return Ok(value);
                    }
                }
                Err(self.unexpected())
            }
        }
    }

    fn container(&mut self, closer: u8, depth_left: i64) -> Result<Value, Failure> {
        if depth_left <= 1 || self.vm.check_native_stack().is_err() {
            return Err(Invalid(JSON_ERROR_DEPTH));
        }
        self.rest = &self.rest[1..];
        let is_object = closer == b'}' && self.flags & JSON_OBJECT_AS_ARRAY == 0;
        let (mut array, mut object) = (Array::new(), None);
        let mut has_more = !matches!(self.peek(), Some(b']' | b'}'));
        while has_more {
            self.vm.poll().map_err(Thrown)?;
            if closer == b']' {
                array.push(self.value(depth_left - 1)?);
            } else {
                let key = if self.peek() == Some(b'"') { Some(self.string()?) } else { None };
                let key = key.filter(|_| self.eat(b':')).ok_or_else(|| self.unexpected())?;
                array.insert(&key, self.value(depth_left - 1)?);
                if is_object && key.starts_with(b"\0") {
                    return Err(Invalid(JSON_ERROR_INVALID_PROPERTY_NAME));
                } else if is_object {
                    // As in PHP, an object takes its id once its first member is read.
                    object.get_or_insert_with(|| ops::plain_object(self.vm, Array::new()));
                }
            }
            has_more = self.eat(b',');
        }
        match self.peek() {
            _ if self.eat(closer) => Ok(match object {
                Some(object) => {
                    object.set_dynamic_properties(array);
                    object.into()
                }
                None if is_object => ops::plain_object(self.vm, array).into(),
                None => array.into(),
            }),
            Some(b']' | b'}') => Err(Invalid(JSON_ERROR_STATE_MISMATCH)),
            _ => Err(self.unexpected()),
        }
    }

    fn number(&mut self) -> Result<Value, Failure> {
        let start = self.rest;
        self.rest = start.strip_prefix(b"-").unwrap_or(start);
        if matches!(self.take_while(u8::is_ascii_digit), [] | [b'0', _, ..]) {
            return Err(Invalid(JSON_ERROR_SYNTAX));
        }
        let after_integer = self.rest.len();
        if let [b'.', b'0'..=b'9', rest @ ..] = self.rest {
            self.rest = rest;
            self.take_while(u8::is_ascii_digit);
        }
        if let [b'e' | b'E', b'0'..=b'9', rest @ ..] | [b'e' | b'E', b'+' | b'-', b'0'..=b'9', rest @ ..] = self.rest {
            self.rest = rest;
            self.take_while(u8::is_ascii_digit);
        }
        let text = &start[..start.len() - self.rest.len()];
        Ok(match ops::parse_numeric(text).or_zero() {
            Number::Float(_) if self.rest.len() == after_integer && self.flags & JSON_BIGINT_AS_STRING != 0 => {
                text.into()
            }
            number => number.into(),
        })
    }

    fn string(&mut self) -> Result<Str, Failure> {
        self.rest = &self.rest[1..];
        let mut text = Vec::new();
        loop {
            let run = self.take_while(|&byte| byte >= b' ' && byte != b'"' && byte != b'\\');
            let next = self.rest.split_off_first();
            if text.is_empty() && next == Some(&b'"') && run.is_ascii() {
                return Ok(Str::new(run));
            }
            for chunk in run.utf8_chunks() {
                text.extend(chunk.valid().as_bytes());
                if self.flags & JSON_INVALID_UTF8_SUBSTITUTE != 0 {
                    chunk.invalid().iter().for_each(|_| text.extend("\u{fffd}".as_bytes()));
                } else if self.flags & JSON_INVALID_UTF8_IGNORE == 0 && !chunk.invalid().is_empty() {
                    return Err(Invalid(JSON_ERROR_UTF8));
                }
            }
            match next {
                Some(b'"') => return Ok(Str::new(&text)),
                Some(b'\\') => text.extend(self.escape()?.encode_utf8(&mut [0; 4]).as_bytes()),
                _ => return Err(Invalid(JSON_ERROR_CTRL_CHAR)),
            }
        }
    }

    /// Reads what follows a backslash.
    fn escape(&mut self) -> Result<char, Failure> {
        Ok(match self.rest.split_off_first() {
            Some(&byte @ (b'"' | b'\\' | b'/')) => byte.into(),
            Some(b'b') => '\x08',
            Some(b'f') => '\x0c',
            Some(b'n') => '\n',
            Some(b'r') => '\r',
            Some(b't') => '\t',
            Some(b'u') => {
                let first = self.code_unit(b"").ok_or(Invalid(JSON_ERROR_SYNTAX))?;
                let units = std::iter::once(first).chain(std::iter::from_fn(|| self.code_unit(br"\u")));
                char::decode_utf16(units).next().and_then(|decoded| decoded.ok()).ok_or(Invalid(JSON_ERROR_UTF16))?
            }
            _ => return Err(Invalid(JSON_ERROR_SYNTAX)),
        })
    }

    fn code_unit(&mut self, prefix: &[u8]) -> Option<u16> {
        let (digits, rest) = self.rest.strip_prefix(prefix)?.split_at_checked(4)?;
        self.rest = rest;
        digits.iter().try_fold(0, |unit, &digit| Some(unit << 4 | char::from(digit).to_digit(16)? as u16))
    }
}
