//! What the forms of [`super::grammar`] mean.

use super::grammar::{Capture, Matcher, Meaning};
use super::words::{self, Unit};
use super::{MOST_ERRORS, Parsed, UNKNOWN_ZONE, full_year, microseconds, number, signed_number};
use crate::date::calendar::{Fields, Wide, iso_week_offset};
use crate::date::moment::{MonthEdge, WeekdaySearch};
use crate::date::zone::Zone;

type Outcome = Result<(), &'static str>;

const DOUBLE_TIME: &str = "Double time specification";

pub fn parse(text: &[u8]) -> Parsed {
    let (mut parsed, mut matcher, mut at) = (Parsed::default(), Matcher::default(), 0);
    if text.is_empty() {
        parsed.error(text, 0, "Empty string");
    }
    let text = text.trim_ascii();
    while at < text.len() && parsed.complaints.errors.len() < MOST_ERRORS {
        let (outcome, len) = match text[at..] {
            [b' ' | b'\t' | b'\n' | b'.' | b',' | 0, ..] => (Ok(()), 1),
            [0xc2, 0xa0, ..] => (Ok(()), 2),
            [0xe2, 0x80, 0xaf, ..] => (Ok(()), 3),
            _ => match matcher.find(&text[at..]) {
                Some(meaning) => (parsed.apply(meaning, &matcher.captures, at), matcher.len),
                None => (Err("Unexpected character"), 1),
            },
        };
        outcome.unwrap_or_else(|message| parsed.error(text, at, message));
        at += len;
    }
    parsed.warn_if_out_of_range(text.len() + 1);
    parsed
}

fn meaning_of<T>(word: Option<(T, usize)>) -> T {
    word.expect("the grammar has found this word").0
}

impl Parsed {
    fn apply(&mut self, meaning: Meaning, captures: &[Capture], at: usize) -> Outcome {
        let text = |index: usize| captures.get(index).map_or(&[][..], |capture| capture.1);
        match meaning {
            Meaning::Plain => return self.set(captures, at),
            Meaning::WholeMonth => self.day = self.set(captures, at).map(|()| Some(1))?,
            Meaning::Year => self.year = Some(number(text(0))),
            Meaning::TimeOrYear if self.times == 1 => {
                (self.year, self.times) = (Some(number(text(0)) * 100 + number(text(1))), 2);
            }
            Meaning::TimeOrYear => {
                let fraction = self.microsecond;
                self.microsecond = self.set(captures, at).map(|()| fraction)?;
            }
            Meaning::Day(days) => {
                self.forget_time();
                if days != 0 {
                    self.shift().amounts.day = days.into();
                }
            }
            Meaning::Noon => {
                self.forget_time();
                self.set(&[(b'h', b"12")], at)?;
            }
            Meaning::Timestamp => {
                let seconds = signed_number(text(0));
                i64::try_from(seconds).map_err(|_| "Number out of range")?;
                (self.dates, self.times) = (0, 0);
                self.set(&[(b'z', b"+0")], at)?;
                self.set_fields(Fields::at(0));
                self.shift().amounts.second += seconds;
                self.shift().amounts.microsecond += microseconds(text(1)) * if text(0)[0] == b'-' { -1 } else { 1 };
            }
            Meaning::DayOfMonth(edge) => self.shift().day_of_month = Some(edge),
            Meaning::Quarter(minutes) => {
                self.forget_time();
                self.set(captures, at)?;
                self.hour = self.hour.map(|hour| hour - Wide::from(minutes < 0));
                self.minute = Some(minutes.rem_euclid(60).into());
            }
            Meaning::WeekdayOfMonth => {
                let count = meaning_of(words::count(text(0)));
                self.forget_time();
                self.add(count, meaning_of(words::unit(text(1))), count >= 0);
                self.shift().business_days = None;
                self.shift().weekday_origin = Some(if count > 0 { MonthEdge::First } else { MonthEdge::Last });
            }
            Meaning::Weekday => {
                self.forget_time();
                let shift = self.shift();
                shift.weekday = Some(words::weekday(text(0)).map_or(1, |(day, _)| day));
                if shift.search != WeekdaySearch::InWeek {
                    shift.search = WeekdaySearch::FromToday;
                }
            }
            Meaning::Week => {
                self.shift().amounts.day += 7 * meaning_of(words::direction(text(0)));
                self.shift().search = WeekdaySearch::InWeek;
                self.shift().weekday.get_or_insert(1);
            }
            Meaning::Amount => {
                let (worded, unit) = (words::count(text(0)).map(|(count, _)| count), meaning_of(words::unit(text(1))));
                if worded.is_some() && !matches!(unit, Unit::Field(..)) {
                    self.forget_time();
                }
                self.add(worded.unwrap_or_else(|| signed_number(text(0))), unit, worded.is_none_or(|count| count == 0));
            }
            Meaning::Ago => {
                if let Some(shift) = &mut self.shift {
                    shift.amounts = Fields { microsecond: shift.amounts.microsecond, ..shift.amounts.times(-1) };
                    shift.weekday = shift.weekday.map(|day| if day == 0 { -7 } else { -day });
                    shift.business_days = shift.business_days.map(|count| -count);
                }
            }
        }
        Ok(())
    }

