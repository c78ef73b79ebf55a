//! A point in time with its zone, and arithmetic on it.

use std::time::{SystemTime, UNIX_EPOCH};

use super::calendar::{DAY, Fields, MILLION, Wide, days_in_month, divide};
use super::zone::Zone;

#[derive(Clone)]
pub struct Moment {
    pub timestamp: i64,
    pub microsecond: i32,
    pub zone: Zone,
}

#[derive(Clone, Copy, PartialEq)]
pub enum MonthEdge {
    First,
    Last,
}

/// Whether a named day may be the one that the search starts from.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum WeekdaySearch {
    #[default]
    AfterToday,
    FromToday,
    /// In the same week, from Monday to Sunday.
    InWeek,
}

/// A move such as `+1 month`, `next monday` or `last day of`.
#[derive(Clone, Copy, Default)]
pub struct Shift {
    pub amounts: Fields,
    /// Zero is Sunday, and a negative one looks back.
    pub weekday: Option<Wide>,
    pub search: WeekdaySearch,
    pub business_days: Option<Wide>,
    /// The end of the month that weekdays are counted from.
    pub weekday_origin: Option<MonthEdge>,
    pub day_of_month: Option<MonthEdge>,
}

impl Shift {
    pub fn by(amounts: Fields) -> Self {
        Self { amounts, ..Self::default() }
    }

    pub fn counts_weekdays(&self) -> bool {
        self.weekday.is_some() || self.business_days.is_some()
    }

    fn days_to_weekday(&self, today: Wide) -> Wide {
        let Some(wanted) = self.weekday else { return 0 };
        let ahead = wanted - today;
        let is_today_allowed = self.amounts.day < 0 || self.search == WeekdaySearch::FromToday;
        match self.search {
            WeekdaySearch::InWeek => (if wanted == 0 { 6 } else { wanted - 1 }) - (today + 6) % 7,
            _ if wanted < 0 => -wanted - today - 7,
            _ if ahead < 0 || (ahead == 0 && !is_today_allowed) => ahead + 7,
            _ => ahead,
        }
    }

    pub fn apply(&self, mut wall: Fields) -> Fields {
        let mut months = self.amounts.month;
        if let Some(origin) = self.weekday_origin {
            wall.month += std::mem::take(&mut months) + Wide::from(origin == MonthEdge::Last);
            wall.day = 1;
        }
        let to_edge = |wall: Fields| match self.day_of_month {
            Some(MonthEdge::First) => Fields { day: 1, ..wall }.normalized(),
            Some(MonthEdge::Last) => Fields { month: wall.month + 1, day: 0, ..wall }.normalized(),
            None => wall.normalized(),
        };
        wall = to_edge(wall);
        if self.weekday.is_some() {
            wall = Fields { day: wall.day + self.days_to_weekday(wall.weekday()), ..wall }.normalized();
        }
        wall = to_edge(wall.plus(Fields { month: months, ..self.amounts }, 1));
        if let Some(count) = self.business_days {
            // From Monday. A weekend counts as the working day behind the move.
            let today = (wall.weekday() + 6) % 7;
            let target = count + if count > 0 { today.min(4) } else { today.min(5) };
            wall.day += target.div_euclid(5) * 7 + target.rem_euclid(5) - today;
        }
        wall
    }
}

/// The distance between two moments.
#[derive(Clone, Copy, Default)]
pub struct Interval {
    pub shift: Shift,
    pub is_inverted: bool,
    /// Whether its hours, minutes and seconds pass whatever the wall clock does.
    pub is_elapsed_time: bool,
    /// Known only if it was measured.
    pub days: Option<i64>,
}

impl Moment {
    /// Times beyond 64 bits of seconds wrap around.
    pub fn new(seconds: Wide, microseconds: Wide, zone: Zone) -> Self {
        let timestamp = (seconds + divide(microseconds, MILLION).0) as i64;
        Self { timestamp, microsecond: divide(microseconds, MILLION).1 as i32, zone }
    }

    pub fn now(zone: Zone) -> Self {
        Self::new(0, SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros() as Wide, zone)
    }

    pub fn from_wall(wall: Fields, zone: Zone) -> Self {
        Self::new(zone.resolve(wall.seconds(), None), wall.microsecond, zone)
    }

    pub fn seconds(&self) -> Wide {
        self.timestamp.into()
    }

    pub fn instant(&self) -> (i64, i32) {
        (self.timestamp, self.microsecond)
    }

    pub fn offset(&self) -> i32 {
        self.zone.offset_at(self.seconds())
    }

    pub fn is_summer(&self) -> bool {
        self.zone.is_summer_at(self.seconds())
    }

    pub fn wall(&self) -> Fields {
        Fields { microsecond: self.microsecond.into(), ..Fields::at(self.seconds() + Wide::from(self.offset())) }
    }

