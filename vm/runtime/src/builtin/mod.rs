//! How builtins are declared to the VM. `#[builtin]` and `#[class]` write these from Rust's signatures.

mod argument;
mod call;
mod declaration;
mod effects;
mod handlers;
mod library;
mod result;
mod setting;

pub use argument::{Argument, ArrayVariable, OneOf, types};
pub(crate) use handlers::WriteProperty;
pub use handlers::{ComputedProperties, Elements, Handlers, Probe, Step, Stepping, or_null};
pub use library::{Constant, Extension, Found, Inclusion, Index, Library, Member, Missing};
pub use minivm_lang::opline::{ClassKind, Visibility};
pub use result::{OrFalse, Return};
pub use setting::Setting;

use crate::ops::TypeMask;
use crate::{Tag, Throw, Value, Vm};

/// A class that is linked when a script first names it. `#[class]` says what the fields mean.
pub struct BuiltinClass {
    pub name: &'static str,
    /// What stands before the name, such as `final class`.
    pub keywords: &'static str,
    pub extends: Option<&'static str>,
    pub implements: Option<&'static str>,
    pub attribute: Option<&'static str>,
    pub cases: &'static [(&'static str, Option<&'static str>)],
    pub constants: &'static [(&'static str, Constant)],
    pub properties: &'static [&'static str],
    pub methods: &'static [Builtin],
    pub handlers: Option<&'static Handlers>,
}

impl BuiltinClass {
    pub fn kind(&self) -> ClassKind {
        match self.keywords {
            "interface" => ClassKind::Interface,
            "enum" => ClassKind::Enum,
            _ => ClassKind::Class,
        }
    }

    /// Its own method that is spelled so.
    pub fn method(&self, name: &[u8]) -> Option<&'static Builtin> {
        self.methods.iter().find(|method| method.name.as_bytes()[self.name.len() + "::".len()..] == *name)
    }

    /// For `alias!`: its own method whose name in Rust this is.
    pub const fn aliased(&self, name: &str) -> &'static Builtin {
        let mut index = 0;
        while !have_same_letters(self.methods[index].name.split_at(self.name.len() + "::".len()).1, name) {
            index += 1;
        }
        &self.methods[index]
    }
}

/// Apart from case and underscores, though not those that a name starts with.
const fn have_same_letters(one: &str, other: &str) -> bool {
    let (mut one, mut other) = (one.as_bytes(), other.as_bytes());
    if (one[0] == b'_') != (other[0] == b'_') {
        return false;
    }
    loop {
        match (one, other) {
            ([b'_', rest @ ..], _) => one = rest,
            (_, [b'_', rest @ ..]) => other = rest,
            ([a, after_a @ ..], [b, after_b @ ..]) if a.eq_ignore_ascii_case(b) => (one, other) = (after_a, after_b),
            _ => return one.is_empty() && other.is_empty(),
        }
    }
}

/// `#[builtin]` says more of the fields.
pub struct Builtin {
    /// In lower case, or else `Class::method`.
    pub name: &'static str,
    pub parameters: &'static [Parameter],
    /// What its Rust type can give.
    pub result: TypeMask,
    pub declared_result: Option<&'static str>,
    pub is_tentative: bool,
    /// Keywords, each with a space after it.
    pub modifiers: Option<&'static str>,
    pub deprecated: Option<&'static str>,
    /// `{}` stands for its name.
    pub no_discard: Option<&'static str>,
    pub effects: Effects,
    pub stays_inside: bool,
    /// The form that a trace may use in place of the call.
    pub inline: Option<Inline>,
    /// Checks the number and types of the arguments, then does the work. Never returns a reference.
    pub run: fn(&Call) -> Result<Value, Throw>,
}

impl Builtin {
    /// What the macros start from.
    pub const ABSTRACT: Self = Self {
        name: "",
        parameters: &[],
        result: TypeMask::MIXED,
        declared_result: None,
        is_tentative: false,
        modifiers: None,
        deprecated: None,
        no_discard: None,
        effects: Effects::Anything,
        stays_inside: false,
        inline: None,
        run: |call| unreachable!("{} is abstract", call.builtin.name),
    };

    /// Without any class.
    pub fn own_name(&self) -> &'static str {
        self.name.rsplit("::").next().unwrap_or_default()
    }
}

pub struct Parameter {
    pub name: &'static str,
    /// What its Rust type takes.
    pub types: TypeMask,
    /// The builtin class that an object has to be an instance of.
    pub class: Option<&'static str>,
    pub declared: Option<&'static str>,
    /// As PHP spells it. An optional parameter without one cannot be skipped.
    pub default: Option<&'static str>,
    pub by_reference: bool,
    /// A parameter by reference that also takes a plain value without complaint, as that of `extract` does.
    pub accepts_value: bool,
    pub optional: bool,
    pub variadic: bool,
    /// A variadic parameter that also takes the named arguments that no other does.
    pub takes_names: bool,
    pub is_sensitive: bool,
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
