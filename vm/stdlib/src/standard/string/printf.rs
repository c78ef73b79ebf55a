//! The `printf` family.

use std::io::Write;

use crate::prelude::*;
use crate::standard::math::base::spell;

const LIMIT: i64 = i32::MAX as i64;
const MAX_FLOAT_PRECISION: i64 = 53;

#[builtin(no_side_effects)]
fn sprintf(call: &Call, format: &[u8], values: &[Value]) -> Result<Str> {
    format_after(call, 1, format, values)
}

/// Formats the values of a builtin that has `leading` arguments before them.
#[inline]
pub fn format_after(call: &Call, leading: usize, format: &[u8], values: &[Value]) -> Result<Str> {
    Formatter::run(call, format, values, |required| {
        Throw::argument_count(format!(
            "{} arguments are required, {} given",
            required + leading,
            values.len() + leading
        ))
    })
}

#[builtin(no_side_effects)]
pub fn vsprintf(call: &Call, format: &[u8], values: &Array) -> Result<Str> {
    Formatter::run(call, format, &values.values().collect::<Vec<_>>(), |required| {
        Throw::value_error(format!("The arguments array must contain {required} items, {} given", values.len()))
    })
}

#[builtin(stays_inside)]
fn printf(call: &Call, format: &[u8], values: &[Value]) -> Result<usize> {
    let text = sprintf(call, format, values)?;
    call.vm.echo(&text).map(|()| text.len())
}

#[builtin(stays_inside)]
fn vprintf(call: &Call, format: &[u8], values: &Array) -> Result<usize> {
    let text = vsprintf(call, format, values)?;
    call.vm.echo(&text).map(|()| text.len())
}

/// What stands between `%` and the conversion's letter.
#[derive(Clone, Copy)]
struct Style {
    padding: u8,
    aligns_left: bool,
    shows_plus: bool,
    width: usize,
    precision: Option<i64>,
}

struct Formatter<'a> {
    call: &'a Call<'a>,
    text: Text<'a>,
    rest: &'a [u8],
    values: &'a [Value],
    next_value: usize,
    /// How many values the format has asked for.
    required: usize,
}

impl<'a> Formatter<'a> {
    fn run(call: &'a Call, format: &'a [u8], values: &'a [Value], too_few: impl Fn(usize) -> Throw) -> Result<Str> {
        let text = Text::with_capacity(call.vm, format.len() + 24)?;
        let mut this = Self { call, text, rest: format, values, next_value: 0, required: 0 };
        while let Some(percent) = this.rest.iter().position(|&byte| byte == b'%') {
            this.text.push(&this.rest[..percent])?;
            this.rest = &this.rest[percent + 1..];
            if this.eat(b'%') {
                this.text.push("%")?
            } else if !this.common_directive()? {
                this.directive()?
            }
        }
        this.text.push(this.rest)?;
        if this.required > values.len() { Err(too_few(this.required)) } else { Ok(this.text.string) }
    }

    fn eat(&mut self, byte: u8) -> bool {
        self.rest.strip_prefix(&[byte]).map(|rest| self.rest = rest).is_some()
    }

    /// Digits, held at [`LIMIT`] if they are more.
    fn number(&mut self) -> Option<i64> {
        let (digits, rest) = self.rest.split_at(self.rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        self.rest = rest;
        digits.iter().map(|digit| i64::from(digit - b'0')).reduce(|sum, digit| (sum * 10 + digit).min(LIMIT))
    }

    /// The index that `1$` chooses.
    fn position(&mut self) -> Result<Option<usize>> {
        let before = self.rest;
        match self.number().or(Some(0)).filter(|_| self.eat(b'$')) {
            Some(0 | LIMIT) => Err(Throw::value_error(format!(
                "Argument number specifier must be greater than zero and less than {LIMIT}"
            ))),
            Some(number) => Ok(Some(number as usize - 1)),
            None => {
                self.rest = before;
                Ok(None)
            }
        }
    }

    fn value(&mut self, position: Option<usize>) -> Option<&'a Value> {
        let index = position.unwrap_or(self.next_value);
        self.next_value += usize::from(position.is_none());
        self.required = self.required.max(index + 1);
        self.values.get(index)
    }

