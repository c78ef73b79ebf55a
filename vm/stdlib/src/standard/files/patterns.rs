//! `fnmatch`, which PHP leaves to the C library.

use std::ffi::CString;
use std::ptr;
use std::sync::OnceLock;

use super::paths::LONGEST_PATH;
use super::require_path;
use crate::prelude::*;
use crate::standard::locale;

constants! {
    FNM_PATHNAME = libc::FNM_PATHNAME as i64, FNM_NOESCAPE = libc::FNM_NOESCAPE as i64,
    FNM_PERIOD = libc::FNM_PERIOD as i64, FNM_CASEFOLD = libc::FNM_CASEFOLD as i64,
}

/// Warns if the argument `number` is too long for a path.
pub fn is_usable(call: &Call, number: usize, text: &[u8], what: &str) -> Result<bool> {
    require_path(call, number, text)?;
    if text.len() >= LONGEST_PATH {
        call.warning(format!("{what} exceeds the maximum allowed length of {LONGEST_PATH} characters"))?;
    }
    Ok(text.len() < LONGEST_PATH)
}

/// One of the C library's locales. It is null if the system lacks it, and is never freed.
struct SystemLocale(libc::locale_t);

// SAFETY: a locale never changes once it is made, and threads may use it at the same time.
unsafe impl Send for SystemLocale {}
// SAFETY: likewise.
unsafe impl Sync for SystemLocale {}

impl SystemLocale {
    fn get(is_utf8: bool) -> &'static Self {
        static LOADED: [OnceLock<SystemLocale>; 2] = [const { OnceLock::new() }; 2];
        LOADED[usize::from(is_utf8)].get_or_init(|| {
            let name = if is_utf8 { c"C.UTF-8" } else { c"C" };
            // SAFETY: the name is a C string, and no locale is given to be changed.
            Self(unsafe { libc::newlocale(libc::LC_CTYPE_MASK, name.as_ptr(), ptr::null_mut()) })
        })
    }
}

#[builtin(no_side_effects)]
fn fnmatch(call: &Call, pattern: &[u8], filename: &[u8], #[default(0)] flags: i64) -> Result<bool> {
    if !is_usable(call, 2, filename, "Filename")? || !is_usable(call, 1, pattern, "Pattern")? {
        return Ok(false);
    }
    let locale = SystemLocale::get(!(pattern.is_ascii() && filename.is_ascii()) && locale::reads_utf8(call.vm));
    let (Ok(pattern), Ok(filename)) = (CString::new(pattern), CString::new(filename)) else { return Ok(false) };
    let flags = flags & (FNM_PATHNAME | FNM_NOESCAPE | FNM_PERIOD | FNM_CASEFOLD);
    // SAFETY: both strings end in a null byte and outlive the call. The locale is valid, or else null, which changes
    // nothing. It holds for this thread only, which gets its own back.
    unsafe {
        let earlier = libc::uselocale(locale.0);
        let status = libc::fnmatch(pattern.as_ptr(), filename.as_ptr(), flags as i32);
        libc::uselocale(earlier);
        Ok(status == 0)
    }
}
