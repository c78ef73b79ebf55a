//! Priorities, processors and namespaces.

use nix::errno::Errno;
use nix::sched::{self, CloneFlags, CpuSet};
use nix::unistd::Pid;

use super::{note, require_own_process};
use crate::prelude::*;

system_constants! {
    PRIO_PGRP, PRIO_USER, PRIO_PROCESS, CLONE_NEWNS, CLONE_NEWIPC, CLONE_NEWUTS, CLONE_NEWNET, CLONE_NEWPID, CLONE_NEWUSER,
}

fn report(call: &Call, error: Errno, mode_number: usize) -> Result<()> {
    let reason = match error {
        Errno::EINVAL => {
            return Err(call.value_error(mode_number, "must be one of PRIO_PGRP, PRIO_USER, or PRIO_PROCESS"));
        }
        Errno::ESRCH => "No process was located using the given parameters",
        Errno::EACCES => "Only a super user may attempt to increase the process priority",
        _ => {
            "A process was located, but neither its effective nor real user ID matched the effective user ID of the caller"
        }
    };
    call.warning(format!("Error {}: {reason}", note(call.vm, error)))
}

#[builtin]
fn pcntl_getpriority(
    call: &Call,
    #[default(None)] process_id: Option<i64>,
    #[default(0, "PRIO_PROCESS")] mode: i64,
) -> Result<OrFalse<i64>> {
    // Any result may be a priority.
    Errno::clear();
    // SAFETY: the call takes no pointers.
    let priority = unsafe { libc::getpriority(mode as _, process_id.unwrap_or(0) as libc::id_t) };
    match Errno::last_raw() {
        0 => Ok(OrFalse(Some(priority.into()))),
        _ => report(call, Errno::last(), 2).map(|()| OrFalse(None)),
    }
}

#[builtin]
fn pcntl_setpriority(
    call: &Call,
    priority: i64,
    #[default(None)] process_id: Option<i64>,
    #[default(0, "PRIO_PROCESS")] mode: i64,
) -> Result<bool> {
    // SAFETY: the call takes no pointers.
    let result =
        unsafe { libc::setpriority(mode as _, process_id.unwrap_or(0) as libc::id_t, priority as libc::c_int) };
    Errno::result(result).map_or_else(|error| report(call, error, 3).map(|()| false), |_| Ok(true))
}

#[builtin]
fn pcntl_unshare(call: &Call, flags: i64) -> Result<bool> {
    require_own_process(call)?;
    let reason = match sched::unshare(CloneFlags::from_bits_retain(flags as libc::c_int)) {
        Ok(()) => return Ok(true),
        Err(Errno::EINVAL) => {
            return Err(call.value_error(
                1,
                "must be a combination of CLONE_* flags, or at least one flag is unsupported by the kernel",
            ));
        }
        Err(error) => format!("Error {}: {}", note(call.vm, error), error.desc()),
    };
    call.warning(reason).map(|()| false)
}

fn checked<T>(call: &Call, process: Option<i64>, work: impl FnOnce(Pid) -> nix::Result<T>) -> Result<Option<T>> {
    match work(Pid::from_raw(process.unwrap_or(0) as libc::pid_t)) {
        Ok(result) => Ok(Some(result)),
        Err(Errno::ESRCH) => Err(call.value_error(1, format!("invalid process ({})", process.unwrap_or(0)))),
        Err(error) => call.warning(format!("Error {}", note(call.vm, error))).map(|()| None),
    }
}

#[builtin]
fn pcntl_getcpuaffinity(call: &Call, #[default(None)] process_id: Option<i64>) -> Result<OrFalse<Array>> {
    let listed =
        |set: CpuSet| (0..CpuSet::count()).filter(|&cpu| set.is_set(cpu) == Ok(true)).map(Value::from).collect();
    Ok(OrFalse(checked(call, process_id, sched::sched_getaffinity)?.map(listed)))
}

#[builtin]
fn pcntl_setcpuaffinity(
    call: &Call,
    #[default(None)] process_id: Option<i64>,
    #[optional("[]")] cpu_ids: Option<&Array>,
) -> Result<bool> {
    let (mut set, ids) = (CpuSet::new(), cpu_ids.cloned().unwrap_or_default());
    call.require(!ids.is_empty(), 2, NOT_EMPTY)?;
    for id in ids.values() {
        let id = ops::to_int(call.vm, &id)?;
        set.set(id as usize).map_err(|_| call.value_error(2, format!("cpu id invalid value ({id})")))?;
    }
    Ok(checked(call, process_id, |process| sched::sched_setaffinity(process, &set))?.is_some())
}

#[builtin]
fn pcntl_getcpu() -> usize {
    rustix::thread::sched_getcpu()
}
