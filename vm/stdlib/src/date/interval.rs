//! `DateInterval`.

use minivm_runtime::builtin::ComputedProperties;

use super::calendar::Fields;
use super::formatting::format_interval;
use super::int;
use super::moment::{Interval, Shift};
use super::objects::{self, Content, builtin_name, field};
use super::parsing::{duration, free_form};
use crate::prelude::*;

const MALFORMED: &str = "DateMalformedIntervalStringException";

const COMPUTED: ComputedProperties = ComputedProperties {
    names: &["y", "m", "d", "h", "i", "s", "f", "invert", "days"],
    read: read_property,
    write: Some(write_property),
    store: Some(store_properties),
};

/// An amount that reads as `false`.
const UNSET: i64 = -9_999_999;

#[derive(Clone, Default)]
pub(super) struct Span {
    pub interval: Interval,
    /// As the script has set it. Any number but zero inverts the interval.
    invert: i64,
    /// The words that it was made from, if it was.
    source: Option<Vec<u8>>,
}

impl From<Interval> for Span {
    fn from(interval: Interval) -> Self {
        Self { interval, invert: interval.is_inverted.into(), source: None }
    }
}

impl Span {
    pub fn by(amounts: Fields) -> Self {
        Interval { shift: Shift::by(amounts), is_elapsed_time: true, ..Interval::default() }.into()
    }

    /// The value of one of the computed properties.
    fn get(&self, name: &[u8]) -> Value {
        let amounts = self.interval.shift.amounts;
        match unit_of(name) {
            Some(unit) => int(amounts.to_array()[unit]),
            None if name == b"f" => (amounts.microsecond as f64 / 1e6).into(),
            None if name == b"invert" => self.invert.into(),
            None => self.interval.days.map_or(Value::FALSE, Value::from),
        }
    }

    /// Sets one of them other than `days`. The number for `f` is in microseconds.
    fn set(&mut self, name: &[u8], number: i64) {
        let amounts = &mut self.interval.shift.amounts;
        match unit_of(name) {
            Some(unit) => {
                let mut all = amounts.to_array();
                all[unit] = number.into();
                *amounts = Fields::from_array(all);
            }
            None if name == b"f" => amounts.microsecond = number.into(),
            None => (self.invert, self.interval.is_inverted) = (number, number != 0),
        }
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
        Ok(Self { interval, invert: 0, source: Some(text.into()) })
    }
}

impl Content for Span {
    const PROPERTIES: &[&str] = &["y", "m", "d", "h", "i", "s", "f", "invert", "days", "from_string", "date_string"];

    fn properties(&self, _: &Object) -> Array {
        match &self.source {
            Some(source) => record([("from_string", true.into()), ("date_string", source[..].into())]),
            None => {
                let amounts = COMPUTED.names.iter().map(|&name| (Key::from(name), self.get(name.as_bytes())));
                amounts.chain([(Key::from("from_string"), Value::FALSE)]).collect()
            }
        }
    }

    fn from_properties(vm: &Vm, properties: &Array) -> Result<Option<Self>> {
        if let Some(source) = field(properties, "date_string").and_then(|source| source.into_str().ok()) {
            return Self::from_words(&source).map(Some).map_err(Throw::error);
        }
        let number = |name| match field(properties, name) {
            Some(value) if matches!(value.tag(), Tag::Array | Tag::Object | Tag::Resource) => Ok(None),
            Some(value) => ops::to_string(vm, &value).map(|text| Some(leading_integer(&text))),
            None => Ok::<_, Throw>(None),
        };
        let mut span = Self::default();
        for name in ["y", "m", "d", "h", "i", "s"] {
            span.set(name.as_bytes(), number(name)?.unwrap_or(-1));
        }
        span.set(b"f", field(properties, "f").map_or(0, |fraction| (ops::to_float(&fraction) * 1e6) as i64));
        span.set(b"invert", number("invert")?.unwrap_or(0));
        if field(properties, "days").and_then(|days| days.as_bool()) != Some(false) {
            span.interval.days = Some(number("days")?.unwrap_or(-1));
        }
        Ok(Some(span))
    }
}

/// What C's `strtol` reads, for which `1e3` is 1.
fn leading_integer(text: &[u8]) -> i64 {
    ops::string_to_int(text.split(|byte| b".eE".contains(byte)).next().unwrap_or_default())
}

