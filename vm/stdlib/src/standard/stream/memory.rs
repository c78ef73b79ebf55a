//! `php://memory`, `php://temp`, `data:` and `php://output`.

use std::cell::{Cell, OnceCell, RefCell};
use std::fs::File;
use std::io::SeekFrom;
use std::rc::Rc;

use super::descriptor::Descriptor;
use super::device::{Purpose, Read};
use super::{Caller, Device};
use crate::prelude::*;
use crate::standard::files::status::Status;
use crate::standard::files::temporary;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    ReadOnly,
    ReadWrite,
    Append,
}

impl Access {
    pub fn of(mode: &[u8]) -> Self {
        match (mode.contains(&b'a'), mode.contains(&b'w') || mode.contains(&b'+')) {
            (true, _) => Self::Append,
            (false, true) => Self::ReadWrite,
            (false, false) => Self::ReadOnly,
        }
    }

    pub fn mode(self) -> &'static [u8] {
        match self {
            Self::ReadOnly => b"rb",
            Self::ReadWrite => b"w+b",
            Self::Append => b"a+b",
        }
    }
}

/// A string, so that it counts against the memory limit.
pub struct Memory {
    content: RefCell<Str>,
    position: Cell<usize>,
    access: Access,
}

impl Memory {
    pub fn new(content: Str, access: Access) -> Self {
        Self { content: RefCell::new(content), position: Cell::new(0), access }
    }

    fn len(&self) -> usize {
        self.content.borrow().len()
    }

    fn pad_to(&self, vm: &Vm, len: usize) -> Result<()> {
        let missing = len.saturating_sub(self.len());
        if missing > 0 {
            vm.reserve(if len > minivm_runtime::heap::MAX_STRING_BYTES { len } else { missing })?;
            self.content.borrow_mut().push_repeated(0, missing);
        }
        Ok(())
    }
}

impl Device for Memory {
    fn kind(&self) -> &'static str {
        "MEMORY"
    }

    fn read(&self, _: Caller, target: &mut Vec<u8>, wanted: usize) -> Result<Read> {
        let content = self.content.borrow();
        let rest = content.get(self.position.get()..).unwrap_or_default();
        let piece = &rest[..rest.len().min(wanted)];
        target.extend_from_slice(piece);
        self.position.update(|position| position + piece.len());
        Ok(Read::done(rest.is_empty()))
    }

    fn write(&self, caller: Caller, bytes: &[u8]) -> Result<Option<usize>> {
        let start = match self.access {
            Access::ReadOnly => return Ok(None),
            Access::ReadWrite => self.position.get(),
            Access::Append => self.len(),
        };
        self.pad_to(caller.vm, start)?;
        let mut content = self.content.borrow_mut();
        let (replacing, added) = bytes.split_at(bytes.len().min(content.len() - start));
        if !replacing.is_empty() {
            content.as_bytes_mut()[start..][..replacing.len()].copy_from_slice(replacing);
        }
        ops::append_bytes(caller.vm, &mut content, added)?;
        self.position.set(start + bytes.len());
        Ok(Some(bytes.len()))
    }

    fn is_memory(&self) -> bool {
        true
    }

    fn is_seekable(&self) -> bool {
        true
    }

    fn seek(&self, _: Caller, destination: SeekFrom) -> Result<Option<i64>> {
        Ok(super::device::position_after(destination, self.position.get(), self.len())
            .inspect(|&position| self.position.set(position as usize)))
    }

    fn truncate(&self, caller: Caller, size: u64) -> Result<Option<bool>> {
        let size = size as usize;
        if self.access == Access::ReadOnly {
            return Ok(Some(false));
        } else if size < self.len() {
            self.content.replace_with(|content| Str::new(&content[..size]));
            self.position.update(|position| position.min(size));
        }
        self.pad_to(caller.vm, size).map(|()| Some(true))
    }

    fn status(&self, _: Caller) -> Result<Option<Status>> {
        let mode = if self.access == Access::ReadOnly { 0o100444 } else { 0o100666 };
        Ok(Some(Status([0xc, 0, mode, 1, 0, 0, -1, self.len() as i64, 0, 0, 0, -1, -1])))
    }
}

