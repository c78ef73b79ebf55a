//! `mb_convert_kana`: between the half-width and full-width forms of Japanese text.

use super::{Charset, Name};
use crate::prelude::*;

const FIRST_NARROW: u32 = 0xff61;
/// The full-width forms of the half-width kana, in order.
const WIDE: &str = "。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン゛゜";
/// From ASCII to its full-width forms.
const WIDENING: i32 = 0xfee0;
/// From hiragana to katakana.
const TO_KATAKANA: i32 = 0x60;
const CONFLICTS: [&str; 17] =
    ["Aa", "Ar", "An", "Ra", "Na", "Rr", "Nn", "Ss", "Kk", "Hh", "Cc", "Mm", "HK", "hC", "hc", "kC", "kc"];

fn shifted(character: char, distance: i32) -> char {
    char::from_u32(u32::from(character).wrapping_add_signed(distance)).unwrap_or(character)
}

/// The one katakana for a full-width one and the half-width mark after it.
fn voiced(kana: char, mark: char) -> Option<char> {
    match mark {
        'ﾞ' if kana == 'ウ' => Some('ヴ'),
        'ﾞ' if "カキクケコサシスセソタチツテトハヒフヘホ".contains(kana) => {
            Some(shifted(kana, 1))
        }
        'ﾟ' if "ハヒフヘホ".contains(kana) => Some(shifted(kana, 2)),
        _ => None,
    }
}

fn narrowed(wide: char) -> Option<String> {
    let wide = ["ヮワ", "ヰイ", "ヱエ"].iter().find_map(|pair| pair.strip_prefix(wide)?.chars().next()).unwrap_or(wide);
    WIDE.chars().zip((FIRST_NARROW..).filter_map(char::from_u32)).find_map(|(base, narrow)| match base == wide {
        true => Some(narrow.into()),
        false => {
            ['ﾞ', 'ﾟ'].into_iter().find(|&mark| voiced(base, mark) == Some(wide)).map(|mark| format!("{narrow}{mark}"))
        }
    })
}

/// Whether one of `flags` covers an ASCII character. They stand for all, letters, digits.
fn covers(mode: &[u8], flags: &[u8; 3], ascii: char) -> bool {
    let kinds =
        [('!'..='}').contains(&ascii) && !"\"'\\".contains(ascii), ascii.is_ascii_alphabetic(), ascii.is_ascii_digit()];
    flags.iter().zip(kinds).any(|(flag, is_of_kind)| is_of_kind && mode.contains(flag))
}

#[builtin(no_side_effects)]
fn mb_convert_kana(
    call: &Call,
    string: &[u8],
    #[default(b"KV")] mode: &[u8],
    #[default(None)] encoding: Name,
) -> Result<Str> {
    if let Some(&flag) = mode.iter().find(|flag| !b"AaRrNnSsKkHhCcMmV".contains(flag)) {
        return Err(call.value_error(2, bytes!["contains invalid flag: '", [flag], "'"]));
    }
    let mode: Vec<u8> = (b'A'..=b'z').filter(|flag| mode.contains(flag)).collect();
    let has = |flag: u8| mode.contains(&flag);
    if let Some(pair) = CONFLICTS.iter().find(|pair| pair.bytes().all(has)) {
        return Err(call.value_error(2, format!("must not combine '{}' and '{}' flags", &pair[..1], &pair[1..])));
    }
    let charset = Charset::of(call, 3, encoding)?;
    let (source, mut text) = (charset.read(string), String::new());
    let mut characters = source.chars().peekable();
    while let Some(character) = characters.next() {
        let narrow = match character {
            'ァ'..='ヴ' if has(b'k') => narrowed(character),
            'ぁ'..='ん' if has(b'h') => narrowed(shifted(character, TO_KATAKANA)),
            '、' | '。' | '「' | '」' | '゛' | '゜' | '・' | 'ー' if has(b'k') || has(b'h') => {
                narrowed(character)
            }
            _ => None,
        };
        if let Some(narrow) = narrow {
            text += &narrow;
            continue;
        }
        text.push(match character {
            ' ' if has(b'S') => '\u{3000}',
            '\u{3000}' if has(b's') => ' ',
            '!'..='~' if covers(&mode, b"ARN", character) => shifted(character, WIDENING),
            '！'..='～' if covers(&mode, b"arn", shifted(character, -WIDENING)) => shifted(character, -WIDENING),
            '−' if has(b'a') => '-',
            '\\' | '¥' if has(b'M') => '￥',
            '~' | '‾' if has(b'M') => '￣',
            '\'' if has(b'M') => '’',
            '"' if has(b'M') => '”',
            '￥' | '＼' if has(b'm') => '\\',
            '￣' | '‾' if has(b'm') => '~',
            '‘' | '’' if has(b'm') => '\'',
            '“' | '”' if has(b'm') => '"',
            '｡'..='ﾟ' if has(b'K') || has(b'H') => {
                let plain = WIDE.chars().nth((u32::from(character) - FIRST_NARROW) as usize).unwrap_or(character);
                let joined = characters.peek().and_then(|&mark| voiced(plain, mark));
                let joined = joined.filter(|&kana| has(b'V') && (has(b'K') || kana != 'ヴ'));
                let kana = joined.inspect(|_| _ = characters.next()).unwrap_or(plain);
                if has(b'H') && ('ァ'..='ン').contains(&kana) { shifted(kana, -TO_KATAKANA) } else { kana }
            }
            'ぁ'..='ん' | 'ゝ' | 'ゞ' if has(b'C') => shifted(character, TO_KATAKANA),
            'ァ'..='ン' | 'ヽ' | 'ヾ' if has(b'c') => shifted(character, -TO_KATAKANA),
            _ => character,
        });
    }
    Ok(charset.write(&text))
}
