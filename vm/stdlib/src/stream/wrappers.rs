//! From a path or a URL to an open stream.

use std::cell::RefCell;
use std::ffi::OsStr;
use std::fs::File;
use std::os::fd::FromRawFd;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use minivm_runtime::Source;

use super::descriptor::{Descriptor, Standard};
use super::device::cause;
use super::handle::Open;
use super::memory::{Access, Echo, Memory, Temporary};
use super::user_wrappers::UserWrapper;
use super::{Caller, Stream, context, filters};
use crate::prelude::*;
use crate::string::encoding::base64_decode;
use crate::string::url::percent_decode;

functions! { stream_get_transports, stream_get_wrappers, stream_resolve_include_path }

const TEMP_MEMORY: usize = 2 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Wrapper {
    Php,
    File,
    Glob,
    Data,
    User(UserWrapper),
}

pub const BUILT_IN: [(&str, Wrapper); 4] =
    [("php", Wrapper::Php), ("file", Wrapper::File), ("glob", Wrapper::Glob), ("data", Wrapper::Data)];

/// By scheme, in order of registration.
pub struct Registry(pub RefCell<Vec<(Vec<u8>, Wrapper)>>);

impl Default for Registry {
    fn default() -> Self {
        Self(RefCell::new(BUILT_IN.map(|(scheme, wrapper)| (scheme.into(), wrapper)).into()))
    }
}

impl Registry {
    pub fn find(&self, scheme: &[u8]) -> Option<Wrapper> {
        self.0.borrow().iter().find(|(known, _)| known.eq_ignore_ascii_case(scheme)).map(|&(_, wrapper)| wrapper)
    }
}

pub fn is_scheme_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"+-.".contains(byte)
}

fn scheme_of(url: &[u8]) -> Option<&[u8]> {
    let (scheme, rest) = url.split_at(url.iter().take_while(|byte| is_scheme_byte(byte)).count());
    (scheme.len() > 1 && (rest.starts_with(b"://") || url.starts_with(b"data:"))).then_some(scheme)
}

pub fn as_path(bytes: &[u8]) -> &Path {
    Path::new(OsStr::from_bytes(bytes))
}

/// The path that a name stands for if its wrapper is [`Wrapper::File`].
pub fn local_path(name: &[u8]) -> &Path {
    let is_url = scheme_of(name).is_some_and(|scheme| scheme.eq_ignore_ascii_case(b"file"));
    as_path(if is_url { name[7..].strip_prefix(b"localhost").unwrap_or(&name[7..]) } else { name })
}

/// The wrapper for a name, or none if files are switched off.
pub fn locate(caller: Caller, name: &[u8]) -> Result<Option<Wrapper>> {
    let registry = caller.vm.state::<Registry>();
    if let Some(scheme) = scheme_of(name) {
        match registry.find(scheme) {
            Some(Wrapper::File) if !local_path(name).has_root() => {
                return caller.warn(bytes!["Remote host file access not supported, ", name]).map(|()| None);
            }
            Some(wrapper) => return Ok(Some(wrapper)),
            None => {
                let advice = "\" - did you forget to enable it when you configured PHP?";
                caller.warn(bytes!["Unable to find the wrapper \"", scheme, advice])?;
            }
        }
    }
    Ok(registry.find(b"file"))
}

/// A stream, or why there is none.
pub type Opening = Result<Result<Open, Vec<u8>>>;

/// Warns if it fails.
pub fn open(caller: Caller, name: &[u8], mode: &[u8], searches: bool, context: &Resource) -> Result<Option<Open>> {
    if name.is_empty() {
        return Err(Throw::value_error("Path must not be empty"));
    }
    let found = searches.then(|| search(caller.vm, name)).flatten();
    match try_open(caller, found.as_deref().unwrap_or(name), mode, context)? {
        Ok(open) => Ok(Some(open)),
        Err(reason) => caller.warn_about(name, bytes!["Failed to open stream: ", reason]).map(|()| None),
    }
}

