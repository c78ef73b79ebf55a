//! Sockets, which a script gets from `proc_open` or as a standard stream. Unlike a pipe, one has a time limit.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::rc::Rc;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags};
use rustix::net::{RecvFlags, SendFlags};

use super::descriptor::{Descriptor, append_received, report_failure};
use super::device::{Purpose, Read, Setting, state_entries};
use super::select::wait_until_ready;
use super::{Caller, Device};
use crate::prelude::*;
use crate::standard::files::status::Status;

pub struct Socket {
    pub descriptor: Descriptor,
    kind: &'static str,
    is_blocking: Cell<bool>,
    timeout: Cell<Option<Duration>>,
    /// Whether the last wait ended so.
    has_timed_out: Cell<bool>,
}

/// A negative time is no limit.
fn timeout_of(seconds: i64, microseconds: i64) -> Option<Duration> {
    Some(Duration::from_secs(seconds.try_into().ok()?) + Duration::from_micros(microseconds.try_into().ok()?))
}

fn would_block<T>(result: &io::Result<T>) -> bool {
    result.as_ref().is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
}

impl Socket {
    pub fn new(vm: &Vm, descriptor: Descriptor, kind: &'static str) -> Self {
        let timeout = Cell::new(timeout_of(vm.numeric_setting("default_socket_timeout"), 0));
        Self { descriptor, kind, is_blocking: Cell::new(true), timeout, has_timed_out: Cell::new(false) }
    }

    /// Says whether the socket got ready in time.
    fn wait_for(&self, vm: &Vm, event: PollFlags) -> Result<bool> {
        let Some(file) = self.descriptor.share(vm)? else { return Ok(false) };
        let ready = loop {
            match wait_until_ready(vm, &mut [PollFd::new(&file, event)], self.timeout.get())? {
                Err(error) if error.kind() == std::io::ErrorKind::Interrupted => {}
                ready => break ready,
            }
        };
        self.has_timed_out.set(matches!(ready, Ok(0)));
        Ok(matches!(ready, Ok(1..)))
    }

    fn receive(&self, caller: Caller, target: &mut Vec<u8>, wanted: usize, waits: bool) -> Result<Read> {
        self.has_timed_out.set(false);
        loop {
            let result = self.descriptor.perform(caller.vm, |file| {
                append_received(target, wanted, |room| Ok(rustix::net::recv(file, room, RecvFlags::DONTWAIT)?.0))
            })?;
            if !would_block(&result) {
                return Ok(Read { is_last: !matches!(result, Ok(1..)), has_failed: result.is_err() });
            } else if !waits {
                return Ok(Read::done(false));
            } else if !self.wait_for(caller.vm, PollFlags::IN)? {
                return Ok(Read::FAILED);
            }
        }
    }
}

impl Device for Socket {
    fn kind(&self) -> &'static str {
        self.kind
    }

    fn read(&self, caller: Caller, target: &mut Vec<u8>, wanted: usize) -> Result<Read> {
        self.receive(caller, target, wanted, self.is_blocking.get() && self.timeout.get() != Some(Duration::ZERO))
    }

    fn read_more(&self, caller: Caller, target: &mut Vec<u8>, wanted: usize) -> Result<Read> {
        self.receive(caller, target, wanted, false)
    }

    fn write(&self, caller: Caller, bytes: &[u8]) -> Result<Option<usize>> {
        loop {
            let flags = SendFlags::DONTWAIT | SendFlags::NOSIGNAL;
            let result = self.descriptor.perform(caller.vm, |file| rustix::net::send(file, bytes, flags))?;
            if would_block(&result) {
                if !self.is_blocking.get() {
                    return Ok(Some(0));
                } else if self.wait_for(caller.vm, PollFlags::OUT)? {
                    continue;
                }
            }
            return match result {
                Ok(count) => Ok(Some(count)),
                Err(error) => report_failure(caller, "Send", bytes.len(), &error).map(|()| None),
            };
        }
    }

    fn has_ended(&self, caller: Caller) -> Result<bool> {
        let flags = RecvFlags::DONTWAIT | RecvFlags::PEEK;
        let result = self.descriptor.perform(caller.vm, |file| rustix::net::recv(file, &mut [0], flags))?;
        Ok(!would_block(&result) && !matches!(result, Ok((1.., _))))
    }

    fn status(&self, caller: Caller) -> Result<Option<Status>> {
        self.descriptor.status(caller)
    }

    fn set(&self, caller: Caller, setting: Setting) -> Result<Option<bool>> {
        match setting {
            Setting::Blocking(blocks) => self.is_blocking.set(blocks),
            Setting::Timeout { seconds, microseconds } => {
                self.timeout.set(timeout_of(seconds, microseconds));
                self.has_timed_out.set(false);
                return Ok(Some(true));
            }
            Setting::ReadBuffer(_) | Setting::WriteBuffer(_) => return Ok(None),
        }
        self.descriptor.set(caller, setting)
    }

    fn lend(&self, caller: Caller, _: Purpose) -> Result<Option<Rc<File>>> {
        self.descriptor.share(caller.vm)
    }

    fn own_meta_data(&self, _: Caller, is_exhausted: bool) -> Result<Option<Array>> {
        Ok(Some(state_entries(self.has_timed_out.get(), self.is_blocking.get(), is_exhausted)))
    }

    fn close(&self, caller: Caller) -> Result<i64> {
        self.descriptor.close(caller)
    }
}
