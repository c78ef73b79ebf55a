//! The signals that have come, and whose handlers have yet to run.
//!
//! Only the VM's thread takes signals, and none while it is in the handler. So one side writes, and one reads.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicI64, AtomicPtr, AtomicU8, AtomicUsize};
use std::{array, ptr};

use libc::{c_int, c_void, siginfo_t};
use minivm_runtime::interrupt::{self, Reason};

use crate::prelude::*;

/// As in PHP, signals past what the queue holds are lost.
const CAPACITY: usize = 256;
const FIELDS: [&str; 8] = ["signo", "errno", "code", "status", "utime", "stime", "pid", "uid"];

static WAITING: [[AtomicI64; FIELDS.len()]; CAPACITY] = [const { [const { AtomicI64::new(0) }; _] }; _];
static ADDED: AtomicUsize = AtomicUsize::new(0);
static TAKEN: AtomicUsize = AtomicUsize::new(0);
static DELIVERED: AtomicUsize = AtomicUsize::new(0);
/// The flag that a signal raises, or null.
static INTERRUPT: AtomicPtr<AtomicU8> = AtomicPtr::new(ptr::null_mut());

/// What the system says of one signal, in the order of [`FIELDS`].
pub struct Arrival([i64; FIELDS.len()]);

impl From<&siginfo_t> for Arrival {
    fn from(info: &siginfo_t) -> Self {
        // SAFETY: these are integers in a union that has been written whole.
        let (status, user, system, process, owner) =
            unsafe { (info.si_status(), info.si_utime(), info.si_stime(), info.si_pid(), info.si_uid()) };
        let [number, error, code, status, process] =
            [info.si_signo, info.si_errno, info.si_code, status, process].map(i64::from);
        Self([number, error, code, status, user, system, process, owner.into()])
    }
}

impl Arrival {
    pub fn signal(&self) -> c_int {
        self.0[0] as c_int
    }

    /// With the fields that such a signal has.
    pub fn describe_as(&self, signal: c_int) -> Array {
        let names_sender = matches!(signal, libc::SIGUSR1 | libc::SIGUSR2) || signal >= libc::SIGRTMIN();
        let has = |name: &str| match name {
            "signo" | "errno" | "code" => true,
            "pid" | "uid" if names_sender => true,
            _ => signal == libc::SIGCHLD,
        };
        record_of(FIELDS.len(), FIELDS.into_iter().zip(self.0.map(Value::from)).filter(|(name, _)| has(name)))
    }
}

/// Changes whenever a signal comes that a script handles, which is to cut a wait short.
pub fn delivered_signals() -> usize {
    DELIVERED.load(SeqCst)
}

/// Has each signal interrupt this thread, which has to last as long as the process, or stops that.
pub fn set_interrupting(interrupts: bool) {
    INTERRUPT.store(if interrupts { interrupt::flag().cast_mut() } else { ptr::null_mut() }, SeqCst);
    interrupt_if_any_waits();
}

pub fn is_interrupting() -> bool {
    !INTERRUPT.load(SeqCst).is_null()
}

pub fn interrupt_if_any_waits() {
    // SAFETY: the flag's thread outlasts every signal.
    if let Some(flag) = unsafe { INTERRUPT.load(SeqCst).as_ref() }.filter(|_| ADDED.load(SeqCst) != TAKEN.load(SeqCst))
    {
        flag.fetch_or(Reason::HandledSignal as u8, SeqCst);
    }
}

pub extern "C" fn receive(_: c_int, info: &siginfo_t, _: *mut c_void) {
    let place = ADDED.load(SeqCst);
    if place - TAKEN.load(SeqCst) < CAPACITY {
        WAITING[place % CAPACITY]
            .iter()
            .zip(Arrival::from(info).0)
            .for_each(|(field, value)| field.store(value, SeqCst));
        ADDED.store(place + 1, SeqCst);
    }
    DELIVERED.fetch_add(1, SeqCst);
    interrupt_if_any_waits();
}

/// Those that wait now. One that comes meanwhile is left for the next time.
pub fn take_all() -> Vec<Arrival> {
    let places = TAKEN.load(SeqCst)..ADDED.load(SeqCst);
    let read = |place: usize| Arrival(array::from_fn(|field| WAITING[place % CAPACITY][field].load(SeqCst)));
    let arrivals = places.clone().map(read).collect();
    TAKEN.store(places.end, SeqCst);
    arrivals
}