    /// The width or precision that `*` takes from the values.
    fn starred(&mut self, what: &str) -> Result<Option<i64>> {
        let position = self.position()?;
        let integer =
            |value: &Value| value.as_int().ok_or_else(|| Throw::value_error(format!("{what} must be an integer")));
        self.value(position).map(integer).transpose()
    }

    /// Does `%s` for a string, and `%d` or the likes of `%02d` for a natural number. Says whether it was one of them.
    #[inline(always)]
    fn common_directive(&mut self) -> Result<bool> {
        let (rest, width) = match *self.rest {
            [b'0', width @ b'1'..=b'9', b'd', ..] => (&self.rest[2..], usize::from(width - b'0')),
            _ => (self.rest, 0),
        };
        match (rest.first(), self.values.get(self.next_value)) {
            (Some(b's'), Some(value)) if let Some(string) = value.as_str() => self.text.push(string)?,
            (Some(b'd'), Some(value)) if let Some(number @ 0..) = value.as_int() => {
                let mut buffer = itoa::Buffer::new();
                let digits = buffer.format(number);
                self.text.push(&b"000000000"[..width.saturating_sub(digits.len())])?;
                self.text.push(digits)?;
            }
            _ => return Ok(false),
        }
        (self.rest, self.next_value) = (&rest[1..], self.next_value + 1);
        Ok(true)
    }

