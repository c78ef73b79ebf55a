//! The archives that a script has opened, by path and by alias.

use std::cell::RefCell;
use std::fs::File;
use std::os::unix::fs::MetadataExt;
use std::rc::Rc;

use minivm_stdlib::support::stream::Caller;
use minivm_stdlib::support::stream::wrappers::as_path;
use minivm_stdlib::support::{basedir, paths};
use rustc_hash::FxHashMap;

use super::archive::{Archive, Contents, Format};
use super::{Outcome, formats, is_read_only, names, running};
use crate::prelude::*;
use crate::storage::{Extent, confined, parent_of};

/// Each archive that is kept holds a descriptor, so beyond this many those not in use are dropped.
const MOST_IDLE: usize = 64;

#[derive(Default)]
struct Registry(RefCell<FxHashMap<Str, Rc<Archive>>>);

pub fn stamp_of(path: &[u8]) -> Option<[i64; 4]> {
    as_path(path).metadata().ok().map(|file| [file.ino() as i64, file.len() as i64, file.mtime(), file.mtime_nsec()])
}

/// `held` is how many references the caller has.
pub fn is_in_use(archive: &Rc<Archive>, held: usize) -> bool {
    Rc::strong_count(archive) > 1 + held
}

pub fn forget(vm: &Vm, path: &[u8]) {
    vm.state::<Registry>().0.borrow_mut().remove(path);
}

/// One that is in use stays as it was read, so that a tool can replace its own file. Any other is checked against its file.
pub fn known(vm: &Vm, path: &[u8]) -> Option<Rc<Archive>> {
    let archive = vm.state::<Registry>().0.borrow().get(path)?.clone();
    let is_current = || archive.stamp.get().is_some_and(|stamp| Some(stamp) == stamp_of(path));
    if archive.is_running.get() || is_in_use(&archive, 1) || is_current() {
        return Some(archive);
    }
    forget(vm, path);
    None
}

fn with_alias(vm: &Vm, alias: &[u8]) -> Option<Rc<Archive>> {
    let registry = vm.state::<Registry>();
    let path =
        registry.0.borrow().values().find(|own| !alias.is_empty() && own.alias.borrow()[..] == *alias)?.path.clone();
    known(vm, &path)
}

/// Takes the alias from an archive that is not in use. Gives the path of one that is.
pub fn free_alias(vm: &Vm, alias: &[u8], path: &[u8]) -> Result<(), Str> {
    match with_alias(vm, alias).filter(|other| other.path[..] != *path) {
        Some(other) if is_in_use(&other, 1) => Err(other.path.clone()),
        other => {
            other.inspect(|other| forget(vm, &other.path));
            Ok(())
        }
    }
}

pub fn enter(vm: &Vm, archive: Archive) -> Rc<Archive> {
    let (archive, registry) = (Rc::new(archive), vm.state::<Registry>());
    let mut archives = registry.0.borrow_mut();
    if archives.len().is_multiple_of(MOST_IDLE) {
        archives.retain(|_, own| is_in_use(own, 0) || own.is_running.get() || !own.alias.borrow().is_empty());
    }
    archives.insert(archive.path.clone(), archive.clone());
    running::follow_relative_names(vm);
    archive
}

fn overloaded(alias: &[u8], owner: &[u8], path: &[u8]) -> Vec<u8> {
    bytes!["alias \"", alias, "\" is already used for archive \"", owner, "\" cannot be overloaded with \"", path, "\""]
}

/// Gives an archive the alias that a script asks for, unless its file has another.
fn claim(vm: &Vm, archive: &Archive, alias: &[u8]) -> Outcome<()> {
    let stored = archive.contents.borrow().alias.clone();
    if alias.is_empty() {
        return Ok(());
    } else if !stored.is_empty() && stored[..] != *alias {
        return Err(overloaded(alias, &archive.path, &archive.path).into());
    } else if !names::is_alias(alias) {
        return Err(bytes!["Invalid alias \"", alias, "\" specified for phar \"", archive.path, "\""].into());
    }
    free_alias(vm, alias, &archive.path).map_err(|owner| overloaded(alias, &owner, &archive.path))?;
    archive.alias.replace(Str::new(alias));
    Ok(())
}

pub fn absolute(name: &[u8]) -> Vec<u8> {
    paths::resolve(name).or_else(|_| paths::simplify(name)).unwrap_or_else(|_| name.into())
}

