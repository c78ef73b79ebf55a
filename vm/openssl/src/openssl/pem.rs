//! Keys and certificates as scripts give them: text, or a `file://` URL.

use minivm_stdlib::support::stream::wrappers::as_path;
use minivm_stdlib::support::{basedir, call_function, require_path};
use x509_cert::der::pem::LineEnding;

use crate::prelude::*;

pub struct Block {
    pub label: Vec<u8>,
    pub der: Str,
}

/// As in OpenSSL, text around the blocks and the length of lines do not matter.
pub fn blocks(call: &Call, given: &Value) -> Result<Vec<Block>> {
    if given.as_array().is_some()
        || given.as_object().is_some_and(|object| object.class().method(b"__tostring").is_none())
    {
        return Ok(Vec::new());
    }
    let mut text = ops::to_string(call.vm, given)?;
    if let Some(path) = text.strip_prefix(b"file://") {
        let is_readable = basedir::allows(call.into(), path)? && as_path(path).is_file();
        text = is_readable
            .then(|| std::fs::read(as_path(path)).ok())
            .flatten()
            .map(|text| Str::new(&text))
            .unwrap_or_default();
    }
    let parts: Vec<_> = String::from_utf8_lossy(&text).split("-----").map(str::to_owned).collect();
    let mut blocks = Vec::new();
    for (label, body) in parts.windows(2).filter_map(|pair| Some((pair[0].strip_prefix("BEGIN ")?, &pair[1]))) {
        if body.contains("Proc-Type:") {
            return Err(Throw::unsupported("private keys that are encrypted in the form before PKCS #8"));
        }
        let der = call_function(call.vm, "base64_decode", [body.clone().into()])?;
        blocks.push(Block { label: label.into(), der: ops::to_string(call.vm, &der)? });
    }
    Ok(blocks)
}

pub fn encode(label: &str, der: &[u8]) -> Option<String> {
    x509_cert::der::pem::encode_string(label, LineEnding::LF, der).ok()
}

/// The name is the call's second argument.
pub fn write_file(call: &Call, path: &[u8], text: Option<String>) -> Result<bool> {
    require_path(call, 2, path)?;
    let path = path.strip_prefix(b"file://").unwrap_or(path);
    let Some(text) = text else { return Ok(false) };
    minivm_stdlib::support::status::forget(call.vm);
    let is_written = basedir::allows(call.into(), path)? && std::fs::write(as_path(path), text).is_ok();
    if is_written { Ok(true) } else { call.warning(bytes!["Error opening file ", path]).map(|()| false) }
}
