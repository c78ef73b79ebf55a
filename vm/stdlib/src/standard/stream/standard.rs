//! Standard input, output and error.
//!
//! Where the process is the script's, the three constants are descriptors 0 to 2 themselves, and `php://stdout` and its
//! kin are copies. In a host's process they all stand for the VM's own writers, and for an input that is empty.

use std::fs::File;
use std::io;
use std::os::fd::FromRawFd;
use std::os::unix::fs::FileTypeExt;

use super::descriptor::{Descriptor, duplicate, let_children_inherit, report_failure};
use super::device::Read;
use super::handle::Open;
use super::socket::Socket;
use super::special::PHP_WRAPPER;
use super::{Caller, Device, Stream};
use crate::prelude::*;

/// Numbered as their descriptors are. As a device, one is that of an embedded VM.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Standard {
    Input,
    Output,
    Error,
}

impl Standard {
    pub const ALL: [Self; 3] = [Self::Input, Self::Output, Self::Error];

    /// The VM asks for each once, when a script first names it.
    pub fn constant(self, vm: &Vm, uri: &str, mode: &[u8]) -> Value {
        let stream = if vm.owns_process() {
            // SAFETY: Rust's runtime opens descriptors 0 to 2 before `main`. In a process that is the script's, nothing
            // but this one stream closes them.
            stream_over(vm, unsafe { File::from_raw_fd(self as i32) }, Descriptor::standard, mode)
        } else {
            Stream::new(self, PHP_WRAPPER, mode)
        };
        stream.uri.replace(Some(uri.into()));
        Open::with_id(self as i64 + 1, stream).resource.into()
    }

    pub fn open(self, vm: &Vm, mode: &[u8]) -> Result<io::Result<Stream>> {
        if vm.owns_process() { open_copy(vm, self as i32, mode) } else { Ok(Ok(Stream::new(self, PHP_WRAPPER, mode))) }
    }
}

/// A stream over a copy of one of the process's descriptors.
pub fn open_copy(vm: &Vm, number: i32, mode: &[u8]) -> Result<io::Result<Stream>> {
    vm.flush()?;
    let copy = duplicate(number).and_then(|copy| let_children_inherit(vm, &copy).map(|()| copy));
    Ok(copy.map(|copy| stream_over(vm, copy, Descriptor::new, mode)))
}

fn stream_over(vm: &Vm, file: File, wrap: fn(File) -> Descriptor, mode: &[u8]) -> Stream {
    if file.metadata().is_ok_and(|status| status.file_type().is_socket()) {
        Stream::new(Socket::new(vm, wrap(file), "tcp_socket"), PHP_WRAPPER, b"r+")
    } else {
        Stream::new(wrap(file), PHP_WRAPPER, mode)
    }
}

impl Device for Standard {
    fn kind(&self) -> &'static str {
        "STDIO"
    }

    fn read(&self, _: Caller, _: &mut Vec<u8>, _: usize) -> Result<Read> {
        Ok(Read::done(true))
    }

    fn write(&self, caller: Caller, bytes: &[u8]) -> Result<Option<usize>> {
        let result = match self {
            Self::Input => Err(rustix::io::Errno::BADF.into()),
            Self::Output => caller.vm.write_standard_output(bytes),
            Self::Error => {
                caller.vm.write_error(bytes);
                Ok(())
            }
        };
        match result {
            Ok(()) => Ok(Some(bytes.len())),
            Err(error) => report_failure(caller, "Write", bytes.len(), &error).map(|()| None),
        }
    }

    fn flush(&self, caller: Caller) -> Result<bool> {
        caller.vm.flush().map(|()| true)
    }
}
