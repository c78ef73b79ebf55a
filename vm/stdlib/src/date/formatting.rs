//! Writing dates: the letters of `date`, and the percent signs of `strftime` and `DateInterval::format`.

use super::calendar::{DAY, Fields, MONTHS, WEEKDAYS, Wide, days_in_month};
use super::moment::{Interval, Moment};
use super::zone::offset_text;
use crate::prelude::*;

fn push_padded(text: &mut Text, number: Wide, width: usize, pad: u8) -> Result<()> {
    let mut buffer = itoa::Buffer::new();
    let digits = buffer.format(number as i64);
    let (sign, rest) = digits.split_at(usize::from(number < 0 && digits.starts_with('-')));
    text.push(sign)?;
    text.fill(pad, width.saturating_sub(digits.len()))?;
    text.push(rest)
}

/// What a letter that stands for a number gives, and its least width.
pub fn numeric_field(letter: u8, moment: &Moment, wall: &Fields) -> Option<(Wide, usize)> {
    Some(match letter {
        b'd' => (wall.day, 2),
        b'j' => (wall.day, 1),
        b'w' => (wall.weekday(), 1),
        b'N' => ((wall.weekday() + 6) % 7 + 1, 1),
        b'z' => (wall.day_of_year(), 1),
        b'W' => (wall.iso_week().1, 2),
        b'o' => (wall.iso_week().0, 1),
        b'm' => (wall.month, 2),
        b'n' => (wall.month, 1),
        b't' => (days_in_month(wall.year, wall.month), 1),
        b'L' => (days_in_month(wall.year, 2) - 28, 1),
        b'y' => (wall.year % 100, 2),
        b'Y' => (wall.year, if wall.year < 0 { 5 } else { 4 }),
        b'B' => ((moment.seconds() + 3600).rem_euclid(DAY) * 10 / 864, 3),
        b'g' => ((wall.hour + 11) % 12 + 1, 1),
        b'h' => ((wall.hour + 11) % 12 + 1, 2),
        b'G' => (wall.hour, 1),
        b'H' => (wall.hour, 2),
        b'i' => (wall.minute, 2),
        b's' => (wall.second, 2),
        b'u' => (wall.microsecond, 6),
        b'v' => (wall.microsecond / 1000, 3),
        b'I' => (moment.is_summer().into(), 1),
        b'Z' => (moment.offset().into(), 1),
        b'U' => (moment.seconds(), 1),
        _ => return None,
    })
}

fn write_date(text: &mut Text, mut format: &[u8], moment: &Moment, wall: &Fields) -> Result<()> {
    while let Some(&letter) = format.split_off_first() {
        match letter {
            b'D' => text.push(&WEEKDAYS[wall.weekday() as usize][..3]),
            b'l' => text.push(WEEKDAYS[wall.weekday() as usize]),
            b'M' => text.push(&MONTHS[wall.month as usize - 1][..3]),
            b'F' => text.push(MONTHS[wall.month as usize - 1]),
            b'S' => text.push(match wall.day {
                1 | 21 | 31 => "st",
                2 | 22 => "nd",
                3 | 23 => "rd",
                _ => "th",
            }),
            b'X' | b'x' => {
                text.fill(b'+', usize::from(wall.year >= if letter == b'X' { 0 } else { 10_000 }))?;
                write_date(text, b"Y", moment, wall)
            }
            b'a' => text.push(if wall.hour < 12 { "am" } else { "pm" }),
            b'A' => text.push(if wall.hour < 12 { "AM" } else { "PM" }),
            b'e' => text.push(moment.zone.name()),
            b'T' => text.push(moment.zone.abbreviation_at(moment.seconds())),
            b'p' if matches!(&*moment.zone.abbreviation_at(moment.seconds()), "UTC" | "Z" | "GMT+0000") => {
                text.push("Z")
            }
            b'P' | b'p' => text.push(offset_text(moment.offset(), ":")),
            b'O' => text.push(offset_text(moment.offset(), "")),
            b'c' => {
                push_padded(text, wall.year, 4, b'0').and_then(|()| write_date(text, br"-m-d\TH:i:sP", moment, wall))
            }
            b'r' => write_date(text, b"D, d M Y H:i:s O", moment, wall),
            b'\\' => text.push([format.split_off_first().copied().unwrap_or(0)]),
            _ => match numeric_field(letter, moment, wall) {
                Some((number, width)) => push_padded(text, number, width, b'0'),
                None => text.push([letter]),
            },
        }?;
    }
    Ok(())
}

