//! Adding and extracting many files at once.

use minivm_stdlib::support::stream::wrappers::as_path;
use minivm_stdlib::support::{basedir, call_function, require_path};

use super::archive::Entry;
use super::state::{OVERWRITE, State, Which};
use crate::prelude::*;

pub fn by_glob(call: &Call, pattern: &[u8], flags: i64) -> Result<Option<Array>> {
    require_path(call, 1, pattern).and_then(|()| call.require(!pattern.is_empty(), 1, NOT_EMPTY))?;
    Ok(call_function(call.vm, "glob", [pattern.into(), flags.into()])?.into_array().ok())
}

pub fn by_pattern(call: &Call, pattern: &Str, folder: &[u8]) -> Result<Option<Array>> {
    call.require(!pattern.is_empty(), 1, NOT_EMPTY).and_then(|()| require_path(call, 2, folder))?;
    let Ok(names) = call_function(call.vm, "scandir", [folder.into()])?.into_array() else { return Ok(None) };
    let Ok(names) = call_function(call.vm, "preg_grep", [pattern.clone().into(), names.into()])?.into_array() else {
        return Ok(None);
    };
    let paths = names.values().filter_map(|name| name.into_str().ok()).map(|name| Str::concat(&[folder, b"/", &name]));
    Ok(Some(paths.filter(|path| !as_path(path).is_dir()).map(Value::from).collect()))
}

pub fn add_all(state: &State, call: &Call, paths: Option<Array>, options: Option<&Array>) -> Result<OrFalse<Array>> {
    let option = |name: &str| options?.get(&Key::from(name));
    let number = |name: &str| option(name).map(|value| ops::to_int(call.vm, &value)).transpose();
    let text = |name: &str| {
        let wrong = |other: Value| {
            Throw::type_error(format!("Option \"{name}\" must be of type string, {} given", ops::value_name(&other)))
        };
        option(name).map(|value| value.into_str().map_err(wrong)).transpose()
    };
    let (removed, added) = (text("remove_path")?, text("add_path")?.unwrap_or_default());
    for path in paths.iter().flat_map(Array::values).filter_map(|path| path.into_str().ok()) {
        let name = match removed.as_ref().and_then(|removed| path.strip_prefix(&removed[..])) {
            _ if option("remove_all_path").is_some_and(|own| ops::is_truthy(&own)) => {
                path.rsplit(|&byte| byte == b'/').next()
            }
            rest => rest.map(|rest| rest.strip_prefix(b"/").unwrap_or(rest)),
        };
        let Some(entry) = state.entry_for_file(call, &path, &bytes![added, name.unwrap_or(&path)], (0, 0))? else {
            return Ok(OrFalse(None));
        };
        let (method, level) = (number("comp_method")?.unwrap_or(entry.method), number("comp_flags")?.unwrap_or(0));
        let entry = Entry {
            method,
            level,
            encryption: number("enc_method")?.unwrap_or(0),
            password: text("enc_password")?,
            ..entry
        };
        let is_supported = super::is_compression(method) && super::is_encryption(entry.encryption);
        if !is_supported || !state.add(call.vm, entry, None, number("flags")?.unwrap_or(OVERWRITE))? {
            return Ok(OrFalse(None));
        }
    }
    Ok(OrFalse(paths))
}

pub fn extract(state: &State, call: &Call, folder: &[u8], names: Option<&Value>) -> Result<bool> {
    let all =
        state.with(|archive| Ok(Ok(Vec::from_iter(archive.entries().map(|(index, _)| Which::At(index as i64))))))?;
    if folder.is_empty() || !basedir::allows(call.into(), folder)? || std::fs::create_dir_all(as_path(folder)).is_err()
    {
        return Ok(false);
    }
    let listed = names.map(|names| names.as_array().cloned().unwrap_or_else(|| Array::from_iter([names.clone()])));
    let listed: Option<Vec<_>> = listed.map(|names| names.values().filter_map(|name| name.into_str().ok()).collect());
    let wanted =
        listed.as_ref().map(|names| names.iter().map(|name| Which::Named(name)).collect()).or(all).unwrap_or_default();
    for which in wanted {
        if !state.extract(call, folder, which)? {
            return Ok(false);
        }
    }
    Ok(listed.is_none_or(|names| !names.is_empty()))
}
