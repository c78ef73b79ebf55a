//! `open_basedir`: the folders that a script's files have to be in.

use super::paths;
use crate::prelude::*;
use crate::standard::stream::Caller;

fn folders(vm: &Vm) -> Option<Str> {
    vm.changed_setting("open_basedir").filter(|list| !list.is_empty())
}

fn is_within(folders: &[u8], name: &[u8]) -> bool {
    let Ok(path) = paths::resolve(name) else { return false };
    let mut folders = folders.split(|&byte| byte == b':').filter_map(|folder| paths::resolve(folder).ok());
    folders.any(|folder| bytes![path, "/"].starts_with(&bytes![folder.strip_suffix(b"/").unwrap_or(&folder), "/"]))
}

pub fn permits(vm: &Vm, name: &[u8]) -> bool {
    folders(vm).is_none_or(|folders| is_within(&folders, name))
}

/// The same, with a warning if not.
pub fn allows(caller: Caller, name: &[u8]) -> Result<bool> {
    let Some(folders) = folders(caller.vm).filter(|folders| !is_within(folders, name)) else { return Ok(true) };
    let file = bytes!["open_basedir restriction in effect. File(", name, ")"];
    caller.warn(bytes![file, " is not within the allowed path(s): (", folders, ")"]).map(|()| false)
}

pub fn admit_narrower(call: &Call, _: &[u8], list: &[u8]) -> Result<bool> {
    let Some(earlier) = folders(call.vm) else { return Ok(true) };
    // A relative folder would move with the working directory.
    let is_narrower = |folder: &[u8]| {
        folder.starts_with(b"/")
            && !folder.split(|&byte| byte == b'/').any(|part| part == b"..")
            && is_within(&earlier, folder)
    };
    Ok(list.split(|&byte| byte == b':').all(is_narrower))
}

pub fn admit_log(call: &Call, _: &[u8], name: &[u8]) -> Result<bool> {
    Ok(matches!(name, b"" | b"syslog") || allows(call.into(), name)?)
}
