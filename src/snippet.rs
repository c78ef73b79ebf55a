//! The source line of a compile error, with a caret.

use std::env;
use std::io::{self, IsTerminal};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use minivm_lang::error::CompileError;

/// The text for standard error, if that is a terminal and the error has a place to point at.
pub fn for_terminal(name: &[u8], source: &[u8], error: &CompileError) -> Option<String> {
    if !io::stderr().is_terminal() {
        return None;
    }
    let source = source.strip_suffix(b"\n").unwrap_or(source);
    let (before, after) = source.split_at(error.offset?.min(source.len()));
    let before = if after.is_empty() { before.strip_suffix(b"\r").unwrap_or(before) } else { before };
    let is_break = |byte: &u8| matches!(byte, b'\r' | b'\n');
    let (left, right) = (before.rsplit(is_break).next()?, after.split(is_break).next()?);
    let left = String::from_utf8_lossy(left);
    let left = left.trim_start_matches('\u{feff}');
    let line = format!("{left}{}", String::from_utf8_lossy(right));

    // The renderer cuts a long line down to the part around the caret.
    let snippet = Snippet::source(line)
        .path(String::from_utf8_lossy(name))
        .line_start(1 + line_breaks(before))
        .annotation(AnnotationKind::Primary.span(left.len()..left.len()));
    let is_plain = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
        || env::var_os("TERM").is_some_and(|terminal| terminal == "dumb");
    let renderer = if is_plain { Renderer::plain() } else { Renderer::styled() };
    Some(renderer.render(&[Group::with_level(Level::ERROR).element(snippet)]) + "\n")
}

/// As in PHP, a line ends with LF, CRLF or a lone CR.
fn line_breaks(text: &[u8]) -> usize {
    memchr::memchr2_iter(b'\r', b'\n', text).filter(|&at| !text[at..].starts_with(b"\r\n")).count()
}
