//! Listing directories.

use std::cell::{Cell, RefCell};

use rustix::fs::{Dir, Mode, OFlags};
use rustix::io::Errno;

use super::{basedir, glob, require_path};
use crate::prelude::*;
use crate::standard::stream::device::cause;
use crate::standard::stream::handle::Open;
use crate::standard::stream::wrappers::{Request, Wrapper, local_path, locate_for, redirected, without_file_scheme};
use crate::standard::stream::{Caller, Device, PLAIN_FILE, Stream, context};

constants! { SCANDIR_SORT_ASCENDING = 0, SCANDIR_SORT_DESCENDING = 1, SCANDIR_SORT_NONE = 2 }

/// The slot of `Directory::$handle`.
const HANDLE: u32 = 1;

struct Listing(RefCell<Dir>);

impl Device for Listing {
    fn kind(&self) -> &'static str {
        "dir"
    }

    fn is_directory(&self) -> bool {
        true
    }

    fn is_seekable(&self) -> bool {
        true
    }

    fn next_entry(&self, _: Caller) -> Result<Option<Str>> {
        Ok(self.0.borrow_mut().read().and_then(Result::ok).map(|entry| Str::new(entry.file_name().to_bytes())))
    }

    fn rewind_entries(&self, _: Caller) -> Result<()> {
        self.0.borrow_mut().rewind();
        Ok(())
    }
}

/// `glob://`, which lists the last parts of the paths that match.
pub struct Matches {
    pub paths: Vec<Str>,
    next: Cell<usize>,
}

impl Matches {
    /// The directory of the entry that was read last.
    pub fn directory(&self) -> &[u8] {
        let path = self.next.get().checked_sub(1).and_then(|last| self.paths.get(last));
        path.map_or(&[], |path| &path[..memchr::memrchr(b'/', path).map_or(0, |slash| slash.max(1))])
    }
}

impl Device for Matches {
    fn kind(&self) -> &'static str {
        "glob"
    }

    fn is_directory(&self) -> bool {
        true
    }

    fn next_entry(&self, _: Caller) -> Result<Option<Str>> {
        let path = self.paths.get(self.next.replace(self.next.get() + 1));
        Ok(path.and_then(|path| path.rsplit(|&byte| byte == b'/').next()).map(Str::new))
    }

    fn rewind_entries(&self, _: Caller) -> Result<()> {
        self.next.set(0);
        Ok(())
    }
}

pub fn open_matches(caller: Caller, url: &[u8]) -> Result<Result<Open, Vec<u8>>> {
    let mut paths = glob::matching_paths(caller.vm, &url["glob://".len()..])?;
    paths.retain(|path| basedir::permits(caller.vm, path));
    Ok(Ok(Open::new(Stream::new(Matches { paths, next: Cell::new(0) }, Some("glob"), b"r"))))
}

/// Warns if it fails, and then gives the system's error if there is one.
pub fn open(caller: Caller, name: &[u8], context: Option<&Resource>) -> Result<Result<Open, Option<std::io::Error>>> {
    let name = &*redirected(caller, name)?;
    let (reason, error) = match locate_for(caller, name, Request::new(b"r", false, context))? {
        Some(Wrapper::File) if !basedir::allows(caller, without_file_scheme(name))? => {
            (cause(&Errno::PERM.into()).into(), Some(Errno::PERM.into()))
        }
        Some(Wrapper::File) => {
            let flags = OFlags::RDONLY | OFlags::DIRECTORY | OFlags::CLOEXEC;
            match rustix::fs::open(local_path(name), flags, Mode::empty()).and_then(Dir::new) {
                Ok(entries) => return Ok(Ok(Open::new(Stream::new(Listing(entries.into()), PLAIN_FILE, b"r")))),
                Err(error) => (cause(&error.into()).into(), Some(error.into())),
            }
        }
        Some(Wrapper::Builtin(scheme)) if let Some(open) = scheme.open_directory => match open(caller, name)? {
            Ok(open) => return Ok(Ok(open)),
            Err(reason) => (reason, None),
        },
        Some(Wrapper::User(wrapper)) => match wrapper.open_directory(caller, without_file_scheme(name), context)? {
            Ok(open) => return Ok(Ok(open)),
            Err(reason) => (reason, None),
        },
        Some(_) => (b"not implemented".to_vec(), None),
        None => (b"no suitable wrapper could be found".to_vec(), None),
    };
    caller.warn_about(name, bytes!["Failed to open directory: ", reason]).map(|()| Err(error))
}

/// What a function without a handle works on.
#[derive(Default)]
struct LastOpened(RefCell<Option<Resource>>);

