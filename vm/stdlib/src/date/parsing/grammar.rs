//! The forms that `strtotime` knows. At each place the longest match wins, and of equal ones the first.
//!
//! In a pattern, `(...)` is optional, and `[...]` is one of some bytes, or with `*` or `+` a run of them. A space
//! stands for one or more, `$` for the end, and a small letter for itself in either case. `%` starts a field:
//!
//! | field | reads |
//! | --- | --- |
//! | `y` `Y` `k` `X` | a year of one to four digits, of four, of two, or with a sign |
//! | `m` `M` `b` `B` `N` | a month of one or two digits, of two, abbreviated, by name, or by name or Roman numeral |
//! | `d` `D` `j` | a day of one or two digits with any suffix, of two, or of the year |
//! | `W` `w` | an ISO week, and a day in it |
//! | `h` `H` `g` `p` | an hour of one or two digits, of two, or up to twelve, and am or pm |
//! | `i` `I` `s` `S` `f` | a minute and a second, each of one or two digits or of two, and a fraction |
//! | `z` `Z` | a zone's offset, and its offset or name |
//! | `n` `c` `t` `u` `a` `U` | a signed number, a count in words, next or last, a unit, a weekday, a timestamp |

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use minivm_runtime::value::array::SeededHasher;

use super::words;
use crate::date::moment::MonthEdge;

#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    /// What its fields say.
    Plain,
    /// A date with no day, which is then the first.
    WholeMonth,
    Year,
    /// Four digits: a time, or if there is one already, a year.
    TimeOrYear,
    /// Midnight, so many days from today.
    Day(i8),
    Noon,
    Timestamp,
    DayOfMonth(MonthEdge),
    /// So many minutes from an hour.
    Quarter(i8),
    WeekdayOfMonth,
    Weekday,
    Week,
    Amount,
    Ago,
}

use Meaning::*;

const RULES: &[(&str, Meaning)] = &[
    ("yesterday", Day(-1)),
    ("now", Plain),
    ("noon", Noon),
    ("midnight", Day(0)),
    ("today", Day(0)),
    ("tomorrow", Day(1)),
    ("@%U(.(%f))", Timestamp),
    ("first day of", DayOfMonth(MonthEdge::First)),
    ("last day of", DayOfMonth(MonthEdge::Last)),
    ("back of %h(( )%p)", Quarter(15)),
    ("front of %h(( )%p)", Quarter(-15)),
    ("%c %a of", WeekdayOfMonth),
    ("%g([:.]%I)( )%p", Plain),
    ("%g[:.]%i[:.]%S( )%p", Plain),
    ("%g:%I:%S[:.]%f%p", Plain),
    ("t%h", Plain),
    ("(t)%h[:.]%i([:.]%s(.%f))", Plain),
    ("(t)%H%I", TimeOrYear),
    ("(t)%H%I%S", Plain),
    ("%m/%d(/%y)", Plain),
    ("%Y-%M-%D", Plain),
    ("%Y/%M/%D/", Plain),
    ("%Y/%m/%d", Plain),
    ("%X-%M-%D", Plain),
    ("%Y-%m", WholeMonth),
    ("%y-%m-%d", Plain),
    ("%d[ \t.-]*%N[ .-]*%y", Plain),
    ("%d[.\t-]%m[.-]%Y", Plain),
    ("%d[.\t]%m.%k", Plain),
    ("%N[ \t.-]*%Y", WholeMonth),
    ("%Y[ \t.-]*%N", WholeMonth),
    ("%N[ \t.-]*%d[,.stndrh\t ]+(%y)", Plain),
    ("%N[ \t.-]*%d$", Plain),
    ("%d[ \t.-]*%N", Plain),
    ("%Y%M%D(T%h:%I:%S)", Plain),
    ("%Y%M%Dt%h%I%S", Plain),
    ("%Y-%M-%DT%H:%I:%S.%f(%z)", Plain),
    ("%Y-%m-%dT%h:%i:%s", Plain),
    ("%Y:%M:%D %H:%I:%S", Plain),
    ("%Y([.-])%j", Plain),
    ("%Y(-)W%W((-)%w)", Plain),
    ("%b-%D-%y", Plain),
    ("%y-%b-%D", Plain),
    ("%d/%b/%Y:%H:%I:%S %z", Plain),
    ("%Y", Year),
    ("ago", Ago),
    ("%a", Weekday),
    ("weekday(s)", Weekday),
    ("%t week", Week),
    ("%c %u", Amount),
    ("%B", Plain),
    ("%Z", Plain),
    ("%N[ \t.-]*%d[,.stndrh\t ]+%g[:.]%I([:.]%S)( )%p", Plain),
    ("%N[ \t.-]*%d[,.stndrh\t ]+(t)%h[:.]%i([:.]%s)", Plain),
    ("%N[ \t.-]*%d[,.stndrh\t ]+(t)%h[:.]%i[:.]%S( )%Z", Plain),
    ("%n( )%u", Amount),
];

/// No match looks further, so that parsing takes linear time.
const LONGEST_MATCH: usize = 256;

