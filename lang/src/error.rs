//! What the lexer, the parser and the compiler have to say about a source text.

use std::fmt;

use crate::ast::Pos;

/// Why a source text cannot run. It does not know its file: the caller does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CompileError {
    pub kind: ErrorKind,
    /// PHP's wording. It may quote the source, which need not be UTF-8.
    pub message: Vec<u8>,
    pub line: u32,
    /// The byte of the source to point at, where one is to blame.
    pub offset: Option<usize>,
    /// What had been warned of before the error.
    pub diagnostics: Vec<Diagnostic>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// PHP prints "Parse error", or throws a `ParseError`.
    Parse,
    /// PHP prints "Fatal error".
    Fatal,
}

impl CompileError {
    pub fn parse(message: impl Into<Vec<u8>>, pos: Pos) -> Self {
        let offset = Some(pos.offset as usize);
        Self { kind: ErrorKind::Parse, message: message.into(), line: pos.line, offset, diagnostics: Vec::new() }
    }

    pub fn fatal(message: impl Into<Vec<u8>>, pos: Pos) -> Self {
        Self { kind: ErrorKind::Fatal, ..Self::parse(message, pos) }
    }
}

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let label = match self.kind {
            ErrorKind::Parse => "Parse error",
            ErrorKind::Fatal => "Fatal error",
        };
        write!(f, "{label}: {} on line {}", String::from_utf8_lossy(&self.message), self.line)
    }
}

impl std::error::Error for CompileError {}

/// A compile-time message that does not stop the script.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub level: Level,
    pub message: Vec<u8>,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Warning,
    /// A warning that no error handler sees.
    CompileWarning,
    Deprecated,
}

impl Diagnostic {
    pub fn warning(message: impl Into<Vec<u8>>, line: u32) -> Self {
        Self { level: Level::Warning, message: message.into(), line }
    }

    pub fn compile_warning(message: impl Into<Vec<u8>>, line: u32) -> Self {
        Self { level: Level::CompileWarning, message: message.into(), line }
    }

    pub fn deprecated(message: impl Into<Vec<u8>>, line: u32) -> Self {
        Self { level: Level::Deprecated, message: message.into(), line }
    }
}
