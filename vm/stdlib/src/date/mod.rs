//! Dates and times. This file has the functions that work on timestamps.

#![allow(non_snake_case, reason = "PHP names the parameters of these functions in camel case")]

extension!(date, DATE_MEMBERS, Extension { name: "date" });

mod calendar;
mod database;
pub mod date_time;
mod formatting;
pub mod interval;
pub mod moment;
mod objects;
mod parsing;
pub mod period;
pub mod procedural;
pub mod sun;
pub mod time_zone;
mod zone;

use std::cell::RefCell;

use self::calendar::{Fields, MONTHS, WEEKDAYS, Wide};
use self::formatting::{format_date, format_like_c, numeric_field};
use self::moment::Moment;
use self::parsing::{Complaints, formatted, free_form};
use self::zone::{Abbreviation, Zone};
use crate::prelude::*;

register!(Settings(&[
    Setting::new("date.default_latitude", "31.7667"),
    Setting::new("date.default_longitude", "35.2333"),
    Setting::new("date.sunrise_zenith", "90.833333"),
    Setting::new("date.sunset_zenith", "90.833333"),
    Setting { complaint: Some(zone_complaint), ..Setting::new("date.timezone", "UTC").admitted_by(admit_zone_setting) },
]));

const NO_NULL_BYTES: &str = "must not contain any null bytes";

#[derive(Default)]
struct State {
    /// What `date_default_timezone_set` chose.
    chosen_zone: RefCell<Option<Zone>>,
    /// What `date.timezone` names, with the version of the settings that said so.
    configured_zone: RefCell<Option<(u64, Zone)>>,
    last_complaints: RefCell<Complaints>,
}

pub fn default_zone(vm: &Vm) -> Zone {
    let state = vm.state::<State>();
    let mut configured = state.configured_zone.borrow_mut();
    configured.take_if(|(version, _)| *version != vm.settings_version());
    state.chosen_zone.borrow().clone().unwrap_or_else(|| {
        let named =
            || vm.setting(b"date.timezone").filter(|name| **name != *b"UTC").and_then(|name| Zone::named(&name));
        configured.get_or_insert_with(|| (vm.settings_version(), named().unwrap_or_else(Zone::utc))).1.clone()
    })
}

/// Says whether `date.timezone` may take this value.
fn zone_complaint(vm: &Vm, name: &[u8]) -> Option<Vec<u8>> {
    let current = vm.setting(b"date.timezone").unwrap_or_default();
    Zone::named(name)
        .is_none()
        .then(|| bytes!["Invalid date.timezone value '", name, "', using '", current, "' instead"])
}

fn admit_zone_setting(call: &Call, _: &[u8], name: &[u8]) -> Result<bool> {
    zone_complaint(call.vm, name).map_or(Ok(true), |complaint| call.warning(complaint).map(|()| false))
}

fn greenwich() -> Zone {
    Zone::Abbreviation(Abbreviation { name: "GMT", offset: 0, is_summer: false })
}

/// The timestamp, or the present second.
fn moment_at(timestamp: Option<i64>, zone: Zone) -> Moment {
    match timestamp {
        Some(timestamp) => Moment { timestamp, microsecond: 0, zone },
        None => Moment { microsecond: 0, ..Moment::now(zone) },
    }
}

#[builtin]
fn date_default_timezone_get(vm: &Vm) -> String {
    default_zone(vm).name()
}

#[builtin]
fn date_default_timezone_set(vm: &Vm, timezoneId: &[u8]) -> Result<bool> {
    let Some(zone) = Zone::named(timezoneId) else {
        return vm
            .notice(bytes!["date_default_timezone_set(): Timezone ID '", timezoneId, "' is invalid"])
            .map(|()| false);
    };
    vm.state::<State>().chosen_zone.replace(Some(zone));
    Ok(true)
}

#[builtin]
fn date(vm: &Vm, format: &[u8], #[default(None)] timestamp: Option<i64>) -> Result<Str> {
    format_date(vm, format, &moment_at(timestamp, default_zone(vm)))
}

#[builtin]
fn gmdate(vm: &Vm, format: &[u8], #[default(None)] timestamp: Option<i64>) -> Result<Str> {
    // It calls its zone UTC, and yet abbreviates that as GMT.
    let mut spelled = Vec::with_capacity(format.len());
    let mut letters = format.iter();
    while let Some(&letter) = letters.next() {
        match letter {
            b'T' => spelled.extend(br"\G\M\T"),
            b'\\' => spelled.extend([letter].iter().chain(letters.next())),
            _ => spelled.push(letter),
        }
    }
    format_date(vm, &spelled, &moment_at(timestamp, Zone::utc()))
}

#[builtin]
fn idate(call: &Call, format: &[u8], #[default(None)] timestamp: Option<i64>) -> Result<OrFalse<i64>> {
    let &[letter] = format else { return call.warning("idate format is one char").map(|()| OrFalse(None)) };
    let moment = moment_at(timestamp, default_zone(call.vm));
    match numeric_field(letter, &moment, &moment.wall()).filter(|_| !b"uv".contains(&letter)) {
        Some((number, _)) => Ok(OrFalse(Some((number as i32).into()))),
        None => call.warning("Unrecognized date format token").map(|()| OrFalse(None)),
    }
}

