//! Making, removing and renaming files and links, and changing their owners, permissions and times.

use std::cell::Cell;
use std::fs::{self, DirBuilder, File, Permissions};
use std::io::{self, ErrorKind};
use std::os::unix::fs::{self as unix, DirBuilderExt, MetadataExt, PermissionsExt};
use std::path::Path;

use rustix::fs::{AtFlags, CWD, Mode, Timespec, Timestamps};

use super::{basedir, paths, require_path, status};
use crate::posix::accounts;
use crate::prelude::*;
use crate::standard::stream::io::open_without_context;
use crate::standard::stream::recent_scripts::Resolved;
use crate::standard::stream::user_wrappers::*;
use crate::standard::stream::wrappers::{Scheme, Wrapper, as_path, local_path, locate, without_file_scheme};
use crate::standard::stream::{Caller, context};

fn wrapper_of(call: &Call, name: &[u8]) -> Result<Option<Wrapper>> {
    require_path(call, 1, name).and_then(|()| locate(call.into(), name))
}

/// Whether `open_basedir` lets the script change each of these, if it is a local file.
fn may_change(call: &Call, wrapper: Option<Wrapper>, names: &[&[u8]]) -> Result<bool> {
    for name in names.iter().filter(|_| wrapper == Some(Wrapper::File)) {
        if !basedir::allows(call.into(), without_file_scheme(name))? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn succeeds(call: &Call, subject: &[u8], prefix: &str, result: io::Result<()>) -> Result<bool> {
    status::forget(call.vm);
    Resolved::forget(call.vm);
    Ok(Caller::from(call).check(subject, prefix, result)?.is_some())
}

fn refuse(call: &Call, wrapper: Option<Wrapper>, complaint: &str) -> Result<bool> {
    let label = match wrapper {
        Some(Wrapper::Builtin(scheme)) => scheme.label,
        _ => return call.warning("Unable to locate stream wrapper").map(|()| false),
    };
    call.warning(format!("{label} {complaint}")).map(|()| false)
}

#[builtin]
fn unlink(call: &Call, filename: &[u8], #[default(None)] context: Option<&Resource>) -> Result<bool> {
    let context = context::given_or_default(call, context)?;
    match wrapper_of(call, filename)? {
        wrapper if !may_change(call, wrapper, &[filename])? => Ok(false),
        Some(Wrapper::Builtin(Scheme { files: Some(files), .. })) => (files.unlink)(call.into(), filename),
        Some(Wrapper::File) => succeeds(call, filename, "", fs::remove_file(local_path(filename))),
        Some(Wrapper::User(wrapper)) => wrapper.perform(call, Some(&context), "unlink", vec![filename.into()]),
        other => refuse(call, other, "does not allow unlinking"),
    }
}

fn move_file(from: &Path, to: &Path) -> io::Result<()> {
    match fs::rename(from, to) {
        Err(error) if error.kind() == ErrorKind::CrossesDevices && from.is_file() => {
            let original = fs::copy(from, to).and_then(|_| from.metadata())?;
            // Only root may give a file away.
            _ = unix::chown(to, Some(original.uid()), Some(original.gid()));
            fs::remove_file(from)
        }
        result => result,
    }
}

#[builtin]
fn rename(call: &Call, from: &[u8], to: &[u8], #[default(None)] context: Option<&Resource>) -> Result<bool> {
    let wrapper = wrapper_of(call, from)?;
    require_path(call, 2, to)?;
    let context = context::given_or_default(call, context)?;
    match wrapper {
        Some(Wrapper::File | Wrapper::User(_) | Wrapper::Builtin(Scheme { files: Some(_), .. }))
            if locate(call.into(), to)? != wrapper =>
        {
            call.warning("Cannot rename a file across wrapper types").map(|()| false)
        }
        _ if !may_change(call, wrapper, &[from, to])? => Ok(false),
        Some(Wrapper::Builtin(Scheme { files: Some(files), .. })) => (files.rename)(call.into(), from, to),
        Some(Wrapper::File) => succeeds(call, &bytes![from, ",", to], "", move_file(local_path(from), local_path(to))),
        Some(Wrapper::User(wrapper)) => wrapper.perform(call, Some(&context), "rename", vec![from.into(), to.into()]),
        other => refuse(call, other, "wrapper does not support renaming"),
    }
}

fn make_directory(call: &Call, name: &[u8], permissions: u32, recursive: bool) -> Result<bool> {
    let mut builder = DirBuilder::new();
    builder.mode(permissions);
    if !recursive {
        return succeeds(call, b"", "", builder.create(as_path(name)));
    }
    let Ok(path) = paths::simplify(name) else { return call.warning("Invalid path").map(|()| false) };
    let result = match builder.create(as_path(&path)) {
        Err(error) if error.kind() == ErrorKind::NotFound => builder.recursive(true).create(as_path(&path)),
        result => result,
    };
    succeeds(call, b"", "", result)
}

#[builtin]
fn mkdir(
    call: &Call,
    directory: &[u8],
    #[default(0o777)] permissions: i64,
    #[default(false)] recursive: bool,
    #[default(None)] context: Option<&Resource>,
) -> Result<bool> {
    let context = context::given_or_default(call, context)?;
    match wrapper_of(call, directory)? {
        wrapper if !may_change(call, wrapper, &[directory])? => Ok(false),
        Some(Wrapper::Builtin(Scheme { files: Some(files), .. })) => (files.make_directory)(call.into(), directory),
        Some(Wrapper::File) => make_directory(call, without_file_scheme(directory), permissions as u32, recursive),
        Some(Wrapper::User(wrapper)) => {
            let options = STREAM_REPORT_ERRORS | i64::from(recursive);
            wrapper.perform(call, Some(&context), "mkdir", vec![directory.into(), permissions.into(), options.into()])
        }
        _ => Ok(false),
    }
}

#[builtin]
fn rmdir(call: &Call, directory: &[u8], #[default(None)] context: Option<&Resource>) -> Result<bool> {
    let context = context::given_or_default(call, context)?;
    match wrapper_of(call, directory)? {
        wrapper if !may_change(call, wrapper, &[directory])? => Ok(false),
        Some(Wrapper::Builtin(Scheme { files: Some(files), .. })) => (files.remove_directory)(call.into(), directory),
        Some(Wrapper::File) => succeeds(call, directory, "", fs::remove_dir(local_path(directory))),
        Some(Wrapper::User(wrapper)) => {
            wrapper.perform(call, Some(&context), "rmdir", vec![directory.into(), STREAM_REPORT_ERRORS.into()])
        }
        _ => Ok(false),
    }
}

#[builtin]
fn link(call: &Call, target: &[u8], link: &[u8]) -> Result<bool> {
    require_path(call, 1, target).and_then(|()| require_path(call, 2, link))?;
    Ok(may_change(call, Some(Wrapper::File), &[target, link])?
        && succeeds(call, b"", "", fs::hard_link(as_path(target), as_path(link)))?)
}

#[builtin]
fn symlink(call: &Call, target: &[u8], link: &[u8]) -> Result<bool> {
    require_path(call, 1, target).and_then(|()| require_path(call, 2, link))?;
    let reached = as_path(link).with_file_name("").join(as_path(target)).into_os_string().into_encoded_bytes();
    if !may_change(call, Some(Wrapper::File), &[&reached, link])? {
        return Ok(false);
    }
    succeeds(call, b"", "", paths::attempt(link, |link| Ok(unix::symlink(as_path(target), link)))?)
}

pub fn link_target(path: &[u8]) -> io::Result<Vec<u8>> {
    Ok(fs::read_link(as_path(path))?.into_os_string().into_encoded_bytes())
}

#[builtin]
fn readlink(call: &Call, path: &[u8]) -> Result<OrFalse<Vec<u8>>> {
    require_path(call, 1, path)?;
    if !basedir::allows(call.into(), path)? {
        return Ok(OrFalse(None));
    }
    Caller::from(call).check(b"", "", link_target(path)).map(OrFalse)
}

/// Makes a change to a local file, or passes `option` and `value` to a wrapper.
fn change(call: &Call, name: &[u8], option: i64, value: Value, local: &dyn Fn(&Path) -> Result<bool>) -> Result<bool> {
    match wrapper_of(call, name)? {
        wrapper if !may_change(call, wrapper, &[name])? => Ok(false),
        Some(Wrapper::File) => local(local_path(name)),
        Some(Wrapper::User(wrapper)) => {
            wrapper.perform(call, None, "stream_metadata", vec![name.into(), option.into(), value])
        }
        _ => call.warning(format!("Cannot call {}() for a non-standard stream", call.builtin.name)).map(|()| false),
    }
}

#[builtin]
fn chmod(call: &Call, filename: &[u8], permissions: i64) -> Result<bool> {
    change(call, filename, STREAM_META_ACCESS, permissions.into(), &|path| {
        succeeds(call, b"", "", fs::set_permissions(path, Permissions::from_mode(permissions as u32)))
    })
}

fn change_owner(call: &Call, name: &[u8], owner: &Value, is_group: bool) -> Result<bool> {
    let by_name = if is_group { STREAM_META_GROUP_NAME } else { STREAM_META_OWNER_NAME };
    change(call, name, by_name + i64::from(owner.as_int().is_some()), owner.clone(), &|path| {
        let id = match owner.as_str() {
            Some(owner) => accounts::id_of(owner, is_group),
            None => owner.as_int().map(|id| id as u32),
        };
        if id.is_none() {
            let kind = if is_group { "gid" } else { "uid" };
            return call
                .warning(bytes!["Unable to find ", kind, " for ", ops::to_string(call.vm, owner)?])
                .map(|()| false);
        }
        let (user, group) = if is_group { (None, id) } else { (id, None) };
        let follows_links = !call.builtin.name.starts_with('l');
        succeeds(
            call,
            b"",
            "",
            if follows_links { unix::chown(path, user, group) } else { unix::lchown(path, user, group) },
        )
    })
}

#[builtin]
fn chown(call: &Call, filename: &[u8], user: OneOf<{ STRING | INT }>) -> Result<bool> {
    change_owner(call, filename, &user, false)
}

#[builtin]
fn lchown(call: &Call, filename: &[u8], user: OneOf<{ STRING | INT }>) -> Result<bool> {
    change_owner(call, filename, &user, false)
}

#[builtin]
fn chgrp(call: &Call, filename: &[u8], group: OneOf<{ STRING | INT }>) -> Result<bool> {
    change_owner(call, filename, &group, true)
}

#[builtin]
fn lchgrp(call: &Call, filename: &[u8], group: OneOf<{ STRING | INT }>) -> Result<bool> {
    change_owner(call, filename, &group, true)
}

#[builtin]
fn touch(
    call: &Call,
    filename: &[u8],
    #[default(None)] mtime: Option<i64>,
    #[default(None)] atime: Option<i64>,
) -> Result<bool> {
    call.require(mtime.is_some() || atime.is_none(), 2, "cannot be null when argument #3 ($atime) is an integer")?;
    if filename.is_empty() {
        return Ok(false);
    }
    // Without times, it is enough that such a stream can be opened.
    if mtime.is_none() && (filename.starts_with(b"php://") || filename.starts_with(b"data:")) {
        return Ok(open_without_context(call, filename, b"c", false)?.is_some());
    }
    let times = [mtime, atime.or(mtime)];
    let listed: Array = times.into_iter().flatten().map(Value::from).collect();
    change(call, filename, STREAM_META_TOUCH, listed.into(), &|path| {
        let prefix = format!("Unable to create file {} because ", path.display());
        if !path.exists()
            && !succeeds(call, b"", &prefix, File::options().append(true).create(true).open(path).map(drop))?
        {
            return Ok(false);
        }
        let [last_modification, last_access] = times.map(|time| match time {
            Some(tv_sec) => Timespec { tv_sec, tv_nsec: 0 },
            None => Timespec { tv_sec: 0, tv_nsec: rustix::fs::UTIME_NOW },
        });
        let result = rustix::fs::utimensat(CWD, path, &Timestamps { last_access, last_modification }, AtFlags::empty());
        succeeds(call, b"", "Utime failed: ", result.map_err(io::Error::from))
    })
}

/// Whether the VM's thread has a working directory and a umask of its own.
#[derive(Default)]
struct Separation(Cell<bool>);

/// Sees to it that changing them affects neither a host nor its other VMs, and says whether the system allows that.
fn separate_from_host(vm: &Vm) -> bool {
    let is_separate = &vm.state::<Separation>().0;
    #[cfg(target_os = "linux")]
    if !vm.owns_process() && !is_separate.get() {
        // SAFETY: the call takes no pointers, and with this flag leaves descriptors and memory shared.
        is_separate.set(unsafe { libc::unshare(libc::CLONE_FS) } == 0);
    }
    vm.owns_process() || is_separate.get()
}

fn refuse_to_change_host(call: &Call) -> Throw {
    Throw::unsupported(&format!("{}() in an embedded VM on a system that refuses unshare(CLONE_FS)", call.builtin.name))
}

#[builtin]
fn umask(call: &Call, #[default(None)] mask: Option<i64>) -> Result<i64> {
    if !separate_from_host(call.vm) && mask.is_some() {
        return Err(refuse_to_change_host(call));
    }
    let earlier = rustix::process::umask(Mode::from_raw_mode(0o077));
    rustix::process::umask(mask.map_or(earlier, |mask| Mode::from_raw_mode((mask & 0o777) as _)));
    Ok(earlier.as_raw_mode().into())
}

#[builtin]
fn chdir(call: &Call, directory: &[u8]) -> Result<bool> {
    require_path(call, 1, directory)?;
    if !basedir::allows(call.into(), directory)? {
        return Ok(false);
    }
    if !separate_from_host(call.vm) {
        return Err(refuse_to_change_host(call));
    }
    status::forget(call.vm);
    Resolved::forget(call.vm);
    let Err(error) = std::env::set_current_dir(as_path(directory)) else { return Ok(true) };
    call.warning(error.to_string().replace("(os error", "(errno")).map(|()| false)
}

#[builtin]
pub fn getcwd() -> OrFalse<Vec<u8>> {
    OrFalse(std::env::current_dir().ok().map(|path| path.into_os_string().into_encoded_bytes()))
}
