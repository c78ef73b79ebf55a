//! From source text to oplines. Every sample also goes through the flow checker.

mod flow;
mod limits;
mod listings;
mod messages;
mod objects;

use minivm_lang::error::CompileError;
use minivm_lang::{Compiled, StartMode};

fn try_compile(source: &str) -> Result<Compiled, CompileError> {
    let file = minivm_lang::parse(source.as_bytes(), StartMode::Code)?;
    minivm_lang::compile(&file, b"test.php", false)
}

#[track_caller]
fn compile(source: &str) -> minivm_lang::opline::Code {
    let script = try_compile(source).unwrap().script;
    minivm_lang::flow::check(&script).unwrap();
    script
}
