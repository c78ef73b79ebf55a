//! A stream's locks, modes and description, and waiting for several streams at once.

use std::any::Any;
use std::fs::File;
use std::io::IsTerminal;
use std::rc::Rc;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::fs::{FlockOperation, OFlags};

use super::device::waiting;
use super::handle::{Handle, stream_of};
use super::user_wrappers::{self, Instance};
use super::wrappers::{Wrapper, locate};
use super::{Caller, Stream};
use crate::prelude::*;

functions! {
    fdatasync, flock, fsync, stream_get_meta_data | socket_get_status, stream_is_local, stream_isatty, stream_select,
    stream_set_blocking | socket_set_blocking, stream_set_chunk_size, stream_set_read_buffer, stream_set_timeout,
    stream_set_write_buffer | set_file_buffer, stream_supports_lock,
}

constants! { LOCK_SH = 1, LOCK_EX = 2, LOCK_UN = 3, LOCK_NB = 4 }

impl Stream {
    pub fn device_as<T: Any>(&self) -> Option<&T> {
        (&*self.device as &dyn Any).downcast_ref()
    }

    /// `None` if the lock is another's and `operation` says not to wait.
    pub fn lock(&self, caller: Caller, operation: i64) -> Result<Option<bool>> {
        if let Some(instance) = self.device_as::<Instance>() {
            return instance.ask(caller, "stream_lock", vec![operation.into()]).map(Some);
        }
        let Some(file) = self.device.file() else { return Ok(Some(false)) };
        let operation = match (operation & LOCK_UN, operation & LOCK_NB != 0) {
            (LOCK_SH, false) => FlockOperation::LockShared,
            (LOCK_SH, true) => FlockOperation::NonBlockingLockShared,
            (LOCK_EX, false) => FlockOperation::LockExclusive,
            (LOCK_EX, true) => FlockOperation::NonBlockingLockExclusive,
            _ => FlockOperation::Unlock,
        };
        Ok(match waiting(caller.vm, || rustix::fs::flock(file, operation))? {
            Err(error) if error.kind() == std::io::ErrorKind::WouldBlock => None,
            result => Some(result.is_ok()),
        })
    }

    /// Passes an option to a wrapper of the script's, if the stream has one.
    fn set_option(&self, call: &Call, option: i64, first: i64, second: Value) -> Result<Option<bool>> {
        let arguments = vec![option.into(), first.into(), second];
        self.device_as::<Instance>()
            .map(|instance| instance.ask(call.into(), "stream_set_option", arguments))
            .transpose()
    }
}

/// `operation` is the builtin's argument `number`.
pub fn lock(call: &Call, stream: &Stream, number: usize, operation: i64, would_block: Output) -> Result<bool> {
    call.require(operation & LOCK_UN != 0, number, "must be one of LOCK_SH, LOCK_EX, or LOCK_UN")?;
    let outcome = stream.lock(call.into(), operation)?;
    assign(call.vm, would_block, i64::from(outcome.is_none()))?;
    Ok(outcome == Some(true))
}

#[builtin]
fn flock(call: &Call, stream: &Resource, operation: i64, #[default(None)] would_block: Output) -> Result<bool> {
    lock(call, &*stream_of(call, stream)?, 2, operation, would_block)
}

#[builtin]
fn stream_supports_lock(call: &Call, stream: &Resource) -> Result<bool> {
    let stream = stream_of(call, stream)?;
    Ok(stream.device.file().is_some() || stream.device_as::<Instance>().is_some())
}

fn synchronize(call: &Call, stream: &Resource, sync: fn(&File) -> std::io::Result<()>) -> Result<bool> {
    let stream = stream_of(call, stream)?;
    match stream.device.file() {
        Some(file) => Ok(stream.flush(call.into())? && sync(file).is_ok()),
        None => call.warning("Can't fsync this stream!").map(|()| false),
    }
}

#[builtin]
fn fsync(call: &Call, stream: &Resource) -> Result<bool> {
    synchronize(call, stream, File::sync_all)
}

