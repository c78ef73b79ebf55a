//! The functions and constants that a script can name.

use std::cell::{Cell, RefCell};
use std::ptr;
use std::rc::Rc;

use indexmap::IndexMap;
use minivm_lang::opline::{Attribute, Code};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::builtin::{Builtin, Constant};
use crate::interpreter::Literals;
use crate::{Array, Function, Library, Missing, Str, Throw, Value, Vm, bytes, permanent};

/// The constant that has a value of its own in each file with `__halt_compiler`.
const HALT_OFFSET: &[u8] = b"__COMPILER_HALT_OFFSET__";

/// Nothing is ever removed, and entries are boxed, so oplines and traces may keep their addresses.
type Table<T> = RefCell<IndexMap<Box<[u8]>, Box<T>, FxBuildHasher>>;

/// A constant that has attributes.
struct Attributed {
    subject: Vec<u8>,
    code: Rc<Code>,
    /// Into the code's `constant_attributes`.
    index: usize,
    file: Str,
    /// The attribute's own arguments may name the constant.
    is_being_raised: Cell<bool>,
}

pub(super) struct Definitions {
    library: &'static Library,
    /// By name in lower case. A builtin is entered when it is first looked up.
    functions: Table<&'static Function>,
    /// The builtins that `disable_functions` names, in lower case.
    disabled: RefCell<FxHashSet<Box<[u8]>>>,
    /// Some functions, under names that scripts have computed. An array finds them quickly, since a string keeps its hash.
    by_spelling: RefCell<Array>,
    /// By name, with the namespace in lower case. Likewise.
    constants: Table<Value>,
    /// By the address of the constant.
    attributed: RefCell<FxHashMap<*const Value, Rc<Attributed>>>,
    /// Likewise, where each of the script's own was defined.
    files: RefCell<FxHashMap<*const Value, Str>>,
    /// Likewise, the builtin ones that are deprecated: each one's name, and since when.
    deprecated: RefCell<FxHashMap<*const Value, (Str, &'static str)>>,
    /// By the name of the file.
    halt_offsets: Table<Value>,
    /// The builtin constants whose deprecation is being raised, which an error handler may name again.
    being_raised: RefCell<FxHashSet<*const Value>>,
    pub(super) literals: Rc<Literals>,
}

impl Definitions {
    pub fn new(library: &'static Library) -> Self {
        let (functions, constants, attributed, files, halt_offsets, being_raised, literals) = Default::default();
        Self {
            library,
            deprecated: RefCell::default(),
            disabled: RefCell::default(),
            by_spelling: RefCell::new(Array::for_any_keys(0)),
            functions,
            constants,
            attributed,
            files,
            halt_offsets,
            being_raised,
            literals,
        }
    }
}

fn find<'a, T>(table: &'a Table<T>, name: &[u8]) -> Option<&'a T> {
    // SAFETY: an entry is boxed and never removed or replaced, so it lives as long as the table.
    table.borrow().get(name).map(|entry| unsafe { &*ptr::from_ref(&**entry) })
}

fn add<'a, T>(table: &'a Table<T>, name: &[u8], entry: T) -> Option<&'a T> {
    // The row, its two blocks, and the file's name for a constant.
    const ENTRY_BYTES: usize = 144;
    permanent::count(ENTRY_BYTES + name.len());
    table.borrow_mut().entry(name.into()).or_insert_with(|| Box::new(entry));
    find(table, name)
}

fn unqualified(name: &[u8]) -> &[u8] {
    name.strip_prefix(b"\\").unwrap_or(name)
}

/// Lends `work` the name with its first `count` bytes in lower case. Few names need an allocation for that.
#[inline]
pub(crate) fn with_lower_case<T>(name: &[u8], count: usize, work: impl FnOnce(&[u8]) -> T) -> T {
    let (mut short, mut long) = ([0; 96], Vec::new());
    let copy = short.get_mut(..name.len()).unwrap_or_else(|| {
        long.resize(name.len(), 0);
        &mut long
    });
    copy.copy_from_slice(name);
    copy[..count].make_ascii_lowercase();
    work(copy)
}

fn constant_key(name: &[u8]) -> Vec<u8> {
    let mut key = unqualified(name).to_vec();
    let namespace = memchr::memrchr(b'\\', &key).unwrap_or(0);
    key[..namespace].make_ascii_lowercase();
    key
}