    fn forget_time(&mut self) {
        self.times = 0;
        self.set_midnight();
    }

    fn add(&mut self, count: Wide, unit: Unit, may_be_today: bool) {
        let shift = self.shift();
        match unit {
            Unit::Field(field, size) => {
                let mut amounts = shift.amounts.to_array();
                amounts[field] += count * size;
                shift.amounts = Fields::from_array(amounts);
            }
            Unit::Weekday(day) => {
                shift.amounts.day += 7 * (count - Wide::from(count > 0));
                shift.weekday = Some(day);
                shift.search = if may_be_today { WeekdaySearch::FromToday } else { WeekdaySearch::AfterToday };
            }
            Unit::BusinessDay => (shift.business_days, shift.weekday_origin) = (Some(count), None),
        }
    }

    /// Takes the fields of a date, a time and a zone.
    fn set(&mut self, captures: &[Capture], at: usize) -> Outcome {
        let has = |letters: &[u8]| captures.iter().any(|(letter, _)| letters.contains(letter));
        if has(b"mMbBNjW") && std::mem::replace(&mut self.dates, 1) > 0 {
            return Err("Double date specification");
        }
        for &(letter, mut text) in captures {
            let value = Some(number(text));
            match letter {
                b'y' | b'k' if text.len() < 4 => self.year = value.map(full_year),
                b'y' | b'Y' | b'X' => self.year = Some(signed_number(text)),
                b'm' | b'M' => self.month = value,
                b'b' | b'B' | b'N' => self.month = Some(meaning_of(words::month_or_numeral(text))),
                b'd' | b'D' => self.day = value,
                b'j' => (self.month, self.day) = (Some(1), value),
                b'W' => {
                    (self.month, self.day) = (Some(1), Some(1));
                    self.shift().amounts.day = iso_week_offset(self.year.unwrap_or(0), number(text), 1);
                }
                b'w' => self.shift().amounts.day += number(text) - 1,
                b'h' | b'H' | b'g' if self.times > 0 => return Err(DOUBLE_TIME),
                b'h' | b'H' | b'g' => {
                    self.set_midnight();
                    (self.hour, self.times) = (value, 1);
                }
                b'i' | b'I' => self.minute = value,
                b's' | b'S' => self.second = value,
                b'f' => self.microsecond = Some(microseconds(text)),
                b'p' => self.apply_meridian(text[0]),
                _ => {
                    const DOUBLE_ZONE: &str = "Double timezone specification";
                    self.zones += 1;
                    match self.zones {
                        1 => self.zone = Some(Zone::read(&mut text).ok_or(UNKNOWN_ZONE)?),
                        2 => self.warn(at, DOUBLE_ZONE),
                        _ => return Err(DOUBLE_ZONE),
                    }
                }
            }
        }
        Ok(())
    }

    /// `letter` is the first of am or pm.
    pub(super) fn apply_meridian(&mut self, letter: u8) {
        let is_afternoon = letter.eq_ignore_ascii_case(&b'p');
        self.hour = self.hour.map(|hour| if hour == 12 { 0 } else { hour } + 12 * Wide::from(is_afternoon));
    }
}
