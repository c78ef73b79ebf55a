//! The machine, the process and its main script.

use std::cell::RefCell;
use std::os::unix::fs::MetadataExt;

use crate::prelude::*;
use crate::standard::files::status::{Field, Status};
use crate::standard::stream::wrappers::as_path;

/// The key that System V's queues and semaphores would have for a file.
#[builtin]
fn ftok(call: &Call, filename: &[u8], project_id: &[u8]) -> Result<i64> {
    crate::standard::files::require_path(call, 1, filename)?;
    call.require(!filename.is_empty(), 1, NOT_EMPTY)?;
    let &[project] = project_id else { return Err(call.value_error(2, "must be a single character")) };
    if !crate::standard::files::basedir::allows(call.into(), filename)? {
        return Ok(-1);
    }
    let status =
        crate::standard::stream::Caller::from(call).check(b"", "ftok() failed - ", as_path(filename).metadata())?;
    let key =
        |status: std::fs::Metadata| u64::from(project) << 24 | (status.dev() & 0xff) << 16 | status.ino() & 0xffff;
    Ok(status.map_or(-1, |status| (key(status) as i32).into()))
}

#[builtin]
fn php_uname(call: &Call, #[default(b"a")] mode: &[u8]) -> Result<Vec<u8>> {
    call.require(mode.len() == 1, 1, "must be a single character")?;
    let names = rustix::system::uname();
    let parts = [names.sysname(), names.nodename(), names.release(), names.version(), names.machine()]
        .map(|part| part.to_bytes());
    match b"snrvm".iter().position(|letter| *letter == mode[0]) {
        Some(index) => Ok(parts[index].into()),
        None if mode == b"a" => Ok(parts.join(&b' ')),
        None => Err(call.value_error(1, r#"must be one of "a", "m", "n", "r", "s", or "v""#)),
    }
}

#[builtin(returns = "string|false")]
fn gethostname() -> Str {
    Str::new(rustix::system::uname().nodename().to_bytes())
}

#[builtin(returns = "array|false")]
fn getrusage(#[default(0)] mode: i64) -> Array {
    // SAFETY: all zeros is a valid `rusage`, and the call writes one.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(if mode == 1 { libc::RUSAGE_CHILDREN } else { libc::RUSAGE_SELF }, &mut usage);
        usage
    };
    describe_usage(&usage)
}

pub fn describe_usage(usage: &libc::rusage) -> Array {
    macro_rules! fields {
        ($($field:ident $(. $part:ident)?),*) => {
            record([$((concat!(stringify!($field) $(, ".", stringify!($part))?), (usage.$field$(.$part)? as usize).into())),*])
        };
    }
    fields![
        ru_oublock,
        ru_inblock,
        ru_msgsnd,
        ru_msgrcv,
        ru_maxrss,
        ru_ixrss,
        ru_idrss,
        ru_minflt,
        ru_majflt,
        ru_nsignals,
        ru_nvcsw,
        ru_nivcsw,
        ru_nswap,
        ru_utime.tv_usec,
        ru_utime.tv_sec,
        ru_stime.tv_usec,
        ru_stime.tv_sec
    ]
}

#[builtin]
fn sys_getloadavg() -> OrFalse<Array> {
    let mut loads = [0.0; 3];
    // SAFETY: the call writes at most the three numbers that it is given room for.
    let count = unsafe { libc::getloadavg(loads.as_mut_ptr(), 3) };
    OrFalse((count == 3).then(|| Array::from_iter(loads.map(Value::from))))
}

#[builtin]
fn proc_nice(call: &Call, priority: i64) -> Result<bool> {
    if rustix::process::nice(priority.clamp(-40, 40) as i32).is_ok() {
        return Ok(true);
    }
    call.warning("Only a super user may attempt to increase the priority of a process").map(|()| false)
}

fn of_main_script(vm: &Vm, field: Field) -> Option<i64> {
    Some(Status::from(as_path(vm.included_files().first()?).metadata().ok()?).get(field))
}

#[builtin(returns = "int|false")]
fn getmyuid(vm: &Vm) -> i64 {
    of_main_script(vm, Field::Owner).unwrap_or_else(|| rustix::process::getuid().as_raw().into())
}

#[builtin(returns = "int|false")]
fn getmygid(vm: &Vm) -> i64 {
    of_main_script(vm, Field::Group).unwrap_or_else(|| rustix::process::getgid().as_raw().into())
}

#[builtin]
fn getmyinode(vm: &Vm) -> OrFalse<i64> {
    OrFalse(of_main_script(vm, Field::Inode))
}

#[builtin]
fn getlastmod(vm: &Vm) -> OrFalse<i64> {
    OrFalse(of_main_script(vm, Field::Modified))
}

#[builtin]
fn get_current_user(vm: &Vm) -> String {
    crate::posix::accounts::user_name(getmyuid(vm) as u32).unwrap_or_default()
}

#[derive(Default)]
struct Title(RefCell<Str>);

/// The system shows the first 15 bytes, as the name of the VM's thread.
#[builtin]
fn cli_set_process_title(vm: &Vm, title: &Str) -> bool {
    vm.state::<Title>().0.replace(title.clone());
    std::fs::write("/proc/thread-self/comm", title).is_ok()
}

#[builtin(returns = "?string")]
fn cli_get_process_title(vm: &Vm) -> Str {
    vm.state::<Title>().0.borrow().clone()
}
