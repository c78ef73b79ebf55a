//! `DirectoryIterator` and the iterators that extend it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustix::fs::FileType;

use super::SplFileInfo;
use super::{Info, class, extension_of, uninitialized};
use crate::prelude::*;
use crate::standard::files::directories::{self, Matches};
use crate::standard::files::{require_path, status};
use crate::standard::stream::handle::Open;
use crate::standard::stream::{Caller, context};
use crate::standard::string::paths;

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

pub(super) fn start(call: &Call, directory: &[u8], flags: i64) -> Result<()> {
    require_path(call, 1, directory).and_then(|()| call.require(!directory.is_empty(), 1, NOT_EMPTY))?;
    let info = Info::of(call.this());
    if info.cursor.borrow().is_some() {
        return Err(Throw::error("Directory object is already initialized"));
    }
    let (sub_path, listing, entry, index, entries_read) = Default::default();
    let (path, directory) = (directory.strip_suffix(b"/").filter(|path| !path.is_empty()), Str::new(directory));
    info.path.replace(path.map_or_else(|| directory.clone(), Str::new));
    let cursor = Cursor { directory, sub_path, listing, entry, index, entries_read, flags: Cell::new(flags) };
    cursor.advance(call, info).map(|()| drop(info.cursor.replace(Some(Rc::new(cursor)))))
}

#[class(extends = "SplFileInfo", implements = "SeekableIterator", of = Cursor::of, tentative)]
impl DirectoryIterator for Cursor {
    fn __construct(call: &Call, directory: &[u8]) -> Result<()> {
        start(call, directory, CURRENT_AS_SELF)
    }

    fn get_filename(&self) -> Result<Str> {
        Ok(self.entry())
    }

    fn get_extension(&self) -> Result<Str> {
        Ok(extension_of(&self.get_filename()?))
    }

    fn get_basename(&self, #[default(b"")] suffix: &[u8]) -> Result<Str> {
        Ok(paths::basename(&self.get_filename()?, suffix))
    }

    fn is_dot(&self) -> Result<bool> {
        Ok(is_dots(&self.get_filename()?))
    }

    fn rewind(&self, call: &Call, this: &Object) -> Result<()> {
        self.index.set(0);
        self.entries_read.set(0);
        self.listing(call)?.device.rewind_entries(call.into())?;
        self.advance(call, Info::of(this))
    }

    fn valid(&self) -> Result<bool> {
        Ok(!self.get_filename()?.is_empty())
    }

    #[method(returns = "mixed")]
    fn key(&self) -> Result<i64> {
        Ok(self.index.get())
    }

    #[method(returns = "mixed")]
    fn current(this: &Object) -> Object {
        this.clone()
    }

    fn next(&self, call: &Call, this: &Object) -> Result<()> {
        self.index.update(|index| index + 1);
        self.advance(call, Info::of(this))
    }

    fn seek(&self, vm: &Vm, this: &Object, offset: i64) -> Result<()> {
        if DirectoryIterator::key(self)? > offset {
            vm.call_method(this, "rewind", [])?;
        }
        while DirectoryIterator::key(self)? < offset {
            if !ops::is_truthy(&vm.call_method(this, "valid", [])?.into_dereferenced()) {
                return Err(Throw::of_class("OutOfBoundsException", format!("Seek position {offset} is out of range")));
            }
            vm.call_method(this, "next", [])?;
        }
        Ok(())
    }

    #[method(firm)]
    fn __to_string(&self) -> Result<Str> {
        self.get_filename()
    }
}

#[class(extends = "DirectoryIterator", of = Cursor::of, tentative)]
impl FilesystemIterator for Cursor {
    const CURRENT_MODE_MASK: i64 = CURRENT_MODE_MASK;
    const CURRENT_AS_PATHNAME: i64 = CURRENT_AS_PATHNAME;
    const CURRENT_AS_FILEINFO: i64 = 0;
    const CURRENT_AS_SELF: i64 = CURRENT_AS_SELF;
    const KEY_MODE_MASK: i64 = KEY_MODE_MASK;
    const KEY_AS_PATHNAME: i64 = 0;
    const FOLLOW_SYMLINKS: i64 = FOLLOW_SYMLINKS;
    const KEY_AS_FILENAME: i64 = KEY_AS_FILENAME;
    const NEW_CURRENT_AND_KEY: i64 = 256;
    const OTHER_MODE_MASK: i64 = 28672;
    const SKIP_DOTS: i64 = SKIP_DOTS;
    const UNIX_PATHS: i64 = 8192;

