//! Warnings, notices and deprecations, the script's handlers for them, and the report of what ended a script.

use std::cell::{Cell, OnceCell, RefCell};
use std::ffi::OsStr;
use std::fs::File;
use std::io::Write;
use std::os::unix::ffi::OsStrExt;

use super::trace_text::Words;
use crate::heap::Charge;
use crate::interrupt::{self, Reason};
use crate::{Array, Str, Throw, ThrowKind, Value, Vm, bytes};

/// How often `__toString` may throw while an uncaught exception is reported, before the report does without it.
const MAX_REPORT_ATTEMPTS: u32 = 8;

/// One of PHP's `E_*` constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(pub i64);

impl From<minivm_lang::error::Level> for Level {
    fn from(level: minivm_lang::error::Level) -> Self {
        match level {
            minivm_lang::error::Level::Warning => Self::WARNING,
            minivm_lang::error::Level::CompileWarning => Self::COMPILE_WARNING,
            minivm_lang::error::Level::Deprecated => Self::DEPRECATED,
        }
    }
}

impl Level {
    pub const ERROR: Self = Self(1);
    pub const WARNING: Self = Self(2);
    pub const PARSE: Self = Self(4);
    pub const NOTICE: Self = Self(8);
    pub const CORE_ERROR: Self = Self(16);
    pub const COMPILE_ERROR: Self = Self(64);
    pub const COMPILE_WARNING: Self = Self(128);
    pub const USER_ERROR: Self = Self(256);
    pub const USER_WARNING: Self = Self(512);
    pub const USER_NOTICE: Self = Self(1024);
    pub const DEPRECATED: Self = Self(8192);
    pub const USER_DEPRECATED: Self = Self(16384);
    pub const ALL: i64 = 30719;
    /// The levels that `@` does not hide.
    pub(crate) const FATAL: i64 = 4437;

    fn label(self) -> &'static str {
        match self {
            Self::WARNING | Self::COMPILE_WARNING | Self::USER_WARNING => "Warning",
            Self::NOTICE | Self::USER_NOTICE => "Notice",
            Self::DEPRECATED | Self::USER_DEPRECATED => "Deprecated",
            Self::PARSE => "Parse error",
            _ => "Fatal error",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub level: Level,
    pub message: Str,
    pub file: Str,
    pub line: u32,
}

/// A callable and the levels that it wants.
type Handler = Option<(Value, i64)>;

pub(super) struct Diagnostics {
    level: Cell<i64>,
    handler: RefCell<Handler>,
    earlier_handlers: RefCell<Vec<Handler>>,
    /// The one in force is last, and null for none.
    pub exception_handlers: RefCell<Vec<Value>>,
    /// For both stacks of handlers.
    charge: Charge,
    words: OnceCell<Words>,
    last: RefCell<Option<(Diagnostic, Option<Array>)>>,
    raised: Cell<u64>,
    handler_calls: Cell<u64>,
}

impl Diagnostics {
    /// Called when a stack of handlers has grown.
    pub fn count_handlers(&self) {
        let for_errors = self.earlier_handlers.borrow().capacity() * size_of::<Handler>();
        self.charge.set(for_errors + self.exception_handlers.borrow().capacity() * size_of::<Value>());
    }
}

impl Default for Diagnostics {
    fn default() -> Self {
        let (handler, earlier_handlers, last, raised, handler_calls) = Default::default();
        let (exception_handlers, charge, words) = Default::default();
        Self {
            level: Cell::new(Level::ALL),
            exception_handlers,
            charge,
            words,
            handler,
            earlier_handlers,
            last,
            raised,
            handler_calls,
        }
    }
}

impl Diagnostics {
    pub fn words(&self) -> &Words {
        self.words.get_or_init(Words::default)
    }
}

impl Vm {
    /// Raises a warning. Like its kin, it may run the script's error handler, which can change anything or throw.
    #[cold]
    pub fn warning(&self, message: impl AsRef<[u8]>) -> Result<(), Throw> {
        self.raise(Level::WARNING, message.as_ref())
    }

    #[cold]
    pub fn notice(&self, message: impl AsRef<[u8]>) -> Result<(), Throw> {
        self.raise(Level::NOTICE, message.as_ref())
    }

    #[cold]
    pub fn deprecated(&self, message: impl AsRef<[u8]>) -> Result<(), Throw> {
        self.raise(Level::DEPRECATED, message.as_ref())
    }

    pub fn raise(&self, level: Level, message: &[u8]) -> Result<(), Throw> {
        self.refuse_speculation()?;
        self.observer.get().into_iter().for_each(|observer| observer.on_diagnostic(self, message));
        let (file, line) = self.location();
        self.raise_at(Diagnostic { level, message: Str::new(message), file, line })
    }

