//! `DirectoryIterator` and the iterators that extend it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustix::fs::FileType;

use super::{Info, class, extension_of, uninitialized};
use crate::files::directories::{self, Matches};
use crate::files::{require_path, status};
use crate::prelude::*;
use crate::stream::handle::Open;
use crate::stream::{Caller, context};
use crate::string::paths;

pub const CLASSES: &[BuiltinClass] = &[
    class(
        "DirectoryIterator",
        "class DirectoryIterator extends SplFileInfo implements SeekableIterator {
            function __construct(string $directory) {}
            function getFilename(): string {}
            function getExtension(): string {}
            function getBasename(string $suffix = ''): string {}
            function isDot(): bool {}
            function rewind(): void {}
            function valid(): bool {}
            function key(): mixed {}
            function current(): mixed {}
            function next(): void {}
            function seek(int $offset): void {}
            function __toString(): string {}
        }",
        methods! {
            construct, get_filename, get_extension, get_basename, is_dot, rewind, valid, key, current, next, seek, to_string,
        },
    ),
    class(
        "FilesystemIterator",
        "class FilesystemIterator extends DirectoryIterator {
            const int CURRENT_MODE_MASK = 240, CURRENT_AS_PATHNAME = 32, CURRENT_AS_FILEINFO = 0, CURRENT_AS_SELF = 16,
                KEY_MODE_MASK = 3840, KEY_AS_PATHNAME = 0, FOLLOW_SYMLINKS = 16384, KEY_AS_FILENAME = 256,
                NEW_CURRENT_AND_KEY = 256, OTHER_MODE_MASK = 28672, SKIP_DOTS = 4096, UNIX_PATHS = 8192;
            function __construct(string $directory, int $flags = FilesystemIterator::SKIP_DOTS) {}
            function rewind(): void {}
            function key(): string {}
            function current(): string|SplFileInfo|FilesystemIterator {}
            function getFlags(): int {}
            function setFlags(int $flags): void {}
        }",
        methods! { construct_with_flags, rewind, key_by_flags, current_by_flags, get_flags, set_flags },
    ),
    class(
        "RecursiveDirectoryIterator",
        "class RecursiveDirectoryIterator extends FilesystemIterator implements RecursiveIterator {
            function __construct(string $directory, int $flags = 0) {}
            function hasChildren(bool $allowLinks = false): bool {}
            function getChildren(): RecursiveDirectoryIterator {}
            function getSubPath(): string {}
            function getSubPathname(): string {}
        }",
        methods! { construct_recursive, has_children, get_children, get_sub_path, get_sub_pathname },
    ),
    BuiltinClass {
        is_cloneable: false,
        ..class(
            "GlobIterator",
            "class GlobIterator extends FilesystemIterator implements Countable {
                function __construct(string $pattern, int $flags = 0) {}
                function count(): int {}
            }",
            methods! { construct_glob, count },
        )
    },
];

const CURRENT_AS_SELF: i64 = 16;
const CURRENT_AS_PATHNAME: i64 = 32;
const CURRENT_MODE_MASK: i64 = 240;
const KEY_AS_FILENAME: i64 = 256;
const KEY_MODE_MASK: i64 = 3840;
const SKIP_DOTS: i64 = 4096;
const FOLLOW_SYMLINKS: i64 = 16384;
const ALL_FLAGS: i64 = 0x7ff0;

pub(super) struct Cursor {
    pub directory: Str,
    pub sub_path: RefCell<Str>,
    /// A clone opens its own when it first moves.
    listing: RefCell<Option<Open>>,
    /// Empty past the last.
    entry: RefCell<Str>,
    index: Cell<i64>,
    /// Unlike `index`, this counts the dots that were skipped.
    entries_read: Cell<usize>,
    flags: Cell<i64>,
}

fn is_dots(name: &[u8]) -> bool {
    matches!(name, b"." | b"..")
}

impl Cursor {
    fn of(this: &Object) -> Result<Rc<Self>> {
        Info::of(this).cursor.borrow().clone().ok_or_else(uninitialized)
    }

    pub fn duplicate(&self) -> Self {
        Self {
            directory: self.directory.clone(),
            sub_path: self.sub_path.clone(),
            listing: RefCell::default(),
            entry: self.entry.clone(),
            index: self.index.clone(),
            entries_read: self.entries_read.clone(),
            flags: self.flags.clone(),
        }
    }

    pub fn entry(&self) -> Str {
        self.entry.borrow().clone()
    }

    pub fn is_glob(&self) -> bool {
        self.directory.starts_with(b"glob://")
    }

