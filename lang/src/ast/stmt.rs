//! Statements. A body is a list of statements, whether it was written with braces, with a colon, or bare.

use super::{AttributeGroup, Bytes, ClassDecl, ConstItem, Expr, Function, Ident, Name, Pos};

#[derive(Clone, Debug, PartialEq)]
pub struct Stmt {
    pub kind: StmtKind,
    pub pos: Pos,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StmtKind {
    /// A lone `;` or `?>`.
    Nop,
    Expr(Expr),
    /// `echo` or `<?=`.
    Echo(Vec<Expr>),
    /// Text outside the PHP tags.
    InlineHtml(Bytes),
    Block(Vec<Stmt>),
    /// The `if`, then each `elseif` or `else if`.
    If {
        branches: Vec<IfBranch>,
        otherwise: Option<Vec<Stmt>>,
    },
    While {
        condition: Box<Expr>,
        body: Vec<Stmt>,
    },
    DoWhile {
        body: Vec<Stmt>,
        condition: Box<Expr>,
    },
    For(Box<For>),
    Foreach(Box<Foreach>),
    Switch {
        subject: Box<Expr>,
        cases: Vec<SwitchCase>,
    },
    Break(Option<Expr>),
    Continue(Option<Expr>),
    Return(Option<Expr>),
    Try(Box<Try>),
    Goto(Ident),
    Label(Ident),
    /// Each is a `Var` or a `VarVar`.
    Global(Vec<Expr>),
    Static(Vec<StaticVar>),
    Unset(Vec<Expr>),
    /// `declare(..);` has no body.
    Declare {
        directives: Vec<ConstItem>,
        body: Option<Vec<Stmt>>,
    },
    Function(Box<Function>),
    /// A class, interface, trait or enum.
    Class(Box<ClassDecl>),
    Const {
        attributes: Vec<AttributeGroup>,
        items: Vec<ConstItem>,
    },
    /// `namespace A;` has no body, and `namespace { .. }` no name.
    Namespace {
        name: Option<Box<Name>>,
        body: Option<Vec<Stmt>>,
    },
    /// A group is spelled out: `use A\{B, C}` imports `A\B` and `A\C`.
    Use(Vec<UseItem>),
    /// `__halt_compiler();`, with the offset of the data after it.
    HaltCompiler {
        data_offset: usize,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct IfBranch {
    pub condition: Expr,
    pub body: Vec<Stmt>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct For {
    pub init: Vec<Expr>,
    pub conditions: Vec<Expr>,
    pub step: Vec<Expr>,
    pub body: Vec<Stmt>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Foreach {
    pub subject: Expr,
    pub key: Option<ForeachTarget>,
    pub value: ForeachTarget,
    pub body: Vec<Stmt>,
}

/// The grammar allows a reference or a list for the key too; the compiler does not.
#[derive(Clone, Debug, PartialEq)]
pub struct ForeachTarget {
    pub target: Expr,
    pub by_ref: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SwitchCase {
    /// Absent for `default`.
    pub test: Option<Expr>,
    pub body: Vec<Stmt>,
    /// Written `case 1;`, which PHP deprecates while compiling.
    pub ends_with_semicolon: bool,
    pub pos: Pos,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Try {
    pub body: Vec<Stmt>,
    pub catches: Vec<Catch>,
    pub finally: Option<Finally>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Catch {
    pub classes: Vec<Name>,
    pub variable: Option<Ident>,
    pub body: Vec<Stmt>,
    pub pos: Pos,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Finally {
    pub body: Vec<Stmt>,
    pub pos: Pos,
}

#[derive(Clone, Debug, PartialEq)]
pub struct StaticVar {
    pub name: Ident,
    pub initial: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct UseItem {
    pub kind: UseKind,
    /// The full name, without a leading `\`.
    pub name: Bytes,
    pub alias: Option<Ident>,
    pub pos: Pos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UseKind {
    Class,
    Function,
    Const,
}
