//! `SplFileInfo`, and the state that it shares with the classes that extend it.

pub mod directory;
pub mod object;
mod reader;

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustix::fs::{Access, FileType};

use crate::prelude::*;
use crate::standard::files::status::{self, Field};
use crate::standard::files::{names, require_path};
use crate::standard::stream::Caller;
use crate::standard::stream::device::cause;
use crate::standard::string::paths;

const RUNTIME: &str = "RuntimeException";

#[derive(Default)]
struct Info {
    /// Unset until the constructor has run. An iterator's is that of its current entry.
    pathname: RefCell<Option<Str>>,
    path: RefCell<Str>,
    file_class: Cell<Option<&'static Class>>,
    info_class: Cell<Option<&'static Class>>,
    cursor: RefCell<Option<Rc<directory::Cursor>>>,
    reader: RefCell<Option<Rc<reader::Reader>>>,
    /// The state of a subclass in another extension.
    attached: RefCell<Option<Rc<dyn Any>>>,
}

impl Native for Info {
    fn duplicate(&self) -> Option<Rc<dyn Native>> {
        let Self { pathname, path, file_class, info_class, cursor, .. } = self;
        Some(Rc::new(Self {
            pathname: pathname.clone(),
            path: path.clone(),
            file_class: file_class.clone(),
            info_class: info_class.clone(),
            cursor: RefCell::new(cursor.borrow().as_ref().map(|cursor| Rc::new(cursor.duplicate()))),
            reader: RefCell::default(),
            attached: self.attached.clone(),
        }))
    }

    fn trace(&self, visit: &mut dyn FnMut(&Value)) {
        self.reader.borrow().iter().for_each(|reader| reader.parsed.trace(visit));
    }
}

fn uninitialized() -> Throw {
    Throw::error("Object not initialized")
}

impl Info {
    fn of(object: &Object) -> &Self {
        object.native()
    }

    fn set_pathname(&self, name: &[u8]) {
        let name = &name[..name.iter().rposition(|&byte| byte != b'/').map_or(name.len().min(1), |last| last + 1)];
        self.pathname.replace(Some(Str::new(name)));
        self.path.replace(Str::new(&name[..memchr::memrchr(b'/', name).unwrap_or(0)]));
    }

    fn pathname(&self) -> Result<Str> {
        self.pathname.borrow().clone().ok_or_else(uninitialized)
    }

    fn filename(&self) -> Result<Str> {
        let (pathname, skipped) = (self.pathname()?, self.path.borrow().len());
        Ok(if (1..pathname.len()).contains(&skipped) { Str::new(&pathname[skipped + 1..]) } else { pathname })
    }

    /// A new object that passes on this one's choice of classes.
    fn offspring(&self, vm: &Vm, class: &'static Class) -> Result<Object> {
        let object = vm.instantiate(class)?;
        Self::of(&object).file_class.set(self.file_class.get());
        Self::of(&object).info_class.set(self.info_class.get());
        Ok(object)
    }

    /// An `SplFileInfo` for `pathname`. Without a constructor of the script's, it keeps any `path` as it is.
    fn describe(&self, vm: &Vm, class: Option<&'static Class>, pathname: Str, path: Option<Str>) -> Result<Object> {
        let base = vm.builtin_class("SplFileInfo");
        let object = self.offspring(vm, class.or(self.info_class.get()).unwrap_or(base))?;
        match path.filter(|_| constructor_owner(object.class()) == Some(base)) {
            Some(path) => {
                drop((Self::of(&object).pathname.replace(Some(pathname)), Self::of(&object).path.replace(path)))
            }
            None => drop(vm.call_method(&object, "__construct", [pathname.into()])?),
        }
        Ok(object)
    }
}

/// What a subclass in another extension has attached to the object.
pub fn attached<T: Any>(this: &Object) -> Option<Rc<T>> {
    Info::of(this).attached.borrow().clone()?.downcast().ok()
}

/// Constructs such an object as an `SplFileInfo`.
pub fn construct_info(this: &Object, pathname: &[u8], state: Rc<dyn Any>) {
    Info::of(this).set_pathname(pathname);
    Info::of(this).attached.replace(Some(state));
}

/// Constructs the call's object as a directory iterator, whose entries are of `info_class`.
pub fn construct_iterator(
    call: &Call,
    directory: &[u8],
    flags: i64,
    info_class: &'static str,
    state: Rc<dyn Any>,
) -> Result<()> {
    Info::of(call.this()).attached.replace(Some(state));
    Info::of(call.this()).info_class.set(Some(call.vm.builtin_class(info_class)));
    directory::start(call, directory, flags)
}

