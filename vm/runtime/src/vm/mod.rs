//! The virtual machine: everything that one script run owns.
//!
//! The VM re-enters itself through callbacks, so it is passed as `&Vm`, with cells inside.

mod attributes;
pub mod background;
mod backtrace;
mod buffering;
mod callable;
mod collector;
mod definitions;
mod diagnostics;
mod exceptions;
mod fiber;
mod hosting;
mod kept_scripts;
mod observer;
mod output;
mod repeated;
mod script;
mod settings;
mod states;
mod teardown;
mod ticks;
mod time_limit;
mod trace_text;

use std::cell::{Cell, OnceCell};
use std::io::{self, Write};
use std::ptr;
use std::rc::Rc;
use std::time::{Duration, Instant};

pub use backtrace::TraceFrame;
pub use buffering::OutputBuffer;
pub use callable::{Callable, Uncallable};
pub use collector::CollectorStatus;
pub use diagnostics::{Diagnostic, Level};
pub use exceptions::ExceptionSlot;
pub use fiber::{Fiber, FiberState};
pub use hosting::{flush_before_closing, flush_running_vm, out_of_memory, with_running_vm};
pub use observer::{Event, Landmark, Observer};
pub use repeated::Repeated;
pub use script::Source;
pub use settings::is_on;
pub use teardown::Imbalance;

use crate::interpreter::Op;
use crate::interrupt::{self, Reason};
use crate::object::{Helpers, NestedFunctions};
use crate::stack::{Stack, native_stack_pointer};
pub(crate) use definitions::with_lower_case;

use crate::{Class, Definition, Frame, Jit, Library, SymbolTable, Throw, ThrowKind, heap};

pub struct Config {
    pub library: &'static Library,
    pub jit: Option<Rc<dyn Jit>>,
    /// Whether the process is the script's, as in the command. An embedded VM leaves its host's standard descriptors and
    /// signals alone.
    pub owns_process: bool,
    /// Another thread may write to it, while the VM's is busy.
    pub output: Box<dyn Write + Send>,
    /// Receives error logs, and whatever else PHP writes to standard error.
    pub error_output: Box<dyn Write>,
    /// How deep the native stack of the VM, and that of each fiber, may get.
    pub native_stack_bytes: usize,
    /// Sees each script when it has been compiled, or has failed to.
    pub on_compile: Option<CompileHook>,
    /// Hears why, if the system refuses memory where no error can be thrown. The VM's thread then sleeps for ever.
    /// Without this, the process ends.
    pub on_refusal: Option<Box<dyn Fn(String)>>,
}

/// Receives the file's name, its source, and the result of compiling it.
pub type CompileHook =
    Box<dyn Fn(&Vm, &[u8], &[u8], Result<&minivm_lang::opline::Code, &minivm_lang::error::CompileError>)>;

type DispatchSignals = fn(&Vm) -> Result<(), Throw>;

pub struct Vm {
    /// The running frame and its opline. Fast paths leave both stale; anything that can warn or call sets them.
    frame: Cell<Option<Frame>>,
    op: Cell<*const Op>,
    pub(crate) stack: Stack,
    /// A throw on its way from a handler to the loop that called it.
    pub(crate) thrown: Cell<Option<Throw>>,
    has_destructors: Cell<bool>,
    has_falsy_objects: Cell<bool>,
    /// Runs the handlers of the signals that have come.
    pub dispatch_signals: Cell<Option<DispatchSignals>>,
    /// A call that is open past the running frame, while PHP code has to run before it starts.
    pub(crate) reserved_window: Cell<Option<Frame>>,
    /// The window that `call_user_func` has opened for a closure by the name `__invoke`, until it has its arguments.
    pub(crate) invoking_window: Cell<Option<Frame>>,
    /// False after a fatal error.
    pub(crate) runs_destructors: Cell<bool>,
    had_fatal_error: Cell<bool>,
    pub(crate) helpers: Helpers,
    pub(crate) closure_class: OnceCell<&'static Class>,
    pub(crate) generator_class: OnceCell<&'static Class>,
    pub(crate) plain_class: OnceCell<&'static Class>,
    speculating: Cell<bool>,
    /// Set as a check of effects calls its builtin for the second time.
    pub(crate) is_rerunning: Cell<bool>,
    frames_needed: Cell<u32>,
    // Traces point into the functions, so the JIT goes first.
    pub(crate) jit: Option<Rc<dyn Jit>>,
    pub(crate) nested: NestedFunctions,
    observer: OnceCell<Rc<dyn Observer>>,
    globals: Rc<SymbolTable>,
    owns_process: bool,
    on_refusal: Option<Box<dyn Fn(String)>>,
    started: Instant,
    fibers: fiber::Fibers,
    collector: collector::Collector,
    definitions: definitions::Definitions,
    pub(crate) classes: crate::class::ClassTable,
    diagnostics: diagnostics::Diagnostics,
    output: output::Output,
    scripts: script::Scripts,
    settings: settings::Settings,
    ticks: ticks::Ticks,
    states: states::States,
}

