//! Interrupts the VM's thread at a steady rate, and notes what it was doing without allocating.
//!
//! In a trace the whole call stack is in memory, and the handler copies it. The interpreter keeps its position in
//! registers, so there the handler asks for a poll, at which the stack can be read.

use std::cell::Cell;
use std::ffi::{c_int, c_void};
use std::marker::PhantomData;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::time::Duration;
use std::{io, mem, ptr};

use minivm_jit::{Activation, Found, Probe, Tracer};
use minivm_runtime::interrupt::{self, Reason};
use minivm_runtime::{Landmark, Vm};

pub const PERIOD: Duration = Duration::from_millis(1);
/// The calls of a deeper stack that are kept, from the innermost.
pub const DEPTH: usize = 96;
const CAPACITY: usize = 1 << 13;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Activity {
    CompiledCode,
    Interpreter,
    Builtins,
    Compiler,
    Collector,
}

impl Activity {
    pub const ALL: [(Self, &str); 5] = [
        (Self::CompiledCode, "compiled code"),
        (Self::Interpreter, "interpreter"),
        (Self::Builtins, "builtins"),
        (Self::Compiler, "compiler"),
        (Self::Collector, "collector"),
    ];
}

/// What the native stack showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Work {
    pub activity: Activity,
    pub builtin: Option<&'static str>,
    /// Whether an array was being copied for a write.
    pub is_copy: bool,
}

#[derive(Clone, Copy)]
pub enum Note {
    /// Comes before the sample that it belongs to, innermost first.
    Caller(Activation),
    /// A sample at this address of compiled code.
    InTrace(Work, usize),
    /// A sample whose op may be one of these.
    Elsewhere(Work, [usize; 4]),
    /// Stands for as many more of the last sample as there was no room for.
    Repeat,
}

/// A ring that the handler fills, and that the same thread empties outside it.
pub struct Sampler {
    probe: Probe,
    /// By address.
    landmarks: Vec<(usize, Landmark)>,
    notes: Box<[Cell<Note>]>,
    written: AtomicUsize,
    read: AtomicUsize,
    /// Samples that found the ring full, as in a builtin that runs for many seconds.
    repeats: AtomicUsize,
}

impl Sampler {
    pub fn new(vm: &Vm, tracer: Option<&Tracer>) -> Self {
        let mut landmarks = vm.landmarks();
        landmarks.extend(Tracer::landmarks());
        landmarks.sort_unstable_by_key(|&(address, _)| address);
        let (probe, notes) = (tracer.map(Tracer::probe).unwrap_or_default(), vec![Cell::new(Note::Repeat); CAPACITY]);
        let (written, read, repeats) = Default::default();
        Self { probe, landmarks, notes: notes.into(), written, read, repeats }
    }

    /// Takes the notes, oldest first.
    pub fn drain(&self) -> impl Iterator<Item = Note> + use<> {
        let unread = self.read.load(Relaxed)..self.written.load(Acquire);
        let notes: Vec<_> = unread.clone().map(|index| self.notes[index % CAPACITY].get()).collect();
        let repeats = self.repeats.swap(0, Relaxed);
        self.read.store(unread.end, Release);
        notes.into_iter().chain(std::iter::repeat_n(Note::Repeat, repeats))
    }

