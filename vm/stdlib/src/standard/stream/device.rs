//! What a stream reads from and writes to.

use std::any::Any;
use std::fs::File;
use std::io::{self, SeekFrom};
use std::rc::Rc;

use super::descriptor::Descriptor;
use crate::prelude::*;
use crate::standard::files::status::{self, Status};

/// The builtin that is at work, which messages name.
#[derive(Clone, Copy)]
pub struct Caller<'a> {
    pub vm: &'a Vm,
    pub name: &'static str,
    /// The class of the exception that is thrown in place of a warning.
    pub throws: Option<&'static str>,
}

impl<'a> From<&Call<'a>> for Caller<'a> {
    #[inline]
    fn from(call: &Call<'a>) -> Self {
        Self { vm: call.vm, name: call.builtin.name, throws: None }
    }
}

impl<'a> Caller<'a> {
    pub fn named(vm: &'a Vm, name: &'static str) -> Self {
        Self { vm, name, throws: None }
    }

    pub fn throwing(self, class: &'static str) -> Self {
        Self { throws: Some(class), ..self }
    }

    pub fn warn(self, message: impl AsRef<[u8]>) -> Result<()> {
        self.warn_about(b"", message)
    }

    /// `name(subject): message`.
    pub fn warn_about(self, subject: &[u8], message: impl AsRef<[u8]>) -> Result<()> {
        let text = bytes![self.name, "(", subject, "): ", message];
        self.throws.map_or_else(|| self.vm.warning(&text), |class| Err(Throw::of_class(class, &text)))
    }

    pub fn notice(self, message: impl AsRef<[u8]>) -> Result<()> {
        self.vm.notice(bytes![self.name, "(): ", message])
    }

    /// The result of a system call, or a warning about `subject` whose cause follows `prefix`.
    pub fn check<T>(self, subject: &[u8], prefix: &str, result: Result<T, impl Into<io::Error>>) -> Result<Option<T>> {
        match result {
            Ok(value) => Ok(Some(value)),
            Err(error) => self.warn_about(subject, bytes![prefix, cause(&error.into())]).map(|()| None),
        }
    }
}

/// The system's words for an error, without its number.
pub fn cause(error: &io::Error) -> String {
    error.to_string().split(" (os error").next().unwrap_or_default().into()
}

/// Makes a system call. What was printed goes out first, and a signal ends the script.
pub fn waiting<T, E: Into<io::Error>>(vm: &Vm, mut work: impl FnMut() -> Result<T, E>) -> Result<io::Result<T>> {
    vm.flush()?;
    status::forget(vm);
    loop {
        match work().map_err(E::into) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => vm.poll()?,
            result => return Ok(result),
        }
    }
}

/// Where a seek leads in something of `len` bytes, unless that is before its start.
pub fn position_after(destination: io::SeekFrom, position: usize, len: usize) -> Option<i64> {
    let position = match destination {
        io::SeekFrom::Start(offset) => Some(offset as i64),
        io::SeekFrom::Current(offset) => offset.checked_add(position as i64),
        io::SeekFrom::End(offset) => offset.checked_add(len as i64),
    };
    position.filter(|&position| position >= 0)
}

/// How a read went.
#[derive(Clone, Copy)]
pub struct Read {
    pub is_last: bool,
    pub has_failed: bool,
}

impl Read {
    pub const FAILED: Self = Self { is_last: false, has_failed: true };

    pub fn done(is_last: bool) -> Self {
        Self { is_last, has_failed: false }
    }
}

/// What a script can set on a stream.
#[derive(Clone, Copy)]
pub enum Setting {
    Blocking(bool),
    Timeout {
        seconds: i64,
        microseconds: i64,
    },
    /// The size of the buffer, or zero for none.
    ReadBuffer(i64),
    WriteBuffer(i64),
}

/// What a stream's descriptor is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Selecting,
    /// A child process is to have it.
    Inheriting,
    /// Only to ask about it, which is worth neither a warning nor a temporary file.
    Asking,
}

/// A method that returns `None` has failed, and has raised any warning itself.
pub trait Device: Any {
    /// PHP's `stream_type`.
    fn kind(&self) -> &'static str;

    /// Appends at most `wanted` bytes.
    fn read(&self, _: Caller, _target: &mut Vec<u8>, _wanted: usize) -> Result<Read> {
        Ok(Read { is_last: true, has_failed: true })
    }

    /// Likewise for a reader that already has something to return.
    fn read_more(&self, caller: Caller, target: &mut Vec<u8>, wanted: usize) -> Result<Read> {
        self.read(caller, target, wanted)
    }

    fn write(&self, caller: Caller, _: &[u8]) -> Result<Option<usize>> {
        caller.notice("Stream is not writable").map(|()| None)
    }

    /// Whether the content is the VM's own, so that reading ahead gains nothing.
    fn is_memory(&self) -> bool {
        false
    }

    /// Whether the end has come, though no read has met it.
    fn has_ended(&self, _: Caller) -> Result<bool> {
        Ok(false)
    }

    /// Whether it holds data that its descriptor no longer shows.
    fn has_unread(&self) -> bool {
        false
    }

    fn initial_position(&self) -> i64 {
        0
    }

    fn is_seekable(&self) -> bool {
        false
    }

    /// Returns the new position.
    fn seek(&self, _: Caller, _: SeekFrom) -> Result<Option<i64>> {
        Ok(None)
    }

    fn flush(&self, _: Caller) -> Result<bool> {
        Ok(true)
    }

    /// `None` if the device has no length to change.
    fn truncate(&self, _: Caller, _size: u64) -> Result<Option<bool>> {
        Ok(None)
    }

    fn status(&self, _: Caller) -> Result<Option<Status>> {
        Ok(None)
    }

    /// `None` if the device does not know the setting.
    fn set(&self, _: Caller, _: Setting) -> Result<Option<bool>> {
        Ok(None)
    }

    fn can_lock(&self, _: Caller) -> Result<bool> {
        Ok(self.descriptor().is_some())
    }

    /// `None` if the lock is another's and `operation` says not to wait.
    fn lock(&self, caller: Caller, operation: i64) -> Result<Option<bool>> {
        self.descriptor().map_or(Ok(Some(false)), |descriptor| descriptor.flock(caller.vm, operation))
    }

    /// The file or pipe that it is.
    fn descriptor(&self) -> Option<&Descriptor> {
        None
    }

    /// The descriptor that stands for it, for system calls of the caller's.
    fn lend(&self, caller: Caller, _: Purpose) -> Result<Option<Rc<File>>> {
        self.descriptor().map_or(Ok(None), |descriptor| descriptor.share(caller.vm))
    }

    /// The next name in a directory.
    fn next_entry(&self, _: Caller) -> Result<Option<Str>> {
        Ok(None)
    }

    fn rewind_entries(&self, _: Caller) -> Result<()> {
        Ok(())
    }

    fn is_directory(&self) -> bool {
        false
    }

    /// What `stream_get_meta_data` starts with, given whether a read has met the end.
    fn own_meta_data(&self, _: Caller, _is_exhausted: bool) -> Result<Option<Array>> {
        Ok(None)
    }

    /// Returns the exit status of a process. A device that is dropped without this call still frees what it holds.
    fn close(&self, _: Caller) -> Result<i64> {
        Ok(0)
    }
}

/// The entries that the description of most streams starts with.
pub fn state_entries(has_timed_out: bool, is_blocking: bool, is_at_end: bool) -> Array {
    record([("timed_out", has_timed_out.into()), ("blocked", is_blocking.into()), ("eof", is_at_end.into())])
}
