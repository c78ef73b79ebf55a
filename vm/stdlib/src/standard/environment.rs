//! What surrounds a script: clocks, memory and environment variables.

use std::cell::RefCell;
use std::os::unix::ffi::OsStrExt;
use std::time::{Duration, Instant, SystemTime};

use minivm_runtime::heap;

use crate::core::constants::{SAPI, VERSION};
use crate::pcntl::queue::delivered_signals;
use crate::prelude::*;

register!(Constants(&[("DIRECTORY_SEPARATOR", Constant::String("/")), ("PATH_SEPARATOR", Constant::String(":")),]));

#[builtin(no_side_effects)]
fn phpversion(vm: &Vm, #[default(None)] extension: Option<&[u8]>) -> OrFalse<&'static str> {
    let Some(name) = extension else { return OrFalse(Some(VERSION)) };
    OrFalse(vm.library().extension(name).map(|extension| extension.version.unwrap_or(VERSION)))
}

#[builtin(no_side_effects, returns = "string|false")]
fn php_sapi_name() -> &'static str {
    SAPI
}

#[builtin(returns = "int|false")]
fn getmypid() -> i64 {
    std::process::id().into()
}

pub fn since_epoch() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

#[builtin(returns = "string|float")]
fn microtime(#[default(false)] as_float: bool) -> Value {
    let now = since_epoch();
    let (seconds, fraction) = (now.as_secs(), f64::from(now.subsec_micros()) / 1e6);
    if as_float { (seconds as f64 + fraction).into() } else { format!("{fraction:.8} {seconds}").as_str().into() }
}

#[builtin(returns = "array|int|float|false")]
fn hrtime(#[default(false)] as_number: bool) -> Value {
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the call writes one `timespec`, and is given one.
    unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC, &mut now) };
    match as_number {
        true => (now.tv_sec * 1_000_000_000 + now.tv_nsec).into(),
        false => Array::from_iter([now.tv_sec, now.tv_nsec].map(Value::from)).into(),
    }
}

#[builtin]
fn uniqid(#[default(b"")] prefix: &[u8], #[default(false)] more_entropy: bool) -> Vec<u8> {
    use std::hash::BuildHasher;
    // Waiting for the next microsecond keeps the ids of one process apart.
    let start = since_epoch().as_micros();
    let now = std::iter::repeat_with(since_epoch).find(|now| now.as_micros() != start).unwrap_or_default();
    let noise = std::hash::RandomState::new().hash_one(now) % 1_000_000_000;
    let suffix = if more_entropy { format!("{:.8}", noise as f64 / 1e8) } else { String::new() };
    bytes![prefix, format!("{:08x}{:05x}{suffix}", now.as_secs(), now.subsec_micros())]
}

/// Sleeps in slices, so that an interrupt ends the script soon. Returns what is left when a signal's handler cuts it short.
fn pause(vm: &Vm, duration: Duration) -> Result<Option<Duration>> {
    const SLICE: Duration = Duration::from_millis(20);
    vm.flush()?;
    let (start, signals) = (Instant::now(), delivered_signals());
    while let Some(left) = duration.checked_sub(start.elapsed()) {
        _ = rustix::thread::nanosleep(&left.min(SLICE).try_into().expect("a slice is short"));
        let left = duration.saturating_sub(start.elapsed());
        vm.poll()?;
        if delivered_signals() != signals {
            return Ok(Some(left));
        }
    }
    Ok(None)
}

#[builtin]
fn sleep(call: &Call, seconds: i64) -> Result<i64> {
    call.require(seconds >= 0, 1, NOT_NEGATIVE)?;
    pause(call.vm, Duration::from_secs(seconds as u64)).map(|left| left.map_or(0, |left| left.as_secs() as i64))
}

#[builtin]
fn usleep(call: &Call, microseconds: i64) -> Result<()> {
    call.require(microseconds >= 0, 1, NOT_NEGATIVE)?;
    pause(call.vm, Duration::from_micros(microseconds as u64)).map(drop)
}

