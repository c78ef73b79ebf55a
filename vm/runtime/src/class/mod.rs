//! Classes, linked with their parents, interfaces and traits. A class and its members are never freed, so oplines and
//! traces keep their addresses.

mod autoload;
mod declare;
mod link;
mod names;
mod table;
mod values;

use std::cell::{Cell, OnceCell};
use std::ops::Deref;
use std::ptr;
use std::rc::Rc;

pub use autoload::Autoloader;
use indexmap::IndexMap;
use minivm_lang::opline::{ClassDeclaration, ConstantDeclaration, PropertyDeclaration};
pub use minivm_lang::opline::{ClassKind, Visibility};
use rustc_hash::FxBuildHasher;
pub(crate) use table::ClassTable;
pub use table::Row;

use crate::builtin::{BuiltinClass, Handlers};
use crate::{Array, Function, Str, Value, Variable};

pub type ByName<T> = IndexMap<Str, &'static T, FxBuildHasher>;

pub struct Class {
    pub name: Str,
    pub declaration: Rc<ClassDeclaration>,
    /// `None` for a builtin class.
    pub file: Option<Str>,
    pub parent: Option<&'static Class>,
    /// Set by linking, since members point back to their class.
    members: OnceCell<Members>,
    /// The slots of a new object, once [`Vm::instantiate`](crate::Vm::instantiate) has evaluated them.
    pub defaults: OnceCell<Box<[Value]>>,
    /// The same for any class, abstract or not. Once it is set, so are the constants and the static properties.
    initial_slots: OnceCell<Box<[Value]>>,
    /// The cases of a backed enum, by their values.
    cases: OnceCell<Array>,
    /// What `(array)` makes of an object whose slots all hold null.
    pub(crate) cast_template: OnceCell<Array>,
    /// [`Class::listed_properties`], if any has hooks.
    pub(crate) hooked_listing: OnceCell<Vec<&'static Property>>,
    names: names::Names,
}

/// Inherited ones included.
#[derive(Default)]
pub struct Members {
    pub interfaces: Vec<&'static Class>,
    /// Those that the class itself uses.
    pub traits: Vec<&'static Class>,
    /// Static ones too, and a parent's private ones unless the class declares the name again.
    pub properties: ByName<Property>,
    /// The property in each slot of an object. A parent's come first, and keep their places.
    pub slots: Vec<&'static Property>,
    /// By name in lower case; a parent's private ones too.
    pub methods: ByName<Function>,
    pub constants: ByName<ClassConstant>,
    pub magic: Magic,
    pub interfaces_known: KnownInterfaces,
    /// The builtin class that this is, or is derived from.
    pub builtin: Option<&'static BuiltinClass>,
    pub(crate) handlers: Option<&'static Handlers>,
    pub allows_dynamic_properties: bool,
    /// Whether nothing but its declarations and its magic methods decides what a property's name means.
    pub has_plain_properties: bool,
    /// Whether it has any method that an opline may [call by itself](crate::interpreter::ImplicitCall).
    pub has_accessors: bool,
    /// Whether every slot has a public property without hooks.
    pub has_only_public_slots: bool,
    /// Unless a subclass overrides a method of `ArrayAccess`.
    pub elements: Option<crate::builtin::Elements>,
    /// Likewise.
    pub has_values_by_id: bool,
    /// That of its [iteration handlers](Class::iteration_handlers).
    pub step: Option<crate::builtin::Step>,
    /// Whether it has ever had one, so that writing to an undefined slot may have to run an initializer.
    pub has_lazy_objects: Cell<bool>,
}

impl Members {
    /// About how many bytes its tables take.
    fn footprint(&self) -> usize {
        const ROW: usize = 40;
        let rows = self.properties.capacity() + self.methods.capacity() + self.constants.capacity();
        let lists = self.interfaces.capacity() + self.slots.capacity();
        rows * ROW + lists * size_of::<usize>()
    }
}

