//! `DateTime` and `DateTimeImmutable`. They share their methods, which change the one and copy the other.

use minivm_runtime::builtin::Handlers;

use super::calendar::{Fields, MILLION, Wide, iso_week_offset};
use super::formatting::{format_date, wall_text};
use super::interval::Span;
use super::moment::Moment;
use super::objects::{self, Content, builtin_name, field, serialization, serialization_methods};
use super::parsing::{Parsed, formatted, free_form};
use super::zone::Zone;
use super::{NO_NULL_BYTES, State, default_zone};
use crate::prelude::*;

/// What stands before a method that gives the changed date.
macro_rules! result_attribute {
    ("DateTimeImmutable", $method:literal) => {
        concat!("#[NoDiscard('as DateTimeImmutable::", $method, "() does not modify the object itself')]")
    };
    ("DateTime", $method:literal) => {
        ""
    };
}

macro_rules! date_class {
    ($class:tt, $other:literal, $from_other:literal, $convert:ident) => {
        date_class!(@ $class, $other, $from_other, $convert;
            construct "__construct", serialize "__serialize", unserialize "__unserialize", wake_up "__wakeup",
            set_state "__set_state", create_from_interface "createFromInterface", create_from_format "createFromFormat",
            create_from_timestamp "createFromTimestamp", get_last_errors "getLastErrors", format "format",
            modify "modify", add "add", sub "sub", get_timezone "getTimezone", set_timezone "setTimezone",
            get_offset "getOffset", get_microsecond "getMicrosecond", set_time "setTime", set_date "setDate",
            set_iso_date "setISODate", set_timestamp "setTimestamp", set_microsecond "setMicrosecond",
            get_timestamp "getTimestamp", diff "diff"
        )
    };
    (@ $class:tt, $other:literal, $from_other:literal, $convert:ident; $($body:ident $name:literal),*) => {
        BuiltinClass {
            handlers: Some(&Handlers { compare: Some(compare), ..Handlers::NONE }),
            ..objects::class::<Moment>(
                $class,
                concat!(
                    "class ", $class, " implements DateTimeInterface {
                    function __construct(string $datetime = \"now\", ?DateTimeZone $timezone = null) {}",
                    serialization_methods!($class),
                    "static function ", $from_other, "(", $other, " $object): static {}
                    static function createFromInterface(DateTimeInterface $object): ", $class, " {}
                    static function createFromFormat(string $format, string $datetime, ?DateTimeZone $timezone = null): ",
                    $class, "|false {}
                    static function createFromTimestamp(int|float $timestamp): static {}
                    static function getLastErrors(): array|false {}
                    function format(string $format): string {}", result_attribute!($class, "modify"),
                    "function modify(string $modifier): ", $class, " {}", result_attribute!($class, "add"),
                    "function add(DateInterval $interval): ", $class, " {}", result_attribute!($class, "sub"),
                    "function sub(DateInterval $interval): ", $class, " {}
                    function getTimezone(): DateTimeZone|false {}", result_attribute!($class, "setTimezone"),
                    "function setTimezone(DateTimeZone $timezone): ", $class, " {}
                    function getOffset(): int {}
                    function getMicrosecond(): int {}", result_attribute!($class, "setTime"),
                    "function setTime(int $hour, int $minute, int $second = 0, int $microsecond = 0): ", $class, " {}", result_attribute!($class, "setDate"),
                    "function setDate(int $year, int $month, int $day): ", $class, " {}", result_attribute!($class, "setISODate"),
                    "function setISODate(int $year, int $week, int $dayOfWeek = 1): ", $class, " {}", result_attribute!($class, "setTimestamp"),
                    "function setTimestamp(int $timestamp): ", $class, " {}", result_attribute!($class, "setMicrosecond"),
                    "function setMicrosecond(int $microsecond): static {}
                    function getTimestamp(): int {}
                    function diff(DateTimeInterface $targetObject, bool $absolute = false): DateInterval {} }"
                ),
                &[$convert::BUILTIN, $(Builtin { name: concat!($class, "::", $name), ..$body::BUILTIN }),*],
            )
        }
    };
}

/// Lists the standard formats as global constants, and declares the interface that has them too.
macro_rules! formats {
    ($($name:ident $format:literal $($attribute:literal)?,)*) => {
        pub const CONSTANTS: Constants = &[$((concat!("DATE_", stringify!($name)), Constant::String($format))),*];

        const INTERFACE: &str = concat!(
            "interface DateTimeInterface {",
            $($($attribute,)? "const string ", stringify!($name), " = '", $format, "';",)*
            "function format(string $format): string;
            function getTimezone(): DateTimeZone|false;
            function getOffset(): int;
            function getTimestamp(): int;
            function getMicrosecond(): int;
            function diff(DateTimeInterface $targetObject, bool $absolute = false): DateInterval;
            function __wakeup(): void;
            function __serialize(): array;
            function __unserialize(array $data): void; }"
        );
    };
}