#[builtin(returns = "array|bool")]
fn time_nanosleep(call: &Call, seconds: i64, nanoseconds: i64) -> Result<Value> {
    call.require(seconds >= 0, 1, NOT_NEGATIVE).and_then(|()| call.require(nanoseconds >= 0, 2, NOT_NEGATIVE))?;
    if nanoseconds > 999_999_999 {
        return Err(Throw::value_error("Nanoseconds was not in the range 0 to 999 999 999 or seconds was negative"));
    }
    let Some(left) = pause(call.vm, Duration::new(seconds as u64, nanoseconds as u32))? else { return Ok(Value::TRUE) };
    Ok(record([("seconds", (left.as_secs() as i64).into()), ("nanoseconds", i64::from(left.subsec_nanos()).into())])
        .into())
}

#[builtin]
fn time_sleep_until(call: &Call, timestamp: f64) -> Result<bool> {
    match Duration::try_from_secs_f64(timestamp).ok().and_then(|end| end.checked_sub(since_epoch())) {
        Some(mut left) => {
            while let Some(rest) = pause(call.vm, left)? {
                left = rest;
            }
            Ok(true)
        }
        None => {
            call.warning("Argument #1 ($timestamp) must be greater than or equal to the current time").map(|()| false)
        }
    }
}

#[builtin(stays_inside)]
fn memory_get_usage(vm: &Vm, #[default(false)] real_usage: bool) -> usize {
    vm.trim_stack();
    if !real_usage {
        return heap::live();
    }
    heap::release_many_free_pages();
    heap::used()
}

#[builtin(stays_inside)]
fn memory_get_peak_usage(#[default(false)] real_usage: bool) -> usize {
    if real_usage { heap::peak() } else { heap::live_peak() }
}

#[builtin]
fn memory_reset_peak_usage() {
    heap::reset_peak();
}

/// The VM's own copy of the environment, since the process's belongs to whoever embeds it.
struct Variables(RefCell<Array>);

impl Default for Variables {
    fn default() -> Self {
        let variables = std::env::vars_os()
            .map(|(name, value)| (Key::from(Str::new(name.as_bytes())), Value::from(value.as_bytes())));
        Self(RefCell::new(variables.collect()))
    }
}

pub fn variables(vm: &Vm) -> Array {
    vm.state::<Variables>().0.borrow().clone()
}

pub fn variable(vm: &Vm, name: &[u8]) -> Option<Str> {
    variables(vm).get(&Str::new(name))?.into_str().ok()
}

#[builtin(returns = "array|string|false")]
fn getenv(vm: &Vm, #[default(None)] name: Option<&[u8]>, #[default(false)] _local_only: bool) -> OrFalse<Value> {
    OrFalse(name.map_or_else(|| Some(variables(vm).into()), |name| variable(vm, name).map(Value::from)))
}

#[builtin]
fn putenv(call: &Call, assignment: &Str) -> Result<bool> {
    let assignment = &Str::new(&assignment[..memchr::memchr(0, assignment).unwrap_or(assignment.len())]);
    call.require(!matches!(**assignment, [] | [b'=', ..]), 1, "must have a valid syntax")?;
    let variables = call.vm.state::<Variables>();
    match memchr::memchr(b'=', assignment) {
        Some(at) => variables.0.borrow_mut().insert(&Str::new(&assignment[..at]), assignment[at + 1..].into()),
        None => drop(variables.0.borrow_mut().remove(assignment)),
    }
    Ok(true)
}

/// Fails as PHP's does when it cannot load the library, so a script can fall back on something else.
#[builtin]
fn dl(call: &Call, extension_filename: &[u8]) -> Result<bool> {
    let reason = "' (minivm does not support loadable extensions)";
    call.warning(bytes!["Unable to load dynamic library '", extension_filename, reason]).map(|()| false)
}
