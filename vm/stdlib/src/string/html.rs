//! HTML: character references, and removing tags. Text is UTF-8, and the named references are those of HTML 4.01.

use super::ByteSet;
use super::encoding::utf8_runs;
use super::entities::ENTITIES;
use crate::prelude::*;

functions! {
    get_html_translation_table, html_entity_decode, htmlentities, htmlspecialchars, htmlspecialchars_decode, strip_tags,
}

constants! {
    ENT_NOQUOTES = 0, ENT_COMPAT = 2, ENT_QUOTES = 3, ENT_IGNORE = 4, ENT_SUBSTITUTE = 8, ENT_HTML401 = 0,
    ENT_XML1 = 16, ENT_XHTML = 32, ENT_HTML5 = 48, HTML_SPECIALCHARS = 0, HTML_ENTITIES = 1,
}

const DEFAULT_FLAGS: i64 = ENT_QUOTES | ENT_SUBSTITUTE | ENT_HTML401;
const SPECIAL: &str = "\"&'<>";

/// By byte: whether it is special, or no ASCII.
static NEEDS_A_LOOK: [bool; 256] = {
    let (mut table, mut byte) = ([true; 256], 0);
    while byte < 0x80 {
        table[byte as usize] = ByteSet::of(SPECIAL.as_bytes()).contains(byte);
        byte += 1;
    }
    table
};

/// Which characters are written as references.
#[derive(Clone, Copy)]
struct Dialect {
    flags: i64,
    /// Whether those beyond [`SPECIAL`] are.
    is_full: bool,
}

impl Dialect {
    fn new(flags: i64, encoding: Option<&[u8]>, is_full: bool) -> Result<Self> {
        if encoding.is_some_and(|name| !name.is_empty() && !name.eq_ignore_ascii_case(b"utf-8")) {
            Err(Throw::unsupported("encodings other than UTF-8"))
        } else if is_full && flags & ENT_HTML5 == ENT_HTML5 {
            Err(Throw::unsupported("the named characters of HTML5"))
        } else {
            Ok(Self { flags, is_full })
        }
    }

    fn doctype(self) -> i64 {
        self.flags & ENT_HTML5
    }

    fn has_names(self) -> bool {
        self.is_full && self.doctype() != ENT_XML1
    }

    fn is_exempt_quote(self, character: char) -> bool {
        (character == '"' && self.flags & ENT_COMPAT == 0)
            || (character == '\'' && self.flags & ENT_QUOTES & !ENT_COMPAT == 0)
    }