impl Vm {
    /// The bytes past the end of any frame that are always usable.
    pub const STACK_SLACK: usize = Stack::SLACK;

    /// As [`Config::native_stack_bytes`], lets a script recurse at least as deep as PHP's usual 8 MB do.
    pub const USUAL_NATIVE_STACK: usize = 40 << 20;

    /// Boxed because traces hold the addresses of its fields.
    pub fn new(config: Config) -> io::Result<Box<Self>> {
        heap::set_limit(settings::DEFAULT_MEMORY_LIMIT);
        if config.on_refusal.is_some() {
            heap::list_blocks();
        }
        Ok(Box::new(Self {
            frame: Cell::new(None),
            op: Cell::new(ptr::null()),
            stack: Stack::new(config.native_stack_bytes)?,
            thrown: Cell::new(None),
            has_destructors: Cell::new(false),
            has_falsy_objects: Cell::new(false),
            dispatch_signals: Cell::new(None),
            reserved_window: Cell::new(None),
            invoking_window: Cell::new(None),
            runs_destructors: Cell::new(true),
            had_fatal_error: Cell::new(false),
            helpers: Helpers::default(),
            closure_class: OnceCell::new(),
            generator_class: OnceCell::new(),
            plain_class: OnceCell::new(),
            speculating: Cell::new(false),
            is_rerunning: Cell::new(false),
            frames_needed: Cell::new(0),
            jit: config.jit,
            nested: NestedFunctions::default(),
            observer: OnceCell::new(),
            globals: Rc::default(),
            fibers: fiber::Fibers::default(),
            owns_process: config.owns_process,
            on_refusal: config.on_refusal,
            started: Instant::now(),
            collector: collector::Collector::default(),
            definitions: definitions::Definitions::new(config.library),
            classes: Default::default(),
            diagnostics: diagnostics::Diagnostics::default(),
            output: output::Output::new(config.output, config.error_output),
            scripts: script::Scripts::new(config.on_compile),
            settings: settings::Settings::default(),
            ticks: ticks::Ticks::default(),
            states: states::States::default(),
        }))
    }

    pub fn globals(&self) -> &SymbolTable {
        &self.globals
    }

    /// See [`Config::owns_process`].
    pub fn owns_process(&self) -> bool {
        self.owns_process
    }

    /// Whether freeing an object could ever have run PHP code so far.
    pub fn has_destructors(&self) -> bool {
        self.has_destructors.get()
    }

    /// Called before the first object that needs a destructor is made.
    pub fn expect_destructors(&self) {
        if !self.has_destructors.replace(true) {
            self.tell_jit(Definition::Destructor);
        }
    }

    /// Whether there is a class whose objects can be false.
    pub fn has_falsy_objects(&self) -> bool {
        self.has_falsy_objects.get()
    }

    pub(crate) fn expect_falsy_objects(&self) {
        if !self.has_falsy_objects.replace(true) {
            self.tell_jit(Definition::FalsyObject);
        }
    }

    pub(crate) fn tell_jit(&self, definition: Definition) {
        self.jit.iter().for_each(|jit| jit.on_definition(definition));
    }

    pub fn running_time(&self) -> Duration {
        self.started.elapsed()
    }

    #[inline(always)]
    pub fn set_position(&self, frame: Frame, op: *const Op) {
        self.frame.set(Some(frame));
        self.op.set(op);
    }

    #[inline(always)]
    pub fn position(&self) -> (Option<Frame>, *const Op) {
        (self.frame.get(), self.op.get())
    }

    /// Returns to the frame that called `callee`.
    #[inline(always)]
    pub(crate) fn leave(&self, callee: Frame) {
        self.frame.set(callee.caller());
        self.op.set(callee.caller_op());
    }

    /// The address that frames must end at or before.
    pub fn stack_limit(&self) -> &Cell<usize> {
        &self.stack.limit
    }

    /// Whether `slots` slots from the start of `frame` are on the stack as it is.
    #[inline(always)]
    pub fn has_room(&self, frame: Frame, slots: usize) -> bool {
        self.stack.has_room(frame, slots)
    }

    /// Grows the stack, if it can, over a frame that a trace has put in its slack.
    pub fn take_in_slack(&self, frame: Frame) {
        _ = self.stack.reserve(frame, frame.user_function().frame_slots as usize);
    }

    /// The native stack address below which traces stop calling each other, leaving the rest to callbacks.
    pub fn trace_stack_limit(&self) -> &Cell<usize> {
        &self.stack.trace_limit
    }

