//! Interrupts the VM's thread at a steady rate, and notes what it was doing without allocating.
//!
//! In a trace the whole call stack is in memory, and the handler copies it. The interpreter keeps its position in
//! registers, so there the handler asks for a poll, at which the stack can be read.

use std::cell::{Cell, RefCell};
use std::ffi::{c_int, c_void};
use std::ops::ControlFlow;
use std::rc::Rc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};
use std::time::Duration;
use std::{io, mem, ptr};

use minivm_jit::{Activation, Found, Probe, Tracer};
use minivm_runtime::interrupt::{self, Reason};
use minivm_runtime::{Landmark, Vm};

use crate::timer::Timer;

/// The time that a sample stands for.
pub const PERIOD: Duration = Duration::from_millis(1);
/// A longer run has samples enough, so after each of these numbers of periods the signals come half as often, and count double.
const SLOWINGS: [u32; 2] = [250, 1000];
/// The calls of a deeper stack that are kept, from the innermost.
pub const DEPTH: usize = 512;
const CAPACITY: usize = 1 << 11;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Activity {
    CompiledCode,
    Interpreter,
    GeneralForm,
    Exit,
    Builtin,
    FrontEnd,
    Jit,
    Collector,
}

/// What the native stack showed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Work {
    pub activity: Activity,
    /// Whether an array was being copied for a write.
    pub is_copy: bool,
    /// Whether the thread was asleep in a system call.
    pub is_waiting: bool,
}

#[derive(Clone, Copy)]
pub enum Place {
    /// At this address of compiled code.
    InTrace(usize),
    /// At an op that may be one of these.
    Elsewhere([usize; 7]),
}

#[derive(Clone, Copy)]
pub struct Sighting {
    pub work: Work,
    /// The address of the builtin's function.
    pub builtin: Option<usize>,
    pub place: Place,
}

#[derive(Clone, Copy)]
pub enum Note {
    /// Comes before the sighting that it belongs to, innermost first.
    Caller(Activation),
    Sighting(Sighting),
    /// Stands for so many more of the last sighting.
    Repeat(u32),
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
    repeats: AtomicU32,
    /// How often the thread had gone to sleep by the last sample.
    sleeps: Cell<i64>,
    /// The unwinder must not be interrupted by itself.
    is_looking: AtomicBool,
    timer: RefCell<Option<Timer>>,
    /// The periods since it was started.
    periods: Cell<u32>,
}

thread_local! {
    /// The sampler that is inside [`Sampler::during`] on this thread, or null.
    static SAMPLER: Cell<*const Sampler> = const { Cell::new(ptr::null()) };
}

impl Sampler {
    /// The tracer has to last for as long as the sampler is used.
    pub fn new(vm: &Vm, tracer: Option<&Rc<Tracer>>) -> Self {
        let mut landmarks = vm.landmarks();
        landmarks.extend(Tracer::landmarks());
        landmarks.sort_unstable_by_key(|&(address, _)| address);
        let probe = tracer.map(|tracer| tracer.probe()).unwrap_or_default();
        let notes = vec![Cell::new(Note::Repeat(0)); CAPACITY].into();
        let (written, read, repeats, sleeps, is_looking, timer, periods) = Default::default();
        Self { probe, landmarks, notes, written, read, repeats, sleeps, is_looking, timer, periods }
    }

