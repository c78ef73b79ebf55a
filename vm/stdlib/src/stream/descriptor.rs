//! Files, pipes and the standard streams.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::path::{Path, PathBuf};

use rustix::fs::{Mode, OFlags};

use super::device::{Read, cause, waiting};
use super::handle::Open;
use super::{Caller, Device, Stream};
use crate::files::status::Status;
use crate::prelude::*;
use crate::process::child::Child;

pub const CONSTANTS: Constants = &[
    ("STDIN", Constant::Computed(|_| standard_constant(Standard::Input))),
    ("STDOUT", Constant::Computed(|_| standard_constant(Standard::Output))),
    ("STDERR", Constant::Computed(|_| standard_constant(Standard::Error))),
];

/// Numbered as their resources are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standard {
    Input = 1,
    Output,
    Error,
}

impl Standard {
    pub fn duplicate(self) -> io::Result<File> {
        let copy = |descriptor: BorrowedFd| descriptor.try_clone_to_owned().map(File::from);
        match self {
            Self::Input => copy(io::stdin().as_fd()),
            Self::Output => copy(io::stdout().as_fd()),
            Self::Error => copy(io::stderr().as_fd()),
        }
    }

    pub fn open(self) -> io::Result<Descriptor> {
        let mut descriptor = Descriptor::new(self.duplicate()?);
        descriptor.standard = Some(self);
        Ok(descriptor)
    }
}

fn standard_constant(which: Standard) -> Value {
    let (uri, mode) = match which {
        Standard::Input => ("php://stdin", b"rb"),
        Standard::Output => ("php://stdout", b"wb"),
        Standard::Error => ("php://stderr", b"wb"),
    };
    let Ok(descriptor) = which.open() else { return Value::FALSE };
    let stream = Stream::new(descriptor, Some("PHP"), mode);
    stream.uri.replace(Some(uri.into()));
    Open::with_id(which as i64, stream).resource.into()
}

pub struct Descriptor {
    file: File,
    /// Writes to standard output and error go through the VM, to stay in order with `echo`.
    standard: Option<Standard>,
    /// Whether no call on it waits for another process.
    is_regular: bool,
    is_seekable: bool,
    is_named: bool,
    /// The process at the other end, which closing waits for.
    child: RefCell<Option<Child>>,
    /// Removed on closing.
    temporary: Option<PathBuf>,
}

impl Descriptor {
    pub fn new(file: impl Into<OwnedFd>) -> Self {
        let file = File::from(file.into());
        let is_regular = file.metadata().is_ok_and(|status| status.is_file());
        let is_seekable = is_regular || (&file).stream_position().is_ok();
        Self {
            file,
            standard: None,
            is_regular,
            is_seekable,
            is_named: false,
            child: RefCell::default(),
            temporary: None,
        }
    }

    /// `Err(None)` if the mode is none of `fopen`'s.
    pub fn open(vm: &Vm, path: &Path, mode: &[u8]) -> Result<Result<Self, Option<io::Error>>> {
        let mut flags = match mode.first() {
            Some(b'r') => OFlags::empty(),
            Some(b'w') => OFlags::CREATE | OFlags::TRUNC,
            Some(b'a') => OFlags::CREATE | OFlags::APPEND,
            Some(b'x') => OFlags::CREATE | OFlags::EXCL,
            Some(b'c') => OFlags::CREATE,
            _ => return Ok(Err(None)),
        };
        flags |= match (mode.contains(&b'+'), flags.is_empty()) {
            (true, _) => OFlags::RDWR,
            (false, true) => OFlags::RDONLY,
            (false, false) => OFlags::WRONLY,
        };
        flags.set(OFlags::NONBLOCK, mode.contains(&b'n'));
        let opened = waiting(vm, || rustix::fs::open(path, flags | OFlags::CLOEXEC, Mode::from_raw_mode(0o666)))?;
        Ok(opened.map_err(Some).map(|file| {
            let mut descriptor = Self::new(file);
            descriptor.is_named = true;
            descriptor
        }))
    }

    pub fn of_process(pipe: impl Into<OwnedFd>, child: Child) -> Self {
        let descriptor = Self::new(pipe);
        descriptor.child.replace(Some(child));
        descriptor
    }