formats! {
    ATOM r"Y-m-d\TH:i:sP",
    COOKIE "l, d-M-Y H:i:s T",
    ISO8601 r"Y-m-d\TH:i:sO",
    ISO8601_EXPANDED r"X-m-d\TH:i:sP",
    RFC822 "D, d M y H:i:s O",
    RFC850 "l, d-M-y H:i:s T",
    RFC1036 "D, d M y H:i:s O",
    RFC1123 "D, d M Y H:i:s O",
    RFC7231 r"D, d M Y H:i:s \G\M\T"
        "#[Deprecated(since: '8.5', message: 'as this format ignores the associated timezone and always uses GMT')]",
    RFC2822 "D, d M Y H:i:s O",
    RFC3339 r"Y-m-d\TH:i:sP",
    RFC3339_EXTENDED r"Y-m-d\TH:i:s.vP",
    RSS "D, d M Y H:i:s O",
    W3C r"Y-m-d\TH:i:sP",
}

pub const CLASSES: &[BuiltinClass] = &[
    BuiltinClass::new("DateTimeInterface", INTERFACE, &[]),
    date_class!("DateTime", "DateTimeImmutable", "createFromImmutable", create_from_immutable),
    date_class!("DateTimeImmutable", "DateTime", "createFromMutable", create_from_mutable),
    exception("DateError", "class DateError extends Error {}"),
    exception("DateObjectError", "class DateObjectError extends DateError {}"),
    exception("DateRangeError", "class DateRangeError extends DateError {}"),
    exception("DateException", "class DateException extends Exception {}"),
    exception("DateInvalidOperationException", "class DateInvalidOperationException extends DateException {}"),
    exception(MALFORMED, "class DateMalformedStringException extends DateException {}"),
];

const MALFORMED: &str = "DateMalformedStringException";
const FAILED: &str = "Failed to parse time string";

impl Content for Moment {
    const PROPERTIES: &[&str] = &["date", "timezone_type", "timezone"];

    fn properties(&self, object: &Object) -> Array {
        record([("date", wall_text(&self.wall()).as_str().into())])
            .iter()
            .chain(self.zone.properties(object).iter())
            .collect()
    }

    fn from_properties(vm: &Vm, properties: &Array) -> Result<Option<Self>> {
        let parsed = field(properties, "date").and_then(|date| Some(free_form::parse(date.as_str()?)));
        let parsed = parsed.filter(|parsed| parsed.complaints.errors.is_empty());
        Ok(parsed.zip(Zone::from_properties(vm, properties)?).map(|(parsed, zone)| parsed.resolve(&Moment::now(zone))))
    }
}

serialization!(
    Moment,
    "DateTime::__serialize",
    "DateTime::__unserialize",
    "DateTime::__wakeup",
    "DateTime::__set_state"
);

fn compare(_: &Vm, left: &Object, right: &Object) -> Result<Option<Ordering>> {
    if !matches!(builtin_name(right.class()), "DateTime" | "DateTimeImmutable") {
        return Ok(None);
    }
    let incomplete =
        || Throw::of_class("DateObjectError", "Trying to compare an incomplete DateTime or DateTimeImmutable object");
    let (left, right) = Moment::peek(left).zip(Moment::peek(right)).ok_or_else(incomplete)?;
    Ok(Some(left.instant().cmp(&right.instant())))
}

/// Keeps the complaints for `getLastErrors`, and says whether there was no error.
fn note_complaints(vm: &Vm, parsed: &Parsed) -> bool {
    vm.state::<State>().last_complaints.borrow_mut().clone_from(&parsed.complaints);
    parsed.complaints.errors.is_empty()
}

pub(super) fn parse(datetime: &[u8]) -> Parsed {
    if matches!(datetime, b"" | b"now") { Parsed::default() } else { free_form::parse(datetime) }
}

pub(super) fn resolve(vm: &Vm, parsed: &Parsed, timezone: Option<&Object>) -> Result<Option<Moment>> {
    let named = || parsed.zone.clone().filter(|zone| matches!(zone, Zone::Named(..)));
    let zone = timezone.map(Zone::of).transpose()?.or_else(named).unwrap_or_else(|| default_zone(vm));
    Ok(note_complaints(vm, parsed).then(|| parsed.resolve(&Moment::now(zone))))
}