    /// Samples this thread while `work` runs.
    pub fn during<T>(&self, work: impl FnOnce() -> T) -> io::Result<T> {
        // SAFETY: all zeros is a valid `sigaction`, and the call only reads it.
        unsafe {
            let mut action: libc::sigaction = mem::zeroed();
            action.sa_sigaction = handle as extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void) as usize;
            action.sa_flags = libc::SA_SIGINFO | libc::SA_RESTART;
            libc::sigaction(signal(), &action, ptr::null_mut());
        }
        self.start()?;
        SAMPLER.set(self);
        let result = work();
        SAMPLER.set(ptr::null());
        self.timer.take();
        Ok(result)
    }

    /// The child of a fork has to call this again.
    pub fn start(&self) -> io::Result<()> {
        self.timer.replace(Some(Timer::new(signal())?));
        self.periods.set(0);
        // The clock of processor time ticks too seldom for a short script, and stops while it waits.
        self.timer.borrow().iter().for_each(|timer| timer.set(PERIOD, PERIOD));
        Ok(())
    }

    /// The names of the builtins whose function is at `address`. Aliases have one, and so have those whose code is the same.
    pub fn builtins_at(&self, address: usize) -> impl Iterator<Item = &'static str> + Clone {
        let later = &self.landmarks[self.landmarks.partition_point(|&(own, _)| own < address)..];
        let alike = later.iter().take_while(move |&&(own, _)| own == address);
        alike.filter_map(|&(_, landmark)| if let Landmark::Builtin(name) = landmark { Some(name) } else { None })
    }

    /// Takes the notes, oldest first.
    pub fn drain(&self) -> Vec<Note> {
        let unread = self.read.load(Relaxed)..self.written.load(Acquire);
        let mut notes: Vec<_> = unread.clone().map(|index| self.notes[index % CAPACITY].get()).collect();
        notes.push(Note::Repeat(self.repeats.swap(0, Relaxed)));
        self.read.store(unread.end, Release);
        notes
    }

    /// The notes of what has called this, which take a poll to complete unless that is a trace.
    pub fn look(&self) -> Vec<Note> {
        self.is_looking.store(true, SeqCst);
        // SAFETY: a sampler cannot leave its thread, and its tracer lasts.
        let notes = unsafe { self.examine(None, false) }.collect();
        self.is_looking.store(false, SeqCst);
        notes
    }

    /// # Safety
    /// As for [`Probe::examine`].
    unsafe fn examine(&self, context: Option<&libc::ucontext_t>, is_waiting: bool) -> impl Iterator<Item = Note> {
        let (mut activity, mut builtin, mut is_copy) = (None, None, false);
        let visit = |function: usize| {
            let found = self.landmarks.binary_search_by_key(&function, |&(address, _)| address);
            match found.map(|index| self.landmarks[index].1) {
                Ok(Landmark::Loop) => return ControlFlow::Break(()),
                _ if activity.is_some() => {}
                Ok(Landmark::Builtin(_)) => (activity, builtin) = (Some(Activity::Builtin), Some(function)),
                Ok(Landmark::GeneralForm) => activity = Some(Activity::GeneralForm),
                Ok(Landmark::Exit) => activity = Some(Activity::Exit),
                Ok(Landmark::FrontEnd) => activity = Some(Activity::FrontEnd),
                Ok(Landmark::Jit) => activity = Some(Activity::Jit),
                Ok(Landmark::Collector) => activity = Some(Activity::Collector),
                Ok(Landmark::Copy) => is_copy = true,
                Err(_) => {}
            }
            ControlFlow::Continue(())
        };
        // SAFETY: the caller's.
        let (otherwise, place, root) = match unsafe { self.probe.examine(context, visit) } {
            Some(Found::Trace { address, root }) => (Activity::CompiledCode, Place::InTrace(address), Some(root)),
            Some(Found::Stub) => (Activity::CompiledCode, Place::Elsewhere([0; _]), None),
            Some(Found::Visited(ops)) => (Activity::Interpreter, Place::Elsewhere(ops), None),
            // The walk ends with nothing only in a compiled regular expression, or deep in a builtin's recursion.
            None => (Activity::Builtin, Place::Elsewhere([0; _]), None),
        };
        if root.is_none() {
            ask_for_poll();
        }
        let work = Work { activity: activity.unwrap_or(otherwise), is_copy, is_waiting };
        let callers = root.into_iter().flat_map(minivm_jit::callers).take(DEPTH).map(Note::Caller);
        callers.chain([Note::Sighting(Sighting { work, builtin, place })])
    }

    /// How many periods this signal stands for.
    fn count_periods(&self, is_in_system: bool) -> u32 {
        let stride_after = |periods: u32| 1 << SLOWINGS.partition_point(|&slowing| slowing <= periods);
        let timer = self.timer.try_borrow();
        let Ok(Some(timer)) = timer.as_deref() else { return 1 };
        // Some system calls hold the signal back. At other times, the processor was only busy with another process.
        let signals = 1 + if is_in_system { timer.overruns() } else { 0 };
        let stride: u32 = stride_after(self.periods.get());
        let periods = signals.saturating_mul(stride);
        self.periods.update(|earlier| earlier.saturating_add(periods));
        let next = stride_after(self.periods.get());
        if next != stride {
            timer.set(PERIOD * next, PERIOD * next);
        }
        periods
    }

    /// # Safety
    /// The caller is the handler that was given `context`.
    unsafe fn sample(&self, context: &libc::ucontext_t) {
        let (is_in_system, sleeps) = (Probe::is_in_system_call(context), sleeps());
        let is_waiting = self.sleeps.replace(sleeps) != sleeps && is_in_system;
        let missed = self.count_periods(is_in_system) - 1;
        let (start, read) = (self.written.load(Relaxed), self.read.load(Acquire));
        if start - read + DEPTH + 2 >= CAPACITY {
            self.repeats.fetch_add(1 + missed, Relaxed);
            return;
        }
        // SAFETY: the caller's, and the tracer lasts.
        let notes = unsafe { self.examine(Some(context), is_waiting) }.chain([Note::Repeat(missed)]);
        let end = notes.fold(start, |index, note| {
            self.notes[index % CAPACITY].set(note);
            index + 1
        });
        self.written.store(end, Release);
        if end - read > CAPACITY / 2 {
            ask_for_poll();
        }
    }
}

/// Scripts handle `SIGPROF` with all the others that have names, and valgrind takes the last.
fn signal() -> c_int {
    libc::SIGRTMAX() - 1
}

pub fn ask_for_poll() {
    // SAFETY: the flag is this thread's.
    unsafe { &*interrupt::flag() }.fetch_or(Reason::Sample as u8, Relaxed);
}

/// How often this thread has given up the processor of its own accord.
fn sleeps() -> i64 {
    // SAFETY: `rusage` holds only integers, and the function is a bare system call that writes one.
    unsafe {
        let mut usage: libc::rusage = mem::zeroed();
        libc::getrusage(libc::RUSAGE_THREAD, &mut usage);
        usage.ru_nvcsw
    }
}

extern "C" fn handle(_: c_int, _: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the pointer is set only while `during` borrows the sampler, and the kernel passes this thread's context.
    // The interrupted code may be about to read `errno`.
    unsafe {
        let errno = *libc::__errno_location();
        if let Some(sampler) = SAMPLER.get().as_ref().filter(|sampler| !sampler.is_looking.load(SeqCst)) {
            sampler.sample(&*context.cast());
        }
        *libc::__errno_location() = errno;
    }
}
