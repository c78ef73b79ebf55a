//! `phar://`.

use std::cell::Cell;
use std::hash::BuildHasher;
use std::io::SeekFrom;
use std::rc::Rc;

use minivm_stdlib::support::directories;
use minivm_stdlib::support::status::{self, Status};
use minivm_stdlib::support::stream::device::Read;
use minivm_stdlib::support::stream::handle::Open;
use minivm_stdlib::support::stream::memory::{Access, Temporary};
use minivm_stdlib::support::stream::wrappers::{self, FOR_INCLUDE, Files, Opened, Request, Scheme, Schemes};
use minivm_stdlib::support::stream::{Caller, Device, Stream};

use super::archive::{Archive, Entry};
use super::registry::Location;
use super::{Outcome, names, running};
use crate::prelude::*;
use crate::storage::{DeviceReader, pour};

const IN_MEMORY: usize = 2 << 20;
const READ_ONLY: &str = "phar error: write operations disabled by the php.ini setting phar.readonly";

register!(Streams(&Schemes(&[Scheme {
    open_directory: Some(|caller, url| said(open_directory(caller, url))),
    files: Some(&Files {
        status: look_up,
        unlink: |caller, url| warned(caller, unlink(caller, url)),
        rename: |caller, from, to| warned(caller, rename(caller, from, to)),
        make_directory: |caller, url| warned(caller, make_directory(caller, url)),
        remove_directory: |caller, url| warned(caller, remove_directory(caller, url)),
    }),
    ..Scheme::new("phar", "phar", |caller, url, request| said(open(caller, url, request)))
}])));

fn said<T>(outcome: Outcome<T>) -> Result<Result<T, Vec<u8>>> {
    outcome.map(Ok).or_else(|fault| fault.reason().map(Err))
}

fn warned(caller: Caller, outcome: Outcome<()>) -> Result<bool> {
    said(outcome)?.map_or_else(|reason| caller.warn(reason).map(|()| false), |()| Ok(true))
}

fn status_of(vm: &Vm, archive: &Archive, name: &[u8], entry: &Entry) -> Status {
    let permissions = entry.permissions & if archive.is_writable(vm) { 0o777 } else { 0o555 };
    let mode = permissions | if entry.is_directory { libc::S_IFDIR } else { libc::S_IFREG };
    let (inode, time) = (rustc_hash::FxBuildHasher.hash_one((&archive.path[..], name)) >> 32, entry.time);
    Status([0xc, inode as i64, mode.into(), 1, 0, 0, -1, entry.size as i64, time, time, time, -1, -1])
}

/// A copy of an entry's content, which goes back into the archive when it is flushed.
struct Unpacked {
    archive: Rc<Archive>,
    name: Vec<u8>,
    entry: Entry,
    content: Temporary,
    is_writable: bool,
    is_changed: Cell<bool>,
}

impl Device for Unpacked {
    fn kind(&self) -> &'static str {
        "phar-stream"
    }

    fn read(&self, caller: Caller, target: &mut Vec<u8>, wanted: usize) -> Result<Read> {
        self.content.read(caller, target, wanted)
    }

    fn write(&self, caller: Caller, bytes: &[u8]) -> Result<Option<usize>> {
        if !self.is_writable {
            return caller.notice("Stream is not writable").map(|()| None);
        }
        self.is_changed.set(true);
        self.content.write(caller, bytes)
    }

    fn is_seekable(&self) -> bool {
        true
    }

    fn seek(&self, caller: Caller, destination: SeekFrom) -> Result<Option<i64>> {
        self.content.seek(caller, destination)
    }

    fn flush(&self, caller: Caller) -> Result<bool> {
        if !self.is_changed.take() {
            return Ok(true);
        }
        let position = self.seek(caller, SeekFrom::Current(0))?.unwrap_or(0);
        self.seek(caller, SeekFrom::Start(0))?;
        let stored = self.archive.store(caller.vm, &self.name, &mut DeviceReader(caller, &self.content), None);
        self.seek(caller, SeekFrom::Start(position as u64))?;
        warned(caller, stored.and_then(|()| self.archive.save(caller.vm)))
    }

    fn status(&self, caller: Caller) -> Result<Option<Status>> {
        let size = self.content.status(caller)?.map_or(0, |own| own.get(status::Field::Size) as u64);
        Ok(Some(status_of(caller.vm, &self.archive, &self.name, &Entry { size, ..self.entry.clone() })))
    }

    fn close(&self, caller: Caller) -> Result<i64> {
        self.flush(caller).map(|_| 0)
    }
}

fn locate(vm: &Vm, url: &[u8], may_be_new: bool) -> Outcome<Location> {
    let location = Location::of(vm, url).filter(|location| may_be_new || location.exists(vm));
    Ok(location.ok_or_else(|| bytes!["phar error: invalid url or non-existent phar \"", url, "\""])?)
}