    /// # Safety
    /// As for [`Probe::examine`].
    unsafe fn sample(&self, context: &libc::ucontext_t) {
        let (start, read) = (self.written.load(Relaxed), self.read.load(Acquire));
        if start - read + DEPTH >= CAPACITY {
            self.repeats.fetch_add(1, Relaxed);
            return;
        }
        let (mut activity, mut builtin, mut is_copy) = (None, None, false);
        let visit = |function: usize| {
            let found = self.landmarks.binary_search_by_key(&function, |&(address, _)| address);
            match found.map(|index| self.landmarks[index].1) {
                Ok(Landmark::Loop) => {
                    activity.get_or_insert(Activity::Interpreter);
                    return ControlFlow::Break(());
                }
                _ if activity.is_some() => {}
                Ok(Landmark::Builtin(name)) => (activity, builtin) = (Some(Activity::Builtins), Some(name)),
                Ok(Landmark::ForTrace) => activity = Some(Activity::Interpreter),
                Ok(Landmark::Compiler) => activity = Some(Activity::Compiler),
                Ok(Landmark::Collector) => activity = Some(Activity::Collector),
                Ok(Landmark::Copy) => is_copy = true,
                Err(_) => {}
            }
            ControlFlow::Continue(())
        };
        // SAFETY: the caller's.
        let found = unsafe { self.probe.examine(context, visit) };
        // The walk ends with nothing only in a compiled regular expression, or deep in a builtin's recursion.
        let otherwise = if found.is_some() { Activity::CompiledCode } else { Activity::Builtins };
        let work = Work { activity: activity.unwrap_or(otherwise), builtin, is_copy };
        let trace = if let Some(Found::Trace { address, root }) = found { Some((address, root)) } else { None };
        let callers = trace.iter().flat_map(|&(_, root)| minivm_jit::callers(root)).take(DEPTH).map(Note::Caller);
        let sample = match trace {
            Some((address, _)) => Note::InTrace(work, address),
            None => Note::Elsewhere(work, Probe::op_candidates(context)),
        };
        let end = callers.chain([sample]).fold(start, |index, note| {
            self.notes[index % CAPACITY].set(note);
            index + 1
        });
        self.written.store(end, Release);
        if trace.is_none() || end - read > CAPACITY / 2 {
            // SAFETY: the flag is this thread's.
            unsafe { &*interrupt::flag() }.fetch_or(Reason::Sample as u8, Relaxed);
        }
    }
}

thread_local! {
    /// The sampler of this thread's [`Timer`], or null.
    static SAMPLER: Cell<*const Sampler> = const { Cell::new(ptr::null()) };
}

/// Samples this thread until it is dropped. The sampler's JIT must last that long.
pub struct Timer<'a>(libc::timer_t, PhantomData<&'a Sampler>);

impl<'a> Timer<'a> {
    /// The clock is the wall's, since that of processor time ticks too seldom for a short script.
    pub fn start(sampler: &'a Sampler) -> io::Result<Self> {
        let check = |status: c_int| if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) };
        // SAFETY: all zeros is a valid value of each of these structures, and the calls only read and write locals.
        unsafe {
            let mut action: libc::sigaction = mem::zeroed();
            action.sa_sigaction = handle as extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void) as usize;
            action.sa_flags = libc::SA_SIGINFO | libc::SA_RESTART;
            check(libc::sigaction(libc::SIGPROF, &action, ptr::null_mut()))?;

            let (mut event, mut id) = (mem::zeroed::<libc::sigevent>(), mem::zeroed());
            (event.sigev_notify, event.sigev_signo) = (libc::SIGEV_THREAD_ID, libc::SIGPROF);
            event.sigev_notify_thread_id = libc::gettid();
            check(libc::timer_create(libc::CLOCK_MONOTONIC, &mut event, &mut id))?;
            let timer = Self(id, PhantomData);
            SAMPLER.set(sampler);
            let period = libc::timespec { tv_sec: 0, tv_nsec: PERIOD.subsec_nanos().into() };
            let schedule = libc::itimerspec { it_interval: period, it_value: period };
            check(libc::timer_settime(id, 0, &schedule, ptr::null_mut())).map(|()| timer)
        }
    }
}

impl Drop for Timer<'_> {
    fn drop(&mut self) {
        SAMPLER.set(ptr::null());
        // SAFETY: `start` made the timer.
        unsafe { libc::timer_delete(self.0) };
    }
}

extern "C" fn handle(_: c_int, _: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the pointer is set only while a `Timer` borrows the sampler, and the kernel passes this thread's context.
    // The interrupted code may be about to read `errno`.
    unsafe {
        let errno = *libc::__errno_location();
        if let Some(sampler) = SAMPLER.get().as_ref() {
            sampler.sample(&*context.cast());
        }
        *libc::__errno_location() = errno;
    }
}
