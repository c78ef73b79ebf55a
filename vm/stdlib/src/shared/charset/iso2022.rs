//! ISO-2022-JP and the other encodings in which escape sequences shift between character sets.
//!
//! In their tables a code is the number of a set, times 0x10000, plus the one or two bytes of a character in that set.

use super::Decoded;
use super::table::{Table, push_code};

const ASCII: u32 = 1;
const KANA: u32 = 3;
/// This set and those after it have two bytes to a character.
const WIDE: u32 = 4;

const ESCAPE: u8 = 0x1b;
const SHIFT_OUT: u8 = 0x0e;
const SHIFT_IN: u8 = 0x0f;
const KOREAN_HEADING: &[u8] = b"\x1b$)C";

#[derive(Clone, Copy, PartialEq)]
pub enum Variant {
    Japanese,
    /// Writes kana between `SHIFT_OUT` and `SHIFT_IN`.
    ShiftedKana,
    Korean,
    Hz,
}

/// A sequence, and the set that it chooses, or zero if it leaves that as it is. The first for each set is the one that is written.
type Shifts = &'static [(&'static [u8], u32)];

const JAPANESE: Shifts = &[
    (b"\x1b(B", ASCII),
    (b"\x1b(J", 2),
    (b"\x1b(I", KANA),
    (b"\x1b$B", WIDE),
    (b"\x1b$(D", 5),
    (b"\x1b$(?", 6),
    (b"\x1b$(Q", 7),
    (b"\x1b$(P", 8),
    (b"\x1b(H", ASCII),
    (b"\x1b$@", WIDE),
    (b"\x1b$(B", WIDE),
    (b"\x1b$(@", WIDE),
];

fn has_set(table: &Table, set: u32) -> bool {
    set == 0 || [0x21, 0x2121, 0x3021].into_iter().any(|code| table.character(set << 16 | code).is_some())
}

impl Variant {
    fn shifts(self) -> Shifts {
        match self {
            Self::Japanese | Self::ShiftedKana => JAPANESE,
            Self::Korean => &[(&[SHIFT_IN], ASCII), (&[SHIFT_OUT], WIDE), (KOREAN_HEADING, ASCII)],
            Self::Hz => &[(b"~}", ASCII), (b"~{", WIDE), (b"~\n", 0)],
        }
    }

    /// Says whether the bytes end in ASCII. `is_lenient` allows control characters among wide ones, as `mbstring` does.
    pub(super) fn decode(
        self,
        table: &Table,
        mut bytes: &[u8],
        is_lenient: bool,
        decoded: &mut Decoded,
        replacement: &str,
    ) -> bool {
        let (mut set, escape) = (ASCII, if self == Self::Hz { b'~' } else { ESCAPE });
        let takes_blanks = is_lenient && matches!(self, Self::Japanese | Self::ShiftedKana);
        while let [byte, ref rest @ ..] = *bytes {
            let is_here =
                |(text, set): &&(&[u8], u32)| text[0] == byte && bytes.starts_with(text) && has_set(table, *set);
            if let Some(&(text, chosen)) = self.shifts().iter().find(is_here) {
                (set, bytes) = (if chosen == 0 { set } else { chosen }, &bytes[text.len()..]);
                continue;
            }
            let (whole, single) =
                (std::mem::replace(&mut bytes, rest), |set: u32| table.character(set << 16 | u32::from(byte)));
            let character = match byte {
                b'~' if self == Self::Hz => bytes.split_off_first().filter(|&&next| next == b'~').map(|_| '~'),
                _ if byte == escape => {
                    decoded.is_cut = self.shifts().iter().any(|(text, _)| text.starts_with(whole));
                    bytes = if decoded.is_cut { &[] } else { &bytes[usize::from(self == Self::Korean)..] };
                    None
                }
                SHIFT_OUT | SHIFT_IN if single(ASCII).is_none() => {
                    set = if byte == SHIFT_OUT { KANA } else { ASCII };
                    continue;
                }
                _ if set < WIDE => single(set),
                _ if bytes.first().is_some_and(|&next| {
                    table.push_text(set << 16 | u32::from(byte) << 8 | u32::from(next), decoded)
                }) =>
                {
                    bytes = &bytes[1..];
                    continue;
                }
                b'!'..=b'~' => {
                    decoded.is_cut = bytes.split_off_first().is_none();
                    None
                }
                _ => single(ASCII).filter(|_| takes_blanks),
            };
            decoded.push(character, replacement);
        }
        set == ASCII
    }
}

/// Whether the bytes keep to ISO-2022-JP proper, which `mbstring` checks more strictly than it reads.
pub fn is_standard(bytes: &[u8]) -> bool {
    let is_known = |rest: &[u8]| matches!(rest, [b'(', b'B' | b'J', ..] | [b'$', b'B' | b'@', ..]);
    bytes.iter().all(|byte| byte.is_ascii() && ![SHIFT_OUT, SHIFT_IN].contains(byte))
        && bytes.split(|&byte| byte == ESCAPE).skip(1).all(is_known)
}

/// Whether it shifts out only from ASCII, and then in again before anything else.
pub fn has_paired_shifts(bytes: &[u8]) -> bool {
    let (mut is_ascii, mut is_out) = (true, false);
    bytes.iter().enumerate().all(|(at, &byte)| match byte {
        ESCAPE => {
            is_ascii = matches!(bytes[at + 1..], [b'(', b'B' | b'H', ..]);
            !is_out
        }
        SHIFT_OUT => is_ascii && !std::mem::replace(&mut is_out, true),
        SHIFT_IN => std::mem::replace(&mut is_out, false),
        _ => true,
    })
}

/// Writes nothing of its own for an encoding without shifts.
pub struct Writer {
    variant: Option<Variant>,
    set: u32,
}

impl Writer {
    pub fn new(variant: Option<Variant>) -> Self {
        Self { variant, set: ASCII }
    }

    fn shift(&mut self, wanted: u32, bytes: &mut Vec<u8>) {
        let Some(variant) = self.variant.filter(|_| wanted != self.set) else { return };
        match (variant, std::mem::replace(&mut self.set, wanted), wanted) {
            (Variant::ShiftedKana, _, KANA) => return bytes.push(SHIFT_OUT),
            (Variant::ShiftedKana, KANA, ASCII) => return bytes.push(SHIFT_IN),
            (Variant::ShiftedKana, KANA, _) => bytes.push(SHIFT_IN),
            _ => {}
        }
        bytes.extend(variant.shifts().iter().find(|(_, set)| *set == wanted).map_or(&[][..], |(text, _)| text));
    }

    pub fn push(&mut self, code: u32, bytes: &mut Vec<u8>) {
        if self.variant == Some(Variant::Korean) && bytes.is_empty() {
            bytes.extend(KOREAN_HEADING);
        }
        self.shift(code >> 16, bytes);
        push_code(bytes, code & 0xffff);
    }

    pub fn finish(mut self, bytes: &mut Vec<u8>) {
        self.shift(ASCII, bytes);
    }
}
