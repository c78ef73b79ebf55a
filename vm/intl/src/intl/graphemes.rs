//! Strings as the characters that a reader sees. Searches take canonically equivalent ones for the same.

use icu_casemap::CaseMapper;
use icu_normalizer::DecomposingNormalizer;
use icu_segmenter::GraphemeClusterSegmenter;

use crate::prelude::*;

constants! { GRAPHEME_EXTR_COUNT = 0, GRAPHEME_EXTR_MAXBYTES = 1, GRAPHEME_EXTR_MAXCHARS = 2 }

fn clusters(text: &str) -> impl Iterator<Item = &str> {
    let mut start = 0;
    GraphemeClusterSegmenter::new()
        .segment_str(text)
        .skip(1)
        .map(move |end| &text[std::mem::replace(&mut start, end)..end])
        .filter(|own| !own.is_empty())
}

/// Whether each byte is a cluster.
fn is_plain(text: &Str) -> bool {
    text.is_ascii() && memchr::memmem::find(text, b"\r\n").is_none()
}

fn require_no_locale(locale: &[u8]) -> Result<()> {
    if locale.is_empty() { Ok(()) } else { Err(Throw::unsupported("a locale for the grapheme functions")) }
}

fn comparable(cluster: &str, folds: bool) -> String {
    let decomposed = DecomposingNormalizer::new_nfd().normalize(cluster);
    if folds { CaseMapper::new().fold_string(&decomposed).into_owned() } else { decomposed.into_owned() }
}

#[derive(Clone, Copy)]
struct Search {
    folds: bool,
    is_backward: bool,
}

/// The index of the cluster at which the needle starts.
fn find(
    call: &Call,
    haystack: &Str,
    needle: &Str,
    offset: i64,
    Search { folds, is_backward }: Search,
) -> Result<Option<usize>> {
    let Some((haystack, needle)) = haystack.as_utf8().zip(needle.as_utf8()) else { return Ok(None) };
    let (mut text, mut starts) = (String::new(), vec![0]);
    for cluster in clusters(haystack) {
        text += &comparable(cluster, folds);
        starts.push(text.len());
    }
    let count = starts.len() as i64 - 1;
    call.require((-count..=count).contains(&offset), 3, "must be contained in argument #1 ($haystack)")?;
    let (needle, at) = (comparable(needle, folds), (if offset < 0 { count + offset } else { offset }) as usize);
    let matches = |&index: &usize| {
        text[starts[index]..].starts_with(&needle) && starts.binary_search(&(starts[index] + needle.len())).is_ok()
    };
    Ok(match (is_backward, offset < 0) {
        (false, _) => (at..starts.len()).find(matches),
        (true, false) => (at..starts.len()).rfind(matches),
        (true, true) => (0..=at).rfind(matches),
    })
}

macro_rules! searches {
    (positions { $($position:ident = $folds:literal $is_backward:literal,)* } parts { $($part:ident = $part_folds:literal,)* }) => {
        $(
            #[builtin(stays_inside)]
            fn $position(call: &Call, haystack: &Str, needle: &Str, #[default(0)] offset: i64, #[default(b"")] locale: &[u8]) -> Result<OrFalse<usize>> {
                require_no_locale(locale)?;
                find(call, haystack, needle, offset, Search { folds: $folds, is_backward: $is_backward }).map(OrFalse)
            }
        )*
        $(
            #[builtin(stays_inside)]
            fn $part(
                call: &Call,
                haystack: &Str,
                needle: &Str,
                #[default(false)] #[named("$beforeNeedle")] before: bool,
                #[default(b"")] locale: &[u8],
            ) -> Result<OrFalse<Str>> {
                require_no_locale(locale)?;
                let index = find(call, haystack, needle, 0, Search { folds: $part_folds, is_backward: false })?.map(|own| own as i64);
                Ok(OrFalse(index.and_then(|index| if before { part_of(haystack, 0, Some(index)) } else { part_of(haystack, index, None) })))
            }
        )*
    };
}

searches! {
    positions {
        grapheme_strpos = false false,
        grapheme_stripos = true false,
        grapheme_strrpos = false true,
        grapheme_strripos = true true,
    }
    parts {
        grapheme_strstr = false,
        grapheme_stristr = true,
    }
}

#[builtin(no_side_effects, returns = "int|false|null")]
fn grapheme_strlen(string: &Str) -> Option<usize> {
    if is_plain(string) { Some(string.len()) } else { string.as_utf8().map(|text| clusters(text).count()) }
}