    fn listing(&self, call: &Call) -> Result<Open> {
        if let Some(listing) = &*self.listing.borrow() {
            return Ok(listing.clone());
        }
        let caller = Caller::from(call).throwing("UnexpectedValueException");
        let listing = directories::open(caller, &self.directory, context::existing_default(call.vm).as_ref())?;
        let listing = listing.map_err(|_| uninitialized())?;
        (0..self.entries_read.get()).try_for_each(|_| listing.device.next_entry(caller).map(drop))?;
        self.listing.replace(Some(listing.clone()));
        Ok(listing)
    }

    fn advance(&self, call: &Call, info: &Info) -> Result<()> {
        let listing = self.listing(call)?;
        let entry = loop {
            let entry = listing.device.next_entry(call.into())?.unwrap_or_default();
            self.entries_read.update(|count| count + 1);
            if self.flags.get() & SKIP_DOTS == 0 || !is_dots(&entry) {
                break entry;
            }
        };
        if let Some(matches) = listing.device_as::<Matches>() {
            info.path.replace(Str::new(matches.directory()));
        }
        let path = info.path.borrow().clone();
        info.pathname.replace(Some(if path.is_empty() { entry.clone() } else { Str::concat(&[&path, b"/", &entry]) }));
        self.entry.replace(entry);
        Ok(())
    }
}

fn start(call: &Call, directory: &[u8], flags: i64) -> Result<()> {
    require_path(call, 1, directory).and_then(|()| call.require(!directory.is_empty(), 1, NOT_EMPTY))?;
    let info = Info::of(call.this());
    if info.cursor.borrow().is_some() {
        return Err(Throw::error("Directory object is already initialized"));
    }
    let (sub_path, listing, entry, index, entries_read) = Default::default();
    let (path, directory) = (directory.strip_suffix(b"/").filter(|path| !path.is_empty()), Str::new(directory));
    info.path.replace(path.map_or_else(|| directory.clone(), Str::new));
    let cursor = Cursor { directory, sub_path, listing, entry, index, entries_read, flags: Cell::new(flags) };
    cursor.advance(call, &info).map(|()| drop(info.cursor.replace(Some(Rc::new(cursor)))))
}

#[builtin(method = "DirectoryIterator::__construct")]
fn construct(call: &Call, directory: &[u8]) -> Result<()> {
    start(call, directory, CURRENT_AS_SELF)
}

#[builtin(method = "FilesystemIterator::__construct")]
fn construct_with_flags(call: &Call, directory: &[u8], #[default(SKIP_DOTS)] flags: i64) -> Result<()> {
    start(call, directory, flags)
}

#[builtin(method = "RecursiveDirectoryIterator::__construct")]
fn construct_recursive(call: &Call, directory: &[u8], #[default(0)] flags: i64) -> Result<()> {
    start(call, directory, flags)
}

#[builtin(method = "GlobIterator::__construct")]
fn construct_glob(call: &Call, pattern: &[u8], #[default(0)] flags: i64) -> Result<()> {
    let needs_scheme = !pattern.is_empty() && !pattern.starts_with(b"glob://");
    start(call, &bytes![if needs_scheme { "glob://" } else { "" }, pattern], flags)
}

#[builtin(method = "DirectoryIterator::getFilename")]
fn get_filename(this: &Object) -> Result<Str> {
    Ok(Cursor::of(this)?.entry())
}

#[builtin(method = "DirectoryIterator::__toString")]
fn to_string(this: &Object) -> Result<Str> {
    get_filename(this)
}

#[builtin(method = "DirectoryIterator::getExtension")]
fn get_extension(this: &Object) -> Result<Str> {
    Ok(extension_of(&get_filename(this)?))
}

#[builtin(method = "DirectoryIterator::getBasename")]
fn get_basename(this: &Object, #[default(b"")] suffix: &[u8]) -> Result<Str> {
    Ok(paths::basename(&get_filename(this)?, suffix))
}

#[builtin(method = "DirectoryIterator::isDot")]
fn is_dot(this: &Object) -> Result<bool> {
    Ok(is_dots(&get_filename(this)?))
}

#[builtin(method = "DirectoryIterator::rewind")]
fn rewind(call: &Call, this: &Object) -> Result<()> {
    let cursor = Cursor::of(this)?;
    cursor.index.set(0);
    cursor.entries_read.set(0);
    cursor.listing(call)?.device.rewind_entries(call.into())?;
    cursor.advance(call, &Info::of(this))
}

