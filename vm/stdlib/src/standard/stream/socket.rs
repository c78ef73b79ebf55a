//! Sockets. Unlike a pipe, one has a time limit, and may be encrypted.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::rc::Rc;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags};
use rustix::net::RecvFlags;

use super::descriptor::{Descriptor, append_received, report_failure};
use super::device::{Purpose, Read, Setting, state_entries};
use super::select::wait_until_ready;
use super::{Caller, Device};
use crate::prelude::*;
use crate::standard::files::status::Status;
use crate::standard::network::encryption::{self, Security, Wire};

pub struct Socket {
    pub descriptor: Descriptor,
    kind: &'static str,
    is_blocking: Cell<bool>,
    pub timeout: Cell<Option<Duration>>,
    /// Whether the last wait ended so.
    has_timed_out: Cell<bool>,
    pub security: Security,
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
        Self {
            descriptor,
            kind,
            is_blocking: Cell::new(true),
            timeout,
            has_timed_out: Cell::new(false),
            security: Security::default(),
        }
    }

    pub fn is_blocking(&self) -> bool {
        self.is_blocking.get()
    }

    /// A signal that a script handles ends the wait.
    pub fn wait(&self, vm: &Vm, event: PollFlags, limit: Option<Duration>) -> Result<io::Result<()>> {
        let Some(file) = self.descriptor.share(vm)? else { return Ok(Err(rustix::io::Errno::BADF.into())) };
        let ready = wait_until_ready(vm, &mut [PollFd::new(&file, event)], limit)?;
        Ok(ready.and_then(|count| if count > 0 { Ok(()) } else { Err(rustix::io::Errno::TIMEDOUT.into()) }))
    }

    /// Says whether the socket got ready within its own time limit.
    pub fn wait_for(&self, vm: &Vm, event: PollFlags) -> Result<bool> {
        loop {
            let failure = self.wait(vm, event, self.timeout.get())?.err().map(|error| error.kind());
            if failure != Some(ErrorKind::Interrupted) {
                self.has_timed_out.set(failure == Some(ErrorKind::TimedOut));
                return Ok(failure.is_none());
            }
        }
    }

    /// Does `work` under another time limit.
    pub fn within<T>(&self, limit: Option<Duration>, work: impl FnOnce() -> T) -> T {
        let usual = self.timeout.replace(limit);
        let result = work();
        self.timeout.set(usual);
        result
    }

    pub fn end_encryption(&self, vm: &Vm) -> Result<()> {
        if let Some(mut layer) = self.security.layer.take() {
            self.descriptor.share(vm)?.inspect(|file| layer.say_goodbye(&mut Wire(file)));
        }
        Ok(())
    }

    fn receive(&self, caller: Caller, target: &mut Vec<u8>, wanted: usize, waits: bool) -> Result<Read> {
        self.has_timed_out.set(false);
        loop {
            let result = self.descriptor.perform(caller.vm, |file| {
                append_received(target, wanted, |room| match &mut *self.security.layer.borrow_mut() {
                    Some(layer) => layer.receive(&mut Wire(file), room),
                    None => io::Read::read(&mut Wire(file), room),
                })
            })?;
            if let Some(error) = result.as_ref().err().filter(|error| error.kind() == ErrorKind::InvalidData) {
                encryption::report(caller, error)?;
            }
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
            let result = self.descriptor.perform(caller.vm, |file| match &mut *self.security.layer.borrow_mut() {
                Some(layer) => layer.send(&mut Wire(file), bytes),
                None => io::Write::write(&mut Wire(file), bytes),
            })?;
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
        let is_idle =
            result.as_ref().is_err_and(|error| matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::NotConnected));
        Ok(!is_idle && !matches!(result, Ok((1.., _))) && !self.has_unread())
    }

    fn has_unread(&self) -> bool {
        self.security.layer.borrow_mut().as_mut().is_some_and(|layer| layer.has_received())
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
        let crypto = self.security.layer.borrow().as_ref().map(|layer| (Key::from("crypto"), layer.describe().into()));
        let state = state_entries(self.has_timed_out.get(), self.is_blocking.get(), is_exhausted);
        Ok(Some(crypto.into_iter().chain(state.iter_raw()).collect()))
    }

    fn close(&self, caller: Caller) -> Result<i64> {
        self.end_encryption(caller.vm).and_then(|()| self.descriptor.close(caller))
    }
}
