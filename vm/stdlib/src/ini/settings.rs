//! Reading and changing the VM's settings.

use std::cell::RefCell;

use crate::files::require_path;
use crate::multibyte;
use crate::prelude::*;

functions! {
    get_include_path, ini_get, ini_get_all, ini_parse_quantity, ini_restore, ini_set | ini_alter,
    php_ini_loaded_file | php_ini_scanned_files, set_include_path, set_time_limit,
}

constants! { INI_USER = 1, INI_PERDIR = 2, INI_SYSTEM = 4, INI_ALL = 7 }

/// Where PHP lets a setting be changed.
fn access_of(name: &[u8]) -> i64 {
    match name {
        b"allow_url_fopen"
        | b"allow_url_include"
        | b"disable_functions"
        | b"realpath_cache_size"
        | b"sys_temp_dir"
        | b"syslog.facility"
        | b"syslog.ident" => INI_SYSTEM,
        b"arg_separator.input"
        | b"auto_append_file"
        | b"auto_prepend_file"
        | b"filter.default"
        | b"filter.default_flags"
        | b"mbstring.encoding_translation"
        | b"max_input_nesting_level"
        | b"max_input_time"
        | b"max_input_vars"
        | b"output_buffering"
        | b"output_handler"
        | b"post_max_size"
        | b"register_argc_argv"
        | b"short_open_tag"
        | b"variables_order"
        | b"upload_max_filesize" => INI_PERDIR | INI_SYSTEM,
        _ => INI_ALL,
    }
}

/// The settings that `ini_get_all` shows as null while they are empty.
const NULL_BY_DEFAULT: &str = "assert.callback auto_append_file auto_prepend_file error_append_string error_log \
    error_prepend_string error_reporting filter.default_flags input_encoding internal_encoding mbstring.detect_order \
    mbstring.http_input mbstring.http_output mbstring.internal_encoding mbstring.substitute_character open_basedir \
    output_encoding output_handler sys_temp_dir unserialize_callback_func user_agent";

/// What each setting was before the script first changed it.
#[derive(Default)]
struct Originals(RefCell<Array>);

pub fn original(vm: &Vm, name: &Str) -> Option<Str> {
    vm.state::<Originals>().0.borrow().get(name).and_then(|value| value.into_str().ok()).or_else(|| vm.setting(name))
}

/// Returns the earlier value, unless the change is refused.
pub fn change(vm: &Vm, name: &[u8], value: &[u8]) -> Result<Option<Str>> {
    let (name, earlier) = (Str::new(name), vm.setting(name));
    let Some(original) = original(vm, &name).filter(|_| access_of(&name) & INI_USER != 0) else { return Ok(None) };
    vm.state::<Originals>().0.borrow_mut().insert(&name, original.into());
    Ok(if vm.change_setting_at_run_time(&name, value)? { earlier } else { None })
}

/// Lets the part of the library that owns a setting complain of a new value, and says whether it may be set.
fn admit(call: &Call, name: &[u8], value: &[u8]) -> Result<bool> {
    match name {
        b"date.timezone" => crate::date::admit_zone_setting(call, value),
        _ if name.starts_with(b"assert.") => crate::assertions::admit_setting(call, name, value).map(|()| true),
        _ => multibyte::configuring::admit(call, name, value),
    }
}

/// [`change`], with the warnings and the effects that it has when a script asks for it.
pub fn change_for(call: &Call, name: &[u8], value: &[u8]) -> Result<Option<Str>> {
    if call.vm.setting(name).is_none() || !admit(call, name, value)? {
        return Ok(None);
    }
    let Some(earlier) = change(call.vm, name, value)? else { return Ok(None) };
    for complaint in multibyte::configuring::apply(call.vm, name) {
        call.warning(complaint)?;
    }
    Ok(Some(earlier))
}

#[builtin]
fn ini_get(vm: &Vm, option: &[u8]) -> OrFalse<Str> {
    OrFalse(vm.setting(option))
}

#[builtin]
fn ini_set(call: &Call, option: &[u8], value: &Value) -> Result<OrFalse<Str>> {
    if matches!(value.tag(), Tag::Array | Tag::Object | Tag::Resource) {
        return Err(call.type_error(2, "must be of type string|int|float|bool|null"));
    }
    change_for(call, option, &ops::to_string(call.vm, value)?).map(OrFalse)
}

#[builtin]
fn ini_restore(vm: &Vm, option: &Str) {
    let Some(original) = original(vm, option) else { return };
    vm.change_setting(option, &original);
    multibyte::configuring::restore(vm, option);
    if original.is_empty() && **option == *b"error_reporting" {
        vm.set_error_level(crate::errors::E_ALL);
    }
}

fn extension_of(setting: &str) -> &str {
    match setting.split_once('.') {
        Some(("zend" | "arg_separator" | "syslog", _)) => "core",
        Some(("assert", _)) => "standard",
        Some((extension, _)) => extension,
        None if matches!(setting, "auto_detect_line_endings" | "default_socket_timeout" | "user_agent") => "standard",
        None if setting == "unserialize_max_depth" => "standard",
        None => "core",
    }
}

