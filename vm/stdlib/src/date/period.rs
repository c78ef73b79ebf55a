//! `DatePeriod`: the dates that repeating an interval gives.

use std::cell::RefCell;

use minivm_runtime::builtin::ComputedProperties;

use super::interval::Span;
use super::moment::Moment;
use super::objects::{self, Content, builtin_name, field};
use super::parsing::duration;
use crate::core::internal_iterator::{self, Walk};
use crate::prelude::*;

const MALFORMED: &str = "DateMalformedPeriodStringException";
const EXCLUDE_START_DATE: i64 = 1;
const INCLUDE_END_DATE: i64 = 2;
const RECURRENCE_LIMIT: i64 = i32::MAX as i64 - 7;
const CURRENT_SLOT: u32 = 1;

const COMPUTED: ComputedProperties =
    ComputedProperties { names: Period::PROPERTIES, read: read_property, write: None, store: None };

#[derive(Clone)]
struct Period {
    start: Moment,
    /// Of the start, and so of the other dates.
    class: &'static Class,
    end: Option<Moment>,
    step: Span,
    /// How many dates it has if it has no end.
    count: i64,
    includes_start: bool,
    includes_end: bool,
}

impl Period {
    fn new(
        call: &Call,
        start: (Moment, &'static Class),
        step: Span,
        end: Option<Moment>,
        recurrences: i64,
        options: i64,
    ) -> Result<Self> {
        if end.is_none() && !(1..RECURRENCE_LIMIT).contains(&recurrences) {
            let complaint = format!("Recurrence count must be greater or equal to 1 and lower than {RECURRENCE_LIMIT}");
            return Err(Throw::of_class(MALFORMED, format!("{}(): {complaint}", call.builtin.name)));
        }
        let (includes_start, includes_end) = (options & EXCLUDE_START_DATE == 0, options & INCLUDE_END_DATE != 0);
        let count = recurrences.clamp(0, RECURRENCE_LIMIT) + i64::from(includes_start) + i64::from(includes_end);
        Ok(Self { start: start.0, class: start.1, end, step, count, includes_start, includes_end })
    }

    fn from_iso(call: &Call, text: &[u8], class: &'static str, options: i64) -> Result<Self> {
        let parts = duration::parse(text)
            .ok_or_else(|| Throw::of_class(MALFORMED, bytes!["Unknown or bad format (", text, ")"]))?;
        let lacks = |part: &str| {
            Throw::of_class(
                MALFORMED,
                bytes![call.builtin.name, "(): ISO interval must contain ", part, ", \"", text, "\" given"],
            )
        };
        let start = parts.start.ok_or_else(|| lacks("a start date"))?;
        let step = Span::by(parts.duration.ok_or_else(|| lacks("an interval"))?);
        let recurrences = parts.count.map_or(0, |count| count.try_into().unwrap_or(i64::MAX));
        if parts.end.is_none() && recurrences == 0 {
            return Err(lacks("an end date or a recurrence count"));
        }
        Self::new(call, (start, call.vm.builtin_class(class)), step, parts.end, recurrences, options)
    }

    fn end_date(&self, vm: &Vm) -> Result<Option<Object>> {
        self.end.clone().map(|end| end.into_instance(vm, self.class)).transpose()
    }
}

fn instance(vm: &Vm, value: Option<&Value>, class: &'static str) -> Option<Object> {
    value?.as_object().filter(|object| object.class().is_a(vm.builtin_class(class))).cloned()
}

impl Content for Period {
    const PROPERTIES: &[&str] =
        &["start", "current", "end", "interval", "recurrences", "include_start_date", "include_end_date"];

    fn properties(&self, object: &Object) -> Array {
        object.to_array().iter().take(Self::PROPERTIES.len()).collect()
    }

    fn from_properties(vm: &Vm, properties: &Array) -> Result<Option<Self>> {
        let object = |name, class| instance(vm, field(properties, name).as_ref(), class);
        let read = || {
            let start = object("start", "DateTimeInterface")?;
            Some(Self {
                start: Moment::peek(&start)?,
                class: start.class(),
                end: if field(properties, "end")?.is_null() {
                    None
                } else {
                    Moment::peek(&object("end", "DateTimeInterface")?)
                },
                step: Span::peek(&object("interval", "DateInterval")?)?,
                count: field(properties, "recurrences")?
                    .as_int()
                    .filter(|count| (0..=i32::MAX.into()).contains(count))?,
                includes_start: field(properties, "include_start_date")?.as_bool()?,
                includes_end: field(properties, "include_end_date")?.as_bool()?,
            })
        };
        Ok(read())
    }

