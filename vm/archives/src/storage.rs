//! Archives stay on the disk: their contents are read from parts of files, and written beside the old file.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::unix::fs::{FileExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use minivm_stdlib::support::stream::wrappers::as_path;
use minivm_stdlib::support::stream::{Caller, Device, Stream};
use minivm_stdlib::support::temporary;

use crate::prelude::*;

const PIECE: usize = 32 << 10;

/// A part of a file, which can be read by itself.
#[derive(Clone)]
pub struct Extent {
    file: Rc<File>,
    start: u64,
    len: u64,
    position: u64,
}

impl Extent {
    pub fn whole(file: File) -> io::Result<Self> {
        Ok(Self { len: file.metadata()?.len(), file: Rc::new(file), start: 0, position: 0 })
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    /// As much of that as there is.
    pub fn part(&self, start: u64, len: u64) -> Self {
        let start = start.min(self.len);
        Self { file: self.file.clone(), start: self.start + start, len: len.min(self.len - start), position: 0 }
    }

    pub fn to_vec(&self) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.len as usize];
        self.file.read_exact_at(&mut bytes, self.start).map(|()| bytes)
    }
}

impl Read for Extent {
    fn read(&mut self, target: &mut [u8]) -> io::Result<usize> {
        let wanted = target.len().min(self.len.saturating_sub(self.position) as usize);
        let count =
            if wanted == 0 { 0 } else { self.file.read_at(&mut target[..wanted], self.start + self.position)? };
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Extent {
    fn seek(&mut self, destination: SeekFrom) -> io::Result<u64> {
        let position = match destination {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.len.checked_add_signed(offset),
        };
        position.inspect(|&position| self.position = position).ok_or(io::ErrorKind::InvalidInput.into())
    }
}

/// A temporary file that has no name, and only grows.
#[derive(Default)]
pub struct Spool(std::cell::OnceCell<Rc<File>>);

impl Spool {
    pub fn add<T>(&self, vm: &Vm, write: impl FnOnce(&mut &File) -> io::Result<T>) -> io::Result<(Extent, T)> {
        if self.0.get().is_none() {
            let (file, path) = temporary::create(vm, &temporary::folder(vm), b"phar")?;
            fs::remove_file(path).map(|()| self.0.get_or_init(|| Rc::new(file)))?;
        }
        let file = self.0.get().expect("it has just been made");
        let start = (&**file).seek(SeekFrom::End(0))?;
        let result = write(&mut &**file)?;
        Ok((Extent { file: file.clone(), start, len: file.metadata()?.len() - start, position: 0 }, result))
    }
}

/// A file that takes the place of another once it is whole, so that a failure loses nothing.
pub struct Replacement {
    pub file: File,
    draft: PathBuf,
    target: PathBuf,
}

impl Replacement {
    pub fn of(target: &[u8]) -> io::Result<Self> {
        let target = as_path(target).canonicalize().unwrap_or_else(|_| as_path(target).into());
        for attempt in 0.. {
            let draft = target.with_file_name(format!(".minivm-{}-{attempt}.part", std::process::id()));
            match File::options().read(true).write(true).create_new(true).mode(0o666).open(&draft) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                opened => return Ok(Self { file: opened?, draft, target }),
            }
        }
        Err(io::ErrorKind::AlreadyExists.into())
    }

    pub fn finish(self) -> io::Result<()> {
        if let Ok(earlier) = self.target.metadata() {
            self.file.set_permissions(earlier.permissions())?;
        }
        fs::rename(&self.draft, &self.target)
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        // After `finish` there is none.
        _ = fs::remove_file(&self.draft);
    }
}

/// Hands on what it reads a piece at a time, so that a signal or a limit can end it. The inner error is the reader's.
pub fn pour(vm: &Vm, reader: &mut dyn Read, mut take: impl FnMut(&[u8]) -> Result<()>) -> Result<io::Result<()>> {
    let mut piece = vec![0; PIECE];
    loop {
        match reader.read(&mut piece) {
            Ok(0) => return Ok(Ok(())),
            Ok(count) => take(&piece[..count]).and_then(|()| vm.poll())?,
            Err(error) => return Ok(Err(error)),
        }
    }
}

pub fn read_all(vm: &Vm, reader: &mut dyn Read) -> Result<io::Result<Str>> {
    let mut text = Text::new(vm);
    Ok(pour(vm, reader, |piece| text.push(piece))?.map(|()| text.string))
}

/// Lets Rust's readers read a stream. A throw ends the reading, and waits here.
pub struct StreamReader<'a> {
    pub caller: Caller<'a>,
    pub stream: &'a Stream,
    pub thrown: Option<Throw>,
}

impl Read for StreamReader<'_> {
    fn read(&mut self, mut target: &mut [u8]) -> io::Result<usize> {
        match self.stream.read(self.caller, target.len()) {
            Ok(piece) => target.write(&piece.unwrap_or_default()),
            Err(throw) => Err((io::ErrorKind::Other.into(), self.thrown = Some(throw)).0),
        }
    }
}

/// The same for a device of the VM's own, which fails only for want of memory.
pub struct DeviceReader<'a>(pub Caller<'a>, pub &'a dyn Device);

impl Read for DeviceReader<'_> {
    fn read(&mut self, mut target: &mut [u8]) -> io::Result<usize> {
        let mut piece = Vec::new();
        self.1.read(self.0, &mut piece, target.len()).map_err(|_| io::ErrorKind::OutOfMemory)?;
        target.write(&piece)
    }
}

/// The name without empty parts, `.` and `..`, so that it stays inside whatever it is joined to.
pub fn confined(name: &[u8]) -> Vec<u8> {
    let mut parts = Vec::new();
    for part in name.split(|&byte| byte == b'/') {
        match part {
            b"" | b"." => {}
            b".." => _ = parts.pop(),
            _ => parts.push(part),
        }
    }
    parts.join(&b'/')
}

pub fn parent_of(path: &[u8]) -> &Path {
    as_path(path).parent().unwrap_or(Path::new("."))
}

pub fn now() -> i64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs() as i64)
}

/// Zip files count in the system's local time.
pub fn to_zip_time(time: i64) -> zip::DateTime {
    // SAFETY: all zeros is a valid `tm`, and the call writes one.
    let parts = unsafe {
        let mut parts: libc::tm = std::mem::zeroed();
        libc::localtime_r(&time, &mut parts);
        parts
    };
    let [month, day, hour, minute, second] =
        [parts.tm_mon + 1, parts.tm_mday, parts.tm_hour, parts.tm_min, parts.tm_sec].map(|part| part as u8);
    zip::DateTime::from_date_and_time((parts.tm_year + 1900) as u16, month, day, hour, minute, second)
        .unwrap_or_default()
}

pub fn from_zip_time(time: Option<zip::DateTime>) -> i64 {
    let time = time.unwrap_or_default();
    // SAFETY: all zeros is a valid `tm`, and the call uses only that.
    unsafe {
        let mut parts: libc::tm = std::mem::zeroed();
        [parts.tm_mon, parts.tm_mday, parts.tm_hour, parts.tm_min, parts.tm_sec] =
            [time.month() - 1, time.day(), time.hour(), time.minute(), time.second()].map(i32::from);
        (parts.tm_year, parts.tm_isdst) = (i32::from(time.year()) - 1900, -1);
        libc::mktime(&mut parts)
    }
}
