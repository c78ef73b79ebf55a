//! Opening, reading, writing and moving in a stream.

use super::handle::{Open, stream_of};
use super::wrappers::{self, Request};
use super::{Caller, Stream, context};
use crate::prelude::*;
use crate::standard::files::require_path;
use crate::standard::string::printf::format_after;
use crate::standard::string::scanning::sscanf;

constants! { SEEK_SET = 0, SEEK_CUR = 1, SEEK_END = 2 }

/// Opens what a builtin's first argument names, or warns. Without a `context` it takes the default one.
pub fn open_argument(
    call: &Call,
    name: &[u8],
    mode: &[u8],
    searches: bool,
    context: Option<&Resource>,
) -> Result<Option<Open>> {
    require_path(call, 1, name)?;
    let context = context::given_or_default(call, context)?;
    wrappers::open(call.into(), name, Request::new(mode, searches, Some(&context)))
}

/// Likewise for the builtins that give a wrapper no context at all.
pub fn open_without_context(call: &Call, name: &[u8], mode: &[u8], searches: bool) -> Result<Option<Open>> {
    require_path(call, 1, name)?;
    wrappers::open(call.into(), name, Request::new(mode, searches, None))
}

#[builtin]
fn fopen(
    call: &Call,
    filename: &[u8],
    mode: &[u8],
    #[default(false)] use_include_path: bool,
    #[default(None)] context: Option<&Resource>,
) -> Result<OrFalse<Resource>> {
    Ok(OrFalse(open_argument(call, filename, mode, use_include_path, context)?.map(|open| open.resource)))
}

#[builtin]
pub fn fclose(call: &Call, stream: &Resource) -> Result<bool> {
    let open = Open::of(call, stream)?;
    if open.device.is_directory() || open.is_being_filtered.get() {
        let message = "cannot close the provided stream, as it must not be manually closed";
        return call.warning(message).map(|()| false);
    }
    open.close(call.into()).map(|_| true)
}

#[builtin]
pub fn feof(call: &Call, stream: &Resource) -> Result<bool> {
    stream_of(call, stream)?.is_at_end(call.into())
}

#[builtin]
fn fflush(call: &Call, stream: &Resource) -> Result<bool> {
    stream_of(call, stream)?.flush(call.into())
}

#[builtin]
pub fn fgetc(call: &Call, stream: &Resource) -> Result<OrFalse<Str>> {
    Ok(OrFalse(stream_of(call, stream)?.read(call.into(), 1)?.filter(|byte| !byte.is_empty())))
}

#[builtin]
pub fn fgets(call: &Call, stream: &Resource, #[default(None)] length: Option<i64>) -> Result<OrFalse<Str>> {
    let stream = stream_of(call, stream)?;
    call.require(length.is_none_or(|length| length > 0), 2, POSITIVE)?;
    stream.read_line(call.into(), length.map_or(usize::MAX, |length| length as usize - 1)).map(OrFalse)
}

#[builtin]
pub fn fread(call: &Call, stream: &Resource, length: i64) -> Result<OrFalse<Str>> {
    let stream = stream_of(call, stream)?;
    call.require(length > 0, 2, POSITIVE)?;
    stream.read(call.into(), length as usize).map(OrFalse)
}

#[builtin(returns = "array|int|false|null")]
fn fscanf(
    call: &Call,
    stream: &Resource,
    format: &[u8],
    #[prefer_reference]
    #[declared("mixed")]
    vars: &[Value],
) -> Result<Value> {
    let stream = Open::of(call, stream).map_err(|_| super::handle::invalid_resource(call, "File-Handle"))?;
    stream.read_line(call.into(), usize::MAX)?.map_or(Ok(Value::FALSE), |line| sscanf(call.vm, &line, format, vars))
}

#[builtin(alias(fputs))]
pub fn fwrite(
    call: &Call,
    stream: &Resource,
    data: &[u8],
    #[default(None)] length: Option<i64>,
) -> Result<OrFalse<usize>> {
    let len = length.map_or(data.len(), |length| length.clamp(0, data.len() as i64) as usize);
    stream_of(call, stream)?.write(call.into(), &data[..len]).map(OrFalse)
}

#[builtin]
fn fprintf(call: &Call, stream: &Resource, format: &[u8], values: &[Value]) -> Result<usize> {
    let (stream, text) = (stream_of(call, stream)?, format_after(call, 2, format, values)?);
    stream.write(call.into(), &text).map(|_| text.len())
}

#[builtin]
fn vfprintf(call: &Call, stream: &Resource, format: &[u8], values: &Array) -> Result<usize> {
    let (stream, text) = (stream_of(call, stream)?, crate::standard::string::printf::vsprintf(call, format, values)?);
    stream.write(call.into(), &text).map(|_| text.len())
}

