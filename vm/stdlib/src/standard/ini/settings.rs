//! Reading and changing the VM's settings.

use std::cell::RefCell;

use crate::prelude::*;
use crate::standard::files::require_path;

register!(Settings(&[
    Setting::new("auto_detect_line_endings", "0").admitted_by(admit_line_endings),
    Setting::new("default_socket_timeout", "60"),
    Setting::new("unserialize_max_depth", "4096"),
    // Scripts read and set these, but they change nothing at the command line.
    Setting::unset("user_agent"),
    Setting::unset("from"),
]));

constants! { INI_USER = Setting::USER, INI_PERDIR = Setting::PER_DIRECTORY, INI_SYSTEM = Setting::SYSTEM, INI_ALL = 7 }

fn admit_line_endings(call: &Call, _: &[u8], value: &[u8]) -> Result<bool> {
    if !matches!(value, b"" | b"0") {
        call.vm.deprecated("auto_detect_line_endings is deprecated")?;
    }
    Ok(true)
}

/// What each setting was before the script first changed it.
#[derive(Default)]
struct Originals(RefCell<Array>);

pub fn original(vm: &Vm, name: &Str) -> Option<Str> {
    vm.state::<Originals>().0.borrow().get(name).and_then(|value| value.into_str().ok()).or_else(|| vm.setting(name))
}

/// To be called before a setting changes.
pub fn keep_original(vm: &Vm, name: &Str) {
    if let Some(original) = original(vm, name) {
        vm.state::<Originals>().0.borrow_mut().insert(name, original.into());
    }
}

/// Returns the earlier value, unless the change is refused.
pub fn change(vm: &Vm, name: &[u8], value: &[u8]) -> Result<Option<Str>> {
    let (name, earlier) = (Str::new(name), vm.setting(name));
    let is_open = vm.library().setting(&name).is_some_and(|(setting, _)| setting.access & INI_USER != 0);
    if !is_open {
        return Ok(None);
    }
    keep_original(vm, &name);
    Ok(if vm.change_setting_at_run_time(&name, value)? { earlier } else { None })
}

/// Tells the extensions of a change, and returns the warnings that are due.
fn announce(vm: &Vm, name: &[u8], is_restored: bool) -> Vec<Vec<u8>> {
    let followers = vm.library().extensions.iter().filter_map(|extension| extension.follow_setting);
    followers.flat_map(|follow| follow(vm, name, is_restored)).collect()
}

/// [`change`], with the warnings and the effects that it has when a script asks for it.
pub fn change_for(call: &Call, name: &[u8], value: &[u8]) -> Result<Option<Str>> {
    let Some((setting, _)) = call.vm.library().setting(name) else { return Ok(None) };
    if let Some(notice) = setting.deprecation.and_then(|deprecation| deprecation(name, value)) {
        call.deprecated(notice)?;
    }
    if !setting.admit.map_or(Ok(true), |admit| admit(call, name, value))? {
        return Ok(None);
    }
    let Some(earlier) = change(call.vm, name, value)? else { return Ok(None) };
    for complaint in announce(call.vm, name, false) {
        call.warning(complaint)?;
    }
    Ok(Some(earlier))
}

#[builtin(no_side_effects)]
fn ini_get(vm: &Vm, option: &[u8]) -> OrFalse<Str> {
    OrFalse(vm.setting(option))
}

#[builtin(alias(ini_alter))]
fn ini_set(
    call: &Call,
    option: &[u8],
    #[declared("string|int|float|bool|null")] value: &Value,
) -> Result<OrFalse<Str>> {
    if matches!(value.tag(), Tag::Array | Tag::Object | Tag::Resource) {
        return Err(call.type_error(2, "must be of type string|int|float|bool|null"));
    }
    change_for(call, option, &ops::to_string(call.vm, value)?).map(OrFalse)
}

#[builtin]
fn ini_restore(vm: &Vm, option: &Str) {
    // A restriction stays.
    let Some(original) = original(vm, option).filter(|_| **option != *b"open_basedir") else { return };
    vm.change_setting(option, &original);
    announce(vm, option, true);
    if original.is_empty() && **option == *b"error_reporting" {
        vm.set_error_level(crate::core::errors::E_ALL);
    }
}

#[builtin]
fn ini_get_all(
    call: &Call,
    #[default(None)] extension: Option<&[u8]>,
    #[default(true)] details: bool,
) -> Result<OrFalse<Array>> {
    let is_known = |name: &[u8]| {
        crate::core::extensions::extension_loaded(call.vm, name) && !name.iter().any(u8::is_ascii_uppercase)
    };
    if let Some(name) = extension.filter(|name| !is_known(name)) {
        return call.warning(bytes!["Extension \"", name, "\" cannot be found"]).map(|()| OrFalse(None));
    }
    let is_wanted = |own: &&&Extension| {
        extension.is_none_or(|wanted| wanted == b"core" || wanted.eq_ignore_ascii_case(own.name.as_bytes()))
    };
    let mut settings: Vec<_> =
        call.vm.library().extensions.iter().filter(is_wanted).flat_map(|own| own.settings()).collect();
    settings.sort_unstable_by_key(|setting| setting.name);
    let describe = |setting: &Setting| {
        let name = Str::from(setting.name);
        let [global, local] = [original(call.vm, &name), call.vm.setting(&name)].map(Option::unwrap_or_default);
        let is_unset = |value: &Str| value.is_empty() && setting.default.is_none();
        let is_untouched = !call.vm.state::<Originals>().0.borrow().contains(&name);
        let local = if is_untouched && is_unset(&local) { Value::NULL } else { local.into() };
        // PHP cannot tell an original that was unset from no change.
        let global = if is_unset(&global) { local.clone() } else { global.into() };
        match details {
            true => {
                record([("global_value", global), ("local_value", local), ("access", setting.access.into())]).into()
            }
            false => local,
        }
    };
    Ok(OrFalse(Some(settings.into_iter().map(|setting| (Key::from(setting.name), describe(setting))).collect())))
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
