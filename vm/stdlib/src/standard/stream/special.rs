//! The `php://` and `data:` wrappers.

use rustix::process::{Resource as Limited, getrlimit};

use super::device::cause;
use super::memory::{Access, Echo, Memory, Temporary};
use super::standard::{self, Standard};
use super::wrappers::{self, FOR_INCLUDE, Opened, Opening, Request};
use super::{Caller, Stream, filters};
use crate::prelude::*;
use crate::standard::string::encoding::from_base64;
use crate::standard::string::url::percent_decode;

pub const PHP_WRAPPER: Option<&str> = Some("PHP");
const TEMP_MEMORY: usize = 2 << 20;
/// What PHP says when a wrapper gives no reason.
const NO_REASON: &str = "operation failed";

/// `name` is what follows `php://`.
pub fn open_php(caller: Caller, name: &[u8], request: Request) -> Opening {
    let (vm, mode, access) = (caller.vm, request.mode, Access::of(request.mode));
    let lower = name.to_ascii_lowercase();
    let is_from_outside = matches!(&*lower, b"input" | b"stdin") || lower.starts_with(b"fd/");
    if is_from_outside && request.options & FOR_INCLUDE != 0 && !vm.setting_is_on("allow_url_include") {
        return Ok(Err(NO_REASON.into()));
    }
    let standard = |which: Standard| which.open(vm, mode).map(|stream| stream.map_err(|_| NO_REASON.into()));
    let stream = match &*lower {
        b"memory" => Ok(Stream::new(Memory::new(Str::empty(), access), PHP_WRAPPER, access.mode())),
        b"output" => Ok(Stream::new(Echo, PHP_WRAPPER, b"wb")),
        b"input" => Ok(Stream::new(Memory::new(Str::empty(), Access::ReadOnly), PHP_WRAPPER, b"rb")),
        b"stdin" => standard(Standard::Input)?,
        b"stdout" => standard(Standard::Output)?,
        b"stderr" => standard(Standard::Error)?,
        [b'f', b'd', b'/', digits @ ..] => open_numbered(vm, digits, mode)?,
        [b't', b'e', b'm', b'p', rest @ ..] => return open_temporary(caller, rest, access),
        other if other.starts_with(b"filter/") => return open_filtered(caller, &name["filter".len()..], request),
        _ => return caller.warn("Invalid php:// URL specified").map(|()| Err(NO_REASON.into())),
    };
    Ok(stream.map(Opened::new))
}

fn open_temporary(caller: Caller, options: &[u8], access: Access) -> Opening {
    let limit = options.strip_prefix(b"/maxmemory:").map_or(TEMP_MEMORY as i64, ops::string_to_int);
    let limit = usize::try_from(limit).map_err(|_| {
        Throw::value_error(format!("{}(): Argument #2 ($mode) must be greater than or equal to 0", caller.name))
    })?;
    let opened = Opened::new(Stream::new(Temporary::new(access, limit), PHP_WRAPPER, access.mode()));
    // PHP has a second stream inside this one.
    Resource::take_id();
    Ok(Ok(opened))
}

fn open_numbered(vm: &Vm, digits: &[u8], mode: &[u8]) -> Result<Result<Stream, Vec<u8>>> {
    let Some(number) = str::from_utf8(digits).ok().and_then(|digits| digits.parse::<i64>().ok()) else {
        return Ok(Err("php://fd/ stream must be specified in the form php://fd/<orig fd>".into()));
    };
    let limit = getrlimit(Limited::Nofile).current.map_or(i32::MAX, |limit| limit.try_into().unwrap_or(i32::MAX));
    if !(0..limit.into()).contains(&number) {
        return Ok(Err(format!("The file descriptors must be non-negative numbers smaller than {limit}").into()));
    }
    let stream = match Standard::ALL.get(number as usize) {
        Some(standard) => standard.open(vm, mode)?,
        None if vm.owns_process() => standard::open_copy(vm, number as i32, mode)?,
        None => return Ok(Err("Direct access to file descriptors is only available from command-line PHP".into())),
    };
    Ok(stream.map_err(|error| {
        let (code, cause) = (error.raw_os_error().unwrap_or(0), cause(&error));
        format!("Error duping file descriptor {number}; possibly it doesn't exist: [{code}]: {cause}").into()
    }))
}

/// `/read=a|b/write=c/resource=name`.
fn open_filtered(caller: Caller, path: &[u8], request: Request) -> Opening {
    const MARKER: &[u8] = b"/resource=";
    caller.vm.check_native_stack()?;
    let at = memchr::memmem::find(path, MARKER).ok_or_else(|| Throw::error("No URL resource specified"))?;
    let inner = Request { is_quiet: true, ..request };
    let Some(opened) = wrappers::open_with_path(caller, &path[at + MARKER.len()..], inner)? else {
        return Ok(Err(NO_REASON.into()));
    };
    opened.open.wrapper.set(PHP_WRAPPER);
    for part in path[..at].split(|&byte| byte == b'/').map(|part| percent_decode(part, true)) {
        let (names, directions) = match (part.strip_prefix(b"read="), part.strip_prefix(b"write=")) {
            (Some(names), _) => (names, filters::STREAM_FILTER_READ),
            (_, Some(names)) => (names, filters::STREAM_FILTER_WRITE),
            _ => (&part[..], filters::directions_of(request.mode)),
        };
        for name in names.split(|&byte| byte == b'|').filter(|name| !name.is_empty()) {
            let complaint = || bytes!["Unable to create filter (", name, ")"];
            let attached = filters::attach(caller, &opened.open, name, directions, None, true);
            if attached.or_else(|throw| filters::complain_despite(caller, throw, complaint()))?.is_none() {
                caller.warn(complaint())?;
            }
        }
    }
    Ok(Ok(opened))
}

pub fn open_data(url: &[u8], mode: &[u8]) -> Result<Opened, &'static str> {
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
    let content = if is_base64 {
        from_base64(body, true).ok_or("unable to decode")?.to_vec()
    } else {
        percent_decode(body, true)
    };
    let opened = Opened::new(Stream::new(Temporary::of_url(Str::new(&content), description), Some("RFC2397"), mode));
    Resource::take_id();
    Ok(opened)
}
