//! How builtins are declared to the VM. `#[builtin]` and `#[class]` write these from Rust's signatures.

mod argument;
mod call;
mod cursor;
mod declaration;
mod direct;
mod effects;
mod handlers;
mod held;
mod library;
mod result;
mod setting;

pub use argument::{Argument, ArrayVariable, OneOf, types};
pub use cursor::{Cursor, Pacing};
pub use direct::{Attempt, Direct, Given};
pub(crate) use handlers::WriteProperty;
pub use handlers::{
    Cast, ComputedProperties, Elements, Handlers, Operators, Overloads, Part, Probe, Step, Stepping, Virtual, or_null,
};
pub use held::Held;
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
    pub virtuals: &'static [Virtual],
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

/// `#[builtin]` says more of the fields. The loader has to write to every page that holds an address, so there are few.
pub struct Builtin {
    /// In lower case, or else `Class::method`.
    pub name: &'static str,
    pub parameters: &'static [Parameter],
    /// The words of all its parameters.
    pub text: &'static str,
    /// What its Rust type can give.
    pub result: TypeMask,
    pub is_tentative: bool,
    pub notes: &'static Notes,
    pub effects: Effects,
    pub stays_inside: bool,
    /// The form that a trace may use in place of the call.
    pub inline: Option<Inline>,
    /// Checks the number and types of the arguments, then does the work. Never returns a reference.
    pub run: fn(&Call) -> Result<Value, Throw>,
    pub direct: Option<Direct>,
}

/// What few builtins have.
pub struct Notes {
    pub declared_result: Option<&'static str>,
    /// Keywords, each with a space after it.
    pub modifiers: Option<&'static str>,
    pub deprecated: Option<&'static str>,
    /// `{}` stands for its name.
    pub no_discard: Option<&'static str>,
    pub takes_object: bool,
}

impl Notes {
    pub const NONE: Self =
        Self { declared_result: None, modifiers: None, deprecated: None, no_discard: None, takes_object: false };
}

impl Builtin {
    /// What the macros start from.
    pub const ABSTRACT: Self = Self {
        name: "",
        parameters: &[],
        result: TypeMask::MIXED,
        text: "",
        is_tentative: false,
        notes: &Notes::NONE,
        direct: None,
        effects: Effects::Anything,
        stays_inside: false,
        inline: None,
        run: |call| unreachable!("{} is abstract", call.builtin.name),
    };

    /// Without any class.
    pub fn own_name(&self) -> &'static str {
        self.name.rsplit("::").next().unwrap_or_default()
    }

    /// Those of the parameter at `index`.
    #[inline]
    pub fn words(&self, index: usize) -> Words {
        let word = |span: Option<(u16, u16)>| span.map(|(start, len)| &self.text[start.into()..][..len.into()]);
        let [name, class, declared, default] = self.parameters[index].words.map(word);
        Words { name: name.unwrap_or("arguments"), class, declared, default }
    }
}

pub struct Words {
    pub name: &'static str,
    /// The builtin class that an object has to be an instance of.
    pub class: Option<&'static str>,
    pub declared: Option<&'static str>,
    /// As PHP spells it. An optional parameter without one cannot be skipped.
    pub default: Option<&'static str>,
}

pub struct Parameter {
    /// Where each of its [`Words`] starts in the builtin's text, and how long it is.
    pub words: [Option<(u16, u16)>; 4],
    /// What its Rust type takes.
    pub types: TypeMask,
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
    /// The result depends on the arguments, its object, the settings and what is defined, and nothing changes. It may warn or
    /// throw. A trace calls it without a frame, under [`Vm::speculate`], and so may call it twice.
    None,
    /// It changes only its arguments by reference or its object's state, and does so after anything that can warn or throw.
    /// A trace calls it in the same way.
    Last,
    Anything,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inline {
    Abs,
    Ceil,
    Chr,
    Count,
    Defined,
    EndsWith,
    Floatval,
    Floor,
    FunctionExists,
    InArray,
    Intdiv,
    Intval,
    IsArray,
    IsBool,
    IsFloat,
    IsInt,
    IsNull,
    IsObject,
    IsScalar,
    IsString,
    KeyExists,
    Max,
    Min,
    Ord,
    Sqrt,
    StartsWith,
    Strlen,
    Substr,
}

impl Inline {
    /// Whether it costs little with any arguments. The others have a form only for some constants.
    pub const fn is_small(self) -> bool {
        !matches!(
            self,
            Self::Defined | Self::EndsWith | Self::FunctionExists | Self::InArray | Self::StartsWith | Self::Substr
        )
    }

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
