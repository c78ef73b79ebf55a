//! Tests of the lexer and the parser, from source text to tokens, trees and errors.

mod errors;
mod limits;
mod mutations;
mod tokens;
mod trees;

use minivm_lang::ast::File;
use minivm_lang::error::CompileError;
use minivm_lang::{StartMode, parse};

/// Uses every production of the grammar.
const GRAMMAR: &[u8] = include_bytes!("grammar.php");

fn parse_code(source: &str) -> Result<File, CompileError> {
    parse(source.as_bytes(), StartMode::Code)
}

/// Makes a line for each source, with what `describe` says of it.
fn table(sources: &[&str], describe: impl Fn(&str) -> String) -> String {
    let one_line = |source: &str| source.replace('\n', "⏎").replace('\r', "␍").replace('\t', "⇥");
    sources.iter().map(|source| format!("{}  ~  {}\n", one_line(source), describe(source))).collect()
}
