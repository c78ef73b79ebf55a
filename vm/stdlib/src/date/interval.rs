//! `DateInterval`. Its amounts are ordinary properties, which are read whenever it is used.

use minivm_runtime::builtin::Handlers;

use super::calendar::{Fields, Wide};
use super::formatting::format_interval;
use super::int;
use super::moment::{Interval, Shift};
use super::objects::{self, Content, builtin_name, field, serialization, serialization_methods};
use super::parsing::{duration, free_form};
use crate::prelude::*;

const MALFORMED: &str = "DateMalformedIntervalStringException";

pub const CLASSES: &[BuiltinClass] = &[
    BuiltinClass {
        handlers: Some(&Handlers { compare: Some(compare), ..Handlers::NONE }),
        ..objects::class::<Span>(
            "DateInterval",
            concat!(
                "class DateInterval {
                function __construct(string $duration) {}
                static function createFromDateString(string $datetime): DateInterval {}
                function format(string $format): string {}",
                serialization_methods!("DateInterval"),
                "}"
            ),
            methods![construct, create_from_date_string, format, serialize, unserialize, wake_up, set_state],
        )
    },
    exception(MALFORMED, "class DateMalformedIntervalStringException extends DateException {}"),
];

#[derive(Clone, Default)]
pub(super) struct Span {
    pub interval: Interval,
    /// The words that it was made from, if it was.
    source: Option<Vec<u8>>,
}

impl From<Interval> for Span {
    fn from(interval: Interval) -> Self {
        Self { interval, source: None }
    }
}

impl Span {
    pub fn by(amounts: Fields) -> Self {
        Interval { shift: Shift::by(amounts), is_elapsed_time: true, ..Interval::default() }.into()
    }

    /// With what the script has assigned to the object's properties.
    pub fn current(object: &Object) -> Result<Self> {
        Ok(Self::of(object)?.with_amounts(&object.to_array(), 0))
    }

    fn with_amounts(mut self, properties: &Array, missing: Wide) -> Self {
        let number =
            |name| field(properties, name).map(|value| value.as_int().unwrap_or_else(|| ops::to_float(&value) as i64));
        let mut amounts: [Wide; 7] =
            std::array::from_fn(|unit| number(Self::PROPERTIES[unit]).map_or(missing, Wide::from));
        amounts[6] =
            field(properties, "f").map_or(0, |fraction| (ops::to_float(&fraction) * 1e6).round() as i64).into();
        self.interval.shift.amounts = Fields::from_array(amounts);
        self.interval.is_inverted = number("invert").is_some_and(|invert| invert != 0);
        self
    }

    fn amounts(&self) -> Array {
        let Interval { shift, is_inverted, days, .. } = self.interval;
        let fraction = shift.amounts.microsecond as f64 / 1e6;
        let others = [
            fraction.into(),
            int(is_inverted.into()),
            days.map_or(Value::FALSE, Value::from),
            self.source.is_some().into(),
        ];
        let values = shift.amounts.to_array().into_iter().take(6).map(int).chain(others);
        Self::PROPERTIES.iter().map(|&name| Key::from(name)).zip(values).collect()
    }

    /// The interval, or else what is wrong with the words.
    pub fn from_words(text: &[u8]) -> Result<Self, Vec<u8>> {
        let parsed = free_form::parse(text);
        if let Some(complaint) = parsed.complaints.describe("Unknown or bad format", text) {
            return Err(complaint);
        } else if parsed.dates + parsed.times + parsed.zones > 0 {
            return Err(bytes!["String '", text, "' contains non-relative elements"]);
        }
        let interval = Interval { shift: parsed.shift.unwrap_or_default(), ..Interval::default() };
        Ok(Self { interval, source: Some(text.into()) })
    }
}

impl Content for Span {
    const PROPERTIES: &[&str] = &["y", "m", "d", "h", "i", "s", "f", "invert", "days", "from_string", "date_string"];

    fn properties(&self, object: &Object) -> Array {
        match &self.source {
            Some(source) => record([("from_string", true.into()), ("date_string", source[..].into())]),
            None => self.clone().with_amounts(&object.to_array(), 0).amounts(),
        }
    }

    fn from_properties(_: &Vm, properties: &Array) -> Result<Option<Self>> {
        if let Some(source) = field(properties, "date_string").and_then(|source| source.into_str().ok()) {
            return Self::from_words(&source).map(Some).map_err(Throw::error);
        }
        let mut span = Self::default().with_amounts(properties, -1);
        span.interval.days = field(properties, "days").map_or(Some(-1), |days| days.as_int());
        Ok(Some(span))
    }

    fn publish(&self, _: &Vm, object: &Object) -> Result<()> {
        let mut dynamic = object.dynamic_properties().unwrap_or_default();
        for (key, value) in self.amounts().iter() {
            let is_named = |property: &&minivm_runtime::Property| Key::from(property.name.clone()) == key;
            match object.class().slots.iter().position(is_named) {
                Some(slot) => drop(object.replace(slot as u32, value)),
                None => dynamic.insert(&key, value),
            }
        }
        object.set_dynamic_properties(dynamic);
        Ok(())
    }
}

serialization!(
    Span,
    "DateInterval::__serialize",
    "DateInterval::__unserialize",
    "DateInterval::__wakeup",
    "DateInterval::__set_state"
);

fn compare(vm: &Vm, _: &Object, other: &Object) -> Result<Option<Ordering>> {
    match builtin_name(other.class()) {
        "DateInterval" => vm.warning("Cannot compare DateInterval objects").map(|()| Some(Ordering::Greater)),
        _ => Ok(None),
    }
}

#[builtin(method = "DateInterval::__construct")]
fn construct(vm: &Vm, this: &Object, duration: &[u8]) -> Result<()> {
    let malformed = |complaint| Throw::of_class(MALFORMED, bytes![complaint, " (", duration, ")"]);
    let parts = duration::parse(duration).ok_or_else(|| malformed("Unknown or bad format"))?;
    let measured = || parts.start.as_ref().zip(parts.end.as_ref()).map(|(start, end)| start.until(end).into());
    parts.duration.map(Span::by).or_else(measured).ok_or_else(|| malformed("Failed to parse interval"))?.store(vm, this)
}

#[builtin(method = "DateInterval::createFromDateString")]
fn create_from_date_string(vm: &Vm, datetime: &[u8]) -> Result<Object> {
    let span = Span::from_words(datetime).map_err(|complaint| Throw::of_class(MALFORMED, complaint))?;
    span.into_instance(vm, vm.builtin_class("DateInterval"))
}

#[builtin(method = "DateInterval::format")]
pub(super) fn format(vm: &Vm, this: &Object, format: &[u8]) -> Result<Str> {
    format_interval(vm, format, &Span::current(this)?.interval)
}
