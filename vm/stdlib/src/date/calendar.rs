//! The Gregorian calendar, over any number of years. It repeats every 400, so `jiff` is asked only about one cycle.

use jiff::civil::Date;
use jiff::tz::Offset;

/// Wide enough that no sum of a script's integers overflows.
pub type Wide = i128;

pub const DAY: Wide = 86_400;
pub const MILLION: Wide = 1_000_000;
const CYCLE_DAYS: Wide = 146_097;
pub const CYCLE: Wide = CYCLE_DAYS * DAY;

pub const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
pub const WEEKDAYS: [&str; 7] = ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"];

/// The quotient rounded down, and the remainder. Dividing wide numbers takes a call, which few need.
#[inline(always)]
pub fn divide(number: Wide, divisor: Wide) -> (Wide, Wide) {
    match i64::try_from(number) {
        Ok(number) => (number.div_euclid(divisor as i64).into(), number.rem_euclid(divisor as i64).into()),
        Err(_) => (number.div_euclid(divisor), number.rem_euclid(divisor)),
    }
}

/// Days since 1970. A month or a day that is out of range carries over.
pub fn day_number(year: Wide, month: Wide, day: Wide) -> Wide {
    let (years, month) = divide(month - 1, 12);
    let (cycles, year) = divide(year + years, 400);
    let first = jiff::civil::date(year as i16, month as i8 + 1, 1);
    let within_cycle = first.duration_since(Date::constant(1970, 1, 1)).as_hours() / 24;
    cycles * CYCLE_DAYS + Wide::from(within_cycle) + day - 1
}

/// Zero is Sunday.
pub fn weekday(day_number: Wide) -> Wide {
    divide(day_number + 4, 7).1
}

pub fn days_in_month(year: Wide, month: Wide) -> Wide {
    day_number(year, month + 1, 1) - day_number(year, month, 1)
}

pub fn is_valid_date(year: Wide, month: Wide, day: Wide) -> bool {
    (1..=12).contains(&month) && (1..=days_in_month(year, month)).contains(&day)
}

/// The days from New Year to a day of an ISO week.
pub fn iso_week_offset(year: Wide, week: Wide, day: Wide) -> Wide {
    let first = weekday(day_number(year, 1, 1));
    (week - 1) * 7 + day - if first > 4 { first - 7 } else { first }
}

/// A reading of a wall clock, or an amount of each unit.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub struct Fields {
    pub year: Wide,
    pub month: Wide,
    pub day: Wide,
    pub hour: Wide,
    pub minute: Wide,
    pub second: Wide,
    pub microsecond: Wide,
}

impl Fields {
    pub fn at(seconds: Wide) -> Self {
        let within_cycle = jiff::Timestamp::from_second(divide(seconds, CYCLE).1 as i64).unwrap_or_default();
        let clock = Offset::UTC.to_datetime(within_cycle);
        let [month, day, hour, minute, second] =
            [clock.month(), clock.day(), clock.hour(), clock.minute(), clock.second()].map(Wide::from);
        let year = Wide::from(clock.year()) + divide(seconds, CYCLE).0 * 400;
        Self { year, month, day, hour, minute, second, microsecond: 0 }
    }

    pub fn from_array([year, month, day, hour, minute, second, microsecond]: [Wide; 7]) -> Self {
        Self { year, month, day, hour, minute, second, microsecond }
    }

    pub fn to_array(self) -> [Wide; 7] {
        [self.year, self.month, self.day, self.hour, self.minute, self.second, self.microsecond]
    }

    pub fn plus(self, other: Self, factor: Wide) -> Self {
        let (own, other) = (self.to_array(), other.to_array());
        Self::from_array(std::array::from_fn(|unit| own[unit] + other[unit] * factor))
    }

    pub fn times(self, factor: Wide) -> Self {
        Self::default().plus(self, factor)
    }

    pub fn day_number(&self) -> Wide {
        day_number(self.year, self.month, self.day)
    }

    pub fn clock_seconds(&self) -> Wide {
        (self.hour * 60 + self.minute) * 60 + self.second
    }

    pub fn seconds(&self) -> Wide {
        self.day_number() * DAY + self.clock_seconds()
    }

    /// The same time, with each field in its range.
    pub fn normalized(self) -> Self {
        Self { microsecond: self.microsecond, ..Self::at(self.seconds()) }
    }

    pub fn weekday(&self) -> Wide {
        weekday(self.day_number())
    }

    /// From zero.
    pub fn day_of_year(&self) -> Wide {
        self.day_number() - day_number(self.year, 1, 1)
    }

    /// The ISO year and week, which are those of the week's Thursday.
    pub fn iso_week(&self) -> (Wide, Wide) {
        let thursday = Self::at((self.day_number() + 3 - (self.weekday() + 6) % 7) * DAY);
        (thursday.year, thursday.day_of_year() / 7 + 1)
    }
}