    /// What goes between `&` and `;` for the character, if it is not written as it is.
    fn name_of(self, character: char) -> Option<&'static str> {
        Some(match character {
            _ if self.is_exempt_quote(character) => return None,
            '&' => "amp",
            '<' => "lt",
            '>' => "gt",
            '"' => "quot",
            '\'' if self.doctype() == ENT_HTML401 || self.has_names() => "#039",
            '\'' => "apos",
            _ if self.has_names() => {
                ENTITIES[ENTITIES.binary_search_by_key(&character.into(), |&(code, _)| u32::from(code)).ok()?].1
            }
            _ => return None,
        })
    }

    /// The code point that the text after an ampersand refers to, and the length of that text.
    fn reference(self, text: &[u8]) -> Option<(u32, usize)> {
        let end = text
            .iter()
            .position(|&byte| !byte.is_ascii_alphanumeric() && byte != b'#')
            .filter(|&end| text[end] == b';')?;
        let number = |digits, base| u32::from_str_radix(str::from_utf8(digits).ok()?, base).ok();
        let code = match &text[..end] {
            b"amp" => b'&'.into(),
            b"lt" => b'<'.into(),
            b"gt" => b'>'.into(),
            b"quot" => b'"'.into(),
            b"apos" if self.doctype() != ENT_HTML401 => b'\''.into(),
            [b'#', b'x' | b'X', digits @ ..] => number(digits, 16)?,
            [b'#', digits @ ..] => number(digits, 10)?,
            name if self.has_names() => ENTITIES.iter().find(|(_, known)| known.as_bytes() == name)?.0.into(),
            _ => return None,
        };
        (code <= char::MAX.into()).then_some((code, end + 1))
    }

    fn decodes(self, character: char) -> bool {
        let is_allowed = match character {
            '\t' | '\n' | '\r' => true,
            '\x7f'..='\u{9f}' => self.doctype() != ENT_HTML401,
            '\u{fffe}' | '\u{ffff}' => self.doctype() == ENT_HTML401,
            _ => character >= ' ',
        };
        is_allowed && !self.is_exempt_quote(character) && (self.is_full || SPECIAL.contains(character))
    }

    fn encode(self, vm: &Vm, string: &Str, double_encode: bool) -> Result<Str> {
        match string.iter().position(|&byte| NEEDS_A_LOOK[usize::from(byte)]) {
            None => Ok(string.clone()),
            Some(first) if double_encode && string[first..].is_ascii() => self.encode_ascii(vm, string, first),
            Some(_) => self.encode_any(vm, string, double_encode),
        }
    }

    /// `first` is where the first special character is.
    fn encode_ascii(self, vm: &Vm, mut rest: &[u8], first: usize) -> Result<Str> {
        let (mut text, mut next) = (Text::with_capacity(vm, rest.len() + 16)?, Some(first));
        while let Some(at) = next {
            text.push(&rest[..at])?;
            match self.name_of(rest[at].into()) {
                Some(name) => text.push_all(&[b"&", name.as_bytes(), b";"])?,
                None => text.push([rest[at]])?,
            }
            rest = &rest[at + 1..];
            next = rest.iter().position(|&byte| NEEDS_A_LOOK[usize::from(byte)]);
        }
        text.push(rest).map(|()| text.string)
    }

    fn encode_any(self, vm: &Vm, string: &[u8], double_encode: bool) -> Result<Str> {
        let existing = (!double_encode).then(|| Self::new(self.flags, None, true)).transpose()?;
        let is_plain = |byte: &u8| {
            !const { ByteSet::of(SPECIAL.as_bytes()) }.contains(*byte) && (byte.is_ascii() || !self.is_full)
        };
        let mut text = Text::with_capacity(vm, string.len())?;
        for (mut rest, is_cut) in utf8_runs(string) {
            while let Some(at) = rest.bytes().position(|byte| !is_plain(&byte)) {
                text.push(&rest[..at])?;
                let (special, after) = rest[at..].split_at(rest[at..].ceil_char_boundary(1));
                let is_kept = special == "&" && existing.is_some_and(|all| all.reference(after.as_bytes()).is_some());
                match special.chars().next().and_then(|character| self.name_of(character)) {
                    Some(name) if !is_kept => text.push_all(&[b"&", name.as_bytes(), b";"])?,
                    _ => text.push(special)?,
                }
                rest = after;
            }
            text.push(rest)?;
            match self.flags & (ENT_IGNORE | ENT_SUBSTITUTE) {
                0 if is_cut => return Ok(Str::empty()),
                ENT_SUBSTITUTE if is_cut => text.push("\u{fffd}")?,
                _ => {}
            }
        }
        Ok(text.string)
    }

    fn decode(self, mut string: &[u8]) -> Str {
        let mut plain = Str::with_capacity(string.len());
        while let Some(ampersand) = memchr::memchr(b'&', string) {
            plain.push(&string[..ampersand]);
            string = &string[ampersand + 1..];
            let found = self.reference(string).and_then(|(code, len)| Some((char::from_u32(code)?, len)));
            let (character, len) = found.filter(|&(character, _)| self.decodes(character)).unwrap_or(('&', 0));
            plain.push(character.encode_utf8(&mut [0; 4]).as_bytes());
            string = &string[len..];
        }
        plain.push(string);
        plain
    }
}

/// Reads the encoding that `mbstring` calls `HTML-ENTITIES`.
pub fn decode_latin1_references(bytes: &[u8]) -> String {
    let text = crate::charset::LATIN1.decode(bytes, "").text;
    String::from_utf8_lossy(&Dialect { flags: ENT_QUOTES, is_full: true }.decode(text.as_bytes())).into_owned()
}

/// Writes it.
pub fn encode_beyond_ascii(text: &str) -> String {
    let written = |character: char| match (Dialect { flags: ENT_QUOTES, is_full: true }).name_of(character) {
        _ if character.is_ascii() => character.into(),
        Some(name) => format!("&{name};"),
        None => format!("&#{};", u32::from(character)),
    };
    text.chars().map(written).collect()
}

#[builtin(no_side_effects)]
fn htmlspecialchars(
    vm: &Vm,
    string: &Str,
    #[default(DEFAULT_FLAGS)] flags: i64,
    #[default(None)] encoding: Option<&[u8]>,
    #[default(true)] double_encode: bool,
) -> Result<Str> {
    Dialect::new(flags, encoding, false)?.encode(vm, string, double_encode)
}

#[builtin(no_side_effects)]
fn htmlentities(
    vm: &Vm,
    string: &Str,
    #[default(DEFAULT_FLAGS)] flags: i64,
    #[default(None)] encoding: Option<&[u8]>,
    #[default(true)] double_encode: bool,
) -> Result<Str> {
    Dialect::new(flags, encoding, true)?.encode(vm, string, double_encode)
}

#[builtin(no_side_effects)]
fn htmlspecialchars_decode(string: &[u8], #[default(DEFAULT_FLAGS)] flags: i64) -> Str {
    Dialect { flags, is_full: false }.decode(string)
}

#[builtin(no_side_effects)]
fn html_entity_decode(
    string: &[u8],
    #[default(DEFAULT_FLAGS)] flags: i64,
    #[default(None)] encoding: Option<&[u8]>,
) -> Result<Str> {
    Ok(Dialect::new(flags, encoding, true)?.decode(string))
}

