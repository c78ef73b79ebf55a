//! Forking, waiting for children and replacing the process.

extension!(pcntl, PCNTL_MEMBERS, Extension { name: "pcntl" });

/// Declares constants that have the values of the C library's.
macro_rules! system_constants {
    ($($name:ident $(= $other:ident)?),* $(,)?) => {
        register!(Constants(&[$((stringify!($name), Constant::Int(system_constants!(@value $name $($other)?) as i64))),*]));
    };
    (@value $name:ident) => { libc::$name };
    (@value $name:ident $other:ident) => { libc::$other };
}

pub mod queue;
mod scheduling;
mod signals;

use std::cell::Cell;
use std::ffi::CString;
use std::{io, mem};

use nix::unistd::ForkResult;

use crate::prelude::*;
use crate::standard::environment;
use crate::standard::files::require_path;
use crate::standard::process::system::describe_usage;
use crate::standard::stream::device::cause;

system_constants! {
    WNOHANG, WUNTRACED, WCONTINUED, WEXITED, WSTOPPED, WNOWAIT, P_ALL, P_PID, P_PGID,
    PCNTL_EINTR = EINTR, PCNTL_ECHILD = ECHILD, PCNTL_EINVAL = EINVAL, PCNTL_EAGAIN = EAGAIN, PCNTL_ESRCH = ESRCH,
    PCNTL_EACCES = EACCES, PCNTL_EPERM = EPERM, PCNTL_ENOMEM = ENOMEM, PCNTL_E2BIG = E2BIG, PCNTL_EFAULT = EFAULT,
    PCNTL_EIO = EIO, PCNTL_EISDIR = EISDIR, PCNTL_ELIBBAD = ELIBBAD, PCNTL_ELOOP = ELOOP, PCNTL_EMFILE = EMFILE,
    PCNTL_ENAMETOOLONG = ENAMETOOLONG, PCNTL_ENFILE = ENFILE, PCNTL_ENOENT = ENOENT, PCNTL_ENOEXEC = ENOEXEC,
    PCNTL_ENOTDIR = ENOTDIR, PCNTL_ETXTBSY = ETXTBSY, PCNTL_ENOSPC = ENOSPC, PCNTL_EUSERS = EUSERS,
}

#[derive(Default)]
struct LastError(Cell<i32>);

/// Remembers the error, and returns its number.
fn note(vm: &Vm, error: impl Into<io::Error>) -> i32 {
    let number = error.into().raw_os_error().unwrap_or(0);
    vm.state::<LastError>().0.set(number);
    number
}

/// Whether a call of the C library has succeeded. Then runs the handlers of any signal that has interrupted it.
fn succeeded(vm: &Vm, result: libc::c_int) -> Result<bool> {
    if result < 0 {
        note(vm, io::Error::last_os_error());
    }
    vm.poll().map(|()| result >= 0)
}

/// The process of an embedded VM is its host's.
fn require_own_process(call: &Call) -> Result<()> {
    if call.vm.owns_process() {
        return Ok(());
    }
    Err(Throw::error(format!("{}() cannot be used in an embedded VM, whose process is its host's", call.builtin.name)))
}

#[builtin]
fn pcntl_fork(call: &Call) -> Result<i64> {
    require_own_process(call)?;
    // SAFETY: the VM's other threads are the output's timer, which stops before a fork, and the JIT's and the time
    // limit's, whose state the child never touches. The C library keeps its allocator usable.
    match unsafe { nix::unistd::fork() } {
        Ok(ForkResult::Parent { child }) => Ok(child.as_raw().into()),
        Ok(ForkResult::Child) => {
            call.vm.forget_threads();
            call.vm.announce(minivm_runtime::Event::Forked);
            Ok(0)
        }
        Err(error) => call.warning(format!("Error {}: {}", note(call.vm, error), cause(&error.into()))).map(|()| -1),
    }
}

#[builtin]
fn pcntl_waitpid(
    vm: &Vm,
    process_id: i64,
    status: &Reference,
    #[default(0)] flags: i64,
    #[optional("[]")] resource_usage: Option<&Reference>,
) -> Result<i64> {
    let mut own_status = ops::to_int(vm, &status.get())? as libc::c_int;
    // SAFETY: all zeros is a valid `rusage`, and the call writes one of those and one integer.
    let (child, usage) = unsafe {
        let mut usage = mem::zeroed();
        (libc::wait4(process_id as libc::pid_t, &mut own_status, flags as libc::c_int, &mut usage), usage)
    };
    if child < 0 {
        note(vm, io::Error::last_os_error());
    }
    assign(vm, resource_usage, if child > 0 { describe_usage(&usage) } else { Array::new() })?;
    assign(vm, Some(status), i64::from(own_status))?;
    vm.poll().map(|()| child.into())
}

