//! A compiled function or script: its oplines and the tables they index.

use std::ops::BitOr;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Opline;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CodeKind {
    /// The top level of a file or of evaluated code. Its variables belong to whoever runs it.
    #[default]
    Script,
    Function,
}

#[derive(Debug, Default)]
pub struct Code {
    pub kind: CodeKind,
    /// A function's name as declared, with its namespace. Empty for a script.
    pub name: Box<[u8]>,
    pub line: u32,
    /// Never empty, and the last one does not fall through.
    pub oplines: Vec<Opline>,
    pub constants: Vec<Literal>,
    /// The names of the CVs, parameters first.
    pub variables: Vec<Box<[u8]>>,
    /// How many temporaries the frame needs, call windows included.
    pub temporaries: u32,
    pub parameters: Vec<Parameter>,
    /// One past the last parameter that must be given.
    pub required_parameters: u32,
    pub return_type: Option<TypeDeclaration>,
    pub jump_tables: Vec<JumpTable>,
    pub static_variables: u32,
    /// The functions that `DeclareFunction` declares.
    pub functions: Vec<Rc<Code>>,
    /// The functions that a script declares before it starts to run.
    pub hoisted_functions: Vec<Rc<Code>>,
    pub returns_reference: bool,
    pub strict_types: bool,
    /// Whether the CVs can be reached by name: in a script, and in a function that has `$$x`, `include` or `eval`,
    /// or may call `compact`, `extract` or `get_defined_vars`.
    pub has_named_variables: bool,
}

/// A value known at compile time.
#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Null,
    Bool(bool),
    Int(i64),
    Float(f64),
    String(Box<[u8]>),
    /// Elements in source order. A key is an `Int` or a `String`, not yet normalized; adding them never fails.
    Array(Vec<(Option<Literal>, Literal)>),
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub by_reference: bool,
    pub variadic: bool,
    pub has_default: bool,
    pub declared_type: Option<TypeDeclaration>,
    pub line: u32,
}

#[derive(Clone, Debug)]
pub struct TypeDeclaration {
    pub mask: TypeMask,
    /// The type as PHP's messages print it, class names included.
    pub text: Box<str>,
}

/// A set of built-in types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TypeMask(pub u32);

impl TypeMask {
    pub const NULL: Self = Self(1);
    pub const FALSE: Self = Self(1 << 1);
    pub const TRUE: Self = Self(1 << 2);
    pub const INT: Self = Self(1 << 3);
    pub const FLOAT: Self = Self(1 << 4);
    pub const STRING: Self = Self(1 << 5);
    /// Also what `iterable` allows besides objects.
    pub const ARRAY: Self = Self(1 << 6);
    pub const OBJECT: Self = Self(1 << 7);
    pub const RESOURCE: Self = Self(1 << 8);
    pub const CALLABLE: Self = Self(1 << 9);
    pub const VOID: Self = Self(1 << 10);
    pub const NEVER: Self = Self(1 << 11);
    pub const BOOL: Self = Self(Self::FALSE.0 | Self::TRUE.0);
    pub const MIXED: Self = Self((1 << 9) - 1);

    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for TypeMask {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// The targets of a `switch` or `match` whose labels are all literals. Covers a type if it has a label of that type.
#[derive(Debug, Default)]
pub struct JumpTable {
    pub ints: FxHashMap<i64, u32>,
    pub strings: FxHashMap<Box<[u8]>, u32>,
    pub default: u32,
}
