//! What a `ZipArchive` holds, and the work that its methods share.

use std::cell::{Cell, RefCell};
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::rc::Rc;

use minivm_stdlib::support::stream::Caller;
use minivm_stdlib::support::stream::device::cause;
use minivm_stdlib::support::stream::handle::{Open, on_release};
use minivm_stdlib::support::stream::wrappers::{self, Request, as_path};
use minivm_stdlib::support::{basedir, call_function, paths};

use super::archive::{Archive, Content, Entry};
use super::status::*;
use crate::prelude::*;
use crate::storage::{confined, parent_of, pour, read_all};

pub const CREATE: i64 = 1;
pub const EXCLUSIVE: i64 = 2;
pub const TRUNCATE: i64 = 8;
pub const READ_ONLY: i64 = 16;
pub const ANY_CASE: i64 = 1;
pub const ANY_FOLDER: i64 = 2;
pub const UNCHANGED: i64 = 8;
pub const OVERWRITE: i64 = 8192;

#[derive(Clone, Copy)]
pub enum Which<'a> {
    At(i64),
    Named(&'a [u8]),
}

#[derive(Default)]
pub struct State {
    /// Out of its cell while PHP code may run.
    pub archive: Rc<RefCell<Option<Archive>>>,
    /// Writes the changes if the script does not.
    closer: RefCell<Option<Resource>>,
    pub status: Cell<Status>,
    pub last_id: Cell<Option<usize>>,
    pub on_progress: Held,
    pub on_cancel: Held,
}

impl Native for State {
    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.on_progress.trace(visit);
        self.on_cancel.trace(visit);
    }
}

fn unopened() -> Throw {
    Throw::value_error("Invalid or uninitialized Zip object")
}

pub fn locate(archive: &Archive, which: Which, flags: i64) -> Result<usize, Status> {
    let name = match which {
        Which::At(index) if flags & UNCHANGED != 0 && (0..archive.originals.len() as i64).contains(&index) => {
            return Ok(index as usize);
        }
        Which::At(index) => return archive.get(index).map(|_| index as usize),
        Which::Named(name) => name,
    };
    let is_it = |entry: &Entry| {
        let own = entry.name.rsplit(|&byte| byte == b'/' && flags & ANY_FOLDER != 0).next().unwrap_or_default();
        own == name || (flags & ANY_CASE != 0 && own.eq_ignore_ascii_case(name))
    };
    let found = match flags & (ANY_CASE | ANY_FOLDER | UNCHANGED) {
        0 => archive.find(name),
        UNCHANGED.. => archive.originals.iter().position(is_it),
        _ => archive.entries().find(|(_, entry)| is_it(entry)).map(|(index, _)| index),
    };
    Ok(found.ok_or(ER_NOENT)?)
}

pub fn open_archive(path: &[u8], flags: i64) -> Result<Archive, Status> {
    let file = match File::open(as_path(path)) {
        Ok(_) if flags & EXCLUSIVE != 0 => return Err(ER_EXISTS.into()),
        Ok(file) => Some(file).filter(|_| flags & TRUNCATE == 0),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(Status::of_system(ER_OPEN, &error)),
        Err(_) if flags & CREATE == 0 => return Err(ER_NOENT.into()),
        Err(_) => None,
    };
    let mut archive = Archive::new(Str::new(path), file, flags & TRUNCATE != 0)?;
    archive.is_read_only = flags & READ_ONLY != 0;
    Ok(archive)
}

impl State {
    /// Gives nothing after a failure, which it remembers.
    pub fn with<T>(&self, work: impl FnOnce(&mut Archive) -> Result<Result<T, Status>>) -> Result<Option<T>> {
        let mut archive = self.archive.take().ok_or_else(unopened)?;
        let outcome = work(&mut archive);
        self.archive.replace(Some(archive));
        Ok(outcome?.map_err(|status| self.status.set(status)).ok())
    }

    pub fn change(&self, vm: &Vm, work: impl FnOnce(&mut Archive) -> Result<(), Status>) -> Result<bool> {
        let is_done = self
            .with(|archive| Ok(if archive.is_read_only { Err(ER_RDONLY.into()) } else { work(archive) }))?
            .is_some();
        self.close_in_the_end(vm);
        Ok(is_done)
    }

    pub fn close_in_the_end(&self, vm: &Vm) {
        let archive = self.archive.clone();
        let save = move |caller: Caller| match archive
            .take()
            .map(|mut own| own.save(caller.vm, &mut |_| Ok(true)))
            .transpose()?
        {
            Some(Err(status)) => {
                caller.vm.warning(format!("Unknown: Cannot destroy the zip context: {}", status.message()))
            }
            _ => Ok(()),
        };
        self.closer.borrow_mut().get_or_insert_with(|| on_release(vm, save));
    }

    pub fn entry(&self, which: Which, flags: i64) -> Result<Option<(usize, Entry)>> {
        self.with(|archive| {
            let entry = |index: usize| match archive.originals.get(index).filter(|_| flags & UNCHANGED != 0) {
                Some(original) => Ok((index, original.clone())),
                None => Ok((index, archive.get(index as i64)?.clone())),
            };
            Ok(locate(archive, which, flags).and_then(entry))
        })
    }

    pub fn edit(
        &self,
        call: &Call,
        which: Which,
        change: impl FnOnce(&mut Entry) -> Result<(), Status>,
    ) -> Result<bool> {
        if let Which::Named(name) = which {
            call.require(!name.is_empty(), 1, NOT_EMPTY)?;
        }
        self.change(call.vm, |archive| {
            let index = locate(archive, which, 0)?;
            let mut entry = archive.get(index as i64)?.clone();
            change(&mut entry).and_then(|()| archive.put(index, Some(entry)))
        })
    }