#[builtin]
fn fdatasync(call: &Call, stream: &Resource) -> Result<bool> {
    synchronize(call, stream, File::sync_data)
}

#[builtin]
fn stream_get_meta_data(call: &Call, stream: &Resource) -> Result<Array> {
    let stream = stream_of(call, stream)?;
    let (device, instance) = (&stream.device, stream.device_as::<Instance>());
    let flags = device.file().and_then(|file| rustix::fs::fcntl_getfl(file).ok());
    let is_blocking = flags.is_none_or(|flags| !flags.contains(OFlags::NONBLOCK));
    let is_at_end = if instance.is_some() { stream.is_at_end(call.into())? } else { stream.is_exhausted.get() };
    let is_at_end = is_at_end && (flags.is_some() || stream.unread_bytes() == 0);
    let mut data = device.own_meta_data().unwrap_or_else(|| {
        record([("timed_out", Value::FALSE), ("blocked", is_blocking.into()), ("eof", is_at_end.into())])
    });
    let rest = [
        ("wrapper_data", instance.map(|instance| instance.object.clone().into())),
        ("wrapper_type", stream.wrapper.map(Value::from)),
        ("stream_type", Some(device.kind().into())),
        ("mode", Some(stream.mode.clone().into())),
        ("unread_bytes", Some(stream.unread_bytes().into())),
        ("seekable", Some(device.is_seekable().into())),
        ("uri", stream.uri.borrow().clone().map(Value::from)),
    ];
    rest.into_iter().for_each(|(name, value)| value.into_iter().for_each(|value| data.insert(&Key::from(name), value)));
    Ok(data)
}

#[builtin]
fn stream_is_local(call: &Call, stream: &Value) -> Result<bool> {
    let name = match stream.as_resource() {
        Some(resource) => stream_of(call, resource)?.uri.borrow().clone(),
        None => Some(ops::to_string(call.vm, stream)?),
    };
    let Some(name) = name else { return Ok(false) };
    if ["http://", "https://", "ftp://", "ftps://"].iter().any(|scheme| name.starts_with(scheme.as_bytes())) {
        return Ok(false);
    }
    Ok(match locate(call.into(), &name)? {
        Some(Wrapper::User(wrapper)) => !wrapper.is_url,
        Some(Wrapper::Data) | None => false,
        Some(_) => true,
    })
}

#[builtin]
fn stream_isatty(call: &Call, stream: &Resource) -> Result<bool> {
    Ok(stream_of(call, stream)?.device.file().is_some_and(File::is_terminal))
}

#[builtin]
fn stream_set_blocking(call: &Call, stream: &Resource, enable: bool) -> Result<bool> {
    let stream = stream_of(call, stream)?;
    let Some(file) = stream.device.file() else {
        let answer = stream.set_option(call, user_wrappers::STREAM_OPTION_BLOCKING, enable.into(), Value::NULL)?;
        return Ok(answer.unwrap_or(true));
    };
    // The VM's own writes to standard output have to wait for room, whatever the script asks.
    if matches!(stream.id.get(), 2 | 3) {
        return Ok(true);
    }
    Ok(rustix::io::ioctl_fionbio(file, !enable).is_ok())
}

#[builtin]
fn stream_set_timeout(call: &Call, stream: &Resource, seconds: i64, #[default(0)] microseconds: i64) -> Result<bool> {
    let (seconds, rest) = (seconds.saturating_add(microseconds / 1_000_000), microseconds % 1_000_000);
    let option = user_wrappers::STREAM_OPTION_READ_TIMEOUT;
    Ok(stream_of(call, stream)?.set_option(call, option, seconds, rest.into())?.unwrap_or(false))
}

fn set_buffer(call: &Call, stream: &Resource, option: i64, size: i64) -> Result<Option<bool>> {
    let (mode, size) = match size {
        0 => (user_wrappers::STREAM_BUFFER_NONE, super::CHUNK as i64),
        _ => (user_wrappers::STREAM_BUFFER_FULL, size),
    };
    stream_of(call, stream)?.set_option(call, option, mode, size.into())
}

