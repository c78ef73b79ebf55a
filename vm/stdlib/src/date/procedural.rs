//! The functions that do what a method of a date class does.

use super::interval::{self, Span};
use super::objects::Content;
use super::{NO_NULL_BYTES, date_time, time_zone};
use crate::prelude::*;

functions! {
    date_add, date_create, date_create_from_format, date_create_immutable, date_create_immutable_from_format,
    date_date_set, date_diff, date_format, date_get_last_errors, date_interval_create_from_date_string,
    date_interval_format, date_isodate_set, date_modify, date_offset_get, date_sub, date_time_set, date_timestamp_get,
    date_timestamp_set, date_timezone_get, date_timezone_set, strptime, timezone_abbreviations_list,
    timezone_identifiers_list, timezone_location_get, timezone_name_get, timezone_offset_get, timezone_open,
    timezone_transitions_get,
}

/// Where the method would throw, the function warns.
fn or_warning(call: &Call, outcome: Result<Result<Object>, Vec<u8>>) -> Result<OrFalse<Object>> {
    outcome.map_or_else(|complaint| call.warning(complaint).map(|()| None), |object| object.map(Some)).map(OrFalse)
}

fn create(vm: &Vm, class: &str, datetime: &[u8], timezone: Option<&Object>) -> Result<OrFalse<Object>> {
    let moment = date_time::resolve(vm, &date_time::parse(datetime), timezone)?;
    moment.map(|moment| moment.into_instance(vm, vm.builtin_class(class))).transpose().map(OrFalse)
}

#[builtin]
fn date_create(
    vm: &Vm,
    #[default(b"now")] datetime: &[u8],
    #[default(None)]
    #[instance_of("DateTimeZone")]
    timezone: Option<&Object>,
) -> Result<OrFalse<Object>> {
    create(vm, "DateTime", datetime, timezone)
}

#[builtin]
fn date_create_from_format(
    call: &Call,
    format: &[u8],
    datetime: &[u8],
    #[default(None)]
    #[instance_of("DateTimeZone")]
    timezone: Option<&Object>,
) -> Result<OrFalse<Object>> {
    date_time::create_from_format(call, call.vm.builtin_class("DateTime"), format, datetime, timezone)
}

#[builtin]
fn date_create_immutable(
    vm: &Vm,
    #[default(b"now")] datetime: &[u8],
    #[default(None)]
    #[instance_of("DateTimeZone")]
    timezone: Option<&Object>,
) -> Result<OrFalse<Object>> {
    create(vm, "DateTimeImmutable", datetime, timezone)
}

#[builtin]
fn date_create_immutable_from_format(
    call: &Call,
    format: &[u8],
    datetime: &[u8],
    #[default(None)]
    #[instance_of("DateTimeZone")]
    timezone: Option<&Object>,
) -> Result<OrFalse<Object>> {
    date_time::create_from_format(call, call.vm.builtin_class("DateTimeImmutable"), format, datetime, timezone)
}

#[builtin]
fn date_get_last_errors(vm: &Vm) -> OrFalse<Array> {
    date_time::get_last_errors(vm)
}

#[builtin]
fn date_format(vm: &Vm, #[instance_of("DateTimeInterface")] object: &Object, format: &[u8]) -> Result<Str> {
    date_time::format(vm, object, format)
}

#[builtin]
fn date_modify(call: &Call, #[instance_of("DateTime")] object: &Object, modifier: &[u8]) -> Result<OrFalse<Object>> {
    or_warning(call, date_time::try_modify(call.vm, object, modifier)?.map(Ok))
}

#[builtin]
fn date_add(
    vm: &Vm,
    #[instance_of("DateTime")] object: &Object,
    #[instance_of("DateInterval")] interval: &Object,
) -> Result<Object> {
    date_time::add(vm, object, interval)
}

#[builtin]
fn date_sub(
    call: &Call,
    #[instance_of("DateTime")] object: &Object,
    #[instance_of("DateInterval")] interval: &Object,
) -> Result<Object> {
    date_time::sub(call, object, interval)
}

#[builtin]
fn date_timezone_get(vm: &Vm, #[instance_of("DateTimeInterface")] object: &Object) -> Result<Object> {
    date_time::get_timezone(vm, object)
}

#[builtin]
fn date_timezone_set(
    vm: &Vm,
    #[instance_of("DateTime")] object: &Object,
    #[instance_of("DateTimeZone")] timezone: &Object,
) -> Result<Object> {
    date_time::set_timezone(vm, object, timezone)
}

#[builtin]
fn date_offset_get(#[instance_of("DateTimeInterface")] object: &Object) -> Result<i64> {
    date_time::get_offset(object)
}

#[builtin]
fn date_diff(
    vm: &Vm,
    #[instance_of("DateTimeInterface")] baseObject: &Object,
    #[instance_of("DateTimeInterface")] targetObject: &Object,
    #[default(false)] absolute: bool,
) -> Result<Object> {
    date_time::diff(vm, baseObject, targetObject, absolute)
}

