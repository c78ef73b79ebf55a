//! Finding the `php.ini` files, and starting a VM with their settings and those of `-d`.
//!
//! No file is read unless an option or a variable names it, so none of an installed PHP's is.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;
use std::{env, fs};

use minivm_runtime::Vm;
use minivm_stdlib::startup::{self, Refused};

use crate::console::{self, Failure};
use crate::options::Options;

fn variable(options: &Options, name: &str) -> Option<OsString> {
    env::var_os(name).filter(|value| !value.is_empty() && !options.ignores_ini)
}

pub fn scanned_folders(options: &Options) -> Option<OsString> {
    variable(options, "PHP_INI_SCAN_DIR")
}

/// As in PHP, there is none if the path leads nowhere.
fn main_file(options: &Options) -> Option<PathBuf> {
    let path = options.ini_path.clone().map(PathBuf::into_os_string).or_else(|| variable(options, "PHPRC"))?;
    let inside = |name| env::split_paths(&path).map(move |folder| folder.join(name));
    let mut choices = [PathBuf::from(&path)].into_iter().chain(inside("php-cli.ini")).chain(inside("php.ini"));
    let found = choices.find(|choice| choice.exists() && !choice.is_dir())?;
    Some(found.canonicalize().unwrap_or(found))
}

fn scanned_files(options: &Options) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for folder in scanned_folders(options).iter().flat_map(env::split_paths) {
        let start = files.len();
        let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        files.extend(paths.filter(|path| path.extension().is_some_and(|own| own == "ini") && path.is_file()));
        files[start..].sort();
    }
    files
}

pub fn apply(vm: &Vm, options: &Options) -> Result<(), Failure> {
    let (main, scanned) = (main_file(options), scanned_files(options));
    if main.is_none() && scanned.is_empty() && options.settings.is_empty() {
        return Ok(());
    }
    for path in main.iter().chain(&scanned) {
        // It may hold a restriction, so the script must not run without it.
        let unreadable = |error| Failure::new(format!("cannot read {}: {}", path.display(), console::cause(&error)));
        let text = fs::read(path).map_err(unreadable)?;
        if text.contains(&0) {
            return Err(Failure::new(format!("{} has zero bytes: save it as UTF-8", path.display())));
        }
        startup::add_file(vm, path.as_os_str().as_bytes(), &text, main.as_ref() != Some(path));
    }
    startup::override_files(vm);
    for setting in &options.settings {
        let mut parts = setting.as_bytes().splitn(2, |&byte| byte == b'=').map(<[u8]>::trim_ascii);
        startup::add_option(vm, parts.next().unwrap_or_default(), parts.next().unwrap_or(b"1"));
    }
    startup::apply(vm).map_err(|Refused { key, value }| {
        let hint = match key.as_bytes() {
            b"memory_limit" => ": give a size of at least 2M, such as 512M, or -1 for none",
            b"disable_functions" => {
                ": strlen, count, compact, call_user_func and the tests of types cannot be disabled"
            }
            _ => "",
        };
        Failure::new(format!("invalid value '{}' for {}{hint}", value.escape_ascii(), key.escape_ascii()))
    })
}
