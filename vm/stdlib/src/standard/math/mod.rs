//! Arithmetic and the functions of floats.

pub mod base;
pub mod rounding;

use std::f64::consts;

use crate::prelude::*;

register!(Constants(&[
    ("INF", Constant::Float(f64::INFINITY)),
    ("NAN", Constant::Float(f64::NAN)),
    ("M_E", Constant::Float(consts::E)),
    ("M_LOG2E", Constant::Float(consts::LOG2_E)),
    ("M_LOG10E", Constant::Float(consts::LOG10_E)),
    ("M_LN2", Constant::Float(consts::LN_2)),
    ("M_LN10", Constant::Float(consts::LN_10)),
    ("M_PI", Constant::Float(consts::PI)),
    ("M_PI_2", Constant::Float(consts::FRAC_PI_2)),
    ("M_PI_4", Constant::Float(consts::FRAC_PI_4)),
    ("M_1_PI", Constant::Float(consts::FRAC_1_PI)),
    ("M_2_PI", Constant::Float(consts::FRAC_2_PI)),
    ("M_SQRTPI", Constant::Float(1.772_453_850_905_516)),
    ("M_2_SQRTPI", Constant::Float(consts::FRAC_2_SQRT_PI)),
    ("M_SQRT2", Constant::Float(consts::SQRT_2)),
    ("M_SQRT1_2", Constant::Float(consts::FRAC_1_SQRT_2)),
    ("M_SQRT3", Constant::Float(1.732_050_807_568_877_2)),
    ("M_EULER", Constant::Float(0.577_215_664_901_532_9)),
    ("M_LNPI", Constant::Float(1.144_729_885_849_400_2)),
]));

/// Rust computes these by formulas of its own, which differ from C's in the last digit.
mod c {
    unsafe extern "C" {
        pub safe fn acosh(x: f64) -> f64;
        pub safe fn asinh(x: f64) -> f64;
        pub safe fn atanh(x: f64) -> f64;
    }
}

macro_rules! of_floats {
    ($($name:ident($($parameter:ident),*) -> $result:ty = $body:expr;)*) => {
        $(
            #[builtin(no_side_effects)]
            fn $name($($parameter: f64),*) -> $result {
                $body
            }
        )*
    };
}

of_floats! {
    acos(num) -> f64 = num.acos();
    acosh(num) -> f64 = c::acosh(num);
    asin(num) -> f64 = num.asin();
    asinh(num) -> f64 = c::asinh(num);
    atan(num) -> f64 = num.atan();
    atan2(y, x) -> f64 = y.atan2(x);
    atanh(num) -> f64 = c::atanh(num);
    cos(num) -> f64 = num.cos();
    cosh(num) -> f64 = num.cosh();
    deg2rad(num) -> f64 = num / 180.0 * consts::PI;
    exp(num) -> f64 = num.exp();
    expm1(num) -> f64 = num.exp_m1();
    fdiv(num1, num2) -> f64 = num1 / num2;
    fmod(num1, num2) -> f64 = num1 % num2;
    fpow(num, exponent) -> f64 = num.powf(exponent);
    hypot(x, y) -> f64 = x.hypot(y);
    is_finite(num) -> bool = num.is_finite();
    is_infinite(num) -> bool = num.is_infinite();
    is_nan(num) -> bool = num.is_nan();
    log10(num) -> f64 = num.log10();
    log1p(num) -> f64 = num.ln_1p();
    pi() -> f64 = consts::PI;
    rad2deg(num) -> f64 = num / consts::PI * 180.0;
    sin(num) -> f64 = num.sin();
    sinh(num) -> f64 = num.sinh();
    tan(num) -> f64 = num.tan();
    tanh(num) -> f64 = num.tanh();
}

#[builtin(no_side_effects, inline = Sqrt)]
fn sqrt(num: f64) -> f64 {
    num.sqrt()
}

#[builtin(no_side_effects, inline = Abs)]
fn abs(num: Number) -> Number {
    match num {
        Number::Int(number) if number != i64::MIN => Number::Int(number.abs()),
        _ => Number::Float(num.to_float().abs()),
    }
}

#[builtin(no_side_effects, inline = Intdiv)]
fn intdiv(num1: i64, num2: i64) -> Result<i64> {
    if num2 == 0 {
        return Err(Throw::division_by_zero("Division by zero"));
    }
    num1.checked_div(num2).ok_or_else(|| Throw::arithmetic("Division of PHP_INT_MIN by -1 is not an integer"))
}

#[builtin(no_side_effects, returns = "object|int|float")]
fn pow(vm: &Vm, num: &Value, exponent: &Value) -> Result<Value> {
    ops::binary(vm, ops::BinaryOp::Pow, num, exponent)
}

#[builtin(no_side_effects)]
fn log(call: &Call, num: f64, #[default(consts::E, "M_E")] base: f64) -> Result<f64> {
    Ok(match base {
        consts::E => num.ln(),
        2.0 => num.log2(),
        10.0 => num.log10(),
        1.0 => f64::NAN,
        ..=0.0 => return Err(call.value_error(2, POSITIVE)),
        _ => num.ln() / base.ln(),
    })
}

#[builtin(no_side_effects, inline = Max)]
fn max(call: &Call, value: &Value, values: &[Value]) -> Result<Value> {
    extreme(call, value, values, Ordering::Greater)
}

#[builtin(no_side_effects, inline = Min)]
fn min(call: &Call, value: &Value, values: &[Value]) -> Result<Value> {
    extreme(call, value, values, Ordering::Less)
}

/// The first value that no later one is `better` than.
#[inline(always)]
fn extreme(call: &Call, first: &Value, others: &[Value], better: Ordering) -> Result<Value> {
    if others.is_empty() {
        let mut values = first.as_array().ok_or_else(|| call.wrong_type(1, "array", first))?.values();
        let first = values.next().ok_or_else(|| call.value_error(1, "must contain at least one element"))?;
        return values.try_fold(first, |best, value| {
            Ok(if ops::compare(call.vm, &best, &value)? == better.reverse() { value } else { best })
        });
    }
    if let [second] = others {
        // With two arguments PHP computes `a < b ? a : b` or `a >= b ? a : b`, which differs on ties and NAN.
        let keeps_first = match better {
            Ordering::Less => ops::is_smaller(call.vm, first, second)?,
            _ if Number::of(first).and(Number::of(second)).is_some() => {
                ops::is_smaller_or_equal(call.vm, second, first)?
            }
            _ => ops::compare(call.vm, first, second)?.is_ge(),
        };
        return Ok(if keeps_first { first } else { second }.clone());
    }
    let mut best = first;
    for value in others {
        let is_better = match better {
            Ordering::Less => ops::is_smaller(call.vm, value, best)?,
            _ if Number::of(value).and(Number::of(best)).is_some() => ops::is_smaller(call.vm, best, value)?,
            _ => ops::compare(call.vm, value, best)?.is_gt(),
        };
        if is_better {
            best = value;
        }
    }
    Ok(best.clone())
}
