//! Exception objects: making them, chaining them, and handling one that nothing caught.

use rustc_hash::FxHashSet;

use crate::{Array, Diagnostic, Level, Object, Str, Throw, ThrowKind, TraceFrame, Uncallable, Value, Vm, bytes, ops};

/// The properties of `Exception` and of `Error`, in the order in which both declare them.
#[derive(Clone, Copy)]
pub enum ExceptionSlot {
    Message,
    Text,
    Code,
    File,
    Line,
    Trace,
    Previous,
}

use ExceptionSlot::*;

impl ExceptionSlot {
    /// Null if the property is unset.
    pub fn get(self, exception: &Object) -> Value {
        Some(exception.get(self as u32)).filter(|value| !value.is_undef()).unwrap_or_default()
    }

    pub fn set(self, exception: &Object, value: impl Into<Value>) {
        match exception.get_raw(self as u32).as_reference() {
            Some(reference) => reference.set(value.into()),
            None => drop(exception.replace(self as u32, value.into())),
        }
    }
}

fn previous_of(exception: &Object) -> Option<Object> {
    Previous.get(exception).into_object().ok().filter(|previous| previous.class().interfaces_known.throwable)
}

/// The exception and those before it, each once even if `unserialize` has made a ring of them.
fn chain(exception: &Object) -> impl Iterator<Item = Object> {
    let mut seen = FxHashSet::default();
    std::iter::successors(Some(exception.clone()), previous_of).take_while(move |link| seen.insert(link.id()))
}

impl Vm {
    /// An exception of a builtin class, about a line of source text that has no file.
    pub fn throw_at(&self, class: &'static str, message: Vec<u8>, line: u32) -> Throw {
        Throw::of_class(class, message).at(Str::empty(), line, self.backtrace())
    }

    pub fn exception_with_code(&self, class: &'static str, message: Vec<u8>, code: i64) -> Throw {
        let mut throw = Throw::of_class(class, message);
        self.locate(&mut throw);
        self.catchable(throw).map_or_else(
            |throw| throw,
            |exception| {
                ExceptionSlot::Code.set(&exception, code);
                ThrowKind::Object(exception).into()
            },
        )
    }

    /// A backtrace as an exception keeps it.
    pub(super) fn exception_trace(&self, calls: impl Iterator<Item = TraceFrame>) -> Array {
        let keeps_arguments = !self.settings.exceptions_ignore_arguments.get();
        self.trace_array(calls.map(|call| TraceFrame { object: None, ..call.with_arguments_if(keeps_arguments) }))
    }

    fn place_exception(&self, exception: &Object, file: Str, line: u32, calls: impl Iterator<Item = TraceFrame>) {
        File.set(exception, if line == 0 { "[no active file]".into() } else { file });
        Line.set(exception, i64::from(line));
        Trace.set(exception, self.exception_trace(calls));
    }

    /// Gives a new `Throwable` the current file, line and backtrace.
    pub(crate) fn locate_exception(&self, exception: &Object) {
        let (file, line) = self.location();
        self.place_exception(exception, file, line, self.calls());
    }

    /// The object that a `catch` would get, or the throw back if nothing can catch it.
    pub fn catchable(&self, throw: Throw) -> Result<Object, Throw> {
        let (class, message) = match throw.kind() {
            ThrowKind::Object(exception) => return Ok(exception.clone()),
            ThrowKind::Error { class, message } => (self.builtin_class(class), Str::new(message)),
            _ => return Err(throw),
        };
        let exception = match (throw.0.origin, class.defaults.get()) {
            (None, _) => self.instantiate(class)?,
            (Some(origin), defaults) => {
                let exception = match defaults {
                    Some(defaults) => Object::new(class, defaults.iter().cloned()),
                    None => self.instantiate(class)?,
                };
                self.place_exception(&exception, origin.file, origin.line, origin.trace.into_iter());
                exception
            }
        };
        Message.set(&exception, message);
        Ok(exception)
    }

    /// Starts the rest of an opline in which an error handler has thrown. PHP looks for exceptions only between oplines,
    /// so the opline goes on until it would warn again or run PHP code. [`Vm::end_despite`] has to follow.
    pub(crate) fn go_on_despite_throw(&self) {
        self.speculating.set(true);
    }

    /// What such an opline throws: `earlier`, or the `later` error that it has met, with `earlier` before it.
    #[cold]
    pub(crate) fn end_despite(&self, earlier: Throw, later: Option<Throw>) -> Throw {
        self.speculating.set(false);
        // Conversions give up in silence when there is an exception already.
        let is_raised = |later: &Throw| matches!(later.kind(), ThrowKind::Error { class, .. } if *class != "TypeError");
        let Some(mut later) = later.filter(is_raised) else { return earlier };
        self.locate(&mut later);
        let chained = self.catchable(earlier).and_then(|previous| {
            let exception = self.catchable(later)?;
            self.chain_exceptions(&exception, previous);
            Ok(exception)
        });
        chained.map_or_else(|throw| throw, |exception| ThrowKind::Object(exception).into())
    }

