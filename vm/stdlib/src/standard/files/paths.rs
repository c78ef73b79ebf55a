//! How PHP resolves a path by itself before it opens it.
//!
//! Unlike the system, it takes `name/..` out of a path even if there is no such folder, and libraries rely on that.

use std::path::Path;
use std::{env, fs, io};

use rustix::io::Errno;

use super::names::link_target;
use crate::prelude::*;
use crate::standard::stream::wrappers::as_path;

pub const LONGEST_PATH: usize = libc::PATH_MAX as usize;
const MOST_LINKS: usize = 32;

fn from_root(name: &[u8]) -> io::Result<Vec<u8>> {
    match name {
        [] => Err(Errno::NOENT.into()),
        _ if name.len() >= LONGEST_PATH => Err(Errno::INVAL.into()),
        [b'/', ..] => Ok(name.into()),
        _ => Ok(bytes![env::current_dir()?.as_os_str().as_encoded_bytes(), "/", name]),
    }
}

/// Moves `path`, which is empty for the root, on by one part. Says whether that part is a name.
fn step(path: &mut Vec<u8>, part: &[u8]) -> bool {
    match part {
        b"" | b"." => return false,
        b".." => path.truncate(memchr::memrchr(b'/', path).unwrap_or(0)),
        _ => path.extend(bytes!["/", part]),
    }
    part != b".."
}

/// The absolute path without `.` and `..`, whatever is on the disk.
pub fn simplify(name: &[u8]) -> io::Result<Vec<u8>> {
    let mut path = Vec::new();
    for part in from_root(name)?.split(|&byte| byte == b'/') {
        step(&mut path, part);
    }
    Ok(if path.is_empty() { b"/".into() } else { path })
}

/// Likewise, but it follows links up to the first part that does not exist.
pub fn resolve(name: &[u8]) -> io::Result<Vec<u8>> {
    let mut path = follow(&from_root(name)?, &mut { MOST_LINKS })?;
    if path.is_empty() || name.ends_with(b"/") {
        path.push(b'/');
    }
    Ok(path)
}

fn follow(absolute: &[u8], links_left: &mut usize) -> io::Result<Vec<u8>> {
    let (mut path, mut exists) = (Vec::new(), true);
    let mut parts = absolute.split(|&byte| byte == b'/').peekable();
    while let Some(part) = parts.next() {
        let folder_len = path.len();
        if !step(&mut path, part) || !exists {
            continue;
        }
        match fs::metadata(as_path(&path)) {
            Ok(status) if !status.is_dir() && parts.peek().is_some() => return Err(Errno::NOENT.into()),
            status => exists = status.is_ok(),
        }
        if let Ok(target) = link_target(&path) {
            *links_left = links_left.checked_sub(1).ok_or(Errno::NOENT)?;
            let folder = if target.starts_with(b"/") { &[] } else { &path[..folder_len] };
            path = follow(&bytes![folder, "/", target], links_left)?;
        }
    }
    Ok(path)
}

/// Does `work` on the path that PHP makes of `name`. Where the system can follow the name, that leads to the same file,
/// so it is tried first.
pub fn attempt<T>(name: &[u8], mut work: impl FnMut(&Path) -> Result<io::Result<T>>) -> Result<io::Result<T>> {
    if let Ok(result) = work(as_path(name))? {
        return Ok(Ok(result));
    }
    match resolve(name) {
        Ok(path) => work(as_path(&path)),
        Err(error) => Ok(Err(error)),
    }
}