pub fn format_date(vm: &Vm, format: &[u8], moment: &Moment) -> Result<Str> {
    let mut text = Text::new(vm);
    write_date(&mut text, format, moment, &moment.wall()).map(|()| text.string)
}

/// As a date's `date` property has it.
pub fn wall_text(wall: &Fields) -> String {
    let Fields { year, month, day, hour, minute, second, microsecond } = wall;
    let sign = if *year < 0 {
        "-"
    } else if *year >= 10_000 {
        "+"
    } else {
        ""
    };
    format!("{sign}{:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}.{microsecond:06}", year.abs())
}

/// Copies the format, and lets `directive` write what each letter after a percent sign stands for.
fn expand(vm: &Vm, mut format: &[u8], directive: &dyn Fn(&mut Text, u8) -> Result<()>) -> Result<Str> {
    let mut text = Text::new(vm);
    while let Some(&byte) = format.split_off_first() {
        match byte {
            b'%' => format.split_off_first().map_or(Ok(()), |&letter| directive(&mut text, letter))?,
            _ => text.push([byte])?,
        }
    }
    Ok(text.string)
}

/// `strftime` in the C locale.
pub fn format_like_c(vm: &Vm, format: &[u8], moment: &Moment) -> Result<Str> {
    let wall = moment.wall();
    expand(vm, format, &|text, letter| {
        let week_from = |first_day: Wide| (wall.day_of_year() + 7 - (wall.weekday() + 7 - first_day) % 7) / 7;
        let equivalent = match letter {
            b'e' => return push_padded(text, wall.day, 2, b' '),
            b'k' => return push_padded(text, wall.hour, 2, b' '),
            b'l' => return push_padded(text, (wall.hour + 11) % 12 + 1, 2, b' '),
            b'j' => return push_padded(text, wall.day_of_year() + 1, 3, b'0'),
            b'C' => return push_padded(text, wall.year / 100, 2, b'0'),
            b'g' => return push_padded(text, wall.iso_week().0 % 100, 2, b'0'),
            b'U' => return push_padded(text, week_from(0), 2, b'0'),
            b'W' => return push_padded(text, week_from(1), 2, b'0'),
            b'c' => return text.push(format_like_c(vm, b"%a %b %e %T %Y", moment)?),
            b'd' | b'm' | b'w' | b'y' | b'H' | b'Y' | b'%' => return write_date(text, &[letter], moment, &wall),
            b'a' => "D",
            b'A' => "l",
            b'b' | b'h' => "M",
            b'B' => "F",
            b'D' | b'x' => "m/d/y",
            b'F' => "Y-m-d",
            b'G' => "o",
            b'I' => "h",
            b'M' => "i",
            b'n' => "\n",
            b'p' => "A",
            b'P' => "a",
            b'r' => "h:i:s A",
            b'R' => "H:i",
            b's' => "U",
            b'S' => "s",
            b't' => "\t",
            b'T' | b'X' => "H:i:s",
            b'u' => "N",
            b'V' => "W",
            b'z' => "O",
            b'Z' => "T",
            _ => return text.push([b'%', letter]),
        };
        write_date(text, equivalent.as_bytes(), moment, &wall)
    })
}

pub fn format_interval(vm: &Vm, format: &[u8], interval: &Interval) -> Result<Str> {
    expand(vm, format, &|text, letter| match (
        letter,
        b"ymdhisf".iter().position(|unit| unit.eq_ignore_ascii_case(&letter)),
    ) {
        (_, Some(unit)) => {
            let width = if letter == b'F' { 6 } else { 2 * usize::from(letter.is_ascii_uppercase()) };
            push_padded(text, interval.shift.amounts.to_array()[unit], width, b'0')
        }
        (b'a', _) => text.push(interval.days.map_or("(unknown)".into(), |days| days.to_string())),
        (b'R' | b'r', _) if interval.is_inverted => text.push("-"),
        (b'R', _) => text.push("+"),
        (b'r', _) => Ok(()),
        (b'%', _) => text.push("%"),
        _ => text.push([b'%', letter]),
    })
}
