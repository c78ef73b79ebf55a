//! Reading from a stream, through its buffer and its filters.
//!
//! A wrapper or a filter of the script's sees every call, so they are asked when PHP asks and for as much. Regular files
//! and memory cannot tell, and are read in larger steps.

use super::descriptor::Descriptor;
use super::filters::{Filtered, Flush};
use super::{CHUNK, Caller, LARGEST_READ, PLAIN_FILE, Stream};
use crate::prelude::*;
use crate::standard::files::status::Field;

/// What PHP takes at a time to hash or to skip.
const SMALL_STEP: usize = 1024;
/// Below this length, PHP reads the rest of a stream without asking for its size.
const SHORT_TEXT: usize = 4 * CHUNK;
const PAGE: i64 = 4096;

#[derive(Default)]
pub struct ReadBuffer {
    bytes: Vec<u8>,
    start: usize,
    /// That of PHP's buffer, which decides how much it asks for.
    capacity: usize,
}

impl ReadBuffer {
    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    pub fn clear(&mut self) {
        self.bytes.clear();
        self.start = 0;
    }

    fn drop_what_was_read(&mut self) {
        self.bytes.drain(..std::mem::take(&mut self.start));
    }

    pub fn add(&mut self, pieces: &[Str]) {
        self.drop_what_was_read();
        pieces.iter().for_each(|piece| self.bytes.extend_from_slice(piece));
    }

    /// Makes room for at least a chunk, and returns how much there is.
    fn make_room(&mut self, chunk: usize) -> usize {
        if self.capacity < self.bytes.len() + chunk {
            self.drop_what_was_read();
        }
        if self.capacity < self.bytes.len() + chunk {
            self.capacity = self.capacity.max(self.bytes.len()) + chunk;
        }
        self.capacity - self.bytes.len()
    }
}

/// Who wants the buffer filled.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Demand {
    /// A search for the end of a line.
    Search,
    /// `fread`, which has nothing yet.
    First,
    /// `fread`, which could return what it has.
    More,
}

impl Stream {
    pub fn unread_bytes(&self) -> usize {
        self.buffer.borrow().unread().len()
    }

    pub fn drop_unread(&self) {
        self.buffer.borrow_mut().clear();
    }

    pub fn is_at_end(&self, caller: Caller) -> Result<bool> {
        if self.unread_bytes() == 0 && !self.is_exhausted.get() {
            self.is_exhausted.set(self.device.has_ended(caller)?);
        }
        Ok(self.unread_bytes() == 0 && self.is_exhausted.get())
    }

    /// Whether `fread` goes on until it has all that it was asked for.
    fn fills_reads(&self) -> bool {
        self.device.is_memory() || self.wrapper.get() == PLAIN_FILE
    }

    fn is_regular_file(&self) -> bool {
        self.device.descriptor().is_some_and(Descriptor::is_regular)
    }

    /// Whether nothing can tell in what steps it is read.
    fn is_unobserved(&self) -> bool {
        self.read_filters.is_empty() && (self.device.is_memory() || self.is_regular_file())
    }

    /// Reads from the device once, or until the filters give enough. Says whether that succeeded.
    fn fill(&self, caller: Caller, wanted: usize, demand: Demand) -> Result<bool> {
        if !self.read_filters.is_empty() {
            return self.fill_filtered(caller, wanted);
        }
        let (mut buffer, chunk) = (self.buffer.take(), self.chunk_size.get());
        let is_exact = demand != Demand::Search && (self.device.is_memory() || !self.reads_ahead.get() || chunk == 1);
        let step = if is_exact {
            buffer.drop_what_was_read();
            wanted.min(LARGEST_READ)
        } else if self.is_regular_file() {
            buffer.drop_what_was_read();
            // A file that has proved long is searched in larger steps.
            let least = if self.position() > LARGEST_READ as i64 { 8 * CHUNK } else { 1 };
            wanted.clamp(least, LARGEST_READ).next_multiple_of(chunk)
        } else {
            buffer.make_room(chunk)
        };
        let read = match demand {
            Demand::More => self.device.read_more(caller, &mut buffer.bytes, step),
            _ => self.device.read(caller, &mut buffer.bytes, step),
        };
        self.buffer.replace(buffer);
        let read = read?;
        // Only seeking takes back that the end has been met.
        self.is_exhausted.update(|was_met| was_met || read.is_last);
        Ok(!read.has_failed)
    }

