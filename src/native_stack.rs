//! How much of the native stack the VM may use.

use std::{panic, thread};

use minivm_runtime::Vm;

use crate::console::{self, Failure};
use crate::signals;

const MARGIN: usize = Vm::NATIVE_STACK_MARGIN;
const SMALLEST_SHARE: usize = 3 << 20;
/// Keeps endless recursion from taking all memory under `ulimit -s unlimited`.
const LARGEST_SHARE: usize = 256 << 20;

/// Calls `work` with the VM's share in bytes. A thread slows start-up, so one is made only if this stack is too small.
pub fn with_enough<T: Send>(work: impl FnOnce(usize) -> Result<T, Failure> + Send) -> Result<T, Failure> {
    let share = room_on_main_thread().saturating_sub(MARGIN).min(LARGEST_SHARE);
    if share >= SMALLEST_SHARE {
        return work(share);
    }
    thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(SMALLEST_SHARE + MARGIN);
        let worker = builder
            .spawn_scoped(scope, || work(SMALLEST_SHARE))
            .map_err(|error| Failure::new(format!("cannot make a large enough stack: {}", console::cause(&error))))?;
        signals::block_on_this_thread();
        worker.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

fn room_on_main_thread() -> usize {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: the call writes only to `limit`, which stays zero if it fails.
    unsafe { libc::getrlimit(libc::RLIMIT_STACK, &mut limit) };
    // The arguments and the environment count against the limit. Linux puts the program's path above them.
    // SAFETY: the call has no preconditions.
    let top = unsafe { libc::getauxval(libc::AT_EXECFN) } as usize;
    let used = top.saturating_sub(&raw const limit as usize);
    // Rounded, so that the size that an error message quotes does not vary from run to run.
    (limit.rlim_cur as usize).saturating_sub(used.next_multiple_of(256 << 10))
}
