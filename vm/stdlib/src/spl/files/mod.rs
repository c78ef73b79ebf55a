//! `SplFileInfo`, and the state that it shares with the classes that extend it.

pub mod directory;
pub mod object;
mod reader;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustix::fs::{Access, FileType};

use crate::files::status::{self, Field};
use crate::files::{names, require_path};
use crate::prelude::*;
use crate::stream::Caller;
use crate::stream::device::cause;
use crate::string::paths;

pub const CLASSES: &[BuiltinClass] = &[class(
    "SplFileInfo",
    "class SplFileInfo implements Stringable {
        function __construct(string $filename) {}
        function getPath(): string {}
        function getFilename(): string {}
        function getExtension(): string {}
        function getBasename(string $suffix = ''): string {}
        function getPathname(): string {}
        function getPerms(): int|false {}
        function getInode(): int|false {}
        function getSize(): int|false {}
        function getOwner(): int|false {}
        function getGroup(): int|false {}
        function getATime(): int|false {}
        function getMTime(): int|false {}
        function getCTime(): int|false {}
        function getType(): string|false {}
        function isWritable(): bool {}
        function isReadable(): bool {}
        function isExecutable(): bool {}
        function isFile(): bool {}
        function isDir(): bool {}
        function isLink(): bool {}
        function getLinkTarget(): string|false {}
        function getRealPath(): string|false {}
        function getFileInfo(?string $class = null): SplFileInfo {}
        function getPathInfo(?string $class = null): ?SplFileInfo {}
        function openFile(string $mode = 'r', bool $useIncludePath = false, $context = null): SplFileObject {}
        function setFileClass(string $class = SplFileObject::class): void {}
        function setInfoClass(string $class = SplFileInfo::class): void {}
        function __toString(): string {}
        function __debugInfo(): array {}
        final function _bad_state_ex(): void {}
    }",
    methods! {
        construct, get_path, get_filename, get_extension, get_basename, get_pathname, get_perms, get_inode, get_size,
        get_owner, get_group, get_atime, get_mtime, get_ctime, get_type, is_writable, is_readable, is_executable, is_file,
        is_dir, is_link, get_link_target, get_real_path, get_file_info, get_path_info, open_file, set_file_class,
        set_info_class, to_string, debug_info, bad_state,
    },
)];

const RUNTIME: &str = "RuntimeException";

const fn class(name: &'static str, declaration: &'static str, methods: &'static [Builtin]) -> BuiltinClass {
    BuiltinClass { is_serializable: false, ..BuiltinClass::new(name, declaration, methods) }
}