#[builtin(method = "DateTime::__construct")]
fn construct(
    vm: &Vm,
    this: &Object,
    #[default(b"now")] datetime: &[u8],
    #[default(None)]
    #[instance_of("DateTimeZone")]
    timezone: Option<&Object>,
) -> Result<()> {
    let parsed = parse(datetime);
    let malformed = || Throw::of_class(MALFORMED, parsed.complaints.describe(FAILED, datetime).unwrap_or_default());
    resolve(vm, &parsed, timezone)?.ok_or_else(malformed)?.store(vm, this)
}

#[builtin(method = "DateTime::createFromFormat")]
pub(super) fn create_from_format(
    call: &Call,
    class: &'static Class,
    format: &[u8],
    datetime: &[u8],
    #[default(None)]
    #[instance_of("DateTimeZone")]
    timezone: Option<&Object>,
) -> Result<OrFalse<Object>> {
    call.require(!datetime.contains(&0), 2, NO_NULL_BYTES)?;
    let moment = resolve(call.vm, &formatted::parse(format, datetime), timezone)?;
    moment.map(|moment| moment.into_instance(call.vm, class)).transpose().map(OrFalse)
}

#[builtin(method = "DateTime::createFromInterface")]
fn create_from_interface(
    vm: &Vm,
    class: &'static Class,
    #[instance_of("DateTimeInterface")] object: &Object,
) -> Result<Object> {
    Moment::of(object)?.into_instance(vm, class)
}

#[builtin(method = "DateTime::createFromImmutable")]
fn create_from_immutable(
    vm: &Vm,
    class: &'static Class,
    #[instance_of("DateTimeImmutable")] object: &Object,
) -> Result<Object> {
    create_from_interface(vm, class, object)
}

#[builtin(method = "DateTimeImmutable::createFromMutable")]
fn create_from_mutable(vm: &Vm, class: &'static Class, #[instance_of("DateTime")] object: &Object) -> Result<Object> {
    create_from_interface(vm, class, object)
}

#[builtin(method = "DateTime::createFromTimestamp")]
fn create_from_timestamp(call: &Call, class: &'static Class, timestamp: Number) -> Result<Object> {
    let (seconds, microseconds) = match timestamp {
        Number::Int(seconds) => (seconds.into(), 0),
        Number::Float(seconds) if ops::fits_int(seconds) => (seconds as Wide, (seconds.fract() * 1e6).round() as Wide),
        Number::Float(seconds) => {
            let bounds = format!("must be a finite number between {} and {}.999999, ", i64::MIN, i64::MAX);
            let complaint = call.about(1, bytes![bounds, ops::format_float(seconds, 6), " given"]);
            return Err(Throw::of_class("DateRangeError", complaint));
        }
    };
    Moment::new(seconds, microseconds, Zone::Offset(0)).into_instance(call.vm, class)
}

#[builtin(method = "DateTime::getLastErrors")]
pub(super) fn get_last_errors(vm: &Vm) -> OrFalse<Array> {
    let complaints = vm.state::<State>().last_complaints.borrow().clone();
    OrFalse((complaints.errors.len() + complaints.warnings.len() > 0).then(|| complaints.to_array()))
}

#[builtin(method = "DateTime::format")]
pub(super) fn format(vm: &Vm, this: &Object, format: &[u8]) -> Result<Str> {
    format_date(vm, format, &Moment::of(this)?)
}

#[builtin(method = "DateTime::getTimezone")]
pub(super) fn get_timezone(vm: &Vm, this: &Object) -> Result<Object> {
    Moment::of(this)?.zone.into_instance(vm, vm.builtin_class("DateTimeZone"))
}

#[builtin(method = "DateTime::getOffset")]
pub(super) fn get_offset(this: &Object) -> Result<i64> {
    Ok(Moment::of(this)?.offset().into())
}

#[builtin(method = "DateTime::getMicrosecond")]
fn get_microsecond(this: &Object) -> Result<i64> {
    Ok(Moment::of(this)?.microsecond.into())
}

#[builtin(method = "DateTime::getTimestamp")]
pub(super) fn get_timestamp(this: &Object) -> Result<i64> {
    Ok(Moment::of(this)?.timestamp)
}

#[builtin(method = "DateTime::diff")]
pub(super) fn diff(
    vm: &Vm,
    this: &Object,
    #[instance_of("DateTimeInterface")] target_object: &Object,
    #[default(false)] absolute: bool,
) -> Result<Object> {
    let mut interval = Moment::of(this)?.until(&Moment::of(target_object)?);
    interval.is_inverted &= !absolute;
    Span::from(interval).into_instance(vm, vm.builtin_class("DateInterval"))
}

/// Gives the object, or a copy of an immutable one, with the changed moment.
fn update(vm: &Vm, this: &Object, change: impl FnOnce(Moment) -> Moment) -> Result<Object> {
    let moment = change(Moment::of(this)?);
    let is_immutable = builtin_name(this.class()) == "DateTimeImmutable";
    let object = if is_immutable { vm.clone_object(this, None, Some(this.class()))? } else { this.clone() };
    moment.store(vm, &object).map(|()| object)
}

