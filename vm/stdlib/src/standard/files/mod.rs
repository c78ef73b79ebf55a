//! Files by name: here, reading and writing one whole.

pub mod basedir;
pub mod directories;
pub mod glob;
pub mod names;
pub mod paths;
pub mod patterns;
pub mod status;
pub mod temporary;

use crate::prelude::*;
use crate::standard::stream::control::LOCK_EX;
use crate::standard::stream::device::Setting;
use crate::standard::stream::handle::stream_of;
use crate::standard::stream::io::{
    SEEK_END, SEEK_SET, copy_between, open_argument, open_without_context, pass_through, start_at,
};
use crate::standard::stream::{Caller, PLAIN_FILE, Stream, context, csv};

constants! {
    FILE_USE_INCLUDE_PATH = 1, FILE_IGNORE_NEW_LINES = 2, FILE_SKIP_EMPTY_LINES = 4, FILE_APPEND = 8,
    FILE_NO_DEFAULT_CONTEXT = 16,
    #[deprecated = "8.1, as the constant has no effect"] FILE_BINARY = 0,
    #[deprecated = "8.1, as the constant has no effect"] FILE_TEXT = 0,
}

/// The system would take a null byte for the end of the argument `number`.
pub fn require_path(call: &Call, number: usize, path: &[u8]) -> Result<()> {
    call.require(!path.contains(&0), number, "must not contain any null bytes")
}

#[builtin]
fn file_get_contents(
    call: &Call,
    filename: &[u8],
    #[default(false)] use_include_path: bool,
    #[default(None)] context: Option<&Resource>,
    #[default(0)] offset: i64,
    #[default(None)] length: Option<i64>,
) -> Result<OrFalse<Str>> {
    call.require(length.is_none_or(|length| length >= 0), 5, NOT_NEGATIVE)?;
    let Some(open) = open_argument(call, filename, b"rb", use_include_path, context)? else { return Ok(OrFalse(None)) };
    open.using(call.into(), |stream| {
        if stream.device.descriptor().is_some() {
            stream.set(call.into(), Setting::ReadBuffer(0))?;
        }
        let whence = if offset < 0 { SEEK_END } else { SEEK_SET };
        if offset != 0 && !start_at(call.into(), stream, offset, (offset, whence))? {
            return Ok(OrFalse(None));
        }
        Ok(OrFalse(Some(stream.read_to_end(call.into(), length.map_or(usize::MAX, |length| length as usize))?)))
    })
}

#[builtin]
fn file(
    call: &Call,
    filename: &[u8],
    #[default(0)] flags: i64,
    #[default(None)] context: Option<&Resource>,
) -> Result<OrFalse<Array>> {
    const KNOWN: i64 = FILE_USE_INCLUDE_PATH | FILE_IGNORE_NEW_LINES | FILE_SKIP_EMPTY_LINES | FILE_NO_DEFAULT_CONTEXT;
    call.require(flags & !KNOWN == 0, 2, "must be a valid flag value")?;
    let searches = flags & FILE_USE_INCLUDE_PATH != 0;
    let open = match context {
        None if flags & FILE_NO_DEFAULT_CONTEXT != 0 => open_without_context(call, filename, b"rb", searches)?,
        _ => open_argument(call, filename, b"rb", searches, context)?,
    };
    let Some(open) = open else { return Ok(OrFalse(None)) };
    let text = open.clone().using(call.into(), |stream| stream.read_to_end(call.into(), usize::MAX))?;
    let line_end = open.detect_line_end(call.vm, &text);
    let (mut lines, mut rest) = (Array::new(), &text[..]);
    while !rest.is_empty() {
        let line;
        (line, rest) = rest.split_at(memchr::memchr(line_end, rest).map_or(rest.len(), |end| end + 1));
        match csv::without_line_end(line) {
            _ if flags & FILE_IGNORE_NEW_LINES == 0 || !line.ends_with(&[line_end]) => lines.push(line),
            [] if flags & FILE_SKIP_EMPTY_LINES != 0 => {}
            text => lines.push(text),
        }
        call.vm.poll()?;
    }
    Ok(OrFalse(Some(lines)))
}

#[builtin]
fn readfile(
    call: &Call,
    filename: &[u8],
    #[default(false)] use_include_path: bool,
    #[default(None)] context: Option<&Resource>,
) -> Result<OrFalse<i64>> {
    let open = open_argument(call, filename, b"rb", use_include_path, context)?;
    open.map(|open| open.using(call.into(), |stream| pass_through(call.into(), stream))).transpose().map(OrFalse)
}

