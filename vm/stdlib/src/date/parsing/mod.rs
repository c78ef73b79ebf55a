//! Reading dates. Both parsers give a [`Parsed`], whose gaps are then filled from another moment.

pub mod duration;
pub mod formatted;
pub mod free_form;
mod grammar;
mod words;

use super::calendar::{Fields, Wide, is_valid_date};
use super::moment::{Moment, MonthEdge, Shift};
use super::zone::Zone;
use crate::prelude::*;

/// Parsing stops after so many errors.
const MOST_ERRORS: usize = 1000;

pub const UNKNOWN_ZONE: &str = "The timezone could not be found in the database";

/// The number that the digits in some text make, up to the twenty-fourth.
fn number(text: &[u8]) -> Wide {
    text.iter()
        .filter(|byte| byte.is_ascii_digit())
        .take(24)
        .fold(0, |number, digit| number * 10 + Wide::from(digit - b'0'))
}

fn signed_number(text: &[u8]) -> Wide {
    number(text) * if memchr::memchr_iter(b'-', text).count() % 2 == 1 { -1 } else { 1 }
}

/// The digits after a decimal point, in millionths.
fn microseconds(digits: &[u8]) -> Wide {
    let digits = &digits[..digits.len().min(6)];
    number(digits) * Wide::pow(10, 6 - digits.len() as u32)
}

pub fn full_year(short: Wide) -> Wide {
    match short {
        0..70 => short + 2000,
        70..100 => short + 1900,
        _ => short,
    }
}

#[derive(Clone)]
pub struct Complaint {
    pub position: usize,
    pub byte: u8,
    pub message: &'static str,
}

#[derive(Clone, Default)]
pub struct Complaints {
    pub warnings: Vec<Complaint>,
    pub errors: Vec<Complaint>,
}

impl Complaints {
    pub fn to_array(&self) -> Array {
        let list = |all: &[Complaint]| -> Array {
            all.iter().map(|one| (Key::Int(one.position as i64), Value::from(one.message))).collect()
        };
        record([
            ("warning_count", self.warnings.len().into()),
            ("warnings", list(&self.warnings).into()),
            ("error_count", self.errors.len().into()),
            ("errors", list(&self.errors).into()),
        ])
    }

    /// The first error, if any, after `opening` and the text that was parsed.
    pub fn describe(&self, opening: &str, text: &[u8]) -> Option<Vec<u8>> {
        let Complaint { position, byte, message } = self.errors.first()?;
        let byte = if *byte == 0 { b' ' } else { *byte };
        Some(bytes![opening, " (", text, format!(") at position {position} ("), [byte], "): ", message])
    }
}

#[derive(Clone, Default)]
pub struct Parsed {
    pub year: Option<Wide>,
    pub month: Option<Wide>,
    pub day: Option<Wide>,
    pub hour: Option<Wide>,
    pub minute: Option<Wide>,
    pub second: Option<Wide>,
    pub microsecond: Option<Wide>,
    pub zone: Option<Zone>,
    pub shift: Option<Shift>,
    /// How often each was given.
    pub dates: usize,
    pub times: usize,
    pub zones: usize,
    pub complaints: Complaints,
}

impl Parsed {
    fn fields(&self) -> [Option<Wide>; 7] {
        [self.year, self.month, self.day, self.hour, self.minute, self.second, self.microsecond]
    }

    fn set_fields(&mut self, wall: Fields) {
        [self.year, self.month, self.day, self.hour, self.minute, self.second, self.microsecond] =
            wall.to_array().map(Some);
    }

    fn set_midnight(&mut self) {
        [self.hour, self.minute, self.second, self.microsecond] = [Some(0); 4];
    }

    fn shift(&mut self) -> &mut Shift {
        self.shift.get_or_insert_default()
    }

    fn error(&mut self, text: &[u8], position: usize, message: &'static str) {
        self.complaints.errors.push(Complaint { position, byte: text.get(position).copied().unwrap_or(0), message });
    }

    fn warn(&mut self, position: usize, message: &'static str) {
        self.complaints.warnings.push(Complaint { position, byte: 0, message });
    }

