//! Streams: what `fopen` returns, and the functions that use one.
//!
//! A [`Stream`] adds a read buffer, a position and filters to a [`Device`], which is a descriptor, a string in memory,
//! a directory or an object of the script's. Writes are not buffered. A device or a filter may run PHP code that uses
//! the same stream, so no borrow is held across a call to one.

pub mod chunked;
pub mod context;
pub mod control;
mod conversions;
pub mod csv;
pub mod descriptor;
pub mod device;
pub mod filters;
pub mod handle;
pub mod io;
pub mod memory;
mod quoted_printable;
mod reading;
pub mod recent_scripts;
pub mod scripts;
pub mod select;
pub mod socket;
mod special;
pub mod standard;

pub mod user_filters;
pub mod user_wrappers;
pub mod wrappers;

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::SeekFrom;
use std::rc::Rc;

use device::Purpose;
pub use device::{Caller, Device};
use filters::{Chain, Filtered, Flush};
use reading::ReadBuffer;

use crate::prelude::*;

/// What PHP reads at a time, which scripts can see in `unread_bytes` and in the calls of a wrapper.
pub const CHUNK: usize = 8192;
/// The most that is read from a descriptor at a time, however much is wanted.
const LARGEST_READ: usize = 256 << 10;
/// PHP's `wrapper_type` for a file that was opened by name.
pub const PLAIN_FILE: Option<&str> = Some("plainfile");

pub struct Stream {
    pub device: Box<dyn Device>,
    pub mode: Str,
    pub uri: RefCell<Option<Str>>,
    pub wrapper: Cell<Option<&'static str>>,
    pub context: RefCell<Option<Resource>>,
    pub chunk_size: Cell<usize>,
    /// Whether `fread` may take more from the device than it was asked for.
    reads_ahead: Cell<bool>,
    /// Of its resource.
    id: Cell<i64>,
    /// Set if closing the stream needs the VM.
    closer: Cell<Option<handle::Closer>>,
    /// Whether a filter of the script's is at work on it, and so may not close it.
    is_being_filtered: Cell<bool>,
    buffer: RefCell<ReadBuffer>,
    position: Cell<i64>,
    is_exhausted: Cell<bool>,
    needs_flush: Cell<bool>,
    /// The byte that ends a line, once that is known.
    line_end: Cell<Option<u8>>,
    read_filters: Chain,
    write_filters: Chain,
    /// They close with the stream.
    filter_resources: RefCell<Vec<Resource>>,
}

impl Stream {
    pub fn new(device: impl Device, wrapper: Option<&'static str>, mode: &[u8]) -> Self {
        Self {
            position: Cell::new(device.initial_position()),
            device: Box::new(device),
            mode: Str::new(mode),
            uri: RefCell::default(),
            wrapper: Cell::new(wrapper),
            context: RefCell::default(),
            chunk_size: Cell::new(CHUNK),
            reads_ahead: Cell::new(true),
            id: Cell::new(0),
            closer: Cell::new(None),
            is_being_filtered: Cell::new(false),
            buffer: RefCell::default(),
            is_exhausted: Cell::new(false),
            needs_flush: Cell::new(false),
            line_end: Cell::new(None),
            read_filters: Chain::default(),
            write_filters: Chain::default(),
            filter_resources: RefCell::default(),
        }
    }

    pub fn device_as<T: Any>(&self) -> Option<&T> {
        (&*self.device as &dyn Any).downcast_ref()
    }

    /// Negative if the device has none.
    pub fn position(&self) -> i64 {
        self.position.get()
    }

    fn advance(&self, count: usize) {
        self.position.update(|position| position.saturating_add(count as i64));
    }

    /// Returns how much was written, or nothing on failure.
    pub fn write(&self, caller: Caller, bytes: &[u8]) -> Result<Option<usize>> {
        if bytes.is_empty() {
            return Ok(Some(0));
        }
        let needed_flush = self.needs_flush.replace(true);
        let written = if self.write_filters.is_empty() {
            self.write_unfiltered(caller, bytes)?
        } else {
            self.write_filtered(caller, bytes, Flush::No)?
        };
        if written == Some(0) {
            self.needs_flush.set(needed_flush);
        }
        Ok(written)
    }

    /// What counts as written is what the first filter says that it has consumed.
    fn write_filtered(&self, caller: Caller, bytes: &[u8], flush: Flush) -> Result<Option<usize>> {
        let mut consumed = 0;
        let is_written = match self.write_filters.run(caller, self, bytes, flush, Some(&mut consumed))? {
            Filtered::Passed(pieces) => self.write_pieces(caller, &pieces)?,
            Filtered::Held => true,
            Filtered::Failed => false,
        };
        Ok(usize::try_from(consumed).ok().filter(|_| is_written))
    }