/// Returns the length, if all of it was written.
fn write_whole(caller: Caller, stream: &Stream, bytes: &[u8]) -> Result<Option<usize>> {
    match stream.write(caller, bytes)? {
        Some(count) if count < bytes.len() => {
            let message = format!("Only {count} of {} bytes written, possibly out of free disk space", bytes.len());
            caller.warn(message).map(|()| None)
        }
        written => Ok(written),
    }
}

/// A wrapper or a filter gets each piece by itself. A file gets them in one write.
fn write_pieces(caller: Caller, stream: &Stream, pieces: &Array) -> Result<Option<usize>> {
    if stream.wrapper.get() == PLAIN_FILE {
        let mut text = Text::new(caller.vm);
        pieces.values().try_for_each(|piece| text.push_value(&piece))?;
        return write_whole(caller, stream, &text.string);
    }
    let mut total = 0;
    for piece in pieces.values() {
        let Some(count) = write_whole(caller, stream, &ops::to_string(caller.vm, &piece)?)? else { return Ok(None) };
        total += count;
    }
    Ok(Some(total))
}

#[builtin]
fn file_put_contents(
    call: &Call,
    filename: &[u8],
    data: &Value,
    #[default(0)] flags: i64,
    #[default(None)] context: Option<&Resource>,
) -> Result<OrFalse<usize>> {
    let caller = Caller::from(call);
    let source = data.as_resource().map(|source| stream_of(call, source)).transpose()?;
    let (appends, locks) = (flags & FILE_APPEND != 0, flags & LOCK_EX != 0);
    if locks && !appends && memchr::memmem::find(filename, b"://").is_some() && !filename.starts_with(b"file://") {
        return call.warning("Exclusive locks may only be set for regular files").map(|()| OrFalse(None));
    }
    // A file that is to be locked is emptied only once it is.
    let mode = if appends {
        b"ab"
    } else if locks {
        b"cb"
    } else {
        b"wb"
    };
    let searches = flags & FILE_USE_INCLUDE_PATH != 0;
    let Some(open) = open_argument(call, filename, mode, searches, context)? else { return Ok(OrFalse(None)) };
    let written = open.using(caller, |stream| {
        if locks && (!stream.device.can_lock(caller)? || stream.device.lock(caller, LOCK_EX)? != Some(true)) {
            return call.warning("Exclusive locks are not supported for this stream").map(|()| None);
        } else if locks && !appends {
            stream.device.truncate(caller, 0)?;
        }
        match (source, data.view()) {
            (Some(source), _) => copy_between(caller, &source, stream, usize::MAX),
            (_, View::Object(object)) if object.class().magic.to_string.is_none() => Ok(None),
            (_, View::Array(pieces)) => write_pieces(caller, stream, pieces),
            _ => write_whole(caller, stream, &ops::to_string(call.vm, data)?),
        }
    });
    written.map(OrFalse)
}

/// Warns of a directory.
fn may_copy(call: &Call, from: &[u8], to: &[u8], context: &Resource) -> Result<bool> {
    let refuse = |which| call.warning(format!("The {which} argument to copy() function cannot be a directory"));
    let Some(source) = status::look_up_afresh(call.into(), from, 0, context)? else { return Ok(true) };
    if source.is_directory() {
        return refuse("first").map(|()| false);
    }
    let Some(target) = status::look_up_afresh(call.into(), to, status::QUIET, context)? else { return Ok(true) };
    if target.is_directory() {
        return refuse("second").map(|()| false);
    }
    Ok(from != to && !source.is_same_file(target))
}

#[builtin]
pub fn copy(call: &Call, from: &[u8], to: &[u8], #[default(None)] context: Option<&Resource>) -> Result<bool> {
    require_path(call, 1, from).and_then(|()| require_path(call, 2, to))?;
    let caller = Caller::from(call);
    if !may_copy(call, from, to, &context::given_or_default(call, context)?)? {
        return Ok(false);
    }
    let Some(source) = open_argument(call, from, b"rb", false, context)? else { return Ok(false) };
    let Some(target) = open_argument(call, to, b"wb", false, context)? else { return Ok(false) };
    let copied = target
        .using(caller, |target| source.using(caller, |source| copy_between(caller, source, target, usize::MAX)))?;
    Ok(copied.is_some())
}

#[builtin]
fn md5_file(call: &Call, filename: &[u8], #[default(false)] binary: bool) -> Result<OrFalse<Str>> {
    crate::hash::files::digest_of_file(call, b"md5", filename, binary)
}

#[builtin]
fn sha1_file(call: &Call, filename: &[u8], #[default(false)] binary: bool) -> Result<OrFalse<Str>> {
    crate::hash::files::digest_of_file(call, b"sha1", filename, binary)
}
