//! A stream's locks, modes and description.

use std::fs::File;
use std::io::IsTerminal;

use super::device::{Purpose, Setting, state_entries};
use super::handle::stream_of;
use super::user_wrappers::Instance;
use super::wrappers::locate;
use super::{Caller, Stream};
use crate::prelude::*;

constants! { LOCK_SH = 1, LOCK_EX = 2, LOCK_UN = 3, LOCK_NB = 4 }

impl Stream {
    /// Says whether the setting was taken, if the stream knows it.
    pub fn set(&self, caller: Caller, setting: Setting) -> Result<Option<bool>> {
        match (self.device.set(caller, setting)?, setting) {
            (None, Setting::ReadBuffer(size)) => {
                self.reads_ahead.set(size != 0);
                Ok(Some(true))
            }
            (answer, _) => Ok(answer),
        }
    }
}

/// `operation` is the builtin's argument `number`.
pub fn lock(call: &Call, stream: &Stream, number: usize, operation: i64, would_block: Output) -> Result<bool> {
    call.require(operation & LOCK_UN != 0, number, "must be one of LOCK_SH, LOCK_EX, or LOCK_UN")?;
    let outcome = stream.device.lock(call.into(), operation)?;
    assign(call.vm, would_block, i64::from(outcome.is_none()))?;
    Ok(outcome == Some(true))
}

#[builtin]
fn flock(call: &Call, stream: &Resource, operation: i64, #[default(None)] would_block: Output) -> Result<bool> {
    lock(call, &*stream_of(call, stream)?, 2, operation, would_block)
}

#[builtin]
fn stream_supports_lock(call: &Call, stream: &Resource) -> Result<bool> {
    stream_of(call, stream)?.device.can_lock(call.into())
}

fn synchronize(call: &Call, stream: &Resource, sync: fn(&File) -> std::io::Result<()>) -> Result<bool> {
    let stream = stream_of(call, stream)?;
    match stream.device.descriptor() {
        Some(descriptor) => Ok(stream.flush(call.into())? && descriptor.perform(call.vm, sync)?.is_ok()),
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

#[builtin(alias(socket_get_status))]
fn stream_get_meta_data(call: &Call, stream: &Resource) -> Result<Array> {
    let stream = stream_of(call, stream)?;
    let (device, instance) = (&stream.device, stream.device_as::<Instance>());
    let mut data = match device.own_meta_data(call.into(), stream.is_exhausted.get())? {
        Some(own) => own,
        None => state_entries(false, true, stream.is_at_end(call.into())?),
    };
    let rest = [
        ("wrapper_data", instance.map(|instance| instance.object.clone().into())),
        ("wrapper_type", stream.wrapper.get().map(Value::from)),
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
fn stream_is_local(call: &Call, #[declared("")] stream: &Value) -> Result<bool> {
    let name = match stream.as_resource() {
        Some(resource) => stream_of(call, resource)?.uri.borrow().clone(),
        None => Some(ops::to_string(call.vm, stream)?),
    };
    let Some(name) = name else { return Ok(false) };
    if ["http://", "https://", "ftp://", "ftps://"].iter().any(|scheme| name.starts_with(scheme.as_bytes())) {
        return Ok(false);
    }
    Ok(locate(call.into(), &name)?.is_some_and(|wrapper| !wrapper.is_url()))
}

#[builtin]
fn stream_isatty(call: &Call, stream: &Resource) -> Result<bool> {
    Ok(stream_of(call, stream)?.lend(call.into(), Purpose::Asking)?.is_some_and(|file| file.is_terminal()))
}

#[builtin(alias(socket_set_blocking))]
fn stream_set_blocking(call: &Call, stream: &Resource, enable: bool) -> Result<bool> {
    Ok(stream_of(call, stream)?.set(call.into(), Setting::Blocking(enable))?.unwrap_or(true))
}

#[builtin]
fn stream_set_timeout(call: &Call, stream: &Resource, seconds: i64, #[default(0)] microseconds: i64) -> Result<bool> {
    let (seconds, microseconds) = (seconds.saturating_add(microseconds / 1_000_000), microseconds % 1_000_000);
    Ok(stream_of(call, stream)?.set(call.into(), Setting::Timeout { seconds, microseconds })?.unwrap_or(false))
}

fn set_buffer(call: &Call, stream: &Resource, setting: Setting) -> Result<i64> {
    Ok(if stream_of(call, stream)?.set(call.into(), setting)? == Some(true) { 0 } else { -1 })
}

#[builtin(alias(set_file_buffer))]
fn stream_set_write_buffer(call: &Call, stream: &Resource, size: i64) -> Result<i64> {
    set_buffer(call, stream, Setting::WriteBuffer(size))
}

#[builtin]
fn stream_set_read_buffer(call: &Call, stream: &Resource, size: i64) -> Result<i64> {
    set_buffer(call, stream, Setting::ReadBuffer(size))
}

#[builtin]
fn stream_set_chunk_size(call: &Call, stream: &Resource, size: i64) -> Result<usize> {
    call.require(size > 0, 2, POSITIVE)?;
    call.require(size <= i32::MAX.into(), 2, "is too large")?;
    Ok(stream_of(call, stream)?.chunk_size.replace(size as usize))
}

#[builtin(deprecated = "8.5, use stream_set_timeout() instead")]
fn socket_set_timeout(call: &Call, stream: &Resource, seconds: i64, #[default(0)] microseconds: i64) -> Result<bool> {
    stream_set_timeout(call, stream, seconds, microseconds)
}
