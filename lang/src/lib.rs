//! PHP source to tokens, syntax tree and oplines, for minivm.
pub mod flow;
pub mod opline;

pub mod ast;
pub mod error;
