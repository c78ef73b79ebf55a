//! Adding files to an archive.

use std::io;

use minivm_stdlib::support::status::{self, Field};
use minivm_stdlib::support::stream::handle::Open;
use minivm_stdlib::support::stream::wrappers::{self, Request, as_path};
use minivm_stdlib::support::stream::{Caller, Stream};
use minivm_stdlib::support::{call_function, directories, file_objects, paths};
use rustix::fs::FileType;

use super::archive::{Archive, PERMISSIONS};
use super::{BAD_CALL, Outcome, PHAR_EXCEPTION, UNEXPECTED, ensure, names};
use crate::prelude::*;
use crate::storage::StreamReader;

const LINK_ITSELF: i64 = 1;

/// Those that a new file gets.
fn default_permissions(vm: &Vm) -> Result<u32> {
    Ok(0o666 & !call_function(vm, "umask", [])?.as_int().unwrap_or(0) as u32)
}

pub enum Content<'a> {
    Text(&'a [u8]),
    Stream(&'a Stream),
}

fn store(caller: Caller, archive: &Archive, name: &[u8], content: Content) -> Outcome<()> {
    let name = names::new_entry_name(name)?;
    match content {
        Content::Text(text) => {
            archive.store(caller.vm, name, &mut io::Cursor::new(text), Some(default_permissions(caller.vm)?))
        }
        Content::Stream(stream) => {
            let own = stream.device.status(caller)?.map(|status| status.get(Field::Mode) as u32 & PERMISSIONS);
            let permissions = own.map_or_else(|| default_permissions(caller.vm), Ok)?;
            let mut reader = StreamReader { caller, stream, thrown: None };
            let stored = archive.store(caller.vm, name, &mut reader, Some(permissions));
            reader.thrown.map_or(stored, |throw| Err(throw.into()))
        }
    }
}

fn is_magic(name: &[u8]) -> bool {
    names::is_magic(name.strip_prefix(b"/").unwrap_or(name))
}

pub fn add(caller: Caller, archive: &Archive, name: &[u8], content: Content) -> Result<()> {
    ensure!(!is_magic(name), BAD_CALL, "Cannot create any files in magic \".phar\" directory");
    let stored = store(caller, archive, name, content);
    stored.map_err(|fault| {
        fault.after(bytes!["Entry ", name, " does not exist and cannot be created: "]).thrown_as(BAD_CALL)
    })?;
    archive.save(caller.vm).map_err(|fault| fault.thrown_as(PHAR_EXCEPTION))
}

pub fn open_quietly(caller: Caller, path: &[u8]) -> Result<Option<Open>> {
    wrappers::open(caller, path, Request { is_quiet: true, ..Request::new(b"rb", false, None) })
}

/// Adds many files, and writes the archive once.
pub struct Builder<'a> {
    call: &'a Call<'a>,
    archive: &'a Archive,
    base: Option<Vec<u8>>,
    /// For messages.
    iterator: Vec<u8>,
    /// Where each entry has come from.
    added: Array,
}

impl<'a> Builder<'a> {
    pub fn new(call: &'a Call<'a>, archive: &'a Archive, base: Option<&[u8]>, iterator: &[u8]) -> Self {
        let base = base.filter(|base| !base.is_empty()).map(|base| absolute(base.strip_suffix(b"/").unwrap_or(base)));
        Self { call, archive, base, iterator: bytes!["Iterator ", iterator, " returned "], added: Array::new() }
    }

    fn key_as_name(&self, key: Value) -> Result<Str> {
        key.into_str()
            .map_err(|_| Throw::of_class(UNEXPECTED, bytes![self.iterator, "an invalid key (must return a string)"]))
    }