fn try_open(caller: Caller, name: &[u8], mode: &[u8], context: &Resource) -> Opening {
    let opened = match locate(caller, name)? {
        Some(Wrapper::File) => open_file(caller, name, mode)?,
        Some(Wrapper::Php) => open_special(caller, &name[6..], mode, context)?,
        Some(Wrapper::Data) => open_data(name, mode).map_err(|reason| bytes!["rfc2397: ", reason]),
        Some(Wrapper::User(wrapper)) => wrapper.open(caller, name, mode, context)?,
        Some(Wrapper::Glob) => Err("wrapper does not support stream open".into()),
        None => Err("no suitable wrapper could be found".into()),
    };
    Ok(opened.inspect(|open| drop(open.uri.replace(Some(Str::new(name))))))
}

fn open_file(caller: Caller, name: &[u8], mode: &[u8]) -> Opening {
    // Opened by name, these would not stay in order with `echo`.
    let opened = match name {
        b"/dev/stdout" => Standard::Output.open().map_err(Some),
        b"/dev/stderr" => Standard::Error.open().map_err(Some),
        _ => Descriptor::open(caller.vm, local_path(name), mode)?,
    };
    Ok(match opened {
        Ok(descriptor) => Ok(Open::new(Stream::new(descriptor, Some("plainfile"), mode))),
        // PHP resolves the path before it opens it, and finds nothing below a file.
        Err(Some(error)) if error.raw_os_error() == Some(libc::ENOTDIR) => {
            Err(cause(&rustix::io::Errno::NOENT.into()).into())
        }
        Err(Some(error)) => Err(cause(&error).into()),
        Err(None) => Err(bytes!["`", mode, "' is not a valid mode for fopen"]),
    })
}

fn open_special(caller: Caller, name: &[u8], mode: &[u8], context: &Resource) -> Opening {
    const WRAPPER: Option<&str> = Some("PHP");
    let access = Access::of(mode);
    let descriptor = match &*name.to_ascii_lowercase() {
        b"memory" => return Ok(Ok(Open::new(Stream::new(Memory::new(Str::empty(), access), WRAPPER, access.mode())))),
        b"output" => return Ok(Ok(Open::new(Stream::new(Echo, WRAPPER, b"wb")))),
        b"input" => return Ok(Ok(Open::new(Stream::new(Memory::new(Str::empty(), Access::ReadOnly), WRAPPER, b"rb")))),
        b"stdin" | b"fd/0" => Standard::Input.open(),
        b"stdout" | b"fd/1" => Standard::Output.open(),
        b"stderr" | b"fd/2" => Standard::Error.open(),
        [b't', b'e', b'm', b'p', rest @ ..] => {
            let limit = rest.strip_prefix(b"/maxmemory:").map_or(TEMP_MEMORY as i64, ops::string_to_int);
            let limit = usize::try_from(limit).map_err(|_| {
                Throw::value_error(format!("{}(): Argument #2 ($mode) must be greater than or equal to 0", caller.name))
            })?;
            let open = Open::new(Stream::new(Temporary::new(access, limit), WRAPPER, access.mode()));
            // PHP has a second stream inside this one.
            Resource::take_id();
            return Ok(Ok(open));
        }
        [b'f', b'd', b'/', digits @ ..] => match str::from_utf8(digits).ok().and_then(|digits| digits.parse().ok()) {
            Some(number) => duplicate(number).map(Descriptor::new),
            None => return Ok(Err("php://fd/ stream must be specified in the form php://fd/<orig fd>".into())),
        },
        other if other.starts_with(b"filter/") => return open_filtered(caller, &name[6..], mode, context),
        _ => return caller.warn("Invalid php:// URL specified").map(|()| Err("operation failed".into())),
    };
    Ok(descriptor.map(|device| Open::new(Stream::new(device, WRAPPER, mode))).map_err(|error| cause(&error).into()))
}

pub fn duplicate(number: i32) -> std::io::Result<File> {
    // SAFETY: the call only fails on a number that is not open, and otherwise returns a descriptor that nothing owns.
    unsafe {
        match libc::fcntl(number, libc::F_DUPFD_CLOEXEC, 3) {
            -1 => Err(std::io::Error::last_os_error()),
            copy => Ok(File::from_raw_fd(copy)),
        }
    }
}