#[builtin]
fn opendir(call: &Call, directory: &[u8], #[default(None)] context: Option<&Resource>) -> Result<OrFalse<Resource>> {
    require_path(call, 1, directory)?;
    if directory.is_empty() {
        return Ok(OrFalse(None));
    }
    let context = context::given_or_default(call, context)?;
    let resource = open(call.into(), directory, Some(&context))?.ok().map(|open| open.resource);
    Ok(OrFalse(resource.inspect(|resource| drop(call.vm.state::<LastOpened>().0.replace(Some(resource.clone()))))))
}

#[builtin(returns = "Directory|false")]
fn dir(call: &Call, directory: &[u8], #[default(None)] context: Option<&Resource>) -> Result<OrFalse<Object>> {
    let object = |handle: Resource| {
        Object::new(call.vm.builtin_class("Directory"), [directory.into(), handle.into()].into_iter())
    };
    Ok(OrFalse(opendir(call, directory, context)?.0.map(object)))
}

fn listing_of(call: &Call, handle: Option<&Resource>) -> Result<Open> {
    if handle.is_none() {
        call.deprecated("Passing null is deprecated, instead the last opened directory stream should be provided")?;
    }
    let handle = handle.cloned().or_else(|| call.vm.state::<LastOpened>().0.borrow().clone());
    let open = Open::of(call, &handle.ok_or_else(|| Throw::type_error("No resource supplied"))?)?;
    if open.device.is_directory() { Ok(open) } else { Err(call.type_error(1, "must be a valid Directory resource")) }
}

#[builtin]
fn readdir(call: &Call, #[default(None)] dir_handle: Option<&Resource>) -> Result<OrFalse<Str>> {
    listing_of(call, dir_handle)?.device.next_entry(call.into()).map(OrFalse)
}

#[builtin]
fn rewinddir(call: &Call, #[default(None)] dir_handle: Option<&Resource>) -> Result<()> {
    listing_of(call, dir_handle)?.device.rewind_entries(call.into())
}

#[builtin]
fn closedir(call: &Call, #[default(None)] dir_handle: Option<&Resource>) -> Result<()> {
    let open = listing_of(call, dir_handle)?;
    call.vm.state::<LastOpened>().0.borrow_mut().take_if(|last| last.id() == open.resource.id());
    open.close(call.into()).map(drop)
}

fn handle_of(call: &Call) -> Result<Resource> {
    let handle = call.this().get(HANDLE).as_resource().filter(|handle| handle.kind().is_some()).cloned();
    handle.ok_or_else(|| {
        Throw::type_error(format!("{}(): cannot use Directory resource after it has been closed", call.builtin.name))
    })
}

#[builtin]
fn scandir(
    call: &Call,
    directory: &[u8],
    #[default(SCANDIR_SORT_ASCENDING)] sorting_order: i64,
    #[default(None)] context: Option<&Resource>,
) -> Result<OrFalse<Array>> {
    require_path(call, 1, directory).and_then(|()| call.require(!directory.is_empty(), 1, NOT_EMPTY))?;
    let context = context.map(|given| context::given_or_default(call, Some(given))).transpose()?;
    let listing = match open(call.into(), directory, context.as_ref())? {
        Ok(listing) => listing,
        Err(error) => {
            let error = error.unwrap_or_else(|| std::io::Error::from_raw_os_error(0));
            let number = error.raw_os_error().unwrap_or(0);
            return call.warning(format!("(errno {number}): {}", cause(&error))).map(|()| OrFalse(None));
        }
    };
    let mut names = Vec::new();
    listing.using(call.into(), |listing| {
        while let Some(name) = listing.device.next_entry(call.into())? {
            names.push(name);
            call.vm.poll()?;
        }
        Ok(())
    })?;
    match sorting_order {
        SCANDIR_SORT_ASCENDING => names.sort_by(|a, b| a[..].cmp(b)),
        SCANDIR_SORT_NONE => {}
        _ => names.sort_by(|a, b| b[..].cmp(a)),
    }
    Ok(OrFalse(Some(names.into_iter().map(Value::from).collect())))
}

const HANDLERS: Handlers =
    Handlers { refuses_new: Some("Cannot directly construct Directory, use dir() instead"), ..Handlers::SEALED };

#[class(final, handlers = HANDLERS)]
#[property("public readonly string $path")]
#[property("public readonly mixed $handle")]
impl Directory {
    fn close(call: &Call) -> Result<()> {
        closedir(call, Some(&handle_of(call)?))
    }

    fn rewind(call: &Call) -> Result<()> {
        rewinddir(call, Some(&handle_of(call)?))
    }

    fn read(call: &Call) -> Result<OrFalse<Str>> {
        readdir(call, Some(&handle_of(call)?))
    }
}