/// The longest text whose [candidates](Matcher::candidates) are remembered, and for how many.
const LONGEST_OUTLINE: usize = 40;
const KEPT_OUTLINES: usize = 256;

const _: () = assert!(RULES.len() <= u64::BITS as usize);

thread_local! {
    static CANDIDATES: RefCell<HashMap<Box<[u8]>, u64, SeededHasher>> = RefCell::default();
}

/// A field's letter, and its text.
pub type Capture<'a> = (u8, &'a [u8]);

#[derive(Default)]
pub struct Matcher<'a> {
    text: &'a [u8],
    /// Whether a field of digits takes any value.
    is_lenient: bool,
    stack: Vec<Capture<'a>>,
    /// Of the best match. One that takes the end counts it as a byte.
    pub len: usize,
    pub captures: Vec<Capture<'a>>,
}

fn run_length(text: &[u8], is_part: impl Fn(&u8) -> bool) -> usize {
    text.iter().take_while(|byte| is_part(byte)).count()
}

/// The widths and values that a field of digits may have.
#[inline]
fn digit_field(letter: u8) -> Option<(RangeInclusive<usize>, RangeInclusive<u32>)> {
    Some(match letter {
        b'y' => (1..=4, 0..=9999),
        b'Y' => (4..=4, 0..=9999),
        b'k' => (2..=2, 0..=99),
        b'm' => (1..=2, 0..=12),
        b'M' => (2..=2, 0..=12),
        b'd' => (1..=2, 0..=31),
        b'D' => (2..=2, 0..=31),
        b'j' => (3..=3, 1..=366),
        b'W' => (2..=2, 1..=53),
        b'w' => (1..=1, 0..=7),
        b'h' => (1..=2, 0..=24),
        b'H' => (2..=2, 0..=24),
        b'g' => (1..=2, 1..=12),
        b'i' => (1..=2, 0..=59),
        b'I' => (2..=2, 0..=59),
        b's' => (1..=2, 0..=60),
        b'S' => (2..=2, 0..=60),
        _ => return None,
    })
}

fn offset_length(text: &[u8]) -> Option<usize> {
    let rest = text.strip_prefix(b"GMT").unwrap_or(text);
    let mut matcher = Matcher { text: rest, ..Matcher::default() };
    for pattern in ["[+-]%h((:)%i)", "[+-]%H%I%S", "[+-]%H:%I:%S"] {
        matcher.walk(pattern.as_bytes(), 0);
    }
    (matcher.len > 0).then_some(text.len() - rest.len() + matcher.len)
}

fn zone_name_length(text: &[u8]) -> Option<usize> {
    let opening = usize::from(text.starts_with(b"("));
    let letters = run_length(&text[opening..], u8::is_ascii_alphabetic);
    let end = opening + letters.min(6);
    let short = (letters > 0).then(|| end + usize::from(text.get(end) == Some(&b')')));
    let is_place = matches!(text, [b'A'..=b'Z', b'a'..=b'z', ..])
        && matches!(text[letters..], [b'/' | b'_' | b'-', b'A'..=b'Z' | b'a'..=b'z', ..]);
    if is_place { Some(run_length(text, |byte| byte.is_ascii_alphabetic() || b"/_-".contains(byte))) } else { short }
}

/// The length of a field that can be read in only one way.
fn field_length(letter: u8, text: &[u8]) -> Option<usize> {
    let digits_after = |start: usize, widths: RangeInclusive<usize>| {
        let count = run_length(&text[start..], u8::is_ascii_digit).min(*widths.end());
        widths.contains(&count).then_some(start + count)
    };
    let signs = || run_length(text, |byte| b"+-".contains(byte));
    match letter {
        b'X' if signs() == 1 => digits_after(1, 4..=19),
        b'f' => digits_after(0, 1..=LONGEST_MATCH),
        b'U' => digits_after(usize::from(text.starts_with(b"-")), 1..=LONGEST_MATCH),
        b'n' => digits_after(signs() + run_length(&text[signs()..], |byte| b" \t".contains(byte)), 1..=13),
        b'p' => {
            let spellings =
                ["m.", ".m.", "m", ".m"].into_iter().filter(|_| matches!(text, [b'a' | b'A' | b'p' | b'P', ..]));
            let end =
                spellings.filter(|rest| words::starts_with(&text[1..], rest)).map(|rest| 1 + rest.len()).next()?;
            matches!(text.get(end), None | Some(b' ' | b'\t' | 0)).then_some(end)
        }
        b'z' => offset_length(text),
        b'Z' => offset_length(text).or_else(|| zone_name_length(text)),
        _ if !text.first()?.is_ascii_alphabetic() && text[0] < 0x80 => None,
        b'u' => words::unit(text).map(|(_, len)| len),
        b'b' => words::short_month(text).map(|(_, len)| len),
        b'B' => words::month(text).map(|(_, len)| len),
        b'N' => words::month_or_numeral(text).map(|(_, len)| len),
        b'c' => words::count(text).map(|(_, len)| len),
        b't' => words::direction(text).map(|(_, len)| len),
        b'a' => words::weekday(text).map(|(_, len)| len),
        _ => None,
    }
}

