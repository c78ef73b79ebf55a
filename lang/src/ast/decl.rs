//! Declarations: functions, classes, their members, types and attributes.

use super::{Args, Bytes, Expr, Ident, Name, Pos, Stmt};

/// A function, method, closure, arrow function or property hook.
#[derive(Clone, Debug, PartialEq)]
pub struct Function {
    pub kind: FunctionKind,
    /// Empty for a closure or an arrow function.
    pub name: Ident,
    /// A closure can only be static.
    pub modifiers: Modifiers,
    pub returns_ref: bool,
    pub params: Vec<Param>,
    /// False only for a hook written without parentheses.
    pub has_param_list: bool,
    /// A closure's `use (..)`.
    pub uses: Vec<ClosureUse>,
    pub return_type: Option<Type>,
    pub body: FunctionBody,
    /// It contains a `yield` that belongs to no inner function.
    pub is_generator: bool,
    pub attributes: Vec<AttributeGroup>,
    pub doc_comment: Option<Bytes>,
    /// The line is that of `function` or `fn`.
    pub pos: Pos,
    pub end_line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FunctionKind {
    Function,
    Method,
    Closure,
    Arrow,
    Hook,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FunctionBody {
    /// A method or hook that ends in `;`.
    None,
    Block(Vec<Stmt>),
    /// What follows `=>` in an arrow function or a hook.
    Expr(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Param {
    pub name: Ident,
    pub ty: Option<Type>,
    pub default: Option<Expr>,
    pub by_ref: bool,
    pub variadic: bool,
    /// Any modifier, or a hook list, promotes the parameter to a property.
    pub modifiers: Modifiers,
    pub hooks: Option<Vec<Function>>,
    pub attributes: Vec<AttributeGroup>,
    pub doc_comment: Option<Bytes>,
    pub pos: Pos,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ClosureUse {
    pub name: Ident,
    pub by_ref: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// A class or a built-in type. The keywords `array`, `callable` and `static` are given in lower case.
    Name(Name),
    /// `?T`
    Nullable(Name),
    /// Each member is a `Name` or an `Intersection`.
    Union(Vec<Type>),
    Intersection(Vec<Name>),
}

impl Type {
    /// The position of the first name.
    pub fn pos(&self) -> Pos {
        match self {
            Type::Name(name) | Type::Nullable(name) => name.pos,
            Type::Union(members) => members.first().map(Type::pos).unwrap_or_default(),
            Type::Intersection(names) => names.first().map(|name| name.pos).unwrap_or_default(),
        }
    }
}

/// The modifiers as written: a member without a visibility has none here, and `var` is `PUBLIC`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers(u16);

impl Modifiers {
    pub const NONE: Self = Self(0);
    pub const PUBLIC: Self = Self(1);
    pub const PROTECTED: Self = Self(1 << 1);
    pub const PRIVATE: Self = Self(1 << 2);
    pub const PUBLIC_SET: Self = Self(1 << 3);
    pub const PROTECTED_SET: Self = Self(1 << 4);
    pub const PRIVATE_SET: Self = Self(1 << 5);
    pub const STATIC: Self = Self(1 << 6);
    pub const ABSTRACT: Self = Self(1 << 7);
    pub const FINAL: Self = Self(1 << 8);
    pub const READONLY: Self = Self(1 << 9);

    pub const VISIBILITY: Self = Self::PUBLIC.with(Self::PROTECTED).with(Self::PRIVATE);
    pub const SET_VISIBILITY: Self = Self::PUBLIC_SET.with(Self::PROTECTED_SET).with(Self::PRIVATE_SET);

    pub const fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Whether any of `other` is present.
    pub const fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }
}

/// `#[A, B(1)]`
#[derive(Clone, Debug, PartialEq)]
pub struct AttributeGroup {
    pub attributes: Vec<Attribute>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    pub name: Name,
    pub args: Args,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ClassDecl {
    pub kind: ClassKind,
    /// Absent for an anonymous class.
    pub name: Option<Ident>,
    pub modifiers: Modifiers,
    pub parent: Option<Name>,
    /// What a class or enum implements, or an interface extends.
    pub interfaces: Vec<Name>,
    /// The `int` of `enum E: int`.
    pub backing_type: Option<Type>,
    pub members: Vec<Member>,
    pub attributes: Vec<AttributeGroup>,
    pub doc_comment: Option<Bytes>,
    /// The line is that of `class`, `interface`, `trait` or `enum`.
    pub pos: Pos,
    pub end_line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassKind {
    Class,
    Interface,
    Trait,
    Enum,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Member {
    Method(Box<Function>),
    Properties(PropertyGroup),
    Consts(ConstGroup),
    Case(EnumCase),
    TraitUse(TraitUse),
}

/// `public int $a = 1, $b;`
#[derive(Clone, Debug, PartialEq)]
pub struct PropertyGroup {
    pub modifiers: Modifiers,
    pub ty: Option<Type>,
    pub items: Vec<Property>,
    pub attributes: Vec<AttributeGroup>,
    pub pos: Pos,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Property {
    pub name: Ident,
    pub default: Option<Expr>,
    /// An empty list is `{}`, which the compiler refuses.
    pub hooks: Option<Vec<Function>>,
    pub doc_comment: Option<Bytes>,
}

/// `public const int A = 1, B = 2;`
#[derive(Clone, Debug, PartialEq)]
pub struct ConstGroup {
    pub modifiers: Modifiers,
    pub ty: Option<Type>,
    pub items: Vec<ConstItem>,
    pub attributes: Vec<AttributeGroup>,
    pub pos: Pos,
}

/// `name = value` in a `const` or a `declare`.
#[derive(Clone, Debug, PartialEq)]
pub struct ConstItem {
    pub name: Ident,
    pub value: Expr,
    pub doc_comment: Option<Bytes>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct EnumCase {
    pub name: Ident,
    pub value: Option<Expr>,
    pub attributes: Vec<AttributeGroup>,
    pub doc_comment: Option<Bytes>,
}

/// `use A, B { .. }`
#[derive(Clone, Debug, PartialEq)]
pub struct TraitUse {
    pub traits: Vec<Name>,
    pub adaptations: Vec<TraitAdaptation>,
    pub pos: Pos,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TraitAdaptation {
    /// `A::method insteadof B, C;`
    Precedence { trait_name: Name, method: Ident, instead_of: Vec<Name> },
    /// `A::method as protected alias;`
    Alias { trait_name: Option<Name>, method: Ident, modifiers: Modifiers, alias: Option<Ident> },
}