impl Vm {
    pub fn library(&self) -> &'static Library {
        self.definitions.library
    }

    /// The function called `name`, in any letter case.
    pub fn function(&self, name: &[u8]) -> Option<&'static Function> {
        let (name, table) = (unqualified(name), &self.definitions.functions);
        let find_in_lower_case = |name: &[u8]| {
            find(table, name).or_else(|| {
                let (builtin, _) = self.library().function(name).filter(|_| !self.is_disabled(name))?;
                add(table, name, Function::from_builtin(builtin).leak())
            })
        };
        with_lower_case(name, name.len(), find_in_lower_case).copied()
    }

    pub fn is_disabled(&self, function: &[u8]) -> bool {
        self.definitions.disabled.borrow().contains(function)
    }

    /// Hides the builtins in a list, before any has been looked up. Says whether it can hide them all.
    pub(super) fn disable_functions(&self, list: &[u8]) -> bool {
        let list = list.to_ascii_lowercase();
        let names = list.split(|byte| b", ".contains(byte)).filter(|name| !name.is_empty());
        self.definitions.disabled.replace(names.clone().map(Box::from).collect());
        !names.into_iter().any(minivm_lang::is_compiled_away)
    }

    /// [`Vm::function`], for a name that may be asked for again.
    #[inline]
    pub fn function_named(&self, name: &Str) -> Option<&'static Function> {
        const REMEMBERED: usize = 1024;
        let known = self.definitions.by_spelling.borrow().get(name);
        known.and_then(|known| known.as_callee()).or_else(|| {
            let (function, mut known) = (self.function(name)?, self.definitions.by_spelling.borrow_mut());
            if known.len() < REMEMBERED {
                known.insert(name, function.into());
            }
            Some(function)
        })
    }

    /// Whether PHP gained the method's return type late, so that ignoring it is only deprecated.
    pub fn has_tentative_return_type(&self, method: &Function) -> bool {
        method.declared_builtin().is_some_and(|builtin| builtin.is_tentative)
    }

    /// The error for a name that was not found. It names the extension if PHP would have found it.
    #[cold]
    pub(crate) fn not_found(&self, message: Vec<u8>, missing: Missing, name: &[u8]) -> Throw {
        let note = |extension| format!(" (minivm lacks this part of PHP's {extension} extension)");
        Throw::error(bytes![
            message,
            (self.library().extension_of)(self.library(), missing, name).map(note).unwrap_or_default()
        ])
    }

    pub fn undefined_constant(&self, name: &[u8]) -> Throw {
        self.not_found(bytes!["Undefined constant \"", name, "\""], Missing::Constant, name)
    }

    /// The constants that the script has defined, in order.
    pub fn user_constants(&self) -> Vec<(Str, Value)> {
        let (constants, files) = (self.definitions.constants.borrow(), self.definitions.files.borrow());
        let own = constants.iter().filter(|(_, value)| files.contains_key(&ptr::from_ref(&***value)));
        own.map(|(name, value)| (Str::new(name), (**value).clone())).collect()
    }

    /// The names of the script's own functions, in lower case and in order of declaration.
    pub fn user_function_names(&self) -> Vec<Str> {
        let functions = self.definitions.functions.borrow();
        functions.iter().filter(|(_, function)| function.as_user().is_some()).map(|(name, _)| Str::new(name)).collect()
    }

    pub(crate) fn new_function(&self, code: Rc<Code>, file: Str) -> Function {
        Function::from_code(
            code,
            file,
            self.definitions.literals.clone(),
            self.jit.as_ref().map_or(u32::MAX, |jit| jit.threshold()),
        )
    }

    /// Says whether its name was free.
    pub(super) fn add_builtin(&self, builtin: &'static Builtin) -> bool {
        let name = builtin.name.as_bytes();
        self.function(name).is_none()
            && add(&self.definitions.functions, name, Function::from_builtin(builtin).leak()).is_some()
    }

    pub(crate) fn declare_function(&self, code: &Rc<Code>, file: &Str) -> Result<(), Throw> {
        if let Some(earlier) = self.function(&code.name) {
            let place = earlier.as_user().map_or_else(Vec::new, |earlier| {
                bytes![" (previously declared in ", earlier.file, format!(":{})", earlier.code.line)]
            });
            let error = Throw::fatal(bytes!["Cannot redeclare function ", code.name, "()", place]);
            return Err(error.at(file.clone(), code.line, self.backtrace()));
        }
        add(
            &self.definitions.functions,
            &code.name.to_ascii_lowercase(),
            self.new_function(code.clone(), file.clone()).leak(),
        );
        Ok(())
    }

    pub fn constant(&self, name: &[u8]) -> Option<&Value> {
        let name = unqualified(name);
        if name == HALT_OFFSET {
            return find(&self.definitions.halt_offsets, &self.location().0);
        }
        let look_up = |key: &[u8]| find(&self.definitions.constants, key).or_else(|| self.builtin_constant(key));
        memchr::memrchr(b'\\', name)
            .map_or_else(|| look_up(name), |namespace| with_lower_case(name, namespace, look_up))
    }

    /// Whether a constant that is the same everywhere has been defined or looked up under this very name.
    pub fn knows_constant(&self, name: &[u8]) -> bool {
        !name.contains(&b':') && find(&self.definitions.constants, name).is_some()
    }

    /// Goes up whenever a name may have come to mean another function or constant.
    pub(super) fn count_definitions(&self) -> usize {
        self.definitions.functions.borrow().len() + self.definitions.constants.borrow().len()
    }

    fn builtin_constant(&self, name: &[u8]) -> Option<&Value> {
        let keyword =
            ["TRUE", "FALSE", "NULL"].map(str::as_bytes).into_iter().find(|own| name.eq_ignore_ascii_case(own));
        let (&builtin, _) = self.library().constant(keyword.unwrap_or(name))?;
        let constant = add(&self.definitions.constants, name, builtin.value(self))?;
        if let Constant::Deprecated(_, since) = builtin {
            self.definitions.deprecated.borrow_mut().insert(constant, (Str::new(name), since));
        }
        Some(constant)
    }

    /// Raises the deprecation of a constant that [`Vm::constant`] found, and says whether it has one.
    pub fn warn_of_deprecated_constant(&self, constant: &Value) -> Result<bool, Throw> {
        let found = self.definitions.attributed.borrow().get(&ptr::from_ref(constant)).cloned();
        if let Some(Attributed { subject, code, index, file, is_being_raised }) = found.as_deref()
            && Attribute::find(&code.constant_attributes[*index], "Deprecated").is_some()
        {
            if !is_being_raised.replace(true) {
                let raised = self.warn_if_deprecated(&code.constant_attributes[*index], subject, None, file);
                is_being_raised.set(false);
                raised?;
            }
            return Ok(true);
        }
        let address = ptr::from_ref(constant);
        let Some((name, since)) = self.definitions.deprecated.borrow().get(&address).cloned() else { return Ok(false) };
        if !self.definitions.being_raised.borrow_mut().insert(address) {
            return Ok(true);
        }
        let raised = self.deprecated(bytes!["Constant ", name, " is deprecated since ", since]);
        self.definitions.being_raised.borrow_mut().remove(&address);
        raised.map(|()| true)
    }

    /// Gives the constant that has just been defined the attributes `index` of `code`.
    pub(crate) fn set_constant_attributes(&self, name: &[u8], code: &Rc<Code>, index: usize, file: &Str) {
        if let Some(constant) = self.constant(name) {
            let (subject, code, file) = (bytes!["Constant ", name], code.clone(), file.clone());
            let found = Attributed { subject, code, index, file, is_being_raised: Cell::new(false) };
            self.definitions.attributed.borrow_mut().insert(constant, Rc::new(found));
        }
    }

    /// The attributes of a constant that [`Vm::constant`] found.
    pub fn constant_attributes(&self, constant: &Value) -> Vec<Attribute> {
        let found = self.definitions.attributed.borrow().get(&ptr::from_ref(constant)).cloned();
        found.map_or_else(Vec::new, |found| found.code.constant_attributes[found.index].clone())
    }

    /// The file that defined it, unless it is builtin.
    pub fn constant_file(&self, constant: &Value) -> Option<Str> {
        self.definitions.files.borrow().get(&ptr::from_ref(constant)).cloned()
    }

    pub(super) fn set_halt_offset(&self, file: &[u8], offset: usize) {
        if find(&self.definitions.halt_offsets, file).is_none() {
            add(&self.definitions.halt_offsets, file, offset.into());
        }
    }

    /// Defines a constant, or warns that it exists. Says whether it was defined.
    pub fn define_constant(&self, name: &[u8], value: Value) -> Result<bool, Throw> {
        if name == HALT_OFFSET || self.constant(name).is_some() {
            let name = constant_key(name);
            self.warning(bytes!["Constant ", name, " already defined, this will be an error in PHP 9"])?;
            return Ok(false);
        }
        let constant = add(&self.definitions.constants, &constant_key(name), value);
        self.definitions
            .files
            .borrow_mut()
            .extend(constant.map(|constant| (ptr::from_ref(constant), self.location().0)));
        Ok(true)
    }
}