#[derive(Clone, Copy, Default)]
pub struct Magic {
    pub construct: Option<&'static Function>,
    pub destruct: Option<&'static Function>,
    pub get: Option<&'static Function>,
    pub set: Option<&'static Function>,
    pub isset: Option<&'static Function>,
    pub unset: Option<&'static Function>,
    pub call: Option<&'static Function>,
    pub call_static: Option<&'static Function>,
    pub invoke: Option<&'static Function>,
    pub to_string: Option<&'static Function>,
    pub clone: Option<&'static Function>,
    pub debug_info: Option<&'static Function>,
    pub offset_get: Option<&'static Function>,
    pub offset_set: Option<&'static Function>,
    pub offset_exists: Option<&'static Function>,
    pub offset_unset: Option<&'static Function>,
    pub count: Option<&'static Function>,
    pub rewind: Option<&'static Function>,
    pub get_iterator: Option<&'static Function>,
    /// `next`, `valid`, `current` and `key`.
    pub iterator: Option<[&'static Function; 4]>,
    pub has_hooks: bool,
}

/// Which of the interfaces that the engine acts on the class implements.
#[derive(Clone, Copy, Default)]
pub struct KnownInterfaces {
    pub array_access: bool,
    pub countable: bool,
    pub iterator: bool,
    pub iterator_aggregate: bool,
    pub throwable: bool,
}

pub struct Property {
    pub name: Str,
    /// The class that declares it, or uses the trait that does.
    pub class: &'static Class,
    /// The first ancestor to declare it, which decides who may see it if it is protected.
    pub origin: &'static Class,
    pub declaration: PropertyDeclaration,
    pub storage: PropertyStorage,
    /// Inherited ones included.
    pub get: Option<&'static Function>,
    pub set: Option<&'static Function>,
    /// What reads and writes it, if the library does.
    pub native: Option<&'static crate::builtin::Virtual>,
    /// A class or interface whose instances have been found to fit its type.
    pub accepted: Cell<Option<&'static Class>>,
}

#[derive(Clone, Copy)]
pub enum PropertyStorage {
    Slot(u32),
    /// Undefined until [`Vm::initialize_statics`](crate::Vm::initialize_statics), and after if it has no default.
    Static(&'static Variable),
    Virtual,
}

pub struct ClassConstant {
    pub name: Str,
    pub class: &'static Class,
    pub declaration: ConstantDeclaration,
    /// Set on first use.
    pub value: OnceCell<Value>,
    is_being_evaluated: Cell<bool>,
    is_being_reported: Cell<bool>,
}

impl Deref for Class {
    type Target = Members;

    #[inline(always)]
    fn deref(&self) -> &Members {
        self.members.get().expect("the class has been linked")
    }
}

impl PartialEq for Class {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }
}

impl Class {
    pub const NAME_OFFSET: usize = std::mem::offset_of!(Self, name);

    /// The name as messages print it, which for an anonymous class stops at its zero byte.
    pub fn display_name(&self) -> &[u8] {
        self.name.split(|&byte| byte == 0).next().unwrap_or_default()
    }

    pub fn kind(&self) -> ClassKind {
        self.declaration.kind
    }

    /// `class`, `interface`, `trait` or `enum`.
    pub fn kind_name(&self) -> &'static str {
        kind_name(self.kind())
    }

    /// The kind as it starts a sentence.
    fn kind_title(&self) -> String {
        let (initial, rest) = self.kind_name().split_at(1);
        initial.to_uppercase() + rest
    }

    /// The file's name, which is empty for a builtin class.
    fn source(&self) -> Str {
        self.file.clone().unwrap_or_default()
    }

    pub fn is_anonymous(&self) -> bool {
        self.name.contains(&0)
    }

    /// This class, then its parent, and so on.
    pub fn lineage(&'static self) -> impl Iterator<Item = &'static Class> {
        std::iter::successors(Some(self), |class| class.parent)
    }

    /// `instanceof`.
    #[inline(always)]
    pub fn is_a(&'static self, other: &Class) -> bool {
        self == other
            || match other.kind() {
                ClassKind::Interface => self.interfaces.contains(&other),
                _ => self.lineage().any(|class| class == other),
            }
    }

    pub fn is_builtin(&self, name: &str) -> bool {
        self.file.is_none() && *self.name == *name.as_bytes()
    }

    /// The method called `name`, in any letter case and whatever its visibility.
    pub fn method(&self, name: &[u8]) -> Option<&'static Function> {
        if !name.iter().any(u8::is_ascii_uppercase) {
            return self.methods.get(name).copied();
        }
        let mut buffer = [0; 48];
        let Some(lower) = buffer.get_mut(..name.len()) else {
            return self.methods.get(&*name.to_ascii_lowercase()).copied();
        };
        lower.iter_mut().zip(name).for_each(|(lower, byte)| *lower = byte.to_ascii_lowercase());
        self.methods.get(&*lower).copied()
    }
}

/// Whether code in `scope` may use a member that `class` declares, and that `origin` first declared.
pub fn is_visible(
    visibility: Visibility,
    class: &Class,
    origin: &'static Class,
    scope: Option<&'static Class>,
) -> bool {
    match visibility {
        Visibility::Public => true,
        Visibility::Private => scope == Some(class),
        Visibility::Protected => scope.is_some_and(|scope| scope.is_a(origin) || origin.is_a(scope)),
    }
}

pub fn visibility_name(visibility: Visibility) -> &'static str {
    match visibility {
        Visibility::Public => "public",
        Visibility::Protected => "protected",
        Visibility::Private => "private",
    }
}

fn kind_name(kind: ClassKind) -> &'static str {
    match kind {
        ClassKind::Class => "class",
        ClassKind::Interface => "interface",
        ClassKind::Trait => "trait",
        ClassKind::Enum => "enum",
    }
}
