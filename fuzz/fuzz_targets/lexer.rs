//! The tokens, with whitespace and comments, cover the source exactly, up to its end or a located error.
#![no_main]

use minivm_fuzz::{check_diagnostics, check_error, last_line};
use minivm_lang::lexer::{Lexer, TokenKind};
use minivm_lang::{StartMode, source};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    check(text, StartMode::Html);
    check(text.strip_prefix(b"<?php").unwrap_or(text), StartMode::Code);
});

fn check(text: &[u8], mode: StartMode) {
    let mut lexer = Lexer::new(text, source::BEGINNING, mode).expect("the source is small");
    let (mut offset, mut line, last_line) = (0, 1, last_line(text));
    // A token may be empty, but not many in a row.
    for _ in 0..2 * text.len() + 2 {
        let token = lexer.next_token();
        assert!(token.start == offset && token.end >= offset && token.end as usize <= text.len(), "{token:?}");
        assert!((line..=last_line).contains(&token.line) && token.end_line <= last_line, "{token:?}");
        (offset, line) = (token.end, token.line);
        match token.kind {
            TokenKind::End => assert_eq!(offset as usize, text.len()),
            TokenKind::Invalid => check_error(lexer.error().expect("an invalid token has a cause"), text),
            _ => continue,
        }
        assert_eq!(lexer.next_token().kind, token.kind);
        return check_diagnostics(lexer.diagnostics(), text);
    }
    panic!("the lexer makes no progress");
}
