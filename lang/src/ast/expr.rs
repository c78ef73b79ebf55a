//! Expressions.

use super::{Bytes, ClassDecl, Function, Ident, Name, Pos};

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub pos: Pos,
    /// Written directly inside parentheses. PHP cares for nested ternaries, for an arrow function after `|>` and for
    /// `(A::$b)()`. Parentheses do not end a `?->` chain.
    pub parenthesized: bool,
}

// Literals with hundreds of thousands of elements are made of these.
const _: () = assert!(size_of::<Expr>() <= 56);

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Int(i64),
    Float(f64),
    /// A quoted string, heredoc or nowdoc without variables, its escapes decoded.
    String(Bytes),
    /// A string with variables. The literal parts are non-empty `String`s.
    Interpolated(Vec<Expr>),
    /// `` `ls $dir` ``, holding a `String` or an `Interpolated`.
    ShellExec(Box<Expr>),
    /// `[..]`, `array(..)` or `list(..)`, as a value or as a target. `None` is a skipped element, as in `[, $b]`;
    /// a trailing comma adds none.
    Array {
        items: Vec<Option<ArrayItem>>,
        syntax: ArraySyntax,
    },
    /// Also `true`, `false` and `null`.
    Const(Name),
    MagicConst(MagicConst),

    /// `$name`, without the `$`. Includes `$this` and the superglobals.
    Var(Bytes),
    /// `$$name` or `${name}`.
    VarVar(Box<Expr>),
    /// `base[index]` or `base[]`.
    Index {
        base: Box<Expr>,
        index: Option<Box<Expr>>,
    },
    /// `object->name` or `object?->name`. A plain name is a `String`, here and in the other members.
    Prop {
        object: Box<Expr>,
        name: Box<Expr>,
        nullsafe: bool,
    },
    /// `A::$b` has the name `String("b")`, and `A::$$b` has `Var("b")`.
    StaticProp {
        class: Box<ClassRef>,
        name: Box<Expr>,
    },
    /// `A::B` or `A::{name}`.
    ClassConst {
        class: Box<ClassRef>,
        name: Box<Expr>,
    },
    /// `A::class`
    ClassName(Box<ClassRef>),
    /// `"${name}"`, `"${name[0]}"` (`variable_variable` is false) or `"${expr}"`, which PHP deprecates while compiling.
    /// `variable` is the `Var`, `Index` or `VarVar` that is meant.
    DollarBrace {
        variable: Box<Expr>,
        variable_variable: bool,
    },

    /// `exit`, `die` and `clone(..)` with an argument list are calls of the fully qualified `exit` and `clone`.
    Call {
        callee: Box<Callee>,
        args: Box<Args>,
    },
    MethodCall {
        object: Box<Expr>,
        name: Box<Expr>,
        args: Box<Args>,
        nullsafe: bool,
    },
    StaticCall {
        class: Box<ClassRef>,
        name: Box<Expr>,
        args: Box<Args>,
    },
    /// `new A` has an empty argument list.
    New {
        class: Box<ClassRef>,
        args: Box<Args>,
    },
    NewAnonymous {
        class: Box<ClassDecl>,
        args: Box<Args>,
    },
    /// `function () {..}` or `fn () => ..`; see [`Function::kind`].
    Closure(Box<Function>),

    Unary {
        op: UnaryOp,
        operand: Box<Expr>,
    },
    Cast {
        to: CastType,
        operand: Box<Expr>,
    },
    IncDec {
        op: IncDecOp,
        target: Box<Expr>,
    },
    /// `first op operand op operand ..`, grouped from the left. `rest` is not empty, and its operators share one
    /// precedence level, so a chain of `&&`, `||`, `.` or `|>` holds nothing else.
    Binary {
        first: Box<Expr>,
        rest: Vec<(BinaryOp, Expr)>,
    },
    /// `value ?? fallback`
    Coalesce {
        value: Box<Expr>,
        fallback: Box<Expr>,
    },
    /// `then` is absent in `a ?: b`.
    Ternary {
        condition: Box<Expr>,
        then: Option<Box<Expr>>,
        otherwise: Box<Expr>,
    },
    InstanceOf {
        value: Box<Expr>,
        class: Box<ClassRef>,
    },

    /// An `Array` as the target destructures.
    Assign {
        target: Box<Expr>,
        value: Box<Expr>,
    },
    /// `target = &source`
    AssignRef {
        target: Box<Expr>,
        source: Box<Expr>,
    },
    /// `target op= value`, for an arithmetic, bitwise or concatenation operator.
    AssignOp {
        op: BinaryOp,
        target: Box<Expr>,
        value: Box<Expr>,
    },
    /// `target ??= value`
    AssignCoalesce {
        target: Box<Expr>,
        value: Box<Expr>,
    },

    /// Not empty.
    Isset(Vec<Expr>),
    Empty(Box<Expr>),
    Include {
        kind: IncludeKind,
        operand: Box<Expr>,
    },
    /// `clone $a` or `clone($a)`.
    Clone(Box<Expr>),
    Print(Box<Expr>),
    Throw(Box<Expr>),
    Yield {
        key: Option<Box<Expr>>,
        value: Option<Box<Expr>>,
    },
    YieldFrom(Box<Expr>),
    Match {
        subject: Box<Expr>,
        arms: Vec<MatchArm>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct ArrayItem {
    pub key: Option<Box<Expr>>,
    pub value: Expr,
    pub by_ref: bool,
    /// `...value`
    pub spread: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArraySyntax {
    /// `[..]`
    Short,
    /// `array(..)`
    Long,
    /// `list(..)`
    List,
}

/// The class in `new`, `instanceof` or before `::`.
#[derive(Clone, Debug, PartialEq)]
pub enum ClassRef {
    Name(Name),
    Expr(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Callee {
    Name(Name),
    Expr(Expr),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Args {
    pub list: Vec<Arg>,
    /// `f(...)`, which makes a closure. The list is then empty.
    pub first_class_callable: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Arg {
    pub name: Option<Ident>,
    pub value: Expr,
    /// `...value`
    pub spread: bool,
}

impl Arg {
    pub fn is_positional(&self) -> bool {
        self.name.is_none() && !self.spread
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct MatchArm {
    /// Empty for `default`.
    pub conditions: Vec<Expr>,
    pub body: Expr,
    pub pos: Pos,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MagicConst {
    Line,
    File,
    Dir,
    Class,
    Trait,
    Method,
    Function,
    Property,
    Namespace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Minus,
    Not,
    BitNot,
    /// `@`
    Silence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CastType {
    Int,
    Float,
    String,
    Bool,
    Array,
    Object,
    /// No longer supported, which the compiler reports.
    Unset,
    /// Only as a whole statement, or as a whole expression in the head of a `for`.
    Void,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IncDecOp {
    PreInc,
    PreDec,
    PostInc,
    PostDec,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    Pow,
    Concat,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    Equal,
    NotEqual,
    Identical,
    NotIdentical,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Spaceship,
    /// `&&` or `and`
    And,
    /// `||` or `or`
    Or,
    /// `xor`
    Xor,
    /// `|>`
    Pipe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IncludeKind {
    Include,
    IncludeOnce,
    Require,
    RequireOnce,
    Eval,
}
