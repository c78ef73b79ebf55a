//! The lexer's modes inside strings.

use logos::Logos;

use super::{Lexer, Match, Mode, TokenKind as T, scan};

pub(super) const MIXED_INDENTATION: &str = "Invalid indentation - tabs and spaces cannot be mixed";

pub(super) fn single_quoted(opening: &[u8], after: &[u8]) -> Match {
    match scan::single_quoted(after) {
        Some(length) => (T::QuotedString, opening.len() + length + 1),
        None => (T::StringContent, opening.len() + after.len()),
    }
}

fn has_mixed_indentation(line: &[u8]) -> bool {
    let indentation = &line[..scan::blanks(line)];
    indentation.contains(&b' ') && indentation.contains(&b'\t')
}

impl<'s> Lexer<'s> {
    /// Takes a string without variables whole, and only the quote of any other.
    pub(super) fn double_quoted(&mut self, opening: &[u8], after: &[u8]) -> Match {
        let length = scan::quoted_content(after, b'"');
        if after.get(length) == Some(&b'"') {
            return (T::QuotedString, opening.len() + length + 1);
        }
        self.mode = Mode::Quoted(b'"');
        (T::DoubleQuote, opening.len())
    }

    pub(super) fn quoted(&mut self, rest: &[u8], quote: u8) -> Match {
        if rest[0] == quote {
            self.mode = Mode::Code;
            return (if quote == b'"' { T::DoubleQuote } else { T::Backtick }, 1);
        }
        self.interpolation(rest).unwrap_or_else(|| (T::StringContent, scan::quoted_content(rest, quote)))
    }

    pub(super) fn heredoc_start(&mut self, opening: &'s [u8], after: &[u8]) -> Match {
        // The first byte may be the `b` prefix.
        let from_label = &opening[1 + scan::run(&opening[1..], |byte| !scan::is_label_start(byte))..];
        let label = &from_label[..scan::label(from_label)];
        self.mode = match scan::heredoc_end(after, label) {
            Some(_) if has_mixed_indentation(after) && !self.is_lenient => {
                self.line += 1;
                return self.fail(MIXED_INDENTATION, (T::HeredocStart, opening.len()));
            }
            Some(length) => Mode::HeredocEnd(length),
            None => Mode::Heredoc { label, interpolates: !opening.contains(&b'\'') },
        };
        (T::HeredocStart, opening.len())
    }

    pub(super) fn heredoc(&mut self, rest: &[u8], label: &[u8], interpolates: bool) -> Match {
        if interpolates && let Some(found) = self.interpolation(rest) {
            return found;
        }
        let (length, is_last) = scan::heredoc_content(rest, label, interpolates);
        if is_last {
            self.mode = Mode::HeredocEnd(scan::blanks(&rest[length..]) + label.len());
            if has_mixed_indentation(&rest[length..]) {
                return self.fail(MIXED_INDENTATION, (T::StringContent, length));
            }
        }
        (T::StringContent, length)
    }

    fn interpolation(&mut self, rest: &[u8]) -> Option<Match> {
        match rest {
            [b'{', b'$', ..] => {
                self.open_bracket(b'{');
                self.push_mode(Mode::Code);
                Some((T::BraceDollar, 1))
            }
            [b'$', b'{', ..] => {
                self.open_bracket(b'{');
                self.push_mode(Mode::VariableName);
                Some((T::DollarBrace, 2))
            }
            [b'$', name @ ..] if scan::starts_label(name) => {
                let length = scan::label(name);
                match &name[length..] {
                    [b'[', ..] => self.push_mode(Mode::Offset),
                    [b'-', b'>', member @ ..] | [b'?', b'-', b'>', member @ ..] if scan::starts_label(member) => {
                        self.push_mode(Mode::Property);
                    }
                    _ => {}
                }
                Some((T::Variable, 1 + length))
            }
            _ => None,
        }
    }

    pub(super) fn variable_name(&mut self, rest: &'s [u8]) -> Match {
        self.mode = Mode::Code;
        match scan::label(rest) {
            length @ 1.. if matches!(rest.get(length), Some(b'[' | b'}')) => (T::VariableName, length),
            _ => self.code(rest),
        }
    }

    pub(super) fn string_offset(&mut self, rest: &[u8]) -> Match {
        let first_pattern = |text| T::lexer(text).spanned().next();
        match rest {
            [b']', ..] => {
                self.pop_mode();
                (T::RightBracket, 1)
            }
            // PHP leaves the brackets here, and lets the parser complain about an empty token.
            [b' ' | b'\t' | b'\r' | b'\n' | b'\\' | b'\'' | b'#', ..] => {
                self.pop_mode();
                (T::StringContent, 0)
            }
            [b'0'..=b'9', ..] => {
                // Cut at what could make a float of it.
                let is_hex = scan::starts_with_ignoring_case(rest, b"0x");
                let length = scan::run(rest, |byte| scan::is_label_byte(byte) && (is_hex || byte | 0x20 != b'e'));
                (T::OffsetNumber, first_pattern(&rest[..length]).map_or(1, |(_, span)| span.end))
            }
            [b'$', name @ ..] if scan::starts_label(name) => (T::Variable, 1 + scan::label(name)),
            _ if scan::starts_label(rest) => (T::Identifier, scan::label(rest)),
            _ => (first_pattern(&rest[..1]).and_then(|(kind, _)| kind.ok()).unwrap_or(T::BadCharacter), 1),
        }
    }
}