    /// Whether traces may still call each other.
    #[inline]
    pub fn has_trace_stack(&self) -> bool {
        native_stack_pointer() > self.stack.trace_limit.get()
    }

    /// Throws if the native stack is nearly used up. Whatever recurses as deeply as a script asks calls this.
    #[inline]
    pub fn check_native_stack(&self) -> Result<(), Throw> {
        self.stack.check_native()
    }

    /// The same, for whatever is about to parse or compile source that a script chose.
    pub fn check_stack_for_compiler(&self) -> Result<(), Throw> {
        self.stack.check_native_for_compiler()
    }

    /// Gives back the stack that a deep recursion has taken. The position has to be current.
    pub fn trim_stack(&self) {
        // SAFETY: a call would put its frame there.
        unsafe { self.stack.trim(self.next_window()) };
    }

    /// Ends the script unless a block of `bytes` fits in memory. Call it before allocating a size that the script chose.
    #[inline]
    pub fn reserve(&self, bytes: usize) -> Result<(), Throw> {
        match (heap::fits(bytes) || self.fits_without_garbage(bytes), bytes <= heap::MAX_STRING_BYTES) {
            (true, true) => Ok(()),
            (false, _) => Err(Throw::memory_exhausted(bytes)),
            (true, false) => Err(too_large(bytes)),
        }
    }

    /// Runs the destructors that wait and the collector if it is due, and ends the script if memory has run out or a
    /// signal has come. A builtin that may loop for long calls this.
    #[inline(always)]
    pub fn poll(&self) -> Result<(), Throw> {
        if interrupt::is_pending() { self.interrupted() } else { Ok(()) }
    }

    #[cold]
    fn interrupted(&self) -> Result<(), Throw> {
        // Speculation has no position to report, and should not fail for a profiler's sake.
        if !self.speculating.get() && interrupt::take(Reason::Sample) {
            self.observer.get().into_iter().for_each(|observer| observer.on_sample(self));
        }
        if !interrupt::is_pending_beside(Reason::Sample) {
            return Ok(());
        }
        self.refuse_speculation()?;
        let (frame, op) = self.position();
        let mut thrown = self.run_destructors(None);
        if thrown.is_none() && interrupt::is_raised(Reason::Collect) {
            thrown = self.collect_when_due().err();
        }
        if thrown.is_none() && interrupt::take(Reason::HandledSignal) {
            thrown = self.dispatch_signals.get().and_then(|dispatch| dispatch(self).err());
        }
        self.frame.set(frame);
        self.op.set(op);
        thrown.map_or_else(|| self.check_limits(), Err)
    }

    /// The part of [`Vm::poll`] that runs no PHP code.
    #[cold]
    pub(crate) fn check_limits(&self) -> Result<(), Throw> {
        if interrupt::take(Reason::Signal) {
            return Err(ThrowKind::Signal.into());
        }
        if interrupt::take(Reason::Unwritable) {
            self.flush()?;
        }
        if interrupt::take(Reason::Timeout) {
            self.output.has_timed_out.set(true);
            let seconds = self.numeric_setting("max_execution_time");
            let plural = if seconds == 1 { "" } else { "s" };
            return Err(Throw::fatal(format!("Maximum execution time of {seconds} second{plural} exceeded")));
        }
        // The collector gets its chance first, at the next poll.
        if interrupt::is_raised(Reason::Collect) && heap::used() / 2 <= heap::limit() {
            return Ok(());
        }
        interrupt::take(Reason::Memory);
        if heap::fits(0) { Ok(()) } else { Err(Throw::memory_exhausted(heap::excess())) }
    }

    /// Runs `work` with no frame to warn from: where it would warn, print or call back, it fails instead.
    #[inline]
    pub fn speculate<T>(&self, work: impl FnOnce() -> Result<T, Throw>) -> Option<T> {
        let was_speculating = self.speculating.replace(true);
        let result = work();
        self.speculating.set(was_speculating);
        result.ok()
    }

    pub(crate) fn is_speculating(&self) -> bool {
        self.speculating.get()
    }

    /// Changes whenever something is done that [`Vm::speculate`] would refuse.
    pub fn frames_needed(&self) -> u32 {
        self.frames_needed.get()
    }

    /// Fails within [`Vm::speculate`], where there is no frame to look at.
    #[inline]
    pub fn refuse_speculation(&self) -> Result<(), Throw> {
        self.frames_needed.update(|count| count.wrapping_add(1));
        if self.speculating.get() { Err(ThrowKind::Misspeculation.into()) } else { Ok(()) }
    }
}

#[cold]
fn too_large(bytes: usize) -> Throw {
    Throw::fatal(format!("Maximum size of {} bytes exceeded (tried to allocate {bytes} bytes)", heap::MAX_STRING_BYTES))
}