    #[inline(never)]
    fn directive(&mut self) -> Result<()> {
        let position = self.position()?;
        let mut style = Style { padding: b' ', aligns_left: false, shows_plus: false, width: 0, precision: None };
        loop {
            match *self.rest {
                [padding @ (b' ' | b'0'), ..] => style.padding = padding,
                [b'-', ..] => style.aligns_left = true,
                [b'+', ..] => style.shows_plus = true,
                [b'\'', padding, ..] => (style.padding, self.rest) = (padding, &self.rest[1..]),
                [b'\''] => return Err(Throw::value_error("Missing padding character")),
                _ => break,
            }
            self.rest = &self.rest[1..];
        }
        let width = if self.eat(b'*') { self.starred("Width")? } else { self.number() }.unwrap_or(0);
        if !(0..LIMIT).contains(&width) {
            return Err(Throw::value_error(format!("Width must be between 0 and {LIMIT}")));
        }
        style.width = width as usize;
        let mut is_bare_point = false;
        if self.eat(b'.') {
            let least = if self.eat(b'*') { -1 } else { 0 };
            let precision = if least < 0 { self.starred("Precision")? } else { self.number() };
            is_bare_point = precision.is_none();
            let precision = precision.unwrap_or(0);
            if !(least..LIMIT - least).contains(&precision) {
                return Err(Throw::value_error(format!("Precision must be between {least} and {LIMIT}")));
            }
            style.precision = Some(precision);
        }
        self.eat(b'l');
        let Some(value) = self.value(position) else { return Ok(()) };
        let letter = *self
            .rest
            .split_off_first()
            .ok_or_else(|| Throw::value_error("Missing format specifier at end of string"))?;
        if is_bare_point && b"sxXo".contains(&letter) {
            style.precision = None;
        }
        if style.precision == Some(-1) && !b"gGhH".contains(&letter) {
            return Err(Throw::value_error(r#"Precision -1 is only supported for "g", "G", "h" and "H" specifiers"#));
        }
        self.convert(letter, style, value)
    }

    fn convert(&mut self, letter: u8, mut style: Style, value: &Value) -> Result<()> {
        let vm = self.call.vm;
        let shown = style.precision.map_or(usize::MAX, |precision| precision as usize);
        match letter {
            b's' => ops::with_text(vm, value, |text| self.pad(style, "", &text[..text.len().min(shown)])),
            b'd' | b'u' => {
                let number = ops::to_int(vm, value)?;
                if style.aligns_left && style.padding == b'0' {
                    style.padding = b' ';
                }
                let (sign, magnitude) = match letter {
                    b'd' => (style.sign(number < 0), number.unsigned_abs()),
                    _ => ("", number as u64),
                };
                self.pad(style, sign, itoa::Buffer::new().format(magnitude).as_bytes())
            }
            b'b' | b'o' | b'x' | b'X' => {
                let (number, mut buffer) = (ops::to_int(vm, value)? as u64, [0; 64]);
                let digits = match letter {
                    b'b' => spell(number, 2, &mut buffer),
                    b'o' => spell(number, 8, &mut buffer),
                    _ => spell(number, 16, &mut buffer),
                };
                if letter == b'X' {
                    digits.make_ascii_uppercase();
                }
                // PHP shows no digits at all when these are given a precision.
                self.pad(style, "", if style.precision.is_some() { b"" } else { digits })
            }
            b'e' | b'E' | b'f' | b'F' | b'g' | b'G' | b'h' | b'H' => {
                self.float(letter, style, ops::cast_to_float(self.text.vm, value)?)
            }
            b'c' => self.text.push([ops::to_int(vm, value)? as u8]),
            b'%' => self.text.push("%"),
            _ => Err(Throw::value_error(bytes!["Unknown format specifier \"", [letter], "\""])),
        }
    }

    fn float(&mut self, letter: u8, style: Style, number: f64) -> Result<()> {
        let mut precision = style.precision.unwrap_or(6);
        if precision > MAX_FLOAT_PRECISION {
            let name = self.call.builtin.name;
            self.call.vm.notice(format!(
                "{name}(): Requested precision of {precision} digits was truncated to PHP maximum of {MAX_FLOAT_PRECISION} digits"
            ))?;
            precision = MAX_FLOAT_PRECISION;
        }
        if number.is_nan() {
            return self.text.push("NaN");
        } else if number.is_infinite() {
            return self.text.push(if number < 0.0 { "-INF" } else { "INF" });
        }
        let (mut digits, places, magnitude) = (ops::ShortText::default(), precision as usize, number.abs());
        let mut is_negative = number < 0.0;
        // Writing to memory cannot fail.
        _ = match letter.to_ascii_lowercase() {
            b'f' => write!(digits, "{magnitude:.places$}"),
            b'e' => {
                let plain = format!("{magnitude:.places$e}");
                let (mantissa, exponent) = plain.split_once('e').unwrap_or_default();
                write!(
                    digits,
                    "{mantissa}{}{}{exponent}",
                    char::from(letter),
                    if exponent.starts_with('-') { "" } else { "+" }
                )
            }
            _ => {
                is_negative = number.is_sign_negative();
                let general = ops::float_text(magnitude, precision as i32);
                digits.write_all(&if letter.is_ascii_lowercase() {
                    general.to_ascii_lowercase()
                } else {
                    general.to_vec()
                })
            }
        };
        self.pad(style, style.sign(is_negative), &digits)
    }

    fn pad(&mut self, style: Style, sign: &str, body: &[u8]) -> Result<()> {
        let (text, missing) = (&mut self.text, style.width.saturating_sub(sign.len() + body.len()));
        let (before, between, after) = match style {
            Style { aligns_left: true, .. } => (0, 0, missing),
            Style { padding: b'0', .. } => (0, missing, 0),
            _ => (missing, 0, 0),
        };
        text.fill(style.padding, before)?;
        if !sign.is_empty() {
            text.push(sign)?;
        }
        text.fill(style.padding, between)?;
        text.push(body)?;
        text.fill(style.padding, after)
    }
}

impl Style {
    fn sign(self, is_negative: bool) -> &'static str {
        match (is_negative, self.shows_plus) {
            (true, _) => "-",
            (false, true) => "+",
            (false, false) => "",
        }
    }
}
