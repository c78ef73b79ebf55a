//! Rounding, and numbers grouped for reading.

use crate::prelude::*;

constants! { PHP_ROUND_HALF_UP = 1, PHP_ROUND_HALF_DOWN = 2, PHP_ROUND_HALF_EVEN = 3, PHP_ROUND_HALF_ODD = 4 }

// The other cases of `RoundingMode` have numbers, but no constants.
const CEILING: i64 = 5;
const FLOOR: i64 = 6;
const TOWARD_ZERO: i64 = 7;
const AWAY_FROM_ZERO: i64 = 8;

#[builtin(no_side_effects, inline = Ceil)]
fn ceil(num: Number) -> f64 {
    num.to_float().ceil()
}

#[builtin(no_side_effects, inline = Floor)]
fn floor(num: Number) -> f64 {
    num.to_float().floor()
}

#[builtin(no_side_effects)]
fn round(
    call: &Call,
    num: Number,
    #[default(0)] precision: i64,
    #[optional("RoundingMode::HalfAwayFromZero")]
    #[instance_of("RoundingMode")]
    mode: Option<OneOf<{ OBJECT | INT }>>,
) -> Result<f64> {
    let mode =
        mode.map_or(PHP_ROUND_HALF_UP, |mode| mode.as_object().map_or_else(|| mode.as_int().unwrap_or(0), number_of));
    let is_known = (PHP_ROUND_HALF_UP..=AWAY_FROM_ZERO).contains(&mode);
    call.require(is_known, 3, "must be a valid rounding mode (RoundingMode::*)")?;
    Ok(match num {
        Number::Int(number) if precision >= 0 => number as f64,
        _ => round_float(num.to_float(), precision, mode),
    })
}

fn number_of(mode: &Object) -> i64 {
    match mode.get(0).as_str().map_or(&[][..], Str::as_bytes) {
        b"HalfAwayFromZero" => PHP_ROUND_HALF_UP,
        b"HalfTowardsZero" => PHP_ROUND_HALF_DOWN,
        b"HalfEven" => PHP_ROUND_HALF_EVEN,
        b"HalfOdd" => PHP_ROUND_HALF_ODD,
        b"PositiveInfinity" => CEILING,
        b"NegativeInfinity" => FLOOR,
        b"TowardsZero" => TOWARD_ZERO,
        _ => AWAY_FROM_ZERO,
    }
}

/// Rounds the decimal that the float stands for: 0.285 is a tie, though its float is a little less.
fn round_float(number: f64, places: i64, mode: i64) -> f64 {
    if !number.is_finite() || number == 0.0 {
        return number;
    }
    let digits = places.unsigned_abs();
    let scale = if digits <= 22 { 10u128.pow(digits as u32) as f64 } else { 10f64.powf(digits as f64) };
    let unscaled = |units: f64| if places > 0 { units / scale } else { units * scale };
    let magnitude = number.abs();
    let mut units = (if places > 0 { magnitude * scale } else { magnitude / scale }).floor();
    if unscaled(units + 1.0) == magnitude {
        units += 1.0;
    }
    if units >= 1e16 {
        return number;
    }
    let (half, is_inexact) = (unscaled(units + 0.5), magnitude > unscaled(units));
    let goes_up = match mode {
        PHP_ROUND_HALF_UP => magnitude >= half,
        PHP_ROUND_HALF_DOWN => magnitude > half,
        PHP_ROUND_HALF_EVEN => magnitude > half || (magnitude == half && units % 2.0 == 1.0),
        PHP_ROUND_HALF_ODD => magnitude > half || (magnitude == half && units % 2.0 == 0.0),
        CEILING => is_inexact && number > 0.0,
        FLOOR => is_inexact && number < 0.0,
        TOWARD_ZERO => false,
        _ => is_inexact,
    };
    units += f64::from(u8::from(goes_up));
    // Larger powers of ten are not exact as floats.
    let rounded = match digits {
        ..=22 => unscaled(units),
        _ => ops::string_to_float(format!("{units}e{}", places.saturating_neg()).as_bytes()),
    };
    if rounded.is_finite() { rounded.copysign(number) } else { number }
}

#[builtin(no_side_effects)]
fn number_format(
    vm: &Vm,
    #[declared("float")] num: Number,
    #[default(0)] decimals: i64,
    #[default(None, r#"".""#)] decimal_separator: Option<&[u8]>,
    #[default(None, r#"",""#)] thousands_separator: Option<&[u8]>,
) -> Result<Str> {
    let places = decimals.clamp(0, i32::MAX.into()) as usize;
    let digits = match num {
        Number::Float(number) if !ops::fits_int(number) || number.abs() < 2f64.powi(52) => {
            let rounded = round_float(number, decimals, PHP_ROUND_HALF_UP);
            if !rounded.is_finite() {
                return Ok(if rounded.is_nan() { "nan" } else { "inf" }.into());
            }
            format!("{:.*}", places.min(318), rounded.abs())
        }
        Number::Float(number) => round_magnitude(number as i64, decimals).to_string(),
        Number::Int(number) => round_magnitude(number, decimals).to_string(),
    };
    let (whole, fraction) = digits.split_once('.').unwrap_or((&digits, ""));
    let mut text = Text::new(vm);
    if num.to_float() < 0.0 && digits.bytes().any(|digit| digit > b'0') {
        text.push("-")?;
    }
    for (index, group) in whole.as_bytes().rchunks(3).rev().enumerate() {
        text.push_all(&[if index > 0 { thousands_separator.unwrap_or(b",") } else { b"" }, group])?;
    }
    if places > 0 {
        text.push_all(&[decimal_separator.unwrap_or(b"."), fraction.as_bytes()])?;
        text.fill(b'0', places - fraction.len())?;
    }
    Ok(text.string)
}

fn round_magnitude(number: i64, places: i64) -> u128 {
    let unit = 10u128.pow(places.clamp(-30, 0).unsigned_abs() as u32);
    (u128::from(number.unsigned_abs()) + unit / 2) / unit * unit
}

#[class(cases(
    HalfAwayFromZero,
    HalfTowardsZero,
    HalfEven,
    HalfOdd,
    TowardsZero,
    AwayFromZero,
    NegativeInfinity,
    PositiveInfinity
))]
impl RoundingMode {}