    pub fn temporary(file: File, path: PathBuf) -> Self {
        let mut descriptor = Self::new(file);
        (descriptor.is_named, descriptor.temporary) = (true, Some(path));
        descriptor
    }

    fn perform<T>(&self, vm: &Vm, mut work: impl FnMut(&File) -> io::Result<T>) -> Result<io::Result<T>> {
        if self.is_regular { Ok(work(&self.file)) } else { waiting(vm, || work(&self.file)) }
    }

    /// Closes a pipe, so that the process at its other end can finish.
    fn hang_up(&self) {
        if let Ok(nothing) = File::open("/dev/null") {
            // SAFETY: both descriptors are open, and `self.file` goes on owning the one that is replaced.
            unsafe { libc::dup2(nothing.as_raw_fd(), self.file.as_raw_fd()) };
        }
    }
}

fn report(caller: Caller, verb: &str, count: usize, error: &io::Error) -> Result<()> {
    let number = error.raw_os_error().unwrap_or(0);
    caller.notice(format!("{verb} of {count} bytes failed with errno={number} {}", cause(error)))
}

impl Device for Descriptor {
    fn kind(&self) -> &'static str {
        "STDIO"
    }

    fn read(&self, caller: Caller, target: &mut Vec<u8>, wanted: usize) -> Result<Read> {
        target.reserve(wanted);
        let result = self.perform(caller.vm, |file| {
            let count = rustix::io::read(file, &mut target.spare_capacity_mut()[..wanted])?.0.len();
            // SAFETY: the read has initialized this many bytes at the start of the spare capacity.
            unsafe { target.set_len(target.len() + count) };
            Ok(count)
        })?;
        match result {
            Ok(count) => Ok(Read::done(count == 0)),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(Read::done(false)),
            Err(error) => {
                report(caller, "Read", wanted.min(super::CHUNK), &error)?;
                Ok(Read { is_last: error.raw_os_error() != Some(libc::EBADF), has_failed: true })
            }
        }
    }

    fn write(&self, caller: Caller, bytes: &[u8]) -> Result<Option<usize>> {
        let result = match self.standard {
            Some(Standard::Output) => caller.vm.write_standard_output(bytes).map(|()| bytes.len()),
            Some(Standard::Error) => {
                caller.vm.write_error(bytes);
                Ok(bytes.len())
            }
            _ => self.perform(caller.vm, |mut file| file.write(bytes))?,
        };
        match result {
            Ok(count) => Ok(Some(count)),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(Some(0)),
            Err(error) => report(caller, "Write", bytes.len(), &error).map(|()| None),
        }
    }

    fn fills_reads(&self) -> bool {
        self.is_named
    }

    fn initial_position(&self) -> i64 {
        match (self.is_seekable, self.is_named) {
            (false, _) if self.child.borrow().is_some() => 0,
            (false, _) => -1,
            (true, true) => 0,
            (true, false) => (&self.file).stream_position().map_or(0, |position| position as i64),
        }
    }

    fn is_seekable(&self) -> bool {
        self.is_seekable
    }

    fn seek(&self, caller: Caller, destination: SeekFrom) -> Result<Option<i64>> {
        self.flush(caller)?;
        Ok((&self.file).seek(destination).ok().map(|position| position as i64))
    }

    fn flush(&self, caller: Caller) -> Result<bool> {
        if self.standard == Some(Standard::Output) {
            caller.vm.flush()?;
        }
        Ok(true)
    }

    fn truncate(&self, _: Caller, size: u64) -> Result<Option<bool>> {
        Ok(Some(self.file.set_len(size).is_ok()))
    }

    fn status(&self, _: Caller) -> Result<Option<Status>> {
        Ok(self.file.metadata().ok().map(Status::from))
    }

    fn file(&self) -> Option<&File> {
        Some(&self.file)
    }

    fn close(&self, caller: Caller) -> Result<i64> {
        let Some(child) = self.child.take() else { return Ok(0) };
        self.hang_up();
        child.wait(caller.vm)
    }
}

impl Drop for Descriptor {
    fn drop(&mut self) {
        if let Some(path) = &self.temporary {
            _ = fs::remove_file(path);
        }
    }
}