pub fn info_class(this: &Object) -> Option<&'static Class> {
    Info::of(this).info_class.get()
}

pub fn pathname_of(this: &Object) -> Result<Str> {
    Info::of(this).pathname()
}

fn constructor_owner(class: &'static Class) -> Option<&'static Class> {
    class.method(b"__construct")?.scope
}

fn extension_of(filename: &[u8]) -> Str {
    let name = paths::basename(filename, b"");
    Str::new(memchr::memrchr(b'.', &name).map_or(b"", |dot| &name[dot + 1..]))
}

/// The class that the first argument names. `or_null` is for the message.
fn subclass(call: &Call, name: &[u8], base: &'static str, or_null: &str) -> Result<&'static Class> {
    let class = call.vm.load_class(name)?.filter(|class| class.is_a(call.vm.builtin_class(base)));
    class.ok_or_else(|| {
        call.type_error(1, bytes!["must be a class name derived from ", base, or_null, ", ", name, " given"])
    })
}

/// Refuses an iterator that is past its last entry.
fn existing_pathname(this: &Object) -> Result<Str> {
    let pathname = Info::of(this).pathname()?;
    if Info::of(this).get_pathname() == pathname {
        Ok(pathname)
    } else {
        Err(Throw::of_class(RUNTIME, "Could not open file"))
    }
}

fn throwing<'a>(call: &Call<'a>) -> Caller<'a> {
    Caller::from(call).throwing(RUNTIME)
}

const HANDLERS: Handlers = Handlers { is_serializable: false, ..Handlers::NONE };

const UNCLONEABLE: Handlers = Handlers { is_cloneable: false, ..HANDLERS };

#[class(implements = "Stringable", handlers = HANDLERS, tentative)]
impl SplFileInfo for Info {
    fn __construct(&self, call: &Call, filename: &[u8]) -> Result<()> {
        crate::standard::files::require_path(call, 1, filename).map(|()| self.set_pathname(filename))
    }

    fn get_path(&self) -> Str {
        self.path.borrow().clone()
    }

    fn get_filename(&self) -> Result<Str> {
        self.filename()
    }

    fn get_extension(&self) -> Result<Str> {
        Ok(extension_of(&self.get_filename()?))
    }

    fn get_basename(&self, #[default(b"")] suffix: &[u8]) -> Result<Str> {
        Ok(paths::basename(&self.get_filename()?, suffix))
    }

    fn get_pathname(&self) -> Str {
        let has_ended = self.cursor.borrow().as_ref().is_some_and(|cursor| cursor.entry().is_empty());
        self.pathname().ok().filter(|_| !has_ended).unwrap_or_default()
    }

    fn get_perms(&self, call: &Call) -> Result<OrFalse<i64>> {
        status::field(throwing(call), &self.pathname()?, Field::Mode)
    }

    fn get_inode(&self, call: &Call) -> Result<OrFalse<i64>> {
        status::field(throwing(call), &self.pathname()?, Field::Inode)
    }

    fn get_size(&self, call: &Call) -> Result<OrFalse<i64>> {
        status::field(throwing(call), &self.pathname()?, Field::Size)
    }

    fn get_owner(&self, call: &Call) -> Result<OrFalse<i64>> {
        status::field(throwing(call), &self.pathname()?, Field::Owner)
    }

    fn get_group(&self, call: &Call) -> Result<OrFalse<i64>> {
        status::field(throwing(call), &self.pathname()?, Field::Group)
    }

    fn get_a_time(&self, call: &Call) -> Result<OrFalse<i64>> {
        status::field(throwing(call), &self.pathname()?, Field::Accessed)
    }

    fn get_m_time(&self, call: &Call) -> Result<OrFalse<i64>> {
        status::field(throwing(call), &self.pathname()?, Field::Modified)
    }

    fn get_c_time(&self, call: &Call) -> Result<OrFalse<i64>> {
        status::field(throwing(call), &self.pathname()?, Field::Changed)
    }

