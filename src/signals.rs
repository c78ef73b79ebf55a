//! Ctrl-C and its kin. The process dies of them as PHP does, but first flushes what the script has printed.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI32, AtomicPtr, AtomicU8};
use std::{mem, ptr};

use libc::c_int;
use minivm_runtime::interrupt::{self, Reason};

const DEFERRED: [c_int; 3] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];

/// The interrupt flag of the thread that is inside [`catching`], or null.
static FLAG: AtomicPtr<AtomicU8> = AtomicPtr::new(ptr::null_mut());
static RECEIVED: AtomicI32 = AtomicI32::new(0);

/// Runs `work`, during which a first signal interrupts this thread's VM and kills only once `work` has returned.
pub fn deferring<T>(work: impl FnOnce() -> T) -> T {
    match catching(work) {
        (result, 0) => result,
        (_, signal) => die_of(signal),
    }
}

/// Like [`deferring`], but after Ctrl-C the process goes on.
pub fn stopping_at_ctrl_c<T>(work: impl FnOnce() -> T) -> T {
    match catching(work) {
        (result, 0 | libc::SIGINT) => result,
        (_, signal) => die_of(signal),
    }
}

/// Also gives the signal that came, or 0.
fn catching<T>(work: impl FnOnce() -> T) -> (T, c_int) {
    FLAG.store(interrupt::flag().cast_mut(), SeqCst);
    DEFERRED.into_iter().for_each(catch_unless_ignored);
    let result = work();
    FLAG.store(ptr::null_mut(), SeqCst);
    (result, RECEIVED.swap(0, SeqCst))
}

/// Leaves these signals to the other threads, so that they wake a VM that sleeps on one.
pub fn block_on_this_thread() {
    // SAFETY: the calls fill and then read a local set, for which all zeros is a valid value.
    unsafe {
        let mut set = mem::zeroed();
        libc::sigemptyset(&mut set);
        for signal in DEFERRED {
            libc::sigaddset(&mut set, signal);
        }
        libc::pthread_sigmask(libc::SIG_BLOCK, &set, ptr::null_mut());
    }
}

/// `nohup`, and a shell's `&`, ignore a signal on purpose.
fn catch_unless_ignored(signal: c_int) {
    // SAFETY: all zeros is a valid `sigaction`, and the handler uses only atomics and async-signal-safe calls.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action);
        if action.sa_sigaction != libc::SIG_IGN {
            action.sa_sigaction = handle as extern "C" fn(c_int) as libc::sighandler_t;
            // Lets `die_of` raise the signal from its own handler. Without `SA_RESTART`, waiting calls return.
            action.sa_flags = libc::SA_NODEFER;
            libc::sigaction(signal, &action, ptr::null_mut());
        }
    }
}

extern "C" fn handle(signal: c_int) {
    // SAFETY: the pointer is set only while its thread is inside `catching`, and a flag lives as long as its thread.
    match unsafe { FLAG.load(SeqCst).as_ref() } {
        Some(flag) if RECEIVED.swap(signal, SeqCst) == 0 => _ = flag.fetch_or(Reason::Signal as u8, SeqCst),
        _ => die_of(signal),
    }
}

/// A shell stops its loop only for a child that the signal killed, not for one that exited with the same status.
fn die_of(signal: c_int) -> ! {
    // SAFETY: the calls take no pointers, and are async-signal-safe.
    unsafe {
        libc::signal(signal, libc::SIG_DFL);
        libc::raise(signal);
        // The first process of a container is not killed by a default action.
        libc::_exit(128 + signal)
    }
}
