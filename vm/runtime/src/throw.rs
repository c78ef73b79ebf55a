//! Everything that unwinds a script.

use crate::vm::TraceFrame;
use crate::{Level, Str, heap};

/// One word, so that a `Result` with it stays small.
#[derive(Debug)]
pub struct Throw(pub(crate) Box<Thrown>);

#[derive(Debug)]
pub(crate) struct Thrown {
    pub kind: ThrowKind,
    /// Filled in by the first frame that the throw reaches.
    pub origin: Option<Origin>,
    /// What a fatal error is reported as.
    pub level: Level,
}

#[derive(Debug)]
pub(crate) struct Origin {
    pub file: Str,
    pub line: u32,
    pub trace: Vec<TraceFrame>,
}

#[derive(Debug)]
pub enum ThrowKind {
    /// One of PHP's own `Throwable` classes.
    Error {
        class: &'static str,
        message: Vec<u8>,
    },
    /// An exception object.
    Object(crate::Object),
    /// A suspended generator or fiber is being destroyed: `finally` blocks run, and nothing catches it.
    Close,
    /// An error that no script can catch.
    Fatal(Vec<u8>),
    Exit(i32),
    /// A signal ends the script, and nothing more of it runs.
    Signal,
    /// Code run by [`Vm::speculate`](crate::Vm::speculate) was about to have a side effect.
    Misspeculation,
}

macro_rules! error_classes {
    ($($constructor:ident $class:literal,)*) => {
        $(
            #[doc = concat!("PHP's `", $class, "`.")]
            #[cold]
            pub fn $constructor(message: impl AsRef<[u8]>) -> Self {
                Self::of_class($class, message)
            }
        )*
    };
}

impl Throw {
    error_classes! {
        error "Error",
        type_error "TypeError",
        value_error "ValueError",
        argument_count "ArgumentCountError",
        arithmetic "ArithmeticError",
        division_by_zero "DivisionByZeroError",
    }

    #[cold]
    pub fn of_class(class: &'static str, message: impl AsRef<[u8]>) -> Self {
        ThrowKind::Error { class, message: message.as_ref().to_vec() }.into()
    }

    #[cold]
    pub fn fatal(message: impl AsRef<[u8]>) -> Self {
        ThrowKind::Fatal(message.as_ref().to_vec()).into()
    }

    pub(crate) fn with_level(mut self, level: Level) -> Self {
        self.0.level = level;
        self
    }

    /// The fatal error for a feature of PHP that minivm lacks.
    #[cold]
    pub fn unsupported(feature: &str) -> Self {
        Self::fatal(format!("minivm does not support {feature} yet"))
    }

    pub fn exit(status: i32) -> Self {
        ThrowKind::Exit(status).into()
    }

    /// The error for `bytes` that do not fit, within either the limit or the system's memory.
    #[cold]
    pub(crate) fn memory_exhausted(bytes: usize) -> Self {
        if heap::used().saturating_add(bytes) <= heap::limit() {
            return Self::fatal(Self::refusal_text(bytes));
        }
        Self::fatal(format!(
            "Allowed memory size of {} bytes exhausted (tried to allocate {bytes} bytes)",
            heap::limit()
        ))
    }

    pub(crate) fn refusal_text(bytes: usize) -> String {
        format!("Out of memory (allocated {} bytes) (tried to allocate {bytes} bytes)", heap::used())
    }

    /// Whether it ends the script with no destructor run.
    pub fn is_fatal(&self) -> bool {
        matches!(self.kind(), ThrowKind::Fatal(_) | ThrowKind::Signal)
    }

    pub fn kind(&self) -> &ThrowKind {
        &self.0.kind
    }

    /// Places the throw in source that has no frame, because it is being compiled.
    pub(crate) fn at(mut self, file: Str, line: u32, trace: Vec<TraceFrame>) -> Self {
        self.0.origin = Some(Origin { file, line, trace });
        self
    }
}

impl From<ThrowKind> for Throw {
    fn from(kind: ThrowKind) -> Self {
        Self(Box::new(Thrown { kind, origin: None, level: Level::ERROR }))
    }
}