    fn get_type(&self, call: &Call) -> Result<OrFalse<&'static str>> {
        status::kind_name(throwing(call), &self.pathname()?)
    }

    fn is_writable(&self, call: &Call) -> Result<bool> {
        status::is_accessible(throwing(call), &self.pathname()?, Access::WRITE_OK)
    }

    fn is_readable(&self, call: &Call) -> Result<bool> {
        status::is_accessible(throwing(call), &self.pathname()?, Access::READ_OK)
    }

    fn is_executable(&self, call: &Call) -> Result<bool> {
        status::is_accessible(throwing(call), &self.pathname()?, Access::EXEC_OK)
    }

    fn is_file(&self, call: &Call) -> Result<bool> {
        status::has_kind(throwing(call), &self.pathname()?, FileType::RegularFile)
    }

    fn is_dir(&self, call: &Call) -> Result<bool> {
        status::has_kind(throwing(call), &self.pathname()?, FileType::Directory)
    }

    fn is_link(&self, call: &Call) -> Result<bool> {
        status::has_kind(throwing(call), &self.pathname()?, FileType::Symlink)
    }

    #[method(returns = "string|false")]
    fn get_link_target(&self) -> Result<Vec<u8>> {
        let name = self.pathname()?;
        names::link_target(&name)
            .map_err(|error| Throw::of_class(RUNTIME, bytes!["Unable to read link ", name, ", error: ", cause(&error)]))
    }

    fn get_real_path(&self, call: &Call) -> Result<OrFalse<Vec<u8>>> {
        self.pathname().map_or(Ok(OrFalse(None)), |name| status::allowed_real_path(call, &name))
    }

    #[method(returns = "SplFileInfo")]
    fn get_file_info(&self, call: &Call, this: &Object, #[default(None)] class: Option<&[u8]>) -> Result<Object> {
        let class = class.map(|name| subclass(call, name, "SplFileInfo", " or null")).transpose()?;
        self.describe(call.vm, class, existing_pathname(this)?, Some(self.get_path()))
    }

    #[method(returns = "?SplFileInfo")]
    fn get_path_info(&self, call: &Call, #[default(None)] class: Option<&[u8]>) -> Result<Option<Object>> {
        let class = class.map(|name| subclass(call, name, "SplFileInfo", " or null")).transpose()?;
        let pathname = Some(self.get_pathname()).filter(|pathname| !pathname.is_empty());
        pathname.map(|pathname| self.describe(call.vm, class, Str::new(paths::parent(&pathname)), None)).transpose()
    }

    #[method(returns = "SplFileObject")]
    fn open_file(
        &self,
        call: &Call,
        this: &Object,
        #[default(b"r")] mode: &[u8],
        #[default(false)] use_include_path: bool,
        #[default(None)] context: Option<&Resource>,
    ) -> Result<Object> {
        let (base, pathname) = (call.vm.builtin_class("SplFileObject"), existing_pathname(this)?);
        let file = call.vm.instantiate(self.file_class.get().unwrap_or(base))?;
        if constructor_owner(file.class()) == Some(base) {
            require_path(call, 1, &pathname)?;
            reader::open(call, &file, &pathname, mode, use_include_path, context)?;
            Info::of(&file).path.replace(self.get_path());
        } else {
            call.vm.call_method(&file, "__construct", [pathname.into(), mode.into()])?;
        }
        Ok(file)
    }

    fn set_file_class(
        &self,
        call: &Call,
        #[default(b"SplFileObject", "SplFileObject::class")] class: &[u8],
    ) -> Result<()> {
        subclass(call, class, "SplFileObject", "").map(|class| self.file_class.set(Some(class)))
    }

    fn set_info_class(&self, call: &Call, #[default(b"SplFileInfo", "SplFileInfo::class")] class: &[u8]) -> Result<()> {
        subclass(call, class, "SplFileInfo", "").map(|class| self.info_class.set(Some(class)))
    }

    #[method(firm)]
    fn __to_string(&self) -> Str {
        self.get_pathname()
    }

    fn __debug_info(&self, this: &Object) -> Array {
        let mut view = this.to_array();
        let mut show =
            |owner: &str, name: &str, value: Value| view.insert(&Str::new(&bytes!["\0", owner, "\0", name]), value);
        let pathname = existing_pathname(this).ok();
        show("SplFileInfo", "pathName", pathname.clone().map_or(Value::FALSE, Value::from));
        if let Some(filename) = pathname.and(self.filename().ok()) {
            show("SplFileInfo", "fileName", filename.into());
        }
        if let Some(cursor) = &*self.cursor.borrow() {
            show(
                "DirectoryIterator",
                "glob",
                if cursor.is_glob() { cursor.directory.clone().into() } else { Value::FALSE },
            );
            show("RecursiveDirectoryIterator", "subPathName", cursor.sub_path.borrow().clone().into());
        }
        if let Some(reader) = &*self.reader.borrow() {
            show("SplFileObject", "openMode", reader.mode.clone().into());
            show("SplFileObject", "delimiter", Str::byte(reader.dialect.get().separator).into());
            show("SplFileObject", "enclosure", Str::byte(reader.dialect.get().enclosure).into());
        }
        view
    }

    #[method(final, name = "_bad_state_ex", firm, deprecated = "8.2")]
    fn _bad_state_ex() -> Result<()> {
        Err(Throw::of_class("Error", "The parent constructor was not called: the object is in an invalid state"))
    }
}