fn open(caller: Caller, url: &[u8], request: Request) -> Outcome<Opened> {
    let (vm, mode) = (caller.vm, request.mode);
    let is_writable = !mode.starts_with(b"r") || mode.contains(&b'+');
    if mode.starts_with(b"a") {
        return Err(bytes!["phar error: open mode append not supported"].into());
    }
    let location = locate(vm, url, is_writable)?;
    let archive = if is_writable {
        location.open_for_writing(caller)?.ok_or(bytes![READ_ONLY])?
    } else {
        location.open(caller)?
    };
    let (name, is_included) = (location.entry, request.options & FOR_INCLUDE != 0);
    let missing = || bytes!["phar error: \"", name, "\" is not a file in phar \"", archive.path, "\""];
    let path = Some(archive.url(&name));
    if let Some(outside) = archive.mounted(&name) {
        return Ok(Opened {
            open: wrappers::open(caller, &outside, Request { is_quiet: true, ..request })?.ok_or_else(missing)?,
            path,
        });
    }
    let (content, found) = (Temporary::new(Access::ReadWrite, IN_MEMORY), archive.contents.borrow().follow(&name));
    let is_changed = is_writable && (mode.starts_with(b"w") || found.is_none());
    let is_stub = name == b".phar/stub.php" || name.is_empty() && is_included;
    let entry = match found {
        _ if is_stub && !is_writable => {
            let stub = archive.contents.borrow().stub.clone();
            content.write(caller, &stub).map(|_| Entry::file())?
        }
        _ if name.is_empty() => {
            return Err(bytes!["phar error: file \"\" in phar \"", archive.path, "\" must not be empty"].into());
        }
        _ if names::is_magic(&name) => {
            return Err(
                bytes!["phar error: cannot directly access magic \".phar\" directory or files within it"].into()
            );
        }
        Some(entry) if entry.is_directory => {
            return Err(bytes!["phar error: path \"", name, "\" is a directory"].into());
        }
        Some(_) if mode.starts_with(b"x") => return Err(bytes!["File exists"].into()),
        Some(entry) if is_writable && Rc::strong_count(&entry.users) > 2 => {
            let reason = "\" cannot be opened for writing, readable file pointers are open";
            return Err(bytes!["phar error: file \"", name, "\" in phar \"", archive.path, reason].into());
        }
        Some(entry) if is_changed => entry,
        Some(entry) => {
            pour(vm, &mut entry.reader(), |piece| content.write(caller, piece).map(drop))?
                .map_err(|_| archive.corrupt(&name))?;
            entry
        }
        None if mode.starts_with(b"r") => return Err(missing().into()),
        None => {
            let entry = names::new_entry_name(&name).map(|_| Entry::file())?;
            archive.contents.borrow_mut().put(&name, entry.clone());
            entry
        }
    };
    content.seek(caller, SeekFrom::Start(0))?;
    if is_included {
        running::note_inclusion(vm, &archive, &name);
    }
    let stream = Stream::new(
        Unpacked { archive, name, entry, content, is_writable, is_changed: is_changed.into() },
        Some("phar"),
        mode,
    );
    if is_writable {
        stream.close_in_script(vm);
    }
    Ok(Opened { open: Open::new(stream), path })
}

/// The names in a directory, as they were when it was opened.
struct Listing(Vec<Str>, Cell<usize>);

impl Device for Listing {
    fn kind(&self) -> &'static str {
        "phar dir"
    }

    fn is_directory(&self) -> bool {
        true
    }

    fn next_entry(&self, _: Caller) -> Result<Option<Str>> {
        Ok(self.0.get(self.1.replace(self.1.get() + 1)).cloned())
    }

    fn rewind_entries(&self, _: Caller) -> Result<()> {
        self.1.set(0);
        Ok(())
    }
}

fn open_directory(caller: Caller, url: &[u8]) -> Outcome<Open> {
    let unknown = |reason: Vec<u8>| bytes![reason, "\nphar url \"", url, "\" is unknown"];
    if url.len() == "phar://".len() {
        let advice = "\", must have at least phar:/// for root directory (always use full path to a new phar)";
        return Err(unknown(bytes!["phar error: no directory in \"", url, advice]).into());
    }
    let location = said(locate(caller.vm, url, false))?.map_err(unknown)?;
    let (archive, failed) = (location.open(caller)?, || bytes!["operation failed"]);
    if let Some(outside) = archive.mounted(&location.entry) {
        return Ok(directories::open(caller, &outside, None)?.map_err(|_| failed())?);
    }
    let contents = archive.contents.borrow();
    if contents.find(&location.entry).is_some_and(|entry| !entry.is_directory) {
        return Err(bytes![
            "phar error: \"",
            location.entry,
            "\" is a file in phar \"",
            archive.path,
            "\", not a directory"
        ]
        .into());
    }
    let listed = contents.tree.find(&location.entry).ok_or_else(failed)?.names();
    let listed = listed.filter(|name| !location.entry.is_empty() || !names::is_magic(name)).map(Str::new).collect();
    Ok(Open::new(Stream::new(Listing(listed, Cell::new(0)), Some("phar"), b"r")))
}

