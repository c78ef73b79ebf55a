//! What the fuzz targets share.

use minivm_lang::error::{CompileError, Diagnostic};

/// The number of the last line. A line ends with `\n`, `\r\n` or `\r`.
pub fn last_line(source: &[u8]) -> u32 {
    let breaks = source.iter().filter(|byte| b"\r\n".contains(byte)).count();
    (1 + breaks - source.windows(2).filter(|pair| pair == b"\r\n").count()) as u32
}

/// Panics unless the error has a cause, and a place within the source.
pub fn check_error(error: &CompileError, source: &[u8]) {
    assert!(!error.message.is_empty());
    assert!((1..=last_line(source)).contains(&error.line), "{error}");
    assert!(error.offset.is_none_or(|offset| offset <= source.len()), "{error:?}");
    check_diagnostics(&error.diagnostics, source);
}

pub fn check_diagnostics(diagnostics: &[Diagnostic], source: &[u8]) {
    let lines = 1..=last_line(source);
    diagnostics.iter().for_each(|diagnostic| assert!(lines.contains(&diagnostic.line), "{diagnostic:?}"));
}