fn format_or_false(call: &Call, format: &[u8], moment: &Moment) -> Result<OrFalse<Str>> {
    Ok(OrFalse(Some(format_like_c(call.vm, format, moment)?).filter(|text| !text.is_empty())))
}

#[builtin(deprecated = "8.1, use IntlDateFormatter::format() instead")]
fn strftime(call: &Call, format: &[u8], #[default(None)] timestamp: Option<i64>) -> Result<OrFalse<Str>> {
    format_or_false(call, format, &moment_at(timestamp, default_zone(call.vm)))
}

#[builtin(deprecated = "8.1, use IntlDateFormatter::format() instead")]
fn gmstrftime(call: &Call, format: &[u8], #[default(None)] timestamp: Option<i64>) -> Result<OrFalse<Str>> {
    format_or_false(call, format, &moment_at(timestamp, greenwich()))
}

/// `given` runs from the year to the second.
fn timestamp_of(given: [Option<i64>; 6], zone: Zone) -> OrFalse<i64> {
    let [year, month, day, hour, minute, second] = given.map(|field| field.map(Wide::from));
    let year = year.map(|year| if year == 100 { 2000 } else { parsing::full_year(year) });
    let parsed = parsing::Parsed { year, month, day, hour, minute, second, ..Default::default() };
    let wall = parsed.over(moment_at(None, zone.clone()).wall());
    OrFalse(zone.resolve(wall.seconds(), None).try_into().ok())
}

macro_rules! timestamp_makers {
    ($($name:ident |$vm:ident| $zone:expr,)*) => {
        $(
            #[builtin]
            fn $name(
                $vm: &Vm,
                hour: i64,
                #[default(None)] minute: Option<i64>,
                #[default(None)] second: Option<i64>,
                #[default(None)] month: Option<i64>,
                #[default(None)] day: Option<i64>,
                #[default(None)] year: Option<i64>,
            ) -> OrFalse<i64> {
                timestamp_of([year, month, day, Some(hour), minute, second], $zone)
            }
        )*
    };
}

timestamp_makers! {
    mktime |vm| default_zone(vm),
    gmmktime |_vm| greenwich(),
}

#[builtin(no_side_effects)]
fn checkdate(month: i64, day: i64, year: i64) -> bool {
    (1..=32767).contains(&year) && calendar::is_valid_date(year.into(), month.into(), day.into())
}

fn int(number: Wide) -> Value {
    (number as i64).into()
}

#[builtin]
fn getdate(vm: &Vm, #[default(None)] timestamp: Option<i64>) -> Array {
    let moment = moment_at(timestamp, default_zone(vm));
    let wall = moment.wall();
    record([
        ("seconds", int(wall.second)),
        ("minutes", int(wall.minute)),
        ("hours", int(wall.hour)),
        ("mday", int(wall.day)),
        ("wday", int(wall.weekday())),
        ("mon", int(wall.month)),
        ("year", int(wall.year)),
        ("yday", int(wall.day_of_year())),
        ("weekday", WEEKDAYS[wall.weekday() as usize].into()),
        ("month", MONTHS[wall.month as usize - 1].into()),
        ("0", moment.timestamp.into()),
    ])
}

#[builtin]
fn localtime(vm: &Vm, #[default(None)] timestamp: Option<i64>, #[default(false)] associative: bool) -> Array {
    let moment = moment_at(timestamp, default_zone(vm));
    let wall @ Fields { year, month, day, hour, minute, second, .. } = moment.wall();
    let names = ["tm_sec", "tm_min", "tm_hour", "tm_mday", "tm_mon", "tm_year", "tm_wday", "tm_yday", "tm_isdst"];
    let values = [
        second,
        minute,
        hour,
        day,
        month - 1,
        year - 1900,
        wall.weekday(),
        wall.day_of_year(),
        moment.is_summer().into(),
    ]
    .map(int);
    if associative { names.into_iter().map(Key::from).zip(values).collect() } else { values.into_iter().collect() }
}

#[builtin]
fn strtotime(vm: &Vm, datetime: &[u8], #[default(None)] baseTimestamp: Option<i64>) -> OrFalse<i64> {
    let parsed = Some(free_form::parse(datetime)).filter(|parsed| parsed.complaints.errors.is_empty());
    OrFalse(parsed.map(|parsed| parsed.resolve(&moment_at(baseTimestamp, default_zone(vm))).timestamp))
}

#[builtin(no_side_effects)]
fn date_parse(datetime: &[u8]) -> Array {
    free_form::parse(datetime).to_array()
}

#[builtin(no_side_effects)]
fn date_parse_from_format(call: &Call, format: &[u8], datetime: &[u8]) -> Result<Array> {
    call.require(!datetime.contains(&0), 2, NO_NULL_BYTES).map(|()| formatted::parse(format, datetime).to_array())
}

#[builtin]
fn time() -> i64 {
    crate::standard::environment::since_epoch().as_secs() as i64
}
