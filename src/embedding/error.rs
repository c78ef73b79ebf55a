//! Every way in which a call of a VM can fail.

use std::path::PathBuf;
use std::{fmt, io};

use minivm_runtime::{ExceptionSlot, Str, Throw, ThrowKind};

/// Why a call of a [`Vm`](crate::Vm) gave no value. The VM can be used again after any of them, except when the
/// system has refused a large block of memory: then the VM gives up its values, and every call is that [`Error::Fatal`].
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The script called `exit` with this status.
    Exit(i32),
    /// An exception or an error that the script did not catch. A syntax error has the class `ParseError`.
    #[non_exhaustive]
    Thrown {
        /// With its namespace.
        class: String,
        /// As `getMessage()` gives it.
        message: String,
        /// Where it was made.
        file: String,
        /// Zero if no PHP code was running.
        line: u32,
    },
    /// An error that no script can catch, such as passing the memory limit.
    #[non_exhaustive]
    Fatal {
        /// In PHP's words.
        message: String,
        /// Where it happened.
        file: String,
        /// Zero if no PHP code was running.
        line: u32,
    },
    /// The call passed [`Options::time_limit`](crate::Options::time_limit).
    TimedOut,
    /// A script could not be read.
    #[non_exhaustive]
    Read {
        /// As it was given.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// The system refused a thread or a stack for the VM.
    Start(io::Error),
    /// A setting, a function's name or a value cannot be used, for this reason.
    Invalid(String),
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into()
}

impl Error {
    pub(super) fn of(vm: &minivm_runtime::Vm, throw: Throw) -> Self {
        let mut throw = match vm.catchable(throw) {
            Ok(exception) => {
                let slot = |slot: ExceptionSlot| text(&slot.get(&exception).into_str().unwrap_or_default());
                let (class, line) =
                    (text(exception.class().display_name()), ExceptionSlot::Line.get(&exception).as_int());
                let (message, file) = (slot(ExceptionSlot::Message), slot(ExceptionSlot::File));
                return Self::Thrown { class, message, file, line: line.unwrap_or(0) as u32 };
            }
            Err(throw) => throw,
        };
        let (file, line) = vm.place_of(&mut throw).unwrap_or((Str::empty(), 0));
        match throw.kind() {
            &ThrowKind::Exit(status) => Self::Exit(status),
            ThrowKind::Fatal(message) => Self::Fatal { message: text(message), file: text(&file), line },
            // Only a signal is left, and only the time limit sends one.
            _ => Self::TimedOut,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exit(status) => write!(out, "the script exited with status {status}"),
            Self::Thrown { class, message, file, line } => {
                write!(out, "uncaught {class}: {message} in {file} on line {line}")
            }
            Self::Fatal { message, file, line } => write!(out, "fatal error: {message} in {file} on line {line}"),
            Self::TimedOut => write!(out, "the script passed its time limit"),
            Self::Read { path, source } => write!(out, "cannot read {}: {source}", path.display()),
            Self::Start(source) => write!(out, "cannot start a VM: {source}"),
            Self::Invalid(reason) => out.write_str(reason),
        }
    }
}

impl std::error::Error for Error {}