    fn write_pieces(&self, caller: Caller, pieces: &[Str]) -> Result<bool> {
        let mut is_written = true;
        for piece in pieces {
            is_written &= self.write_unfiltered(caller, piece)?.is_some();
        }
        Ok(is_written)
    }

    fn write_unfiltered(&self, caller: Caller, bytes: &[u8]) -> Result<Option<usize>> {
        if self.unread_bytes() > 0 {
            self.give_back_unread(caller)?;
        }
        let is_chunked = self.device_as::<user_wrappers::Instance>().is_some();
        let mut rest = bytes;
        while !rest.is_empty() {
            let len = if is_chunked { rest.len().min(self.chunk_size.get()) } else { rest.len() };
            match self.device.write(caller, &rest[..len])? {
                None if rest.len() == bytes.len() => return Ok(None),
                None | Some(0) => break,
                Some(count) => {
                    rest = &rest[count..];
                    self.advance(count);
                }
            }
        }
        Ok(Some(bytes.len() - rest.len()))
    }

    /// Moves the device back to where the script is, from where the buffer has read to.
    fn give_back_unread(&self, caller: Caller) -> Result<()> {
        if self.device.is_seekable() {
            self.buffer.borrow_mut().clear();
            self.device.seek(caller, SeekFrom::Start(self.position().max(0) as u64))?;
        }
        Ok(())
    }

    pub fn flush(&self, caller: Caller) -> Result<bool> {
        self.flush_filters_and_device(caller, Flush::Now)
    }

    fn flush_filters_and_device(&self, caller: Caller, flush: Flush) -> Result<bool> {
        if !self.write_filters.is_empty() {
            self.write_filtered(caller, b"", flush)?;
        }
        self.needs_flush.set(false);
        self.device.flush(caller)
    }

    /// `whence` is one of the `SEEK_` constants.
    pub fn seek(&self, caller: Caller, offset: i64, whence: i64) -> Result<bool> {
        let target = if whence == io::SEEK_CUR { self.position().saturating_add(offset) } else { offset };
        let ahead = usize::try_from(target.saturating_sub(self.position())).ok().filter(|_| whence != io::SEEK_END);
        if let Some(ahead @ 1..) = ahead.filter(|&ahead| ahead <= self.unread_bytes()) {
            self.skip_buffered(ahead);
            self.is_exhausted.set(false);
            return Ok(true);
        }
        let was_seekable = self.device.is_seekable();
        if was_seekable {
            if !self.write_filters.is_empty() {
                self.flush(caller)?;
            }
            let destination = match whence {
                io::SEEK_END => SeekFrom::End(offset),
                io::SEEK_SET | io::SEEK_CUR if target >= 0 => SeekFrom::Start(target as u64),
                _ => return Ok(false),
            };
            let position = self.device.seek(caller, destination)?;
            // A wrapper turns out not to be seekable only when it is asked.
            if self.device.is_seekable() {
                self.buffer.borrow_mut().clear();
                let Some(position) = position else { return Ok(false) };
                self.position.set(position);
                self.is_exhausted.set(false);
                return Ok(true);
            }
        }
        match ahead.filter(|_| whence == io::SEEK_CUR && !was_seekable) {
            Some(ahead) => Ok(self.drain(caller, ahead, |_| Ok(true))? == Some(ahead)),
            None => caller.warn("Stream does not support seeking").map(|()| false),
        }
    }

    /// Its descriptor. Unless that is only to be asked about, this warns if there is none.
    pub fn lend(&self, caller: Caller, purpose: Purpose) -> Result<Option<Rc<File>>> {
        if purpose == Purpose::Inheriting {
            self.flush(caller)?;
            self.give_back_unread(caller)?;
            if !self.read_filters.is_empty() || !self.write_filters.is_empty() {
                return caller.warn("Cannot cast a filtered stream on this system").map(|()| None);
            }
        }
        let file = self.device.lend(caller, purpose)?;
        let role = match purpose {
            _ if file.is_some() => return Ok(file),
            Purpose::Asking => return Ok(None),
            Purpose::Selecting => "select()able descriptor",
            Purpose::Inheriting => "File Descriptor",
        };
        caller.warn(format!("Cannot represent a stream of type {} as a {role}", self.device.kind())).map(|()| None)
    }

    /// Sends on what filters hold back, and closes the device. Returns the exit status of a process.
    fn finish(&self, caller: Caller) -> Result<i64> {
        if self.needs_flush.get() || !self.write_filters.is_empty() {
            self.flush_filters_and_device(caller, Flush::Close)?;
        }
        let status = self.device.close(caller)?;
        self.filter_resources.take().iter().for_each(Resource::close);
        self.read_filters.clear(caller)?;
        self.write_filters.clear(caller).map(|()| status)
    }
}
