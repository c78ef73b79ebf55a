//! What the `mbstring.*` settings do, and the general ones that they fall back on.

use super::languages::Language;
use super::settings::{Settings, Substitute, encodings_named, split_list};
use crate::prelude::*;
use crate::shared::charset::{self, Encoding, UTF8};
use crate::standard::ini::settings::original;

register!(Settings(&[
    Setting::unset("mbstring.detect_order").admitted_by(admit),
    Setting::unset("mbstring.http_input").deprecated_by(any_use).admitted_by(admit),
    Setting::unset("mbstring.http_output").deprecated_by(any_use).admitted_by(admit),
    Setting::unset("mbstring.internal_encoding").deprecated_by(any_use),
    Setting::new("mbstring.language", "neutral").admitted_by(admit),
    Setting::new("mbstring.regex_retry_limit", "1000000"),
    Setting::new("mbstring.strict_detection", "0"),
    Setting::unset("mbstring.substitute_character"),
    // Scripts read and set these, but they change nothing at the command line.
    Setting::new("mbstring.encoding_translation", "0").per_directory(),
    Setting::new("mbstring.http_output_conv_mimetypes", r"^(text/|application/xhtml\+xml)"),
    Setting::new("mbstring.regex_stack_limit", "100000"),
]));

const INTERNAL: &[u8] = b"mbstring.internal_encoding";
const INPUT: &[u8] = b"mbstring.http_input";
const OUTPUT: &[u8] = b"mbstring.http_output";
const SUBSTITUTE: &[u8] = b"mbstring.substitute_character";

type Complaint = Vec<u8>;

/// Reads the settings that the script started with.
#[cold]
pub fn start(vm: &Vm) {
    for name in [INTERNAL, INPUT, OUTPUT, SUBSTITUTE] {
        apply(vm, name);
    }
    // Later changes of these two do not reach the order of detection.
    let language = Language::find_or_neutral(original(vm, &"mbstring.language".into()));
    let order = original(vm, &"mbstring.detect_order".into()).and_then(|list| read_list(&list, language).ok());
    let order = order.filter(|order| !order.is_empty()).unwrap_or_else(|| language.detect_order().collect());
    Settings::of(vm).detect_order.replace(order);
}

fn read_list(list: &[u8], language: &Language) -> Result<Vec<&'static Encoding>, Complaint> {
    encodings_named(split_list(list), language)
        .map_err(|name| bytes!["INI setting contains invalid encoding \"", name, "\""])
}

fn read_input(vm: &Vm, list: &[u8]) -> Result<Vec<&'static Encoding>, Complaint> {
    if list == b"pass" { Ok(Vec::new()) } else { read_list(list, Language::current(vm)) }
}

fn any_use(name: &[u8], _: &[u8]) -> Option<Vec<u8>> {
    Some(bytes!["Use of ", name, " is deprecated"])
}

/// Says whether a script may give the setting this value.
fn admit(call: &Call, name: &[u8], value: &[u8]) -> Result<bool> {
    let refuse = |complaint| call.warning(complaint).map(|()| false);
    match name {
        b"mbstring.language" => Ok(Language::find(value).is_some()),
        b"mbstring.detect_order" => {
            read_list(value, Language::current(call.vm)).map_or_else(refuse, |order| Ok(!order.is_empty()))
        }
        INPUT => read_input(call.vm, value).map_or_else(refuse, |_| Ok(true)),
        OUTPUT => Ok(matches!(value, b"" | b"pass") || Encoding::find(value).is_some()),
        _ => Ok(true),
    }
}

/// Puts a changed setting into force, and returns the warnings that are due.
fn apply(vm: &Vm, name: &[u8]) -> Vec<Complaint> {
    let is_general = matches!(name, b"default_charset" | b"internal_encoding" | b"input_encoding" | b"output_encoding");
    if !is_general && !matches!(name, INTERNAL | INPUT | OUTPUT | SUBSTITUTE) {
        return Vec::new();
    }
    let (settings, mut complaints) = (Settings::of(vm), Vec::new());
    let own = |name| vm.setting(name).filter(|value| !value.is_empty());
    if name == INTERNAL || (is_general && !settings.is_internal_chosen.get()) {
        settings.is_internal_chosen.set(own(INTERNAL).is_some());
        let wanted = own(INTERNAL).unwrap_or_else(|| charset::configured(vm, "internal_encoding"));
        settings.internal.set(Encoding::find(&wanted).unwrap_or_else(|| {
            complaints.push(bytes!["Unknown encoding \"", wanted, "\" in ini setting"]);
            UTF8
        }));
    }
    if name == OUTPUT || (is_general && !settings.is_output_chosen.get()) {
        settings.is_output_chosen.set(own(OUTPUT).is_some());
        let wanted = own(OUTPUT).unwrap_or_else(|| charset::configured(vm, "output_encoding"));
        if Encoding::find(&wanted).is_some() || *wanted == *b"pass" {
            settings.output.set(Encoding::find(&wanted));
        }
    }
    if name == INPUT || (is_general && own(INPUT).is_none()) {
        match read_input(vm, &own(INPUT).unwrap_or_else(|| charset::configured(vm, "input_encoding"))) {
            Ok(encodings) => drop(settings.input.replace(encodings)),
            Err(complaint) => complaints.push(complaint),
        }
    }
    if let Some(substitute) = own(SUBSTITUTE).filter(|_| name == SUBSTITUTE).and_then(|text| read_substitute(&text)) {
        settings.substitute.set(substitute);
    }
    complaints
}

pub fn follow_setting(vm: &Vm, name: &[u8], is_restored: bool) -> Vec<Complaint> {
    if is_restored && name == SUBSTITUTE {
        Settings::of(vm).substitute.set(Substitute::Character('?'));
    }
    apply(vm, name)
}

/// A mode, or a code point as C spells numbers.
fn read_substitute(text: &[u8]) -> Option<Substitute> {
    let text = str::from_utf8(text).ok()?.to_ascii_lowercase();
    let code = match &*text {
        "none" => return Some(Substitute::None),
        "long" => return Some(Substitute::Long),
        "entity" => return Some(Substitute::Entity),
        _ if text.starts_with("0x") => u32::from_str_radix(&text[2..], 16),
        _ => u32::from_str_radix(&text, if text.starts_with('0') { 8 } else { 10 }),
    };
    char::from_u32(code.ok()?).map(Substitute::Character)
}
