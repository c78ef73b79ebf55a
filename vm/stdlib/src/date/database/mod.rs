//! The database of time zones. It is compiled in, as PHP's is, and a zone is parsed when it is first named.
//!
//! `tools/compile_zones.php` writes `rules.bin`, `zones.txt` and `version.txt` from a release of the tz database, and
//! `tools/list_abbreviations.php` writes `abbreviations.txt`. `offsets.txt` has the zone that PHP takes an offset for.

use std::sync::{LazyLock, OnceLock};

use jiff::tz::TimeZone;

use super::zone::Abbreviation;

pub const VERSION: &str = include_str!("version.txt").trim_ascii();

/// TZif files, end to end.
static RULES: &[u8] = include_bytes!("rules.bin");

/// In the order of their names, whatever the case.
pub static ZONES: LazyLock<Vec<Entry>> =
    LazyLock::new(|| include_str!("zones.txt").lines().filter_map(Entry::new).collect());

pub struct Entry {
    pub name: &'static str,
    /// Where its file starts in [`RULES`] and its length, and then any country, coordinates and comment.
    fields: &'static str,
    rules: OnceLock<Option<TimeZone>>,
}

/// What `zone.tab` says of a zone.
pub struct Place {
    pub country: &'static str,
    pub latitude: f64,
    pub longitude: f64,
    pub comment: &'static str,
}

impl Entry {
    fn new(line: &'static str) -> Option<Self> {
        let (name, fields) = line.split_once(' ')?;
        Some(Self { name, fields, rules: OnceLock::new() })
    }

    pub fn find(name: &[u8]) -> Option<&'static Self> {
        let order = |entry: &Self| {
            entry.name.bytes().map(|byte| byte.to_ascii_lowercase()).cmp(name.iter().map(u8::to_ascii_lowercase))
        };
        Some(&ZONES[ZONES.binary_search_by(order).ok()?])
    }

    pub fn rules(&self) -> Option<TimeZone> {
        let parse = || {
            let mut numbers = self.fields.split(' ').map(str::parse::<usize>);
            let (start, len) = (numbers.next()?.ok()?, numbers.next()?.ok()?);
            TimeZone::tzif(self.name, RULES.get(start..start + len)?).ok()
        };
        self.rules.get_or_init(parse).clone()
    }

    pub fn place(&self) -> Option<Place> {
        let mut fields = self.fields.splitn(5, ' ').skip(2);
        let (country, coordinates) = (fields.next()?, fields.next()?);
        let (latitude, longitude) = coordinates.split_at(coordinates.rfind(['+', '-'])?);
        let comment = fields.next().unwrap_or_default();
        Some(Place { country, latitude: degrees(latitude, 2)?, longitude: degrees(longitude, 3)?, comment })
    }
}

/// Reads a sign, so many digits of degrees, two of minutes, and perhaps two of seconds.
fn degrees(text: &str, digits: usize) -> Option<f64> {
    let number = |start, len| text.get(start..start + len)?.parse::<f64>().ok();
    let size = number(1, digits)? + number(1 + digits, 2)? / 60.0 + number(3 + digits, 2).unwrap_or(0.0) / 3600.0;
    Some(if text.starts_with('-') { -size } else { size })
}

/// Each meaning of the abbreviations that are wanted, the usual one first, with the zones that use it.
pub fn abbreviations(
    is_wanted: impl Fn(&str) -> bool,
) -> impl Iterator<Item = (Abbreviation, impl Iterator<Item = &'static str>)> {
    include_str!("abbreviations.txt").lines().filter_map(move |line| {
        let mut words = line.split(' ');
        let name = words.next().filter(|name| is_wanted(name))?;
        let (offset, is_summer) = (words.next()?.parse().ok()?, words.next()? == "1");
        Some((Abbreviation { name, offset, is_summer }, words))
    })
}

/// The usual meaning of each, in the order of their names.
pub static USUAL_ABBREVIATIONS: LazyLock<Vec<Abbreviation>> = LazyLock::new(|| {
    let mut all: Vec<_> = abbreviations(|_| true).map(|(abbreviation, _)| abbreviation).collect();
    all.sort_by_key(|abbreviation| abbreviation.name);
    all.dedup_by_key(|abbreviation| abbreviation.name);
    all
});

pub fn zone_for_offset(offset: i64, is_summer: i64) -> Option<&'static str> {
    let key = format!("{offset} {is_summer} ");
    include_str!("offsets.txt").lines().find_map(|line| line.strip_prefix(&key))
}
