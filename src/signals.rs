//! Ctrl-C and its kin. As in PHP they end the process at once, unless there is a report to write or a prompt to return to.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI32, AtomicPtr, AtomicU8};
use std::time::Duration;
use std::{mem, ptr};

use libc::c_int;
use minivm_runtime::interrupt::{self, Reason};

use crate::timer::Timer;

const ENDING: [c_int; 3] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];
/// How long a signal waits for the script to stop, which it cannot while it is blocked or in a long builtin.
const TIME_TO_STOP: Duration = Duration::from_millis(200);
const TIME_TO_REPORT: Duration = Duration::from_secs(5);

/// The interrupt flag of the thread that is inside [`catching`], or null.
static FLAG: AtomicPtr<AtomicU8> = AtomicPtr::new(ptr::null_mut());
static RECEIVED: AtomicI32 = AtomicI32::new(0);
/// The timer that a first signal starts, and that sends a second. It may be null.
static DEADLINE: AtomicPtr<Timer> = AtomicPtr::new(ptr::null_mut());

/// Lets the work of [`deferring`] ask for more time.
pub struct Grace(Option<Timer>);

impl Grace {
    pub fn extend_for_report(&self) {
        if let (Some(deadline), 1..) = (&self.0, RECEIVED.load(SeqCst)) {
            deadline.set(TIME_TO_REPORT, Duration::ZERO);
        }
    }
}

/// The first process of a container is not killed by a signal's default action, so it needs handlers.
pub fn end_first_process_too() {
    if std::process::id() == 1 {
        ENDING.into_iter().for_each(|signal| _ = catch_unless_ignored(signal));
    }
}

/// Runs `work`, during which a signal interrupts this thread's VM, and kills once `work` has returned or is overdue.
pub fn deferring<T>(work: impl FnOnce(&Grace) -> T) -> T {
    let caught: Vec<_> = ENDING.into_iter().filter(|&signal| catch_unless_ignored(signal)).collect();
    let grace = Grace(caught.first().and_then(|&signal| Timer::new(signal).ok()));
    let Some(deadline) = &grace.0 else { return work(&grace) };
    DEADLINE.store(ptr::from_ref(deadline).cast_mut(), SeqCst);
    let outcome = catching(|| work(&grace));
    DEADLINE.store(ptr::null_mut(), SeqCst);
    match outcome {
        (result, 0) => result,
        (_, signal) => die_of(signal),
    }
}

/// Runs `work`, during which a first Ctrl-C only interrupts this thread's VM.
pub fn stopping_at_ctrl_c<T>(work: impl FnOnce() -> T) -> T {
    catch_unless_ignored(libc::SIGINT);
    catching(work).0
}

/// Also gives the signal that came, or 0.
fn catching<T>(work: impl FnOnce() -> T) -> (T, c_int) {
    FLAG.store(interrupt::flag().cast_mut(), SeqCst);
    let result = work();
    FLAG.store(ptr::null_mut(), SeqCst);
    (result, RECEIVED.swap(0, SeqCst))
}

/// `nohup`, and a shell's `&`, ignore a signal on purpose. Says whether this one is caught.
fn catch_unless_ignored(signal: c_int) -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and the handler uses only atomics and async-signal-safe calls.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        if action.sa_sigaction == libc::SIG_IGN {
            return false;
        }
        action.sa_sigaction = handle as extern "C" fn(c_int) as libc::sighandler_t;
        // Lets `die_of` raise the signal from its own handler. Without `SA_RESTART`, waiting calls return.
        action.sa_flags = libc::SA_NODEFER;
        libc::sigaction(signal, &action, ptr::null_mut()) == 0
    }
}

extern "C" fn handle(signal: c_int) {
    if let Err(first) = RECEIVED.compare_exchange(0, signal, SeqCst, SeqCst) {
        die_of(first);
    }
    // SAFETY: each pointer is set only while the interrupted thread keeps what it points to.
    let (flag, deadline) = unsafe { (FLAG.load(SeqCst).as_ref(), DEADLINE.load(SeqCst).as_ref()) };
    let Some(flag) = flag.filter(|_| deadline.is_some() || signal == libc::SIGINT) else { die_of(signal) };
    flag.fetch_or(Reason::Signal as u8, SeqCst);
    if let Some(deadline) = deadline {
        deadline.set(TIME_TO_STOP, Duration::ZERO);
    }
}

/// A shell stops its loop only for a child that the signal killed, not for one that exited with the same status.
fn die_of(signal: c_int) -> ! {
    // SAFETY: the calls take no pointers, and are async-signal-safe.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
        libc::_exit(128 + signal)
    }
}