    fn fill_filtered(&self, caller: Caller, wanted: usize) -> Result<bool> {
        let (mut raw, chunk) = (Vec::new(), self.chunk_size.get());
        let enough = self.unread_bytes() + wanted.min(chunk);
        while !self.is_exhausted.get() && self.unread_bytes() < enough {
            caller.vm.poll()?;
            raw.clear();
            let read = self.device.read(caller, &mut raw, chunk)?;
            self.is_exhausted.set(read.is_last);
            if read.has_failed && self.unread_bytes() == 0 {
                return Ok(false);
            }
            let flush = match (read.is_last, raw.is_empty()) {
                (true, _) => Flush::Close,
                (false, true) => Flush::Now,
                (false, false) => Flush::No,
            };
            match self.read_filters.run(caller, self, &raw, flush, None)? {
                Filtered::Passed(pieces) => self.buffer.borrow_mut().add(&pieces),
                Filtered::Held => {}
                Filtered::Failed => {
                    self.is_exhausted.set(true);
                    return Ok(false);
                }
            }
            if raw.is_empty() {
                break;
            }
        }
        Ok(true)
    }

    /// Reads on in search of something within `limit` more bytes, and says whether anything came.
    fn search_on(&self, caller: Caller, limit: usize) -> Result<bool> {
        let before = self.unread_bytes();
        self.fill(caller, limit.min(self.chunk_size.get()), Demand::Search)?;
        Ok(self.unread_bytes() > before)
    }

    pub(super) fn skip_buffered(&self, count: usize) {
        self.buffer.borrow_mut().start += count;
        self.advance(count);
    }

    /// Moves `count` buffered bytes to the end of `text`.
    #[inline]
    fn take(&self, vm: &Vm, text: &mut Option<Str>, count: usize) -> Result<()> {
        let buffer = self.buffer.borrow();
        match text {
            Some(text) => ops::append_bytes(vm, text, &buffer.unread()[..count])?,
            None => *text = Some(Str::new(&buffer.unread()[..count])),
        }
        drop(buffer);
        self.skip_buffered(count);
        Ok(())
    }

    /// Adds up to `limit` bytes to `text`: fewer at the end, or if the device gives what it has. Returns how many, or
    /// nothing on failure.
    fn read_into(&self, caller: Caller, text: &mut Option<Str>, limit: usize) -> Result<Option<usize>> {
        let mut total = self.unread_bytes().min(limit);
        if total > 0 {
            self.take(caller.vm, text, total)?;
        }
        while total < limit {
            if !self.fill(caller, limit - total, if total == 0 { Demand::First } else { Demand::More })? {
                return Ok((total > 0).then_some(total));
            }
            let count = self.unread_bytes().min(limit - total);
            self.take(caller.vm, text, count)?;
            total += count;
            if count == 0 || !self.fills_reads() {
                break;
            } else if total > LARGEST_READ {
                caller.vm.poll()?;
            }
        }
        Ok(Some(total))
    }

    /// What `fread` gives.
    pub fn read(&self, caller: Caller, limit: usize) -> Result<Option<Str>> {
        let mut text = None;
        let count = self.read_into(caller, &mut text, limit)?;
        Ok(count.map(|_| text.unwrap_or_default()))
    }

    /// Hands on pieces up to the end or to `limit`, while `consume` says so. Returns their length, unless the first failed.
    pub fn drain(
        &self,
        caller: Caller,
        limit: usize,
        consume: impl FnMut(Str) -> Result<bool>,
    ) -> Result<Option<usize>> {
        self.drain_in_steps(caller, limit, SMALL_STEP, consume)
    }