    pub(crate) fn raise_at(&self, diagnostic: Diagnostic) -> Result<(), Throw> {
        let state = &self.diagnostics;
        state.raised.set(state.raised.get() + 1);
        let Diagnostic { level, message, file, line } = diagnostic.clone();
        // A handler is not in force while it runs.
        let handler = state.handler.borrow_mut().take_if(|handler| wants(handler, level));
        if let Some((callback, levels)) = handler {
            state.handler_calls.set(state.handler_calls.get() + 1);
            let arguments = [level.0.into(), message.into(), file.into(), i64::from(line).into()];
            let handled = self.callable(&callback).map_err(|refusal| self.invalid_callback(&callback, refusal));
            let handled = handled.and_then(|handler| handler.call(arguments));
            // It stays out if it has undone every `set_error_handler`, its own included.
            if !state.earlier_handlers.borrow().is_empty() {
                state.handler.borrow_mut().get_or_insert((callback, levels));
            }
            if handled?.as_bool() != Some(false) {
                return Ok(());
            }
        }
        if level == Level::USER_ERROR {
            return Err(Throw::fatal(diagnostic.message).with_level(level));
        }
        self.display(diagnostic, None)
    }

    /// Raises what was held back until declarations had taken effect, or had failed as `outcome` says. No handler runs
    /// while an exception is under way, or for what comes before a fatal error.
    pub(crate) fn raise_held<T>(&self, held: Vec<Diagnostic>, mut outcome: Result<T, Throw>) -> Result<T, Throw> {
        for diagnostic in held {
            let is_handled = self.diagnostics.handler.borrow().as_ref().is_some_and(|own| wants(own, diagnostic.level));
            match &outcome {
                Ok(_) => outcome = self.raise_at(diagnostic).and(outcome),
                Err(throw) if throw.is_fatal() || !is_handled => self.display(diagnostic, None)?,
                Err(_) => {}
            }
        }
        outcome
    }

    fn display(&self, diagnostic: Diagnostic, trace: Option<Array>) -> Result<(), Throw> {
        let Diagnostic { level, message, file, line } = diagnostic.clone();
        let trailer =
            trace.as_ref().map_or_else(Vec::new, |trace| bytes!["\nStack trace:\n", self.describe_trace(trace)]);
        let earlier = self.diagnostics.last.replace(Some((diagnostic, trace)));
        let is_repeat =
            earlier.is_some_and(|(last, _)| (&last.message, &last.file, last.line) == (&message, &file, line));
        if self.error_level() & level.0 == 0 || (is_repeat && self.setting_is_on("ignore_repeated_errors")) {
            return Ok(());
        }
        let text = bytes![message, " in ", file, format!(" on line {line}"), trailer];
        if self.setting_is_on("log_errors") {
            self.log(level, &bytes!["PHP ", level.label(), ":  ", text]);
        }
        if self.setting(b"display_errors").is_some_and(|target| target.eq_ignore_ascii_case(b"stderr")) {
            self.write_error(&bytes![level.label(), ": ", text, "\n"]);
        } else if self.setting_is_on("display_errors") {
            let [before, after] = [&b"error_prepend_string"[..], b"error_append_string"].map(|name| self.setting(name));
            let body = if self.setting_is_on("html_errors") {
                let place = bytes![" in <b>", file, format!("</b> on line <b>{line}</b><br />")];
                bytes!["<br />\n<b>", level.label(), "</b>:  ", escape_html(&message), place, trailer]
            } else {
                bytes!["\n", level.label(), ": ", text]
            };
            self.echo(&bytes![before.unwrap_or_default(), body, "\n", after.unwrap_or_default()])?;
        }
        Ok(())
    }

    /// Reports a fault of the settings that the VM starts with.
    pub fn raise_at_start(&self, level: Level, message: &[u8]) {
        if self.setting_is_on("display_startup_errors") {
            // No handler is set yet, so this cannot throw.
            _ = self.raise(level, message);
        } else if self.error_level() & level.0 != 0 {
            self.log(level, &bytes!["PHP ", level.label(), ":  ", message, " in Unknown on line 0"]);
        }
    }

    /// Adds a line to the file that `error_log` names or to the system's log, or else to standard error.
    pub fn log(&self, level: Level, message: &[u8]) {
        let path = self.setting(b"error_log").unwrap_or_default();
        self.flush_quietly();
        if *path == *b"syslog" {
            let priority = match level.label() {
                "Warning" => libc::LOG_WARNING,
                "Notice" => libc::LOG_NOTICE,
                "Deprecated" => libc::LOG_INFO,
                _ => libc::LOG_ERR,
            };
            return (self.library().log_to_system)(self, priority.into(), message);
        }
        let file = File::options().append(true).create(true).open(OsStr::from_bytes(&path));
        if file.and_then(|mut file| file.write_all(&bytes![log_time(), message, "\n"])).is_err() {
            self.write_error(&bytes![message, "\n"]);
        }
    }

