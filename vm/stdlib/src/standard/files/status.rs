//! What the system or a wrapper knows of a file.
//!
//! Unlike PHP, minivm asks the system every time. A wrapper of the script's sees each question, so its last answer is
//! kept as in PHP, but only until anything is written or a file is used.

use std::cell::RefCell;
use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;

use rustix::fs::{Access, FileType};

use super::{basedir, paths, require_path};
use crate::prelude::*;
use crate::standard::stream::Caller;
use crate::standard::stream::user_wrappers::{STREAM_URL_STAT_LINK, STREAM_URL_STAT_QUIET, UserWrapper};
use crate::standard::stream::wrappers::{
    Scheme, Wrapper, as_path, local_path, locate, redirected, without_file_scheme,
};

/// Flags of [`look_up`]: not to follow a symbolic link, and that a wrapper need not warn.
pub const LINK: i64 = STREAM_URL_STAT_LINK;
pub const QUIET: i64 = STREAM_URL_STAT_QUIET;

/// A flag that a wrapper gets from the functions whose answers are kept. PHP has no constant for it.
const FOR_KEEPING: i64 = 4;

const FIELD_NAMES: [&str; 13] =
    ["dev", "ino", "mode", "nlink", "uid", "gid", "rdev", "size", "atime", "mtime", "ctime", "blksize", "blocks"];

/// Numbered as in [`FIELD_NAMES`].
#[derive(Clone, Copy)]
pub enum Field {
    Device,
    Inode,
    Mode,
    Owner = 4,
    Group,
    Size = 7,
    Accessed,
    Modified,
    Changed,
}

#[derive(Clone, Copy)]
pub struct Status(pub [i64; 13]);

impl From<Metadata> for Status {
    fn from(file: Metadata) -> Self {
        let [mode, uid, gid] = [file.mode(), file.uid(), file.gid()].map(u64::from);
        let [atime, mtime, ctime] = [file.atime(), file.mtime(), file.ctime()].map(|time| time as u64);
        let (dev, ino, nlink, rdev, size) = (file.dev(), file.ino(), file.nlink(), file.rdev(), file.size());
        let fields = [dev, ino, mode, nlink, uid, gid, rdev, size, atime, mtime, ctime, file.blksize(), file.blocks()];
        Self(fields.map(|field| field as i64))
    }
}

impl From<Status> for Array {
    fn from(status: Status) -> Self {
        let keys = (0..13).map(Key::Int).chain(FIELD_NAMES.map(Key::from));
        keys.zip(status.0.into_iter().cycle().map(Value::from)).collect()
    }
}

impl Status {
    pub fn of_array(vm: &Vm, fields: &Array) -> Result<Self> {
        let mut status = [0; 13];
        for (field, name) in status.iter_mut().zip(FIELD_NAMES) {
            *field = ops::to_int(vm, &fields.get(&Key::from(name)).unwrap_or_default())?;
        }
        Ok(Self(status))
    }

    pub fn get(self, field: Field) -> i64 {
        self.0[field as usize]
    }

    pub fn kind(self) -> FileType {
        FileType::from_raw_mode(self.get(Field::Mode) as _)
    }

    pub fn is_directory(self) -> bool {
        self.kind() == FileType::Directory
    }

    pub fn is_same_file(self, other: Self) -> bool {
        self.get(Field::Inode) != 0 && self.0[..2] == other.0[..2]
    }

    fn permits(self, access: Access) -> bool {
        let (user, group) = (rustix::process::getuid().as_raw(), rustix::process::getgid().as_raw());
        let shift = match (self.get(Field::Owner) == user.into(), self.get(Field::Group) == group.into()) {
            (true, _) => 6,
            (false, true) => 3,
            (false, false) => 0,
        };
        self.get(Field::Mode) >> shift & i64::from(access.bits()) != 0
    }
}

fn wrapper_of(caller: Caller, name: &[u8]) -> Result<Option<Wrapper>> {
    if name.is_empty() || name.contains(&0) { Ok(None) } else { locate(caller, name) }
}

#[derive(Clone)]
struct Answer {
    wrapper: UserWrapper,
    name: Str,
    status: Status,
}

/// The last answers of wrappers, for a file and for a link.
#[derive(Default)]
struct LastAnswers(RefCell<[Option<Answer>; 2]>);

pub fn forget(vm: &Vm) {
    vm.state::<LastAnswers>().0.take();
}

