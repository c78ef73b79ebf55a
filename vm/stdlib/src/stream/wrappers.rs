//! From a path or a URL to an open stream.

use std::cell::RefCell;
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use rustix::io::Errno;

use super::descriptor::{self, Descriptor};
use super::device::cause;
use super::handle::Open;
use super::standard::Standard;
use super::user_wrappers::{STREAM_USE_PATH, UserWrapper};
use super::{Caller, PLAIN_FILE, Stream, scripts, special};
use crate::files::paths;
use crate::prelude::*;

functions! { stream_get_transports, stream_get_wrappers }

/// Options that a wrapper can get though PHP has no constants for them: the stream is a script to run, and its name
/// has been resolved.
pub const FOR_INCLUDE: i64 = 0x80;
const IS_RESOLVED: i64 = 0x4000;

#[derive(Clone, Copy, PartialEq)]
pub enum Wrapper {
    Php,
    File,
    Glob,
    Data,
    User(UserWrapper),
}

impl Wrapper {
    pub fn is_url(self) -> bool {
        match self {
            Self::Data => true,
            Self::User(wrapper) => wrapper.is_url,
            Self::Php | Self::File | Self::Glob => false,
        }
    }
}

pub const BUILT_IN: [(&str, Wrapper); 4] =
    [("php", Wrapper::Php), ("file", Wrapper::File), ("glob", Wrapper::Glob), ("data", Wrapper::Data)];

/// By scheme, in order of registration.
pub struct Registry(pub RefCell<Vec<(Str, Wrapper)>>);

impl Default for Registry {
    fn default() -> Self {
        Self(RefCell::new(BUILT_IN.map(|(scheme, wrapper)| (scheme.into(), wrapper)).into()))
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
    let found = if request.options & STREAM_USE_PATH != 0 { scripts::search(caller, name)? } else { None };
    if found.is_some() {
        request.options = request.options & !STREAM_USE_PATH | IS_RESOLVED;
    }
    let name = found.as_deref().unwrap_or(name);
    let opening = match locate_for(caller, name, request)? {
        Some(Wrapper::File) => open_file(caller.vm, without_file_scheme(name), request)?,
        Some(Wrapper::Php) => special::open_php(caller, &name["php://".len()..], request)?,
        Some(Wrapper::Data) => special::open_data(name, request.mode).map_err(|reason| bytes!["rfc2397: ", reason]),
        Some(Wrapper::User(wrapper)) => wrapper.open(caller, without_file_scheme(name), request)?,
        Some(Wrapper::Glob) => Err("wrapper does not support stream open".into()),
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

fn open_file(vm: &Vm, name: &[u8], Request { mode, options, .. }: Request) -> Opening {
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

/// Transports are for sockets, which minivm leaves out.
#[builtin(no_side_effects)]
fn stream_get_transports() -> Array {
    Array::new()
}
