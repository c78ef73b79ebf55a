//! Waiting for several streams at once.

use std::fs::File;
use std::io;
use std::rc::Rc;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};

use super::Caller;
use super::device::{Purpose, waiting};
use super::handle::{Handle, stream_of};
use crate::prelude::*;

/// Returns how many of the descriptors are ready, which is none if the time has run out.
pub fn wait_until_ready(vm: &Vm, polled: &mut [PollFd], timeout: Option<Duration>) -> Result<io::Result<usize>> {
    let (start, signals) = (Instant::now(), crate::pcntl::queue::delivered_signals());
    let outcome = waiting(vm, || {
        if crate::pcntl::queue::delivered_signals() != signals {
            return Ok(None);
        }
        let left = timeout.and_then(|timeout| Timespec::try_from(timeout.saturating_sub(start.elapsed())).ok());
        rustix::event::poll(polled, left.as_ref()).map(Some)
    });
    Ok(outcome?.and_then(|count| count.ok_or(rustix::io::Errno::INTR.into())))
}

/// A stream in one of `stream_select`'s three arrays.
struct Watched {
    set: usize,
    key: Key,
    value: Value,
    stream: Rc<Handle>,
    file: Rc<File>,
}

fn watched_streams(call: &Call, sets: [&Reference; 3]) -> Result<Vec<Watched>> {
    let mut watched = Vec::new();
    for (set, array) in sets.map(Reference::get).iter().enumerate().filter(|(_, array)| !array.is_null()) {
        let array = array.as_array().ok_or_else(|| call.wrong_type(set + 1, "?array", array))?;
        for (key, value) in array.iter() {
            let Some(resource) = value.as_resource() else {
                let name = call.builtin.name;
                return Err(Throw::type_error(format!("{name}(): supplied argument is not a valid stream resource")));
            };
            let stream = stream_of(call, resource)?;
            if let Some(file) = stream.lend(call.into(), Purpose::Selecting)? {
                watched.push(Watched { set, key, value, stream, file });
            }
        }
    }
    Ok(watched)
}

/// Waits for any to be ready, and says which are.
fn wait_for_any(caller: Caller, watched: &[Watched], timeout: Option<Duration>) -> Result<io::Result<Vec<bool>>> {
    const ASKED: [PollFlags; 3] = [PollFlags::IN, PollFlags::OUT, PollFlags::PRI];
    let buffered: Vec<_> = watched
        .iter()
        .map(|one| one.set == 0 && (one.stream.unread_bytes() > 0 || one.stream.device.has_unread()))
        .collect();
    if buffered.contains(&true) {
        return Ok(Ok(buffered));
    }
    // A descriptor that has hung up would end the wait at once, though it has no urgent data.
    let has_others = watched.iter().any(|one| one.set < 2);
    let polled = watched.iter().filter(|one| one.set < 2 || !has_others);
    let mut polled: Vec<_> = polled.map(|one| PollFd::new(&one.file, ASKED[one.set])).collect();
    if let Err(error) = wait_until_ready(caller.vm, &mut polled, timeout)? {
        return Ok(Err(error));
    }
    let mut ready = Vec::new();
    for (index, one) in watched.iter().enumerate() {
        let seen = polled.get(index).map_or(PollFlags::empty(), PollFd::revents);
        let is_ready = if one.set < 2 { !seen.is_empty() } else { seen.contains(PollFlags::PRI) };
        // PHP asks a wrapper for its descriptor a second time.
        ready.push(one.stream.lend(caller, Purpose::Selecting)?.is_some() && is_ready);
    }
    Ok(Ok(ready))
}

#[builtin]
fn stream_select(
    call: &Call,
    #[declared("?array")] read: &Reference,
    #[declared("?array")] write: &Reference,
    #[declared("?array")] except: &Reference,
    seconds: Option<i64>,
    #[default(None)] microseconds: Option<i64>,
) -> Result<OrFalse<usize>> {
    let sets = [read, write, except];
    let watched = watched_streams(call, sets)?;
    if watched.is_empty() {
        return Err(Throw::value_error("No stream arrays were passed"));
    }
    let microseconds = microseconds.unwrap_or(0);
    call.require(seconds.is_some() || microseconds == 0, 5, "must be null when argument #4 ($seconds) is null")?;
    call.require(seconds.is_none_or(|seconds| seconds >= 0), 4, NOT_NEGATIVE)?;
    call.require(microseconds >= 0, 5, NOT_NEGATIVE)?;
    let timeout =
        seconds.map(|seconds| Duration::from_secs(seconds as u64) + Duration::from_micros(microseconds as u64));
    let ready = wait_for_any(call.into(), &watched, timeout)?;
    let number = ready.as_ref().err().and_then(io::Error::raw_os_error).unwrap_or(0);
    let prefix = if number == 0 { String::new() } else { format!("Unable to select [{number}]: ") };
    let Some(ready) = Caller::from(call).check(b"", &prefix, ready)? else { return Ok(OrFalse(None)) };
    let ready = || watched.iter().zip(&ready).filter(|(_, is_ready)| **is_ready).map(|(one, _)| one);
    for (set, variable) in sets.into_iter().enumerate().filter(|(_, variable)| !variable.get().is_null()) {
        let own = ready().filter(|one| one.set == set).map(|one| (one.key.clone(), one.value.clone()));
        assign(call.vm, Some(variable), own.collect::<Array>())?;
    }
    Ok(OrFalse(Some(ready().count())))
}