fn ask(
    caller: Caller,
    wrapper: Option<Wrapper>,
    name: &[u8],
    flags: i64,
    context: Option<&Resource>,
) -> Result<Option<Status>> {
    Ok(match wrapper {
        Some(Wrapper::File) if !basedir::allows(caller, without_file_scheme(name))? => None,
        Some(Wrapper::Builtin(Scheme { files: Some(files), .. })) => (files.status)(caller, name)?,
        Some(Wrapper::File) if flags & LINK != 0 => fs::symlink_metadata(local_path(name)).ok().map(Status::from),
        Some(Wrapper::File) => fs::metadata(local_path(name)).ok().map(Status::from),
        Some(Wrapper::User(wrapper)) => wrapper.status(caller, without_file_scheme(name), flags, context)?,
        _ => None,
    })
}

fn look_up_in(caller: Caller, wrapper: Option<Wrapper>, name: &[u8], flags: i64) -> Result<Option<Status>> {
    let (last, slot) = (caller.vm.state::<LastAnswers>(), usize::from(flags & LINK != 0));
    if let Some(answer) = &last.0.borrow()[slot]
        && wrapper == Some(Wrapper::User(answer.wrapper))
        && *answer.name == *name
    {
        return Ok(Some(answer.status));
    }
    let Some(status) = ask(caller, wrapper, name, flags | FOR_KEEPING, None)? else { return Ok(None) };
    let answer = match wrapper {
        Some(Wrapper::User(wrapper)) => Some(Answer { wrapper, name: Str::new(name), status }),
        _ => None,
    };
    let mut answers = last.0.borrow_mut();
    // What is no link is the same whether or not links are followed.
    if status.kind() != FileType::Symlink {
        answers[0].clone_from(&answer);
    }
    answers[slot] = answer;
    Ok(Some(status))
}

/// Neither uses a kept answer nor keeps this one.
pub fn look_up_afresh(caller: Caller, name: &[u8], flags: i64, context: &Resource) -> Result<Option<Status>> {
    ask(caller, wrapper_of(caller, name)?, name, flags, Some(context))
}

pub fn look_up(caller: Caller, name: &[u8], flags: i64) -> Result<Option<Status>> {
    let name = &*redirected(caller, name)?;
    look_up_in(caller, wrapper_of(caller, name)?, name, flags)
}

/// Warns if there is no such file.
pub fn require(caller: Caller, name: &[u8], flags: i64) -> Result<Option<Status>> {
    let status = look_up(caller, name, flags)?;
    if name.contains(&0) {
        caller.warn("Filename contains null byte")?;
    } else if status.is_none() && !name.is_empty() {
        caller.warn(bytes![if flags & LINK != 0 { "L" } else { "" }, "stat failed for ", name])?;
    }
    Ok(status)
}

pub fn field(caller: Caller, name: &[u8], field: Field) -> Result<OrFalse<i64>> {
    Ok(OrFalse(require(caller, name, 0)?.map(|status| status.get(field))))
}

pub fn has_kind(caller: Caller, name: &[u8], kind: FileType) -> Result<bool> {
    let flags = if kind == FileType::Symlink { LINK | QUIET } else { QUIET };
    Ok(look_up(caller, name, flags)?.is_some_and(|status| status.kind() == kind))
}

pub fn is_accessible(caller: Caller, name: &[u8], access: Access) -> Result<bool> {
    let name = &*redirected(caller, name)?;
    match wrapper_of(caller, name)? {
        Some(Wrapper::File) => {
            Ok(basedir::allows(caller, without_file_scheme(name))?
                && rustix::fs::access(local_path(name), access).is_ok())
        }
        other => {
            let status = look_up_in(caller, other, name, QUIET)?;
            Ok(status.is_some_and(|status| access == Access::EXISTS || status.permits(access)))
        }
    }
}

pub fn kind_name(caller: Caller, name: &[u8]) -> Result<OrFalse<&'static str>> {
    Ok(OrFalse(require(caller, name, LINK)?.map(|status| match status.kind() {
        FileType::RegularFile => "file",
        FileType::Directory => "dir",
        FileType::Symlink => "link",
        FileType::Fifo => "fifo",
        FileType::Socket => "socket",
        FileType::CharacterDevice => "char",
        FileType::BlockDevice => "block",
        FileType::Unknown => "unknown",
    })))
}

macro_rules! questions {
    ($($name:ident $(| $alias:ident)? -> $result:ty = $ask:ident($($detail:expr)?),)*) => {
        $(
            #[builtin($(alias($alias))?)]
            fn $name(call: &Call, filename: &[u8]) -> Result<$result> {
                $ask(call.into(), filename, $($detail)?)
            }
        )*
    };
}

