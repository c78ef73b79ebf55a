//! Files and pipes.
//!
//! What `echo` has buffered must be out before anything else happens outside the process. So a descriptor gives its file
//! only through [`Descriptor::perform`] and [`Descriptor::share`], which both see to that.

use std::cell::{Cell, RefCell};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::os::fd::{FromRawFd, IntoRawFd, OwnedFd};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustix::fs::{FlockOperation, Mode, OFlags};
use rustix::io::{Errno, FdFlags};

use super::control::{LOCK_EX, LOCK_NB, LOCK_SH, LOCK_UN};
use super::device::{Read, Setting, cause, state_entries, waiting};
use super::{CHUNK, Caller, Device, LARGEST_READ};
use crate::prelude::*;
use crate::standard::files::status::Status;
use crate::standard::process::spawn::Child;

pub struct Descriptor {
    /// Until it is closed.
    file: RefCell<Option<Rc<File>>>,
    /// Whether no call on it waits for another process.
    is_regular: bool,
    is_seekable: bool,
    initial_position: i64,
    /// Whether it is the process's standard input, output or error, which only `fclose` closes.
    is_of_process: Cell<bool>,
    /// The process at the other end, which closing waits for.
    child: RefCell<Option<Child>>,
    /// Removed on closing.
    temporary: Option<PathBuf>,
}

/// The flags that one of `fopen`'s modes stands for. As in PHP, children inherit the file unless the mode has an `e`,
/// but the children of a host must not.
pub fn flags_of(vm: &Vm, mode: &[u8]) -> Option<OFlags> {
    let mut flags = match mode.first()? {
        b'r' => OFlags::empty(),
        b'w' => OFlags::CREATE | OFlags::TRUNC,
        b'a' => OFlags::CREATE | OFlags::APPEND,
        b'x' => OFlags::CREATE | OFlags::EXCL,
        b'c' => OFlags::CREATE,
        _ => return None,
    };
    flags |= match (mode.contains(&b'+'), flags.is_empty()) {
        (true, _) => OFlags::RDWR,
        (false, true) => OFlags::RDONLY,
        (false, false) => OFlags::WRONLY,
    };
    flags.set(OFlags::NONBLOCK, mode.contains(&b'n'));
    flags.set(OFlags::CLOEXEC, mode.contains(&b'e') || !vm.owns_process());
    Some(flags)
}

/// A copy of one of the process's descriptors, with the lowest number that is free.
pub fn duplicate(number: i32) -> io::Result<File> {
    // SAFETY: the call takes no pointers, and returns either -1 or a descriptor that nothing owns.
    unsafe {
        match libc::fcntl(number, libc::F_DUPFD_CLOEXEC, 0) {
            -1 => Err(io::Error::last_os_error()),
            copy => Ok(File::from_raw_fd(copy)),
        }
    }
}

/// Lets child processes inherit the file, unless the process is a host's.
pub fn let_children_inherit(vm: &Vm, file: &File) -> io::Result<()> {
    if vm.owns_process() {
        rustix::io::fcntl_setfd(file, FdFlags::empty())?;
    }
    Ok(())
}

/// Appends what `receive` puts into the room that it is given, and returns how much that is.
pub fn append_received<E>(
    target: &mut Vec<u8>,
    wanted: usize,
    receive: impl FnOnce(&mut [u8]) -> Result<usize, E>,
) -> Result<usize, E> {
    let kept = target.len();
    target.resize(kept + wanted.min(LARGEST_READ), 0);
    let result = receive(&mut target[kept..]);
    target.truncate(kept + result.as_ref().unwrap_or(&0));
    result
}

impl Descriptor {
    pub fn new(file: impl Into<OwnedFd>) -> Self {
        let mut file = File::from(file.into());
        let position = file.stream_position().ok();
        Self {
            is_regular: position.is_some() && file.metadata().is_ok_and(|status| status.is_file()),
            is_seekable: position.is_some(),
            initial_position: position.map_or(-1, |position| position as i64),
            file: RefCell::new(Some(Rc::new(file))),
            is_of_process: Cell::new(false),
            child: RefCell::default(),
            temporary: None,
        }
    }

    pub fn open(vm: &Vm, path: &Path, flags: OFlags) -> Result<io::Result<Self>> {
        Ok(waiting(vm, || rustix::fs::open(path, flags, Mode::from_raw_mode(0o666)))?.map(Self::new))
    }

    /// One of the process's three standard descriptors itself.
    pub fn standard(file: File) -> Self {
        let descriptor = Self::new(file);
        descriptor.is_of_process.set(true);
        descriptor
    }

    pub fn of_child(pipe: impl Into<OwnedFd>, child: Child) -> Self {
        let mut descriptor = Self::new(pipe);
        descriptor.initial_position = 0;
        descriptor.child.replace(Some(child));
        descriptor
    }

    pub fn temporary(file: File, path: PathBuf) -> Self {
        let mut descriptor = Self::new(file);
        descriptor.temporary = Some(path);
        descriptor
    }

    pub fn is_regular(&self) -> bool {
        self.is_regular
    }

    /// Makes a system call on the file.
    pub fn perform<T, E: Into<io::Error>>(
        &self,
        vm: &Vm,
        mut work: impl FnMut(&File) -> Result<T, E>,
    ) -> Result<io::Result<T>> {
        let file = self.file.borrow().clone();
        file.map_or_else(|| Ok(Err(Errno::BADF.into())), |file| waiting(vm, || work(&file)))
    }

