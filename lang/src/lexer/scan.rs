//! Measuring pieces of text. Each function takes the rest of the source and returns a length.

pub(crate) fn is_label_start(byte: u8) -> bool {
    byte.is_ascii_alphabetic() || byte == b'_' || byte >= 0x80
}

pub(crate) fn is_label_byte(byte: u8) -> bool {
    is_label_start(byte) || byte.is_ascii_digit()
}

pub(crate) fn is_whitespace(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r' | b'\n')
}

pub(crate) fn starts_label(text: &[u8]) -> bool {
    text.first().is_some_and(|&byte| is_label_start(byte))
}

pub(crate) fn starts_with_ignoring_case(text: &[u8], prefix: &[u8]) -> bool {
    text.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix))
}

pub(crate) fn run(text: &[u8], accept: impl Fn(u8) -> bool) -> usize {
    text.iter().position(|&byte| !accept(byte)).unwrap_or(text.len())
}

pub(crate) fn label(text: &[u8]) -> usize {
    if starts_label(text) { run(text, is_label_byte) } else { 0 }
}

/// Spaces and tabs.
pub(crate) fn blanks(text: &[u8]) -> usize {
    run(text, |byte| matches!(byte, b' ' | b'\t'))
}

pub(crate) fn newline(text: &[u8]) -> usize {
    match text {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

/// Counts LF, CRLF and lone CR.
pub(crate) fn count_lines(text: &[u8]) -> u32 {
    let (mut feeds, mut has_return) = (0, false);
    for &byte in text {
        feeds += u32::from(byte == b'\n');
        has_return |= byte == b'\r';
    }
    if !has_return {
        return feeds;
    }
    feeds + memchr::memchr_iter(b'\r', text).filter(|&index| text.get(index + 1) != Some(&b'\n')).count() as u32
}

/// A `#` or `//` comment, which stops before a newline or a close tag.
pub(super) fn line_comment(text: &[u8]) -> usize {
    memchr::memchr3_iter(b'\n', b'\r', b'?', text)
        .find(|&index| text[index] != b'?' || text.get(index + 1) == Some(&b'>'))
        .unwrap_or(text.len())
}

/// A `/* */` comment, if it is closed.
pub(super) fn block_comment(text: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'/', text).find(|&index| index >= 3 && text[index - 1] == b'*').map(|index| index + 1)
}

/// Whitespace and comments.
pub(super) fn trivia(text: &[u8]) -> usize {
    let mut length = 0;
    loop {
        let rest = &text[length..];
        let step = match rest {
            [b'#', b'[', ..] => 0,
            [b'#', ..] | [b'/', b'/', ..] => line_comment(rest),
            [b'/', b'*', ..] => block_comment(rest).unwrap_or(0),
            _ => run(rest, is_whitespace),
        };
        if step == 0 {
            return length;
        }
        length += step;
    }
}

/// The inside of a single-quoted string, if it is closed.
pub(super) fn single_quoted(text: &[u8]) -> Option<usize> {
    let mut length = 0;
    loop {
        length += memchr::memchr2(b'\'', b'\\', text.get(length..)?)?;
        if text[length] == b'\'' {
            return Some(length);
        }
        length += 2;
    }
}

/// Whether a variable, `${` or `{$` comes next.
pub(super) fn starts_interpolation(text: &[u8]) -> bool {
    match text {
        [b'$', b'{', ..] | [b'{', b'$', ..] => true,
        [b'$', rest @ ..] => starts_label(rest),
        _ => false,
    }
}

/// The text before the next interpolation or closing `quote`.
pub(super) fn quoted_content(text: &[u8], quote: u8) -> usize {
    let mut length = 0;
    while let Some(&byte) = text.get(length) {
        if byte == quote || starts_interpolation(&text[length..]) {
            return length;
        }
        length += if byte == b'\\' { 2 } else { 1 };
    }
    text.len()
}

/// The indentation and `label` that close a heredoc, if they come next. As in PHP, some byte must follow.
pub(super) fn heredoc_end(text: &[u8], label: &[u8]) -> Option<usize> {
    let indentation = blanks(text);
    let next = *text[indentation..].strip_prefix(label)?.first()?;
    (!is_label_byte(next)).then_some(indentation + label.len())
}

/// The text before the next interpolation or closing line, and whether it was the closing line.
pub(super) fn heredoc_content(text: &[u8], label: &[u8], interpolates: bool) -> (usize, bool) {
    let mut length = 0;
    while length < text.len() {
        let rest = &text[length..];
        match rest[0] {
            b'\r' | b'\n' => {
                length += newline(rest);
                if heredoc_end(&text[length..], label).is_some() {
                    return (length, true);
                }
            }
            b'\\' if interpolates && newline(&rest[1..]) == 0 => length += 2,
            b'$' | b'{' if interpolates && starts_interpolation(rest) => return (length, false),
            _ => length += 1,
        }
    }
    (text.len(), false)
}
