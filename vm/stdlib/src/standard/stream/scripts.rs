//! Finding and reading source, for `include` and for the builtins that read a file as it does.

use std::rc::Rc;

use minivm_runtime::Source;
use minivm_runtime::builtin::Inclusion;

use super::device::Setting;
use super::handle::Open;
use super::recent_scripts::{Resolved, Stamp, Unchanged};
use super::user_wrappers::{STREAM_URL_STAT_QUIET, STREAM_USE_PATH};
use super::wrappers::{self, FOR_INCLUDE, Opened, Request, Scheme, Wrapper, as_path, local_path, scheme_of};
use super::{Caller, Stream};
use crate::prelude::*;
use crate::standard::files::status::real_path;
use crate::standard::files::{basedir, require_path};

/// Tells a wrapper that the compiler will read the stream.
const FOR_COMPILER: i64 = 0x10000;

const SOURCE: Request =
    Request { mode: b"rb", options: STREAM_USE_PATH | FOR_INCLUDE | FOR_COMPILER, context: None, is_quiet: false };

/// Unlike a wrapper's name, this needs its slashes.
fn is_url(name: &[u8]) -> bool {
    scheme_of(name).is_some_and(|scheme| name[scheme.len()..].starts_with(b"://"))
}

/// The entries of `include_path`. The colon of a URL does not end one.
fn folders_in(mut setting: &[u8]) -> Vec<&[u8]> {
    let mut folders = Vec::new();
    while !setting.is_empty() {
        let scheme = scheme_of(setting).filter(|scheme| is_url(setting) && *scheme != b"..");
        let start = scheme.map_or(0, |scheme| scheme.len() + 1);
        let end = memchr::memchr(b':', &setting[start..]).map_or(setting.len(), |colon| start + colon);
        folders.push(&setting[..end]);
        setting = setting.get(end + 1..).unwrap_or_default();
    }
    folders
}

/// The real path of a local file. That of a URL is the URL, if `asks_wrapper` and its wrapper knows it.
fn existing(caller: Caller, name: &[u8], asks_wrapper: bool) -> Result<Option<Vec<u8>>> {
    if !is_url(name) {
        return Ok(real_path(name));
    }
    Ok(match wrappers::locate_for(caller, name, Request { is_quiet: true, ..SOURCE })? {
        Some(Wrapper::File) => real_path(local_path(name).as_os_str().as_encoded_bytes()),
        Some(Wrapper::Builtin(Scheme { files: Some(files), .. })) if asks_wrapper => {
            (files.status)(caller, name)?.map(|_| name.into())
        }
        Some(Wrapper::User(wrapper)) if asks_wrapper => {
            wrapper.status(caller, name, STREAM_URL_STAT_QUIET, None)?.map(|_| name.into())
        }
        _ => None,
    })
}

/// Looks in `include_path` and then beside the running script, unless the name says where it starts.
pub fn search(caller: Caller, name: &[u8]) -> Result<Option<Vec<u8>>> {
    if is_url(name) || name.starts_with(b"./") || name.starts_with(b"../") || as_path(name).has_root() {
        return existing(caller, name, false);
    }
    let (setting, script) = (caller.vm.setting(b"include_path").unwrap_or_default(), caller.vm.location().0);
    let beside = memchr::memrchr(b'/', &script).map(|slash| &script[..slash]);
    for folder in folders_in(&setting).into_iter().chain(beside) {
        if let Some(found) = existing(caller, &bytes![folder, "/", name], true)? {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

fn open(caller: Caller, name: &[u8], is_quiet: bool) -> Result<Option<Opened>> {
    let opened = wrappers::open_with_path(caller, name, Request { is_quiet, ..SOURCE })?;
    if let Some(opened) = &opened {
        opened.open.set(caller, Setting::ReadBuffer(0))?;
    }
    Ok(opened)
}

fn read(caller: Caller, open: Open) -> Result<Option<Str>> {
    open.using(caller, |stream: &Stream| stream.read_source(caller))
}

fn include(caller: Caller, name: &[u8], is_once: bool, is_quiet: bool) -> Result<Inclusion> {
    let Some(Opened { open, path }) = open(caller, name, is_quiet)? else { return Ok(Inclusion::Failed) };
    let path = path.unwrap_or_else(|| name.into());
    if is_once && caller.vm.has_included(&path) {
        return open.close(caller).map(|_| Inclusion::Known);
    }
    Ok(read(caller, open)?.map_or(Inclusion::Failed, |text| Inclusion::Read(Source::new(path, text.to_vec()).into())))
}

/// What `include` and its kin need of the library. `keyword` is for warnings.
pub fn read_included(vm: &Vm, name: &[u8], keyword: &'static str, is_once: bool) -> Result<Inclusion> {
    let caller = Caller::named(vm, keyword);
    let name = &*wrappers::redirected(caller, name)?;
    if !is_once {
        return vm.flush().and_then(|()| include_unless_unchanged(caller, name));
    }
    // The name of an included local file is its real path, so there is nothing to resolve.
    let resolved = vm.state::<Resolved>();
    if as_path(name).has_root() && vm.has_included(name) || resolved.has(vm, name) {
        return Ok(Inclusion::Known);
    }
    vm.flush()?;
    match search(caller, name)? {
        Some(found) if vm.has_included(&found) => {
            if !is_url(name) && !is_url(&found) {
                resolved.add(vm, name);
            }
            Ok(Inclusion::Known)
        }
        found => include(caller, found.as_deref().unwrap_or(name), true, false),
    }
}

/// A local file that is included often is read again only if `stat` shows a change.
fn include_unless_unchanged(caller: Caller, name: &[u8]) -> Result<Inclusion> {
    let (vm, unchanged) = (caller.vm, caller.vm.state::<Unchanged>());
    let is_local = || {
        Ok::<_, Throw>(wrappers::locate_for(caller, name, Request { is_quiet: true, ..SOURCE })? == Some(Wrapper::File))
    };
    let stamp =
        (unchanged.follows(name) && is_local()? && basedir::permits(vm, name)).then(|| Stamp::of(name)).flatten();
    if let Some(source) = stamp.and_then(|stamp| unchanged.source(name, stamp)) {
        Resource::take_id();
        return Ok(Inclusion::Read(source));
    }
    let inclusion = include(caller, name, false, false)?;
    if let Inclusion::Read(source) = &inclusion
        && as_path(name).has_root()
        && vm.has_included(&source.name)
    {
        unchanged.note(name, stamp, source);
    }
    Ok(inclusion)
}

/// Runs a file once, with variables of its own. Says whether it could be read.
pub fn include_if_present(caller: Caller, name: &[u8]) -> Result<bool> {
    if name.is_empty() || name.contains(&0) {
        return Ok(false);
    }
    match include(caller, name, true, true)? {
        Inclusion::Read(source) => caller.vm.include_apart(Rc::unwrap_or_clone(source)).map(|()| true),
        Inclusion::Known => Ok(true),
        Inclusion::Failed => Ok(false),
    }
}

/// Reads what a builtin's first argument names as `include` would, or warns.
pub fn read_argument(call: &Call, name: &[u8]) -> Result<Option<Str>> {
    require_path(call, 1, name)?;
    open(call.into(), name, false)?.map_or(Ok(None), |opened| read(call.into(), opened.open))
}

#[builtin]
fn stream_resolve_include_path(call: &Call, filename: &[u8]) -> Result<OrFalse<Vec<u8>>> {
    require_path(call, 1, filename)?;
    search(call.into(), filename).map(OrFalse)
}