    /// The file, for a system call that is about to be made on several.
    pub fn share(&self, vm: &Vm) -> Result<Option<Rc<File>>> {
        vm.flush()?;
        Ok(self.file.borrow().clone())
    }

    /// Lets closing the stream close the descriptor even if it is a standard one.
    pub fn take_from_process(&self) {
        self.is_of_process.set(false);
    }

    /// `None` if the lock is another's and `operation` says not to wait.
    pub fn flock(&self, vm: &Vm, operation: i64) -> Result<Option<bool>> {
        let operation = match (operation & LOCK_UN, operation & LOCK_NB != 0) {
            (LOCK_SH, false) => FlockOperation::LockShared,
            (LOCK_SH, true) => FlockOperation::NonBlockingLockShared,
            (LOCK_EX, false) => FlockOperation::LockExclusive,
            (LOCK_EX, true) => FlockOperation::NonBlockingLockExclusive,
            _ => FlockOperation::Unlock,
        };
        Ok(match self.perform(vm, |file| rustix::fs::flock(file, operation))? {
            Err(error) if error.kind() == ErrorKind::WouldBlock => None,
            result => Some(result.is_ok()),
        })
    }

    /// Closing is a system call too: it gives up a lock, or tells a reader that nothing more will come.
    fn release(&self) {
        minivm_runtime::flush_before_closing();
        if let Some(file) = self.file.take().and_then(Rc::into_inner)
            && self.is_of_process.get()
        {
            _ = file.into_raw_fd();
        }
    }
}

pub fn report_failure(caller: Caller, verb: &str, count: usize, error: &io::Error) -> Result<()> {
    let number = error.raw_os_error().unwrap_or(0);
    caller.notice(format!("{verb} of {count} bytes failed with errno={number} {}", cause(error)))
}

impl Device for Descriptor {
    fn kind(&self) -> &'static str {
        "STDIO"
    }

    fn read(&self, caller: Caller, target: &mut Vec<u8>, wanted: usize) -> Result<Read> {
        match self.perform(caller.vm, |file| append_received(target, wanted, |room| rustix::io::read(file, room)))? {
            Ok(count) => Ok(Read::done(count == 0)),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(Read::done(false)),
            Err(error) => {
                // PHP would have asked a regular file for one chunk only.
                report_failure(caller, "Read", if self.is_regular { wanted.min(CHUNK) } else { wanted }, &error)?;
                Ok(Read { is_last: error.raw_os_error() != Some(libc::EBADF), has_failed: true })
            }
        }
    }

    fn write(&self, caller: Caller, bytes: &[u8]) -> Result<Option<usize>> {
        match self.perform(caller.vm, |mut file| file.write(bytes))? {
            // A signal that cuts a write short must not wait for the rest.
            Ok(count) if count < bytes.len() => caller.vm.poll().map(|()| Some(count)),
            Ok(count) => Ok(Some(count)),
            Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(Some(0)),
            Err(error) => report_failure(caller, "Write", bytes.len(), &error).map(|()| None),
        }
    }

    fn initial_position(&self) -> i64 {
        self.initial_position
    }

    fn is_seekable(&self) -> bool {
        self.is_seekable
    }

    fn seek(&self, caller: Caller, destination: SeekFrom) -> Result<Option<i64>> {
        Ok(self.perform(caller.vm, |mut file| file.seek(destination))?.ok().map(|position| position as i64))
    }

    fn flush(&self, caller: Caller) -> Result<bool> {
        Ok(self.share(caller.vm)?.is_some())
    }

    fn truncate(&self, caller: Caller, size: u64) -> Result<Option<bool>> {
        Ok(Some(self.perform(caller.vm, |file| file.set_len(size))?.is_ok()))
    }

    fn status(&self, caller: Caller) -> Result<Option<Status>> {
        Ok(self.perform(caller.vm, File::metadata)?.ok().map(Status::from))
    }

    fn set(&self, caller: Caller, setting: Setting) -> Result<Option<bool>> {
        Ok(match setting {
            Setting::Blocking(blocks) => {
                Some(self.perform(caller.vm, |file| rustix::io::ioctl_fionbio(file, !blocks))?.is_ok())
            }
            // For these PHP has a C stream, whose buffer can be set but is never used.
            Setting::WriteBuffer(_) => Some(self.is_of_process.get() || self.child.borrow().is_some()),
            Setting::ReadBuffer(_) | Setting::Timeout { .. } => None,
        })
    }

    fn descriptor(&self) -> Option<&Descriptor> {
        Some(self)
    }

    fn own_meta_data(&self, caller: Caller, is_exhausted: bool) -> Result<Option<Array>> {
        let flags = self.perform(caller.vm, |file| rustix::fs::fcntl_getfl(file))?;
        Ok(Some(state_entries(false, !flags.is_ok_and(|flags| flags.contains(OFlags::NONBLOCK)), is_exhausted)))
    }

    fn close(&self, caller: Caller) -> Result<i64> {
        self.release();
        self.child.take().map_or(Ok(0), |child| child.wait(caller.vm))
    }
}

impl Drop for Descriptor {
    fn drop(&mut self) {
        self.release();
        if let Some(path) = &self.temporary {
            _ = fs::remove_file(path);
        }
    }
}