impl<'a> Matcher<'a> {
    /// Finds the form that `text` starts with.
    pub fn find(&mut self, text: &'a [u8]) -> Option<Meaning> {
        (self.text, self.len) = (&text[..text.len().min(LONGEST_MATCH)], 0);
        let (mut best, candidates) = (None, Self::candidates(self.text));
        let numbers = std::iter::successors(Some(candidates), |rest| Some(rest & rest.checked_sub(1)?));
        for &(pattern, meaning) in numbers.map_while(|rest| RULES.get(rest.trailing_zeros() as usize)) {
            let known = self.len;
            self.walk(pattern.as_bytes(), 0);
            best = if self.len > known { Some(meaning) } else { best };
        }
        best
    }

    /// A bit for each rule that could match a text like this, whatever its digits. Dates come in few such outlines.
    fn candidates(text: &[u8]) -> u64 {
        let mut room = [0; LONGEST_OUTLINE];
        let Some(outline) = room.get_mut(..text.len()) else { return u64::MAX };
        outline.iter_mut().zip(text).for_each(|(own, &byte)| *own = if byte.is_ascii_digit() { b'0' } else { byte });
        CANDIDATES.with_borrow_mut(|known| {
            if let Some(&candidates) = known.get(&*outline) {
                return candidates;
            }
            let could_match = |pattern: &str| {
                let mut matcher = Matcher { text: outline, is_lenient: true, ..Matcher::default() };
                matcher.walk(pattern.as_bytes(), 0);
                u64::from(matcher.len > 0)
            };
            let candidates = RULES.iter().rev().fold(0, |bits, (pattern, _)| bits << 1 | could_match(pattern));
            if known.len() == KEPT_OUTLINES {
                known.clear();
            }
            known.insert(outline[..].into(), candidates);
            candidates
        })
    }

    fn capture(&mut self, letter: u8, at: usize, len: usize, pattern: &[u8]) {
        self.stack.push((letter, &self.text[at..at + len]));
        // A space after am or pm belongs to it.
        self.walk(pattern, at + len + usize::from(letter == b'p'));
        self.stack.pop();
    }

    /// Tries every way of matching the rest of a pattern.
    fn walk(&mut self, mut pattern: &[u8], mut at: usize) {
        while let [byte @ (b'-' | b':' | b'/' | b'.' | b'T'), rest @ ..] = pattern {
            if self.text.get(at) != Some(byte) {
                return;
            }
            (pattern, at) = (rest, at + 1);
        }
        let text = self.text.get(at..).unwrap_or_default();
        match *pattern {
            [] if at > self.len => {
                self.len = at;
                self.captures.clone_from(&self.stack);
            }
            [] => {}
            [b'%', letter, ref rest @ ..] => {
                let Some((widths, values)) = digit_field(letter) else {
                    return field_length(letter, text).into_iter().for_each(|len| self.capture(letter, at, len, rest));
                };
                let most = run_length(&text[..text.len().min(*widths.end())], u8::is_ascii_digit);
                let number = |len: usize| text[..len].iter().fold(0, |sum, digit| 10 * sum + u32::from(digit - b'0'));
                let is_lenient = self.is_lenient;
                for len in (*widths.start()..most + 1).rev().filter(|&len| is_lenient || values.contains(&number(len)))
                {
                    if letter == b'd' && matches!(text.get(len..len + 2), Some(b"st" | b"nd" | b"rd" | b"th")) {
                        self.capture(letter, at, len + 2, rest);
                    }
                    self.capture(letter, at, len, rest);
                }
            }
            [b'(', ref rest @ ..] => {
                self.walk(rest, at);
                let mut depth = 1;
                let inside = rest.iter().take_while(|&&byte| {
                    depth += i32::from(byte == b'(') - i32::from(byte == b')');
                    depth > 0
                });
                self.walk(&rest[inside.count()..], at);
            }
            [b')', ref rest @ ..] => self.walk(rest, at),
            [b'[', ref rest @ ..] => {
                let (set, rest) = rest.split_at(run_length(rest, |&byte| byte != b']'));
                match (&rest[1..], run_length(text, |byte| set.contains(byte))) {
                    ([b'*', rest @ ..], len) | ([b'+', rest @ ..], len @ 1..) => self.walk(rest, at + len),
                    (rest, 1..) => self.walk(rest, at + 1),
                    _ => {}
                }
            }
            [b' ', ref rest @ ..] => {
                let mut after = text;
                while let [b' ' | b'\t', more @ ..] | [0xc2, 0xa0, more @ ..] | [0xe2, 0x80, 0xaf, more @ ..] = after {
                    after = more;
                }
                if after.len() < text.len() {
                    self.walk(rest, at + text.len() - after.len());
                }
            }
            [b'$', ref rest @ ..] if text.is_empty() => self.walk(rest, at + 1),
            [byte, ref rest @ ..] => {
                if byte != b'$'
                    && text.first().is_some_and(|&found| found == byte || found.to_ascii_lowercase() == byte)
                {
                    self.walk(rest, at + 1);
                }
            }
        }
    }
}
