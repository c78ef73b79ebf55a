//! The values of number and string tokens.

use super::scan;
use super::strings::MIXED_INDENTATION;
use crate::ast::Pos;
use crate::error::{CompileError, Diagnostic};

/// If an integer token has a leading zero and then an 8 or 9, the part before that digit, by which PHP gives it a kind.
pub(super) fn before_bad_octal_digit(text: &[u8]) -> Option<&[u8]> {
    if !matches!(text, [b'0', b'0'..=b'9' | b'_', ..]) {
        return None;
    }
    text.iter().position(|digit| matches!(digit, b'8' | b'9')).map(|at| &text[..at])
}

/// The value of an integer token, or the float that it becomes when it is too large.
pub fn integer(text: &[u8]) -> Result<i64, f64> {
    let (radix, digits) = match text {
        [b'0', b'x' | b'X', digits @ ..] => (16, digits),
        [b'0', b'b' | b'B', digits @ ..] => (2, digits),
        [b'0', b'o' | b'O', digits @ ..] | [b'0', digits @ ..] => (8, digits),
        digits => (10, digits),
    };
    let values = || digits.iter().filter_map(|&digit| char::from(digit).to_digit(radix));
    values().try_fold(0i64, |sum, digit| sum.checked_mul(radix.into())?.checked_add(digit.into())).ok_or_else(|| {
        match radix {
            10 => float(text),
            16 => values().fold(0.0, |sum, digit| sum * 16.0 + f64::from(digit)),
            // PHP adds the digit's character code and then subtracts that of zero, which rounds twice.
            _ => values().fold(0.0, |sum, digit| sum * f64::from(radix) + f64::from(digit + 48) - 48.0),
        }
    })
}

pub fn float(text: &[u8]) -> f64 {
    let digits: String = text.iter().filter(|&&byte| byte != b'_').map(|&byte| char::from(byte)).collect();
    digits.parse().expect("the pattern of a number token is within Rust's syntax for floats")
}

/// Decodes the inside of a single-quoted string.
pub fn single_quoted(mut text: &[u8]) -> Vec<u8> {
    let mut value = Vec::with_capacity(text.len());
    while let Some(index) = memchr::memchr(b'\\', text) {
        let is_escape = matches!(text.get(index + 1), Some(b'\\' | b'\''));
        value.extend_from_slice(&text[..index]);
        let kept = index + usize::from(is_escape);
        value.push(text[kept]);
        text = &text[kept + 1..];
    }
    value.extend_from_slice(text);
    value
}

/// Decodes the escapes of a double-quoted string, a backtick string or, without a `quote`, a heredoc.
pub fn unescape(
    mut text: &[u8],
    quote: Option<u8>,
    mut pos: Pos,
    diagnostics: &mut Vec<Diagnostic>,
) -> Result<Vec<u8>, CompileError> {
    let mut value = Vec::with_capacity(text.len());
    while let Some(index) = memchr::memchr(b'\\', text) {
        value.extend_from_slice(&text[..index]);
        pos.line += scan::count_lines(&text[..index]);
        text = &text[index + 1..];
        let (byte, length) = match *text {
            [b'n', ..] => (b'\n', 1),
            [b'r', ..] => (b'\r', 1),
            [b't', ..] => (b'\t', 1),
            [b'v', ..] => (0x0B, 1),
            [b'e', ..] => (0x1B, 1),
            [b'f', ..] => (0x0C, 1),
            [byte @ (b'\\' | b'$'), ..] => (byte, 1),
            [byte, ..] if Some(byte) == quote => (byte, 1),
            [b'x' | b'X', digit, ..] if digit.is_ascii_hexdigit() => {
                let (code, length) = leading_number(&text[1..], 16, 2);
                (code as u8, 1 + length)
            }
            [b'0'..=b'7', ..] => {
                let (code, length) = leading_number(text, 8, 3);
                if code > 0xFF {
                    let message = format!("Octal escape sequence overflow \\{code:o} is greater than \\377");
                    diagnostics.push(Diagnostic::compile_warning(message, pos.line));
                }
                (code as u8, length)
            }
            [b'u', b'{', ..] => {
                text = code_point(&text[2..], &mut value).map_err(|message| CompileError::parse(message, pos))?;
                continue;
            }
            _ => (b'\\', 0),
        };
        value.push(byte);
        text = &text[length..];
    }
    value.extend_from_slice(text);
    Ok(value)
}

/// The value, saturated, and the length of up to `limit` leading digits.
fn leading_number(text: &[u8], radix: u32, limit: usize) -> (u32, usize) {
    let digits = text.iter().take(limit).map_while(|&digit| char::from(digit).to_digit(radix));
    digits.fold((0, 0), |(sum, length), digit| (sum.saturating_mul(radix).saturating_add(digit), length + 1))
}

/// Decodes what follows `\u{`, and returns what follows the `}`.
fn code_point<'t>(text: &'t [u8], value: &mut Vec<u8>) -> Result<&'t [u8], &'static str> {
    let (code, length) = leading_number(text, 16, usize::MAX);
    if length == 0 || text.get(length) != Some(&b'}') {
        return Err("Invalid UTF-8 codepoint escape sequence");
    }
    match char::from_u32(code) {
        Some(character) => value.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes()),
        // PHP encodes surrogates like any other code point.
        None if code <= 0xFFFF => value.extend([0xED, 0x80 | (code >> 6 & 0x3F) as u8, 0x80 | (code & 0x3F) as u8]),
        None => return Err("Invalid UTF-8 codepoint escape sequence: Codepoint too large"),
    }
    Ok(&text[length + 1..])
}

/// Removes the closing label's `indentation` from the lines in one piece of a heredoc. Only the first piece starts at
/// the start of a line, and only the last ends at the end of one. That one also loses its final newline.
pub fn unindent(
    mut text: &[u8],
    indentation: &[u8],
    is_first: bool,
    is_last: bool,
    mut pos: Pos,
) -> Result<Vec<u8>, CompileError> {
    if is_last {
        text = text.strip_suffix(b"\r\n").unwrap_or(&text[..text.len().saturating_sub(1)]);
    }
    let mut value = Vec::with_capacity(text.len());
    let mut at_line_start = is_first;
    loop {
        let newline = memchr::memchr2(b'\r', b'\n', text);
        let (mut line, rest) = text.split_at(newline.unwrap_or(text.len()));
        if at_line_start {
            let (blanks, content) = line.split_at(scan::blanks(line).min(indentation.len()));
            if !indentation.starts_with(blanks) {
                return Err(CompileError::parse(MIXED_INDENTATION, pos));
            }
            let is_blank_line = content.is_empty() && (newline.is_some() || is_last);
            if blanks.len() < indentation.len() && !is_blank_line {
                let level = indentation.len();
                let message =
                    format!("Invalid body indentation level (expecting an indentation level of at least {level})");
                return Err(CompileError::parse(message, pos));
            }
            line = content;
        }
        value.extend_from_slice(line);
        if newline.is_none() {
            return Ok(value);
        }
        let (ending, rest) = rest.split_at(scan::newline(rest));
        value.extend_from_slice(ending);
        (text, at_line_start) = (rest, true);
        pos.line += 1;
    }
}
