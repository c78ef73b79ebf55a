//! Random bytes, digests and the queue of errors.

extension!(openssl, OPENSSL_MEMBERS, Extension { name: "openssl", facts: &[("OpenSSL Library Version", VERSION)] });

mod certificates;
mod ciphers;
mod details;
mod keys;
mod operations;
mod pem;
mod tls;

use std::cell::RefCell;
use std::collections::VecDeque;

use minivm_stdlib::support::{call_function, digest};

use crate::prelude::*;

/// Tools compare the version to learn what they may rely on, so it is that of the release whose behaviour is followed.
const VERSION: &str = "OpenSSL 3.0.0 (compatible; RustCrypto)";
const MOST_ERRORS: usize = 16;
const DIGESTS: [&str; 15] = [
    "md4",
    "md5",
    "ripemd160",
    "sha1",
    "sha224",
    "sha256",
    "sha3-224",
    "sha3-256",
    "sha3-384",
    "sha3-512",
    "sha384",
    "sha512",
    "sha512-224",
    "sha512-256",
    "whirlpool",
];

register!(Constants(&[("OPENSSL_VERSION_TEXT", Constant::String(VERSION))]));
register!(Settings(&[
    Setting { access: Setting::PER_DIRECTORY, ..Setting::unset("openssl.cafile") },
    Setting { access: Setting::PER_DIRECTORY, ..Setting::unset("openssl.capath") },
]));

constants! { OPENSSL_VERSION_NUMBER = 0x3000_0000, OPENSSL_TLSEXT_SERVER_NAME = 1 }

#[derive(Default)]
struct Errors(RefCell<VecDeque<&'static str>>);

/// Keeps the cause for `openssl_error_string`.
fn noted<T>(vm: &Vm, result: Result<T, &'static str>) -> Option<T> {
    let errors = vm.state::<Errors>();
    let mut errors = errors.0.borrow_mut();
    errors.extend(result.as_ref().err());
    if errors.len() > MOST_ERRORS {
        errors.pop_front();
    }
    result.ok()
}

#[builtin(stays_inside)]
fn openssl_error_string(vm: &Vm) -> OrFalse<&'static str> {
    OrFalse(vm.state::<Errors>().0.borrow_mut().pop_front())
}

/// The name that `hash` has for it. Warns if there is none.
fn digest_named(call: &Call, given: &[u8]) -> Result<Option<String>> {
    let name = String::from_utf8_lossy(given).to_ascii_lowercase();
    let name = name.strip_prefix("rsa-").or(name.strip_suffix("withrsaencryption")).unwrap_or(&name);
    let name = name.replace("sha-", "sha").replace("sha2-", "sha");
    if !DIGESTS.contains(&&*name) {
        return call.warning("Unknown digest algorithm").map(|()| None);
    }
    Ok(Some(name.replace("sha512-", "sha512/")))
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[builtin(stays_inside)]
fn openssl_digest(
    call: &Call,
    data: &[u8],
    digest_algo: &[u8],
    #[default(false)] binary: bool,
) -> Result<OrFalse<Vec<u8>>> {
    let hash = digest_named(call, digest_algo)?.map(|name| digest(name.as_bytes(), data)).transpose()?.flatten();
    Ok(OrFalse(hash.map(|hash| if binary { hash } else { hex(&hash).into() })))
}

#[builtin(no_side_effects)]
fn openssl_get_md_methods(#[default(false)] _aliases: bool) -> Array {
    DIGESTS.map(Value::from).into_iter().collect()
}

#[builtin(stays_inside, returns = "string|false")]
fn openssl_pbkdf2(
    call: &Call,
    #[sensitive] password: &Str,
    salt: &Str,
    key_length: i64,
    iterations: i64,
    #[default(b"sha1")] digest_algo: &[u8],
) -> Result<Value> {
    call.require(key_length > 0, 3, POSITIVE)?;
    let Some(name) = digest_named(call, digest_algo)?.filter(|_| iterations > 0) else { return Ok(Value::FALSE) };
    let arguments =
        [name.into(), password.clone().into(), salt.clone().into(), iterations.into(), key_length.into(), Value::TRUE];
    call_function(call.vm, "hash_pbkdf2", arguments)
}

#[builtin(stays_inside, returns = "string")]
fn openssl_random_pseudo_bytes(call: &Call, length: i64, #[default(None)] strong_result: Output) -> Result<Value> {
    call.require(length > 0, 1, POSITIVE)?;
    assign(call.vm, strong_result, true)?;
    call_function(call.vm, "random_bytes", [length.into()])
}

/// Where Debian and its kin keep the system's roots.
#[builtin(stays_inside)]
fn openssl_get_cert_locations(vm: &Vm) -> Array {
    let setting = |name: &[u8]| vm.setting(name).unwrap_or_default().into();
    record([
        ("default_cert_file", "/etc/ssl/certs/ca-certificates.crt".into()),
        ("default_cert_file_env", "SSL_CERT_FILE".into()),
        ("default_cert_dir", "/etc/ssl/certs".into()),
        ("default_cert_dir_env", "SSL_CERT_DIR".into()),
        ("default_private_dir", "/etc/ssl/private".into()),
        ("default_default_cert_area", "/etc/ssl".into()),
        ("ini_cafile", setting(b"openssl.cafile")),
        ("ini_capath", setting(b"openssl.capath")),
    ])
}