    fn publish(&self, vm: &Vm, object: &Object) -> Result<()> {
        let values = [
            self.start.clone().into_instance(vm, self.class)?.into(),
            Value::NULL,
            self.end_date(vm)?.map_or(Value::NULL, Value::from),
            self.step.clone().into_instance(vm, vm.builtin_class("DateInterval"))?.into(),
            self.count.into(),
            self.includes_start.into(),
            self.includes_end.into(),
        ];
        values.into_iter().zip(0..).for_each(|(value, slot)| drop(object.replace(slot, value)));
        Ok(())
    }
}

/// Each reading makes a new object, so that changing it leaves the period alone.
fn read_property(vm: &Vm, object: &Object, name: &[u8]) -> Result<Option<Value>> {
    let Some(period) = Period::peek(object) else {
        return Ok(Some(match name {
            b"recurrences" => 0i64.into(),
            b"include_start_date" | b"include_end_date" => Value::FALSE,
            _ => Value::NULL,
        }));
    };
    let date = match name {
        b"start" => Some(period.start),
        b"current" => object.get(CURRENT_SLOT).as_object().and_then(Moment::peek),
        b"end" => period.end,
        b"interval" => return Ok(Some(Period::of(object)?.get_date_interval(vm)?.into())),
        _ => return Ok(None),
    };
    let Some(date) = date else { return Ok(Some(Value::NULL)) };
    Ok(Some(date.into_instance(vm, period.class)?.into()))
}

struct Dates {
    period: Period,
    /// The id of the `DatePeriod`, whose `current` follows the walk.
    owner: u32,
    /// The builtin class of its dates.
    class: &'static Class,
    /// The number of steps taken, and where they have led.
    at: RefCell<(i64, Moment)>,
}

impl Dates {
    fn date(&self) -> Value {
        let date = Object::new(self.class, std::iter::empty());
        self.at.borrow().1.clone().put(&date);
        date.into()
    }

    fn show_current(&self) {
        Object::with_id(self.owner).into_iter().for_each(|owner| drop(owner.replace(CURRENT_SLOT, self.date())));
    }
}

impl Walk for Dates {
    fn rewind(&self) {
        self.at.replace((0, self.period.start.clone()));
        if self.period.includes_start { self.show_current() } else { self.advance() }
    }

    fn advance(&self) {
        // A period pays no heed to whether its interval is inverted.
        self.at.replace_with(|(steps, moment)| {
            (*steps + 1, moment.moved(moment.wall(), &self.period.step.interval.shift))
        });
        self.show_current();
    }

    fn current(&self) -> Option<(Value, Value)> {
        let (Period { end, count, includes_start, includes_end, .. }, (steps, moment)) =
            (&self.period, &*self.at.borrow());
        let is_inside = match end {
            Some(end) => moment.instant() < end.instant() || (*includes_end && moment.instant() == end.instant()),
            None => *steps < count + i64::from(!includes_start),
        };
        is_inside.then(|| ((steps - i64::from(!includes_start)).into(), self.date()))
    }
}

const HANDLERS: Handlers = Handlers { computed_properties: Some(COMPUTED), ..Handlers::NONE };

fn misuse() -> Throw {
    Throw::type_error(
        "DatePeriod::__construct() accepts (DateTimeInterface, DateInterval, int [, int]), or (DateTimeInterface, \
         DateInterval, DateTime [, int]), or (string [, int]) as arguments",
    )
}

#[class(implements = "IteratorAggregate", of = Period::of, handlers = HANDLERS, tentative, stays_inside)]
#[property("public readonly ?DateTimeInterface $start")]
#[property("public readonly ?DateTimeInterface $current")]
#[property("public readonly ?DateTimeInterface $end")]
#[property("public readonly ?DateInterval $interval")]
#[property("public readonly int $recurrences")]
#[property("public readonly bool $include_start_date")]
#[property("public readonly bool $include_end_date")]
impl DatePeriod for Period {
    const EXCLUDE_START_DATE: i64 = EXCLUDE_START_DATE;
    const INCLUDE_END_DATE: i64 = INCLUDE_END_DATE;

