//! Threads that serve a VM from the side.

use std::sync::Once;
use std::thread::{self, JoinHandle};
use std::{mem, ptr};

use super::hosting::with_running_vm;

/// Starts a thread that takes no signal, so that each one wakes the VM's thread from its wait.
pub fn spawn(work: impl FnOnce() + Send + 'static) -> Option<JoinHandle<()>> {
    static PREPARES_FORKS: Once = Once::new();
    // SAFETY: the calls fill and then read local sets, for which all zeros is a valid value. The handler takes nothing.
    unsafe {
        PREPARES_FORKS.call_once(|| _ = libc::pthread_atfork(Some(before_fork), None, None));
        let (mut all, mut earlier) = (mem::zeroed(), mem::zeroed());
        libc::sigfillset(&mut all);
        libc::pthread_sigmask(libc::SIG_SETMASK, &all, &mut earlier);
        let thread = thread::Builder::new().spawn(work);
        libc::pthread_sigmask(libc::SIG_SETMASK, &earlier, ptr::null_mut());
        thread.ok()
    }
}

/// A child has no thread but the one that forked. Each process starts its own timer when it needs one.
extern "C" fn before_fork() {
    with_running_vm(|vm| vm.output.stop_timer());
}
