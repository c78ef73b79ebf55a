//! Entries as streams, and `zip://`.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io;
use std::rc::Rc;

use minivm_stdlib::support::basedir;
use minivm_stdlib::support::status::Status as FileStatus;
use minivm_stdlib::support::stream::device::Read;
use minivm_stdlib::support::stream::wrappers::{Opened, Opening, Request, Scheme, Schemes, as_path};
use minivm_stdlib::support::stream::{Caller, Device, Stream, context};

use super::archive::{Archive, Entry};
use super::status::{ER_CRC, ER_ZIPCLOSED, Status};
use crate::prelude::*;

register!(Streams(&Schemes(&[Scheme::new("zip", "zip wrapper", open)])));

struct Unpacking {
    reader: RefCell<Box<dyn io::Read>>,
    entry: Entry,
    is_closed: Rc<Cell<bool>>,
}

impl Device for Unpacking {
    fn kind(&self) -> &'static str {
        "zip"
    }

    fn read(&self, caller: Caller, target: &mut Vec<u8>, wanted: usize) -> Result<Read> {
        let read = || io::Read::read_to_end(&mut io::Read::take(&mut *self.reader.borrow_mut(), wanted as u64), target);
        let code = match (!self.is_closed.get()).then(read) {
            Some(Ok(count)) => return Ok(Read::done(count < wanted)),
            Some(Err(_)) => ER_CRC,
            None => ER_ZIPCLOSED,
        };
        caller.warn(format!("Zip stream error: {}", Status::from(code).message()))?;
        Ok(Read { is_last: true, has_failed: true })
    }

    fn write(&self, _: Caller, _: &[u8]) -> Result<Option<usize>> {
        Ok(None)
    }

    fn status(&self, _: Caller) -> Result<Option<FileStatus>> {
        let (Entry { name, size, time, .. }, none) = (&self.entry, -1);
        let mode = if name.ends_with(b"/") { libc::S_IFDIR } else { libc::S_IFREG };
        Ok(Some(FileStatus([0, 0, mode.into(), 1, 0, 0, 0, *size as i64, *time, *time, *time, none, none])))
    }
}

pub fn stream_of(
    vm: &Vm,
    archive: &mut Archive,
    entry: Entry,
    is_closed: Rc<Cell<bool>>,
) -> Result<Result<Stream, Status>> {
    let stream =
        |reader| Stream::new(Unpacking { reader: RefCell::new(reader), entry: entry.clone(), is_closed }, None, b"rb");
    Ok(archive
        .reader(vm, &entry.content)?
        .map(stream)
        .inspect(|stream| _ = stream.uri.replace(Some(entry.name.clone()))))
}

fn open(caller: Caller, url: &[u8], request: Request) -> Opening {
    let failed = || Ok(Err("operation failed".into()));
    let url = &url["zip://".len()..];
    let Some((path, name)) = memchr::memchr(b'#', url).map(|at| (&url[..at], &url[at + 1..])) else { return failed() };
    if !request.mode.starts_with(b"r") || !basedir::allows(caller, path)? {
        return failed();
    }
    let archive = File::open(as_path(path)).ok().and_then(|file| Archive::new(Str::new(path), Some(file), false).ok());
    let Some(mut archive) = archive else { return failed() };
    archive.password = context::option(request.context, "zip", "password").and_then(|own| own.into_str().ok());
    let Some(entry) = archive.find(name).map(|index| archive.originals[index].clone()) else { return failed() };
    let Ok(stream) = stream_of(caller.vm, &mut archive, entry, Rc::default())? else { return failed() };
    stream.wrapper.set(Some("zip wrapper"));
    Ok(Ok(Opened::new(stream)))
}
