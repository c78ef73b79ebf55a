//! `phpinfo()`, as the command line has it.

use super::environment;
use super::ini::{settings, startup};
use crate::core::constants::VERSION;
use crate::prelude::*;
use crate::spl::call_function;

constants! {
    INFO_GENERAL = 1, INFO_CREDITS = 2, INFO_CONFIGURATION = 4, INFO_MODULES = 8, INFO_ENVIRONMENT = 16,
    INFO_VARIABLES = 32, INFO_LICENSE = 64, INFO_ALL = 0xffff_ffff,
}

fn show_row(vm: &Vm, name: impl AsRef<[u8]>, value: impl AsRef<[u8]>) -> Result<()> {
    vm.echo(&bytes![name, " => ", value, "\n"])
}

pub fn describe_extension(vm: &Vm, extension: &Extension) -> Result<()> {
    let label = match extension.name {
        "Reflection" => "",
        "ctype" => " functions",
        _ => " support",
    };
    vm.echo(&bytes!["\n", extension.name, "\n\n", extension.name, label, " => enabled\n"])?;
    extension.facts.iter().try_for_each(|(name, value)| show_row(vm, name, value))?;
    let mut names: Vec<_> = extension.settings().map(|setting| Str::from(setting.name)).collect();
    names.sort_unstable_by_key(|name| name.to_ascii_lowercase());
    if !names.is_empty() {
        vm.echo(b"\nDirective => Local Value => Master Value\n")?;
    }
    let shown = |value: Option<Str>| value.filter(|value| !value.is_empty()).unwrap_or("no value".into());
    names.iter().try_for_each(|name| {
        show_row(vm, name, bytes![shown(vm.setting(name)), " => ", shown(settings::original(vm, name))])
    })
}

fn show_general(vm: &Vm) -> Result<()> {
    let listed = |function| {
        let names = call_function(vm, function, [])?;
        ops::to_string(vm, &call_function(vm, "implode", [", ".into(), names])?)
    };
    let or_none = |name: Option<Str>| name.unwrap_or("(none)".into());
    show_row(vm, "PHP Version", bytes![VERSION, "\n"])?;
    show_row(vm, "System", ops::to_string(vm, &call_function(vm, "php_uname", [])?)?)?;
    show_row(vm, "Engine", concat!("minivm ", env!("CARGO_PKG_VERSION")))?;
    show_row(vm, "Server API", "Command Line Interface")?;
    show_row(vm, "Loaded Configuration File", or_none(startup::php_ini_loaded_file(vm).0))?;
    show_row(vm, "Additional .ini files parsed", or_none(startup::php_ini_scanned_files(vm).0).trim_ascii_end())?;
    show_row(vm, "PHP Integer Size", "64 bits")?;
    show_row(vm, "Debug Build", "no")?;
    show_row(vm, "Thread Safety", "disabled\n")?;
    show_row(vm, "Registered PHP Streams", listed("stream_get_wrappers")?)?;
    show_row(vm, "Registered Stream Socket Transports", listed("stream_get_transports")?)?;
    show_row(vm, "Registered Stream Filters", listed("stream_get_filters")?)
}

#[builtin(returns = "true")]
fn phpinfo(vm: &Vm, #[default(INFO_ALL)] flags: i64) -> Result<bool> {
    vm.echo(b"phpinfo()\n")?;
    if flags & INFO_GENERAL != 0 {
        show_general(vm)?;
    }
    let mut extensions: Vec<_> = vm.library().loaded().collect();
    extensions.retain(|own| flags & INFO_MODULES != 0 || (flags & INFO_CONFIGURATION != 0 && own.name == "Core"));
    extensions.sort_by_key(|extension| extension.name.to_ascii_lowercase());
    if flags & INFO_CONFIGURATION != 0 {
        vm.echo(b"\nConfiguration\n")?;
    }
    extensions.into_iter().try_for_each(|extension| describe_extension(vm, extension))?;
    if flags & INFO_ENVIRONMENT != 0 {
        vm.echo(b"\nEnvironment\n\nVariable => Value\n")?;
        for (name, value) in environment::variables(vm).iter() {
            show_row(vm, ops::to_string(vm, &name.into())?, ops::to_string(vm, &value)?)?;
        }
    }
    Ok(true)
}
