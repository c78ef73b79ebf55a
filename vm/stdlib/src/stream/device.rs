//! What a stream reads from and writes to.

use std::any::Any;
use std::fs::File;
use std::io::{self, SeekFrom};

use crate::files::status::Status;
use crate::prelude::*;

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

impl Caller<'_> {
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

/// Makes a system call that may wait. What was printed goes out first, and a signal ends the script.
pub fn waiting<T, E: Into<io::Error>>(vm: &Vm, mut work: impl FnMut() -> Result<T, E>) -> Result<io::Result<T>> {
    vm.flush()?;
    loop {
        match work().map_err(E::into) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => vm.poll()?,
            result => return Ok(result),
        }
    }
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

/// A method that returns `None` has failed, and has raised any warning itself.
pub trait Device: Any {
    /// PHP's `stream_type`.
    fn kind(&self) -> &'static str;

    /// Appends at most `wanted` bytes.
    fn read(&self, _: Caller, _target: &mut Vec<u8>, _wanted: usize) -> Result<Read> {
        Ok(Read { is_last: true, has_failed: true })
    }

    fn write(&self, caller: Caller, _: &[u8]) -> Result<Option<usize>> {
        caller.notice("Stream is not writable").map(|()| None)
    }

    /// Whether `fread` goes on until it has all that it was asked for.
    fn fills_reads(&self) -> bool {
        false
    }

    /// Whether `fread` reads ahead.
    fn is_buffered(&self) -> bool {
        true
    }

    /// Whether the end has come, though no read has met it.
    fn has_ended(&self, _: Caller) -> Result<bool> {
        Ok(false)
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

    fn file(&self) -> Option<&File> {
        None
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

    /// What `stream_get_meta_data` starts with.
    fn own_meta_data(&self) -> Option<Array> {
        None
    }

    /// Returns the exit status of a process. A device that is dropped without this call still frees what it holds.
    fn close(&self, _: Caller) -> Result<i64> {
        Ok(0)
    }
}
