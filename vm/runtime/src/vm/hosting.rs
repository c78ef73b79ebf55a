//! What a host does with a VM: runs scripts in it, ends them, or goes on after one has failed.

use std::cell::Cell;
use std::rc::Rc;
use std::{process, ptr, thread};

use minivm_lang::StartMode;
use minivm_lang::opline::IncludeKind;

use crate::builtin::{Builtin, Inclusion};
use crate::interrupt::{self, Reason};
use crate::{Resource, Source, Str, Throw, ThrowKind, Value, Vm, heap, permanent};

/// The bytes that shutdown functions can count on, so that they can report that memory has run out.
const SHUTDOWN_RESERVE: usize = 1 << 20;

thread_local! {
    /// The VM that is running, for the code that is not handed one.
    static RUNNING: Cell<*const Vm> = const { Cell::new(ptr::null()) };
}

/// For a callback that is handed no VM.
pub fn with_running_vm<T>(work: impl FnOnce(&Vm) -> T) -> Option<T> {
    // SAFETY: `hosting` sets the pointer for just as long as it borrows the VM.
    unsafe { RUNNING.get().as_ref() }.map(work)
}

/// Sends on what the running VM has printed, for a `Drop` that closes a file and is handed no VM.
pub fn flush_before_closing() {
    with_running_vm(Vm::flush_quietly);
}

/// The same, as far as it can be done in a panic.
pub fn flush_running_vm() {
    with_running_vm(|vm| vm.output.last_words(b""));
}

/// Ends the VM when the system has refused a block, which no caller of an allocator can recover from.
#[cold]
pub fn out_of_memory(bytes: usize) -> ! {
    with_running_vm(|vm| {
        // Reporting may run out of memory too, and then has to end at once.
        RUNNING.set(ptr::null());
        let message = Throw::refusal_text(bytes);
        let Some(report) = &vm.on_refusal else {
            return vm.output.last_words(format!("\nFatal error: {message}\n").as_bytes());
        };
        vm.output.last_words(b"");
        // SAFETY: the report has only its text, and after it the thread sleeps.
        unsafe { heap::free_listed_blocks() };
        report(message);
        loop {
            thread::park();
        }
    });
    process::exit(255)
}

/// Notes that a VM has stopped running, even in a panic.
struct Leaving;

impl Drop for Leaving {
    fn drop(&mut self) {
        RUNNING.set(ptr::null());
    }
}

impl Vm {
    /// Runs the main script and its shutdown functions, reports what ended it, and returns the exit status.
    pub fn run_script(&self, source: Source) -> i32 {
        self.hosting(|| {
            if source.mode != StartMode::Code {
                self.scripts.included.borrow_mut().insert(Str::new(&source.name));
                let outcome = self.run_named_by("auto_prepend_file").and_then(|()| self.run_in_globals(source));
                return self.conclude(outcome.and_then(|_| self.run_named_by("auto_append_file")));
            }
            let outcome = self.run_in_globals(source).map(drop);
            // `php -r` reports an uncaught exception past the script's handler.
            if outcome.is_err() {
                self.push_exception_handler(Value::NULL);
            }
            self.conclude(outcome)
        })
    }

    /// Requires the file that a setting names, if any.
    fn run_named_by(&self, setting: &'static str) -> Result<(), Throw> {
        let Some(name) = self.changed_setting(setting).filter(|name| !name.is_empty()) else { return Ok(()) };
        match (self.library().read_included)(self, &name, "require", false)? {
            Inclusion::Read(source) => self.run_in_globals(Rc::unwrap_or_clone(source)).map(drop),
            _ => self.fail_to_include(IncludeKind::Require, &name).map(drop),
        }
    }

    /// Whatever runs PHP code from outside does so in `work`, which runs on the VM's own native stack.
    pub fn hosting<T>(&self, work: impl FnOnce() -> T) -> T {
        if let Some(is_own) = with_running_vm(|running| ptr::eq(running, self)) {
            assert!(is_own, "a thread runs one VM at a time");
            return work();
        }
        RUNNING.set(self);
        let _leaving = Leaving;
        // SAFETY: nothing runs on the stack, since the VM was not running, and `self` outlives the call.
        corosensei::on_stack(unsafe { self.stack.native() }, work)
    }

    /// Runs a script at the top level, and returns what it returns.
    pub fn run_in_globals(&self, source: Source) -> Result<Value, Throw> {
        if source.mode != StartMode::Code {
            self.scripts.included.borrow_mut().insert(Str::new(&source.name));
        }
        self.run_source(source, false, self.globals.clone(), None)
    }

