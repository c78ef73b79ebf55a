use expect_test::expect;
use minivm_lang::ast::{ExprKind, StmtKind};
use minivm_lang::lexer::{Lexer, Token, TokenKind};
use minivm_lang::{StartMode, parse, parse_file, source};

use crate::{GRAMMAR, parse_code, table};

/// The tokens before the end or the first error.
pub fn tokens(text: &[u8], mode: StartMode) -> Vec<Token> {
    let mut lexer = Lexer::new(text, source::BEGINNING, mode).unwrap();
    std::iter::repeat_with(|| lexer.next_token())
        .take_while(|token| !matches!(token.kind, TokenKind::End | TokenKind::Invalid))
        .collect()
}

#[test]
fn tokens_cover_the_source() {
    let texts: Vec<_> = tokens(GRAMMAR, StartMode::Html).into_iter().map(|token| token.text(GRAMMAR)).collect();
    assert_eq!(texts.concat(), GRAMMAR);
}

#[test]
fn kinds_depend_on_context() {
    let sources = [
        "CLASS->class",
        "enum A enum extends",
        "&/**/$a&b",
        "yield/**/from yield fromage",
        "( int )(int2)",
        "Private(Set)private(set )",
        "/** a *//**b*/#c?>d<?e",
        "1...2e3e",
        r#""$a[1e3]$b->c->d""#,
    ];
    let kinds = |source: &str| {
        let kinds = tokens(source.as_bytes(), StartMode::Code).into_iter().map(|token| token.kind);
        format!("{:?}", kinds.filter(|&kind| kind != TokenKind::Whitespace).collect::<Vec<_>>())
    };
    expect![[r#"
        CLASS->class  ~  [Class, Arrow, Identifier]
        enum A enum extends  ~  [Enum, Identifier, Identifier, Extends]
        &/**/$a&b  ~  [ReferenceAmpersand, Comment, Variable, Ampersand, Identifier]
        yield/**/from yield fromage  ~  [YieldFrom, Yield, Identifier]
        ( int )(int2)  ~  [IntCast, LeftParen, Identifier, RightParen]
        Private(Set)private(set )  ~  [PrivateSet, Private, LeftParen, Identifier, RightParen]
        /** a *//**b*/#c?>d<?e  ~  [DocComment, Comment, Comment, CloseTag, InlineHtml, OpenTag, Identifier]
        1...2e3e  ~  [Float, Dot, Float, Identifier]
        "$a[1e3]$b->c->d"  ~  [DoubleQuote, Variable, LeftBracket, OffsetNumber, Identifier, RightBracket, Variable, Arrow, Identifier, StringContent, DoubleQuote]
    "#]].assert_eq(&table(&sources, kinds));
}

#[test]
fn start_modes_decide_what_is_code() {
    let is_html =
        |text: &str, mode| matches!(parse(text.as_bytes(), mode).unwrap().stmts[0].kind, StmtKind::InlineHtml(_));
    assert!(is_html("f();", StartMode::Html));
    assert!(!is_html("<? f();", StartMode::Html));
    assert!(!is_html("f();", StartMode::CodeOrTag));
    assert!(!is_html("<?php f();", StartMode::CodeOrTag));
    assert!(parse_code("<?php f();").is_err());
}

#[test]
fn a_file_may_have_a_byte_order_mark_and_a_shebang() {
    let file = parse_file(b"\xEF\xBB\xBF#!/usr/bin/env minivm\r\n<?php\r\n\r'caf\xE9\r\n';", StartMode::Html).unwrap();
    let [stmt] = &file.stmts[..] else { panic!("{file:?}") };
    assert!(matches!(&stmt.kind, StmtKind::Expr(expr) if expr.kind == ExprKind::String(b"caf\xE9\r\n"[..].into())));
    assert_eq!((stmt.pos.line, stmt.pos.offset, file.end_line), (4, 34, 5));
}

#[test]
fn utf16_is_refused() {
    for text in [&b"\xFF\xFEa\0"[..], b"\xFE\xFF\0a", b"<\0?\0p\0"] {
        assert!(parse_file(text, StartMode::Html).unwrap_err().to_string().contains("UTF-16"));
    }
}
