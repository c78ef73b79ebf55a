//! Taking strings apart and putting them together.

pub mod comparing;
pub mod encoding;
pub mod escaping;
pub mod hebrew;
pub mod mail;
pub mod metaphone;
pub mod packing;
pub mod paths;
pub mod printf;
pub mod replacing;
pub mod scanning;
pub mod searching;
mod translating;
pub mod url;

use memchr::memmem;
use minivm_runtime::Tag;

use crate::prelude::*;
use crate::standard::array::reserved_list;

constants! { STR_PAD_LEFT = 0, STR_PAD_RIGHT = 1, STR_PAD_BOTH = 2 }

#[derive(Clone, Copy)]
pub struct ByteSet([bool; 256]);

impl ByteSet {
    const TRIMMED: Self = Self::of(b" \n\r\t\x0b\0");

    #[inline]
    pub const fn of(mut bytes: &[u8]) -> Self {
        let mut set = Self([false; 256]);
        while let [byte, rest @ ..] = bytes {
            set.insert(*byte);
            bytes = rest;
        }
        set
    }

    /// Reads a list in which `a..z` is a range.
    pub fn with_ranges(call: &Call, list: &[u8]) -> Result<Self> {
        if find_byte(list, b'.').is_none() {
            return Ok(Self::of(list));
        }
        let (mut set, mut at) = (Self::of(b""), 0);
        while at < list.len() {
            match list[at..] {
                [low, b'.', b'.', high, ..] if low <= high => {
                    (low..=high).for_each(|byte| set.insert(byte));
                    at += 3;
                }
                [b'.', b'.', ..] if at == 0 => call.warning("Invalid '..'-range, no character to the left of '..'")?,
                [b'.', b'.'] => call.warning("Invalid '..'-range, no character to the right of '..'")?,
                [b'.', b'.', high, ..] if list[at - 1] > high => {
                    call.warning("Invalid '..'-range, '..'-range needs to be incrementing")?;
                }
                [b'.', b'.', ..] => call.warning("Invalid '..'-range")?,
                _ => set.insert(list[at]),
            }
            at += 1;
        }
        Ok(set)
    }

    #[inline]
    pub const fn insert(&mut self, byte: u8) {
        self.0[byte as usize] = true;
    }

    #[inline]
    pub const fn contains(&self, byte: u8) -> bool {
        self.0[byte as usize]
    }

    /// How many bytes at the start of `text` are in the set or, if not `inside`, outside it.
    #[inline]
    pub fn run(&self, text: &[u8], inside: bool) -> usize {
        text.iter().take_while(|&&byte| self.contains(byte) == inside).count()
    }
}

/// Part of a string, which is the string itself if it is the whole.
#[inline]
fn part(string: &Str, range: std::ops::Range<usize>) -> Str {
    if range.len() == string.len() { string.clone() } else { Str::new(&string[range]) }
}

#[inline]
fn changed(string: &Str, change: impl FnOnce(&mut [u8])) -> Str {
    let mut copy = string.clone();
    change(copy.as_bytes_mut());
    copy
}

/// Where `needle`, which is not empty, occurs without overlapping itself.
#[inline]
fn occurrences<'a>(haystack: &'a [u8], needle: &'a [u8]) -> impl Iterator<Item = usize> {
    // Preparing a searcher takes longer than searching a short string.
    let finder = (needle.len() > 1 && haystack.len() > 256).then(|| Box::new(memmem::Finder::new(needle)));
    let mut from = 0;
    std::iter::from_fn(move || {
        let rest = &haystack[from..];
        let found = from + finder.as_ref().map_or_else(|| find(rest, needle), |finder| finder.find(rest))?;
        from = found + needle.len();
        Some(found)
    })
}

/// Looks at the first bytes a word at a time, since choosing the processor's best search takes longer than that.
#[inline(always)]
pub fn find_byte(haystack: &[u8], byte: u8) -> Option<usize> {
    const ONES: u64 = u64::MAX / 255;
    let (words, rest) = haystack.as_chunks::<8>();
    for (index, word) in words.iter().enumerate() {
        if index == 3 {
            return memchr::memchr(byte, &haystack[8 * index..]).map(|at| 8 * index + at);
        }
        let differences = u64::from_le_bytes(*word) ^ (ONES * u64::from(byte));
        let zeros = differences.wrapping_sub(ONES) & !differences & ONES << 7;
        if zeros != 0 {
            return Some(8 * index + zeros.trailing_zeros() as usize / 8);
        }
    }
    rest.iter().position(|&other| other == byte).map(|at| 8 * words.len() + at)
}

