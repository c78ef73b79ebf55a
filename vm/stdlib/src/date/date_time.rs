//! `DateTime` and `DateTimeImmutable`. They share their methods, which change the one and copy the other.

use super::calendar::{Fields, MILLION, Wide, iso_week_offset};
use super::formatting::{format_date, wall_text};
use super::interval::Span;
use super::moment::Moment;
use super::objects::{self, Content, builtin_name, field};
use super::parsing::{Parsed, formatted, free_form};
use super::zone::Zone;
use super::{NO_NULL_BYTES, State, default_zone};
use crate::prelude::*;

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

register!(Constants(&[
    ("DATE_ATOM", Constant::String(DateTimeInterface::ATOM)),
    ("DATE_COOKIE", Constant::String(DateTimeInterface::COOKIE)),
    ("DATE_ISO8601", Constant::String(DateTimeInterface::ISO8601)),
    ("DATE_ISO8601_EXPANDED", Constant::String(DateTimeInterface::ISO8601_EXPANDED)),
    ("DATE_RFC822", Constant::String(DateTimeInterface::RFC822)),
    ("DATE_RFC850", Constant::String(DateTimeInterface::RFC850)),
    ("DATE_RFC1036", Constant::String(DateTimeInterface::RFC1036)),
    ("DATE_RFC1123", Constant::String(DateTimeInterface::RFC1123)),
    ("DATE_RFC7231", Constant::Deprecated(&Constant::String(DateTimeInterface::RFC7231), IGNORES_ZONE)),
    ("DATE_RFC2822", Constant::String(DateTimeInterface::RFC2822)),
    ("DATE_RFC3339", Constant::String(DateTimeInterface::RFC3339)),
    ("DATE_RFC3339_EXTENDED", Constant::String(DateTimeInterface::RFC3339_EXTENDED)),
    ("DATE_RSS", Constant::String(DateTimeInterface::RSS)),
    ("DATE_W3C", Constant::String(DateTimeInterface::W3C)),
]));

const IGNORES_ZONE: &str = "8.5, as this format ignores the associated timezone and always uses GMT";

const HANDLERS: Handlers = Handlers { compare: Some(compare), ..objects::handlers::<Moment>() };

#[class(interface, tentative)]
impl DateTimeInterface {
    const ATOM: &str = r"Y-m-d\TH:i:sP";
    const COOKIE: &str = "l, d-M-Y H:i:s T";
    const ISO8601: &str = r"Y-m-d\TH:i:sO";
    const ISO8601_EXPANDED: &str = r"X-m-d\TH:i:sP";
    const RFC822: &str = "D, d M y H:i:s O";
    const RFC850: &str = "l, d-M-y H:i:s T";
    const RFC1036: &str = "D, d M y H:i:s O";
    const RFC1123: &str = "D, d M Y H:i:s O";
    #[deprecated = IGNORES_ZONE]
    const RFC7231: &str = r"D, d M Y H:i:s \G\M\T";
    const RFC2822: &str = "D, d M Y H:i:s O";
    const RFC3339: &str = r"Y-m-d\TH:i:sP";
    const RFC3339_EXTENDED: &str = r"Y-m-d\TH:i:s.vP";
    const RSS: &str = "D, d M Y H:i:s O";
    const W3C: &str = r"Y-m-d\TH:i:sP";

    fn format(format: &Str) -> Str;

    #[method(returns = "DateTimeZone|false")]
    fn get_timezone() -> OrFalse<Object>;

    fn get_offset() -> i64;

    fn get_timestamp() -> i64;

    #[method(firm)]
    fn get_microsecond() -> i64;

    #[method(returns = "DateInterval")]
    fn diff(#[instance_of("DateTimeInterface")] target_object: &Object, #[default(false)] absolute: bool) -> Object;

    #[method(
        deprecated = "8.5, this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()"
    )]
    fn __wakeup();

    #[method(firm)]
    fn __serialize() -> Array;

    #[method(firm)]
    fn __unserialize(data: &Array);
}

