//! Numbers, and the strings that spell them.

use crate::Value;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Number {
    Int(i64),
    Float(f64),
}

impl Number {
    /// The value, if it is an integer or a float.
    #[inline(always)]
    pub fn of(value: &Value) -> Option<Self> {
        value.as_int().map(Self::Int).or_else(|| value.as_float().map(Self::Float))
    }

    #[inline(always)]
    pub fn to_float(self) -> f64 {
        match self {
            Self::Int(number) => number as f64,
            Self::Float(number) => number,
        }
    }
}

impl From<Number> for Value {
    #[inline(always)]
    fn from(number: Number) -> Self {
        match number {
            Number::Int(number) => number.into(),
            Number::Float(number) => number.into(),
        }
    }
}

/// How much of a string is a number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Numeric {
    /// All of it, apart from white space on either side.
    Whole(Number),
    /// A number that other text follows.
    Leading(Number),
    None,
}

impl Numeric {
    #[inline]
    pub fn whole(self) -> Option<Number> {
        match self {
            Self::Whole(number) => Some(number),
            _ => None,
        }
    }

    /// The number as a cast reads it.
    #[inline]
    pub fn or_zero(self) -> Number {
        match self {
            Self::Whole(number) | Self::Leading(number) => number,
            Self::None => Number::Int(0),
        }
    }
}

/// C's `isspace`, which unlike Rust's counts the vertical tab.
#[inline]
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

#[inline]
pub fn parse_numeric(bytes: &[u8]) -> Numeric {
    match bytes.first() {
        Some(..=b'9') => scan(bytes),
        _ => Numeric::None,
    }
}

/// The number that `bytes` spells, if it is nothing but a few digits.
#[inline]
pub fn parse_digits(bytes: &[u8]) -> Option<i64> {
    let add = |sum: i64, byte: &u8| byte.is_ascii_digit().then(|| sum * 10 + i64::from(byte - b'0'));
    let (words, rest) = (1..=18).contains(&bytes.len()).then_some(bytes.as_chunks())?;
    let sum = words.iter().try_fold(0, |sum, word| Some(sum * 100_000_000 + eight_digits(word)?))?;
    rest.iter().try_fold(sum, add)
}

/// Converts them all at once: in pairs, then fours, then the whole.
#[inline]
fn eight_digits(word: &[u8; 8]) -> Option<i64> {
    const EACH: u64 = u64::MAX / 0xff;
    let digits = u64::from_le_bytes(*word) ^ (EACH * u64::from(b'0'));
    // Only up to 9 does a byte stay below 16 when 6 is added.
    if (digits | digits.wrapping_add(EACH * 6)) & (EACH * 0xf0) != 0 {
        return None;
    }
    let pairs = (digits * 10 + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs * 100 + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    Some(((fours & 0xffff) * 10_000 + (fours >> 32)) as i64)
}

fn count_digits(bytes: &[u8]) -> usize {
    let whole = 8 * bytes.as_chunks().0.iter().take_while(|word| eight_digits(word).is_some()).count();
    whole + bytes[whole..].iter().take_while(|byte| byte.is_ascii_digit()).count()
}

fn scan(bytes: &[u8]) -> Numeric {
    parse_digits(bytes).map_or_else(|| scan_any(bytes), |number| Numeric::Whole(Number::Int(number)))
}

#[inline(never)]
fn scan_any(bytes: &[u8]) -> Numeric {
    let text = &bytes[bytes.iter().take_while(|&&byte| is_space(byte)).count()..];
    let after_sign = |at: usize| at + usize::from(matches!(text.get(at), Some(b'+' | b'-')));
    let after_digits = |at: usize| at + count_digits(&text[at..]);
    let start = after_sign(0);
    let integer_end = after_digits(start);
    let has_point = text.get(integer_end) == Some(&b'.');
    let mut end = if has_point { after_digits(integer_end + 1) } else { integer_end };
    if end - start == usize::from(has_point) {
        return Numeric::None;
    }
    if matches!(text.get(end), Some(b'e' | b'E')) && text.get(after_sign(end + 1)).is_some_and(u8::is_ascii_digit) {
        end = after_digits(after_sign(end + 1));
    }
    let spelling = || str::from_utf8(&text[..end]).unwrap_or_default();
    let integer = match end - start {
        _ if end != integer_end => None,
        ..=18 => {
            let magnitude = text[start..end].iter().fold(0, |sum, digit| sum * 10 + i64::from(digit - b'0'));
            Some(if text[0] == b'-' { -magnitude } else { magnitude })
        }
        20.. if text[start] != b'0' => None,
        _ => spelling().parse().ok(),
    };
    let number = integer.map_or_else(|| Number::Float(spelling().parse().unwrap_or_default()), Number::Int);
    if text[end..].iter().all(|&byte| is_space(byte)) { Numeric::Whole(number) } else { Numeric::Leading(number) }
}

/// Whether the float is within the range of integers. NAN is not.
#[inline(always)]
pub fn fits_int(number: f64) -> bool {
    (i64::MIN as f64..-(i64::MIN as f64)).contains(&number)
}

/// The integer part modulo 2^64, or zero for a float that is not finite.
#[inline]
pub fn wrap_to_int(number: f64) -> i64 {
    if fits_int(number) { number as i64 } else { (number % 2f64.powi(64)) as i128 as i64 }
}

/// The nearest end of the range for a float outside it, as floats that were spelled in a string convert.
#[inline]
pub fn clamp_to_int(number: f64) -> i64 {
    if number.is_finite() { number as i64 } else { 0 }
}

/// `(int)` of a string.
#[inline]
pub fn string_to_int(bytes: &[u8]) -> i64 {
    match parse_numeric(bytes).or_zero() {
        Number::Int(number) => number,
        Number::Float(number) => clamp_to_int(number),
    }
}

/// `(float)` of a string.
pub fn string_to_float(bytes: &[u8]) -> f64 {
    match parse_numeric(bytes) {
        Numeric::None => 0.0,
        numeric if numeric.or_zero() == Number::Int(0) && bytes.trim_ascii_start().starts_with(b"-") => -0.0,
        numeric => numeric.or_zero().to_float(),
    }
}

#[test]
fn digits_are_read_as_the_standard_library_reads_them() {
    let digits = b"987654321098765432";
    for length in 1..=digits.len() {
        for (at, byte) in (0..length).flat_map(|at| (0..=u8::MAX).map(move |byte| (at, byte))) {
            let mut text = digits[..length].to_vec();
            text[at] = byte;
            let expected = byte.is_ascii_digit().then(|| str::from_utf8(&text).unwrap().parse().unwrap());
            assert_eq!(parse_digits(&text), expected, "{}", text.escape_ascii());
        }
    }
}