    #[method(static, name = "createFromISO8601String", firm, returns = "static")]
    fn create_from_iso8601_string(
        call: &Call,
        class: &'static Class,
        specification: &[u8],
        #[default(0)] options: i64,
    ) -> Result<Object> {
        Period::from_iso(call, specification, "DateTimeImmutable", options)?.into_instance(call.vm, class)
    }

    #[method(miscounted = misuse)]
    fn __construct(
        call: &Call,
        this: &Object,
        #[declared("")] start: &Value,
        #[optional]
        #[declared("")]
        interval: Option<&Value>,
        #[optional]
        #[declared("")]
        end: Option<&Value>,
        #[optional]
        #[declared("")]
        options: Option<&Value>,
    ) -> Result<()> {
        let vm = call.vm;
        let integer = |value: Option<&Value>| match value.filter(|value| !value.is_null()) {
            Some(value) => {
                call.coerce(1, value, ops::TypeMask(INT)).ok().and_then(|value| value.as_int()).ok_or_else(misuse)
            }
            None => Ok(0),
        };
        let period = match (instance(vm, Some(start), "DateTimeInterface"), instance(vm, interval, "DateInterval")) {
            (Some(start), Some(interval)) if end.is_some() => {
                let last = instance(vm, end, "DateTimeInterface").as_ref().map(Moment::of).transpose()?;
                let recurrences = if last.is_some() { 0 } else { integer(end)? };
                Period::new(
                    call,
                    (Moment::of(&start)?, start.class()),
                    Span::of(&interval)?,
                    last,
                    recurrences,
                    integer(options)?,
                )?
            }
            (None, None) if end.is_none() => {
                let text = ops::to_string(vm, &call.coerce(1, start, ops::TypeMask(STRING)).map_err(|_| misuse())?)?;
                vm.deprecated(
                    "Calling DatePeriod::__construct(string $isostr, int $options = 0) is deprecated, use \
                 DatePeriod::createFromISO8601String() instead",
                )?;
                Period::from_iso(call, &text, "DateTime", integer(interval)?)?
            }
            _ => return Err(misuse()),
        };
        period.store(vm, this)
    }

    #[method(returns = "DateTimeInterface")]
    fn get_start_date(vm: &Vm, this: &Object) -> Result<Object> {
        Period::of(this).and_then(|period| period.start.into_instance(vm, period.class))
    }

    #[method(returns = "?DateTimeInterface")]
    fn get_end_date(&self, vm: &Vm) -> Result<Option<Object>> {
        self.end_date(vm)
    }

    #[method(returns = "DateInterval")]
    fn get_date_interval(&self, vm: &Vm) -> Result<Object> {
        self.step.clone().into_instance(vm, vm.builtin_class("DateInterval"))
    }

    fn get_recurrences(&self) -> Option<i64> {
        Some(self.count - i64::from(self.includes_start) - i64::from(self.includes_end)).filter(|&count| count != 0)
    }

    #[method(firm)]
    fn __serialize(this: &Object) -> Result<Array> {
        objects::serialize::<Period>(this)
    }

    #[method(firm)]
    fn __unserialize(vm: &Vm, this: &Object, data: &Array) -> Result<()> {
        objects::unserialize::<Period>(vm, this, data)
    }

    #[method(
        deprecated = "8.5, this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()"
    )]
    fn __wakeup(vm: &Vm, this: &Object) -> Result<()> {
        objects::restore::<Period>(vm, this, &this.to_array())
    }

    #[method(static, name = "__set_state", returns = "DatePeriod")]
    fn __set_state(vm: &Vm, class: &'static Class, array: &Array) -> Result<Object> {
        objects::set_state::<Period>(vm, class, array)
    }

    #[method(firm, returns = "Iterator")]
    fn get_iterator(&self, vm: &Vm, this: &Object) -> Result<Object> {
        let (class, at) = (vm.builtin_class(builtin_name(self.class)), RefCell::new((0, self.start.clone())));
        Ok(internal_iterator::over(vm, this, Dates { period: self.clone(), owner: this.id(), class, at }))
    }
}

#[class(extends = "DateException")]
impl DateMalformedPeriodStringException {}
