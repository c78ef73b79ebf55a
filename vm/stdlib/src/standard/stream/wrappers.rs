//! From a path or a URL to an open stream.

use std::any::Any;
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use minivm_runtime::builtin::Member;
use rustix::io::Errno;

use super::descriptor::{self, Descriptor};
use super::device::cause;
use super::handle::Open;
use super::standard::Standard;
use super::user_wrappers::{STREAM_USE_PATH, UserWrapper};
use super::{Caller, PLAIN_FILE, Stream, scripts, special};
use crate::prelude::*;
use crate::standard::files::status::Status;
use crate::standard::files::{basedir, paths};

/// Options that a wrapper can get though PHP has no constants for them: the stream is a script to run, and its name
/// has been resolved.
pub const FOR_INCLUDE: i64 = 0x80;
const IS_RESOLVED: i64 = 0x4000;

type OpenDirectory = fn(Caller, &[u8]) -> Result<Result<Open, Vec<u8>>>;
/// Gives the name to use in place of a relative one, if any.
pub type Redirect = fn(Caller, &[u8]) -> Result<Option<Vec<u8>>>;

/// What a wrapper that is a file system does by name. Each but the first warns if it fails.
pub struct Files {
    pub status: fn(Caller, &[u8]) -> Result<Option<Status>>,
    pub unlink: fn(Caller, &[u8]) -> Result<bool>,
    pub rename: fn(Caller, &[u8], &[u8]) -> Result<bool>,
    pub make_directory: fn(Caller, &[u8]) -> Result<bool>,
    pub remove_directory: fn(Caller, &[u8]) -> Result<bool>,
}

/// Set once a script may be running from inside an archive.
#[derive(Default)]
pub struct Redirection(pub Cell<Option<Redirect>>);

pub fn redirected<'a>(caller: Caller, name: &'a [u8]) -> Result<Cow<'a, [u8]>> {
    let is_relative = || !name.is_empty() && !name.starts_with(b"/") && scheme_of(name).is_none();
    match caller.vm.state::<Redirection>().0.get().filter(|_| is_relative()) {
        Some(redirect) => Ok(redirect(caller, name)?.map_or(name.into(), Cow::Owned)),
        None => Ok(name.into()),
    }
}

/// A wrapper of an extension's.
pub struct Scheme {
    pub name: &'static str,
    /// What messages call it.
    pub label: &'static str,
    pub is_url: bool,
    pub open: fn(Caller, &[u8], Request) -> Opening,
    pub open_directory: Option<OpenDirectory>,
    pub files: Option<&'static Files>,
}

impl Scheme {
    pub const fn new(name: &'static str, label: &'static str, open: fn(Caller, &[u8], Request) -> Opening) -> Self {
        Self { name, label, is_url: false, open, open_directory: None, files: None }
    }
}