#[builtin]
fn date_time_set(
    vm: &Vm,
    #[instance_of("DateTime")] object: &Object,
    hour: i64,
    minute: i64,
    #[default(0)] second: i64,
    #[default(0)] microsecond: i64,
) -> Result<Object> {
    date_time::set_time(vm, object, hour, minute, second, microsecond)
}

#[builtin]
fn date_date_set(
    vm: &Vm,
    #[instance_of("DateTime")] object: &Object,
    year: i64,
    month: i64,
    day: i64,
) -> Result<Object> {
    date_time::set_date(vm, object, year, month, day)
}

#[builtin]
fn date_isodate_set(
    vm: &Vm,
    #[instance_of("DateTime")] object: &Object,
    year: i64,
    week: i64,
    #[default(1)] dayOfWeek: i64,
) -> Result<Object> {
    date_time::set_iso_date(vm, object, year, week, dayOfWeek)
}

#[builtin]
fn date_timestamp_set(vm: &Vm, #[instance_of("DateTime")] object: &Object, timestamp: i64) -> Result<Object> {
    date_time::set_timestamp(vm, object, timestamp)
}

#[builtin]
fn date_timestamp_get(#[instance_of("DateTimeInterface")] object: &Object) -> Result<i64> {
    date_time::get_timestamp(object)
}

#[builtin]
fn date_interval_create_from_date_string(call: &Call, datetime: &[u8]) -> Result<OrFalse<Object>> {
    or_warning(
        call,
        Span::from_words(datetime).map(|span| span.into_instance(call.vm, call.vm.builtin_class("DateInterval"))),
    )
}

#[builtin]
fn date_interval_format(vm: &Vm, #[instance_of("DateInterval")] object: &Object, format: &[u8]) -> Result<Str> {
    interval::format(vm, object, format)
}

#[builtin]
fn timezone_open(call: &Call, timezone: &[u8]) -> Result<OrFalse<Object>> {
    call.require(!timezone.contains(&0), 1, NO_NULL_BYTES)?;
    or_warning(
        call,
        time_zone::open(timezone).map(|zone| zone.into_instance(call.vm, call.vm.builtin_class("DateTimeZone"))),
    )
}

#[builtin]
fn timezone_name_get(#[instance_of("DateTimeZone")] object: &Object) -> Result<String> {
    time_zone::get_name(object)
}

#[builtin]
fn timezone_offset_get(
    #[instance_of("DateTimeZone")] object: &Object,
    #[instance_of("DateTimeInterface")] datetime: &Object,
) -> Result<i64> {
    time_zone::get_offset(object, datetime)
}

#[builtin]
fn timezone_transitions_get(
    vm: &Vm,
    #[instance_of("DateTimeZone")] object: &Object,
    #[default(i64::MIN)] timestampBegin: i64,
    #[default(i32::MAX.into())] timestampEnd: i64,
) -> Result<OrFalse<Array>> {
    time_zone::get_transitions(vm, object, timestampBegin, timestampEnd)
}

#[builtin]
fn timezone_location_get(#[instance_of("DateTimeZone")] object: &Object) -> Result<OrFalse<Array>> {
    time_zone::get_location(object)
}

#[builtin]
fn timezone_identifiers_list(
    call: &Call,
    #[default(time_zone::ALL)] timezoneGroup: i64,
    #[default(None)] countryCode: Option<&[u8]>,
) -> Result<Array> {
    time_zone::identifiers(call, timezoneGroup, countryCode)
}

#[builtin]
fn timezone_abbreviations_list() -> Array {
    time_zone::list_abbreviations()
}

/// PHP leaves this to the C library, with all its differences between systems.
#[builtin]
fn strptime(call: &Call, timestamp: &[u8], format: &[u8]) -> Result<OrFalse<Array>> {
    deprecated_since(
        call,
        "8.2, use date_parse_from_format() (for locale-independent parsing), or IntlDateFormatter::parse() (for locale-dependent parsing) instead",
    )?;
    let (text, format) = (bytes![timestamp, "\0"], bytes![format, "\0"]);
    // SAFETY: both strings end in a zero byte, all zeros is a valid `tm`, and the result is null or points into `text`.
    let (time, rest) = unsafe {
        let mut time: libc::tm = std::mem::zeroed();
        let rest = libc::strptime(text.as_ptr().cast(), format.as_ptr().cast(), &raw mut time);
        (time, (!rest.is_null()).then(|| std::ffi::CStr::from_ptr(rest).to_bytes()))
    };
    let int = |number: i32| Value::from(i64::from(number));
    Ok(OrFalse(rest.map(|rest| {
        record([
            ("tm_sec", int(time.tm_sec)),
            ("tm_min", int(time.tm_min)),
            ("tm_hour", int(time.tm_hour)),
            ("tm_mday", int(time.tm_mday)),
            ("tm_mon", int(time.tm_mon)),
            ("tm_year", int(time.tm_year)),
            ("tm_wday", int(time.tm_wday)),
            ("tm_yday", int(time.tm_yday)),
            ("unparsed", rest.into()),
        ])
    })))
}
