//! The kernel's timers, which send a signal.

use std::ffi::c_int;
use std::time::Duration;
use std::{io, mem, process, ptr};

/// Its clock is the wall's. The child of a fork has none of its parent's timers, so there it does nothing.
pub struct Timer {
    id: libc::timer_t,
    process: u32,
}

impl Timer {
    /// One that signals this thread, and has not been set.
    pub fn new(signal: c_int) -> io::Result<Self> {
        // SAFETY: all zeros is a valid `sigevent`, and the calls only read and write locals.
        unsafe {
            let (mut event, mut id) = (mem::zeroed::<libc::sigevent>(), ptr::null_mut());
            (event.sigev_notify, event.sigev_signo) = (libc::SIGEV_THREAD_ID, signal);
            event.sigev_notify_thread_id = libc::gettid();
            let is_made = libc::timer_create(libc::CLOCK_MONOTONIC, &mut event, &mut id) == 0;
            is_made.then(|| Self { id, process: process::id() }).ok_or_else(io::Error::last_os_error)
        }
    }

    /// Has it go off after `delay`, and then at each `period` unless that is zero. A signal handler may call this.
    pub fn set(&self, delay: Duration, period: Duration) {
        let [it_value, it_interval] = [delay, period]
            .map(|time| libc::timespec { tv_sec: time.as_secs() as _, tv_nsec: time.subsec_nanos().into() });
        if self.process == process::id() {
            // SAFETY: this process made the timer, and the call is async-signal-safe.
            unsafe { libc::timer_settime(self.id, 0, &libc::itimerspec { it_interval, it_value }, ptr::null_mut()) };
        }
    }

    /// How many periods passed while its last signal waited to be delivered. A signal handler may call this.
    pub fn overruns(&self) -> u32 {
        // SAFETY: the call is async-signal-safe, and only fails for a timer that the process does not have.
        unsafe { libc::timer_getoverrun(self.id) }.try_into().unwrap_or(0)
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        if self.process == process::id() {
            // SAFETY: this process made the timer.
            unsafe { libc::timer_delete(self.id) };
        }
    }
}