fn set_wall(vm: &Vm, this: &Object, change: impl FnOnce(Fields) -> Fields) -> Result<Object> {
    update(vm, this, |moment| moment.with_wall(change(moment.wall())))
}

/// The object, or else what is wrong with the modifier.
pub(super) fn try_modify(vm: &Vm, this: &Object, modifier: &[u8]) -> Result<Result<Object, Vec<u8>>> {
    let parsed = free_form::parse(modifier);
    if !note_complaints(vm, &parsed) {
        return Ok(Err(parsed.complaints.describe(FAILED, modifier).unwrap_or_default()));
    }
    let modified = update(vm, this, |mut moment| {
        let wall = parsed.over(moment.wall());
        // Only a timestamp brings its zone along.
        if wall == Fields::at(0) && matches!(parsed.zone, Some(Zone::Offset(0))) {
            moment.zone = Zone::Offset(0);
        }
        moment.moved(wall, &parsed.shift.unwrap_or_default())
    });
    modified.map(Ok)
}

#[builtin(method = "DateTime::modify")]
fn modify(call: &Call, this: &Object, modifier: &[u8]) -> Result<Object> {
    try_modify(call.vm, this, modifier)?
        .map_err(|complaint| Throw::of_class(MALFORMED, bytes![call.builtin.name, "(): ", complaint]))
}

#[builtin(method = "DateTime::add")]
pub(super) fn add(vm: &Vm, this: &Object, #[instance_of("DateInterval")] interval: &Object) -> Result<Object> {
    let interval = Span::of(interval)?.interval;
    update(vm, this, |moment| moment.plus(&interval, 1))
}

#[builtin(method = "DateTime::sub")]
pub(super) fn sub(call: &Call, this: &Object, #[instance_of("DateInterval")] interval: &Object) -> Result<Object> {
    const COMPLAINT: &str = "Only non-special relative time specifications are supported for subtraction";
    let interval = Span::of(interval)?.interval;
    match interval.shift.counts_weekdays() {
        true if call.context.is_undef() => call.warning(COMPLAINT).map(|()| this.clone()),
        true => Err(Throw::of_class("DateInvalidOperationException", format!("{}(): {COMPLAINT}", call.builtin.name))),
        false => update(call.vm, this, |moment| moment.plus(&interval, -1)),
    }
}

#[builtin(method = "DateTime::setTimezone")]
pub(super) fn set_timezone(vm: &Vm, this: &Object, #[instance_of("DateTimeZone")] timezone: &Object) -> Result<Object> {
    let zone = Zone::of(timezone)?;
    update(vm, this, |moment| Moment { zone, ..moment })
}

#[builtin(method = "DateTime::setTime")]
pub(super) fn set_time(
    vm: &Vm,
    this: &Object,
    hour: i64,
    minute: i64,
    #[default(0)] second: i64,
    #[default(0)] microsecond: i64,
) -> Result<Object> {
    let [hour, minute, second, microsecond] = [hour, minute, second, microsecond].map(Wide::from);
    set_wall(vm, this, |wall| Fields { hour, minute, second, microsecond, ..wall })
}

#[builtin(method = "DateTime::setDate")]
pub(super) fn set_date(vm: &Vm, this: &Object, year: i64, month: i64, day: i64) -> Result<Object> {
    set_wall(vm, this, |wall| Fields { year: year.into(), month: month.into(), day: day.into(), ..wall })
}

#[builtin(method = "DateTime::setISODate")]
pub(super) fn set_iso_date(
    vm: &Vm,
    this: &Object,
    year: i64,
    week: i64,
    #[default(1)] day_of_week: i64,
) -> Result<Object> {
    let day = 1 + iso_week_offset(year.into(), week.into(), day_of_week.into());
    set_wall(vm, this, |wall| Fields { year: year.into(), month: 1, day, ..wall })
}

#[builtin(method = "DateTime::setTimestamp")]
pub(super) fn set_timestamp(vm: &Vm, this: &Object, timestamp: i64) -> Result<Object> {
    update(vm, this, |moment| Moment { timestamp, microsecond: 0, ..moment })
}

#[builtin(method = "DateTime::setMicrosecond")]
fn set_microsecond(call: &Call, this: &Object, microsecond: i64) -> Result<Object> {
    if !(0..MILLION).contains(&microsecond.into()) {
        let complaint = call.about(1, format!("must be between 0 and 999999, {microsecond} given"));
        return Err(Throw::of_class("DateRangeError", complaint));
    }
    update(call.vm, this, |moment| Moment { microsecond: microsecond as i32, ..moment })
}