/// Prints the rest of the stream, and returns its length or -1.
pub fn pass_through(caller: Caller, stream: &Stream) -> Result<i64> {
    let total = stream.pour(caller, usize::MAX, |piece| caller.vm.echo(&piece).map(|()| true))?;
    Ok(total.map_or(-1, |total| total as i64))
}

#[builtin]
pub fn fpassthru(call: &Call, stream: &Resource) -> Result<i64> {
    pass_through(call.into(), &*stream_of(call, stream)?)
}

#[builtin]
pub fn fseek(call: &Call, stream: &Resource, offset: i64, #[default(SEEK_SET)] whence: i64) -> Result<i64> {
    Ok(if stream_of(call, stream)?.seek(call.into(), offset, whence)? { 0 } else { -1 })
}

#[builtin]
pub fn rewind(call: &Call, stream: &Resource) -> Result<bool> {
    let stream = stream_of(call, stream)?;
    if stream.device.is_directory() {
        return stream.device.rewind_entries(call.into()).map(|()| true);
    }
    stream.seek(call.into(), 0, SEEK_SET)
}

#[builtin]
pub fn ftell(call: &Call, stream: &Resource) -> Result<OrFalse<i64>> {
    Ok(OrFalse(Some(stream_of(call, stream)?.position()).filter(|&position| position >= 0)))
}

#[builtin]
fn ftruncate(call: &Call, stream: &Resource, size: i64) -> Result<bool> {
    call.require(size >= 0, 2, NOT_NEGATIVE)?;
    match stream_of(call, stream)?.device.truncate(call.into(), size as u64)? {
        Some(succeeded) => Ok(succeeded),
        None => call.warning("Can't truncate this stream!").map(|()| false),
    }
}

#[builtin]
pub fn fstat(call: &Call, stream: &Resource) -> Result<OrFalse<Array>> {
    Ok(OrFalse(stream_of(call, stream)?.device.status(call.into())?.map(Array::from)))
}

/// Seeks, or warns that `position` cannot be reached.
pub fn start_at(caller: Caller, stream: &Stream, position: i64, (offset, whence): (i64, i64)) -> Result<bool> {
    let has_moved = stream.seek(caller, offset, whence)?;
    if !has_moved {
        caller.warn(format!("Failed to seek to position {position} in the stream"))?;
    }
    Ok(has_moved)
}

fn limit_of(length: Option<i64>) -> usize {
    length.and_then(|length| length.try_into().ok()).unwrap_or(usize::MAX)
}

#[builtin]
fn stream_get_contents(
    call: &Call,
    stream: &Resource,
    #[default(None)] length: Option<i64>,
    #[default(-1)] offset: i64,
) -> Result<OrFalse<Str>> {
    call.require(length.is_none_or(|length| length >= -1), 2, "must be greater than or equal to -1")?;
    let stream = stream_of(call, stream)?;
    let position = stream.position().max(0);
    // A stream that cannot seek can still move forward.
    let movement = if offset > position { (offset - position, SEEK_CUR) } else { (offset, SEEK_SET) };
    if offset >= 0 && offset != position && !start_at(call.into(), &stream, offset, movement)? {
        return Ok(OrFalse(None));
    }
    Ok(OrFalse(Some(stream.read_to_end(call.into(), limit_of(length))?)))
}

/// Returns how much was copied, unless a read or a write failed.
pub fn copy_between(caller: Caller, from: &Stream, to: &Stream, limit: usize) -> Result<Option<usize>> {
    let mut is_whole = true;
    let total = from.pour(caller, limit, |piece| {
        is_whole = to.write(caller, &piece)? == Some(piece.len());
        Ok(is_whole)
    })?;
    Ok(total.filter(|_| is_whole))
}

#[builtin]
fn stream_copy_to_stream(
    call: &Call,
    from: &Resource,
    to: &Resource,
    #[default(None)] length: Option<i64>,
    #[default(0)] offset: i64,
) -> Result<OrFalse<usize>> {
    let (from, to) = (stream_of(call, from)?, stream_of(call, to)?);
    if offset > 0 && !start_at(call.into(), &from, offset, (offset, SEEK_SET))? {
        return Ok(OrFalse(None));
    }
    copy_between(call.into(), &from, &to, limit_of(length)).map(OrFalse)
}

#[builtin]
fn stream_get_line(call: &Call, stream: &Resource, length: i64, #[default(b"")] ending: &[u8]) -> Result<OrFalse<Str>> {
    call.require(length >= 0, 2, NOT_NEGATIVE)?;
    let limit = if length == 0 { super::CHUNK } else { length as usize };
    stream_of(call, stream)?.read_record(call.into(), limit, ending).map(OrFalse)
}
