//! Shell patterns, which the C library matches.

use std::ffi::{CStr, CString};

use super::require_path;
use crate::prelude::*;
use crate::stream::wrappers::as_path;

functions! { fnmatch, glob }

constants! {
    FNM_PATHNAME = libc::FNM_PATHNAME as i64, FNM_NOESCAPE = libc::FNM_NOESCAPE as i64,
    FNM_PERIOD = libc::FNM_PERIOD as i64, FNM_CASEFOLD = libc::FNM_CASEFOLD as i64,
    GLOB_ERR = 4, GLOB_MARK = 8, GLOB_NOCHECK = 16, GLOB_NOSORT = 32, GLOB_BRACE = 128, GLOB_NOESCAPE = 4096,
    GLOB_ONLYDIR = 1 << 30,
    GLOB_AVAILABLE_FLAGS = GLOB_ERR | GLOB_MARK | GLOB_NOCHECK | GLOB_NOSORT | GLOB_BRACE | GLOB_NOESCAPE | GLOB_ONLYDIR,
}

const LONGEST_PATH: usize = libc::PATH_MAX as usize;
/// The most patterns that braces may stand for.
const MAX_ALTERNATIVES: usize = 10_000;

/// The argument as the C library takes it, or a warning if it is too long.
fn c_argument(call: &Call, number: usize, text: &[u8], what: &str) -> Result<Option<CString>> {
    require_path(call, number, text)?;
    if text.len() >= LONGEST_PATH {
        let message = format!("{what} exceeds the maximum allowed length of {LONGEST_PATH} characters");
        return call.warning(message).map(|()| None);
    }
    Ok(CString::new(text).ok())
}

#[builtin(no_side_effects)]
fn fnmatch(call: &Call, pattern: &[u8], filename: &[u8], #[default(0)] flags: i64) -> Result<bool> {
    let Some(filename) = c_argument(call, 2, filename, "Filename")? else { return Ok(false) };
    let Some(pattern) = c_argument(call, 1, pattern, "Pattern")? else { return Ok(false) };
    let flags = flags & (FNM_PATHNAME | FNM_NOESCAPE | FNM_PERIOD | FNM_CASEFOLD);
    // SAFETY: both strings end in a null byte, and outlive the call.
    Ok(unsafe { libc::fnmatch(pattern.as_ptr(), filename.as_ptr(), flags as i32) } == 0)
}

/// The positions of the first pair of braces and of the commas that are directly inside it.
fn first_braces(pattern: &[u8]) -> Option<Vec<usize>> {
    let (mut marks, mut depth, mut bytes) = (Vec::new(), 0, pattern.iter().enumerate());
    while let Some((at, byte)) = bytes.next() {
        match (byte, depth) {
            (b'\\', _) => drop(bytes.next()),
            (b'}', 1) => return Some([marks, vec![at]].concat()),
            (b'{', 0) | (b',', 1) => {
                marks.push(at);
                depth = 1;
            }
            (b'{', _) => depth += 1,
            (b'}', 2..) => depth -= 1,
            _ => {}
        }
    }
    None
}

fn expand_braces(pattern: &[u8]) -> Option<Vec<Vec<u8>>> {
    let (mut pending, mut expanded) = (vec![pattern.to_vec()], Vec::new());
    while let Some(pattern) = pending.pop() {
        let Some(marks) = first_braces(&pattern) else {
            expanded.push(pattern);
            continue;
        };
        let (before, after) = (&pattern[..marks[0]], &pattern[marks[marks.len() - 1] + 1..]);
        pending.extend(marks.windows(2).rev().map(|ends| bytes![before, pattern[ends[0] + 1..ends[1]], after]));
        if pending.len() + expanded.len() > MAX_ALTERNATIVES {
            return None;
        }
    }
    Some(expanded)
}

/// `None` if a directory could not be read, and `flags` say that this matters.
pub fn matching_paths(pattern: &[u8], flags: i64) -> Option<Vec<Str>> {
    let known = [
        (GLOB_ERR, libc::GLOB_ERR),
        (GLOB_MARK, libc::GLOB_MARK),
        (GLOB_NOCHECK, libc::GLOB_NOCHECK),
        (GLOB_NOSORT, libc::GLOB_NOSORT),
        (GLOB_NOESCAPE, libc::GLOB_NOESCAPE),
    ];
    let native = known.into_iter().filter(|(flag, _)| flags & flag != 0).map(|(_, native)| native).sum();
    let pattern = CString::new(pattern).ok()?;
    // SAFETY: all zeros is a valid `glob_t`. `glob` leaves `gl_pathc` strings in it, which are copied before it is freed.
    unsafe {
        let mut found: libc::glob_t = std::mem::zeroed();
        let status = libc::glob(pattern.as_ptr(), native, None, &mut found);
        let paths = (0..found.gl_pathc).map(|index| Str::new(CStr::from_ptr(*found.gl_pathv.add(index)).to_bytes()));
        let paths = matches!(status, 0 | libc::GLOB_NOMATCH).then(|| paths.collect());
        libc::globfree(&mut found);
        paths
    }
}

#[builtin]
fn glob(call: &Call, pattern: &[u8], #[default(0)] flags: i64) -> Result<OrFalse<Array>> {
    if c_argument(call, 1, pattern, "Pattern")?.is_none() {
        return Ok(OrFalse(None));
    } else if flags & !GLOB_AVAILABLE_FLAGS != 0 {
        let message = "At least one of the passed flags is invalid or not supported on this platform";
        return call.warning(message).map(|()| OrFalse(None));
    }
    let Some(patterns) = (if flags & GLOB_BRACE != 0 { expand_braces(pattern) } else { Some(vec![pattern.into()]) })
    else {
        return call.warning(format!("Pattern has more than {MAX_ALTERNATIVES} alternatives")).map(|()| OrFalse(None));
    };
    let mut found = Array::new();
    for pattern in patterns {
        let Some(paths) = matching_paths(&pattern, flags) else { return Ok(OrFalse(None)) };
        let wanted = paths.into_iter().filter(|path| flags & GLOB_ONLYDIR == 0 || as_path(path).is_dir());
        wanted.for_each(|path| found.push(path));
        call.vm.poll()?;
    }
    Ok(OrFalse(Some(found)))
}