    fn warn_if_out_of_range(&mut self, position: usize) {
        if self.hour > Some(23) || self.minute > Some(59) || self.second > Some(59) {
            self.warn(position, "The parsed time was invalid");
        }
        if self.dates > 0 && !is_valid_date(self.year.unwrap_or(2000), self.month.unwrap_or(0), self.day.unwrap_or(0)) {
            self.warn(position, "The parsed date was invalid");
        }
    }

    /// The fields that were given, and the others from `base`.
    pub fn over(&self, base: Fields) -> Fields {
        let (given, base) = (self.fields(), base.to_array());
        Fields::from_array(std::array::from_fn(|unit| given[unit].unwrap_or(base[unit])))
    }

    /// What it means at the moment `now`, whose zone it takes if it has none.
    pub fn resolve(&self, now: &Moment) -> Moment {
        let mut base = now.wall();
        if self.dates > 0 && self.times == 0 {
            base = Fields { hour: 0, minute: 0, second: 0, ..base };
        }
        let is_anything_given = self.fields().iter().any(Option::is_some);
        if is_anything_given {
            base.microsecond = 0;
        }
        let now = Moment { zone: self.zone.as_ref().unwrap_or(&now.zone).clone(), ..*now };
        match &self.shift {
            // With its zone named in the text, a time that comes twice is the first of the two.
            None if matches!(self.zone, Some(Zone::Named(..))) => {
                let wall = self.over(base);
                Moment::new(now.zone.resolve(wall.seconds(), Some(true)), wall.microsecond, now.zone)
            }
            None if is_anything_given || self.zone.is_some() => Moment::from_wall(self.over(base), now.zone),
            None => now,
            // Which side of a change of clocks today is on has no bearing on another date.
            Some(shift) if self.dates > 0 => Moment::from_wall(shift.apply(self.over(base)), now.zone),
            Some(shift) => now.moved(self.over(base), shift),
        }
    }

    /// As `date_parse` gives it.
    pub fn to_array(&self) -> Array {
        let int = |number: Wide| Value::from(number as i64);
        let names = ["year", "month", "day", "hour", "minute", "second"];
        let mut entries: Vec<_> =
            names.into_iter().zip(self.fields().map(|field| field.map_or(Value::FALSE, int))).collect();
        entries.push(("fraction", self.microsecond.map_or(Value::FALSE, |fraction| (fraction as f64 / 1e6).into())));
        let mut array: Array = entries.into_iter().map(|(name, value)| (Key::from(name), value)).collect();
        self.complaints.to_array().iter().for_each(|(key, value)| array.insert(&key, value));
        let mut set = |name: &str, value: Value| array.insert(&Key::from(name), value);
        set("is_localtime", (self.zones > 0).into());
        let zone = self.zone.as_ref().filter(|_| self.zones > 0);
        match zone {
            Some(Zone::Named(name, _)) => {
                set("zone_type", 3i64.into());
                if &**name == "UTC" {
                    set("tz_abbr", "UTC".into());
                }
                set("tz_id", (**name).into());
            }
            Some(zone) => {
                set("zone_type", zone.kind().into());
                set("zone", (i64::from(zone.offset_at(0)) - 3600 * i64::from(zone.is_summer_at(0))).into());
                set("is_dst", zone.is_summer_at(0).into());
                if zone.kind() == 2 {
                    set("tz_abbr", zone.name().as_str().into());
                }
            }
            None if self.zones > 0 => set("zone_type", 0i64.into()),
            None => {}
        }
        if let Some(shift) = &self.shift {
            let edge = |edge| if edge == MonthEdge::First { "first_day_of_month" } else { "last_day_of_month" };
            let entries = (names.into_iter().zip(shift.amounts.to_array().map(int)))
                .chain(shift.weekday.map(|weekday| ("weekday", int(weekday))))
                .chain(shift.business_days.map(|count| ("weekdays", int(count))))
                .chain(shift.day_of_month.map(|day| (edge(day), Value::TRUE)));
            set("relative", entries.map(|(name, value)| (Key::from(name), value)).collect::<Array>().into());
        }
        array
    }
}
