//! How builtins are declared to the VM. `#[builtin]` writes these from a function's signature.

mod argument;
mod call;
mod handlers;
mod result;

pub use argument::{Argument, ArrayVariable, OneOf, types};
pub use call::Expected;
pub(crate) use handlers::WriteProperty;
pub use handlers::{ComputedProperties, Elements, Handlers, Probe, Step, Stepping, or_null};
pub use minivm_lang::opline::{ClassKind, Visibility};
pub use result::{OrFalse, Return};

use crate::{Array, Object, Reference, Source, Tag, Throw, Value, Vm};

/// Static tables, so that a builtin costs nothing until a script names it.
pub struct Library {
    pub functions: &'static [&'static [Builtin]],
    pub classes: &'static [&'static [BuiltinClass]],
    pub constants: &'static [&'static [(&'static str, Constant)]],
    /// Names, each with the version that deprecated it and the reason.
    pub deprecated_constants: &'static [(&'static str, &'static str)],
    /// Finds and reads a file for `include`, given its name, the keyword, and whether it is to be included only once.
    pub read_included: fn(&Vm, &[u8], &'static str, bool) -> Result<Inclusion, Throw>,
    /// Closes one stream that was released while destructors could not run and has an id above this. Says whether it did.
    pub close_leftover_stream: fn(&Vm, i64) -> Result<bool, Throw>,
    /// Gives the system's log a message with a priority.
    pub log_to_system: fn(&Vm, i64, &[u8]),
    /// The extension in which PHP has a function or class that this library lacks.
    pub extension_of: fn(Missing, &[u8]) -> Option<&'static str>,
    /// Whether the return type of `Class::method` is one that PHP gained late, so that ignoring it is only deprecated.
    pub is_tentative: fn(&[u8]) -> bool,
}

/// What a name that was not found should have been.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missing {
    Function,
    Class,
}

/// What has come of looking for a file to include.
pub enum Inclusion {
    Read(Source),
    /// It is to be included once, and has been.
    Known,
    /// A warning has said why.
    Failed,
}

#[derive(Clone, Copy, Debug)]
pub enum Constant {
    Bool(bool),
    Int(i64),
    Float(f64),
    String(&'static str),
    /// Made when a script first names it.
    Computed(fn(&Vm) -> Value),
}

impl Constant {
    pub fn value(self, vm: &Vm) -> Value {
        match self {
            Self::Bool(value) => value.into(),
            Self::Int(value) => value.into(),
            Self::Float(value) => value.into(),
            Self::String(value) => value.into(),
            Self::Computed(compute) => compute(vm),
        }
    }
}

/// A class that is parsed and linked when a script first names it.
pub struct BuiltinClass {
    pub name: &'static str,
    /// Its declaration in PHP, with empty method bodies. Inheritance is checked against these signatures.
    pub declaration: &'static str,
    /// One for each method that is not abstract, called `Class::method`, of which only the part after `::` counts.
    pub methods: &'static [Builtin],
    /// The message of the `Error` that `new` throws, if it does.
    pub refuses_new: Option<&'static str>,
    pub is_cloneable: bool,
    pub is_serializable: bool,
    /// Whether setting a property that it does not declare is an error.
    pub refuses_dynamic_properties: bool,
    /// What `var_dump` and `print_r` show in place of the properties.
    pub debug_info: Option<DebugInfo>,
    /// What `(array)` gives, and `==` compares, in place of the properties.
    pub elements: Option<fn(&Object) -> Array>,
    /// The element that `$object[$key][...] = ` writes through, unless a subclass has its own `offsetGet`.
    pub bind_element: Option<BindElement>,
    /// Runs in place of a destructor, on an object that has asked for one.
    pub finalize: Option<Finalize>,
    pub handlers: Option<&'static Handlers>,
}

pub type DebugInfo = fn(&Vm, &Object) -> Result<Array, Throw>;
pub type BindElement = fn(&Vm, &Object, &Value) -> Result<Reference, Throw>;
pub type Finalize = fn(&Vm, &Object) -> Result<(), Throw>;

impl BuiltinClass {
    pub const fn new(name: &'static str, declaration: &'static str, methods: &'static [Builtin]) -> Self {
        let (refuses_new, debug_info, finalize) = (None, None, None);
        Self {
            name,
            declaration,
            methods,
            refuses_new,
            is_cloneable: true,
            is_serializable: true,
            refuses_dynamic_properties: false,
            debug_info,
            elements: None,
            bind_element: None,
            finalize,
            handlers: None,
        }
    }
}

pub struct Builtin {
    /// In lower case, unless it is a method's.
    pub name: &'static str,
    pub parameters: &'static [Parameter],
    pub effects: Effects,
    /// The form that a trace may use in place of the call.
    pub inline: Option<Inline>,
    /// Checks the number and types of the arguments, then does the work. Never returns a reference.
    pub run: fn(&Call) -> Result<Value, Throw>,
}

pub struct Parameter {
    pub name: &'static str,
    pub by_reference: bool,
    /// A parameter by reference that also takes a plain value without complaint, as that of `extract` does.
    pub accepts_value: bool,
    pub optional: bool,
    pub variadic: bool,
    /// A variadic parameter that also takes the named arguments that no other does.
    pub takes_names: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effects {
    /// The result depends on the arguments, its object and the settings alone, and nothing changes. It may warn or throw. A trace
    /// calls it without a frame, under [`Vm::speculate`], and so may call it twice.
    None,
    /// It changes only its arguments by reference or its object's state, and does so after anything that can warn or throw.
    /// Only a method may free anything. A trace calls it in the same way.
    Last,
    Anything,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inline {
    Abs,
    Ceil,
    Chr,
    Count,
    Floatval,
    Floor,
    Intdiv,
    Intval,
    IsArray,
    IsBool,
    IsFloat,
    IsInt,
    IsNull,
    IsObject,
    IsString,
    KeyExists,
    Max,
    Min,
    Ord,
    Sqrt,
    Strlen,
}

impl Inline {
    /// The type that the builtin does nothing but test for.
    #[inline(always)]
    pub const fn tested_tag(self) -> Option<Tag> {
        Some(match self {
            Self::IsArray => Tag::Array,
            Self::IsBool => Tag::Bool,
            Self::IsFloat => Tag::Float,
            Self::IsInt => Tag::Int,
            Self::IsNull => Tag::Null,
            Self::IsObject => Tag::Object,
            Self::IsString => Tag::String,
            _ => return None,
        })
    }
}

/// One call of a builtin.
pub struct Call<'a> {
    pub vm: &'a Vm,
    pub builtin: &'static Builtin,
    /// One that named arguments skipped is undefined. One for a parameter by reference is a reference, unless the
    /// parameter accepts a value; no other is.
    pub arguments: &'a [Value],
    /// For a method, the object, or the class that a static one was called on. Otherwise undefined.
    pub context: &'a Value,
    /// Whether the caller declared `strict_types`.
    pub strict: bool,
}
