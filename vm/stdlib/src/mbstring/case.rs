//! Unicode's case mappings. Title case and folding are derived from the two that Rust knows.

use std::cell::OnceCell;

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
        ..'\u{80}' => character.to_ascii_lowercase(),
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

/// All that most conversions ask of a character. Rust searches a table for each answer.
#[derive(Clone, Copy)]
struct Casing {
    /// Each is there if it is one character, whatever stands around it.
    lower: Option<char>,
    upper: Option<char>,
    is_cased: bool,
    is_ignorable: bool,
}

/// Those of the characters that have been met, in pages of 256.
struct Casings(Vec<OnceCell<Box<[OnceCell<Casing>; 256]>>>);

impl Default for Casings {
    fn default() -> Self {
        // No script that has case lies beyond the first two planes.
        Self(vec![OnceCell::new(); 0x200])
    }
}

impl Casing {
    #[cold]
    fn of(character: char) -> Self {
        Self {
            lower: only(character.to_lowercase()).filter(|_| character != 'Σ'),
            upper: only(character.to_uppercase()),
            is_cased: is_cased(character),
            is_ignorable: is_ignorable(character),
        }
    }
}

impl Casings {
    #[inline]
    fn of(&self, character: char) -> Casing {
        // Too many to keep, and all alike.
        if matches!(character, '\u{4e00}'..='\u{9fff}' | '\u{ac00}'..='\u{d7a3}') {
            let same = Some(character);
            return Casing { lower: same, upper: same, is_cased: false, is_ignorable: false };
        }
        let Some(page) = self.0.get(character as usize >> 8) else { return Casing::of(character) };
        let page = page.get_or_init(|| Box::new([const { OnceCell::new() }; 256]));
        *page[character as usize & 0xff].get_or_init(|| Casing::of(character))
    }

    /// Nothing if a character needs more than its own counterpart.
    fn map(&self, text: &str, counterpart: impl Fn(Casing) -> Option<char>) -> Option<String> {
        let mut mapped = String::with_capacity(text.len());
        text.chars().try_for_each(|character| counterpart(self.of(character)).map(|other| mapped.push(other)))?;
        Some(mapped)
    }
}

fn title_case(casings: &Casings, text: &str, is_full: bool) -> String {
    let (mut titled, mut is_inside_word) = (String::with_capacity(text.len()), false);
    for (at, character) in text.char_indices() {
        let casing = casings.of(character);
        let following = || text[at..].chars().skip(1).map(|next| casings.of(next)).find(|next| !next.is_ignorable);
        match (is_inside_word, is_full, casing.lower) {
            (true, _, Some(lower)) => titled.push(lower),
            (true, true, _) if character == 'Σ' && !following().is_some_and(|next| next.is_cased) => titled.push('ς'),
            (true, true, _) => titled.extend(character.to_lowercase()),
            (true, false, _) => titled.push(simple_lower(character)),
            (false, ..) if !casing.is_cased && casing.upper == Some(character) => titled.push(character),
            (false, ..) if character.is_ascii() => titled.push(character.to_ascii_uppercase()),
            (false, true, _) => push_title(&mut titled, character),
            (false, false, _) => titled.push(simple_title(character)),
        }
        is_inside_word = if casing.is_ignorable { is_inside_word } else { casing.is_cased };
    }
    titled
}

fn fold(text: &str) -> String {
    let spelled_out =
        |character: char| character.to_uppercase().map(move |upper| if character == 'ı' { 'ı' } else { upper });
    text.chars().flat_map(char::to_lowercase).flat_map(spelled_out).map(simple_fold).collect()
}

fn convert(vm: &Vm, text: &str, mode: i64) -> String {
    match mode {
        MB_CASE_UPPER if text.is_ascii() => text.to_ascii_uppercase(),
        MB_CASE_LOWER | MB_CASE_FOLD if text.is_ascii() => text.to_ascii_lowercase(),
        MB_CASE_UPPER => vm.state::<Casings>().map(text, |own| own.upper).unwrap_or_else(|| text.to_uppercase()),
        MB_CASE_LOWER => vm.state::<Casings>().map(text, |own| own.lower).unwrap_or_else(|| text.to_lowercase()),
        MB_CASE_FOLD => fold(text),
        MB_CASE_UPPER_SIMPLE => text.chars().map(simple_upper).collect(),
        MB_CASE_LOWER_SIMPLE => text.chars().map(simple_lower).collect(),
        MB_CASE_FOLD_SIMPLE => text.chars().map(simple_fold).collect(),
        _ => title_case(&vm.state(), text, mode == MB_CASE_TITLE),
    }
}

#[builtin(no_side_effects)]
fn mb_convert_case(call: &Call, string: &[u8], mode: i64, #[default(None)] encoding: Name) -> Result<Str> {
    let charset = Charset::of(call, 3, encoding)?;
    call.require((0..=MB_CASE_FOLD_SIMPLE).contains(&mode), 2, "must be one of the MB_CASE_* constants")?;
    Ok(charset.write(&convert(call.vm, &charset.read(string), mode)))
}

#[builtin(no_side_effects)]
fn mb_strtoupper(call: &Call, string: &[u8], #[default(None)] encoding: Name) -> Result<Str> {
    Charset::of(call, 2, encoding).map(|charset| charset.write(&convert(call.vm, &charset.read(string), MB_CASE_UPPER)))
}

#[builtin(no_side_effects)]
fn mb_strtolower(call: &Call, string: &[u8], #[default(None)] encoding: Name) -> Result<Str> {
    Charset::of(call, 2, encoding).map(|charset| charset.write(&convert(call.vm, &charset.read(string), MB_CASE_LOWER)))
}

fn convert_first(charset: Charset, string: &Str, mode: i64) -> Str {
    let text = charset.read(string);
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    let converted = convert(charset.vm, first, mode);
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
