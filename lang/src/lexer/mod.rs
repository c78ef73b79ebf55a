//! Source bytes to tokens. The tokens cover the source without gaps: whitespace, comments and tags are tokens too.
//!
//! What a byte means depends on a stack of modes, as in `"a {$b["c $d"]}"`. Code is matched by the patterns on
//! [`TokenKind`]; the modes inside strings are in `strings`. The lexer also pairs brackets, because PHP reports an
//! unclosed one in preference to a syntax error. It does not decode literals: see [`literal`].

pub mod literal;
pub(crate) mod scan;
mod strings;
mod token;

use logos::Logos;
pub use token::{Token, TokenKind};

use crate::ast::Pos;
use crate::error::{CompileError, Diagnostic};
use TokenKind as T;

/// How the first byte of a source is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StartMode {
    /// As text to print, until an open tag: PHP's rule for files.
    Html,
    /// As code: for `eval` and `-r`.
    Code,
    /// As code, unless the source starts with `<?php` or `<?=`: for `.mphp` files.
    CodeOrTag,
}

#[derive(Clone, Copy)]
enum Mode<'s> {
    Html,
    Code,
    /// After `->`, where a keyword is an identifier.
    Property,
    /// Inside `"` or `` ` ``.
    Quoted(u8),
    Heredoc {
        label: &'s [u8],
        interpolates: bool,
    },
    /// Before the closing line of a heredoc, which has this length.
    HeredocEnd(usize),
    /// After `${`.
    VariableName,
    /// In the brackets of `"$a[0]"`.
    Offset,
}

/// No integer of this many bytes overflows, even in hexadecimal.
const SHORT_INTEGER: usize = 17;

/// The kind and length of the next token.
type Match = (TokenKind, usize);

pub struct Lexer<'s> {
    source: &'s [u8],
    offset: usize,
    line: u32,
    mode: Mode<'s>,
    outer_modes: Vec<Mode<'s>>,
    /// Each bracket still open, and its line.
    brackets: Vec<(u8, u32)>,
    error: Option<CompileError>,
    is_lenient: bool,
    has_short_tags: bool,
    diagnostics: Vec<Diagnostic>,
}

impl<'s> Lexer<'s> {
    /// Reads `source` from `start` on.
    pub fn new(source: &'s [u8], start: Pos, mode: StartMode) -> Result<Self, CompileError> {
        if u32::try_from(source.len() + 2).is_err() {
            return Err(CompileError::fatal("The source is too large: the limit is 4 GiB", start));
        }
        let offset = source.len().min(start.offset as usize);
        let mode = match mode {
            StartMode::Html => Mode::Html,
            StartMode::CodeOrTag if open_tag(&source[offset..]).is_some() => Mode::Html,
            StartMode::Code | StartMode::CodeOrTag => Mode::Code,
        };
        Ok(Self {
            source,
            offset,
            line: start.line,
            mode,
            outer_modes: Vec::new(),
            brackets: Vec::new(),
            error: None,
            is_lenient: false,
            has_short_tags: true,
            diagnostics: Vec::new(),
        })
    }

    /// Has the lexer read on past every fault, as PHP's tokenizer does. It then never gives `Invalid`.
    pub fn lenient(self) -> Self {
        Self { is_lenient: true, ..self }
    }

    /// Says whether `<?` alone opens code, as it does unless this is called.
    pub fn with_short_tags(self, has_short_tags: bool) -> Self {
        Self { has_short_tags, ..self }
    }

    /// Returns the next token. `End` and `Invalid` repeat forever.
    pub fn next_token(&mut self) -> Token {
        let (kind, length) = if self.error.is_some() { (T::Invalid, 0) } else { self.next_match() };
        let (start, line) = (self.offset, self.line);
        self.offset += length;
        if may_span_lines(kind) {
            self.line += scan::count_lines(&self.source[start..self.offset]);
        }
        let end_line = match (kind, self.mode) {
            // PHP counts the newline after `?>` and before a closing label only when it reads on,
            // and none in an unclosed single-quoted string.
            (T::CloseTag, _) | (T::StringContent, Mode::Code) => line,
            (T::StringContent, Mode::HeredocEnd(_)) => self.line - 1,
            _ => self.line,
        };
        Token { kind, start: start as u32, end: self.offset as u32, line, end_line }
    }

    /// Passes over whitespace in code, which is quicker than reading it as a token.
    #[inline]
    pub fn skip_whitespace(&mut self) {
        if !matches!(self.mode, Mode::Code) || self.error.is_some() {
            return;
        }
        // A carriage return is left to `next_token`, which knows when it ends a line.
        while let Some(&byte @ (b' ' | b'\t' | b'\n')) = self.source.get(self.offset) {
            self.offset += 1;
            self.line += u32::from(byte == b'\n');
        }
    }

    /// Why the lexer gave an `Invalid` token.
    pub fn error(&self) -> Option<&CompileError> {
        self.error.as_ref()
    }

    /// The warnings and deprecations so far. Whoever decodes literals adds to them.
    pub fn diagnostics(&mut self) -> &mut Vec<Diagnostic> {
        &mut self.diagnostics
    }