#[inline]
pub fn find(haystack: &[u8], needle: &[u8]) -> Option<usize> {
    match *needle {
        [byte] => find_byte(haystack, byte),
        [first, .., last] if haystack.len() <= 256 => {
            let (starts, mut from) = (haystack.get(..(haystack.len() + 1).checked_sub(needle.len())?)?, 0);
            loop {
                let start = from + find_byte(&starts[from..], first)?;
                if haystack[start + needle.len() - 1] == last
                    && (needle.len() == 2 || haystack[start..].starts_with(needle))
                {
                    return Some(start);
                }
                from = start + 1;
            }
        }
        _ => memmem::find(haystack, needle),
    }
}

#[builtin(no_side_effects, inline = Ord)]
fn ord(call: &Call, character: &[u8]) -> Result<i64> {
    match character.len() {
        1 => {}
        0 => call.deprecated("Providing an empty string is deprecated")?,
        _ => call.deprecated("Providing a string that is not one byte long is deprecated. Use ord($str[0]) instead")?,
    }
    Ok(character.first().map_or(0, |&byte| byte.into()))
}

#[builtin(no_side_effects, inline = Chr)]
fn chr(call: &Call, codepoint: i64) -> Result<Str> {
    if u8::try_from(codepoint).is_err() {
        call.deprecated(
            "Providing a value not in-between 0 and 255 is deprecated, this is because a byte value must be in the [0, 255] interval. The value used will be constrained using % 256",
        )?;
    }
    Ok(Str::byte(codepoint as u8))
}

#[builtin(no_side_effects, inline = Substr)]
fn substr(string: &Str, offset: i64, #[default(None)] length: Option<i64>) -> Str {
    part(string, span(string.len(), offset, length))
}

#[builtin(no_side_effects)]
pub fn strtolower(string: &Str) -> Str {
    if string.iter().any(u8::is_ascii_uppercase) {
        changed(string, <[u8]>::make_ascii_lowercase)
    } else {
        string.clone()
    }
}

#[builtin(no_side_effects)]
pub fn strtoupper(string: &Str) -> Str {
    if string.iter().any(u8::is_ascii_lowercase) {
        changed(string, <[u8]>::make_ascii_uppercase)
    } else {
        string.clone()
    }
}

#[builtin(no_side_effects)]
fn ucfirst(string: &Str) -> Str {
    let is_changed = string.first().is_some_and(u8::is_ascii_lowercase);
    if is_changed { changed(string, |bytes| bytes[0].make_ascii_uppercase()) } else { string.clone() }
}

#[builtin(no_side_effects)]
fn lcfirst(string: &Str) -> Str {
    let is_changed = string.first().is_some_and(u8::is_ascii_uppercase);
    if is_changed { changed(string, |bytes| bytes[0].make_ascii_lowercase()) } else { string.clone() }
}

#[builtin(no_side_effects)]
fn ucwords(
    call: &Call,
    string: &Str,
    #[default(b" \t\r\n\x0c\x0b", r#"" \t\r\n\f\v""#)] separators: &[u8],
) -> Result<Str> {
    let (separators, mut starts_word) = (ByteSet::with_ranges(call, separators)?, true);
    Ok(changed(string, |bytes| {
        for byte in bytes {
            if starts_word {
                byte.make_ascii_uppercase();
            }
            starts_word = separators.contains(*byte);
        }
    }))
}

#[builtin(no_side_effects)]
fn strrev(string: &Str) -> Str {
    changed(string, <[u8]>::reverse)
}

#[inline]
fn trimmed<const LEFT: bool, const RIGHT: bool>(string: &Str, is_trimmed: impl Fn(u8) -> bool) -> Str {
    let start = string.iter().take_while(|&&byte| LEFT && is_trimmed(byte)).count();
    let trailing = string[start..].iter().rev().take_while(|&&byte| RIGHT && is_trimmed(byte)).count();
    part(string, start..string.len() - trailing)
}