    /// In the place `at`, or else as a new entry, or in that of one with its name.
    pub fn add(&self, vm: &Vm, entry: Entry, at: Option<i64>, flags: i64) -> Result<bool> {
        self.last_id.set(None);
        self.change(vm, |archive| {
            let index = match (at, archive.find(&entry.name)) {
                (Some(at), _) => {
                    let name = archive.get(at)?.name.clone();
                    archive.put(at as usize, Some(Entry { name, ..entry })).map(|()| at as usize)?
                }
                (None, Some(_)) if flags & OVERWRITE == 0 => return Err(ER_EXISTS.into()),
                (None, Some(index)) => archive.put(index, Some(entry)).map(|()| index)?,
                (None, None) => archive.push(entry),
            };
            self.last_id.set(Some(index));
            self.status.take();
            Ok(())
        })
    }

    /// The entry for a part of a file. A length of zero or less is all the rest.
    pub fn entry_for_file(
        &self,
        call: &Call,
        path: &[u8],
        name: &[u8],
        (start, len): (i64, i64),
    ) -> Result<Option<Entry>> {
        self.with(|_| Ok(Ok(())))?;
        if !basedir::allows(call.into(), path)? {
            return Ok(None);
        }
        let found = paths::simplify(path).and_then(|path| Ok((fs::metadata(as_path(&path))?, path)));
        let Ok((file, path)) = found else { return call.warning("No such file or directory").map(|()| None) };
        let rest = u64::try_from(start).ok().and_then(|start| file.len().checked_sub(start));
        let Some(len) =
            rest.and_then(|rest| if len > 0 { Some(len as u64).filter(|&len| len <= rest) } else { Some(rest) })
        else {
            self.status.set(ER_INVAL.into());
            return Ok(None);
        };
        let entry = Entry::new(name, Content::File(Str::new(&path), start as u64, len), len);
        Ok(Some(Entry { time: file.mtime(), attributes: file.mode() << 16, ..entry }))
    }

    pub fn read(&self, vm: &Vm, which: Which, len: i64, flags: i64) -> Result<OrFalse<Str>> {
        let Some((_, entry)) = self.entry(which, flags)? else { return Ok(OrFalse(None)) };
        let Some(reader) = self.with(|archive| archive.reader(vm, &entry.content))? else { return Ok(OrFalse(None)) };
        let text = read_all(vm, &mut io::Read::take(reader, if len > 0 { len as u64 } else { u64::MAX }))?;
        Ok(OrFalse(text.map_err(|_| self.status.set(ER_CRC.into())).ok()))
    }

    pub fn stream(&self, vm: &Vm, which: Which, flags: i64) -> Result<OrFalse<Resource>> {
        let Some((_, entry)) = self.entry(which, flags)? else { return Ok(OrFalse(None)) };
        let stream = self.with(|archive| super::streams::stream_of(vm, archive, entry, archive.is_closed.clone()))?;
        Ok(OrFalse(stream.map(|stream| Open::new(stream).resource)))
    }

    /// Whatever its name, the entry stays in the folder.
    pub fn extract(&self, call: &Call, folder: &[u8], which: Which) -> Result<bool> {
        let (vm, caller) = (call.vm, Caller::from(call));
        let Some((_, entry)) = self.entry(which, 0)? else { return Ok(false) };
        let (path, is_folder) = (bytes![folder, "/", confined(&entry.name)], entry.name.ends_with(b"/"));
        if entry.name.is_empty() || path.contains(&0) || !basedir::allows(caller, &path)? {
            return Ok(false);
        } else if let Err(error) = fs::create_dir_all(if is_folder { as_path(&path) } else { parent_of(&path) }) {
            return call.warning(cause(&error)).map(|()| false);
        } else if is_folder {
            return Ok(true);
        }
        let Some(mut reader) = self.with(|archive| archive.reader(vm, &entry.content))? else { return Ok(false) };
        let Some(target) = wrappers::open(caller, &path, Request::new(b"w+b", false, None))? else { return Ok(false) };
        let mut is_written = true;
        let is_read = target.using(caller, |target| {
            pour(vm, &mut reader, |piece| {
                target.write(caller, piece).map(|count| is_written &= count == Some(piece.len()))
            })
        })?;
        call_function(vm, "touch", [path[..].into(), entry.time.into()])?;
        Ok(is_read.map_err(|_| self.status.set(ER_CRC.into())).is_ok() && is_written)
    }

    pub fn save(&self, call: &Call) -> Result<bool> {
        let (vm, mut archive) = (call.vm, self.archive.take().ok_or_else(unopened)?);
        let (on_progress, on_cancel) = (self.on_progress.get(), self.on_cancel.get());
        let mut goes_on = |done: f64| {
            if !on_progress.is_null() {
                vm.callable(&on_progress)?.call([done.into()])?;
            }
            let answer = (!on_cancel.is_null()).then(|| vm.callable(&on_cancel)?.call([])).transpose()?;
            vm.poll().and_then(|()| answer.map_or(Ok(0), |answer| ops::to_int(vm, &answer))).map(|answer| answer == 0)
        };
        let outcome = archive.save(vm, &mut goes_on)?;
        self.status.set(outcome.err().unwrap_or_default());
        outcome.map_or_else(|status| call.warning(status.message()).map(|()| false), |()| Ok(true))
    }
}
