//! Reading a date by a format, for `createFromFormat`.

use super::{MOST_ERRORS, Parsed, UNKNOWN_ZONE, full_year, microseconds, number, signed_number, words};
use crate::date::calendar::{Fields, Wide};
use crate::date::moment::WeekdaySearch;
use crate::date::zone::Zone;
use crate::prelude::take_run;

type Outcome<T = ()> = Result<T, &'static str>;

const UNEXPECTED: &str = "Unexpected data found.";

struct Reader<'a> {
    text: &'a [u8],
    rest: &'a [u8],
    parsed: Parsed,
    allows_trailing_data: bool,
    zeroes_the_rest: bool,
}

pub fn parse(mut format: &[u8], text: &[u8]) -> Parsed {
    let mut reader =
        Reader { text, rest: text, parsed: Parsed::default(), allows_trailing_data: false, zeroes_the_rest: false };
    while let Some(&letter) = format.split_off_first() {
        let at = reader.position();
        if reader.rest.is_empty() && !b"!|+".contains(&letter) {
            reader.parsed.error(text, at, "Not enough data available to satisfy format");
            break;
        }
        let outcome = reader.read(letter, &mut format);
        outcome.unwrap_or_else(|message| reader.parsed.error(text, at, message));
        if outcome.is_err() && matches!(letter, b'a' | b'A' | b'z') && at == reader.position() {
            // The format itself is at fault.
            return reader.parsed;
        }
        if reader.parsed.complaints.errors.len() >= MOST_ERRORS {
            break;
        }
    }
    let (at, mut parsed) = (reader.position(), reader.parsed);
    match reader.rest {
        [] => {}
        _ if reader.allows_trailing_data => parsed.warn(at, "Trailing data"),
        _ => parsed.error(text, at, "Trailing data"),
    }
    if reader.zeroes_the_rest {
        parsed.set_fields(parsed.over(Fields::at(0)));
    }
    if parsed.fields()[3..].iter().any(Option::is_some) {
        for field in [&mut parsed.hour, &mut parsed.minute, &mut parsed.second, &mut parsed.microsecond] {
            field.get_or_insert(0);
        }
    }
    parsed.dates = parsed.fields()[..3].iter().all(Option::is_some).into();
    parsed.warn_if_out_of_range(at);
    // A date alone keeps the time of day.
    Parsed { dates: 0, ..parsed }
}

impl<'a> Reader<'a> {
    fn position(&self) -> usize {
        self.text.len() - self.rest.len()
    }