    fn add_stream(&mut self, name: &[u8], stream: &Stream, origin: Value) -> Result<()> {
        if !is_magic(name) {
            let stored = store(self.call.into(), self.archive, name, Content::Stream(stream));
            stored.map_err(|fault| fault.after(bytes!["Entry ", name, " cannot be created: "]).thrown_as(BAD_CALL))?;
            self.added.insert(&Key::from(Str::new(name)), origin);
        }
        Ok(())
    }

    fn add_file(&mut self, key: Value, given: &[u8]) -> Result<()> {
        let (caller, path) = (self.call.into(), absolute(given));
        let name = match self.base.as_ref().map(|base| (base, path.strip_prefix(&base[..]))) {
            None => self.key_as_name(key)?,
            Some((_, Some([]))) => return Ok(()),
            Some((_, Some([b'/', name @ ..]))) => Str::new(name),
            Some((base, _)) => {
                let message =
                    bytes![self.iterator, "a path \"", given, "\" that is not in the base directory \"", base, "\""];
                return Err(Throw::of_class(UNEXPECTED, message));
            }
        };
        let failure = bytes![self.iterator, "a file that could not be opened \"", given, "\""];
        let open = open_quietly(caller, given)?.ok_or_else(|| Throw::of_class(UNEXPECTED, failure))?;
        let origin = if as_path(&path).exists() { paths::resolve(&path).unwrap_or(path) } else { path };
        open.using(caller, |stream| self.add_stream(&name, stream, origin.into()))
    }

    pub fn add_item(&mut self, key: Value, item: Value) -> Result<()> {
        let file_info = self.call.vm.builtin_class("SplFileInfo");
        match item.view() {
            View::String(path) => self.add_file(key, path),
            View::Resource(resource) => {
                self.add_stream(&self.key_as_name(key)?, &Open::of(self.call, resource)?.stream, "[stream]".into())
            }
            View::Object(object) if object.class().is_a(file_info) => {
                ensure!(
                    self.base.is_some(),
                    BAD_CALL,
                    self.iterator,
                    "an SplFileInfo object, so base directory must be specified"
                );
                let path = file_objects::pathname_of(object)?;
                if status::has_kind(self.call.into(), &path, FileType::Directory)? {
                    Ok(())
                } else {
                    self.add_file(key, &path)
                }
            }
            _ => Err(Throw::of_class(
                UNEXPECTED,
                bytes![self.iterator, "an invalid value (must return a string, a stream, or an SplFileInfo object)"],
            )),
        }
    }

    /// Links to directories are not followed.
    pub fn add_tree(&mut self, directory: &[u8], pattern: &Str) -> Result<()> {
        let (vm, caller) = (self.call.vm, Caller::from(self.call));
        vm.check_native_stack()?;
        let opener = Caller::named(vm, "RecursiveDirectoryIterator::__construct").throwing(UNEXPECTED);
        let Ok(listing) = directories::open(opener, directory, None)? else { return Ok(()) };
        while let Some(name) = listing.device.next_entry(caller)? {
            let path = Str::new(&bytes![directory.strip_suffix(b"/").unwrap_or(directory), "/", name]);
            let is_wanted = || {
                Ok::<_, Throw>(
                    call_function(vm, "preg_match", [pattern.clone().into(), path.clone().into()])?.as_int() == Some(1),
                )
            };
            if matches!(&name[..], b"." | b"..") {
                continue;
            } else if status::look_up(caller, &path, LINK_ITSELF)?.is_some_and(|own| own.is_directory()) {
                self.add_tree(&path, pattern)?;
            } else if (pattern.is_empty() || is_wanted()?) && !status::has_kind(caller, &path, FileType::Directory)? {
                self.add_file(Value::NULL, &path)?;
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Array> {
        self.archive.save(self.call.vm).map(|()| self.added).map_err(|fault| fault.thrown_as(PHAR_EXCEPTION))
    }
}

fn absolute(name: &[u8]) -> Vec<u8> {
    if wrappers::scheme_of(name).is_some() {
        name.into()
    } else {
        paths::simplify(name).unwrap_or_else(|_| name.into())
    }
}
