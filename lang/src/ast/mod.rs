//! The syntax tree of a PHP file: plain owned data, with bytes for names and strings.
//!
//! The tree holds whatever PHP's grammar accepts. What PHP rejects only while compiling (`[1, , 2]`, `break $n`,
//! `(unset) $x`, `isset(1)`) is kept as written, for the compiler to refuse. Names are not resolved.
//!
//! No path from the root to a leaf passes more than [`MAX_NESTING`] statements and expressions, so a walk may recurse.
//! What is long in real programs (operator chains, `elseif` chains, literals) is flat and does not count.

mod decl;
mod expr;
mod stmt;

pub use decl::*;
pub use expr::*;
pub use stmt::*;

use crate::error::Diagnostic;

/// The greatest height of a tree. A recursive walk can spend 2 KiB on each level and use half of an 8 MiB stack.
pub const MAX_NESTING: u32 = 2000;

pub type Bytes = Box<[u8]>;

/// Where a node is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pos {
    /// The line that PHP's own tree gives the node, which is the one that messages print. For most nodes that is
    /// the line of the first child, not of the first token: `return\n$x;` is on the line of `$x`.
    pub line: u32,
    /// The offset of the node's first byte.
    pub offset: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct File {
    pub stmts: Vec<Stmt>,
    /// The line on which the source ends.
    pub end_line: u32,
    /// Warnings and deprecations from reading the source, in order.
    pub diagnostics: Vec<Diagnostic>,
    /// The offsets of the keywords that name something, in order.
    pub keywords_as_names: Vec<u32>,
}

/// An unqualified name as written: a declared function or class, a member, a label, a variable without its `$`.
#[derive(Clone, Debug, PartialEq)]
pub struct Ident {
    pub text: Bytes,
    pub pos: Pos,
}

/// A name that refers to a class, function or constant. `self`, `parent`, `static`, `true`, `null`, `int` and the
/// like are unqualified names.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    /// Without the leading `\` or `namespace\`.
    pub text: Bytes,
    pub kind: NameKind,
    pub pos: Pos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    /// `A`
    Unqualified,
    /// `A\B`
    Qualified,
    /// `\A\B`
    FullyQualified,
    /// `namespace\A`
    Relative,
}