fn look_up(caller: Caller, url: &[u8]) -> Result<Option<Status>> {
    let opened = locate(caller.vm, url, false).and_then(|location| Ok((location.open(caller)?, location.entry)));
    let Ok((archive, name)) = said(opened)? else { return Ok(None) };
    if let Some(outside) = archive.mounted(&name) {
        return status::look_up(caller, &outside, 0);
    }
    let entry = archive.contents.borrow().find(&name);
    Ok(entry.map(|entry| status_of(caller.vm, &archive, &name, &entry)))
}

fn unlink(caller: Caller, url: &[u8]) -> Outcome<()> {
    let location = locate(caller.vm, url, false)?;
    let (archive, name) = (location.open_for_writing(caller)?.ok_or(bytes![READ_ONLY])?, &location.entry[..]);
    match archive.contents.borrow().entries.get(name).filter(|entry| !entry.is_directory) {
        None => return Err(bytes!["unlink of \"", url, "\" failed, file does not exist"].into()),
        Some(entry) if Rc::strong_count(&entry.users) > 1 => {
            return Err(bytes![
                "phar error: \"",
                name,
                "\" in phar \"",
                archive.path,
                "\", has open file pointers, cannot unlink"
            ]
            .into());
        }
        Some(_) => {}
    }
    archive.contents.borrow_mut().remove(name);
    archive.save(caller.vm)
}

fn rename(caller: Caller, from: &[u8], to: &[u8]) -> Outcome<()> {
    let refuse = |reason: &str| bytes!["phar error: cannot rename \"", from, "\" to \"", to, "\"", reason];
    let (source, target) = (locate(caller.vm, from, false)?, locate(caller.vm, to, false)?);
    let archive = source.open_for_writing(caller)?.ok_or(bytes![READ_ONLY.replace("write", "Write")])?;
    if !Rc::ptr_eq(&archive, &target.open(caller)?) {
        return Err(refuse(", not within the same phar archive").into());
    }
    let (old, new) = (&source.entry[..], names::new_entry_name(&target.entry)?);
    let mut contents = archive.contents.borrow_mut();
    let renamed = |name: &Str| {
        let rest = name.strip_prefix(old).filter(|rest| rest.is_empty() || rest.starts_with(b"/"))?;
        Some((name.clone(), bytes![new, rest]))
    };
    let moves: Vec<_> = contents.entries.keys().filter_map(renamed).collect();
    if moves.is_empty() {
        return Err(refuse(" from extracted phar archive, source does not exist").into());
    }
    let moved: Vec<_> = moves.into_iter().rev().filter_map(|(old, new)| Some((new, contents.remove(&old)?))).collect();
    contents.remove(old);
    moved.into_iter().rev().for_each(|(name, entry)| contents.put(&name, entry));
    drop(contents);
    archive.save(caller.vm)
}

fn not_a_directory(name: &[u8]) -> Vec<u8> {
    bytes!["phar error: path \"", name, "\" exists and is a not a directory"]
}

fn make_directory(caller: Caller, url: &[u8]) -> Outcome<()> {
    let refuse = |name: &[u8], reason: &[u8]| bytes!["phar error: cannot create directory \"", name, "\"", reason];
    let location = Location::of(caller.vm, url).ok_or_else(|| refuse(url, b", no phar archive specified"))?;
    let archive = location.open_for_writing(caller)?.ok_or_else(|| refuse(url, b", write operations disabled"))?;
    let refuse = |reason: Vec<u8>| refuse(&location.entry, &bytes![" in phar \"", location.archive, "\", ", reason]);
    let name = names::new_entry_name(&location.entry).map_err(refuse)?;
    if let Some(entry) = archive.contents.borrow().find(name) {
        return Err(
            refuse(if entry.is_directory { "directory already exists".into() } else { not_a_directory(name) }).into()
        );
    }
    archive.contents.borrow_mut().put(name, Entry::directory());
    archive.save(caller.vm)
}

fn remove_directory(caller: Caller, url: &[u8]) -> Outcome<()> {
    let refuse = |name: &[u8], reason: &[u8]| bytes!["phar error: cannot remove directory \"", name, "\"", reason];
    let location = Location::of(caller.vm, url)
        .ok_or_else(|| refuse(url, b", no phar archive specified, or phar archive does not exist"))?;
    let disabled = || bytes!["phar error: cannot rmdir directory \"", url, "\", write operations disabled"];
    let (archive, name) = (location.open_for_writing(caller)?.ok_or_else(disabled)?, &location.entry[..]);
    let refuse = |reason: Vec<u8>| refuse(name, &bytes![" in phar \"", location.archive, "\", ", reason]);
    let mut contents = archive.contents.borrow_mut();
    let entry =
        contents.find(name).filter(|_| !name.is_empty()).ok_or_else(|| refuse("directory does not exist".into()))?;
    if !entry.is_directory {
        return Err(refuse(not_a_directory(name)).into());
    } else if contents.tree.find(name).is_some_and(|tree| tree.names().next().is_some()) {
        return Err(bytes!["phar error: Directory not empty"].into());
    }
    contents.remove(name);
    drop(contents);
    archive.save(caller.vm)
}
