//! Floats as text.

use std::io::Write;
use std::ops::Deref;

/// The significant decimal digits of a finite float's magnitude, which is `0.DIGITS` times ten to the power `point`.
pub struct Digits {
    text: ShortText,
    pub point: i32,
}

impl Digits {
    /// The fewest digits that identify the float.
    pub fn shortest(number: f64) -> Self {
        Self::with_few_places(number.abs())
            .unwrap_or_else(|| Self::parse(ryu::Buffer::new().format_finite(number.abs()).as_bytes()))
    }

    /// Prices, counts and the like. No two decimals of up to 15 digits are the same float, so one that fits is the shortest.
    #[inline]
    fn with_few_places(magnitude: f64) -> Option<Self> {
        const PLACES: i32 = 4;
        const SCALE: f64 = 1e4;
        let scaled = (magnitude * SCALE + 0.5) as u64;
        if !(1..10u64.pow(15)).contains(&scaled) || scaled as f64 / SCALE != magnitude {
            return None;
        }
        let (mut buffer, mut text) = (itoa::Buffer::new(), ShortText::default());
        let digits = buffer.format(scaled);
        text.push(digits.trim_end_matches('0').as_bytes());
        Some(Self { text, point: digits.len() as i32 - PLACES })
    }

    /// The float's exact value, rounded to `count` digits.
    pub fn rounded(number: f64, count: usize) -> Self {
        // Up to 15 digits survive the trip through a normal float, so if the shortest form fits it is the answer.
        if count <= 15 && number.is_normal() {
            let mut digits = Self::shortest(number);
            match digits.get(count..) {
                None | Some([]) => return digits,
                // PHP rounds a whole number's tie to the even digit, and then leaves the zeros that it ends with.
                Some(b"5") if number.fract() == 0.0 && number.abs() < 1e15 && digits[..count].ends_with(b"0") => {
                    digits.text.truncate(count);
                    return digits;
                }
                // Only the exact value can tell which side of a tie it is on.
                Some(b"5") => {}
                Some([next, ..]) => {
                    digits.cut(count, *next >= b'5');
                    return digits;
                }
            }
        }
        let mut exact = ShortText::default();
        // No float has more significant digits than fit.
        _ = write!(exact, "{:.*e}", count.clamp(1, 770) - 1, number.abs());
        Self::parse(&exact)
    }

    fn cut(&mut self, count: usize, round_up: bool) {
        let dropped = if round_up { b'9' } else { b'0' };
        let kept = self[..count].iter().rposition(|&digit| digit != dropped).map_or(0, |last| last + 1);
        self.text.truncate(kept);
        match self.text.last_mut() {
            Some(last) => *last += u8::from(round_up),
            None => {
                self.text.push(b"1");
                self.point += 1;
            }
        }
    }

    fn parse(spelling: &[u8]) -> Self {
        let (mantissa, exponent) = match spelling.iter().position(|&byte| byte == b'e') {
            Some(at) => (&spelling[..at], super::string_to_int(&spelling[at + 1..]) as i32),
            None => (spelling, 0),
        };
        let is_significant = |byte: &u8| *byte > b'0';
        let mut text = ShortText::default();
        let (Some(first), Some(last)) =
            (mantissa.iter().position(is_significant), mantissa.iter().rposition(is_significant))
        else {
            text.push(b"0");
            return Self { text, point: 1 };
        };
        let point = mantissa.iter().position(|&byte| byte == b'.').unwrap_or(mantissa.len());
        mantissa[first..=last].split(|&byte| byte == b'.').for_each(|part| text.push(part));
        Self { text, point: exponent + point as i32 - first as i32 + i32::from(first > point) }
    }
}

impl Deref for Digits {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.text
    }
}

/// Text that stays off the heap while it is as short as numbers usually are.
#[derive(Default)]
pub struct ShortText {
    short: [u8; 32],
    len: usize,
    /// Holds the text instead, unless it is empty.
    long: Vec<u8>,
}

impl ShortText {
    #[inline]
    fn push(&mut self, bytes: &[u8]) {
        match self.short.get_mut(self.len..self.len + bytes.len()) {
            Some(room) if self.long.is_empty() => {
                room.copy_from_slice(bytes);
                self.len += bytes.len();
            }
            _ => self.long.extend(self.short[..std::mem::take(&mut self.len)].iter().chain(bytes)),
        }
    }

    fn push_zeros(&mut self, count: usize) {
        (0..count).for_each(|_| self.push(b"0"));
    }

    fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
        self.long.truncate(len);
    }

    fn last_mut(&mut self) -> Option<&mut u8> {
        self.long.last_mut().or(self.short[..self.len].last_mut())
    }
}

impl Deref for ShortText {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        if self.long.is_empty() { &self.short[..self.len] } else { &self.long }
    }
}

impl Write for ShortText {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.push(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// A float as `echo` prints it, with `precision` significant digits; with -1, the fewest that identify it.
pub fn float_text(number: f64, precision: i32) -> ShortText {
    let mut text = ShortText::default();
    if number.is_sign_negative() && !number.is_nan() {
        text.push(b"-");
    }
    if !number.is_finite() {
        text.push(if number.is_nan() { b"NAN" } else { b"INF" });
        return text;
    }
    let (digits, widest) = match precision {
        ..0 => (Digits::shortest(number), 17),
        _ => (Digits::rounded(number, precision.max(1) as usize), precision.max(1)),
    };
    if digits.point > widest || digits.point < -3 {
        text.push(&digits[..1]);
        text.push(b".");
        text.push(if digits.len() > 1 { &digits[1..] } else { b"0" });
        text.push(if digits.point > 0 { b"E+" } else { b"E" });
        text.push(itoa::Buffer::new().format(digits.point - 1).as_bytes());
    } else if digits.point <= 0 {
        text.push(b"0.");
        text.push_zeros(-digits.point as usize);
        text.push(&digits);
    } else if let Some((whole, fraction @ [_, ..])) = digits.split_at_checked(digits.point as usize) {
        text.push(whole);
        text.push(b".");
        text.push(fraction);
    } else {
        text.push(&digits);
        text.push_zeros(digits.point as usize - digits.len());
    }
    text
}

/// [`float_text`], for a message.
pub fn format_float(number: f64, precision: i32) -> Vec<u8> {
    float_text(number, precision).to_vec()
}
