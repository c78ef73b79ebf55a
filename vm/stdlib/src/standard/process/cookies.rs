//! Cookies, which at the command line are checked and then sent nowhere.

use super::headers::accept_header;
use crate::prelude::*;

/// The start of the year 10000.
const TOO_LATE: i64 = 253_402_300_800;
const SEPARATORS: &str = r#"",", ";", " ", "\t", "\r", "\n", "\013", or "\014""#;

#[derive(Default)]
struct Options {
    expires: i64,
    path: Str,
    domain: Str,
    same_site: Str,
    is_secure: bool,
    is_partitioned: bool,
}

fn refusal(call: &Call, complaint: impl AsRef<[u8]>) -> Throw {
    Throw::value_error(bytes![call.builtin.name, "(): ", complaint])
}

impl Options {
    fn of_array(call: &Call, given: &Array) -> Result<Self> {
        if call.arguments.len() != 3 {
            let complaint = "(): Expects exactly 3 arguments when argument #3 ($expires_or_options) is an array";
            return Err(Throw::argument_count(bytes![call.builtin.name, complaint]));
        }
        let mut options = Self::default();
        for (key, value) in given.iter() {
            let Key::Str(name) = key else { return Err(refusal(call, "option array cannot have numeric keys")) };
            match &*name.to_ascii_lowercase() {
                b"expires" => options.expires = ops::to_int(call.vm, &value)?,
                b"path" => options.path = ops::to_string(call.vm, &value)?,
                b"domain" => options.domain = ops::to_string(call.vm, &value)?,
                b"samesite" => options.same_site = ops::to_string(call.vm, &value)?,
                b"secure" => options.is_secure = ops::is_truthy(&value),
                b"partitioned" => options.is_partitioned = ops::is_truthy(&value),
                b"httponly" => {}
                _ => return Err(refusal(call, bytes!["option \"", name, "\" is invalid"])),
            }
        }
        Ok(options)
    }
}

/// PHP looks no further than a null byte.
fn has_separator(text: &[u8], others: &[u8]) -> bool {
    let mut visible = text.iter().take_while(|&&byte| byte != 0);
    visible.any(|byte| b",;".contains(byte) || others.contains(byte) || ops::is_space(*byte))
}

/// `raw_value` is empty if the value gets encoded, since any value will do then.
fn set(call: &Call, name: &[u8], raw_value: &[u8], options: &Options) -> Result<bool> {
    call.require(!name.is_empty(), 1, NOT_EMPTY)?;
    call.require(!has_separator(name, b"="), 1, &format!("cannot contain \"=\", {SEPARATORS}"))?;
    call.require(!has_separator(raw_value, b""), 2, &format!("cannot contain {SEPARATORS}"))?;
    for (option, text) in [("path", &options.path), ("domain", &options.domain)] {
        if has_separator(text, b"") {
            return Err(refusal(call, format!("\"{option}\" option cannot contain {SEPARATORS}")));
        }
    }
    if options.expires >= TOO_LATE {
        return Err(refusal(call, "\"expires\" option cannot have a year greater than 9999"));
    } else if options.is_partitioned && !options.is_secure {
        return Err(refusal(call, "\"partitioned\" option cannot be used without \"secure\" option"));
    }
    accept_header(call.vm, &bytes![name, raw_value, options.path, options.domain, options.same_site])
}

fn options_of(call: &Call, third: Option<&Value>, path: &[u8], domain: &[u8]) -> Result<Options> {
    if let Some(given) = third.and_then(Value::as_array) {
        return Options::of_array(call, given);
    }
    let expires = third.and_then(Value::as_int).unwrap_or(0);
    Ok(Options { expires, path: Str::new(path), domain: Str::new(domain), ..Options::default() })
}

#[builtin]
#[expect(clippy::too_many_arguments, reason = "they are PHP's")]
fn setcookie(
    call: &Call,
    name: &[u8],
    #[default(b"")] _value: &[u8],
    #[default(None, "0")]
    #[declared("array|int")]
    expires_or_options: Option<OneOf<{ ARRAY | INT }>>,
    #[default(b"")] path: &[u8],
    #[default(b"")] domain: &[u8],
    #[default(false)] _secure: bool,
    #[default(false)] _httponly: bool,
) -> Result<bool> {
    set(call, name, b"", &options_of(call, expires_or_options.as_deref(), path, domain)?)
}

#[builtin]
#[expect(clippy::too_many_arguments, reason = "they are PHP's")]
fn setrawcookie(
    call: &Call,
    name: &[u8],
    #[default(b"")] value: &[u8],
    #[default(None, "0")]
    #[declared("array|int")]
    expires_or_options: Option<OneOf<{ ARRAY | INT }>>,
    #[default(b"")] path: &[u8],
    #[default(b"")] domain: &[u8],
    #[default(false)] _secure: bool,
    #[default(false)] _httponly: bool,
) -> Result<bool> {
    set(call, name, value, &options_of(call, expires_or_options.as_deref(), path, domain)?)
}
