//! The `posix_` functions, apart from those on accounts.

extension!(posix, POSIX_MEMBERS, Extension { name: "posix" });

pub mod accounts;

use std::cell::Cell;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};

use rustix::fs::{Access, AtFlags, CWD, FileType, Mode};
use rustix::process::{self, Pid, Resource as Limited, Rlimit};

use crate::prelude::*;
use crate::standard::files::{paths, require_path};
use crate::standard::stream::device::{Purpose, cause};
use crate::standard::stream::handle::stream_of;
use crate::standard::stream::wrappers::as_path;

constants! {
    POSIX_F_OK = 0, POSIX_X_OK = 1, POSIX_W_OK = 2, POSIX_R_OK = 4, POSIX_S_IFREG = 0o100000, POSIX_S_IFCHR = 0o20000,
    POSIX_S_IFBLK = 0o60000, POSIX_S_IFIFO = 0o10000, POSIX_S_IFSOCK = 0o140000, POSIX_RLIMIT_INFINITY = -1,
    POSIX_RLIMIT_CPU = 0, POSIX_RLIMIT_FSIZE = 1, POSIX_RLIMIT_DATA = 2, POSIX_RLIMIT_STACK = 3, POSIX_RLIMIT_CORE = 4,
    POSIX_RLIMIT_RSS = 5, POSIX_RLIMIT_NPROC = 6, POSIX_RLIMIT_NOFILE = 7, POSIX_RLIMIT_MEMLOCK = 8, POSIX_RLIMIT_AS = 9,
    POSIX_SC_ARG_MAX = libc::_SC_ARG_MAX as i64, POSIX_SC_CHILD_MAX = libc::_SC_CHILD_MAX as i64,
    POSIX_SC_CLK_TCK = libc::_SC_CLK_TCK as i64, POSIX_SC_OPEN_MAX = libc::_SC_OPEN_MAX as i64,
    POSIX_SC_PAGESIZE = libc::_SC_PAGESIZE as i64, POSIX_SC_NPROCESSORS_CONF = libc::_SC_NPROCESSORS_CONF as i64,
    POSIX_SC_NPROCESSORS_ONLN = libc::_SC_NPROCESSORS_ONLN as i64,
}

const LIMITS: [(i64, &str, Limited); 10] = [
    (POSIX_RLIMIT_CORE, "core", Limited::Core),
    (POSIX_RLIMIT_DATA, "data", Limited::Data),
    (POSIX_RLIMIT_STACK, "stack", Limited::Stack),
    (POSIX_RLIMIT_AS, "totalmem", Limited::As),
    (POSIX_RLIMIT_RSS, "rss", Limited::Rss),
    (POSIX_RLIMIT_NPROC, "maxproc", Limited::Nproc),
    (POSIX_RLIMIT_MEMLOCK, "memlock", Limited::Memlock),
    (POSIX_RLIMIT_CPU, "cpu", Limited::Cpu),
    (POSIX_RLIMIT_FSIZE, "filesize", Limited::Fsize),
    (POSIX_RLIMIT_NOFILE, "openfiles", Limited::Nofile),
];

#[derive(Default)]
struct LastError(Cell<i32>);

/// Keeps a failure for `posix_get_last_error`.
pub fn noted<T>(vm: &Vm, result: Result<T, impl Into<io::Error>>) -> Option<T> {
    result.map_err(|error| vm.state::<LastError>().0.set(error.into().raw_os_error().unwrap_or(libc::EINVAL))).ok()
}

