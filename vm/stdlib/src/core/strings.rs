//! The length and the order of strings.

use crate::prelude::*;

#[builtin(no_side_effects, inline = Strlen)]
fn strlen(string: &[u8]) -> usize {
    string.len()
}

/// The difference of the first bytes that differ, or else the sign of the difference in length.
fn difference(left: &[u8], right: &[u8], fold: impl Fn(&u8) -> u8) -> i64 {
    let same =
        std::iter::zip(left.as_chunks::<16>().0, right.as_chunks::<16>().0).take_while(|(left, right)| left == right);
    let start = 16 * same.count();
    let pairs = left[start..].iter().zip(&right[start..]);
    let mut differences = pairs.map(|(left, right)| i64::from(fold(left)) - i64::from(fold(right)));
    differences.find(|&difference| difference != 0).unwrap_or(left.len().cmp(&right.len()) as i64)
}

pub fn prefix(string: &[u8], length: i64) -> &[u8] {
    &string[..string.len().min(length as usize)]
}

#[builtin(no_side_effects)]
pub fn strcmp(string1: &[u8], string2: &[u8]) -> i64 {
    const BLOCK: usize = 8;
    let blocks = string1.chunks_exact(BLOCK).zip(string2.chunks_exact(BLOCK));
    let same = BLOCK * blocks.take_while(|(left, right)| left == right).count();
    difference(&string1[same..], &string2[same..], |&byte| byte)
}

#[builtin(no_side_effects)]
pub fn strcasecmp(string1: &[u8], string2: &[u8]) -> i64 {
    difference(string1, string2, u8::to_ascii_lowercase)
}

#[builtin(no_side_effects)]
fn strncmp(call: &Call, string1: &[u8], string2: &[u8], length: i64) -> Result<i64> {
    call.require(length >= 0, 3, NOT_NEGATIVE).map(|()| strcmp(prefix(string1, length), prefix(string2, length)))
}

#[builtin(no_side_effects)]
fn strncasecmp(call: &Call, string1: &[u8], string2: &[u8], length: i64) -> Result<i64> {
    call.require(length >= 0, 3, NOT_NEGATIVE).map(|()| strcasecmp(prefix(string1, length), prefix(string2, length)))
}
