//! A compiled function or script: its oplines and the tables they index.

use std::ops::BitOr;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Attribute, ClassDeclaration, Initializer, Modifiers, Name, Opline};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CodeKind {
    /// The top level of a file or of evaluated code. Its variables belong to whoever runs it.
    #[default]
    Script,
    Function,
    /// A method, or a property's hook.
    Method,
    /// Starts with `EnterClosure`.
    Closure,
    /// A constant expression.
    Initializer,
}

#[derive(Debug, Default)]
pub struct Code {
    pub kind: CodeKind,
    /// A function's name as declared, with its namespace; a method's without its class; a closure's as PHP shows it,
    /// such as `{closure:file.php:3}`. Empty for a script. For a default or an attribute's argument, its source text.
    pub name: Box<[u8]>,
    pub line: u32,
    pub end_line: u32,
    pub doc_comment: Option<Box<[u8]>>,
    /// Never empty, and the last one does not fall through.
    pub oplines: Vec<Opline>,
    pub constants: Vec<Literal>,
    /// The names of the CVs, parameters first.
    pub variables: Vec<Box<[u8]>>,
    /// How many temporaries the frame needs, call windows included.
    pub temporaries: u32,
    pub parameters: Vec<Parameter>,
    /// The CV in which a caller leaves the arguments past the fixed parameters, and then the named ones that no parameter
    /// took, if there are any. Only a function that may use them has one.
    pub surplus: Option<u32>,
    /// One past the last parameter that must be given.
    pub required_parameters: u32,
    pub return_type: Option<TypeDeclaration>,
    pub jump_tables: Vec<JumpTable>,
    pub static_variables: u32,
    /// What `DeclareFunction` and `DeclareClosure` declare.
    pub functions: Vec<Rc<Code>>,
    /// The functions that a script declares before it starts to run.
    pub hoisted_functions: Vec<Rc<Code>>,
    /// What `DeclareClass` declares.
    pub classes: Vec<Rc<ClassDeclaration>>,
    /// Innermost first.
    pub handlers: Vec<Handler>,
    /// Of a method; of a closure, only `is_static`. An abstract method has parameters and a body that never runs.
    pub modifiers: Modifiers,
    /// The CVs into which `EnterClosure` copies what the closure captured, in order.
    pub captures: Vec<u32>,
    /// The names of the static variables, by number.
    pub static_names: Vec<Name>,
    /// Whether the code, or a closure within it, has `$this`.
    pub uses_this: bool,
    pub is_generator: bool,
    pub attributes: Vec<Attribute>,
    /// The attributes of those global constants that have any. See `DeclareConst`.
    pub constant_attributes: Vec<Vec<Attribute>>,
    pub returns_reference: bool,
    pub strict_types: bool,
    /// Whether the CVs can be reached by name: in a script, and in a function that has `$$x`, `include` or `eval`,
    /// or may call `compact`, `extract` or `get_defined_vars`.
    pub has_named_variables: bool,
}

impl Code {
    /// The functions, closures, methods, hooks and constant expressions that this code itself declares.
    pub fn nested(&self) -> Vec<&Code> {
        let mut nested: Vec<&Code> = self.hoisted_functions.iter().chain(&self.functions).map(|code| &**code).collect();
        for class in &self.classes {
            let values = class.constants.iter().map(|constant| &constant.value);
            for value in values.chain(class.properties.iter().map(|property| &property.default)) {
                if let Some(Initializer::Code(code)) = value {
                    nested.push(code);
                }
            }
            let hooks = class.properties.iter().flat_map(|property| property.get.iter().chain(&property.set));
            nested.extend(hooks.chain(&class.methods).map(|code| &**code));
        }
        nested
    }
}

/// What happens to an exception that an opline from `start` up to `end` throws.
///
/// Unwinding releases the held temporaries from `temporary` up, so a `try` statement takes its own first.
/// One `try` block may have several handlers: the oplines with which a jump leaves it lie between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handler {
    pub start: u32,
    pub end: u32,
    pub kind: HandlerKind,
    pub temporary: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandlerKind {
    /// Puts it in `temporary` and goes to this opline, where tests with `InstanceOf` end in a `Throw`.
    Catch(u32),
    /// Puts it in `temporary`, null in the one after, and goes to this opline. See `FastCall`.
    Finally(u32),
    /// Covers a `finally` block: an exception that waits in `temporary` becomes the new one's previous.
    InFinally,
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
    Array(Rc<[(Option<Literal>, Literal)]>),
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub by_reference: bool,
    pub variadic: bool,
    pub has_default: bool,
    /// For reflection only: a call evaluates the default with the function's own oplines.
    pub default: Option<Initializer>,
    /// The default, as the messages about signatures show it.
    pub default_text: Option<Box<[u8]>>,
    pub attributes: Vec<Attribute>,
    pub declared_type: Option<TypeDeclaration>,
    pub line: u32,
}

#[derive(Clone, Debug)]
pub struct TypeDeclaration {
    pub mask: TypeMask,
    /// An object also fits if it is an instance of every class in one of these lists. The names are resolved, except
    /// for `self`, `parent` and `static`, in lower case. `iterable` has `Traversable` here.
    pub classes: Vec<Vec<Name>>,
    /// The type as PHP's messages print it, class names included.
    pub text: Box<str>,
    /// Whether it was written as `iterable` or `?iterable`, which only reflection tells from a union.
    pub is_iterable: bool,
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