#[builtin]
fn ini_get_all(
    call: &Call,
    #[default(None)] extension: Option<&[u8]>,
    #[default(true)] details: bool,
) -> Result<OrFalse<Array>> {
    let is_known = |name: &[u8]| crate::extensions::extension_loaded(name) && !name.iter().any(u8::is_ascii_uppercase);
    if let Some(name) = extension.filter(|name| !is_known(name)) {
        return call.warning(bytes!["Extension \"", name, "\" cannot be found"]).map(|()| OrFalse(None));
    }
    let is_wanted =
        |name: &&str| extension.is_none_or(|wanted| wanted == b"core" || wanted == extension_of(name).as_bytes());
    let mut names: Vec<_> = call.vm.setting_names().filter(is_wanted).collect();
    names.sort_unstable();
    let describe = |name: Str| {
        let [global, local] = [original(call.vm, &name), call.vm.setting(&name)].map(Option::unwrap_or_default);
        let is_unset = |value: &Str| value.is_empty() && NULL_BY_DEFAULT.split(' ').any(|own| own.as_bytes() == &*name);
        let is_untouched = !call.vm.state::<Originals>().0.borrow().contains(&name);
        let local = if is_untouched && is_unset(&local) { Value::NULL } else { local.into() };
        let global = if is_unset(&global) { Value::NULL } else { global.into() };
        match details {
            true => {
                record([("global_value", global), ("local_value", local), ("access", access_of(&name).into())]).into()
            }
            false => local,
        }
    };
    Ok(OrFalse(Some(names.into_iter().map(|name| (Key::from(name), describe(name.into()))).collect())))
}

/// No `php.ini` is ever read.
#[builtin(no_side_effects)]
fn php_ini_loaded_file() -> bool {
    false
}

#[builtin]
fn get_include_path(vm: &Vm) -> OrFalse<Str> {
    ini_get(vm, b"include_path")
}

#[builtin]
fn set_include_path(call: &Call, include_path: &[u8]) -> Result<OrFalse<Str>> {
    require_path(call, 1, include_path).and_then(|()| change(call.vm, b"include_path", include_path)).map(OrFalse)
}

#[builtin]
fn set_time_limit(vm: &Vm, seconds: i64) -> Result<bool> {
    Ok(change(vm, b"max_execution_time", seconds.to_string().as_bytes())?.is_some())
}

#[builtin]
fn ini_parse_quantity(vm: &Vm, shorthand: &[u8]) -> Result<i64> {
    let complain =
        |complaint: String| vm.warning(format!("Invalid quantity \"{}\"{complaint}", shorthand.escape_ascii()));
    let as_before = |text: &[u8]| format!("interpreting as \"{}\" for backwards compatibility", text.escape_ascii());
    let text = shorthand.trim_ascii();
    let unsigned = text.strip_prefix(b"-").or_else(|| text.strip_prefix(b"+")).unwrap_or(text);
    let (base, digits) = match unsigned {
        _ if text.is_empty() => return Ok(0),
        [b'0', b'x' | b'X', digits @ ..] => (16, digits),
        [b'0', b'o' | b'O', digits @ ..] => (8, digits),
        [b'0', b'b' | b'B', digits @ ..] => (2, digits),
        [b'0', ..] => (8, unsigned),
        _ => (10, unsigned),
    };
    let values: Vec<_> = digits.iter().map_while(|&byte| char::from(byte).to_digit(base)).collect();
    if values.is_empty() {
        let lack =
            if digits.len() < unsigned.len() { "no digits after base prefix" } else { "no valid leading digits" };
        return complain(format!(": {lack}, {}", as_before(b"0"))).map(|()| 0);
    }
    let magnitude =
        values.iter().fold(0u64, |sum, &digit| sum.saturating_mul(base.into()).saturating_add(digit.into()));
    let number = i128::from(magnitude) * if text[0] == b'-' { -1 } else { 1 };
    let (start, suffix) = text.split_at(text.len() - digits[values.len()..].trim_ascii_start().len());
    let unit = suffix.last().map(|letter| b"kmg".iter().position(|unit| unit.eq_ignore_ascii_case(letter)));
    let quantity = number << unit.flatten().map_or(0, |unit| 10 * (unit + 1));
    match (unit, suffix) {
        (Some(None), [.., letter]) => {
            complain(format!(": unknown multiplier \"{}\", {}", letter.escape_ascii(), as_before(start)))?
        }
        (_, [_, .., letter]) => complain(format!(", {}", as_before(&bytes![start, [*letter]])))?,
        _ if i64::try_from(quantity).is_err() => {
            complain(": value is out of range, using overflow result for backwards compatibility".into())?;
        }
        _ => {}
    }
    Ok(quantity as i64)
}