    /// Puts `previous` at the end of the chain of `exception`, unless that would make a cycle.
    pub fn chain_exceptions(&self, exception: &Object, previous: Object) {
        if previous_of(exception).is_none() && exception.owners() == 1 {
            // Nothing else holds the exception, so no chain has it.
            return Previous.set(exception, previous);
        }
        let earlier: FxHashSet<u32> = chain(&previous).map(|link| link.id()).collect();
        let links: Vec<_> = chain(exception).collect();
        if let Some(last) = links.last().filter(|_| !links.iter().any(|link| earlier.contains(&link.id()))) {
            Previous.set(last, previous);
        }
    }

    /// What `Exception::__toString` returns: the whole chain, earliest first.
    pub fn describe_exception(&self, exception: &Object) -> Result<Str, Throw> {
        let mut text = Str::empty();
        for link in chain(exception).collect::<Vec<_>>().into_iter().rev() {
            let (class, message) = (link.class(), ops::to_string(self, &Message.get(&link))?);
            let blames_call = (class.is_builtin("TypeError") || class.is_builtin("ArgumentCountError"))
                && memchr::memmem::find(&message, b", called in ").is_some();
            let part = bytes![
                if text.is_empty() { "" } else { "\n\nNext " },
                class.name,
                if message.is_empty() { "" } else { ": " },
                message,
                if blames_call { " and defined in " } else { " in " },
                ops::to_string(self, &File.get(&link))?,
                format!(":{}\nStack trace:\n", ops::to_int(self, &Line.get(&link))?),
                self.describe_trace_of(&link)?,
            ];
            ops::append_bytes(self, &mut text, &part)?;
        }
        Ok(text)
    }

    /// The report of an exception that nothing caught. Unless it `asks_object`, no method of the script's runs.
    pub(super) fn uncaught(&self, exception: &Object, asks_object: bool) -> Result<Diagnostic, Throw> {
        let class = exception.class();
        let (level, message) = if class.is_builtin("ParseError") || class.is_builtin("CompileError") {
            let level = if class.is_builtin("ParseError") { Level::PARSE } else { Level::COMPILE_ERROR };
            (level, Message.get(exception).into_str().unwrap_or_default())
        } else {
            let text = if asks_object { ops::object_to_string(self, exception)? } else { class.name.clone() };
            (Level::ERROR, Str::concat(&[b"Uncaught ", &text, b"\n  thrown"]))
        };
        let file = File.get(exception).into_str().ok().filter(|file| !file.is_empty());
        let line = Line.get(exception).as_int().unwrap_or(0) as u32;
        Ok(Diagnostic { level, message, file: file.unwrap_or_else(|| "Unknown".into()), line })
    }

    /// The error for a handler that could be called when it was installed, and no longer can.
    #[cold]
    pub fn invalid_callback(&self, callback: &Value, refusal: Uncallable) -> Throw {
        match refusal {
            Uncallable::Threw(throw) => throw,
            Uncallable::Reason(reason) => Throw::error(bytes![
                "Invalid callback ",
                ops::callable_name(self, callback).unwrap_or_default(),
                ", ",
                reason
            ]),
        }
    }

    /// Gives an uncaught exception to the script's handler. Returns what is left to report, if anything.
    pub(crate) fn handle_uncaught(&self, mut throw: Throw) -> Result<(), Throw> {
        // A handler is not in force while it runs, but one that it installs gets what it throws.
        loop {
            let handler = self.exception_handler();
            if handler.is_null() {
                return Err(throw);
            }
            let exception = self.catchable(throw)?;
            self.push_exception_handler(Value::NULL);
            let callable = self.callable(&handler).map_err(|refusal| self.invalid_callback(&handler, refusal));
            match callable.and_then(|callable| callable.call([exception.into()])) {
                Ok(_) => break,
                Err(next) => throw = next,
            }
        }
        if self.exception_handler().is_null() {
            self.pop_exception_handler();
        }
        Ok(())
    }

    /// The handler in force, or null.
    pub fn exception_handler(&self) -> Value {
        self.diagnostics.exception_handlers.borrow().last().cloned().unwrap_or_default()
    }

    /// Installs a handler, or none for null.
    pub fn push_exception_handler(&self, callback: Value) {
        self.diagnostics.exception_handlers.borrow_mut().push(callback);
        self.diagnostics.count_handlers();
    }

    pub fn pop_exception_handler(&self) {
        self.diagnostics.exception_handlers.borrow_mut().pop();
    }
}