#[builtin(method = "DirectoryIterator::valid")]
fn valid(this: &Object) -> Result<bool> {
    Ok(!get_filename(this)?.is_empty())
}

#[builtin(method = "DirectoryIterator::key")]
fn key(this: &Object) -> Result<i64> {
    Ok(Cursor::of(this)?.index.get())
}

#[builtin(method = "DirectoryIterator::current")]
fn current(this: &Object) -> Result<Object> {
    Cursor::of(this).map(|_| this.clone())
}

#[builtin(method = "DirectoryIterator::next")]
fn next(call: &Call, this: &Object) -> Result<()> {
    let cursor = Cursor::of(this)?;
    cursor.index.update(|index| index + 1);
    cursor.advance(call, &Info::of(this))
}

#[builtin(method = "DirectoryIterator::seek")]
fn seek(vm: &Vm, this: &Object, offset: i64) -> Result<()> {
    if key(this)? > offset {
        vm.call_method(this, "rewind", [])?;
    }
    while key(this)? < offset {
        if !ops::is_truthy(&vm.call_method(this, "valid", [])?.into_dereferenced()) {
            return Err(Throw::of_class("OutOfBoundsException", format!("Seek position {offset} is out of range")));
        }
        vm.call_method(this, "next", [])?;
    }
    Ok(())
}

#[builtin(method = "FilesystemIterator::key")]
fn key_by_flags(this: &Object) -> Result<Str> {
    if get_flags(this)? & KEY_MODE_MASK == KEY_AS_FILENAME { get_filename(this) } else { Info::of(this).pathname() }
}

#[builtin(method = "FilesystemIterator::current")]
fn current_by_flags(call: &Call, this: &Object) -> Result<Value> {
    Ok(match get_flags(this)? & CURRENT_MODE_MASK {
        0 => super::get_file_info(call, this, None)?.into(),
        mode if mode & CURRENT_AS_PATHNAME != 0 => Info::of(this).pathname()?.into(),
        _ => this.clone().into(),
    })
}

#[builtin(method = "FilesystemIterator::getFlags")]
fn get_flags(this: &Object) -> Result<i64> {
    Ok(Cursor::of(this)?.flags.get() & ALL_FLAGS)
}

#[builtin(method = "FilesystemIterator::setFlags")]
fn set_flags(this: &Object, flags: i64) -> Result<()> {
    Cursor::of(this).map(|cursor| cursor.flags.set(flags))
}

#[builtin(method = "RecursiveDirectoryIterator::hasChildren")]
fn has_children(call: &Call, this: &Object, #[default(false)] allow_links: bool) -> Result<bool> {
    if !valid(this)? || is_dot(this)? {
        return Ok(false);
    }
    let (pathname, follows) = (Info::of(this).pathname()?, allow_links || get_flags(this)? & FOLLOW_SYMLINKS != 0);
    match status::look_up(call.into(), &pathname, status::QUIET | status::LINK)?.map(status::Status::kind) {
        Some(FileType::Symlink) if follows => status::has_kind(call.into(), &pathname, FileType::Directory),
        kind => Ok(kind == Some(FileType::Directory)),
    }
}

#[builtin(method = "RecursiveDirectoryIterator::getChildren")]
fn get_children(vm: &Vm, this: &Object) -> Result<Object> {
    let (info, flags) = (Info::of(this), Cursor::of(this)?.flags.get());
    let children = info.offspring(vm, this.class())?;
    vm.call_method(&children, "__construct", [info.pathname()?.into(), flags.into()])?;
    if let Ok(cursor) = Cursor::of(&children) {
        cursor.sub_path.replace(get_sub_pathname(this)?);
    }
    Ok(children)
}

#[builtin(method = "RecursiveDirectoryIterator::getSubPath")]
fn get_sub_path(this: &Object) -> Str {
    Cursor::of(this).map(|cursor| cursor.sub_path.borrow().clone()).unwrap_or_default()
}

#[builtin(method = "RecursiveDirectoryIterator::getSubPathname")]
fn get_sub_pathname(this: &Object) -> Result<Str> {
    let (sub_path, entry) = (get_sub_path(this), get_filename(this)?);
    Ok(if sub_path.is_empty() { entry } else { Str::concat(&[&sub_path, b"/", &entry]) })
}

#[builtin(method = "GlobIterator::count")]
fn count(call: &Call, this: &Object) -> Result<usize> {
    let listing = Cursor::of(this)?.listing(call)?;
    listing.device_as::<Matches>().map(|matches| matches.paths.len()).ok_or_else(uninitialized)
}
