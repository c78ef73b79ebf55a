//! The settings that a VM is started with, from `php.ini` files and `-d`.
//!
//! They are all gathered before any is applied, since a later one replaces an earlier.

use std::cell::RefCell;

use minivm_runtime::Level;

use super::INI_SCANNER_NORMAL;
use super::parser::{Failure, Parser};
use crate::prelude::*;
use crate::spl::call_function;
use crate::standard::string::paths::basename;

#[derive(Default)]
struct Gathered {
    values: RefCell<Array>,
    extensions: RefCell<Vec<Str>>,
    main_file: RefCell<Option<Str>>,
    scanned_files: RefCell<Vec<Str>>,
}

/// A value that its setting cannot take.
pub struct Refused {
    pub key: Str,
    pub value: Str,
}

fn note(vm: &Vm, key: Key, value: Value) {
    let gathered = vm.state::<Gathered>();
    match (&key, value.as_str()) {
        (Key::Str(key), Some(name)) if matches!(&*key.to_ascii_lowercase(), b"extension" | b"zend_extension") => {
            gathered.extensions.borrow_mut().push(name.clone());
        }
        _ => gathered.values.borrow_mut().insert(&key, value),
    }
}

/// As in PHP, a file counts up to its first fault, which is reported.
pub fn add_file(vm: &Vm, path: &[u8], text: &[u8], is_scanned: bool) {
    let gathered = vm.state::<Gathered>();
    if is_scanned {
        gathered.scanned_files.borrow_mut().push(Str::new(path));
    } else {
        gathered.main_file.replace(Some(Str::new(path)));
        note(vm, "cfg_file_path".into(), path.into());
    }
    let mut parser = Parser::new(vm, text.strip_prefix(b"\xef\xbb\xbf").unwrap_or(text), INI_SCANNER_NORMAL);
    loop {
        match parser.next_setting() {
            Ok(Some((key, value))) => note(vm, key, value),
            Err(Failure::Unexpected(what)) => {
                let line = format!(" on line {}\n", parser.line());
                return vm.write_error(&bytes!["PHP:  syntax error, unexpected ", what, " in ", path, line]);
            }
            Ok(None) | Err(Failure::Thrown(_)) => return,
        }
    }
}

/// `-d key=text`. Text that is no value in INI syntax stands for itself.
pub fn add_option(vm: &Vm, key: &[u8], text: &[u8]) {
    let is_literal = text.first().is_some_and(|byte| !byte.is_ascii_alphanumeric() && !b"\"'~!(".contains(byte));
    let parse = || Parser::new(vm, &bytes!["key=", text], INI_SCANNER_NORMAL).document(false).ok()?.values().next();
    let value = (!is_literal).then(parse).flatten().filter(|value| value.as_str().is_some());
    note(vm, Str::new(key).into(), value.unwrap_or_else(|| text.into()));
}

/// Drops what files have said of the settings that PHP's command line sets itself.
pub fn override_files(vm: &Vm) {
    let own = ["html_errors", "implicit_flush", "output_buffering", "max_execution_time", "max_input_time"];
    own.into_iter().for_each(|name| drop(vm.state::<Gathered>().values.borrow_mut().remove(&Key::from(name))));
}

/// Applies what has been gathered. An unknown key is only kept.
pub fn apply(vm: &Vm) -> Result<(), Refused> {
    let (gathered, mut complaints, mut deprecations) = (vm.state::<Gathered>(), Vec::new(), Vec::new());
    let values = gathered.values.borrow().clone();
    for (key, value) in values.iter() {
        let (Key::Str(key), Ok(value)) = (key, value.into_str()) else { continue };
        let Some((setting, _)) = vm.library().setting(&key) else { continue };
        if let Some(notice) = setting.deprecation.and_then(|deprecation| deprecation(&key, &value)) {
            deprecations.push(bytes!["PHP Startup: ", notice]);
        }
        match setting.complaint.and_then(|complain| complain(vm, &value)) {
            Some(complaint) => complaints.push(complaint),
            None if vm.change_setting(&key, &value) => {}
            None => return Err(Refused { key, value }),
        }
    }
    for name in gathered.extensions.take().iter().filter(|name| !name.is_empty() && !is_built_in(vm, name)) {
        complaints.push(bytes!["Unable to load dynamic library '", name, "' (minivm does not have this extension)"]);
    }
    if vm.changed_setting("auto_detect_line_endings").is_some() && vm.setting_is_on("auto_detect_line_endings") {
        deprecations.push("auto_detect_line_endings is deprecated".into());
    }
    if vm.changed_setting("filter.default").is_some_and(|name| *name != *b"unsafe_raw") {
        deprecations.push("The filter.default ini setting is deprecated".into());
    }
    complaints.iter().for_each(|complaint| vm.raise_at_start(Level::WARNING, &bytes!["PHP Startup: ", complaint]));
    deprecations.iter().for_each(|notice| vm.raise_at_start(Level::DEPRECATED, notice));
    start_buffering(vm);
    Ok(())
}

/// OPcache counts, since its work is minivm's own.
fn is_built_in(vm: &Vm, file: &[u8]) -> bool {
    let name = basename(file, b".so");
    *name == *b"opcache" || vm.library().extension(&name).is_some()
}

fn start_buffering(vm: &Vm) {
    let arguments = match vm.changed_setting("output_handler").filter(|handler| !handler.is_empty()) {
        Some(handler) => [handler.into(), 0i64.into()],
        None if vm.changed_setting("output_buffering").is_some() && vm.setting_is_on("output_buffering") => {
            let size = vm.numeric_setting("output_buffering");
            [Value::NULL, Value::from(if size > 1 { size } else { 0 })]
        }
        None => return,
    };
    _ = call_function(vm, "ob_start", arguments);
}

pub(super) fn configured(vm: &Vm, key: &[u8]) -> Option<Str> {
    get_cfg_var(vm, key).0?.into_str().ok()
}

#[builtin(stays_inside, returns = "array|string|false")]
fn get_cfg_var(vm: &Vm, option: &[u8]) -> OrFalse<Value> {
    OrFalse(vm.state::<Gathered>().values.borrow().get(&Key::from(Str::new(option))))
}

#[builtin(no_side_effects)]
pub fn php_ini_loaded_file(vm: &Vm) -> OrFalse<Str> {
    OrFalse(vm.state::<Gathered>().main_file.borrow().clone())
}

#[builtin(no_side_effects)]
pub fn php_ini_scanned_files(vm: &Vm) -> OrFalse<Str> {
    let files = vm.state::<Gathered>().scanned_files.borrow().clone();
    let names: Vec<_> = files.iter().map(Str::as_bytes).collect();
    OrFalse((!names.is_empty()).then(|| Str::new(&bytes![names.join(&b",\n"[..]), "\n"])))
}
