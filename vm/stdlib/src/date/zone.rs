//! Time zones.

use std::cell::Cell;
use std::rc::Rc;

use jiff::Timestamp;
use jiff::tz::{AmbiguousOffset, Offset, TimeZone};

use super::calendar::{CYCLE, Wide};
use super::database::{Entry, USUAL_ABBREVIATIONS};
use crate::prelude::take_run;

/// More than any offset, and any jump of the clocks.
const NEAR: Wide = 2 * 86400;
const YEAR: i64 = 365 * 86400;

/// PHP's three kinds, in the order of their `timezone_type`.
#[derive(Clone)]
pub enum Zone {
    Offset(i32),
    Abbreviation(Abbreviation),
    Named(Rc<str>, Rc<Rules>),
}

/// A zone's transitions. Working out this year's from their rule is slow, so the stretch between two is remembered.
pub struct Rules {
    pub all: TimeZone,
    /// The first second of a stretch, the first after it, and its offset.
    stretch: Cell<(i64, i64, i32)>,
    last_miss: Cell<i64>,
}

impl Rules {
    fn new(all: TimeZone) -> Rc<Self> {
        Rc::new(Self { all, stretch: Cell::default(), last_miss: Cell::new(i64::MIN) })
    }

    /// If the remembered stretch has all of the time within `margin` of `seconds`.
    fn known_offset(&self, seconds: Wide, margin: Wide) -> Option<i32> {
        let (start, end, offset) = self.stretch.get();
        (Wide::from(start) + margin..Wide::from(end) - margin).contains(&seconds).then_some(offset)
    }

    fn offset_at(&self, seconds: Wide) -> i32 {
        self.known_offset(seconds, 0).unwrap_or_else(|| {
            let (time, next) = (instant(seconds), instant(seconds + 1));
            let (second, offset) = (time.as_second(), self.all.to_offset(time).seconds());
            // Finding a stretch costs several offsets, so times that are scattered get none.
            if self.last_miss.replace(second).abs_diff(second) < NEAR as u64 && seconds.abs() < CYCLE {
                let start =
                    self.all.preceding(next).next().map_or(second - YEAR, |change| change.timestamp().as_second());
                let end =
                    self.all.following(time).next().map_or(second + YEAR, |change| change.timestamp().as_second());
                self.stretch.set((start, end, offset));
            }
            offset
        })
    }
}

#[derive(Clone, Copy)]
pub struct Abbreviation {
    pub name: &'static str,
    pub offset: i32,
    pub is_summer: bool,
}

impl Abbreviation {
    fn find(name: &[u8]) -> Option<Self> {
        let order = |known: &Self| known.name.bytes().cmp(name.iter().map(u8::to_ascii_uppercase));
        Some(USUAL_ABBREVIATIONS[USUAL_ABBREVIATIONS.binary_search_by(order).ok()?])
    }
}

/// A time that `jiff` can represent, at which every zone has the same rules.
pub fn instant(seconds: Wide) -> Timestamp {
    let folded = if seconds > 10 * CYCLE { 9 * CYCLE + seconds % CYCLE } else { seconds.max(-10 * CYCLE) };
    Timestamp::from_second(folded as i64).unwrap_or_default()
}

/// `+01:00`, with `separator` for the colon.
pub fn offset_text(offset: i32, separator: &str) -> String {
    format!("{}{:02}{separator}{:02}", if offset < 0 { '-' } else { '+' }, offset.abs() / 3600, offset.abs() / 60 % 60)
}

/// Seconds, from the digits and colons after the sign of an offset.
fn offset_of(text: &[u8]) -> Option<i32> {
    let number = |digits: &[u8]| {
        digits.iter().take_while(|byte| **byte != b':').fold(0, |n, digit| n * 10 + i32::from(digit - b'0'))
    };
    let (hours, minutes, seconds): (&[u8], &[u8], &[u8]) = match text {
        [_] | [_, _] => (text, &[], &[]),
        [_, b':', _] | [_, b':', _, _] => (text, &text[2..], &[]),
        [_, _, b':', _] | [_, _, b':', _, _] => (text, &text[3..], &[]),
        [_, _, _] | [_, _, _, _] => (&text[..text.len() - 2], &text[text.len() - 2..], &[]),
        [_, _, b':', _, _, b':', _, _] => (text, &text[3..], &text[6..]),
        _ if text.len() == 6 && !text.contains(&b':') => (&text[..2], &text[2..4], &text[4..]),
        _ => return None,
    };
    Some(number(hours) * 3600 + number(minutes) * 60 + number(seconds))
}