#[builtin]
fn stream_set_write_buffer(call: &Call, stream: &Resource, size: i64) -> Result<i64> {
    Ok(if set_buffer(call, stream, user_wrappers::STREAM_OPTION_WRITE_BUFFER, size)? == Some(true) { 0 } else { -1 })
}

#[builtin]
fn stream_set_read_buffer(call: &Call, stream: &Resource, size: i64) -> Result<i64> {
    stream_of(call, stream)?.reads_ahead.set(size != 0);
    Ok(if set_buffer(call, stream, user_wrappers::STREAM_OPTION_READ_BUFFER, size)? == Some(false) { -1 } else { 0 })
}

#[builtin]
fn stream_set_chunk_size(call: &Call, stream: &Resource, size: i64) -> Result<usize> {
    call.require(size > 0, 2, POSITIVE)?;
    call.require(size <= i32::MAX.into(), 2, "is too large")?;
    Ok(stream_of(call, stream)?.chunk_size.replace(size as usize))
}

/// A stream in one of `stream_select`'s three arrays.
struct Watched {
    set: usize,
    key: Key,
    value: Value,
    stream: Rc<Handle>,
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
            if let Some(temporary) = stream.device_as::<super::memory::Temporary>() {
                temporary.spill(call.into())?;
            }
            if stream.device.file().is_some() {
                watched.push(Watched { set, key, value, stream });
            } else {
                let kind = stream.device.kind();
                call.warning(format!("Cannot represent a stream of type {kind} as a select()able descriptor"))?;
            }
        }
    }
    Ok(watched)
}

/// Waits for any to be ready, and says which are.
fn wait_for_any(vm: &Vm, watched: &[Watched], timeout: Option<Duration>) -> Result<std::io::Result<Vec<bool>>> {
    const ASKED: [PollFlags; 3] = [PollFlags::IN, PollFlags::OUT, PollFlags::PRI];
    let buffered: Vec<_> = watched.iter().map(|one| one.set == 0 && one.stream.unread_bytes() > 0).collect();
    if buffered.contains(&true) {
        return Ok(Ok(buffered));
    }
    // A descriptor that has hung up would end the wait at once, though it has no urgent data.
    let has_others = watched.iter().any(|one| one.set < 2);
    let polled = watched.iter().filter(|one| one.set < 2 || !has_others);
    let mut polled: Vec<_> =
        polled.filter_map(|one| Some(PollFd::new(one.stream.device.file()?, ASKED[one.set]))).collect();
    let start = Instant::now();
    let outcome = waiting(vm, || {
        let left = timeout.and_then(|timeout| Timespec::try_from(timeout.saturating_sub(start.elapsed())).ok());
        rustix::event::poll(&mut polled, left.as_ref())
    })?;
    let is_ready = |(index, one): (usize, &Watched)| {
        let seen = polled.get(index).map_or(PollFlags::empty(), PollFd::revents);
        if one.set < 2 { !seen.is_empty() } else { seen.contains(PollFlags::PRI) }
    };
    Ok(outcome.map(|_| watched.iter().enumerate().map(is_ready).collect()))
}

#[builtin]
fn stream_select(
    call: &Call,
    read: &Reference,
    write: &Reference,
    except: &Reference,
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
    let ready = wait_for_any(call.vm, &watched, timeout)?;
    let Some(ready) = Caller::from(call).check(b"", "Unable to select: ", ready)? else { return Ok(OrFalse(None)) };
    let ready = || watched.iter().zip(&ready).filter(|(_, is_ready)| **is_ready).map(|(one, _)| one);
    for (set, variable) in sets.into_iter().enumerate().filter(|(_, variable)| !variable.get().is_null()) {
        let own = ready().filter(|one| one.set == set).map(|one| (one.key.clone(), one.value.clone()));
        assign(call.vm, Some(variable), own.collect::<Array>())?;
    }
    Ok(OrFalse(Some(ready().count())))
}
