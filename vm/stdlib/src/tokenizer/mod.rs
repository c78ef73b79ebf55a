//! The tokenizer, which is the compiler's own lexer.

extension!(tokenizer, TOKENIZER_MEMBERS, Extension { name: "tokenizer" });

pub mod ids;
pub mod object;

use ids::*;
use minivm_lang::StartMode;
use minivm_lang::error::{CompileError, ErrorKind};
use minivm_lang::lexer::{Lexer, TokenKind};
use minivm_lang::source::BEGINNING;

use crate::prelude::*;

const TOKEN_PARSE: i64 = 1;

register!(Constants(&[
    ("TOKEN_PARSE", Constant::Int(TOKEN_PARSE)),
    ("T_PAAMAYIM_NEKUDOTAYIM", Constant::Int(T_DOUBLE_COLON))
]));

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub id: i64,
    pub text: &'a [u8],
    pub line: u32,
    pub offset: u32,
}

fn is_ignorable(id: i64) -> bool {
    matches!(id, T_WHITESPACE | T_COMMENT | T_DOC_COMMENT | T_OPEN_TAG)
}

fn thrown(vm: &Vm, error: CompileError) -> Throw {
    vm.throw_at(if error.kind == ErrorKind::Parse { "ParseError" } else { "CompileError" }, error.message, error.line)
}

#[inline]
pub fn tokenize<'a>(vm: &Vm, code: &'a [u8], flags: i64, mut visit: impl FnMut(Token<'a>) -> Result<()>) -> Result<()> {
    let lexer = || Lexer::new(code, BEGINNING, StartMode::Html).map(|lexer| lexer.with_short_tags(vm.has_short_tags()));
    let names = match flags & TOKEN_PARSE {
        0 => Vec::new(),
        _ => {
            vm.check_stack_for_compiler()
                .and_then(|()| {
                    lexer().and_then(|lexer| minivm_lang::parse_with(code, lexer)).map_err(|error| thrown(vm, error))
                })?
                .keywords_as_names
        }
    };
    let mut lexer = lexer().map_err(|error| thrown(vm, error))?.lenient();
    // After `__halt_compiler` come three more tokens, and the rest is data.
    let mut left_before_data = None;
    loop {
        let token = lexer.next_token();
        let (text, line, offset) = (token.text(code), token.line, token.start);
        let id = match id_of(token.kind) {
            _ if token.kind == TokenKind::End => return Ok(()),
            _ if left_before_data == Some(0) => {
                return visit(Token { id: T_INLINE_HTML, text: &code[offset as usize..], line, offset });
            }
            _ if !names.is_empty() && names.binary_search(&offset).is_ok() => T_STRING,
            Some(id) => id,
            None => text.last().copied().unwrap_or_default().into(),
        };
        visit(Token { id, text, line, offset })?;
        vm.poll()?;
        left_before_data = match left_before_data {
            Some(left) => Some(left - u8::from(!is_ignorable(id))),
            None => (id == T_HALT_COMPILER).then_some(3),
        };
    }
}

/// Shares the texts that were seen lately, as most tokens repeat.
struct Texts([Option<Str>; 256]);

impl Texts {
    fn new() -> Self {
        Self([const { None }; 256])
    }

    #[inline]
    fn get(&mut self, text: &[u8]) -> Value {
        let [first, .., last] = *text else {
            return text.first().map_or_else(Str::empty, |&byte| Str::byte(byte)).into();
        };
        let hash =
            (text.len() as u8).wrapping_mul(29) ^ first.wrapping_mul(7) ^ last ^ text[text.len() / 2].rotate_left(3);
        match &mut self.0[usize::from(hash)] {
            Some(known) if **known == *text => known.clone().into(),
            entry => entry.insert(Str::new(text)).clone().into(),
        }
    }
}

#[builtin(stays_inside)]
fn token_get_all(vm: &Vm, code: &[u8], #[default(0)] flags: i64) -> Result<Array> {
    let (mut tokens, mut texts) = (Array::new(), Texts::new());
    tokenize(vm, code, flags, |Token { id, text, line, .. }| {
        tokens.push(match id {
            T_LNUMBER.. => Array::mixed([id.into(), texts.get(text), i64::from(line).into()]).into(),
            _ => texts.get(text),
        });
        Ok(())
    })?;
    Ok(tokens)
}

#[builtin(no_side_effects)]
fn token_name(id: i64) -> &'static str {
    name_of(id).unwrap_or("UNKNOWN")
}
