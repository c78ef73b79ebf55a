//! The time, in the C library's terms.

use crate::date::default_zone;
use crate::date::moment::Moment;
use crate::prelude::*;

#[builtin(returns = "array|float")]
fn gettimeofday(vm: &Vm, #[default(false)] as_float: bool) -> Value {
    let now = Moment::now(default_zone(vm));
    let parts = record([
        ("sec", now.timestamp.into()),
        ("usec", i64::from(now.microsecond).into()),
        ("minuteswest", i64::from(-now.offset() / 60).into()),
        ("dsttime", i64::from(now.is_summer()).into()),
    ]);
    if as_float { (now.timestamp as f64 + f64::from(now.microsecond) / 1e6).into() } else { parts.into() }
}

/// PHP leaves this to the C library, with all its differences between systems.
#[builtin(
    deprecated = "8.2, use date_parse_from_format() (for locale-independent parsing), or IntlDateFormatter::parse() (for locale-dependent parsing) instead"
)]
fn strptime(timestamp: &[u8], format: &[u8]) -> Result<OrFalse<Array>> {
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