macro_rules! trims {
    ($($name:ident $(| $alias:ident)?: $left:literal, $right:literal;)*) => {
        $(
            #[builtin(no_side_effects $(, alias($alias))?)]
            fn $name(call: &Call, string: &Str, #[optional(r#"" \n\r\t\v\x00""#)] characters: Option<&[u8]>) -> Result<Str> {
                Ok(match characters {
                    None => trimmed::<$left, $right>(string, |byte| ByteSet::TRIMMED.contains(byte)),
                    Some(&[only]) => trimmed::<$left, $right>(string, |byte| byte == only),
                    Some(&[one, other]) if one != b'.' => trimmed::<$left, $right>(string, |byte| byte == one || byte == other),
                    Some(list) => {
                        let set = ByteSet::with_ranges(call, list)?;
                        trimmed::<$left, $right>(string, |byte| set.contains(byte))
                    }
                })
            }
        )*
    };
}

trims! {
    trim: true, true;
    ltrim: true, false;
    rtrim | chop: false, true;
}

#[builtin(no_side_effects)]
fn str_repeat(call: &Call, string: &[u8], times: i64) -> Result<Str> {
    call.require(times >= 0, 2, NOT_NEGATIVE)?;
    let overflow =
        || Throw::fatal(format!("Possible integer overflow in memory allocation ({} * {times} + 32)", string.len()));
    let len =
        string.len().checked_mul(times as usize).filter(|len| len.checked_add(32).is_some()).ok_or_else(overflow)?;
    if len == 0 {
        return Ok(Str::empty());
    }
    let mut text = Text::with_capacity(call.vm, len)?;
    text.cycle(string, len).map(|()| text.string)
}

#[builtin(no_side_effects)]
fn str_pad(
    call: &Call,
    string: &Str,
    length: i64,
    #[default(b" ")] pad_string: &[u8],
    #[default(STR_PAD_RIGHT)] pad_type: i64,
) -> Result<Str> {
    if length <= string.len() as i64 {
        return Ok(string.clone());
    }
    call.require(!pad_string.is_empty(), 3, NOT_EMPTY)?;
    let missing = length as usize - string.len();
    let before = match pad_type {
        STR_PAD_LEFT => missing,
        STR_PAD_RIGHT => 0,
        STR_PAD_BOTH => missing / 2,
        _ => return Err(call.value_error(4, "must be STR_PAD_LEFT, STR_PAD_RIGHT, or STR_PAD_BOTH")),
    };
    let mut text = Text::with_capacity(call.vm, length as usize)?;
    text.cycle(pad_string, before)?;
    text.push(string)?;
    text.cycle(pad_string, missing - before).map(|()| text.string)
}

#[builtin(no_side_effects, alias(join))]
fn implode(call: &Call, separator: OneOf<{ ARRAY | STRING }>, #[default(None)] array: Option<&Array>) -> Result<Str> {
    let (separator, array): (&[u8], _) = match (separator.view(), array) {
        (View::String(separator), Some(array)) => (separator, array),
        (View::Array(array), None) if call.arguments.len() == 1 => (b"", array),
        (View::Array(_), _) | (_, Some(_)) => return Err(call.wrong_type(1, "string", &separator)),
        (_, None) => {
            return Err(Throw::type_error(format!(
                "{}(): If argument #1 ($separator) is of type string, argument #2 ($array) must be of type array, null given",
                call.builtin.name
            )));
        }
    };
    let known: usize = match array.stored_values() {
        Some(stored) => stored.map(|value| value.as_str().map_or(1, |string| string.len())).sum(),
        None => array.len(),
    };
    let mut text = Text::with_capacity(call.vm, known + separator.len() * array.len().saturating_sub(1))?;
    let (mut next_glue, mut digits): (&[u8], _) = (b"", itoa::Buffer::new());
    for position in array.positions() {
        let (glue, element) = (std::mem::replace(&mut next_glue, separator), array.peek(position));
        if let Some(string) = element.as_str() {
            text.push_all(&[glue, string])?;
        } else if let Some(number) = element.as_int() {
            text.push_all(&[glue, digits.format(number).as_bytes()])?;
        } else {
            text.push(glue)?;
            text.push_value(&array.value_at(position))?;
        }
    }
    Ok(text.string)
}