#[derive(Default)]
struct Info {
    /// Unset until the constructor has run. An iterator's is that of its current entry.
    pathname: RefCell<Option<Str>>,
    path: RefCell<Str>,
    file_class: Cell<Option<&'static Class>>,
    info_class: Cell<Option<&'static Class>>,
    cursor: RefCell<Option<Rc<directory::Cursor>>>,
    reader: RefCell<Option<Rc<reader::Reader>>>,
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
    fn of(object: &Object) -> Rc<Self> {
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

fn constructor_owner(class: &'static Class) -> Option<&'static Class> {
    class.method(b"__construct")?.scope
}

#[builtin(method = "SplFileInfo::__construct")]
fn construct(call: &Call, this: &Object, filename: &[u8]) -> Result<()> {
    crate::files::require_path(call, 1, filename).map(|()| Info::of(this).set_pathname(filename))
}

#[builtin(method = "SplFileInfo::getPath")]
fn get_path(this: &Object) -> Str {
    Info::of(this).path.borrow().clone()
}

#[builtin(method = "SplFileInfo::getFilename")]
fn get_filename(this: &Object) -> Result<Str> {
    Info::of(this).filename()
}

fn extension_of(filename: &[u8]) -> Str {
    let name = paths::basename(filename, b"");
    Str::new(memchr::memrchr(b'.', &name).map_or(b"", |dot| &name[dot + 1..]))
}

#[builtin(method = "SplFileInfo::getExtension")]
fn get_extension(this: &Object) -> Result<Str> {
    Ok(extension_of(&get_filename(this)?))
}

#[builtin(method = "SplFileInfo::getBasename")]
fn get_basename(this: &Object, #[default(b"")] suffix: &[u8]) -> Result<Str> {
    Ok(paths::basename(&get_filename(this)?, suffix))
}

#[builtin(method = "SplFileInfo::getPathname")]
fn get_pathname(this: &Object) -> Str {
    let info = Info::of(this);
    let has_ended = info.cursor.borrow().as_ref().is_some_and(|cursor| cursor.entry().is_empty());
    info.pathname().ok().filter(|_| !has_ended).unwrap_or_default()
}

#[builtin(method = "SplFileInfo::__toString")]
fn to_string(this: &Object) -> Str {
    get_pathname(this)
}

macro_rules! questions {
    ($($name:ident $method:literal -> $result:ty = $ask:ident($($detail:expr)?),)*) => {
        $(
            #[builtin(method = $method)]
            fn $name(call: &Call, this: &Object) -> Result<$result> {
                status::$ask(Caller::from(call).throwing(RUNTIME), &Info::of(this).pathname()?, $($detail)?)
            }
        )*
    };
}

questions! {
    get_perms "SplFileInfo::getPerms" -> OrFalse<i64> = field(Field::Mode),
    get_inode "SplFileInfo::getInode" -> OrFalse<i64> = field(Field::Inode),
    get_size "SplFileInfo::getSize" -> OrFalse<i64> = field(Field::Size),
    get_owner "SplFileInfo::getOwner" -> OrFalse<i64> = field(Field::Owner),
    get_group "SplFileInfo::getGroup" -> OrFalse<i64> = field(Field::Group),
    get_atime "SplFileInfo::getATime" -> OrFalse<i64> = field(Field::Accessed),
    get_mtime "SplFileInfo::getMTime" -> OrFalse<i64> = field(Field::Modified),
    get_ctime "SplFileInfo::getCTime" -> OrFalse<i64> = field(Field::Changed),
    get_type "SplFileInfo::getType" -> OrFalse<&'static str> = kind_name(),
    is_writable "SplFileInfo::isWritable" -> bool = is_accessible(Access::WRITE_OK),
    is_readable "SplFileInfo::isReadable" -> bool = is_accessible(Access::READ_OK),
    is_executable "SplFileInfo::isExecutable" -> bool = is_accessible(Access::EXEC_OK),
    is_file "SplFileInfo::isFile" -> bool = has_kind(FileType::RegularFile),
    is_dir "SplFileInfo::isDir" -> bool = has_kind(FileType::Directory),
    is_link "SplFileInfo::isLink" -> bool = has_kind(FileType::Symlink),
}

#[builtin(method = "SplFileInfo::getLinkTarget")]
fn get_link_target(this: &Object) -> Result<Vec<u8>> {
    let name = Info::of(this).pathname()?;
    names::link_target(&name)
        .map_err(|error| Throw::of_class(RUNTIME, bytes!["Unable to read link ", name, ", error: ", cause(&error)]))
}

#[builtin(method = "SplFileInfo::getRealPath")]
fn get_real_path(this: &Object) -> OrFalse<Vec<u8>> {
    OrFalse(Info::of(this).pathname().ok().and_then(|name| status::real_path(&name)))
}

/// The class that the first argument names. `or_null` is for the message.
fn subclass(call: &Call, name: &[u8], base: &str, or_null: &str) -> Result<&'static Class> {
    let class = call.vm.load_class(name)?.filter(|class| class.is_a(call.vm.builtin_class(base)));
    class.ok_or_else(|| {
        call.type_error(1, bytes!["must be a class name derived from ", base, or_null, ", ", name, " given"])
    })
}

/// Refuses an iterator that is past its last entry.
fn existing_pathname(this: &Object) -> Result<Str> {
    let pathname = Info::of(this).pathname()?;
    if get_pathname(this) == pathname { Ok(pathname) } else { Err(Throw::of_class(RUNTIME, "Could not open file")) }
}

#[builtin(method = "SplFileInfo::getFileInfo")]
fn get_file_info(call: &Call, this: &Object, #[default(None)] class: Option<&[u8]>) -> Result<Object> {
    let class = class.map(|name| subclass(call, name, "SplFileInfo", " or null")).transpose()?;
    Info::of(this).describe(call.vm, class, existing_pathname(this)?, Some(get_path(this)))
}

#[builtin(method = "SplFileInfo::getPathInfo")]
fn get_path_info(call: &Call, this: &Object, #[default(None)] class: Option<&[u8]>) -> Result<Option<Object>> {
    let class = class.map(|name| subclass(call, name, "SplFileInfo", " or null")).transpose()?;
    let pathname = Some(get_pathname(this)).filter(|pathname| !pathname.is_empty());
    pathname
        .map(|pathname| Info::of(this).describe(call.vm, class, Str::new(paths::parent(&pathname)), None))
        .transpose()
}

#[builtin(method = "SplFileInfo::openFile")]
fn open_file(
    call: &Call,
    this: &Object,
    #[default(b"r")] mode: &[u8],
    #[default(false)] use_include_path: bool,
    #[default(None)] context: Option<&Resource>,
) -> Result<Object> {
    let (info, base, pathname) = (Info::of(this), call.vm.builtin_class("SplFileObject"), existing_pathname(this)?);
    let file = call.vm.instantiate(info.file_class.get().unwrap_or(base))?;
    if constructor_owner(file.class()) == Some(base) {
        require_path(call, 1, &pathname)?;
        reader::open(call, &file, &pathname, mode, use_include_path, context)?;
        Info::of(&file).path.replace(get_path(this));
    } else {
        call.vm.call_method(&file, "__construct", [pathname.into(), mode.into()])?;
    }
    Ok(file)
}

#[builtin(method = "SplFileInfo::setFileClass")]
fn set_file_class(call: &Call, this: &Object, #[default(b"SplFileObject")] class: &[u8]) -> Result<()> {
    subclass(call, class, "SplFileObject", "").map(|class| Info::of(this).file_class.set(Some(class)))
}

#[builtin(method = "SplFileInfo::setInfoClass")]
fn set_info_class(call: &Call, this: &Object, #[default(b"SplFileInfo")] class: &[u8]) -> Result<()> {
    subclass(call, class, "SplFileInfo", "").map(|class| Info::of(this).info_class.set(Some(class)))
}

#[builtin(method = "SplFileInfo::_bad_state_ex")]
fn bad_state(vm: &Vm) -> Result<()> {
    vm.deprecated("Method SplFileInfo::_bad_state_ex() is deprecated since 8.2")?;
    Err(Throw::of_class("Error", "The parent constructor was not called: the object is in an invalid state"))
}

#[builtin(method = "SplFileInfo::__debugInfo")]
fn debug_info(this: &Object) -> Array {
    let (info, mut view) = (Info::of(this), this.to_array());
    let mut show =
        |owner: &str, name: &str, value: Value| view.insert(&Str::new(&bytes!["\0", owner, "\0", name]), value);
    let pathname = existing_pathname(this).ok();
    show("SplFileInfo", "pathName", pathname.clone().map_or(Value::FALSE, Value::from));
    if let Some(filename) = pathname.and(info.filename().ok()) {
        show("SplFileInfo", "fileName", filename.into());
    }
    if let Some(cursor) = &*info.cursor.borrow() {
        show(
            "DirectoryIterator",
            "glob",
            if cursor.is_glob() { cursor.directory.clone().into() } else { Value::FALSE },
        );
        show("RecursiveDirectoryIterator", "subPathName", cursor.sub_path.borrow().clone().into());
    }
    if let Some(reader) = &*info.reader.borrow() {
        show("SplFileObject", "openMode", reader.mode.clone().into());
        show("SplFileObject", "delimiter", Str::byte(reader.dialect.get().separator).into());
        show("SplFileObject", "enclosure", Str::byte(reader.dialect.get().enclosure).into());
    }
    view
}
