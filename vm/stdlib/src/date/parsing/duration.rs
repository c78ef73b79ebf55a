//! ISO 8601 durations and repeating intervals: `R4/2012-07-01T00:00:00Z/P7D`.

use super::number;
use crate::date::calendar::{Fields, Wide};
use crate::date::moment::Moment;
use crate::date::zone::Zone;
use crate::prelude::take_run;

#[derive(Default)]
pub struct Repetition {
    pub start: Option<Moment>,
    pub end: Option<Moment>,
    pub duration: Option<Fields>,
    pub count: Option<Wide>,
}

/// Reads text that has a digit wherever `shape` has a zero, and is otherwise the same.
fn shaped(text: &[u8], shape: &str) -> Option<Fields> {
    let fits = |(byte, wanted): (&u8, u8)| if wanted == b'0' { byte.is_ascii_digit() } else { *byte == wanted };
    if text.len() != shape.len() || !text.iter().zip(shape.bytes()).all(fits) {
        return None;
    }
    let digits: Vec<u8> = text.iter().copied().filter(u8::is_ascii_digit).collect();
    let fields =
        Fields::from_array([0..4, 4..6, 6..8, 8..10, 10..12, 12..14, 0..0].map(|range| number(&digits[range])));
    (fields.month <= 12 && fields.day <= 31 && fields.hour <= 24 && fields.minute.max(fields.second) < 60)
        .then_some(fields)
}

fn duration(text: &[u8]) -> Option<Fields> {
    let (mut rest, mut amounts) = (text.strip_prefix(b"P").filter(|rest| !rest.is_empty())?, [0; 7]);
    // The designators that may still come, each with its field and size.
    let mut units = &[(b'Y', 0, 1), (b'M', 1, 1), (b'W', 2, 7), (b'D', 2, 1)][..];
    let mut is_in_time = false;
    while !rest.is_empty() {
        if !is_in_time && let Some(time) = rest.strip_prefix(b"T") {
            (rest, units, is_in_time) = (time, &[(b'H', 3, 1), (b'M', 4, 1), (b'S', 5, 1)], true);
        }
        let (digits, designator) = (take_run(&mut rest, u8::is_ascii_digit), rest.split_off_first()?);
        let at = units.iter().position(|unit| unit.0 == *designator).filter(|_| (1..=12).contains(&digits.len()))?;
        amounts[units[at].1] += number(digits) * units[at].2;
        units = &units[at + 1..];
    }
    Some(Fields::from_array(amounts))
}

pub fn parse(text: &[u8]) -> Option<Repetition> {
    let mut found = Repetition::default();
    for part in text.trim_ascii().split(|&byte| byte == b'/') {
        if let Some(wall) = shaped(part, "0000-00-00T00:00:00Z").or_else(|| shaped(part, "00000000T000000Z")) {
            let slot = if found.start.is_none() { &mut found.start } else { &mut found.end };
            *slot = Some(Moment::from_wall(wall, Zone::Offset(0)));
        } else if let [b'R', digits @ ..] = part {
            found.count = Some(digits.iter().all(u8::is_ascii_digit).then(|| number(digits))?);
        } else {
            found.duration = Some(duration(part).or_else(|| shaped(part, "P0000-00-00T00:00:00"))?);
        }
    }
    Some(found)
}
