//! What comes before the code in a file: a byte order mark and a shebang line.

use crate::ast::Pos;
use crate::error::CompileError;
use crate::lexer::StartMode;

const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// The position of the first byte of a source that has no preamble.
pub const BEGINNING: Pos = Pos { line: 1, offset: 0 };

/// Finds where the code of a file starts, and refuses UTF-16.
pub fn skip_preamble(source: &[u8], mode: StartMode) -> Result<Pos, CompileError> {
    if is_utf16(source) {
        return Err(CompileError::fatal("The file is encoded as UTF-16; save it as UTF-8", BEGINNING));
    }
    let mark = if has_stray_mark(source, mode) { UTF8_BOM.len() } else { 0 };
    let text = &source[mark..];
    let (line, shebang) = match text.starts_with(b"#!").then(|| memchr::memchr(b'\n', text)) {
        Some(Some(newline)) => (2, newline + 1),
        Some(None) => (1, text.len()),
        None => (1, 0),
    };
    Ok(Pos { line, offset: (mark + shebang) as u32 })
}

/// Whether the file starts with a UTF-8 byte order mark that can only be an accident. A template may mean to print one.
fn has_stray_mark(source: &[u8], mode: StartMode) -> bool {
    let Some(text) = source.strip_prefix(UTF8_BOM) else { return false };
    let opens_code = text.get(..5).is_some_and(|tag| tag.eq_ignore_ascii_case(b"<?php"));
    mode != StartMode::Html || opens_code || text.starts_with(b"#!")
}

/// Recognizes a byte order mark or, without one, an open tag.
fn is_utf16(source: &[u8]) -> bool {
    [&b"\xFF\xFE"[..], b"\xFE\xFF", b"<\0?\0", b"\0<\0?"].iter().any(|start| source.starts_with(start))
}
