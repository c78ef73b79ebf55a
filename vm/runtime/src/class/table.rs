//! Finding classes by name. A builtin one is compiled and linked when it is first looked up.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::Rc;

use indexmap::IndexMap;
use minivm_lang::opline::{ClassDeclaration, Name};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::Autoloader;
use super::link::{Check, Linker};
use crate::builtin::BuiltinClass;
use crate::vm::with_lower_case;
use crate::{Array, Class, Str, Throw, Vm, bytes};

/// How far the declaration of a name has come. Autoloaders run between the stages.
#[derive(Clone)]
pub(super) enum Entry {
    /// Its ancestors are being loaded. Only the checks of signatures see it.
    Announced(Rc<ClassDeclaration>, Str),
    /// Its signatures wait for other classes, which may extend it meanwhile.
    Linked(&'static Class),
    Ready(&'static Class),
}

/// A row of the table, as scripts can list it.
pub enum Row {
    /// A class of the script's under its name, or any class under an alias in lower case.
    Named(Str, &'static Class),
    Builtin,
    NotReady,
}

const RECENT_BUILTINS: usize = 31;

type RecentBuiltin = Cell<Option<(&'static str, &'static Class)>>;

#[derive(Default)]
pub(crate) struct ClassTable {
    /// By name or alias in lower case, in order of declaration.
    pub(super) entries: RefCell<IndexMap<Name, Entry, FxBuildHasher>>,
    /// The classes that are ready, by their names as declared, which is how most code spells them.
    by_spelling: RefCell<FxHashMap<&'static [u8], &'static Class>>,
    /// Some classes under names that scripts have computed. An array finds them quickly, since a string keeps its hash.
    by_string: RefCell<Option<Array>>,
    /// By the address of the name that Rust has asked for.
    recent_builtins: [RecentBuiltin; RECENT_BUILTINS],
    /// Anonymous classes and those declared early. Each keeps its declaration at that address.
    pub(super) by_declaration: RefCell<FxHashMap<*const ClassDeclaration, &'static Class>>,
    /// How many classes the compiler has numbered.
    pub numbered: Cell<u32>,
    /// The checks that each `Linked` class waits for.
    pub(super) waiting: RefCell<FxHashMap<*const Class, Vec<Check>>>,
    /// The classes that those checks need.
    pub(super) wanted: RefCell<VecDeque<Name>>,
    pub(super) autoloaders: RefCell<Vec<Rc<Autoloader>>>,
    /// The names, in lower case, that autoloaders are at work on.
    pub(super) autoloading: RefCell<FxHashSet<Name>>,
}

impl ClassTable {
    pub(super) fn set(&self, name: &[u8], entry: Entry) {
        if let Entry::Ready(class) = entry {
            self.by_spelling.borrow_mut().insert(&class.name, class);
        }
        self.entries.borrow_mut().insert(name.to_ascii_lowercase().into(), entry);
    }

    pub(super) fn remove(&self, name: &[u8]) {
        self.entries.borrow_mut().shift_remove(&*name.to_ascii_lowercase());
    }
}

pub(super) fn unqualified(name: &[u8]) -> &[u8] {
    name.strip_prefix(b"\\").unwrap_or(name)
}

impl Vm {
    /// The class called `name`, in any letter case and with or without a leading backslash, if it is declared or
    /// builtin. Runs no PHP code, and is quick.
    pub fn class(&self, name: &[u8]) -> Option<&'static Class> {
        let known = self.classes.by_spelling.borrow().get(name).copied();
        known.or_else(|| match self.class_entry(unqualified(name))? {
            Entry::Ready(class) => Some(class),
            _ => None,
        })
    }

    /// [`Vm::class`], for a name that may be asked for again.
    #[inline]
    pub fn class_named(&self, name: &Str) -> Option<&'static Class> {
        const REMEMBERED: usize = 4096;
        let known = self.classes.by_string.borrow().as_ref().and_then(|known| known.get(name)?.as_class());
        known.or_else(|| {
            let (class, mut known) = (self.class(name)?, self.classes.by_string.borrow_mut());
            let known = known.get_or_insert_with(|| Array::for_any_keys(0));
            if known.len() < REMEMBERED {
                known.insert(name, class.into());
            }
            Some(class)
        })
    }

    pub(super) fn class_entry(&self, name: &[u8]) -> Option<Entry> {
        let known = with_lower_case(name, name.len(), |key| self.classes.entries.borrow().get(key).cloned());
        known.or_else(|| Some(Entry::Ready(self.link_builtin(self.library().class(name)?.0))))
    }

    #[cold]
    fn link_builtin(&self, builtin: &'static BuiltinClass) -> &'static Class {
        let linked = Linker::new(self, &builtin.declaration(), Str::from(builtin.name), None).and_then(|mut linker| {
            linker.link(Some(builtin))?;
            Ok(linker.class)
        });
        let class = linked.unwrap_or_else(|error| panic!("{} does not link: {error:?}", builtin.name));
        self.name_class(&class.name, class);
        class
    }

    /// Makes `class` usable under `name`.
    pub(super) fn name_class(&self, name: &[u8], class: &'static Class) {
        // A row of the table, with its key.
        const ROW_BYTES: usize = 96;
        crate::permanent::count(ROW_BYTES + name.len());
        self.classes.set(name, Entry::Ready(class));
        if class.magic.destruct.is_some() {
            self.expect_destructors();
        }
        self.tell_jit(crate::Definition::Class(name, class));
    }

    /// A class that the library is sure to have.
    #[inline]
    pub fn builtin_class(&self, name: &'static str) -> &'static Class {
        let recent = &self.classes.recent_builtins[name.as_ptr().addr() % RECENT_BUILTINS];
        recent
            .get()
            .filter(|&(known, _)| std::ptr::eq(known, name))
            .map_or_else(|| self.find_builtin_class(name, recent), |(_, class)| class)
    }

    #[cold]
    fn find_builtin_class(&self, name: &'static str, recent: &RecentBuiltin) -> &'static Class {
        let class = self.class(name.as_bytes()).unwrap_or_else(|| panic!("the library has no class {name}"));
        recent.set(Some((name, class)));
        class
    }

    /// Like [`Vm::class`], but tries the autoloaders.
    pub fn load_class(&self, name: &[u8]) -> Result<Option<&'static Class>, Throw> {
        if let Some(class) = self.class(name) {
            return Ok(Some(class));
        }
        self.autoload(unqualified(name))?;
        Ok(self.class(name))
    }

    /// Like [`Vm::load_class`], but throws `Class "Name" not found`.
    pub fn require_class(&self, name: &[u8]) -> Result<&'static Class, Throw> {
        self.load_class(name)?
            .ok_or_else(|| self.not_found(bytes!["Class \"", name, "\" not found"], crate::Missing::Class, name))
    }

    /// The rows of the table from `first` on. One that is ready never changes, and stays put if all before it are ready.
    pub fn declared_classes(&self, first: usize) -> Vec<Row> {
        let row = |(key, entry): (&Name, &Entry)| match *entry {
            Entry::Ready(class) if !class.name.eq_ignore_ascii_case(key) => Row::Named(Str::new(key), class),
            Entry::Ready(class) if class.file.is_some() => Row::Named(class.name.clone(), class),
            Entry::Ready(_) => Row::Builtin,
            Entry::Announced(..) | Entry::Linked(_) => Row::NotReady,
        };
        self.classes.entries.borrow()[first..].iter().map(row).collect()
    }

    /// Gives a class another name, or warns that the name is taken. Says whether it did.
    pub fn alias_class(&self, class: &'static Class, alias: &[u8]) -> Result<bool, Throw> {
        let alias = unqualified(alias);
        if self.class_entry(alias).is_some() {
            return self.warning(Entry::Ready(class).redeclaration(Some(alias))).map(|()| false);
        }
        self.name_class(alias, class);
        Ok(true)
    }
}

impl Entry {
    pub(super) fn declaration(&self) -> &ClassDeclaration {
        match self {
            Self::Announced(declaration, _) => declaration,
            Self::Linked(class) | Self::Ready(class) => &class.declaration,
        }
    }

    /// The message for a second declaration of this entry's name, or of `alias`.
    pub(super) fn redeclaration(&self, alias: Option<&[u8]>) -> Vec<u8> {
        let (declaration, file) = match self {
            Self::Announced(declaration, file) => (declaration, Some(file)),
            Self::Linked(class) | Self::Ready(class) => (&class.declaration, class.file.as_ref()),
        };
        let place = file.map(|file| bytes![" (previously declared in ", file, format!(":{})", declaration.line)]);
        let name = alias.unwrap_or(&declaration.name);
        bytes!["Cannot redeclare ", super::kind_name(declaration.kind), " ", name, place.unwrap_or_default()]
    }
}
