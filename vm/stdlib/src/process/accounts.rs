//! The system's users and groups.

use std::ffi::{CStr, CString, c_char};
use std::{mem, ptr};

use crate::prelude::*;

functions! { posix_getgrgid, posix_getgrnam, posix_getpwnam, posix_getpwuid }

const MAX_ENTRY_BYTES: usize = 16 << 20;

/// One of the C library's `get..._r` functions.
type Lookup<K, T> = unsafe extern "C" fn(K, *mut T, *mut c_char, usize, *mut *mut T) -> i32;

/// # Safety
/// `key` is valid for `lookup`, and all zeros is a valid `T`.
unsafe fn find<K: Copy, T>(lookup: Lookup<K, T>, key: K, describe: unsafe fn(&T) -> Array) -> Option<Array> {
    let mut buffer = vec![0; 4096];
    // SAFETY: the call fills `entry` with pointers into `buffer`, which is unchanged until `describe` has copied them.
    unsafe {
        let (mut entry, mut found) = (mem::zeroed(), ptr::null_mut());
        while lookup(key, &mut entry, buffer.as_mut_ptr(), buffer.len(), &mut found) == libc::ERANGE
            && buffer.len() < MAX_ENTRY_BYTES
        {
            buffer.resize(buffer.len() * 4, 0);
        }
        (!found.is_null()).then(|| describe(&entry))
    }
}

/// # Safety
/// The pointer is null or that of a C string.
unsafe fn text(pointer: *const c_char) -> Value {
    // SAFETY: the caller's.
    if pointer.is_null() { "".into() } else { unsafe { CStr::from_ptr(pointer) }.to_bytes().into() }
}

/// # Safety
/// The C library has filled the entry, and its buffer is alive.
unsafe fn describe_user(user: &libc::passwd) -> Array {
    let fields = [user.pw_name, user.pw_passwd, user.pw_gecos, user.pw_dir, user.pw_shell];
    // SAFETY: the caller's.
    let [name, password, gecos, home, shell] = fields.map(|field| unsafe { text(field) });
    let (uid, gid) = (i64::from(user.pw_uid).into(), i64::from(user.pw_gid).into());
    record([
        ("name", name),
        ("passwd", password),
        ("uid", uid),
        ("gid", gid),
        ("gecos", gecos),
        ("dir", home),
        ("shell", shell),
    ])
}

/// # Safety
/// Likewise.
unsafe fn describe_group(group: &libc::group) -> Array {
    // SAFETY: the caller's; the list of members ends in a null pointer.
    unsafe {
        let members =
            (0..).map(|index| group.gr_mem.add(index).read_unaligned()).take_while(|member| !member.is_null());
        let members: Array = members.map(|member| text(member)).collect();
        let (name, password, gid) = (text(group.gr_name), text(group.gr_passwd), i64::from(group.gr_gid).into());
        record([("name", name), ("passwd", password), ("members", members.into()), ("gid", gid)])
    }
}

#[builtin]
pub fn posix_getpwuid(user_id: i64) -> OrFalse<Array> {
    // SAFETY: any number is a valid key, and a `passwd` is numbers and pointers.
    OrFalse(unsafe { find(libc::getpwuid_r, user_id as libc::uid_t, describe_user) })
}

#[builtin]
fn posix_getgrgid(group_id: i64) -> OrFalse<Array> {
    // SAFETY: any number is a valid key, and a `group` is numbers and pointers.
    OrFalse(unsafe { find(libc::getgrgid_r, group_id as libc::gid_t, describe_group) })
}

#[builtin]
fn posix_getpwnam(username: &[u8]) -> OrFalse<Array> {
    // SAFETY: the key is a C string that outlives the call, and a `passwd` is numbers and pointers.
    OrFalse(
        CString::new(username).ok().and_then(|name| unsafe { find(libc::getpwnam_r, name.as_ptr(), describe_user) }),
    )
}

#[builtin]
fn posix_getgrnam(name: &[u8]) -> OrFalse<Array> {
    // SAFETY: the key is a C string that outlives the call, and a `group` is numbers and pointers.
    OrFalse(CString::new(name).ok().and_then(|name| unsafe { find(libc::getgrnam_r, name.as_ptr(), describe_group) }))
}

pub fn id_of(name: &[u8], is_group: bool) -> Option<u32> {
    let (entry, field) = if is_group { (posix_getgrnam(name), "gid") } else { (posix_getpwnam(name), "uid") };
    Some(entry.0?.get(&Key::from(field))?.as_int()? as u32)
}