    /// A time that comes twice stays on this moment's side of the change.
    pub fn with_wall(&self, wall: Fields) -> Self {
        let seconds = wall.seconds() + divide(wall.microsecond, MILLION).0;
        Self::new(
            self.zone.resolve(seconds, Some(self.is_summer())),
            divide(wall.microsecond, MILLION).1,
            self.zone.clone(),
        )
    }

    /// Sets the clock to `wall`, and makes the move from there.
    pub fn moved(&self, wall: Fields, shift: &Shift) -> Self {
        self.with_wall(shift.apply(wall))
    }

    /// Adds the interval, or with a `sign` of -1 takes it away.
    pub fn plus(&self, interval: &Interval, sign: Wide) -> Self {
        let amounts = interval.shift.amounts.times(if interval.is_inverted { -sign } else { sign });
        match interval.shift {
            shift if shift.counts_weekdays() => self.moved(self.wall(), &shift),
            _ if interval.is_elapsed_time => {
                let Fields { year, month, day, microsecond, .. } = amounts;
                let dated = self.with_wall(self.wall().plus(Fields { year, month, day, ..Fields::default() }, 1));
                Self::new(
                    dated.seconds() + amounts.clock_seconds(),
                    Wide::from(dated.microsecond) + microsecond,
                    dated.zone,
                )
            }
            _ => self.moved(self.wall(), &Shift::by(amounts)),
        }
    }

    pub fn until(&self, other: &Self) -> Interval {
        let is_same_place =
            matches!((&self.zone, &other.zone), (Zone::Named(one, _), Zone::Named(two, _)) if one == two);
        let mut is_inverted = if is_same_place { self.wall() > other.wall() } else { self.instant() > other.instant() };
        let (early, late) = if is_inverted { (other, self) } else { (self, other) };
        let (start, end, change) = (early.wall(), late.wall(), Wide::from(late.offset() - early.offset()));
        let elapsed = late.seconds() - early.seconds();
        let mut amounts = end.plus(start, -1);
        if !is_same_place {
            amounts.second -= change;
        } else if elapsed < 0 {
            // The clocks were put back between them, and show the wrong order.
            amounts = Fields { second: -elapsed, microsecond: -amounts.microsecond, ..Fields::default() };
            is_inverted = !is_inverted;
        }
        amounts = balanced(amounts, &start, &end, is_inverted);
        if is_same_place && elapsed >= 0 {
            correct_for_change_of_clocks(&mut amounts, early, late);
        }
        let days = match is_same_place || (change == 0 && self.zone.kind() < 3 && other.zone.kind() < 3) {
            true => {
                ((end.seconds() - start.seconds()) * MILLION + end.microsecond - start.microsecond) / (DAY * MILLION)
            }
            false => elapsed / DAY,
        };
        Interval { shift: Shift::by(amounts), is_inverted, is_elapsed_time: false, days: Some(days as i64) }
    }
}

/// Borrows from larger units until none is negative.
fn balanced(amounts: Fields, start: &Fields, end: &Fields, is_inverted: bool) -> Fields {
    let seconds = amounts.clock_seconds() + divide(amounts.microsecond, MILLION).0;
    let (mut months, mut day) = (amounts.year * 12 + amounts.month, amounts.day + divide(seconds, DAY).0);
    let mut borrowed = 0;
    while day < 0 {
        day += match is_inverted {
            true => days_in_month(start.year, start.month + borrowed),
            false => days_in_month(end.year, end.month - 1 - borrowed),
        };
        (months, borrowed) = (months - 1, borrowed + 1);
    }
    let (year, month, microsecond) =
        (months.div_euclid(12), months.rem_euclid(12), divide(amounts.microsecond, MILLION).1);
    Fields { year, month, day, microsecond, ..Fields::at(divide(seconds, DAY).1) }
}

/// Whole days go by the wall clock, but the hours that are left over are those that really passed.
fn correct_for_change_of_clocks(amounts: &mut Fields, early: &Moment, late: &Moment) {
    let (start, end, change) = (early.seconds(), late.seconds(), Wide::from(late.offset() - early.offset()));
    let on_the_wall = end - start + change;
    let is_affected = match (early.is_summer(), late.is_summer()) {
        (true, false) => on_the_wall < DAY,
        (false, true) => late.zone.last_transition(end).is_some_and(|transition| {
            !(transition + 1..=transition + change).contains(&(start + DAY)) && on_the_wall % DAY > end - transition
        }),
        _ => {
            let ahead = end - Wide::from(late.offset());
            let repeated = Wide::from(early.offset() - late.zone.offset_at(ahead));
            let is_repeated = |transition: Wide| (transition - repeated..transition).contains(&end);
            if end - start >= DAY && repeated > 0 && late.zone.last_transition(ahead).is_some_and(is_repeated) {
                (amounts.day, amounts.hour) = (amounts.day - 1, 24);
            }
            false
        }
    };
    if is_affected {
        amounts.hour -= change / 3600;
        amounts.minute -= change % 3600 / 60;
    }
}
