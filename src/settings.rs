//! `-d key=value`, whose value is read as in a `php.ini`.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use minivm_runtime::Vm;

use crate::console::Failure;

/// As in PHP, a key alone means `key=1`, and an unknown key is ignored.
pub fn apply(vm: &Vm, setting: &OsStr) -> Result<(), Failure> {
    let mut parts = setting.as_bytes().splitn(2, |&byte| byte == b'=').map(<[u8]>::trim_ascii);
    let (key, text) = (parts.next().unwrap_or_default(), parts.next().unwrap_or(b"1"));
    if minivm_stdlib::configure(vm, key, text) {
        return Ok(());
    }
    let hint = if key == b"memory_limit" { ": give a size of at least 2M, such as 512M, or -1 for none" } else { "" };
    Err(Failure::new(format!("invalid value '{}' for {}{hint}", text.escape_ascii(), key.escape_ascii())))
}
