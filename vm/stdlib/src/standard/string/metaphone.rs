//! Philips's Metaphone: a key for how an English word sounds.

use crate::prelude::*;

fn is_vowel(letter: u8) -> bool {
    b"AEIOU".contains(&letter)
}

/// What the beginning of a word sounds like if it is special, and how many letters that takes.
fn opening(word: &[u8]) -> (&[u8], usize) {
    match word {
        [b'A', b'E', ..] | [b'G' | b'K' | b'P', b'N', ..] | [b'W', b'R', ..] => (&word[1..2], 2),
        [b'W', next, ..] if *next == b'H' || is_vowel(*next) => (b"W", 2),
        [b'X', ..] => (b"S", 1),
        [first, ..] if is_vowel(*first) => (&word[..1], 1),
        _ => (b"", 0),
    }
}

/// What the first letter of `rest` sounds like after the letters `before`, and how many more it silences.
fn sound<'a>(before: &[u8], rest: &'a [u8]) -> (&'a [u8], usize) {
    let back = |count: usize| before.len().checked_sub(count).map_or(0, |at| before[at]);
    let ends_after = |count: usize| !rest.get(count).is_some_and(u8::is_ascii_alphabetic);
    let (sound, silenced) = match rest {
        [b'B', ..] if back(1) == b'M' => ("", 0),
        [b'C', b'I', b'A', ..] => ("X", 1),
        [b'C', b'E' | b'I' | b'Y', ..] => (if back(1) == b'S' { "" } else { "S" }, 1),
        [b'C' | b'S', b'H', ..] => ("X", 1),
        [b'D', b'G', b'E' | b'I' | b'Y', ..] => ("J", 1),
        [b'G', b'H', ..] if b"BDH".contains(&back(3)) || back(4) == b'H' => ("", 0),
        [b'G', b'H', ..] => ("F", 1),
        [b'G', b'N', more @ ..] if ends_after(2) || more.starts_with(b"ED") => ("", 0),
        [b'G', b'E' | b'I' | b'Y', ..] if back(1) != b'G' => ("J", 0),
        [b'H', next, ..] if is_vowel(*next) && !b"CGPST".contains(&back(1)) => ("H", 0),
        [b'K', ..] if back(1) == b'C' => ("", 0),
        [b'P', b'H', ..] | [b'V', ..] => ("F", 0),
        [b'S' | b'T', b'I', b'O' | b'A', ..] => ("X", 0),
        [b'T', b'H', ..] => ("0", 1),
        [b'T', b'C', b'H', ..] => ("", 0),
        [b'W' | b'Y', next, ..] if is_vowel(*next) => return (&rest[..1], 0),
        [b'C' | b'G' | b'Q', ..] => ("K", 0),
        [b'D', ..] => ("T", 0),
        [b'X', ..] => ("KS", 0),
        [b'Z', ..] => ("S", 0),
        [letter, ..] if b"BFJKLMNPRST".contains(letter) => return (&rest[..1], 0),
        _ => ("", 0),
    };
    (sound.as_bytes(), silenced)
}

#[builtin(no_side_effects)]
fn metaphone(call: &Call, string: &[u8], #[default(0)] max_phonemes: i64) -> Result<Vec<u8>> {
    call.require(max_phonemes >= 0, 2, NOT_NEGATIVE)?;
    let word = string.split(|&byte| byte == 0).next().unwrap_or_default().to_ascii_uppercase();
    let start = word.iter().take_while(|byte| !byte.is_ascii_alphabetic()).count();
    let (key, taken) = opening(&word[start..]);
    let (mut key, mut at) = (key.to_vec(), start + taken);
    while at < word.len() && (max_phonemes == 0 || key.len() < max_phonemes as usize) {
        let (before, rest) = word.split_at(at);
        if before.last() != rest.first() || rest[0] == b'C' {
            let (sound, silenced) = sound(before, rest);
            key.extend(sound);
            at += silenced;
        }
        at += 1;
    }
    Ok(key)
}