questions! {
    fileatime -> OrFalse<i64> = field(Field::Accessed),
    filectime -> OrFalse<i64> = field(Field::Changed),
    filegroup -> OrFalse<i64> = field(Field::Group),
    fileinode -> OrFalse<i64> = field(Field::Inode),
    filemtime -> OrFalse<i64> = field(Field::Modified),
    fileowner -> OrFalse<i64> = field(Field::Owner),
    fileperms -> OrFalse<i64> = field(Field::Mode),
    filesize -> OrFalse<i64> = field(Field::Size),
    filetype -> OrFalse<&'static str> = kind_name(),
    file_exists -> bool = is_accessible(Access::EXISTS),
    is_executable -> bool = is_accessible(Access::EXEC_OK),
    is_readable -> bool = is_accessible(Access::READ_OK),
    is_writable | is_writeable -> bool = is_accessible(Access::WRITE_OK),
    is_dir -> bool = has_kind(FileType::Directory),
    is_file -> bool = has_kind(FileType::RegularFile),
    is_link -> bool = has_kind(FileType::Symlink),
}

#[builtin]
fn stat(call: &Call, filename: &[u8]) -> Result<OrFalse<Array>> {
    Ok(OrFalse(require(call.into(), filename, 0)?.map(Array::from)))
}

#[builtin]
fn lstat(call: &Call, filename: &[u8]) -> Result<OrFalse<Array>> {
    Ok(OrFalse(require(call.into(), filename, LINK)?.map(Array::from)))
}

#[builtin(returns = "int|false")]
fn linkinfo(call: &Call, path: &[u8]) -> Result<i64> {
    require_path(call, 1, path)?;
    if !basedir::allows(call.into(), path)? {
        return Ok(-1);
    }
    let status = Caller::from(call).check(b"", "", fs::symlink_metadata(as_path(path)))?;
    Ok(status.map_or(-1, |status| Status::from(status).get(Field::Device)))
}

#[builtin]
fn clearstatcache(
    call: &Call,
    #[default(false)] _clear_realpath_cache: bool,
    #[default(b"")] filename: &[u8],
) -> Result<()> {
    crate::standard::stream::recent_scripts::Resolved::forget(call.vm);
    require_path(call, 2, filename).map(|()| forget(call.vm))
}

#[builtin(no_side_effects)]
fn realpath_cache_get() -> Array {
    Array::new()
}

#[builtin(no_side_effects)]
fn realpath_cache_size() -> i64 {
    0
}

pub fn real_path(path: &[u8]) -> Option<Vec<u8>> {
    use rustix::fs::{CWD, Mode, OFlags, ResolveFlags, openat2};
    let name = if path.is_empty() { b"." } else { path };
    // One call shows that a path has no links, where `canonicalize` asks about each part.
    match openat2(CWD, as_path(name), OFlags::PATH | OFlags::CLOEXEC, Mode::empty(), ResolveFlags::NO_SYMLINKS) {
        Ok(_) => super::paths::simplify(name).ok(),
        Err(rustix::io::Errno::NOENT) => None,
        Err(_) => Some(as_path(name).canonicalize().ok()?.into_os_string().into_encoded_bytes()),
    }
}

#[builtin]
fn realpath(call: &Call, path: &[u8]) -> Result<OrFalse<Vec<u8>>> {
    require_path(call, 1, path).and_then(|()| allowed_real_path(call, path))
}

pub fn allowed_real_path(call: &Call, path: &[u8]) -> Result<OrFalse<Vec<u8>>> {
    let Some(real) = real_path(path) else { return Ok(OrFalse(None)) };
    Ok(OrFalse(basedir::allows(call.into(), &real)?.then_some(real)))
}

fn disk_space(call: &Call, directory: &[u8], blocks: fn(&rustix::fs::StatVfs) -> u64) -> Result<OrFalse<f64>> {
    require_path(call, 1, directory)?;
    if !basedir::allows(call.into(), directory)? {
        return Ok(OrFalse(None));
    }
    let disk = paths::attempt(directory, |path| Ok(rustix::fs::statvfs(path).map_err(Into::into)))?;
    let disk = Caller::from(call).check(b"", "", disk)?;
    Ok(OrFalse(disk.map(|disk| blocks(&disk) as f64 * disk.f_frsize as f64)))
}

#[builtin(alias(diskfreespace))]
fn disk_free_space(call: &Call, directory: &[u8]) -> Result<OrFalse<f64>> {
    disk_space(call, directory, |disk| disk.f_bavail)
}

#[builtin]
fn disk_total_space(call: &Call, directory: &[u8]) -> Result<OrFalse<f64>> {
    disk_space(call, directory, |disk| disk.f_blocks)
}