    /// Prints what ended the script, and returns the exit status.
    pub fn report(&self, mut throw: Throw) -> i32 {
        let mut attempts = 0;
        let mut throw = loop {
            attempts += 1;
            match self.catchable(throw).map(|exception| self.uncaught(&exception, attempts <= MAX_REPORT_ATTEMPTS)) {
                Ok(Ok(diagnostic)) => {
                    // The status is 255 whether or not the report can be written.
                    _ = self.display(diagnostic, None);
                    return 255;
                }
                Ok(Err(next)) => throw = next,
                Err(throw) => break throw,
            }
        };
        self.locate(&mut throw);
        let (message, origin) = match (throw.0.kind, throw.0.origin) {
            (ThrowKind::Exit(status), _) => return status,
            (ThrowKind::Signal, _) => return 128 + libc::SIGINT,
            (ThrowKind::Fatal(message), Some(origin)) => (Str::new(&message), origin),
            _ => return 255,
        };
        let is_out_of_memory = message.starts_with(b"Allowed memory size of") || message.starts_with(b"Out of memory");
        if is_out_of_memory {
            self.announce(super::Event::OutOfMemory);
            self.output.buffers.discard();
        }
        // PHP would have gone on here, so a script that hides its errors must not end without a word.
        let is_shown = self.error_level() & throw.0.level.0 != 0
            && (self.setting_is_on("display_errors") || self.setting_is_on("log_errors"));
        if !is_shown && message.starts_with(b"minivm does not support") {
            self.write_error(&bytes![message, " in ", origin.file, format!(" on line {}\n", origin.line)]);
        }
        let trace =
            self.setting_is_on("fatal_error_backtraces").then(|| self.exception_trace(origin.trace.into_iter()));
        _ = self.display(Diagnostic { level: throw.0.level, message, file: origin.file, line: origin.line }, trace);
        if is_out_of_memory {
            // The report has allocated, which is no second error.
            interrupt::take(Reason::Memory);
        }
        255
    }

    /// The mask of `error_reporting`.
    pub fn error_level(&self) -> i64 {
        self.diagnostics.level.get()
    }

    pub fn set_error_level(&self, level: i64) {
        self.diagnostics.level.set(level);
    }

    /// Starts `@`, and returns the level to go back to.
    pub fn begin_silence(&self) -> i64 {
        self.diagnostics.level.replace(self.error_level() & Level::FATAL)
    }

    /// Whether the level is as `@` leaves it.
    pub(crate) fn is_silenced(&self) -> bool {
        self.error_level() & !Level::FATAL == 0
    }

    /// Ends the `@` that saved the level `saved`. A level that the silenced code set for itself stays.
    pub fn end_silence(&self, saved: &Value) {
        if let Some(saved) = saved.as_int().filter(|saved| self.is_silenced() && saved & !Level::FATAL != 0) {
            self.set_error_level(saved);
        }
    }

    /// Installs a handler (none for null) for `levels`, and returns the one before it or null.
    pub fn push_error_handler(&self, callback: Value, levels: i64) -> Value {
        let earlier = self.diagnostics.handler.replace((!callback.is_null()).then_some((callback, levels)));
        self.diagnostics.earlier_handlers.borrow_mut().push(earlier.clone());
        self.diagnostics.count_handlers();
        earlier.map_or(Value::NULL, |(callback, _)| callback)
    }

    pub fn pop_error_handler(&self) {
        self.diagnostics.handler.replace(self.diagnostics.earlier_handlers.borrow_mut().pop().flatten());
    }

    /// The handler in force, or null.
    pub fn error_handler(&self) -> Value {
        self.diagnostics.handler.borrow().clone().map_or(Value::NULL, |(callback, _)| callback)
    }

    /// The last diagnostic that no handler took, and its backtrace if it was fatal.
    pub fn last_error(&self) -> &RefCell<Option<(Diagnostic, Option<Array>)>> {
        &self.diagnostics.last
    }

    pub(crate) fn has_error_handler(&self) -> bool {
        self.diagnostics.handler.borrow().is_some()
    }

    /// How many times an error handler has run.
    pub(crate) fn handler_calls(&self) -> u64 {
        self.diagnostics.handler_calls.get()
    }

    /// How many diagnostics have been raised, shown or not.
    pub fn diagnostics_raised(&self) -> u64 {
        self.diagnostics.raised.get()
    }
}

fn wants((_, levels): &(Value, i64), level: Level) -> bool {
    levels & level.0 != 0 && level != Level::COMPILE_WARNING
}

fn escape_html(text: &[u8]) -> Vec<u8> {
    let escaped = text.iter().flat_map(|byte| match byte {
        b'&' => &b"&amp;"[..],
        b'<' => b"&lt;",
        b'>' => b"&gt;",
        b'"' => b"&quot;",
        _ => std::slice::from_ref(byte),
    });
    escaped.copied().collect()
}

/// Such as `[07-Mar-2026 14:05:09 UTC] `.
fn log_time() -> String {
    const MONTHS: &str = "JanFebMarAprMayJunJulAugSepOctNovDec";
    // SAFETY: all zeros is a valid `tm`, and the calls only read and write the locals that they are given.
    let now = unsafe {
        let mut now: libc::tm = std::mem::zeroed();
        libc::gmtime_r(&libc::time(std::ptr::null_mut()), &mut now);
        now
    };
    let (month, year) = (&MONTHS[now.tm_mon as usize * 3..][..3], now.tm_year + 1900);
    format!("[{:02}-{month}-{year} {:02}:{:02}:{:02} UTC] ", now.tm_mday, now.tm_hour, now.tm_min, now.tm_sec)
}