pub fn open(caller: Caller, name: &[u8], alias: &[u8]) -> Outcome<Rc<Archive>> {
    let (vm, path) = (caller.vm, absolute(name));
    if let Some(archive) = known(vm, &path) {
        return claim(vm, &archive, alias).map(|()| archive);
    }
    let file = basedir::allows(caller, &path)?.then(|| File::open(as_path(&path)).and_then(Extent::whole).ok());
    let file = file.flatten().ok_or_else(|| bytes!["unable to open phar for reading \"", name, "\""])?;
    let (stamp, contents) = (stamp_of(&path).into(), formats::read(vm, &path, file)?);
    if !alias.is_empty() && !contents.alias.is_empty() && contents.alias[..] != *alias {
        let both = bytes!["implicit alias \"", contents.alias, "\" under different alias \"", alias, "\""];
        return Err(bytes!["cannot load phar \"", path, "\" with ", both].into());
    }
    free_alias(vm, &contents.alias, &path).map_err(|_| match contents.format {
        Format::Phar => bytes!["Cannot open archive \"", path, "\", alias is already in use by existing archive"],
        Format::Tar => bytes!["phar error: Unable to add tar-based phar \"", path, "\", alias is already in use"],
        Format::Zip => bytes![
            "phar error: Unable to add zip-based phar \"",
            path,
            "\" with implicit alias, alias is already in use"
        ],
    })?;
    let (is_data, own_alias) = (contents.stub.is_empty(), contents.alias.clone().into());
    let archive = Archive {
        path: Str::new(&path),
        is_data,
        alias: own_alias,
        contents: contents.into(),
        stamp,
        ..Archive::default()
    };
    claim(vm, &archive, alias).map(|()| enter(vm, archive))
}

/// `format` is for a new archive whose name asks for none.
pub fn open_or_create(
    caller: Caller,
    name: &[u8],
    alias: &[u8],
    is_data: bool,
    format: Option<Format>,
) -> Outcome<Rc<Archive>> {
    let (vm, path) = (caller.vm, absolute(name));
    let is_there =
        known(vm, &path).is_some() || as_path(&path).metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    if is_there {
        return open(caller, name, alias);
    } else if names::contains(name, "://") {
        return Err(bytes![
            "Cannot create a phar archive from a URL like ",
            name,
            ". Phar objects can only be created from local files"
        ]
        .into());
    } else if !names::suits(name, is_data) || !parent_of(&path).is_dir() || as_path(&path).is_dir() {
        let causes = "', file extension (or combination) not recognised or the directory does not exist";
        return Err(bytes!["Cannot create phar '", name, causes].into());
    } else if !basedir::allows(caller, &path)? {
        return Err(bytes!["Phar creation or opening failed"].into());
    } else if !is_data && is_read_only(vm) {
        return Err(bytes!["creating archive \"", name, "\" disabled by the php.ini setting phar.readonly"].into());
    }
    let format = format.filter(|&own| own == Format::Zip).or(names::format_of(name));
    let contents = Contents::new(format.unwrap_or(if is_data { Format::Tar } else { Format::Phar }));
    let archive = Archive { path: Str::new(&path), is_data, contents: contents.into(), ..Archive::default() };
    if !is_data {
        claim(vm, &archive, alias)?;
        archive.contents.borrow_mut().alias = Str::new(alias);
    }
    Ok(enter(vm, archive))
}

/// A `phar://` URL in its two parts.
pub struct Location {
    /// The path, as the URL gives it unless it gives an alias.
    pub archive: Vec<u8>,
    pub entry: Vec<u8>,
    known: Option<Rc<Archive>>,
}

impl Location {
    /// The archive is the first part of the path that is a file, or else the first that could name a new one.
    pub fn of(vm: &Vm, url: &[u8]) -> Option<Self> {
        let rest =
            url.split_at_checked("phar://".len()).filter(|(scheme, _)| scheme.eq_ignore_ascii_case(b"phar://"))?.1;
        let ends =
            || memchr::memchr_iter(b'/', rest).chain([rest.len()]).filter(|&end| (1..=names::LONGEST).contains(&end));
        let aliased = ends().next().and_then(|end| Some((end, with_alias(vm, &rest[..end])?)));
        if let Some((end, archive)) = aliased.or_else(|| ends().find_map(|end| Some((end, known(vm, &rest[..end])?)))) {
            return Some(Self { archive: archive.path.to_vec(), entry: confined(&rest[end..]), known: Some(archive) });
        }
        let end = ends().find(|&end| !as_path(&rest[..end]).is_dir())?;
        let is_archive = as_path(&rest[..end]).is_file() || names::extension(&rest[..end]).len() > 1;
        is_archive.then(|| Self { archive: rest[..end].into(), entry: confined(&rest[end..]), known: None })
    }

    pub fn open(&self, caller: Caller) -> Outcome<Rc<Archive>> {
        self.known.clone().map_or_else(|| open(caller, &self.archive, b""), Ok)
    }

    pub fn exists(&self, vm: &Vm) -> bool {
        self.known.is_some() || as_path(&self.archive).is_file() || known(vm, &absolute(&self.archive)).is_some()
    }

    /// None if settings forbid it. An archive of data is written only if it is there already.
    pub fn open_for_writing(&self, caller: Caller) -> Outcome<Option<Rc<Archive>>> {
        let archive = match self.exists(caller.vm) {
            true => self.open(caller)?,
            false if is_read_only(caller.vm) => return Ok(None),
            false => open_or_create(caller, &self.archive, b"", !names::is_executable(&self.archive), None)?,
        };
        Ok(Some(archive).filter(|archive| archive.is_writable(caller.vm)))
    }
}
