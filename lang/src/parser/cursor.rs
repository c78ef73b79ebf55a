//! Moving through the tokens, and complaining about the current one.

use super::{Parsed, Parser, T};
use crate::ast::{Bytes, Pos};
use crate::error::CompileError;
use crate::lexer::Token;

impl<'s> Parser<'s> {
    /// Reads the next token that the grammar knows, and the last doc comment before it.
    fn read(&mut self) -> (Token, Option<Token>) {
        let mut doc_comment = None;
        loop {
            self.lexer.skip_whitespace();
            let mut token = self.lexer.next_token();
            match token.kind {
                T::Whitespace | T::Comment | T::OpenTag => continue,
                T::DocComment => {
                    doc_comment = Some(token);
                    continue;
                }
                T::CloseTag => token.kind = T::Semicolon,
                T::OpenTagWithEcho => token.kind = T::Echo,
                _ => {}
            }
            return (token, doc_comment);
        }
    }

    /// Consumes the current token and returns it.
    #[inline(never)]
    pub(super) fn advance(&mut self) -> Token {
        let (next, doc_comment) = self.ahead.pop_front().unwrap_or_else(|| self.read());
        self.doc_comment = if next.kind == T::RightBrace { None } else { doc_comment.or(self.doc_comment) };
        std::mem::replace(&mut self.token, next)
    }

    /// The kind of the token `distance` places after the current one.
    pub(super) fn peek(&mut self, distance: usize) -> T {
        self.peek_token(distance).kind
    }

    pub(super) fn peek_token(&mut self, distance: usize) -> Token {
        while self.ahead.len() < distance {
            let next = self.read();
            self.ahead.push_back(next);
        }
        self.ahead[distance - 1].0
    }

    pub(super) fn at(&self, kind: T) -> bool {
        self.token.kind == kind
    }

    pub(super) fn eat(&mut self, kind: T) -> bool {
        let found = self.at(kind);
        if found {
            self.advance();
        }
        found
    }

    pub(super) fn at_ampersand(&self) -> bool {
        self.at(T::Ampersand) || self.at(T::ReferenceAmpersand)
    }

    pub(super) fn eat_ampersand(&mut self) -> bool {
        self.eat(T::Ampersand) || self.eat(T::ReferenceAmpersand)
    }

    pub(super) fn expect(&mut self, kind: T) -> Parsed<Token> {
        self.expect_listing(kind, &[kind])
    }

    /// Expects a token where PHP does not say what it expected.
    pub(super) fn expect_unlisted(&mut self, kind: T) -> Parsed<Token> {
        self.expect_listing(kind, &[])
    }

    pub(super) fn expect_listing(&mut self, kind: T, listed: &[T]) -> Parsed<Token> {
        if self.at(kind) { Ok(self.advance()) } else { Err(self.unexpected(listed)) }
    }

    /// Parses one or more items with `separator` between them.
    pub(super) fn separated<Item>(
        &mut self,
        separator: T,
        mut item: impl FnMut(&mut Self) -> Parsed<Item>,
    ) -> Parsed<Vec<Item>> {
        let mut items = Vec::with_capacity(1);
        loop {
            items.push(item(self)?);
            if !self.eat(separator) {
                return Ok(items);
            }
        }
    }

    /// Parses one or more items and perhaps a trailing comma, which is one that no start of an item follows.
    pub(super) fn comma_list<Item>(
        &mut self,
        starts_item: fn(T) -> bool,
        mut item: impl FnMut(&mut Self) -> Parsed<Item>,
    ) -> Parsed<Vec<Item>> {
        let mut items = Vec::with_capacity(1);
        loop {
            items.push(item(self)?);
            if !self.eat(T::Comma) || !starts_item(self.token.kind) {
                return Ok(items);
            }
        }
    }

    /// Parses `item, item;`.
    pub(super) fn list_to_semicolon<Item>(&mut self, item: impl FnMut(&mut Self) -> Parsed<Item>) -> Parsed<Vec<Item>> {
        let items = self.separated(T::Comma, item)?;
        self.expect_listing(T::Semicolon, &[T::Comma, T::Semicolon])?;
        Ok(items)
    }

    /// Parses `node` if `introducer` comes first.
    pub(super) fn after<Node>(
        &mut self,
        introducer: T,
        node: impl FnOnce(&mut Self) -> Parsed<Node>,
    ) -> Parsed<Option<Node>> {
        self.eat(introducer).then(|| node(self)).transpose()
    }

    pub(super) fn text(&self, token: Token) -> &'s [u8] {
        token.text(self.source)
    }

    /// The position of the current token.
    pub(super) fn pos(&self) -> Pos {
        Pos { line: self.token.line, offset: self.token.start }
    }

    pub(super) fn take_doc_comment(&mut self) -> Option<Bytes> {
        self.doc_comment.take().map(|token| self.text(token).into())
    }

    fn error_pos(&self) -> Pos {
        Pos { line: self.token.end_line, offset: self.token.start }
    }

    #[cold]
    pub(super) fn fatal(&self, message: impl Into<Vec<u8>>) -> Box<CompileError> {
        Box::new(CompileError::fatal(message, self.error_pos()))
    }

    /// The syntax error for the current token.
    #[cold]
    #[inline(never)]
    pub(super) fn unexpected(&self, expected: &[T]) -> Box<CompileError> {
        if let (T::Invalid, Some(error)) = (self.token.kind, self.lexer.error()) {
            return Box::new(error.clone());
        }
        let mut message = b"syntax error, unexpected ".to_vec();
        message.extend(describe(self.token.kind, self.text(self.token)));
        for (index, &kind) in expected.iter().enumerate() {
            message.extend(if index == 0 { ", expecting " } else { " or " }.bytes());
            let description = match kind {
                T::Ampersand => "token \"&\"",
                T::DoubleQuote => "'\"'",
                _ => kind.description(),
            };
            message.extend(description.bytes());
        }
        Box::new(CompileError::parse(message, self.error_pos()))
    }
}

fn describe(kind: T, text: &[u8]) -> Vec<u8> {
    const SHOWN: usize = 30;
    const ELLIPSIS: &[u8] = b"...";
    let description = match (kind, text) {
        (T::End | T::DoubleQuote, _) => return kind.description().into(),
        (T::BadCharacter, [byte, ..]) => return format!("character 0x{byte:02X}").into(),
        (T::QuotedString, [b'"', ..]) => "double-quoted string",
        (T::QuotedString, [b'\'', ..]) => "single-quoted string",
        _ if kind.description().starts_with('"') => return format!("token {}", kind.description()).into(),
        _ => kind.description(),
    };
    let mut text = &text[..memchr::memchr(b'\n', text).unwrap_or(text.len())];
    if let [b'"' | b'\'', rest @ ..] = text {
        text = rest;
    }
    if let [rest @ .., b'"' | b'\''] = text {
        text = rest;
    }
    let (text, ellipsis) =
        if text.len() > SHOWN + ELLIPSIS.len() { (&text[..SHOWN], ELLIPSIS) } else { (text, &[][..]) };
    let text = &text[..memchr::memchr(0, text).unwrap_or(text.len())];
    [description.as_bytes(), b" \"", text, ellipsis, b"\""].concat()
}
