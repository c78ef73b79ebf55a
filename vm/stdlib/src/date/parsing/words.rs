//! The English words of dates. Each function finds the longest that a text starts with, and gives its length too.

use crate::date::calendar::{MONTHS, WEEKDAYS, Wide};

#[derive(Clone, Copy)]
pub enum Unit {
    /// So many of the field with this place in `Fields::to_array`.
    Field(usize, Wide),
    Weekday(Wide),
    BusinessDay,
}

pub fn starts_with(text: &[u8], word: &str) -> bool {
    text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
}

fn plural<T>(text: &[u8], (meaning, len): (T, usize)) -> (T, usize) {
    (meaning, len + usize::from(starts_with(&text[len..], "s")))
}

pub fn short_month(text: &[u8]) -> Option<(Wide, usize)> {
    let index = MONTHS.iter().position(|name| starts_with(text, &name[..3]))?;
    Some((index as Wide + 1, if starts_with(text, "sept") { 4 } else { 3 }))
}

pub fn month(text: &[u8]) -> Option<(Wide, usize)> {
    let (month, len) = short_month(text)?;
    let name = MONTHS[month as usize - 1];
    Some((month, if starts_with(text, name) { name.len() } else { len }))
}

pub fn month_or_numeral(text: &[u8]) -> Option<(Wide, usize)> {
    let numerals = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"];
    month(text).or_else(|| {
        text.first().filter(|first| b"IVX".contains(first))?;
        let index = numerals.iter().rposition(|numeral| text.starts_with(numeral.as_bytes()))?;
        Some((index as Wide + 1, numerals[index].len()))
    })
}

pub fn weekday(text: &[u8]) -> Option<(Wide, usize)> {
    let index = WEEKDAYS.iter().position(|name| starts_with(text, &name[..3]))?;
    if starts_with(text, WEEKDAYS[index]) {
        return Some(plural(text, (index as Wide, WEEKDAYS[index].len())));
    }
    let longer = ["tues", "wednes", "thurs", "thur"].into_iter().find(|name| starts_with(text, name));
    Some((index as Wide, longer.map_or(3, str::len)))
}

pub fn unit(text: &[u8]) -> Option<(Unit, usize)> {
    let names = &[
        ("year", 0, 1),
        ("month", 1, 1),
        ("day", 2, 1),
        ("week", 2, 7),
        ("fortnight", 2, 14),
        ("forthnight", 2, 14),
        ("hour", 3, 1),
        ("minute", 4, 1),
        ("min", 4, 1),
        ("second", 5, 1),
        ("sec", 5, 1),
        ("millisecond", 6, 1000),
        ("msec", 6, 1000),
        ("ms", 6, 1000),
        ("microsecond", 6, 1),
        ("usec", 6, 1),
        ("µsec", 6, 1),
        ("µs", 6, 1),
    ];
    if starts_with(text, "weekday") {
        return Some(plural(text, (Unit::BusinessDay, 7)));
    }
    match names.iter().find(|(name, ..)| starts_with(text, name)) {
        Some(&(name, field, size)) => Some(plural(text, (Unit::Field(field, size), name.len()))),
        None => weekday(text).map(|(day, len)| (Unit::Weekday(day), len)),
    }
}

pub fn direction(text: &[u8]) -> Option<(Wide, usize)> {
    let words = [("next", 1), ("last", -1), ("previous", -1), ("this", 0)];
    words.into_iter().find(|(word, _)| starts_with(text, word)).map(|(word, count)| (count, word.len()))
}

/// A direction, or an ordinal number.
pub fn count(text: &[u8]) -> Option<(Wide, usize)> {
    let ordinals = [
        "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth", "eleventh",
        "twelfth",
    ];
    let ordinal = ordinals.into_iter().zip(1..).chain([("eight", 8)]).find(|(word, _)| starts_with(text, word));
    ordinal.map(|(word, count)| (count, word.len())).or_else(|| direction(text))
}
