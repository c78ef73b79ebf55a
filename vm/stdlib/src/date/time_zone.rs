//! `DateTimeZone`, and questions about the database of zones.

use jiff::tz::TimeZone;

use super::database::{self, Entry, ZONES, abbreviations};
use super::formatting::format_date;
use super::moment::Moment;
use super::objects::{self, Content, builtin_name, field};
use super::zone::{Zone, instant};
use super::{NO_NULL_BYTES, moment_at};
use crate::prelude::*;

const INVALID: &str = "DateInvalidTimeZoneException";
/// The beginnings of names, in the order of the bits that select them.
const GROUPS: [&str; 11] = [
    "Africa/",
    "America/",
    "Antarctica/",
    "Arctic/",
    "Asia/",
    "Atlantic/",
    "Australia/",
    "Europe/",
    "Indian/",
    "Pacific/",
    "UTC",
];
pub(super) const ALL: i64 = 2047;
const ALL_WITH_BC: i64 = 4095;
const PER_COUNTRY: i64 = 4096;

/// The zone, or else what is wrong with its name.
pub(super) fn open(name: &[u8]) -> Result<Zone, Vec<u8>> {
    let mut rest = name;
    match Zone::read(&mut rest).filter(|_| rest.is_empty()) {
        Some(Zone::Offset(offset)) if offset.abs() >= 100 * 3600 => {
            Err(bytes!["Timezone offset is out of range (", name, ")"])
        }
        zone => zone.ok_or_else(|| bytes!["Unknown or bad timezone (", name, ")"]),
    }
}

impl Content for Zone {
    const PROPERTIES: &[&str] = &["timezone_type", "timezone"];

    fn properties(&self, _: &Object) -> Array {
        record([("timezone_type", self.kind().into()), ("timezone", self.name().as_str().into())])
    }

    fn from_properties(_: &Vm, properties: &Array) -> Result<Option<Self>> {
        let name = field(properties, "timezone").and_then(|name| name.into_str().ok()).unwrap_or_default();
        Ok(match field(properties, "timezone_type").and_then(|kind| kind.as_int()) {
            Some(1 | 2) => open(&name).ok(),
            Some(3) => Self::named(&name),
            _ => None,
        })
    }
}

fn compare(_: &Vm, left: &Object, right: &Object) -> Result<Option<Ordering>> {
    if builtin_name(right.class()) != "DateTimeZone" {
        return Ok(None);
    }
    match Zone::peek(left).zip(Zone::peek(right)) {
        None => Err(Throw::of_class("DateObjectError", "Trying to compare uninitialized DateTimeZone objects")),
        Some((left, right)) if left.kind() != right.kind() => {
            Err(Throw::of_class("DateException", "Cannot compare two different kinds of DateTimeZone objects"))
        }
        Some((left, right)) => Ok(Some(if left.name() == right.name() { Ordering::Equal } else { Ordering::Greater })),
    }
}

/// `start`, and the times after it and before `end` at which the clocks change.
fn transitions(rules: &TimeZone, start: i64, end: i64) -> impl Iterator<Item = i64> {
    let later = rules.following(instant(start.into())).map(|transition| transition.timestamp().as_second());
    [start].into_iter().chain(later.skip_while(move |&time| time <= start).take_while(move |&time| time < end))
}

pub(super) fn identifiers(call: &Call, group: i64, country: Option<&[u8]>) -> Result<Array> {
    let complaint = "must be a two-letter ISO 3166-1 compatible country code when argument #1 ($timezoneGroup) is \
                     DateTimeZone::PER_COUNTRY";
    call.require(group != PER_COUNTRY || country.is_some_and(|code| code.len() == 2), 2, complaint)?;
    call.require((1..=PER_COUNTRY).contains(&group), 1, "must be one of the DateTimeZone group constants")?;
    let is_listed = |zone: &&Entry| match (group, zone.place()) {
        (ALL_WITH_BC, _) => true,
        (PER_COUNTRY, place) => country == Some(place.map_or("??", |place| place.country).as_bytes()),
        (_, None) if zone.name != "UTC" => false,
        _ => GROUPS.iter().enumerate().any(|(bit, prefix)| group >> bit & 1 == 1 && zone.name.starts_with(prefix)),
    };
    Ok(ZONES.iter().filter(is_listed).map(|zone| Value::from(zone.name)).collect())
}

#[builtin(no_side_effects)]
fn timezone_name_from_abbr(
    abbr: &[u8],
    #[default(-1)] utcOffset: i64,
    #[default(-1)] isDST: i64,
) -> OrFalse<&'static str> {
    let is_named = |name: &str| abbr.eq_ignore_ascii_case(name.as_bytes());
    if is_named("UTC") || is_named("GMT") {
        return OrFalse(Some("UTC"));
    }
    let exact = abbreviations(is_named).find(|(meaning, _)| utcOffset == meaning.offset.into());
    OrFalse(match exact.or_else(|| abbreviations(is_named).next()) {
        Some((_, mut zones)) => zones.next(),
        None => database::zone_for_offset(utcOffset, isDST),
    })
}

/// The release `2026c` is `2026.3`.
#[builtin(no_side_effects)]
fn timezone_version_get() -> String {
    let (year, letter) = database::VERSION.split_at(4);
    format!("{year}.{}", letter.bytes().next().map_or(0, |letter| letter - b'a' + 1))
}