fn outcome_of(status: i32) -> io::Result<()> {
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

#[builtin(alias(posix_errno))]
fn posix_get_last_error(vm: &Vm) -> i64 {
    vm.state::<LastError>().0.get().into()
}

#[builtin(no_side_effects)]
fn posix_strerror(error_code: i64) -> String {
    cause(&io::Error::from_raw_os_error(error_code as i32))
}

macro_rules! identifiers {
    ($($name:ident = $value:expr,)*) => {
        $(
            #[builtin]
            fn $name() -> i64 {
                $value.into()
            }
        )*
    };
}

identifiers! {
    posix_getpid = std::process::id(),
    posix_getppid = std::os::unix::process::parent_id(),
    posix_getpgrp = process::getpgrp().as_raw_pid(),
    posix_getuid = process::getuid().as_raw(),
    posix_geteuid = process::geteuid().as_raw(),
    posix_getgid = process::getgid().as_raw(),
    posix_getegid = process::getegid().as_raw(),
}

macro_rules! identity_changes {
    ($($name:ident($parameter:ident) = $function:ident,)*) => {
        $(
            #[builtin]
            fn $name(vm: &Vm, $parameter: i64) -> bool {
                // SAFETY: the call takes no pointers.
                noted(vm, outcome_of(unsafe { libc::$function($parameter as u32) })).is_some()
            }
        )*
    };
}

identity_changes! {
    posix_setuid(user_id) = setuid,
    posix_seteuid(user_id) = seteuid,
    posix_setgid(group_id) = setgid,
    posix_setegid(group_id) = setegid,
}

/// Zero stands for this process.
fn process_id(number: i64) -> rustix::io::Result<Option<Pid>> {
    i32::try_from(number).ok().filter(|&id| id >= 0).map(Pid::from_raw).ok_or(rustix::io::Errno::SRCH)
}

#[builtin]
fn posix_getpgid(vm: &Vm, process_id: i64) -> OrFalse<i64> {
    OrFalse(noted(vm, self::process_id(process_id).and_then(process::getpgid)).map(|id| id.as_raw_pid().into()))
}

#[builtin]
fn posix_getsid(vm: &Vm, process_id: i64) -> OrFalse<i64> {
    OrFalse(noted(vm, self::process_id(process_id).and_then(process::getsid)).map(|id| id.as_raw_pid().into()))
}

#[builtin]
fn posix_setpgid(vm: &Vm, process_id: i64, process_group_id: i64) -> bool {
    let change = || process::setpgid(self::process_id(process_id)?, self::process_id(process_group_id)?);
    noted(vm, change()).is_some()
}

#[builtin]
fn posix_setsid(vm: &Vm) -> i64 {
    noted(vm, process::setsid()).map_or(-1, |id| id.as_raw_pid().into())
}

#[builtin]
fn posix_getgroups(vm: &Vm) -> OrFalse<Array> {
    let listed =
        |groups: Vec<process::Gid>| groups.iter().map(|group| Value::from(i64::from(group.as_raw()))).collect();
    OrFalse(noted(vm, process::getgroups()).map(listed))
}

#[builtin]
fn posix_getlogin() -> OrFalse<String> {
    let user = std::fs::read_to_string("/proc/self/loginuid").ok().and_then(|id| id.trim().parse().ok());
    OrFalse(user.and_then(crate::posix::accounts::user_name))
}

/// What has been printed goes out first, since the signal may be for this process.
pub fn send_signal(vm: &Vm, process: i64, signal: i64) -> Result<io::Result<()>> {
    vm.flush()?;
    let (Ok(process), Ok(signal)) = (process.try_into(), signal.try_into()) else {
        return Ok(Err(rustix::io::Errno::INVAL.into()));
    };
    // SAFETY: the call takes no pointers.
    Ok(outcome_of(unsafe { libc::kill(process, signal) }))
}

#[builtin]
fn posix_kill(call: &Call, process_id: i64, signal: i64) -> Result<bool> {
    call.require(i32::try_from(process_id).is_ok(), 1, "must be between -2147483648 and 2147483647")?;
    let is_sent = noted(call.vm, send_signal(call.vm, process_id, signal)?).is_some();
    // The signal may have been for this process.
    call.vm.poll().map(|()| is_sent)
}

#[builtin(returns = "array|false")]
fn posix_uname() -> Array {
    let names = rustix::system::uname();
    let fields = [
        ("sysname", names.sysname()),
        ("nodename", names.nodename()),
        ("release", names.release()),
        ("version", names.version()),
        ("machine", names.machine()),
        #[cfg(target_os = "linux")]
        ("domainname", names.domainname()),
    ];
    record(fields.map(|(name, text)| (name, text.to_bytes().into())))
}

#[builtin(returns = "array|false")]
fn posix_times() -> Array {
    let mut times = libc::tms { tms_utime: 0, tms_stime: 0, tms_cutime: 0, tms_cstime: 0 };
    // SAFETY: the call writes one `tms`, and is given one.
    let ticks = unsafe { libc::times(&mut times) };
    let libc::tms { tms_utime, tms_stime, tms_cutime, tms_cstime } = times;
    let fields =
        [("ticks", ticks), ("utime", tms_utime), ("stime", tms_stime), ("cutime", tms_cutime), ("cstime", tms_cstime)];
    record(fields.map(|(name, ticks)| (name, Value::from(ticks as usize))))
}

#[builtin]
fn posix_sysconf(conf_id: i64) -> i64 {
    // SAFETY: the call takes no pointers.
    unsafe { libc::sysconf(conf_id as i32) }
}

#[builtin(no_side_effects, returns = "string|false")]
fn posix_ctermid() -> &'static str {
    "/dev/tty"
}

/// Asks the system about the descriptor that a stream or a number stands for.
fn ask_about<T>(call: &Call, descriptor: &Value, ask: fn(BorrowedFd) -> rustix::io::Result<T>) -> Result<Option<T>> {
    if let Some(resource) = descriptor.as_resource() {
        let stream = stream_of(call, resource)?;
        let Some(file) = stream.lend(call.into(), Purpose::Asking)? else {
            return call.warning(format!("Could not use stream of type '{}'", stream.device.kind())).map(|()| None);
        };
        return Ok(noted(call.vm, ask(file.as_fd())));
    }
    let Ok(number) = call.coerce(1, descriptor, ops::TypeMask::INT) else {
        let given = ops::value_name(descriptor);
        let complaint = format!("Argument #1 ($file_descriptor) must be of type int|resource, {given} given");
        return call.warning(complaint).map(|()| None);
    };
    // The numbers of a host's descriptors mean nothing to a script.
    let answer = match number.as_int().and_then(|number| i32::try_from(number).ok()) {
        // SAFETY: the number is not -1, and is only asked about, which fails if it is not open.
        Some(number @ 0..) if call.vm.owns_process() => ask(unsafe { BorrowedFd::borrow_raw(number) }),
        _ => Err(rustix::io::Errno::BADF),
    };
    Ok(noted(call.vm, answer))
}