#[class(implements = "DateTimeInterface", of = Moment::of, handlers = HANDLERS, tentative, stays_inside)]
impl DateTime for Moment {
    fn __construct(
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

    #[method(firm)]
    fn __serialize(this: &Object) -> Result<Array> {
        objects::serialize::<Moment>(this)
    }

    #[method(firm)]
    fn __unserialize(vm: &Vm, this: &Object, data: &Array) -> Result<()> {
        objects::unserialize::<Moment>(vm, this, data)
    }

    #[method(
        deprecated = "8.5, this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()"
    )]
    fn __wakeup(vm: &Vm, this: &Object) -> Result<()> {
        objects::restore::<Moment>(vm, this, &this.to_array())
    }

    #[method(static, name = "__set_state", returns = "Self")]
    fn __set_state(vm: &Vm, class: &'static Class, array: &Array) -> Result<Object> {
        objects::set_state::<Moment>(vm, class, array)
    }

    #[method(static, returns = "static")]
    fn create_from_immutable(
        vm: &Vm,
        class: &'static Class,
        #[instance_of("DateTimeImmutable")] object: &Object,
    ) -> Result<Object> {
        Self::create_from_interface(vm, class, object)
    }

    #[method(static, firm, returns = "Self")]
    fn create_from_interface(
        vm: &Vm,
        class: &'static Class,
        #[instance_of("DateTimeInterface")] object: &Object,
    ) -> Result<Object> {
        Moment::of(object)?.into_instance(vm, class)
    }

    #[method(static, returns = "Self|false")]
    fn create_from_format(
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

    #[method(static, returns = "static")]
    fn create_from_timestamp(call: &Call, class: &'static Class, timestamp: Number) -> Result<Object> {
        let (seconds, microseconds) = match timestamp {
            Number::Int(seconds) => (seconds.into(), 0),
            Number::Float(seconds) if ops::fits_int(seconds) => {
                (seconds as Wide, (seconds.fract() * 1e6).round() as Wide)
            }
            Number::Float(seconds) => {
                let bounds = format!("must be a finite number between {} and {}.999999, ", i64::MIN, i64::MAX);
                let complaint = call.about(1, bytes![bounds, ops::format_float(seconds, 6), " given"]);
                return Err(Throw::of_class("DateRangeError", complaint));
            }
        };
        Moment::new(seconds, microseconds, Zone::Offset(0)).into_instance(call.vm, class)
    }

    #[method(static)]
    fn get_last_errors(vm: &Vm) -> OrFalse<Array> {
        let complaints = vm.state::<State>().last_complaints.borrow().clone();
        OrFalse((complaints.errors.len() + complaints.warnings.len() > 0).then(|| complaints.to_array()))
    }

    fn format(&self, vm: &Vm, format: &[u8]) -> Result<Str> {
        format_date(vm, format, self)
    }

    #[method(returns = "Self")]
    fn modify(call: &Call, this: &Object, modifier: &[u8]) -> Result<Object> {
        try_modify(call.vm, this, modifier)?
            .map_err(|complaint| Throw::of_class(MALFORMED, bytes![call.builtin.name, "(): ", complaint]))
    }

    #[method(returns = "Self")]
    fn add(vm: &Vm, this: &Object, #[instance_of("DateInterval")] interval: &Object) -> Result<Object> {
        let interval = Span::of(interval)?.interval;
        update(vm, this, |moment| moment.plus(&interval, 1))
    }

    #[method(returns = "Self")]
    fn sub(call: &Call, this: &Object, #[instance_of("DateInterval")] interval: &Object) -> Result<Object> {
        const COMPLAINT: &str = "Only non-special relative time specifications are supported for subtraction";
        let interval = Span::of(interval)?.interval;
        match interval.shift.counts_weekdays() {
            true if call.context.is_undef() => call.warning(COMPLAINT).map(|()| this.clone()),
            true => {
                Err(Throw::of_class("DateInvalidOperationException", format!("{}(): {COMPLAINT}", call.builtin.name)))
            }
            false => update(call.vm, this, |moment| moment.plus(&interval, -1)),
        }
    }

    #[method(returns = "DateTimeZone|false")]
    fn get_timezone(&self, vm: &Vm) -> Result<Object> {
        self.zone.clone().into_instance(vm, vm.builtin_class("DateTimeZone"))
    }

    #[method(returns = "Self")]
    fn set_timezone(vm: &Vm, this: &Object, #[instance_of("DateTimeZone")] timezone: &Object) -> Result<Object> {
        let zone = Zone::of(timezone)?;
        update(vm, this, |moment| Moment { zone, ..moment })
    }

    fn get_offset(&self) -> Result<i64> {
        Ok(self.offset().into())
    }

    #[method(firm)]
    fn get_microsecond(&self) -> i64 {
        self.microsecond.into()
    }

    #[method(returns = "Self")]
    fn set_time(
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

    #[method(returns = "Self")]
    fn set_date(vm: &Vm, this: &Object, year: i64, month: i64, day: i64) -> Result<Object> {
        set_wall(vm, this, |wall| Fields { year: year.into(), month: month.into(), day: day.into(), ..wall })
    }

    #[method(name = "setISODate", returns = "Self")]
    fn set_iso_date(vm: &Vm, this: &Object, year: i64, week: i64, #[default(1)] day_of_week: i64) -> Result<Object> {
        let day = 1 + iso_week_offset(year.into(), week.into(), day_of_week.into());
        set_wall(vm, this, |wall| Fields { year: year.into(), month: 1, day, ..wall })
    }

    #[method(returns = "Self")]
    fn set_timestamp(vm: &Vm, this: &Object, timestamp: i64) -> Result<Object> {
        update(vm, this, |moment| Moment { timestamp, microsecond: 0, ..moment })
    }

    #[method(firm, returns = "static")]
    fn set_microsecond(call: &Call, this: &Object, microsecond: i64) -> Result<Object> {
        if !(0..MILLION).contains(&microsecond.into()) {
            let complaint = call.about(1, format!("must be between 0 and 999999, {microsecond} given"));
            return Err(Throw::of_class("DateRangeError", complaint));
        }
        update(call.vm, this, |moment| Moment { microsecond: microsecond as i32, ..moment })
    }

    fn get_timestamp(&self) -> Result<i64> {
        Ok(self.timestamp)
    }

    #[method(returns = "DateInterval")]
    fn diff(
        &self,
        vm: &Vm,
        #[instance_of("DateTimeInterface")] target_object: &Object,
        #[default(false)] absolute: bool,
    ) -> Result<Object> {
        let mut interval = self.until(&Moment::of(target_object)?);
        interval.is_inverted &= !absolute;
        Span::from(interval).into_instance(vm, vm.builtin_class("DateInterval"))
    }
}

#[class(implements = "DateTimeInterface", handlers = HANDLERS, tentative, stays_inside)]
impl DateTimeImmutable {
    alias!(DateTime: __construct);

    #[method(firm)]
    alias!(DateTime: __serialize, __unserialize);

    alias!(DateTime: __wakeup);

    #[method(name = "__set_state")]
    alias!(DateTime: __set_state);

    alias!(DateTime: create_from_format, create_from_timestamp, get_last_errors, format, get_timezone, get_offset, get_timestamp);

    #[method(firm)]
    alias!(DateTime: get_microsecond);

    alias!(DateTime: diff);

    #[method(no_discard = "as {}() does not modify the object itself")]
    alias!(DateTime: modify, add, sub, set_timezone, set_time, set_date);

    #[method(name = "setISODate", no_discard = "as {}() does not modify the object itself")]
    alias!(DateTime: set_iso_date);

    #[method(no_discard = "as {}() does not modify the object itself")]
    alias!(DateTime: set_timestamp);

    #[method(firm, no_discard = "as {}() does not modify the object itself")]
    alias!(DateTime: set_microsecond);

    #[method(static, returns = "static")]
    fn create_from_mutable(
        vm: &Vm,
        class: &'static Class,
        #[instance_of("DateTime")] object: &Object,
    ) -> Result<Object> {
        Moment::create_from_interface(vm, class, object)
    }

    #[method(firm)]
    alias!(DateTime: create_from_interface);
}

#[class(extends = "Error")]
impl DateError {}

#[class(extends = "DateError")]
impl DateObjectError {}

#[class(extends = "DateError")]
impl DateRangeError {}

#[class(extends = "Exception")]
impl DateException {}

#[class(extends = "DateException")]
impl DateInvalidOperationException {}

#[class(extends = "DateException")]
impl DateMalformedStringException {}