const HANDLERS: Handlers = Handlers { compare: Some(compare), ..objects::handlers::<Zone>() };

#[class(of = Zone::of, handlers = HANDLERS, tentative, stays_inside)]
impl DateTimeZone for Zone {
    const AFRICA: i64 = 1;
    const AMERICA: i64 = 2;
    const ANTARCTICA: i64 = 4;
    const ARCTIC: i64 = 8;
    const ASIA: i64 = 16;
    const ATLANTIC: i64 = 32;
    const AUSTRALIA: i64 = 64;
    const EUROPE: i64 = 128;
    const INDIAN: i64 = 256;
    const PACIFIC: i64 = 512;
    const UTC: i64 = 1024;
    const ALL: i64 = ALL;
    const ALL_WITH_BC: i64 = ALL_WITH_BC;
    const PER_COUNTRY: i64 = PER_COUNTRY;

    fn __construct(call: &Call, this: &Object, timezone: &[u8]) -> Result<()> {
        call.require(!timezone.contains(&0), 1, NO_NULL_BYTES)?;
        open(timezone)
            .map_err(|complaint| Throw::of_class(INVALID, bytes![call.builtin.name, "(): ", complaint]))?
            .store(call.vm, this)
    }

    fn get_name(&self) -> Result<String> {
        Ok(self.name())
    }

    fn get_offset(&self, #[instance_of("DateTimeInterface")] datetime: &Object) -> Result<i64> {
        Ok(self.offset_at(Moment::of(datetime)?.seconds()).into())
    }

    fn get_transitions(
        &self,
        vm: &Vm,
        #[default(i64::MIN, "PHP_INT_MIN")] timestamp_begin: i64,
        #[default(2147483647)] timestamp_end: i64,
    ) -> Result<OrFalse<Array>> {
        let Zone::Named(_, rules) = self else { return Ok(OrFalse(None)) };
        let rules = &rules.all;
        let describe = |time: i64| {
            Ok(Value::from(record([
                ("ts", time.into()),
                ("time", format_date(vm, br"x-m-d\TH:i:sP", &moment_at(Some(time), Zone::Offset(0)))?.into()),
                ("offset", i64::from(self.offset_at(time.into())).into()),
                ("isdst", self.is_summer_at(time.into()).into()),
                ("abbr", self.abbreviation_at(time.into()).as_str().into()),
            ])))
        };
        transitions(rules, timestamp_begin, timestamp_end)
            .map(describe)
            .collect::<Result<_>>()
            .map(|all| OrFalse(Some(all)))
    }

    fn get_location(&self) -> Result<OrFalse<Array>> {
        let Zone::Named(name, _) = self else { return Ok(OrFalse(None)) };
        let location = Entry::find(name.as_bytes()).and_then(Entry::place);
        // PHP keeps five decimals of the distance from the lowest value.
        let stored = |degrees: f64, lowest: f64| Value::from(((degrees - lowest) * 1e5).floor() / 1e5 + lowest);
        Ok(OrFalse(Some(record([
            ("country_code", location.as_ref().map_or("??", |place| place.country).into()),
            ("latitude", stored(location.as_ref().map_or(-90.0, |place| place.latitude), -90.0)),
            ("longitude", stored(location.as_ref().map_or(-180.0, |place| place.longitude), -180.0)),
            ("comments", location.as_ref().map_or("", |place| place.comment).into()),
        ]))))
    }

    #[method(static)]
    fn list_abbreviations() -> Array {
        let mut groups = Array::new();
        for (meaning, zones) in abbreviations(|_| true) {
            let group = groups.cell(&Key::from(&*meaning.name.to_lowercase()));
            let mut entries = std::mem::take(group).into_array().unwrap_or_default();
            let mut zones: Vec<_> = zones.map(Value::from).collect();
            // The military letters belong to no zone.
            if zones.is_empty() {
                zones.push(Value::NULL);
            }
            for zone in zones {
                let offset = i64::from(meaning.offset).into();
                entries.push(record([("dst", meaning.is_summer.into()), ("offset", offset), ("timezone_id", zone)]));
            }
            *group = entries.into();
        }
        groups
    }

    #[method(static)]
    fn list_identifiers(
        call: &Call,
        #[default(ALL)] timezone_group: i64,
        #[default(None)] country_code: Option<&[u8]>,
    ) -> Result<Array> {
        identifiers(call, timezone_group, country_code)
    }

    #[method(firm)]
    fn __serialize(this: &Object) -> Result<Array> {
        objects::serialize::<Zone>(this)
    }

    #[method(firm)]
    fn __unserialize(vm: &Vm, this: &Object, data: &Array) -> Result<()> {
        objects::unserialize::<Zone>(vm, this, data)
    }

    #[method(
        deprecated = "8.5, this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()"
    )]
    fn __wakeup(vm: &Vm, this: &Object) -> Result<()> {
        objects::restore::<Zone>(vm, this, &this.to_array())
    }

    #[method(static, name = "__set_state", returns = "DateTimeZone")]
    fn __set_state(vm: &Vm, class: &'static Class, array: &Array) -> Result<Object> {
        objects::set_state::<Zone>(vm, class, array)
    }
}

#[class(extends = "DateException")]
impl DateInvalidTimeZoneException {}
