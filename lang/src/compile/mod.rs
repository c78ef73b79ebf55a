//! Syntax tree to oplines, in one pass that keeps PHP's order of evaluation, line numbers and compile-time messages.
//!
//! Temporaries are a stack. An expression that starts with `base` as the lowest free temporary yields a literal, a CV
//! or the temporary `base`, and leaves nothing above it. A CV is not copied: it is read when its consumer runs.

mod assign;
mod attributes;
mod builder;
mod call;
mod class;
mod closure;
mod commuting;
mod condition;
mod constant;
mod exceptions;
mod export;
mod expr;
mod file;
mod fold;
mod function;
mod generator;
mod intrinsic;
mod joining;
mod jumps;
mod magic;
mod method;
mod names;
mod object;
mod place;
mod property;
mod stmt;
mod switch;
mod types;

pub use intrinsic::is_compiled_away;

use rustc_hash::FxHashSet;

use crate::ast::{self, Pos};
use crate::error::{CompileError, Diagnostic};
use crate::opline::{Code, Literal, Operand};
use builder::{Builder, Label};

#[derive(Debug)]
pub struct Compiled {
    pub script: Code,
    /// The parser's, and then the compiler's.
    pub diagnostics: Vec<Diagnostic>,
    /// Where the data after `__halt_compiler();` starts.
    pub halt_offset: Option<usize>,
    /// [`Precedents::numbered_classes`] for the next script.
    pub numbered_classes: u32,
}

/// What earlier scripts have left behind, as far as that shows in what PHP compiles.
#[derive(Clone, Copy)]
pub struct Precedents<'a> {
    /// PHP numbers each class that is not declared before its script runs. An anonymous one has its number in its name.
    pub numbered_classes: u32,
    pub has_class: &'a dyn Fn(&[u8]) -> bool,
    pub has_constant: &'a dyn Fn(&[u8]) -> bool,
}

/// Compiles a file, or the code of an `eval`, by itself. `path` is what `__FILE__` gives.
pub fn compile(file: &ast::File, path: &[u8], is_eval: bool) -> std::result::Result<Compiled, CompileError> {
    compile_after(
        Precedents { numbered_classes: 0, has_class: &|_| false, has_constant: &|_| false },
        file,
        path,
        is_eval,
    )
}

/// Like [`compile`], for a script that joins others.
pub fn compile_after(
    precedents: Precedents,
    file: &ast::File,
    path: &[u8],
    is_eval: bool,
) -> std::result::Result<Compiled, CompileError> {
    let mut compiler = Compiler {
        path,
        file,
        diagnostics: file.diagnostics.clone(),
        names: names::Names::default(),
        layout: file::Layout::default(),
        out: Builder::default(),
        body: Body::default(),
        class: None,
        precedents,
        early_classes: FxHashSet::default(),
        hook_uses_storage: false,
        is_repeating: false,
        ticks: 0,
    };
    let (outcome, halt_offset) = (compiler.script(is_eval), compiler.halt_offset());
    let (diagnostics, numbered_classes) = (compiler.diagnostics, compiler.precedents.numbered_classes);
    match outcome {
        Ok(()) => Ok(Compiled { script: compiler.out.finish(), diagnostics, halt_offset, numbered_classes }),
        Err(error) => Err(CompileError { diagnostics, ..*error }),
    }
}

/// The error is boxed to keep the frames of the recursive walk small.
type Result<T> = std::result::Result<T, Box<CompileError>>;

struct Compiler<'a> {
    path: &'a [u8],
    file: &'a ast::File,
    diagnostics: Vec<Diagnostic>,
    names: names::Names,
    layout: file::Layout,
    /// The function or script in hand.
    out: Builder,
    body: Body<'a>,
    class: Option<Box<class::ClassScope<'a>>>,
    precedents: Precedents<'a>,
    /// The classes so far that will be declared before the script runs, in lower case.
    early_classes: FxHashSet<Vec<u8>>,
    /// Whether a hook of the property in hand has used that property's stored value.
    hook_uses_storage: bool,
    /// Whether a default is being compiled for the second time.
    is_repeating: bool,
    /// The statements for each tick, or 0 outside `declare(ticks)`.
    ticks: u32,
}

/// What the statements of one function or script share.
#[derive(Default)]
struct Body<'a> {
    /// Absent in a script, and between the members of a class.
    function: Option<&'a ast::Function>,
    /// What `__METHOD__` gives.
    name: Vec<u8>,
    hook: Option<function::Hook<'a>>,
    /// In a parameter's default, whose type is checked early only if it is written out.
    in_default: bool,
    /// Among the arguments of a call that [may be frameless](Compiler::frameless_fallback), where no other call is.
    in_frameless_call: bool,
    /// Where a `?->` in the chain in hand goes when it meets null.
    chain_exit: Option<Label>,
    jumps: jumps::Jumps<'a>,
    static_names: FxHashSet<&'a [u8]>,
}

/// What an expression yields. A literal stays out of the constant table while it may still be folded.
enum Value {
    Literal(Literal),
    Operand(Operand),
}

impl From<Operand> for Value {
    fn from(operand: Operand) -> Self {
        Self::Operand(operand)
    }
}

impl Value {
    fn string(bytes: &[u8]) -> Self {
        Self::Literal(Literal::String(bytes.into()))
    }
}

/// Joins text and source bytes, which need not be UTF-8, into a message.
macro_rules! message {
    ($($part:expr),+ $(,)?) => { [$(AsRef::<[u8]>::as_ref(&$part)),+].concat() };
}
use message;

fn fatal<T>(message: impl Into<Vec<u8>>, pos: Pos) -> Result<T> {
    Err(Box::new(CompileError::fatal(message, pos)))
}

impl Compiler<'_> {
    fn warn(&mut self, message: impl Into<Vec<u8>>, line: u32) {
        self.diagnostics.push(Diagnostic::warning(message, line));
    }

    fn compile_warning(&mut self, message: impl Into<Vec<u8>>, line: u32) {
        self.diagnostics.push(Diagnostic::compile_warning(message, line));
    }

    fn deprecate(&mut self, message: impl Into<Vec<u8>>, line: u32) {
        self.diagnostics.push(Diagnostic::deprecated(message, line));
    }
}
