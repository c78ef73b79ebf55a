//! Values to JSON.

use minivm_runtime::KeyRef;

use super::*;
use crate::standard::dump::{Ancestors, Visit};
use crate::standard::string::ByteSet;
use crate::standard::string::encoding::hex_digits;
use crate::standard::string::encoding::utf8_runs;

/// The text, and the code of the last error. After an error the text is whole only if partial output was asked for.
pub fn encode(vm: &Vm, value: &Value, flags: i64, max_depth: i64) -> Result<(Str, i64)> {
    let mut encoder = Encoder {
        text: Text::with_capacity(vm, 112)?,
        flags,
        max_depth,
        error: JSON_ERROR_NONE,
        ancestors: Ancestors::default(),
    };
    encoder.value(value, 0)?;
    Ok((encoder.text.string, encoder.error))
}

/// The bytes that no flag escapes.
const PLAIN: ByteSet =
    ByteSet::of(b" !#$%()*+,-.0123456789:;=?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[]^_`abcdefghijklmnopqrstuvwxyz{|}~\x7f");

struct Encoder<'vm> {
    text: Text<'vm>,
    flags: i64,
    max_depth: i64,
    error: i64,
    ancestors: Ancestors,
}

impl Encoder<'_> {
    fn has(&self, flag: i64) -> bool {
        self.flags & flag != 0
    }

    fn fail(&mut self, error: i64, stand_in: &str) -> Result<()> {
        self.error = error;
        self.text.push(stand_in)
    }

    fn value(&mut self, value: &Value, depth: usize) -> Result<()> {
        match value.view() {
            View::Null => self.text.push("null"),
            View::Bool(value) => self.text.push(if value { "true" } else { "false" }),
            View::Int(number) => self.text.push_int(number),
            View::Float(number) if !number.is_finite() => self.fail(JSON_ERROR_INF_OR_NAN, "0"),
            View::Float(number) => self.float(number),
            View::String(string) => {
                match self.has(JSON_NUMERIC_CHECK).then(|| ops::parse_numeric(string).whole()).flatten() {
                    Some(number) if number.to_float().is_finite() => self.value(&number.into(), depth),
                    _ => self.string(string, "null"),
                }
            }
            View::Resource(_) => self.fail(JSON_ERROR_UNSUPPORTED_TYPE, "null"),
            View::Object(object) => self.object(object, depth),
            View::Array(_) if depth as i64 >= self.max_depth && !self.has(JSON_PARTIAL_OUTPUT_ON_ERROR) => {
                self.fail(JSON_ERROR_DEPTH, "")
            }
            View::Array(array) => match self.ancestors.enter(self.text.vm, array)? {
                true => self
                    .array(array, !self.has(JSON_FORCE_OBJECT) && array.is_list(), depth + 1)
                    .map(|()| self.ancestors.leave(array)),
                false => self.fail(JSON_ERROR_RECURSION, "null"),
            },
        }
    }

    fn object(&mut self, object: &Object, depth: usize) -> Result<()> {
        let (vm, class) = (self.text.vm, object.class());
        let is_custom = !class.interfaces.is_empty() && class.is_a(vm.builtin_class("JsonSerializable"));
        let visit = is_custom.then(|| Visit::<Encoder<'static>>::begin(vm, object));
        if matches!(visit, Some(None)) || !self.ancestors.enter(vm, object)? {
            return self.fail(JSON_ERROR_RECURSION, "null");
        }
        let stand_in = is_custom.then(|| vm.call_method(object, "jsonserialize", [])).transpose()?;
        match stand_in.map(Value::into_dereferenced) {
            Some(value) if value.as_object() != Some(object) => self.value(&value, depth)?,
            None if class.declaration.backing_type.is_some() => self.value(&object.get(1), depth)?,
            None if crate::shared::properties::is_enum_case(object) => self.fail(JSON_ERROR_NON_BACKED_ENUM, "0")?,
            _ => {
                let mut members = match class.handlers().to_array {
                    Some(elements) => elements(object),
                    None => vm.visible_properties(object, None)?,
                };
                // A cast from an array can leave the names of private properties even on a `stdClass`.
                let is_hidden = |key: &Key| matches!(key, Key::Str(name) if name.first() == Some(&0));
                if members.positions().any(|position| is_hidden(&members.key_at(position))) {
                    members = members.iter().filter(|(key, _)| !is_hidden(key)).collect();
                }
                self.array(&members, false, depth + 1)?;
            }
        }
        self.ancestors.leave(object);
        Ok(())
    }

    fn float(&mut self, number: f64) -> Result<()> {
        let digits = ops::float_text(number, self.text.vm.serialize_precision());
        match memchr::memchr(b'E', &digits) {
            Some(at) => self.text.push_all(&[&digits[..at], b"e", &digits[at + 1..]]),
            None if self.has(JSON_PRESERVE_ZERO_FRACTION) && !digits.contains(&b'.') => {
                self.text.push_all(&[&digits, b".0"])
            }
            None => self.text.push(&*digits),
        }
    }

    #[inline]
    fn new_line(&mut self, depth: usize) -> Result<()> {
        if self.has(JSON_PRETTY_PRINT) {
            self.text.push("\n").and_then(|()| self.text.fill(b' ', 4 * depth))
        } else {
            Ok(())
        }
    }

    fn array(&mut self, array: &Array, is_list: bool, depth: usize) -> Result<()> {
        self.text.push([if is_list { b'[' } else { b'{' }])?;
        for (ordinal, position) in array.positions().enumerate() {
            if ordinal > 0 {
                self.text.push(",")?;
            }
            self.new_line(depth)?;
            if !is_list {
                match array.key_ref_at(position) {
                    KeyRef::Int(number) => self.string(itoa::Buffer::new().format(number).as_bytes(), "")?,
                    KeyRef::Str(name) => self.string(name, "\"\"")?,
                }
                self.text.push(":")?;
                self.text.fill(b' ', self.has(JSON_PRETTY_PRINT).into())?;
            }
            self.value(&array.value_at(position), depth)?;
            if self.error != JSON_ERROR_NONE && !self.has(JSON_PARTIAL_OUTPUT_ON_ERROR) {
                return Ok(());
            }
        }
        if depth as i64 > self.max_depth {
            self.error = JSON_ERROR_DEPTH;
        }
        if !array.is_empty() {
            self.new_line(depth - 1)?;
        }
        self.text.push([if is_list { b']' } else { b'}' }])
    }

    #[inline]
    fn string(&mut self, string: &[u8], stand_in: &str) -> Result<()> {
        let (plain, rest) = string.split_at(PLAIN.run(string, true));
        if !rest.is_empty() {
            return self.escaped_string(plain, rest, stand_in);
        }
        self.text.push("\"")?;
        self.text.push(plain)?;
        self.text.push("\"")
    }

    fn escaped_string(&mut self, plain: &[u8], rest: &[u8], stand_in: &str) -> Result<()> {
        if !self.has(JSON_INVALID_UTF8_IGNORE | JSON_INVALID_UTF8_SUBSTITUTE) && str::from_utf8(rest).is_err() {
            return self.fail(JSON_ERROR_UTF8, stand_in);
        }
        self.text.push("\"")?;
        self.text.push(plain)?;
        for (mut valid, is_cut) in utf8_runs(rest) {
            while let Some(special) = valid.chars().next() {
                self.character(special)?;
                valid = &valid[special.len_utf8()..];
                let plain;
                (plain, valid) = valid.split_at(PLAIN.run(valid.as_bytes(), true));
                self.text.push(plain)?;
            }
            if is_cut && !self.has(JSON_INVALID_UTF8_IGNORE) {
                self.character(char::REPLACEMENT_CHARACTER)?;
            }
        }
        self.text.push("\"")
    }

    fn character(&mut self, character: char) -> Result<()> {
        let mut buffer = [0; 4];
        let literal = &*character.encode_utf8(&mut buffer);
        let spelling = match character {
            '"' if self.has(JSON_HEX_QUOT) => r"\u0022",
            '<' if self.has(JSON_HEX_TAG) => r"\u003C",
            '>' if self.has(JSON_HEX_TAG) => r"\u003E",
            '&' if self.has(JSON_HEX_AMP) => r"\u0026",
            '\'' if self.has(JSON_HEX_APOS) => r"\u0027",
            '/' if !self.has(JSON_UNESCAPED_SLASHES) => r"\/",
            '"' => "\\\"",
            '\\' => r"\\",
            '\x08' => r"\b",
            '\x0c' => r"\f",
            '\n' => r"\n",
            '\r' => r"\r",
            '\t' => r"\t",
            '\u{2028}' if !self.has(JSON_UNESCAPED_LINE_TERMINATORS) => r"\u2028",
            '\u{2029}' if !self.has(JSON_UNESCAPED_LINE_TERMINATORS) => r"\u2029",
            ' '.. if character.is_ascii() || self.has(JSON_UNESCAPED_UNICODE) => literal,
            _ => {
                return character.encode_utf16(&mut [0; 2]).iter().try_for_each(|unit| {
                    self.text.push_all(&[br"\u", unit.to_be_bytes().map(hex_digits).as_flattened()])
                });
            }
        };
        self.text.push(spelling)
    }
}
