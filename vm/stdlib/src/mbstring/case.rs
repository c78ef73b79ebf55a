//! Unicode's case mappings. Title case and folding are derived from the two that Rust knows.

use super::{Charset, Name};
use crate::prelude::*;

constants! {
    MB_CASE_UPPER = 0, MB_CASE_LOWER = 1, MB_CASE_TITLE = 2, MB_CASE_FOLD = 3, MB_CASE_UPPER_SIMPLE = 4,
    MB_CASE_LOWER_SIMPLE = 5, MB_CASE_TITLE_SIMPLE = 6, MB_CASE_FOLD_SIMPLE = 7,
}

fn only(mut characters: impl Iterator<Item = char>) -> Option<char> {
    characters.next().filter(|_| characters.next().is_none())
}

fn simple_lower(character: char) -> char {
    character.to_lowercase().next().unwrap_or(character)
}

fn simple_upper(character: char) -> char {
    // Greek letters with an iota below have a capital that keeps it there.
    let offset = match u32::from(character) {
        code @ 0x1f80..=0x1faf if code & 8 == 0 => 8,
        0x1fb3 | 0x1fc3 | 0x1ff3 => 9,
        _ => 0,
    };
    only(character.to_uppercase()).or(char::from_u32(u32::from(character) + offset)).unwrap_or(character)
}

fn simple_title(character: char) -> char {
    match character {
        'Ǆ'..='ǆ' => 'ǅ',
        'Ǉ'..='ǉ' => 'ǈ',
        'Ǌ'..='ǌ' => 'ǋ',
        'Ǳ'..='ǳ' => 'ǲ',
        'ა'..='ჿ' => character,
        _ => simple_upper(character),
    }
}

pub fn simple_fold(character: char) -> char {
    match character {
        'ı' | 'İ' => character,
        'Ꭰ'..='ᏽ' | 'ꭰ'..='ꮿ' => simple_upper(character),
        _ => simple_lower(simple_upper(character)),
    }
}

fn push_title(text: &mut String, character: char) {
    let mut upper = character.to_uppercase();
    if upper.len() == 1 || simple_upper(simple_lower(character)) != simple_lower(character) {
        return text.push(simple_title(character));
    }
    text.extend(upper.next());
    text.extend(upper.map(|next| match next {
        'N' if character == 'ŉ' => next,
        'Ι' => '\u{345}',
        _ => simple_lower(next),
    }));
}

fn is_cased(character: char) -> bool {
    character.is_lowercase() || character.is_uppercase() || simple_lower(character) != character
}

/// Unicode's `Case_Ignorable`, which Rust shows only in whether a sigma counts as the end of a word.
fn is_ignorable(character: char) -> bool {
    if character.is_ascii() || character.to_uppercase().ne(character.to_lowercase()) {
        return "'.:^`".contains(character);
    }
    let ends_word = |after: &str| format!("aΣ{character}{after}").to_lowercase().starts_with("aς");
    ends_word("") && !ends_word("a")
}

fn title_case(text: &str, is_full: bool) -> String {
    let (mut titled, mut is_inside_word) = (String::with_capacity(text.len()), false);
    for (at, character) in text.char_indices() {
        let ends_word = || !text[at..].chars().skip(1).find(|&next| !is_ignorable(next)).is_some_and(is_cased);
        match (is_inside_word, is_full) {
            (true, true) if character == 'Σ' && ends_word() => titled.push('ς'),
            (true, true) => titled.extend(character.to_lowercase()),
            (true, false) => titled.push(simple_lower(character)),
            (false, true) => push_title(&mut titled, character),
            (false, false) => titled.push(simple_title(character)),
        }
        is_inside_word = if is_ignorable(character) { is_inside_word } else { is_cased(character) };
    }
    titled
}

fn fold(text: &str) -> String {
    let spelled_out =
        |character: char| character.to_uppercase().map(move |upper| if character == 'ı' { 'ı' } else { upper });
    text.chars().flat_map(char::to_lowercase).flat_map(spelled_out).map(simple_fold).collect()
}

fn convert(text: &str, mode: i64) -> String {
    match mode {
        MB_CASE_UPPER => text.to_uppercase(),
        MB_CASE_LOWER => text.to_lowercase(),
        MB_CASE_FOLD => fold(text),
        MB_CASE_UPPER_SIMPLE => text.chars().map(simple_upper).collect(),
        MB_CASE_LOWER_SIMPLE => text.chars().map(simple_lower).collect(),
        MB_CASE_FOLD_SIMPLE => text.chars().map(simple_fold).collect(),
        _ => title_case(text, mode == MB_CASE_TITLE),
    }
}

#[builtin(no_side_effects)]
fn mb_convert_case(call: &Call, string: &[u8], mode: i64, #[default(None)] encoding: Name) -> Result<Str> {
    let charset = Charset::of(call, 3, encoding)?;
    call.require((0..=MB_CASE_FOLD_SIMPLE).contains(&mode), 2, "must be one of the MB_CASE_* constants")?;
    Ok(charset.write(&convert(&charset.read(string), mode)))
}

#[builtin(no_side_effects)]
fn mb_strtoupper(call: &Call, string: &[u8], #[default(None)] encoding: Name) -> Result<Str> {
    Charset::of(call, 2, encoding).map(|charset| charset.write(&charset.read(string).to_uppercase()))
}

#[builtin(no_side_effects)]
fn mb_strtolower(call: &Call, string: &[u8], #[default(None)] encoding: Name) -> Result<Str> {
    Charset::of(call, 2, encoding).map(|charset| charset.write(&charset.read(string).to_lowercase()))
}

fn convert_first(charset: Charset, string: &Str, mode: i64) -> Str {
    let text = charset.read(string);
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    let converted = convert(first, mode);
    if converted == first { string.clone() } else { charset.write(&(converted + rest)) }
}

#[builtin(no_side_effects)]
fn mb_ucfirst(call: &Call, string: &Str, #[default(None)] encoding: Name) -> Result<Str> {
    Ok(convert_first(Charset::of(call, 2, encoding)?, string, MB_CASE_TITLE))
}

#[builtin(no_side_effects)]
fn mb_lcfirst(call: &Call, string: &Str, #[default(None)] encoding: Name) -> Result<Str> {
    Ok(convert_first(Charset::of(call, 2, encoding)?, string, MB_CASE_LOWER))
}
