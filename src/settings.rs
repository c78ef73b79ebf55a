//! `-d key=value`, whose value is read as in a `php.ini`.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use minivm_runtime::Vm;
use minivm_runtime::builtin::Constant;

use crate::console::Failure;

const MAX_NESTING: u32 = 64;

/// As in PHP, a key alone means `key=1`, and an unknown key is ignored.
pub fn apply(vm: &Vm, setting: &OsStr) -> Result<(), Failure> {
    let mut parts = setting.as_bytes().splitn(2, |&byte| byte == b'=').map(<[u8]>::trim_ascii);
    let (key, text) = (parts.next().unwrap_or_default(), parts.next().unwrap_or(b"1"));
    if vm.setting(key).is_none() || vm.change_setting(key, &evaluate(text)) {
        return Ok(());
    }
    let hint = if key == b"memory_limit" { ": give a size of at least 2M, such as 512M, or -1 for none" } else { "" };
    Err(Failure::new(format!("invalid value '{}' for {}{hint}", text.escape_ascii(), key.escape_ascii())))
}

fn evaluate(text: &[u8]) -> Vec<u8> {
    match &*text.to_ascii_lowercase() {
        b"on" | b"yes" | b"true" => b"1".into(),
        b"off" | b"no" | b"false" | b"none" | b"null" => Vec::new(),
        [b'"', .., b'"'] | [b'\'', .., b'\''] => text[1..text.len() - 1].into(),
        _ => {
            let mut rest = text;
            let mask = expression(&mut rest, 0).filter(|_| rest.is_empty());
            mask.map_or_else(|| text.into(), |mask| mask.to_string().into_bytes())
        }
    }
}

/// Reads a mask such as `E_ALL & ~E_NOTICE`. In a `php.ini`, the three binary operators have one precedence.
fn expression(rest: &mut &[u8], depth: u32) -> Option<i64> {
    let mut mask = operand(rest, depth)?;
    loop {
        match take_symbol(rest, b"&|^") {
            Some(b'&') => mask &= operand(rest, depth)?,
            Some(b'|') => mask |= operand(rest, depth)?,
            Some(_) => mask ^= operand(rest, depth)?,
            None => return Some(mask),
        }
    }
}

fn operand(rest: &mut &[u8], depth: u32) -> Option<i64> {
    match take_symbol(rest, b"~!(") {
        Some(_) if depth == MAX_NESTING => None,
        Some(b'~') => Some(!operand(rest, depth + 1)?),
        Some(b'!') => Some((operand(rest, depth + 1)? == 0).into()),
        Some(_) => expression(rest, depth + 1).filter(|_| take_symbol(rest, b")").is_some()),
        None => {
            let length = rest.iter().take_while(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(byte)).count();
            let word = str::from_utf8(rest.split_off(..length)?).ok()?;
            word.parse().ok().or_else(|| integer_constant(word))
        }
    }
}

/// Skips blanks, and then takes the next byte if it is one of `symbols`.
fn take_symbol(rest: &mut &[u8], symbols: &[u8]) -> Option<u8> {
    *rest = rest.trim_ascii_start();
    rest.first().filter(|byte| symbols.contains(byte))?;
    rest.split_off_first().copied()
}

fn integer_constant(name: &str) -> Option<i64> {
    minivm_stdlib::LIBRARY.constants.iter().copied().flatten().find_map(|constant| match *constant {
        (known, Constant::Int(value)) if known == name => Some(value),
        _ => None,
    })
}