    /// Likewise for code that gives null unless it returns something, as that of `eval` does.
    pub fn evaluate_in_globals(&self, source: Source) -> Result<Value, Throw> {
        self.run_source(source, true, self.globals.clone(), None)
    }

    /// [`Vm::shut_down`], printing each error as PHP does. Returns the exit status.
    pub fn conclude(&self, outcome: Result<(), Throw>) -> i32 {
        let mut status = None;
        self.shut_down(outcome, |end| status = Some(self.report(end)));
        match (self.flush(), status, self.connection_faults().0) {
            (Ok(()), Some(status), _) => status,
            (Ok(()), None, false) => 0,
            _ => 255,
        }
    }

    /// Does what PHP does after a script that ended with `outcome`: runs the exception handler, shutdown functions and
    /// destructors, and closes buffers and files. `report` gets each `exit` and error.
    pub fn shut_down(&self, outcome: Result<(), Throw>, mut report: impl FnMut(Throw)) {
        let is_killed = Cell::new(false);
        let mut passes = |outcome: Result<(), Throw>| {
            let Err(end) = outcome.or_else(|throw| self.handle_uncaught(throw)) else { return true };
            if matches!(end.kind(), ThrowKind::Signal) {
                is_killed.set(true);
                self.scripts.at_shutdown.take();
                self.output.buffers.discard();
            }
            // An uncaught exception is reported as a fatal error, but destructors still run after it.
            if !matches!(end.kind(), ThrowKind::Exit(_) | ThrowKind::Object(_) | ThrowKind::Error { .. }) {
                self.runs_destructors.set(false);
                self.had_fatal_error.set(true);
            }
            let is_fatal = end.is_fatal();
            report(end);
            if is_fatal {
                heap::grant(SHUTDOWN_RESERVE);
                interrupt::take(Reason::Memory);
            }
            false
        };
        passes(outcome);
        if !self.runs_destructors.get() && !self.scripts.at_shutdown.borrow().is_empty() {
            self.restart_destructors();
        }
        while let Some((callback, arguments)) = { self.scripts.at_shutdown.borrow_mut().pop_front() } {
            let callable = self.callable(&callback).map_err(Throw::from);
            if !passes(callable.and_then(|callable| callable.call_with_array(&arguments)).map(drop)) {
                break;
            }
        }
        if !passes(self.destruct_all()) {
            self.runs_destructors.set(false);
        }
        passes(self.end_output_buffers());
        // Last first, since a wrapper may still need a stream that it opened.
        for resource in Resource::all().into_iter().rev().map(Some).chain([None]) {
            let id = resource.as_ref().map_or(0, Resource::id);
            while !is_killed.get() {
                match (self.library().close_leftover_stream)(self, id) {
                    Ok(false) => break,
                    outcome => _ = passes(outcome.and_then(|_| self.poll())),
                }
            }
            resource.inspect(Resource::close);
            passes(self.poll());
        }
        self.change_setting(b"max_execution_time", b"0");
    }

    /// Whether the script is shutting down because of a fatal error other than an uncaught exception.
    pub fn has_had_fatal_error(&self) -> bool {
        self.had_fatal_error.get()
    }

    /// Readies the VM to run more after anything, even a fatal error or a signal. No PHP code may be running.
    pub fn recover(&self) {
        self.runs_destructors.set(true);
        self.had_fatal_error.set(false);
        [Reason::Signal, Reason::Memory].into_iter().for_each(|reason| _ = interrupt::take(reason));
        self.trim_stack();
    }

    /// The file and line of a throw that is no exception object.
    pub fn place_of(&self, throw: &mut Throw) -> Option<(Str, u32)> {
        self.locate(throw);
        throw.0.origin.as_ref().map(|origin| (origin.file.clone(), origin.line))
    }

    /// Adds a builtin function that is `template` under another name, unless that is taken. Returns the name as calls of it
    /// will have it.
    pub fn define_builtin(&self, name: &str, template: Builtin) -> Option<&'static str> {
        // SAFETY: only the VM's table of functions keeps it.
        let name = unsafe { permanent::keep::<String>(name.trim_start_matches('\\').to_ascii_lowercase()) };
        // SAFETY: only the VM's table of functions keeps it.
        self.add_builtin(unsafe { permanent::keep(Builtin { name, ..template }) }).then_some(name)
    }
}
