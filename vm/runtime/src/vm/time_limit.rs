//! `max_execution_time`, which as in PHP counts processor time: a thread watches the clock and raises the interrupt flag.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use super::background;
use crate::interrupt::{self, Reason};

/// Watches until it is dropped, which happens on the thread that started it.
pub(super) struct Watchdog(Option<(Sender<()>, JoinHandle<()>)>);

impl Watchdog {
    pub fn start(limit: Duration) -> Option<Self> {
        // SAFETY: the flag lives as long as this thread, and `drop` joins the only other user of the reference.
        let flag: &'static AtomicU8 = unsafe { &*interrupt::flag() };
        let (stop, stopped) = mpsc::channel();
        let clock = this_thread_clock()?;
        let deadline = processor_time(clock).saturating_add(limit);
        let watch = move || {
            while let Some(left) = deadline.checked_sub(processor_time(clock)) {
                if stopped.recv_timeout(left.max(Duration::from_millis(5))) != Err(RecvTimeoutError::Timeout) {
                    return;
                }
            }
            flag.fetch_or(Reason::Timeout as u8, Relaxed);
        };
        Some(Self(Some((stop, background::spawn(watch)?))))
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.0.take() {
            drop(stop);
            _ = thread.join();
        }
        interrupt::take(Reason::Timeout);
    }
}

/// Other VMs of the process have other threads.
fn this_thread_clock() -> Option<libc::clockid_t> {
    let mut clock = 0;
    // SAFETY: the call writes one id, and is given one.
    (unsafe { libc::pthread_getcpuclockid(libc::pthread_self(), &mut clock) } == 0).then_some(clock)
}

fn processor_time(clock: libc::clockid_t) -> Duration {
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the call writes one `timespec`, and is given one.
    unsafe { libc::clock_gettime(clock, &mut now) };
    Duration::new(now.tv_sec as u64, now.tv_nsec as u32)
}