    /// From `least` to `most` digits. Anything before them is skipped, with an error.
    fn digits(&mut self, least: usize, most: usize, complaint: &'static str) -> Outcome<&'a [u8]> {
        let at = self.position();
        if !take_run(&mut self.rest, |byte| !byte.is_ascii_digit()).is_empty() {
            self.parsed.error(self.text, at, UNEXPECTED);
        }
        let len = self.rest.iter().take(most).take_while(|byte| byte.is_ascii_digit()).count();
        self.rest.split_off(..len).filter(|_| len >= least).ok_or(complaint)
    }

    fn number(&mut self, least: usize, most: usize, complaint: &'static str) -> Outcome<Option<Wide>> {
        self.digits(least, most, complaint).map(|digits| Some(number(digits)))
    }

    fn signed(&mut self) -> Outcome<Wide> {
        let sign = signed_number(&[take_run(&mut self.rest, |byte| b"+-".contains(byte)), b"1"].concat());
        let value = sign * number(self.digits(1, 24, "Found unexpected data")?);
        i64::try_from(value).map(Wide::from).map_err(|_| "Number out of range")
    }

    fn word(&mut self, find: fn(&[u8]) -> Option<(Wide, usize)>, complaint: &'static str) -> Outcome<Option<Wide>> {
        let word = take_run(&mut self.rest, u8::is_ascii_alphabetic);
        find(word).filter(|&(_, len)| len == word.len()).map(|(meaning, _)| Some(meaning)).ok_or(complaint)
    }

    fn one_of(&mut self, bytes: &[u8], complaint: &'static str) -> Outcome {
        self.rest.first().filter(|byte| bytes.contains(byte)).map(|_| self.rest = &self.rest[1..]).ok_or(complaint)
    }

    fn meridian(&mut self) -> Outcome {
        const MISSING: &str = "A meridian could not be found";
        self.parsed.hour.ok_or("Meridian can only come after an hour has been found")?;
        take_run(&mut self.rest, |byte| !b"AaPp".contains(byte));
        let letter = *self.rest.split_off_first().ok_or(MISSING)?;
        let ending = ["m", ".m."].into_iter().find(|ending| words::starts_with(self.rest, ending)).ok_or(MISSING)?;
        self.rest = &self.rest[ending.len()..];
        self.parsed.apply_meridian(letter);
        Ok(())
    }

    fn read(&mut self, letter: u8, format: &mut &[u8]) -> Outcome {
        match letter {
            b'd' | b'j' => self.parsed.day = self.number(1, 2, "A two digit day could not be found")?,
            b'D' | b'l' => {
                self.parsed.shift().weekday = self.word(words::weekday, "A textual day could not be found")?;
                self.parsed.shift().search = WeekdaySearch::FromToday;
            }
            b'S' if ["st", "nd", "rd", "th"].iter().any(|suffix| words::starts_with(self.rest, suffix)) => {
                self.rest = &self.rest[2..];
            }
            b'S' => {}
            b'z' => {
                let year = self.parsed.year.ok_or("A 'day of year' can only come after a year has been found")?;
                let day = number(self.digits(1, 3, "A three digit day-of-year could not be found")?) + 1;
                let date = Fields { year, month: 1, day, ..Fields::default() }.normalized();
                [self.parsed.year, self.parsed.month, self.parsed.day] = [date.year, date.month, date.day].map(Some);
            }
            b'm' | b'n' => self.parsed.month = self.number(1, 2, "A two digit month could not be found")?,
            b'M' | b'F' => {
                self.parsed.month = self.word(words::month_or_numeral, "A textual month could not be found")?
            }
            b'y' => self.parsed.year = self.number(1, 2, "A two digit year could not be found")?.map(full_year),
            b'Y' => self.parsed.year = self.number(1, 4, "A four digit year could not be found")?,
            b'X' | b'x' => self.parsed.year = Some(self.signed()?),
            b'g' | b'h' | b'G' | b'H' => {
                self.parsed.hour = self.number(1, 2, "A two digit hour could not be found")?;
                if letter.is_ascii_lowercase() && self.parsed.hour > Some(12) {
                    return Err("Hour cannot be higher than 12");
                }
            }
            b'a' | b'A' => self.meridian()?,
            b'i' => self.parsed.minute = self.number(2, 2, "A two digit minute could not be found")?,
            b's' => self.parsed.second = self.number(2, 2, "A two digit second could not be found")?,
            b'u' => {
                self.parsed.microsecond =
                    Some(microseconds(self.digits(1, 6, "A six digit microsecond could not be found")?))
            }
            b'v' => {
                self.parsed.microsecond =
                    Some(microseconds(self.digits(1, 3, "A three digit millisecond could not be found")?))
            }
            b'U' => {
                let wall = Fields::at(self.signed()?);
                self.parsed.set_fields(Fields { microsecond: self.parsed.microsecond.unwrap_or(0), ..wall });
                (self.parsed.zone, self.parsed.zones) = (Some(Zone::Offset(0)), 1);
            }
            b'e' | b'P' | b'p' | b'T' | b'O' => {
                self.parsed.zones = 1;
                self.parsed.zone = Some(Zone::read(&mut self.rest).ok_or(UNKNOWN_ZONE)?);
            }
            b' ' => {
                while let [b' ' | b'\t', rest @ ..] | [0xc2, 0xa0, rest @ ..] | [0xe2, 0x80, 0xaf, rest @ ..] =
                    self.rest
                {
                    self.rest = rest;
                }
            }
            b'#' => self.one_of(b";:/.,-()", "The separation symbol ([;:/.,-]) could not be found")?,
            b';' | b':' | b'/' | b'.' | b',' | b'-' | b'(' | b')' => {
                self.one_of(&[letter], "The separation symbol could not be found")?;
            }
            b'!' => {
                self.parsed.set_fields(Fields::at(0));
                self.parsed.zone = None;
            }
            b'|' => self.zeroes_the_rest = true,
            b'+' => self.allows_trailing_data = true,
            b'?' => self.rest = &self.rest[1..],
            b'*' => {
                self.rest.split_off_first();
                take_run(&mut self.rest, |byte| !b" \t.,:;/-0123456789".contains(byte));
            }
            b'\\' => {
                let escaped = *format.split_off_first().ok_or("Escaped character expected")?;
                self.one_of(&[escaped], "The escaped character could not be found")?;
            }
            _ if self.rest.split_off_first() == Some(&letter) => {}
            _ => return Err("The format separator does not match"),
        }
        Ok(())
    }
}
