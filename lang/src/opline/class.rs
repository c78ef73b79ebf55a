//! Classes as they are declared, before they are linked with their parents, interfaces and traits.
//!
//! Every class name here is resolved: it has its namespace, no leading backslash, and its letter case as written.

use std::rc::Rc;

use super::{Code, Literal, TypeDeclaration};

pub type Name = Box<[u8]>;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ClassKind {
    #[default]
    Class,
    Interface,
    Trait,
    Enum,
}

/// From the most open to the most closed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    #[default]
    Public,
    Protected,
    Private,
}

/// With what is implied filled in: an interface's methods are abstract, a readonly class's properties readonly, an
/// enum final, and so on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    pub visibility: Visibility,
    pub is_static: bool,
    pub is_abstract: bool,
    pub is_final: bool,
    pub is_readonly: bool,
}

/// A constant expression.
#[derive(Clone, Debug)]
pub enum Initializer {
    Literal(Literal),
    /// Returns the value, when it is run in the scope of the declaring class.
    Code(Rc<Code>),
}

#[derive(Clone, Debug)]
pub struct Attribute {
    pub name: Name,
    pub arguments: Vec<(Option<Name>, Initializer)>,
}

impl Attribute {
    /// The one of `attributes` that is called `name`.
    pub fn find<'a>(attributes: &'a [Self], name: &str) -> Option<&'a Self> {
        attributes.iter().find(|attribute| attribute.name.eq_ignore_ascii_case(name.as_bytes()))
    }
}

#[derive(Debug, Default)]
pub struct ClassDeclaration {
    /// An anonymous class has PHP's name for it: `class@anonymous`, a zero byte, then its file, line and number.
    pub name: Name,
    pub kind: ClassKind,
    pub modifiers: Modifiers,
    pub line: u32,
    pub end_line: u32,
    pub doc_comment: Option<Box<[u8]>>,
    /// Whether the declaration is a statement of the file itself, and so may take effect before the file runs.
    pub is_top_level: bool,
    pub parent: Option<Name>,
    /// As written, which for an interface are those that it extends. Linking adds `Stringable` and those of enums.
    pub interfaces: Vec<Name>,
    pub traits: Vec<Name>,
    pub trait_rules: Vec<TraitRule>,
    /// The type of an enum's values.
    pub backing_type: Option<TypeDeclaration>,
    /// Enum cases included, in source order.
    pub constants: Vec<ConstantDeclaration>,
    /// Promoted ones included, in source order.
    pub properties: Vec<PropertyDeclaration>,
    /// Each has its own `modifiers`.
    pub methods: Vec<Rc<Code>>,
    pub attributes: Vec<Attribute>,
    /// How many of the script's diagnostics come before those of linking the class.
    pub diagnostics_before: usize,
}

impl ClassDeclaration {
    /// The interfaces that it names, and then those that it implies.
    pub fn interface_names(&self) -> Vec<&[u8]> {
        let mut names: Vec<&[u8]> = self.interfaces.iter().map(|name| &**name).collect();
        if self.kind == ClassKind::Enum {
            names.push(b"UnitEnum");
        }
        if self.backing_type.is_some() {
            names.push(b"BackedEnum");
        }
        if self.kind != ClassKind::Trait
            && self.methods.iter().any(|method| method.name.eq_ignore_ascii_case(b"__toString"))
            && !names.iter().chain([&&*self.name]).any(|name| name.eq_ignore_ascii_case(b"Stringable"))
        {
            names.push(b"Stringable");
        }
        names
    }

    /// Whether it takes effect before its script runs, provided that its parent is there by then.
    pub fn may_be_declared_early(&self) -> bool {
        self.is_top_level && self.traits.is_empty() && self.interface_names().is_empty()
    }
}

#[derive(Debug)]
pub enum TraitRule {
    /// `from::method insteadof excluded`.
    Precedence { from: Name, method: Name, excluded: Vec<Name> },
    /// `from::method as visibility alias`.
    Alias { from: Option<Name>, method: Name, visibility: Option<Visibility>, is_final: bool, alias: Option<Name> },
}

#[derive(Clone, Debug)]
pub struct ConstantDeclaration {
    pub name: Name,
    pub modifiers: Modifiers,
    pub declared_type: Option<TypeDeclaration>,
    /// For a case, its backing value if it has one.
    pub value: Option<Initializer>,
    pub is_case: bool,
    pub doc_comment: Option<Box<[u8]>>,
    pub attributes: Vec<Attribute>,
    pub line: u32,
}

#[derive(Clone, Debug)]
pub struct PropertyDeclaration {
    pub name: Name,
    pub modifiers: Modifiers,
    /// Who may write it: as declared with `(set)`, else at least protected if it is readonly, else its visibility.
    pub set_visibility: Visibility,
    pub declared_type: Option<TypeDeclaration>,
    /// With neither a default nor a type, and unless it is promoted, it starts as null.
    pub default: Option<Initializer>,
    pub is_promoted: bool,
    /// Hooks are methods called `$name::get` and `$name::set`.
    pub get: Option<Rc<Code>>,
    pub set: Option<Rc<Code>>,
    /// Whether it has hooks, none of which uses its stored value.
    pub is_virtual: bool,
    pub doc_comment: Option<Box<[u8]>>,
    pub attributes: Vec<Attribute>,
    pub line: u32,
}

impl PropertyDeclaration {
    /// One with no default, hooks or attributes.
    pub fn plain(
        name: Name,
        modifiers: Modifiers,
        set_visibility: Visibility,
        declared_type: Option<TypeDeclaration>,
        line: u32,
    ) -> Self {
        Self {
            name,
            modifiers,
            set_visibility,
            declared_type,
            default: None,
            is_promoted: false,
            get: None,
            set: None,
            is_virtual: false,
            doc_comment: None,
            attributes: Vec::new(),
            line,
        }
    }
}
