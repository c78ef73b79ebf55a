//! String literals, and the variables inside them.

use super::expr::node;
use super::{Parsed, Parser, T};
use crate::ast::{Expr, ExprKind, Pos};
use crate::lexer::{Token, literal, scan};

/// A piece of a string. Text is decoded last, because a heredoc gives its indentation last.
enum Piece {
    Text(Token),
    Variable(Expr),
}

fn start_of(token: Token) -> Pos {
    Pos { line: token.line, offset: token.start }
}

/// Joins the decoded parts of a string that starts at `start`.
fn join(mut parts: Vec<Expr>, start: Pos) -> Expr {
    let is_text = |part: &Expr| matches!(part.kind, ExprKind::String(_));
    let pos = parts.first().map_or(start, |first| start.on_line_of(first.pos));
    if parts.iter().all(is_text) {
        return node(parts.pop().map_or(ExprKind::String(Box::default()), |text| text.kind), pos);
    }
    parts.retain(|part| !matches!(&part.kind, ExprKind::String(text) if text.is_empty()));
    node(ExprKind::Interpolated(parts), pos)
}

impl Parser<'_> {
    pub(super) fn quoted_string(&mut self) -> Parsed<Expr> {
        let (text, pos) = (self.text(self.token), self.pos());
        let value = match &text[usize::from(text[0].is_ascii_alphabetic())..] {
            [b'"', inside @ .., _] => literal::unescape(inside, Some(b'"'), pos, self.lexer.diagnostics())?,
            quoted => literal::single_quoted(&quoted[1..quoted.len() - 1]),
        };
        self.advance();
        Ok(node(ExprKind::String(value.into()), pos))
    }

    pub(super) fn interpolated_string(&mut self) -> Parsed<Expr> {
        let start = start_of(self.advance());
        let pieces = self.pieces()?;
        let listed: &[T] = match pieces[..] {
            [] => &[T::Variable, T::StringContent, T::DollarBrace, T::BraceDollar],
            [Piece::Text(_)] => &[T::Variable, T::DollarBrace, T::BraceDollar],
            _ => &[],
        };
        let string = self.decode_quoted(pieces, b'"', start)?;
        self.expect_listing(T::DoubleQuote, listed)?;
        Ok(string)
    }

    pub(super) fn shell_exec(&mut self) -> Parsed<Expr> {
        let start = start_of(self.advance());
        let pieces = self.nested(Self::pieces)?;
        let command = self.decode_quoted(pieces, b'`', start)?;
        self.expect(T::Backtick)?;
        let pos = command.pos;
        Ok(node(ExprKind::ShellExec(Box::new(command)), pos))
    }

    #[inline(never)]
    fn decode_quoted(&mut self, pieces: Vec<Piece>, quote: u8, start: Pos) -> Parsed<Expr> {
        let parts = pieces.into_iter().map(|piece| match piece {
            Piece::Variable(variable) => Ok(variable),
            Piece::Text(token) => {
                let value =
                    literal::unescape(self.text(token), Some(quote), start_of(token), self.lexer.diagnostics())?;
                Ok(node(ExprKind::String(value.into()), start_of(token)))
            }
        });
        Ok(join(parts.collect::<Parsed<_>>()?, start))
    }

    pub(super) fn heredoc(&mut self) -> Parsed<Expr> {
        let opening = self.advance();
        let pieces = self.pieces()?;
        if !self.at(T::HeredocEnd) {
            return Err(self.unexpected(match pieces[..] {
                [Piece::Text(_)] => &[T::Variable, T::HeredocEnd, T::DollarBrace, T::BraceDollar],
                _ => &[],
            }));
        }
        let string = self.decode_heredoc(pieces, opening)?;
        self.advance();
        Ok(string)
    }

    /// The parser must be at the closing label.
    #[inline(never)]
    fn decode_heredoc(&mut self, pieces: Vec<Piece>, opening: Token) -> Parsed<Expr> {
        let closing = self.text(self.token);
        let indentation = &closing[..scan::blanks(closing)];
        let is_nowdoc = self.text(opening).contains(&b'\'');
        if let Some(Piece::Variable(first)) = pieces.first() {
            // The first line has no indentation, which is an error if it needs some.
            literal::unindent(b"", indentation, true, false, first.pos)?;
        }
        let count = pieces.len();
        let parts = pieces.into_iter().enumerate().map(|(index, piece)| match piece {
            Piece::Variable(variable) => Ok(variable),
            Piece::Text(token) => {
                let pos = start_of(token);
                let mut value = literal::unindent(self.text(token), indentation, index == 0, index + 1 == count, pos)?;
                if !is_nowdoc {
                    value = literal::unescape(&value, None, pos, self.lexer.diagnostics())?;
                }
                Ok(node(ExprKind::String(value.into()), pos))
            }
        });
        Ok(join(parts.collect::<Parsed<_>>()?, start_of(opening)))
    }

    fn pieces(&mut self) -> Parsed<Vec<Piece>> {
        let mut pieces = Vec::new();
        loop {
            let variable = match self.token.kind {
                T::StringContent => {
                    pieces.push(Piece::Text(self.advance()));
                    continue;
                }
                T::Variable => Self::bare_interpolation,
                T::BraceDollar => Self::braced_interpolation,
                T::DollarBrace => Self::dollar_brace_interpolation,
                _ => return Ok(pieces),
            };
            pieces.push(Piece::Variable(self.nested(variable)?));
        }
    }

    /// Parses `$a`, `$a[key]` or `$a->b`.
    fn bare_interpolation(&mut self) -> Parsed<Expr> {
        let variable = self.simple_variable()?;
        let pos = variable.pos;
        let kind = match self.token.kind {
            T::Arrow | T::NullsafeArrow => self.property(Box::new(variable))?,
            T::LeftBracket => {
                self.advance();
                let index = Some(Box::new(self.bare_key()?));
                self.expect(T::RightBracket)?;
                ExprKind::Index { base: Box::new(variable), index }
            }
            _ => return Ok(variable),
        };
        self.deepen()?;
        Ok(node(kind, pos))
    }

    fn bare_key(&mut self) -> Parsed<Expr> {
        let pos = self.pos();
        let kind = match self.token.kind {
            T::Variable => return self.simple_variable(),
            T::Identifier => ExprKind::String(self.any_ident().text),
            T::Minus | T::OffsetNumber => {
                let sign = if self.eat(T::Minus) { "-" } else { "" };
                let digits = self.expect(T::OffsetNumber)?;
                let text = format!("{sign}{}", String::from_utf8_lossy(self.text(digits)));
                // Only the canonical spelling of an integer is one.
                match text.parse::<i64>() {
                    Ok(key) if key != i64::MIN && key.to_string() == text => ExprKind::Int(key),
                    _ => ExprKind::String(text.into_bytes().into()),
                }
            }
            _ => return Err(self.unexpected(&[T::Minus, T::Identifier, T::Variable, T::OffsetNumber])),
        };
        Ok(node(kind, pos))
    }

    /// Parses `{$a->b()}`.
    fn braced_interpolation(&mut self) -> Parsed<Expr> {
        self.advance();
        let variable = self.variable_before(&[T::RightBrace])?;
        self.advance();
        Ok(variable)
    }

    /// Parses `${a}`, `${a[key]}` or `${expression}`.
    fn dollar_brace_interpolation(&mut self) -> Parsed<Expr> {
        let start = start_of(self.advance());
        let variable_variable = !self.at(T::VariableName);
        let variable = self.nested(|parser| {
            if variable_variable {
                let name = Box::new(parser.expr_before(T::RightBrace)?);
                let pos = start.on_line_of(name.pos);
                return Ok(node(ExprKind::VarVar(name), pos));
            }
            let mut variable = node(ExprKind::Var(parser.any_ident().text), start);
            if parser.eat(T::LeftBracket) {
                let index = Some(Box::new(parser.expr_before(T::RightBracket)?));
                variable = node(ExprKind::Index { base: Box::new(variable), index }, start);
            }
            parser.expect(T::RightBrace)?;
            Ok(variable)
        })?;
        let pos = variable.pos;
        Ok(node(ExprKind::DollarBrace { variable: Box::new(variable), variable_variable }, pos))
    }
}
