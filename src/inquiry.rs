//! The options that print something of the VM or of a script's text, and run nothing.

use std::ffi::OsString;
use std::os::unix::ffi::OsStrExt;

use minivm_runtime::{ExceptionSlot, Str, Throw, Value, Vm, bytes, ops};
use minivm_stdlib::startup;
use minivm_stdlib::support::{VERSION, call_function};

use crate::console::{self, Failure};
use crate::options::{Inquiry, Options, is_named_php};
use crate::script::Script;
use crate::{run, settings};

pub fn print_version() -> Result<i32, Failure> {
    let own = concat!("minivm ", env!("CARGO_PKG_VERSION"));
    let php = format!("PHP {VERSION} (cli) ({own})");
    console::print(if is_named_php() { format!("{php}\n{own}\n") } else { format!("{own}\n{php}\n") }).map(|()| 0)
}

impl Inquiry {
    pub fn is_made(&self) -> bool {
        let Self { strip, syntax_highlight, modules, info, ini, rf, rc, re, ri } = self;
        let has_name = [rf, rc, re, ri].into_iter().any(Option::is_some);
        *strip || *syntax_highlight || *modules || *info || ini.is_some() || has_name
    }
}

pub fn answer(options: &Options) -> Result<i32, Failure> {
    let inquiry = &options.inquiry;
    if inquiry.strip || inquiry.syntax_highlight {
        options.script().require_readable()?;
    }
    let vm = run::new_vm(options, None)?;
    let status = vm.hosting(|| vm.conclude(print_answer(&vm, options)));
    run::dismantle(vm);
    Ok(status)
}

fn print_answer(vm: &Vm, options: &Options) -> Result<(), Throw> {
    let file = || match options.script() {
        Script::File(path) => Value::from(path.as_os_str().as_bytes()),
        Script::Code(_) | Script::StandardInput => "/dev/stdin".into(),
    };
    match &options.inquiry {
        Inquiry { strip: true, .. } => {
            vm.echo(&ops::to_string(vm, &call_function(vm, "php_strip_whitespace", [file()])?)?)
        }
        Inquiry { syntax_highlight: true, .. } => call_function(vm, "highlight_file", [file()]).map(drop),
        Inquiry { info: true, .. } => call_function(vm, "phpinfo", []).map(drop),
        Inquiry { ini: Some(None), .. } => list_files(vm, options),
        Inquiry { ini: Some(_), .. } => list_changes(vm),
        Inquiry { rf: Some(name), .. } if name.as_bytes().contains(&b':') => reflect(vm, "ReflectionMethod", name),
        Inquiry { rf: Some(name), .. } => reflect(vm, "ReflectionFunction", name),
        Inquiry { rc: Some(name), .. } => reflect(vm, "ReflectionClass", name),
        Inquiry { re: Some(name), .. } => reflect(vm, "ReflectionExtension", name),
        Inquiry { ri: Some(name), .. } => describe_extension(vm, name.as_bytes()),
        _ => list_extensions(vm),
    }
}

fn list_extensions(vm: &Vm) -> Result<(), Throw> {
    let mut names: Vec<_> = vm.library().loaded().map(|extension| extension.name).collect();
    names.sort_by_key(|name| name.to_ascii_lowercase());
    vm.echo(format!("[PHP Modules]\n{}\n\n[Zend Modules]\n\n", names.join("\n")).as_bytes())
}

fn list_files(vm: &Vm, options: &Options) -> Result<(), Throw> {
    let quoted = |name: Option<&[u8]>| name.map_or(b"(none)".into(), |name| bytes!["\"", name, "\""]);
    let (main, folders) = (startup::php_ini_loaded_file(vm).0, settings::scanned_folders(options));
    vm.echo(b"Configuration File (php.ini) Path: (none)\n")?;
    vm.echo(&bytes!["Loaded Configuration File:         ", quoted(main.as_deref()), "\n"])?;
    vm.echo(&bytes!["Scan for additional .ini files in: ", quoted(folders.as_deref().map(OsStrExt::as_bytes)), "\n"])?;
    let scanned = startup::php_ini_scanned_files(vm).0.unwrap_or("(none)".into());
    vm.echo(&bytes!["Additional .ini files parsed:      ", scanned, "\n"])
}

fn list_changes(vm: &Vm) -> Result<(), Throw> {
    let mut settings: Vec<_> = vm.library().extensions.iter().flat_map(|extension| extension.settings()).collect();
    settings.sort_by_key(|setting| setting.name);
    vm.echo(b"Non-default INI settings:\n")?;
    for setting in settings {
        let is_other = |value: &Str| Some(value.as_bytes()) != setting.default.map(str::as_bytes);
        if let Some(value) = vm.changed_setting(setting.name).filter(is_other) {
            let default = setting.default.map_or("(none)".into(), |default| format!("\"{default}\""));
            vm.echo(&bytes![setting.name, ": ", default, " -> \"", value, "\"\n"])?;
        }
    }
    Ok(())
}

fn reflect(vm: &Vm, class: &'static str, name: &OsString) -> Result<(), Throw> {
    let (reflector, name) = (vm.instantiate(vm.builtin_class(class))?, name.as_bytes());
    let constructed = match memchr::memmem::find(name, b"::").filter(|_| class == "ReflectionMethod") {
        Some(at) => vm.call_method(&reflector, "__construct", [name[..at].into(), name[at + 2..].into()]),
        None => vm.call_method(&reflector, "__construct", [name.into()]),
    };
    let Err(throw) = constructed else { return vm.echo(&bytes![ops::object_to_string(vm, &reflector)?, "\n"]) };
    let message = ops::to_string(vm, &ExceptionSlot::Message.get(&vm.catchable(throw)?))?;
    vm.echo(&bytes!["Exception: ", message, "\n"]).and(Err(Throw::exit(1)))
}

fn describe_extension(vm: &Vm, name: &[u8]) -> Result<(), Throw> {
    match vm.library().extension(if name == b"main" { b"Core" } else { name }) {
        Some(extension) => minivm_stdlib::describe_extension(vm, extension),
        None => vm.echo(&bytes!["Extension '", name, "' not present.\n"]).and(Err(Throw::exit(1))),
    }
}