impl PartialEq for Scheme {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wrapper {
    File,
    Builtin(&'static Scheme),
    User(UserWrapper),
}

impl Wrapper {
    pub fn is_url(self) -> bool {
        match self {
            Self::Builtin(scheme) => scheme.is_url,
            Self::User(wrapper) => wrapper.is_url,
            Self::File => false,
        }
    }
}

const PHP: Scheme =
    Scheme::new("php", "PHP", |caller, name, request| special::open_php(caller, &name["php://".len()..], request));

const FILE: Scheme =
    Scheme::new("file", "plainfile", |caller, name, request| open_file(caller, without_file_scheme(name), request));

const GLOB: Scheme = Scheme {
    open_directory: Some(crate::standard::files::directories::open_matches),
    ..Scheme::new("glob", "glob", |_, _, _| Ok(Err("wrapper does not support stream open".into())))
};

const DATA: Scheme = Scheme {
    is_url: true,
    ..Scheme::new("data", "RFC2397", |_, name, request| {
        Ok(special::open_data(name, request.mode).map_err(|reason| bytes!["rfc2397: ", reason]))
    })
};

/// What an extension lists with `register!(Streams(...))`.
pub struct Schemes(pub &'static [Scheme]);

register!(Streams(&Schemes(&[PHP, FILE, GLOB, DATA])));

/// The `Streams` of that type, of all extensions.
pub fn registered<T: Any>() -> impl Iterator<Item = &'static T> {
    let members = crate::running_library().extensions.iter().flat_map(|extension| (extension.members)());
    members.filter_map(|member| match member {
        Member::Streams(list) => (*list as &dyn Any).downcast_ref(),
        _ => None,
    })
}

/// Those of all extensions, each with its scheme.
pub fn built_in() -> impl Iterator<Item = (&'static str, Wrapper)> {
    // Files can do much that no other scheme can.
    registered::<Schemes>()
        .flat_map(|list| list.0)
        .map(|own| (own.name, if *own == FILE { Wrapper::File } else { Wrapper::Builtin(own) }))
}

/// By scheme, in order of registration.
pub struct Registry(pub RefCell<Vec<(Str, Wrapper)>>);

impl Default for Registry {
    fn default() -> Self {
        Self(RefCell::new(built_in().map(|(scheme, wrapper)| (scheme.into(), wrapper)).collect()))
    }
}

impl Registry {
    pub fn find_exactly(&self, scheme: &[u8]) -> Option<Wrapper> {
        self.0.borrow().iter().find(|(known, _)| known.as_bytes() == scheme).map(|&(_, wrapper)| wrapper)
    }

