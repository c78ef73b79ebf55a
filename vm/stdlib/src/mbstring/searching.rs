//! Finding one string of characters in another.

use std::borrow::Cow;

use memchr::memmem;

use super::case::simple_fold;
use super::{Charset, Name, offset_of, substring};
use crate::prelude::*;
use crate::standard::string::find;

#[derive(Clone, Copy)]
pub struct Search {
    pub is_backward: bool,
    pub folds_case: bool,
}

impl Search {
    /// The number of the character at which the needle is. `offset` is the call's third argument.
    pub fn position(self, call: &Call, haystack: &str, needle: &str, offset: i64) -> Result<Option<usize>> {
        let [haystack, needle] = [haystack, needle].map(|text| match self.folds_case {
            true => Cow::Owned(text.chars().map(simple_fold).collect()),
            false => Cow::Borrowed(text),
        });
        let len = if offset == 0 { 0 } else { haystack.chars().count() };
        call.require(offset.unsigned_abs() <= len as u64, 3, "must be contained in argument #1 ($haystack)")?;
        let (bytes, first) = (haystack.as_bytes(), span(len, offset, None).start);
        let start = offset_of(bytes, first);
        let found = match self.is_backward {
            false => find(&bytes[start..], needle.as_bytes()).map(|at| start + at),
            true if offset < 0 => memmem::rfind(&bytes[..(start + needle.len()).min(bytes.len())], needle.as_bytes()),
            true => memmem::rfind(&bytes[start..], needle.as_bytes()).map(|at| start + at),
        };
        Ok(found.map(|at| haystack[..at].chars().count()))
    }

    fn position_in(self, call: &Call, strings: [&[u8]; 2], offset: i64, charset: Charset) -> Result<Option<usize>> {
        // So that an invalid sequence does not match a question mark.
        let [haystack, needle] = strings.map(|string| charset.encoding.decode(string, "\u{ffff}").text);
        self.position(call, &haystack, &needle, offset)
    }
}

macro_rules! searches {
    ($($position:ident $part:ident $search:expr,)*) => {
        $(
            #[builtin(no_side_effects)]
            fn $position(
                call: &Call,
                haystack: &[u8],
                needle: &[u8],
                #[default(0)] offset: i64,
                #[default(None)] encoding: Name,
            ) -> Result<OrFalse<usize>> {
                $search.position_in(call, [haystack, needle], offset, Charset::of(call, 4, encoding)?).map(OrFalse)
            }

            #[builtin(no_side_effects)]
            fn $part(
                call: &Call,
                haystack: &[u8],
                needle: &[u8],
                #[default(false)] before_needle: bool,
                #[default(None)] encoding: Name,
            ) -> Result<OrFalse<Str>> {
                let charset = Charset::of(call, 4, encoding)?;
                let found = $search.position_in(call, [haystack, needle], 0, charset)?;
                Ok(OrFalse(found.map(|at| part(charset, haystack, at as i64, before_needle))))
            }
        )*
    };
}

searches! {
    mb_strpos mb_strstr Search { is_backward: false, folds_case: false },
    mb_stripos mb_stristr Search { is_backward: false, folds_case: true },
    mb_strrpos mb_strrchr Search { is_backward: true, folds_case: false },
    mb_strripos mb_strrichr Search { is_backward: true, folds_case: true },
}

fn part(charset: Charset, haystack: &[u8], at: i64, is_before: bool) -> Str {
    let text = charset.read(haystack);
    charset.write(if is_before { substring(&text, 0, Some(at)) } else { substring(&text, at, None) })
}

#[builtin(no_side_effects)]
fn mb_substr_count(call: &Call, haystack: &[u8], needle: &[u8], #[default(None)] encoding: Name) -> Result<usize> {
    call.require(!needle.is_empty(), 2, NOT_EMPTY)?;
    let charset = Charset::of(call, 3, encoding)?;
    let [haystack, needle] = [haystack, needle].map(|string| charset.encoding.decode(string, "\u{ffff}").text);
    Ok(memmem::find_iter(haystack.as_bytes(), needle.as_bytes()).count())
}
