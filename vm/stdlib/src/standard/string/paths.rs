//! The parts of a path, found without looking at any file.

use memchr::memrchr;

use crate::prelude::*;

constants! { PATHINFO_DIRNAME = 1, PATHINFO_BASENAME = 2, PATHINFO_EXTENSION = 4, PATHINFO_FILENAME = 8, PATHINFO_ALL = 15 }

fn without_final_slashes(path: &[u8]) -> &[u8] {
    &path[..path.iter().rposition(|&byte| byte != b'/').map_or(0, |last| last + 1)]
}

#[builtin(no_side_effects)]
pub fn basename(path: &[u8], #[default(b"")] suffix: &[u8]) -> Str {
    let path = without_final_slashes(path);
    let name = &path[memrchr(b'/', path).map_or(0, |slash| slash + 1)..];
    if suffix.is_empty() {
        // `memcmp` is many times slower for an empty slice that points nowhere.
        return Str::new(name);
    }
    Str::new(name.strip_suffix(suffix).filter(|stem| !stem.is_empty()).unwrap_or(name))
}

pub fn parent(path: &[u8]) -> &[u8] {
    let trimmed = without_final_slashes(path);
    match memrchr(b'/', trimmed).map(|slash| without_final_slashes(&trimmed[..slash])) {
        _ if trimmed.is_empty() => &path[..path.len().min(1)],
        None => b".",
        Some([]) => b"/",
        Some(parent) => parent,
    }
}

#[builtin(no_side_effects)]
fn dirname(call: &Call, path: &[u8], #[default(1)] levels: i64) -> Result<Str> {
    call.require(levels >= 1, 2, "must be greater than or equal to 1")?;
    Ok(Str::new((0..levels.min(path.len() as i64)).fold(path, |path, _| parent(path))))
}

#[builtin(no_side_effects, returns = "array|string")]
fn pathinfo(path: &[u8], #[default(PATHINFO_ALL)] flags: i64) -> Value {
    let name = basename(path, b"");
    let dot = memrchr(b'.', &name);
    let parts = [
        (PATHINFO_DIRNAME, "dirname", Some(parent(path)).filter(|parent| !parent.is_empty())),
        (PATHINFO_BASENAME, "basename", Some(&name[..])),
        (PATHINFO_EXTENSION, "extension", dot.map(|dot| &name[dot + 1..])),
        (PATHINFO_FILENAME, "filename", Some(&name[..dot.unwrap_or(name.len())])),
    ];
    let wanted = parts.into_iter().filter(|(flag, ..)| flags & flag != 0);
    let mut found = wanted.filter_map(|(_, key, part)| Some((key, Value::from(part?))));
    match flags {
        PATHINFO_ALL => record_of(4, found).into(),
        _ => found.next().map_or_else(|| "".into(), |(_, part)| part),
    }
}