#[builtin(no_side_effects)]
fn explode(
    call: &Call,
    separator: &[u8],
    string: &Str,
    #[default(i64::MAX, "PHP_INT_MAX")] limit: i64,
) -> Result<Array> {
    call.require(!separator.is_empty(), 1, NOT_EMPTY)?;
    let cuts = match limit {
        0.. => (limit.max(1) - 1) as usize,
        _ => (occurrences(string, separator).count() as i64 + 1 + limit).max(0) as usize,
    };
    let (mut pieces, mut start) = (Array::for_list_of(Tag::String, cuts.min(7) + 1), 0);
    for end in occurrences(string, separator).take(cuts) {
        call.vm.poll()?;
        pieces.push(&string[start..end]);
        start = end + separator.len();
    }
    if limit >= 0 {
        pieces.push(part(string, start..string.len()));
    }
    Ok(pieces)
}

#[builtin(no_side_effects)]
fn str_split(call: &Call, string: &[u8], #[default(1)] length: i64) -> Result<Array> {
    call.require(length > 0, 2, POSITIVE)?;
    let mut pieces = reserved_list(call.vm, string.len().div_ceil(length as usize), Tag::String)?;
    string.chunks(length as usize).for_each(|piece| pieces.push(piece));
    Ok(pieces)
}

#[builtin(no_side_effects)]
fn chunk_split(
    call: &Call,
    string: &[u8],
    #[default(76)] length: i64,
    #[default(b"\r\n")] separator: &[u8],
) -> Result<Str> {
    call.require(length > 0, 2, POSITIVE)?;
    let chunks = string.chunks(length as usize);
    let mut text = Text::with_capacity(call.vm, string.len() + chunks.len().max(1) * separator.len())?;
    for chunk in chunks.chain(string.is_empty().then_some(string)) {
        text.push_all(&[chunk, separator])?;
    }
    Ok(text.string)
}

/// The string that `strtok` is going through, and how far it has come.
#[derive(Default)]
struct Tokens(std::cell::Cell<Option<(Str, usize)>>);

#[builtin(stays_inside)]
fn strtok(call: &Call, string: &Str, #[default(None)] token: Option<&[u8]>) -> Result<OrFalse<Str>> {
    let (state, separators) = (call.vm.state::<Tokens>(), ByteSet::of(token.unwrap_or(string)));
    let Some((text, done)) = token.map(|_| (string.clone(), 0)).or(state.0.take()) else {
        return call.warning("Both arguments must be provided when starting tokenization").map(|()| OrFalse(None));
    };
    let start = done + separators.run(&text[done..], true);
    let end = start + separators.run(&text[start..], false);
    // PHP forgets the text when it finds nothing but separators, though not when it finds nothing at all.
    if start < end || start == done {
        state.0.set(Some((text.clone(), text.len().min(end + 1))));
    }
    Ok(OrFalse((start < end).then(|| part(&text, start..end))))
}

