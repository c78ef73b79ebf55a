//! Scripts that run from inside an archive.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use minivm_runtime::Source;
use minivm_stdlib::support::stream::Caller;
use minivm_stdlib::support::stream::wrappers::{Redirection, as_path};
use minivm_stdlib::support::{basedir, paths};

use super::archive::Archive;
use super::registry::{self, Location};
use super::{Outcome, PHAR_EXCEPTION, ensure, formats, names, stubs};
use crate::prelude::*;
use crate::storage::confined;

#[derive(Default)]
pub struct Running {
    /// Whether the file functions look in the archive first, as `include` does.
    pub intercepts: Cell<bool>,
    /// That of the first entry to be included, which `./` stands for.
    directory: OnceCell<Vec<u8>>,
}

pub fn note_inclusion(vm: &Vm, archive: &Archive, name: &[u8]) {
    archive.is_running.set(true);
    vm.state::<Running>().directory.get_or_init(|| confined(&bytes![name, "/.."]));
}

/// The archive that the running code is an entry of.
pub fn current(vm: &Vm) -> Option<Rc<Archive>> {
    let location = Location::of(vm, &vm.location().0).filter(|location| location.exists(vm))?;
    location.open(Caller::named(vm, "Phar::running")).ok()
}

pub fn follow_relative_names(vm: &Vm) {
    vm.state::<Redirection>().0.set(Some(|caller, name| {
        let running = caller.vm.state::<Running>();
        let is_included = matches!(caller.name, "include" | "include_once" | "require" | "require_once");
        let Some(archive) = (is_included || running.intercepts.get()).then(|| current(caller.vm)).flatten() else {
            return Ok(None);
        };
        let base = running.directory.get().filter(|_| is_included || name.starts_with(b"./"));
        let inside = confined(&bytes![base.map_or(&[][..], Vec::as_slice), "/", name]);
        let is_there = archive.mounted(&inside).is_some() || archive.contents.borrow().tree.find(&inside).is_some();
        Ok((is_there || caller.name == "opendir").then(|| archive.url(&inside)))
    }));
}

/// A file that is run is opened as an archive, so that its alias is known. Gives its stub, where that is not its start.
pub fn unpack_script(vm: &Vm, source: &Source) -> Result<Option<Source>> {
    if !names::is_executable(&source.name) || names::contains(&source.name, "://") {
        return Ok(None);
    }
    let hides_stub = formats::hides_stub(&source.text);
    let stub = match registry::open(Caller::named(vm, "include"), &source.name, b"") {
        Ok(archive) => archive.contents.borrow().stub.to_vec(),
        Err(fault) if hides_stub => return Err(fault.thrown_as(PHAR_EXCEPTION)),
        Err(fault) => return fault.reason().map(|_| None),
    };
    Ok(hides_stub.then(|| Source::new(source.name.clone(), stub)))
}

/// Opens the running file.
pub fn map(caller: Caller, alias: &[u8]) -> Outcome<()> {
    let script = caller.vm.location().0;
    let path = Location::of(caller.vm, &script).map_or(script.to_vec(), |location| location.archive);
    let lacks_halt =
        || std::fs::read(as_path(&path)).is_ok_and(|text| memchr::memmem::find(&text, stubs::HALT).is_none());
    match registry::open(caller, &path, alias) {
        Ok(archive) => {
            archive.is_running.set(true);
            Ok(())
        }
        Err(_) if lacks_halt() => Err(bytes![stubs::HALT, " must be declared in a phar"].into()),
        Err(fault) => Err(fault),
    }
}

pub fn mount(caller: Caller, inside: &[u8], outside: &[u8]) -> Result<()> {
    let (vm, given) = (caller.vm, Location::of(caller.vm, inside));
    let running = current(vm).or_else(|| registry::known(vm, &vm.location().0));
    let advice = "Can only mount internal paths within a phar archive, use a relative path instead of \"";
    ensure!(given.is_none() || running.is_none(), PHAR_EXCEPTION, advice, inside, "\"");
    let name = given.as_ref().map_or_else(|| confined(inside), |location| location.entry.clone());
    let failed = |place: Vec<u8>| {
        Throw::of_class(PHAR_EXCEPTION, bytes!["Mounting of ", inside, " to ", outside, place, " failed"])
    };
    let archive = running.or_else(|| given?.open(caller).ok()).ok_or_else(|| failed(Vec::new()))?;
    let target = match Location::of(vm, outside) {
        Some(_) => Some(outside.to_vec()),
        None => paths::resolve(outside).ok().filter(|path| as_path(path).exists() && basedir::permits(vm, path)),
    };
    let is_free = !names::is_magic(&name)
        && archive.mounted(&name).is_none()
        && !archive.contents.borrow().entries.contains_key(&name[..]);
    let target = target.filter(|_| is_free).ok_or_else(|| failed(bytes![" within phar ", archive.path]))?;
    archive.contents.borrow_mut().tree.add(&name);
    archive.mounts.borrow_mut().push((name, target));
    archive.is_running.set(true);
    Ok(())
}