#[builtin(no_side_effects)]
fn get_html_translation_table(
    #[default(HTML_SPECIALCHARS)] table: i64,
    #[default(DEFAULT_FLAGS)] flags: i64,
    #[default(b"")] encoding: &[u8],
) -> Result<Array> {
    let dialect = Dialect::new(flags, Some(encoding), table != HTML_SPECIALCHARS)?;
    let entry = |character: char| {
        let reference = format!("&{};", dialect.name_of(character)?);
        Some((Key::from(&*character.to_string()), Value::from(&*reference)))
    };
    Ok(SPECIAL
        .chars()
        .chain(ENTITIES.iter().filter_map(|&(code, _)| char::from_u32(code.into())))
        .filter_map(entry)
        .collect())
}

#[derive(Clone, Copy, PartialEq)]
enum Markup {
    Tag,
    /// `<?xml`, which is not the first thing in the text.
    Xml,
    /// `<?`.
    Code,
    /// `<!`.
    Declaration,
    Comment,
}

/// Finds the end of the markup that opens at `start`, if it ends. `tag` receives it as an allowed tag would be kept.
fn markup_end(text: &[u8], start: usize, tag: &mut Vec<u8>) -> Option<(usize, Markup)> {
    let (mut markup, mut quote, mut angles, mut parentheses) = (Markup::Tag, None, 0, 0);
    *tag = vec![b'<'];
    for at in start + 1..text.len() {
        let (before, byte, is_tag) = (&text[..at], text[at], matches!(markup, Markup::Tag | Markup::Xml));
        let follows = |word: &[u8]| at > word.len() && before[at - word.len()..].eq_ignore_ascii_case(word);
        match (markup, byte) {
            (Markup::Comment, b'>') if before.ends_with(b"--") => return Some((at + 1, markup)),
            (Markup::Comment, _) | (_, 0) => continue,
            (_, b'>') if angles > 0 => angles -= 1,
            (_, b'<' | b'>') if quote.is_some() => {}
            (Markup::Xml, b'>') if before.ends_with(b"-") => {}
            (Markup::Code, b'>') if parentheses != 0 || !before.ends_with(b"?") => {}
            (_, b'>') => return Some((at + 1, markup)),
            (_, b'<') if is_tag && !text.get(at + 1).is_some_and(|&next| ops::is_space(next)) => angles += 1,
            (_, b'!') if is_tag && before.ends_with(b"<") => markup = Markup::Declaration,
            (_, b'?') if is_tag && before.ends_with(b"<") => markup = Markup::Code,
            (Markup::Code, b'(' | b')') if quote.is_none() => parentheses += if byte == b'(' { 1 } else { -1 },
            (Markup::Code, b'l' | b'L') if follows(b"<?xm") => markup = Markup::Xml,
            (Markup::Declaration, b'-') if before.ends_with(b"!-") => markup = Markup::Comment,
            (Markup::Declaration, b'e' | b'E') if follows(b"doctyp") => markup = Markup::Tag,
            _ => {
                if matches!(byte, b'"' | b'\'')
                    && (is_tag || !before.ends_with(b"\\"))
                    && quote.is_none_or(|open| open == byte)
                {
                    quote = quote.xor(Some(byte));
                }
                tag.extend(is_tag.then_some(byte));
            }
        }
    }
    None
}

#[builtin(no_side_effects)]
fn strip_tags(
    call: &Call,
    string: &[u8],
    #[default(None)] allowed_tags: Option<OneOf<{ ARRAY | STRING }>>,
) -> Result<Vec<u8>> {
    let mut allowed = allowed_tags.and_then(|tags| tags.0.as_str()).map_or_else(Vec::new, |tags| tags.to_vec());
    for name in allowed_tags.and_then(|tags| tags.0.as_array()).into_iter().flat_map(Array::values) {
        allowed.extend(bytes!["<", ops::to_string(call.vm, &name)?, ">"]);
    }
    allowed.make_ascii_lowercase();
    let (mut kept, mut tag, mut at) = (Vec::new(), Vec::new(), 0);
    while let Some(&byte) = string.get(at) {
        if byte != b'<' || string.get(at + 1).is_some_and(|&next| ops::is_space(next)) {
            kept.extend((byte != 0).then_some(byte));
            at += 1;
            continue;
        }
        let Some((end, markup)) = markup_end(string, at, &mut tag) else { break };
        let name = tag[1..].split(|&byte| ops::is_space(byte)).next().unwrap_or_default();
        let name = name.strip_prefix(b"/").unwrap_or(name);
        let name = if tag.ends_with(name) { name.strip_suffix(b"/").unwrap_or(name) } else { name };
        if matches!(markup, Markup::Tag | Markup::Xml)
            && super::find(&allowed, &bytes!["<", name.to_ascii_lowercase(), ">"]).is_some()
        {
            kept.extend(tag.iter().chain(b">"));
        }
        at = end;
    }
    Ok(kept)
}