fn part_of(string: &Str, offset: i64, length: Option<i64>) -> Option<Str> {
    if is_plain(string) {
        return Some(Str::new(&string[span(string.len(), offset, length)]));
    }
    let text = string.as_utf8()?;
    let is_from_end = offset < 0 || length.is_some_and(|length| length < 0);
    let wanted = span(if is_from_end { clusters(text).count() } else { text.len() }, offset, length);
    Some(clusters(text).skip(wanted.start).take(wanted.len()).collect::<String>().as_str().into())
}

#[builtin(stays_inside)]
fn grapheme_substr(
    call: &Call,
    string: &Str,
    offset: i64,
    #[default(None)] length: Option<i64>,
    #[default(b"")] locale: &[u8],
) -> Result<OrFalse<Str>> {
    require_no_locale(locale)?;
    call.require(i32::try_from(offset).is_ok(), 2, "is too large")?;
    call.require(length.is_none_or(|length| i32::try_from(length).is_ok()), 3, "is too large")?;
    Ok(OrFalse(part_of(string, offset, length)))
}

#[builtin(stays_inside)]
fn grapheme_str_split(call: &Call, string: &Str, #[default(1)] length: i64) -> Result<OrFalse<Array>> {
    call.require(
        (1..=0x3fff_ffff).contains(&length),
        2,
        "must be greater than 0 and less than or equal to 1073741823",
    )?;
    let split = |text| {
        Vec::from_iter(clusters(text)).chunks(length as usize).map(|own| Value::from(own.concat().as_str())).collect()
    };
    Ok(OrFalse(string.as_utf8().map(split)))
}

#[builtin(stays_inside)]
fn grapheme_levenshtein(
    call: &Call,
    string1: &Str,
    string2: &Str,
    #[default(1)] insertion_cost: i64,
    #[default(1)] replacement_cost: i64,
    #[default(1)] deletion_cost: i64,
    #[default(b"")] locale: &[u8],
) -> Result<OrFalse<i64>> {
    require_no_locale(locale)?;
    for (number, cost) in (3..).zip([insertion_cost, replacement_cost, deletion_cost]) {
        call.require(
            (1..=0x3fff_ffff).contains(&cost),
            number,
            "must be greater than 0 and less than or equal to 1073741823",
        )?;
    }
    let Some((one, other)) = string1.as_utf8().zip(string2.as_utf8()) else { return Ok(OrFalse(None)) };
    let other: Vec<_> = clusters(other).map(|own| comparable(own, false)).collect();
    let mut row: Vec<_> = (0..=other.len() as i64).map(|count| count * insertion_cost).collect();
    for cluster in clusters(one).map(|own| comparable(own, false)) {
        let mut diagonal = row[0];
        row[0] += deletion_cost;
        for (at, own) in other.iter().enumerate() {
            let replaced = diagonal + if *own == cluster { 0 } else { replacement_cost };
            diagonal = row[at + 1];
            row[at + 1] = replaced.min(diagonal + deletion_cost).min(row[at] + insertion_cost);
        }
        call.vm.poll()?;
    }
    Ok(OrFalse(row.pop()))
}

#[builtin(stays_inside)]
fn grapheme_extract(
    call: &Call,
    haystack: &[u8],
    size: i64,
    #[default(GRAPHEME_EXTR_COUNT)] r#type: i64,
    #[default(0)] offset: i64,
    #[optional("null")] next: Output,
) -> Result<OrFalse<Str>> {
    let offset = if offset < 0 { offset + haystack.len() as i64 } else { offset };
    assign(call.vm, next, offset)?;
    let kinds = "must be one of GRAPHEME_EXTR_COUNT, GRAPHEME_EXTR_MAXBYTES, or GRAPHEME_EXTR_MAXCHARS";
    call.require((GRAPHEME_EXTR_COUNT..=GRAPHEME_EXTR_MAXCHARS).contains(&r#type), 3, kinds)?;
    let start =
        usize::try_from(offset).ok().and_then(|from| (from..haystack.len()).find(|&at| haystack[at] & 0xc0 != 0x80));
    let Some(start) = start else { return Ok(OrFalse(None)) };
    call.require(size >= 0, 2, NOT_NEGATIVE)?;
    let mut left = size as usize;
    let fits = |cluster: &&str| {
        let cost = [1, cluster.len(), cluster.chars().count()][r#type as usize];
        left.checked_sub(cost).map(|rest| left = rest).is_some()
    };
    // Only as much is looked at as can be wanted, so that a loop over a text is linear.
    let window = &haystack
        [start..haystack.len().min(start.saturating_add((size as usize).saturating_add(1).saturating_mul(256)))];
    let len: usize =
        clusters(window.utf8_chunks().next().map_or("", |chunk| chunk.valid())).take_while(fits).map(str::len).sum();
    assign(call.vm, next, start + len).map(|()| OrFalse(Some(Str::new(&haystack[start..start + len]))))
}
