//! Hebrew in ISO-8859-8, from the order of reading to that of a display that only goes left to right.

use crate::prelude::*;

fn is_hebrew(byte: u8) -> bool {
    (224..=250).contains(&byte)
}

fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

fn is_newline(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

fn mirrored(byte: u8) -> u8 {
    const PAIRS: &[u8] = b"()[]<>{}/\\";
    PAIRS.iter().position(|&known| known == byte).map_or(byte, |at| PAIRS[at ^ 1])
}

/// The whole text backwards, but for its runs of other scripts.
fn reversed(text: &[u8]) -> Vec<u8> {
    let is_neutral = |byte: u8| is_blank(byte) || byte.is_ascii_punctuation();
    let (mut result, mut start, mut last, mut in_hebrew) = (Vec::with_capacity(text.len()), 0, 0, is_hebrew(text[0]));
    loop {
        let run = text[last + 1..].iter();
        if in_hebrew {
            last += run.take_while(|&&byte| is_hebrew(byte) || is_neutral(byte) || byte == b'\n').count();
            result.extend(text[start..last + 1].iter().copied().map(mirrored));
        } else {
            last += run.take_while(|&&byte| !is_hebrew(byte) && byte != b'\n').count();
            while last > start && is_neutral(text[last]) && !b"/-".contains(&text[last]) {
                last -= 1;
            }
            result.extend(text[start..last + 1].iter().rev());
        }
        (start, in_hebrew) = (last + 1, !in_hebrew);
        if start == text.len() {
            result.reverse();
            return result;
        }
    }
}

#[builtin(no_side_effects)]
fn hebrev(string: &[u8], #[default(0)] max_chars_per_line: i64) -> Vec<u8> {
    if string.is_empty() {
        return Vec::new();
    }
    // The first line is now at the end, so the lines are taken from there.
    let (mut text, mut result, mut last) = (reversed(string), Vec::with_capacity(string.len()), string.len() - 1);
    loop {
        let (mut start, mut count) = (last, 0);
        while (max_chars_per_line == 0 || count < max_chars_per_line) && start > 0 {
            (start, count) = (start - 1, count + 1);
            if is_newline(text[start]) {
                while start > 0 && is_newline(text[start - 1]) {
                    (start, count) = (start - 1, count + 1);
                }
                break;
            }
        }
        if (1..=count).contains(&max_chars_per_line) {
            start += text[start..][..count as usize]
                .iter()
                .position(|&byte| is_blank(byte) || is_newline(byte))
                .unwrap_or(0);
        }
        if is_blank(text[start]) {
            text[start] = b'\n';
        }
        let mut line = &text[start..=last];
        let breaks = take_run(&mut line, |&byte| is_newline(byte));
        result.extend(line.iter().chain(breaks));
        let Some(before) = start.checked_sub(1) else { return result };
        last = before;
    }
}
