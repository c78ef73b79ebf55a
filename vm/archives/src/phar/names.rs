//! What archives, their aliases and their entries may be called.

use super::archive::Format;
use crate::prelude::*;

pub const LONGEST: usize = 4096;

pub fn last_part(path: &[u8]) -> &[u8] {
    &path[memchr::memrchr(b'/', path).map_or(0, |slash| slash + 1)..]
}

pub fn contains(text: &[u8], part: &str) -> bool {
    memchr::memmem::find(text, part.as_bytes()).is_some()
}

/// From the first dot that does not start the name.
pub fn extension(path: &[u8]) -> &[u8] {
    let name = last_part(path).get(1..).unwrap_or_default();
    &name[memchr::memchr(b'.', name).unwrap_or(name.len())..]
}

pub fn is_executable(path: &[u8]) -> bool {
    extension(path).split(|&byte| byte == b'.').any(|part| part == b"phar")
}

pub fn suits(path: &[u8], is_data: bool) -> bool {
    extension(path).iter().any(|&byte| byte != b'.') && is_executable(path) != is_data
}

/// The format that the name asks for, if any.
pub fn format_of(path: &[u8]) -> Option<Format> {
    [(".zip", Format::Zip), (".tar", Format::Tar)]
        .into_iter()
        .find_map(|(part, format)| contains(extension(path), part).then_some(format))
}

pub fn is_alias(alias: &[u8]) -> bool {
    !alias.iter().any(|byte| b"/\\:;\n\r".contains(byte))
}

/// Whether it is where tar and zip files keep their stub, alias and signature.
pub fn is_magic(name: &[u8]) -> bool {
    name.strip_prefix(b".phar").is_some_and(|rest| rest.is_empty() || rest.starts_with(b"/"))
}

/// The name as it is stored, or what is wrong with it.
pub fn entry_name(given: &[u8]) -> Result<&[u8], &'static str> {
    let name = given.strip_prefix(b"/").unwrap_or(given);
    let name = name.strip_suffix(b"/").filter(|name| !name.is_empty()).unwrap_or(name);
    let flaw = |part: &[u8]| match part {
        b"" if !name.is_empty() => Some("double slash"),
        b"." => Some("current directory reference"),
        b".." => Some("upper directory reference"),
        _ if part.contains(&b'\\') => Some("back-slash"),
        _ if part.contains(&b'*') => Some("star"),
        _ if str::from_utf8(part).is_err() || part.iter().any(|&byte| byte < 0x1a) => Some("illegal character"),
        _ if name.len() > LONGEST => Some("too many characters"),
        _ => None,
    };
    name.split(|&byte| byte == b'/').find_map(flaw).map_or(Ok(name), Err)
}

/// The same, with a whole message.
pub fn new_entry_name(given: &[u8]) -> Result<&[u8], Vec<u8>> {
    let invalid = |flaw: &[u8]| bytes!["phar error: invalid path \"", given, "\" ", flaw];
    match entry_name(given) {
        Ok(b"") => Err(invalid(b"must not be empty")),
        name => name.map_err(|flaw| invalid(&bytes!["contains ", flaw])),
    }
}
