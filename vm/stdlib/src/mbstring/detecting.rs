//! Guessing an encoding as PHP does: each candidate collects demerits for what the bytes mean in it.

use crate::prelude::*;
use crate::shared::charset::Encoding;
use crate::shared::charset::characters::is_common;

/// For each invalid sequence.
const FAULT: u64 = 1000;
/// For a string that fails an encoding's stricter check.
const IRREGULARITY: u64 = 500;
/// How much more the demerits count at the end of a ranked list than at its start.
const LAST_PLACE_PENALTY: f64 = 0.3;

pub struct Candidates {
    pub encodings: Vec<&'static Encoding>,
    /// Whether earlier ones are preferred, as they are in any list but that of `mb_list_encodings`.
    pub is_ranked: bool,
}

impl Candidates {
    pub fn ranked(encodings: Vec<&'static Encoding>) -> Self {
        Self { encodings, is_ranked: true }
    }
}

/// How unlikely the character is to be in real text.
fn demerits_of(character: char) -> u64 {
    match character {
        '!'..='/' => 6,
        '\u{10000}'.. => 40,
        _ if is_common(character) => 1,
        _ => 30,
    }
}

/// Gives nothing if the string rules the encoding out.
fn judge(encoding: &Encoding, string: &[u8], is_strict: bool) -> Option<u64> {
    let mark: &[u8] = match encoding.name() {
        "UTF-8" => b"\xef\xbb\xbf",
        "UTF-16BE" => b"\xfe\xff",
        "UTF-16LE" => b"\xff\xfe",
        _ => b"",
    };
    let string = string.strip_prefix(mark).unwrap_or(string);
    let (text, faults) = match encoding.fixed_width().filter(|_| encoding.takes_any_unit()) {
        // A unit that is no character counts as a rare one of its size, and only what is left over as a fault.
        Some(width) => {
            let (units, rest) = string.split_at(string.len() / width * width);
            (encoding.decode(units, if width == 2 { "\u{ffff}" } else { "\u{10ffff}" }).text, rest.len().min(1))
        }
        None => {
            let decoded = encoding.decode(string, "");
            (decoded.text, decoded.faults)
        }
    };
    let is_irregular = encoding.has_strict_check() && !encoding.is_valid(string);
    if is_strict && (is_irregular || faults > 0) {
        return None;
    }
    Some(text.chars().map(demerits_of).sum::<u64>() + FAULT * faults as u64 + IRREGULARITY * u64::from(is_irregular))
}

/// The answer for the usual question, ASCII or UTF-8, where the bytes leave nothing to weigh.
fn only_valid(strings: &[&[u8]], encodings: &[&'static Encoding]) -> Option<Option<&'static Encoding>> {
    let is_usual = encodings.iter().all(|encoding| matches!(encoding.name(), "ASCII" | "UTF-8"));
    if !is_usual || strings.iter().all(|string| string.is_ascii()) {
        return None;
    }
    let is_valid = |encoding: &&Encoding| strings.iter().all(|string| encoding.is_valid(string));
    Some(encodings.iter().copied().filter(|encoding| encoding.name() == "UTF-8").find(is_valid))
}

/// The candidate in which the strings look most like text. Of equals, the earlier wins.
pub fn detect(strings: &[&[u8]], candidates: &Candidates, is_strict: bool) -> Result<Option<&'static Encoding>> {
    let encodings: Vec<_> = candidates.encodings.iter().copied().filter(|encoding| encoding.is_text()).collect();
    if is_strict && let Some(only) = only_valid(strings, &encodings) {
        return Ok(only);
    }
    let mut scores = Vec::new();
    for (rank, &encoding) in encodings.iter().enumerate() {
        encoding.require(encoding.name().as_bytes())?;
        if encodings.len() == 1 {
            return Ok((!is_strict || strings.iter().all(|string| encoding.is_valid(string))).then_some(encoding));
        }
        let demerits: Option<u64> = strings.iter().map(|string| judge(encoding, string, is_strict)).sum();
        let penalty =
            if candidates.is_ranked { LAST_PLACE_PENALTY * rank as f64 / encodings.len() as f64 } else { 0.0 };
        // PHP keeps the factor in single precision.
        let factor = f64::from((1.0 + penalty) as f32);
        scores.extend(demerits.map(|demerits| ((demerits as f64 * factor) as u64, encoding)));
    }
    Ok(scores.into_iter().min_by_key(|&(demerits, _)| demerits).map(|(_, encoding)| encoding))
}