#[builtin(no_side_effects)]
fn wordwrap(
    call: &Call,
    string: &Str,
    #[default(75)] width: i64,
    #[default(b"\n")] r#break: &[u8],
    #[default(false)] cut_long_words: bool,
) -> Result<Str> {
    if string.is_empty() {
        return Ok(Str::empty());
    }
    call.require(!r#break.is_empty(), 3, NOT_EMPTY)?;
    call.require(width != 0 || !cut_long_words, 4, "cannot be true when argument #2 ($width) is 0")?;
    let string = string.as_bytes();
    let (mut text, mut start, mut space, mut at) = (Text::with_capacity(call.vm, string.len())?, 0, 0, 0);
    let is_simple = r#break.len() == 1 && !cut_long_words;
    if !is_simple {
        // PHP asks for room for as many breaks as there could be.
        let breaks = string.len() / width.max(1) as usize + 1;
        call.vm.reserve(breaks.saturating_mul(r#break.len()).saturating_add(string.len()))?;
    }
    while at < string.len() {
        let is_full = (at - start) as i64 >= width;
        // Where the line ends and the next starts, if a break goes here.
        let mut cut = None;
        if string[at] == r#break[0]
            && string[at..].starts_with(r#break)
            && (is_simple || at + r#break.len() < string.len())
        {
            cut = Some((at, at + r#break.len()));
            space = at + r#break.len();
            at = space - 1;
        } else if string[at] == b' ' {
            (cut, space) = (is_full.then_some((at, at + 1)), at);
        } else if is_full && start < space {
            cut = Some((space, space + 1));
        } else if is_full && cut_long_words {
            cut = Some((at, at));
        }
        if let Some((end, next)) = cut {
            text.push_all(&[&string[start..end], r#break])?;
            start = next;
        }
        at += 1;
    }
    text.push(&string[start..]).map(|()| text.string)
}

#[builtin(no_side_effects)]
fn nl2br(vm: &Vm, string: &[u8], #[default(true)] use_xhtml: bool) -> Result<Str> {
    let (mut text, mut rest) = (Text::with_capacity(vm, string.len())?, string);
    while let Some(start) = memchr::memchr2(b'\r', b'\n', rest) {
        let end = start + if matches!(rest[start..], [b'\r', b'\n', ..] | [b'\n', b'\r', ..]) { 2 } else { 1 };
        text.push_all(&[&rest[..start], if use_xhtml { b"<br />" } else { b"<br>" }, &rest[start..end]])?;
        rest = &rest[end..];
    }
    text.push(rest).map(|()| text.string)
}

#[builtin(no_side_effects, returns = "array|string")]
fn count_chars(call: &Call, string: &[u8], #[default(0)] mode: i64) -> Result<Value> {
    call.require((0..=4).contains(&mode), 2, "must be between 0 and 4 (inclusive)")?;
    let mut counts = [0usize; 256];
    string.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
    let chosen = (0..=u8::MAX).zip(counts).filter(|&(_, count)| mode == 0 || (count > 0) == (mode % 2 == 1));
    Ok(match mode {
        0..=2 => chosen.map(|(byte, count)| (Key::Int(byte.into()), count.into())).collect::<Array>().into(),
        _ => Str::new(&chosen.map(|(byte, _)| byte).collect::<Vec<_>>()).into(),
    })
}

#[builtin(no_side_effects, returns = "array|int")]
fn str_word_count(
    call: &Call,
    string: &[u8],
    #[default(0)] format: i64,
    #[default(None)] characters: Option<&[u8]>,
) -> Result<Value> {
    call.require((0..=2).contains(&format), 2, "must be a valid format value")?;
    let mut letters = ByteSet::with_ranges(call, characters.unwrap_or_default())?;
    let is_stray =
        |byte: Option<&u8>, strays: &[u8]| byte.is_some_and(|byte| strays.contains(byte) && !letters.contains(*byte));
    let mut at = usize::from(is_stray(string.first(), b"'-"));
    let end = string.len() - usize::from(is_stray(string.last(), b"-"));
    (b'a'..=b'z').chain(b'A'..=b'Z').chain(*b"'-").for_each(|byte| letters.insert(byte));
    let (mut words, mut count) = (Array::new(), 0usize);
    while at < end {
        let len = letters.run(&string[at..end], true);
        if len > 0 && format > 0 {
            words.insert(if format == 1 { count } else { at } as i64, string[at..at + len].into());
        }
        count += usize::from(len > 0);
        at += len + 1;
    }
    Ok(if format == 0 { count.into() } else { words.into() })
}

fn require_alphanumeric(call: &Call, string: &[u8]) -> Result<()> {
    call.require(!string.is_empty(), 1, NOT_EMPTY)?;
    call.require(
        string.iter().all(u8::is_ascii_alphanumeric),
        1,
        "must be composed only of alphanumeric ASCII characters",
    )
}

#[builtin(no_side_effects)]
fn str_increment(call: &Call, string: &Str) -> Result<Str> {
    require_alphanumeric(call, string).map(|()| ops::next_string(string))
}

#[builtin(no_side_effects)]
fn str_decrement(call: &Call, string: &[u8]) -> Result<Str> {
    require_alphanumeric(call, string)?;
    if matches!(string, [b'0', ..] | b"a" | b"A") {
        return Err(call.value_error(1, bytes!["\"", string, "\" is out of decrement range"]));
    }
    let (mut previous, mut borrows) = (string.to_vec(), true);
    for byte in previous.iter_mut().rev() {
        (*byte, borrows) = match *byte {
            _ if !borrows => break,
            b'a' | b'A' => (*byte + 25, true),
            b'0' => (b'9', true),
            _ => (*byte - 1, false),
        };
    }
    Ok(Str::new(&previous[usize::from(borrows || (previous[0] == b'0' && previous.len() > 1))..]))
}
