//! Finding one string in another.

use memchr::memmem;

use super::{ByteSet, find, occurrences, part, strtolower};
use crate::prelude::*;

const OUTSIDE: &str = "must be contained in argument #1 ($haystack)";

/// Argument number `argument` as a position in `haystack`. A negative one counts from the end.
#[inline]
fn position(call: &Call, argument: usize, haystack: &[u8], offset: i64) -> Result<usize> {
    let position = if offset < 0 { offset + haystack.len() as i64 } else { offset } as usize;
    call.require(position <= haystack.len(), argument, OUTSIDE).map(|()| position)
}

#[builtin(no_side_effects)]
fn str_contains(haystack: &[u8], needle: &[u8]) -> bool {
    find(haystack, needle).is_some()
}

#[builtin(no_side_effects, inline = StartsWith)]
fn str_starts_with(haystack: &[u8], needle: &[u8]) -> bool {
    (needle.is_empty() || haystack.first() == needle.first()) && haystack.starts_with(needle)
}

#[builtin(no_side_effects, inline = EndsWith)]
fn str_ends_with(haystack: &[u8], needle: &[u8]) -> bool {
    (needle.is_empty() || haystack.last() == needle.last()) && haystack.ends_with(needle)
}

#[builtin(no_side_effects)]
fn strpos(call: &Call, haystack: &[u8], needle: &[u8], #[default(0)] offset: i64) -> Result<OrFalse<usize>> {
    let start = position(call, 3, haystack, offset)?;
    Ok(OrFalse(find(&haystack[start..], needle).map(|found| start + found)))
}

/// Folds ever longer prefixes, so that the time goes by the distance to the match and not by the haystack's length.
fn find_folded(haystack: &[u8], needle: &Str) -> Option<usize> {
    let (needle, mut len) = (strtolower(needle), 2 * needle.len() + 128);
    loop {
        let found = find(&haystack[..len.min(haystack.len())].to_ascii_lowercase(), &needle);
        if found.is_some() || len >= haystack.len() {
            return found;
        }
        len *= 4;
    }
}

#[builtin(no_side_effects)]
fn stripos(call: &Call, haystack: &[u8], needle: &Str, #[default(0)] offset: i64) -> Result<OrFalse<usize>> {
    let start = position(call, 3, haystack, offset)?;
    Ok(OrFalse(find_folded(&haystack[start..], needle).map(|found| start + found)))
}

#[builtin(no_side_effects)]
fn strrpos(call: &Call, haystack: &[u8], needle: &[u8], #[default(0)] offset: i64) -> Result<OrFalse<usize>> {
    let limit = position(call, 3, haystack, offset)?;
    // A negative offset is the last place where a match may start.
    let (start, end) = if offset < 0 { (0, haystack.len().min(limit + needle.len())) } else { (limit, haystack.len()) };
    let found = match *needle {
        [byte] => memchr::memrchr(byte, &haystack[start..end]),
        _ => memmem::rfind(&haystack[start..end], needle),
    };
    Ok(OrFalse(found.map(|found| start + found)))
}

#[builtin(no_side_effects)]
fn strripos(call: &Call, haystack: &Str, needle: &Str, #[default(0)] offset: i64) -> Result<OrFalse<usize>> {
    strrpos(call, &strtolower(haystack), &strtolower(needle), offset)
}

fn side(haystack: &Str, found: Option<usize>, before: bool) -> OrFalse<Str> {
    OrFalse(found.map(|at| part(haystack, if before { 0..at } else { at..haystack.len() })))
}

#[builtin(no_side_effects, alias(strchr))]
fn strstr(haystack: &Str, needle: &[u8], #[default(false)] before_needle: bool) -> OrFalse<Str> {
    side(haystack, find(haystack, needle), before_needle)
}

#[builtin(no_side_effects)]
fn stristr(haystack: &Str, needle: &Str, #[default(false)] before_needle: bool) -> OrFalse<Str> {
    side(haystack, find_folded(haystack, needle), before_needle)
}

#[builtin(no_side_effects)]
fn strrchr(haystack: &Str, needle: &[u8], #[default(false)] before_needle: bool) -> OrFalse<Str> {
    side(haystack, memchr::memrchr(needle.first().copied().unwrap_or(0), haystack), before_needle)
}

#[builtin(no_side_effects)]
fn strpbrk(call: &Call, string: &Str, characters: &[u8]) -> Result<OrFalse<Str>> {
    call.require(!characters.is_empty(), 2, "must be a non-empty string")?;
    Ok(side(string, Some(ByteSet::of(characters).run(string, false)).filter(|&at| at < string.len()), false))
}

#[builtin(no_side_effects)]
fn strspn(string: &[u8], characters: &[u8], #[default(0)] offset: i64, #[default(None)] length: Option<i64>) -> usize {
    ByteSet::of(characters).run(&string[span(string.len(), offset, length)], true)
}

#[builtin(no_side_effects)]
fn strcspn(string: &[u8], characters: &[u8], #[default(0)] offset: i64, #[default(None)] length: Option<i64>) -> usize {
    ByteSet::of(characters).run(&string[span(string.len(), offset, length)], false)
}

#[builtin(no_side_effects)]
fn substr_count(
    call: &Call,
    haystack: &[u8],
    needle: &[u8],
    #[default(0)] offset: i64,
    #[default(None)] length: Option<i64>,
) -> Result<usize> {
    call.require(!needle.is_empty(), 2, NOT_EMPTY)?;
    let rest = &haystack[position(call, 3, haystack, offset)?..];
    let window = &rest[..length.map_or(Ok(rest.len()), |length| position(call, 4, rest, length))?];
    Ok(match *needle {
        [byte] => memchr::memchr_iter(byte, window).count(),
        _ => occurrences(window, needle).count(),
    })
}