    /// Skips the rest of the source, for `__halt_compiler();`.
    pub fn stop(&mut self) {
        self.offset = self.source.len();
    }

    fn next_match(&mut self) -> Match {
        let rest = &self.source[self.offset..];
        if rest.is_empty() {
            return self.end();
        }
        match self.mode {
            Mode::Code => self.code(rest),
            Mode::Html => self.html(rest),
            Mode::Property => self.property(rest),
            Mode::Quoted(quote) => self.quoted(rest, quote),
            Mode::Heredoc { label, interpolates } => self.heredoc(rest, label, interpolates),
            Mode::HeredocEnd(length) => {
                self.mode = Mode::Code;
                (T::HeredocEnd, length)
            }
            Mode::VariableName => self.variable_name(rest),
            Mode::Offset => self.string_offset(rest),
        }
    }

    fn push_mode(&mut self, mode: Mode<'s>) {
        self.outer_modes.push(std::mem::replace(&mut self.mode, mode));
    }

    fn pop_mode(&mut self) {
        self.mode = self.outer_modes.pop().unwrap_or(Mode::Code);
    }

    /// A lenient lexer gives `tolerated` instead.
    #[cold]
    fn fail(&mut self, message: impl Into<Vec<u8>>, tolerated: Match) -> Match {
        if self.is_lenient {
            return tolerated;
        }
        self.error = Some(CompileError::parse(message, Pos { line: self.line, offset: self.offset as u32 }));
        (T::Invalid, 0)
    }

    fn html(&mut self, rest: &[u8]) -> Match {
        let opens = |&at: &usize| self.has_short_tags || open_tag(&rest[at..]).is_some();
        match memchr::memmem::find_iter(rest, b"<?").find(opens) {
            Some(0) => {
                self.mode = Mode::Code;
                open_tag(rest).unwrap_or((T::OpenTag, 2))
            }
            tag => (T::InlineHtml, tag.unwrap_or(rest.len())),
        }
    }

    fn code(&mut self, rest: &'s [u8]) -> Match {
        let mut patterns = TokenKind::lexer(rest);
        let Some(Ok(kind)) = patterns.next() else { return (T::BadCharacter, 1) };
        let (text, after) = rest.split_at(patterns.span().end);
        match kind {
            T::Identifier => return word(text, after),
            T::QualifiedName if scan::starts_with_ignoring_case(text, b"namespace\\") => {
                return (T::RelativeName, text.len());
            }
            T::Integer if let Some(valid) = literal::before_bad_octal_digit(text) => {
                let kind = if literal::integer(valid).is_ok() { kind } else { T::HugeInteger };
                return self.fail("Invalid numeric literal", (kind, text.len()));
            }
            T::Integer if text.len() > SHORT_INTEGER && literal::integer(text).is_err() => {
                return (T::HugeInteger, text.len());
            }
            T::Comment => return self.comment(rest),
            T::QuotedString => return strings::single_quoted(text, after),
            T::DoubleQuote => return self.double_quoted(text, after),
            T::Backtick => self.mode = Mode::Quoted(b'`'),
            T::HeredocStart => return self.heredoc_start(text, after),
            T::Arrow | T::NullsafeArrow => self.push_mode(Mode::Property),
            T::CloseTag => self.mode = Mode::Html,
            T::Ampersand if matches!(after[scan::trivia(after)..], [b'$', ..] | [b'.', b'.', b'.', ..]) => {
                return (T::ReferenceAmpersand, 1);
            }
            T::LeftParen => match self.cast(after) {
                Some(cast) => return cast,
                None => self.open_bracket(b'('),
            },
            T::LeftBracket | T::AttributeStart => self.open_bracket(b'['),
            T::LeftBrace => {
                self.open_bracket(b'{');
                self.push_mode(Mode::Code);
            }
            T::RightParen => return self.close_bracket(kind, b'(', ')'),
            T::RightBracket => return self.close_bracket(kind, b'[', ']'),
            T::RightBrace => {
                self.pop_mode();
                return self.close_bracket(kind, b'{', '}');
            }
            _ => {}
        }
        (kind, text.len())
    }

    fn property(&mut self, rest: &[u8]) -> Match {
        match rest {
            [b'-', b'>', ..] => (T::Arrow, 2),
            [b'?', b'-', b'>', ..] => (T::NullsafeArrow, 3),
            [b'#', ..] | [b'/', b'/' | b'*', ..] => self.comment(rest),
            _ if scan::is_whitespace(rest[0]) => (T::Whitespace, scan::run(rest, scan::is_whitespace)),
            _ => {
                self.pop_mode();
                if scan::starts_label(rest) { (T::Identifier, scan::label(rest)) } else { self.next_match() }
            }
        }
    }

