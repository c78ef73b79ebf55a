//! Streams: what `fopen` returns, and the functions that use one.
//!
//! A [`Stream`] adds a read buffer, a position and filters to a [`Device`], which is a descriptor, a string in memory,
//! a directory or an object of the script's. Writes are not buffered. A device or a filter may run PHP code that uses
//! the same stream, so no borrow is held across a call to one.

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
mod transfer;
pub mod user_filters;
pub mod user_wrappers;
pub mod wrappers;

use std::cell::{Cell, RefCell};
use std::io::SeekFrom;

pub use device::{Caller, Device};
use filters::{Chain, Flush};

use crate::prelude::*;

/// What PHP reads at a time, which scripts can see in `unread_bytes` and in the calls of a wrapper.
pub const CHUNK: usize = 8192;
/// The most that is read at a time, however much is wanted.
const LARGEST_READ: usize = 256 << 10;

#[derive(Default)]
struct ReadBuffer {
    bytes: Vec<u8>,
    start: usize,
}

impl ReadBuffer {
    fn unread(&self) -> &[u8] {
        &self.bytes[self.start..]
    }
}

pub struct Stream {
    pub device: Box<dyn Device>,
    pub mode: Str,
    pub uri: RefCell<Option<Str>>,
    pub wrapper: Option<&'static str>,
    pub context: RefCell<Option<Resource>>,
    pub chunk_size: Cell<usize>,
    /// Whether `fread` may take more from the device than it was asked for.
    reads_ahead: Cell<bool>,
    /// Of its resource.
    id: Cell<i64>,
    /// The class of the object that closes the stream, if closing it can run PHP code.
    closer: Cell<Option<&'static Class>>,
    buffer: RefCell<ReadBuffer>,
    position: Cell<i64>,
    is_exhausted: Cell<bool>,
    needs_flush: Cell<bool>,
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
            wrapper,
            context: RefCell::default(),
            chunk_size: Cell::new(CHUNK),
            reads_ahead: Cell::new(true),
            id: Cell::new(0),
            closer: Cell::new(None),
            buffer: RefCell::default(),
            is_exhausted: Cell::new(false),
            needs_flush: Cell::new(false),
            read_filters: Chain::default(),
            write_filters: Chain::default(),
            filter_resources: RefCell::default(),
        }
    }

    pub fn unread_bytes(&self) -> usize {
        self.buffer.borrow().unread().len()
    }

    /// Negative if the device has none.
    pub fn position(&self) -> i64 {
        self.position.get()
    }

    pub fn is_at_end(&self, caller: Caller) -> Result<bool> {
        if self.unread_bytes() == 0 && !self.is_exhausted.get() {
            self.is_exhausted.set(self.device.has_ended(caller)?);
        }
        Ok(self.unread_bytes() == 0 && self.is_exhausted.get())
    }

    /// Reads from the device once, or until the filters give something. Returns how much came, or nothing on failure.
    fn fill(&self, caller: Caller, wanted: usize) -> Result<Option<usize>> {
        let mut buffer = self.buffer.take();
        buffer.bytes.drain(..std::mem::take(&mut buffer.start));
        let kept = buffer.bytes.len();
        let succeeded = if self.read_filters.is_empty() {
            self.device.read(caller, &mut buffer.bytes, wanted).map(|read| {
                self.is_exhausted.set(read.is_last);
                !read.has_failed
            })
        } else {
            self.fill_filtered(caller, &mut buffer.bytes)
        };
        let added = buffer.bytes.len() - kept;
        self.buffer.replace(buffer);
        Ok(succeeded?.then_some(added))
    }

    fn fill_filtered(&self, caller: Caller, target: &mut Vec<u8>) -> Result<bool> {
        let (mut raw, kept) = (Vec::new(), target.len());
        while !self.is_exhausted.get() && target.len() == kept {
            caller.vm.poll()?;
            raw.clear();
            let read = self.device.read(caller, &mut raw, self.chunk_size.get().min(LARGEST_READ))?;
            self.is_exhausted.set(read.is_last);
            if raw.is_empty() && !read.is_last {
                return Ok(!read.has_failed);
            }
            let flush = if read.is_last { Flush::Close } else { Flush::No };
            let Some(pieces) = self.read_filters.run(caller, self, 0, &raw, flush)? else {
                self.is_exhausted.set(true);
                return Ok(false);
            };
            pieces.iter().for_each(|piece| target.extend_from_slice(piece));
        }
        Ok(true)
    }

    fn fill_chunk(&self, caller: Caller) -> Result<bool> {
        // A file that has proved long is read in larger steps.
        let is_long = self.device.fills_reads() && self.position() > LARGEST_READ as i64;
        Ok(self
            .fill(caller, (self.chunk_size.get() * if is_long { 8 } else { 1 }).min(LARGEST_READ))?
            .is_some_and(|added| added > 0))
    }

    /// Moves `count` buffered bytes to the end of `text`, and drops `skipped` more.
    #[inline]
    fn take(&self, vm: &Vm, text: &mut Option<Str>, count: usize, skipped: usize) -> Result<()> {
        let mut buffer = self.buffer.borrow_mut();
        match text {
            Some(text) => ops::append_bytes(vm, text, &buffer.unread()[..count])?,
            None => *text = Some(Str::new(&buffer.unread()[..count])),
        }
        buffer.start += count + skipped;
        self.position.update(|position| position.saturating_add((count + skipped) as i64));
        Ok(())
    }

    /// Up to `limit` bytes: fewer at the end, or if the device gives what it has. Nothing on failure.
    pub fn read(&self, caller: Caller, limit: usize) -> Result<Option<Str>> {
        let (mut text, mut left, mut may_fill) = (None, limit, true);
        loop {
            let count = self.unread_bytes().min(left);
            if count > 0 {
                self.take(caller.vm, &mut text, count, 0)?;
                left -= count;
            }
            if left == 0 || !may_fill {
                return Ok(Some(text.unwrap_or_default()));
            }
            may_fill = self.device.fills_reads();
            let wanted = match (self.device.is_buffered() && self.reads_ahead.get(), may_fill) {
                (false, _) => left,
                (true, true) => left.max(self.chunk_size.get()),
                (true, false) => self.chunk_size.get(),
            };
            match self.fill(caller, wanted.min(LARGEST_READ))? {
                None => return Ok(text),
                Some(added) => may_fill &= added > 0,
            }
            if left > LARGEST_READ {
                caller.vm.poll()?;
            }
        }
    }

    /// Hands on pieces up to the end or to `limit`, while `consume` says so. Returns their length, unless the first failed.
    pub fn drain(
        &self,
        caller: Caller,
        limit: usize,
        mut consume: impl FnMut(Str) -> Result<bool>,
    ) -> Result<Option<usize>> {
        let mut total = 0;
        while total < limit {
            let Some(piece) = self.read(caller, (limit - total).min(LARGEST_READ))? else {
                return Ok((total > 0).then_some(total));
            };
            total += piece.len();
            if piece.is_empty() || !consume(piece)? || (self.is_exhausted.get() && self.unread_bytes() == 0) {
                break;
            }
            caller.vm.poll()?;
        }
        Ok(Some(total))
    }

    /// Drains as PHP copies: it maps a file from the start of a page, so no read finds the end for `feof`.
    pub fn pour(
        &self,
        caller: Caller,
        limit: usize,
        consume: impl FnMut(Str) -> Result<bool>,
    ) -> Result<Option<usize>> {
        let is_file = self.device.file().is_some() && self.device.is_seekable();
        let is_mapped = is_file && self.read_filters.is_empty() && self.position() % 4096 == 0;
        let total = self.drain(caller, limit, consume)?;
        if is_mapped && total.is_some_and(|total| total > 0) {
            self.is_exhausted.set(false);
        }
        Ok(total)
    }

    pub fn read_to_end(&self, caller: Caller, limit: usize) -> Result<Str> {
        // Growing a large string by doubling could pass the memory limit where the file itself does not.
        let size = self.device.file().and_then(|file| file.metadata().ok()).map_or(0, |status| status.len() as usize);
        let expected = size.saturating_sub(self.position().max(0) as usize).min(limit);
        let is_large = expected > LARGEST_READ && self.read_filters.is_empty();
        let mut text = is_large.then(|| Text::with_capacity(caller.vm, expected)).transpose()?.map(|text| text.string);
        self.drain(caller, limit, |piece| match &mut text {
            Some(text) => ops::append_bytes(caller.vm, text, &piece).map(|()| true),
            None => Ok(text.replace(piece).is_none()),
        })?;
        Ok(text.unwrap_or_default())
    }

    /// The next line with its line feed, cut at `limit` bytes.
    pub fn read_line(&self, caller: Caller, limit: usize) -> Result<Option<Str>> {
        let (mut line, mut left) = (None, limit);
        loop {
            let buffer = self.buffer.borrow();
            let window = &buffer.unread()[..buffer.unread().len().min(left)];
            let end = memchr::memchr(b'\n', window);
            let count = end.map_or(window.len(), |at| at + 1);
            drop(buffer);
            if count > 0 {
                self.take(caller.vm, &mut line, count, 0)?;
                left -= count;
            }
            if end.is_some() || left == 0 || self.is_exhausted.get() || !self.fill_chunk(caller)? {
                return Ok(line);
            }
            caller.vm.poll()?;
        }
    }

    /// What comes before `ending`, which is dropped, or else `limit` bytes. An unfinished record stays in the buffer.
    pub fn read_record(&self, caller: Caller, limit: usize, ending: &[u8]) -> Result<Option<Str>> {
        let (mut record, mut searched) = (None, 0usize);
        let (count, skipped) = loop {
            let buffer = self.buffer.borrow();
            let window = &buffer.unread()[..buffer.unread().len().min(limit)];
            let (len, from) = (window.len(), searched.saturating_sub(ending.len()).min(window.len()));
            let found = match ending {
                [] => None,
                [byte] => memchr::memchr(*byte, &window[from..]),
                _ => memchr::memmem::find(&window[from..], ending),
            };
            drop(buffer);
            searched = len;
            match found {
                Some(at) => break (from + at, ending.len()),
                None if len == limit => break (len, 0),
                None => caller.vm.reserve(len).and_then(|()| caller.vm.poll())?,
            }
            if !self.fill_chunk(caller)? {
                match self.unread_bytes().min(limit) {
                    len @ 1.. if self.is_exhausted.get() => break (len, 0),
                    _ => return Ok(None),
                }
            }
        };
        self.take(caller.vm, &mut record, count, skipped).map(|()| record)
    }

    /// Returns how much was written, or nothing on failure.
    pub fn write(&self, caller: Caller, bytes: &[u8]) -> Result<Option<usize>> {
        if bytes.is_empty() {
            return Ok(Some(0));
        }
        self.needs_flush.set(true);
        if self.write_filters.is_empty() {
            return self.write_unfiltered(caller, bytes);
        }
        Ok(self.write_filtered(caller, 0, bytes, Flush::No)?.then_some(bytes.len()))
    }

    fn write_filtered(&self, caller: Caller, first: usize, bytes: &[u8], flush: Flush) -> Result<bool> {
        let Some(pieces) = self.write_filters.run(caller, self, first, bytes, flush)? else { return Ok(false) };
        pieces.iter().try_fold(true, |all, piece| Ok(self.write_unfiltered(caller, piece)?.is_some() && all))
    }

    fn write_unfiltered(&self, caller: Caller, bytes: &[u8]) -> Result<Option<usize>> {
        if self.unread_bytes() > 0 && self.device.is_seekable() {
            self.buffer.take();
            self.device.seek(caller, SeekFrom::Start(self.position().max(0) as u64))?;
        }
        let mut total = 0;
        while total < bytes.len() {
            match self.device.write(caller, &bytes[total..])? {
                None if total == 0 => return Ok(None),
                None | Some(0) => break,
                Some(count) => total += count,
            }
        }
        self.position.update(|position| position.saturating_add(total as i64));
        Ok(Some(total))
    }

    pub fn flush(&self, caller: Caller) -> Result<bool> {
        if !self.write_filters.is_empty() {
            self.write_filtered(caller, 0, b"", Flush::Now)?;
        }
        self.needs_flush.set(false);
        self.device.flush(caller)
    }

    /// `whence` is one of the `SEEK_` constants.
    pub fn seek(&self, caller: Caller, offset: i64, whence: i64) -> Result<bool> {
        let target = if whence == io::SEEK_CUR { self.position().saturating_add(offset) } else { offset };
        let ahead = usize::try_from(target.saturating_sub(self.position())).ok().filter(|_| whence != io::SEEK_END);
        if let Some(ahead @ 1..) = ahead.filter(|&ahead| ahead <= self.unread_bytes()) {
            self.buffer.borrow_mut().start += ahead;
            self.position.set(target);
            self.is_exhausted.set(false);
            return Ok(true);
        }
        if !self.device.is_seekable() {
            return match ahead.filter(|_| whence == io::SEEK_CUR) {
                Some(ahead) => Ok(self.drain(caller, ahead, |_| Ok(true))? == Some(ahead)),
                None => caller.warn("Stream does not support seeking").map(|()| false),
            };
        }
        if !self.write_filters.is_empty() {
            self.flush(caller)?;
        }
        let destination = match whence {
            io::SEEK_END => SeekFrom::End(offset),
            io::SEEK_SET | io::SEEK_CUR if target >= 0 => SeekFrom::Start(target as u64),
            _ => return Ok(false),
        };
        let Some(position) = self.device.seek(caller, destination)? else { return Ok(false) };
        let mut buffer = self.buffer.borrow_mut();
        buffer.start = buffer.bytes.len();
        self.position.set(position);
        self.is_exhausted.set(false);
        Ok(true)
    }

    /// Sends on what filters hold back, and closes the device. Returns the exit status of a process.
    fn finish(&self, caller: Caller) -> Result<i64> {
        if !self.write_filters.is_empty() {
            self.write_filtered(caller, 0, b"", Flush::Close)?;
            self.needs_flush.set(true);
        }
        if self.needs_flush.take() {
            self.device.flush(caller)?;
        }
        let status = self.device.close(caller)?;
        self.filter_resources.take().iter().for_each(Resource::close);
        self.read_filters.clear(caller)?;
        self.write_filters.clear(caller).map(|()| status)
    }
}
