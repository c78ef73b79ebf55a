//! PHP source to tokens, syntax tree and oplines, for minivm.
mod compile;
pub mod flow;
pub mod opline;

pub use compile::{Compiled, Precedents, compile, compile_after, is_compiled_away};

pub mod ast;
pub mod error;
pub mod lexer;
mod parser;
pub mod source;

pub use lexer::StartMode;
pub use parser::{parse, parse_file, parse_with};
