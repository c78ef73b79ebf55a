//! `range`, over integers, floats or bytes.

use minivm_runtime::Tag;
use minivm_runtime::value::array::MAX_ELEMENTS;

use super::reserved_list;
use crate::prelude::*;

type Limit<'a> = OneOf<'a, { STRING | INT | FLOAT }>;

const STEP_TOO_LARGE: &str = "must be less than the range spanned by argument #1 ($start) and argument #2 ($end)";
const STEP_NEGATIVE: &str = "must be greater than 0 for increasing ranges";

/// An end of the range, in each of the ways that it can be read. A digit is both a number and a byte.
#[derive(Clone, Copy)]
struct End {
    number: Option<Number>,
    byte: Option<u8>,
}

fn require_finite(call: &Call, argument: usize, number: f64) -> Result<()> {
    let complaint = format_args!("must be a finite number, {} provided", if number.is_nan() { "NAN" } else { "INF" });
    if number.is_finite() { Ok(()) } else { Err(call.value_error(argument, complaint.to_string())) }
}

fn read_end(call: &Call, argument: usize, value: &Value) -> Result<End> {
    let text = value.as_str().map(Str::as_bytes);
    let end = match (text, text.map_or(Number::of(value), |text| ops::parse_numeric(text).whole())) {
        (Some([]), _) => {
            call.vm.warning(call.about(argument, "must not be empty, casted to 0"))?;
            End { number: Some(Number::Int(0)), byte: None }
        }
        (Some(&[byte]), number) => End { number, byte: Some(byte) },
        (Some(&[byte, ..]), None) => {
            call.vm.warning(call.about(argument, "must be a single byte, subsequent bytes are ignored"))?;
            End { number: None, byte: Some(byte) }
        }
        (_, number) => End { number, byte: None },
    };
    require_finite(call, argument, end.number.map_or(0.0, Number::to_float)).map(|()| end)
}

#[builtin(no_side_effects)]
fn range(call: &Call, start: Limit, end: Limit, #[default(Number::Int(1), "1")] step: Number) -> Result<Array> {
    if let (Some(start), Some(end), Number::Int(1)) = (start.as_int(), end.as_int(), step)
        && let Some(steps @ 0..4096) = end.checked_sub(start)
    {
        return Ok(Array::of_ints((0..steps as usize + 1).map(|index| start + index as i64)));
    }
    require_finite(call, 3, step.to_float())?;
    call.require(step.to_float() != 0.0, 3, "cannot be 0")?;
    call.require(step != Number::Int(i64::MIN), 3, "must be greater than -9223372036854775808")?;
    let whole_step = match step {
        Number::Int(step) => Some(step),
        Number::Float(step) => (step.fract() == 0.0 && ops::fits_int(step.abs())).then_some(step as i64),
    };
    let (start, end) = (read_end(call, 1, &start)?, read_end(call, 2, &end)?);
    match (start, end, whole_step) {
        (End { byte: Some(start), .. }, End { byte: Some(end), .. }, Some(step)) => {
            return integers(call, start.into(), end.into(), step, Tag::String, |byte| Str::byte(byte as u8).into());
        }
        (End { number: Some(_), .. }, End { number: Some(_), .. }, _) => {}
        (End { byte: Some(_), .. }, End { byte: Some(_), .. }, None) => call.warning(
            "Argument #3 ($step) must be of type int when generating an array of characters, inputs converted to 0",
        )?,
        _ => {
            let (mut byte, mut other) = ("#1 ($start)", "#2 ($end)");
            if start.number.is_some() {
                (byte, other) = (other, byte);
            }
            call.warning(format!(
                "Argument {other} must be a single byte string if argument {byte} is a single byte string, argument {byte} converted to 0"
            ))?;
        }
    }
    match (start.number.unwrap_or(Number::Int(0)), end.number.unwrap_or(Number::Int(0)), whole_step) {
        (Number::Int(start), Number::Int(end), Some(step)) => integers(call, start, end, step, Tag::Int, Value::from),
        (start, end, _) => floats(call, start.to_float(), end.to_float(), step.to_float()),
    }
}

fn integers(call: &Call, start: i64, end: i64, step: i64, tag: Tag, element: impl Fn(i64) -> Value) -> Result<Array> {
    call.require(start >= end || step > 0, 3, STEP_NEGATIVE)?;
    let steps = start.abs_diff(end) / step.unsigned_abs();
    call.require(start == end || steps > 0, 3, STEP_TOO_LARGE)?;
    let largest = MAX_ELEMENTS as u64 - 1;
    if steps >= largest {
        let (excess, low, high, step) = (steps - largest, start.min(end), start.max(end), step.abs());
        return Err(Throw::value_error(format!(
            "The supplied range exceeds the maximum array size by {excess} elements: start={low}, end={high}, step={step}. Calculated size: {steps}. Maximum size: {MAX_ELEMENTS}."
        )));
    }
    let (mut list, step) =
        (reserved_list(call.vm, steps as usize + 1, tag)?, if start > end { -step.abs() } else { step });
    (0..=steps as i64).for_each(|index| list.push(element(start.wrapping_add(index.wrapping_mul(step)))));
    Ok(list)
}

fn floats(call: &Call, start: f64, end: f64, step: f64) -> Result<Array> {
    call.require(start >= end || step > 0.0, 3, STEP_NEGATIVE)?;
    let (low, high, step) = (start.min(end), start.max(end), step.abs());
    call.require(start == end || high - low >= step, 3, STEP_TOO_LARGE)?;
    let size = (high - low) / step + 1.0;
    if size >= MAX_ELEMENTS as f64 {
        let excess = size - MAX_ELEMENTS as f64;
        return Err(Throw::value_error(format!(
            "The supplied range exceeds the maximum array size by {excess:.1} elements: start={low:.1}, end={high:.1}, step={step:.1}. Max size: {MAX_ELEMENTS}"
        )));
    }
    let (size, step) = (size.round() as usize, step.copysign(end - start));
    let mut list = reserved_list(call.vm, size, Tag::Float)?;
    let elements = (0..size).map(|index| start + index as f64 * step);
    elements.take_while(|element| (low..=high).contains(element)).for_each(|element| list.push(element));
    Ok(list)
}
