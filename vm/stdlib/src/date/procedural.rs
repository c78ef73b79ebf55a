//! The functions that do what a method of a date class does.

use super::date_time::DateTime;
use super::interval::DateInterval;
use super::interval::Span;
use super::moment::Moment;
use super::objects::Content;
use super::time_zone::DateTimeZone;
use super::zone::Zone;
use super::{NO_NULL_BYTES, date_time, time_zone};
use crate::prelude::*;

/// Where the method would throw, the function warns.
fn or_warning(call: &Call, outcome: Result<Result<Object>, Vec<u8>>) -> Result<OrFalse<Object>> {
    outcome.map_or_else(|complaint| call.warning(complaint).map(|()| None), |object| object.map(Some)).map(OrFalse)
}

fn create(vm: &Vm, class: &'static str, datetime: &[u8], timezone: Option<&Object>) -> Result<OrFalse<Object>> {
    let moment = date_time::resolve(vm, &date_time::parse(datetime), timezone)?;
    moment.map(|moment| moment.into_instance(vm, vm.builtin_class(class))).transpose().map(OrFalse)
}

#[builtin(returns = "DateTime|false")]
fn date_create(
    vm: &Vm,
    #[default(b"now")] datetime: &[u8],
    #[default(None)]
    #[instance_of("DateTimeZone")]
    timezone: Option<&Object>,
) -> Result<OrFalse<Object>> {
    create(vm, "DateTime", datetime, timezone)
}

#[builtin(returns = "DateTime|false")]
fn date_create_from_format(
    call: &Call,
    format: &[u8],
    datetime: &[u8],
    #[default(None)]
    #[instance_of("DateTimeZone")]
    timezone: Option<&Object>,
) -> Result<OrFalse<Object>> {
    Moment::create_from_format(call, call.vm.builtin_class("DateTime"), format, datetime, timezone)
}

#[builtin(returns = "DateTimeImmutable|false")]
fn date_create_immutable(
    vm: &Vm,
    #[default(b"now")] datetime: &[u8],
    #[default(None)]
    #[instance_of("DateTimeZone")]
    timezone: Option<&Object>,
) -> Result<OrFalse<Object>> {
    create(vm, "DateTimeImmutable", datetime, timezone)
}

#[builtin(returns = "DateTimeImmutable|false")]
fn date_create_immutable_from_format(
    call: &Call,
    format: &[u8],
    datetime: &[u8],
    #[default(None)]
    #[instance_of("DateTimeZone")]
    timezone: Option<&Object>,
) -> Result<OrFalse<Object>> {
    Moment::create_from_format(call, call.vm.builtin_class("DateTimeImmutable"), format, datetime, timezone)
}

#[builtin]
fn date_get_last_errors(vm: &Vm) -> OrFalse<Array> {
    Moment::get_last_errors(vm)
}

#[builtin]
fn date_format(vm: &Vm, #[instance_of("DateTimeInterface")] object: &Object, format: &[u8]) -> Result<Str> {
    Moment::of(object)?.format(vm, format)
}

#[builtin(returns = "DateTime|false")]
fn date_modify(call: &Call, #[instance_of("DateTime")] object: &Object, modifier: &[u8]) -> Result<OrFalse<Object>> {
    or_warning(call, date_time::try_modify(call.vm, object, modifier)?.map(Ok))
}

#[builtin(returns = "DateTime")]
fn date_add(
    vm: &Vm,
    #[instance_of("DateTime")] object: &Object,
    #[instance_of("DateInterval")] interval: &Object,
) -> Result<Object> {
    Moment::add(vm, object, interval)
}

#[builtin(returns = "DateTime")]
fn date_sub(
    call: &Call,
    #[instance_of("DateTime")] object: &Object,
    #[instance_of("DateInterval")] interval: &Object,
) -> Result<Object> {
    Moment::sub(call, object, interval)
}

#[builtin(returns = "DateTimeZone|false")]
fn date_timezone_get(vm: &Vm, #[instance_of("DateTimeInterface")] object: &Object) -> Result<Object> {
    Moment::of(object)?.get_timezone(vm)
}

#[builtin(returns = "DateTime")]
fn date_timezone_set(
    vm: &Vm,
    #[instance_of("DateTime")] object: &Object,
    #[instance_of("DateTimeZone")] timezone: &Object,
) -> Result<Object> {
    Moment::set_timezone(vm, object, timezone)
}

