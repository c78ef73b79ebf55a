//! The tokens of an INI value, with the names that PHP's messages give them.

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Token<'a> {
    End,
    /// A line's end, with any comment before it.
    LineEnd,
    Blanks(&'a [u8]),
    /// Could be the name of a constant.
    Name(&'a [u8]),
    Number(&'a [u8]),
    Text(&'a [u8]),
    SingleQuoted(&'a [u8]),
    /// `${`.
    Variable,
    Bool(bool),
    Null,
    /// An operator, a bracket or a double quote.
    Symbol(u8),
}

impl Token<'_> {
    pub fn name(self) -> String {
        match self {
            Self::End => "end of file",
            Self::LineEnd => "END_OF_LINE",
            Self::Blanks(_) => "TC_WHITESPACE",
            Self::Name(_) => "TC_CONSTANT",
            Self::Number(_) => "TC_NUMBER",
            Self::Text(_) => "TC_STRING",
            Self::SingleQuoted(_) => "TC_RAW",
            Self::Variable => "TC_DOLLAR_CURLY",
            Self::Bool(true) => "BOOL_TRUE",
            Self::Bool(false) => "BOOL_FALSE",
            Self::Null => "NULL_NULL",
            Self::Symbol(symbol) => return format!("'{}'", char::from(symbol)),
        }
        .into()
    }

    pub fn of_keyword(word: &[u8]) -> Option<Self> {
        let is_any = |keywords: &[&str]| keywords.iter().any(|keyword| word.eq_ignore_ascii_case(keyword.as_bytes()));
        match () {
            () if is_any(&["true", "on", "yes"]) => Some(Self::Bool(true)),
            () if is_any(&["false", "off", "no", "none"]) => Some(Self::Bool(false)),
            () => is_any(&["null"]).then_some(Self::Null),
        }
    }
}

/// Where a value stands, which decides what ends it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Value,
    Section,
    Offset,
    /// After `:-` in a variable.
    Fallback,
}

pub fn count_blanks(text: &[u8]) -> usize {
    text.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count()
}

pub fn line_length(text: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

pub fn line_end_length(text: &[u8]) -> usize {
    match text {
        [b'\r', b'\n', ..] => 2,
        [b'\r' | b'\n', ..] => 1,
        _ => 0,
    }
}

fn word_length(text: &[u8], place: Place) -> usize {
    let stops: &[u8] = match place {
        Place::Value => b"= \t\n\r;&|^~()!\"'",
        Place::Section | Place::Offset => b"\n\r;\"']",
        Place::Fallback => b"\n\r;\"'}",
    };
    let mut len = 0;
    loop {
        len += match text[len..] {
            [b'$', b'\\', _, ..] => 3,
            [] | [b'$'] | [b'$', b'{', ..] => return len,
            [b'$', _, ..] => 2,
            [b'\\', _, ..] if place != Place::Value => 2,
            [byte, ..] if stops.contains(&byte) => return len,
            _ => 1,
        };
    }
}

fn classify(word: &[u8]) -> Token<'_> {
    let are_digits = |text: &[u8]| text.iter().all(u8::is_ascii_digit);
    let is_number = match word.iter().position(|&byte| byte == b'.') {
        Some(dot) => word.len() > 1 && are_digits(&word[..dot]) && are_digits(&word[dot + 1..]),
        None => word != b"-" && are_digits(word.strip_prefix(b"-").unwrap_or(word)),
    };
    let is_name = !word[0].is_ascii_digit() && word.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
    match () {
        () if is_number => Token::Number(word),
        () if is_name => Token::Name(word),
        () => Token::Text(word),
    }
}

/// The token that `text` starts with, and its length.
pub fn scan(text: &[u8], place: Place) -> (Token<'_>, usize) {
    let (blanks, len) = (count_blanks(text), word_length(text, place));
    let with_blanks = |len: usize| len + count_blanks(&text[len..]);
    let is_value = place == Place::Value;
    match (&text[blanks..], text) {
        (_, []) => (if is_value { Token::LineEnd } else { Token::End }, 0),
        ([b'\n' | b'\r' | b';', ..], _) if is_value => {
            let end = blanks + line_length(&text[blanks..]);
            (Token::LineEnd, end + line_end_length(&text[end..]))
        }
        ([b'"', ..], _) => (Token::Symbol(b'"'), blanks + 1),
        ([b']', ..], _) if place == Place::Offset => (Token::Symbol(b']'), blanks + 1),
        (_, [b']', ..]) if place == Place::Section => (Token::Symbol(b']'), 1),
        (_, [b'}', ..]) if place == Place::Fallback => (Token::Symbol(b'}'), 1),
        (_, [b'$', b'{', ..]) => (Token::Variable, 2),
        (_, [b'\'', rest @ ..]) => match memchr::memchr(b'\'', rest) {
            Some(end @ 1..) => (Token::SingleQuoted(&rest[..end]), end + 2),
            Some(_) => (if is_value { Token::LineEnd } else { Token::End }, 1),
            None => (Token::End, text.len()),
        },
        (_, [b'=', ..]) if is_value => (Token::LineEnd, 0),
        (_, [symbol @ (b'&' | b'|' | b'^' | b'~' | b'!' | b'(' | b')'), ..]) if is_value => {
            (Token::Symbol(*symbol), with_blanks(1))
        }
        _ if len > 0 => match Token::of_keyword(&text[..len]).filter(|_| is_value) {
            Some(keyword) => (keyword, with_blanks(len)),
            None => (classify(&text[..len]), len),
        },
        _ if blanks > 0 => (Token::Blanks(&text[..blanks]), blanks),
        _ => (if is_value { Token::LineEnd } else { Token::End }, 1),
    }
}