    fn comment(&mut self, rest: &[u8]) -> Match {
        if !rest.starts_with(b"/*") {
            return (T::Comment, scan::line_comment(rest));
        }
        let is_doc = matches!(rest, [_, _, b'*', next, ..] if scan::is_whitespace(*next));
        let kind = if is_doc { T::DocComment } else { T::Comment };
        match scan::block_comment(rest) {
            Some(length) => (kind, length),
            None => self.fail(format!("Unterminated comment starting line {}", self.line), (kind, rest.len())),
        }
    }

    /// Recognizes a cast from what follows its `(`.
    fn cast(&mut self, after: &[u8]) -> Option<Match> {
        const CASTS: &[(&str, TokenKind, Option<&str>)] = &[
            ("int", T::IntCast, None),
            ("float", T::FloatCast, None),
            ("string", T::StringCast, None),
            ("bool", T::BoolCast, None),
            ("array", T::ArrayCast, None),
            ("object", T::ObjectCast, None),
            ("unset", T::UnsetCast, None),
            ("void", T::VoidCast, None),
            ("integer", T::IntCast, Some("int")),
            ("double", T::FloatCast, Some("float")),
            ("binary", T::StringCast, Some("string")),
            ("boolean", T::BoolCast, Some("bool")),
        ];
        let start = scan::blanks(after);
        let (word, tail) = after[start..].split_at(scan::label(&after[start..]));
        let padding = scan::blanks(tail);
        if tail.get(padding) != Some(&b')') {
            return None;
        }
        let length = start + word.len() + padding + 2;
        if word.eq_ignore_ascii_case(b"real") {
            return Some(self.fail("The (real) cast has been removed, use (float) instead", (T::FloatCast, length)));
        }
        let &(name, kind, canonical) = CASTS.iter().find(|(name, ..)| word.eq_ignore_ascii_case(name.as_bytes()))?;
        if let Some(canonical) = canonical {
            let message = format!("Non-canonical cast ({name}) is deprecated, use the ({canonical}) cast instead");
            self.diagnostics.push(Diagnostic::deprecated(message, self.line));
        }
        Some((kind, length))
    }

    fn open_bracket(&mut self, bracket: u8) {
        self.brackets.push((bracket, self.line));
    }

    fn close_bracket(&mut self, kind: TokenKind, opening: u8, closing: char) -> Match {
        match self.brackets.pop() {
            Some((bracket, _)) if bracket == opening => (kind, 1),
            Some(other) => self.fail(format!("{} does not match '{closing}'", self.unclosed(other)), (kind, 1)),
            None => self.fail(format!("Unmatched '{closing}'"), (kind, 1)),
        }
    }

    fn end(&mut self) -> Match {
        match self.brackets.last() {
            Some(&bracket) => self.fail(self.unclosed(bracket), (T::End, 0)),
            None => (T::End, 0),
        }
    }

    fn unclosed(&self, (bracket, line): (u8, u32)) -> String {
        let bracket = char::from(bracket);
        if line == self.line { format!("Unclosed '{bracket}'") } else { format!("Unclosed '{bracket}' on line {line}") }
    }
}

/// Recognizes `<?=`, or `<?php` with the whitespace that must follow it.
fn open_tag(rest: &[u8]) -> Option<Match> {
    if rest.starts_with(b"<?=") {
        return Some((T::OpenTagWithEcho, 3));
    }
    let after = scan::starts_with_ignoring_case(rest, b"<?php").then(|| &rest[5..])?;
    match after.first() {
        None => Some((T::OpenTag, 5)),
        Some(&byte) => scan::is_whitespace(byte).then(|| (T::OpenTag, 5 + scan::newline(after).max(1))),
    }
}

/// Tells keywords from identifiers. A few depend on what comes after.
fn word(text: &[u8], after: &[u8]) -> Match {
    const SET: &[u8] = b"(set)";
    let kind = TokenKind::keyword(text).unwrap_or(T::Identifier);
    let with_set = |set| match scan::starts_with_ignoring_case(after, SET) {
        true => (set, text.len() + SET.len()),
        false => (kind, text.len()),
    };
    match kind {
        T::Public => with_set(T::PublicSet),
        T::Protected => with_set(T::ProtectedSet),
        T::Private => with_set(T::PrivateSet),
        T::Yield => {
            let gap = scan::trivia(after);
            let next = &after[gap..][..scan::label(&after[gap..])];
            if next.eq_ignore_ascii_case(b"from") {
                (T::YieldFrom, text.len() + gap + next.len())
            } else {
                (kind, text.len())
            }
        }
        T::Enum => {
            let next = &after[scan::trivia(after)..];
            let names_a_class = scan::starts_with_ignoring_case(next, b"extends")
                || scan::starts_with_ignoring_case(next, b"implements");
            (if scan::starts_label(next) && !names_a_class { kind } else { T::Identifier }, text.len())
        }
        _ => (kind, text.len()),
    }
}

fn may_span_lines(kind: TokenKind) -> bool {
    matches!(
        kind,
        T::Whitespace
            | T::Comment
            | T::DocComment
            | T::QuotedString
            | T::StringContent
            | T::HeredocStart
            | T::InlineHtml
            | T::OpenTag
            | T::CloseTag
            | T::YieldFrom
    )
}