    fn find(&self, scheme: &[u8]) -> Option<Wrapper> {
        self.find_exactly(scheme).or_else(|| self.find_exactly(&scheme.to_ascii_lowercase()))
    }
}

pub fn is_scheme_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"+-.".contains(byte)
}

pub fn scheme_of(url: &[u8]) -> Option<&[u8]> {
    let (scheme, rest) = url.split_at(url.iter().take_while(|byte| is_scheme_byte(byte)).count());
    (scheme.len() > 1 && (rest.starts_with(b"://") || url.starts_with(b"data:"))).then_some(scheme)
}

pub fn as_path(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

/// The name without any `file://`.
pub fn without_file_scheme(name: &[u8]) -> &[u8] {
    let Some(scheme) = scheme_of(name).filter(|scheme| scheme.eq_ignore_ascii_case(b"file")) else { return name };
    let rest = &name[scheme.len() + "://".len()..];
    rest.strip_prefix(b"localhost").unwrap_or(rest)
}

/// The path that a name stands for if its wrapper is [`Wrapper::File`].
pub fn local_path(name: &[u8]) -> &Path {
    as_path(without_file_scheme(name))
}

/// How a stream is to be opened.
#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub mode: &'a [u8],
    /// As `stream_open` gets them.
    pub options: i64,
    pub context: Option<&'a Resource>,
    /// Whether a failure goes without a warning.
    pub is_quiet: bool,
}

impl<'a> Request<'a> {
    pub fn new(mode: &'a [u8], searches: bool, context: Option<&'a Resource>) -> Self {
        Self { mode, options: if searches { STREAM_USE_PATH } else { 0 }, context, is_quiet: false }
    }
}

/// The wrapper for a name, unless it is switched off.
pub fn locate(caller: Caller, name: &[u8]) -> Result<Option<Wrapper>> {
    locate_for(caller, name, Request { is_quiet: true, ..Request::new(b"", false, None) })
}

pub fn locate_for(caller: Caller, name: &[u8], request: Request) -> Result<Option<Wrapper>> {
    let refuse = |reason: Vec<u8>| if request.is_quiet { Ok(None) } else { caller.warn(reason).map(|()| None) };
    let registry = caller.vm.state::<Registry>();
    let mut scheme = scheme_of(name).unwrap_or(b"file");
    if scheme_of(name).is_some() && registry.find(scheme).is_none() {
        let advice = "\" - did you forget to enable it when you configured PHP?";
        caller.warn(bytes!["Unable to find the wrapper \"", scheme, advice])?;
        scheme = b"file";
    }
    if without_file_scheme(name) != name && !local_path(name).has_root() {
        return refuse(bytes!["Remote host file access not supported, ", name]);
    }
    let disabled = bytes![scheme, ":// wrapper is disabled in the server configuration"];
    let Some(wrapper) = registry.find(scheme) else { return refuse(disabled) };
    if wrapper.is_url() && !caller.vm.setting_is_on("allow_url_fopen") {
        return refuse(bytes![disabled, " by allow_url_fopen=0"]);
    } else if wrapper.is_url() && request.options & FOR_INCLUDE != 0 && !caller.vm.setting_is_on("allow_url_include") {
        return refuse(bytes![disabled, " by allow_url_include=0"]);
    }
    Ok(Some(wrapper))
}

pub struct Opened {
    pub open: Open,
    /// What to call the file if it is included, where that is not the name that was asked for.
    pub path: Option<Vec<u8>>,
}

impl Opened {
    pub fn new(stream: Stream) -> Self {
        Self { open: Open::new(stream), path: None }
    }
}

/// A stream, or why there is none.
pub type Opening = Result<Result<Opened, Vec<u8>>>;

pub fn open(caller: Caller, name: &[u8], request: Request) -> Result<Option<Open>> {
    Ok(open_with_path(caller, name, request)?.map(|opened| opened.open))
}

pub fn open_with_path(caller: Caller, name: &[u8], mut request: Request) -> Result<Option<Opened>> {
    if name.is_empty() {
        return Err(Throw::value_error("Path must not be empty"));
    }
    let name = &*redirected(caller, name)?;
    let found = if request.options & STREAM_USE_PATH != 0 { scripts::search(caller, name)? } else { None };
    if found.is_some() {
        request.options = request.options & !STREAM_USE_PATH | IS_RESOLVED;
    }
    let name = found.as_deref().unwrap_or(name);
    let opening = match locate_for(caller, name, request)? {
        Some(Wrapper::File) => (FILE.open)(caller, name, request)?,
        Some(Wrapper::Builtin(scheme)) => (scheme.open)(caller, name, request)?,
        Some(Wrapper::User(wrapper)) => wrapper.open(caller, without_file_scheme(name), request)?,
        None => Err("no suitable wrapper could be found".into()),
    };
    match opening {
        Ok(Opened { open, path }) => {
            open.uri.replace(Some(Str::new(name)));
            Ok(Some(Opened { open, path: path.or(found) }))
        }
        Err(_) if request.is_quiet => Ok(None),
        Err(reason) => caller.warn_about(name, bytes!["Failed to open stream: ", reason]).map(|()| None),
    }
}

fn open_file(caller: Caller, name: &[u8], Request { mode, options, .. }: Request) -> Opening {
    let vm = caller.vm;
    if !basedir::allows(caller, name)? {
        return Ok(Err(cause(&Errno::PERM.into()).into()));
    }
    let Some(flags) = descriptor::flags_of(vm, mode) else {
        return Ok(Err(bytes!["`", mode, "' is not a valid mode for fopen"]));
    };
    // By name, an embedded VM would reach its host's descriptors.
    if !vm.owns_process()
        && let Some(number) = ["/dev/stdin", "/dev/stdout", "/dev/stderr"].iter().position(|own| own.as_bytes() == name)
    {
        return Ok(Ok(Opened::new(Stream::new(Standard::ALL[number], PLAIN_FILE, mode))));
    }
    let is_included = options & FOR_INCLUDE != 0;
    let opened = match paths::attempt(name, |path| Descriptor::open(vm, path, flags))? {
        Ok(descriptor) if is_included && !descriptor.is_regular() => Err(Errno::INVAL.into()),
        opened => opened,
    };
    Ok(opened.map_err(|error| cause(&error).into()).map(|descriptor| Opened {
        open: Open::new(Stream::new(descriptor, PLAIN_FILE, mode)),
        path: if is_included && options & IS_RESOLVED == 0 { paths::resolve(name).ok() } else { None },
    }))
}

#[builtin]
fn stream_get_wrappers(vm: &Vm) -> Array {
    vm.state::<Registry>().0.borrow().iter().map(|(scheme, _)| Value::from(scheme.clone())).collect()
}
