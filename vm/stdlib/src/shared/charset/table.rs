//! The encodings that are defined by a table, as `tools/probe_encodings.php` finds them in PHP.
//!
//! A *code* is the bytes of one character, read as a big-endian number. In `data/tables.txt` a table starts with
//! `[library name]`, followed by the title of an earlier table if it starts from that one's characters. Its numbers are
//! hexadecimal, and its lines are:
//!
//! | line | meaning |
//! | --- | --- |
//! | `8141 、。，` | The characters of the codes from this one on. |
//! | `f040+3f e000` | So many codes have the characters from this one on, or with `-` have none. |
//! | `@0+24 80` | The same for GB18030's codes of four bytes, counted from the first. |
//! | `! 81-9f,e0-ef 0-ff` | Such bytes form one sequence, even if they are no character. |
//! | `=2 81-9f` | The length of what starts with such a byte, for functions that cut without decoding. |
//! | `& 82f5 304b 309a` | This code has several characters. |
//! | `&> 82f5 304b 309a` | These characters together are written as this code. |
//! | `< 50000-5ffff` | These codes are never written. |
//! | `> a5 818f` | A character is written as this code, or with `-` not at all. Any other is written as its lowest. |

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::Decoded;
use super::ranges::{Ranges, hex};

static TABLES: &str = include_str!("data/tables.txt");

/// The first value and the number of values of each byte in one of GB18030's codes of four.
const LONG_DIGITS: [(u8, u32); 4] = [(0x81, 126), (0x30, 10), (0x81, 126), (0x30, 10)];

/// Consecutive codes of four bytes that have consecutive characters.
struct LongRun {
    place: u32,
    len: u32,
    character: u32,
}

pub struct Table {
    lines: &'static str,
    characters: FxHashMap<u32, char>,
    /// The same for codes of one byte, which are the most often read.
    singles: [Option<char>; 256],
    /// The length of the longest code that starts with each byte.
    longest: [u8; 256],
    long_runs: Vec<LongRun>,
    /// The codes that have several characters.
    texts: FxHashMap<u32, String>,
    /// The runs of characters that are written as one code, from the longest down.
    combinations: Vec<(String, u32)>,
    sequences: Vec<Vec<Ranges>>,
    lengths: [u8; 256],
    codes: OnceLock<FxHashMap<char, Option<u32>>>,
    /// Whether ASCII stands for itself.
    pub extends_ascii: bool,
}

/// The title of the table that this one starts from, which may be empty, and its lines.
fn section(title: &str) -> Option<(&'static str, &'static str)> {
    let heading = format!("\n[{title}]");
    let rest = &TABLES[memchr::memmem::find(TABLES.as_bytes(), heading.as_bytes())? + heading.len()..];
    rest[..memchr::memmem::find(rest.as_bytes(), b"\n\n").map_or(rest.len(), |end| end + 1)].split_once('\n')
}

fn read_characters(title: &str) -> Option<FxHashMap<u32, char>> {
    let (base, lines) = section(title)?;
    let mut characters = if base.is_empty() { FxHashMap::default() } else { read_characters(base)? };
    for line in lines.lines().filter(|line| line.starts_with(|first: char| first.is_ascii_hexdigit())) {
        let (codes, meaning) = line.split_once(' ')?;
        let Some((first, len)) = codes.split_once('+') else {
            characters.extend((hex(codes)?..).zip(meaning.chars()));
            continue;
        };
        let codes = hex(first)?..hex(first)? + hex(len)?;
        match hex(meaning) {
            Some(character) => characters.extend(codes.zip((character..).filter_map(char::from_u32))),
            None => codes.for_each(|code| _ = characters.remove(&code)),
        }
    }
    Some(characters)
}

fn code_of(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0, |code, &byte| code << 8 | u32::from(byte))
}