/// Memory that moves to a temporary file once it is large.
pub struct Temporary {
    memory: Memory,
    file: OnceCell<Descriptor>,
    limit: usize,
    /// The media type and parameters of a `data:` URL.
    description: Option<Array>,
}

impl Temporary {
    pub fn new(access: Access, limit: usize) -> Self {
        Self { memory: Memory::new(Str::empty(), access), file: OnceCell::new(), limit, description: None }
    }

    pub fn of_url(content: Str, description: Array) -> Self {
        let memory = Memory::new(content, Access::ReadOnly);
        Self { memory, file: OnceCell::new(), limit: usize::MAX, description: Some(description) }
    }

    fn inner(&self) -> &dyn Device {
        self.file.get().map_or(&self.memory, |file| file)
    }

    /// Says whether the content is now in a file.
    fn spill(&self, caller: Caller) -> Result<bool> {
        if self.file.get().is_some() {
            return Ok(true);
        }
        let Ok((file, path)) = temporary::create(caller.vm, &temporary::folder(caller.vm), b"php") else {
            let message = "Unable to create temporary file, Check permissions in temporary files directory.";
            return caller.warn(message).map(|()| false);
        };
        let (file, content) = (Descriptor::temporary(file, path), self.memory.content.borrow().clone());
        let is_copied = file.write(caller, &content)? == Some(content.len());
        file.seek(caller, SeekFrom::Start(self.memory.position.get() as u64))?;
        if is_copied && self.file.set(file).is_ok() {
            self.memory.content.take();
        }
        Ok(is_copied)
    }
}

impl Device for Temporary {
    fn kind(&self) -> &'static str {
        if self.description.is_some() { "RFC2397" } else { "TEMP" }
    }

    fn read(&self, caller: Caller, target: &mut Vec<u8>, wanted: usize) -> Result<Read> {
        let kept = target.len();
        let read = self.inner().read(caller, target, wanted)?;
        Ok(Read { is_last: target.len() - kept < wanted, ..read })
    }

    fn write(&self, caller: Caller, bytes: &[u8]) -> Result<Option<usize>> {
        if self.description.is_some() {
            return caller.notice("Stream is not writable").map(|()| None);
        }
        let access = self.memory.access;
        let end = self.memory.position.get().saturating_add(bytes.len());
        if access != Access::ReadOnly && end >= self.limit && !self.spill(caller)? {
            return Ok(Some(0));
        } else if access == Access::Append {
            self.inner().seek(caller, SeekFrom::End(0))?;
        }
        self.inner().write(caller, bytes)
    }

    fn is_memory(&self) -> bool {
        true
    }

    fn is_seekable(&self) -> bool {
        true
    }

    fn seek(&self, caller: Caller, destination: SeekFrom) -> Result<Option<i64>> {
        self.inner().seek(caller, destination)
    }

    fn truncate(&self, caller: Caller, size: u64) -> Result<Option<bool>> {
        self.inner().truncate(caller, size)
    }

    fn status(&self, caller: Caller) -> Result<Option<Status>> {
        self.inner().status(caller)
    }

    fn descriptor(&self) -> Option<&Descriptor> {
        self.file.get()
    }

    fn lend(&self, caller: Caller, purpose: Purpose) -> Result<Option<Rc<File>>> {
        if purpose != Purpose::Asking {
            self.spill(caller)?;
        }
        self.inner().lend(caller, purpose)
    }

    fn own_meta_data(&self, _: Caller, _: bool) -> Result<Option<Array>> {
        Ok(Some(self.description.clone().unwrap_or_default()))
    }
}

/// Prints as `echo` does.
pub struct Echo;

impl Device for Echo {
    fn kind(&self) -> &'static str {
        "Output"
    }

    fn write(&self, caller: Caller, bytes: &[u8]) -> Result<Option<usize>> {
        caller.vm.echo(bytes).map(|()| Some(bytes.len()))
    }

    fn flush(&self, caller: Caller) -> Result<bool> {
        caller.vm.flush().map(|()| true)
    }
}
