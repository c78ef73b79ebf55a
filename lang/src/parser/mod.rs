//! Tokens to a syntax tree, by recursive descent, with precedence climbing for operators.
//!
//! The parser accepts exactly PHP's grammar and stops at the same token as PHP's table-driven parser. It also words
//! the error alike. PHP lists what it expected only when its table offers at most four tokens, after it has reduced
//! all that it can, so the lists given here are often shorter than the truth, or absent.

mod class;
mod control;
mod cursor;
mod expr;
mod function;
mod modifiers;
mod names;
mod operand;
mod postfix;
mod stmt;
mod strings;

use std::collections::VecDeque;

use crate::ast::{File, MAX_NESTING};
use crate::error::CompileError;
use crate::lexer::{Lexer, StartMode, Token, TokenKind as T};
use crate::source;

/// Parses a string, as `eval` does.
pub fn parse(source: &[u8], start: StartMode) -> Result<File, CompileError> {
    parse_with(source, Lexer::new(source, source::BEGINNING, start)?)
}

/// Parses the contents of a file, which may begin with a byte order mark and a shebang line.
pub fn parse_file(source: &[u8], start: StartMode) -> Result<File, CompileError> {
    parse_with(source, Lexer::new(source, source::skip_preamble(source, start)?, start)?)
}

/// Parses what a lexer of `source` has yet to read.
pub fn parse_with<'s>(source: &'s [u8], lexer: Lexer<'s>) -> Result<File, CompileError> {
    Parser::new(source, lexer).file()
}

/// The error is boxed to keep the frames of the recursion small.
type Parsed<Node> = Result<Node, Box<CompileError>>;

struct Parser<'s> {
    source: &'s [u8],
    lexer: Lexer<'s>,
    /// The next token to consume.
    token: Token,
    /// The tokens after it that have been peeked at, each with the last doc comment before it.
    ahead: VecDeque<(Token, Option<Token>)>,
    /// The last doc comment that no declaration has claimed and no `}` has followed.
    doc_comment: Option<Token>,
    keywords_as_names: Vec<u32>,
    /// Whether the innermost function has a `yield` so far.
    has_yield: bool,
    /// The level in the tree of the node being parsed.
    depth: u32,
    /// The deepest level that this node reaches so far.
    deepest: u32,
}

impl<'s> Parser<'s> {
    fn new(source: &'s [u8], lexer: Lexer<'s>) -> Self {
        let mut parser = Self {
            source,
            lexer,
            token: Token { kind: T::End, start: 0, end: 0, line: 0, end_line: 0 },
            ahead: VecDeque::new(),
            doc_comment: None,
            keywords_as_names: Vec::new(),
            has_yield: false,
            depth: 0,
            deepest: 0,
        };
        parser.advance();
        parser
    }

    fn file(mut self) -> Result<File, CompileError> {
        let parsed = self.statements(stmt::Place::Top).and_then(|stmts| Ok((stmts, self.expect(T::End)?.line)));
        let diagnostics = std::mem::take(self.lexer.diagnostics());
        match parsed {
            Ok((stmts, end_line)) => {
                Ok(File { stmts, end_line, diagnostics, keywords_as_names: self.keywords_as_names })
            }
            Err(error) => Err(CompileError { diagnostics, ..*error }),
        }
    }

    /// Parses a child node. Every cycle of calls in the parser passes through here, which bounds its stack.
    #[inline(always)]
    fn nested<Node>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<Node>) -> Parsed<Node> {
        let siblings_deepest = std::mem::replace(&mut self.deepest, self.depth);
        self.depth += 1;
        self.deepen()?;
        let node = parse(self);
        self.depth -= 1;
        self.deepest = self.deepest.max(siblings_deepest);
        node
    }

    /// Notes that what has been parsed of this node moves down a level, as `$a` does on reaching the `[` of `$a[0]`.
    fn deepen(&mut self) -> Parsed<()> {
        self.deepest += 1;
        if self.deepest > MAX_NESTING { Err(self.nested_too_deeply()) } else { Ok(()) }
    }

    #[cold]
    fn nested_too_deeply(&self) -> Box<CompileError> {
        self.fatal(format!("Statements and expressions are nested too deeply: the limit is {MAX_NESTING} levels"))
    }
}