/// Appends the bytes of a code.
pub fn push_code(bytes: &mut Vec<u8>, code: u32) {
    code.to_be_bytes().into_iter().skip((code | 1).leading_zeros() as usize / 8).for_each(|byte| bytes.push(byte));
}

impl Table {
    pub fn load(title: &str) -> Option<Self> {
        let (lines, characters) = (section(title)?.1, read_characters(title)?);
        let singles = std::array::from_fn(|byte| characters.get(&(byte as u32)).copied());
        let listed = |mark: &'static str| {
            lines.lines().filter_map(move |line| {
                let mut numbers = line.strip_prefix(mark)?.split(' ').filter_map(hex);
                Some((numbers.next()?, numbers.filter_map(char::from_u32).collect::<String>()))
            })
        };
        let texts: FxHashMap<_, _> = listed("& ").collect();
        let mut combinations: Vec<_> = listed("&> ").map(|(code, text)| (text, code)).collect();
        combinations.sort_by_key(|(text, _)| std::cmp::Reverse(text.len()));
        let mut longest = [1; 256];
        for &code in characters.keys() {
            let len = 4 - (code | 1).leading_zeros() / 8;
            let known = &mut longest[(code >> (8 * (len - 1))) as usize];
            *known = (len as u8).max(*known);
        }
        let (mut long_runs, mut sequences, mut lengths) = (Vec::new(), Vec::new(), [1; 256]);
        for line in lines.lines() {
            if let Some(run) = line.strip_prefix('@') {
                let mut numbers = run.split(['+', ' ']).map(hex);
                long_runs.push(LongRun { place: numbers.next()??, len: numbers.next()??, character: numbers.next()?? });
            } else if let Some(shape) = line.strip_prefix("! ") {
                sequences.push(shape.split(' ').map(Ranges::parse).collect());
            } else if let Some(rule) = line.strip_prefix('=') {
                let (len, leads) = rule.split_once(' ')?;
                let (len, leads) = (len.parse().ok()?, Ranges::parse(leads));
                (0..256).filter(|&byte| leads.contains(byte)).for_each(|byte| lengths[byte as usize] = len);
            }
        }
        let is_written_otherwise = |line: &str| Some(hex(line.strip_prefix("> ")?.split(' ').next()?)? < 0x80);
        let extends_ascii = (0..0x80u8).all(|byte| singles[usize::from(byte)] == Some(byte.into()))
            && !lines.lines().filter_map(is_written_otherwise).any(|is_ascii| is_ascii);
        let codes = OnceLock::new();
        Some(Self {
            lines,
            characters,
            singles,
            longest,
            long_runs,
            texts,
            combinations,
            sequences,
            lengths,
            codes,
            extends_ascii,
        })
    }

    pub fn is_single_byte(&self) -> bool {
        self.sequences.is_empty()
    }

    pub fn character(&self, code: u32) -> Option<char> {
        self.characters.get(&code).copied()
    }

    /// Adds the one or more characters of a code, and says whether it has any.
    pub fn push_text(&self, code: u32, decoded: &mut Decoded) -> bool {
        let single = self.character(code).map(|character| decoded.push(Some(character), ""));
        single.or_else(|| self.texts.get(&code).map(|text| decoded.text.to_mut().push_str(text))).is_some()
    }

    pub fn has_combinations(&self) -> bool {
        !self.combinations.is_empty()
    }

    /// The code for several characters that a text starts with, and what follows them.
    pub fn combination<'a>(&self, text: &'a str) -> Option<(u32, &'a str)> {
        self.combinations.iter().find_map(|(own, code)| Some((*code, text.strip_prefix(own)?)))
    }

    /// The length of the character that some bytes start with, judged without decoding it. They are not empty.
    pub fn leading_length(&self, bytes: &[u8]) -> usize {
        match bytes {
            [0x81..=0xfe, b'0'..=b'9', ..] if !self.long_runs.is_empty() => 4,
            [0x81..=0xfe, ..] if !self.long_runs.is_empty() => 2,
            _ => self.lengths[usize::from(bytes[0])].into(),
        }
    }

    fn long_character(&self, bytes: &[u8]) -> Option<char> {
        let mut place = 0;
        for (&byte, (first, count)) in bytes.get(..4)?.iter().zip(LONG_DIGITS) {
            place = place * count + byte.checked_sub(first).map(u32::from).filter(|&digit| digit < count)?;
        }
        let run = self.long_runs.iter().find(|run| (run.place..run.place + run.len).contains(&place))?;
        char::from_u32(run.character + place - run.place)
    }

    fn long_code(&self, character: u32) -> Option<u32> {
        let run = self.long_runs.iter().find(|run| (run.character..run.character + run.len).contains(&character))?;
        let (mut place, mut bytes) = (run.place + character - run.character, [0; 4]);
        for (byte, (first, count)) in bytes.iter_mut().zip(LONG_DIGITS).rev() {
            (*byte, place) = (first + (place % count) as u8, place / count);
        }
        Some(u32::from_be_bytes(bytes))
    }

    /// The character that some bytes start with, and its length. They are not empty.
    #[inline]
    fn first_character(&self, bytes: &[u8]) -> Option<(char, usize)> {
        let first = usize::from(bytes[0]);
        for len in (2..=bytes.len().min(self.longest[first].into())).rev() {
            if let Some(character) = self.character(code_of(&bytes[..len])) {
                return Some((character, len));
            }
        }
        self.singles[first].map(|character| (character, 1)).or_else(|| Some((self.long_character(bytes)?, 4)))
    }

    /// The length of the sequence that some bytes start with, and whether their end cuts it short.
    fn invalid_sequence(&self, bytes: &[u8]) -> (usize, bool) {
        let measure = |shape: &Vec<Ranges>| {
            let fits = shape.iter().zip(bytes).all(|(allowed, &byte)| allowed.contains(byte.into()));
            fits.then_some((shape.len().min(bytes.len()), bytes.len() < shape.len()))
        };
        self.sequences.iter().filter_map(measure).max().unwrap_or((1, false))
    }

    /// After a fault `mbstring` skips the whole sequence, and `iconv` its first byte.
    pub fn decode(&self, mut bytes: &[u8], skips_sequences: bool, decoded: &mut Decoded, replacement: &str) {
        while !bytes.is_empty() {
            let (character, len) = match self.first_character(bytes) {
                Some((character, len)) => (Some(character), len),
                None => {
                    let (len, is_cut) = self.invalid_sequence(bytes);
                    if self.push_text(code_of(&bytes[..len]), decoded) {
                        bytes = &bytes[len..];
                        continue;
                    }
                    decoded.is_cut = is_cut;
                    (None, if skips_sequences || is_cut { len } else { 1 })
                }
            };
            decoded.push(character, replacement);
            bytes = &bytes[len..];
        }
    }

    pub fn code(&self, character: char) -> Option<u32> {
        match self.codes.get_or_init(|| self.read_codes()).get(&character) {
            Some(&code) => code,
            None => self.long_code(character.into()),
        }
    }

    fn read_codes(&self) -> FxHashMap<char, Option<u32>> {
        let unwritten = Ranges::parse(self.lines.lines().find_map(|line| line.strip_prefix("< ")).unwrap_or_default());
        let mut codes = FxHashMap::with_capacity_and_hasher(self.characters.len(), Default::default());
        for (&code, &character) in self.characters.iter().filter(|(code, _)| !unwritten.contains(**code)) {
            let lowest = codes.entry(character).or_insert(Some(code));
            *lowest = Some(code).min(*lowest);
        }
        let exception = |line: &str| {
            let (character, code) = line.strip_prefix("> ")?.split_once(' ')?;
            Some((char::from_u32(hex(character)?)?, hex(code)))
        };
        codes.extend(self.lines.lines().filter_map(exception));
        codes
    }
}