/// `/read=a|b/write=c/resource=name`.
fn open_filtered(caller: Caller, path: &[u8], mode: &[u8], context: &Resource) -> Opening {
    const MARKER: &[u8] = b"/resource=";
    caller.vm.check_native_stack()?;
    let at = memchr::memmem::find(path, MARKER).ok_or_else(|| Throw::error("No URL resource specified"))?;
    let Ok(open) = try_open(caller, &path[at + MARKER.len()..], mode, context)? else {
        return Ok(Err("operation failed".into()));
    };
    for part in path[..at].split(|&byte| byte == b'/').map(|part| percent_decode(part, true)) {
        let (names, directions) = match (part.strip_prefix(b"read="), part.strip_prefix(b"write=")) {
            (Some(names), _) => (names, filters::STREAM_FILTER_READ),
            (_, Some(names)) => (names, filters::STREAM_FILTER_WRITE),
            _ => (&part[..], filters::directions_of(mode)),
        };
        for name in names.split(|&byte| byte == b'|').filter(|name| !name.is_empty()) {
            if filters::attach(caller, &open, name, directions, None, true)?.is_none() {
                caller.warn(bytes!["Unable to create filter (", name, ")"])?;
            }
        }
    }
    Ok(Ok(open))
}

fn open_data(url: &[u8], mode: &[u8]) -> Result<Open, &'static str> {
    let url = url[5..].strip_prefix(b"//").unwrap_or(&url[5..]);
    let comma = memchr::memchr(b',', url).ok_or("no comma in URL")?;
    let (head, body) = (&url[..comma], &url[comma + 1..]);
    let (head, is_base64) = head.strip_suffix(b";base64").map_or((head, false), |head| (head, true));
    let (mut description, mut parts) = (Array::new(), head.split(|&byte| byte == b';'));
    match parts.next() {
        Some(media_type) if media_type.contains(&b'/') => {
            description.insert(&Key::from("mediatype"), media_type.into())
        }
        _ if head.is_empty() => {}
        _ => return Err("illegal media type"),
    }
    for parameter in parts {
        let equals = memchr::memchr(b'=', parameter).ok_or("illegal parameter")?;
        description.insert(&Str::new(&parameter[..equals]), parameter[equals + 1..].into());
    }
    description.insert(&Key::from("base64"), is_base64.into());
    let content =
        if is_base64 { base64_decode(body, true).0.ok_or("unable to decode")? } else { percent_decode(body, true) };
    let open = Open::new(Stream::new(Temporary::of_url(Str::new(&content), description), Some("RFC2397"), mode));
    Resource::take_id();
    Ok(open)
}

/// The real path of the file that `include` would find.
fn search(vm: &Vm, name: &[u8]) -> Option<Vec<u8>> {
    let path = vm.search_include_path(local_path(name), &vm.location().0).canonicalize().ok()?;
    Some(path.into_os_string().into_encoded_bytes())
}

/// Reads a script to include, unless it is a plain file.
pub fn read_source(vm: &Vm, name: &[u8]) -> Result<Option<Result<Source, Vec<u8>>>> {
    let (caller, context) = (Caller { vm, name: "include", throws: None }, context::default_context(vm));
    let is_remote = match locate(caller, name)? {
        Some(Wrapper::File) => return Ok(None),
        Some(Wrapper::Data) => true,
        Some(Wrapper::User(wrapper)) => wrapper.is_url,
        _ => false,
    };
    if is_remote && !vm.setting_is_on("allow_url_include") {
        let reason = ":// wrapper is disabled in the server configuration by allow_url_include=0";
        caller.warn(bytes![scheme_of(name).unwrap_or_default(), reason])?;
        return Ok(Some(Err("no suitable wrapper could be found".into())));
    }
    Ok(Some(match try_open(caller, name, b"rb", &context)? {
        Ok(open) => {
            Ok(Source::new(name.into(), open.using(caller, |stream| stream.read_to_end(caller, usize::MAX))?.to_vec()))
        }
        Err(reason) => Err(reason),
    }))
}

#[builtin]
fn stream_resolve_include_path(call: &Call, filename: &[u8]) -> Result<OrFalse<Vec<u8>>> {
    crate::files::require_path(call, 1, filename)?;
    Ok(OrFalse(search(call.vm, filename)))
}

#[builtin]
fn stream_get_wrappers(vm: &Vm) -> Array {
    vm.state::<Registry>().0.borrow().iter().map(|(scheme, _)| Value::from(&scheme[..])).collect()
}

/// Transports are for sockets, which minivm leaves out.
#[builtin(no_side_effects)]
fn stream_get_transports() -> Array {
    Array::new()
}