#[builtin]
fn pcntl_wait(
    vm: &Vm,
    status: &Reference,
    #[default(0)] flags: i64,
    #[optional("[]")] resource_usage: Option<&Reference>,
) -> Result<i64> {
    pcntl_waitpid(vm, -1, status, flags, resource_usage)
}

#[builtin]
fn pcntl_waitid(
    vm: &Vm,
    #[default(0, "P_ALL")] idtype: i64,
    #[default(None)] id: Option<i64>,
    #[optional("[]")] info: Option<&Reference>,
    #[default(libc::WEXITED.into(), "WEXITED")] flags: i64,
    #[optional("[]")] resource_usage: Option<&Reference>,
) -> Result<bool> {
    // SAFETY: all zeros is valid for both records, and the call writes one of each. Only the kernel's own call has the second.
    let (result, details, usage) = unsafe {
        let (mut details, mut usage) = mem::zeroed::<(libc::siginfo_t, libc::rusage)>();
        (
            libc::syscall(libc::SYS_waitid, idtype, id.unwrap_or(0), &raw mut details, flags, &raw mut usage),
            details,
            usage,
        )
    };
    if !succeeded(vm, result as libc::c_int)? {
        return Ok(false);
    }
    assign(vm, resource_usage, describe_usage(&usage))?;
    assign(vm, info, queue::Arrival::from(&details).describe_as(libc::SIGCHLD)).map(|()| true)
}

macro_rules! status_questions {
    ($($name:ident -> $result:ty = $macro:ident $(, $declared:literal)?;)*) => {
        $(
            #[builtin(no_side_effects $(, returns = $declared)?)]
            fn $name(status: i64) -> $result {
                libc::$macro(status as libc::c_int).into()
            }
        )*
    };
}

status_questions! {
    pcntl_wifexited -> bool = WIFEXITED;
    pcntl_wifstopped -> bool = WIFSTOPPED;
    pcntl_wifcontinued -> bool = WIFCONTINUED;
    pcntl_wifsignaled -> bool = WIFSIGNALED;
    pcntl_wexitstatus -> i64 = WEXITSTATUS, "int|false";
    pcntl_wtermsig -> i64 = WTERMSIG, "int|false";
    pcntl_wstopsig -> i64 = WSTOPSIG, "int|false";
}

#[builtin(returns = "false")]
fn pcntl_exec(
    call: &Call,
    path: &[u8],
    #[optional("[]")] args: Option<&Array>,
    #[optional("[]")] env_vars: Option<&Array>,
) -> Result<bool> {
    require_own_process(call).and_then(|()| require_path(call, 1, path))?;
    let text = |value: Value| ops::to_string(call.vm, &value);
    let word = |number, what: &str, bytes: Vec<u8>| {
        CString::new(bytes).map_err(|_| call.value_error(number, format!("{what} must not contain null bytes")))
    };
    let mut words = vec![word(1, "path", path.into())?];
    for argument in args.into_iter().flat_map(Array::values) {
        words.push(word(2, "individual argument", text(argument)?.to_vec())?);
    }
    let mut variables = Vec::new();
    for (name, value) in env_vars.cloned().unwrap_or_else(|| environment::variables(call.vm)).iter() {
        let name = word(3, "name for environment variable", text(name.into())?.to_vec())?;
        variables.push(word(3, "value for environment variable", bytes![name.as_bytes(), "=", text(value)?])?);
    }
    call.vm.flush()?;
    call.vm.announce(minivm_runtime::Event::Replaced);
    let Err(error) = nix::unistd::execve(&words[0], &words, &variables);
    call.warning(format!("Error has occurred: (errno {}) {}", note(call.vm, error), cause(&error.into())))
        .map(|()| false)
}

#[builtin(stays_inside, alias(pcntl_errno))]
fn pcntl_get_last_error(vm: &Vm) -> i64 {
    vm.state::<LastError>().0.get().into()
}

#[builtin(no_side_effects)]
fn pcntl_strerror(error_code: i64) -> String {
    cause(&io::Error::from_raw_os_error(error_code as i32))
}
