//! The extensions, and finding what they have by name.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{Builtin, BuiltinClass, Setting};
use crate::{Source, Throw, Value, Vm};

/// Static tables, so that a builtin costs nothing until a script names it.
pub struct Library {
    pub extensions: &'static [&'static Extension],
    /// Finds and reads a file for `include`, given its name, the keyword, and whether it is to be included only once.
    pub read_included: fn(&Vm, &[u8], &'static str, bool) -> Result<Inclusion, Throw>,
    /// Closes one stream that was released while destructors could not run and has an id above this. Says whether it did.
    pub close_leftover_stream: fn(&Vm, i64) -> Result<bool, Throw>,
    /// Gives the system's log a message with a priority.
    pub log_to_system: fn(&Vm, i64, &[u8]),
    /// The extension in which PHP has a function or class that this library lacks.
    pub extension_of: fn(&Library, Missing, &[u8]) -> Option<&'static str>,
    pub index: Index,
}

pub struct Extension {
    /// As PHP spells it.
    pub name: &'static str,
    /// Other extensions, each with "Required" or "Optional".
    pub needs: &'static [(&'static str, &'static str)],
    /// In no order.
    pub members: fn() -> &'static [Member],
    pub follow_setting: Option<FollowSetting>,
    pub unpack_script: Option<UnpackScript>,
    /// Where it is not PHP's.
    pub version: Option<&'static str>,
    /// What `phpinfo()` says of it, beside that it is enabled.
    pub facts: &'static [(&'static str, &'static str)],
    /// Whether it has so little of PHP's that it does not count as loaded.
    pub is_partial: bool,
}

/// Gives the script to run in place of a file that is an archive.
pub type UnpackScript = fn(&Vm, &Source) -> Result<Option<Source>, Throw>;

/// Hears that a setting of any extension has been changed, or else restored. Returns the warnings that are due.
pub type FollowSetting = fn(&Vm, &[u8], bool) -> Vec<Vec<u8>>;

pub enum Member {
    Function(&'static Builtin),
    Class(&'static BuiltinClass),
    Constants(&'static [(&'static str, Constant)]),
    Settings(&'static [Setting]),
    /// Wrappers or filters, of a type that is the library's own affair.
    Streams(&'static (dyn Any + Sync)),
}

/// What a name that was not found should have been.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Missing {
    Function,
    Class,
    Constant,
}

/// What has come of looking for a file to include.
pub enum Inclusion {
    Read(std::rc::Rc<Source>),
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
    /// With the version that deprecated it, and the reason after a comma.
    Deprecated(&'static Constant, &'static str),
}

impl Constant {
    pub fn value(self, vm: &Vm) -> Value {
        match self {
            Self::Bool(value) => value.into(),
            Self::Int(value) => value.into(),
            Self::Float(value) => value.into(),
            Self::String(value) => value.into(),
            Self::Computed(compute) => compute(vm),
            Self::Deprecated(constant, _) => constant.value(vm),
        }
    }
}

impl Extension {
    /// What `extension!` starts from.
    pub const EMPTY: Self = Self {
        name: "",
        needs: &[],
        members: || &[],
        follow_setting: None,
        unpack_script: None,
        version: None,
        facts: &[],
        is_partial: false,
    };

    pub fn functions(&self) -> impl Iterator<Item = &'static Builtin> + use<> {
        (self.members)().iter().filter_map(|member| if let Member::Function(own) = member { Some(*own) } else { None })
    }

    pub fn classes(&self) -> impl Iterator<Item = &'static BuiltinClass> + use<> {
        (self.members)().iter().filter_map(|member| if let Member::Class(own) = member { Some(*own) } else { None })
    }

    pub fn constants(&self) -> impl Iterator<Item = &'static (&'static str, Constant)> + use<> {
        (self.members)().iter().flat_map(|member| if let Member::Constants(own) = member { *own } else { &[] })
    }

    pub fn settings(&self) -> impl Iterator<Item = &'static Setting> + use<> {
        (self.members)().iter().flat_map(|member| if let Member::Settings(own) = member { *own } else { &[] })
    }
}

/// A name whose letter case does not count.
struct Caseless<'a>(&'a [u8]);

impl PartialEq for Caseless<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(other.0)
    }
}

impl Eq for Caseless<'_> {}

impl Hash for Caseless<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        const CASE_BITS: u64 = u64::from_ne_bytes([0x20; 8]);
        let (words, rest) = self.0.as_chunks();
        words.iter().for_each(|&word| hasher.write_u64(u64::from_ne_bytes(word) | CASE_BITS));
        hasher.write_u64(rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)) | CASE_BITS);
    }
}

/// A member, and the extension that has it.
pub type Found<T> = (&'static T, &'static Extension);
type Table<K, T> = OnceLock<FxHashMap<K, Found<T>>>;

/// Each table is made when a name of its kind is first asked for.
pub struct Index {
    functions: Table<Caseless<'static>, Builtin>,
    classes: Table<Caseless<'static>, BuiltinClass>,
    constants: Table<&'static [u8], Constant>,
    settings: Table<&'static [u8], Setting>,
}

impl Index {
    pub const fn new() -> Self {
        Self {
            functions: OnceLock::new(),
            classes: OnceLock::new(),
            constants: OnceLock::new(),
            settings: OnceLock::new(),
        }
    }
}

impl Default for Index {
    fn default() -> Self {
        Self::new()
    }
}

impl Library {
    fn table<'a, K: Hash + Eq, T, Entries: Iterator<Item = (K, &'static T)>>(
        &self,
        table: &'a Table<K, T>,
        entries: impl Fn(&Extension) -> Entries,
    ) -> &'a FxHashMap<K, Found<T>> {
        table.get_or_init(|| {
            let count = self.extensions.iter().map(|extension| entries(extension).count()).sum();
            let mut table = FxHashMap::with_capacity_and_hasher(count, Default::default());
            for &extension in self.extensions {
                table.extend(entries(extension).map(|(name, member)| (name, (member, extension))));
            }
            debug_assert_eq!(table.len(), count, "a name is declared twice");
            table
        })
    }

    pub fn function(&self, name: &[u8]) -> Option<Found<Builtin>> {
        let entries = |own: &Extension| own.functions().map(|function| (Caseless(function.name.as_bytes()), function));
        self.table(&self.index.functions, entries).get(&Caseless(name)).copied()
    }

    pub fn class(&self, name: &[u8]) -> Option<Found<BuiltinClass>> {
        let entries = |own: &Extension| own.classes().map(|class| (Caseless(class.name.as_bytes()), class));
        self.table(&self.index.classes, entries).get(&Caseless(name)).copied()
    }

    pub fn constant(&self, name: &[u8]) -> Option<Found<Constant>> {
        let entries = |own: &Extension| own.constants().map(|(name, constant)| (name.as_bytes(), constant));
        self.table(&self.index.constants, entries).get(name).copied()
    }

    pub fn setting(&self, name: &[u8]) -> Option<Found<Setting>> {
        let entries = |own: &Extension| own.settings().map(|setting| (setting.name.as_bytes(), setting));
        self.table(&self.index.settings, entries).get(name).copied()
    }

    pub fn loaded(&self) -> impl Iterator<Item = &'static Extension> + use<> {
        self.extensions.iter().copied().filter(|extension| !extension.is_partial)
    }

    pub fn extension(&self, name: &[u8]) -> Option<&'static Extension> {
        self.loaded().find(|extension| name.eq_ignore_ascii_case(extension.name.as_bytes()))
    }
}