    fn drain_in_steps(
        &self,
        caller: Caller,
        limit: usize,
        step: usize,
        mut consume: impl FnMut(Str) -> Result<bool>,
    ) -> Result<Option<usize>> {
        let step = if self.is_unobserved() { LARGEST_READ } else { step };
        let mut total = 0;
        while total < limit {
            let Some(piece) = self.read(caller, step.min(limit - total))? else {
                return Ok((total > 0).then_some(total));
            };
            total += piece.len();
            if piece.is_empty() || !consume(piece)? {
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
        let is_mapped = self.is_regular_file() && self.read_filters.is_empty() && self.position() % PAGE == 0;
        let total = self.drain_in_steps(caller, limit, CHUNK, consume)?;
        if is_mapped && total.is_some_and(|total| total > 0) {
            self.is_exhausted.set(false);
        }
        Ok(total)
    }

    /// What the device says is left, or zero.
    fn expected_len(&self, caller: Caller) -> Result<usize> {
        let size = self.device.status(caller)?.map_or(0, |status| status.get(Field::Size));
        Ok(size.saturating_sub(self.position().max(0)).max(0) as usize)
    }

    /// Growing a large string by doubling could pass the memory limit where the file itself does not.
    fn room_for(&self, vm: &Vm, expected: usize) -> Result<Option<Str>> {
        if expected <= LARGEST_READ || !self.is_unobserved() {
            return Ok(None);
        }
        Ok(Some(Text::with_capacity(vm, expected)?.string))
    }

    pub fn read_to_end(&self, caller: Caller, limit: usize) -> Result<Str> {
        if limit < SHORT_TEXT {
            return self.read_until_at_end(caller, limit);
        }
        let expected = self.expected_len(caller)?.min(limit);
        let mut text = self.room_for(caller.vm, expected)?;
        let (mut len, mut planned) = (0, expected.saturating_add(CHUNK).min(limit));
        while let Some(count @ 1..) = self.read_into(caller, &mut text, planned - len)? {
            len += count;
            if self.is_exhausted.get() && self.is_unobserved() {
                break;
            } else if planned - len <= CHUNK / 4 {
                planned = planned.saturating_add(CHUNK).min(limit);
            }
            caller.vm.poll()?;
        }
        Ok(text.unwrap_or_default())
    }

    /// Reads up to `limit` bytes, and asks before each step whether the end has come.
    pub fn read_until_at_end(&self, caller: Caller, limit: usize) -> Result<Str> {
        let (mut text, mut len) = (None, 0);
        while len < limit && !self.is_at_end(caller)? {
            let Some(count @ 1..) = self.read_into(caller, &mut text, limit - len)? else { break };
            len += count;
            caller.vm.poll()?;
        }
        Ok(text.unwrap_or_default())
    }

    /// Reads it all as the compiler does, which believes any size that the device states. Nothing on failure.
    pub fn read_source(&self, caller: Caller) -> Result<Option<Str>> {
        let stated = if self.read_filters.is_empty() { self.expected_len(caller)? } else { 0 };
        let mut text = self.room_for(caller.vm, stated)?;
        let mut left = if stated == 0 { usize::MAX } else { stated };
        while left > 0 {
            match self.read_into(caller, &mut text, left)? {
                None => return Ok(None),
                Some(0) => break,
                Some(count) => left -= count,
            }
            caller.vm.poll()?;
        }
        Ok(Some(text.unwrap_or_default()))
    }

    /// Under `auto_detect_line_endings`, a lone carriage return ends every line if it ends the first.
    #[cold]
    pub fn detect_line_end(&self, vm: &Vm, text: &[u8]) -> u8 {
        let detects =
            vm.changed_setting("auto_detect_line_endings").is_some() && vm.setting_is_on("auto_detect_line_endings");
        self.line_end.set(match memchr::memchr2(b'\r', b'\n', text).map(|at| &text[at..]) {
            None if detects => None,
            Some([b'\r', rest @ ..]) if detects && !rest.starts_with(b"\n") => Some(b'\r'),
            _ => Some(b'\n'),
        });
        self.line_end.get().unwrap_or(b'\n')
    }

    /// The next line with its line feed, cut at `limit` bytes.
    pub fn read_line(&self, caller: Caller, limit: usize) -> Result<Option<Str>> {
        let (mut line, mut left) = (None, limit);
        loop {
            let buffer = self.buffer.borrow();
            let window = &buffer.unread()[..buffer.unread().len().min(left)];
            let line_end = self.line_end.get().unwrap_or_else(|| self.detect_line_end(caller.vm, buffer.unread()));
            let end = memchr::memchr(line_end, window);
            let count = end.map_or(window.len(), |at| at + 1);
            drop(buffer);
            if count > 0 {
                self.take(caller.vm, &mut line, count)?;
                left -= count;
            }
            if end.is_some() || left == 0 || self.is_exhausted.get() || !self.search_on(caller, left)? {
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
                None => caller.vm.reserve(len)?,
            }
            if !self.search_on(caller, limit - len)? {
                match self.unread_bytes().min(limit) {
                    len @ 1.. if self.is_exhausted.get() => break (len, 0),
                    _ => return Ok(None),
                }
            }
            caller.vm.poll()?;
        };
        self.take(caller.vm, &mut record, count)?;
        self.skip_buffered(skipped);
        Ok(record)
    }
}
