//! ISO-2022-JP and its variants, in which escape sequences shift between character sets.
//!
//! In their tables a code is the number of a set, times 0x10000, plus the one or two bytes of a character in that set.

use super::Decoded;
use super::table::{Table, push_code};

const ASCII: u32 = 1;
const KANA: u32 = 3;
/// This set and those after it have two bytes to a character.
const KANJI: u32 = 4;

const ESCAPE: u8 = 0x1b;
const SHIFT_OUT: u8 = 0x0e;
const SHIFT_IN: u8 = 0x0f;

/// What follows the escape byte, and the set that it chooses. The first for each set is the one that is written.
const ESCAPES: [(&[u8], u32); 10] = [
    (b"(B", ASCII),
    (b"(J", 2),
    (b"(I", KANA),
    (b"$B", KANJI),
    (b"$(D", 5),
    (b"$(?", 6),
    (b"(H", ASCII),
    (b"$@", KANJI),
    (b"$(B", KANJI),
    (b"$(@", KANJI),
];

fn has_set(table: &Table, set: u32) -> bool {
    table.character(set << 16 | if set < KANJI { 0x21 } else { 0x3021 }).is_some()
}

/// Says whether the bytes end in ASCII. `is_lenient` allows control characters among kanji, as `mbstring` does.
pub fn decode(table: &Table, mut bytes: &[u8], is_lenient: bool, decoded: &mut Decoded, replacement: &str) -> bool {
    let mut set = ASCII;
    while let Some(&byte) = bytes.split_off_first() {
        let single = |set: u32| table.character(set << 16 | u32::from(byte));
        let character = match byte {
            ESCAPE => match ESCAPES.iter().find(|(text, set)| bytes.starts_with(text) && has_set(table, *set)) {
                Some(&(text, chosen)) => {
                    (set, bytes) = (chosen, &bytes[text.len()..]);
                    continue;
                }
                None => {
                    decoded.is_cut = ESCAPES.iter().any(|(text, _)| text.starts_with(bytes));
                    bytes = if decoded.is_cut { &[] } else { bytes };
                    None
                }
            },
            SHIFT_OUT | SHIFT_IN if single(ASCII).is_none() => {
                set = if byte == SHIFT_OUT { KANA } else { ASCII };
                continue;
            }
            _ if set < KANJI => single(set),
            _ => {
                let pair =
                    bytes.first().and_then(|&next| table.character(set << 16 | u32::from(byte) << 8 | u32::from(next)));
                if pair.is_some() || byte.is_ascii_graphic() {
                    decoded.is_cut = bytes.split_off_first().is_none();
                    pair
                } else {
                    single(ASCII).filter(|_| is_lenient)
                }
            }
        };
        decoded.push(character, replacement);
    }
    set == ASCII
}

/// Whether the bytes keep to ISO-2022-JP proper, which `mbstring` checks more strictly than it reads.
pub fn is_standard(bytes: &[u8]) -> bool {
    let is_known = |rest: &[u8]| matches!(rest, [b'(', b'B' | b'J', ..] | [b'$', b'B' | b'@', ..]);
    bytes.iter().all(|byte| byte.is_ascii() && ![SHIFT_OUT, SHIFT_IN].contains(byte))
        && bytes.split(|&byte| byte == ESCAPE).skip(1).all(is_known)
}

pub struct Writer {
    set: u32,
}

impl Writer {
    pub fn new() -> Self {
        Self { set: ASCII }
    }

    fn shift(&mut self, wanted: u32, bytes: &mut Vec<u8>) {
        if wanted != self.set
            && let Some((text, _)) = ESCAPES.iter().find(|(_, set)| *set == wanted)
        {
            bytes.push(ESCAPE);
            bytes.extend(*text);
            self.set = wanted;
        }
    }

    pub fn push(&mut self, code: u32, bytes: &mut Vec<u8>) {
        self.shift(code >> 16, bytes);
        push_code(bytes, code & 0xffff);
    }

    pub fn finish(mut self, bytes: &mut Vec<u8>) {
        self.shift(ASCII, bytes);
    }
}