/// The place of a property in [`Fields::to_array`], if it is a whole unit.
fn unit_of(name: &[u8]) -> Option<usize> {
    b"ymdhis".iter().position(|&letter| name == [letter])
}

fn read_property(_: &Vm, object: &Object, name: &[u8]) -> Result<Option<Value>> {
    let value = Span::peek(object).map(|span| span.get(name));
    Ok(value.map(|value| if value.as_int() == Some(UNSET) { Value::FALSE } else { value }))
}

fn write_property(vm: &Vm, object: &Object, name: &[u8], value: &Value) -> Result<bool> {
    let Some(mut span) = Span::peek(object).filter(|_| name != b"days") else { return Ok(false) };
    let number = match name {
        b"f" => ops::to_int(vm, &(ops::cast_to_float(vm, value)? * 1e6).into())?,
        _ => ops::to_int(vm, value)?,
    };
    span.set(name, number);
    span.put(object);
    Ok(true)
}

/// As in PHP, `from_string` and `date_string` can be read only once something has listed the properties.
fn store_properties(object: &Object) {
    let Some(span) = Span::peek(object) else { return };
    let mut dynamic = object.dynamic_properties().unwrap_or_default();
    for (key, value) in span.properties(object).iter() {
        let is_named = |property: &&minivm_runtime::Property| Key::from(property.name.clone()) == key;
        match object.class().slots.iter().position(is_named) {
            Some(slot) => drop(object.replace(slot as u32, value)),
            None => dynamic.insert(&key, value),
        }
    }
    object.set_dynamic_properties(dynamic);
}

fn shown(object: &Object) -> Array {
    store_properties(object);
    object.to_array()
}

fn compare(vm: &Vm, _: &Object, other: &Object) -> Result<Option<Ordering>> {
    match builtin_name(other.class()) {
        "DateInterval" => vm.warning("Cannot compare DateInterval objects").map(|()| Some(Ordering::Greater)),
        _ => Ok(None),
    }
}

const HANDLERS: Handlers = Handlers {
    compare: Some(compare),
    computed_properties: Some(COMPUTED),
    debug_info: Some(|_, object| Ok(shown(object))),
    to_array: Some(shown),
    ..Handlers::NONE
};

#[class(of = Span::of, handlers = HANDLERS, tentative, stays_inside)]
impl DateInterval for Span {
    fn __construct(vm: &Vm, this: &Object, duration: &[u8]) -> Result<()> {
        let malformed = |complaint| Throw::of_class(MALFORMED, bytes![complaint, " (", duration, ")"]);
        let parts = duration::parse(duration).ok_or_else(|| malformed("Unknown or bad format"))?;
        let measured = || parts.start.as_ref().zip(parts.end.as_ref()).map(|(start, end)| start.until(end).into());
        parts
            .duration
            .map(Span::by)
            .or_else(measured)
            .ok_or_else(|| malformed("Failed to parse interval"))?
            .store(vm, this)
    }

    #[method(static, returns = "DateInterval")]
    fn create_from_date_string(vm: &Vm, datetime: &[u8]) -> Result<Object> {
        let span = Span::from_words(datetime).map_err(|complaint| Throw::of_class(MALFORMED, complaint))?;
        span.into_instance(vm, vm.builtin_class("DateInterval"))
    }

    fn format(&self, vm: &Vm, format: &[u8]) -> Result<Str> {
        format_interval(vm, format, &self.interval)
    }

    #[method(firm)]
    fn __serialize(this: &Object) -> Result<Array> {
        objects::serialize::<Span>(this)
    }

    #[method(firm)]
    fn __unserialize(vm: &Vm, this: &Object, data: &Array) -> Result<()> {
        objects::unserialize::<Span>(vm, this, data)
    }

    #[method(
        deprecated = "8.5, this method is obsolete, as serialization hooks are provided by __unserialize() and __serialize()"
    )]
    fn __wakeup(vm: &Vm, this: &Object) -> Result<()> {
        objects::restore::<Span>(vm, this, &this.to_array())
    }

    #[method(static, name = "__set_state", returns = "DateInterval")]
    fn __set_state(vm: &Vm, class: &'static Class, array: &Array) -> Result<Object> {
        objects::set_state::<Span>(vm, class, array)
    }
}

#[class(extends = "DateException")]
impl DateMalformedIntervalStringException {}