    fn __construct(
        call: &Call,
        directory: &[u8],
        #[default(
            SKIP_DOTS,
            "FilesystemIterator::KEY_AS_PATHNAME | FilesystemIterator::CURRENT_AS_FILEINFO | FilesystemIterator::SKIP_DOTS"
        )]
        flags: i64,
    ) -> Result<()> {
        start(call, directory, flags)
    }

    alias!(DirectoryIterator: rewind);

    fn key(&self, this: &Object) -> Result<Str> {
        if self.get_flags()? & KEY_MODE_MASK == KEY_AS_FILENAME {
            self.get_filename()
        } else {
            Info::of(this).pathname()
        }
    }

    #[method(returns = "SplFileInfo|FilesystemIterator|string")]
    fn current(&self, call: &Call, this: &Object) -> Result<Value> {
        Ok(match self.get_flags()? & CURRENT_MODE_MASK {
            0 => Info::of(this).get_file_info(call, this, None)?.into(),
            mode if mode & CURRENT_AS_PATHNAME != 0 => Info::of(this).pathname()?.into(),
            _ => this.clone().into(),
        })
    }

    fn get_flags(&self) -> Result<i64> {
        Ok(self.flags.get() & ALL_FLAGS)
    }

    fn set_flags(&self, flags: i64) -> Result<()> {
        self.flags.set(flags);
        Ok(())
    }
}

#[class(extends = "FilesystemIterator", implements = "RecursiveIterator", of = Cursor::of, tentative)]
impl RecursiveDirectoryIterator for Cursor {
    fn __construct(
        call: &Call,
        directory: &[u8],
        #[default(0, "FilesystemIterator::KEY_AS_PATHNAME | FilesystemIterator::CURRENT_AS_FILEINFO")] flags: i64,
    ) -> Result<()> {
        start(call, directory, flags)
    }

    fn has_children(&self, call: &Call, this: &Object, #[default(false)] allow_links: bool) -> Result<bool> {
        if !self.valid()? || self.is_dot()? {
            return Ok(false);
        }
        let (pathname, follows) = (Info::of(this).pathname()?, allow_links || self.get_flags()? & FOLLOW_SYMLINKS != 0);
        match status::look_up(call.into(), &pathname, status::QUIET | status::LINK)?.map(status::Status::kind) {
            Some(FileType::Symlink) if follows => status::has_kind(call.into(), &pathname, FileType::Directory),
            kind => Ok(kind == Some(FileType::Directory)),
        }
    }

    #[method(returns = "RecursiveDirectoryIterator")]
    fn get_children(&self, vm: &Vm, this: &Object) -> Result<Object> {
        let (info, flags) = (Info::of(this), self.flags.get());
        let children = info.offspring(vm, this.class())?;
        vm.call_method(&children, "__construct", [info.pathname()?.into(), flags.into()])?;
        if let Ok(cursor) = Cursor::of(&children) {
            cursor.sub_path.replace(self.get_sub_pathname(this)?);
        }
        Ok(children)
    }

    fn get_sub_path(this: &Object) -> Str {
        Cursor::of(this).map(|cursor| cursor.sub_path.borrow().clone()).unwrap_or_default()
    }

    fn get_sub_pathname(&self, this: &Object) -> Result<Str> {
        let (sub_path, entry) = (Self::get_sub_path(this), self.get_filename()?);
        Ok(if sub_path.is_empty() { entry } else { Str::concat(&[&sub_path, b"/", &entry]) })
    }
}

#[class(extends = "FilesystemIterator", implements = "Countable", of = Cursor::of, handlers = super::UNCLONEABLE, tentative)]
impl GlobIterator for Cursor {
    fn __construct(
        call: &Call,
        pattern: &[u8],
        #[default(0, "FilesystemIterator::KEY_AS_PATHNAME | FilesystemIterator::CURRENT_AS_FILEINFO")] flags: i64,
    ) -> Result<()> {
        let needs_scheme = !pattern.is_empty() && !pattern.starts_with(b"glob://");
        start(call, &bytes![if needs_scheme { "glob://" } else { "" }, pattern], flags)
    }

    fn count(&self, call: &Call) -> Result<usize> {
        let listing = self.listing(call)?;
        listing.device_as::<Matches>().map(|matches| matches.paths.len()).ok_or_else(uninitialized)
    }
}
