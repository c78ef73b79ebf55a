//! What PHP declares of its functions and methods, and a Rust signature or a class's declaration does not say.

use memchr::memmem;

/// One a line, which may end in ` tentative` and then ` deprecated`. `tools/list_signatures.php` writes it.
const SIGNATURES: &str = include_str!("signatures.txt");

/// What follows the name of a function or `Class::method`, without the ` deprecated`; and whether that was there.
pub(super) fn find(name: &[u8]) -> Option<(&'static str, bool)> {
    let starts_line = |&at: &usize| at == 0 || SIGNATURES.as_bytes()[at - 1] == b'\n';
    let start = memmem::find_iter(SIGNATURES.as_bytes(), &[name, b"("].concat()).find(starts_line)?;
    let signature = SIGNATURES[start + name.len()..].lines().next()?;
    Some(signature.strip_suffix(" deprecated").map_or((signature, false), |signature| (signature, true)))
}

pub fn is_tentative(method: &[u8]) -> bool {
    find(method).is_some_and(|(signature, _)| signature.ends_with(" tentative"))
}

/// The default of a parameter as PHP spells it, or `UNKNOWN`.
pub(super) fn default_text(function: &[u8], parameter: &[u8]) -> Option<&'static str> {
    let (signature, _) = find(function)?;
    let parameters = &signature[..signature.rfind(')')?];
    let (_, rest) = parameters.split_once(&format!("${} = ", str::from_utf8(parameter).ok()?))?;
    // No default has a `$`, so the next parameter starts at the last comma before one.
    let end = rest.find('$').and_then(|next| rest[..next].rfind(", "));
    Some(&rest[..end.unwrap_or(rest.len())])
}