impl Zone {
    pub fn utc() -> Self {
        Self::Named("UTC".into(), Rules::new(TimeZone::UTC))
    }

    pub fn named(name: &[u8]) -> Option<Self> {
        let rules = Entry::find(name)?.rules()?;
        Some(Self::Named(str::from_utf8(name).ok()?.into(), Rules::new(rules)))
    }

    /// Takes a zone of any kind off the front of `text`, even if it is unknown.
    pub fn read(text: &mut &[u8]) -> Option<Self> {
        take_run(text, |byte| b" \t(".contains(byte));
        if matches!(text, [b'G', b'M', b'T', b'+' | b'-', ..]) {
            *text = &text[3..];
        }
        let sign = text.first().copied().filter(|sign| b"+-".contains(sign)).inspect(|_| *text = &text[1..]);
        let zone = match sign {
            Some(sign) => offset_of(take_run(text, |byte| matches!(byte, b'0'..=b':')))
                .map(|offset| Self::Offset(if sign == b'-' { -offset } else { offset })),
            None => match take_run(text, |byte| byte.is_ascii_alphanumeric() || b"/_-+".contains(byte)) {
                b"UTC" => Some(Self::utc()),
                name => Abbreviation::find(name).map(Self::Abbreviation).or_else(|| Self::named(name)),
            },
        };
        take_run(text, |byte| *byte == b')');
        zone
    }

    pub fn kind(&self) -> i64 {
        match self {
            Self::Offset(_) => 1,
            Self::Abbreviation(_) => 2,
            Self::Named(..) => 3,
        }
    }

    pub fn name(&self) -> String {
        match self {
            Self::Offset(offset) if offset % 60 != 0 => {
                format!("{}:{:02}", offset_text(*offset, ":"), offset.abs() % 60)
            }
            Self::Offset(offset) => offset_text(*offset, ":"),
            Self::Abbreviation(abbreviation) => abbreviation.name.into(),
            Self::Named(name, _) => name.to_string(),
        }
    }

    pub fn offset_at(&self, seconds: Wide) -> i32 {
        match self {
            Self::Offset(offset) | Self::Abbreviation(Abbreviation { offset, .. }) => *offset,
            Self::Named(_, rules) => rules.offset_at(seconds),
        }
    }

    pub fn is_summer_at(&self, seconds: Wide) -> bool {
        match self {
            Self::Offset(_) => false,
            Self::Abbreviation(abbreviation) => abbreviation.is_summer,
            Self::Named(_, rules) => rules.all.to_offset_info(instant(seconds)).dst().is_dst(),
        }
    }

    pub fn abbreviation_at(&self, seconds: Wide) -> String {
        match self {
            Self::Named(_, rules) => rules.all.to_offset_info(instant(seconds)).abbreviation().into(),
            Self::Offset(offset) => format!("GMT{}", offset_text(*offset, "")),
            Self::Abbreviation(_) => self.name(),
        }
    }

    /// When the clocks last changed, up to this time.
    pub fn last_transition(&self, seconds: Wide) -> Option<Wide> {
        let Self::Named(_, rules) = self else { return None };
        let after = instant(seconds + 1);
        Some(seconds + 1 - Wide::from(after.as_second() - rules.all.preceding(after).next()?.timestamp().as_second()))
    }

    /// The time at which the wall clock shows `wall`. One that was skipped moves forward. Of one that came twice,
    /// `wants_summer` may choose.
    pub fn resolve(&self, wall: Wide, wants_summer: Option<bool>) -> Wide {
        let Self::Named(_, rules) = self else { return wall - Wide::from(self.offset_at(wall)) };
        if let Some(offset) = rules.known_offset(wall, NEAR) {
            return wall - Wide::from(offset);
        }
        let offset =
            match (rules.all.to_ambiguous_timestamp(Offset::UTC.to_datetime(instant(wall))).offset(), wants_summer) {
                (AmbiguousOffset::Unambiguous { offset } | AmbiguousOffset::Gap { before: offset, .. }, _)
                | (AmbiguousOffset::Fold { before: offset, .. }, Some(true))
                | (AmbiguousOffset::Fold { after: offset, .. }, Some(false)) => offset.seconds(),
                (AmbiguousOffset::Fold { .. }, None) => self.offset_at(wall - Wide::from(self.offset_at(wall))),
            };
        wall - Wide::from(offset)
    }
}
