//! The filters that accept or refuse.

use super::*;
use crate::pcre::matching::preg_match;

fn trimmed(text: &[u8]) -> Option<&str> {
    Some(str::from_utf8(text).ok()?.trim_matches([' ', '\t', '\r', '\x0b', '\n']))
}

fn boolean(text: &str) -> Option<bool> {
    match &*text.to_ascii_lowercase() {
        "1" | "on" | "yes" | "true" => Some(true),
        "" | "0" | "off" | "no" | "false" => Some(false),
        _ => None,
    }
}

/// The text without its separators of thousands, and with a plain decimal point.
fn plain_float(text: &[u8], point: u8, separators: &[u8]) -> Option<Vec<u8>> {
    let (sign, rest) = text.split_at(usize::from(matches!(text, [b'+' | b'-', ..])));
    let (whole, rest) = rest.split_at(rest.iter().take_while(|byte| ![point, b'e', b'E'].contains(byte)).count());
    let groups: Vec<_> = whole.split(|byte| separators.contains(byte)).collect();
    let is_grouped =
        groups.len() == 1 || ((1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|group| group.len() == 3));
    let (point, rest) = rest.strip_prefix(&[point]).map_or(("", rest), |rest| (".", rest));
    let is_clean =
        groups.concat().iter().all(u8::is_ascii_digit) && rest.iter().all(|byte| b"0123456789eE+-".contains(byte));
    (is_grouped && is_clean).then(|| bytes![sign, groups.concat(), point, rest])
}

impl Filter<'_> {
    pub fn validate(&self, text: &Str) -> Result<Option<Value>> {
        let is_valid = match self.id {
            FILTER_VALIDATE_INT => {
                return self.in_range(trimmed(text).and_then(|text| self.integer(text)).map(Number::Int));
            }
            FILTER_VALIDATE_FLOAT => {
                return self.in_range(self.float(trimmed(text).unwrap_or_default())?.map(Number::Float));
            }
            FILTER_VALIDATE_BOOL => return Ok(trimmed(text).and_then(boolean).map(Value::from)),
            FILTER_VALIDATE_REGEXP => {
                let pattern = self.text_option("regexp").ok_or_else(|| self.bad_option("regexp", "is missing"))?;
                preg_match(self.call, &pattern, text, None, 0, 0)?.0 == Some(1)
            }
            FILTER_VALIDATE_DOMAIN => network::is_domain(text, self.has(FILTER_FLAG_HOSTNAME)),
            FILTER_VALIDATE_URL => network::is_url(text, self.flags),
            FILTER_VALIDATE_EMAIL => network::is_email(text, self.has(FILTER_FLAG_EMAIL_UNICODE)),
            FILTER_VALIDATE_IP => network::is_address(text, self.flags),
            _ => network::is_hardware_address(text, self.byte_option("separator")?),
        };
        Ok(is_valid.then(|| text.clone().into()))
    }

    fn byte_option(&self, name: &str) -> Result<Option<u8>> {
        match self.text_option(name).as_deref() {
            None => Ok(None),
            Some(&[byte]) => Ok(Some(byte)),
            Some(_) => Err(self.bad_option(name, "must be one character long")),
        }
    }

    fn in_range(&self, number: Option<Number>) -> Result<Option<Value>> {
        let Some(number) = number else { return Ok(None) };
        for (name, beyond) in [("min_range", Ordering::Less), ("max_range", Ordering::Greater)] {
            let bound = match (self.option(name), number) {
                (None, _) => continue,
                (Some(bound), Number::Int(_)) => Number::Int(ops::to_int(self.call.vm, &bound)?),
                (Some(bound), Number::Float(_)) => Number::Float(ops::to_float(&bound)),
            };
            if ops::compare_numbers(number, bound) == beyond {
                return Ok(None);
            }
        }
        Ok(Some(number.into()))
    }

    fn integer(&self, text: &str) -> Option<i64> {
        let unsigned = |digits: &str, base| {
            u64::from_str_radix(digits, base).ok().filter(|_| !digits.starts_with('+')).map(|number| number as i64)
        };
        match text.as_bytes() {
            b"0" | b"+0" | b"-0" => Some(0),
            [b'0', b'x' | b'X', ..] if self.has(FILTER_FLAG_ALLOW_HEX) => unsigned(&text[2..], 16),
            [b'0', b'o' | b'O', ..] if self.has(FILTER_FLAG_ALLOW_OCTAL) => unsigned(&text[2..], 8),
            [b'0', ..] if self.has(FILTER_FLAG_ALLOW_OCTAL) => unsigned(text, 8),
            [b'1'..=b'9', ..] | [b'+' | b'-', b'1'..=b'9', ..] => text.parse().ok(),
            _ => None,
        }
    }

    fn float(&self, text: &str) -> Result<Option<f64>> {
        let (point, separators) = (self.byte_option("decimal")?.unwrap_or(b'.'), self.text_option("thousand"));
        let separators = match separators.as_deref() {
            Some([]) => return Err(self.bad_option("thousand", NOT_EMPTY)),
            _ if !self.has(FILTER_FLAG_ALLOW_THOUSAND) => &[],
            chosen => chosen.unwrap_or(b"',."),
        };
        let Some(plain) = plain_float(text.as_bytes(), point, separators) else { return Ok(None) };
        // Too small a number is refused too.
        let has_underflown = |number: f64| number == 0.0 && plain.iter().any(|byte| (b'1'..=b'9').contains(byte));
        Ok(ops::parse_numeric(&plain)
            .whole()
            .map(Number::to_float)
            .filter(|&number| number.is_finite() && !has_underflown(number)))
    }
}