#[builtin]
fn posix_isatty(call: &Call, #[declared("")] file_descriptor: &Value) -> Result<bool> {
    Ok(ask_about(call, file_descriptor, |file| rustix::termios::tcgetattr(file))?.is_some())
}

#[builtin]
fn posix_ttyname(call: &Call, #[declared("")] file_descriptor: &Value) -> Result<OrFalse<Vec<u8>>> {
    let name = ask_about(call, file_descriptor, |file| rustix::termios::ttyname(file, Vec::new()))?;
    Ok(OrFalse(name.map(|name| name.into_bytes())))
}

#[builtin]
fn posix_getcwd() -> OrFalse<Vec<u8>> {
    crate::standard::files::names::getcwd()
}

fn may_access(call: &Call, filename: &[u8], access: i64, flags: AtFlags) -> Result<bool> {
    require_path(call, 1, filename)?;
    if !crate::standard::files::basedir::permits(call.vm, filename) {
        return Ok(noted(call.vm, Err::<(), _>(rustix::io::Errno::PERM)).is_some());
    }
    let access = Access::from_bits_retain(access as _);
    let outcome =
        paths::attempt(filename, |path| Ok(rustix::fs::accessat(CWD, path, access, flags).map_err(Into::into)))?;
    Ok(noted(call.vm, outcome).is_some())
}

#[builtin]
fn posix_access(call: &Call, filename: &[u8], #[default(0)] flags: i64) -> Result<bool> {
    may_access(call, filename, flags, AtFlags::empty())
}

#[builtin]
fn posix_eaccess(call: &Call, filename: &[u8], #[default(0)] flags: i64) -> Result<bool> {
    may_access(call, filename, flags, AtFlags::EACCESS)
}

#[builtin]
fn posix_mkfifo(call: &Call, filename: &[u8], permissions: i64) -> Result<bool> {
    posix_mknod(call, filename, POSIX_S_IFIFO | permissions & 0o7777, 0, 0)
}

#[builtin]
fn posix_mknod(
    call: &Call,
    filename: &[u8],
    flags: i64,
    #[default(0)] major: i64,
    #[default(0)] minor: i64,
) -> Result<bool> {
    require_path(call, 1, filename)?;
    if !crate::standard::files::basedir::permits(call.vm, filename) {
        return Ok(noted(call.vm, Err::<(), _>(rustix::io::Errno::PERM)).is_some());
    }
    let (kind, mode) = (FileType::from_raw_mode(flags as _), Mode::from_raw_mode(flags as _));
    let is_device = matches!(kind, FileType::CharacterDevice | FileType::BlockDevice);
    call.require(major != 0 || !is_device, 3, "cannot be null for the POSIX_S_IFCHR and POSIX_S_IFBLK modes")?;
    let device = rustix::fs::makedev(major as u32, minor as u32);
    Ok(noted(call.vm, rustix::fs::mknodat(CWD, as_path(filename), kind, mode, device)).is_some())
}

fn limited(vm: &Vm, resource: i64) -> Option<Limited> {
    noted(vm, LIMITS.iter().find(|limit| limit.0 == resource).map(|limit| limit.2).ok_or(rustix::io::Errno::INVAL))
}

#[builtin]
fn posix_getrlimit(vm: &Vm, #[default(None)] resource: Option<i64>) -> OrFalse<Array> {
    let bounds = |resource| {
        let Rlimit { current, maximum } = process::getrlimit(resource);
        [current, maximum].map(|bound| bound.map_or_else(|| "unlimited".into(), |bound| Value::from(bound as i64)))
    };
    let named = |(_, name, resource)| {
        ["soft", "hard"].map(|kind| Key::from(&*format!("{kind} {name}"))).into_iter().zip(bounds(resource))
    };
    OrFalse(match resource {
        Some(resource) => limited(vm, resource).map(|resource| Array::from_iter(bounds(resource))),
        None => Some(LIMITS.into_iter().flat_map(named).collect()),
    })
}

#[builtin]
fn posix_setrlimit(vm: &Vm, resource: i64, soft_limit: i64, hard_limit: i64) -> bool {
    let bounds = Rlimit { current: soft_limit.try_into().ok(), maximum: hard_limit.try_into().ok() };
    limited(vm, resource).and_then(|resource| noted(vm, process::setrlimit(resource, bounds))).is_some()
}