#[builtin]
fn date_offset_get(#[instance_of("DateTimeInterface")] object: &Object) -> Result<i64> {
    Moment::of(object)?.get_offset()
}

#[builtin(returns = "DateInterval")]
fn date_diff(
    vm: &Vm,
    #[instance_of("DateTimeInterface")] baseObject: &Object,
    #[instance_of("DateTimeInterface")] targetObject: &Object,
    #[default(false)] absolute: bool,
) -> Result<Object> {
    Moment::of(baseObject)?.diff(vm, targetObject, absolute)
}

#[builtin(returns = "DateTime")]
fn date_time_set(
    vm: &Vm,
    #[instance_of("DateTime")] object: &Object,
    hour: i64,
    minute: i64,
    #[default(0)] second: i64,
    #[default(0)] microsecond: i64,
) -> Result<Object> {
    Moment::set_time(vm, object, hour, minute, second, microsecond)
}

#[builtin(returns = "DateTime")]
fn date_date_set(
    vm: &Vm,
    #[instance_of("DateTime")] object: &Object,
    year: i64,
    month: i64,
    day: i64,
) -> Result<Object> {
    Moment::set_date(vm, object, year, month, day)
}

#[builtin(returns = "DateTime")]
fn date_isodate_set(
    vm: &Vm,
    #[instance_of("DateTime")] object: &Object,
    year: i64,
    week: i64,
    #[default(1)] dayOfWeek: i64,
) -> Result<Object> {
    Moment::set_iso_date(vm, object, year, week, dayOfWeek)
}

#[builtin(returns = "DateTime")]
fn date_timestamp_set(vm: &Vm, #[instance_of("DateTime")] object: &Object, timestamp: i64) -> Result<Object> {
    Moment::set_timestamp(vm, object, timestamp)
}

#[builtin]
fn date_timestamp_get(#[instance_of("DateTimeInterface")] object: &Object) -> Result<i64> {
    Moment::of(object)?.get_timestamp()
}

#[builtin(returns = "DateInterval|false")]
fn date_interval_create_from_date_string(call: &Call, datetime: &[u8]) -> Result<OrFalse<Object>> {
    or_warning(
        call,
        Span::from_words(datetime).map(|span| span.into_instance(call.vm, call.vm.builtin_class("DateInterval"))),
    )
}

#[builtin]
fn date_interval_format(vm: &Vm, #[instance_of("DateInterval")] object: &Object, format: &[u8]) -> Result<Str> {
    Span::of(object)?.format(vm, format)
}

#[builtin(returns = "DateTimeZone|false")]
fn timezone_open(call: &Call, timezone: &[u8]) -> Result<OrFalse<Object>> {
    call.require(!timezone.contains(&0), 1, NO_NULL_BYTES)?;
    or_warning(
        call,
        time_zone::open(timezone).map(|zone| zone.into_instance(call.vm, call.vm.builtin_class("DateTimeZone"))),
    )
}

#[builtin]
fn timezone_name_get(#[instance_of("DateTimeZone")] object: &Object) -> Result<String> {
    Zone::of(object)?.get_name()
}

#[builtin]
fn timezone_offset_get(
    #[instance_of("DateTimeZone")] object: &Object,
    #[instance_of("DateTimeInterface")] datetime: &Object,
) -> Result<i64> {
    Zone::of(object)?.get_offset(datetime)
}

#[builtin]
fn timezone_transitions_get(
    vm: &Vm,
    #[instance_of("DateTimeZone")] object: &Object,
    #[default(i64::MIN, "PHP_INT_MIN")] timestampBegin: i64,
    #[default(2147483647)] timestampEnd: i64,
) -> Result<OrFalse<Array>> {
    Zone::of(object)?.get_transitions(vm, timestampBegin, timestampEnd)
}

#[builtin]
fn timezone_location_get(#[instance_of("DateTimeZone")] object: &Object) -> Result<OrFalse<Array>> {
    Zone::of(object)?.get_location()
}

#[builtin]
fn timezone_identifiers_list(
    call: &Call,
    #[default(time_zone::ALL, "DateTimeZone::ALL")] timezoneGroup: i64,
    #[default(None)] countryCode: Option<&[u8]>,
) -> Result<Array> {
    time_zone::identifiers(call, timezoneGroup, countryCode)
}

#[builtin]
fn timezone_abbreviations_list() -> Array {
    Zone::list_abbreviations()
}
